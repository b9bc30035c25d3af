//! What a chat platform sends when a button is pressed, and what it is sent back.

use countersign_core::act::Platform;
use countersign_core::{Digest, GateId, Timestamp};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use crate::Failure;

pub const MAX_CALLBACK_BYTES: usize = 256 << 10;
const MAX_AGE_SECONDS: u64 = 300;

/// The parts of an HTTP request, exactly as they came.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    /// Without its `?`, and not decoded.
    pub query: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    pub content_type: &'static str,
    pub body: String,
}

/// A request that does come from the platform.
#[derive(Clone, Debug)]
pub enum Verified {
    Click(Click),
    /// A check of the URL, or an event that is none of ours, and the answer to it.
    Other(Response),
}

#[derive(Clone, Debug)]
pub struct Click {
    pub platform: Platform,
    pub account: String,
    /// The button's value.
    pub value: String,
    /// The digest of the platform's message, which is the same if the platform sends it again.
    pub callback: Digest,
    /// Slack's channel and time of the message that holds the button.
    pub(crate) card: Option<(String, String)>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Unverified {
    #[error("this platform's callbacks are not configured")]
    Disabled,
    #[error(transparent)]
    Unconfigured(#[from] Failure),
    #[error("the request is larger than 256 KiB")]
    TooLarge,
    #[error("the signature is missing or wrong")]
    Forged,
    #[error("the request's time is more than five minutes from ours")]
    Stale,
    #[error("the request is not one that the platform sends")]
    Malformed,
}

/// What pressing a button asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    pub approves: bool,
    pub gate: GateId,
    pub content: Digest,
}

impl Request {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(found, _)| found.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }
}

impl Response {
    pub fn text(status: u16, body: impl Into<String>) -> Self {
        Self { status, content_type: "text/plain; charset=utf-8", body: body.into() }
    }
}

impl Unverified {
    pub fn response(&self) -> Response {
        let status = match self {
            Self::Disabled => 404,
            // The name of a variable is not for strangers.
            Self::Unconfigured(_) => return Response::text(503, ""),
            Self::TooLarge => 413,
            Self::Forged | Self::Stale => 401,
            Self::Malformed => 400,
        };
        Response::text(status, self.to_string())
    }
}

impl Button {
    /// `seal` is a keyed hash. With the account under it, a button works for nobody else.
    pub fn value(&self, platform: Platform, account: &str, seal: impl Fn(&str) -> Digest) -> String {
        let asked =
            format!("{}:{}:{}", if self.approves { "approve" } else { "reject" }, self.gate, self.content);
        format!("{asked}:{}", seal(&format!("{platform}:{account}:{asked}")))
    }

    /// None unless it is a button that was made for the account that pressed it.
    pub fn of(click: &Click, seal: impl Fn(&str) -> Digest) -> Option<Self> {
        let mut parts = click.value.split(':');
        let approves = parts.next()? == "approve";
        let button =
            Self { approves, gate: parts.next()?.parse().ok()?, content: parts.next()?.parse().ok()? };
        same(&button.value(click.platform, &click.account, seal), &click.value).then_some(button)
    }
}

/// In constant time.
pub(crate) fn same(expected: &str, given: &str) -> bool {
    expected.as_bytes().ct_eq(given.as_bytes()).into()
}

pub(crate) fn check_fresh(seconds: &str, now: Timestamp) -> Result<(), Unverified> {
    let sent: i64 = seconds.parse().map_err(|_| Unverified::Malformed)?;
    if sent.abs_diff(now.as_second()) > MAX_AGE_SECONDS { Err(Unverified::Stale) } else { Ok(()) }
}

/// A field of a query or of a form.
pub(crate) fn field(encoded: &[u8], name: &str) -> Option<String> {
    form_urlencoded::parse(encoded).find(|(found, _)| found == name).map(|(_, value)| value.into_owned())
}

pub(crate) fn hmac(key: &[u8], parts: &[&[u8]]) -> [u8; 32] {
    #[expect(clippy::expect_used, reason = "HMAC takes a key of any length")]
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("any key fits");
    parts.iter().for_each(|part| mac.update(part));
    mac.finalize().into_bytes().into()
}
