//! XML as a tree of byte spans, and edits to those spans.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::{Attribute, Attributes};

/// Bounds every recursion over a tree.
const MAX_DEPTH: usize = 256;

/// Names are matched without their prefixes, which each program chooses for itself.
#[derive(Debug)]
pub(crate) struct Element<'x> {
    xml: &'x str,
    pub(crate) span: Range<usize>,
    /// Between its tags. If it has only one, this is the empty range at its end.
    pub(crate) inner: Range<usize>,
    pub(crate) children: Vec<Self>,
}

impl<'x> Element<'x> {
    /// The root of a part.
    pub(crate) fn parse(xml: &'x str) -> Result<Self, String> {
        let content = xml.trim_start_matches('\u{feff}');
        let (mut reader, mut open) = (Reader::from_str(content), Vec::<Self>::new());
        let position = |reader: &Reader<_>| xml.len() - content.len() + reader.buffer_position() as usize;
        loop {
            let start = position(&reader);
            let event = reader.read_event().map_err(|error| format!("its XML is damaged: {error}"))?;
            let end = position(&reader);
            let new = || Self { xml, span: start..end, inner: end..end, children: Vec::new() };
            let closed = match event {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err("its XML is nested too deeply".into());
                }
                Event::Start(_) => {
                    open.push(new());
                    None
                }
                Event::Empty(_) => Some(new()),
                Event::End(_) => open.pop().map(|mut element| {
                    (element.inner.end, element.span.end) = (start, end);
                    element.children.shrink_to_fit();
                    element
                }),
                Event::Eof => return Err("its XML is cut short".into()),
                _ => None,
            };
            match (closed, open.last_mut()) {
                (Some(child), Some(parent)) => parent.children.push(child),
                (Some(root), None) => return Ok(root),
                (None, _) => {}
            }
        }
    }

    /// Any stretch of the part that it is in.
    pub(crate) fn slice(&self, range: Range<usize>) -> &'x str {
        self.xml.get(range).unwrap_or_default()
    }

    pub(crate) fn whole(&self) -> &'x str {
        self.slice(self.span.clone())
    }

    pub(crate) fn content(&self) -> &'x str {
        self.slice(self.inner.clone())
    }

    pub(crate) fn text(&self) -> Cow<'x, str> {
        unescaped(self.content())
    }

    /// Its name and attributes, as they stand between the brackets.
    fn tag(&self) -> &'x str {
        self.slice(self.span.start + 1..self.inner.start - 1).trim_end_matches('/')
    }

    fn full_name(&self) -> &'x str {
        self.tag().split_ascii_whitespace().next().unwrap_or_default()
    }

    pub(crate) fn name(&self) -> &'x str {
        self.full_name().rsplit(':').next().unwrap_or_default()
    }

    /// With its colon, or else empty.
    pub(crate) fn prefix(&self) -> &'x str {
        self.full_name().strip_suffix(self.name()).unwrap_or_default()
    }

    fn attributes(&self) -> impl Iterator<Item = Attribute<'x>> + use<'x> {
        Attributes::new(self.tag(), self.full_name().len()).map_while(Result::ok)
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<String> {
        let found = self.attributes().find(|attribute| is_called(attribute, name))?;
        Some(unescaped(&found.value).into_owned())
    }

    pub(crate) fn number(&self, name: &str) -> Option<u32> {
        self.attribute(name)?.parse().ok()
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.attribute(name).is_some_and(|value| value == "1" || value == "true")
    }

    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    pub(crate) fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    /// Itself and all within it, in the order of the text.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// Itself, and the elements down to the one at `span`.
    pub(crate) fn path_to(&self, span: &Range<usize>) -> impl Iterator<Item = &Self> + use<'_, 'x> {
        let start = span.start;
        std::iter::successors(Some(self), move |outer| {
            let index = outer.children.partition_point(|child| child.span.end <= start);
            outer.children.get(index).filter(|child| child.span.start <= start)
        })
    }

    /// Of a root, which declares its own.
    pub(crate) fn namespace(&self) -> Option<String> {
        self.attribute(format!("xmlns:{}", self.prefix()).trim_end_matches(':'))
    }

    /// With its own tags, byte for byte.
    pub(crate) fn with_content(&self, content: &str) -> String {
        if self.inner.end == self.span.end {
            return self.rewritten(&[], content);
        }
        [self.slice(self.span.start..self.inner.start), content, self.slice(self.inner.end..self.span.end)]
            .concat()
    }

    /// Its start tag, with each of these attributes set to a value, or else removed.
    pub(crate) fn start_tag(&self, changes: &[(&str, Option<&str>)]) -> String {
        let (mut tag, mut changes) = (format!("<{}", self.full_name()), changes.to_vec());
        let mut write =
            |name: &str, value: &str| tag += &format!(" {name}=\"{}\"", value.replace('"', "&quot;"));
        for attribute in self.attributes() {
            match changes.extract_if(.., |(name, _)| is_called(&attribute, name)).next() {
                Some((_, Some(value))) => write(attribute.key.0, &super::escape(value)),
                Some((_, None)) => {}
                None => write(attribute.key.0, &attribute.value),
            }
        }
        for (name, value) in changes {
            value.into_iter().for_each(|value| write(name, &super::escape(value)));
        }
        tag + ">"
    }

    /// The element with other attributes, as for [`Self::start_tag`], and other content.
    pub(crate) fn rewritten(&self, changes: &[(&str, Option<&str>)], content: &str) -> String {
        format!("{}{content}</{}>", self.start_tag(changes), self.full_name())
    }
}

fn is_called(attribute: &Attribute, name: &str) -> bool {
    let key = attribute.key;
    key.0 == name || key.local_name().into_inner() == name && key.as_namespace_binding().is_none()
}

fn unescaped(raw: &str) -> Cow<'_, str> {
    unescape(raw).unwrap_or(raw.into())
}

/// Replacements of spans that do not overlap. Insertions at one place keep their order.
#[derive(Debug, Default)]
pub(crate) struct Splices(Vec<(Range<usize>, String)>);

impl Splices {
    pub(crate) fn replace(&mut self, element: &Element, with: impl Into<String>) {
        self.0.push((element.span.clone(), with.into()));
    }

    pub(crate) fn insert(&mut self, at: usize, xml: impl Into<String>) {
        self.0.push((at..at, xml.into()));
    }

    /// Adds to the end of an element's content.
    pub(crate) fn append(&mut self, element: &Element, xml: &str) {
        if element.inner.end == element.span.end {
            self.replace(element, element.rewritten(&[], xml));
        } else {
            self.insert(element.inner.end, xml);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn apply(mut self, xml: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut copied) = (String::with_capacity(xml.len()), 0);
        for (span, with) in self.0 {
            edited.extend([xml.get(copied..span.start).unwrap_or_default(), &with]);
            copied = copied.max(span.end);
        }
        edited + xml.get(copied..).unwrap_or_default()
    }
}
