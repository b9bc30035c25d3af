//! All that someone without the home needs in order to check some runs' events.

use countersign_core::{Digest, RunId};
use serde::{Deserialize, Serialize};

use crate::chain::Recorded;
use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::proof::tree::{consistency_nodes, inclusion_nodes};
use crate::proof::{Checkpoint, Envelope, PublicKey, leaf_hash};
use crate::rows::{EventRow, RunNumber};
use crate::tables::Tables;
use crate::tree::{Nodes, stored_checkpoint};
use crate::walk::{find, walk};

/// Evidence links to this many of the latest checkpoints, and to as many of the first that hold its runs whole.
const MOST_EARLIER: u32 = 500;

#[derive(Clone, Debug)]
pub struct Evidence {
    pub key: PublicKey,
    /// Every proof leads to this one.
    pub checkpoint: Checkpoint,
    /// Smallest first.
    pub earlier: Vec<Earlier>,
    pub runs: Vec<RunEvidence>,
}

/// An earlier checkpoint, and the proof that the later tree extends it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Earlier {
    pub checkpoint: Checkpoint,
    pub proof: Vec<Digest>,
}

#[derive(Clone, Debug)]
pub struct RunEvidence {
    pub run: RunId,
    pub events: Vec<ProvedEvent>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvedEvent {
    pub envelope: Envelope,
    pub commitment: Digest,
    pub hash: Digest,
    /// Its leaf, counting from 0.
    pub index: u64,
    pub proof: Vec<Digest>,
    /// None if its run has been erased.
    pub content: Option<Content>,
}

/// What a commitment was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content {
    pub salt: Digest,
    /// Exactly as it was written.
    pub json: String,
}

impl Ledger {
    /// The runs as they all stood at one moment, in the order asked for. [`RunId::SYSTEM`] may be among them.
    pub async fn evidence(&self, runs: &[RunId]) -> Result<Evidence> {
        let runs = runs.to_vec();
        let read = move |ledger: &Self| {
            ledger.database.read(|tables| runs.iter().map(|&run| ledger.unproved(tables, run)).collect())
        };
        let runs = self.in_background(read).await?;
        // It comes second, so it holds all that was read.
        let checkpoint = self.quick_checkpoint().await?;
        let mut evidence = Evidence { key: self.checkpoint_key(), checkpoint, earlier: Vec::new(), runs };
        let prove = |ledger: &Self| ledger.database.read(|tables| evidence.prove(tables)).map(|()| evidence);
        self.in_background(prove).await
    }

    /// The events of a run or of the system stream, verified, and the leaf of each. It signs nothing.
    pub fn load_with_leaves(&self, run: RunId) -> Result<(Vec<Recorded>, Vec<u64>)> {
        let (events, cursor) = match self.load_stream(run) {
            Err(Error::NoSuchRun(RunId::SYSTEM)) => return Ok(Default::default()),
            loaded => loaded?,
        };
        let leaves =
            self.database.read_placed(|tables| leaves_of(tables, run, cursor.number, events.len()))?;
        Ok((events, leaves))
    }

    /// Signs the manifest of a bundle, which [`PublicKey::vouches_for`] checks.
    pub fn vouch_for(&self, manifest: &[u8]) -> String {
        self.signer().vouch_for(manifest)
    }

    fn unproved(&self, tables: Tables<'_>, run: RunId) -> Result<RunEvidence> {
        let mut events = Vec::new();
        let walked = walk(tables, &self.key, run, |row, opened| {
            let (EventRow { envelope, commitment, hash, .. }, content) =
                (row, opened.map(|opened| opened.content));
            events.push(ProvedEvent { envelope, commitment, hash, index: 0, proof: Vec::new(), content });
        });
        match walked {
            Ok(_) | Err(Error::NoSuchRun(RunId::SYSTEM)) => Ok(RunEvidence { run, events }),
            Err(error) => Err(error),
        }
    }
}

/// Those of a run's first `count` events.
fn leaves_of(tables: Tables<'_>, run: RunId, number: RunNumber, count: usize) -> Result<Vec<u64>> {
    let positions = tables.positions(number)?;
    let positions = positions.get(..count).ok_or_else(|| Error::Damaged(format!("the tree at run {run}")))?;
    Ok(positions.iter().map(|position| position.wrapping_sub(1)).collect())
}

impl Evidence {
    /// Each proof is checked as it is made, so that a damaged tree is found here and not by an auditor.
    fn prove(&mut self, tables: Tables<'_>) -> Result<()> {
        let (tree, mut nodes) = (self.checkpoint.tree(), Nodes::new(tables));
        let mut whole_at = 0;
        for RunEvidence { run, events } in &mut self.runs {
            if events.is_empty() {
                continue;
            }
            let leaves = leaves_of(tables, *run, find(tables, *run)?.0.number, events.len())?;
            for (event, leaf) in events.iter_mut().zip(leaves) {
                event.index = leaf;
                event.proof = nodes.hashes(inclusion_nodes(tree.size, event.index))?;
                if !tree.includes(event.index, leaf_hash(&event.hash.0), &event.proof) {
                    let sequence = event.envelope.sequence;
                    return Err(Error::Damaged(format!("the tree at run {run}, event {sequence}")));
                }
                if *run != RunId::SYSTEM {
                    whole_at = whole_at.max(event.index + 1);
                }
            }
        }
        for row in tables.checkpoints_before(tree.size, whole_at, MOST_EARLIER)? {
            let checkpoint = stored_checkpoint(&self.key, row)?;
            let older = checkpoint.tree();
            let proof = nodes.hashes(consistency_nodes(tree.size, older.size))?;
            if !tree.extends(&older, &proof) {
                return Err(Error::Diverged {
                    size: older.size,
                    place: "one of the home's checkpoints".into(),
                });
            }
            self.earlier.push(Earlier { checkpoint, proof });
        }
        Ok(())
    }
}
