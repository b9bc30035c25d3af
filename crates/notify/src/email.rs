//! Plain-text mail, by SMTP.

use countersign_core::Digest;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::Credentials;
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Tokio1Executor};

use crate::config::{Email as Settings, Security};
use crate::http::TIMEOUT;
use crate::{Failure, Message, Secrets};

/// The mailbox does not exist, is not here, or is misnamed. Other refusals are about the sender, and may be put right.
const NO_SUCH_MAILBOX: [u16; 3] = [550, 551, 553];

type Transport = AsyncSmtpTransport<Tokio1Executor>;

#[derive(Debug)]
pub(crate) struct Email {
    pub settings: Settings,
    pub secrets: Secrets,
}

impl Email {
    /// With the same `id`, a mail that is sent twice is the same mail.
    pub(crate) async fn send(&self, to: &str, id: Digest, message: &Message) -> Result<(), Failure> {
        let from = &self.settings.from.0;
        let to: Address =
            to.parse().map_err(|_| Failure::Rejected("this is not an e-mail address".into()))?;
        let mail = lettre::Message::builder()
            .from(from.clone())
            .to(to.into())
            .subject(&message.subject)
            .message_id(Some(format!("<{id:.32}@{}>", from.email.domain())))
            .raw_header(HeaderValue::new(
                HeaderName::new_from_ascii_str("Auto-Submitted"),
                "auto-generated".into(),
            ))
            .header(ContentType::TEXT_PLAIN)
            .body(message.text())
            .map_err(|error| Failure::Rejected(error.to_string()))?;
        // The transport's own timeout covers only the connecting.
        let sent = tokio::time::timeout(TIMEOUT * 2, self.transport()?.send(mail)).await;
        sent.map_err(|_| Failure::unavailable("the mail server did not answer in time"))?
            .map(drop)
            .map_err(failure)
    }

    fn transport(&self) -> Result<Transport, Failure> {
        let Settings { host, port, security, login, .. } = &self.settings;
        let mut transport = match security {
            Security::Tls => Transport::relay(host).map_err(failure)?,
            Security::Starttls => Transport::starttls_relay(host).map_err(failure)?,
            Security::None => Transport::builder_dangerous(host),
        };
        if let Some(port) = port {
            transport = transport.port(*port);
        }
        if let Some(login) = login {
            let password = self.secrets.read(&login.password_variable)?;
            transport = transport.credentials(Credentials::new(login.user.clone(), password));
        }
        Ok(transport.timeout(Some(TIMEOUT)).build())
    }
}

/// The server's words are left out, since they may repeat what was sent.
fn failure(error: Error) -> Failure {
    match error.status().map(u16::from) {
        Some(code) if NO_SUCH_MAILBOX.contains(&code) => Failure::Rejected(format!("SMTP {code}")),
        Some(code) => Failure::unavailable(format!("SMTP {code}")),
        None if error.is_response() => Failure::unavailable("the reply is not SMTP"),
        None => Failure::unavailable(error.to_string()),
    }
}
