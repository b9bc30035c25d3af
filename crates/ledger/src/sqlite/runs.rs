//! Runs, their heads and their events.

use countersign_core::event::Status;
use countersign_core::{Digest, RunId, Timestamp};
use rusqlite::Row;
use rusqlite::types::{FromSqlError, Type};

use super::Tables;
use crate::error::{Damage, Error, Result};
use crate::proof::Envelope;
use crate::rows::{EventRow, Head, Pseudonym, RunNumber, RunRow, RunSummary};

impl Tables<'_> {
    pub(crate) fn insert_run(
        self,
        run: RunId,
        pack: &str,
        submission: Option<&Pseudonym>,
        wrapped_key: &[u8],
        at: Timestamp,
    ) -> Result<RunNumber> {
        let sql = "INSERT INTO runs (id, pack, submission, wrapped_key, started) VALUES (?, ?, ?, ?, ?)";
        self.execute(sql, (run.0.cast_signed(), pack, submission, wrapped_key, at.as_microsecond()))?;
        Ok(self.0.last_insert_rowid())
    }

    pub(crate) fn run(self, run: RunId) -> Result<Option<RunRow>> {
        let sql = "SELECT number, nullif(wrapped_key, zeroblob(length(wrapped_key))) FROM runs WHERE id = ?";
        self.first(sql, [run.0.cast_signed()], |row| {
            Ok(RunRow { number: row.get(0)?, wrapped_key: row.get(1)? })
        })
    }

    pub(crate) fn submitted(self, submission: &Pseudonym) -> Result<Option<RunId>> {
        self.first("SELECT id FROM runs WHERE submission = ?", [submission], run_id)
    }

    pub(crate) fn summaries(self, only: Option<Status>) -> Result<Vec<RunSummary>> {
        let filter = if only.is_some() { "AND status = ? AND NOT erased" } else { "" };
        let sql = format!(
            "SELECT id, pack, status, started, updated, erased FROM heads JOIN runs ON number = run
             WHERE id != 0 {filter} ORDER BY run"
        );
        self.all(&sql, rusqlite::params_from_iter(only.map(Status::name)), summary)
    }

    pub(crate) fn insert_head(self, run: RunNumber, head: &Head, at: Timestamp) -> Result<()> {
        let Head { length, seal, status, owner, epoch, .. } = head;
        self.execute(
            "INSERT INTO heads (run, length, seal, updated, status, owner, epoch) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (run, length.cast_signed(), seal, at.as_microsecond(), status.name(), owner, epoch),
        )
    }

    /// It takes both names of the run, since a cursor from another home may have the same number.
    pub(crate) fn head(self, number: RunNumber, run: RunId) -> Result<Option<Head>> {
        let sql = "SELECT length, seal, status, owner, epoch, erased FROM heads JOIN runs ON number = run
                   WHERE run = ? AND id = ?";
        self.first(sql, (number, run.0.cast_signed()), |row| {
            let length = row.get(0).map(i64::cast_unsigned)?;
            Ok(Head {
                length,
                seal: row.get(1)?,
                status: status(row, 2)?,
                owner: row.get(3)?,
                epoch: row.get(4)?,
                erased: row.get(5)?,
            })
        })
    }

    pub(crate) fn move_head(self, run: RunNumber, length: u64, seal: &[u8; 32], at: Timestamp) -> Result<()> {
        let sql = "UPDATE heads SET length = ?, seal = ?, updated = ? WHERE run = ?";
        self.execute(sql, (length.cast_signed(), seal, at.as_microsecond(), run))
    }

    pub(crate) fn set_status(self, run: RunNumber, status: Status, owner: Option<i64>) -> Result<()> {
        self.execute("UPDATE heads SET status = ?, owner = ? WHERE run = ?", (status.name(), owner, run))
    }

    pub(crate) fn set_owner(self, run: RunNumber, owner: i64, epoch: i64) -> Result<()> {
        self.execute("UPDATE heads SET owner = ?, epoch = ? WHERE run = ?", (owner, epoch, run))
    }

    /// Leaves the run with no owner, if it still has this one.
    pub(crate) fn disown(self, run: RunNumber, owner: i64, epoch: i64) -> Result<()> {
        self.execute(
            "UPDATE heads SET owner = NULL WHERE run = ? AND owner = ? AND epoch = ?",
            (run, owner, epoch),
        )
    }

    pub(crate) fn insert_events(self, run: RunNumber, rows: &[EventRow]) -> Result<()> {
        let mut insert = self.0.prepare_cached(
            "INSERT INTO events (run, sequence, at, kind, commitment, hash, payload) VALUES (?, ?, ?, ?, ?, ?, ?)",
        )?;
        for EventRow { envelope: Envelope { sequence, at_us, kind }, commitment, hash, payload } in rows {
            insert.execute((run, sequence.cast_signed(), at_us, kind, &commitment.0, &hash.0, payload))?;
        }
        Ok(())
    }

    /// Shows each of a run's events in order, with its position in the home.
    pub(crate) fn each_event(
        self,
        run: RunId,
        number: RunNumber,
        mut visit: impl FnMut(u64, EventRow) -> Result<()>,
    ) -> Result<()> {
        let sql = "SELECT sequence, at, kind, commitment, hash, payload, position FROM events
                   WHERE run = ? ORDER BY sequence";
        self.each(sql, [number], |row| {
            let sequence = row.get(0).map(i64::cast_unsigned)?;
            let damaged = |_| Error::DamagedEvent { run, sequence, damage: Damage::Envelope };
            visit(row.get(6).map(i64::cast_unsigned)?, event(row, sequence).map_err(damaged)?)
        })
    }

    pub(crate) fn system_length(self) -> Result<u64> {
        self.count("SELECT coalesce((SELECT length FROM heads JOIN runs ON number = run WHERE id = 0), 0)")
    }

    /// The pack's name and the times of starting and of the last append.
    pub(crate) fn listing(self, run: RunNumber) -> Result<Option<(String, i64, i64)>> {
        let sql = "SELECT pack, started, updated FROM runs JOIN heads ON number = run WHERE number = ?";
        self.first(sql, [run], |row| row.try_into())
    }

    /// Up to `most` of the runs that follow this one, the system stream among them.
    pub(crate) fn runs_after(self, run: RunNumber, most: u32) -> Result<Vec<(RunNumber, RunId)>> {
        let sql = "SELECT id, number FROM runs WHERE number > ? ORDER BY number LIMIT ?";
        self.all(sql, (run, most), |row| Ok((row.get(1)?, run_id(row)?)))
    }

    pub(crate) fn last_run(self) -> Result<RunNumber> {
        self.count("SELECT coalesce(max(number), 0) FROM runs").map(u64::cast_signed)
    }

    pub(crate) fn runs_with(self, kinds: &[&str]) -> Result<Vec<RunId>> {
        let sql = "SELECT id FROM runs JOIN heads ON number = run WHERE id != 0 AND NOT erased
                   AND number IN (SELECT run FROM events WHERE kind IN (SELECT value FROM json_each(?)))
                   ORDER BY number";
        self.all(sql, [serde_json::Value::from(kinds).to_string()], run_id)
    }

    pub(crate) fn erased_runs(self) -> Result<Vec<RunId>> {
        self.all("SELECT id FROM heads JOIN runs ON number = run WHERE erased", [], run_id)
    }

    pub(crate) fn erase(self, run: RunNumber, seal: &[u8; 32]) -> Result<()> {
        // Zeros of the same length are written in place. A shorter row could make SQLite move its neighbours,
        // and leave copies of their keys in the unused parts of pages.
        self.execute("UPDATE runs SET wrapped_key = zeroblob(length(wrapped_key)) WHERE number = ?", [run])?;
        self.execute("UPDATE heads SET erased = 1, owner = NULL, seal = ? WHERE run = ?", (seal, run))?;
        self.execute("UPDATE events SET payload = x'' WHERE run = ?", [run])?;
        self.all_entries(run)?.iter().try_for_each(|entry| self.delete_note(run, entry))?;
        self.delete_listing(run)?;
        self.execute("DELETE FROM files WHERE run = ?", [run])
    }
}

fn event(row: &Row<'_>, sequence: u64) -> rusqlite::Result<EventRow> {
    Ok(EventRow {
        envelope: Envelope { sequence, at_us: row.get(1)?, kind: row.get::<_, String>(2)?.into() },
        commitment: Digest(row.get(3)?),
        hash: Digest(row.get(4)?),
        payload: row.get(5)?,
    })
}

pub(super) fn summary(row: &Row<'_>) -> rusqlite::Result<RunSummary> {
    let (started, updated, erased) = (time(row, 3)?, time(row, 4)?, row.get(5)?);
    Ok(RunSummary { run: run_id(row)?, pack: row.get(1)?, status: status(row, 2)?, started, updated, erased })
}

pub(super) fn run_id(row: &Row<'_>) -> rusqlite::Result<RunId> {
    row.get(0).map(i64::cast_unsigned).map(RunId)
}

fn status(row: &Row<'_>, column: usize) -> rusqlite::Result<Status> {
    let name = row.get_ref(column)?.as_str()?;
    let status = Status::ALL.into_iter().find(|status| status.name() == name);
    status.ok_or_else(|| rusqlite::Error::InvalidColumnType(column, format!("status `{name}`"), Type::Text))
}

fn time(row: &Row<'_>, column: usize) -> rusqlite::Result<Timestamp> {
    let microseconds = row.get(column)?;
    Ok(Timestamp::from_microsecond(microseconds).map_err(|_| FromSqlError::OutOfRange(microseconds))?)
}
