//! Tells people of gates and outcomes, and verifies the callbacks of chat platforms. `docs/notices.md` is the manual.
//!
//! A [`Notice`] says what happened, and a [`Message`] words one or several. The [`Outbox`] says what may go when,
//! and the [`Notifier`] sends it through a channel. The other way, [`Notifier::verify`] makes a [`Click`] of a
//! platform's request, and [`Button::of`] says what that asks for.
//!
//! Nothing here knows of the ledger, or of who may decide what.

mod callback;
mod config;
mod email;
mod failure;
mod http;
mod notice;
mod notifier;
mod outbox;
mod secrets;
mod slack;
mod webhook;
mod wecom;

pub use self::callback::{Button, Click, MAX_CALLBACK_BYTES, Request, Response, Unverified, Verified};
pub use self::config::{Channel, Config, Party};
pub use self::failure::Failure;
pub use self::notice::{Detail, Message, Notice, Topic};
pub use self::notifier::Notifier;
pub use self::outbox::{Attempt, Cause, Delivery, Outbox, Route};
pub use self::secrets::Secrets;
pub use self::slack::signature as slack_signature;
pub use self::wecom::Cipher as WecomCipher;
