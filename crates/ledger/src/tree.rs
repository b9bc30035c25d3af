//! The one tree over all events of the home, and its checkpoints.
//!
//! Leaf `n` is the hash of the event at position `n + 1`. Appends never touch the tree: a checkpoint folds in
//! whatever is new. Only full nodes of at least [`LEAST_WIDTH`] leaves are stored, and the rest are worked out.

use std::collections::HashMap;
use std::ops::Range;

use countersign_core::Digest;

use crate::error::{Error, Result};
use crate::ledger::Ledger;
use crate::proof::tree::{Edge, children, node_hash};
use crate::proof::{Checkpoint, PublicKey, Signer, Tree, leaf_hash};
use crate::tables::Tables;

/// It costs about six bytes for each event, and at most fifteen leaves read for each end of a proof.
pub(crate) const LEAST_WIDTH: u64 = 16;
/// A longer backlog is folded in several commits, so that memory and other writers' waits stay small.
const MOST_LEAVES_AT_ONCE: u64 = 1 << 17;

impl Ledger {
    /// The key to pin. It is derived from the home key, so a restored home has the same one.
    pub fn checkpoint_key(&self) -> PublicKey {
        self.signer().key()
    }

    /// How many events the home has.
    pub fn size(&self) -> Result<u64> {
        self.database.read_placed(|tables| tables.last_position())
    }

    /// Checks every event and the whole tree, and then folds in what is new, signs the tree and stores that.
    pub async fn checkpoint(&self) -> Result<Checkpoint> {
        self.in_background(Self::check_events).await?;
        self.quick_checkpoint().await
    }

    /// As [`Self::checkpoint`], but it checks only that no event is missing and that the tree's edge still gives
    /// the last checkpoint. It builds on that edge, so it never vouches for a change further in.
    pub async fn quick_checkpoint(&self) -> Result<Checkpoint> {
        // Counting a shared store's events would take too long, and its application cannot delete one.
        let goal =
            |tables: Tables<'_>| if tables.is_shared() { tables.last_position() } else { size(tables) };
        let goal = self.in_background(move |ledger| ledger.database.read_placed(goal)).await?;
        // Each round adds at least one leaf, or is the last.
        loop {
            let fold = move |ledger: &Self| ledger.database.read(|tables| ledger.fold(tables, goal));
            let Fold { checkpoint, new_nodes } = self.in_background(fold).await?;
            let size = checkpoint.tree().size;
            if let Some(nodes) = new_nodes {
                let note = checkpoint.to_string();
                let store = move |tables: Tables<'_>| {
                    nodes.iter().try_for_each(|(node, hash)| tables.put_node(node, *hash))?;
                    tables.put_checkpoint(size, &note)
                };
                self.writer.write(store).await?;
            }
            if size >= goal {
                return Ok(checkpoint);
            }
        }
    }

    pub(crate) fn signer(&self) -> Signer {
        Signer::new(self.key.derive("checkpoint", &[]))
    }

    fn fold(&self, tables: Tables<'_>, goal: u64) -> Result<Fold> {
        let signer = self.signer();
        let last = tables.last_checkpoint()?.map(|row| stored_checkpoint(&signer.key(), row)).transpose()?;
        let folded = last.as_ref().map_or(Tree::of([]), Checkpoint::tree);
        let mut stored = Nodes::new(tables);
        let mut edge = Edge::resume(folded.size, |node| stored.hash(node))?;
        if edge.tree() != folded || tables.last_position()? < folded.size {
            return Err(Error::Diverged { size: folded.size, place: "the home's last checkpoint".into() });
        }
        if let Some(checkpoint) = last.filter(|_| folded.size >= goal) {
            return Ok(Fold { checkpoint, new_nodes: None });
        }
        let mut nodes = Vec::new();
        each_leaf(tables, folded.size..goal.min(folded.size + MOST_LEAVES_AT_ONCE), |leaf| {
            edge.push(leaf, |node, hash| nodes.extend(is_stored(&node).then_some((node, hash))));
            Ok(())
        })?;
        Ok(Fold { checkpoint: signer.checkpoint(edge.tree()), new_nodes: Some(nodes) })
    }
}

struct Fold {
    checkpoint: Checkpoint,
    /// None if the checkpoint is already stored.
    new_nodes: Option<Vec<(Range<u64>, Digest)>>,
}

/// How many events there are, if their positions have no gap.
pub(crate) fn size(tables: Tables<'_>) -> Result<u64> {
    let last = tables.last_position()?;
    if tables.event_count()? != last {
        each_leaf(tables, 0..last, |_| Ok(()))?;
        return Err(Error::Damaged("the order of events".into()));
    }
    Ok(last)
}

pub(crate) fn is_stored(node: &Range<u64>) -> bool {
    let width = node.end - node.start;
    width >= LEAST_WIDTH && width.is_power_of_two()
}

pub(crate) fn stored_checkpoint(key: &PublicKey, (size, note): (u64, String)) -> Result<Checkpoint> {
    let checkpoint = note.parse::<Checkpoint>().ok();
    let sound =
        checkpoint.filter(|checkpoint| checkpoint.tree().size == size && checkpoint.is_signed_by(key));
    sound.ok_or_else(|| Error::Damaged(format!("the home's checkpoint of {size} events")))
}

pub(crate) fn each_leaf(
    tables: Tables<'_>,
    leaves: Range<u64>,
    mut visit: impl FnMut(Digest) -> Result<()>,
) -> Result<()> {
    let mut next = leaves.start + 1;
    tables.each_hash(&leaves, |position, hash| {
        if position != next {
            return Err(Error::MissingPosition(next));
        }
        next += 1;
        visit(leaf_hash(hash))
    })?;
    if next > leaves.end { Ok(()) } else { Err(Error::MissingPosition(next)) }
}

/// The hash of any node of the folded tree, in logarithmic time.
pub(crate) struct Nodes<'a> {
    tables: Tables<'a>,
    /// Neighbouring events share nearly all of their proofs.
    known: HashMap<Range<u64>, Digest>,
}

impl<'a> Nodes<'a> {
    pub(crate) fn new(tables: Tables<'a>) -> Self {
        Self { tables, known: HashMap::new() }
    }

    pub(crate) fn hashes(&mut self, nodes: Vec<Range<u64>>) -> Result<Vec<Digest>> {
        nodes.into_iter().map(|node| self.hash(node)).collect()
    }

    /// Each level of recursion at least halves the node, or goes to a stored one.
    fn hash(&mut self, node: Range<u64>) -> Result<Digest> {
        if let Some(&hash) = self.known.get(&node) {
            return Ok(hash);
        }
        let hash = match children(&node) {
            _ if is_stored(&node) => {
                self.tables.node(&node)?.ok_or_else(|| Error::TreeDiffers(node.clone()))?
            }
            Some((left, right)) => node_hash(self.hash(left)?, self.hash(right)?),
            None => leaf_hash(&self.tables.hash_at(node.end)?.ok_or(Error::MissingPosition(node.end))?),
        };
        self.known.insert(node, hash);
        Ok(hash)
    }
}
