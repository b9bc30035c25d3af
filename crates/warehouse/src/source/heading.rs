//! A table's columns among the headings of a file.

use countersign_documents::Rows;
use countersign_documents::headings::{Headings, MOST_TITLE_ROWS, Names};

use crate::catalogue::{Column, Table};

#[derive(Debug)]
pub(crate) struct Heading {
    /// The lower, if the headings take two rows.
    pub row: u32,
    /// By position, without the empty ones at the end.
    pub names: Vec<String>,
    /// How many cells the row has.
    pub width: usize,
    pub found: Headings,
    /// For each of the table's columns.
    positions: Vec<Option<usize>>,
}

impl Heading {
    pub(crate) fn find(table: &Table, start: &Rows) -> Option<Self> {
        let filled = start.iter().map(|row| (row, row.labels())).filter(|(_, labels)| !labels.is_empty());
        let (rows, labels): (Vec<_>, Vec<_>) = filled.take(MOST_TITLE_ROWS + 2).unzip();
        let wanted: Vec<Names> = table.columns.iter().map(|column| column.headings.clone()).collect();
        let found = Headings::find(&wanted, &labels)?;
        let mut names = vec![String::new(); found.end()];
        for head in &found.heads {
            names.get_mut(head.columns.start).into_iter().for_each(|name| name.clone_from(&head.text));
        }
        let positions =
            (0..wanted.len()).map(|column| Some(found.best(column).next()?.columns.start)).collect();
        let last = rows.get(found.rows.end - 1)?;
        Some(Self { row: last.number, width: last.width().max(names.len()), names, found, positions })
    }

    pub(crate) fn position(&self, column: usize) -> Option<usize> {
        *self.positions.get(column)?
    }

    pub(crate) fn missing<'a>(&self, table: &'a Table) -> impl Iterator<Item = &'a Column> {
        let columns = table.columns.iter().zip(&self.positions);
        columns.filter(|(column, at)| at.is_none() && !column.optional).map(|(column, _)| column)
    }

    pub(crate) fn repeated<'a>(&self, table: &'a Table) -> impl Iterator<Item = &'a Column> {
        (0..).zip(&table.columns).filter(|(index, _)| self.found.rivals(*index) > 1).map(|(_, column)| column)
    }
}
