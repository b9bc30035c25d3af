//! A canary: a share of a pack's runs tries a new prompt, model or tool version.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Digest;
use crate::event::PackRef;
use crate::model::{Example, Tier};
use crate::release::Version;

/// What two people order. The system stream holds names and digests, and no prompt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Runs of both sides are runs of this version.
    pub live: Version,
    /// The version that the prompts and tool versions come from.
    pub candidate: Option<PackRef>,
    pub model: Option<Swap>,
    /// The digest of the [`Variant`].
    pub variant: Digest,
    pub percent: u8,
}

/// Only runs that ask for `from` take part, so documents that were meant for another model stay with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swap {
    pub from: String,
    pub to: String,
}

/// The side of a canary that a run was put on when it was submitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    /// Counts the home's canaries, from 1.
    pub number: u32,
    /// None on the pinned side.
    pub variant: Option<Variant>,
}

/// All that a canary run gets in place of what is pinned. It has no room for a rule or a definition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// Every agent asks this in place of the run's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// By the agent's step.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scripts: BTreeMap<String, Script>,
    /// By the pack's name for the tool.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tools: BTreeMap<String, ToolVersion>,
}

/// What an agent's model is told, as opposed to what code holds it to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    pub tier: Tier,
    pub max_tokens: u32,
    pub prompt: String,
    pub phases: Vec<PhaseScript>,
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PhaseScript {
    pub prompt: String,
    /// By the tool's name.
    pub descriptions: BTreeMap<String, String>,
}

/// Where a declared tool is found, and what it must be there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolVersion {
    pub connection: String,
    pub name: String,
    pub version: String,
    pub schema_digest: Option<Digest>,
}

impl Terms {
    /// Whether they differ in the share at most.
    pub fn tries_the_same(&self, other: &Self) -> bool {
        (&self.live, &self.model, self.variant) == (&other.live, &other.model, other.variant)
    }
}

impl Variant {
    pub fn digest(&self) -> Digest {
        Digest::of_json(self)
    }
}
