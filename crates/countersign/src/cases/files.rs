//! The files that a case gives, which come from the pack's folder and from nowhere else.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use countersign_core::{Digest, Fault, FaultClass, FileRef};
use countersign_ledger::{Expecting, Upload};
use countersign_tools::Files;

use crate::intake::entries_of;

/// More than a submission takes. It also ends a link that leads back to a folder above it.
const MAX_ENTRIES: usize = 20_000;

#[derive(Debug, Default)]
pub(super) struct CaseFiles(BTreeMap<Digest, Upload>);

impl Extend<Upload> for CaseFiles {
    fn extend<I: IntoIterator<Item = Upload>>(&mut self, files: I) {
        self.0.extend(files.into_iter().map(|file| (file.digest(), file)));
    }
}

impl Files for CaseFiles {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        let mut content = Vec::new();
        self.open(file)?.read_to_end(&mut content).map_err(|cause| unreadable(file, &cause))?;
        Ok(content)
    }

    fn open(&self, file: &FileRef) -> Result<Box<dyn Read + Send>, Fault> {
        match self.0.get(&file.digest) {
            Some(Upload::Bytes(content)) => Ok(Box::new(Cursor::new(content.clone()))),
            Some(Upload::Large { path, digest }) => {
                Ok(Box::new(Expecting::new(File::open(path).map_err(|it| unreadable(file, &it))?, *digest)))
            }
            None => Err(unreadable(file, &io::Error::other("the case does not give it"))),
        }
    }
}

fn unreadable(file: &FileRef, cause: &io::Error) -> Fault {
    Fault::new(FaultClass::Data, "unreadable_file", format!("{}: {cause}", file.name))
}

/// The path from `root`, which is canonical, unless it or anything in it leads out of there.
/// Somebody else's pack could otherwise have any file of this machine sent to a model.
pub(super) fn inside(root: &Path, written: &str) -> Result<PathBuf, String> {
    let mut pending = vec![root.join(written)];
    for _ in 0..MAX_ENTRIES {
        let Some(path) = pending.pop() else { return Ok(root.join(written)) };
        let shown = path.strip_prefix(root).unwrap_or(&path).display();
        let target = path.canonicalize().map_err(|cause| format!("`{shown}` cannot be read: {cause}"))?;
        if !target.starts_with(root) {
            return Err(format!("`{shown}` is outside the pack's folder"));
        }
        if target.is_dir() {
            pending.extend(entries_of(&target).map_err(|error| error.to_string())?);
        }
    }
    Err(format!("`{written}` holds more than {MAX_ENTRIES} entries, or a link to a folder around it"))
}
