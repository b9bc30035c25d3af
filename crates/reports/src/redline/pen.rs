//! The markup of our own revisions: who made them, when, and under which ids.

use std::collections::HashSet;

use countersign_core::Date;

pub(super) use crate::ooxml::word::run;
use crate::ooxml::{Element, escape};

#[derive(Debug)]
pub(super) struct Pen {
    signature: String,
    /// Revisions, comments and bookmarks all draw on one set of ids.
    taken: HashSet<u32>,
    last: u32,
}

impl Pen {
    pub(super) fn new(author: &str, day: Date) -> Self {
        // Word reads it as local time. At noon it is the same day for the programs that do not.
        let signature = format!(r#"w:author="{}" w:date="{day}T12:00:00Z""#, escape(author));
        Self { signature, taken: HashSet::new(), last: 0 }
    }

    pub(super) fn avoid_ids_in(&mut self, part: &Element) {
        self.taken.extend(part.descendants().filter_map(|element| element.number("id")));
    }

    pub(super) fn id(&mut self) -> u32 {
        self.last = (self.last + 1..).find(|id| !self.taken.contains(id)).unwrap_or_default();
        self.last
    }

    pub(super) fn attributes(&self, id: u32) -> String {
        format!(r#"w:id="{id}" {}"#, self.signature)
    }

    /// `kind` is `ins` or `del`.
    pub(super) fn tracked(&mut self, kind: &str, runs: &str) -> String {
        let id = self.id();
        format!("<w:{kind} {}>{runs}</w:{kind}>", self.attributes(id))
    }

    /// A second copy of a run's properties. A tracked change of formatting in it needs an id of its own.
    pub(super) fn copy_of(&mut self, properties: &Element) -> String {
        let children = properties.children.iter().map(|child| match child.attribute("id") {
            Some(_) => child.rewritten(&[("id", Some(&self.id().to_string()))], child.content()),
            None => child.whole().into(),
        });
        properties.rewritten(&[], &children.collect::<String>())
    }
}

/// How a run looks, for new text beside it, without the history of how it came to.
pub(super) fn look_of(run: &Element) -> String {
    let properties = run.child("rPr").into_iter().flat_map(|properties| &properties.children);
    properties.filter(|property| property.attribute("author").is_none()).map(Element::whole).collect()
}
