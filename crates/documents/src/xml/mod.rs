//! XML as a tree of byte spans, for reading Office files and for editing them in place.

mod edit;
mod parts;

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::{Attribute, Attributes};
use quick_xml::name::ResolveResult;
use quick_xml::{NsReader, Reader, XmlVersion};

pub use self::edit::Splices;
pub use self::parts::{relationships_of, resolve};
use crate::{Cause, Limit};

/// [`Limit::Nesting`] bounds every recursion over a tree of them.
#[derive(Debug, Default)]
pub struct Element<'x> {
    xml: &'x str,
    /// Without its prefix, which each program chooses for itself.
    pub name: &'x str,
    pub span: Range<usize>,
    /// Between its tags. If it has only one, this is the empty range at its end.
    pub inner: Range<usize>,
    pub children: Vec<Self>,
}

#[derive(Debug)]
pub enum Node<'e, 'x> {
    Text(Cow<'x, str>),
    Element(&'e Element<'x>),
}

impl<'x> Element<'x> {
    /// The root of a text.
    pub fn parse(xml: &'x str) -> Result<Self, String> {
        Self::parse_where(xml, |_| true).map_err(|cause| cause.to_string())
    }

    /// The elements of a namespace that is not known get an empty name.
    pub(crate) fn parse_where(xml: &'x str, is_known: impl Fn(Option<&str>) -> bool) -> Result<Self, Cause> {
        let content = xml.trim_start_matches('\u{feff}');
        let (mut reader, mut open, mut count) = (NsReader::from_str(content), Vec::<Self>::new(), 0);
        let position = |reader: &NsReader<_>| xml.len() - content.len() + reader.buffer_position() as usize;
        loop {
            let start = position(&reader);
            let damaged = |detail: &dyn std::fmt::Display| Cause::Damaged(format!("byte {start}: {detail}"));
            let (namespace, event) = reader.read_resolved_event().map_err(|error| damaged(&error))?;
            let is_named =
                is_known(if let ResolveResult::Bound(uri) = namespace { Some(uri.0) } else { None });
            let end = position(&reader);
            match event {
                Event::Start(_) | Event::Empty(_) => {
                    count += 1;
                    Limit::Elements.check(count).and(Limit::Nesting.check(open.len()))?;
                    let element = Self { xml, span: start..end, inner: end..end, ..Self::default() };
                    let name =
                        element.full_name().rsplit(':').next().filter(|_| is_named).unwrap_or_default();
                    open.push(Self { name, ..element });
                }
                Event::End(_) => {
                    open.last_mut().into_iter().for_each(|it| (it.inner.end, it.span.end) = (start, end))
                }
                Event::GeneralRef(_) => {
                    drop(unescape(xml.get(start..end).unwrap_or_default()).map_err(|it| damaged(&it))?)
                }
                Event::Eof => return Err(damaged(&"it ends too soon")),
                _ => {}
            }
            if let Some(mut closed) = open.pop_if(|_| matches!(event, Event::Empty(_) | Event::End(_))) {
                closed.children.shrink_to_fit();
                match open.last_mut() {
                    Some(parent) => parent.children.push(closed),
                    None => return Ok(closed),
                }
            }
        }
    }

    /// Any stretch of the part that it is in.
    pub fn slice(&self, range: Range<usize>) -> &'x str {
        self.xml.get(range).unwrap_or_default()
    }

    pub fn whole(&self) -> &'x str {
        self.slice(self.span.clone())
    }

    pub fn content(&self) -> &'x str {
        self.slice(self.inner.clone())
    }

    /// Of an element that has no children.
    pub fn text(&self) -> Cow<'x, str> {
        unescaped(self.content())
    }

    /// Its children, and the text around them.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_, 'x>> {
        let starts = [self.inner.start].into_iter().chain(self.children.iter().map(|child| child.span.end));
        starts.zip(self.children.iter().map(Some).chain([None])).flat_map(|(start, child)| {
            let text = self.slice(start..child.map_or(self.inner.end, |child| child.span.start));
            [Node::Text(unescaped(text))].into_iter().chain(child.map(Node::Element))
        })
    }

    /// Its name and attributes, as they stand between the brackets.
    fn tag(&self) -> &'x str {
        self.slice(self.span.start + 1..self.inner.start.saturating_sub(1)).trim_end_matches('/')
    }

    pub fn full_name(&self) -> &'x str {
        self.tag().split_ascii_whitespace().next().unwrap_or_default()
    }

    /// With its colon, or else empty.
    pub fn prefix(&self) -> &'x str {
        self.full_name().strip_suffix(self.name).unwrap_or_default()
    }

    fn attributes(&self) -> impl Iterator<Item = Attribute<'x>> + use<'x> {
        let mut all = Attributes::new(self.tag(), self.full_name().len());
        all.with_checks(false);
        all.map_while(Result::ok)
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let found = self.attributes().find(|attribute| is_called(attribute, name))?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.attribute(name)?.parse().ok()
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.parsed(name)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.attribute(name).is_some_and(|value| value == "1" || value == "true")
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Itself and all within it, in the order of the text.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// Itself, and the elements down to the one at `span`.
    pub fn path_to(&self, span: &Range<usize>) -> impl Iterator<Item = &Self> + use<'_, 'x> {
        let start = span.start;
        std::iter::successors(Some(self), move |outer| {
            let index = outer.children.partition_point(|child| child.span.end <= start);
            outer.children.get(index).filter(|child| child.span.start <= start)
        })
    }

    /// Of a root, which declares its own.
    pub fn namespace(&self) -> Option<String> {
        self.attribute(format!("xmlns:{}", self.prefix()).trim_end_matches(':'))
    }
}

fn is_called(attribute: &Attribute, name: &str) -> bool {
    let key = attribute.key;
    key.0 == name || key.local_name().into_inner() == name && key.as_namespace_binding().is_none()
}

/// What a stretch with no tags in it says. Its references were checked when it was parsed.
fn unescaped(raw: &str) -> Cow<'_, str> {
    if !raw.contains('<') {
        return unescape(raw).unwrap_or(raw.into());
    }
    let (mut reader, mut text, mut start) = (Reader::from_str(raw), String::new(), 0);
    while let Ok(event) = reader.read_event() {
        let end = reader.buffer_position() as usize;
        match event {
            Event::Text(_) | Event::GeneralRef(_) => {
                text.extend(raw.get(start..end).and_then(|it| unescape(it).ok()))
            }
            Event::CData(data) => text += &data,
            Event::Eof => break,
            _ => {}
        }
        start = end;
    }
    text.into()
}
