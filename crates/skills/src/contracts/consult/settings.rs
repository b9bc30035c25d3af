//! The pack's `agents.yaml`, which explains each key.

use countersign_core::{Value, Wording};
use indexmap::IndexMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) tokens: Tokens,
    pub(super) most: Most,
    pub(super) key_categories: Vec<String>,
    pub(super) left_to_code: Vec<String>,
    pub(super) tasks: Tasks,
    pub(super) wording: Messages,
}

/// Declares a section whose every key holds a whole number.
macro_rules! counts {
    ($name:ident { $($key:ident),* $(,)? }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name { $(#[serde(deserialize_with = "whole")] pub(super) $key: usize),* }
    };
}

counts! {
    Tokens { short, whole, assumed_window, reserved, provision, contents, summary, context, cross_check_per_part }
}
counts! {
    Most { provisions, known_findings, precedent_searches, deep_clauses_per_part, deep_clauses }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tasks {
    pub(super) whole: String,
    pub(super) segment: String,
    pub(super) passes: IndexMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Messages {
    pub(super) space: Wording,
    pub(super) list_separator: Wording,
    pub(super) note: Wording,
    pub(super) precedents: Wording,
    pub(super) unconfirmed: Wording,
    pub(super) coverage_title: Wording,
    pub(super) all_read: Wording,
    pub(super) part_unread: Wording,
    pub(super) not_cross_checked: Wording,
}

impl Settings {
    pub(super) fn read(source: &Value) -> Result<Self, String> {
        let settings: Self = source.parse().map_err(|cause| format!("in `settings`, {cause}"))?;
        if settings.tasks.passes.is_empty() {
            return Err("in `settings`, `tasks.passes` needs at least one pass".into());
        }
        Ok(settings)
    }
}

/// A pack's numbers come as decimal strings.
fn whole<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    let text = String::deserialize(from)?;
    let number =
        text.parse::<u32>().map_err(|_| D::Error::custom(format!("`{text}` is not a whole number")))?;
    Ok(number as usize)
}
