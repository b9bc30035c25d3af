//! Slack: messages from a bot, and the `block_actions` that their buttons send.

use countersign_core::act::Platform;
use countersign_core::{Digest, Timestamp};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::callback::{check_fresh, field, hmac, same};
use crate::config::Slack as Settings;
use crate::http::{Http, ask, method_url, with_json};
use crate::notice::clip;
use crate::{Click, Failure, Message, Request, Response, Secrets, Unverified, Verified};

const URL: &str = "https://slack.com/api";
const MAX_SECTION_CHARACTERS: usize = 3_000;
/// The errors that are about one message or its reader. Any other is about the app, and may be put right.
const FINAL: [&str; 8] = [
    "channel_not_found",
    "user_not_found",
    "user_disabled",
    "cannot_dm_bot",
    "is_archived",
    "not_in_channel",
    "invalid_blocks",
    "msg_too_long",
];

#[derive(Debug)]
pub(crate) struct Slack {
    pub settings: Settings,
    pub secrets: Secrets,
    pub http: Http,
}

/// A failure comes with status 200.
#[derive(Deserialize)]
struct Reply {
    ok: bool,
    #[serde(default)]
    error: String,
}

#[derive(Deserialize)]
struct Interaction {
    #[serde(rename = "type")]
    kind: String,
    user: Member,
    #[serde(default)]
    actions: Vec<Action>,
    #[serde(default)]
    container: Container,
}

#[derive(Deserialize)]
struct Member {
    id: String,
}

#[derive(Deserialize)]
struct Action {
    value: Option<String>,
}

#[derive(Default, Deserialize)]
struct Container {
    channel_id: Option<String>,
    message_ts: Option<String>,
}

impl Slack {
    pub(crate) async fn send(&self, to: &str, message: &Message) -> Result<(), Failure> {
        let fields = [("channel", to.into()), ("unfurl_links", false.into()), ("unfurl_media", false.into())];
        self.call("chat.postMessage", message, fields).await
    }

    /// Puts a message in the place of a card, so that its buttons go.
    pub(crate) async fn replace(
        &self,
        (channel, time): &(String, String),
        message: &Message,
    ) -> Result<(), Failure> {
        self.call(
            "chat.update",
            message,
            [("channel", channel.as_str().into()), ("ts", time.as_str().into())],
        )
        .await
    }

    async fn call(
        &self,
        method: &str,
        message: &Message,
        fields: impl IntoIterator<Item = (&'static str, Json)>,
    ) -> Result<(), Failure> {
        let token = self.secrets.read(&self.settings.token_variable)?;
        // This text is what a phone shows, and the one part that Slack reads as markup.
        let text = message.subject.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let content = [("text", text.into()), ("blocks", blocks(message))];
        let body: Json = fields.into_iter().chain(content).collect();
        let url = method_url(self.settings.url.as_ref(), URL, method)?;
        let Reply { ok, error } =
            ask(with_json(self.http.client(&url)?.post(url).bearer_auth(token), body)).await?;
        let is_code =
            error.len() <= 60 && error.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        match (ok, FINAL.contains(&error.as_str())) {
            (true, _) => Ok(()),
            (false, true) => Err(Failure::Rejected(error)),
            (false, false) => Err(Failure::unavailable(if is_code { &error } else { "an unknown error" })),
        }
    }

    pub(crate) fn verify(&self, request: &Request, now: Timestamp) -> Result<Verified, Unverified> {
        let callback = self.settings.callback.as_ref().ok_or(Unverified::Disabled)?;
        let secret = self.secrets.read(&callback.secret_variable)?;
        let header = |name| request.header(name).ok_or(Unverified::Forged);
        let time = header("x-slack-request-timestamp")?;
        if !same(&signature(&secret, time, &request.body), header("x-slack-signature")?) {
            return Err(Unverified::Forged);
        }
        check_fresh(time, now)?;
        let ignored = Verified::Other(Response::text(200, ""));
        let Some(payload) = field(&request.body, "payload") else { return Ok(ignored) };
        let Interaction { kind, user, actions, container } =
            serde_json::from_str(&payload).map_err(|_| Unverified::Malformed)?;
        let value =
            actions.into_iter().next().and_then(|action| action.value).filter(|_| kind == "block_actions");
        Ok(value.map_or(ignored, |value| {
            Verified::Click(Click {
                platform: Platform::Slack,
                account: Platform::Slack.account(&user.id),
                value,
                callback: Digest::of(&request.body),
                card: container.channel_id.zip(container.message_ts),
            })
        }))
    }
}

/// The value of `X-Slack-Signature`.
pub fn signature(secret: &str, timestamp: &str, body: &[u8]) -> String {
    format!("v0={}", hex::encode(hmac(secret.as_bytes(), &[b"v0:", timestamp.as_bytes(), b":", body])))
}

/// In `plain_text`, nothing is a link, a mention or a style.
fn blocks(message: &Message) -> Json {
    let plain = |text: &str| json!({"type": "plain_text", "text": text, "emoji": false});
    let text = clip(&message.text(), MAX_SECTION_CHARACTERS, char::len_utf16);
    let buttons = message.buttons.as_ref().map(|values| {
        let buttons = ["approve", "reject"].into_iter().zip(message.button_labels()).zip(values);
        let button = |((id, label), value)| json!({"type": "button", "action_id": id, "text": plain(label), "value": value});
        json!({"type": "actions", "elements": buttons.map(button).collect::<Json>()})
    });
    [json!({"type": "section", "text": plain(&text)})].into_iter().chain(buttons).collect()
}
