//! Streams over stores that take and give an object a part at a time.

use std::io::{self, Cursor, Read, Write};

use super::Fill;
use crate::error::Result;

/// S3 needs 5 MiB in each part but the last, and takes 10,000 parts. That leaves room for the largest file.
pub(super) const PART_BYTES: usize = 8 << 20;

/// Gives `store` each full part of what `fill` writes, and returns the rest, which is shorter and may be empty.
pub(super) fn write(fill: Fill<'_>, store: impl FnMut(Vec<u8>) -> Result<()>) -> Result<Vec<u8>> {
    let mut writer = Writer { part: Vec::new(), store, failure: Ok(()) };
    let filled = fill(&mut writer);
    writer.failure.and(filled).map(|()| writer.part)
}

struct Writer<F> {
    part: Vec<u8>,
    store: F,
    /// Kept, so that an outage is not reported as a fault of the file.
    failure: Result<()>,
}

impl<F: FnMut(Vec<u8>) -> Result<()>> Write for Writer<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.get(..PART_BYTES - self.part.len()).unwrap_or(bytes);
        self.part.extend(taken);
        if self.part.len() == PART_BYTES {
            self.failure = (self.store)(std::mem::take(&mut self.part));
        }
        self.failure.clone().map(|()| taken.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `fetch` is given the number of each further part, until one is not full.
pub(super) fn read(
    first: Vec<u8>,
    fetch: impl FnMut(u64) -> Result<Vec<u8>> + Send + 'static,
) -> Box<dyn Read + Send> {
    Box::new(Reader { part: Cursor::new(first), number: 0, fetch })
}

struct Reader<F> {
    part: Cursor<Vec<u8>>,
    number: u64,
    fetch: F,
}

impl<F: FnMut(u64) -> Result<Vec<u8>>> Read for Reader<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.part.position() == PART_BYTES as u64 {
            self.part = Cursor::new((self.fetch)(self.number + 1).map_err(io::Error::other)?);
            self.number += 1;
        }
        self.part.read(buffer)
    }
}
