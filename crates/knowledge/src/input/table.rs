//! A passage in each row.
//!
//! With a `text` column, the columns are a passage's fields. Any other table is somebody's own list, whose
//! `class` or `from` may mean anything, so each row is written out under its headings.

use std::collections::HashSet;

use countersign_core::located::{Cell, Document, Place, Row, Table};
use countersign_documents::cells::{self, DateOrder, OrderShown};
use countersign_documents::headings::MOST_TITLE_ROWS;

use super::fields::{Field, finish};
use super::{Input, NOT_KEPT, stem};
use crate::error::{Error, Result};
use crate::passage::{Passage, Source};

pub(super) fn read(file: &str, document: &Document) -> Result<Input> {
    let mut input = Input { file: file.into(), passages: Vec::new(), warnings: Vec::new() };
    for (headings, rows) in document.tables.iter().filter_map(split) {
        let has_fields = column(headings, Field::Text).is_some();
        let mut first_cells = HashSet::new();
        let is_keyed = !has_fields && rows.iter().all(|row| first_cells.insert(texts(row).next()));
        let order = date_order(headings, rows);
        for row in rows.iter().filter(|row| !texts(row).eq(texts(headings))) {
            let Some(first) = row.cells.first() else { continue };
            let mut passage = read_row(file, row, headings, has_fields, order)?;
            passage.source = source(file, first);
            if column(headings, Field::Id).is_none() {
                let key =
                    if is_keyed { sheet_of(first) + first.text.trim() } else { first.place.to_string() };
                passage.id = format!("{}#{key}", stem(file));
            }
            input.passages.push(finish(passage).map_err(|cause| Error::at(&source(file, first), cause))?);
        }
        if has_fields {
            input.warn(NOT_KEPT, texts(headings).filter(|heading| Field::named(heading).is_none()));
        } else {
            let is_label = |heading: &&str| Field::named(heading).is_some_and(|field| field != Field::Id);
            input.warn(
                "with no `text` column, these are only words of each passage",
                texts(headings).filter(is_label),
            );
        }
    }
    let mut empty = input.passages.iter().filter(|passage| passage.text.trim().is_empty());
    if let Some(first) = empty.next() {
        let (count, place) = (1 + empty.count(), &first.source.place);
        input.warnings.push(format!("{file}: rows with no text: {count}, the first at {place}"));
    }
    Ok(input)
}

fn read_row(
    file: &str,
    row: &Row,
    headings: &Row,
    has_fields: bool,
    order: Option<DateOrder>,
) -> Result<Passage> {
    let (mut passage, mut lines) = (Passage::default(), Vec::new());
    for cell in &row.cells {
        let heading = heading_of(cell, headings);
        match heading.and_then(Field::named).filter(|field| has_fields || *field == Field::Id) {
            Some(field @ Field::Tags) => cells::lines(cell)
                .try_for_each(|line| field.set(&mut passage, line))
                .map_err(|it| Error::at(&source(file, cell), it))?,
            Some(field) => {
                let date = field.is_date().then(|| cells::date(&cell.text, order).ok()).flatten();
                let text = date.map_or_else(|| cell.text.clone(), |date| date.to_string());
                field.set(&mut passage, &text).map_err(|it| Error::at(&source(file, cell), it))?
            }
            None => {
                lines.push(heading.map_or_else(|| cell.text.clone(), |it| format!("{it}: {}", cell.text)))
            }
        }
    }
    if !has_fields {
        passage.text = lines.join("\n");
    }
    Ok(passage)
}

fn date_order(headings: &Row, rows: &[Row]) -> Option<DateOrder> {
    let columns = [Field::From, Field::Until].map(|field| column(headings, field));
    let is_date = |cell: &&Cell| columns.iter().flatten().any(|it| it.columns.contains(&cell.columns.start));
    match cells::date_order(
        rows.iter().flat_map(|row| &row.cells).filter(is_date).map(|cell| cell.text.as_str()),
    ) {
        OrderShown::Settled(order) => order,
        OrderShown::Doubtful(_) | OrderShown::Contradictory(..) => None,
    }
}

fn source(file: &str, cell: &Cell) -> Source {
    Source { file: file.into(), place: cell.place.to_string() }
}

/// The row of headings, and the rows below it.
fn split(table: &Table) -> Option<(&Row, &[Row])> {
    let top = || table.rows.iter().take(MOST_TITLE_ROWS);
    let widest = top().map(|row| row.cells.len()).max()?;
    let named = top().position(|row| column(row, Field::Text).or_else(|| column(row, Field::Id)).is_some());
    let wide = || top().position(|row| row.cells.len() * 2 > widest);
    let (first, rest) = table.rows.get(named.or_else(wide)?..)?.split_first()?;
    // A row that groups the columns stands above their own headings, and has gaps.
    let has_gaps = !first.cells.is_sorted_by(|a, b| a.columns.start + 1 == b.columns.start);
    let is_grouping =
        named.is_none() && has_gaps && rest.first().is_some_and(|next| next.cells.len() > first.cells.len());
    if is_grouping { rest.split_first() } else { Some((first, rest)) }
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
