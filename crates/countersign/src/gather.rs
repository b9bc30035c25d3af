//! The files that a path stands for: itself, or all that a folder or a ZIP archive holds.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use countersign_core::{Digest, FileRef, UnknownKind, Value, Wording};
use countersign_documents::{Limit, Packed, PackedFile};
use countersign_ledger::Upload;

use crate::Error;
use crate::intake::{entries_of, is_litter, unusable, upload};

const MAX_FILES: usize = 1_000;
/// Folders count too.
const MAX_ENTRIES: usize = 10_000;
const MAX_FOLDER_DEPTH: usize = 16;
const MAX_ARCHIVE_DEPTH: usize = 3;

/// The files of one submission, which share its limits.
#[derive(Default)]
pub(crate) struct Gathering {
    found: Vec<Found>,
    entries: usize,
    unpacked_bytes: u64,
    /// For each path that gave nothing usable, its input and why.
    barren: Vec<(String, Error)>,
}

struct Found {
    input: String,
    /// The folders and archives that lead to it, and then its name.
    path: Vec<String>,
    /// Or why it could not be taken.
    content: Result<(FileRef, Upload), String>,
}

/// Where the walk stands.
#[derive(Clone)]
struct Trail<'a> {
    input: &'a str,
    /// What was named, for refusals.
    root: &'a Path,
    path: Vec<String>,
    archives: usize,
}

impl Trail<'_> {
    fn then(&self, parts: impl IntoIterator<Item = String>) -> Self {
        Self { path: self.path.iter().cloned().chain(parts).collect(), ..*self }
    }

    fn then_file(&self, path: &Path) -> Self {
        self.then([path.file_name().unwrap_or_default().to_string_lossy().into_owned()])
    }
}

impl Gathering {
    /// A path must exist and stand for some file. The file need not be usable, if another of its input is.
    pub(crate) fn add(&mut self, input: &str, root: &Path) -> Result<(), Error> {
        let before = self.found.len();
        self.visit(root, &Trail { input, root, path: Vec::new(), archives: 0 }.then_file(root))?;
        let added = self.found.get(before..).unwrap_or_default();
        let cause_of = |found: &Found| match (found.path.get(1..)?, found.content.as_ref().err()?) {
            ([], cause) => Some(cause.clone()),
            (inside, cause) => Some(format!("{}: {cause}", inside.join("/"))),
        };
        match added.iter().map(cause_of).collect::<Option<Vec<_>>>() {
            None => Ok(()),
            Some(causes) if causes.is_empty() => Err(unusable(root, "it is empty of files")),
            Some(causes) if !root.exists() => Err(unusable(root, causes.join("; "))),
            Some(causes) => {
                self.barren.push((input.into(), unusable(root, causes.join("; "))));
                Ok(())
            }
        }
    }

    /// Each file's input, value and content. One that could not be taken is unsettled, with its name and cause.
    pub(crate) fn finish(self) -> Result<impl Iterator<Item = (String, Value, Option<Upload>)>, Error> {
        let is_served =
            |input: &str| self.found.iter().any(|found| found.input == input && found.content.is_ok());
        if let Some((_, refusal)) = self.barren.into_iter().find(|(input, _)| !is_served(input)) {
            return Err(refusal);
        }
        let names = names(&self.found);
        Ok(self.found.into_iter().zip(names).map(|(found, name)| match found.content {
            Ok((file, content)) => (found.input, FileRef { name, ..file }.into(), Some(content)),
            Err(cause) => {
                let cause = Wording::new(format!("{name}: {cause}"), format!("{name}：无法读取（{cause}）"));
                (found.input, Value::unknown(UnknownKind::Unsettled, cause), None)
            }
        }))
    }

    fn visit(&mut self, path: &Path, trail: &Trail) -> Result<(), Error> {
        if path.is_dir() {
            return self.folder(path, trail);
        } else if trail.path.len() > 1 && !path.is_file() {
            return self.keep(trail, Err("it is not an ordinary file".into()));
        }
        let open = || File::open(path).ok().map(BufReader::new);
        match path.is_file().then(|| Packed::open(open()?).zip(open())).flatten() {
            Some((packed, archive)) => self.archive(packed, archive, trail),
            None => self.keep(trail, upload(path).map_err(cause_of)),
        }
    }

    fn folder(&mut self, folder: &Path, trail: &Trail) -> Result<(), Error> {
        if trail.path.len() > MAX_FOLDER_DEPTH {
            return Err(unusable(trail.root, format!("folders may be at most {MAX_FOLDER_DEPTH} deep")));
        }
        let entries = match entries_of(folder) {
            Ok(entries) => entries,
            Err(error) => return self.keep(trail, Err(cause_of(error))),
        };
        self.count(entries.len(), trail)?;
        entries.iter().try_for_each(|path| self.visit(path, &trail.then_file(path)))
    }

    fn archive<R: Read + Seek>(
        &mut self,
        mut packed: Packed<R>,
        mut archive: R,
        trail: &Trail,
    ) -> Result<(), Error> {
        if trail.archives == MAX_ARCHIVE_DEPTH {
            let cause = format!("archives are opened at most {MAX_ARCHIVE_DEPTH} deep; unpack it first");
            return self.keep(trail, Err(cause));
        }
        self.count(packed.entries(), trail)?;
        let mut files = match packed.files() {
            Ok(files) => files,
            Err(cause) => return self.keep(trail, Err(cause.to_string())),
        };
        files.retain(|file| !file.path.iter().any(|part| is_litter(part)));
        // No file is let grow past its stated size, so this bounds the real bytes before any are made.
        self.unpacked_bytes =
            files.iter().map(PackedFile::bytes).fold(self.unpacked_bytes, u64::saturating_add);
        if self.unpacked_bytes > Limit::ExpandedBytes.most() as u64 {
            let cause = format!("archives are over the limit of {}; give a folder", Limit::ExpandedBytes);
            return Err(unusable(trail.root, cause));
        }
        for file in files {
            let trail = Trail { archives: trail.archives + 1, ..trail.then(file.path.clone()) };
            match file.unpack(&mut archive) {
                Ok(content) => self.unpacked(content, &trail)?,
                Err(cause) => self.keep(&trail, Err(cause.to_string()))?,
            }
        }
        Ok(())
    }

    fn unpacked(&mut self, content: Vec<u8>, trail: &Trail) -> Result<(), Error> {
        if let Some(packed) = Packed::open(Cursor::new(content.as_slice())) {
            return self.archive(packed, Cursor::new(content.as_slice()), trail);
        }
        let file = FileRef { name: String::new(), digest: Digest::of(&content), bytes: content.len() as u64 };
        self.keep(trail, Ok((file, content.into())))
    }

    fn count(&mut self, entries: usize, trail: &Trail) -> Result<(), Error> {
        self.entries = self.entries.saturating_add(entries);
        let refused =
            || unusable(trail.root, format!("folders and archives may hold {MAX_ENTRIES} entries in all"));
        if self.entries > MAX_ENTRIES { Err(refused()) } else { Ok(()) }
    }

    fn keep(&mut self, trail: &Trail, content: Result<(FileRef, Upload), String>) -> Result<(), Error> {
        if self.found.len() == MAX_FILES {
            return Err(unusable(trail.root, format!("a run takes at most {MAX_FILES} files")));
        }
        self.found.push(Found { input: trail.input.into(), path: trail.path.clone(), content });
        Ok(())
    }
}

fn cause_of(error: Error) -> String {
    if let Error::Input { cause, .. } = error { cause } else { error.to_string() }
}

/// A file's name alone, or with as many of its folders as tell it from the others of its input.
fn names(all: &[Found]) -> Vec<String> {
    let mut earlier: HashMap<(&str, &[String]), usize> = HashMap::new();
    let name = |found| {
        let Found { input, path, .. }: &Found = found;
        let others = all.iter().filter(|other| other.input == *input && other.path != *path);
        let shared = |other: &Found| {
            path.iter().rev().zip(other.path.iter().rev()).take_while(|(a, b)| a == b).count()
        };
        let start = path.len().saturating_sub(others.map(shared).max().unwrap_or(0) + 1);
        let name = path.get(start..).unwrap_or_default().join("/");
        match earlier.entry((input, path)).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("({count})/{name}"),
        }
    };
    all.iter().map(name).collect()
}
