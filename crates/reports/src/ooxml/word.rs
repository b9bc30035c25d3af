//! What every new Word document is made of.

use super::package::zipped;
use super::{DECLARATION, escape};

const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const VOCABULARY: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";

/// A part beside the document. Its `kind` is its name, and the id of its relationship.
pub(crate) struct Part {
    pub kind: &'static str,
    pub root: &'static str,
    pub content: String,
}

/// The relationships of `links` have the ids `link0`, `link1` and so on.
pub(crate) fn file(body: &str, parts: &[Part], links: &[&str]) -> Result<Vec<u8>, String> {
    let rooted = |root: &str, content: &str| {
        format!(r#"<w:{root} xmlns:w="{NAMESPACE}" xmlns:r="{VOCABULARY}">{content}</w:{root}>"#)
    };
    let listed =
        |all: &str| format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{all}</Relationships>"#);
    let related = |id: &str, kind: &str, target: &str, mode: &str| {
        format!(r#"<Relationship Id="{id}" Type="{VOCABULARY}/{kind}" Target="{}"{mode}/>"#, escape(target))
    };
    let typed = |name: &str, kind: &str| {
        format!(r#"<Override PartName="/word/{name}.xml" ContentType="{TYPE}.{kind}+xml"/>"#)
    };

    let types: String = parts.iter().map(|part| typed(part.kind, part.kind)).collect();
    let types = format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{}{types}</Types>"#,
        typed("document", "document.main"),
    );
    let inside = parts.iter().map(|Part { kind, .. }| related(kind, kind, &format!("{kind}.xml"), ""));
    let outside = links.iter().zip(0..).map(|(link, number): (_, u32)| {
        related(&format!("link{number}"), "hyperlink", link, r#" TargetMode="External""#)
    });
    let mut files = vec![
        ("[Content_Types].xml".to_owned(), types),
        ("_rels/.rels".into(), listed(&related("rId1", "officeDocument", "word/document.xml", ""))),
        ("word/document.xml".into(), rooted("document", &format!("<w:body>{body}</w:body>"))),
        ("word/_rels/document.xml.rels".into(), listed(&inside.chain(outside).collect::<String>())),
    ];
    files.extend(
        parts.iter().map(|part| (format!("word/{}.xml", part.kind), rooted(part.root, &part.content))),
    );
    zipped(files.iter().map(|(name, xml)| (name.as_str(), format!("{DECLARATION}{xml}"))))
}

pub(crate) fn run(look: &str, text: &str) -> String {
    let mut content = String::new();
    for piece in escape(text).split_inclusive(['\n', '\t']) {
        let words = piece.trim_end_matches(['\n', '\t']);
        if !words.is_empty() {
            content += &format!(r#"<w:t xml:space="preserve">{words}</w:t>"#);
        }
        content += match piece.chars().last() {
            Some('\n') => "<w:br/>",
            Some('\t') => "<w:tab/>",
            _ => "",
        };
    }
    if look.is_empty() {
        format!("<w:r>{content}</w:r>")
    } else {
        format!("<w:r><w:rPr>{look}</w:rPr>{content}</w:r>")
    }
}
