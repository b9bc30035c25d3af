//! The home's knowledge bases: files go in, and a [`Base`] is read. `docs/knowledge.md` is the manual.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use countersign_core::connection::DEFAULT_CLASS;
pub use countersign_core::{Classes, Digest};
use countersign_embeddings::Embedder;
pub use countersign_embeddings::{DEFAULT_MODEL, Fetched, Hub};
pub use countersign_knowledge::{
    Change, ChangeKind, Error as KnowledgeError, Found, Hit, Input, Labels, Library, Link, LinkKind, Method,
    Passage, Progress, Revision, Slice, Snapshot, Source, Standing, Tally, Updated, parse_date,
};

use crate::intake::read_file;
use crate::{Countersign, Date, Error, files_at};

/// It also ends a loop of links.
const DEEPEST_FOLDER: usize = 16;
const MOST_FILES: usize = 10_000;

/// A base at one snapshot, as one reader sees it on one day.
#[derive(Clone, Debug)]
pub struct Base {
    pub digest: Digest,
    pub snapshot: Arc<Snapshot>,
    /// All of it, unless this is changed.
    pub slice: Slice,
    /// Today, unless this is changed.
    pub as_of: Date,
    /// What queries hold, which decides whether an embeddings endpoint may see them.
    pub query_classes: Classes,
    library: Arc<Library>,
}

impl Countersign {
    /// For listing, histories, removing and embedding.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Syncs a base with files, and with all the files in and below folders. Also gives what was left out.
    pub async fn add_knowledge(
        &self,
        base: &str,
        paths: &[PathBuf],
        labels: &Labels,
        progress: Progress<'_>,
    ) -> Result<(Updated, Vec<String>), Error> {
        let mut inputs = Vec::new();
        for (name, path) in named_files(paths)? {
            inputs.push(Input::read(&self.reader, &name, &read_file(&path)?)?);
        }
        let updated = self.library.add(base, &inputs, labels, progress).await?;
        Ok((updated, inputs.into_iter().flat_map(|input| input.warnings).collect()))
    }

    /// A base as it stands, or at the snapshot whose digest begins like this.
    pub fn base(&self, name: &str, snapshot: Option<&str>) -> Result<Base, Error> {
        let start = snapshot.unwrap_or_default();
        let mut digests = self.library.revisions(name)?.into_iter().map(|revision| revision.snapshot);
        let digest = digests.rfind(|digest| digest.to_string().starts_with(start));
        let digest = digest.ok_or_else(|| Error::Usage(format!("`{name}` has had no snapshot {start}")))?;
        Ok(Base {
            digest,
            snapshot: self.library.snapshot(digest)?,
            slice: Slice::default(),
            as_of: jiff::Zoned::now().date(),
            query_classes: [DEFAULT_CLASS.into()].into(),
            library: Arc::clone(&self.library),
        })
    }

    /// Downloads an embedding model. With no folder, it becomes the one that the home uses by default.
    pub async fn fetch_model(
        &self,
        hub: &Hub,
        model: &str,
        revision: Option<&str>,
        folder: Option<&Path>,
    ) -> Result<Fetched, Error> {
        let folder = folder.map_or_else(|| Embedder::folder_in(&self.folder), Path::to_owned);
        Ok(hub.fetch(model, revision, &folder).await.map_err(KnowledgeError::from)?)
    }
}

impl Base {
    pub fn get(&self, id: &str) -> Option<&Passage> {
        self.snapshot.get(id, &self.slice, self.as_of)
    }

    pub async fn search(&self, query: &str, top: usize) -> Result<Found<'_>, Error> {
        Ok(self.search_with(query, self.vector(query).await?.as_deref(), top))
    }

    /// The first half of a search: the query's vector, if one can be had.
    pub async fn vector(&self, query: &str) -> Result<Option<Vec<f32>>, Error> {
        Ok(self.library.query_vector(&self.snapshot, query, &self.query_classes).await?)
    }

    /// The second half of a search.
    pub fn search_with(&self, query: &str, vector: Option<&[f32]>, top: usize) -> Found<'_> {
        self.snapshot.search(query, &self.slice, self.as_of, top, vector)
    }
}

/// The lines of a text file that are not blank.
pub fn read_queries(path: &Path) -> Result<Vec<String>, Error> {
    let bytes = read_file(path)?;
    let text = countersign_knowledge::decode(&path.display().to_string(), &bytes)?;
    Ok(text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect())
}

/// A file goes by its own name, or by its path below the folder that was given.
fn named_files(paths: &[PathBuf]) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut files = Vec::new();
    for root in paths {
        let mut waiting = vec![(Vec::new(), root.clone())];
        while let Some((mut names, path)) = waiting.pop() {
            if names.len() > DEEPEST_FOLDER || files.len() == MOST_FILES {
                let cause =
                    format!("one add takes {MOST_FILES} files at most, {DEEPEST_FOLDER} folders deep");
                return Err(Error::Input { path: root.clone(), cause });
            }
            let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if !path.is_dir() {
                names.extend(names.is_empty().then(|| name(&path)));
                files.push((names.join("/"), path));
            } else if names.is_empty() || path.read_dir().map_or(true, |mut inside| inside.next().is_some()) {
                let inside = files_at(&path)?.into_iter().rev();
                waiting.extend(inside.map(|path| ([names.clone(), vec![name(&path)]].concat(), path)));
            }
        }
    }
    Ok(files)
}
