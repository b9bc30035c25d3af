//! Users, their keys, and their orders for the home as a whole.

use std::sync::Arc;

use countersign_core::Timestamp;
use countersign_core::system::{Measure, Scope, SystemEvent, Terms};
use countersign_governance::{Actor, Denied, Directory, Key, Outcome, User, canonical};
use zeroize::Zeroizing;

use crate::{Countersign, Error, Recorded};

impl Countersign {
    /// The home's users, policies, delegations, halts and holds, as they stand.
    pub fn directory(&self) -> Result<Arc<Directory>, Error> {
        Ok(self.runtime.directory()?)
    }

    /// Every order, refusal and failed unlock, after checking their hash chain.
    pub fn system_history(&self) -> Result<Vec<Recorded>, Error> {
        Ok(self.runtime.ledger().system()?.0)
    }

    /// Opens a user's key. A failure goes on record, and repeated ones lock the user out for a while.
    pub async fn unlock(&self, name: &str, passphrase: &str) -> Result<Actor, Error> {
        let (directory, name) = (self.directory()?, canonical(name));
        let user = not_locked_out(&directory, &name).map_err(Into::into);
        let user = self.runtime.recording_refusal(&Actor::Stated(name.clone()), "", user).await?;
        let locked = self.locked_key(user)?.ok_or_else(|| Denied::NoPassphrase(name.clone()))?;
        let key = self.open_key(user, locked, passphrase).await?;
        let key = key.ok_or_else(|| Denied::WrongPassphrase(name.clone()))?;
        Ok(Actor::Signer { name, key: Arc::new(key) })
    }

    /// The user whose passphrase it is, for a stranger who asks. Every refusal is the same and takes the same
    /// work, and only a wrong passphrase that counts toward a lock-out goes on record.
    pub async fn log_in(&self, name: &str, passphrase: &str) -> Result<Option<User>, Error> {
        let directory = self.directory()?;
        // Someone who came by single sign-on must keep doing so, or losing a group would never be noticed.
        let user = not_locked_out(&directory, &canonical(name)).ok().filter(|user| user.identity.is_none());
        match user.zip(user.map(|user| self.locked_key(user)).transpose()?.flatten()) {
            Some((user, locked)) => Ok(self.open_key(user, locked, passphrase).await?.map(|_| user.clone())),
            None => {
                stretch("decoy", |decoy| Key::from_seed(&[0; 32]).lock(decoy, [0; 24])).await.and(Ok(None))
            }
        }
    }

    /// It is false for someone who has yet to accept an invitation, or came by single sign-on and has set none.
    pub fn has_passphrase(&self, user: &User) -> Result<bool, Error> {
        Ok(self.locked_key(user)?.is_some())
    }

    fn locked_key(&self, user: &User) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.runtime.ledger().secret(&secret_name(&user.key))?)
    }

    async fn open_key(&self, user: &User, locked: Vec<u8>, passphrase: &str) -> Result<Option<Key>, Error> {
        let key = stretch(passphrase, move |passphrase| Key::unlock(&locked, passphrase)).await?;
        let name = user.name.clone();
        if key.is_none() {
            self.runtime.note(SystemEvent::UnlockFailed { user: name, at: Timestamp::now() }).await?;
        } else if user.has_failures() {
            self.runtime.note(SystemEvent::Unlocked { user: name }).await?;
        }
        Ok(key)
    }

    /// With no administrator to order it, this adds the home's first user, who is one.
    pub async fn add_user(
        &self,
        name: &str,
        mut terms: Terms,
        passphrase: &str,
        by: Option<&Actor>,
    ) -> Result<Outcome, Error> {
        if by.is_none() && self.directory()?.users().next().is_some() {
            return Err(Denied::Unauthenticated.into());
        }
        terms.administrator |= by.is_none();
        let key = self.new_key(passphrase).await?;
        let measure = Measure::AddUser { printed_name: name.into(), key: key.public(), terms };
        self.order(measure, by.unwrap_or(&Actor::Signer { name: name.into(), key: Arc::new(key) }), None)
            .await
    }

    /// Changes a user's terms from what they are when the order lands, so that no other change is undone.
    pub async fn set_user(
        &self,
        name: &str,
        change: impl Fn(Terms) -> Terms,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let user = canonical(name);
        let measure = |directory: &Directory| {
            Ok(Measure::SetUser { user: user.clone(), terms: change(directory.active(&user)?.terms.clone()) })
        };
        Ok(self.runtime.order(measure, by, reason).await?)
    }

    /// The key changes too, so that a copy of the old one is of no use to whoever knew the old passphrase.
    pub async fn change_passphrase(&self, actor: &Actor, passphrase: &str) -> Result<Outcome, Error> {
        self.order(Measure::ChangeKey { key: self.new_key(passphrase).await?.public() }, actor, None).await
    }

    /// Gives a user who has lost their passphrase a new key.
    pub async fn reset_user(
        &self,
        name: &str,
        passphrase: &str,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let key = self.new_key(passphrase).await?.public();
        self.order(Measure::ResetKey { user: canonical(name), key }, by, reason).await
    }

    /// Orders any measure. Names in it must be canonical. A second person seconds one of
    /// [`Directory::proposals`] by ordering its measure.
    pub async fn order(
        &self,
        measure: Measure,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        match &measure {
            // These reach into runs, and so are more than their record.
            Measure::Erase { run, .. } => self.erase(*run, by, reason).await,
            Measure::Halt(scope) => self.halt(scope, by, reason).await.and(Ok(Outcome::Done)),
            Measure::LiftHalt(scope) => self.lift_halt(scope, by, reason).await.and(Ok(Outcome::Done)),
            Measure::StartCanary(terms) => self.order_canary(terms, by, reason).await,
            // Its evidence is worked out again at each signature.
            Measure::Release(release) => self.sign_release((**release).clone(), by, reason).await,
            _ => {
                if let Measure::Hold(Scope::Run(run)) = measure {
                    self.history(run)?;
                }
                Ok(self.runtime.order(|_| Ok(measure.clone()), by, reason).await?)
            }
        }
    }

    /// It is stored before any order names it, so a crash leaves no user without their key.
    pub(crate) async fn new_key(&self, passphrase: &str) -> Result<Key, Error> {
        let (key, salt) = (Key::from_seed(&Zeroizing::new(random()?)), random()?);
        let (locked, key) =
            stretch(passphrase, move |passphrase| Ok((key.lock(passphrase, salt)?, key))).await?;
        self.runtime.ledger().put_secret(&secret_name(&key.public()), locked).await?;
        Ok(key)
    }
}

fn not_locked_out<'d>(directory: &'d Directory, name: &str) -> Result<&'d User, Denied> {
    let user = directory.active(name)?;
    let until = user.locked_until(Timestamp::now());
    until.map_or(Ok(user), |until| Err(Denied::LockedOut { user: name.into(), until }))
}

/// Argon2 takes a core for long enough to stall other tasks.
async fn stretch<T: Send + 'static>(
    passphrase: &str,
    work: impl FnOnce(&str) -> Result<T, Denied> + Send + 'static,
) -> Result<T, Error> {
    let passphrase = Zeroizing::new(passphrase.to_owned());
    Ok(tokio::task::spawn_blocking(move || work(&passphrase)).await.map_err(Error::Crashed)??)
}

fn secret_name(public_key: &str) -> String {
    format!("key/{public_key}")
}

pub(crate) fn random<const N: usize>() -> Result<[u8; N], countersign_ledger::Error> {
    let mut bytes = [0; N];
    let failed = |cause: getrandom::Error| countersign_ledger::Error::System {
        action: "get random bytes",
        cause: cause.to_string(),
    };
    getrandom::fill(&mut bytes).map_err(failed).and(Ok(bytes))
}
