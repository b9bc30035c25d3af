//! The two things that a file can be read as, and the parser of each format for each.

use std::panic::{self, UnwindSafe};
use std::path::PathBuf;

use countersign_core::located::{Document, Page, Place, Unread};
use countersign_core::prose::Prose;
use countersign_ocr::Depth;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::layout::Panel;
use crate::scan::{Scans, photo};
use crate::{Cause, flow, pdf, sheets, tables, word};

/// What a child process is asked to make of a file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Wanted {
    /// With what OCR has made of its pictures.
    Document(Scans),
    Prose(Scans),
    Scans {
        models: PathBuf,
        pages: Vec<(u32, Depth)>,
    },
    Picture {
        page: u32,
        dots_per_inch: u16,
    },
}

pub(crate) trait View: Serialize + DeserializeOwned {
    fn wanted(scans: Scans) -> Wanted;
    fn of(format: Format, bytes: &[u8], scans: &Scans) -> Result<Self, Cause>;
    fn has_text(&self) -> bool;
    fn unread(&self) -> Vec<(u32, Unread)>;
}

/// The parsers are other people's code at work on other people's files.
pub(crate) fn contained<T>(parser: impl FnOnce() -> Result<T, Cause> + UnwindSafe) -> Result<T, Cause> {
    panic::catch_unwind(parser).unwrap_or_else(|_| Err(Cause::damaged("its structure cannot be parsed")))
}

pub(crate) fn parse<V: View>(bytes: &[u8], scans: &Scans) -> Result<V, Cause> {
    contained(|| V::of(Format::of(bytes)?, bytes, scans))
}

impl View for Document {
    fn wanted(scans: Scans) -> Wanted {
        Wanted::Document(scans)
    }

    fn of(format: Format, bytes: &[u8], scans: &Scans) -> Result<Self, Cause> {
        match format {
            Format::Pdf => pdf::lay_out(bytes, scans).map(with_tables),
            Format::Photo => photo::lay_out(bytes, scans).map(with_tables),
            Format::Docx => word::read(bytes),
            Format::Xlsx => sheets::xlsx::read(bytes),
            Format::Xls => sheets::xls::read(bytes),
            Format::Text => sheets::text::read(bytes),
        }
    }

    fn has_text(&self) -> bool {
        self.pages.iter().any(|page| page.unread.is_none() && !page.lines.is_empty())
    }

    fn unread(&self) -> Vec<(u32, Unread)> {
        self.pages.iter().filter_map(|page| Some((page.number, page.unread?))).collect()
    }
}

impl View for Prose {
    fn wanted(scans: Scans) -> Wanted {
        Wanted::Prose(scans)
    }

    fn of(format: Format, bytes: &[u8], scans: &Scans) -> Result<Self, Cause> {
        match format {
            Format::Pdf => pdf::lay_out(bytes, scans).and_then(as_prose),
            Format::Photo => photo::lay_out(bytes, scans).and_then(as_prose),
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

    fn unread(&self) -> Vec<(u32, Unread)> {
        self.unread.clone()
    }
}

fn with_tables((pages, panels): (Vec<Page>, Vec<Panel>)) -> Document {
    Document { pages, tables: tables::find(panels) }
}

fn as_prose((pages, panels): (Vec<Page>, Vec<Panel>)) -> Result<Prose, Cause> {
    flow::pages::read(&pages, panels)
}
