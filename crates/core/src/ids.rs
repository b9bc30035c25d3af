//! Names for runs, gates, step instances and people.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

/// A run's name: 64 random bits, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId(pub u64);

/// A gate's name: its run, and its number among the gates that the run has opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GateId {
    pub run: RunId,
    pub number: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum IdError {
    #[error("`{0}` is not a run id, which has 16 hexadecimal digits")]
    Run(String),
    #[error("`{0}` is not a gate id, which is a run id, a hyphen and a number")]
    Gate(String),
}

impl RunId {
    /// The stream of users, keys and policies. No run has this id.
    pub const SYSTEM: Self = Self(0);
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for RunId {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        let bytes = hex::FromHex::from_hex(text).map_err(|_| IdError::Run(text.into()))?;
        Ok(Self(u64::from_be_bytes(bytes)))
    }
}

impl Serialize for RunId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for RunId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for GateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.run, self.number)
    }
}

impl FromStr for GateId {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        text.split_once('-')
            .and_then(|(run, number)| Some(Self { run: run.parse().ok()?, number: number.parse().ok()? }))
            .ok_or_else(|| IdError::Gate(text.into()))
    }
}

impl<'de> Deserialize<'de> for GateId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Serialize for GateId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A step, or one item of a step that has `for_each`. It holds one current [`Instance`] at a time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Slot {
    pub step: Arc<str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<Arc<str>>,
}

impl Slot {
    pub fn of(step: impl Into<Arc<str>>) -> Self {
        Self { step: step.into(), item: None }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.item {
            Some(item) => write!(f, "{}[{item}]", self.step),
            None => f.write_str(&self.step),
        }
    }
}

/// What executes. The revision counts from 1, and grows each time the slot must be worked out again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Instance {
    #[serde(flatten)]
    pub slot: Slot,
    pub revision: u32,
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (revision {})", self.slot, self.revision)
    }
}

/// Someone who submits, supplies or decides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    /// Whether the name was proved. A name that was only stated is shown as unauthenticated.
    pub authenticated: bool,
}

impl Person {
    pub fn unauthenticated(name: impl Into<String>) -> Self {
        Self { name: name.into(), authenticated: false }
    }
}
