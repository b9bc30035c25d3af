//! Telling people of gates and outcomes, and taking their decisions from chat. `docs/notices.md` is the manual.
//!
//! No run does any of this. Notices are worked out afterwards from the events that the ledger already holds, so a
//! crash loses none and an outage holds up nothing. `news` reads what a run has to tell, and `details` what of its
//! content a channel may carry. `delivery` sends it, `store` keeps the record, and `callbacks` takes the answers.

mod callbacks;
mod delivery;
mod details;
mod news;
mod store;

use countersign_core::Digest;
pub use countersign_notify::{
    Attempt, Cause, Channel, Delivery, MAX_CALLBACK_BYTES, Request, Response, Route, Unverified, WecomCipher,
    slack_signature,
};

pub use self::callbacks::{Declined, Handled, Outcome};
pub use self::delivery::{Sending, Sent};
use crate::Countersign;

impl Countersign {
    /// Only a holder of the home's key can make a button, even with the platform's secret.
    fn seal_button(&self, text: &str) -> Digest {
        self.runtime.ledger().pseudonym("button", text)
    }
}
