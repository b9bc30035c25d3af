//! The plain types that every other crate shares.
//!
//! Start with [`Value`] and its [`Origin`]: steps pass values to each other, and every value says where it
//! came from. What happened to a run is a list of [`event::Event`]s. Nothing here does I/O.

pub mod act;
mod agent_event;
pub mod canary;
mod check;
pub mod connection;
mod digest;
pub mod event;
mod fault;
mod ids;
mod json;
pub mod located;
pub mod model;
pub mod name;
pub mod numeral;
mod origin;
pub mod prose;
pub mod register;
pub mod release;
pub mod shadow;
pub mod spend;
pub mod system;
pub mod text;
mod types;
mod value;
mod wording;

pub use check::{Check, CheckResult, Severity};
pub use connection::Classes;
pub use digest::Digest;
pub use fault::{Fault, FaultClass};
pub use ids::{GateId, IdError, Instance, Person, RunId, Slot};
pub use jiff::Timestamp;
pub use jiff::civil::Date;
pub use json::Mismatch;
pub use origin::{Computation, Operand, Origin, Source};
pub use rust_decimal::Decimal;
pub use types::{Fields, Parameter, Signature, Type};
pub use value::{Data, FileRef, Record, Unknown, UnknownKind, Value};
pub use wording::{Language, Wording};
