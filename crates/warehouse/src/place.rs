//! Where a row came from. Two hidden columns carry that through every layer.

use std::fmt;
use std::sync::Arc;

use countersign_core::located::Place;
use countersign_core::{FileRef, Source};
use datafusion::arrow::datatypes::{DataType, Field};

/// The position of the row's source in the upper half, and its number there in the lower.
pub(crate) const ROW: &str = "#row";
/// The row's key, as text.
pub(crate) const KEY: &str = "#key";

pub(crate) fn hidden_fields() -> [Field; 2] {
    [Field::new(ROW, DataType::UInt64, true), Field::new(KEY, DataType::Utf8View, true)]
}

pub(crate) fn row_id(source: usize, row: u32) -> u64 {
    (source as u64) << 32 | u64::from(row)
}

pub(crate) fn source_and_row(id: u64) -> (usize, u32) {
    ((id >> 32) as usize, id as u32)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowPlace {
    pub file: FileRef,
    pub sheet: Option<Arc<str>>,
    /// As a spreadsheet shows it.
    pub row: u32,
}

impl RowPlace {
    /// The whole row, which a spreadsheet calls `12:12`.
    pub fn source(&self, quote: impl Into<String>) -> Source {
        let sheet = self.sheet.as_ref().map(|sheet| format!("{sheet}!")).unwrap_or_default();
        Source { cell: Some(format!("{sheet}{0}:{0}", self.row)), ..self.cell(0, quote) }
    }

    pub(crate) fn cell(&self, column: usize, quote: impl Into<String>) -> Source {
        let (sheet, row) = (self.sheet.clone(), self.row.saturating_sub(1));
        Source::new(&self.file, &Place::Cell { sheet, row, column: column as u32 }, quote)
    }
}

impl fmt::Display for RowPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sheet = self.sheet.as_ref().map(|sheet| format!("!{sheet}")).unwrap_or_default();
        write!(f, "{}{sheet} row {}", self.file.name, self.row)
    }
}
