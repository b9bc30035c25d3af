//! Writes small Word documents. The tests of other crates use it too.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const NAMESPACES: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006""#;
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Each part's kind, such as `numbering`, and the XML inside its root.
pub(crate) struct Docx(Vec<(&'static str, String)>);

impl Docx {
    pub(crate) fn new(body: &str) -> Self {
        Self(Vec::new()).part("document", &format!("<w:body>{body}</w:body>"))
    }

    pub(crate) fn of(texts: &[&str]) -> Self {
        Self::new(&texts.iter().map(|text| paragraph(text)).collect::<String>())
    }

    pub(crate) fn part(mut self, kind: &'static str, inside: &str) -> Self {
        self.0.push((kind, inside.to_owned()));
        self
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        zipped(&self.files())
    }

    /// The name and text of each file in the archive.
    pub(crate) fn files(&self) -> Vec<(String, String)> {
        let link = |id: &str, kind: &str, target: &str| {
            format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}.xml"/>"#)
        };
        let list = |links: &str| {
            format!(
                r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>"#
            )
        };
        let (mut files, mut types, mut links) = (Vec::new(), String::new(), String::new());
        for (kind, inside) in &self.0 {
            let (root, content) = match *kind {
                "header" => ("hdr", "header"),
                "footer" => ("ftr", "footer"),
                "document" => ("document", "document.main"),
                kind => (kind, kind),
            };
            files.push((format!("word/{kind}.xml"), format!("<w:{root} {NAMESPACES}>{inside}</w:{root}>")));
            types += &format!(
                r#"<Override PartName="/word/{kind}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{content}+xml"/>"#
            );
            links.extend((*kind != "document").then(|| link(kind, kind, kind)));
        }
        let types = format!(
            r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>"#
        );
        files.push(("[Content_Types].xml".into(), types));
        files.push(("_rels/.rels".into(), list(&link("main", "officeDocument", "word/document"))));
        files.push(("word/_rels/document.xml.rels".into(), list(&links)));
        files
    }
}

pub(crate) fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

pub(crate) fn run(text: &str) -> String {
    format!(
        r#"<w:r><w:t xml:space="preserve">{}</w:t></w:r>"#,
        text.replace('&', "&amp;").replace('<', "&lt;")
    )
}
