//! Reads PDF, DOCX, XLSX, XLS, CSV and text files into located lines, tables and paragraphs.
//!
//! Start with [`Reader`]. A PDF passes through three stages: `pdf` records what each page draws and what of it
//! can be seen, `layout` gathers glyphs into lines, and `tables` finds rows and columns among the lines.
//! Workbooks and CSV files bring their own grid, and go through `sheets`. Running text comes from
//! [`word`], or from `flow`, which joins the lines of a PDF or text file; [`Outline`] finds its clauses.
//! A CSV file of any size can also be streamed, by [`Delimited`].
//!
//! ```
//! let reader = countersign_documents::Reader::in_process();
//! let document = reader.read("stock.csv", b"item,count\nbolts,12\n")?;
//! assert_eq!(document.tables[0].rows[1].cells[1].place.to_string(), "B2");
//! # Ok::<(), countersign_documents::ReadError>(())
//! ```

mod archive;
mod decoding;
mod delimited;
mod error;
mod flow;
mod format;
mod geometry;
mod isolation;
mod layout;
mod marker;
mod outline;
mod pdf;
mod picture;
mod reader;
mod records;
mod rows;
mod sheets;
mod tables;
mod text;
mod view;
pub mod word;

pub use delimited::Delimited;
pub use error::{Cause, Limit, ReadError};
pub use isolation::serve_child;
pub use outline::{Clause, ClauseKind, Outline, Reference, Target, Term};
pub use picture::Picture;
pub use reader::Reader;
pub use records::{Column, Content, Conventions, DateOrder, RecordRow, Records, TableError};
pub use rows::{Row, Rows};
