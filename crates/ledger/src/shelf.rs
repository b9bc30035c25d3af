//! Encrypted files that belong to the home and not to a run. Knowledge bases are kept here.
//!
//! Items are named by a digest and never change. One catalogue, which is replaced whole, says which of them
//! are current. Items are written before the catalogue that names them, so a crash leaves the old or the new.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use countersign_core::Digest;

use crate::compression;
use crate::error::{Error, Result};
use crate::home::{Home, create_folder, exists, write_atomically};
use crate::keys::Key;
use crate::ledger::Ledger;

const CATALOGUE: &str = "catalogue";

#[derive(Clone, Debug)]
pub struct Shelf {
    home: Arc<Home>,
    key: Arc<Key>,
}

impl Ledger {
    pub fn shelf(&self) -> Shelf {
        Shelf { home: Arc::clone(&self.home), key: Arc::clone(&self.key) }
    }
}

impl Shelf {
    /// Waits for other writers, and keeps them away until the file is dropped. Readers need no lock.
    pub fn lock(&self) -> Result<File> {
        self.home.lock_shelf()
    }

    pub fn catalogue(&self) -> Result<Option<Vec<u8>>> {
        self.read(CATALOGUE)
    }

    pub fn replace_catalogue(&self, bytes: Vec<u8>) -> Result<()> {
        self.write(CATALOGUE, bytes)
    }

    pub fn has(&self, item: Digest) -> Result<bool> {
        exists(&self.path(&self.name(item)))
    }

    pub fn get(&self, item: Digest) -> Result<Option<Vec<u8>>> {
        self.read(&self.name(item))
    }

    pub fn put(&self, item: Digest, bytes: Vec<u8>) -> Result<()> {
        self.write(&self.name(item), bytes)
    }

    pub fn discard(&self, item: Digest) -> Result<()> {
        let path = self.path(&self.name(item));
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::io(&path)),
        }
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path(name);
        let content = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            content => content.map_err(Error::io(&path))?,
        };
        let bytes = self.key.decrypt(name.as_bytes(), &content).and_then(compression::expand);
        bytes.map(Some).ok_or_else(|| Error::Damaged(format!("the stored file {}", path.display())))
    }

    fn write(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        create_folder(&self.home.shelf())?;
        write_atomically(&self.path(name), &self.key.encrypt(name.as_bytes(), compression::shrink(bytes))?)
    }

    fn name(&self, item: Digest) -> String {
        hex::encode(self.key.pseudonym("shelf", &[&item.0]))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.shelf().join(name)
    }
}
