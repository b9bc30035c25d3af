//! Where packs come from: the binary itself, or a folder.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use countersign_core::Digest;
use countersign_core::event::PackRef;
use countersign_pack::{Borrowed, PackFiles};
use include_dir::{Dir, File, include_dir};

use crate::Error;

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../packs");

/// How many packs deep one may borrow. It also ends a circle.
const MAX_DEPTH: usize = 8;

pub fn shipped_packs() -> impl Iterator<Item = &'static str> {
    SHIPPED.dirs().filter_map(|pack| pack.path().to_str())
}

/// A shipped pack's fictional samples, each with its path among them.
pub(crate) fn sample_files(pack: &str) -> Vec<(&'static Path, &'static [u8])> {
    files_under(&Path::new(pack).join("samples"))
}

/// All that a folder of the shipped packs holds, each with its path from there.
pub(crate) fn files_under(folder: &Path) -> Vec<(&'static Path, &'static [u8])> {
    let Some(folder) = SHIPPED.get_dir(folder) else { return Vec::new() };
    let files = all_files(folder).into_iter();
    files.filter_map(|file| Some((file.path().strip_prefix(folder.path()).ok()?, file.contents()))).collect()
}

/// The files of a pack, with those of the packs that it extends or includes.
pub(crate) fn find(name: &str) -> Result<PackFiles, Error> {
    find_from(Path::new(""), name, 0)
}

fn find_from(start: &Path, name: &str, depth: usize) -> Result<PackFiles, Error> {
    if let Some(pack) = SHIPPED.dirs().find(|pack| pack.path().as_os_str() == name) {
        return gather(files_of(pack), start, depth);
    }
    let folder = start.join(name);
    if !folder.is_dir() {
        let shipped = shipped_packs().map(Into::into).collect();
        return Err(Error::NoSuchPack { name: folder.display().to_string(), shipped });
    }
    let refused = |cause: String| Error::PackFolder { folder: folder.clone(), cause };
    if depth > MAX_DEPTH {
        return Err(refused(format!(
            "packs borrow from each other in a circle, or more than {MAX_DEPTH} deep"
        )));
    }
    gather(PackFiles::read_folder(&folder).map_err(|cause| refused(cause.to_string()))?, &folder, depth)
}

fn gather(files: PackFiles, folder: &Path, depth: usize) -> Result<PackFiles, Error> {
    let add = |files: PackFiles, other: &Borrowed| {
        Ok(files.with(other, &find_from(folder, other.name(), depth + 1)?))
    };
    files.lacks().iter().try_fold(files, add)
}

pub(crate) fn is_shipped(pack: &PackRef) -> bool {
    shipped_digest(&pack.name) == Some(pack.digest)
}

/// None if this program ships no pack of that name.
pub(crate) fn shipped_digest(name: &str) -> Option<Digest> {
    static DIGESTS: LazyLock<Vec<OnceLock<Option<Digest>>>> =
        LazyLock::new(|| shipped_packs().map(|_| OnceLock::new()).collect());
    let digest = DIGESTS.get(shipped_packs().position(|pack| pack == name)?)?;
    *digest.get_or_init(|| Some(find(name).ok()?.digest()))
}

fn files_of(pack: &Dir<'_>) -> PackFiles {
    let files = all_files(pack).into_iter().map(|file| {
        let parts: Vec<_> = file.path().iter().skip(1).map(|part| part.to_string_lossy()).collect();
        (parts.join("/"), file.contents().to_vec())
    });
    files.collect()
}

fn all_files<'d>(folder: &Dir<'d>) -> Vec<&'d File<'d>> {
    folder.files().chain(folder.dirs().flat_map(all_files)).collect()
}
