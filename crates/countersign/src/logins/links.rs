//! One-time links, by which people choose a passphrase that nobody else ever knows.
//!
//! An invited user is registered with a key that no passphrase opens: it is derived from the link's secret and the
//! home's key. Accepting is their order to change that key, so a link works once, and verifiers need nothing new.

use std::sync::Arc;

use countersign_core::system::{Measure, Terms};
use countersign_core::{Digest, Timestamp};
use countersign_governance::{Actor, Key, Outcome, User, canonical};
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{addressed, addressee, new_secret};
use crate::{Countersign, Error};

const SET_UP: &str = "set-up";
const SET_UP_LIFE: SignedDuration = SignedDuration::from_hours(1);
/// As long as an order waits for a second administrator.
const INVITATION_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Debug)]
pub struct Invited {
    /// If it is only proposed, the link works once a second administrator has ordered the same.
    pub outcome: Outcome,
    pub secret: String,
}

#[derive(Serialize, Deserialize)]
struct SetUp {
    digest: Digest,
    issued: Timestamp,
}

impl Countersign {
    /// The secret that lets someone become the first user, in place of any earlier one. None once there is a user.
    pub async fn offer_set_up(&self) -> Result<Option<String>, Error> {
        if self.directory()?.users().next().is_some() {
            return Ok(None);
        }
        let secret = new_secret()?;
        let offer = SetUp { digest: self.digest_of(SET_UP, &secret), issued: Timestamp::now() };
        self.change_login_record(SET_UP, |_| offer).await.and(Ok(Some(secret)))
    }

    pub fn may_set_up(&self, secret: &str) -> Result<bool, Error> {
        let holds = |offer: SetUp| {
            offer.digest == self.digest_of(SET_UP, secret) && is_within(offer.issued, SET_UP_LIFE)
        };
        Ok(self.directory()?.users().next().is_none() && self.login_record(SET_UP)?.is_some_and(holds))
    }

    /// Registers a user who will choose their own passphrase.
    pub async fn invite(
        &self,
        name: &str,
        terms: Terms,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Invited, Error> {
        let add = |key| Measure::AddUser { printed_name: name.into(), key, terms };
        self.order_invitation(name, add, by, reason).await
    }

    /// Resets the key of a user who has lost their passphrase or their invitation.
    pub async fn invite_again(
        &self,
        name: &str,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Invited, Error> {
        self.order_invitation(name, |key| Measure::ResetKey { user: canonical(name), key }, by, reason).await
    }

    /// Whom the secret invites, if it still does.
    pub fn invitee(&self, secret: &str) -> Result<Option<User>, Error> {
        let (directory, key) = (self.directory()?, self.invitation_key(secret).public());
        let user = addressee(secret).and_then(|name| directory.active(&name).ok());
        let Some(user) = user.filter(|user| user.key == key) else { return Ok(None) };
        let issued = self.login_record(&record_name(&key))?;
        Ok(issued.filter(|issued| is_within(*issued, INVITATION_LIFE)).map(|_| user.clone()))
    }

    /// Gives the user's name, or none if the secret invites nobody.
    pub async fn accept_invitation(&self, secret: &str, passphrase: &str) -> Result<Option<String>, Error> {
        let Some(User { name, .. }) = self.invitee(secret)? else { return Ok(None) };
        let invitee = Actor::Signer { name: name.clone(), key: Arc::new(self.invitation_key(secret)) };
        self.change_passphrase(&invitee, passphrase).await.and(Ok(Some(name)))
    }

    async fn order_invitation(
        &self,
        name: &str,
        measure: impl FnOnce(String) -> Measure,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Invited, Error> {
        let secret = addressed(&canonical(name))?;
        let key = self.invitation_key(&secret).public();
        self.change_login_record(&record_name(&key), |_| Timestamp::now()).await?;
        Ok(Invited { outcome: self.order(measure(key), by, reason).await?, secret })
    }

    fn invitation_key(&self, secret: &str) -> Key {
        Key::from_seed(&self.digest_of("invitation", secret).0)
    }
}

fn record_name(public_key: &str) -> String {
    format!("invitation/{public_key}")
}

fn is_within(since: Timestamp, life: SignedDuration) -> bool {
    Timestamp::now().duration_since(since) < life
}
