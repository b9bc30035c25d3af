//! Which values differ from one round of a case to the next.

use std::cmp::Reverse;

use countersign_kernel::Run;
use indexmap::IndexMap;

use super::facts::facts;
use super::judge::{ABSENT, describe, result_name};
use super::tested::{Seen, Unstable};

/// How often each value has been seen at each path.
#[derive(Debug, Default)]
pub(super) struct Tally {
    seen: IndexMap<String, IndexMap<String, u32>>,
    rounds: u32,
}

impl Tally {
    pub(super) fn count(&mut self, run: &Run) {
        let outputs = facts(run).into_iter().map(|(path, value)| (path, describe(&value)));
        let checks =
            run.checks().into_iter().map(|it| (format!("check {}", it.id), result_name(it.result).into()));
        for (path, value) in outputs.chain(checks).collect::<IndexMap<String, String>>() {
            *self.seen.entry(path).or_default().entry(value).or_default() += 1;
        }
        self.rounds += 1;
    }

    pub(super) fn unstable(self, case: &str) -> Vec<Unstable> {
        let Self { seen, rounds: all } = self;
        let unstable = seen.into_iter().filter_map(|(path, counts)| {
            let absent = all - counts.values().sum::<u32>();
            let counts = counts.into_iter().chain((absent > 0).then(|| (ABSENT.into(), absent)));
            let mut values: Vec<Seen> = counts.map(|(value, rounds)| Seen { value, rounds }).collect();
            values.sort_by_key(|seen| Reverse(seen.rounds));
            (values.len() > 1).then(|| Unstable { case: case.into(), path, values })
        });
        unstable.collect()
    }
}
