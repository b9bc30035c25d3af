//! The links between passages. Each is resolved within a view, so none leads out of it or through it.

use std::collections::{BTreeMap, HashMap, HashSet};

use aho_corasick::AhoCorasick;
use serde::Serialize;

use super::Search;
use super::citations::{Citation, Relation, names, short_name};
use super::index::Index;
use super::terms::is_unspaced;
use crate::passage::Passage;

/// How a hit stands to another passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    SupersededBy,
    AmendedBy,
    Supersedes,
    Amends,
    Cites,
    /// The other defines a term that the hit uses.
    DefinedBy,
}

/// Where to look for the ends of links.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    /// For every passage, its document.
    document_of: Vec<usize>,
    /// For every document, its title and what its ids begin with.
    names: Vec<[String; 2]>,
    numbered: HashMap<String, Vec<usize>>,
    /// The passages that amend or supersede a number, in whichever document.
    changers: HashMap<String, Vec<usize>>,
    /// For each pattern of `defined`, the passages that define it.
    definers: Vec<Vec<usize>>,
    defined: Option<AhoCorasick>,
}

impl Graph {
    pub(crate) fn new(passages: &[Passage], index: &Index) -> Self {
        let (mut graph, mut documents) = (Self::default(), HashMap::new());
        let mut definers = BTreeMap::<_, Vec<_>>::new();
        for (at, (passage, facts)) in passages.iter().zip(&index.facts).enumerate() {
            let prefix = passage.id.split_once('#').map_or("", |(prefix, _)| prefix);
            let name = if passage.document.is_empty() { &passage.source.file } else { &passage.document };
            graph.document_of.push(*documents.entry((name, prefix)).or_insert_with(|| {
                graph.names.push([short_name(name), short_name(prefix)]);
                graph.names.len() - 1
            }));
            if let Some(number) = &facts.number {
                graph.numbered.entry(number.clone()).or_default().push(at);
            }
            for citation in facts.citations.iter().filter(|citation| citation.relation != Relation::Cites) {
                graph.changers.entry(citation.number.clone()).or_default().push(at);
            }
            for term in &facts.definitions {
                definers.entry(term.to_lowercase()).or_default().push(at);
            }
        }
        graph.defined = AhoCorasick::builder().ascii_case_insensitive(true).build(definers.keys()).ok();
        graph.definers = definers.into_values().collect();
        graph
    }

    pub(super) fn is_same_document(&self, a: usize, b: usize) -> bool {
        self.document_of.get(a) == self.document_of.get(b)
    }

    /// Whether a [`short_name`] names the document of a passage.
    pub(super) fn is_named(&self, words: &str, at: usize) -> bool {
        let known = self.document_of.get(at).and_then(|document| self.names.get(*document));
        known.is_some_and(|known| known.iter().any(|name| names(words, name)))
    }
}

impl Search<'_, '_> {
    /// The visible passages with a number, in any document.
    pub(super) fn numbered(&self, number: &str) -> impl Iterator<Item = usize> {
        self.visible(self.graph.numbered.get(number))
    }

    /// Each defined term in a text, with the visible passages that define it.
    pub(super) fn defined_in<'t>(&self, text: &'t str) -> impl Iterator<Item = (&'t str, Vec<usize>)> {
        let is_spelt = |c: char| c.is_alphanumeric() && !is_unspaced(c);
        let mut seen = HashSet::new();
        self.graph.defined.iter().flat_map(move |it| it.find_overlapping_iter(text)).filter_map(
            move |found| {
                let (before, term, after) =
                    (text.get(..found.start())?, text.get(found.range())?, text.get(found.end()..)?);
                let is_inside_a_word = before.ends_with(is_spelt) && term.starts_with(is_spelt)
                    || after.trim_start_matches('s').starts_with(is_spelt) && term.ends_with(is_spelt);
                let definers = self.graph.definers.get(found.pattern().as_usize());
                (!is_inside_a_word && seen.insert(found.pattern()))
                    .then(|| (term, self.visible(definers).collect()))
            },
        )
    }

    /// The weightiest kinds first.
    pub(super) fn links(&self, at: usize) -> Vec<(LinkKind, usize)> {
        let (Some(passage), Some(facts)) = (self.passages.get(at), self.index.facts.get(at)) else {
            return Vec::new();
        };
        let mut links = Vec::new();
        for citation in &facts.citations {
            let kind = match citation.relation {
                Relation::Cites => LinkKind::Cites,
                Relation::Amends => LinkKind::Amends,
                Relation::Supersedes => LinkKind::Supersedes,
            };
            links.extend(self.resolve(at, citation).map(|target| (kind, target)));
        }
        for number in facts.number.as_deref().into_iter().chain([""]) {
            for changer in self.visible(self.graph.changers.get(number)) {
                links.extend(self.changes(changer, at, number).map(|kind| (kind, changer)));
            }
        }
        for (_, definers) in self.defined_in(&passage.text) {
            let own = definers.iter().find(|definer| self.graph.is_same_document(at, **definer));
            links.extend(own.map(|definer| (LinkKind::DefinedBy, *definer)));
        }
        links.retain(|(_, other)| *other != at);
        links.sort_unstable();
        links.dedup();
        links
    }

    /// How one passage changes another, which has this number.
    fn changes(&self, changer: usize, at: usize, number: &str) -> Option<LinkKind> {
        let citations = self.index.facts.get(changer)?.citations.iter().filter(|it| it.number == number);
        citations.filter(|citation| self.is_cited_document(changer, citation)(at)).find_map(|it| {
            match it.relation {
                Relation::Cites => None,
                Relation::Amends => Some(LinkKind::AmendedBy),
                // A new edition often repeals the old one under the name that they share.
                Relation::Supersedes if number.is_empty() && self.graph.is_same_document(changer, at) => None,
                Relation::Supersedes => Some(LinkKind::SupersededBy),
            }
        })
    }

    /// A clause that is no passage of its own is found in the article that holds it.
    fn resolve(&self, from: usize, citation: &Citation) -> Option<usize> {
        let is_cited = self.is_cited_document(from, citation);
        enclosing(&citation.number).find_map(|number| self.numbered(number).find(|at| is_cited(*at)))
    }

    fn is_cited_document(&self, from: usize, citation: &Citation) -> impl Fn(usize) -> bool {
        let name = citation.document.as_deref().map(short_name);
        move |at| {
            name.as_ref()
                .map_or_else(|| self.graph.is_same_document(from, at), |it| self.graph.is_named(it, at))
        }
    }

    fn visible(&self, passages: Option<&Vec<usize>>) -> impl Iterator<Item = usize> {
        passages.into_iter().flatten().copied().filter(|at| self.view.holds(*at))
    }
}

/// `4.2.1`, `4.2`, `4`.
pub(super) fn enclosing(number: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(number), |number| Some(number.rsplit_once('.')?.0))
}
