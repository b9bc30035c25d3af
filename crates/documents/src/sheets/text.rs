//! Tables in a text file: with separators, or in markup.

use countersign_core::located::{Document, Separated};

use super::{Book, html, xml};
use crate::{Cause, Delimited, cells, decoding};

pub(crate) fn read(bytes: &[u8]) -> Result<Document, Cause> {
    if !decoding::is_markup(bytes) {
        return separated(bytes);
    }
    let text = decoding::decode(bytes)?;
    // A spreadsheet's web page names the namespace too, but has no such element.
    let is_workbook =
        text.contains(xml::NAMESPACE) && ["<Workbook", "<ss:Workbook"].iter().any(|tag| text.contains(tag));
    if is_workbook { xml::read(&text) } else { html::read(&text) }
}

fn separated(bytes: &[u8]) -> Result<Document, Cause> {
    let (mut book, mut text, mut widths) = (Book::default(), Delimited::new(bytes, true)?, Vec::new());
    while let Some(block) = text.block()? {
        for row in block.iter() {
            let before = book.cells;
            for (cell, column) in row.cells().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
                book.add_cell((row.number - 1, column), &cells::bare(cell).replace('\r', "\n"), false)?;
            }
            widths.extend((book.cells > before).then(|| row.width()));
        }
    }
    book.end_sheet(None, &[])?;
    if let Some(table) = book.document.tables.first_mut() {
        table.separated = Some(Separated { separator: text.separator(), widths });
    }
    Ok(book.document)
}
