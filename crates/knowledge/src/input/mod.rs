//! Splits a file into passages.

mod fields;
mod json_lines;
mod prose;
mod table;

use std::path::Path;

use countersign_documents::Reader;

pub use self::fields::parse_date;
use crate::error::{Error, Result};
use crate::passage::Passage;
use crate::search::ordinal;

const NOT_KEPT: &str = "these fields are not kept";

/// One file's passages, with only the dates and labels that the file itself gives them.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) file: String,
    pub(crate) passages: Vec<Passage>,
    /// What was in the file and is not in its passages.
    pub warnings: Vec<String>,
}

impl Input {
    /// The ending of `file` says whether it holds JSON Lines, a table or running text. Its name also says
    /// which entries it replaces when it is added again.
    pub fn read(reader: &Reader, file: &str, bytes: &[u8]) -> Result<Self> {
        let ending = Path::new(file).extension().unwrap_or_default().to_ascii_lowercase();
        let input = match ending.to_str().unwrap_or_default() {
            "jsonl" | "ndjson" | "json" => Self::from_json_lines(file, &decode(file, bytes)?)?,
            "csv" | "tsv" | "xlsx" | "xlsm" | "xls" => {
                table::read(file, &reader.read(file, bytes)?)?.in_order()
            }
            _ => prose::read(file, &reader.read_prose(file, bytes)?),
        };
        if input.passages.is_empty() { Err(Error::in_file(file, "it holds no passage")) } else { Ok(input) }
    }

    pub fn from_json_lines(file: &str, text: &str) -> Result<Self> {
        json_lines::read(file, text).map(Self::in_order)
    }

    /// A list of articles is often sorted by name, which puts 第十条 after 第三十条, and search weighs neighbours.
    fn in_order(mut self) -> Self {
        for articles in self.passages.chunk_by_mut(|a, b| a.document == b.document) {
            if articles.iter().all(|it| !it.document.is_empty() && ordinal(&it.number).is_some()) {
                articles.sort_by_cached_key(|article| ordinal(&article.number));
            }
        }
        self
    }

    fn warn<'f>(&mut self, what: &str, fields: impl Iterator<Item = &'f str>) {
        let fields = Vec::from_iter(fields).join(", ");
        self.warnings.extend((!fields.is_empty()).then(|| format!("{}: {what}: {fields}", self.file)));
    }
}

/// UTF-8, unless a byte order mark says otherwise.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String> {
    countersign_core::text::decode(bytes).map_err(|cause| Error::in_file(file, cause.to_string()))
}

/// What the ids of a file's passages begin with, where it gives none of its own.
fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}
