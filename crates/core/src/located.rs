//! Text and tables that know where in a file they stand.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// Every page, or every sheet, in order, whether or not it could be read.
    pub pages: Vec<Page>,
    /// In reading order. The text of a table is also among the lines of its pages.
    pub tables: Vec<Table>,
}

/// A page of a PDF, a sheet of a workbook, or a whole CSV file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// Counts from 1.
    pub number: u32,
    pub sheet: Option<Arc<str>>,
    /// What a reader sees, from top to bottom.
    pub lines: Vec<Line>,
    /// White, invisible or off-page text. It is in no line and no table.
    pub hidden: Vec<Span>,
    pub unread: Option<Unread>,
}

impl Page {
    /// The model that read it, if it is a picture.
    pub fn ocr(&self) -> Option<&Arc<str>> {
        self.lines.first()?.spans.first()?.place.ocr()
    }
}

/// Why a page that is not blank gave no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unread {
    /// It is a picture with no text layer.
    Scanned,
    /// Its fonts do not say which characters they draw.
    Garbled,
    /// OCR was tried, and could not make it out: handwriting, a photograph, or too poor a copy.
    Illegible,
}

impl Unread {
    pub const ALL: [Self; 3] = [Self::Scanned, Self::Garbled, Self::Illegible];

    pub fn id(self) -> &'static str {
        match self {
            Self::Scanned => "scanned",
            Self::Garbled => "garbled",
            Self::Illegible => "illegible",
        }
    }
}

/// The text on one baseline, or in one row of a sheet, from left to right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub spans: Vec<Span>,
}

impl Line {
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// Words that stand together, with no column gap or ruling line between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub place: Place,
}

/// Rows that share columns. It may run over several pages; running heads and page numbers are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: usize,
    /// Heading rows included, and repeated where a page repeats them.
    pub rows: Vec<Row>,
    pub separated: Option<Separated>,
}

/// How a table was written as text with separators, in which one too many moves the values after it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Separated {
    pub separator: u8,
    /// How many cells each of the table's rows has, empty ones too.
    pub widths: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The number of the page on which it starts.
    pub page: u32,
    /// The index, among that page's lines, of its first line. Titles and units stand in the lines before.
    pub line: usize,
    /// The cells that hold text, from left to right.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// More than one for a merged cell, or a heading that stands over several columns.
    pub columns: Range<usize>,
    pub text: String,
    /// The offsets in `text` at which its lines were joined.
    pub breaks: Vec<usize>,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Page {
        page: u32,
        area: Area,
        /// The model that read the text from a picture, and so may have misread it.
        ocr: Option<Arc<str>>,
    },
    /// Row and column count from 0. A CSV file has no sheet.
    Cell { sheet: Option<Arc<str>>, row: u32, column: u32 },
    /// A paragraph of a Word document, counting from 1 through the body and then the other parts.
    Paragraph(u32),
    /// A line of a text file, counting from 1.
    Line(u32),
}

impl Place {
    /// The model that read the text here, if it is in a picture.
    pub fn ocr(&self) -> Option<&Arc<str>> {
        if let Self::Page { ocr, .. } = self { ocr.as_ref() } else { None }
    }

    /// The box around both, if they are on one page.
    pub fn with(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Page { page, area: a, ocr }, Self::Page { page: other, area: b, .. }) if page == other => {
                let (left, top) = (a.left.min(b.left), a.top.min(b.top));
                let area = Area { left, top, right: a.right.max(b.right), bottom: a.bottom.max(b.bottom) };
                Some(Self::Page { page: *page, area, ocr: ocr.clone() })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Page { page, .. } => write!(f, "page {page}"),
            Self::Paragraph(paragraph) => write!(f, "paragraph {paragraph}"),
            Self::Line(line) => write!(f, "line {line}"),
            Self::Cell { sheet, row, column } => {
                if let Some(sheet) = sheet {
                    write!(f, "{sheet}!")?;
                }
                write_column(f, *column)?;
                write!(f, "{}", u64::from(*row) + 1)
            }
        }
    }
}

fn write_column(f: &mut fmt::Formatter<'_>, column: u32) -> fmt::Result {
    if let Some(higher) = (column / 26).checked_sub(1) {
        write_column(f, higher)?;
    }
    write!(f, "{}", char::from(b'A' + (column % 26) as u8))
}

/// A box on a page as it is displayed, in points from the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    /// Left, top, right and bottom, rounded outwards.
    pub fn in_whole_points(self) -> [i32; 4] {
        [self.left.floor(), self.top.floor(), self.right.ceil(), self.bottom.ceil()].map(|edge| edge as i32)
    }
}
