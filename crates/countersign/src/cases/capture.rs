//! Makes a case of a completed run.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use countersign_core::event::{Decision, Status};
use countersign_core::{FileRef, RunId};
use countersign_kernel::AnsweredGate;
use countersign_tools::Files;
use serde::Serialize;

use super::replies::Replies;
use super::suite::CASES;
use super::writer::Writer;
use crate::intake::unusable;
use crate::publish::write_whole;
use crate::rehearsal::Past;
use crate::{Countersign, Error, Pack};

const MAX_NAME_BYTES: usize = 100;

/// A case to make of a run.
#[derive(Clone, Debug)]
pub struct NewCase {
    pub run: RunId,
    /// The pack's folder.
    pub folder: PathBuf,
    /// With none, the run's id.
    pub name: Option<String>,
    /// The paths of the outputs to expect. With none, all of them and all the checks.
    pub only: Vec<String>,
    /// Whether the run's corrections hold what the pack could not have known.
    pub overrides: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Added {
    pub name: String,
    pub file: PathBuf,
    /// The copies of the run's files, which are not encrypted.
    pub documents: Vec<PathBuf>,
    pub replies: Option<PathBuf>,
    pub expectations: usize,
    /// Whether a decision on the run still stands. Without one, nobody has vouched for the expected values.
    pub signed: bool,
}

impl Countersign {
    /// Copies the run's documents and results into the folder of `pack`, **unencrypted**, where its erasure will not
    /// reach them. It overwrites nothing, and leaves nothing behind if it fails.
    pub fn add_case(&self, pack: &Pack, new: &NewCase) -> Result<Added, Error> {
        let Past { id, run, recording, files } = self.past(new.run)?;
        if run.status() != Status::Completed {
            let status = run.status().name();
            return Err(Error::Usage(format!(
                "run {id} is {status}; a case is made of a run that has been signed"
            )));
        }
        let (of, into) = (&run.pack().id.name, &pack.id.name);
        if of != into && pack.files.get(&format!("pack.{of}.yaml")).is_none() {
            return Err(Error::Usage(format!(
                "run {id} is one of `{of}`, which `{into}` neither is nor extends"
            )));
        }
        let name = new.name.clone().unwrap_or_else(|| id.to_string());
        if name.is_empty() || name.len() > MAX_NAME_BYTES || !name.chars().all(is_plain) {
            return Err(Error::Usage(format!(
                "a case's name is short, and has only letters, digits, `_` and `-`, not `{name}`"
            )));
        }
        let cases = new.folder.join(CASES);
        let (file, own_folder) = (cases.join(format!("{name}.yaml")), cases.join(&name));
        let replies_file = Replies::beside(&file);
        if let Some(taken) =
            [&file, &own_folder, &replies_file].into_iter().find(|it| it.symlink_metadata().is_ok())
        {
            return Err(unusable(taken, "it is there already; give the case another --name"));
        }

        let decides = |it: &&AnsweredGate| !matches!(it.answer.decision, Decision::Supply(_));
        let signed = run.answers().iter().filter(decides).any(|answered| !run.is_void(answered));
        let mut writer = Writer::new(&run, &name);
        writer.header(id, signed);
        writer.people(&recording.acts, new.overrides);
        let expectations = writer.expect(pack, &new.only)?;
        let replies = Replies::new(run.submission(), recording);

        // The case's own file comes last, so that no other process finds a case without its documents.
        let documents: Vec<PathBuf> = writer.files.values().map(|(_, name)| own_folder.join(name)).collect();
        let written = (writer.files.values().zip(&documents))
            .try_for_each(|((file, _), path)| copy(&*files, file, path))
            .and_then(|()| replies.write(&replies_file))
            .and_then(|()| write_whole(&file, writer.text.as_bytes()));
        if let Err(error) = written {
            // None of these was there before. The first error is the one to report.
            let _ = (fs::remove_dir_all(&own_folder), fs::remove_file(&replies_file));
            return Err(error);
        }
        let replies = (!replies.is_empty()).then_some(replies_file);
        Ok(Added { name, file, documents, replies, expectations, signed })
    }
}

/// Streams it, since an extract may not fit in memory. Only its owner may read the copy.
fn copy(files: &dyn Files, file: &FileRef, path: &Path) -> Result<(), Error> {
    let mut content = files.open(file).map_err(|fault| unusable(file.name.as_ref(), fault))?;
    let mut write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut copy = tempfile::NamedTempFile::new_in(folder)?;
        io::copy(&mut content, &mut copy)?;
        copy.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|cause| Error::Write { path: path.into(), cause })
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}
