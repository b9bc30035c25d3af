//! How people and programs prove who they are to a server: sessions, tokens, one-time links and single sign-on.
//!
//! Each rests on a random secret that is handed out once. The home keeps only a keyed digest of it, and keeps
//! that in the ledger's store, so any process of the home can check it and a restart loses nothing.

mod links;
mod sessions;
mod sign_on;
mod tokens;

use countersign_core::Digest;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::links::Invited;
pub use self::sessions::{Lifetime, Session};
use crate::people::random;
use crate::{Countersign, Error};

/// 256 bits, in hexadecimal.
pub fn new_secret() -> Result<String, Error> {
    Ok(Digest(random()?).to_string())
}

/// A secret that also says where its record is kept, so that each user has one record and none needs sweeping.
fn addressed(user: &str) -> Result<String, Error> {
    Ok(format!("{}.{}", hex::encode(user), new_secret()?))
}

fn addressee(secret: &str) -> Option<String> {
    String::from_utf8(hex::decode(secret.split_once('.')?.0).ok()?).ok()
}

impl Countersign {
    /// A keyed digest. Without the home's key nobody can steer one, so comparing two leaks nothing by its timing.
    pub fn digest_of(&self, purpose: &str, secret: &str) -> Digest {
        self.runtime.ledger().pseudonym(purpose, secret)
    }

    /// One that does not parse counts as absent, which only ever refuses someone.
    fn login_record<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        Ok(parse(self.runtime.ledger().secret(name)?))
    }

    async fn change_login_record<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        change: impl FnOnce(Option<T>) -> T + Send + 'static,
    ) -> Result<(), Error> {
        let change = move |old| serde_json::to_vec(&change(parse(old))).unwrap_or_default();
        Ok(self.runtime.ledger().update_secret(name, change).await?)
    }
}

fn parse<T: DeserializeOwned>(bytes: Option<Vec<u8>>) -> Option<T> {
    serde_json::from_slice(&bytes?).ok()
}
