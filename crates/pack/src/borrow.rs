//! The other packs that one extends or includes. Their files join its own, so that it is stored whole and its
//! digest changes when they do.

use countersign_rules::yaml::{File, Node};

use crate::grammar::BORROWING;
use crate::load::MANIFEST;
use crate::{Pack, PackFiles};

const MAX_MANIFESTS: usize = 32;

/// Another pack, as a manifest names it: a shipped pack, or a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Borrowed {
    Extended(String),
    Included(String),
}

/// Where a manifest stands among a pack's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Manifest {
    pub path: String,
    /// Where the paths that it gives start. It is empty unless the manifest is an included pack's.
    pub folder: String,
}

impl Borrowed {
    pub fn name(&self) -> &str {
        let (Self::Extended(name) | Self::Included(name)) = self;
        name
    }

    fn all_in(manifest: &Node) -> Vec<Self> {
        let extended = manifest.get("extend").and_then(Node::as_text).map(|name| Self::Extended(name.into()));
        let included = manifest.get("include").and_then(Node::as_mapping).unwrap_or_default();
        extended.into_iter().chain(included.iter().map(|entry| Self::Included(entry.name.clone()))).collect()
    }

    /// Where its manifest goes, if the one that names it is in `folder`.
    pub(crate) fn manifest(&self, folder: &str) -> Manifest {
        let name = self.name().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        match self {
            Self::Extended(_) => {
                Manifest { path: format!("{folder}pack.{name}.yaml"), folder: folder.into() }
            }
            Self::Included(_) => {
                let folder = format!("{folder}packs/{name}/");
                Manifest { path: format!("{folder}{MANIFEST}"), folder }
            }
        }
    }
}

impl Pack {
    /// Its name, then those of the packs that it extends, nearest first.
    pub fn lineage(&self) -> Vec<String> {
        let extended = self.manifests.iter().filter(|manifest| manifest.folder.is_empty());
        let name = |manifest: &Manifest| {
            Some(self.files.parsed(&manifest.path, &["name"])?.get("name")?.as_text()?.into())
        };
        extended.filter_map(name).collect()
    }
}

impl PackFiles {
    /// The packs that `pack.yaml` names, and whose files are not yet among these.
    pub fn lacks(&self) -> Vec<Borrowed> {
        let mut borrowed = self.parsed(MANIFEST, &BORROWING).as_ref().map_or_else(Vec::new, Borrowed::all_in);
        borrowed.retain(|other| self.get(&other.manifest("").path).is_none());
        borrowed
    }

    /// With the other pack's files. Where both have a file, this pack's stands.
    #[must_use]
    pub fn with(&self, borrowed: &Borrowed, other: &Self) -> Self {
        let Manifest { path: manifest, folder } = borrowed.manifest("");
        let moved = |path| if path == MANIFEST { manifest.clone() } else { format!("{folder}{path}") };
        let theirs = other.iter().map(|(path, content)| (moved(path), content.to_vec()));
        Self::verbatim(
            theirs.chain(self.iter().map(|(path, content)| (path.into(), content.to_vec()))).collect(),
        )
    }

    /// `pack.yaml`, then every manifest and review file that it leads to.
    pub(crate) fn manifests(&self) -> Vec<Manifest> {
        let mut found = vec![Manifest { path: MANIFEST.into(), folder: String::new() }];
        for index in 0..MAX_MANIFESTS {
            let Some(Manifest { path, folder }) = found.get(index).cloned() else { break };
            let root = self.parsed(&path, &["extend", "include", "review"]);
            let review = root.as_ref().and_then(|root| root.get("review")?.as_text());
            let review = review.map(|file| format!("{folder}{}", file.strip_prefix("./").unwrap_or(file)));
            let review = review.map(|path| Manifest { path, folder: folder.clone() });
            let borrowed = root.iter().flat_map(Borrowed::all_in).map(|other| other.manifest(&folder));
            for manifest in borrowed.chain(review) {
                if self.text(&manifest.path).is_some() && !found.contains(&manifest) {
                    found.push(manifest);
                }
            }
        }
        found
    }

    /// The manifests as one file, in which every span of a loaded pack lies.
    pub(crate) fn joined(&self, manifests: &[Manifest]) -> File {
        File::joined(manifests.iter().map(|it| (it.path.as_str(), self.text(&it.path).unwrap_or_default())))
    }

    /// A manifest that has none of these words need not be parsed twice.
    fn parsed(&self, manifest: &str, words: &[&str]) -> Option<Node> {
        let text = self.text(manifest).filter(|text| words.iter().any(|word| text.contains(word)))?;
        File::new(manifest, text).parse()
    }
}
