//! The clause tree of a contract, a statute or a manual, with its defined terms and cross-references.
//!
//! `cues` reads each paragraph alone, `tree` nests them and `keys` names them. `mentions` finds citations, and
//! `references` resolves them.

mod cues;
mod keys;
mod mentions;
mod references;
mod terms;
mod titles;
mod tree;

use std::ops::Range;

use countersign_core::prose::{Part, Prose};
use serde::Serialize;

use self::tree::Node;
use crate::text::is_wide;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The document's own title, if it has one.
    pub title: Option<String>,
    /// In document order. Between them they hold every paragraph exactly once.
    pub clauses: Vec<Clause>,
    pub terms: Vec<Term>,
    pub references: Vec<Reference>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub kind: ClauseKind,
    /// As printed: `第三条`, `（一）`, `Section 3.2`, `附件一`. Empty if it has none.
    pub number: String,
    /// Unique in the document, and the same however the number is printed: `3`, `3.2`, `3.2(a)`, `annex-1/2`.
    pub key: String,
    pub title: Option<String>,
    /// An index into the clauses.
    pub parent: Option<usize>,
    /// Its own paragraphs, without those of its children. Never empty.
    pub paragraphs: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ClauseKind {
    /// What stands before the first clause: title, parties and recitals.
    Preamble,
    /// A table of contents.
    Contents,
    /// 编, 章, 节, Part or Chapter: it groups clauses.
    Division,
    /// A heading with no number.
    Heading,
    /// A numbered clause that is inside no other.
    Article,
    /// A numbered clause inside another.
    Item,
    Signatures,
    Annex,
    /// Headers, footers and notes.
    Margin,
}

/// A word that the document defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: String,
    pub paragraph: usize,
    /// The bytes of the name in that paragraph's text.
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub paragraph: usize,
    /// Its bytes in that paragraph's text.
    pub range: Range<usize>,
    /// As printed: `Section 4.2(a)`, `第五百八十五条`.
    pub text: String,
    /// The key that a clause of this number would have: `4.2(a)`, `585`, `annex-2`.
    pub key: String,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// An index into the clauses.
    Clause(usize),
    /// It is in another document, named here if the text names it: `民法典`, `the Code`.
    External(Option<String>),
    /// The document numbers its clauses this way, and has no such clause.
    Broken,
    /// An annex that the document lists, or may keep elsewhere, and whose text is not in the file.
    Unattached,
    /// Not found, but the numbering is too irregular to say that it is missing.
    Unsure,
}

impl Outline {
    pub fn of(prose: &Prose) -> Self {
        let all = prose.paragraphs.as_slice();
        let length =
            all.iter().rposition(|paragraph| paragraph.part == Part::Body).map_or(0, |last| last + 1);
        let body = all.get(..length).unwrap_or_default();
        let cues = cues::of(body);
        let mut nodes = tree::build(body, &cues);
        if length < all.len() {
            let mut margins = Node::new(ClauseKind::Margin);
            margins.clause.paragraphs = length..all.len();
            nodes.push(margins);
        }
        keys::assign(&mut nodes);
        let clauses: Vec<Clause> = nodes.into_iter().map(|node| node.clause).collect();
        let first = clauses.iter().find(|it| !matches!(it.kind, ClauseKind::Preamble | ClauseKind::Heading));
        let title = body.get(..first.map_or(length, |it| it.paragraphs.start)).and_then(titles::of_document);
        let mut outline = Self { title, clauses, terms: terms::find(all), references: Vec::new() };
        outline.references = references::find(&outline, all, &cues, !prose.unread.is_empty());
        outline
    }

    /// The index of the clause that holds a paragraph.
    pub fn clause_of(&self, paragraph: usize) -> Option<usize> {
        let index = self.clauses.partition_point(|clause| clause.paragraphs.end <= paragraph);
        (index < self.clauses.len()).then_some(index)
    }

    /// A clause, then its parent, and so on up.
    pub fn lineage(&self, clause: usize) -> impl Iterator<Item = &Clause> {
        std::iter::successors(self.clauses.get(clause), |clause| self.clauses.get(clause.parent?))
    }

    /// The paragraphs of a clause and of all the clauses inside it.
    pub fn extent(&self, clause: usize) -> Range<usize> {
        let mut rest = self.clauses.iter().skip(clause);
        let Some(own) = rest.next() else { return 0..0 };
        let last = rest.take_while(|inner| inner.parent >= Some(clause)).last().unwrap_or(own);
        own.paragraphs.start..last.paragraphs.end
    }

    /// How a person would cite a clause: `3.2(a)`, `第三条（一）`, `Exhibit A 2`. Empty if it has no number.
    pub fn citation(&self, clause: usize) -> String {
        let mut citation = String::new();
        let mut is_complete = false;
        for (depth, clause) in self.lineage(clause).enumerate() {
            let is_part = matches!(clause.kind, ClauseKind::Article | ClauseKind::Item) && !is_complete;
            if is_part || depth == 0 || clause.kind == ClauseKind::Annex {
                let is_tight =
                    citation.is_empty() || citation.starts_with(['(', '（']) || citation.starts_with(is_wide);
                citation =
                    [&*clause.number, &citation].join(if is_tight { "" } else { " " }).trim().to_owned();
            }
            // 3.2 says which clause it is in.
            is_complete |= clause.number.contains('.');
        }
        citation
    }
}
