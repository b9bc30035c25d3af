//! The vectors of a snapshot's passages, at a byte for each number.

use countersign_core::Digest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vectors {
    /// The identity of the model that made them.
    pub(crate) model: Digest,
    /// Never 0.
    pub(crate) dimensions: usize,
    /// A row for each passage. One that has no vector has zeros.
    pub(crate) values: Vec<i8>,
}

impl Vectors {
    pub(crate) fn rows(&self) -> impl Iterator<Item = Option<&[i8]>> {
        self.values.chunks_exact(self.dimensions).map(present)
    }

    pub(crate) fn row(&self, passage: usize) -> Option<&[i8]> {
        self.values.chunks_exact(self.dimensions).nth(passage).and_then(present)
    }
}

fn present(row: &[i8]) -> Option<&[i8]> {
    row.iter().any(|value| *value != 0).then_some(row)
}

/// Keeps the direction, which is all that a cosine needs.
pub(crate) fn quantize(vector: &[f32]) -> Vec<i8> {
    let largest = vector.iter().fold(0.0, |largest, value| value.abs().max(largest));
    vector.iter().map(|value| (value / largest * f32::from(i8::MAX)).round() as i8).collect()
}

pub(crate) fn dot(a: &[i8], b: &[i8]) -> f32 {
    // It cannot overflow below 130,000 dimensions, and a checked sum would not be vectorised.
    let products = a.iter().zip(b).map(|(a, b)| i32::from(*a).wrapping_mul(i32::from(*b)));
    products.fold(0, i32::wrapping_add) as f32
}

pub(crate) fn length(row: &[i8]) -> f32 {
    dot(row, row).sqrt()
}
