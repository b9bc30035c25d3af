//! A request in words, as lines that a model can point at.

use countersign_core::{Fault, FileRef, Origin, Parameter, Record, Signature, Source, Type, Value};
use countersign_documents::{Reader, Scan};
use countersign_tools::{Call, Outcome, Tool, async_trait};

use super::{VERSION, unreadable};
use crate::scans::Scans;
use crate::skill::{blocking, signature};

/// A request is a letter, not a book, and all of it goes to the model.
const MAX_MESSAGE_BYTES: usize = 40_000;

pub(super) struct Words {
    pub reader: Reader,
}

#[async_trait]
impl Tool for Words {
    fn name(&self) -> &str {
        "procurement.words"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        Ok(signature(VERSION, [("file", Parameter::required(Type::File))], Type::list(Type::Text)))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let reader = self.reader.clone();
        blocking(move || {
            let file = call.argument("file");
            let file = file.as_file().ok_or_else(|| unreadable("no message was given"))?;
            let lines = lines(&reader, file, &call.files.read(file)?)?;
            if lines.iter().map(|line| line.quote.len()).sum::<usize>() > MAX_MESSAGE_BYTES {
                return Err(unreadable(format!(
                    "{}: a message has at most {MAX_MESSAGE_BYTES} bytes of text",
                    file.name
                )));
            }
            let mut scans = Scans::default();
            scans.add(&file.name, scanned_pages(&lines));
            let value = |line: Source| Value::from(line.quote.as_str()).with_origin(Origin::Read(line));
            Ok(Outcome { output: Value::list(lines.into_iter().map(value)), checks: scans.checks() })
        })
        .await
    }
}

pub(super) fn lines(reader: &Reader, file: &FileRef, content: &[u8]) -> Result<Vec<Source>, Fault> {
    let prose = reader.scanning(Scan::All).read_prose(&file.name, content).map_err(unreadable)?;
    let paragraphs = prose.paragraphs.iter().filter(|paragraph| !paragraph.text.trim().is_empty());
    Ok(paragraphs.map(|paragraph| Source::new(file, &paragraph.place, &paragraph.text)).collect())
}

pub(super) fn scanned_pages(lines: &[Source]) -> impl Iterator<Item = u32> {
    lines.iter().filter(|line| line.ocr.is_some()).filter_map(|line| line.page)
}
