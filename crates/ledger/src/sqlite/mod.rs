//! The embedded database: its file, and the connections that read it.

mod session;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::ErrorCode;

pub(crate) use self::session::Session;
use self::session::connect;
use crate::error::{Error, Result};

/// "CSGN", in the file's header.
const APPLICATION_ID: i32 = 0x4353_474E;
const FORMAT: i32 = 1;

const MOST_IDLE_READERS: usize = 8;
const LOG_PAUSE: Duration = Duration::from_millis(50);
const MOST_LOG_WAIT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) struct File {
    path: PathBuf,
    idle_readers: Mutex<Vec<Session>>,
}

impl File {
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
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        let idle = self.idle_readers().pop();
        let session = idle.map_or_else(|| self.connect(), Ok)?;
        session.execute("BEGIN", &[])?;
        let result = work(&session);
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
        self.connect()?.execute("VACUUM INTO ?1", &[&name])?;
        let copy = connect(path)?;
        copy.pragma_update(None, "journal_mode", "WAL")?;
        copy.close().map_err(|(_, cause)| cause.into())
    }

    /// Moves the whole log into the database and cuts it to nothing, once no reader needs it.
    pub(crate) fn empty_log(&self) -> Result<()> {
        let (session, began) = (self.connect()?, Instant::now());
        // It holds up writers while it waits, so it waits briefly and tries again.
        session.0.busy_timeout(LOG_PAUSE)?;
        while session.0.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |is_busy| is_busy.get(0))? {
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
