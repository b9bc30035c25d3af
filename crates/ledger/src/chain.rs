//! Sealing events into a run's chain, and opening them again.

use countersign_core::event::{Event, Status};
use countersign_core::{Digest, RunId, Timestamp};

use crate::error::{Damage, Error, Result};
use crate::evidence::Content;
use crate::keys::{Key, prefix};
use crate::proof::{Envelope, NO_EVENT, commitment, event_hash};
use crate::rows::{EventRow, Head};
use crate::{compression, json};

/// An event as read back, verified.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Recorded {
    /// Counts from 1.
    pub sequence: u64,
    pub at: Timestamp,
    pub hash: Digest,
    pub event: Event,
}

/// The end of a run's chain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tip {
    pub(crate) run: RunId,
    pub(crate) length: u64,
    pub(crate) hash: Digest,
}

impl Tip {
    pub(crate) fn start(run: RunId) -> Self {
        Self { run, length: 0, hash: NO_EVENT }
    }

    /// Makes the row of the next event, and moves past it.
    pub(crate) fn extend(&mut self, key: &Key, at: Timestamp, event: &Event) -> Result<EventRow> {
        if matches!(event, Event::System(_)) != (self.run == RunId::SYSTEM) {
            return Err(Error::Unstorable {
                kind: event.kind(),
                cause: "it belongs to the system stream".into(),
            });
        }
        let json = json::encode(event)?;
        let sequence = self.length + 1;
        let envelope = Envelope { sequence, at_us: at.as_microsecond(), kind: event.kind().into() };
        let commitment = commitment(salt(key, sequence), &json);
        self.advance(&envelope, commitment);
        // The hash covers the content, so a sequence number used again after a failed append never repeats
        // a nonce for other content. It covers the envelope too, so the cipher vouches for that as well.
        let payload = key.encrypt_with(prefix(&self.hash.0), &[], compression::shrink(json))?;
        Ok(EventRow { envelope, commitment, hash: self.hash, payload })
    }

    /// Checks that the row comes next, and moves past it. This needs no key.
    pub(crate) fn follow(&mut self, row: &EventRow, head: &Head) -> Result<()> {
        let (run, sequence) = (self.run, self.length + 1);
        let damaged = |damage| Err(Error::DamagedEvent { run, sequence, damage });
        if row.envelope.sequence != sequence {
            return damaged(Damage::Missing);
        }
        if sequence > head.length {
            return damaged(Damage::PastHead);
        }
        self.advance(&row.envelope, row.commitment);
        if self.hash == row.hash { Ok(()) } else { damaged(Damage::Envelope) }
    }

    /// Checks that no event is left before the head.
    pub(crate) fn reach(&self, head: &Head) -> Result<()> {
        let missing =
            Error::DamagedEvent { run: self.run, sequence: self.length + 1, damage: Damage::Missing };
        if self.length < head.length { Err(missing) } else { Ok(()) }
    }

    /// Vouches that the chain ends here with this status, so that no one without the key can cut its tail
    /// and move the head to match.
    pub(crate) fn seal(&self, key: &Key, status: Status) -> [u8; 32] {
        key.derive("head", &[&self.hash.0, status.name().as_bytes()])
    }

    /// Takes the seal's place once the run's key is gone, so that no one without the home key can pass off a
    /// run as erased.
    pub(crate) fn erasure_seal(&self, home_key: &Key, status: Status) -> [u8; 32] {
        home_key.derive("erased", &[&self.run.0.to_be_bytes(), &self.hash.0, status.name().as_bytes()])
    }

    fn advance(&mut self, envelope: &Envelope, commitment: Digest) {
        self.hash = event_hash(self.hash, self.run, envelope, commitment);
        self.length = envelope.sequence;
    }
}

pub(crate) struct Opened {
    pub(crate) recorded: Recorded,
    pub(crate) content: Content,
}

pub(crate) fn open(run: RunId, key: &Key, row: &EventRow) -> Result<Opened> {
    let Envelope { sequence, at_us, .. } = row.envelope;
    let damaged = |damage| Error::DamagedEvent { run, sequence, damage };
    let content = content(run, key, row)?;
    let event: Event = serde_json::from_str(&content.json)
        .map_err(|error| damaged(Damage::Undecodable(error.to_string())))?;
    match Timestamp::from_microsecond(at_us) {
        Ok(at) if event.kind() == row.envelope.kind => {
            Ok(Opened { recorded: Recorded { sequence, at, hash: row.hash, event }, content })
        }
        _ => Err(damaged(Damage::Envelope)),
    }
}

/// Decrypts the payload, and holds it against its commitment.
pub(crate) fn content(run: RunId, key: &Key, row: &EventRow) -> Result<Content> {
    let sequence = row.envelope.sequence;
    let damaged = |damage| Error::DamagedEvent { run, sequence, damage };
    let stored = key.decrypt_with(prefix(&row.hash.0), &[], &row.payload);
    let json = stored.and_then(compression::expand).ok_or_else(|| damaged(Damage::Payload))?;
    let salt = salt(key, sequence);
    if commitment(salt, &json) != row.commitment {
        return Err(damaged(Damage::Commitment));
    }
    let json = String::from_utf8(json).map_err(|error| damaged(Damage::Undecodable(error.to_string())))?;
    Ok(Content { salt, json })
}

fn salt(key: &Key, sequence: u64) -> Digest {
    Digest(key.derive("salt", &[&sequence.to_be_bytes()]))
}
