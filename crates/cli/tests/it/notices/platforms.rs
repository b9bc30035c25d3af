//! One server that stands in for Slack, WeCom and a webhook, and the callbacks that the first two would send.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::thread;

use countersign::notices::{Request, WecomCipher, slack_signature};
use countersign::{Platform, Timestamp};
use serde_json::{Value as Json, json};
use tiny_http::{Response, Server};

pub(super) const SECRETS: [(&str, &str); 7] = [
    ("SLACK_TOKEN", "dummy-slack-token"),
    ("SLACK_SIGNING", "dummy-slack-signing"),
    ("WECOM_SECRET", "dummy-wecom-secret"),
    ("WECOM_TOKEN", "dummyWecomToken"),
    ("WECOM_KEY", "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG"),
    // Twenty-four zero bytes.
    ("HOOK_SECRET", "whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"),
    ("SMTP_PASSWORD", "dummy-password"),
];

pub(super) struct Platforms {
    url: String,
    server: Arc<Server>,
    seen: Arc<Mutex<Vec<Seen>>>,
    replies: Arc<Mutex<VecDeque<(u16, Json)>>>,
}

#[derive(Debug)]
pub(super) struct Seen {
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

impl Platforms {
    pub(super) fn start() -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let url = format!("http://{}", server.server_addr());
        let platforms = Self { url, server: server.clone(), seen: Arc::default(), replies: Arc::default() };
        let (seen, replies) = (platforms.seen.clone(), platforms.replies.clone());
        thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let (url, body) =
                    (request.url().to_owned(), std::io::read_to_string(request.as_reader()).unwrap());
                let (status, reply) = match url.as_str() {
                    "/wecom/gettoken?corpid=wwtest&corpsecret=dummy-wecom-secret" => {
                        (200, json!({"errcode": 0, "access_token": "dummy-access", "expires_in": 7200}))
                    }
                    _ => replies
                        .lock()
                        .unwrap()
                        .pop_front()
                        .unwrap_or((200, json!({"ok": true, "errcode": 0}))),
                };
                let headers = request
                    .headers()
                    .iter()
                    .map(|it| (it.field.to_string().to_lowercase(), it.value.to_string()));
                seen.lock().unwrap().push(Seen { url, headers: headers.collect(), body });
                request.respond(Response::from_string(reply.to_string()).with_status_code(status)).ok();
            }
        });
        platforms
    }

    pub(super) fn section(&self, platform: Platform) -> String {
        let url = &self.url;
        match platform {
            Platform::Slack => format!(
                "[notify.slack]\nurl = '{url}/slack'\ntoken_variable = 'SLACK_TOKEN'\ncallback.secret_variable = 'SLACK_SIGNING'\n"
            ),
            Platform::Wecom => format!(
                "[notify.wecom]\nurl = '{url}/wecom'\ncorp_id = 'wwtest'\nagent_id = 7\nsecret_variable = 'WECOM_SECRET'\n\
                 callback = {{token_variable = 'WECOM_TOKEN', key_variable = 'WECOM_KEY'}}\n"
            ),
        }
    }

    pub(super) fn webhook(&self) -> String {
        format!("[notify.webhook]\nurl = '{}/hook'\nsecret_variable = 'HOOK_SECRET'\n", self.url)
    }

    /// The answer to the next message.
    pub(super) fn reply(&self, status: u16, body: Json) {
        self.replies.lock().unwrap().push_back((status, body));
    }

    /// All that has come since the last call.
    pub(super) fn take(&self) -> Vec<Seen> {
        std::mem::take(&mut self.seen.lock().unwrap())
    }

    /// The values of the approving and the rejecting button of the last card for an account.
    pub(super) fn buttons(&self, account: &str) -> Option<[String; 2]> {
        let seen = self.seen.lock().unwrap();
        let bodies = seen.iter().rev().filter_map(|seen| serde_json::from_str::<Json>(&seen.body).ok());
        bodies.filter(|body| body["channel"] == account || body["touser"] == account).find_map(|body| {
            let value = |index: usize| {
                let key = body["template_card"]["button_list"][index]["key"].as_str();
                key.or(body["blocks"][1]["elements"][index]["value"].as_str()).map(String::from)
            };
            Some([value(0)?, value(1)?])
        })
    }
}

impl Drop for Platforms {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Seen {
    pub(super) fn json(&self) -> Json {
        serde_json::from_str(&self.body).unwrap()
    }

    pub(super) fn header(&self, name: &str) -> &str {
        &self.headers.iter().find(|(found, _)| found == name).unwrap().1
    }
}

pub(super) fn cipher() -> WecomCipher {
    WecomCipher::new(SECRETS[3].1, SECRETS[4].1, "wwtest").unwrap()
}

/// A new press of a button, sent so many seconds ago.
pub(super) fn click(platform: Platform, account: &str, value: &str, age: i64) -> Request {
    let (time, unique) = ((Timestamp::now().as_second() - age).to_string(), fastrand::u64(..));
    let post = Request { method: "POST".into(), ..Request::default() };
    if platform == Platform::Slack {
        let payload = json!({
            "type": "block_actions", "user": {"id": account}, "trigger_id": unique.to_string(),
            "container": {"channel_id": "D0BEN", "message_ts": "1.5"}, "actions": [{"value": value}],
        });
        let encoded: String = payload.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect();
        let body = format!("payload={encoded}").into_bytes();
        let signature = slack_signature(SECRETS[1].1, &time, &body);
        let headers =
            vec![("X-Slack-Signature".into(), signature), ("X-Slack-Request-Timestamp".into(), time)];
        return Request { headers, body, ..post };
    }
    let event = format!(
        "<xml><FromUserName><![CDATA[{}]]></FromUserName><Event><![CDATA[template_card_event]]></Event>\n\
         <EventKey><![CDATA[{value}]]></EventKey><ResponseCode>{unique}</ResponseCode></xml>",
        account.to_uppercase()
    );
    let encrypted = cipher().encrypt(&event, [1; 16]);
    let query =
        format!("msg_signature={}&timestamp={time}&nonce=5", cipher().signature(&time, "5", &encrypted));
    Request { query, body: format!("<xml><Encrypt><![CDATA[{encrypted}]]></Encrypt></xml>").into(), ..post }
}
