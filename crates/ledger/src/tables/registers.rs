//! Accounts, their entries and their running totals.

use std::ops::Range;

use super::Tables;
use crate::cell::Row;
use crate::error::Result;
use crate::rows::{EntryRow, Pseudonym, RunNumber};

impl Tables<'_> {
    pub(crate) fn entry(self, run: RunNumber, slot: &Pseudonym) -> Result<Option<EntryRow>> {
        self.first(
            "SELECT slot, account, day, tally FROM entries WHERE run = ?1 AND slot = ?2",
            &[&run, slot],
            entry,
        )
    }

    pub(crate) fn entries(self, run: RunNumber, account: &Pseudonym) -> Result<Vec<EntryRow>> {
        // Left to itself, SQLite reads all of the run's entries by the primary key.
        let sql = self.either(
            "SELECT slot, account, day, tally FROM entries INDEXED BY entries_by_account
             WHERE run = ?1 AND account = ?2",
            "SELECT slot, account, day, tally FROM entries WHERE run = ?1 AND account = ?2",
        );
        self.all(sql, &[&run, account], entry)
    }

    pub(crate) fn insert_entry(self, run: RunNumber, entry: &EntryRow) -> Result<()> {
        let sql = "INSERT INTO entries (run, slot, account, day, tally) VALUES (?1, ?2, ?3, ?4, ?5)";
        self.execute(sql, &[&run, &entry.slot, &entry.account, &entry.day, &entry.tally])
    }

    pub(crate) fn all_entries(self, run: RunNumber) -> Result<Vec<EntryRow>> {
        self.all("SELECT slot, account, day, tally FROM entries WHERE run = ?1", &[&run], entry)
    }

    pub(crate) fn insert_note(
        self,
        account: &Pseudonym,
        day: i32,
        run: RunNumber,
        slot: &Pseudonym,
        note: &[u8],
    ) -> Result<()> {
        self.execute(
            "INSERT INTO notes (account, day, run, slot, note) VALUES (?1, ?2, ?3, ?4, ?5)",
            &[account, &day, &run, slot, &note],
        )
    }

    /// The day, slot and note of the earliest entries of other runs.
    pub(crate) fn notes(
        self,
        account: &Pseudonym,
        days: Range<i32>,
        run: RunNumber,
        most: u32,
    ) -> Result<Vec<(i32, Pseudonym, Vec<u8>)>> {
        let sql =
            "SELECT day, slot, note FROM notes WHERE account = ?1 AND day >= ?2 AND day < ?3 AND run != ?4
                   ORDER BY day, run, slot LIMIT ?5";
        self.all(sql, &[account, &days.start, &days.end, &run, &most], |row| {
            Ok((row.get(0)?, row.get(1)?, row.get(2)?))
        })
    }

    pub(crate) fn delete_note(self, run: RunNumber, entry: &EntryRow) -> Result<()> {
        let sql = "DELETE FROM notes WHERE account = ?1 AND day = ?2 AND run = ?3 AND slot = ?4";
        self.execute(sql, &[&entry.account, &entry.day, &run, &entry.slot])
    }

    pub(crate) fn delete_entry(self, run: RunNumber, entry: &EntryRow) -> Result<()> {
        self.delete_note(run, entry)?;
        self.execute("DELETE FROM entries WHERE run = ?1 AND slot = ?2", &[&run, &entry.slot])
    }

    pub(crate) fn totals(
        self,
        account: &Pseudonym,
        level: u32,
        periods: Range<i32>,
    ) -> Result<Vec<(i32, Vec<u8>)>> {
        let sql = "SELECT period, tally FROM totals WHERE account = ?1 AND level = ?2 AND period >= ?3 AND period < ?4
                   ORDER BY period";
        self.all(sql, &[account, &level, &periods.start, &periods.end], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub(crate) fn put_total(self, account: &Pseudonym, level: u32, period: i32, tally: &[u8]) -> Result<()> {
        let sql = "INSERT INTO totals (account, level, period, tally) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (account, level, period) DO UPDATE SET tally = excluded.tally";
        self.execute(sql, &[account, &level, &period, &tally])
    }

    pub(crate) fn delete_total(self, account: &Pseudonym, level: u32, period: i32) -> Result<()> {
        self.execute(
            "DELETE FROM totals WHERE account = ?1 AND level = ?2 AND period = ?3",
            &[account, &level, &period],
        )
    }
}

fn entry(row: &dyn Row) -> Result<EntryRow> {
    Ok(EntryRow { slot: row.get(0)?, account: row.get(1)?, day: row.get(2)?, tally: row.get(3)? })
}
