//! One connection to the embedded database, and its transactions.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, params_from_iter};

use crate::cell::{Cell, Parameters, Row};
use crate::error::{Error, Result};

/// SQLite's own back-off grows to 100 ms, which lets one busy process starve the others.
const BUSY_PAUSE: Duration = Duration::from_micros(500);
const MOST_BUSY_PAUSES: i32 = 120_000;

const SETTINGS: &str = "
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -65536;
    PRAGMA temp_store = MEMORY;
    -- With a log of 64 MB, a page that a batch changes again and again is copied to the database once.
    PRAGMA wal_autocheckpoint = 8000;
    PRAGMA journal_size_limit = 83886080;
";

pub(super) fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_handler(Some(|pauses| {
        std::thread::sleep(BUSY_PAUSE);
        pauses < MOST_BUSY_PAUSES
    }))?;
    Ok(connection)
}

#[derive(Debug)]
pub(crate) struct Session(pub(super) Connection);

impl Session {
    #[cfg_attr(
        not(feature = "faults"),
        expect(unused_variables, reason = "only a simulated disk needs the path")
    )]
    pub(super) fn new(connection: Connection, path: &Path) -> Result<Self> {
        connection.execute_batch(SETTINGS)?;
        #[cfg(feature = "faults")]
        if crate::faults::Disk::of(path).is_some() {
            connection.pragma_update(None, "synchronous", "OFF")?;
        }
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Self(connection))
    }

    pub(crate) fn each(
        &self,
        sql: &str,
        parameters: Parameters<'_>,
        visit: &mut dyn FnMut(&dyn Row) -> Result<()>,
    ) -> Result<()> {
        let cells = params_from_iter(parameters.iter().map(|parameter| parameter.cell()));
        self.0.prepare_cached(sql)?.query_and_then(cells, |row| visit(row))?.collect()
    }

    pub(crate) fn execute(&self, sql: &str, parameters: Parameters<'_>) -> Result<()> {
        let cells = params_from_iter(parameters.iter().map(|parameter| parameter.cell()));
        self.0.prepare_cached(sql)?.execute(cells)?;
        Ok(())
    }

    /// Waits until no other process is writing.
    pub(crate) fn begin_writing(&self) -> Result<()> {
        self.execute("BEGIN IMMEDIATE", &[])
    }

    /// Starts a part of the transaction, which [`Self::keep`] or [`Self::undo`] ends.
    pub(crate) fn mark(&self) -> Result<()> {
        self.execute("SAVEPOINT part", &[])
    }

    pub(crate) fn keep(&self) -> Result<()> {
        self.execute("RELEASE part", &[])
    }

    /// Fails if the part's error has cost the whole transaction, as a full disk can.
    pub(crate) fn undo(&self) -> Result<()> {
        self.execute("ROLLBACK TO part", &[]).and_then(|()| self.keep())
    }

    pub(crate) fn commit(&self) -> Result<()> {
        self.execute("COMMIT", &[])
    }

    /// Rolls back, unless SQLite already has.
    pub(crate) fn abandon(&self) {
        self.execute("ROLLBACK", &[]).ok();
    }

    /// SQLite raises a limit that is too low to the pages that it already has.
    #[cfg(feature = "faults")]
    pub(crate) fn set_full(&self, full: bool) -> Result<()> {
        Ok(self.0.pragma_update(None, "max_page_count", if full { 1 } else { u32::MAX - 1 })?)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(Arc::new(cause))
    }
}

impl ToSql for Cell<'_> {
    fn to_sql(&self, parameter: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Self::Null => parameter.assign_null(),
            Self::Integer(number) => parameter.assign_int(*number),
            Self::Text(text) => parameter.assign_transient_text(text),
            Self::Bytes(bytes) => parameter.assign_transient_blob(bytes),
        }
    }
}

impl Row for rusqlite::Row<'_> {
    fn cell(&self, column: usize) -> Result<Cell<'_>> {
        Ok(match self.get_ref(column)? {
            // No column of a strict table holds a fraction.
            ValueRef::Null | ValueRef::Real(_) => Cell::Null,
            ValueRef::Integer(number) => Cell::Integer(number),
            ValueRef::Text(text) => Cell::Text(String::from_utf8_lossy(text)),
            ValueRef::Blob(bytes) => Cell::Bytes(bytes.into()),
        })
    }
}
