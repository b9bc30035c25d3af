//! The configured channels, behind one door.

use countersign_core::act::Platform;
use countersign_core::{Digest, Timestamp};

use crate::callback::MAX_CALLBACK_BYTES;
use crate::email::Email;
use crate::http::Http;
use crate::slack::Slack;
use crate::webhook::Webhook;
use crate::wecom::Wecom;
use crate::{
    Channel, Click, Config, Failure, Message, Notice, Request, Response, Route, Secrets, Unverified, Verified,
};

#[derive(Debug)]
pub struct Notifier {
    config: Config,
    wecom: Option<Wecom>,
    slack: Option<Slack>,
    email: Option<Email>,
    webhook: Option<Webhook>,
}

impl Notifier {
    /// Nothing is read or contacted yet.
    pub fn new(config: Config, secrets: &Secrets) -> Self {
        let Config { wecom, slack, email, webhook, .. } = config.clone();
        let http = Http::default;
        Self {
            config,
            wecom: wecom.map(|settings| Wecom {
                settings,
                secrets: secrets.clone(),
                http: http(),
                token: None.into(),
            }),
            slack: slack.map(|settings| Slack { settings, secrets: secrets.clone(), http: http() }),
            email: email.map(|settings| Email { settings, secrets: secrets.clone() }),
            webhook: webhook.map(|settings| Webhook { settings, secrets: secrets.clone(), http: http() }),
        }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// People are sent the message, and the webhook the notices that it was made of.
    pub async fn send(&self, route: &Route, message: &Message, notices: &[Notice]) -> Result<(), Failure> {
        let events: Vec<_> = notices.iter().map(|notice| (notice.run, notice.event)).collect();
        let (id, to) = (Digest::of_json(&(route, events)), &route.to);
        let absent = || Failure::Unconfigured("it is no longer in the configuration".into());
        match route.channel {
            Channel::Wecom => self.wecom.as_ref().ok_or_else(absent)?.send(to, message).await,
            Channel::Slack => self.slack.as_ref().ok_or_else(absent)?.send(to, message).await,
            Channel::Email => self.email.as_ref().ok_or_else(absent)?.send(to, id, message).await,
            Channel::Webhook => self.webhook.as_ref().ok_or_else(absent)?.send(id, notices).await,
        }
    }

    /// Whether a request comes from the platform, and lately. That it is used once is for the caller to see to.
    pub fn verify(
        &self,
        platform: Platform,
        request: &Request,
        now: Timestamp,
    ) -> Result<Verified, Unverified> {
        if request.body.len() + request.query.len() > MAX_CALLBACK_BYTES {
            return Err(Unverified::TooLarge);
        }
        match platform {
            Platform::Wecom => self.wecom.as_ref().ok_or(Unverified::Disabled)?.verify(request, now),
            Platform::Slack => self.slack.as_ref().ok_or(Unverified::Disabled)?.verify(request, now),
        }
    }

    /// The reply to a click. In WeCom, `label` takes the place of the card's buttons.
    pub fn reply(&self, click: &Click, label: Option<&str>, now: Timestamp) -> Response {
        let wecom = self.wecom.as_ref().filter(|_| click.platform == Platform::Wecom);
        let relabelled = wecom.zip(label).and_then(|(wecom, label)| wecom.relabel(click, label, now));
        relabelled.unwrap_or_else(|| Response::text(200, ""))
    }

    /// Slack ignores the reply to a click, so there the message takes the card's place by a call of its own.
    pub async fn close_card(&self, click: &Click, message: &Message) -> Result<(), Failure> {
        let Some((slack, card)) = self.slack.as_ref().zip(click.card.as_ref()) else { return Ok(()) };
        slack.replace(card, message).await
    }
}

impl Channel {
    pub fn platform(self) -> Option<Platform> {
        match self {
            Self::Wecom => Some(Platform::Wecom),
            Self::Slack => Some(Platform::Slack),
            Self::Email | Self::Webhook => None,
        }
    }
}

impl From<Platform> for Channel {
    fn from(platform: Platform) -> Self {
        match platform {
            Platform::Wecom => Self::Wecom,
            Platform::Slack => Self::Slack,
        }
    }
}
