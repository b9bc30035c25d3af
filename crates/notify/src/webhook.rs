//! Notices as JSON, signed as Standard Webhooks specifies.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use countersign_core::{Digest, Timestamp};
use serde_json::json;

use crate::callback::hmac;
use crate::config::Webhook as Settings;
use crate::http::{Http, send, with_json};
use crate::{Failure, Notice, Secrets};

const MIN_KEY_BYTES: usize = 24;

#[derive(Debug)]
pub(crate) struct Webhook {
    pub settings: Settings,
    pub secrets: Secrets,
    pub http: Http,
}

impl Webhook {
    pub(crate) async fn send(&self, id: Digest, notices: &[Notice]) -> Result<(), Failure> {
        let (variable, url) = (&self.settings.secret_variable, &self.settings.url.0);
        let secret = self.secrets.read(variable)?;
        let key = STANDARD.decode(secret.strip_prefix("whsec_").unwrap_or(&secret)).ok();
        let key = key.filter(|key| key.len() >= MIN_KEY_BYTES).ok_or_else(|| {
            Failure::Unconfigured(format!(
                "{variable} must hold at least {MIN_KEY_BYTES} random bytes in Base64"
            ))
        })?;
        let (id, time) = (format!("msg_{id:.32}"), Timestamp::now().as_second());
        let body = json!({"type": "countersign.notices", "notices": notices}).to_string();
        let signature = STANDARD.encode(hmac(&key, &[format!("{id}.{time}.{body}").as_bytes()]));
        let request = self.http.client(url)?.post(url.clone());
        let request = request
            .header("webhook-id", id)
            .header("webhook-timestamp", time)
            .header("webhook-signature", format!("v1,{signature}"));
        send(with_json(request, body)).await.map(drop)
    }
}
