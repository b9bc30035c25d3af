#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod cells;
mod docx;
mod errors;
mod flow;
mod isolation;
mod layouts;
mod lines;
mod numbering;
mod outline;
mod pages;
mod pdf;
mod photos;
mod properties;
mod records;
mod ruled;
mod sheets;
mod unruled;
mod visibility;
mod word;

use countersign_core::located::{Document, Table};
use countersign_core::prose::Prose;
use countersign_documents::{Cause, Reader};

fn read(bytes: &[u8]) -> Document {
    Reader::in_process().read("file", bytes).unwrap()
}

fn prose(bytes: &[u8]) -> Prose {
    Reader::in_process().read_prose("file", bytes).unwrap()
}

fn texts(bytes: &[u8]) -> Vec<String> {
    prose(bytes).paragraphs.into_iter().map(|paragraph| paragraph.text).collect()
}

fn refusal(bytes: &[u8]) -> Cause {
    Reader::in_process().read("file", bytes).unwrap_err().cause
}

/// Each row with `|` between its columns, and `<` in those that a cell stretches over.
fn rows(table: &Table) -> Vec<String> {
    let row = |row: &countersign_core::located::Row| {
        let text = |column| match row.cells.iter().find(|cell| cell.columns.contains(&column)) {
            Some(cell) if cell.columns.start == column => cell.text.as_str(),
            Some(_) => "<",
            None => "",
        };
        (0..table.columns).map(text).collect::<Vec<_>>().join("|")
    };
    table.rows.iter().map(row).collect()
}

fn tables(document: &Document) -> Vec<Vec<String>> {
    document.tables.iter().map(rows).collect()
}

/// Each line with `|` between its spans.
fn lines(document: &Document) -> Vec<String> {
    let lines = document.pages.iter().flat_map(|page| &page.lines);
    lines.map(|line| line.spans.iter().map(|span| span.text.as_str()).collect::<Vec<_>>().join("|")).collect()
}
