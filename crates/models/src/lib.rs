//! Model providers and their prices. `docs/models.md` is the manual.
//!
//! [`Providers::connect`] gives the [`Model`] that a name stands for. A model makes one attempt per question:
//! the kernel decides about retries, so that each one is on the ledger.
//!
//! `providers` turns a name and its `config` into one of three models. `remote` asks a server, in the words of
//! `anthropic` or `openai`, over `http`. `batch` sends the same requests through the Message Batches API.
//! `folder` leaves them in files for someone else to answer.

mod anthropic;
mod batch;
mod config;
mod dialect;
mod error;
mod folder;
mod http;
mod openai;
mod presets;
mod prices;
mod profile;
mod providers;
mod remote;
mod schema;
mod wire;

use async_trait::async_trait;
use countersign_core::model::{Deferral, Estimate, Reply, Request};
use countersign_core::{Fault, FaultClass};

pub use config::Config;
pub use error::ConnectError;
pub use prices::{Tokens, list_cost};
pub use providers::{Providers, portable_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asked {
    /// It may have been cut short or refused, so read its `stop` first.
    Replied(Reply),
    Deferred(Deferral),
}

#[async_trait]
pub trait Model: Send + Sync {
    /// Where the request would go, and the most that it could cost. Nothing is contacted.
    fn estimate(&self, request: &Request) -> Estimate;

    /// Asks once. A fault has `had_no_effect` only if the request was never delivered.
    async fn ask(&self, request: &Request) -> Result<Asked, Fault>;

    /// Looks for a deferred reply, sending and billing nothing new.
    ///
    /// A fault with `had_no_effect` means that the request is gone unbilled. Any other transient or unavailable
    /// fault means only that it could not look just now, and the receipt is still good.
    async fn collect(&self, _request: &Request, _receipt: &str) -> Result<Asked, Fault> {
        Err(Fault::new(FaultClass::Unavailable, "model_never_defers", "this model has no deferred replies"))
    }
}
