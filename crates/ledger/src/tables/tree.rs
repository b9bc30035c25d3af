//! Events by their position in the home, the tree's nodes, and checkpoints.

use std::ops::{ControlFlow, Range};

use countersign_core::Digest;

use super::Tables;
use crate::cell::Row;
use crate::error::Result;

/// A checkpoint's size, and its note.
type CheckpointRow = (u64, String);

impl Tables<'_> {
    pub(crate) fn last_position(self) -> Result<u64> {
        self.count("SELECT position FROM placed ORDER BY position DESC LIMIT 1")
    }

    /// Of those that have a position.
    pub(crate) fn event_count(self) -> Result<u64> {
        self.count("SELECT count(*) FROM placed")
    }

    /// The position of an event whose run is not there.
    pub(crate) fn stray_event(self) -> Result<Option<u64>> {
        let sql = self.either(
            "SELECT position FROM events INDEXED BY events_by_run WHERE run NOT IN (SELECT number FROM runs) LIMIT 1",
            "SELECT position FROM leaves WHERE NOT EXISTS (SELECT FROM runs WHERE number = run) LIMIT 1",
        );
        self.first(sql, &[], |row| row.get(0))
    }

    pub(crate) fn hash_at(self, position: u64) -> Result<Option<Vec<u8>>> {
        self.first("SELECT hash FROM placed WHERE position = ?1", &[&position], |row| row.get(0))
    }

    /// Shows the events of these leaves, each with its position.
    pub(crate) fn each_hash(
        self,
        leaves: &Range<u64>,
        mut visit: impl FnMut(u64, &[u8]) -> Result<()>,
    ) -> Result<()> {
        self.each_in_pages(
            "SELECT position, hash FROM placed WHERE position > ?1 AND position <= ?2 ORDER BY position LIMIT ?3",
            (leaves.start.cast_signed(), leaves.end.cast_signed()),
            |row| Ok((row.get(0)?, row.get::<Vec<u8>>(1)?)),
            |position, hash| visit(position.cast_unsigned(), &hash).map(ControlFlow::Continue),
        )
    }

    pub(crate) fn node(self, leaves: &Range<u64>) -> Result<Option<Digest>> {
        let sql = "SELECT hash FROM nodes WHERE number = ?1";
        Ok(self.first(sql, &[&number(leaves)], |row| Ok(row.get(0).ok()))?.flatten())
    }

    pub(crate) fn put_node(self, leaves: &Range<u64>, hash: Digest) -> Result<()> {
        let sql =
            "INSERT INTO nodes (number, hash) VALUES (?1, ?2) ON CONFLICT (number) DO UPDATE SET hash = ?2";
        self.execute(sql, &[&number(leaves), &hash])
    }

    pub(crate) fn put_checkpoint(self, size: u64, note: &str) -> Result<()> {
        self.execute(
            "INSERT INTO checkpoints (size, note) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            &[&size, &note],
        )
    }

    pub(crate) fn last_checkpoint(self) -> Result<Option<CheckpointRow>> {
        self.first("SELECT size, note FROM checkpoints ORDER BY size DESC LIMIT 1", &[], checkpoint)
    }

    /// Smallest first.
    pub(crate) fn each_checkpoint(self, mut visit: impl FnMut(CheckpointRow) -> Result<()>) -> Result<()> {
        self.each_in_pages(
            "SELECT size, note FROM checkpoints WHERE size > ?1 AND size <= ?2 ORDER BY size LIMIT ?3",
            (i64::MIN, i64::MAX),
            |row| Ok((row.get(0)?, checkpoint(row)?)),
            |_, row| visit(row).map(ControlFlow::Continue),
        )
    }

    /// Of those that are smaller than `size` and not empty: the last `most`, and the first `most` from `from` on.
    pub(crate) fn checkpoints_before(self, size: u64, from: u64, most: u32) -> Result<Vec<CheckpointRow>> {
        let sql = "SELECT * FROM (SELECT * FROM checkpoints WHERE size > 0 AND size < ?1 ORDER BY size DESC LIMIT ?3) AS last
                   UNION
                   SELECT * FROM (SELECT * FROM checkpoints WHERE size >= ?2 AND size < ?1 ORDER BY size LIMIT ?3) AS first
                   ORDER BY size";
        self.all(sql, &[&size, &from.max(1), &most], checkpoint)
    }
}

/// No two nodes part their leaves at the same place.
fn number(leaves: &Range<u64>) -> u64 {
    leaves.start.midpoint(leaves.end)
}

fn checkpoint(row: &dyn Row) -> Result<CheckpointRow> {
    Ok((row.get(0)?, row.get(1)?))
}
