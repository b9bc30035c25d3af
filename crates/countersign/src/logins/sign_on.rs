//! Recording what a provider of single sign-on says of a person.

use std::sync::Arc;

use countersign_core::Timestamp;
use countersign_core::system::{Measure, Vouched};
use countersign_governance::{Actor, Denied, Directory, User};

use crate::{Countersign, Error};

/// Whose order the provider's word is recorded as. No user's name has a colon.
const AUTHOR: &str = "sso:provider";

impl Countersign {
    /// Takes a provider's word, which the caller has verified, and gives the user as they then stand. None for a
    /// stranger who is in no group that stands for anything, of whom nothing is recorded.
    pub async fn vouch(&self, said: &Vouched) -> Result<Option<User>, Error> {
        let known = |directory: &Directory| directory.user_known_as(&said.issuer, &said.subject).cloned();
        let directory = self.directory()?;
        if let Some(user) = known(&directory).filter(|user| user.revoked) {
            return Err(Denied::Revoked(user.name).into());
        }
        if directory.news_in(said)?.is_some() {
            let overtaken = || Denied::Invalid("another sign-on of theirs came first".into());
            let measure = |it: &Directory| it.news_in(said)?.map(Measure::Vouch).ok_or_else(overtaken);
            self.runtime.order(measure, &Actor::Local(AUTHOR.into()), None).await?;
        }
        let Some(user) = known(&*self.directory()?) else { return Ok(None) };
        self.change_login_record(&record_name(&user.name), |_| Timestamp::now()).await.and(Ok(Some(user)))
    }

    /// When the provider last spoke of this user.
    pub fn last_vouched(&self, name: &str) -> Result<Option<Timestamp>, Error> {
        self.login_record(&record_name(name))
    }

    /// Gives a key to a user who came by single sign-on and has none. The caller has authenticated them.
    pub async fn set_first_passphrase(&self, name: &str, passphrase: &str) -> Result<(), Error> {
        let key = self.new_key(passphrase).await?;
        let measure = Measure::ChangeKey { key: key.public() };
        self.order(measure, &Actor::Signer { name: name.into(), key: Arc::new(key) }, None).await.map(drop)
    }
}

fn record_name(user: &str) -> String {
    format!("vouched/{user}")
}
