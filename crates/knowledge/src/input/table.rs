//! A passage in each row.
//!
//! With a `text` column, the columns are a passage's fields. Any other table is somebody's own list, whose
//! `class` or `from` may mean anything, so each row is written out under its headings.

use std::collections::{BTreeSet, HashSet};

use countersign_core::located::{Cell, Document, Place, Row, Table};

use super::fields::{Field, finish};
use super::{Input, stem};
use crate::error::{Error, Result};
use crate::passage::{Passage, Source};

/// How far down the headings may stand, below titles and notes.
const HEADING_ROWS: usize = 20;

pub(super) fn read(file: &str, document: &Document) -> Result<Input> {
    let (mut passages, mut ignored) = (Vec::new(), BTreeSet::new());
    for table in &document.tables {
        let Some((headings, rows)) = split(table) else { continue };
        let has_fields = column(headings, Field::Text).is_some();
        let id_column = column(headings, Field::Id);
        let mut first_cells = HashSet::new();
        let is_keyed = rows.iter().all(|row| first_cells.insert(row.cells.first().map(|cell| &cell.text)));
        for row in rows.iter().filter(|row| !texts(row).eq(texts(headings))) {
            let Some(first) = row.cells.first() else { continue };
            let source = Source { file: file.into(), place: first.place.to_string() };
            let mut passage = Passage { source: source.clone(), ..Passage::default() };
            if id_column.is_none() {
                let key = if is_keyed && !has_fields {
                    sheet_of(first) + first.text.trim()
                } else {
                    source.place.clone()
                };
                passage.id = format!("{}#{key}", stem(file));
            }
            let mut lines = Vec::new();
            for cell in &row.cells {
                let heading = heading_of(cell, headings);
                let at_cell =
                    |cause| Error::at(&Source { file: file.into(), place: cell.place.to_string() }, cause);
                match heading.and_then(Field::named).filter(|field| has_fields || *field == Field::Id) {
                    Some(field) => field.set(&mut passage, &cell.text).map_err(at_cell)?,
                    None if has_fields => drop(ignored.insert(heading.unwrap_or("(no heading)").to_owned())),
                    None => lines
                        .push(heading.map_or_else(|| cell.text.clone(), |it| format!("{it}: {}", cell.text))),
                }
            }
            if !has_fields {
                passage.text = lines.join("\n");
            }
            passages.push(finish(passage).map_err(|cause| Error::at(&source, cause))?);
        }
    }
    Ok(Input::ignoring(file, passages, ignored))
}

/// The row of headings, and the rows below it.
fn split(table: &Table) -> Option<(&Row, &[Row])> {
    let top = || table.rows.iter().take(HEADING_ROWS);
    let widest = top().map(|row| row.cells.len()).max()?;
    let named = top().position(|row| column(row, Field::Text).or_else(|| column(row, Field::Id)).is_some());
    let wide = || top().position(|row| row.cells.len() * 2 > widest);
    table.rows.get(named.or_else(wide)?..)?.split_first()
}

fn column(headings: &Row, field: Field) -> Option<&Cell> {
    headings.cells.iter().find(|cell| Field::named(&cell.text) == Some(field))
}

fn heading_of<'r>(cell: &Cell, headings: &'r Row) -> Option<&'r str> {
    let heading = headings.cells.iter().find(|heading| heading.columns.contains(&cell.columns.start));
    heading.map(|heading| heading.text.trim())
}

fn texts(row: &Row) -> impl Iterator<Item = &str> {
    row.cells.iter().map(|cell| cell.text.as_str())
}

fn sheet_of(cell: &Cell) -> String {
    match &cell.place {
        Place::Cell { sheet: Some(sheet), .. } => format!("{sheet}!"),
        _ => String::new(),
    }
}
