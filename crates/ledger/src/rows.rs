//! What a database holds, as plain data. Whatever is secret arrives here already encrypted.

use countersign_core::event::Status;
use countersign_core::{Digest, RunId, Timestamp};

use crate::proof::Envelope;

/// Stands for a name in an index. Without the home key it cannot be linked to the name, even by guessing.
pub(crate) type Pseudonym = [u8; 16];

/// It is random, and in hexadecimal it is the blob's name.
pub(crate) type BlobId = [u8; 16];

/// A run's place in the order of creation. Rows refer to it, so that runs in flight share pages.
pub(crate) type RunNumber = i64;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct RunSummary {
    pub run: RunId,
    pub pack: String,
    pub status: Status,
    pub started: Timestamp,
    pub updated: Timestamp,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub erased: bool,
}

/// Each is equal for two runs if that part of what was [`Listed`](crate::Listed) is.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    pub kind: i64,
    pub audience: i64,
    pub counts: i64,
    /// It has all the bits of each person's [`bits_of`](crate::Ledger::bits_of), and by chance those of a few others.
    pub people: i64,
}

/// The part of a run that appends do not change.
pub(crate) struct RunRow {
    pub(crate) number: RunNumber,
    /// None once the run has been erased.
    pub(crate) wrapped_key: Option<Vec<u8>>,
}

/// Where a run's chain ends, and who may extend it.
pub(crate) struct Head {
    pub(crate) length: u64,
    pub(crate) seal: [u8; 32],
    pub(crate) status: Status,
    pub(crate) owner: Option<i64>,
    pub(crate) epoch: i64,
    pub(crate) erased: bool,
}

impl Head {
    pub(crate) fn new(length: u64, seal: [u8; 32], status: Status) -> Self {
        Self { length, seal, status, owner: None, epoch: 0, erased: false }
    }
}

pub(crate) struct EventRow {
    pub(crate) envelope: Envelope,
    pub(crate) commitment: Digest,
    pub(crate) hash: Digest,
    pub(crate) payload: Vec<u8>,
}

/// One run's use of a stored file.
pub(crate) struct FileRow {
    pub(crate) blob: BlobId,
    /// The blob's key, under the run's.
    pub(crate) wrapped_key: Vec<u8>,
}

/// What one slot of one run has entered in a register.
pub(crate) struct EntryRow {
    pub(crate) slot: Pseudonym,
    pub(crate) account: Pseudonym,
    pub(crate) day: i32,
    pub(crate) tally: Vec<u8>,
}
