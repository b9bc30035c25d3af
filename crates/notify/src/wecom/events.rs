//! What WeCom sends to the callback URL, and the reply that greys a card's buttons.

use countersign_core::act::Platform;
use countersign_core::{Digest, Timestamp};
use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::Event;

use super::{Cipher, Wecom};
use crate::callback::{check_fresh, field, same};
use crate::{Click, Failure, Request, Response, Unverified, Verified};

impl Wecom {
    pub(crate) fn verify(&self, request: &Request, now: Timestamp) -> Result<Verified, Unverified> {
        let cipher = self.cipher()?;
        let query = |name| field(request.query.as_bytes(), name).ok_or(Unverified::Forged);
        let checks_url = request.method.eq_ignore_ascii_case("GET");
        let encrypted = if checks_url {
            // Base64 has no spaces, so each was a `+` that came unescaped.
            query("echostr")?.replace(' ', "+")
        } else {
            str::from_utf8(&request.body)
                .ok()
                .and_then(|xml| element(xml, "Encrypt"))
                .ok_or(Unverified::Forged)?
        };
        let time = query("timestamp")?;
        if !same(&cipher.signature(&time, &query("nonce")?, &encrypted), &query("msg_signature")?) {
            return Err(Unverified::Forged);
        }
        check_fresh(&time, now)?;
        let message = cipher.decrypt(&encrypted).ok_or(Unverified::Malformed)?;
        if checks_url {
            return Ok(Verified::Other(Response::text(200, message)));
        }
        if element(&message, "Event").as_deref() != Some("template_card_event") {
            return Ok(Verified::Other(Response::text(200, "")));
        }
        let part = |name| element(&message, name).ok_or(Unverified::Malformed);
        Ok(Verified::Click(Click {
            platform: Platform::Wecom,
            account: Platform::Wecom.account(&part("FromUserName")?),
            value: part("EventKey")?,
            callback: Digest::of(&message),
            card: None,
        }))
    }

    /// Replaces the buttons of the card that was pressed with these words.
    pub(crate) fn relabel(&self, click: &Click, label: &str, now: Timestamp) -> Option<Response> {
        let (cipher, mut random) = (self.cipher().ok()?, [0; 16]);
        getrandom::fill(&mut random).ok()?;
        let (time, nonce) = (now.as_second().to_string(), getrandom::u32().ok()?.to_string());
        let (to, from, label) = (escape(&click.account), escape(&self.settings.corp_id), escape(label));
        let update = format!(
            "<xml><ToUserName>{to}</ToUserName><FromUserName>{from}</FromUserName><CreateTime>{time}</CreateTime>\
             <MsgType>update_button</MsgType><Button><ReplaceName>{label}</ReplaceName></Button></xml>"
        );
        let encrypted = cipher.encrypt(&update, random);
        let signature = cipher.signature(&time, &nonce, &encrypted);
        let body = format!(
            "<xml><Encrypt><![CDATA[{encrypted}]]></Encrypt><MsgSignature><![CDATA[{signature}]]></MsgSignature>\
             <TimeStamp>{time}</TimeStamp><Nonce><![CDATA[{nonce}]]></Nonce></xml>"
        );
        Some(Response { status: 200, content_type: "application/xml; charset=utf-8", body })
    }

    fn cipher(&self) -> Result<Cipher, Unverified> {
        let callback = self.settings.callback.as_ref().ok_or(Unverified::Disabled)?;
        let (token, key) =
            (self.secrets.read(&callback.token_variable)?, self.secrets.read(&callback.key_variable)?);
        let wrong = || {
            Failure::Unconfigured(format!(
                "{} is not an EncodingAESKey of 43 characters",
                callback.key_variable
            ))
        };
        Ok(Cipher::new(&token, &key, &self.settings.corp_id).ok_or_else(wrong)?)
    }
}

/// The text of the first element of this name. None that we read can hold an entity.
fn element(xml: &str, name: &str) -> Option<String> {
    let mut reader = Reader::from_str(xml);
    loop {
        match reader.read_event().ok()? {
            Event::Start(start) if start.name().into_inner() == name => break,
            Event::Eof => return None,
            _ => {}
        }
    }
    let mut text = String::new();
    loop {
        match reader.read_event().ok()? {
            Event::Text(part) => text += &part.xml10_content(),
            Event::CData(part) => text += &part.xml10_content(),
            Event::End(_) => return Some(text.trim().into()),
            _ => return None,
        }
    }
}
