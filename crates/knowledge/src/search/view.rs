//! The passages that one slice holds on one day, and the statistics of those alone.

use std::sync::OnceLock;

use super::index::Index;
use super::meaning::Sketches;
use crate::passage::Passage;

/// BM25's k1: how soon a repeated term stops counting.
const SATURATION: f32 = 0.9;
/// BM25's b: how far a passage's length counts against it.
const LENGTH_EFFECT: f32 = 0.75;
/// How many passages on each side are a passage's context.
const NEIGHBOURS: usize = 4;

#[derive(Debug)]
pub(crate) struct View {
    /// In order.
    pub(super) visible: Vec<usize>,
    /// For every passage, the count at which a term earns half its weight. It is infinite outside the view.
    pub(super) damping: Vec<f32>,
    pub(super) sketches: OnceLock<Sketches>,
}

impl View {
    pub(crate) fn new(
        passages: &[Passage],
        index: &Index,
        is_visible: impl Fn(usize, &Passage) -> bool,
    ) -> Self {
        let all = passages.iter().enumerate();
        let visible: Vec<_> =
            all.filter(|(at, passage)| is_visible(*at, passage)).map(|(at, _)| at).collect();
        let length = |at: usize| index.facts.get(at).map_or(0, |facts| facts.length);
        let mean = visible.iter().map(|&at| length(at)).sum::<usize>().max(1) as f32 / visible.len() as f32;
        let mut damping = vec![f32::INFINITY; passages.len()];
        for &at in &visible {
            if let Some(damping) = damping.get_mut(at) {
                *damping = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length(at) as f32 / mean);
            }
        }
        Self { visible, damping, sketches: OnceLock::new() }
    }

    pub(super) fn holds(&self, at: usize) -> bool {
        self.damping.get(at).is_some_and(|damping| damping.is_finite())
    }

    pub(super) fn count(&self, passages: &[u32]) -> usize {
        if self.visible.len() == self.damping.len() {
            return passages.len();
        }
        passages.iter().filter(|at| self.holds(**at as usize)).count()
    }

    /// A visible passage and those around it in its document. Rows and precedents belong to none.
    pub(super) fn context(&self, at: usize, passages: &[Passage]) -> &[usize] {
        let document = |at: usize| passages.get(at).map(|it| &it.document).filter(|name| !name.is_empty());
        let is_near = |other: &&usize| document(at).is_some() && document(**other) == document(at);
        let (before, rest) = self.visible.split_at(self.visible.partition_point(|other| *other < at));
        let earlier = before.iter().rev().take(NEIGHBOURS).take_while(is_near).count();
        let later = rest.iter().skip(1).take(NEIGHBOURS).take_while(is_near).count();
        self.visible.get(before.len() - earlier..=before.len() + later).unwrap_or_default()
    }
}
