//! Checking a whole home, while others go on using it.
//!
//! One thread rebuilds the tree while others share out the runs. Each holds one event or one file at a time.

use std::collections::HashSet;
use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;

use countersign_core::event::{Event, PackRef};
use countersign_core::{Digest, RunId, Timestamp};

use crate::chain::Recorded;
use crate::error::{Error, Result};
use crate::kept::{Anchors, Kept};
use crate::ledger::Ledger;
use crate::proof::Tree;
use crate::proof::tree::Edge;
use crate::rows::RunNumber;
use crate::tables::Tables;
use crate::tree::{each_leaf, is_stored, size, stored_checkpoint};
use crate::walk::{Walked, walk};

const MOST_THREADS: usize = 8;
const MOST_FAULTS: usize = 100;
/// How many runs a thread reads from one snapshot.
const RUNS_AT_ONCE: u32 = 64;

/// What was checked, and what was wrong with it. The counts are of what passed.
#[derive(Clone, Debug, Default)]
pub struct Verified {
    pub runs: u64,
    /// The runs among them that were checked by their commitments alone.
    pub erased: u64,
    pub events: u64,
    pub files: u64,
    /// Those that the home itself stores.
    pub checkpoints: u64,
    /// The first fault of each run and of the tree, up to 100 in all. The home is sound if there is none.
    pub faults: Vec<Error>,
}

impl Ledger {
    /// Checks every chain, payload, commitment and head, every file and pack that a run uses, the tree, every
    /// stored checkpoint, and that the home agrees with all that was kept elsewhere.
    pub fn verify(&self, anchors: &Anchors) -> Result<Verified> {
        let key = self.checkpoint_key();
        let (own, foreign): (Vec<_>, Vec<_>) =
            anchors.checkpoints.iter().partition(|kept| kept.checkpoint.is_signed_by(&key));
        let mut verified = self.survey(&own, true)?;
        let pinned = anchors.key.as_ref().filter(|pinned| **pinned != key);
        verified.faults.extend(
            pinned.map(|pinned| Error::OtherKey { pinned: pinned.to_string(), own: key.to_string() }),
        );
        verified.faults.extend(foreign.iter().map(|kept| Error::NotSigned(kept.place.clone())));
        match self.undone_erasures(&anchors.folders) {
            Ok(runs) => verified.faults.extend(runs.into_iter().map(Error::NotErased)),
            Err(error) => verified.faults.extend(fault_of(Err(error))?),
        }
        verified.faults.truncate(MOST_FAULTS);
        Ok(verified)
    }

    /// Fails with the first fault in the events or the tree.
    pub(crate) fn check_events(&self) -> Result<()> {
        self.survey(&[], false)?.faults.into_iter().next().map_or(Ok(()), Err)
    }

    fn survey(&self, kept: &[&Kept], with_content: bool) -> Result<Verified> {
        let last_run = self.database.read(|tables| tables.last_run())?;
        let survey = Survey { ledger: self, with_content, last_run, taken: Mutex::new(RunNumber::MIN) };
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(|| survey.check_runs())).collect();
            let mut tree = Verified::default();
            let checked = self.database.read(|tables| self.check_tree(tables, kept, &mut tree.checkpoints));
            tree.faults.extend(fault_of(checked)?);
            let stopped = |_| Error::system("verify")("a thread stopped");
            let runs = workers.into_iter().map(|worker| worker.join().map_err(stopped)?);
            // A run's fault names the very event, so it comes before what the tree makes of it.
            runs.chain([Ok(tree)]).try_fold(Verified::default(), |sum, part| Ok(sum.plus(part?)))
        })
    }

    /// Builds the tree again from the events, and holds every stored node and every checkpoint against it.
    fn check_tree(&self, tables: Tables<'_>, kept: &[&Kept], passed: &mut u64) -> Result<()> {
        let (key, size) = (self.checkpoint_key(), size(tables)?);
        if let Some(position) = tables.stray_event()? {
            return Err(Error::Damaged(format!("the run of the event at position {position}")));
        }
        if !tables.places_all_events()? {
            return Err(Error::Damaged("the list of events that wait for a position".into()));
        }
        let folded = tables.last_checkpoint()?.map_or(0, |(size, _)| size);
        let mut edge = Edge::default();
        let mut check = |tree: Tree, place: &dyn Fn() -> String| {
            if tree.size > size {
                return Err(Error::CutShort { size: tree.size, found: size, place: place() });
            }
            grow(tables, &mut edge, tree.size, folded)?;
            if edge.tree() == tree {
                Ok(())
            } else {
                Err(Error::Diverged { size: tree.size, place: place() })
            }
        };
        let mut kept = kept.to_vec();
        kept.sort_by_key(|kept| kept.checkpoint.tree().size);
        let mut kept = kept.into_iter().map(|kept| (kept.checkpoint.tree(), &kept.place)).peekable();
        tables.each_checkpoint(|row| {
            let stored = stored_checkpoint(&key, row)?.tree();
            while let Some((tree, place)) = kept.next_if(|(tree, _)| tree.size <= stored.size) {
                check(tree, &|| format!("the checkpoint {}", place.display()))?;
            }
            check(stored, &|| "one of the home's checkpoints".into())?;
            *passed += 1;
            Ok(())
        })?;
        kept.try_for_each(|(tree, place)| check(tree, &|| format!("the checkpoint {}", place.display())))
    }
}

/// The runs of a home, for threads to share out.
struct Survey<'a> {
    ledger: &'a Ledger,
    /// Whether files, packs and listings are checked, as well as events.
    with_content: bool,
    /// Runs that begin later are left out, so that the survey ends.
    last_run: RunNumber,
    taken: Mutex<RunNumber>,
}

impl Survey<'_> {
    fn check_runs(&self) -> Result<Verified> {
        let (mut sum, mut sound_packs) = (Verified::default(), HashSet::new());
        while sum.faults.len() < MOST_FAULTS
            && let Some(share) = self.take_share()?
        {
            self.ledger.database.read(|tables| {
                for run in share {
                    let fault = fault_of(self.check_run(tables, run, &mut sum, &mut sound_packs))?;
                    sum.faults.extend(fault.map(|fault| fault.of_run(run)));
                }
                Ok(())
            })?;
        }
        Ok(sum)
    }

    fn take_share(&self) -> Result<Option<Vec<RunId>>> {
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        if *taken >= self.last_run {
            return Ok(None);
        }
        let share = self.ledger.database.read(|tables| tables.runs_after(*taken, RUNS_AT_ONCE))?;
        *taken = share.last().map_or(self.last_run, |&(number, _)| number);
        Ok(Some(share.into_iter().map(|(_, run)| run).collect()))
    }

    fn check_run(
        &self,
        tables: Tables<'_>,
        run: RunId,
        sum: &mut Verified,
        sound_packs: &mut HashSet<Digest>,
    ) -> Result<()> {
        let (mut start, mut last_at_us) = (None, i64::MIN);
        let Walked { row, key, tip } = walk(tables, &self.ledger.key, run, |event, opened| {
            last_at_us = event.envelope.at_us;
            if let Some(Recorded { at, event: Event::RunStarted(submission), .. }) =
                opened.map(|opened| opened.recorded)
            {
                start = Some((submission.pack, at));
            }
        })?;
        // What the list of runs shows is outside the chain, but follows from the first event and the last.
        let agrees = |(name, started_us, updated_us): (String, i64, i64)| {
            let starts_so =
                |(pack, at): &(PackRef, Timestamp)| pack.name == name && at.as_microsecond() == started_us;
            updated_us >= last_at_us && start.as_ref().is_none_or(starts_so)
        };
        if self.with_content && !tables.listing(row.number)?.is_some_and(agrees) {
            return Err(Error::Damaged(format!("the listing of run {run}")));
        }
        if let Some((pack, _)) =
            start.filter(|(pack, _)| self.with_content && !sound_packs.contains(&pack.digest))
        {
            self.ledger.read_pack(tables, pack.digest)?;
            sound_packs.insert(pack.digest);
        }
        if let Some(key) = key.as_ref().filter(|_| self.with_content) {
            sum.files += self.ledger.check_files(tables, run, row.number, key)?;
        }
        sum.runs += u64::from(run != RunId::SYSTEM);
        sum.erased += u64::from(key.is_none());
        sum.events += tip.length;
        Ok(())
    }
}

/// An outage says nothing about the ledger, so it ends the check with no verdict.
fn fault_of(checked: Result<()>) -> Result<Option<Error>> {
    match checked {
        Err(outage @ Error::Unreachable(_)) => Err(outage),
        checked => Ok(checked.err()),
    }
}

/// Adds leaves up to this size. Nodes within the `folded` part must be those that are stored.
fn grow(tables: Tables<'_>, edge: &mut Edge, size: u64, folded: u64) -> Result<()> {
    let mut filled = Vec::new();
    each_leaf(tables, edge.size()..size, |leaf| {
        edge.push(leaf, |node, hash| {
            filled.extend((is_stored(&node) && node.end <= folded).then_some((node, hash)))
        });
        filled.drain(..).try_for_each(|(node, hash)| {
            if tables.node(&node)? == Some(hash) { Ok(()) } else { Err(Error::TreeDiffers(node)) }
        })
    })
}

impl Verified {
    fn plus(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.erased += other.erased;
        self.events += other.events;
        self.files += other.files;
        self.checkpoints += other.checkpoints;
        self.faults.extend(other.faults);
        self
    }
}
