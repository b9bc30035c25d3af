//! Encrypted files that belong to the home and not to a run. Knowledge bases are kept here.
//!
//! Items are named by a digest and never change. One catalogue, which is replaced whole, says which of them
//! are current. Items are written before the catalogue that names them, so a crash leaves the old or the new.

use std::sync::Arc;

use countersign_core::Digest;

use crate::compression;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::keys::Key;
use crate::ledger::Ledger;
use crate::lock::{Hold, Subject};
use crate::objects::{Folder, Objects, Table};

const CATALOGUE: &str = "catalogue";

#[derive(Clone, Debug)]
pub struct Shelf {
    items: Arc<dyn Objects>,
    database: Database,
    home: Arc<Home>,
    key: Arc<Key>,
}

impl Ledger {
    pub fn shelf(&self) -> Shelf {
        let Self { database, home, key, .. } = self.clone();
        let items: Arc<dyn Objects> = match &database {
            Database::Embedded(_) => Arc::new(Folder(home.shelf())),
            Database::Shared(pool) => Arc::new(Table { pool: Arc::clone(pool), area: "shelf" }),
        };
        Shelf { items, database, home, key }
    }
}

impl Shelf {
    /// Waits for other writers, and keeps them away until the hold is dropped. Readers need none.
    pub fn lock(&self) -> Result<Hold> {
        let hold = self.database.hold(Subject::Shelf, true, || self.home.lock_shelf().map(Some))?;
        hold.ok_or(Error::Conflict)
    }

    pub fn catalogue(&self) -> Result<Option<Vec<u8>>> {
        self.read(CATALOGUE)
    }

    /// Fails if the hold has been lost, since another writer may have come in between.
    pub fn replace_catalogue(&self, hold: &Hold, bytes: Vec<u8>) -> Result<()> {
        hold.check()?;
        self.write(CATALOGUE, bytes)
    }

    pub fn has(&self, item: Digest) -> Result<bool> {
        self.items.has(&self.name(item))
    }

    pub fn get(&self, item: Digest) -> Result<Option<Vec<u8>>> {
        self.read(&self.name(item))
    }

    pub fn put(&self, item: Digest, bytes: Vec<u8>) -> Result<()> {
        self.write(&self.name(item), bytes)
    }

    pub fn discard(&self, item: Digest) -> Result<()> {
        self.items.remove(&self.name(item))
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(content) = self.items.get(name)? else { return Ok(None) };
        let bytes = self.key.decrypt(name.as_bytes(), &content).and_then(compression::expand);
        bytes.map(Some).ok_or_else(|| Error::Damaged(format!("the stored file {}", self.items.place(name))))
    }

    fn write(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.items.put(name, &self.key.encrypt(name.as_bytes(), compression::shrink(bytes))?)
    }

    fn name(&self, item: Digest) -> String {
        hex::encode(self.key.pseudonym("shelf", &[&item.0]))
    }
}
