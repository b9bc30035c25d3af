//! Runs a BERT or RoBERTa encoder from its published weights, for the many models that come with no ONNX file.
//!
//! Most of such a model is its vocabulary's table, whose rows are looked up where they lie. Only the layers
//! become a graph.

use std::path::Path;

use rten::{Model, Value};
use serde::Deserialize;

use super::graph::{Attribute, Graph, Name};
use super::safetensors::{Tensor, Tensors};
use super::{Failure, options, settings};
use crate::error::{Error, Result};

#[derive(Debug, Deserialize)]
pub(crate) struct Architecture {
    model_type: Family,
    hidden_size: u16,
    num_attention_heads: u16,
    num_hidden_layers: u8,
    layer_norm_eps: f32,
    hidden_act: String,
    position_embedding_type: Option<String>,
    #[serde(default)]
    pad_token_id: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Family {
    Bert,
    #[serde(alias = "xlm-roberta")]
    Roberta,
}

impl Architecture {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let stated = settings::read::<Self>(folder, settings::ARCHITECTURE).ok().flatten();
        let supported = stated.filter(|it| {
            it.hidden_act == "gelu"
                && it.position_embedding_type.as_deref().is_none_or(|kind| kind == "absolute")
                && it.hidden_size.checked_rem(it.num_attention_heads) == Some(0)
        });
        let cause = "it does not describe a BERT or RoBERTa encoder, and any other model needs an ONNX file";
        supported.ok_or_else(|| Error::at(&folder.join(settings::ARCHITECTURE))(cause))
    }
}

pub(super) struct Bert {
    tensors: Tensors,
    words: Tensor,
    positions: Tensor,
    first_position: usize,
    /// What every token of a lone text has added to it.
    segment: Vec<f32>,
    layers: Model,
}

impl Bert {
    pub(super) fn new(architecture: &Architecture, weights: Vec<u8>) -> Result<Self, Failure> {
        let tensors = Tensors::new(weights)?;
        let mut layers = Layers { graph: Graph::default(), tensors: &tensors, architecture };
        let input = layers.graph.input();
        let mut states = layers.normalize(&input, "embeddings")?;
        for layer in 0..architecture.num_hidden_layers {
            states = layers.layer(&states, &format!("encoder.layer.{layer}"))?;
        }
        Ok(Self {
            layers: options().load(layers.graph.finish(&states))?,
            words: tensors.find("embeddings.word_embeddings.weight")?,
            positions: tensors.find("embeddings.position_embeddings.weight")?,
            first_position: match architecture.model_type {
                Family::Bert => 0,
                Family::Roberta => usize::from(architecture.pad_token_id) + 1,
            },
            segment: tensors.row(&tensors.find("embeddings.token_type_embeddings.weight")?, 0)?,
            tensors,
        })
    }

    /// The state of each token, one after the other.
    pub(super) fn run(&self, tokens: &[u32]) -> Result<Vec<f32>, Failure> {
        let mut input = Vec::with_capacity(tokens.len() * self.segment.len());
        for (&token, position) in tokens.iter().zip(self.first_position..) {
            let word = self.tensors.row(&self.words, token as usize)?;
            let position = self.tensors.row(&self.positions, position)?;
            input.extend(word.iter().zip(position).zip(&self.segment).map(|((a, b), c)| a + b + c));
        }
        let input = Value::from_shape([tokens.len(), self.segment.len()], input)?;
        Ok(self.layers.run_one(input.into(), None)?.into_shape_vec::<f32, 2>()?.1)
    }
}

/// The graph so far. Its states have a row for each token.
struct Layers<'a> {
    graph: Graph,
    tensors: &'a Tensors,
    architecture: &'a Architecture,
}

impl Layers<'_> {
    fn layer(&mut self, input: &str, name: &str) -> Result<Name, Failure> {
        let attended = self.attend(input, &format!("{name}.attention.self"))?;
        let attended = self.add_to(input, &attended, &format!("{name}.attention.output"))?;
        let wide = self.linear(&attended, &format!("{name}.intermediate.dense"))?;
        let wide = self.graph.apply("Gelu", &[&wide], None);
        self.add_to(&attended, &wide, &format!("{name}.output"))
    }

    fn attend(&mut self, input: &str, name: &str) -> Result<Name, Failure> {
        let Architecture { hidden_size, num_attention_heads: heads, .. } = *self.architecture;
        let by_head = self.graph.integers(&[-1, heads.into(), (hidden_size / heads).into()]);
        let mut project = |part: &str, order| -> Result<Name, Failure> {
            let projected = self.linear(input, &format!("{name}.{part}"))?;
            let split = self.graph.apply("Reshape", &[&projected, &by_head], None);
            Ok(self.graph.apply("Transpose", &[&split], Some(Attribute::Permutation(order))))
        };
        let (query, key) = (project("query", [1, 0, 2])?, project("key", [1, 2, 0])?);
        let value = project("value", [1, 0, 2])?;

        let graph = &mut self.graph;
        let scale = graph.floats(&[], &[f32::from(hidden_size / heads).sqrt().recip()]);
        let scores = graph.apply("MatMul", &[&query, &key], None);
        let scores = graph.apply("Mul", &[&scores, &scale], None);
        let weights = graph.apply("Softmax", &[&scores], None);
        let mixed = graph.apply("MatMul", &[&weights, &value], None);
        let mixed = graph.apply("Transpose", &[&mixed], Some(Attribute::Permutation([1, 0, 2])));
        let by_token = graph.integers(&[-1, hidden_size.into()]);
        Ok(graph.apply("Reshape", &[&mixed, &by_token], None))
    }

    fn add_to(&mut self, residual: &str, input: &str, name: &str) -> Result<Name, Failure> {
        let projected = self.linear(input, &format!("{name}.dense"))?;
        let sum = self.graph.apply("Add", &[&projected, residual], None);
        self.normalize(&sum, name)
    }

    fn linear(&mut self, input: &str, name: &str) -> Result<Name, Failure> {
        let (weight, bias) = self.parameters(name)?;
        let weight = self.graph.apply("Transpose", &[&weight], None);
        let product = self.graph.apply("MatMul", &[input, &weight], None);
        Ok(self.graph.apply("Add", &[&product, &bias], None))
    }

    fn normalize(&mut self, input: &str, name: &str) -> Result<Name, Failure> {
        let (weight, bias) = self.parameters(&format!("{name}.LayerNorm"))?;
        let epsilon = Attribute::Epsilon(self.architecture.layer_norm_eps);
        Ok(self.graph.apply("LayerNormalization", &[input, &weight, &bias], Some(epsilon)))
    }

    fn parameters(&mut self, name: &str) -> Result<(Name, Name), Failure> {
        let mut constant = |part: &str| -> Result<Name, Failure> {
            let tensor = self.tensors.find(&format!("{name}.{part}"))?;
            Ok(self.graph.floats(&tensor.shape, &self.tensors.all(&tensor)?))
        };
        Ok((constant("weight")?, constant("bias")?))
    }
}
