//! Finds the row of headings, and the cells under each.

use std::cmp::Reverse;
use std::sync::Arc;

use countersign_core::located::{Cell, Document, Place, Row, Table};
use countersign_core::numeral::{Notation, narrow};

use super::{Column, TableError, numbers, quoted};

/// How far down a sheet its headings may stand.
const MOST_TITLE_ROWS: usize = 50;
const TOTALS: [&str; 9] =
    ["total", "totals", "grandtotal", "subtotal", "sum", "合计", "总计", "小计", "合計"];

/// The rows that hold data.
pub(super) struct Body<'d> {
    pub found: Vec<String>,
    pub rows: Vec<DataRow<'d>>,
    pub left_out: Vec<String>,
}

pub(super) struct DataRow<'d> {
    pub sheet: Option<Arc<str>>,
    pub number: u32,
    /// One for each column that was asked for.
    pub cells: Vec<Option<&'d Cell>>,
}

/// For each column that was asked for, the headings that name it.
type Layout<'d> = Vec<Vec<&'d Cell>>;

/// The forms of a column's headings, each with which of several such columns is meant.
type Names = Vec<(String, Option<usize>)>;

impl<'d> Body<'d> {
    /// Every sheet that has all the columns of the best one is read.
    pub(super) fn find(document: &'d Document, columns: &[Column]) -> Result<Self, TableError> {
        let names: Vec<Names> = columns.iter().map(names_of).collect();
        let heads: Vec<_> =
            document.tables.iter().filter_map(|table| Some((table, head(table, &names)?))).collect();
        let best = heads.iter().min_by_key(|(_, (_, layout))| Reverse(width(layout)));
        let is_found = |index| {
            best.and_then(|(_, (_, layout))| layout.get(index))
                .is_some_and(|cells: &Vec<_>| !cells.is_empty())
        };
        let (found, absent): (Vec<_>, Vec<_>) =
            columns.iter().enumerate().partition(|(index, _)| is_found(*index));
        let lacking = absent.iter().filter(|(_, column)| column.required || found.is_empty());
        let wanted: Vec<_> =
            lacking.filter_map(|(_, column)| Some(format!("`{}`", column.headings.first()?))).collect();
        if !wanted.is_empty() {
            let row = best.and_then(|(table, (start, _))| table.rows.get(*start));
            let texts: Vec<_> =
                row.iter().flat_map(|row| &row.cells).map(|cell| cell.text.as_str()).collect();
            return Err(TableError::NoColumn { wanted: wanted.join(" or "), found: texts.join(", ") });
        }
        let is_whole = |layout: &Layout| {
            found.iter().all(|(index, _)| layout.get(*index).is_some_and(|cells| !cells.is_empty()))
        };
        let mut body = Self {
            found: found.iter().map(|(_, column)| column.name.clone()).collect(),
            rows: Vec::new(),
            left_out: Vec::new(),
        };
        for (table, (start, first)) in &heads {
            if !is_whole(first) {
                let sheet = table.rows.first().and_then(|row| position(row).0);
                body.left_out.extend(sheet.map(|sheet| format!("sheet {sheet} lacks some of the columns")));
                continue;
            }
            let mut current = first.clone();
            for row in table.rows.iter().skip(start + 1) {
                match layout(row, &names) {
                    // Files that were pasted together repeat their headings, and not always in one order.
                    repeated if is_whole(&repeated) => current = repeated,
                    _ => body.add(row, &current)?,
                }
            }
        }
        Ok(body)
    }

    fn add(&mut self, row: &'d Row, layout: &Layout) -> Result<(), TableError> {
        let (sheet, number) = position(row);
        let cells: Vec<_> =
            layout.iter().map(|headings| cell_under(row, headings)).collect::<Result<_, _>>()?;
        if is_total(row) {
            self.left_out.push(format!("row {number} is a total"));
        } else if cells.iter().all(Option::is_none) {
            self.left_out.push(format!("row {number} has nothing in the columns that are read"));
        } else {
            self.rows.push(DataRow { sheet, number, cells });
        }
        Ok(())
    }
}

/// The row that names the most columns; of equals, the one with the most cells, and then the first.
fn head<'d>(table: &'d Table, names: &[Names]) -> Option<(usize, Layout<'d>)> {
    let rows = table.rows.iter().take(MOST_TITLE_ROWS).enumerate();
    let layouts = rows.map(|(index, row)| (index, row.cells.len(), layout(row, names)));
    let (index, _, layout) = layouts.min_by_key(|(_, cells, layout)| Reverse((width(layout), *cells)))?;
    Some((index, layout))
}

fn layout<'d>(row: &'d Row, names: &[Names]) -> Layout<'d> {
    let forms: Vec<String> = row.cells.iter().map(|cell| form(&cell.text)).collect();
    let headed = |(name, which): &(String, Option<usize>)| {
        let same = row.cells.iter().zip(&forms).filter(|(_, form)| *form == name).zip(1..);
        let cells: Vec<&Cell> = same
            .filter(|(_, count)| which.is_none_or(|which| which == *count))
            .map(|((cell, _), _)| cell)
            .collect();
        (!cells.is_empty()).then_some(cells)
    };
    names.iter().map(|names| names.iter().find_map(headed).unwrap_or_default()).collect()
}

fn width(layout: &Layout) -> usize {
    layout.iter().filter(|cells| !cells.is_empty()).count()
}

/// A heading may stand twice, as long as its columns do not disagree.
fn cell_under<'d>(row: &'d Row, headings: &[&Cell]) -> Result<Option<&'d Cell>, TableError> {
    let is_under =
        |cell: &&Cell| headings.iter().any(|heading| heading.columns.contains(&cell.columns.start));
    let mut cells = row.cells.iter().filter(is_under);
    let Some(first) = cells.next() else { return Ok(None) };
    match cells.find(|other| other.text != first.text).zip(headings.first()) {
        Some((other, heading)) => {
            Err(TableError::Doubled { heading: heading.text.clone(), cells: quoted([first, other]) })
        }
        None => Ok(Some(first)),
    }
}

/// A word for a total, and nothing but numbers after it. A supplier may be called Total too.
fn is_total(row: &Row) -> bool {
    let is_number = |cell: &Cell| {
        [Notation::Point, Notation::Comma].into_iter().any(|it| numbers::amount(&cell.text, it).is_some())
    };
    row.cells.split_first().is_some_and(|(label, rest)| {
        TOTALS.contains(&form(&label.text).as_str()) && !rest.is_empty() && rest.iter().all(is_number)
    })
}

fn position(row: &Row) -> (Option<Arc<str>>, u32) {
    match row.cells.first().map(|cell| &cell.place) {
        Some(Place::Cell { sheet, row, .. }) => (sheet.clone(), row + 1),
        _ => (Some(format!("page {}", row.page).into()), u32::try_from(row.line + 1).unwrap_or(u32::MAX)),
    }
}

fn names_of(column: &Column) -> Names {
    let numbered = |heading: &str| {
        let (name, which) = heading.rsplit_once('#')?;
        Some((form(name), Some(which.parse().ok()?)))
    };
    column
        .headings
        .iter()
        .flat_map(|heading| [Some((form(heading), None)), numbered(heading)])
        .flatten()
        .collect()
}

/// What is left of a heading without its case, spaces and punctuation.
fn form(heading: &str) -> String {
    heading.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
