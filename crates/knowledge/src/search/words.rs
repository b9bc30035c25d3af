//! Ranks by the words that a query and a passage share: BM25, with the statistics of the view.

use super::index::{Index, Postings};
use super::terms::Term;
use super::view::View;

/// A term that a query has twice counts for less than two.
const REPETITION: f32 = 0.7;

pub(super) struct Words<'s> {
    view: &'s View,
    weighted: Vec<(f32, Postings<'s>)>,
    /// For every passage.
    pub(super) scores: Vec<f32>,
}

impl<'s> Words<'s> {
    pub(super) fn new(mut terms: Vec<Term>, index: &'s Index, view: &'s View) -> Self {
        terms.sort_unstable();
        let weigh = |same: &[Term]| {
            let term = same.first()?;
            let postings = index.postings(term.hash)?;
            let (all, holders) = (view.visible.len() as f32, view.count(postings.holders) as f32);
            let rarity = ((all - holders + 0.5) / (holders + 0.5)).ln_1p();
            Some((rarity * term.kind.weight() * (same.len() as f32).powf(REPETITION), postings))
        };
        let weighted: Vec<_> = terms.chunk_by(|a, b| a == b).filter_map(weigh).collect();
        let mut scores = vec![0.0; view.damping.len()];
        for (weight, postings) in &weighted {
            for (&at, &count) in postings.holders.iter().zip(postings.counts) {
                if let Some(score) = scores.get_mut(at as usize) {
                    *score += weight * share(view, at, count);
                }
            }
        }
        Self { view, weighted, scores }
    }

    /// The score of a stretch of passages, if each term counts where it does best.
    pub(super) fn of_stretch(&self, stretch: &[usize]) -> f32 {
        let (Some(&first), Some(&last)) = (stretch.first(), stretch.last()) else { return 0.0 };
        let best_share = |postings: &Postings<'_>| {
            let start = postings.holders.partition_point(|at| (*at as usize) < first);
            let later = postings.holders.iter().skip(start).zip(postings.counts.iter().skip(start));
            let inside = later.take_while(|(at, _)| **at as usize <= last);
            inside.map(|(&at, &count)| share(self.view, at, count)).fold(0.0, f32::max)
        };
        self.weighted.iter().map(|(weight, postings)| weight * best_share(postings)).sum()
    }
}

/// How much of a term's weight a passage earns. Outside the view it is 0.
fn share(view: &View, at: u32, count: u8) -> f32 {
    view.damping.get(at as usize).map_or(0.0, |damping| f32::from(count) / (f32::from(count) + damping))
}
