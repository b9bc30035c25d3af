//! Submitted files. Each is stored once, as a blob under a random key of its own.
//!
//! That key is kept only wrapped by the key of each run that uses the file, so the file becomes unreadable
//! when the last of those runs is erased.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use countersign_core::{Digest, RunId};

use crate::chunks::{self, Chunks};
use crate::compression;
use crate::cursor::Cursor;
use crate::error::{Error, Result};
use crate::home::{create_folder, files_in, put_in_place, sync_parent, write_atomically};
use crate::keys::{Key, random};
use crate::ledger::{Ledger, unwrap_run_key};
use crate::rows::{FileRow, Pseudonym, RunNumber};
use crate::sqlite::Tables;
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
        read.map(|_| bytes).map_err(|_| Error::Damaged(format!("the stored file {digest} of run {run}")))
    }

    /// The same as a stream, which fails if it comes to a part that is damaged.
    pub fn open_file(&self, run: RunId, digest: Digest) -> Result<Box<dyn Read + Send>> {
        let name = self.file_name(digest);
        let blob = self.database.read(|tables| Blob::of_run(tables, &self.key, run, &name))?;
        self.open_blob(&blob.ok_or(Error::NoSuchFile { run, digest })?, &name)
    }

    /// The size of the database's live pages and of the blobs.
    pub fn stored_bytes(&self) -> Result<u64> {
        // A blob that vanishes while it is being counted was not needed after all.
        let blobs = files_in(&self.home.blobs())?;
        let blob_bytes: u64 = blobs.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum();
        Ok(self.database.read(|tables| tables.live_bytes())? + blob_bytes)
    }

    /// Puts files on disk ahead of the transaction that refers to them, so that no other write waits for that.
    pub(crate) async fn stage(&self, files: Vec<Upload>) -> Result<Vec<Staged>> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        self.in_background(|ledger| {
            let no_sweep = Arc::new(ledger.home.share_blobs()?);
            files.into_iter().map(|file| ledger.stage_one(file, Arc::clone(&no_sweep))).collect()
        })
        .await
    }

    /// Removes the blobs that no run refers to, which erasures and crashes leave, and says how many there were.
    pub async fn sweep(&self) -> Result<usize> {
        let no_staging = self.in_background(|ledger| ledger.home.lock_blobs()).await?;
        // A file is linked just before its commit. Reading as a write waits for that commit.
        let used: HashSet<_> =
            self.writer.write(|tables| tables.blobs()).await?.iter().map(hex::encode).collect();
        self.in_background(move |ledger| {
            let mut unused = files_in(&ledger.home.blobs())?;
            unused.retain(|path| {
                path.file_name()
                    .and_then(OsStr::to_str)
                    .is_some_and(|name| is_blob(name) && !used.contains(name))
            });
            unused.iter().try_for_each(|path| fs::remove_file(path).map_err(Error::io(path)))?;
            unused.first().map_or(Ok(()), |path| sync_parent(path))?;
            drop(no_staging);
            Ok(unused.len())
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
            if !self.is_sound(&blob, name) && self.database.read(|now| now.file(number, name))?.is_some() {
                return Err(Error::Damaged(format!(
                    "the stored file {} of run {run}",
                    self.blob_path(&blob).display()
                )));
            }
        }
        Ok(files.len() as u64)
    }

    fn stage_one(&self, file: Upload, no_sweep: Arc<File>) -> Result<Staged> {
        let name = self.file_name(file.digest());
        let (blob, unused) = match self.database.read(|tables| Blob::of_any_run(tables, &self.key, &name))? {
            Some(blob) => (blob, None),
            None => {
                let blob = Blob { id: random()?, key: Key::generate()? };
                let path = self.blob_path(&blob);
                (blob, Some(path))
            }
        };
        // A blob that has been lost or damaged is written again, which mends the earlier runs too.
        if unused.is_some() || !self.is_sound(&blob, &name) {
            create_folder(&self.home.blobs())?;
            self.write_blob(&blob, &name, file)?;
        }
        Ok(Staged { home_key: Arc::clone(&self.key), name, blob, unused, _no_sweep: no_sweep })
    }

    fn write_blob(&self, blob: &Blob, name: &Pseudonym, file: Upload) -> Result<()> {
        match file {
            Upload::Bytes(bytes) => {
                write_atomically(&self.blob_path(blob), &blob.key.encrypt(name, compression::shrink(bytes))?)
            }
            Upload::Large { path, digest } => put_in_place(&self.blob_path(blob), |_, draft| {
                let input = Expecting::new(File::open(&path).map_err(Error::io(&path))?, digest);
                let cause = |cause| format!("it cannot be copied into the ledger: {cause}");
                chunks::write(&blob.key, name, input, draft)
                    .map_err(|error| Error::Unusable { path: path.clone(), cause: cause(error) })
            }),
        }
    }

    fn open_blob(&self, blob: &Blob, name: &Pseudonym) -> Result<Box<dyn Read + Send>> {
        let (path, mut content) = (self.blob_path(blob), Vec::new());
        let mut file = File::open(&path).map_err(Error::io(&path))?;
        (&file).take(chunks::MARK.len() as u64).read_to_end(&mut content).map_err(Error::io(&path))?;
        if content == chunks::MARK {
            return Ok(Box::new(Chunks::new(file, blob.key.clone(), *name)));
        }
        file.read_to_end(&mut content).map_err(Error::io(&path))?;
        let bytes = blob.key.decrypt(name, &content).and_then(compression::expand);
        let bytes = bytes.ok_or_else(|| Error::Damaged(format!("the stored file {}", path.display())))?;
        Ok(Box::new(io::Cursor::new(bytes)))
    }

    fn is_sound(&self, blob: &Blob, name: &Pseudonym) -> bool {
        self.open_blob(blob, name).is_ok_and(|mut content| io::copy(&mut content, &mut io::sink()).is_ok())
    }

    fn blob_path(&self, blob: &Blob) -> PathBuf {
        self.home.blobs().join(hex::encode(blob.id))
    }

    fn file_name(&self, digest: Digest) -> Pseudonym {
        self.key.pseudonym("file", &[&digest.0])
    }
}

/// Whether the ledger gave a file this name: that of a blob, or of a draft of one.
fn is_blob(name: &str) -> bool {
    let id = name.strip_suffix(".draft").and_then(|draft| draft.split('.').next()).unwrap_or(name);
    hex::decode_to_slice(id, &mut [0; 16]).is_ok()
}

struct Blob {
    id: [u8; 16],
    key: Key,
}

impl Blob {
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
            // One run's damage must not keep the same file from being submitted again.
            Err(Error::Damaged(_)) => Ok(None),
            found => found,
        }
    }
}

/// A file that is on disk, waiting for its run's transaction.
pub(crate) struct Staged {
    home_key: Arc<Key>,
    name: Pseudonym,
    blob: Blob,
    /// A new blob, which is removed again unless a run comes to refer to it.
    unused: Option<PathBuf>,
    _no_sweep: Arc<File>,
}

impl Staged {
    pub(crate) fn link(mut self, tables: Tables<'_>, run: RunNumber, run_key: &Key) -> Result<()> {
        // Another submission may have stored the same file since it was staged.
        let earlier = Blob::of_any_run(tables, &self.home_key, &self.name)?;
        let blob = earlier.as_ref().unwrap_or(&self.blob);
        let wrapped_key = run_key.wrap_key(&self.name, &blob.key)?;
        tables.put_file(run, &self.name, &FileRow { blob: blob.id, wrapped_key })?;
        if earlier.is_none() {
            self.unused = None;
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(path) = &self.unused {
            fs::remove_file(path).ok();
        }
    }
}

/// Files that are stored once for many runs. No sweep runs while they are held.
#[derive(Clone, Default)]
pub struct SharedFiles(Arc<[Staged]>);

impl Ledger {
    /// If no run comes to use them, they stay on disk until the next sweep.
    pub async fn share(&self, files: Vec<Upload>) -> Result<SharedFiles> {
        let mut staged = self.stage(files).await?;
        staged.iter_mut().for_each(|file| file.unused = None);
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
