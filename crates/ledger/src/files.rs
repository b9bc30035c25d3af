//! Submitted files. Each is stored once, as a blob under a random key of its own.
//!
//! That key is kept only wrapped by the key of each run that uses the file, so the file becomes unreadable
//! when the last of those runs is erased.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use countersign_core::{Digest, RunId};

use crate::chunks::{self, Chunks};
use crate::compression;
use crate::cursor::Cursor;
use crate::disk::files_in;
use crate::error::{Error, Result};
use crate::keys::{Key, random};
use crate::ledger::{Ledger, unwrap_run_key};
use crate::lock::Subject;
use crate::objects::Objects;
use crate::rows::{BlobId, FileRow, Pseudonym, RunNumber};
use crate::tables::Tables;
use crate::upload::{Expecting, Upload};
use crate::walk::find;

impl Ledger {
    /// Adds a file to a run that has already begun.
    pub async fn attach(&self, cursor: &Cursor, file: impl Into<Upload>) -> Result<()> {
        let files = self.stage(vec![file.into()]).await?;
        let (authority, key) = (cursor.authority(), cursor.key.clone());
        let work = move |tables: Tables<'_>| {
            authority.check(tables)?;
            files.into_iter().try_for_each(|file| file.link(tables, authority.number, &key))
        };
        self.writer.write(work).await
    }

    /// A file that this run was given.
    pub fn file(&self, run: RunId, digest: Digest) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.open_file(run, digest)?.read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(unreadable(&format!("{digest} of run {run}")))
    }

    /// The same as a stream, which fails if it comes to a part that is damaged.
    pub fn open_file(&self, run: RunId, digest: Digest) -> Result<Box<dyn Read + Send>> {
        let name = self.file_name(digest);
        let blob = self.database.read(|tables| Blob::of_run(tables, &self.key, run, &name))?;
        self.open_blob(&blob.ok_or(Error::NoSuchFile { run, digest })?, &name)
    }

    /// The size of the database's live pages, and of the blobs unless they are in a bucket.
    pub fn stored_bytes(&self) -> Result<u64> {
        // A blob that vanishes while it is being counted was not needed after all.
        let blobs = if self.is_embedded() { files_in(&self.home.blobs())? } else { Vec::new() };
        let blob_bytes: u64 = blobs.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum();
        Ok(self.database.read(|tables| tables.live_bytes())? + blob_bytes)
    }

    /// Stores files ahead of the transaction that refers to them, so that no other write waits for that.
    pub(crate) async fn stage(&self, files: Vec<Upload>) -> Result<Vec<Staged>> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        self.in_background(|ledger| {
            let no_sweep = Arc::new(ledger.is_embedded().then(|| ledger.home.share_blobs()).transpose()?);
            let staged = files.into_iter().map(|file| ledger.stage_one(file, Arc::clone(&no_sweep)));
            let mut staged = staged.collect::<Result<Vec<_>>>()?;
            // Locks that all take in one order cannot wait for each other.
            staged.sort_unstable_by_key(|file| file.name);
            Ok(staged)
        })
        .await
    }

    /// Reads each of a run's files, and says how many there are.
    pub(crate) fn check_files(
        &self,
        tables: Tables<'_>,
        run: RunId,
        number: RunNumber,
        key: &Key,
    ) -> Result<u64> {
        let files = tables.files(number)?;
        for (name, file) in &files {
            let blob = Blob::unwrap(run, key, name, file)?;
            // It may have been erased since the snapshot was taken.
            if !self.is_sound(&blob, name)? && self.database.read(|now| now.file(number, name))?.is_some() {
                let place = self.blobs.place(&blob.name());
                return Err(Error::Damaged(format!("the stored file {place} of run {run}")));
            }
        }
        Ok(files.len() as u64)
    }

    fn stage_one(&self, file: Upload, no_sweep: Arc<Option<File>>) -> Result<Staged> {
        let name = self.file_name(file.digest());
        let earlier = self.database.read(|tables| Blob::of_any_run(tables, &self.key, &name))?;
        let is_unused = earlier.is_none();
        let blob =
            earlier.map_or_else(|| Ok::<_, Error>(Blob { id: random()?, key: Key::generate()? }), Ok)?;
        // A blob that has been lost or damaged is written again, which mends the earlier runs too.
        if is_unused || !self.is_sound(&blob, &name)? {
            self.write_blob(&blob, &name, file)?;
        }
        let (home_key, blobs) = (Arc::clone(&self.key), Arc::clone(&self.blobs));
        Ok(Staged { home_key, blobs, name, blob, is_unused, _no_sweep: no_sweep })
    }

    fn write_blob(&self, blob: &Blob, name: &Pseudonym, file: Upload) -> Result<()> {
        match file {
            Upload::Bytes(bytes) => {
                self.blobs.put(&blob.name(), &blob.key.encrypt(name, compression::shrink(bytes))?)
            }
            Upload::Large { path, digest } => self.blobs.write(&blob.name(), &mut |output| {
                let input = Expecting::new(File::open(&path).map_err(Error::io(&path))?, digest);
                let cause = |cause| format!("it cannot be copied into the ledger: {cause}");
                chunks::write(&blob.key, name, input, output)
                    .map_err(|error| Error::Unusable { path: path.clone(), cause: cause(error) })
            }),
        }
    }

    fn open_blob(&self, blob: &Blob, name: &Pseudonym) -> Result<Box<dyn Read + Send>> {
        let (place, mut content) = (self.blobs.place(&blob.name()), Vec::new());
        let damaged = || Error::Damaged(format!("the stored file {place}"));
        let mut input = self.blobs.open(&blob.name())?.ok_or_else(damaged)?;
        input
            .by_ref()
            .take(chunks::MARK.len() as u64)
            .read_to_end(&mut content)
            .map_err(unreadable(&place))?;
        if content == chunks::MARK {
            return Ok(Box::new(Chunks::new(input, blob.key.clone(), *name)));
        }
        input.read_to_end(&mut content).map_err(unreadable(&place))?;
        let bytes = blob.key.decrypt(name, &content).and_then(compression::expand);
        Ok(Box::new(io::Cursor::new(bytes.ok_or_else(damaged)?)))
    }

    /// An outage says nothing either way, and is an error.
    fn is_sound(&self, blob: &Blob, name: &Pseudonym) -> Result<bool> {
        let drain = |mut content| io::copy(&mut content, &mut io::sink()).map_err(unreadable(&blob.name()));
        match self.open_blob(blob, name).and_then(drain) {
            Err(outage @ Error::Unreachable(_)) => Err(outage),
            read => Ok(read.is_ok()),
        }
    }

    fn file_name(&self, digest: Digest) -> Pseudonym {
        self.key.pseudonym("file", &[&digest.0])
    }
}

/// Tells a blob that is not what was written from a store that failed to give it.
fn unreadable(place: &str) -> impl FnOnce(io::Error) -> Error {
    move |cause| match cause.downcast::<Error>() {
        Ok(of_store) => of_store,
        Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
            Error::Damaged(format!("the stored file {place}"))
        }
        Err(cause) => Error::io(Path::new(place))(cause),
    }
}

struct Blob {
    id: BlobId,
    key: Key,
}

impl Blob {
    fn name(&self) -> String {
        hex::encode(self.id)
    }

    fn of_run(tables: Tables<'_>, home_key: &Key, run: RunId, name: &Pseudonym) -> Result<Option<Self>> {
        let (row, head) = find(tables, run)?;
        let run_key = unwrap_run_key(home_key, run, &row, &head)?;
        tables.file(row.number, name)?.map(|file| Self::unwrap(run, &run_key, name, &file)).transpose()
    }

    fn unwrap(run: RunId, run_key: &Key, name: &Pseudonym, file: &FileRow) -> Result<Self> {
        let key = run_key.unwrap_key(name, &file.wrapped_key);
        let key = key.ok_or_else(|| Error::Damaged(format!("the key of a file of run {run}")))?;
        Ok(Self { id: file.blob, key })
    }

    fn of_any_run(tables: Tables<'_>, home_key: &Key, name: &Pseudonym) -> Result<Option<Self>> {
        let Some(run) = tables.run_with_file(name)? else { return Ok(None) };
        match Self::of_run(tables, home_key, run, name) {
            // One run's damage or erasure must not keep the same file from being submitted again.
            Err(Error::Damaged(_) | Error::Erased(_)) => Ok(None),
            found => found,
        }
    }
}

/// A file that is stored, waiting for its run's transaction.
pub(crate) struct Staged {
    home_key: Arc<Key>,
    blobs: Arc<dyn Objects>,
    name: Pseudonym,
    blob: Blob,
    /// No run refers to the blob, so it is removed with this.
    is_unused: bool,
    _no_sweep: Arc<Option<File>>,
}

impl Staged {
    pub(crate) fn link(mut self, tables: Tables<'_>, run: RunNumber, run_key: &Key) -> Result<()> {
        tables.rely_on(Subject::Blobs)?;
        // Another submission may have stored the same file since it was staged, or be doing so now.
        if self.is_unused {
            tables.lock(Subject::Name(&self.name))?;
        }
        let earlier = Blob::of_any_run(tables, &self.home_key, &self.name)?;
        let blob = earlier.as_ref().unwrap_or(&self.blob);
        let wrapped_key = run_key.wrap_key(&self.name, &blob.key)?;
        let linked = tables.put_file(run, &self.name, &FileRow { blob: blob.id, wrapped_key });
        match linked {
            Ok(()) if earlier.is_none() => self.is_unused = false,
            // Staging may have found it gone, and written it again.
            Err(Error::Swept) if earlier.is_none() => self.is_unused = true,
            _ => {}
        }
        linked
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if self.is_unused {
            self.blobs.remove(&self.blob.name()).ok();
        }
    }
}

/// Files that are stored once for many runs. In an embedded home, no sweep runs while they are held.
#[derive(Clone, Default)]
pub struct SharedFiles(Arc<[Staged]>);

impl Ledger {
    /// If no run comes to use them, they stay until a sweep.
    pub async fn share(&self, files: Vec<Upload>) -> Result<SharedFiles> {
        let mut staged = self.stage(files).await?;
        staged.iter_mut().for_each(|file| file.is_unused = false);
        Ok(SharedFiles(staged.into()))
    }
}

impl SharedFiles {
    pub(crate) fn link(&self, tables: Tables<'_>, run: RunNumber, run_key: &Key) -> Result<()> {
        self.0.iter().try_for_each(|Staged { name, blob, .. }| {
            tables.put_file(
                run,
                name,
                &FileRow { blob: blob.id, wrapped_key: run_key.wrap_key(name, &blob.key)? },
            )
        })
    }
}

impl std::fmt::Debug for SharedFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("SharedFiles").field(&self.0.len()).finish()
    }
}
