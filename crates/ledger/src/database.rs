//! The home's database, of either kind.

use std::sync::Arc;

use crate::error::Result;
use crate::lock::{Hold, Subject};
use crate::postgres::{self, Pool};
use crate::sqlite;
use crate::tables::Tables;

#[derive(Clone, Debug)]
pub(crate) enum Database {
    Embedded(Arc<sqlite::File>),
    Shared(Arc<Pool>),
}

impl Database {
    /// Reads from one snapshot, and holds up no writer.
    pub(crate) fn read<T>(&self, work: impl FnOnce(Tables<'_>) -> Result<T>) -> Result<T> {
        match self {
            Self::Embedded(file) => file.read(|session| work(Tables::Sqlite(session))),
            Self::Shared(pool) => pool.read(|session| work(Tables::Postgres(session))),
        }
    }

    /// As [`Self::read`], once every event that has been acknowledged has its position in the home.
    pub(crate) fn read_placed<T>(&self, work: impl FnOnce(Tables<'_>) -> Result<T>) -> Result<T> {
        if let Self::Shared(pool) = self {
            while !pool.write(|session| Tables::Postgres(session).place_events())? {}
        }
        self.read(work)
    }

    /// Where the database is embedded, `locally` takes a lock on a file instead.
    pub(crate) fn hold(
        &self,
        subject: Subject<'_>,
        waits: bool,
        locally: impl FnOnce() -> Result<Option<std::fs::File>>,
    ) -> Result<Option<Hold>> {
        match self {
            Self::Embedded(_) => Ok(locally()?.map(Hold::of)),
            Self::Shared(pool) => postgres::Session::connect(&pool.server)?.into_hold(subject, waits),
        }
    }
}
