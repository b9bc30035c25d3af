//! The blob of a large file: chunks that are compressed and encrypted one by one, so that it streams both ways.
//!
//! Each is bound to the file and to its position, and an empty one ends the blob. So none can be changed,
//! moved or cut off unnoticed.

use std::io::{self, Cursor, Read, Write};
use std::num::NonZero;
use std::sync::mpsc;
use std::thread;

use crate::compression;
use crate::keys::{Key, OVERHEAD_BYTES};
use crate::rows::Pseudonym;

/// Any other blob is ciphertext from its first byte.
pub(crate) const MARK: &[u8; 16] = b"countersign/big\n";
const CHUNK_BYTES: usize = 1 << 20;
const MOST_WORKERS: usize = 4;
const CHUNKS_AHEAD: usize = 2;

fn context(name: &Pseudonym, position: u64) -> Vec<u8> {
    [name.as_slice(), &position.to_be_bytes()].concat()
}

/// Workers take the chunks in turn, and give them back in the same turn.
pub(crate) fn write(
    key: &Key,
    name: &Pseudonym,
    input: impl Read + Send,
    output: &mut dyn Write,
) -> io::Result<()> {
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS);
    thread::scope(|scope| {
        let start = |_| {
            let ((give, plain), (give_back, sealed)) =
                (mpsc::sync_channel(CHUNKS_AHEAD), mpsc::sync_channel(CHUNKS_AHEAD));
            let seal = |(position, chunk)| key.encrypt(&context(name, position), compression::shrink(chunk));
            scope.spawn(move || plain.into_iter().try_for_each(|chunk| give_back.send(seal(chunk))).is_ok());
            (give, sealed)
        };
        let (givers, takers): (Vec<_>, Vec<_>) = (0..workers).map(start).unzip();
        let reading = scope.spawn(move || deal(input, &givers));
        output.write_all(MARK)?;
        for sealed in takers.iter().cycle().map_while(|taker| taker.recv().ok()) {
            let sealed = sealed.map_err(io::Error::other)?;
            output.write_all(&(sealed.len() as u32).to_be_bytes())?;
            output.write_all(&sealed)?;
        }
        reading.join().map_err(|_| io::Error::other("reading it crashed"))?
    })
}

fn deal(mut input: impl Read, workers: &[mpsc::SyncSender<(u64, Vec<u8>)>]) -> io::Result<()> {
    for (position, worker) in (0..).zip(workers.iter().cycle()) {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
        let count = input.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut chunk)?;
        worker.send((position, chunk)).map_err(|_| io::Error::other("writing it has stopped"))?;
        if count == 0 {
            break;
        }
    }
    Ok(())
}

/// Gives no byte before its chunk has been authenticated.
pub(crate) struct Chunks {
    /// Just after the mark.
    input: Box<dyn Read + Send>,
    key: Key,
    name: Pseudonym,
    /// None after the last.
    next: Option<u64>,
    chunk: Cursor<Vec<u8>>,
}

impl Chunks {
    pub(crate) fn new(input: Box<dyn Read + Send>, key: Key, name: Pseudonym) -> Self {
        Self { input, key, name, next: Some(0), chunk: Cursor::default() }
    }

    /// None if it is not the chunk that was written.
    fn open(&mut self, position: u64) -> io::Result<Option<Vec<u8>>> {
        let Ok(length) = self.next_bytes(4)?.try_into().map(u32::from_be_bytes) else { return Ok(None) };
        let sealed = self.next_bytes((length as usize).min(CHUNK_BYTES + 1 + OVERHEAD_BYTES))?;
        let chunk = self.key.decrypt(&context(&self.name, position), &sealed).and_then(compression::expand);
        let runs_on = chunk.as_ref().is_some_and(Vec::is_empty) && !self.next_bytes(1)?.is_empty();
        Ok(chunk.filter(|_| sealed.len() == length as usize && !runs_on))
    }

    /// Fewer at the end of the blob.
    fn next_bytes(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count);
        self.input.by_ref().take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
    }
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(position) =
            self.next.filter(|_| self.chunk.position() == self.chunk.get_ref().len() as u64)
        {
            let damaged = || io::Error::new(io::ErrorKind::InvalidData, "its stored copy has been altered");
            let chunk = self.open(position)?.ok_or_else(damaged)?;
            self.next = (!chunk.is_empty()).then_some(position + 1);
            self.chunk = Cursor::new(chunk);
        }
        self.chunk.read(buffer)
    }
}
