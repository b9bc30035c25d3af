//! Finds the row of headings, below any titles, and each of a table's columns in it.

use countersign_documents::{Row, Rows};

use crate::catalogue::{Column, Table, plain_heading};

const MOST_TITLE_ROWS: usize = 50;

#[derive(Debug)]
pub(crate) struct Heading {
    pub row: u32,
    /// Without the empty ones at the end.
    pub names: Vec<String>,
    /// How many cells the row has.
    pub width: usize,
    /// For each of the table's columns, every position at which it stands.
    found: Vec<Vec<usize>>,
}

impl Heading {
    /// The first row that has the most of the table's columns.
    pub(crate) fn find(table: &Table, rows: &Rows) -> Option<Self> {
        let rows = rows.iter().filter(|row| !row.cells().all(|cell| cell.trim().is_empty()));
        let candidates = rows.take(MOST_TITLE_ROWS).map(|row| Self::of(table, row));
        candidates.min_by_key(|heading| heading.found.iter().filter(|found| found.is_empty()).count())
    }

    fn of(table: &Table, row: Row<'_>) -> Self {
        let mut names: Vec<String> = row.cells().map(|cell| unquoted(cell.trim()).into()).collect();
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        let plain: Vec<String> = names.iter().map(|name| plain_heading(name)).collect();
        let positions = |column: &Column| {
            (0..).zip(&plain).filter(|(_, name)| column.headings.contains(name)).map(|(at, _)| at).collect()
        };
        Self {
            row: row.number,
            names,
            width: row.width(),
            found: table.columns.iter().map(positions).collect(),
        }
    }

    /// The first of these words that a row above the headings holds, and that row's number.
    pub(crate) fn title_with<'a>(&self, words: &'a [String], rows: &Rows) -> Option<(u32, &'a str)> {
        rows.iter().take_while(|row| row.number < self.row).find_map(|row| {
            let title = plain_heading(&row.cells().collect::<String>());
            let word = words.iter().find(|word| title.contains(plain_heading(word).as_str()))?;
            Some((row.number, word.as_str()))
        })
    }

    pub(crate) fn position(&self, column: usize) -> Option<usize> {
        self.found.get(column)?.first().copied()
    }

    pub(crate) fn missing<'a>(&self, table: &'a Table) -> impl Iterator<Item = &'a Column> {
        let columns = table.columns.iter().zip(&self.found);
        columns.filter(|(column, found)| found.is_empty() && !column.optional).map(|(column, _)| column)
    }

    pub(crate) fn repeated<'a>(&self, table: &'a Table) -> impl Iterator<Item = &'a Column> {
        table.columns.iter().zip(&self.found).filter(|(_, found)| found.len() > 1).map(|(column, _)| column)
    }
}

/// A file that quotes no value may still quote a heading.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text)
}
