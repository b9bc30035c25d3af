//! The parts of the configuration's `[server]` that say how it is reached, and by whom.

use std::collections::BTreeMap;
use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

use countersign::logins::Lifetime;
use countersign::system::{Grant, Provider};
use jiff::SignedDuration;
use reqwest::Url;
use serde::{Deserialize, Deserializer, de};

use crate::Config;

/// A scheme, a host and a port, as a browser writes them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Origin(String);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tls {
    /// PEM, with the server's own certificate first and then its chain.
    pub certificate: PathBuf,
    pub key: PathBuf,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sessions {
    #[serde(deserialize_with = "length")]
    idle: SignedDuration,
    #[serde(deserialize_with = "length")]
    total: SignedDuration,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SignOn {
    pub issuer: String,
    pub client_id: String,
    /// With none, the client is a public one.
    pub secret_variable: Option<String>,
    /// Besides `openid`.
    pub scopes: Option<Vec<String>>,
    pub name_claim: Option<String>,
    pub groups_claim: Option<String>,
    /// How long after their last sign-on a person's API tokens still work.
    pub token_days: Option<NonZeroU32>,
    pub groups: BTreeMap<String, Grant>,
}

impl Origin {
    pub(crate) fn of(address: SocketAddr, is_secure: bool) -> Self {
        let text = format!("{}://{address}", if is_secure { "https" } else { "http" });
        // A browser leaves out a scheme's own port.
        Self(Url::parse(&text).map_or(text, |url| url.origin().ascii_serialization()))
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.0.starts_with("https:")
    }

    pub(crate) fn authority(&self) -> &str {
        self.0.split_once("://").map_or("", |(_, authority)| authority)
    }
}

impl TryFrom<String> for Origin {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let url = Url::parse(&text).ok().filter(is_private_in_transit);
        let url = url.ok_or("give an https address, such as https://countersign.example.com")?;
        let origin = url.origin().ascii_serialization();
        let is_bare = url.as_str().strip_suffix('/') == Some(&origin);
        is_bare
            .then_some(Self(origin))
            .ok_or("give the address with no path: the console is served at the root")
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Default for Sessions {
    fn default() -> Self {
        Self { idle: SignedDuration::from_hours(1), total: SignedDuration::from_hours(12) }
    }
}

impl Sessions {
    pub(super) fn lifetime(self) -> Lifetime {
        Lifetime { idle: self.idle, total: self.total }
    }
}

impl Config {
    /// The part of `[server.sso]` that administrators must sign for.
    pub fn provider(&self) -> Option<Provider> {
        self.sso.as_ref().map(|sso| Provider { issuer: sso.issuer.clone(), groups: sso.groups.clone() })
    }
}

pub(super) fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

pub(super) fn is_private_in_transit(url: &Url) -> bool {
    url.scheme() == "https" || (url.scheme() == "http" && url.host_str().is_some_and(is_loopback))
}

fn length<'de, D: Deserializer<'de>>(input: D) -> Result<SignedDuration, D::Error> {
    let length = String::deserialize(input)?.parse().ok().filter(SignedDuration::is_positive);
    length.ok_or_else(|| de::Error::custom("give minutes or hours, such as \"30m\" or \"12h\""))
}
