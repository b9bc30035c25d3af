//! What lists show of each run, and when each next needs attention. Both follow from its events, and are written
//! with them.
//!
//! The content is under the run's key. Beside it lie four pseudonyms, so that a reader who has opened one run can
//! pass over all that are like it without opening them.

use std::ops::ControlFlow;

use countersign_core::{RunId, Timestamp};

use crate::cursor::Cursor;
use crate::error::{Error, Result};
use crate::keys::{Key, prefix};
use crate::ledger::Ledger;
use crate::rows::{Marks, RunNumber, RunSummary};
use crate::tables::{ListingRow, Part, Tables};

/// A run as a batch of events leaves it. The ledger does not look inside.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The time that the batch's events are given.
    pub at: Timestamp,
    pub content: Vec<u8>,
    /// What the run adds to statistics.
    pub counts: Vec<u8>,
    /// All that a list can be narrowed by.
    pub kind: Vec<u8>,
    /// All that decides who may see the run.
    pub audience: Vec<u8>,
    pub people: Vec<String>,
    pub due: Option<Timestamp>,
}

/// A run's line in the list, not yet opened.
#[expect(missing_debug_implementations, reason = "it holds a connection")]
pub struct Marked<'a> {
    tables: Tables<'a>,
    home_key: &'a Key,
    /// Its place in the order of creation.
    pub number: i64,
    pub started_us: i64,
    pub marks: Marks,
}

impl Ledger {
    /// Shows `visit` the runs before this number, newest first, as they stood at one moment. Erased runs are not listed.
    pub fn each_listed(
        &self,
        before: Option<i64>,
        mut visit: impl FnMut(&Marked<'_>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.database.read(|tables| {
            tables.each_mark(before.unwrap_or(RunNumber::MAX), |number, (started_us, marks)| {
                visit(&Marked { tables, home_key: &self.key, number, started_us, marks })
            })
        })
    }

    /// Up to three of 64.
    pub fn bits_of(&self, person: &str) -> i64 {
        bits_of(&self.key, person)
    }

    /// A run's summary, and the content of its listing.
    pub fn listed(&self, run: RunId) -> Result<(RunSummary, Vec<u8>)> {
        self.database.read(|tables| {
            let row = tables.run(run)?.ok_or(Error::NoSuchRun(run))?;
            row.wrapped_key.ok_or(Error::Erased(run))?;
            open(tables, &self.key, row.number, Part::Content)
        })
    }

    /// Replaces a listing with no new event. Fails with [`Error::Conflict`] if the run has moved past the cursor.
    pub async fn relist(&self, cursor: &Cursor, listed: Listed) -> Result<()> {
        let row = ListingRow::seal(&self.key, &cursor.key, listed)?;
        let (authority, length) = (cursor.authority(), cursor.length());
        let work = move |tables: Tables<'_>| {
            authority.check_at(tables, length)?;
            tables.put_listing(authority.number, &row)
        };
        self.writer.write(work).await
    }

    /// Up to `most` of the runs that are due by this time, the longest overdue first.
    pub fn due(&self, by: Timestamp, most: u32) -> Result<Vec<RunId>> {
        self.database.read(|tables| tables.due(by, most))
    }

    /// Moves the timer of each of these runs to this time.
    pub async fn set_due(&self, mut runs: Vec<RunId>, due: Timestamp) -> Result<()> {
        // Locks that all take in one order cannot wait for each other.
        runs.sort_unstable();
        self.writer.write(move |tables| runs.iter().try_for_each(|run| tables.set_due(*run, due))).await
    }

    /// The runs that have work to do and no live owner, oldest first.
    pub fn unowned(&self) -> Result<Vec<RunId>> {
        self.database.read(|tables| self.owners.unowned(tables))
    }
}

impl Marked<'_> {
    pub fn content(&self) -> Result<(RunSummary, Vec<u8>)> {
        open(self.tables, self.home_key, self.number, Part::Content)
    }

    pub fn counts(&self) -> Result<(RunSummary, Vec<u8>)> {
        open(self.tables, self.home_key, self.number, Part::Counts)
    }
}

impl Part {
    fn context(self) -> &'static [u8] {
        match self {
            Self::Content => b"listing",
            Self::Counts => b"counts",
        }
    }
}

impl ListingRow {
    pub(crate) fn seal(home_key: &Key, key: &Key, listed: Listed) -> Result<Self> {
        let Listed { content, counts, kind, audience, people, due, .. } = listed;
        let mark = |purpose, bytes: &[u8]| i64::from_be_bytes(prefix(&home_key.derive(purpose, &[bytes])));
        Ok(Self {
            marks: Marks {
                kind: mark("kind", &kind),
                audience: mark("audience", &audience),
                counts: mark("counts", &counts),
                people: people.iter().fold(0, |bits, person| bits | bits_of(home_key, person)),
            },
            content: key.encrypt(Part::Content.context(), content)?,
            counts: key.encrypt(Part::Counts.context(), counts)?,
            due,
        })
    }
}

fn bits_of(home_key: &Key, person: &str) -> i64 {
    let places: [u8; 3] = prefix(&home_key.derive("person", &[person.as_bytes()]));
    places.iter().fold(0, |bits, place| bits | 1 << (place % 64))
}

fn open(tables: Tables<'_>, home_key: &Key, number: RunNumber, part: Part) -> Result<(RunSummary, Vec<u8>)> {
    let (summary, wrapped_key, sealed) =
        tables.listed(number, part)?.ok_or_else(|| Error::Damaged("the list of runs".into()))?;
    let key = home_key.unwrap_key(&summary.run.0.to_be_bytes(), &wrapped_key);
    let bytes = key.zip(sealed).and_then(|(key, sealed)| key.decrypt(part.context(), &sealed));
    let bytes = bytes.ok_or(Error::Unlisted(summary.run))?;
    Ok((summary, bytes))
}
