//! Changing a base: work out the next snapshot, store it, and only then name it in the catalogue.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use countersign_core::{Digest, Timestamp};
use countersign_embeddings::{Embedder, Role};
use serde::Serialize;

use crate::entries::{Entries, Labels, Tally};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::library::Library;
use crate::passage::Passage;
use crate::snapshot::Snapshot;
use crate::store::Revision;
use crate::vectors::{Vectors, quantize};

const LONGEST_NAME: usize = 64;
const TEXTS_BETWEEN_REPORTS: usize = 256;

/// Hears how many texts have been embedded, and of how many.
pub type Progress<'p> = &'p (dyn Fn(usize, usize) + Sync);

#[derive(Clone, Debug, Serialize)]
pub struct Updated {
    pub base: String,
    #[serde(flatten)]
    pub revision: Revision,
    /// False if nothing changed, and the snapshot is the one that the base had.
    pub is_new: bool,
    /// How many texts the model was given.
    pub embedded: usize,
    /// How many passages have no vector because the endpoint may not receive their class.
    pub withheld: usize,
}

#[derive(Clone, Copy)]
enum Edit<'e> {
    Add(&'e [Input], &'e Labels),
    Remove(&'e [String]),
    Embed,
}

struct Draft {
    parent: Option<Digest>,
    snapshot: Snapshot,
    tally: Tally,
    withheld: usize,
}

/// The vectors that one update has had made, by their texts.
type Made = HashMap<String, Vec<i8>>;

impl Library {
    /// Syncs a base with these files, and makes it if need be. All of them are added, or none is.
    pub async fn add(
        &self,
        base: &str,
        inputs: &[Input],
        labels: &Labels,
        progress: Progress<'_>,
    ) -> Result<Updated> {
        let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        if !(1..=LONGEST_NAME).contains(&base.chars().count()) || !base.chars().all(is_allowed) {
            return Err(Error::BadName(base.into()));
        }
        self.update(base, Edit::Add(inputs, labels), progress).await
    }

    /// Leaves out the entries with these ids, or from these files. Earlier snapshots keep them.
    pub async fn remove(&self, base: &str, names: &[String]) -> Result<Updated> {
        self.update(base, Edit::Remove(names), &|_, _| ()).await
    }

    /// Gives a vector from the home's model to each passage that lacks one.
    pub async fn embed(&self, base: &str, progress: Progress<'_>) -> Result<Updated> {
        self.embedder.as_ref().ok_or(Error::NoModel)?;
        self.update(base, Edit::Embed, progress).await
    }

    async fn update(&self, base: &str, edit: Edit<'_>, progress: Progress<'_>) -> Result<Updated> {
        // Embedding can take minutes, so it is done before others are kept away.
        let mut made = Made::new();
        let mut draft = self.draft(base, edit, &mut made, progress).await?;
        let shelf = self.store.0.clone();
        let hold = match tokio::task::spawn_blocking(move || shelf.lock()).await {
            Ok(lock) => lock?,
            Err(error) => {
                Err(countersign_ledger::Error::System { action: "lock", cause: error.to_string() })?
            }
        };
        if self.latest(base)? != draft.parent {
            draft = self.draft(base, edit, &mut made, progress).await?;
        }

        let Draft { parent, snapshot, tally, withheld } = draft;
        let digest = self.store.save(&snapshot)?;
        self.store.keep_index(digest, &snapshot)?;
        let vectors = snapshot.vectors.as_ref().map_or(0, |vectors| vectors.rows().flatten().count());
        let passages = snapshot.passages().len();
        let revision = Revision { snapshot: digest, at: Timestamp::now(), passages, vectors, tally };
        let is_new = parent != Some(digest);
        if is_new {
            let mut catalogue = self.store.catalogue()?;
            catalogue.entry(base.into()).or_default().push(revision.clone());
            self.store.replace_catalogue(&hold, &catalogue)?;
            let is_current =
                |old: &Digest| catalogue.values().any(|all| all.last().is_some_and(|it| it.snapshot == *old));
            parent.filter(|old| !is_current(old)).map_or(Ok(()), |old| self.store.discard_index(old))?;
        }
        Ok(Updated { base: base.into(), revision, is_new, embedded: made.len(), withheld })
    }

    async fn draft(
        &self,
        base: &str,
        edit: Edit<'_>,
        made: &mut Made,
        progress: Progress<'_>,
    ) -> Result<Draft> {
        let parent = self.latest(base)?;
        let old = match (parent, edit) {
            (Some(digest), _) => self.snapshot(digest)?,
            (None, Edit::Add(..)) => Arc::default(),
            (None, _) => return Err(Error::NoSuchBase(base.into())),
        };
        let mut entries: Entries = old.entries.clone();
        let tally = match edit {
            Edit::Add(inputs, labels) => entries.add(inputs, labels)?,
            Edit::Embed => Tally::default(),
            Edit::Remove(names) => entries
                .remove(names)
                .map_err(|name| Error::NoSuchEntry { base: base.into(), name: name.into() })?,
        };
        let embedder = self.embedder.as_ref().filter(|_| !matches!(edit, Edit::Remove(_)));
        let (vectors, withheld) = vectors_for(&entries.passages, &old, embedder, made, progress).await?;
        Ok(Draft { parent, snapshot: Snapshot::new(entries, vectors), tally, withheld })
    }
}

/// Keeps the old vector of each unchanged text, and has the rest made. Also says how many were withheld.
async fn vectors_for(
    passages: &[Passage],
    old: &Snapshot,
    embedder: Option<&Embedder>,
    made: &mut Made,
    progress: Progress<'_>,
) -> Result<(Option<Vectors>, usize)> {
    let model = match (embedder, &old.vectors) {
        (Some(embedder), _) => embedder.identity().await?,
        (None, Some(vectors)) => vectors.model,
        (None, None) => return Ok((None, 0)),
    };
    let old_rows = old.vectors.iter().filter(|vectors| vectors.model == model).flat_map(Vectors::rows);
    let kept: HashMap<_, _> =
        old_rows.zip(old.passages()).filter_map(|(row, passage)| Some((text_of(passage)?, row?))).collect();
    let texts: Vec<_> = passages.iter().map(text_of).collect();

    let mut withheld = 0;
    if let Some(embedder) = embedder {
        let (mut wanted, mut seen) = (Vec::new(), HashSet::new());
        for (passage, text) in passages.iter().zip(&texts) {
            match text.as_ref().filter(|text| !kept.contains_key(*text) && !made.contains_key(*text)) {
                Some(_) if !embedder.may_receive(&passage.class) => withheld += 1,
                Some(text) if seen.insert(text) => wanted.push(text),
                _ => {}
            }
        }
        for (batch, done) in wanted.chunks(TEXTS_BETWEEN_REPORTS).zip((0..).step_by(TEXTS_BETWEEN_REPORTS)) {
            progress(done, wanted.len());
            let vectors = embedder.embed(Role::Passage, batch).await?;
            made.extend(
                batch.iter().zip(vectors).map(|(text, vector)| (String::clone(text), quantize(&vector))),
            );
        }
    }

    let row_of = |text: &String| kept.get(text).copied().or_else(|| made.get(text).map(Vec::as_slice));
    let rows: Vec<_> = texts.iter().map(|text| text.as_ref().and_then(row_of)).collect();
    let Some(dimensions) = rows.iter().flatten().map(|row| row.len()).next() else {
        return Ok((None, withheld));
    };
    if let Some(other) = rows.iter().flatten().find(|row| row.len() != dimensions) {
        return Err(Error::OtherDimensions { found: other.len(), expected: dimensions });
    }
    let zeros = vec![0; dimensions];
    let values = rows.iter().flat_map(|row| row.unwrap_or(&zeros)).copied().collect();
    Ok((Some(Vectors { model, dimensions, values }), withheld))
}

/// What the model is given. The number is left out, so renumbering an entry does not embed it again.
fn text_of(passage: &Passage) -> Option<String> {
    let text = Some(passage.text.trim()).filter(|text| !text.is_empty())?;
    let headings = [passage.document.as_str(), &passage.title].into_iter();
    let lines: Vec<_> = headings.filter(|it| it.contains(char::is_alphabetic)).chain([text]).collect();
    Some(lines.join("\n"))
}
