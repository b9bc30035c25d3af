//! Weights as most models are published: a JSON header that says where each tensor lies, then their bytes.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::Value as Json;

use super::Failure;

pub(super) struct Tensors {
    header: HashMap<String, Json>,
    bytes: Vec<u8>,
    data_start: usize,
}

#[derive(Deserialize)]
pub(super) struct Tensor {
    pub(super) shape: Vec<usize>,
    dtype: Precision,
    data_offsets: (usize, usize),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Precision {
    F32,
    Bf16,
}

impl Tensors {
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, Failure> {
        let header = bytes
            .split_first_chunk()
            .and_then(|(length, rest)| rest.get(..usize::try_from(u64::from_le_bytes(*length)).ok()?))
            .ok_or("it is not a complete safetensors file")?;
        let data_start = size_of::<u64>() + header.len();
        Ok(Self { header: serde_json::from_slice(header)?, data_start, bytes })
    }

    /// A model that was saved with a head has its encoder's names under a prefix.
    pub(super) fn find(&self, name: &str) -> Result<Tensor, Failure> {
        let entry = ["", "bert.", "roberta."].iter().find_map(|it| self.header.get(&format!("{it}{name}")));
        let entry = entry.ok_or_else(|| format!("it has no tensor {name}"))?;
        Tensor::deserialize(entry).map_err(|error| format!("its tensor {name}: {error}").into())
    }

    pub(super) fn all(&self, tensor: &Tensor) -> Result<Vec<f32>, Failure> {
        let count = tensor.shape.iter().fold(1, |count: usize, size| count.saturating_mul(*size));
        self.values(tensor, 0..count)
    }

    pub(super) fn row(&self, tensor: &Tensor, row: usize) -> Result<Vec<f32>, Failure> {
        let width = tensor.shape.last().copied().unwrap_or_default();
        self.values(tensor, row.saturating_mul(width)..row.saturating_add(1).saturating_mul(width))
    }

    fn values(&self, tensor: &Tensor, range: Range<usize>) -> Result<Vec<f32>, Failure> {
        let (start, end) = tensor.data_offsets;
        let bytes = self.bytes.get(self.data_start..).and_then(|data| data.get(start..end));
        let bytes = bytes.ok_or("it is cut short")?;
        let values = match tensor.dtype {
            Precision::F32 => {
                bytes.as_chunks().0.get(range).map(|it| it.iter().copied().map(f32::from_le_bytes).collect())
            }
            // The upper half of an `f32`.
            Precision::Bf16 => (bytes.as_chunks::<2>().0.get(range))
                .map(|it| it.iter().map(|&[low, high]| f32::from_le_bytes([0, 0, low, high])).collect()),
        };
        Ok(values.ok_or("a tensor is smaller than the tokenizer or the configuration needs")?)
    }
}
