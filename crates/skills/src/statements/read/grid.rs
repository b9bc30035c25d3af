//! Which columns of a block hold labels, note references and amounts, and the lines that they make.

use std::collections::BTreeSet;
use std::ops::Range;

use countersign_core::Decimal;
use countersign_core::located::{Cell, Place, Row};

use super::amounts;
use super::blocks::Block;
use super::facts::{Facts, only};
use crate::statements::chart::{Chart, Mark};
use crate::statements::filing::Line;

/// A block with more columns of amounts than this is a data table.
const MOST_COLUMNS: usize = 40;

#[derive(Debug)]
pub(super) struct Grid {
    /// The table's columns that hold amounts, from left to right.
    pub(super) amounts: Vec<usize>,
    notes: BTreeSet<usize>,
    /// A two-sided balance sheet has two.
    pub(super) sides: Vec<Range<usize>>,
}

impl Grid {
    pub(super) fn of(block: &Block, chart: &Chart) -> Option<Self> {
        let used: BTreeSet<usize> = block.body.iter().flat_map(|row| &row.cells).map(column_of).collect();
        if used.len() > 3 * MOST_COLUMNS {
            return None;
        }
        let mut grid = Self { amounts: Vec::new(), notes: BTreeSet::new(), sides: Vec::new() };
        let mut start = 0;
        for &column in &used {
            let cells: Vec<&Cell> = cells_in(&block.body, column).collect();
            let numbers =
                cells.iter().filter(|cell| amounts::value(&cell.text, block.notation).is_some()).count();
            let side_has_amounts = grid.amounts.last().is_some_and(|last| *last >= start);
            if is_for_notes(block, column, &cells, chart) {
                grid.notes.insert(column);
            } else if numbers * 2 >= cells.len() || is_spoilt(block, column, &cells, chart) {
                grid.amounts.push(column);
            } else if side_has_amounts && cells.iter().any(|cell| chart.is_account(&cell.text)) {
                grid.sides.push(start..column);
                start = column;
            }
        }
        grid.sides.push(start..usize::MAX);
        grid.sides.retain(|side| grid.amounts.iter().any(|column| side.contains(column)));
        (1..=MOST_COLUMNS).contains(&grid.amounts.len()).then_some(grid)
    }

    /// The lines of one side, with an amount for each of `columns`.
    pub(super) fn lines(
        &self,
        block: &Block,
        side: &Range<usize>,
        columns: &[usize],
        chart: &Chart,
    ) -> Vec<Line> {
        // A label alone, just above the first amounts, opens a section.
        let is_label = |row: &&&Row| row.cells.iter().all(|cell| !self.amounts.contains(&column_of(cell)));
        let opening = block.head.len() - block.head.iter().rev().take_while(is_label).count();
        let first_amount = self.amounts.iter().copied().find(|column| side.contains(column)).unwrap_or(0);
        let line = |row: &&Row| {
            let cells: Vec<&Cell> =
                row.cells.iter().filter(|cell| side.contains(&cell.columns.start)).collect();
            let amount = |column: &usize| {
                cells
                    .iter()
                    .filter(|cell| column_of(cell) == *column)
                    .find_map(|cell| amounts::read(cell, block.notation))
            };
            let mut amounts: Vec<_> = columns.iter().map(amount).collect();
            let is_unreadable = |column: &usize| {
                amount(column).is_none() && cells.iter().any(|cell| column_of(cell) == *column)
            };
            let unreadable = columns.iter().enumerate().filter(|(_, column)| is_unreadable(column));
            if amounts.iter().all(Option::is_none) {
                amounts.clear();
            }
            let words: Vec<&str> = (cells.iter().filter(|cell| cell.columns.start < first_amount))
                .filter(|cell| {
                    !self.notes.contains(&column_of(cell))
                        && amounts::value(&cell.text, block.notation).is_none()
                })
                .map(|cell| cell.text.as_str())
                .collect();
            let line = Line {
                label: label(&words, chart),
                page: row.page,
                place: extent(&cells)?,
                amounts,
                unreadable: unreadable.map(|(index, _)| index).collect(),
                unit: unit(&words, chart),
            };
            (line.has_amounts() || !line.label.is_empty()).then_some(line)
        };
        block.head.iter().skip(opening).chain(&block.body).filter_map(line).collect()
    }
}

/// Whether a side stands to the right of another, whose rows may have run out.
pub(super) fn is_right_half(block: &Block, side: &Range<usize>) -> bool {
    let first = |rows: &[&Row]| rows.iter().flat_map(|row| &row.cells).map(|cell| cell.columns.start).min();
    side.start > 0 || first(&block.body) > first(&block.head).map(|column| column + 1).or(Some(usize::MAX))
}

/// A number that is merged over several columns is set against the last; a label starts in the first.
fn column_of(cell: &Cell) -> usize {
    if cell.columns.len() > 1 && amounts::is_figure(&cell.text) {
        cell.columns.end - 1
    } else {
        cell.columns.start
    }
}

pub(super) fn cells_in<'a>(rows: &'a [&'a Row], column: usize) -> impl Iterator<Item = &'a Cell> {
    rows.iter().flat_map(|row| &row.cells).filter(move |cell| column_of(cell) == column)
}

/// A period's column of errors or text is kept, or the period before would pass for the latest.
fn is_spoilt(block: &Block, column: usize, cells: &[&Cell], chart: &Chart) -> bool {
    let mut above =
        block.head.iter().flat_map(|row| &row.cells).filter(|cell| cell.columns == (column..column + 1));
    let is_period = |facts: Facts| facts.names_period() && facts.is_understood();
    column > 0
        && above.any(|cell| is_period(Facts::of(&cell.text, chart)))
        && cells.iter().any(|cell| cell.text.contains(char::is_alphabetic))
        && !cells.iter().any(|cell| chart.is_account(&cell.text))
}

/// Headed as notes or line numbers, or unheaded beside headed columns and full of short references.
fn is_for_notes(block: &Block, column: usize, cells: &[&Cell], chart: &Chart) -> bool {
    let heads = || block.head.iter().flat_map(|row| &row.cells);
    let above: Vec<Facts> = (heads().filter(|cell| cell.columns.contains(&column)))
        .filter(|cell| cell.columns.len() == 1)
        .map(|cell| Facts::of(&cell.text, chart))
        .collect();
    // On a page with no references, their heading may have slipped under the first period's.
    if above.iter().any(Facts::names_period)
        && cells.iter().filter(|cell| amounts::is_figure(&cell.text)).count() * 2 > cells.len()
    {
        return false;
    }
    if above.last().is_some_and(|facts| {
        facts.has(Mark::NoteColumn) && facts.unknown_words() <= 2 && !facts.names_period()
    }) {
        return !cells.iter().any(|cell| chart.is_account(&cell.text));
    }
    if above.iter().any(Facts::names_period) || cells.iter().any(|cell| chart.is_account(&cell.text)) {
        return false;
    }
    let is_reference = |cell: &&Cell| {
        cell.text.chars().count() <= 14
            && cell.text.contains(|c: char| c.is_ascii_digit())
            && !cell.text.starts_with(['-', '$'])
            && cell.text.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() <= 2)
    };
    let is_followed = block
        .body
        .iter()
        .flat_map(|row| &row.cells)
        .any(|cell| cell.columns.start > column && amounts::is_figure(&cell.text));
    let is_under_heading = heads()
        .any(|cell| cell.columns.len() > 1 && cell.columns.start > 0 && cell.columns.contains(&column));
    above.iter().any(|facts| facts.has(Mark::NoteColumn) && facts.unknown_words() <= 2)
        || above.is_empty() && !is_under_heading && is_followed && cells.iter().all(is_reference)
}

/// A label may be spread over cells, or stand beside a translation, a category or a unit.
fn label(words: &[&str], chart: &Chart) -> String {
    let joined = words.join(" ");
    if words.len() < 2 || chart.is_account(&joined) {
        return joined;
    }
    words.iter().rev().find(|text| chart.is_account(text)).map_or(joined, |text| (*text).to_owned())
}

/// A unit in brackets after the label, or in a cell of its own.
fn unit(words: &[&str], chart: &Chart) -> Option<Decimal> {
    let asides =
        words.iter().flat_map(|text| text.split(['(', '（']).skip(1)).chain(words.iter().skip(1).copied());
    only(
        asides
            .map(|aside| Facts::of(aside, chart))
            .filter(Facts::is_understood)
            .flat_map(|facts| facts.units),
    )
}

/// The box around some cells of a row, or the first of them in a sheet.
pub(super) fn extent(cells: &[&Cell]) -> Option<Place> {
    around(cells.iter().map(|cell| &cell.place))
}

pub(super) fn around<'a>(places: impl Iterator<Item = &'a Place>) -> Option<Place> {
    places.cloned().reduce(|whole, place| whole.with(&place).unwrap_or(whole))
}
