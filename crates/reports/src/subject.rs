//! What a report is about.

use std::collections::HashMap;

use countersign_core::event::{Answer, Correction, Gate, PackRef, Status, Waiver};
use countersign_core::{Check, Date, Digest, GateId, Language, Person, Record, RunId, Slot, Timestamp};

use crate::Files;

/// A run as it stands.
#[derive(Clone, Debug)]
pub struct Subject {
    pub run: RunId,
    pub pack: PackRef,
    /// Anything but `Completed` makes the report a draft.
    pub status: Status,
    pub language: Language,
    pub today: Date,
    pub submitted_by: Person,
    pub model: Option<String>,
    /// Whether the pack was the live version when the run was submitted.
    pub is_live: bool,
    /// Sentences on what a canary gave the run, and on each fall-back.
    pub canary: Vec<String>,
    /// A run with any is unreleased.
    pub overridden_params: Record,
    /// An output that has not been reached is absent.
    pub outputs: Record,
    pub checks: Vec<Check>,
    pub open_gates: Vec<OpenGate>,
    pub answers: Vec<AnsweredGate>,
    /// Those that stand.
    pub waivers: Vec<Waiver>,
    pub corrections: Vec<Correction>,
    /// For each signature or attestation, by its warrant's mark.
    pub signers: HashMap<String, Signer>,
    /// Above 1 once a correction has reopened the completed run.
    pub version: u32,
    /// For each submitted file, the path of its copy: relative to the report, and not URL-encoded.
    pub links: HashMap<Digest, String>,
    pub files: Files,
}

/// What the home knows of whoever made a signature.
#[derive(Clone, Debug)]
pub struct Signer {
    /// As it was registered.
    pub name: String,
    /// When administrators last gave them a new key, if they had.
    pub key_reset_at: Option<Timestamp>,
}

#[derive(Clone, Debug)]
pub struct OpenGate {
    pub id: GateId,
    pub slot: Slot,
    pub gate: Gate,
    /// The command that moves the run on.
    pub command: String,
}

#[derive(Clone, Debug)]
pub struct AnsweredGate {
    pub gate: Gate,
    pub answer: Answer,
    pub at: Timestamp,
    /// Whether what was decided on has since changed.
    pub void: bool,
}
