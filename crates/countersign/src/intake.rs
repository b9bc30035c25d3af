//! Turns the paths and `NAME=VALUE` texts that people type into typed values.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use countersign_core::{Digest, FileRef, Record, Type, Value};
use countersign_kernel::Refusal;
use countersign_ledger::Upload;
use indexmap::IndexMap;

use crate::Error;
use crate::gather::Gathering;
use crate::typed::typed;

/// For what must be read whole.
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_TEXT_BYTES: u64 = 8 << 20;
const MAX_UPLOAD_BYTES: u64 = 64 << 30;
/// A larger file streams into the ledger.
const MAX_HELD_BYTES: u64 = 1 << 20;

/// `NAME=VALUE`. To give a list, repeat the name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) =
            text.split_once(['=', '＝']).ok_or_else(|| format!("write `{text}` as NAME=VALUE"))?;
        Ok(Self { name: name.trim().into(), value: value.trim().into() })
    }
}

/// Values for some typed fields, and the content of the files among them.
#[derive(Default)]
pub(crate) struct Intake {
    pub values: Record,
    /// The items of each list so far. They join `values` at the end, so that none is copied again and again.
    lists: IndexMap<String, Vec<Value>>,
    pub files: Vec<Upload>,
}

impl Intake {
    /// `paths` go to the first field that takes files. A folder or a ZIP archive stands for all that it holds.
    pub(crate) fn read<'f>(
        fields: impl IntoIterator<Item = (&'f String, &'f Type)>,
        paths: &[PathBuf],
        settings: &[Setting],
    ) -> Result<Self, Error> {
        let fields: Vec<_> = fields.into_iter().collect();
        let (mut intake, mut gathering) = (Self::default(), Gathering::default());
        for path in paths {
            let field = fields.iter().find(|(_, of_type)| *item_type(of_type) == Type::File);
            let (name, _) = field.ok_or_else(|| unusable(path, "no file is asked for"))?;
            gathering.add(name, path)?;
        }
        for Setting { name, value } in settings {
            let known = || fields.iter().map(|(name, _)| (*name).clone()).collect();
            let field = fields.iter().find(|(field, _)| *field == name);
            let (_, of_type) =
                field.ok_or_else(|| Refusal::UnknownName { name: name.clone(), known: known() })?;
            match item_type(of_type) {
                Type::File => gathering.add(name, Path::new(value))?,
                item => {
                    intake.add(name, of_type, typed(name, value, item)?)?;
                }
            }
        }
        for (name, file, content) in gathering.finish()? {
            let of_type = fields.iter().find(|(field, _)| **field == name).map_or(&Type::File, |(_, it)| it);
            intake.add(&name, of_type, file)?;
            intake.files.extend(content);
        }
        intake.values.extend(intake.lists.drain(..).map(|(name, items)| (name, Value::list(items))));
        Ok(intake)
    }

    fn add(&mut self, name: &str, of_type: &Type, value: Value) -> Result<(), Error> {
        if matches!(of_type, Type::List(_)) {
            self.lists.entry(name.into()).or_default().push(value);
        } else if self.values.insert(name.into(), value).is_some() {
            return Err(Error::Usage(format!("`{name}` takes one value, and was given several")));
        }
        Ok(())
    }
}

pub(crate) fn item_type(of_type: &Type) -> &Type {
    if let Type::List(item) = of_type { item } else { of_type }
}

/// A file itself, or what a folder holds, in the order of their names.
pub fn files_at(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let files = entries_of(path)?;
    if files.is_empty() { Err(unusable(path, "the folder is empty")) } else { Ok(files) }
}

pub(crate) fn entries_of(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error: io::Error| unusable(folder, error))?;
    files.retain(|file| !is_litter(&file.file_name().unwrap_or_default().to_string_lossy()));
    files.sort();
    Ok(files)
}

/// What systems and Office leave beside a user's files.
pub(crate) fn is_litter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.starts_with('~') && name.ends_with(".tmp")
        || ["__macosx", "thumbs.db", "desktop.ini", "icon\r"].contains(&name.as_str())
}

pub(crate) fn upload(path: &Path) -> Result<(FileRef, Upload), Error> {
    if path.is_dir() {
        return Err(unusable(path, "it is a folder, where one file is needed"));
    }
    let (bytes, content) = match fs::metadata(path).map_err(|error| unusable(path, error))?.len() {
        0..=MAX_HELD_BYTES => read_file(path).map(|content| (content.len() as u64, content.into()))?,
        size @ ..=MAX_UPLOAD_BYTES => (size, Upload::large(path).map_err(|error| unusable(path, error))?),
        _ => return Err(unusable(path, format!("the file is larger than {} GiB", MAX_UPLOAD_BYTES >> 30))),
    };
    Ok((file_ref(path, content.digest(), bytes), content))
}

pub(crate) fn file_ref(path: &Path, digest: Digest, bytes: u64) -> FileRef {
    FileRef { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), digest, bytes }
}

/// A file that was written in an editor, which may be empty.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let mut content = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut content));
    if read.map_err(|error| unusable(path, error))? as u64 > MAX_TEXT_BYTES {
        return Err(unusable(path, format!("the file is larger than {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    countersign_core::text::decode(&content).map_err(|cause| unusable(path, cause))
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let too_large = || unusable(path, format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20));
    let file = File::open(path).map_err(|error| unusable(path, error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut content = Vec::with_capacity(usize::try_from(size).unwrap_or_default());
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut content).map_err(|error| unusable(path, error))?;
    match content.len() as u64 {
        0 => Err(unusable(path, "the file is empty")),
        1..=MAX_FILE_BYTES => Ok(content),
        _ => Err(too_large()),
    }
}

pub(crate) fn unusable(path: &Path, cause: impl ToString) -> Error {
    Error::Input { path: path.into(), cause: cause.to_string() }
}
