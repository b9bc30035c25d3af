//! Listings, their marks and timers.

use std::ops::ControlFlow;

use countersign_core::{RunId, Timestamp};

use super::Tables;
use super::runs::{run_id, summary};
use crate::error::Result;
use crate::listings::{ListingRow, Marks, Part};
use crate::owners::Held;
use crate::rows::{RunNumber, RunSummary};

/// A run, its wrapped key, and one part of its listing if it has one.
type Sealed = (RunSummary, Vec<u8>, Option<Vec<u8>>);

impl Tables<'_> {
    pub(crate) fn put_listing(self, run: RunNumber, row: &ListingRow) -> Result<()> {
        let ListingRow { content, counts, marks, due } = row;
        self.execute(
            "REPLACE INTO listings (run, counts, content) VALUES (?, ?, ?)",
            (run, counts, content),
        )?;
        self.execute(
            "REPLACE INTO marks (run, started, kind, audience, counts, people)
             VALUES (?1, (SELECT started FROM runs WHERE number = ?1), ?2, ?3, ?4, ?5)",
            (run, marks.kind, marks.audience, marks.counts, marks.people),
        )?;
        match due {
            Some(due) => {
                self.execute("REPLACE INTO timers (run, due) VALUES (?, ?)", (run, due.as_microsecond()))
            }
            None => self.execute("DELETE FROM timers WHERE run = ?", [run]),
        }
    }

    pub(super) fn delete_listing(self, run: RunNumber) -> Result<()> {
        self.execute("DELETE FROM listings WHERE run = ?", [run])?;
        self.execute("DELETE FROM marks WHERE run = ?", [run])?;
        self.execute("DELETE FROM timers WHERE run = ?", [run])
    }

    pub(crate) fn listed(self, run: RunNumber, part: Part) -> Result<Option<Sealed>> {
        macro_rules! selecting {
            ($column:literal) => {
                concat!(
                    "SELECT id, pack, status, started, updated, erased, wrapped_key, ",
                    $column,
                    " FROM runs JOIN heads ON heads.run = number LEFT JOIN listings ON listings.run = number
                     WHERE number = ?"
                )
            };
        }
        let sql = match part {
            Part::Content => selecting!("content"),
            Part::Counts => selecting!("counts"),
        };
        self.first(sql, [run], |row| Ok((summary(row)?, row.get(6)?, row.get(7)?)))
    }

    /// Newest first, each with its number and the time at which it started.
    pub(crate) fn each_mark(
        self,
        before: RunNumber,
        mut visit: impl FnMut(RunNumber, i64, Marks) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let sql =
            "SELECT run, started, kind, audience, counts, people FROM marks WHERE run < ? ORDER BY run DESC";
        let mut statement = self.0.prepare_cached(sql)?;
        let mut rows = statement.query([before])?;
        while let Some(row) = rows.next()? {
            let marks =
                Marks { kind: row.get(2)?, audience: row.get(3)?, counts: row.get(4)?, people: row.get(5)? };
            if visit(row.get(0)?, row.get(1)?, marks)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn due(self, by: Timestamp, most: u32) -> Result<Vec<RunId>> {
        let sql = "SELECT id FROM timers CROSS JOIN runs ON number = run WHERE due <= ? ORDER BY due LIMIT ?";
        self.all(sql, (by.as_microsecond(), most), run_id)
    }

    pub(crate) fn set_due(self, run: RunId, due: Timestamp) -> Result<()> {
        let sql = "REPLACE INTO timers (run, due)
                   SELECT number, ? FROM runs JOIN heads ON number = run WHERE id = ? AND NOT erased";
        self.execute(sql, (due.as_microsecond(), run.0.cast_signed()))
    }

    pub(crate) fn running(self) -> Result<Vec<Held>> {
        let sql = "SELECT id, number, owner, epoch FROM heads JOIN runs ON number = run
                   WHERE status = 'running' AND NOT erased ORDER BY run";
        self.all(sql, [], |row| {
            Ok(Held { id: run_id(row)?, run: row.get(1)?, owner: row.get(2)?, epoch: row.get(3)? })
        })
    }
}
