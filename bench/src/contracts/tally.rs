//! Hits, false alarms and misses. The unit is one category in one contract.

use std::iter::Sum;

use serde_json::{Value as Json, json};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) hits: usize,
    pub(super) false_alarms: usize,
    pub(super) misses: usize,
}

impl Tally {
    /// Quotes that all miss a labelled clause are both a false alarm and a miss.
    pub(super) fn of(is_labelled: bool, is_quoted: bool, is_hit: bool) -> Self {
        Self {
            hits: is_hit.into(),
            false_alarms: (is_quoted && !is_hit).into(),
            misses: (is_labelled && !is_hit).into(),
        }
    }

    /// None if nothing was labelled and nothing found.
    pub(super) fn f1(self) -> Option<f64> {
        let all = 2 * self.hits + self.false_alarms + self.misses;
        (all > 0).then(|| 2.0 * self.hits as f64 / all as f64)
    }

    pub(super) fn to_json(self) -> Json {
        json!({"hits": self.hits, "false_alarms": self.false_alarms, "misses": self.misses, "f1": self.f1()})
    }

    pub(super) fn print(self, name: &str) {
        let f1 = self.f1().map_or_else(|| "-".into(), |f1| format!("{f1:.3}"));
        println!("  {name:<38} {:>5} {:>12} {:>7} {f1:>6}", self.hits, self.false_alarms, self.misses);
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, next| Self {
            hits: sum.hits + next.hits,
            false_alarms: sum.false_alarms + next.false_alarms,
            misses: sum.misses + next.misses,
        })
    }
}
