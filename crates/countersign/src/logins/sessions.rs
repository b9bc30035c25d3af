//! The sessions of browsers. They stay off the system stream, which every bundle carries.

use countersign_core::{Digest, Timestamp};
use countersign_governance::User;
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{addressed, addressee};
use crate::{Countersign, Error};

/// One more ends the one that has been idle longest.
const MAX_SESSIONS_EACH: usize = 20;
/// Use is noted this many times within the idle limit, and not at every request.
const NOTES_PER_IDLE: i32 = 30;

#[derive(Clone, Copy, Debug)]
pub struct Lifetime {
    pub idle: SignedDuration,
    pub total: SignedDuration,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    pub user: String,
    digest: Digest,
    /// The user's key when it was opened. A new passphrase or a reset changes the key, and so ends the session.
    key: String,
    /// When the user last proved who they are.
    pub opened: Timestamp,
    used: Timestamp,
}

impl Session {
    /// When it ends, however much it is used.
    pub fn expires(&self, lifetime: Lifetime) -> Timestamp {
        self.opened.checked_add(lifetime.total).unwrap_or(Timestamp::MAX)
    }

    /// Whether [`Countersign::note_use`] is due.
    pub fn is_stale(&self, lifetime: Lifetime) -> bool {
        Timestamp::now().duration_since(self.used) >= lifetime.idle / NOTES_PER_IDLE
    }
}

impl Countersign {
    /// For a user who proved who they are at `opened`. Gives the secret for their cookie.
    pub async fn open_session(&self, user: &User, opened: Timestamp) -> Result<String, Error> {
        let secret = addressed(&user.name)?;
        let (digest, used) = (self.digest_of("session", &secret), Timestamp::now());
        let session = Session { user: user.name.clone(), digest, key: user.key.clone(), opened, used };
        self.change_sessions(&user.name, move |sessions| {
            sessions.push(session);
            sessions.sort_by_key(|session| std::cmp::Reverse(session.used));
            sessions.truncate(MAX_SESSIONS_EACH);
        })
        .await?;
        Ok(secret)
    }

    /// None unless it is in force.
    pub fn session(&self, secret: &str, lifetime: Lifetime) -> Result<Option<Session>, Error> {
        let (directory, digest, now) =
            (self.directory()?, self.digest_of("session", secret), Timestamp::now());
        let Some(user) = addressee(secret).and_then(|name| directory.active(&name).ok()) else {
            return Ok(None);
        };
        let sessions: Vec<Session> = self.login_record(&record_name(&user.name))?.unwrap_or_default();
        Ok(sessions.into_iter().find(|session| session.digest == digest).filter(|session| {
            session.key == user.key
                && now < session.expires(lifetime)
                && now.duration_since(session.used) < lifetime.idle
        }))
    }

    pub async fn note_use(&self, session: &Session) -> Result<(), Error> {
        let (digest, now) = (session.digest, Timestamp::now());
        self.change_sessions(&session.user, move |sessions| {
            sessions.iter_mut().filter(|other| other.digest == digest).for_each(|found| found.used = now);
        })
        .await
    }

    pub async fn end_session(&self, session: &Session) -> Result<(), Error> {
        let digest = session.digest;
        self.change_sessions(&session.user, move |sessions| sessions.retain(|other| other.digest != digest))
            .await
    }

    async fn change_sessions(
        &self,
        user: &str,
        change: impl FnOnce(&mut Vec<Session>) + Send + 'static,
    ) -> Result<(), Error> {
        self.change_login_record(&record_name(user), move |sessions| {
            let mut sessions = sessions.unwrap_or_default();
            change(&mut sessions);
            sessions
        })
        .await
    }
}

fn record_name(user: &str) -> String {
    format!("sessions/{user}")
}
