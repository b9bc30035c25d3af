//! The answer to a question of impact, as every front end gives it.

use countersign_core::{Digest, RunId};
use serde::Serialize;
use utoipa::ToSchema;

use super::Finding;
use crate::rehearsal::{Change, Lack};

/// Each run is counted once: as unchanged, or in one of the three lists, which are oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Impact {
    /// The pack whose runs were tried.
    pub pack: String,
    /// The candidate's.
    #[schema(value_type = String)]
    pub digest: Digest,
    pub runs: u64,
    pub unchanged: u64,
    pub flipped: Vec<Flipped>,
    pub undecided: Vec<Undecided>,
    pub incomparable: Vec<Incomparable>,
    /// How many runs were rehearsed from their first step, which takes longer.
    pub rehearsed_whole: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Flipped {
    #[schema(value_type = String)]
    pub run: RunId,
    pub changes: Vec<Change>,
}

/// A run whose outcome rests on a reply that nobody has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Undecided {
    #[schema(value_type = String)]
    pub run: RunId,
    pub lacks: Vec<Lack>,
    /// As far as the rehearsal got.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Incomparable {
    #[schema(value_type = String)]
    pub run: RunId,
    pub cause: Cause,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = IncomparableCause)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Erased,
    /// It is running, was stopped, or waits for a model's reply or a budget.
    Unfinished,
    /// The candidate does not take its inputs or overrides.
    Refused,
    Unreadable,
}

impl Impact {
    pub(super) fn new(pack: String, digest: Digest) -> Self {
        let (runs, unchanged, flipped, undecided, incomparable, rehearsed_whole) = Default::default();
        Self { pack, digest, runs, unchanged, flipped, undecided, incomparable, rehearsed_whole }
    }

    pub(super) fn add(&mut self, run: RunId, finding: Finding) {
        self.runs += 1;
        match finding {
            Finding::Incomparable(cause, detail) => {
                self.incomparable.push(Incomparable { run, cause, detail })
            }
            Finding::Tried { changes, lacks, is_whole } => {
                self.rehearsed_whole += u64::from(is_whole);
                match (lacks.is_empty(), changes.is_empty()) {
                    (true, true) => self.unchanged += 1,
                    (true, false) => self.flipped.push(Flipped { run, changes }),
                    (false, _) => self.undecided.push(Undecided { run, lacks, changes }),
                }
            }
        }
    }
}
