//! Signs of life on one machine. A process holds the lock on a file of its own, which the operating system lets go
//! of when the process dies. So there is no timeout to wait out, and a slow owner is never taken for a dead one.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::disk::{create_file, exists};
use crate::error::{Error, Result};
use crate::keys::random;

/// Taking a lock fails only if another process sweeps the folder in that very moment.
const LOCK_ATTEMPTS: usize = 16;

#[derive(Debug)]
pub(super) struct Lock {
    pub(super) owner: i64,
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub(super) fn take(folder: &Path) -> Result<Self> {
        for entry in fs::read_dir(folder).map_err(Error::io(folder))?.flatten() {
            if is_lock_path(&entry.path()) {
                // Asking is what clears away the files of the dead.
                is_held(&entry.path()).ok();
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

pub(super) fn is_alive(folder: &Path, owner: i64) -> Result<bool> {
    is_held(&lock_path(folder, owner))
}

fn lock_path(folder: &Path, owner: i64) -> PathBuf {
    folder.join(format!("{owner:016x}.lock"))
}

fn is_lock_path(path: &Path) -> bool {
    let owner = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".lock"));
    owner.is_some_and(|owner| hex::decode_to_slice(owner, &mut [0; 8]).is_ok())
}

/// Whether a process holds this lock file. If none does, the file is removed.
fn is_held(path: &Path) -> Result<bool> {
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
