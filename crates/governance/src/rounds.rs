//! The shadow rounds of each candidate, and how many of them are clean in a row.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use countersign_core::shadow::{Against, Round, Shadowed, Verdict};
use countersign_core::{Digest, RunId};

/// Kept by the two versions' digests, so withdrawing a candidate and proposing it again forgets nothing.
#[derive(Clone, Debug, Default)]
pub struct Rounds(BTreeMap<(Digest, Option<Digest>), Arc<Trial>>);

#[derive(Clone, Debug, Default)]
struct Trial {
    live: BTreeMap<RunId, Round>,
    workbooks: Vec<Round>,
}

/// What a round does to the count of clean ones in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    Counts,
    /// It is empty, or its run or its subject has been counted before.
    None,
    Breaks,
}

impl Rounds {
    /// A live run's later comparison replaces its earlier one, unless that one differed.
    pub fn take(&mut self, shadowed: &Shadowed) {
        let trial = Arc::make_mut(self.0.entry((shadowed.candidate, shadowed.live)).or_default());
        for round in &shadowed.rounds {
            let stands = |earlier: &Round| {
                earlier.verdict == Verdict::Differs
                    || earlier.as_of > round.as_of && round.verdict != Verdict::Differs
            };
            match round.against {
                Against::Workbook => trial.workbooks.push(round.clone()),
                Against::Live if trial.live.get(&round.run).is_some_and(stands) => {}
                Against::Live => _ = trial.live.insert(round.run, round.clone()),
            }
        }
    }

    pub(crate) fn forget(&mut self, candidate: Digest, live: Option<Digest>) {
        self.0.remove(&(candidate, live));
    }

    pub fn of_live_run(&self, candidate: Digest, live: Digest, run: RunId) -> Option<&Round> {
        self.0.get(&(candidate, Some(live)))?.live.get(&run)
    }

    /// Oldest first. Live runs stand in the order of their submission, whenever they were compared.
    pub fn of(&self, candidate: Digest, live: Option<Digest>, against: Against) -> Vec<(&Round, Bearing)> {
        let Some(trial) = self.0.get(&(candidate, live)) else { return Vec::new() };
        let rounds = match against {
            Against::Workbook => trial.workbooks.iter().collect(),
            Against::Live => {
                let mut rounds: Vec<&Round> = trial.live.values().collect();
                rounds.sort_by_key(|round| round.at);
                rounds
            }
        };
        let (mut runs, mut subjects) = (HashSet::new(), HashSet::new());
        let borne = rounds.into_iter().map(|round| match round.verdict {
            Verdict::Clean if runs.insert(round.run) && subjects.insert(&round.subject) => {
                (round, Bearing::Counts)
            }
            Verdict::Clean | Verdict::Empty => (round, Bearing::None),
            Verdict::Differs | Verdict::Incomplete => (round, Bearing::Breaks),
        });
        borne.collect()
    }

    /// The rounds that count since the last that broke the row.
    pub fn streak(&self, candidate: Digest, live: Option<Digest>, against: Against) -> u32 {
        self.of(candidate, live, against).into_iter().fold(0, |streak, (_, bearing)| match bearing {
            Bearing::Counts => streak.saturating_add(1),
            Bearing::None => streak,
            Bearing::Breaks => 0,
        })
    }
}
