//! The blob of a large file: chunks that are compressed and encrypted one by one, so that it streams both ways.
//!
//! Each is bound to the file and to its position, and an empty one ends the blob. So none can be changed,
//! moved or cut off unnoticed.

use std::fs::File;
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
    mut output: &File,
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
    file: File,
    key: Key,
    name: Pseudonym,
    /// None after the last.
    next: Option<u64>,
    chunk: Cursor<Vec<u8>>,
}

impl Chunks {
    pub(crate) fn new(file: File, key: Key, name: Pseudonym) -> Self {
        Self { file, key, name, next: Some(0), chunk: Cursor::default() }
    }

    fn open(&mut self, position: u64) -> Option<Vec<u8>> {
        let mut length = [0; 4];
        self.file.read_exact(&mut length).ok()?;
        let length = u32::from_be_bytes(length) as usize;
        let mut sealed = (length <= CHUNK_BYTES + 1 + OVERHEAD_BYTES).then(|| vec![0; length])?;
        self.file.read_exact(&mut sealed).ok()?;
        let chunk = compression::expand(self.key.decrypt(&context(&self.name, position), &sealed)?)?;
        (!chunk.is_empty() || self.file.read(&mut [0]).ok()? == 0).then_some(chunk)
    }
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(position) =
            self.next.filter(|_| self.chunk.position() == self.chunk.get_ref().len() as u64)
        {
            let damaged = || io::Error::new(io::ErrorKind::InvalidData, "its stored copy has been altered");
            let chunk = self.open(position).ok_or_else(damaged)?;
            self.next = (!chunk.is_empty()).then_some(position + 1);
            self.chunk = Cursor::new(chunk);
        }
        self.chunk.read(buffer)
    }
}
