//! Where uploads and bundles lie, unencrypted, for the length of one request.
//!
//! Each process has a folder of its own in the home and holds a lock on it, so that the next one to start can clear
//! away what a killed one left.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

const LOCK: &str = "lock";

#[derive(Debug)]
pub(crate) struct Scratch {
    folder: TempDir,
    _lock: File,
}

impl Scratch {
    pub(crate) fn open(home: &Path) -> io::Result<Self> {
        let parent = home.join("scratch");
        fs::create_dir_all(&parent)?;
        // Another process must not take ours for abandoned before we have locked it.
        let turn = File::create(parent.join(LOCK))?;
        turn.lock()?;
        for entry in fs::read_dir(&parent)? {
            let other = entry?.path();
            if other.is_dir() && File::create(other.join(LOCK))?.try_lock().is_ok() {
                fs::remove_dir_all(other)?;
            }
        }
        let folder = TempDir::new_in(std::path::absolute(parent)?)?;
        let lock = File::create(folder.path().join(LOCK))?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock })
    }

    /// It goes when it is dropped.
    pub(crate) fn folder(&self) -> io::Result<TempDir> {
        TempDir::new_in(self.folder.path())
    }
}
