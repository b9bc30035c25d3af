//! Finds the tables of a document that have the wanted columns.

use std::cmp::Reverse;

use countersign_core::located::{Document, Row, Table};

use super::{Column, Content, TableError};
use crate::headings::{Headings, Label, MOST_TITLE_ROWS, Names};

/// Each table with its headings, and which columns the best of them has.
pub(super) struct Search<'d> {
    pub names: Vec<Names>,
    pub tables: Vec<(&'d Table, Headings)>,
    pub found: Vec<usize>,
    /// Those of them that hold texts or dates.
    pub worded: Vec<usize>,
}

impl<'d> Search<'d> {
    pub(super) fn of(document: &'d Document, columns: &[Column]) -> Result<Self, TableError> {
        let names: Vec<Names> = columns.iter().map(Column::names).collect();
        let headed = |table: &'d Table| {
            let top: Vec<_> = table.rows.iter().take(MOST_TITLE_ROWS + 2).map(labels).collect();
            Some((table, Headings::find(&names, &top)?))
        };
        let tables: Vec<_> = document.tables.iter().filter_map(headed).collect();
        let lacked = |it: &Headings| {
            (0..).zip(columns).filter(|(at, column)| column.required && it.rivals(*at) == 0).count()
        };
        let best = tables.iter().map(|(_, it)| it).min_by_key(|it| (lacked(it), Reverse(it.count())));
        let (found, absent): (Vec<usize>, Vec<usize>) =
            (0..columns.len()).partition(|column| best.is_some_and(|best| best.rivals(*column) > 0));
        let lacking =
            absent.iter().filter_map(|at| columns.get(*at)).filter(|it| it.required || found.is_empty());
        let wanted: Vec<_> =
            lacking.filter_map(|column| Some(format!("`{}`", column.headings.first()?))).collect();
        if wanted.is_empty() {
            let is_worded = |at: &usize| {
                columns
                    .get(*at)
                    .is_some_and(|it| matches!(it.content, Content::Text | Content::List | Content::Date))
            };
            Ok(Self { names, tables, worded: found.iter().copied().filter(is_worded).collect(), found })
        } else {
            Err(TableError::NoColumn {
                wanted: wanted.join(" or "),
                found: best.map(Headings::listed).unwrap_or_default(),
            })
        }
    }

    pub(super) fn is_whole(&self, headings: &Headings) -> bool {
        self.found.iter().all(|column| headings.rivals(*column) > 0)
    }

    pub(super) fn found_names(&self, columns: &[Column]) -> Vec<String> {
        self.found.iter().filter_map(|at| Some(columns.get(*at)?.name.clone())).collect()
    }
}

pub(super) fn labels(row: &Row) -> Vec<Label<'_>> {
    row.cells.iter().map(|cell| Label { columns: cell.columns.clone(), text: &cell.text }).collect()
}
