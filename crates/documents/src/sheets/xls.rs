//! Workbooks in the older binary format, and the other Office files that share its container.

use std::io::Cursor;

use calamine::{Reader, SheetVisible, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;
use countersign_core::located::Document;

use super::{Book, value};
use crate::{Cause, Limit};

const SECTOR_BYTES: usize = 512;

pub(crate) fn read(bytes: &[u8]) -> Result<Document, Cause> {
    let broken = |error: String| {
        if bytes.len().is_multiple_of(SECTOR_BYTES) { Cause::Damaged(error) } else { Cause::Truncated }
    };
    let mut options = XlsOptions::default();
    // The library keeps every cell between the filled ones, for values and again for formulas.
    options.max_cells = Limit::SpannedCells.most();
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::Password => Cause::PasswordProtected,
        XlsError::CellLimitExceeded { .. } => Cause::Over(Limit::SpannedCells),
        error => other_content(bytes).unwrap_or_else(|| broken(error.to_string())),
    })?;
    let mut book = Book::default();
    for sheet in workbook.sheets_metadata().to_vec() {
        let damaged = |error| Cause::Damaged(format!("sheet {}: {error}", sheet.name));
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, content) in range.used_cells() {
            let position = (top + row as u32, left + column as u32);
            book.add_cell(position, &value::text(content.clone()), sheet.visible != SheetVisible::Visible)?;
        }
        book.end_sheet(
            Some(&sheet.name),
            &workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?,
        )?;
    }
    Ok(book.document)
}

/// What a sound container holds instead of a workbook. Office wraps any file that has a password in one.
pub(crate) fn other_content(bytes: &[u8]) -> Option<Cause> {
    let container = CompoundFile::open(Cursor::new(bytes)).ok()?;
    if container.exists("EncryptedPackage") {
        Some(Cause::PasswordProtected)
    } else if container.exists("WordDocument") {
        Some(Cause::Unsupported("an old Word document (DOC), which Word can save as DOCX".to_owned()))
    } else {
        let has_workbook = container.exists("Workbook") || container.exists("Book");
        (!has_workbook).then(|| Cause::Unsupported("an Office file that is not a workbook".to_owned()))
    }
}
