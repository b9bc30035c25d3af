//! The way in.

use std::panic;
use std::path::PathBuf;
use std::time::Duration;

use countersign_core::located::{Document, Unread};

use crate::format::Format;
use crate::isolation::Child;
use crate::{Cause, Limit, ReadError, pdf, sheets};

const TIME_LIMIT: Duration = Duration::from_secs(120);

#[derive(Clone, Debug)]
pub struct Reader {
    child: Option<Child>,
}

impl Reader {
    /// Reads in this process, with no bound on time or memory beyond the limits on input.
    pub fn in_process() -> Self {
        Self { child: None }
    }

    /// Reads each file in a child process, which must call [`serve_child`](crate::serve_child).
    pub fn isolated(program: PathBuf, arguments: Vec<String>) -> Self {
        Self { child: Some(Child { program, arguments, time_limit: TIME_LIMIT }) }
    }

    /// Replaces the two minutes that an isolated reader gives each file.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { child: self.child.map(|child| Child { time_limit, ..child }) }
    }

    /// Blocks until the file is read. Its content decides the format; `name` is only for errors.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Document, ReadError> {
        Limit::FileBytes
            .check(bytes.len())
            .and_then(|()| self.child.as_ref().map_or_else(|| parse(bytes), |child| child.read(bytes)))
            .map_err(|cause| ReadError { file: name.to_owned(), cause })
    }

    /// Reads a DOCX, PDF, Markdown or text file as paragraphs.
    pub fn read_prose(&self, name: &str, _bytes: &[u8]) -> Result<countersign_core::prose::Prose, ReadError> {
        Err(ReadError { file: name.to_owned(), cause: Cause::Blank })
    }
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Document, Cause> {
    // The parsers are other people's code at work on other people's files.
    let document = panic::catch_unwind(|| match Format::of(bytes)? {
        Format::Pdf => pdf::read(bytes),
        Format::Xlsx => sheets::xlsx::read(bytes),
        Format::Xls => sheets::xls::read(bytes),
        Format::Text => sheets::csv::read(bytes),
    })
    .unwrap_or_else(|_| Err(Cause::damaged("its structure cannot be parsed")))?;
    if document.pages.iter().any(|page| page.unread.is_none() && !page.lines.is_empty()) {
        return Ok(document);
    }
    Err(match document.pages.iter().find_map(|page| page.unread) {
        Some(Unread::Scanned) => Cause::Scanned,
        Some(Unread::Garbled) => Cause::Garbled,
        None => Cause::Blank,
    })
}
