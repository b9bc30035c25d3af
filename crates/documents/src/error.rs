//! Why a file could not be read.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ReadError {
    pub file: String,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("the file is truncated: its end is missing; download or copy it again")]
    Truncated,
    #[error("the file is password-protected; supply a copy that opens without a password")]
    PasswordProtected,
    #[error("unsupported format: {0}; supply a PDF, DOCX, XLSX, XLS, CSV or text file")]
    Unsupported(String),
    #[error("the file is a workbook, not running text; supply a DOCX, PDF, Markdown or text file")]
    Workbook,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the file has no text: its pages are scanned pictures; supply the original")]
    Scanned,
    #[error("the file has no readable text: its fonts do not say which characters they draw")]
    Garbled,
    #[error(
        "the file has no text: its pages are scanned or garbled, and there are no OCR models to read them; run `countersign ocr fetch`, or supply the original"
    )]
    NeedsOcr,
    #[error("the file has no text that OCR can make out: it is handwritten, too poor a copy, or no document")]
    Illegible,
    #[error("{0}")]
    Ocr(String),
    #[error("the file has no visible text")]
    Blank,
    #[error("there is no such page: the file has {pages} that can be drawn")]
    NoSuchPage { pages: u32 },
    #[error("the file is over the limit of {0}")]
    Over(Limit),
    #[error("reading timed out after {0:?}")]
    TimedOut(Duration),
    #[error("the reader crashed on this file: {0}")]
    Crashed(String),
    #[error("the reader could not be started: {0}")]
    NotStarted(String),
    /// What a [`Conversion`](crate::Conversion) says of the file.
    #[error("{0}")]
    Refused(String),
}

impl Cause {
    pub(crate) fn damaged(detail: impl fmt::Display) -> Self {
        Self::Damaged(detail.to_string())
    }
}

/// A stated bound on input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    FileBytes,
    Pages,
    ScannedPages,
    Pixels,
    GlyphsOnPage,
    Cells,
    SpannedCells,
    Paragraphs,
    Elements,
    Nesting,
    ExpandedBytes,
    MemoryBytes,
    Rows,
    RowBytes,
    Columns,
    CellBytes,
}

const MEBIBYTE: usize = 1 << 20;

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::FileBytes => 200 * MEBIBYTE,
            Self::Pages => 5_000,
            Self::ScannedPages => 1_000,
            Self::Pixels => 120_000_000,
            Self::GlyphsOnPage => 500_000,
            Self::Cells => 2_000_000,
            Self::SpannedCells => 4_000_000,
            Self::Paragraphs => 1_000_000,
            Self::Elements => 10_000_000,
            Self::Nesting => 200,
            Self::ExpandedBytes => 500 * MEBIBYTE,
            Self::MemoryBytes => 2_048 * MEBIBYTE,
            Self::Rows => 1_000_000_000,
            Self::RowBytes => 16 * MEBIBYTE,
            Self::Columns => 16_384,
            Self::CellBytes => MEBIBYTE,
        }
    }

    pub fn check(self, count: usize) -> Result<(), Cause> {
        if count > self.most() { Err(Cause::Over(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, mebibytes) = (self.most(), self.most() / MEBIBYTE);
        match self {
            Self::FileBytes => write!(f, "{mebibytes} MiB"),
            Self::Pages => write!(f, "{most} pages or sheets"),
            Self::ScannedPages => write!(f, "{most} pages to read by OCR"),
            Self::Pixels => write!(f, "{} million pixels in one picture", most / 1_000_000),
            Self::GlyphsOnPage => write!(f, "{most} characters on one page"),
            Self::Cells => write!(f, "{most} cells"),
            Self::SpannedCells => {
                write!(f, "{most} cells in an XLS file, empty ones included; save it as XLSX")
            }
            Self::Paragraphs => write!(f, "{most} paragraphs or lines"),
            Self::Elements => write!(f, "{most} XML elements in one part"),
            Self::Nesting => write!(f, "{most} XML elements inside each other"),
            Self::ExpandedBytes => write!(f, "{mebibytes} MiB once unpacked"),
            Self::MemoryBytes => write!(f, "{mebibytes} MiB of memory to read it"),
            Self::Rows => write!(f, "{most} rows"),
            Self::RowBytes => write!(f, "{mebibytes} MiB in one row"),
            Self::Columns => write!(f, "{most} columns"),
            Self::CellBytes => write!(f, "{mebibytes} MiB in one cell"),
        }
    }
}
