//! The comments part, and the marks that tie a comment to its words.

use std::collections::HashSet;

use super::pen::{self, Pen};
use crate::cell::Cell;
use crate::ooxml::{DECLARATION, Element, Package, escape};

const CONTENT_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";
const MARKS: [&str; 3] = ["commentRangeStart", "commentRangeEnd", "commentReference"];

pub(super) fn start(id: u32) -> String {
    format!(r#"<w:commentRangeStart w:id="{id}"/>"#)
}

pub(super) fn end(id: u32) -> String {
    format!(r#"<w:commentRangeEnd w:id="{id}"/>"#)
}

pub(super) fn reference(id: u32) -> String {
    format!(r#"<w:r><w:commentReference w:id="{id}"/></w:r>"#)
}

/// Our own, until they are added to the document.
#[derive(Debug, Default)]
pub(super) struct Comments(String);

impl Comments {
    /// Gives its id, unless it has nothing to say.
    pub(super) fn write(&mut self, lines: &[Cell], pen: &mut Pen) -> Option<u32> {
        let id = lines.first().map(|_| pen.id())?;
        self.0 += &format!("<w:comment {}>", pen.attributes(id));
        for (index, line) in lines.iter().enumerate() {
            let reference = if index == 0 { "<w:r><w:annotationRef/></w:r>" } else { "" };
            let run = pen::run(if line.look.bold { "<w:b/>" } else { "" }, &line.content.text());
            self.0 += &format!("<w:p>{reference}{run}</w:p>");
        }
        self.0 += "</w:comment>";
        Some(id)
    }

    /// The parts that record replies and resolved threads need not list a comment that is neither.
    pub(super) fn add_to(self, package: &mut Package, namespace: &str) -> Result<(), String> {
        if self.0.is_empty() {
            return Ok(());
        }
        let Some(part) = package.related("comments")? else {
            let xml = format!(
                r#"{DECLARATION}<w:comments xmlns:w="{}">{}</w:comments>"#,
                escape(namespace),
                self.0
            );
            return package.add("comments", CONTENT_TYPE, xml).map(drop);
        };
        package.edit(&part, |root, splices| {
            let content = [root.content(), &self.0].concat();
            splices.replace(root, root.rewritten(&[("xmlns:w", Some(namespace))], &content));
            Ok(())
        })
    }
}

/// Removes these authors' comments, and all replies to them, from the comments part and from `parts`.
pub(super) fn remove(package: &mut Package, authors: &[String], parts: &[&str]) -> Result<(), String> {
    let Some(part) = package.related("comments")?.filter(|_| !authors.is_empty()) else { return Ok(()) };
    let xml = package.read(&part)?;
    let comments = Element::parse(&xml)?;
    let is_theirs = |comment: &Element| {
        let author = comment.attribute("author").unwrap_or_default().trim().to_lowercase();
        authors.iter().any(|it| it.trim().to_lowercase() == author)
    };
    // The newer parts know a comment by the id of its paragraph.
    let keys =
        |comment: &Element| comment.descendants().filter_map(|it| it.attribute("paraId")).collect::<Vec<_>>();
    let mut gone: HashSet<String> =
        comments.children.iter().filter(|it| is_theirs(it)).flat_map(keys).collect();
    for (kind, by, leads_to) in [
        ("commentsExtended", &["paraId", "paraIdParent"][..], "paraId"),
        ("commentsIds", &["paraId"], "durableId"),
        ("commentsExtensible", &["durableId"], "durableId"),
    ] {
        let is_gone =
            |entry: &Element| by.iter().filter_map(|by| entry.attribute(by)).any(|key| gone.contains(&key));
        let more =
            package.related(kind)?.map(|part| drop_entries(package, &part, is_gone, leads_to)).transpose()?;
        gone.extend(more.unwrap_or_default());
    }
    let is_gone =
        |comment: &Element| is_theirs(comment) || keys(comment).iter().any(|key| gone.contains(key));
    let ids = drop_entries(package, &part, is_gone, "id")?;
    parts.iter().filter(|_| !ids.is_empty()).try_for_each(|part| {
        package.edit(part, |root, splices| {
            let is_mark = |it: &&Element| {
                MARKS.contains(&it.name) && it.attribute("id").is_some_and(|id| ids.contains(&id))
            };
            root.descendants().filter(is_mark).for_each(|mark| splices.replace(mark, ""));
            Ok(())
        })
    })
}

/// Gives the `key` of each entry that it removes.
fn drop_entries(
    package: &mut Package,
    part: &str,
    is_gone: impl Fn(&Element) -> bool,
    key: &str,
) -> Result<HashSet<String>, String> {
    let mut keys = HashSet::new();
    package.edit(part, |root, splices| {
        for entry in root.children.iter().filter(|entry| is_gone(entry)) {
            splices.replace(entry, "");
            keys.extend(entry.attribute(key));
        }
        Ok(())
    })?;
    Ok(keys)
}
