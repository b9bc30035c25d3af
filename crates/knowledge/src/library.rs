//! The bases of a home, and reading them. `update` changes them.

use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::{Classes, Digest, Timestamp};
use countersign_embeddings::{Embedder, Role};
use countersign_ledger::Shelf;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::passage::Passage;
use crate::recent::Recent;
use crate::snapshot::Snapshot;
use crate::store::{Manifest, Revision, Store};

#[derive(Debug)]
pub struct Library {
    pub(crate) store: Store,
    pub(crate) embedder: Option<Embedder>,
    open: Recent<Digest, Snapshot>,
}

/// Something that happened to an entry.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub at: Timestamp,
    pub snapshot: Digest,
    pub kind: ChangeKind,
    /// As it then was; for a removal, as it last was.
    pub passage: Passage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Added,
    Changed,
    /// A later edition gave it a last day.
    Ended,
    Removed,
}

impl Library {
    /// Nothing is read yet.
    pub fn new(shelf: Shelf, embedder: Option<Embedder>) -> Self {
        Self { store: Store(shelf), embedder, open: Recent::default() }
    }

    /// Each base as it now stands, by name.
    pub fn bases(&self) -> Result<Vec<(String, Revision)>> {
        Ok(self
            .store
            .catalogue()?
            .into_iter()
            .filter_map(|(base, mut all)| Some((base, all.pop()?)))
            .collect())
    }

    /// Oldest first.
    pub fn revisions(&self, base: &str) -> Result<Vec<Revision>> {
        self.store.catalogue()?.remove(base).ok_or_else(|| Error::NoSuchBase(base.into()))
    }

    pub fn latest(&self, base: &str) -> Result<Option<Digest>> {
        Ok(self.store.catalogue()?.get(base).and_then(|all| all.last()).map(|revision| revision.snapshot))
    }

    /// Any snapshot that a base of this home has ever had.
    pub fn snapshot(&self, digest: Digest) -> Result<Arc<Snapshot>> {
        self.open.get_or_make(digest, || self.store.load(digest))
    }

    /// The vector to search a snapshot with, for a query that holds data of these classes.
    ///
    /// There is none without a model, if the snapshot has no vectors from that model, or if the model is an
    /// endpoint that may not receive one of the classes.
    pub async fn query_vector(
        &self,
        snapshot: &Snapshot,
        query: &str,
        classes: &Classes,
    ) -> Result<Option<Vec<f32>>> {
        let (Some(embedder), Some(vectors)) = (&self.embedder, &snapshot.vectors) else { return Ok(None) };
        if query.trim().is_empty()
            || !classes.iter().all(|class| embedder.may_receive(class))
            || embedder.identity().await? != vectors.model
        {
            return Ok(None);
        }
        match embedder.embed(Role::Query, &[query]).await?.pop() {
            Some(vector) if vector.len() != vectors.dimensions => {
                Err(Error::OtherDimensions { found: vector.len(), expected: vectors.dimensions })
            }
            vector => Ok(vector),
        }
    }

    /// All that has happened to the entries with an id, oldest first.
    pub fn history(&self, base: &str, id: &str) -> Result<Vec<Change>> {
        let (mut changes, mut before) = (Vec::new(), Vec::<Passage>::new());
        // Most pieces are the same from one snapshot to the next.
        let mut in_piece: HashMap<Digest, Vec<Passage>> = HashMap::new();
        for Revision { snapshot, at, .. } in self.revisions(base)? {
            let mut now = Vec::new();
            for piece in self.store.json::<Manifest>(snapshot)?.passages {
                let found = match in_piece.remove(&piece) {
                    Some(found) => found,
                    None => {
                        self.store.json::<Vec<Passage>>(piece)?.into_iter().filter(|it| it.id == id).collect()
                    }
                };
                now.extend(found.iter().cloned());
                in_piece.insert(piece, found);
            }
            let gone = before.iter().filter(|old| now.iter().all(|new| new.from != old.from));
            let others = now.iter().filter_map(|new| match before.iter().find(|old| old.from == new.from) {
                None => Some((ChangeKind::Added, new)),
                Some(old) if old.version != new.version => Some((ChangeKind::Changed, new)),
                Some(old) => (old.until != new.until).then_some((ChangeKind::Ended, new)),
            });
            let all = gone.map(|old| (ChangeKind::Removed, old)).chain(others);
            changes.extend(all.map(|(kind, passage)| Change {
                at,
                snapshot,
                kind,
                passage: passage.clone(),
            }));
            before = now;
        }
        if changes.is_empty() {
            Err(Error::NoSuchEntry { base: base.into(), name: id.into() })
        } else {
            Ok(changes)
        }
    }
}
