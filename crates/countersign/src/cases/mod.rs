//! A pack's cases: inputs, what people do, and what must come of them. `docs/testing.md` describes the format.

mod tested;

pub use countersign_pack::Tests;

pub use self::tested::{
    CaseResult, Measure, Miss, MissKind, Score, Seen, Spent, Tested, Threshold, Unstable, Verdict,
};
