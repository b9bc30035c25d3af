//! A YAML tree in which each scalar is still the text that was written.

use std::ops::Range;

use countersign_core::{Date, Decimal};

use crate::{Problem, number};

#[derive(Clone, Debug)]
pub struct Node {
    pub(super) content: Content,
    /// Bytes in the file. For a list or mapping written over several lines, only where it starts.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// Without quotes, so it may be a number, a date, true, false or null.
    Plain(String),
    Quoted(String),
    Block(String),
    List(Vec<Node>),
    Mapping(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// Where the name stands.
    pub span: Range<usize>,
    pub value: Node,
}

impl Node {
    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Plain(text) | Content::Quoted(text) | Content::Block(text) if !self.is_null() => {
                Some(text)
            }
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Content::List(items) = &self.content { Some(items) } else { None }
    }

    pub fn as_mapping(&self) -> Option<&[Entry]> {
        if let Content::Mapping(entries) = &self.content { Some(entries) } else { None }
    }

    /// The value under a key of a mapping.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.as_mapping()?.iter().find(|entry| entry.name == name).map(|entry| &entry.value)
    }

    pub fn list(items: Vec<Self>, span: Range<usize>) -> Self {
        Self { content: Content::List(items), span }
    }

    pub fn mapping(entries: Vec<Entry>, span: Range<usize>) -> Self {
        Self { content: Content::Mapping(entries), span }
    }

    /// This node with another laid over it. Mappings merge, `null` removes an entry, and all else replaces.
    /// A key with nothing after it changes nothing, so that commenting out a step's lines does not remove the step.
    #[must_use]
    pub fn overlaid(&self, over: &Self) -> Self {
        let (Some(under), Some(entries)) = (self.as_mapping(), over.as_mapping()) else {
            return over.clone();
        };
        let kept = under.iter().filter_map(|old| match entries.iter().find(|new| new.name == old.name) {
            None => Some(old.clone()),
            Some(new) if new.value.is_blank() => Some(old.clone()),
            Some(new) if new.value.is_null() => None,
            Some(new) => Some(Entry { value: old.value.overlaid(&new.value), ..new.clone() }),
        });
        let added = entries.iter().filter(|new| self.get(&new.name).is_none()).cloned();
        Self::mapping(kept.chain(added).collect(), over.span.clone())
    }

    /// Whether the two say the same in the same order, wherever they stand.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.content, &other.content) {
            (Content::Plain(a), Content::Plain(b))
            | (Content::Quoted(a) | Content::Block(a), Content::Quoted(b) | Content::Block(b)) => a == b,
            (Content::List(a), Content::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b))
            }
            (Content::Mapping(a), Content::Mapping(b)) => {
                a.len() == b.len()
                    && a.iter().zip(b).all(|(a, b)| a.name == b.name && a.value.is_same(&b.value))
            }
            _ => false,
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(&self.content, Content::Plain(text) if text.is_empty())
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(&self.content, Content::Plain(text) if matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL"))
    }

    pub(super) fn as_boolean(&self) -> Option<bool> {
        let Content::Plain(text) = &self.content else { return None };
        text.to_ascii_lowercase().parse().ok()
    }

    pub(super) fn describe(&self) -> String {
        match &self.content {
            Content::List(_) => "a list".into(),
            Content::Mapping(_) => "a mapping".into(),
            _ => self.as_text().map_or_else(|| "nothing".into(), |text| format!("`{:.40}`", text.trim())),
        }
    }

    /// Where a part of this scalar's text stands in the file. Quoting and folding only add to the text and
    /// change its white space, so its other characters are found in order. Failing that, as after a `\u`
    /// escape, the place is the whole scalar.
    pub(super) fn locate(&self, source: &str, part: &Range<usize>) -> Range<usize> {
        let start = self.span.start + usize::from(matches!(self.content, Content::Quoted(_)));
        let mut written = source.get(start..self.span.end).unwrap_or_default().char_indices();
        let mut found: Option<Range<usize>> = None;
        let text = self.as_text().unwrap_or_default().char_indices();
        for (offset, c) in text.filter(|(offset, c)| *offset < part.end && !c.is_whitespace()) {
            let Some((at, _)) = written.find(|(_, written)| *written == c) else { return self.span.clone() };
            if offset >= part.start {
                found = Some(found.map_or(start + at, |found| found.start)..start + at + c.len_utf8());
            }
        }
        found.unwrap_or_else(|| self.span.clone())
    }
}

pub(crate) fn read_number(numeral: &str, span: &Range<usize>) -> Result<Decimal, Problem> {
    number::read(numeral).ok_or_else(|| {
        Problem::new(span, format!("`{numeral}` does not fit in 28 digits"))
            .with_help("numbers are never rounded as they are read")
    })
}

/// Whether the text has the form `2020-12-31`.
pub(crate) fn is_date_like(text: &str) -> bool {
    text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).eq(*b"0000-00-00")
}

pub(crate) fn read_date(text: &str, span: &Range<usize>) -> Result<Date, Problem> {
    text.parse().ok().filter(|_| is_date_like(text)).ok_or_else(|| {
        Problem::new(span, format!("`{text}` is not a date"))
            .with_help("write year, month and day, as in 2020-12-31")
    })
}
