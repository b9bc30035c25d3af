//! The way in.

use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use countersign_core::located::{Document, Unread};
use countersign_core::prose::Prose;
use serde::de::DeserializeOwned;

use crate::isolation::Child;
use crate::scan::sheets::Sheets;
use crate::scan::{self, Scan, Scans};
use crate::view::{View, Wanted, parse};
use crate::{Cause, Conversion, Converted, Limit, Picture, ReadError, picture};

const TIME_LIMIT: Duration = Duration::from_secs(120);

#[derive(Clone, Debug)]
pub struct Reader {
    child: Option<Child>,
    sheets: Option<Sheets>,
    scan: Scan,
}

impl Reader {
    /// Reads in this process, with no bound on time or memory beyond the limits on input.
    pub fn in_process() -> Self {
        Self { child: None, sheets: None, scan: Scan::Nothing }
    }

    /// Reads each file in a child process, which must call [`serve_child`](crate::serve_child).
    pub fn isolated(program: PathBuf, arguments: Vec<String>) -> Self {
        Self { child: Some(Child { program, arguments, time_limit: TIME_LIMIT }), ..Self::in_process() }
    }

    /// Replaces the two minutes that an isolated reader gives each file.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { child: self.child.map(|child| Child { time_limit, ..child }), ..self }
    }

    /// Names the folder of the OCR models. They are used only by a reader that is [`scanning`](Self::scanning).
    #[must_use]
    pub fn with_ocr(self, models: PathBuf) -> Self {
        Self { sheets: Some(Sheets::new(models)), ..self }
    }

    pub fn has_ocr(&self) -> bool {
        self.sheets.is_some()
    }

    /// A reader that reads pictures too, if there are models. Its caller must allow for misread text, which
    /// [`Place::ocr`](countersign_core::located::Place::ocr) marks.
    #[must_use]
    pub fn scanning(&self, scan: Scan) -> Self {
        Self { scan, ..self.clone() }
    }

    /// Whether OCR would change what this file gives.
    pub fn has_pictures(&self, bytes: &[u8]) -> bool {
        self.parse::<Document>("", bytes, Scans::new()).is_ok_and(|document| !document.unread().is_empty())
    }

    /// Blocks until the file is read as lines and tables. Its content decides the format; `name` is only for errors.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Document, ReadError> {
        self.view(name, bytes)
    }

    /// Blocks until a DOCX, PDF, Markdown or text file is read as paragraphs.
    pub fn read_prose(&self, name: &str, bytes: &[u8]) -> Result<Prose, ReadError> {
        self.view(name, bytes)
    }

    /// Blocks until a page of a PDF, PNG, JPEG or TIFF file is drawn. Pages count from 1.
    pub fn render(
        &self,
        name: &str,
        bytes: &[u8],
        page: u32,
        dots_per_inch: u16,
    ) -> Result<Picture, ReadError> {
        let wanted = Wanted::Picture { page, dots_per_inch };
        self.make(name, bytes, wanted, || picture::render(bytes, page, dots_per_inch))
    }

    /// Starts to turn a file of this length into text, which comes as it is read.
    pub fn convert(
        &self,
        conversion: Conversion,
        file: Box<dyn Read + Send>,
        length: u64,
    ) -> Result<Converted, Cause> {
        conversion.start(self.child.as_ref(), file, length)
    }

    /// A page as a JPEG, at the size at which a model is shown it.
    pub fn photograph(&self, name: &str, bytes: &[u8], page: u32) -> Result<Vec<u8>, ReadError> {
        let picture = self.render(name, bytes, page, picture::DOTS_PER_INCH_FOR_MODELS)?;
        picture.as_jpeg().map_err(|error| ReadError { file: name.to_owned(), cause: Cause::damaged(error) })
    }

    fn view<V: View>(&self, name: &str, bytes: &[u8]) -> Result<V, ReadError> {
        let refused = |cause| ReadError { file: name.to_owned(), cause };
        let mut view: V = self.parse(name, bytes, Scans::new())?;
        let unread: Vec<u32> = view.unread().into_iter().map(|(number, _)| number).collect();
        let pages = self.scan.among(&unread);
        if let Some(sheets) = self.sheets.as_ref().filter(|_| !pages.is_empty()) {
            let scans = sheets.of(bytes, &pages, |models, pages| {
                let wanted = Wanted::Scans { models: models.into(), pages: pages.into() };
                self.make(name, bytes, wanted, || scan::recognise(bytes, models, pages))
                    .map_err(|it| it.cause)
            });
            view = self.parse(name, bytes, scans.map_err(refused)?)?;
        }
        let is_glanced =
            self.has_ocr() && !pages.is_empty() && matches!(self.scan, Scan::Pages { glance: true, .. });
        let cause = match view.unread().first() {
            _ if view.has_text() || is_glanced => return Ok(view),
            None => Cause::Blank,
            Some(_) if !pages.is_empty() && !self.has_ocr() => Cause::NeedsOcr,
            Some((_, Unread::Scanned)) => Cause::Scanned,
            Some((_, Unread::Garbled)) => Cause::Garbled,
            Some((_, Unread::Illegible)) => Cause::Illegible,
        };
        Err(refused(cause))
    }

    fn parse<V: View>(&self, name: &str, bytes: &[u8], scans: Scans) -> Result<V, ReadError> {
        self.make(name, bytes, V::wanted(scans.clone()), || parse(bytes, &scans))
    }

    fn make<T: DeserializeOwned>(
        &self,
        name: &str,
        bytes: &[u8],
        wanted: Wanted,
        in_process: impl FnOnce() -> Result<T, Cause>,
    ) -> Result<T, ReadError> {
        Limit::FileBytes
            .check(bytes.len())
            .and_then(|()| self.child.as_ref().map_or_else(in_process, |child| child.read(&wanted, bytes)))
            .map_err(|cause| ReadError { file: name.to_owned(), cause })
    }
}
