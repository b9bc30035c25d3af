//! A zip file from a stranger. It is never unpacked, and it is refused if another program could read it
//! differently.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Take};
use std::sync::{Mutex, PoisonError};

use countersign_core::Digest;
use countersign_ledger::digest_of;
use zip::read::{Config, ZipFile};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipArchive};

use crate::flaw::{Flaw, none_of};
use crate::shared::Shared;

pub(crate) const MAX_ENTRIES: usize = 20_000;
/// The most that one entry holds, unless it is stored as it is, and the most that unpacking may add to the size of the whole.
pub(crate) const MAX_BYTES: u64 = 512 << 20;
const MAX_NAME_BYTES: usize = 1_024;
const WHOLE: &str = "the zip file";

pub(crate) struct Archive {
    names: BTreeSet<String>,
    zip: Mutex<ZipArchive<BufReader<Shared>>>,
    file: Shared,
}

impl Archive {
    pub(crate) fn open(file: File) -> Result<Self, Vec<Flaw>> {
        let names = survey(&file)?;
        let file = Shared::new(file);
        let mut zip = ZipArchive::new(BufReader::new(file.clone())).map_err(unreadable)?;
        if zip.offset() != 0 {
            return Err(Flaw::new(WHOLE, "something stands before its first entry").into());
        }
        // A program that reads from the front must meet the same entries as one that reads the directory.
        zip.validate_header_consistency().map_err(unreadable)?;
        Ok(Self { names, zip: zip.into(), file })
    }

    pub(crate) fn names(&self) -> &BTreeSet<String> {
        &self.names
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>, Flaw> {
        self.with_entry(name, |entry| {
            if entry.size() > MAX_BYTES {
                return Err(io::Error::other("it is too large to be read whole"));
            }
            let mut content = Vec::new();
            as_declared(entry, |entry| entry.read_to_end(&mut content)).map(|_| content)
        })
    }

    pub(crate) fn digest(&self, name: &str) -> Result<Digest, Flaw> {
        self.with_entry(name, |entry| as_declared(entry, |entry| digest_of(entry)))
    }

    /// None if it is compressed. Such an entry is small enough to be read whole.
    pub(crate) fn stream(&self, name: &str) -> Result<Option<Take<Shared>>, Flaw> {
        self.with_entry(name, |entry| {
            let start = entry.data_start().filter(|_| entry.compression() == CompressionMethod::Stored);
            Ok(start.map(|start| self.file.at(start).take(entry.size())))
        })
    }

    fn with_entry<T>(&self, name: &str, read: impl FnOnce(Entry<'_>) -> io::Result<T>) -> Result<T, Flaw> {
        if !self.names.contains(name) {
            return Err(Flaw::new(name, "it is missing"));
        }
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_name(name).map_err(io::Error::from);
        entry.and_then(read).map_err(|cause| Flaw::new(name, format_args!("it is damaged: {cause}")))
    }
}

type Entry<'a> = ZipFile<'a, BufReader<Shared>>;

/// Reads no more than the entry says that it holds, and fails unless it holds just that.
fn as_declared<T>(entry: Entry<'_>, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
    let size = entry.size();
    let mut limited = entry.take(size.saturating_add(1));
    let result = read(&mut limited)?;
    if limited.limit() == 1 { Ok(result) } else { Err(io::Error::other("its size is not as declared")) }
}

/// Goes through the directory entry by entry, since `ZipArchive` keeps only one of each name.
fn survey(file: &File) -> Result<BTreeSet<String>, Vec<Flaw>> {
    let mut room = file.metadata().map_err(unreadable)?.len().saturating_add(MAX_BYTES);
    let mut directory = ZipIterable::try_new(BufReader::new(file), Config::default()).map_err(unreadable)?;
    if directory.len() > MAX_ENTRIES {
        return Err(Flaw::new(WHOLE, format_args!("it has more than {MAX_ENTRIES} entries")).into());
    }
    let (mut names, mut flaws) = (BTreeSet::new(), Vec::new());
    for entry in directory.files().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = String::from_utf8_lossy(entry.name_raw());
        let is_stored = entry.compression() == CompressionMethod::Stored;
        let cause = if !entry.is_file() {
            "it is a folder or a link, and a bundle holds only files"
        } else if !is_plain(&name) || entry.name().ok().as_ref() != Some(&name) {
            "its name is not a plain relative path in UTF-8"
        } else if !names.insert(name.to_string()) {
            "it is in the bundle twice"
        } else if entry.size() > if is_stored { room } else { room.min(MAX_BYTES) } {
            "unpacking it would pass the limit of 512 MiB"
        } else {
            room -= entry.size();
            continue;
        };
        flaws.push(Flaw::new(name, cause));
    }
    none_of(flaws).and(Ok(names))
}

/// Whether unpacking it would stay within the folder, on any system.
pub(crate) fn is_plain(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && !name.contains(|c: char| c.is_control() || matches!(c, '\\' | ':'))
        && name.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

fn unreadable(cause: impl std::fmt::Display) -> Flaw {
    Flaw::new(WHOLE, format_args!("it cannot be read: {cause}"))
}
