//! Workbooks and CSV files, whose cells are given. Each sheet is one page and one table.

mod html;
pub(crate) mod text;
mod value;
pub(crate) mod xls;
pub(crate) mod xlsx;
mod xml;

use std::collections::HashMap;
use std::sync::Arc;

use calamine::Dimensions;
use countersign_core::located::{Cell, Document, Line, Page, Place, Row, Span, Table};

use crate::text::{append, normalise};
use crate::{Cause, Limit};

pub(crate) const NOT_CALCULATED: &str = "#NOT CALCULATED";

/// Whether a file that starts so must be read whole, and cannot be streamed as text with separators.
pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
        || start.starts_with(b"\xD0\xCF\x11\xE0")
        || crate::decoding::is_markup(start)
}

/// A filled cell.
struct Entry {
    row: u32,
    column: u32,
    text: String,
    breaks: Vec<usize>,
    is_hidden: bool,
}

/// Builds a document sheet by sheet, from filled cells only, so that empty space costs nothing.
#[derive(Default)]
struct Book {
    document: Document,
    entries: Vec<Entry>,
    cells: usize,
    text_bytes: usize,
}

impl Book {
    fn add_cell(&mut self, (row, column): (u32, u32), content: &str, is_hidden: bool) -> Result<(), Cause> {
        Limit::CellBytes.check(content.len()).and(Limit::Columns.check(column as usize + 1))?;
        let mut text = String::with_capacity(content.len());
        content.chars().for_each(|c| normalise(c, |c| text.push(c)));
        let mut breaks = Vec::new();
        let text = text.trim().lines().map(str::trim).filter(|line| !line.is_empty()).fold(
            String::new(),
            |mut text, line| {
                breaks.extend((!text.is_empty()).then_some(text.len()));
                append(&mut text, line);
                text
            },
        );
        if !text.is_empty() {
            self.cells += 1;
            // Many cells can share one long string.
            self.text_bytes += text.len();
            self.entries.push(Entry { row, column, text, breaks, is_hidden });
        }
        Limit::Cells.check(self.cells).and(Limit::ExpandedBytes.check(self.text_bytes))
    }

    /// Makes a page of the cells added since the last one.
    fn end_sheet(&mut self, name: Option<&str>, merged: &[Dimensions]) -> Result<(), Cause> {
        Limit::Pages.check(self.document.pages.len() + 1)?;
        let sheet = name.map(Arc::<str>::from);
        let merged: HashMap<(u32, u32), u32> =
            merged.iter().map(|range| (range.start, range.end.1)).collect();
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_by_key(|entry| (entry.row, entry.column));
        entries.dedup_by_key(|entry| (entry.row, entry.column));
        let span = |entry: &Entry| Span {
            text: entry.text.clone(),
            place: Place::Cell { sheet: sheet.clone(), row: entry.row, column: entry.column },
        };
        let hidden = entries.extract_if(.., |entry| entry.is_hidden).map(|entry| span(&entry)).collect();
        let number = self.document.pages.len() as u32 + 1;
        let mut page = Page { number, sheet: sheet.clone(), hidden, ..Page::default() };

        let width = entries.iter().map(|entry| entry.column as usize + 1).max().unwrap_or(0);
        let mut table = Table { columns: width, ..Table::default() };
        for row in entries.chunk_by(|a, b| a.row == b.row) {
            let cell = |(index, entry): (usize, &Entry)| {
                let next = row.get(index + 1).map_or(width, |next| next.column as usize);
                let last = merged
                    .get(&(entry.row, entry.column))
                    .map_or(entry.column, |last| entry.column.max(*last));
                let Span { text, place } = span(entry);
                let columns = entry.column as usize..(last as usize + 1).min(next);
                Cell { columns, text, breaks: entry.breaks.clone(), place }
            };
            let cells: Vec<Cell> = row.iter().enumerate().map(cell).collect();
            table.rows.push(Row { page: number, line: page.lines.len(), cells });
            page.lines.push(Line { spans: row.iter().map(span).collect() });
        }
        self.document.pages.push(page);
        self.document.tables.extend((!table.rows.is_empty()).then_some(table));
        Ok(())
    }
}
