//! The envelopes of all events, in the order in which the home took them.

use countersign_core::{Digest, RunId};

use crate::error::Result;
use crate::ledger::Ledger;
use crate::lock::{Hold, Subject};
use crate::proof::Envelope;

/// What the ledger keeps in clear of one event. It outlasts erasure.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its place among all the events of the home, from 1.
    pub position: u64,
    pub run: RunId,
    pub envelope: Envelope,
    pub commitment: Digest,
    pub hash: Digest,
    /// The size of its content, compressed and encrypted.
    pub stored_bytes: u64,
}

impl Ledger {
    /// At most `most` entries, from `position` on. They are as stored: [`Ledger::load`] checks a run's chain.
    pub fn journal(&self, position: u64, most: u32) -> Result<Vec<Entry>> {
        self.database.read_placed(|tables| tables.journal(position, most))
    }

    /// The position of the home's latest event.
    pub fn last_position(&self) -> Result<u64> {
        self.database.read_placed(|tables| tables.last_position())
    }

    /// Keeps others from sending notices until the hold is dropped. None while someone else has it.
    pub fn try_lock_outbox(&self) -> Result<Option<Hold>> {
        self.database.hold(Subject::Outbox, false, || self.home.try_lock_outbox())
    }
}
