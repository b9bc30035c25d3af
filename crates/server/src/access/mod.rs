//! Who is asking, and what they may do. `docs/access.md` is the manual.
//!
//! [`guard`] stands before every route, and lets none but a few open ones be reached without a [`Caller`]. A route
//! then asks the policies, through `App::case`, [`Caller::permit`] or [`Caller::sight`]. Nothing about a user is remembered
//! from one request to the next, so a change of their terms holds at once.

mod caller;
pub(crate) mod cookies;
mod guard;
mod passphrases;
mod permits;
mod provider;
mod settings;

use std::net::SocketAddr;

pub(crate) use countersign::Action;
use countersign::Error;
use countersign::logins::Lifetime;

pub(crate) use self::caller::{Caller, Proof};
pub(crate) use self::cookies::SESSION_COOKIE;
pub(crate) use self::guard::{authority_of, guard};
pub(crate) use self::passphrases::Passphrase;
use self::passphrases::stretcher;
pub(crate) use self::permits::Sight;
pub(crate) use self::provider::Relier;
pub(crate) use self::settings::{Origin, Sessions, SignOn, Tls};
use crate::Config;
use crate::app::App;
use crate::line::Line;

#[derive(Debug)]
pub(crate) struct Access {
    /// Where browsers reach the server.
    pub origin: Origin,
    pub lifetime: Lifetime,
    pub sign_on: Option<Relier>,
    /// Apart from `signers`, so that a flood of log-ins holds up no signature.
    pub strangers: Line,
    pub signers: Line,
}

impl Access {
    /// `address` is the one that was bound, with its real port.
    pub(crate) fn new(config: &Config, address: SocketAddr) -> Result<Self, Error> {
        let origin = config.url.clone().unwrap_or_else(|| Origin::of(address, config.tls.is_some()));
        let sign_on = config.sso.as_ref().map(|sso| Relier::new(sso, &origin)).transpose()?;
        let (strangers, signers) = (stretcher(), stretcher());
        Ok(Self { origin, lifetime: config.sessions.lifetime(), sign_on, strangers, signers })
    }

    /// The secret is in the fragment, which reaches no server's log and no other site.
    pub(crate) fn link(&self, page: &str, secret: &str) -> String {
        format!("{}/#/{page}?token={secret}", self.origin)
    }
}

impl App {
    /// What the operator must be told at the start: how to set up a new home, and what keeps people out.
    pub(crate) async fn access_notes(&self) -> Result<Vec<String>, Error> {
        let set_up = self.home.offer_set_up().await?.map(|secret| {
            let link = self.access.link("setup", &secret);
            format!("There are no users yet. Open this within an hour to become the administrator:\n  {link}")
        });
        let (directory, configured) = (self.home.directory()?, self.config.provider());
        let unsigned = configured.filter(|provider| directory.provider() != Some(provider)).map(|_| {
            "[server.sso] takes effect when an administrator signs for it: countersign sso trust --as NAME".into()
        });
        Ok(set_up.into_iter().chain(unsigned).collect())
    }
}
