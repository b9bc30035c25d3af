//! A run's own files, for the reports that are made from one of them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use countersign_core::prose::Prose;
use countersign_core::{Digest, FileRef};
use countersign_documents::{Reader, Scan};
use minijinja::{Error, Value as Shown};

use crate::filters::{inside, invalid};

/// Gives a file's content, from a ledger or from a bundle.
pub type Fetch = Arc<dyn Fn(&FileRef) -> Result<Vec<u8>, String> + Send + Sync>;

#[derive(Clone)]
pub struct Files {
    pub(crate) fetch: Fetch,
    pub(crate) reader: Reader,
    /// Several reports may be made from one file.
    read: Arc<Mutex<HashMap<Digest, Arc<Prose>>>>,
}

impl Files {
    pub fn new(fetch: Fetch, reader: Reader) -> Self {
        Self { fetch, reader, read: Arc::default() }
    }

    /// The file that a template names, and its content.
    pub(crate) fn open(&self, shown: &Shown) -> Result<(FileRef, Vec<u8>), Error> {
        let file = inside(shown)?.and_then(|value| value.as_file());
        let file = file.ok_or_else(|| invalid(format!("`{shown}` is not one of the run's files")))?;
        Ok((file.clone(), (self.fetch)(file).map_err(invalid)?))
    }

    pub(crate) fn prose(&self, file: &FileRef, bytes: &[u8]) -> Result<Arc<Prose>, String> {
        match self.read.lock().unwrap_or_else(PoisonError::into_inner).entry(file.digest) {
            Entry::Occupied(entry) => Ok(entry.get().clone()),
            Entry::Vacant(entry) => {
                let prose = self
                    .reader
                    .scanning(Scan::All)
                    .read_prose(&file.name, bytes)
                    .map_err(|error| error.cause.to_string())?;
                Ok(entry.insert(prose.into()).clone())
            }
        }
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").finish_non_exhaustive()
    }
}
