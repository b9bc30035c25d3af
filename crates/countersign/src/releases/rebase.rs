//! Some runs were recorded on another version than the live one, or on a canary's side. Both the live version and
//! the candidate are tried on those, and only what differs between the two is the candidate's doing. So a change is
//! signed for once, and undoing it is a change too.

use std::collections::{HashMap, HashSet};

use countersign_core::RunId;

use crate::impact::{Flipped, Impact};
use crate::rehearsal::{Change, Lack};

/// What the live version makes of a run's record, as far as it gets.
#[derive(Default)]
struct Base {
    changes: Vec<Change>,
    lacks: Vec<Lack>,
}

/// Leaves in `candidate` what it changes of what the live version gives, in the order of `runs`. It takes out the
/// runs that neither can work to the end and in which the two show no difference, and gives their number.
pub(super) fn rebase(candidate: &mut Impact, live: Impact, runs: &[RunId]) -> u64 {
    let unworkable: HashSet<RunId> = live.incomparable.iter().map(|it| it.run).collect();
    let whole = live.flipped.into_iter().map(|it| (it.run, Base { changes: it.changes, lacks: Vec::new() }));
    let partial =
        live.undecided.into_iter().map(|it| (it.run, Base { changes: it.changes, lacks: it.lacks }));
    let mut bases: HashMap<RunId, Base> = whole.chain(partial).collect();

    let mut outdated = 0;
    candidate.undecided.retain_mut(|it| {
        let base = bases.remove(&it.run).unwrap_or_default();
        let gets_as_far =
            unworkable.contains(&it.run) || it.lacks.iter().all(|lack| base.lacks.contains(lack));
        // Where it stops sooner, a change that it does not show may be one that it has not reached.
        let undone = if gets_as_far { undone(&base.changes, &it.changes) } else { Vec::new() };
        it.changes = [beyond(&base.changes, &it.changes), undone].concat();
        let is_outdated = gets_as_far && it.changes.is_empty();
        outdated += u64::from(is_outdated);
        !is_outdated
    });
    candidate.incomparable.retain(|it| {
        bases.remove(&it.run);
        let is_outdated = unworkable.contains(&it.run);
        outdated += u64::from(is_outdated);
        !is_outdated
    });

    let judged = candidate.unchanged + candidate.flipped.len() as u64;
    let mut flipped: HashMap<RunId, Vec<Change>> =
        candidate.flipped.drain(..).map(|it| (it.run, it.changes)).collect();
    let net = runs.iter().filter_map(|run| {
        let (own, base) = (flipped.remove(run).unwrap_or_default(), bases.remove(run).unwrap_or_default());
        let changes = [beyond(&base.changes, &own), undone(&base.changes, &own)].concat();
        (!changes.is_empty()).then_some(Flipped { run: *run, changes })
    });
    candidate.flipped = net.collect();
    candidate.unchanged = judged.saturating_sub(candidate.flipped.len() as u64);
    outdated
}

/// The candidate's changes, each from what the live version gives there.
fn beyond(base: &[Change], own: &[Change]) -> Vec<Change> {
    let from_live = |change: &Change| {
        let earlier = base.iter().find(|it| is_same_place(it, change));
        Change { from: earlier.map_or(&change.from, |it| &it.to).clone(), ..change.clone() }
    };
    own.iter().map(from_live).filter(|change| change.from != change.to).collect()
}

/// The live version's changes that the candidate does not make, turned round.
fn undone(base: &[Change], own: &[Change]) -> Vec<Change> {
    let lost = base.iter().filter(|it| !own.iter().any(|change| is_same_place(it, change)));
    lost.map(|it| Change { from: it.to.clone(), to: it.from.clone(), ..it.clone() }).collect()
}

fn is_same_place(one: &Change, other: &Change) -> bool {
    one.subject == other.subject && one.path == other.path
}
