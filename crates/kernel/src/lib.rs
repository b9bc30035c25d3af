//! The state machine of a run. It has no I/O, no clock and no randomness.
//!
//! [`Run::decide`] turns an [`Input`] into events, and [`Run::restore`] folds stored events back into the same
//! state without deciding anything. Some events are intents: once they are on disk, the runtime carries out
//! the [`Run::intent`] of each of [`Run::tickets`], and feeds the results back as inputs.
//!
//! ```text
//! let (mut run, events) = Run::start(pack, submission)?;
//! store(events);
//! while let Some(ticket) = run.tickets().next() {
//!     let result = carry_out(run.intent(&ticket));
//!     store(run.decide(result)?);
//! }
//! ```
//!
//! `apply` is the only module that changes state. `plan` works out what a step should do, `schedule` starts
//! what is ready, and `call`, `write`, `agent`, `register`, `gate`, `lapse`, `waiver` and `correction` each take one
//! kind of input. `view`, `checks` and `open_gate` only read. `canary` says which version a step gets.

mod act;
mod agent;
mod apply;
mod call;
mod canary;
mod checks;
mod correction;
mod decide;
mod error;
mod files;
mod gate;
mod inspect;
mod intent;
mod lapse;
mod open_gate;
mod passage;
mod plan;
mod progress;
mod refresh;
mod register;
mod replay;
mod schedule;
mod state;
mod view;
mod waiver;
mod write;

pub use canary::FallBack;
pub use decide::{Input, Response};
pub use error::{Illegal, Refusal};
pub use intent::{Action, Intent, Ticket};
pub use open_gate::OpenGate;
pub use register::RegisterWork;
pub use replay::{Divergence, Replay, Taken, replay};
pub use state::{AnsweredGate, Run};
pub use view::{Cost, StepStatus, StepView, Wait};
