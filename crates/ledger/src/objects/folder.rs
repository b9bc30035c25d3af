//! Objects as files in the home.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::PathBuf;

use countersign_core::Timestamp;

use super::{Fill, Objects};
use crate::disk::{create_folder, files_in, put_in_place, sync_parent};
use crate::error::{Error, Result};

#[derive(Debug)]
pub(crate) struct Folder(pub(crate) PathBuf);

impl Objects for Folder {
    fn write(&self, name: &str, fill: Fill<'_>) -> Result<()> {
        create_folder(&self.0)?;
        put_in_place(&self.0.join(name), |_, mut draft| fill(&mut draft))
    }

    fn open(&self, name: &str) -> Result<Option<Box<dyn Read + Send>>> {
        let path = self.0.join(name);
        match File::open(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            opened => Ok(Some(Box::new(opened.map_err(Error::io(&path))?))),
        }
    }

    fn remove(&self, name: &str) -> Result<()> {
        let path = self.0.join(name);
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::io(&path)).and_then(|()| sync_parent(&path)),
        }
    }

    fn list(&self) -> Result<Vec<(String, Timestamp)>> {
        // A file that vanishes while it is being listed was not needed after all.
        let describe = |path: PathBuf| {
            Some((
                path.file_name()?.to_str()?.into(),
                path.metadata().ok()?.modified().ok()?.try_into().ok()?,
            ))
        };
        Ok(files_in(&self.0)?.into_iter().filter_map(describe).collect())
    }

    fn place(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}
