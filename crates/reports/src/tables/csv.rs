//! A table as CSV (RFC 4180).

use countersign_core::numeral::narrow;
use csv::{Terminator, WriterBuilder};

use super::Book;
use crate::cell::{Cell, Content};

/// Without it, Excel reads the file in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) fn write(book: &Book) -> Result<Vec<u8>, String> {
    if book.sheets.len() > 1 {
        return Err("a CSV file holds one sheet".into());
    }
    let mut writer = WriterBuilder::new()
        .flexible(true)
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for line in book.sheets.iter().flat_map(|sheet| &sheet.lines).filter(|line| !line.kind.is_caption()) {
        writer.write_record(line.cells.iter().map(field)).map_err(|error| error.to_string())?;
    }
    writer.into_inner().map_err(|error| error.to_string())
}

fn field(cell: &Cell) -> String {
    let text = cell.content.bare_text();
    let could_run = text.trim_start().starts_with(|c| matches!(narrow(c), '=' | '+' | '-' | '@'));
    if could_run && !matches!(cell.content, Content::Number(_)) { format!("'{text}") } else { text }
}
