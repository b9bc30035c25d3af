//! Reads PDF, XLSX, XLS and CSV into located text and tables.
//!
//! Start with [`Reader`]. A PDF passes through three stages: `pdf` records what each page draws and what of it
//! can be seen, `layout` gathers glyphs into lines, and `tables` finds rows and columns among the lines.
//! Workbooks and CSV files bring their own grid, and go through `sheets`. Nothing here knows any domain.
//!
//! ```
//! let reader = countersign_documents::Reader::in_process();
//! let document = reader.read("stock.csv", b"item,count\nbolts,12\n")?;
//! assert_eq!(document.tables[0].rows[1].cells[1].place.to_string(), "B2");
//! # Ok::<(), countersign_documents::ReadError>(())
//! ```

mod error;
mod format;
mod geometry;
mod isolation;
mod layout;
mod pdf;
mod reader;
mod records;
mod sheets;
mod tables;
mod text;

pub use error::{Cause, Limit, ReadError};
pub use isolation::serve_child;
pub use reader::Reader;
pub use records::{Column, Content, Conventions, DateOrder, RecordRow, Records, TableError};
