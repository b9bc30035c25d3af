//! WeCom (企业微信): messages from a self-built app. `events` takes what its cards send back.

mod cipher;
mod events;

use std::fmt;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value as Json, json};
use tokio::sync::Mutex;

pub use self::cipher::Cipher;
use crate::config::Wecom as Settings;
use crate::http::{Http, ask, method_url, with_json};
use crate::notice::clip;
use crate::{Failure, Message, Secrets};

const URL: &str = "https://qyapi.weixin.qq.com/cgi-bin";
const MAX_TEXT_BYTES: usize = 2_048;
const MAX_TITLE_CHARACTERS: usize = 36;
const MAX_CARD_CHARACTERS: usize = 160;
/// A token is renewed this long before it ends.
const TOKEN_MARGIN_SECONDS: u64 = 60;
const MAX_TOKEN_SECONDS: u64 = 7_200;
/// The token is invalid, or has expired. WeCom may end one early.
const TOKEN_ENDED: [i64; 2] = [40014, 42001];
/// The UserID is invalid, or outside the app's reach.
const NO_SUCH_READER: [i64; 2] = [40003, 81013];

#[derive(Debug)]
pub(crate) struct Wecom {
    pub settings: Settings,
    pub secrets: Secrets,
    pub http: Http,
    pub token: Mutex<Option<Token>>,
}

pub(crate) struct Token {
    text: String,
    ends: Instant,
}

/// A failure comes with status 200. `errmsg` is left unread, since it may repeat what was sent.
#[derive(Deserialize)]
struct Reply {
    errcode: i64,
    #[serde(default)]
    invaliduser: String,
    #[serde(default)]
    unlicenseduser: String,
    #[serde(default)]
    access_token: String,
    #[serde(default)]
    expires_in: u64,
}

impl Wecom {
    pub(crate) async fn send(&self, to: &str, message: &Message) -> Result<(), Failure> {
        let body = self.body(to, message)?;
        let mut reply = self.post(&body).await?;
        if TOKEN_ENDED.contains(&reply.errcode) {
            self.token.lock().await.take();
            reply = self.post(&body).await?;
        }
        let unreached = reply.invaliduser + &reply.unlicenseduser;
        match reply.errcode {
            0 if unreached.is_empty() => Ok(()),
            0 => Err(Failure::Rejected("the app cannot reach this user".into())),
            code if NO_SUCH_READER.contains(&code) => Err(Failure::Rejected(format!("errcode {code}"))),
            code => Err(Failure::unavailable(format!("errcode {code}"))),
        }
    }

    fn body(&self, to: &str, message: &Message) -> Result<Json, Failure> {
        let agent = self.settings.agent_id;
        let Some(values) = &message.buttons else {
            // A text may hold `<a href>`, and there is no way to escape one.
            let text =
                clip(&message.text().replace('<', "＜").replace('>', "＞"), MAX_TEXT_BYTES, char::len_utf8);
            return Ok(json!({"touser": to, "agentid": agent, "msgtype": "text", "text": {"content": text}}));
        };
        let mut task = [0; 16];
        getrandom::fill(&mut task).map_err(|error| Failure::unavailable(error.to_string()))?;
        let buttons = message.button_labels().into_iter().zip(values);
        let card = json!({
            "card_type": "button_interaction",
            "task_id": hex::encode(task),
            "main_title": {"title": clip(&message.subject, MAX_TITLE_CHARACTERS, |_| 1)},
            "sub_title_text": clip(&message.lines.join("\n"), MAX_CARD_CHARACTERS, |_| 1),
            "button_list": buttons.map(|(text, key)| json!({"text": text, "key": key})).collect::<Json>(),
        });
        Ok(json!({"touser": to, "agentid": agent, "msgtype": "template_card", "template_card": card}))
    }

    async fn post(&self, body: &Json) -> Result<Reply, Failure> {
        let token = self.token().await?;
        let mut url = method_url(self.settings.url.as_ref(), URL, "message/send")?;
        url.query_pairs_mut().append_pair("access_token", &token);
        ask(with_json(self.http.client(&url)?.post(url), body)).await
    }

    async fn token(&self) -> Result<String, Failure> {
        let mut kept = self.token.lock().await;
        if let Some(token) = kept.as_ref().filter(|token| Instant::now() < token.ends) {
            return Ok(token.text.clone());
        }
        let secret = self.secrets.read(&self.settings.secret_variable)?;
        let mut url = method_url(self.settings.url.as_ref(), URL, "gettoken")?;
        url.query_pairs_mut()
            .append_pair("corpid", &self.settings.corp_id)
            .append_pair("corpsecret", &secret);
        let Reply { errcode, access_token, expires_in, .. } = ask(self.http.client(&url)?.get(url)).await?;
        if errcode != 0 {
            return Err(Failure::unavailable(format!("no access token: errcode {errcode}")));
        }
        let life =
            Duration::from_secs(expires_in.min(MAX_TOKEN_SECONDS).saturating_sub(TOKEN_MARGIN_SECONDS));
        *kept = Some(Token { text: access_token.clone(), ends: Instant::now() + life });
        Ok(access_token)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token")
    }
}
