//! A part as a tree of elements that remember their bytes.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use quick_xml::name::ResolveResult;
use quick_xml::{NsReader, XmlVersion};

use super::XmlPart;
use crate::{Cause, Limit};

/// How the namespaces that we read end, in their transitional and strict forms.
const NAMESPACES: [&str; 6] = [
    "/wordprocessingml/2006/main",
    "/wordprocessingml/main",
    "/officeDocument/2006/math",
    "/officeDocument/math",
    "/markup-compatibility/2006",
    "/package/2006/relationships",
];

#[derive(Debug, Default)]
pub(super) struct Element<'x> {
    /// Without its prefix. It is empty for an element of another namespace.
    pub name: &'x str,
    pub span: Range<usize>,
    pub children: Vec<Self>,
    /// Only the elements that hold a run's text keep it.
    pub text: String,
    attributes: &'x str,
}

impl<'x> Element<'x> {
    pub(super) fn root(part: &'x XmlPart) -> Result<Self, Cause> {
        let mut reader = NsReader::from_str(&part.xml);
        // The reader counts from after a byte order mark.
        let skipped = part.xml.len() - part.xml.strip_prefix('\u{FEFF}').unwrap_or(&part.xml).len();
        let mut open = Vec::<Self>::new();
        let mut count = 0;
        loop {
            let start = skipped + reader.buffer_position() as usize;
            let damaged = |detail: &dyn std::fmt::Display| {
                Cause::Damaged(format!("{}, byte {start}: {detail}", part.name))
            };
            let (namespace, event) = reader.read_resolved_event().map_err(|error| damaged(&error))?;
            let is_known = matches!(namespace, ResolveResult::Bound(uri) if NAMESPACES.iter().any(|end| uri.0.ends_with(end)));
            let end = skipped + reader.buffer_position() as usize;
            let source = part.xml.get(start..end).unwrap_or_default();
            let holder = open.last_mut().filter(|last| matches!(last.name, "t" | "delText" | "instrText"));
            match (&event, holder) {
                (Event::Start(_) | Event::Empty(_), _) => {
                    count += 1;
                    Limit::Elements.check(count).and(Limit::Nesting.check(open.len()))?;
                    open.push(Self::opened(source, start, is_known));
                }
                (Event::Text(_) | Event::GeneralRef(_), Some(holder)) => {
                    holder.text += &unescape(source).map_err(|error| damaged(&error))?;
                }
                (Event::CData(data), Some(holder)) => holder.text += data,
                (Event::Eof, _) => return Err(damaged(&"it ends too soon")),
                _ => {}
            }
            if let Some(mut closed) = open.pop_if(|_| matches!(event, Event::Empty(_) | Event::End(_))) {
                closed.span.end = end;
                closed.children.shrink_to_fit();
                match open.last_mut() {
                    Some(parent) => parent.children.push(closed),
                    None => return Ok(closed),
                }
            }
        }
    }

    fn opened(tag: &'x str, start: usize, is_known: bool) -> Self {
        let inside = tag.trim_start_matches('<').trim_end_matches('>').trim_end_matches('/');
        let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        let name = name.rsplit(':').next().filter(|_| is_known).unwrap_or_default();
        Self { name, attributes, span: start..start, ..Self::default() }
    }

    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    /// The children, of which only one is taken where they are alternatives for old and new programs.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().take(if self.name == "AlternateContent" { 1 } else { usize::MAX })
    }

    /// Gathers the outermost elements of a name, at any depth.
    pub(super) fn gather<'e>(&'e self, name: &str, found: &mut Vec<&'e Self>) {
        for child in self.shown() {
            if child.name == name { found.push(child) } else { child.gather(name, found) }
        }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<Cow<'x, str>> {
        let mut all = Attributes::new(self.attributes, 0);
        let found =
            all.with_checks(false).map_while(Result::ok).find(|it| it.key.local_name().into_inner() == name);
        found?.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub(super) fn parsed<T: FromStr>(&self, attribute: &str) -> Option<T> {
        self.attribute(attribute)?.parse().ok()
    }

    /// The `w:val` of a child.
    pub(super) fn value<T: FromStr>(&self, child: &'static str) -> Option<T> {
        self.child(child)?.parsed("val")
    }

    /// A child that is on unless it says otherwise.
    pub(super) fn switch(&self, child: &'static str) -> Option<bool> {
        Some(!matches!(self.child(child)?.attribute("val").as_deref(), Some("0" | "false" | "off" | "none")))
    }
}
