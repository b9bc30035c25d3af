//! Named ciphertexts that are too large for a row: blobs, and what is on the shelf.

mod bucket;
mod folder;
mod parts;
mod table;

use std::io::{Read, Write};
use std::path::Path;

use countersign_core::Timestamp;

pub(crate) use self::folder::Folder;
pub(crate) use self::table::Table;
use crate::error::{Error, Result};

pub(crate) type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<()>;

pub(crate) trait Objects: std::fmt::Debug + Send + Sync {
    /// Once it returns the object is durable. No reader sees it unfinished.
    fn write(&self, name: &str, fill: Fill<'_>) -> Result<()>;

    fn open(&self, name: &str) -> Result<Option<Box<dyn Read + Send>>>;

    /// One that is not there counts as removed.
    fn remove(&self, name: &str) -> Result<()>;

    /// Each name, with the time at which it was written.
    fn list(&self) -> Result<Vec<(String, Timestamp)>>;

    /// Where an object is, for messages.
    fn place(&self, name: &str) -> String;

    fn has(&self, name: &str) -> Result<bool> {
        Ok(self.open(name)?.is_some())
    }

    fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.write(name, &mut |output| {
            output.write_all(bytes).map_err(Error::io(Path::new(&self.place(name))))
        })
    }

    /// One whole version of an object, even if it is being replaced.
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let (Some(mut input), mut bytes) = (self.open(name)?, Vec::new()) else { return Ok(None) };
        input.read_to_end(&mut bytes).map_err(Error::io(Path::new(&self.place(name))))?;
        Ok(Some(bytes))
    }
}
