//! One search over words, vectors and links.
//!
//! A [`View`] first settles which passages exist for this reader on this day. `words` and `meaning` each propose
//! candidates from it, and their scores are added, each as a share of its best. A passage that the query has
//! `named` goes above them. Last, the best passages draw up those that they are linked to in the `graph`.

mod citations;
mod graph;
mod index;
mod meaning;
mod named;
mod terms;
mod view;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub(crate) use self::citations::split_citation;
pub(crate) use self::graph::Graph;
pub use self::graph::LinkKind;
pub(crate) use self::index::Index;
use self::meaning::Meaning;
use self::terms::plain;
pub(crate) use self::view::View;
use self::words::Words;
use crate::passage::Passage;
use crate::vectors::Vectors;

/// How many passages words and vectors each propose, unless more are asked for.
const CANDIDATES: usize = 100;
/// Against 1 for a passage's own words: those of its neighbours, and its vector.
const CONTEXT_WEIGHT: f32 = 0.5;
const VECTOR_WEIGHT: f32 = 0.4;
/// How many of the best passages bring in their neighbours, and draw up what they are linked to.
const SEEDS: usize = 10;

#[derive(Clone, Debug, Serialize)]
pub struct Found<'s> {
    /// Best first.
    pub hits: Vec<Hit<'s>>,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Hit<'s> {
    #[serde(flatten)]
    pub passage: &'s Passage,
    /// It orders the hits of one search, and says nothing of how good the best is.
    pub score: f32,
    pub links: Vec<Link<'s>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Link<'s> {
    pub kind: LinkKind,
    pub id: &'s str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Exact,
    Vector,
    Graph,
}

impl Method {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Vector => "vector",
            Self::Graph => "graph",
        }
    }
}

pub(crate) struct Search<'s, 'v> {
    pub(crate) passages: &'s [Passage],
    pub(crate) vectors: Option<&'s Vectors>,
    pub(crate) index: &'s Index,
    pub(crate) graph: &'s Graph,
    pub(crate) view: &'v View,
}

type Scores = BTreeMap<usize, f32>;

impl<'s> Search<'s, '_> {
    pub(crate) fn run(
        &self,
        query: &str,
        vector: Option<&[f32]>,
        top: usize,
        by_id: impl Fn(&str) -> Option<usize>,
    ) -> Found<'s> {
        let (text, count) = (plain(query), CANDIDATES.max(top));
        let terms = terms::of_query(&text);
        let named = best(self.named(query, &text, &terms, by_id), count);
        let words = Words::new(terms, self.index, self.view);
        let meaning =
            vector.zip(self.vectors).and_then(|(query, all)| Meaning::new(query, all, self.view, count));

        let matching =
            best(words.scores.iter().copied().enumerate().filter(|(_, score)| *score > 0.0), count);
        let closest = meaning.iter().flat_map(|meaning| meaning.closest.iter().copied());
        let beside = matching.iter().take(SEEDS).flat_map(|(at, _)| self.view.context(*at, self.passages));
        let beside = beside.filter(|at| words.scores.get(**at).is_some_and(|score| *score > 0.0)).copied();
        let candidates: BTreeSet<_> =
            matching.iter().chain(&named).map(|(at, _)| *at).chain(closest).chain(beside).collect();
        let mut scores: Scores = candidates.into_iter().map(|at| (at, self.by_words(at, &words))).collect();
        let highest = scores.values().copied().fold(f32::MIN_POSITIVE, f32::max);
        for (at, score) in &mut scores {
            *score /= highest;
            // A passage that could not be embedded is judged by its words alone, not marked down.
            *score += meaning.as_ref().map_or(0.0, |it| VECTOR_WEIGHT * it.score(*at).unwrap_or(*score));
        }
        for (at, bonus) in named {
            *scores.entry(at).or_default() += bonus;
        }
        scores.retain(|_, score| *score > 0.0);
        self.follow_links(&mut scores);

        let methods = [Some(Method::Exact), meaning.map(|_| Method::Vector), Some(Method::Graph)];
        Found {
            hits: best(scores, top).into_iter().filter_map(|(at, score)| self.hit(at, score)).collect(),
            methods: methods.into_iter().flatten().collect(),
        }
    }

    fn by_words(&self, at: usize, words: &Words<'_>) -> f32 {
        let own = words.scores.get(at).copied().unwrap_or_default();
        let context = words.of_stretch(self.view.context(at, self.passages));
        // BM25 favours a bare heading, which answers nothing.
        let length = self.index.facts.get(at).map_or(0.0, |facts| facts.length as f32);
        let has_text =
            self.passages.get(at).is_some_and(|it| !it.text.trim().is_empty() || !it.title.is_empty());
        if has_text { (own + CONTEXT_WEIGHT * context) * length / (length + 1.0) } else { 0.0 }
    }

    fn follow_links(&self, scores: &mut Scores) {
        let before = scores.clone();
        for (seed, score) in best(before.iter().map(|(at, score)| (*at, *score)), SEEDS) {
            for (kind, other) in self.links(seed) {
                // Whoever reads a rule must see what has changed it.
                let pull = match kind {
                    LinkKind::SupersededBy | LinkKind::AmendedBy => 0.95,
                    LinkKind::Supersedes | LinkKind::Amends | LinkKind::Cites => 0.15,
                    LinkKind::DefinedBy => 0.05,
                };
                let own = before.get(&other).copied().unwrap_or_default();
                let drawn = scores.entry(other).or_default();
                *drawn = drawn.max(own + pull * (score - own));
            }
        }
    }

    fn hit(&self, at: usize, score: f32) -> Option<Hit<'s>> {
        let passages = self.passages;
        let link = |(kind, other): (LinkKind, usize)| Some(Link { kind, id: &passages.get(other)?.id });
        Some(Hit {
            passage: passages.get(at)?,
            score,
            links: self.links(at).into_iter().filter_map(link).collect(),
        })
    }
}

/// The `count` highest, highest first. Of two equals, the earlier passage wins.
fn best(scored: impl IntoIterator<Item = (usize, f32)>, count: usize) -> Vec<(usize, f32)> {
    let order = |a: &(usize, f32), b: &(usize, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
    let (mut kept, mut floor) = (Vec::new(), f32::NEG_INFINITY);
    for candidate in scored {
        if candidate.1 >= floor {
            kept.push(candidate);
            if kept.len() > count.saturating_mul(2) {
                floor = kept.select_nth_unstable_by(count, order).1.1;
                kept.truncate(count);
            }
        }
    }
    kept.sort_unstable_by(order);
    kept.truncate(count);
    kept
}
