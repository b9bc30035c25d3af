//! Workbooks in the zipped XML format.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use countersign_core::located::Document;

use super::{Book, NOT_CALCULATED, value};
use crate::{Cause, archive};

pub(crate) fn read(bytes: &[u8]) -> Result<Document, Cause> {
    archive::check(&mut archive::open(bytes)?)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(Cause::damaged)?;
    let mut book = Book::default();
    for sheet in workbook.sheets_metadata().to_vec() {
        let damaged = |error| Cause::Damaged(format!("sheet {}: {error}", sheet.name));
        let mut merged = Vec::new();
        if sheet.typ == SheetType::WorkSheet {
            merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
            let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                let text = match cell.value {
                    // Some programs write formulas and leave the sums to whoever opens the file.
                    DataRef::Empty if cell.formula.is_some() => NOT_CALCULATED.to_owned(),
                    content => value::text(content.into()),
                };
                book.add_cell(cell.pos, &text, sheet.visible != SheetVisible::Visible)?;
            }
        }
        book.end_sheet(Some(&sheet.name), &merged)?;
    }
    Ok(book.document)
}
