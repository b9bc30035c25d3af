//! Finds a table's headings below its titles, the columns that are wanted among them, and the unit of each.
//!
//! It looks only at the first rows, so it serves a file that is streamed as well as one that is held whole.

mod heads;
mod names;
mod scale;

use std::cmp::Reverse;
use std::ops::Range;

pub use self::heads::Head;
use self::heads::{Stack, is_second_row};
pub use self::names::Names;
pub use self::scale::Scale;

/// How many rows that are not empty may stand above the data.
pub const MOST_TITLE_ROWS: usize = 50;

/// A cell that holds text.
#[derive(Clone, Debug)]
pub struct Label<'a> {
    pub columns: Range<usize>,
    pub text: &'a str,
}

#[derive(Clone, Debug, Default)]
pub struct Headings {
    /// The one or two rows that they take, among those that were given.
    pub rows: Range<usize>,
    /// From left to right.
    pub heads: Vec<Head>,
    /// For each wanted column: which of its names is there, and the index of a head that has it.
    found: Vec<Vec<(usize, usize)>>,
    /// The texts above them that name a unit.
    titles: Vec<scale::Title>,
}

impl Headings {
    /// The row, or pair of rows, that names the most columns; of equals, the widest, and then the first.
    /// None if there are no rows.
    pub fn find(wanted: &[Names], rows: &[Vec<Label<'_>>]) -> Option<Self> {
        let rows = rows.get(..MOST_TITLE_ROWS + 2).unwrap_or(rows);
        let singles =
            (0..).zip(rows).map(|(index, row)| Self::of(wanted, index..index + 1, heads::single(row)));
        let single = singles.min_by_key(|it| Reverse((it.count(), it.heads.len())))?;
        let pairs = (0..).zip(rows.array_windows()).filter_map(|(index, [upper, lower])| {
            let pair = Self::of(wanted, index..index + 2, Stack::of(upper, lower)?.heads());
            let completes =
                || index == single.rows.start && is_second_row(upper, lower, || single.recurs(wanted, lower));
            (pair.count() > single.count() || pair.count() == single.count() && completes()).then_some(pair)
        });
        let mut best = pairs.min_by_key(|pair| Reverse(pair.count())).unwrap_or(single);
        best.titles = scale::titles(rows, &best);
        Some(best)
    }

    /// One row, taken for headings.
    pub fn of_row(wanted: &[Names], row: &[Label<'_>]) -> Self {
        Self::of(wanted, 0..1, heads::single(row))
    }

    fn of(wanted: &[Names], rows: Range<usize>, heads: Vec<Head>) -> Self {
        Self { rows, found: names::assign(wanted, &heads), heads, titles: Vec::new() }
    }

    /// How many of the wanted columns are there.
    pub fn count(&self) -> usize {
        self.found.iter().filter(|found| !found.is_empty()).count()
    }

    /// The heads that have the earliest of a column's names.
    pub fn best(&self, column: usize) -> impl Iterator<Item = &Head> {
        let found = self.found.get(column).map_or(&[][..], Vec::as_slice);
        let earliest =
            found.iter().filter(move |(name, _)| found.first().is_some_and(|first| first.0 == *name));
        earliest.filter_map(|(_, head)| self.heads.get(*head))
    }

    /// How many heads have any of a column's names.
    pub fn rivals(&self, column: usize) -> usize {
        self.found.get(column).map_or(0, Vec::len)
    }

    /// The column after the last head.
    pub fn end(&self) -> usize {
        self.heads.last().map_or(0, |head| head.columns.end)
    }

    /// As a message lists them.
    pub fn listed(&self) -> String {
        const MOST_LISTED: usize = 30;
        let texts = self.heads.iter().take(MOST_LISTED).map(|head| crate::cells::excerpt(&head.shown()));
        texts.chain((self.heads.len() > MOST_LISTED).then(|| "…".into())).collect::<Vec<_>>().join(", ")
    }

    /// Whether a row names most of the same columns again, as in another language.
    fn recurs(&self, wanted: &[Names], row: &[Label<'_>]) -> bool {
        let other = Self::of_row(wanted, row);
        let start = |headings: &Self, column| headings.best(column).next().map(|head| head.columns.start);
        let same =
            (0..wanted.len()).filter(|it| start(self, *it).is_some_and(|at| start(&other, *it) == Some(at)));
        same.count() * 2 > self.count()
    }
}
