//! Reads lists from their files. Content tells the formats apart.

mod ofac;
mod own;
mod un;

use std::sync::LazyLock;

use countersign_core::located::Place;
use countersign_core::{Date, Digest, FileRef, Wording};
use countersign_documents::{Cause, Delimited, Reader};
use regex::Regex;

use super::Dictionary;

const MOST_BYTES: usize = 200 << 20;
const MOST_ENTRIES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Person,
    Organisation,
    /// A ship or an aircraft, whose name is compared like an organisation's.
    Craft,
    Unstated,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// As its source has it; or else its row or line.
    pub id: String,
    pub kind: Kind,
    /// The first is its own, and the rest are aliases. An entry may have identifiers alone.
    pub names: Vec<String>,
    pub identifiers: Vec<String>,
    /// What helps a person to tell it from a namesake: programme, birth, country.
    pub details: Vec<String>,
    /// Where its name starts in the list's first file.
    pub place: Place,
    /// What stands there, unless that is just its name.
    pub quote: Option<String>,
}

impl Entry {
    fn new(id: impl Into<String>, kind: Kind, place: Place) -> Self {
        let (names, identifiers, details) = Default::default();
        Self { id: id.into(), kind, names, identifiers, details, place, quote: None }
    }

    /// Its own name, or for want of one its first identifier.
    pub fn name(&self) -> &str {
        self.names.first().or(self.identifiers.first()).map_or("", String::as_str)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ofac,
    Un,
    Own,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Ofac, Self::Un, Self::Own];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ofac => "ofac",
            Self::Un => "un",
            Self::Own => "own",
        }
    }
}

#[derive(Clone, Debug)]
pub struct List {
    pub format: Format,
    /// The file of its entries.
    pub file: FileRef,
    /// The files of their aliases, addresses and remarks.
    pub companions: Vec<FileRef>,
    /// As it states it, or as its file's name does.
    pub date: Option<Date>,
    pub entries: Vec<Entry>,
    /// Why finding nothing in it proves nothing, although it could be read.
    pub gap: Option<Wording>,
}

impl List {
    fn new(format: Format, file: &FileRef, entries: Vec<Entry>) -> Self {
        let (file, date) = (file.clone(), date_in(&file.name));
        Self { format, file, companions: Vec::new(), date, entries, gap: None }
    }

    /// Of its one file, or of the digests of them all.
    pub fn digest(&self) -> Digest {
        let all: Vec<Digest> = [&self.file].into_iter().chain(&self.companions).map(|it| it.digest).collect();
        if self.companions.is_empty() { self.file.digest } else { Digest::of_json(&all) }
    }

    /// Its date, if it has one, and the start of its digest.
    pub fn version(&self) -> String {
        let digest: String = self.digest().to_string().chars().take(12).collect();
        self.date.map_or_else(|| digest.clone(), |date| format!("{date} {digest}"))
    }
}

/// Each list, or why it cannot be used. OFAC's files make one list between them, and come last.
pub fn read(
    files: &[(FileRef, Vec<u8>)],
    reader: &Reader,
    dictionary: &Dictionary,
) -> Vec<Result<List, Wording>> {
    let (mut lists, mut parts) = (Vec::new(), Vec::new());
    for (file, bytes) in files {
        if bytes.len() > MOST_BYTES {
            lists.push(Err(unreadable(
                file,
                format!("the file is over the limit of {} MiB", MOST_BYTES >> 20),
            )));
        } else if un::is_xml(bytes) {
            lists.push(un::read(file, bytes, dictionary));
        } else if let Some(part) = ofac::Part::of(file, bytes) {
            parts.push((part, file, bytes.as_slice()));
        } else {
            lists.push(own::read(file, bytes, reader, dictionary));
        }
    }
    lists.extend(ofac::read(&parts, dictionary));
    let within_limit = |list: List| match list.entries.len() {
        ..=MOST_ENTRIES => Ok(list),
        _ => Err(unreadable(&list.file, format!("the list is over the limit of {MOST_ENTRIES} entries"))),
    };
    lists.into_iter().map(|list| list.and_then(within_limit)).collect()
}

type Row = (u32, Vec<String>);

/// The rows that are not blank, and what separates their cells.
fn rows(bytes: &[u8], quotes: bool) -> Result<(Vec<Row>, String), Cause> {
    let (mut text, mut rows) = (Delimited::new(bytes, quotes)?, Vec::new());
    // Old programs end a file with Ctrl-Z, and OFAC's still does.
    let is_blank = |cell: &str| cell.chars().all(|c| c.is_whitespace() || c == '\u{1A}');
    while let Some(block) = text.block()? {
        let filled = block.iter().filter(|row| !row.cells().all(is_blank));
        rows.extend(filled.map(|row| (row.number, row.cells().map(str::to_owned).collect())));
    }
    Ok((rows, char::from(text.separator()).into()))
}

fn unreadable(file: &FileRef, cause: impl ToString) -> Wording {
    let (name, cause) = (&file.name, cause.to_string());
    Wording::new(format!("{name} cannot be used: {cause}"), format!("{name} 无法使用：{cause}"))
}

/// A date with its year first, as in `sdn-2027-01-31.csv` or `名单20270131.xlsx`.
fn date_in(text: &str) -> Option<Date> {
    static DATE: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?:^|[^0-9])(20[0-9]{2})(?:([0-9]{2})([0-9]{2})|[-_.年]([0-9]{1,2})[-_.月]([0-9]{1,2}))(?:[^0-9]|$)").ok()
    });
    let found = DATE.as_ref()?.captures(text)?;
    let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
    Date::new(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?.parse().ok()?).ok()
}
