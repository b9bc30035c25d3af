//! A run as a reviewer sees it, each value beside its source. It knows no domain: the pack's `review` section
//! says what matters, and without one, origins alone do.
//!
//! A [`Screen`] gives the [`Review`] and the grids. `declared`, `outline` and `checks` make drafts of every item,
//! which is cheap, and `finish` adds sources and corrections to the few that are asked for. [`graph`] and [`talks`]
//! read the run's events.

mod cell;
mod checks;
mod declared;
mod draft;
mod finish;
mod gates;
pub mod graph;
mod grid;
mod outline;
pub mod talks;
mod view;
mod words;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use countersign_core::{CheckResult, Language, Record, RunId, Value};
use countersign_kernel::Run;

pub use self::cell::{CellDetail, Operand, SourceRow, SourceRows, Unlisted};
use self::checks::Checks;
use self::draft::Draft;
use self::gates::Gates;
pub use self::grid::{Cell, Column, Grid, GridRow, GridSummary};
pub use self::view::*;
pub use self::words::{Maps, Vocabulary, Words};
use crate::why::{Nearest, descend, operand};

/// The most items, rows or entries in one reply.
pub const PAGE: usize = 500;

/// A stretch of a list.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// How many to pass over.
    pub after: usize,
    /// Held to between 1 and [`PAGE`].
    pub limit: usize,
}

impl Default for Stretch {
    fn default() -> Self {
        Self { after: 0, limit: PAGE }
    }
}

impl Stretch {
    /// Its items, and the `after` of the next stretch.
    pub fn of<T>(self, all: impl IntoIterator<Item = T>) -> (Vec<T>, Option<usize>) {
        let mut rest = all.into_iter().skip(self.after);
        let items: Vec<T> = rest.by_ref().take(self.limit.clamp(1, PAGE)).collect();
        let next = rest.next().map(|_| self.after + items.len());
        (items, next)
    }
}

pub struct Screen<'a> {
    run: &'a Run,
    words: Words<'a>,
    checks: Checks<'a>,
    gates: Gates<'a>,
    /// The steps that a model's answer reaches.
    influenced: HashSet<Arc<str>>,
    nearest: RefCell<Nearest<'a>>,
}

impl<'a> Screen<'a> {
    pub fn new(id: RunId, run: &'a Run, vocabulary: &'a Vocabulary, language: Language) -> Self {
        let mut words = Words::new(run.pack(), vocabulary, language);
        words.scope = scope(run);
        let influenced = run.steps().into_iter().filter(|step| !step.judged_by.is_empty());
        Self {
            run,
            words,
            checks: Checks::of(run),
            gates: Gates::of(id, run),
            influenced: influenced.map(|step| step.instance.slot.step).collect(),
            nearest: Nearest::new(run).into(),
        }
    }

    /// With `only`, the items are those of that group.
    pub fn review(&self, only: Option<&str>, stretch: Stretch) -> Review {
        let declared = &self.run.pack().review;
        let (headline, mut groups) = if declared.groups.is_empty() {
            self.outline()
        } else {
            (Vec::new(), declared.groups.iter().map(|(name, group)| self.group(name, group)).collect())
        };
        let headline = if declared.headline.is_empty() { headline } else { self.items(&declared.headline) };
        self.add_checks(&mut groups);
        groups.retain(|(_, drafts)| !drafts.is_empty());

        let (mut summaries, mut drafts) = (Vec::new(), Vec::new());
        for (group, mut members) in groups {
            members.iter_mut().for_each(|draft| draft.join(&group.name));
            let (total, doubtful) = (members.len(), members.iter().filter(|it| it.item.doubtful).count());
            drafts.extend(members.into_iter().filter(|_| only.is_none_or(|only| only == group.name)));
            summaries.push(Group { total, doubtful, ..group });
        }
        drafts.sort_by_cached_key(|draft| Reverse(gravity(&draft.item)));
        let (page, next) = stretch.of(drafts);
        let (gates, more_gates) = self.open_gates();
        Review {
            title: declared.title.as_ref().and_then(|title| self.fill_if_known(title, &self.words.scope)),
            language: self.words.language,
            headline: self.finish_in("headline", headline),
            groups: summaries,
            items: page.into_iter().map(|draft| self.finish(draft)).collect(),
            next,
            gates,
            more_gates,
            has_grids: self.forms().next().is_some(),
        }
    }

    fn finish_in(&self, group: &str, drafts: Vec<Draft<'a>>) -> Vec<Item> {
        let finish = |mut draft: Draft<'a>| {
            draft.join(group);
            self.finish(draft)
        };
        drafts.into_iter().take(PAGE).map(finish).collect()
    }
}

impl std::fmt::Debug for Screen<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screen").field("language", &self.words.language).finish_non_exhaustive()
    }
}

/// What blocks a signature, then what waits for a decision, then what is wrong, then what could not be checked.
fn gravity(item: &Item) -> Option<impl Ord + use<>> {
    let blocks = item.check.as_ref().is_some_and(|check| check.blocks);
    let is_checked = item.check.as_ref().is_none_or(|check| check.result != CheckResult::NotChecked);
    let tone = item.state.as_ref().map(|state| state.tone);
    item.doubtful.then_some((
        blocks,
        item.gate.is_some(),
        is_checked,
        item.severity.unwrap_or_default(),
        tone,
    ))
}

/// An output hides a step of its name, even while it is not ready.
fn scope(run: &Run) -> Record {
    let pack = run.pack();
    let steps = pack.steps.iter().map(|step| &*step.name);
    let names = steps.chain(["inputs", "params", "data", "today", "model"]);
    let names = names.filter(|name| !pack.outputs.contains_key(*name));
    names.map(|name| (name.to_owned(), run.value_at(&[name.into()]))).chain(run.outputs()).collect()
}

/// As in a formula, a field of a list is the list of its items' fields. None if the path starts at an output that is not ready.
fn value_at(scope: &Record, path: &str) -> Option<Value> {
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    let start = scope.get(first)?;
    Some(descend(start.clone(), rest).unwrap_or_else(|_| operand(start, rest)))
}
