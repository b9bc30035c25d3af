//! How snapshots lie on the home's shelf.
//!
//! A snapshot is named by the digest of its manifest, which lists the digests of its pieces. Where a piece
//! ends depends only on the ids in it, so a change to a large base writes few new pieces.

use std::collections::BTreeMap;

use countersign_core::{Digest, Timestamp};
use countersign_ledger::{Hold, Shelf};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::entries::{Entries, Memory, Tally};
use crate::error::{Error, Result};
use crate::passage::Passage;
use crate::search::Index;
use crate::snapshot::Snapshot;
use crate::vectors::Vectors;

/// On average.
const PASSAGES_IN_A_PIECE: u16 = 512;

/// One state in the life of a base.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    pub snapshot: Digest,
    pub at: Timestamp,
    pub passages: usize,
    /// How many of them have a vector.
    pub vectors: usize,
    #[serde(flatten)]
    pub tally: Tally,
}

/// The revisions of each base, oldest first.
pub(crate) type Catalogue = BTreeMap<String, Vec<Revision>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    /// Each is a JSON list of passages.
    pub(crate) passages: Vec<Digest>,
    vectors: Option<StoredVectors>,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredVectors {
    model: Digest,
    dimensions: std::num::NonZeroUsize,
    /// Each holds the rows of one piece of passages.
    pieces: Vec<Digest>,
}

#[derive(Clone, Debug)]
pub(crate) struct Store(pub(crate) Shelf);

impl Store {
    pub(crate) fn catalogue(&self) -> Result<Catalogue> {
        Ok(self.0.catalogue()?.map(|bytes| serde_json::from_slice(&bytes)).transpose()?.unwrap_or_default())
    }

    pub(crate) fn replace_catalogue(&self, hold: &Hold, catalogue: &Catalogue) -> Result<()> {
        Ok(self.0.replace_catalogue(hold, serde_json::to_vec(catalogue)?)?)
    }

    pub(crate) fn load(&self, digest: Digest) -> Result<Snapshot> {
        let manifest: Manifest = self.json(digest)?;
        let mut passages = Vec::new();
        for piece in manifest.passages {
            passages.append(&mut self.json::<Vec<Passage>>(piece)?);
        }
        let mut vectors = None;
        if let Some(StoredVectors { model, dimensions, pieces }) = manifest.vectors {
            let mut values = Vec::new();
            for piece in pieces {
                values.extend(self.bytes(piece)?.into_iter().map(u8::cast_signed));
            }
            vectors = Some(Vectors { model, dimensions: dimensions.get(), values });
        }
        Ok(Snapshot::new(Entries { passages, memory: manifest.memory }, vectors)
            .kept_in(self.clone(), digest))
    }

    pub(crate) fn save(&self, snapshot: &Snapshot) -> Result<Digest> {
        let is_last = |passage: &Passage| {
            let [high, low, ..] = Digest::of(&passage.id).0;
            u16::from_be_bytes([high, low]).is_multiple_of(PASSAGES_IN_A_PIECE)
        };
        let pieces: Vec<_> = snapshot.passages().split_inclusive(is_last).collect();
        let passages =
            pieces.iter().map(|piece| self.put(serde_json::to_vec(piece)?)).collect::<Result<_>>()?;
        let mut vectors = None;
        if let Some(Vectors { model, dimensions, values }) = &snapshot.vectors
            && let Ok(dimensions) = std::num::NonZeroUsize::try_from(*dimensions)
        {
            let mut bytes = values.iter().map(|value| value.cast_unsigned());
            let rows =
                |piece: &&[Passage]| self.put(bytes.by_ref().take(piece.len() * dimensions.get()).collect());
            let pieces = pieces.iter().map(rows).collect::<Result<_>>()?;
            vectors = Some(StoredVectors { model: *model, dimensions, pieces });
        }
        self.put(serde_json::to_vec(&Manifest {
            passages,
            vectors,
            memory: snapshot.entries.memory.clone(),
        })?)
    }

    /// An index only saves time. One that is missing or damaged is built again from the passages.
    pub(crate) fn index(&self, snapshot: Digest) -> Option<Index> {
        postcard::from_bytes(&self.0.get(index_of(snapshot)).ok()??).ok()
    }

    pub(crate) fn keep_index(&self, digest: Digest, snapshot: &Snapshot) -> Result<()> {
        if !self.0.has(index_of(digest))?
            && let Ok(bytes) = postcard::to_stdvec(snapshot.index())
        {
            self.0.put(index_of(digest), bytes)?;
        }
        Ok(())
    }

    pub(crate) fn discard_index(&self, snapshot: Digest) -> Result<()> {
        Ok(self.0.discard(index_of(snapshot))?)
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, digest: Digest) -> Result<T> {
        Ok(serde_json::from_slice(&self.bytes(digest)?)?)
    }

    fn bytes(&self, digest: Digest) -> Result<Vec<u8>> {
        self.0.get(digest)?.filter(|bytes| Digest::of(bytes) == digest).ok_or(Error::Damaged(digest))
    }

    fn put(&self, bytes: Vec<u8>) -> Result<Digest> {
        let digest = Digest::of(&bytes);
        if !self.0.has(digest)? {
            self.0.put(digest, bytes)?;
        }
        Ok(digest)
    }
}

fn index_of(snapshot: Digest) -> Digest {
    Digest::of_json(&("index", Index::FORMAT, snapshot))
}
