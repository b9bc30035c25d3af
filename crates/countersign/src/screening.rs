//! Screening names outside any run, with the dictionary and thresholds of a pack.

use std::path::PathBuf;
use std::sync::Arc;

use countersign_core::{Decimal, FileRef, Language, Type, Value};
use countersign_documents::decode;
use countersign_ledger::Upload;
use countersign_pack::Pack;
use countersign_skills::screening::{self, Dictionary};
pub use countersign_skills::screening::{Basis, Entry, Format, Kind, List, Match, Party, Score, Watchlist};

use crate::intake::{Intake, read_file};
use crate::{Error, Setup};

/// The shipped pack that holds the dictionary.
pub const PACK: &str = "screening";

impl Setup {
    /// Reads and indexes the lists in these files and folders. Any that is unreadable, truncated or empty is an error.
    pub fn watchlist(&self, pack: &Pack, paths: &[PathBuf]) -> Result<Watchlist, Error> {
        let source = pack.data.get("dictionary").ok_or_else(|| lacks(pack, "data.dictionary"))?;
        let dictionary = Dictionary::compile(source).map_err(Error::Usage)?;
        let mut lists = Vec::new();
        for list in screening::read(&contents(paths)?, &self.reader, &dictionary) {
            let list = list.map_err(|fault| Error::Usage(fault.get(Language::En).into()))?;
            if list.entries.is_empty() {
                return Err(Error::Usage(format!("{} has no entries", list.file.name)));
            }
            lists.push(list);
        }
        Ok(Watchlist::new(lists, Arc::new(dictionary)))
    }
}

/// The score from which a name matches: the one given, or else the pack's.
pub fn threshold(pack: &Pack, given: Option<Decimal>) -> Result<Score, Error> {
    let number = given.map_or_else(|| parameter(pack, "match_threshold"), Ok)?;
    Score::at_least(number).ok_or_else(|| Error::Usage("the threshold must be from 0 to 1".into()))
}

/// The most days that a list may be old.
pub fn max_age_days(pack: &Pack) -> Result<Decimal, Error> {
    parameter(pack, "list_max_age_days")
}

/// The lines of a text file that are not blank.
pub fn names(path: PathBuf) -> Result<Vec<String>, Error> {
    let text = decode(&read_file(&path)?).map_err(|it| Error::Input { path, cause: it.to_string() })?;
    Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect())
}

fn parameter(pack: &Pack, name: &str) -> Result<Decimal, Error> {
    pack.params.get(name).and_then(Value::as_number).ok_or_else(|| lacks(pack, &format!("params.{name}")))
}

fn lacks(pack: &Pack, what: &str) -> Error {
    Error::Usage(format!("the pack `{}` has no `{what}`; extend or include `{PACK}`", pack.id.name))
}

fn contents(paths: &[PathBuf]) -> Result<Vec<(FileRef, Vec<u8>)>, Error> {
    let name = String::from("lists");
    let Intake { values, files, .. } = Intake::read([(&name, &Type::list(Type::File))], paths, &[])?;
    let items: Vec<Value> = values.get(&name).into_iter().flat_map(Value::items).collect();
    if let Some(lost) = items.iter().find_map(Value::as_unknown) {
        return Err(Error::Usage(lost.cause.get(Language::En).into()));
    }
    let read = |(file, upload): (&FileRef, _)| match upload {
        Upload::Bytes(bytes) => Ok((file.clone(), bytes)),
        Upload::Large { path, .. } => Ok((file.clone(), read_file(&path)?)),
    };
    items.iter().filter_map(Value::as_file).zip(files).map(read).collect()
}
