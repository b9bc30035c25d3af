//! A pack's cases: inputs, what people do, and what must come of them. `docs/testing.md` describes the format.
//!
//! A [`Suite`] finds the cases, and reads each as a `script` that is checked against the pack. A [`Trial`] works
//! each `round` as a [rehearsal](crate::rehearsal), so nothing is stored, written or reserved. `judge` marks each
//! expectation, and `thresholds` decides. `capture` goes the other way, from a signed run to a case.

mod capture;
mod expectation;
mod facts;
mod files;
mod form;
mod judge;
mod path;
mod people;
mod reader;
mod rendering;
mod replies;
mod report;
mod round;
mod script;
mod sitting;
mod stability;
mod suite;
mod tested;
mod thresholds;
mod trial;
mod writer;

pub use countersign_pack::Tests;

pub use self::capture::{Added, NewCase};
pub use self::form::FORM;
pub use self::report::{junit, junit_of_faults};
pub use self::suite::Suite;
pub use self::tested::{
    CaseResult, Measure, Miss, MissKind, Score, Seen, Spent, Tested, Threshold, Unstable, Verdict,
};
pub use self::trial::Trial;
