//! Ranks by the angle between a query's vector and a passage's.
//!
//! Reading every vector of a large base would take most of a query's time. A sketch has one bit for each
//! number, which says whether it is above the view's mean, and only the closest sketches are measured in full.

use super::best;
use super::view::View;
use crate::vectors::{Vectors, dot, length, quantize};

const MEASURED: usize = 3000;

#[derive(Debug)]
pub(crate) struct Sketches {
    mean: Vec<f32>,
    /// The visible passages that have a vector.
    passages: Vec<usize>,
    bits: Vec<u64>,
}

impl Sketches {
    fn new(vectors: &Vectors, view: &View) -> Self {
        let rows: Vec<_> = view.visible.iter().filter_map(|&at| Some((at, vectors.row(at)?))).collect();
        let mut mean = vec![0.0; vectors.dimensions];
        for (_, row) in &rows {
            mean.iter_mut().zip(unit(row)).for_each(|(sum, value)| *sum += value);
        }
        mean.iter_mut().for_each(|sum| *sum /= rows.len() as f32);
        let bits = rows.iter().flat_map(|(_, row)| sketch(row, &mean)).collect();
        Self { passages: rows.into_iter().map(|(at, _)| at).collect(), bits, mean }
    }
}

fn unit(row: &[i8]) -> impl Iterator<Item = f32> {
    let scale = length(row).recip();
    row.iter().map(move |value| f32::from(*value) * scale)
}

fn sketch(row: &[i8], mean: &[f32]) -> Vec<u64> {
    let above: Vec<_> = unit(row).zip(mean).map(|(value, mean)| value > *mean).collect();
    above.chunks(64).map(|bits| bits.iter().fold(0, |word, bit| word << 1 | u64::from(*bit))).collect()
}

pub(super) struct Meaning<'s> {
    vectors: &'s Vectors,
    query: Vec<i8>,
    /// The likeness of the average passage, and of the closest. Models differ widely in both.
    range: (f32, f32),
    /// Closest first.
    pub(super) closest: Vec<usize>,
}

impl<'s> Meaning<'s> {
    pub(super) fn new(query: &[f32], vectors: &'s Vectors, view: &View, count: usize) -> Option<Self> {
        let Sketches { mean, passages, bits } = view.sketches.get_or_init(|| Sketches::new(vectors, view));
        if query.len() != vectors.dimensions {
            return None;
        }
        let query = quantize(query);
        let wanted = sketch(&query, mean);
        let agreement = |bits: &[u64]| {
            bits.iter().zip(&wanted).map(|(a, b)| (a ^ b).count_zeros()).fold(1, u32::wrapping_add) as f32
        };
        let sketched = passages.iter().copied().zip(bits.chunks_exact(wanted.len()).map(agreement));
        let near = best(sketched, MEASURED.max(count));
        let closest = best(
            near.into_iter().filter_map(|(at, _)| Some((at, likeness(&query, vectors.row(at)?)))),
            count,
        );
        let average = query.iter().zip(mean).map(|(value, mean)| f32::from(*value) * mean).sum();
        let range = (average, closest.first()?.1);
        Some(Self { vectors, query, range, closest: closest.into_iter().map(|(at, _)| at).collect() })
    }

    /// From 0 for an average passage to 1 for the closest. A passage with no vector has none.
    pub(super) fn score(&self, at: usize) -> Option<f32> {
        let (average, closest) = self.range;
        let likeness = likeness(&self.query, self.vectors.row(at)?);
        Some((1.0 - (closest - likeness) / (closest - average).max(f32::EPSILON)).clamp(0.0, 1.0))
    }
}

/// The cosine, times the query's length.
fn likeness(query: &[i8], row: &[i8]) -> f32 {
    dot(query, row) / length(row)
}
