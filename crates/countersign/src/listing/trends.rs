//! Statistics, from the counts that are stored with each run's listing.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use countersign_core::event::Status;
use countersign_core::{Date, Decimal, Timestamp};
use countersign_insight::stats::Counts;
use countersign_insight::{Stats, Tally};
use countersign_ledger::{Error as LedgerError, Marked};
use countersign_runtime::Listing;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::Filter;
use super::filter::{Effort, Sieve};
use crate::{Countersign, Error};

const FOR_TRENDS: Effort = Effort { passed: 1_000_000, opened: 120_000 };
const UNBOUNDED: Effort = Effort { passed: usize::MAX, opened: usize::MAX };
const DAY_US: i64 = 24 * 3_600 * 1_000_000;

#[derive(Clone, Debug, Serialize)]
pub struct Trends {
    #[serde(flatten)]
    pub stats: Stats,
    /// The days in UTC on which runs started, oldest first.
    pub days: Vec<Day>,
    /// False if there were too many runs to add up. The oldest are then left out, so the first day is partial.
    pub complete: bool,
}

/// The runs that started on one day, as they stand now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Day {
    pub day: Date,
    pub started: u64,
    pub completed: u64,
    pub needed_person: u64,
    /// None if a price is unknown.
    pub usd: Option<Decimal>,
}

#[derive(Default)]
struct Sums {
    tally: Tally,
    /// Runs that ask no model mostly count the same, so each sort is opened once. By their kind and counts.
    alike: HashMap<(i64, i64), Alike>,
    days: BTreeMap<i64, Day>,
}

struct Alike {
    status: Status,
    counts: Counts,
    runs: u64,
}

impl Countersign {
    /// Adds up the runs that the filter and `sees` take, in bounded time. A run that is at work counts as it was when
    /// it last came to rest.
    pub fn trends(&self, filter: &Filter, sees: impl FnMut(&Listing) -> bool) -> Result<Trends, Error> {
        let (sums, complete) = add_up(Sieve::new(self.runtime.ledger(), filter, false, sees, FOR_TRENDS))?;
        Ok(sums.finish(complete))
    }

    /// Adds up all the runs that started on or after a day, in UTC, of one pack or of all.
    pub fn stats(&self, since: Option<Date>, pack: Option<&str>) -> Result<Stats, Error> {
        let start = |day: Date| {
            let limit = if day.year() < 0 { Timestamp::MIN } else { Timestamp::MAX };
            day.to_zoned(TimeZone::UTC).map_or(limit, |start| start.timestamp())
        };
        let filter = Filter { pack: pack.map(Into::into), since: since.map(start), ..Filter::default() };
        // What a run at work has spent is not in its listing yet, so it is read from its events.
        let mut runs = self.runs(None)?;
        runs.retain(|run| {
            pack.is_none_or(|it| it == run.pack) && filter.since.is_none_or(|it| run.started >= it)
        });
        let is_at_rest = |run: &Listing| run.status != Status::Running;
        let (mut sums, _) = add_up(Sieve::new(self.runtime.ledger(), &filter, false, is_at_rest, UNBOUNDED))?;
        for run in runs.iter().filter(|run| run.status == Status::Running && !run.erased) {
            sums.tally.add(&self.runtime.counts(run.run)?, 1);
        }
        Ok(Stats { erased: runs.iter().filter(|run| run.erased).count() as u64, ..sums.finish(true).stats })
    }

    /// Shows `visit` each run that the filter takes, as it was when it last came to rest.
    pub(crate) fn each_counted(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(Status, &Counts),
    ) -> Result<(), Error> {
        Sieve::new(self.runtime.ledger(), filter, false, |_| true, UNBOUNDED).sift(|_, run| {
            let (status, counts) = counts_of(run)?;
            visit(status, &counts);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(())
    }
}

fn counts_of(run: &Marked<'_>) -> Result<(Status, Counts), LedgerError> {
    let (summary, json) = run.counts()?;
    Ok((summary.status, serde_json::from_slice(&json).map_err(|_| LedgerError::Unlisted(summary.run))?))
}

fn add_up(sieve: Sieve<'_, impl FnMut(&Listing) -> bool>) -> Result<(Sums, bool), Error> {
    let mut sums = Sums::default();
    let rest = sieve.sift(|sieve, run| sums.add(run, || sieve.spend()).map(ControlFlow::Continue))?;
    Ok((sums, rest.is_none()))
}

impl Sums {
    fn add(&mut self, run: &Marked<'_>, on_opening: impl FnOnce()) -> Result<(), LedgerError> {
        let day =
            self.days.entry(run.started_us.div_euclid(DAY_US)).or_insert_with(|| Day::of(run.started_us));
        let alike = match self.alike.entry((run.marks.kind, run.marks.counts)) {
            Entry::Occupied(alike) => alike.into_mut(),
            Entry::Vacant(room) => {
                on_opening();
                let (status, counts) = counts_of(run)?;
                if counts.has_asked_a_model() {
                    day.add(status, &counts);
                    self.tally.add(&counts, 1);
                    return Ok(());
                }
                room.insert(Alike { status, counts, runs: 0 })
            }
        };
        alike.runs += 1;
        day.add(alike.status, &alike.counts);
        Ok(())
    }

    fn finish(mut self, complete: bool) -> Trends {
        self.alike.values().for_each(|alike| self.tally.add(&alike.counts, alike.runs));
        let days = self.days.into_values().map(|day| Day { usd: day.usd.map(|usd| usd.normalize()), ..day });
        Trends { stats: self.tally.finish(), days: days.collect(), complete }
    }
}

impl Day {
    fn of(time_us: i64) -> Self {
        let day = Timestamp::from_microsecond(time_us).unwrap_or_default().to_zoned(TimeZone::UTC).date();
        Self { day, started: 0, completed: 0, needed_person: 0, usd: Some(Decimal::ZERO) }
    }

    fn add(&mut self, status: Status, counts: &Counts) {
        self.started += 1;
        self.completed += u64::from(status == Status::Completed);
        self.needed_person += u64::from(counts.needed_person());
        self.usd = self.usd.zip(counts.usd()).map(|(sum, usd)| sum.saturating_add(usd));
    }
}
