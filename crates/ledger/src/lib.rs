//! The encrypted, hash-chained event store. `docs/ledger.md` specifies what it writes.
//!
//! [`Ledger::open`] a home, [`Ledger::create`] a run, and [`Ledger::append`] a [`Batch`] at a time through the
//! run's [`Cursor`]. After a crash, [`Ledger::claim`] gives back the run's events and the right to go on.
//!
//! An append passes through three modules. `chain` seals its events on the caller's thread; `writer` puts it
//! in one transaction with every other append that is waiting; `runs` checks there that it still may be
//! written. The queries in `tables` serve both `sqlite` and `postgres`, and never see a key or a payload in clear.
//! [`Ledger::open_in`] a [`Store`] to share a ledger among machines.
//!
//! Off that path, `tree` folds all events into one Merkle tree and signs checkpoints of it. [`Ledger::verify`]
//! checks a whole home, and [`Ledger::evidence`] gives out what [`proof`] can check without one.

mod backup;
mod cell;
mod chain;
mod chunks;
mod compression;
mod cursor;
mod database;
mod disk;
mod erase;
mod error;
mod evidence;
#[cfg(feature = "faults")]
pub mod faults;
mod files;
mod guard;
mod home;
mod journal;
mod json;
mod kept;
mod keys;
mod ledger;
mod line;
mod listings;
mod lock;
mod migrate;
mod network;
mod objects;
mod owners;
mod packs;
mod postgres;
pub mod proof;
mod registers;
mod rows;
mod runs;
mod sealed;
mod shelf;
mod sitting;
mod sqlite;
mod store;
mod sweep;
mod system;
mod tables;
mod tally;
mod tree;
mod upload;
mod verify;
mod walk;
mod writer;

pub use chain::Recorded;
pub use cursor::Cursor;
pub use error::{Damage, Error, Result};
pub use evidence::{Content, Earlier, Evidence, ProvedEvent, RunEvidence};
pub use files::SharedFiles;
pub use guard::Guard;
pub use journal::Entry;
pub use kept::{Anchors, Kept};
pub use ledger::Ledger;
pub use line::{Line, Turn};
pub use listings::{Listed, Marked};
pub use lock::Hold;
pub use rows::{Marks, RunSummary};
pub use runs::{Batch, Created, NewRun};
pub use sealed::{SealedEvent, SealedRun};
pub use shelf::Shelf;
pub use sitting::Sitting;
pub use store::Store;
pub use upload::{Expecting, Upload, digest_of};
pub use verify::Verified;
