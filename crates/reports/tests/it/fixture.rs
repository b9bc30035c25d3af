//! A small run to render.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use countersign_core::event::{PackRef, Status};
use countersign_core::{Decimal, Digest, FileRef, Language, Origin, Person, RunId, Source, Value};
use countersign_documents::Reader;
use countersign_reports::{Error, Files, Subject, Templates};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub(crate) fn subject<const N: usize>(outputs: [(&str, Value); N]) -> Subject {
    Subject {
        run: RunId(7),
        version: 1,
        waivers: Vec::new(),
        signers: [].into(),
        corrections: Vec::new(),
        pack: PackRef { name: "sample".into(), version: "1".into(), digest: Digest::of("pack") },
        status: Status::Waiting,
        language: Language::En,
        today: "2026-03-01".parse().unwrap(),
        submitted_by: Person::unauthenticated("preparer"),
        model: None,
        is_live: true,
        canary: Vec::new(),
        overridden_params: Default::default(),
        outputs: outputs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        checks: Vec::new(),
        open_gates: Vec::new(),
        answers: Vec::new(),
        links: [(Digest::of("file"), "sources/report.pdf".to_owned())].into(),
        files: holding(Vec::new()),
    }
}

fn holding(bytes: Vec<u8>) -> Files {
    Files::new(Arc::new(move |_| Ok(bytes.clone())), Reader::in_process())
}

/// A run whose output `file` is this file.
pub(crate) fn with_file(mut subject: Subject, name: &str, bytes: &[u8]) -> Subject {
    let file = FileRef { name: name.into(), digest: Digest::of("file"), bytes: bytes.len() as u64 };
    subject.outputs.insert("file".into(), file.into());
    Subject { files: holding(bytes.into()), ..subject }
}

/// The parts of an Office file, by name.
pub(crate) fn parts(bytes: &[u8]) -> BTreeMap<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let part = |index| {
        let mut part = archive.by_index(index).unwrap();
        (part.name().unwrap().into_owned(), std::io::read_to_string(&mut part).unwrap())
    };
    (0..ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(part).collect()
}

pub(crate) fn zipped(parts: &BTreeMap<String, String>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn number(text: &str) -> Value {
    Decimal::from_str_exact(text).unwrap().into()
}

pub(crate) fn source(page: Option<u32>, cell: Option<&str>) -> Source {
    Source {
        file: "report.pdf".into(),
        digest: Digest::of("file"),
        page,
        area: None,
        cell: cell.map(Into::into),
        quote: "1,250".into(),
        paragraph: None,
        line: None,
        ocr: None,
        chosen_by: None,
    }
}

pub(crate) fn on_page(value: Value, page: u32) -> Value {
    value.with_origin(Origin::Read(source(Some(page), None)))
}

pub(crate) fn try_render(path: &str, template: &str, subject: &Subject) -> Result<String, Error> {
    Ok(String::from_utf8(try_write(path, template, subject)?.unwrap()).unwrap())
}

pub(crate) fn try_write(path: &str, template: &str, subject: &Subject) -> Result<Option<Vec<u8>>, Error> {
    Templates::load([(path, template)])?.render(path, subject)
}

pub(crate) fn html(template: &str, subject: &Subject) -> String {
    try_render("report.html", template, subject).unwrap()
}
