//! What is read from the passages once, and kept beside the snapshot: their terms, citations and definitions.

use serde::{Deserialize, Serialize};

use super::citations::{Citation, citations, definitions, number_key};
use super::terms::{self, plain};
use crate::passage::Passage;

/// Passages are known by their positions in the snapshot.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Index {
    /// The hash of each term, in order.
    terms: Vec<u64>,
    /// Where each term's postings end.
    ends: Vec<usize>,
    holders: Vec<u32>,
    counts: Vec<u8>,
    pub(super) facts: Vec<Facts>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Facts {
    /// In words or characters.
    pub(super) length: usize,
    pub(super) number: Option<String>,
    pub(super) citations: Vec<Citation>,
    pub(super) definitions: Vec<String>,
}

/// The passages that hold a term, in order, and how often each does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Postings<'i> {
    pub(super) holders: &'i [u32],
    pub(super) counts: &'i [u8],
}

impl Index {
    /// Raise it whenever the same passages would give another index.
    pub(crate) const FORMAT: u32 = 1;

    pub(crate) fn new(passages: &[Passage]) -> Self {
        let (mut index, mut postings) = (Self::default(), Vec::new());
        for (passage, at) in passages.iter().zip(0_u32..) {
            let text = plain(&passage.text);
            let mut terms = terms::of_text(&text);
            for heading in headings(passage) {
                terms.extend(terms::of_text(&plain(heading)));
            }
            let number = number_key(&passage.number);
            let mut citations = citations(&text);
            // An article begins with its own number.
            citations.retain(|it| it.document.is_some() || Some(&it.number) != number.as_ref());
            let length = terms.iter().filter(|term| term.kind.is_single()).count();
            index.facts.push(Facts { length, number, citations, definitions: definitions(&text) });

            terms.sort_unstable();
            let count = |same: &[_]| u8::try_from(same.len()).unwrap_or(u8::MAX);
            let runs = terms.chunk_by(|a, b| a.hash == b.hash);
            postings.extend(runs.filter_map(|same| Some((same.first()?.hash, at, count(same)))));
        }
        postings.sort_unstable();
        for same in postings.chunk_by(|a, b| a.0 == b.0) {
            index.terms.extend(same.first().map(|posting| posting.0));
            index.holders.extend(same.iter().map(|posting| posting.1));
            index.counts.extend(same.iter().map(|posting| posting.2));
            index.ends.push(index.holders.len());
        }
        index
    }

    pub(super) fn postings(&self, term: u64) -> Option<Postings<'_>> {
        let at = self.terms.binary_search(&term).ok()?;
        let start = at.checked_sub(1).and_then(|before| self.ends.get(before)).copied().unwrap_or_default();
        let range = start..*self.ends.get(at)?;
        Some(Postings { holders: self.holders.get(range.clone())?, counts: self.counts.get(range)? })
    }
}

/// An id is searched as words only if nothing else names the passage.
fn headings(passage: &Passage) -> impl Iterator<Item = &str> {
    let Passage { id, title, document, number, .. } = passage;
    let is_unnamed = title.is_empty() && document.is_empty();
    let document = Some(document).filter(|name| name.contains(char::is_alphabetic) && !title.contains(*name));
    [document, Some(number), Some(title), is_unnamed.then_some(id)].into_iter().flatten().map(String::as_str)
}
