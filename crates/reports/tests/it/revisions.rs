//! Reads a marked-up document as Word's reviewing pane would, with none of the product's code.

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::fixture::parts;

pub(crate) const US: &str = "Countersign";

/// A character, a paragraph's end (`¶`) or anything else in a run (`¤`), with all that is true of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Glyph {
    pub character: char,
    pub look: String,
    pub inserted_by: Option<String>,
    pub deleted_by: Option<String>,
    pub is_linked: bool,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).unwrap()?.value.into())
}

/// It also asserts what Word demands: unique ids, deleted text only in deletions, and no insertion in another.
pub(crate) fn glyphs(docx: &[u8]) -> Vec<Glyph> {
    let xml = &parts(docx)["word/document.xml"];
    let (mut reader, mut glyphs, mut ids) = (Reader::from_str(xml), Vec::new(), HashSet::new());
    reader.config_mut().expand_empty_elements = true;
    // Each open element, with the state in which it was opened and the number of glyphs before it.
    let mut open: Vec<(String, Glyph, usize)> = Vec::new();
    let (mut now, mut mark) = (Glyph::default(), Glyph::default());
    loop {
        let is_in = |name: &str| open.iter().any(|it| it.0 == name);
        match reader.read_event().unwrap() {
            Event::Start(tag) => {
                let (name, author) = (tag.name().0.to_owned(), attribute(&tag, "w:author"));
                assert!(
                    author.is_none() || ids.insert(attribute(&tag, "w:id")),
                    "an id is used twice in {xml}"
                );
                let before = now.clone();
                match &*name {
                    "w:ins" if is_in("w:pPr") => mark.inserted_by = author,
                    _ if is_in("w:pPr") => {}
                    _ if is_in("w:rPr") => now.look += &name,
                    "w:ins" => assert_eq!(std::mem::replace(&mut now.inserted_by, author), None, "{xml}"),
                    "w:del" => assert_eq!(std::mem::replace(&mut now.deleted_by, author), None, "{xml}"),
                    "w:hyperlink" => now.is_linked = true,
                    "w:t" | "w:delText" => {
                        assert_eq!(name == "w:delText", now.deleted_by.is_some(), "{xml}");
                        let text = reader.read_text(tag.name()).unwrap();
                        glyphs.extend(
                            unescape(&text)
                                .unwrap()
                                .chars()
                                .map(|character| Glyph { character, ..now.clone() }),
                        );
                        continue;
                    }
                    "w:tab" => glyphs.push(Glyph { character: '\t', ..now.clone() }),
                    "w:fldChar" | "w:instrText" | "w:delInstrText" | "w:drawing" => {
                        assert_ne!(
                            name,
                            if now.deleted_by.is_some() { "w:instrText" } else { "w:delInstrText" }
                        );
                        glyphs.push(Glyph { character: '¤', ..now.clone() });
                    }
                    _ => {}
                }
                open.push((name, before, glyphs.len()));
            }
            Event::End(_) => {
                let is_in_properties = is_in("w:pPr") || is_in("w:rPr");
                let (name, before, earlier) = open.pop().unwrap();
                assert!(
                    is_in_properties || name != "w:ins" || earlier < glyphs.len(),
                    "an empty insertion in {xml}"
                );
                if name == "w:p" {
                    glyphs.push(Glyph { character: '¶', ..std::mem::take(&mut mark) });
                }
                if !is_in_properties {
                    now = if matches!(&*name, "w:tab" | "w:fldChar") { now } else { before };
                }
            }
            Event::Eof => return glyphs,
            _ => {}
        }
    }
}

pub(crate) fn with_ours_rejected(docx: &[u8]) -> Vec<Glyph> {
    let kept = glyphs(docx).into_iter().filter(|it| it.inserted_by.as_deref() != Some(US));
    kept.map(|it| Glyph { deleted_by: it.deleted_by.filter(|author| author != US), ..it }).collect()
}

pub(crate) fn accepted(docx: &[u8]) -> String {
    glyphs(docx)
        .iter()
        .filter(|it| it.deleted_by.is_none() && it.character != '¤')
        .map(|it| it.character)
        .collect()
}

/// Our changes as `[-struck-]` and `{+added+}`, without what others have deleted.
pub(crate) fn shown(docx: &[u8]) -> String {
    let is_ours = |author: &Option<String>| author.as_deref() == Some(US);
    let state = |it: &Glyph| (is_ours(&it.deleted_by), is_ours(&it.inserted_by));
    let glyphs: Vec<_> =
        glyphs(docx).into_iter().filter(|it| it.deleted_by.is_none() || state(it).0).collect();
    let stretch = |glyphs: &[Glyph]| {
        let text: String = glyphs.iter().map(|it| it.character).collect();
        match state(&glyphs[0]) {
            (true, _) => format!("[-{text}-]"),
            (_, true) => format!("{{+{text}+}}"),
            _ => text,
        }
    };
    glyphs.chunk_by(|a, b| state(a) == state(b)).map(stretch).collect()
}
