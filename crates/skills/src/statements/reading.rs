//! Gathers the statements of documents that are already open, for any tool that reads them.

use countersign_core::located::{Document, Unread};
use countersign_core::{Fault, FileRef, Record, Value};
use countersign_documents::{Cause, ReadError, Reader, Scan};
use countersign_tools::Call;

use super::chart::Chart;
use super::filing::{Coverage, Filing, Statement};
use super::read::{self, Supplied, scans};
use super::settle::Spread;
use crate::skill::control;

pub(crate) struct Reading<'a> {
    call: &'a Call,
    chart: &'a Chart,
    supplied: Supplied,
    statements: Vec<Statement>,
    coverage: Vec<Coverage>,
    files: Vec<FileRef>,
}

/// The statements of one file.
pub(crate) struct Found {
    statements: Vec<Statement>,
    coverage: Coverage,
    file: FileRef,
}

impl Found {
    /// None so far, but a model or a person may make them out on pages that OCR could not.
    pub(crate) fn illegible(file: &FileRef, document: &Document) -> Option<Self> {
        let is_illegible = document.pages.iter().any(|page| page.unread == Some(Unread::Illegible));
        is_illegible.then(|| Self {
            statements: Vec::new(),
            coverage: read::coverage(file, document, &[]),
            file: file.clone(),
        })
    }

    pub(crate) fn pages(&self) -> impl Iterator<Item = u32> {
        self.coverage.statement_pages.iter().copied()
    }

    pub(crate) fn company(&self) -> Option<&str> {
        self.statements.iter().find_map(|statement| statement.company.as_deref())
    }
}

impl<'a> Reading<'a> {
    pub(crate) fn new(call: &'a Call, chart: &'a Chart) -> Self {
        let [unit, currency, period_end] = ["unit", "currency", "period_end"].map(|name| call.argument(name));
        let supplied = Supplied::new(unit.as_text(), currency.as_text(), period_end.as_date(), chart);
        Self { call, chart, supplied, statements: Vec::new(), coverage: Vec::new(), files: Vec::new() }
    }

    /// Opens a file and finds its statements. Pictures are read only as far as the statements need.
    pub(crate) fn open(
        &self,
        reader: &Reader,
        file: &FileRef,
        bytes: &[u8],
    ) -> Result<(Document, Result<Found, String>), ReadError> {
        let open = |scan| {
            let document = reader.scanning(scan).read(&file.name, bytes)?;
            let found = self.find(file, &document);
            Ok::<_, ReadError>((document, found))
        };
        let will_do = |(document, found): &(Document, Result<Found, String>)| {
            document.pages.iter().all(|page| page.unread.is_none_or(|cause| cause == Unread::Illegible))
                || found.as_ref().is_ok_and(|found| scans::are_complete(&found.statements, document))
        };
        match open(Scan::Nothing) {
            Ok(plain) if will_do(&plain) || !reader.has_ocr() => return Ok(plain),
            Err(error) if !matches!(error.cause, Cause::Scanned | Cause::Garbled) => return Err(error),
            _ => {}
        }
        // The first page names the company and the period.
        let glance = |mut whole: Vec<u32>| {
            whole.push(1);
            open(Scan::Pages { whole, glance: true })
        };
        let titled = glance(scans::titled_pages(&glance(Vec::new())?.0, self.chart))?;
        if will_do(&titled) { Ok(titled) } else { open(Scan::All) }
    }

    /// Whether a document has all three statements, so that its pictures need not be read.
    pub(crate) fn suffices(&self, file: &FileRef, document: &Document) -> bool {
        self.find(file, document).is_ok_and(|found| scans::are_complete(&found.statements, document))
    }

    /// The error says why there are none.
    pub(crate) fn find(&self, file: &FileRef, document: &Document) -> Result<Found, String> {
        let statements =
            read::statements(file, &scans::respelt(document, self.chart), &self.supplied, self.chart)?;
        Ok(Found { coverage: read::coverage(file, document, &statements), statements, file: file.clone() })
    }

    pub(crate) fn keep(&mut self, found: Found) {
        self.statements.extend(found.statements);
        self.coverage.push(found.coverage);
        self.files.push(found.file);
    }

    /// The fields that `statements.read` gives.
    pub(crate) fn finish(self) -> Result<Record, Fault> {
        let Self { call, chart, statements, coverage, files, .. } = self;
        let filing = Filing { language: read::language(&statements), statements, coverage };
        let spread = Spread::new(&filing, Value::missing("entered"), &call.slot, chart);
        // Only `statements.settle` looks inside it, and as text it takes a fraction of the room.
        let packed = serde_json::to_string(&filing).map_err(|cause| control("bad_reading", cause))?;
        Ok(Record::from([
            ("language".into(), filing.language.code().into()),
            ("doubts".into(), spread.doubts()),
            ("pictures".into(), spread.pictures(&files)),
            ("filing".into(), packed.into()),
        ]))
    }
}
