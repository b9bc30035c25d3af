//! What is kept outside the database: checkpoints, and a signed note of each erasure.
//!
//! Each is a small file that is written once, so several processes can share a folder, and it may be
//! storage that allows no changes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use countersign_core::RunId;

use crate::disk::{create_folder, files_in, write_atomically};
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::proof::{Checkpoint, Malformed, Note, PublicKey};

const CHECKPOINT: &str = "checkpoint";
const ERASURE: &str = "erasure";
const MOST_BYTES: u64 = 1 << 20;

/// What a verifier trusts, because it was out of the operator's reach.
#[derive(Clone, Debug, Default)]
pub struct Anchors {
    pub key: Option<PublicKey>,
    pub checkpoints: Vec<Kept>,
    /// Folders that may hold notes of erasures.
    pub folders: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Kept {
    pub place: PathBuf,
    pub checkpoint: Checkpoint,
}

impl Anchors {
    /// `key` is a public key or a file that holds one. `checkpoints` is a file, or a folder with at least one.
    pub fn read(key: Option<&str>, checkpoints: Option<&Path>) -> Result<Self> {
        let mut anchors = Self { key: key.map(read_key).transpose()?, ..Self::default() };
        let Some(path) = checkpoints else { return Ok(anchors) };
        if path.is_dir() {
            anchors.add_folder(path)?;
        } else {
            anchors.add_file(path.into())?;
        }
        if anchors.checkpoints.is_empty() {
            return Err(unusable(path, "it holds no file named *.checkpoint"));
        }
        Ok(anchors)
    }

    /// A folder that does not exist adds nothing.
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        self.folders.push(folder.into());
        named(folder, CHECKPOINT)?.into_iter().try_for_each(|place| self.add_file(place))
    }

    fn add_file(&mut self, place: PathBuf) -> Result<()> {
        self.checkpoints.push(Kept { checkpoint: read(&place)?, place });
        Ok(())
    }
}

impl Ledger {
    /// Writes a checkpoint to a folder, with a note of each erasure so far, and gives the checkpoint's path.
    pub fn keep(&self, checkpoint: &Checkpoint, folder: &Path) -> Result<PathBuf> {
        let tree = checkpoint.tree();
        // With the root in its name, a home that has been rebuilt cannot overwrite what shows that it was.
        let path = folder.join(format!("{:012}-{:.16}.{CHECKPOINT}", tree.size, tree.root));
        write_once(&path, || checkpoint.to_string())?;
        let erased = self.database.read(|tables| tables.erased_runs())?;
        for run in erased {
            self.keep_erasure(run, folder)?;
        }
        Ok(path)
    }

    pub(crate) fn note_erasure(&self, run: RunId, folder: &Path) -> Result<()> {
        write_once(&erasure_path(folder, run), || {
            let signer = self.signer();
            signer.sign(erasure_text(&signer.key(), run)).to_string()
        })
    }

    /// The mark in the database is checked first: the note is an order to destroy a run.
    fn keep_erasure(&self, run: RunId, folder: &Path) -> Result<()> {
        if erasure_path(folder, run).exists() {
            return Ok(());
        }
        match self.load(run) {
            Err(Error::Erased(_)) => self.note_erasure(run, folder),
            other => other.map(drop),
        }
    }

    /// The runs that can be read, although the home or one of these folders has a note of their erasure.
    pub(crate) fn undone_erasures(&self, folders: &[PathBuf]) -> Result<Vec<RunId>> {
        let (key, mut runs) = (self.checkpoint_key(), Vec::new());
        for folder in folders.iter().chain([&self.home.erasures()]) {
            for path in named(folder, ERASURE)? {
                let note: Note = read(&path)?;
                let run = note.text().lines().last().and_then(|run| run.parse().ok());
                let run =
                    run.filter(|&run| note.text() == erasure_text(&key, run) && note.is_signed_by(&key));
                let run = run.ok_or(Error::NotSigned(path))?;
                if self.database.read(|tables| tables.run(run))?.is_some_and(|row| row.wrapped_key.is_some())
                {
                    runs.push(run);
                }
            }
        }
        runs.sort_unstable();
        runs.dedup();
        Ok(runs)
    }
}

/// With two lines, it can never be taken for a checkpoint.
fn erasure_text(key: &PublicKey, run: RunId) -> String {
    format!("{} erased\n{run}\n", key.name())
}

fn erasure_path(folder: &Path, run: RunId) -> PathBuf {
    folder.join(format!("{run}.{ERASURE}"))
}

fn write_once(path: &Path, text: impl FnOnce() -> String) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), create_folder)?;
    write_atomically(path, text().as_bytes())
}

fn named(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = files_in(folder)?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort_unstable();
    Ok(paths)
}

fn read_key(key: &str) -> Result<PublicKey> {
    let path = Path::new(key);
    let text = if path.is_file() { read_text(path)? } else { key.into() };
    text.trim().parse().map_err(|cause| unusable(path, cause))
}

fn read<T: FromStr<Err = Malformed>>(path: &Path) -> Result<T> {
    read_text(path)?.parse().map_err(|cause| unusable(path, cause))
}

fn read_text(path: &Path) -> Result<String> {
    let text = File::open(path).and_then(|file| io::read_to_string(file.take(MOST_BYTES + 1)));
    let text = text.map_err(|cause| unusable(path, cause))?;
    if text.len() as u64 > MOST_BYTES { Err(unusable(path, "it is larger than 1 MiB")) } else { Ok(text) }
}

pub(crate) fn unusable(path: &Path, cause: impl ToString) -> Error {
    Error::Unusable { path: path.into(), cause: cause.to_string() }
}
