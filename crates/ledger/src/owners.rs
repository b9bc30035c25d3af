//! Who may dispatch a run's work.
//!
//! A process that owns runs holds the lock on a file of its own, which the operating system lets go of when
//! the process dies. So there is no timeout to wait out, and a slow owner is never taken for a dead one. Each
//! change of owner raises the run's epoch, which every append by an owner must match.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use countersign_core::RunId;

use crate::error::{Error, Result};
use crate::home::{create_file, exists};
use crate::keys::random;
use crate::rows::{Head, RunNumber};
use crate::sqlite::Tables;
use crate::writer::Errands;

/// Taking a lock fails only if another process sweeps the folder in that very moment.
const LOCK_ATTEMPTS: usize = 16;

#[derive(Debug)]
pub(crate) struct Owners {
    folder: PathBuf,
    errands: Errands,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// Taken with the first run, so that a command that only reads leaves no file.
    lock: Option<Lock>,
    /// The ownerships for which a cursor exists in this process.
    held: HashSet<Tenure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Tenure {
    run: RunNumber,
    epoch: i64,
}

/// A run, and who last took it.
pub(crate) struct Held {
    pub(crate) id: RunId,
    pub(crate) run: RunNumber,
    pub(crate) owner: Option<i64>,
    pub(crate) epoch: i64,
}

impl Owners {
    pub(crate) fn new(folder: PathBuf, errands: Errands) -> Arc<Self> {
        Arc::new(Self { folder, errands, state: Mutex::default() })
    }

    /// Makes this process the run's owner, unless it has a live one. Call it within a write.
    pub(crate) fn take(
        self: &Arc<Self>,
        tables: Tables<'_>,
        run: RunNumber,
        head: &Head,
    ) -> Result<Option<Lease>> {
        let mut state = self.state();
        if self.is_owned(&state, head.owner, Tenure { run, epoch: head.epoch })? {
            return Ok(None);
        }
        let owner = match &state.lock {
            Some(lock) => lock.owner,
            None => state.lock.insert(Lock::take(&self.folder)?).owner,
        };
        let tenure = Tenure { run, epoch: head.epoch.wrapping_add(1) };
        tables.set_owner(run, owner, tenure.epoch)?;
        state.held.insert(tenure);
        Ok(Some(Lease { owners: Arc::downgrade(self), tenure, owner, ended: false }))
    }

    /// Those that could be taken just now.
    pub(crate) fn unowned(&self, runs: Vec<Held>) -> Result<Vec<RunId>> {
        let mut unowned = Vec::new();
        for Held { id, run, owner, epoch } in runs {
            if !self.is_owned(&self.state(), owner, Tenure { run, epoch })? {
                unowned.push(id);
            }
        }
        Ok(unowned)
    }

    fn is_owned(&self, state: &State, owner: Option<i64>, tenure: Tenure) -> Result<bool> {
        match owner {
            None => Ok(false),
            Some(owner) if state.lock.as_ref().is_some_and(|lock| lock.owner == owner) => {
                Ok(state.held.contains(&tenure))
            }
            Some(owner) => is_alive(&lock_path(&self.folder, owner)),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ownership of one run.
#[derive(Debug)]
pub(crate) struct Lease {
    owners: Weak<Owners>,
    tenure: Tenure,
    owner: i64,
    ended: bool,
}

impl Lease {
    pub(crate) fn epoch(&self) -> i64 {
        self.tenure.epoch
    }

    /// Drops an ownership whose end is already in the database.
    pub(crate) fn end(mut self) {
        self.ended = true;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Self { tenure, owner, ended, .. } = *self;
        let Some(owners) = self.owners.upgrade() else { return };
        owners.state().held.remove(&tenure);
        if ended {
            return;
        }
        // Other processes would otherwise have to wait for this one to exit.
        Arc::clone(&owners).errands.offer(move |tables| {
            // After a failed commit, the same epoch may have been given out again.
            let given_again = owners.state().held.contains(&tenure);
            if given_again { Ok(()) } else { tables.disown(tenure.run, owner, tenure.epoch) }
        });
    }
}

/// This process's sign of life.
#[derive(Debug)]
struct Lock {
    owner: i64,
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn take(folder: &Path) -> Result<Self> {
        for entry in fs::read_dir(folder).map_err(Error::io(folder))?.flatten() {
            if is_lock_path(&entry.path()) {
                // Asking is what clears away the files of the dead.
                is_alive(&entry.path()).ok();
            }
        }
        for _ in 0..LOCK_ATTEMPTS {
            let owner = i64::from_be_bytes(random()?);
            let path = lock_path(folder, owner);
            let file = create_file(&path)?;
            file.lock().map_err(Error::io(&path))?;
            // Until it was locked it looked dead, and may have been cleared away.
            if exists(&path)? {
                return Ok(Self { owner, path, _file: file });
            }
        }
        Err(Error::io(folder)(io::Error::other("lock files vanish as soon as they are made")))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

fn lock_path(folder: &Path, owner: i64) -> PathBuf {
    folder.join(format!("{owner:016x}.lock"))
}

fn is_lock_path(path: &Path) -> bool {
    let owner = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".lock"));
    owner.is_some_and(|owner| hex::decode_to_slice(owner, &mut [0; 8]).is_ok())
}

/// Whether a process holds this lock file. If none does, the file is removed.
fn is_alive(path: &Path) -> Result<bool> {
    let file = match File::open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(false),
        opened => opened.map_err(Error::io(path))?,
    };
    // A shared lock, so that two who ask at once do not take each other for the owner.
    match file.try_lock_shared() {
        Ok(()) => {
            fs::remove_file(path).ok();
            Ok(false)
        }
        Err(TryLockError::WouldBlock) => Ok(true),
        Err(TryLockError::Error(cause)) => Err(Error::io(path)(cause)),
    }
}
