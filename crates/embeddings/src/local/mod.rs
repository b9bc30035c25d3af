//! A model in a folder, run on this machine's processors.

mod bert;
mod graph;
mod safetensors;
pub(crate) mod settings;

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use countersign_core::Digest;
use rten::{Model, ModelOptions, Value};
use serde_json::{Value as Json, json};
use tokenizers::{EncodeOptions, Override, Tokenizer, TruncationParams};

pub(crate) use self::bert::Architecture;
use self::bert::Bert;
use self::settings::{Pooling, Settings};
use crate::error::{Error, Result};

pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const ONNX: [&str; 2] = ["onnx/model.onnx", "model.onnx"];
pub(crate) const SAFETENSORS: &str = "model.safetensors";

/// Far more than the tokens that are kept, so that a huge text costs no more than a long one.
const MOST_TEXT_BYTES: usize = 16 << 10;

/// What a library said of a model that it could not load or run.
type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(crate) struct Local {
    /// Of everything that decides the vectors.
    pub(crate) digest: Digest,
    pub(crate) settings: Settings,
    tokenizer: Tokenizer,
    encoder: Encoder,
    weights: PathBuf,
}

enum Encoder {
    Onnx(Box<Model>),
    Bert(Box<Bert>),
}

impl fmt::Debug for Local {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Local").field("weights", &self.weights).finish_non_exhaustive()
    }
}

impl Local {
    pub(crate) fn load(folder: &Path) -> Result<Self> {
        let mut candidates = ONNX.iter().chain(&[SAFETENSORS]).map(|name| folder.join(name));
        let weights = candidates.find(|path| path.exists()).ok_or_else(|| {
            Error::at(folder)(format!("it holds none of {} and {SAFETENSORS}", ONNX.join(", ")))
        })?;
        let settings = Settings::read(folder)?;
        let vocabulary = folder.join(TOKENIZER);
        let words = fs::read(&vocabulary).map_err(Error::at(&vocabulary))?;
        let tokenizer = tokenizer(&words).map_err(Error::at(&vocabulary))?;
        let bytes = fs::read(&weights).map_err(Error::at(&weights))?;
        let digest = Digest::of_json(&(Digest::of(&bytes), Digest::of(words), &settings));
        let encoder = if weights.ends_with(SAFETENSORS) {
            let bert = Bert::new(&Architecture::read(folder)?, bytes).map_err(Error::at(&weights))?;
            Encoder::Bert(bert.into())
        } else {
            drop(bytes);
            Encoder::Onnx(options().load_file(&weights).map_err(Error::at(&weights))?.into())
        };
        Ok(Self { digest, settings, tokenizer, encoder, weights })
    }

    /// Each text is run alone, so nothing is spent on padding and its vector does not depend on the others.
    pub(crate) fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let embed_all = |texts: &[String]| texts.iter().map(|text| self.embed_one(text)).collect();
        let vectors: Result<Vec<Vec<_>>, Failure> = thread::scope(|scope| {
            let shares = texts.chunks(texts.len().div_ceil(threads).max(1));
            let workers: Vec<_> = shares.map(|share| scope.spawn(move || embed_all(share))).collect();
            let results: Vec<_> = workers.into_iter().map(|worker| worker.join()).collect();
            results.into_iter().map(|result| result.unwrap_or_else(|_| Err("it crashed".into()))).collect()
        });
        Ok(vectors.map_err(Error::at(&self.weights))?.into_iter().flatten().collect())
    }

    fn embed_one(&self, text: &str) -> Result<Vec<f32>, Failure> {
        let mut options = EncodeOptions::default();
        options.padding = Override::Off;
        let mut truncation = TruncationParams::default();
        truncation.max_length = self.settings.most_tokens;
        options.truncation = truncation.into();
        let (text, _) = text.split_at(text.floor_char_boundary(MOST_TEXT_BYTES));
        let encodings = self.tokenizer.encode(text, &options).wait()?;
        let tokens = encodings.first().map(|encoding| encoding.ids()).unwrap_or_default();
        let states = match &self.encoder {
            Encoder::Onnx(model) => run(model, tokens)?,
            Encoder::Bert(bert) => bert.run(tokens)?,
        };
        let width = states.len().checked_div(tokens.len()).filter(|width| *width > 0);
        let mut rows = states.chunks(width.ok_or("a text has no tokens")?).map(<[f32]>::to_vec);
        let pooled = match self.settings.pooling {
            Pooling::First => rows.next(),
            Pooling::Last => rows.next_back(),
            // The sum points the same way as the mean.
            Pooling::Mean => rows.reduce(|sum, row| sum.iter().zip(row).map(|(a, b)| a + b).collect()),
        };
        Ok(pooled.unwrap_or_default())
    }
}

/// Multilingual vocabularies squeeze runs of spaces with a pattern, for which `tokenizers` would need an engine
/// of its own. Halving the runs often enough does the same.
fn tokenizer(bytes: &[u8]) -> Result<Tokenizer, Failure> {
    let replace = |pattern| json!({"type": "Replace", "pattern": pattern, "content": " "});
    let mut description: Json = serde_json::from_slice(bytes)?;
    if let Some(steps) = description.pointer_mut("/normalizer/normalizers").and_then(Json::as_array_mut)
        && let Some(at) = steps.iter().position(|step| *step == replace(json!({"Regex": " {2,}"})))
    {
        steps.splice(at..=at, vec![replace(json!({"String": "  "})); MOST_TEXT_BYTES.ilog2() as usize]);
    }
    tokenizers::from_str(&description.to_string())
}

fn options() -> ModelOptions {
    let mut options = ModelOptions::with_all_ops();
    options.prepack_weights(true);
    options
}

/// Runs an encoder as transformers exports it, and gives the state of each token.
fn run(model: &Model, tokens: &[u32]) -> Result<Vec<f32>, Failure> {
    let mut inputs = Vec::new();
    for &input in model.input_ids() {
        let values: Vec<i32> = match model.node_info(input).and_then(|node| node.name()).unwrap_or_default() {
            "input_ids" => tokens.iter().map(|token| token.cast_signed()).collect(),
            "attention_mask" => vec![1; tokens.len()],
            "token_type_ids" => vec![0; tokens.len()],
            "position_ids" => (0..).take(tokens.len()).collect(),
            other => return Err(format!("it takes an input `{other}` that an encoder does not have").into()),
        };
        inputs.push((input, Value::from_shape([1, tokens.len()], values)?.into()));
    }
    let [states] = model.run_n(inputs, [*model.output_ids().first().ok_or("it has no output")?], None)?;
    Ok(states.into_shape_vec::<f32, 3>()?.1)
}
