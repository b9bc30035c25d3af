//! Changes to a tree's text that leave all else as it was.

use std::ops::Range;

use quick_xml::escape::escape;

use super::{Element, is_called};

impl Element<'_> {
    /// With its own tags, byte for byte.
    pub fn with_content(&self, content: &str) -> String {
        if self.inner.end == self.span.end {
            return self.rewritten(&[], content);
        }
        [self.slice(self.span.start..self.inner.start), content, self.slice(self.inner.end..self.span.end)]
            .concat()
    }

    /// Its start tag, with each of these attributes set to a value, or else removed.
    pub fn start_tag(&self, changes: &[(&str, Option<&str>)]) -> String {
        let (mut tag, mut changes) = (format!("<{}", self.full_name()), changes.to_vec());
        let mut write =
            |name: &str, value: &str| tag += &format!(" {name}=\"{}\"", value.replace('"', "&quot;"));
        for attribute in self.attributes() {
            match changes.extract_if(.., |(name, _)| is_called(&attribute, name)).next() {
                Some((_, Some(value))) => write(attribute.key.0, &escape(value)),
                Some((_, None)) => {}
                None => write(attribute.key.0, &attribute.value),
            }
        }
        for (name, value) in changes {
            value.into_iter().for_each(|value| write(name, &escape(value)));
        }
        tag + ">"
    }

    /// The element with other attributes, as for [`Self::start_tag`], and other content.
    pub fn rewritten(&self, changes: &[(&str, Option<&str>)], content: &str) -> String {
        format!("{}{content}</{}>", self.start_tag(changes), self.full_name())
    }
}

/// Replacements of spans that do not overlap. Insertions at one place keep their order.
#[derive(Debug, Default)]
pub struct Splices(Vec<(Range<usize>, String)>);

impl Splices {
    pub fn replace(&mut self, element: &Element, with: impl Into<String>) {
        self.0.push((element.span.clone(), with.into()));
    }

    pub fn insert(&mut self, at: usize, xml: impl Into<String>) {
        self.0.push((at..at, xml.into()));
    }

    /// Adds to the end of an element's content.
    pub fn append(&mut self, element: &Element, xml: &str) {
        if element.inner.end == element.span.end {
            self.replace(element, element.rewritten(&[], xml));
        } else {
            self.insert(element.inner.end, xml);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(mut self, xml: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut copied) = (String::with_capacity(xml.len()), 0);
        for (span, with) in self.0 {
            edited.extend([xml.get(copied..span.start).unwrap_or_default(), &with]);
            copied = copied.max(span.end);
        }
        edited + xml.get(copied..).unwrap_or_default()
    }
}
