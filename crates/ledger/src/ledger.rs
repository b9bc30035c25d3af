//! The handle on a home. Its methods are with their subjects: `runs`, `files`, `registers`, `tree` and so on.

use std::path::Path;
use std::sync::Arc;

use countersign_core::RunId;

use crate::database::Database;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::keys::Key;
use crate::objects::{Folder, Objects};
use crate::owners::{Owners, Signs};
use crate::rows::{Head, RunRow};
use crate::store::Store;
use crate::writer::Writer;

/// An open home. Clones share one writer, and the last to be dropped waits for it to finish.
///
/// Methods that write are `async`, need a Tokio runtime, and return once the write is on disk. One that is
/// cancelled may still take effect. Methods that read block for as long as the read takes.
#[derive(Clone, Debug)]
pub struct Ledger {
    // Fields drop in order: the last writes finish before the ownership lock is let go.
    pub(crate) writer: Arc<Writer>,
    pub(crate) owners: Arc<Owners>,
    pub(crate) database: Database,
    pub(crate) blobs: Arc<dyn Objects>,
    pub(crate) home: Arc<Home>,
    pub(crate) key: Arc<Key>,
}

impl Ledger {
    /// Whether the folder is a home yet. Nothing is made.
    pub fn exists(home: &Path) -> bool {
        Home::at(home).is_ok_and(|home| home.database().exists() || home.store_mark().exists())
    }

    /// Opens the home, or makes it with owner-only permissions. Any number of processes may do so at once.
    pub fn open(home: &Path) -> Result<Self> {
        let (home, file, key) = Home::open(home)?;
        let writer = Writer::embedded(
            file.connect()?,
            #[cfg(feature = "faults")]
            crate::faults::Disk::of(home.folder()),
        )?;
        Ok(Self {
            owners: Owners::new(Signs::Locks(home.owners()), writer.errands()),
            writer: writer.into(),
            database: Database::Embedded(file.into()),
            blobs: Arc::new(Folder(home.blobs())),
            home: home.into(),
            key: key.into(),
        })
    }

    /// Opens a ledger in PostgreSQL, or begins one in an empty database. The home needs only that ledger's key.
    pub fn open_in(home: &Path, store: &Store) -> Result<Self> {
        let (home, pool) = (Home::at(home)?, store.pool());
        let (key, blobs) = store.join(&home, &pool)?;
        let writer = Writer::shared(&pool)?;
        Ok(Self {
            owners: Owners::new(Signs::Heartbeats(Arc::clone(&pool)), writer.errands()),
            writer: writer.into(),
            database: Database::Shared(pool),
            blobs,
            home: home.into(),
            key: key.into(),
        })
    }

    /// Whether it is in the home's own folder, and not in a [`Store`].
    pub fn is_embedded(&self) -> bool {
        matches!(self.database, Database::Embedded(_))
    }

    /// Whether this handle or a clone of it has tried to write.
    pub fn has_written(&self) -> bool {
        self.writer.was_used()
    }

    /// Does work that blocks, without holding up the runtime.
    pub(crate) async fn in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ledger = self.clone();
        tokio::task::spawn_blocking(move || work(&ledger)).await.map_err(Error::system("finish its work"))?
    }
}

pub(crate) fn wrap_run_key(home_key: &Key, run: RunId, key: &Key) -> Result<Vec<u8>> {
    home_key.wrap_key(&run.0.to_be_bytes(), key)
}

pub(crate) fn unwrap_run_key(home_key: &Key, run: RunId, row: &RunRow, head: &Head) -> Result<Key> {
    let key = match &row.wrapped_key {
        None if head.erased => return Err(Error::Erased(run)),
        Some(wrapped) if !head.erased => home_key.unwrap_key(&run.0.to_be_bytes(), wrapped),
        _ => None,
    };
    key.ok_or_else(|| Error::Damaged(format!("the key of run {run}")))
}
