//! The two things that a file can be read as, and the parser of each format for each.

use std::panic::{self, UnwindSafe};

use countersign_core::located::{Document, Place, Unread};
use countersign_core::prose::Prose;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::{Cause, flow, pdf, sheets, word};

/// What a child process is asked to make of a file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Wanted {
    Document,
    Prose,
    Picture { page: u32, dots_per_inch: u16 },
}

pub(crate) trait View: Serialize + DeserializeOwned {
    const WANTED: Wanted;

    fn of(format: Format, bytes: &[u8]) -> Result<Self, Cause>;
    fn has_text(&self) -> bool;
    fn first_unread(&self) -> Option<Unread>;
}

/// The parsers are other people's code at work on other people's files.
pub(crate) fn contained<T>(parser: impl FnOnce() -> Result<T, Cause> + UnwindSafe) -> Result<T, Cause> {
    panic::catch_unwind(parser).unwrap_or_else(|_| Err(Cause::damaged("its structure cannot be parsed")))
}

pub(crate) fn parse<V: View>(bytes: &[u8]) -> Result<V, Cause> {
    let view = contained(|| V::of(Format::of(bytes)?, bytes))?;
    match view.first_unread() {
        _ if view.has_text() => Ok(view),
        Some(Unread::Scanned) => Err(Cause::Scanned),
        Some(Unread::Garbled) => Err(Cause::Garbled),
        None => Err(Cause::Blank),
    }
}

impl View for Document {
    const WANTED: Wanted = Wanted::Document;

    fn of(format: Format, bytes: &[u8]) -> Result<Self, Cause> {
        match format {
            Format::Pdf => pdf::read(bytes),
            Format::Docx => word::read(bytes),
            Format::Xlsx => sheets::xlsx::read(bytes),
            Format::Xls => sheets::xls::read(bytes),
            Format::Text => sheets::csv::read(bytes),
        }
    }

    fn has_text(&self) -> bool {
        self.pages.iter().any(|page| page.unread.is_none() && !page.lines.is_empty())
    }

    fn first_unread(&self) -> Option<Unread> {
        self.pages.iter().find_map(|page| page.unread)
    }
}

impl View for Prose {
    const WANTED: Wanted = Wanted::Prose;

    fn of(format: Format, bytes: &[u8]) -> Result<Self, Cause> {
        match format {
            Format::Pdf => pdf::read_prose(bytes),
            Format::Docx => word::read_prose(bytes),
            Format::Xlsx => Err(Cause::Workbook),
            Format::Xls => Err(sheets::xls::other_content(bytes).unwrap_or(Cause::Workbook)),
            Format::Text => flow::plain::read(bytes),
        }
    }

    fn has_text(&self) -> bool {
        let is_unread = |page| self.unread.binary_search_by_key(&page, |(number, _)| *number).is_ok();
        let mut filled = self.paragraphs.iter().filter(|paragraph| !paragraph.text.is_empty());
        filled.any(|paragraph| !matches!(paragraph.place, Place::Page { page, .. } if is_unread(page)))
    }

    fn first_unread(&self) -> Option<Unread> {
        self.unread.first().map(|(_, cause)| *cause)
    }
}
