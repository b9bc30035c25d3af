//! What the small files of a sentence-transformers folder say of its model.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::error::{Error, Result};

pub(crate) const ARCHITECTURE: &str = "config.json";
pub(crate) const PROMPTS: &str = "config_sentence_transformers.json";
const POOLING: &str = "1_Pooling/config.json";
const MODULES: &str = "modules.json";
const LENGTH: &str = "sentence_bert_config.json";
pub(crate) const FILES: [&str; 5] = [ARCHITECTURE, PROMPTS, POOLING, MODULES, LENGTH];

/// Time grows with the square of the length, and a passage is rarely longer.
const MOST_TOKENS: usize = 512;

#[derive(Debug, Serialize)]
pub(crate) struct Settings {
    pub(crate) pooling: Pooling,
    pub(crate) most_tokens: usize,
    /// For a query, and for a passage.
    pub(crate) prefixes: [String; 2],
}

/// How the vectors of a text's tokens become one.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) enum Pooling {
    First,
    Mean,
    Last,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stated {
    max_seq_length: Option<usize>,
    prompts: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Module {
    #[serde(rename = "type")]
    kind: String,
}

impl Settings {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let modules: Vec<Module> = read(folder, MODULES)?.unwrap_or_default();
        let is_known =
            |kind: &str| ["Transformer", "Pooling", "Normalize"].iter().any(|it| kind.ends_with(it));
        if let Some(Module { kind }) = modules.iter().find(|module| !is_known(&module.kind)) {
            return Err(Error::at(&folder.join(MODULES))(format!("the module {kind} is not supported")));
        }
        let Stated { max_seq_length, .. } = read(folder, LENGTH)?.unwrap_or_default();
        let Stated { prompts, .. } = read(folder, PROMPTS)?.unwrap_or_default();
        let prompt = |names: &[&str]| names.iter().find_map(|name| prompts.get(*name)).cloned();
        Ok(Self {
            pooling: pooling(folder)?,
            most_tokens: max_seq_length.map_or(MOST_TOKENS, |stated| stated.min(MOST_TOKENS)),
            prefixes: [prompt(&["query"]), prompt(&["passage", "document"])].map(Option::unwrap_or_default),
        })
    }
}

fn pooling(folder: &Path) -> Result<Pooling> {
    let Some(stated) = read::<BTreeMap<String, Json>>(folder, POOLING)? else { return Ok(Pooling::Mean) };
    let flags = stated.iter().filter(|(_, value)| value.as_bool() == Some(true));
    let flagged = flags.filter_map(|(name, _)| name.strip_prefix("pooling_mode_"));
    let modes: Vec<_> = flagged.chain(stated.get("pooling_mode").and_then(Json::as_str)).collect();
    match modes.as_slice() {
        ["cls_token" | "cls"] => Ok(Pooling::First),
        ["mean_tokens" | "mean"] => Ok(Pooling::Mean),
        ["lasttoken"] => Ok(Pooling::Last),
        _ => Err(Error::at(&folder.join(POOLING))("pooling must be by first token, mean or last token")),
    }
}

pub(crate) fn read<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<Option<T>> {
    let path = folder.join(name);
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => serde_json::from_slice(&bytes.map_err(Error::at(&path))?).map_err(Error::at(&path)),
    }
}
