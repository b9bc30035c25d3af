//! PDF and DOCX, from the parts of them that we parse.

use std::io::{Cursor, Write};

use anyhow::Result;
use countersign::{Outline, Reader};
use pdf_writer::{Name, Pdf, Rect, Ref};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::parts;

const MOST_PAGES: usize = 4;

/// Each part of the input is a page's content stream.
pub(crate) fn pdf(input: &[u8]) -> Result<()> {
    let (mut pdf, [catalog, tree, font]) = (Pdf::new(), [1, 2, 3].map(Ref::new));
    let pages: Vec<_> = parts(input).take(MOST_PAGES).zip((4..).step_by(2)).collect();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(pages.iter().map(|(_, id)| Ref::new(*id))).count(pages.len() as i32);
    pdf.type1_font(font).base_font(Name(b"Helvetica"));
    for (content, id) in pages {
        pdf.stream(Ref::new(id + 1), content);
        let mut page = pdf.page(Ref::new(id));
        page.parent(tree).media_box(Rect::new(0.0, 0.0, 595.0, 842.0)).contents(Ref::new(id + 1));
        page.resources().fonts().pair(Name(b"F"), font);
    }
    read(&pdf.finish())
}

/// The parts of the input are the insides of the body, the numbering, the styles and the comments.
pub(crate) fn docx(input: &[u8]) -> Result<()> {
    const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006/relationships";
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, part: &str| {
        format!(r#"<Relationship Id="{part}" Type="{RELATIONS}/{kind}" Target="{part}.xml"/>"#)
    };
    let links =
        |links: String| format!(r#"<Relationships xmlns="{PACKAGE}">{links}</Relationships>"#).into_bytes();
    let names = ["document", "numbering", "styles", "comments"];

    let mut files = vec![
        ("[Content_Types].xml".to_owned(), b"<Types/>".to_vec()),
        ("_rels/.rels".into(), links(link("officeDocument", "word/document"))),
        (
            "word/_rels/document.xml.rels".into(),
            links(names.iter().skip(1).map(|name| link(name, name)).collect()),
        ),
    ];
    for (name, inside) in names.into_iter().zip(parts(input)) {
        let (start, end) = (format!(r#"<w:{name} xmlns:w="{WORD}">"#), format!("</w:{name}>"));
        files.push((format!("word/{name}.xml"), [start.as_bytes(), inside, end.as_bytes()].concat()));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        zip.write_all(&content)?;
    }
    read(&zip.finish()?.into_inner())
}

fn read(file: &[u8]) -> Result<()> {
    let reader = Reader::in_process();
    let tables = reader.read("input", file);
    Outline::of(&reader.read_prose("input", file)?);
    Ok(tables.map(drop)?)
}
