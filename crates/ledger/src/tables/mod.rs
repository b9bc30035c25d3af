//! All of the queries, written once for SQLite and PostgreSQL. None sees a key or a payload in clear.

mod content;
mod journal;
mod listings;
mod registers;
mod runs;
mod tree;

use std::ops::ControlFlow;

pub(crate) use self::listings::{Held, ListingRow, Part};
use crate::cell::{Parameters, Row};
use crate::error::Result;
use crate::lock::Subject;
use crate::{postgres, sqlite};

const PAGE_ROWS: u32 = 1024;

/// The tables, as one transaction sees them.
#[derive(Clone, Copy)]
pub(crate) enum Tables<'a> {
    Sqlite(&'a sqlite::Session),
    Postgres(&'a postgres::Session),
}

pub(crate) type ReadRow<T> = fn(&dyn Row) -> Result<T>;

impl Tables<'_> {
    /// Waits for other writes to the subject, and keeps them away until this one ends. SQLite has one writer anyway.
    pub(crate) fn lock(self, subject: Subject<'_>) -> Result<()> {
        self.if_shared(|session| session.lock(subject, postgres::Mode::Exclusive))
    }

    /// Keeps the subject as it is until this write ends. Others may rely on it at the same time.
    pub(crate) fn rely_on(self, subject: Subject<'_>) -> Result<()> {
        self.if_shared(|session| session.lock(subject, postgres::Mode::Shared))
    }

    pub(crate) fn key_check(self) -> Result<Option<[u8; 32]>> {
        self.first("SELECT key_check FROM home", &[], |row| row.get(0))
    }

    pub(crate) fn live_bytes(self) -> Result<u64> {
        self.count(self.either(
            "SELECT (page_count - freelist_count) * page_size
             FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
            "SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
             WHERE relnamespace = 'countersign'::regnamespace AND relkind = 'r'",
        ))
    }

    /// Whether other writes go on at the same time.
    pub(crate) fn is_shared(self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// The visitor must not use the tables, since PostgreSQL answers one query at a time.
    pub(crate) fn each(
        self,
        sql: &str,
        parameters: Parameters<'_>,
        mut visit: impl FnMut(&dyn Row) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Sqlite(session) => session.each(sql, parameters, &mut visit),
            Self::Postgres(session) => session.each(sql, parameters, &mut visit),
        }
    }

    /// PostgreSQL reports a failure only at the next read, or at the commit.
    pub(crate) fn execute(self, sql: &str, parameters: Parameters<'_>) -> Result<()> {
        match self {
            Self::Sqlite(session) => session.execute(sql, parameters),
            Self::Postgres(session) => session.execute(sql, parameters),
        }
    }

    /// For a query that gives one row at most.
    pub(crate) fn first<T>(
        self,
        sql: &str,
        parameters: Parameters<'_>,
        read: ReadRow<T>,
    ) -> Result<Option<T>> {
        let mut first = None;
        self.each(sql, parameters, |row| read(row).map(|value| first = Some(value)))?;
        Ok(first)
    }

    pub(crate) fn all<T>(self, sql: &str, parameters: Parameters<'_>, read: ReadRow<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.each(sql, parameters, |row| read(row).map(|value| all.push(value)))?;
        Ok(all)
    }

    pub(crate) fn count(self, sql: &str) -> Result<u64> {
        Ok(self.first(sql, &[], |row| row.get(0))?.unwrap_or(0))
    }

    /// For a visitor that uses the tables. The query gives up to `?3` rows whose key lies between `?1` and `?2`.
    fn each_in_pages<T>(
        self,
        sql: &str,
        (mut after, end): (i64, i64),
        read: ReadRow<(i64, T)>,
        mut visit: impl FnMut(i64, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        loop {
            let page = self.all(sql, &[&after, &end, &PAGE_ROWS], read)?;
            let is_last = page.len() < PAGE_ROWS as usize;
            for (key, row) in page {
                after = key;
                if visit(key, row)?.is_break() {
                    return Ok(());
                }
            }
            if is_last {
                return Ok(());
            }
        }
    }

    fn either(self, sqlite: &'static str, postgres: &'static str) -> &'static str {
        if self.is_shared() { postgres } else { sqlite }
    }

    fn if_shared(self, work: impl FnOnce(&postgres::Session) -> Result<()>) -> Result<()> {
        if let Self::Postgres(session) = self { work(session) } else { Ok(()) }
    }
}
