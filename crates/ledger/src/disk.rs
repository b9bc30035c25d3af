//! Files and folders that are private, and that survive a power cut.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::keys::random;

pub(crate) fn exists(path: &Path) -> Result<bool> {
    path.try_exists().map_err(Error::io(path))
}

/// Makes a folder that only its owner may enter, unless it is there already.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(Error::io(path))?;
    sync_parent(path)
}

/// An empty folder made for us becomes ours alone. One that holds other things, or that is not ours to
/// change, keeps its permissions; the files that we put in it are private all the same.
pub(crate) fn close_if_empty(folder: &Path) {
    #[cfg(unix)]
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).ok();
    }
}

/// Opens an empty file that only its owner may read.
pub(crate) fn create_file(path: &Path) -> Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path).map_err(Error::io(path))
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    put_in_place(path, |draft, mut file| file.write_all(bytes).map_err(Error::io(draft)))
}

/// Fills a draft, and gives it its name once it is on disk.
pub(crate) fn put_in_place(path: &Path, fill: impl FnOnce(&Path, &File) -> Result<()>) -> Result<()> {
    // Two processes may be mending the same blob at once.
    let draft = path.with_added_extension(hex::encode(random::<8>()?)).with_added_extension("draft");
    let file = create_file(&draft)?;
    let filled = fill(&draft, &file).and_then(|()| sync(&file, &draft));
    // Closing any handle of a database drops the whole process's locks on it, so close before it is in use.
    drop(file);
    if filled.is_err() {
        fs::remove_file(&draft).ok();
    }
    filled?;
    fs::rename(&draft, path).map_err(Error::io(path))?;
    sync_parent(path)
}

/// A new name survives a power cut only once its folder is synced.
pub(crate) fn sync_parent(path: &Path) -> Result<()> {
    // The parent of a bare name is the empty path, which cannot be opened.
    match path.parent().map(|parent| Path::new(".").join(parent)) {
        Some(parent) if cfg!(unix) => sync(&File::open(&parent).map_err(Error::io(&parent))?, path),
        _ => Ok(()),
    }
}

fn sync(file: &File, path: &Path) -> Result<()> {
    #[cfg(feature = "faults")]
    if crate::faults::Disk::of(path).is_some() {
        return Ok(());
    }
    file.sync_all().map_err(Error::io(path))
}

/// A folder that does not exist has none.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(Error::io(folder)),
    }
}
