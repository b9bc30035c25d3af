//! The list of changes between two texts.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use countersign_core::prose::GridCell;
use countersign_core::{Type, Value};

use super::align::{Aligner, Link};
use super::blanks::{Blank, Blanks};
use super::edits::{self, Edit};
use super::tracking::Tracking;
use super::units::{self, Unit, spelled, tokens};
use crate::contracts::contract::Contract;

/// How much of its paragraph is quoted on each side of a change.
const CONTEXT_BYTES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Changed,
    Added,
    Removed,
    Moved,
    Renumbered,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Changed, Self::Added, Self::Removed, Self::Moved, Self::Renumbered];

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A unit, and some of its tokens.
type Stretch = (usize, Range<usize>);

#[derive(Debug)]
pub(super) struct Change {
    kind: Kind,
    old: Option<Stretch>,
    new: Option<Stretch>,
    /// Who tracked it.
    author: Option<String>,
    pub(super) fills_blank: bool,
}

impl Change {
    pub(super) fn of_type(against: [&str; 2]) -> Type {
        let labels = [("against", Type::label(against)), ("kind", Type::label(Kind::ALL.map(Kind::name)))];
        let texts = ["clause", "old_clause", "old", "new", "old_quote", "quote", "author"]
            .map(|name| (name, Type::Text));
        let flags = ["tracked", "fills_blank", "hidden"].map(|name| (name, Type::Boolean));
        Type::record(labels.into_iter().chain(texts).chain(flags))
    }

    /// Numbers move by themselves when a clause comes or goes.
    pub(super) fn is_untracked(&self) -> bool {
        self.author.is_none() && self.kind != Kind::Renumbered
    }
}

struct Side<'c> {
    contract: &'c Contract,
    units: Vec<Unit<'c>>,
}

pub(super) struct Comparison<'c> {
    old: Side<'c>,
    new: Side<'c>,
    rules: &'c Blanks,
    /// Of each old unit.
    blanks: Vec<Vec<Blank>>,
}

impl<'c> Comparison<'c> {
    pub(super) fn new(old: &'c Contract, new: &'c Contract, rules: &'c Blanks) -> Self {
        let [old, new] = [old, new].map(|contract| Side { contract, units: units::of(contract) });
        Self { blanks: old.units.iter().map(|unit| rules.of(unit)).collect(), old, new, rules }
    }

    pub(super) fn changes(&self) -> Vec<Change> {
        let mut tracking = Tracking::new(self.old.contract, self.new.contract);
        let mut empty_cells = EmptyCells::new(&self.old.units, &self.new.units);
        let mut changes = Vec::new();
        for link in self.links(&tracking) {
            let (old, new) = match link {
                Link::Pair { old, new, .. } => (self.old.whole(old), self.new.whole(new)),
                Link::Removed(old) => (self.old.whole(old), None),
                Link::Added(new) => (None, self.new.whole(new)),
            };
            let (old_unit, new_unit) = (self.old.unit(&old), self.new.unit(&new));
            let whole = |kind, author: Option<&str>, fills_blank| Change {
                kind,
                old: old.clone(),
                new: new.clone(),
                author: author.map(str::to_owned),
                fills_blank,
            };
            match (link, old_unit, new_unit) {
                (Link::Pair { old, new, is_moved }, Some(before), Some(after)) => {
                    if is_moved {
                        let author = tracking
                            .author_of_addition(after)
                            .filter(|_| tracking.author_of_removal(before).is_some());
                        changes.push(whole(Kind::Moved, author, false));
                    } else if bare(before.number) != bare(after.number) {
                        changes.push(whole(Kind::Renumbered, None, false));
                    }
                    changes.extend(self.within((old, before), (new, after), &tracking));
                }
                (_, Some(before), _) => {
                    changes.push(whole(Kind::Removed, tracking.author_of_removal(before), false))
                }
                (_, _, Some(after)) => {
                    let is_fill =
                        !after.is_hidden && empty_cells.take(after.cell) && self.rules.is_value(after.text);
                    changes.push(whole(Kind::Added, tracking.author_of_addition(after), is_fill));
                }
                _ => {}
            }
        }
        changes
    }

    fn links(&self, tracking: &Tracking<'_>) -> Vec<Link> {
        let has_revisions = self.new.contract.prose.paragraphs.iter().any(|it| !it.revisions.is_empty());
        let revisable = self.old.units.iter().filter(|_| has_revisions);
        let old_texts: Vec<String> = revisable.map(|unit| spelled(&tokens(unit.text, 0))).collect();
        let derives = |old: usize, new: usize| {
            let is_revised = old_texts
                .get(old)
                .zip(self.new.units.get(new))
                .is_some_and(|(old, new)| tracking.explains(old, new));
            is_revised || self.fit(old, new).is_some()
        };
        let has_blanks = |old: usize| self.blanks.get(old).is_some_and(|blanks| !blanks.is_empty());
        Aligner { old: &self.old.units, new: &self.new.units, has_blanks: &has_blanks, derives: &derives }
            .links()
    }

    fn fit(&self, old: usize, new: usize) -> Option<Vec<Edit>> {
        self.rules.fit(self.old.units.get(old)?, self.blanks.get(old)?, self.new.units.get(new)?)
    }

    /// The changes of words in a pair.
    fn within(
        &self,
        (old, before): (usize, &Unit<'_>),
        (new, after): (usize, &Unit<'_>),
        tracking: &Tracking<'_>,
    ) -> Vec<Change> {
        let found = self.fit(old, new).unwrap_or_else(|| {
            let is_blank =
                |edit: &Edit| self.blanks.get(old).is_some_and(|blanks| blanks.contains(&edit.old));
            let judged = |edit: Edit| Edit {
                fills_blank: is_blank(&edit) && self.rules.fills(before, after, &edit),
                ..edit
            };
            edits::between(&before.tokens, &after.tokens).into_iter().map(judged).collect()
        });
        let authors = tracking.authors(before, after, &found);
        let mut found: Vec<_> = found.into_iter().zip(authors).collect();
        edits::bridge(&mut found, &before.tokens);
        let change = |(edit, author): (Edit, Option<&str>)| Change {
            kind: Kind::Changed,
            old: Some((old, edit.old)),
            new: Some((new, edit.new)),
            author: author.map(str::to_owned),
            fills_blank: edit.fills_blank,
        };
        found.into_iter().map(change).collect()
    }

    pub(super) fn to_value(&self, change: &Change, against: &str) -> Value {
        let [old_clause, old, old_quote] = self.old.values(&change.old, change.kind);
        let [clause, new, quote] = self.new.values(&change.new, change.kind);
        let is_hidden =
            self.new.unit(&change.new).or(self.old.unit(&change.old)).is_some_and(|unit| unit.is_hidden);
        let tracked = if change.kind == Kind::Renumbered {
            Value::missing("tracked")
        } else {
            change.author.is_some().into()
        };
        Value::record([
            ("against", against.into()),
            ("kind", change.kind.name().into()),
            ("clause", clause),
            ("old_clause", old_clause),
            ("old", old),
            ("new", new),
            ("old_quote", old_quote),
            ("quote", quote),
            ("author", change.author.clone().map_or_else(|| Value::missing("author"), Value::from)),
            ("tracked", tracked),
            ("fills_blank", change.fills_blank.into()),
            ("hidden", is_hidden.into()),
        ])
    }
}

impl Side<'_> {
    fn whole(&self, unit: usize) -> Option<Stretch> {
        Some((unit, 0..self.units.get(unit)?.tokens.len()))
    }

    fn unit(&self, stretch: &Option<Stretch>) -> Option<&Unit<'_>> {
        self.units.get(stretch.as_ref()?.0)
    }

    /// The clause, the words, and the words with what stands around them.
    fn values(&self, stretch: &Option<Stretch>, kind: Kind) -> [Value; 3] {
        let Some((unit, (_, tokens))) = self.unit(stretch).zip(stretch.clone()) else {
            return ["".into(), "".into(), Value::missing("quote")];
        };
        let read = |bytes: Range<usize>| {
            let text = unit.text.get(bytes).unwrap_or_default();
            let origin = self.contract.origin(unit.paragraph, text).filter(|_| !text.is_empty());
            Value { origin: origin.map(Arc::new), ..text.into() }
        };
        let is_renumbered = kind == Kind::Renumbered;
        let bytes = unit.bytes(if is_renumbered { 0..0 } else { tokens });
        let first = unit.tokens.partition_point(|it| it.bytes.start + CONTEXT_BYTES < bytes.start);
        let around =
            unit.bytes(first..unit.tokens.partition_point(|it| it.bytes.start < bytes.end + CONTEXT_BYTES));
        let words = if is_renumbered { unit.number.into() } else { read(bytes) };
        [self.contract.citation(unit.paragraph).into(), words, read(around)]
    }
}

/// A clause number without the stop after it.
fn bare(number: &str) -> String {
    spelled(&tokens(number.trim_end_matches(['.', '．', '、']), 0))
}

/// The cells that the old text leaves empty, in the tables that have kept their size.
struct EmptyCells {
    filled: HashSet<(u32, u32, u32)>,
    kept: HashSet<u32>,
}

impl EmptyCells {
    fn new(old: &[Unit<'_>], new: &[Unit<'_>]) -> Self {
        let [old_sizes, new_sizes] = [old, new].map(|units| {
            let mut sizes = HashMap::<u32, (u32, u32)>::new();
            for cell in units.iter().filter_map(|unit| unit.cell) {
                let size = sizes.entry(cell.table).or_default();
                *size = (size.0.max(cell.row), size.1.max(cell.column));
            }
            sizes
        });
        // Empty rows at the end of a table are not seen, so it may grow downwards only if it has just a heading.
        let is_kept = |(table, old): &(&u32, &(u32, u32))| {
            new_sizes.get(*table).is_some_and(|new| {
                new == *old
                    || (old.0 == 0 && old.1 > 0 && new.1 == old.1)
                    || (new.0 == old.0 && old.1 == 0 && new.1 == 1)
            })
        };
        Self {
            filled: old
                .iter()
                .filter_map(|unit| unit.cell)
                .map(|cell| (cell.table, cell.row, cell.column))
                .collect(),
            kept: old_sizes.iter().filter(is_kept).map(|(table, _)| *table).collect(),
        }
    }

    /// Each cell takes one paragraph.
    fn take(&mut self, cell: Option<GridCell>) -> bool {
        cell.is_some_and(|cell| {
            self.kept.contains(&cell.table) && self.filled.insert((cell.table, cell.row, cell.column))
        })
    }
}
