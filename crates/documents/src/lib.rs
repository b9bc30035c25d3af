//! Reads PDF, DOCX, XLSX, XLS, CSV and text files into located lines, tables and paragraphs.
//!
//! Start with [`Reader`]. A PDF passes through three stages: `pdf` records what each page draws and what of it
//! can be seen, `layout` gathers glyphs into lines, and `tables` finds rows and columns among the lines.
//! A page that is a picture gets its glyphs from OCR, in `scan`.
//! Workbooks and CSV files bring their own grid, and go through `sheets`. Running text comes from
//! [`word`], or from `flow`, which joins the lines of a PDF or text file; [`Outline`] finds its clauses.
//! A CSV file of any size can also be streamed, by [`Delimited`].
//!
//! Every table is understood in one way: [`headings`] finds its columns and units, [`asides`] the rows that are not
//! data, and [`cells`] reads each value. [`Records`] puts them together for a table that is held whole. Cells that stand
//! wherever someone has put them are found by [`book`].
//!
//! ```
//! let reader = countersign_documents::Reader::in_process();
//! let document = reader.read("stock.csv", b"item,count\nbolts,12\n")?;
//! assert_eq!(document.tables[0].rows[1].cells[1].place.to_string(), "B2");
//! # Ok::<(), countersign_documents::ReadError>(())
//! ```

mod archive;
pub mod asides;
pub mod book;
pub mod cells;
mod conversion;
mod decoding;
mod delimited;
mod error;
mod flow;
mod format;
mod geometry;
pub mod headings;
mod isolation;
mod layout;
mod marker;
mod outline;
mod packed;
mod pdf;
mod picture;
mod reader;
mod records;
mod rows;
mod scan;
mod sheets;
mod tables;
mod text;
mod view;
pub mod word;
pub mod xml;

pub use cells::DateOrder;
pub use conversion::{Conversion, Converted};
pub use decoding::{START_BYTES, decode};
pub use delimited::Delimited;
pub use error::{Cause, Limit, ReadError};
pub use isolation::serve_child;
pub use outline::{Clause, ClauseKind, Outline, Reference, Target, Term};
pub use packed::{Packed, PackedFile};
pub use picture::Picture;
pub use reader::Reader;
pub use records::{
    Body, BodyRow, Column, Content, Conventions, Fit, RecordRow, Records, Section, Style, TableError,
};
pub use rows::{Row, Rows};
pub use scan::Scan;
pub use sheets::is_workbook;
