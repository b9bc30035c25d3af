//! Runs, their heads and their events.

use countersign_core::event::Status;
use countersign_core::{RunId, Timestamp};

use super::Tables;
use crate::cell::{Bind, Row};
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
        let sql = "INSERT INTO runs (id, pack, submission, wrapped_key, started) VALUES (?1, ?2, ?3, ?4, ?5)
                   RETURNING number";
        self.first(sql, &[&run, &pack, &submission, &wrapped_key, &at], |row| row.get(0))?
            .ok_or(Error::NoSuchRun(run))
    }

    pub(crate) fn run(self, run: RunId) -> Result<Option<RunRow>> {
        self.first("SELECT number, wrapped_key FROM runs WHERE id = ?1", &[&run], |row| {
            let wrapped_key = Some(row.get::<Vec<u8>>(1)?).filter(|key| key.iter().any(|byte| *byte != 0));
            Ok(RunRow { number: row.get(0)?, wrapped_key })
        })
    }

    pub(crate) fn submitted(self, submission: &Pseudonym) -> Result<Option<RunId>> {
        self.first("SELECT id FROM runs WHERE submission = ?1", &[submission], |row| row.get(0))
    }

    pub(crate) fn summaries(self, only: Option<Status>) -> Result<Vec<RunSummary>> {
        let filter = if only.is_some() { "AND status = ?1 AND NOT erased" } else { "" };
        let sql = format!(
            "SELECT id, pack, status, started, updated, erased FROM heads JOIN runs ON number = run
             WHERE id != 0 {filter} ORDER BY run"
        );
        self.all(&sql, only.as_ref().map(|status| status as &dyn Bind).as_slice(), summary)
    }

    pub(crate) fn insert_head(self, run: RunNumber, head: &Head, at: Timestamp) -> Result<()> {
        let Head { length, seal, status, owner, epoch, .. } = head;
        self.execute(
            "INSERT INTO heads (run, length, seal, updated, status, owner, epoch) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            &[&run, length, seal, &at, status, owner, epoch],
        )
    }

    /// It takes both names of the run, since a cursor from another home may have the same number.
    pub(crate) fn head(self, number: RunNumber, run: RunId) -> Result<Option<Head>> {
        let sql = "SELECT length, seal, status, owner, epoch, erased FROM heads JOIN runs ON number = run
                   WHERE run = ?1 AND id = ?2";
        self.first(sql, &[&number, &run], |row| {
            Ok(Head {
                length: row.get(0)?,
                seal: row.get(1)?,
                status: row.get(2)?,
                owner: row.get(3)?,
                epoch: row.get(4)?,
                erased: row.get(5)?,
            })
        })
    }

    pub(crate) fn move_head(self, run: RunNumber, length: u64, seal: &[u8; 32], at: Timestamp) -> Result<()> {
        let sql = "UPDATE heads SET length = ?1, seal = ?2, updated = ?3 WHERE run = ?4";
        self.execute(sql, &[&length, seal, &at, &run])
    }

    pub(crate) fn set_status(self, run: RunNumber, status: Status, owner: Option<i64>) -> Result<()> {
        self.execute("UPDATE heads SET status = ?1, owner = ?2 WHERE run = ?3", &[&status, &owner, &run])
    }

    pub(crate) fn set_owner(self, run: RunNumber, owner: i64, epoch: i64) -> Result<()> {
        self.execute("UPDATE heads SET owner = ?1, epoch = ?2 WHERE run = ?3", &[&owner, &epoch, &run])
    }

    /// Leaves the run with no owner, if it still has this one. The caller has locked it.
    pub(crate) fn disown(self, run: RunId, owner: i64, epoch: i64) -> Result<()> {
        let sql = "UPDATE heads SET owner = NULL
                   WHERE run = (SELECT number FROM runs WHERE id = ?1) AND owner = ?2 AND epoch = ?3";
        self.execute(sql, &[&run, &owner, &epoch])
    }

    /// SQLite gives them their positions at once. In PostgreSQL they get in line for the sequencer.
    pub(crate) fn insert_events(self, run: RunNumber, rows: &[EventRow]) -> Result<()> {
        let sql = "INSERT INTO events (run, sequence, at, kind, commitment, hash, payload)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
        for EventRow { envelope: Envelope { sequence, at_us, kind }, commitment, hash, payload } in rows {
            self.execute(sql, &[&run, sequence, at_us, &&**kind, commitment, hash, payload])?;
        }
        let Some((first, last)) = rows.first().zip(rows.last()) else { return Ok(()) };
        self.if_shared(|session| {
            let sql = "INSERT INTO backlog (run, first, last) VALUES (?1, ?2, ?3)";
            session.execute(sql, &[&run, &first.envelope.sequence, &last.envelope.sequence])
        })
    }

    /// Shows each of a run's events in order.
    pub(crate) fn each_event(
        self,
        run: RunId,
        number: RunNumber,
        mut visit: impl FnMut(EventRow) -> Result<()>,
    ) -> Result<()> {
        let sql = "SELECT sequence, at, kind, commitment, hash, payload FROM events WHERE run = ?1 ORDER BY sequence";
        self.each(sql, &[&number], |row| {
            let sequence = row.get(0)?;
            visit(event(row).map_err(|_| Error::DamagedEvent { run, sequence, damage: Damage::Envelope })?)
        })
    }

    pub(crate) fn system_length(self) -> Result<u64> {
        self.count("SELECT length FROM heads JOIN runs ON number = run WHERE id = 0")
    }

    /// The pack's name and the times of starting and of the last append.
    pub(crate) fn listing(self, run: RunNumber) -> Result<Option<(String, i64, i64)>> {
        let sql = "SELECT pack, started, updated FROM runs JOIN heads ON number = run WHERE number = ?1";
        self.first(sql, &[&run], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
    }

    /// Up to `most` of the runs that follow this one, the system stream among them.
    pub(crate) fn runs_after(self, run: RunNumber, most: u32) -> Result<Vec<(RunNumber, RunId)>> {
        let sql = "SELECT number, id FROM runs WHERE number > ?1 ORDER BY number LIMIT ?2";
        self.all(sql, &[&run, &most], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub(crate) fn last_run(self) -> Result<RunNumber> {
        self.count("SELECT coalesce(max(number), 0) FROM runs").map(u64::cast_signed)
    }

    pub(crate) fn runs_with(self, kinds: &[&str]) -> Result<Vec<RunId>> {
        let places: String = (1..=kinds.len()).map(|place| format!(", ?{place}")).collect();
        let sql = format!(
            "SELECT id FROM runs JOIN heads ON number = run WHERE id != 0 AND NOT erased
             AND number IN (SELECT run FROM events WHERE kind IN (NULL{places})) ORDER BY number"
        );
        self.all(&sql, &kinds.iter().map(|kind| kind as &dyn Bind).collect::<Vec<_>>(), |row| row.get(0))
    }

    pub(crate) fn erased_runs(self) -> Result<Vec<RunId>> {
        self.all("SELECT id FROM heads JOIN runs ON number = run WHERE erased", &[], |row| row.get(0))
    }

    pub(crate) fn erase(self, run: RunNumber, seal: &[u8; 32]) -> Result<()> {
        self.execute(
            "UPDATE heads SET erased = TRUE, owner = NULL, seal = ?1 WHERE run = ?2",
            &[seal, &run],
        )?;
        if self.is_shared() {
            // The application's role can change neither table itself.
            self.execute("SELECT erase_content(?1)", &[&run])?;
        } else {
            // Zeros of the same length are written in place. A shorter row could make SQLite move its neighbours,
            // and leave copies of their keys in the unused parts of pages.
            self.execute(
                "UPDATE runs SET wrapped_key = zeroblob(length(wrapped_key)) WHERE number = ?1",
                &[&run],
            )?;
            self.execute("UPDATE events SET payload = x'' WHERE run = ?1", &[&run])?;
        }
        self.all_entries(run)?.iter().try_for_each(|entry| self.delete_note(run, entry))?;
        self.delete_listing(run)?;
        self.execute("DELETE FROM files WHERE run = ?1", &[&run])
    }
}

pub(super) fn envelope(row: &dyn Row) -> Result<Envelope> {
    Ok(Envelope { sequence: row.get(0)?, at_us: row.get(1)?, kind: row.get::<String>(2)?.into() })
}

fn event(row: &dyn Row) -> Result<EventRow> {
    Ok(EventRow {
        envelope: envelope(row)?,
        commitment: row.get(3)?,
        hash: row.get(4)?,
        payload: row.get(5)?,
    })
}

pub(super) fn summary(row: &dyn Row) -> Result<RunSummary> {
    let (started, updated, erased) = (row.get(3)?, row.get(4)?, row.get(5)?);
    Ok(RunSummary { run: row.get(0)?, pack: row.get(1)?, status: row.get(2)?, started, updated, erased })
}
