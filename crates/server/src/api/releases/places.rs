//! Changes to many runs, added up by the result that they change.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use countersign::RunId;
use countersign::rehearsal::{Change, Subject};
use countersign::releases::Crossing;
use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::wording::{Phrasebook, WordedChange, is_part};

const MOST_PLACES: usize = 200;
/// Each way in which one of four grades can become another.
const MOST_MOVES: usize = 12;

/// An output, check, gate or write that changes in some runs.
#[derive(Debug, Serialize, ToSchema)]
pub(super) struct ChangedPlace {
    /// One of its changes, which crosses a red line if any does. Its step and rule are null unless all share them.
    example: WordedChange,
    runs: usize,
    /// Each way in which it changes: red lines first, and then the commonest. Empty for a figure that varies.
    moves: Vec<CountedChange>,
}

#[derive(Debug, Serialize, ToSchema)]
struct CountedChange {
    change: WordedChange,
    runs: usize,
}

/// Where red lines are crossed.
pub(super) struct Crossed<'a>(HashSet<(RunId, Subject, &'a str)>);

/// With how many are left out.
pub(super) fn places<'e>(
    runs: impl Iterator<Item = (RunId, &'e [Change])>,
    crossed: &Crossed<'_>,
    words: &Phrasebook<'_>,
) -> (Vec<ChangedPlace>, usize) {
    let mut all = IndexMap::<_, Vec<(&Change, bool)>>::new();
    for (run, changes) in runs {
        for change in changes {
            all.entry((change.subject, &change.path)).or_default().push((change, crossed.by(run, change)));
        }
    }
    let mut all: Vec<_> = all.into_values().collect();
    all.sort_by_cached_key(|changes| {
        let crosses = changes.iter().any(|(_, crosses)| *crosses);
        (!crosses, changes.first().map(|(change, _)| is_part(change)), Reverse(changes.len()))
    });
    let place = |changes: &Vec<(&Change, bool)>| {
        let mut moves = IndexMap::<_, (&Change, bool, usize)>::new();
        for &(change, crosses) in changes {
            moves.entry((&change.from, &change.to)).or_insert((change, crosses, 0)).2 += 1;
        }
        let mut moves: Vec<_> = moves.into_values().collect();
        moves.sort_by_key(|&(_, crosses, runs)| Reverse((crosses, runs)));
        let &(example, crosses, _) = moves.first()?;
        let most = if moves.iter().any(|(change, ..)| is_of_figure(change)) { 1 } else { MOST_MOVES };
        let shown = moves.iter().filter(|_| moves.len() <= most);
        let counted = shown
            .map(|&(change, crosses, runs)| CountedChange { change: words.worded(change, crosses), runs });
        Some(ChangedPlace {
            example: words.worded(&standing_for(example, changes), crosses),
            runs: changes.len(),
            moves: counted.collect(),
        })
    };
    (all.iter().take(MOST_PLACES).filter_map(place).collect(), all.len().saturating_sub(MOST_PLACES))
}

fn is_of_figure(change: &Change) -> bool {
    let mut ends = change.from.iter().chain(&change.to);
    ends.any(|text| text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit()))
}

/// One run's rule must not be shown as that of all.
fn standing_for(example: &Change, all: &[(&Change, bool)]) -> Change {
    let shared = |part: fn(&Change) -> &Option<String>| {
        part(example).clone().filter(|_| all.iter().all(|(change, _)| part(change) == part(example)))
    };
    let params: BTreeSet<_> = all.iter().flat_map(|(change, _)| &change.params).collect();
    Change {
        step: shared(|change| &change.step),
        rule: shared(|change| &change.rule),
        params: params.into_iter().cloned().collect(),
        ..example.clone()
    }
}

impl<'a> Crossed<'a> {
    pub(super) fn of(crossings: &'a [Crossing]) -> Self {
        Self(crossings.iter().map(|it| (it.run, it.change.subject, it.change.path.as_str())).collect())
    }

    pub(super) fn by(&self, run: RunId, change: &Change) -> bool {
        self.0.contains(&(run, change.subject, change.path.as_str()))
    }
}
