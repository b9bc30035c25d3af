//! Listings, their marks and timers.

use std::ops::ControlFlow;

use countersign_core::{RunId, Timestamp};

use super::Tables;
use super::runs::summary;
use crate::error::Result;
use crate::lock::Subject;
use crate::rows::{Marks, RunNumber, RunSummary};

/// A run, its wrapped key, and one part of its listing if it has one.
type Sealed = (RunSummary, Vec<u8>, Option<Vec<u8>>);

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Content,
    Counts,
}

pub(crate) struct ListingRow {
    pub(crate) content: Vec<u8>,
    pub(crate) counts: Vec<u8>,
    pub(crate) marks: Marks,
    pub(crate) due: Option<Timestamp>,
}

/// A run, and who last took it.
pub(crate) struct Held {
    pub(crate) run: RunId,
    pub(crate) owner: Option<i64>,
    pub(crate) epoch: i64,
}

impl Tables<'_> {
    pub(crate) fn put_listing(self, run: RunNumber, row: &ListingRow) -> Result<()> {
        let ListingRow { content, counts, marks, due } = row;
        self.execute(
            "INSERT INTO listings (run, counts, content) VALUES (?1, ?2, ?3)
             ON CONFLICT (run) DO UPDATE SET counts = ?2, content = ?3",
            &[&run, counts, content],
        )?;
        self.execute(
            "INSERT INTO marks (run, started, kind, audience, counts, people)
             VALUES (?1, (SELECT started FROM runs WHERE number = ?1), ?2, ?3, ?4, ?5)
             ON CONFLICT (run) DO UPDATE SET started = excluded.started, kind = ?2, audience = ?3, counts = ?4, people = ?5",
            &[&run, &marks.kind, &marks.audience, &marks.counts, &marks.people],
        )?;
        match due {
            Some(due) => self.execute(
                "INSERT INTO timers (run, due) VALUES (?1, ?2) ON CONFLICT (run) DO UPDATE SET due = ?2",
                &[&run, due],
            ),
            None => self.execute("DELETE FROM timers WHERE run = ?1", &[&run]),
        }
    }

    pub(super) fn delete_listing(self, run: RunNumber) -> Result<()> {
        self.execute("DELETE FROM listings WHERE run = ?1", &[&run])?;
        self.execute("DELETE FROM marks WHERE run = ?1", &[&run])?;
        self.execute("DELETE FROM timers WHERE run = ?1", &[&run])
    }

    pub(crate) fn listed(self, run: RunNumber, part: Part) -> Result<Option<Sealed>> {
        macro_rules! selecting {
            ($column:literal) => {
                concat!(
                    "SELECT id, pack, status, started, updated, erased, wrapped_key, ",
                    $column,
                    " FROM runs JOIN heads ON heads.run = number LEFT JOIN listings ON listings.run = number
                     WHERE number = ?1"
                )
            };
        }
        let sql = match part {
            Part::Content => selecting!("content"),
            Part::Counts => selecting!("counts"),
        };
        self.first(sql, &[&run], |row| Ok((summary(row)?, row.get(6)?, row.get(7)?)))
    }

    /// Newest first, each with its number and the time at which it started.
    pub(crate) fn each_mark(
        self,
        before: RunNumber,
        visit: impl FnMut(RunNumber, (i64, Marks)) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let sql = "SELECT run, started, kind, audience, counts, people FROM marks
                   WHERE run < ?1 AND run > ?2 ORDER BY run DESC LIMIT ?3";
        let read: super::ReadRow<_> = |row| {
            let marks =
                Marks { kind: row.get(2)?, audience: row.get(3)?, counts: row.get(4)?, people: row.get(5)? };
            Ok((row.get(0)?, (row.get(1)?, marks)))
        };
        self.each_in_pages(sql, (before, RunNumber::MIN), read, visit)
    }

    pub(crate) fn due(self, by: Timestamp, most: u32) -> Result<Vec<RunId>> {
        let sql = "SELECT id FROM timers JOIN runs ON number = +run WHERE due <= ?1 ORDER BY due LIMIT ?2";
        self.all(sql, &[&by, &most], |row| row.get(0))
    }

    pub(crate) fn set_due(self, run: RunId, due: Timestamp) -> Result<()> {
        self.lock(Subject::Run(run))?;
        let sql = "INSERT INTO timers (run, due)
                   SELECT number, ?1 FROM runs JOIN heads ON number = run WHERE id = ?2 AND NOT erased
                   ON CONFLICT (run) DO UPDATE SET due = excluded.due";
        self.execute(sql, &[&due, &run])
    }

    pub(crate) fn running(self) -> Result<Vec<Held>> {
        let sql = "SELECT id, owner, epoch FROM heads JOIN runs ON number = run
                   WHERE status = 'running' AND NOT erased ORDER BY run";
        self.all(sql, &[], |row| Ok(Held { run: row.get(0)?, owner: row.get(1)?, epoch: row.get(2)? }))
    }
}
