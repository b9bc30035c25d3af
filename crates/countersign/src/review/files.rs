//! A run's files. Each is reached through its run, and only if the run was given it.

use std::io::Read;

use countersign_core::{Digest, FileRef, Value};
use countersign_documents::{Cause, Limit, Picture, ReadError};
use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Book, Cells, FileView, Text, Window};
use crate::{Case, Countersign, Error};

/// Sharp enough for small print on a dense screen.
const DOTS_PER_INCH: u16 = 144;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RunFile {
    #[schema(value_type = String)]
    pub digest: Digest,
    pub name: String,
    pub bytes: u64,
    /// The input that holds it now.
    pub input: Option<String>,
    /// False if no input holds it: it has been replaced, or was given to a gate.
    pub current: bool,
    /// Going by its name.
    pub view: Option<FileView>,
}

impl Case {
    /// In the order in which they were given.
    pub fn files(&self) -> Vec<RunFile> {
        let inputs = self.run.value_at(&["inputs".into()]);
        let mut holders = IndexMap::new();
        for (input, value) in inputs.as_record().into_iter().flatten() {
            for file in
                value.as_list().unwrap_or(std::slice::from_ref(value)).iter().filter_map(Value::as_file)
            {
                holders.entry((file.digest, file.name.clone())).or_insert(input);
            }
        }
        let all: IndexMap<_, _> =
            self.run.files().into_iter().map(|it| ((it.digest, it.name), it.bytes)).collect();
        let described = all.into_iter().map(|(key, bytes)| {
            let (input, (digest, name)) = (holders.get(&key).map(|input| (*input).clone()), key);
            RunFile { digest, bytes, current: input.is_some(), input, view: FileView::of(&name), name }
        });
        described.collect()
    }

    pub fn file(&self, digest: Digest) -> Option<FileRef> {
        self.run.files().into_iter().find(|file| file.digest == digest)
    }
}

impl Countersign {
    /// Fails if it comes to a part that is damaged.
    pub fn open_file(&self, case: &Case, file: &FileRef) -> Result<Box<dyn Read + Send>, Error> {
        Ok(self.runtime.ledger().open_file(case.id, file.digest)?)
    }

    /// A page of a PDF, counting from 1.
    pub fn draw_page(&self, case: &Case, file: &FileRef, page: u32) -> Result<Picture, Error> {
        Ok(self.reader.render(&file.name, &self.whole(case, file)?, page, DOTS_PER_INCH)?)
    }

    /// A workbook's cells, to take windows from.
    pub fn read_book(&self, case: &Case, file: &FileRef) -> Result<Book, Error> {
        Ok(self.reader.read(&file.name, &self.whole(case, file)?)?.into())
    }

    /// A document's paragraphs, to take windows from.
    pub fn read_text(&self, case: &Case, file: &FileRef) -> Result<Text, Error> {
        Ok(self.reader.read_prose(&file.name, &self.whole(case, file)?)?.into())
    }

    /// A window of a CSV file of any size, which is read only that far.
    pub fn read_delimited(&self, case: &Case, file: &FileRef, window: &Window) -> Result<Cells, Error> {
        let quotes = !case.run.pack().review.unquoted.iter().any(|words| file.name.contains(words));
        Cells::of_delimited(self.open_file(case, file)?, quotes, window)
            .map_err(|cause| unreadable(file, cause))
    }

    fn whole(&self, case: &Case, file: &FileRef) -> Result<Vec<u8>, Error> {
        if file.bytes > Limit::FileBytes.most() as u64 {
            return Err(unreadable(file, Cause::Over(Limit::FileBytes)));
        }
        Ok(self.runtime.ledger().file(case.id, file.digest)?)
    }
}

fn unreadable(file: &FileRef, cause: Cause) -> Error {
    ReadError { file: file.name.clone(), cause }.into()
}
