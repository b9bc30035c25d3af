//! All of the SQL. This file has connections and transactions; the others have the queries.

mod content;
mod journal;
mod listings;
mod registers;
mod runs;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row};

use crate::error::{Error, Result};

/// "CSGN", in the file's header.
const APPLICATION_ID: i32 = 0x4353_474E;
const FORMAT: i32 = 1;

const MOST_IDLE_READERS: usize = 8;
/// SQLite's own back-off grows to 100 ms, which lets one busy process starve the others.
const BUSY_PAUSE: Duration = Duration::from_micros(500);
const MOST_BUSY_PAUSES: i32 = 120_000;
const LOG_PAUSE: Duration = Duration::from_millis(50);
const MOST_LOG_WAIT: Duration = Duration::from_secs(60);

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

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(Arc::new(cause))
    }
}

#[derive(Debug)]
pub(crate) struct Database {
    path: PathBuf,
    idle_readers: Mutex<Vec<Session>>,
}

impl Database {
    /// Fills an empty file that no one else is using. The caller syncs it.
    pub(crate) fn create(path: &Path, key_check: &[u8; 32]) -> Result<()> {
        let connection = connect(path)?;
        // Events of about a kilobyte leave half-size pages emptier, and larger ones slow a lone commit.
        connection
            .execute_batch("PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        connection.pragma_update(None, "user_version", FORMAT)?;
        connection.execute_batch(concat!("BEGIN;", include_str!("schema.sql"), "COMMIT;"))?;
        connection.execute("INSERT INTO home (key_check) VALUES (?)", [key_check])?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.close().map_err(|(_, cause)| cause.into())
    }

    /// Whether a log outlived its database. SQLite would play it into a new one.
    pub(crate) fn has_remains(path: &Path) -> bool {
        let mut log = path.as_os_str().to_owned();
        log.push("-wal");
        Path::new(&log).exists()
    }

    pub(crate) fn open(path: PathBuf) -> Result<Self> {
        let connection = connect(&path)?;
        let header = |field| connection.pragma_query_value(None, field, |row| row.get::<_, i32>(0));
        match header("application_id") {
            Ok(APPLICATION_ID) => {}
            Err(cause) if cause.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
                return Err(cause.into());
            }
            _ => return Err(Error::NotALedger(path)),
        }
        match header("user_version")? {
            FORMAT => Ok(Self { idle_readers: Mutex::new(vec![Session::new(connection, &path)?]), path }),
            found if found > FORMAT => Err(Error::NewerFormat { path, found, supported: FORMAT }),
            _ => Err(Error::NotALedger(path)),
        }
    }

    pub(crate) fn connect(&self) -> Result<Session> {
        Session::new(connect(&self.path)?, &self.path)
    }

    /// Reads from one snapshot, on a connection that does not hold up the writer.
    pub(crate) fn read<T>(&self, work: impl FnOnce(Tables<'_>) -> Result<T>) -> Result<T> {
        let idle = self.idle_readers().pop();
        let session = idle.map_or_else(|| self.connect(), Ok)?;
        session.run("BEGIN")?;
        let result = work(session.tables());
        if session.commit().is_ok() {
            let mut idle = self.idle_readers();
            if idle.len() < MOST_IDLE_READERS {
                idle.push(session);
            }
        }
        result
    }

    /// Writes one snapshot into an empty file, leaving out free pages. The caller syncs it.
    pub(crate) fn copy_to(&self, path: &Path) -> Result<()> {
        let name =
            path.to_str().ok_or_else(|| Error::io(path)(std::io::ErrorKind::InvalidFilename.into()))?;
        self.connect()?.tables().execute("VACUUM INTO ?", [name])?;
        let copy = connect(path)?;
        copy.pragma_update(None, "journal_mode", "WAL")?;
        copy.close().map_err(|(_, cause)| cause.into())
    }

    /// Moves the whole log into the database and cuts it to nothing, once no reader needs it.
    pub(crate) fn empty_log(&self) -> Result<()> {
        let (session, began) = (self.connect()?, Instant::now());
        // It holds up writers while it waits, so it waits briefly and tries again.
        session.0.busy_timeout(LOG_PAUSE)?;
        while session.tables().count("PRAGMA wal_checkpoint(TRUNCATE)")? != 0 {
            if began.elapsed() > MOST_LOG_WAIT {
                return Err(Error::LogInUse);
            }
            std::thread::sleep(LOG_PAUSE);
        }
        Ok(())
    }

    fn idle_readers(&self) -> MutexGuard<'_, Vec<Session>> {
        self.idle_readers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_handler(Some(|pauses| {
        std::thread::sleep(BUSY_PAUSE);
        pauses < MOST_BUSY_PAUSES
    }))?;
    Ok(connection)
}

/// One connection.
#[derive(Debug)]
pub(crate) struct Session(Connection);

impl Session {
    #[cfg_attr(
        not(feature = "faults"),
        expect(unused_variables, reason = "only a simulated disk needs the path")
    )]
    fn new(connection: Connection, path: &Path) -> Result<Self> {
        connection.execute_batch(SETTINGS)?;
        #[cfg(feature = "faults")]
        if crate::faults::Disk::of(path).is_some() {
            connection.pragma_update(None, "synchronous", "OFF")?;
        }
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Self(connection))
    }

    pub(crate) fn tables(&self) -> Tables<'_> {
        Tables(&self.0)
    }

    /// Waits until no other process is writing.
    pub(crate) fn begin_writing(&self) -> Result<()> {
        self.run("BEGIN IMMEDIATE")
    }

    /// Starts a part of the transaction, which [`Self::keep`] or [`Self::undo`] ends.
    pub(crate) fn mark(&self) -> Result<()> {
        self.run("SAVEPOINT part")
    }

    pub(crate) fn keep(&self) -> Result<()> {
        self.run("RELEASE part")
    }

    /// Fails if the part's error has cost the whole transaction, as a full disk can.
    pub(crate) fn undo(&self) -> Result<()> {
        self.run("ROLLBACK TO part").and_then(|()| self.keep())
    }

    pub(crate) fn commit(&self) -> Result<()> {
        self.run("COMMIT")
    }

    /// Rolls back, unless SQLite already has.
    pub(crate) fn abandon(&self) {
        self.run("ROLLBACK").ok();
    }

    /// SQLite raises a limit that is too low to the pages that it already has.
    #[cfg(feature = "faults")]
    pub(crate) fn set_full(&self, full: bool) -> Result<()> {
        Ok(self.0.pragma_update(None, "max_page_count", if full { 1 } else { u32::MAX - 1 })?)
    }

    fn run(&self, sql: &str) -> Result<()> {
        self.tables().execute(sql, [])
    }
}

/// The tables, as one transaction sees them.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a>(&'a Connection);

impl Tables<'_> {
    pub(crate) fn key_check(self) -> Result<[u8; 32]> {
        Ok(self.0.query_one("SELECT key_check FROM home", [], |row| row.get(0))?)
    }

    pub(crate) fn live_bytes(self) -> Result<u64> {
        let sql = "SELECT (page_count - freelist_count) * page_size
                   FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        Ok(self.0.query_one(sql, [], |row| row.get(0).map(i64::cast_unsigned))?)
    }

    fn count(self, sql: &str) -> Result<u64> {
        Ok(self.first(sql, [], |row| row.get(0).map(i64::cast_unsigned))?.unwrap_or(0))
    }

    /// Holds one row at a time.
    fn each(
        self,
        sql: &str,
        parameters: impl Params,
        visit: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        self.0.prepare_cached(sql)?.query_and_then(parameters, visit)?.collect()
    }

    fn execute(self, sql: &str, parameters: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(parameters)?;
        Ok(())
    }

    fn first<T>(self, sql: &str, parameters: impl Params, read: ReadRow<T>) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }

    fn all<T>(self, sql: &str, parameters: impl Params, read: ReadRow<T>) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }
}

type ReadRow<T> = fn(&Row<'_>) -> rusqlite::Result<T>;
