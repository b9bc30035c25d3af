//! The way in.

use std::path::PathBuf;
use std::time::Duration;

use countersign_core::located::Document;
use countersign_core::prose::Prose;
use serde::de::DeserializeOwned;

use crate::isolation::Child;
use crate::view::{View, Wanted, parse};
use crate::{Cause, Limit, Picture, ReadError, picture};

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

    /// Blocks until the file is read as lines and tables. Its content decides the format; `name` is only for errors.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Document, ReadError> {
        self.view(name, bytes)
    }

    /// Blocks until a DOCX, PDF, Markdown or text file is read as paragraphs.
    pub fn read_prose(&self, name: &str, bytes: &[u8]) -> Result<Prose, ReadError> {
        self.view(name, bytes)
    }

    /// Blocks until a page of a PDF is drawn. Pages count from 1.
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

    fn view<V: View>(&self, name: &str, bytes: &[u8]) -> Result<V, ReadError> {
        self.make(name, bytes, V::WANTED, || parse(bytes))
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
            .and_then(|()| self.child.as_ref().map_or_else(in_process, |child| child.read(wanted, bytes)))
            .map_err(|cause| ReadError { file: name.to_owned(), cause })
    }
}
