//! Adds runs up: what they cost, how often they needed a person, and how often people overrode them.
//!
//! Only counts and the names of packs, steps, checks and models come out.

mod counter;

use std::collections::BTreeMap;

use countersign_core::{Decimal, numeral};
use serde::{Deserialize, Serialize};

pub use self::counter::{Counter, Counts, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub runs: u64,
    /// Erased runs, which count in nothing else.
    pub erased: u64,
    pub cost: Vec<Cost>,
    /// Of the runs.
    pub needed_person: Share,
    /// The commonest first.
    pub reasons: Vec<Reason>,
    pub overrides: Overrides,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cost {
    pub pack: String,
    pub step: String,
    pub model: String,
    #[serde(flatten)]
    pub spent: Spent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spent {
    /// None if a price is unknown.
    pub usd: Option<Decimal>,
    /// Set aside for requests that may still be answered.
    pub reserved_usd: Decimal,
    pub requests: u64,
    pub failed_requests: u64,
    pub tokens: Decimal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Share {
    pub count: u64,
    pub of: u64,
    /// To four decimals. None if it is of nothing.
    pub share: Option<Decimal>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    pub pack: String,
    pub need: Need,
    /// The step, or the check.
    pub name: String,
    pub runs: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Confirm,
    Supply,
    Decide,
    /// A mandatory check stood in the way of a signature.
    Check,
    Correction,
    Budget,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Overrides {
    /// Runs in which a value that no model chose was corrected, of all runs.
    pub corrections: Share,
    /// Runs in which a value that a model chose was corrected, of the runs in which a model's answer was used.
    pub judged_corrections: Share,
    /// Runs with a waiver, of all runs.
    pub waivers: Share,
    /// Rejections, of people's decisions. Declining to supply data is neither.
    pub rejections: Share,
}

/// Keeps only sums.
#[derive(Debug, Default)]
pub struct Tally {
    stats: Stats,
    spent: BTreeMap<(String, String, String), Spent>,
    reasons: BTreeMap<(String, Need, String), u64>,
}

impl Tally {
    /// Adds this many runs that all count the same.
    pub fn add(&mut self, counts: &Counts, times: u64) {
        let Stats { runs, needed_person, overrides, .. } = &mut self.stats;
        let mut of_runs = [
            (needed_person, Some(counts.needed_person())),
            (&mut overrides.waivers, Some(counts.is_waived)),
            (&mut overrides.corrections, Some(counts.is_corrected)),
            (&mut overrides.judged_corrections, counts.is_judgement_corrected),
        ];
        for (share, holds) in &mut of_runs {
            holds.iter().for_each(|holds| share.add(u64::from(*holds) * times, times));
        }
        overrides.rejections.add(counts.rejections * times, counts.decisions * times);
        *runs += times;
        for (need, name) in &counts.needs {
            *self.reasons.entry((counts.pack.clone(), *need, name.clone())).or_default() += times;
        }
        for (step, model, spent) in &counts.spent {
            let key = (counts.pack.clone(), step.clone(), model.clone());
            self.spent.entry(key).or_insert(Spent::NOTHING).add(spent, times);
        }
    }

    pub fn finish(self) -> Stats {
        let cost = self.spent.into_iter().map(|((pack, step, model), spent)| {
            let (usd, reserved_usd) = (spent.usd.map(|usd| usd.normalize()), spent.reserved_usd.normalize());
            Cost { pack, step, model, spent: Spent { usd, reserved_usd, ..spent } }
        });
        let reasons =
            self.reasons.into_iter().map(|((pack, need, name), runs)| Reason { pack, need, name, runs });
        let mut reasons: Vec<Reason> = reasons.collect();
        reasons.sort_by_key(|reason| std::cmp::Reverse(reason.runs));
        Stats { cost: cost.collect(), reasons, ..self.stats }
    }
}

impl Spent {
    const NOTHING: Self = Self {
        usd: Some(Decimal::ZERO),
        reserved_usd: Decimal::ZERO,
        requests: 0,
        failed_requests: 0,
        tokens: Decimal::ZERO,
    };

    fn add(&mut self, other: &Self, times: u64) {
        let sum = |own: Decimal, other: Decimal| own.saturating_add(other.saturating_mul(times.into()));
        self.usd = self.usd.zip(other.usd).map(|(own, other)| sum(own, other));
        self.reserved_usd = sum(self.reserved_usd, other.reserved_usd);
        self.tokens = sum(self.tokens, other.tokens);
        self.requests += other.requests * times;
        self.failed_requests += other.failed_requests * times;
    }
}

impl Share {
    fn add(&mut self, count: u64, of: u64) {
        self.count += count;
        self.of += of;
        let share = Decimal::from(self.count).checked_div(self.of.into());
        self.share = share.map(|share| numeral::round(share, 4).normalize());
    }
}
