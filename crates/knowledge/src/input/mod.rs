//! Splits a file into passages.

mod fields;
mod json_lines;
mod prose;
mod table;

use std::borrow::Cow;
use std::path::Path;

use countersign_documents::Reader;

pub use self::fields::parse_date;
use crate::error::{Error, Result};
use crate::passage::Passage;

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
            "jsonl" | "ndjson" | "json" => Self::from_json_lines(file, decode(file, bytes)?.as_ref())?,
            "csv" | "tsv" | "xlsx" | "xlsm" | "xls" => table::read(file, &reader.read(file, bytes)?)?,
            _ => prose::read(file, &reader.read_prose(file, bytes)?),
        };
        if input.passages.is_empty() { Err(Error::in_file(file, "it holds no passage")) } else { Ok(input) }
    }

    pub fn from_json_lines(file: &str, text: &str) -> Result<Self> {
        json_lines::read(file, text)
    }

    fn warn<'f>(&mut self, what: &str, fields: impl Iterator<Item = &'f str>) {
        let fields = Vec::from_iter(fields).join(", ");
        self.warnings.extend((!fields.is_empty()).then(|| format!("{}: {what}: {fields}", self.file)));
    }
}

/// UTF-8, unless a byte order mark says otherwise.
pub fn decode<'b>(file: &str, bytes: &'b [u8]) -> Result<Cow<'b, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err(Error::in_file(file, "it is not UTF-8 text: save it as UTF-8")),
    }
}

/// What the ids of a file's passages begin with, where it gives none of its own.
fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}
