//! A pack's files, and the bytes that stand for them in the ledger.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use countersign_core::Digest;

/// After it comes each file, in order of path: the path and the content, each led by its length as eight
/// bytes, big end first.
const HEADER: &[u8] = b"countersign pack 1\n";

/// Contents by path, with `/` between folders. Cloning is cheap.
///
/// However they are gathered, the same pack gives the same files: dot-files, `samples/` and `cases/` are left
/// out, and text is UTF-8 with no byte order mark and no CRLF line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackFiles(Arc<BTreeMap<String, Vec<u8>>>);

#[derive(Debug, thiserror::Error)]
pub enum FilesError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{} is not a pack: it has no pack.yaml", .0.display())]
    NotAPack(PathBuf),
    #[error("{} cannot be part of a pack: {cause}", path.display())]
    Refused { path: PathBuf, cause: String },
    #[error("the stored pack is damaged")]
    Damaged,
}

impl PackFiles {
    /// Files that have been a pack before. Nothing is left out or changed, so they give the same digest.
    pub fn verbatim(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self(files.into())
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// None if there is no such file, or it is not UTF-8.
    pub fn text(&self, path: &str) -> Option<&str> {
        str::from_utf8(self.get(path)?).ok()
    }

    /// In order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, content)| (path.as_str(), content.as_slice()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        for part in self.iter().flat_map(|(path, content)| [path.as_bytes(), content]) {
            bytes.extend((part.len() as u64).to_be_bytes());
            bytes.extend(part);
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FilesError> {
        decode(bytes).map(|files| Self(files.into())).ok_or(FilesError::Damaged)
    }

    pub fn digest(&self) -> Digest {
        Digest::of(self.to_bytes())
    }
}

impl FromIterator<(String, Vec<u8>)> for PackFiles {
    fn from_iter<I: IntoIterator<Item = (String, Vec<u8>)>>(files: I) -> Self {
        let kept = files.into_iter().filter(|(path, _)| belongs(path));
        Self(Arc::new(kept.map(|(path, content)| (path, as_on_unix(content))).collect()))
    }
}

/// Whether the file or folder at this path is part of the pack.
pub(crate) fn belongs(path: &str) -> bool {
    !matches!(path.split('/').next(), Some("samples" | "cases"))
        && !path.split('/').any(|name| name.starts_with('.'))
}

fn as_on_unix(content: Vec<u8>) -> Vec<u8> {
    countersign_core::text::decode(&content).map_or(content, String::into_bytes)
}

fn decode(bytes: &[u8]) -> Option<BTreeMap<String, Vec<u8>>> {
    let mut rest = bytes.strip_prefix(HEADER)?;
    let mut files = BTreeMap::new();
    while !rest.is_empty() {
        let path = String::from_utf8(take(&mut rest)?).ok()?;
        // Any other order would not give the same bytes, and so the same digest, again.
        if files.last_key_value().is_some_and(|(last, _)| *last >= path) {
            return None;
        }
        files.insert(path, take(&mut rest)?);
    }
    Some(files)
}

fn take(rest: &mut &[u8]) -> Option<Vec<u8>> {
    let length = u64::from_be_bytes(rest.split_off(..8)?.try_into().ok()?);
    Some(rest.split_off(..usize::try_from(length).ok()?)?.to_vec())
}
