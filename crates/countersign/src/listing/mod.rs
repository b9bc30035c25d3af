//! Pages of runs and of the inbox, and sums over them, without reading any run's events.
//!
//! Each takes `sees`, which says whether the reader may see a run. It is asked of one run for all that have the same
//! pack, roles, team, status, participants and preparers, so it must look at nothing else.

mod filter;
mod trends;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use countersign_core::RunId;
use countersign_runtime::{ListedGate, Listing};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};

pub use self::filter::Filter;
use self::filter::{Effort, Sieve};
pub use self::trends::{Day, Trends};
use crate::{Countersign, Error};

const MAX_LIMIT: usize = 500;
const FOR_A_PAGE: Effort = Effort { passed: 250_000, opened: 2_000 };
/// Enough to fill a commit.
const REBUILT_AT_ONCE: usize = 128;

#[derive(Clone, Debug, Serialize)]
pub struct Page {
    /// Newest first.
    pub items: Vec<Listing>,
    /// None on the last page. One call does a bounded amount of work, so a page that has a `next` may be short.
    pub next: Option<Cursor>,
}

/// A place in a list. Runs that start later do not move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cursor(i64);

impl Countersign {
    pub fn listing(&self, id: RunId) -> Result<Listing, Error> {
        Ok(Listing::read(self.runtime.ledger().listed(id)?)?)
    }

    pub fn list(&self, filter: &Filter, sees: impl FnMut(&Listing) -> bool) -> Result<Page, Error> {
        page(Sieve::new(self.runtime.ledger(), filter, false, sees, FOR_A_PAGE), filter, Some)
    }

    /// The runs that have a gate which the filter and `may_answer` both take, each with only those gates.
    pub fn inbox(
        &self,
        filter: &Filter,
        sees: impl FnMut(&Listing) -> bool,
        mut may_answer: impl FnMut(&Listing, &ListedGate) -> bool,
    ) -> Result<Page, Error> {
        page(Sieve::new(self.runtime.ledger(), filter, true, sees, FOR_A_PAGE), filter, |run| {
            let gates =
                run.gates.iter().filter(|gate| filter.takes_gate(&run, gate) && may_answer(&run, gate));
            let gates: Vec<ListedGate> = gates.cloned().collect();
            (!gates.is_empty()).then_some(Listing { gates, ..run })
        })
    }

    /// The ids of all the runs with an open gate that the filter and `takes` both take, oldest first.
    pub fn runs_at_gates(
        &self,
        filter: &Filter,
        mut takes: impl FnMut(&Listing, &ListedGate) -> bool,
    ) -> Result<Vec<RunId>, Error> {
        let (mut filter, mut ids) = (Filter { limit: MAX_LIMIT, ..filter.clone() }, Vec::new());
        loop {
            let Page { items, next } = self.inbox(&filter, |_| true, &mut takes)?;
            ids.extend(items.iter().map(|run| run.id));
            filter.after = next;
            if next.is_none() {
                ids.reverse();
                return Ok(ids);
            }
        }
    }

    /// Works every listing and timer out again from the events. One run that cannot be read does not stop the rest.
    pub async fn rebuild_listings(&self) -> Result<(), Error> {
        let runs = self.runs(None)?.into_iter().filter(|run| !run.erased);
        let rebuilt = stream::iter(runs).map(|run| self.runtime.relist(run.run)).buffered(REBUILT_AT_ONCE);
        Ok(rebuilt.fold(Ok(()), async |first, next| first.and(next)).await?)
    }
}

fn page(
    sieve: Sieve<'_, impl FnMut(&Listing) -> bool>,
    filter: &Filter,
    mut narrow: impl FnMut(Listing) -> Option<Listing>,
) -> Result<Page, Error> {
    let (mut items, limit) = (Vec::new(), filter.limit.clamp(1, MAX_LIMIT));
    let next = sieve.sift(|sieve, run| {
        match sieve.open(run)?.and_then(&mut narrow) {
            Some(_) if items.len() == limit => return Ok(ControlFlow::Break(())),
            taken => items.extend(taken),
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(Page { items, next })
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Cursor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| "it is not the `next` of a page")
    }
}

impl From<Cursor> for String {
    fn from(cursor: Cursor) -> Self {
        cursor.to_string()
    }
}

impl TryFrom<String> for Cursor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
