//! The operator's `[notify]` section. It names the variables that hold secrets, and never holds one.

use std::collections::BTreeMap;
use std::net::IpAddr;

use countersign_core::Classes;
use countersign_core::name::canonical;
use lettre::Address;
use lettre::message::Mailbox;
use reqwest::Url;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Wecom,
    Slack,
    Email,
    Webhook,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// Where people can read a run, with `{run}` for its id.
    pub link: Option<String>,
    pub(crate) wecom: Option<Wecom>,
    pub(crate) slack: Option<Slack>,
    pub(crate) email: Option<Email>,
    pub(crate) webhook: Option<Webhook>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wecom {
    pub corp_id: String,
    pub agent_id: u64,
    pub secret_variable: String,
    /// Without it, cards have no buttons.
    pub callback: Option<WecomCallback>,
    pub url: Option<Endpoint>,
    #[serde(default)]
    pub classes: Classes,
    #[serde(default)]
    pub people: People<String>,
    #[serde(default)]
    pub roles: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WecomCallback {
    pub token_variable: String,
    pub key_variable: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Slack {
    pub token_variable: String,
    /// Without it, cards have no buttons.
    pub callback: Option<SlackCallback>,
    pub url: Option<Endpoint>,
    #[serde(default)]
    pub classes: Classes,
    #[serde(default)]
    pub people: People<String>,
    #[serde(default)]
    pub roles: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SlackCallback {
    pub secret_variable: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Email {
    pub host: String,
    pub port: Option<u16>,
    #[serde(default)]
    pub security: Security,
    pub from: Parsed<Mailbox>,
    pub login: Option<Login>,
    #[serde(default)]
    pub classes: Classes,
    #[serde(default)]
    pub people: People<Parsed<Address>>,
    #[serde(default)]
    pub roles: BTreeMap<String, Parsed<Address>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Security {
    #[default]
    Tls,
    Starttls,
    /// Only for a relay on this machine.
    None,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Login {
    pub user: String,
    pub password_variable: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Webhook {
    pub url: Endpoint,
    pub secret_variable: String,
    #[serde(default)]
    pub classes: Classes,
}

/// Addresses by canonical name.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "BTreeMap<String, T>")]
pub(crate) struct People<T>(BTreeMap<String, T>);

#[derive(Clone, Debug)]
pub(crate) struct Parsed<T>(pub T);

/// HTTPS, or plain HTTP to this machine.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Endpoint(pub Url);

/// Whom an address is looked up for.
#[derive(Clone, Copy, Debug)]
pub enum Party<'a> {
    /// By canonical name.
    Person(&'a str),
    Role(&'a str),
}

impl Config {
    /// What the types of its fields cannot refuse.
    pub fn check(&self) -> Result<(), &'static str> {
        match &self.email {
            Some(email) if email.security == Security::None && !is_loopback(&email.host) => Err(
                "notify.email: `security = \"none\"` is only for a relay on this machine; use tls or starttls",
            ),
            _ => Ok(()),
        }
    }

    pub fn channels(&self) -> impl Iterator<Item = Channel> {
        let all = [Channel::Wecom, Channel::Slack, Channel::Email, Channel::Webhook];
        all.into_iter().filter(|channel| self.classes(*channel).is_some())
    }

    /// The data classes that a channel may carry. None if it is not configured.
    pub fn classes(&self, channel: Channel) -> Option<&Classes> {
        Some(match channel {
            Channel::Wecom => &self.wecom.as_ref()?.classes,
            Channel::Slack => &self.slack.as_ref()?.classes,
            Channel::Email => &self.email.as_ref()?.classes,
            Channel::Webhook => &self.webhook.as_ref()?.classes,
        })
    }

    pub fn takes_callbacks(&self, channel: Channel) -> bool {
        match channel {
            Channel::Wecom => self.wecom.as_ref().is_some_and(|wecom| wecom.callback.is_some()),
            Channel::Slack => self.slack.as_ref().is_some_and(|slack| slack.callback.is_some()),
            Channel::Email | Channel::Webhook => false,
        }
    }

    /// Where the operator says that notices go. Such an address can never decide a gate.
    pub fn address(&self, channel: Channel, party: Party<'_>) -> Option<String> {
        match channel {
            Channel::Wecom => self.wecom.as_ref().and_then(|it| party.among(&it.people, &it.roles)).cloned(),
            Channel::Slack => self.slack.as_ref().and_then(|it| party.among(&it.people, &it.roles)).cloned(),
            Channel::Email => self
                .email
                .as_ref()
                .and_then(|it| party.among(&it.people, &it.roles))
                .map(|it| it.0.to_string()),
            Channel::Webhook => None,
        }
    }
}

impl Channel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wecom => "wecom",
            Self::Slack => "slack",
            Self::Email => "email",
            Self::Webhook => "webhook",
        }
    }
}

impl Party<'_> {
    fn among<'t, T>(self, people: &'t People<T>, roles: &'t BTreeMap<String, T>) -> Option<&'t T> {
        match self {
            Self::Person(name) => people.0.get(name),
            Self::Role(role) => roles.get(role),
        }
    }
}

impl<T> Default for People<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> From<BTreeMap<String, T>> for People<T> {
    fn from(people: BTreeMap<String, T>) -> Self {
        Self(people.into_iter().map(|(name, address)| (canonical(&name), address)).collect())
    }
}

impl<'de, T: std::str::FromStr> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parsed = String::deserialize(deserializer)?.trim().parse();
        parsed.map(Self).map_err(|_| serde::de::Error::custom("this is not an e-mail address"))
    }
}

impl TryFrom<String> for Endpoint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let url = Url::parse(&text).map_err(|_| "this is not a URL")?;
        match url.scheme() {
            _ if !url.username().is_empty() || url.password().is_some() => {
                Err("a URL may not hold credentials")
            }
            "https" => Ok(Self(url)),
            "http" if url.host_str().is_some_and(is_loopback) => Ok(Self(url)),
            _ => Err("a URL must begin with https://, unless it is on this machine"),
        }
    }
}

pub(crate) fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
}
