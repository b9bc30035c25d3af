//! Text with separators.

use countersign_core::located::Document;

use super::Book;
use crate::{Cause, Delimited};

pub(crate) fn read(bytes: &[u8]) -> Result<Document, Cause> {
    let (mut book, mut text) = (Book::default(), Delimited::new(bytes, true)?);
    while let Some(block) = text.block()? {
        for row in block.iter() {
            for (cell, column) in row.cells().zip(0..) {
                book.add_cell((row.number - 1, column), &cell.replace('\r', "\n"), false)?;
            }
        }
    }
    book.end_sheet(None, &[])?;
    Ok(book.document)
}
