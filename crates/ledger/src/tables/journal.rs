//! Events in the order of their positions.

use super::Tables;
use super::runs::envelope;
use crate::error::Result;
use crate::journal::Entry;
use crate::lock::Subject;
use crate::rows::RunNumber;

/// How many appends the sequencer places in one transaction.
const APPENDS_AT_ONCE: u32 = 10_000;

impl Tables<'_> {
    pub(crate) fn journal(self, position: u64, most: u32) -> Result<Vec<Entry>> {
        // The plus keeps SQLite from going through the runs first.
        let sql = "SELECT sequence, at, kind, commitment, hash, length(payload), position, id
                   FROM placed JOIN runs ON number = +run WHERE position >= ?1 ORDER BY position LIMIT ?2";
        self.all(sql, &[&position, &most], |row| {
            Ok(Entry {
                envelope: envelope(row)?,
                commitment: row.get(3)?,
                hash: row.get(4)?,
                stored_bytes: row.get(5)?,
                position: row.get(6)?,
                run: row.get(7)?,
            })
        })
    }

    /// Those of a run's events that have one, in order.
    pub(crate) fn positions(self, run: RunNumber) -> Result<Vec<u64>> {
        self.all("SELECT position FROM placed WHERE run = ?1 ORDER BY sequence", &[&run], |row| row.get(0))
    }

    /// Gives positions to the oldest events that have none, and says whether that was all. Only for PostgreSQL.
    pub(crate) fn place_events(self) -> Result<bool> {
        self.lock(Subject::Leaves)?;
        let placed = self.first("SELECT place_events(?1)", &[&APPENDS_AT_ONCE], |row| row.get(0))?;
        Ok(placed < Some(APPENDS_AT_ONCE))
    }

    /// Whether every event has a position, or is in line for one.
    pub(crate) fn places_all_events(self) -> Result<bool> {
        let sql = "SELECT (SELECT count(*) FROM events) - (SELECT count(*) FROM placed)
                   - (SELECT coalesce(sum(last - first + 1), 0)::bigint FROM backlog)";
        Ok(!self.is_shared() || self.count(sql)? == 0)
    }
}
