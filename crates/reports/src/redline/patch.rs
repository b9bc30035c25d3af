//! A document's XML with some of its elements written anew.

use std::collections::BTreeMap;

use super::pen::Pen;
use crate::ooxml::Element;

/// XML, and where it belongs if its place turns out to be within someone else's insertion.
#[derive(Clone, Debug)]
pub(super) enum Segment {
    Within(String),
    /// Their insertion is closed before it, and opened again after it.
    Between(String),
    /// It waits for the end of their insertion.
    After(String),
}

/// Both are keyed by where an element starts.
#[derive(Debug, Default)]
pub(super) struct Patch {
    pub(super) replaced: BTreeMap<usize, Vec<Segment>>,
    pub(super) followed: BTreeMap<usize, String>,
}

impl Segment {
    fn into_xml(self) -> String {
        let (Self::Within(xml) | Self::Between(xml) | Self::After(xml)) = self;
        xml
    }
}

impl Patch {
    pub(super) fn apply(mut self, root: &Element, pen: &mut Pen) -> String {
        self.segments(root, pen).into_iter().map(Segment::into_xml).collect()
    }

    fn segments(&mut self, element: &Element, pen: &mut Pen) -> Vec<Segment> {
        let inner = element.inner.clone();
        let has_changes = self.replaced.range(inner.clone()).next().is_some()
            || self.followed.range(inner).next().is_some();
        let mut segments = match self.replaced.remove(&element.span.start) {
            Some(segments) => segments,
            None if !has_changes => vec![Segment::Within(element.whole().into())],
            None if matches!(element.name, "ins" | "moveTo") => {
                divided(element, self.content(element, pen), pen)
            }
            None => {
                let content: String = self.content(element, pen).into_iter().map(Segment::into_xml).collect();
                vec![Segment::Within(element.with_content(&content))]
            }
        };
        segments.extend(self.followed.remove(&element.span.start).map(Segment::Between));
        segments
    }

    fn content(&mut self, element: &Element, pen: &mut Pen) -> Vec<Segment> {
        let (mut segments, mut copied) = (Vec::new(), element.inner.start);
        for child in &element.children {
            segments.push(Segment::Within(element.slice(copied..child.span.start).into()));
            segments.extend(self.segments(child, pen));
            copied = child.span.end;
        }
        segments.push(Segment::Within(element.slice(copied..element.inner.end).into()));
        segments
    }
}

/// Someone else's insertion, in as many parts as ours cut it into. Each is still theirs.
fn divided(insertion: &Element, content: Vec<Segment>, pen: &mut Pen) -> Vec<Segment> {
    let (mut segments, mut waiting, mut theirs, mut is_first) = (Vec::new(), Vec::new(), String::new(), true);
    let mut close = |theirs: String| {
        (!theirs.trim().is_empty()).then(|| match std::mem::take(&mut is_first) {
            true => Segment::Within(insertion.with_content(&theirs)),
            false => Segment::Within(insertion.rewritten(&[("id", Some(&pen.id().to_string()))], &theirs)),
        })
    };
    for segment in content {
        match segment {
            Segment::Within(xml) => theirs += &xml,
            Segment::Between(_) => {
                segments.extend(close(std::mem::take(&mut theirs)).into_iter().chain([segment]))
            }
            Segment::After(_) => waiting.push(segment),
        }
    }
    segments.into_iter().chain(close(theirs)).chain(waiting).collect()
}
