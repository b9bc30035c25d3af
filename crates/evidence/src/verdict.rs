//! What verifying found, and what it had to take as recorded.

use std::collections::BTreeMap;

use countersign_core::act::Warrant;
use countersign_core::event::{AgentEvent, Decision, Event, PackRef, Status, StepEvent};
use countersign_core::{RunId, Timestamp};
use countersign_kernel::{Replay, Taken};
use countersign_ledger::Recorded;
use countersign_ledger::proof::PublicKey;
use serde::Serialize;

use crate::acts::RecordedAct;
use crate::flaw::Flaw;
use crate::provenance::Provenance;

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub verified: bool,
    /// Whether it was verified against a pinned key or checkpoint.
    pub anchored: bool,
    pub faults: Vec<Flaw>,
    /// Nothing is repeated from a bundle that has a fault.
    #[serde(flatten)]
    pub findings: Option<Findings>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    pub run: RunId,
    pub pack: PackRef,
    /// Whether the pack is proved to have been the live version at submission, with no parameter overridden.
    pub released: bool,
    pub release: Provenance,
    pub status: Status,
    pub exported: Timestamp,
    pub key: PublicKey,
    pub files: usize,
    pub events: usize,
    /// How many results of skills were recomputed.
    pub skills: usize,
    /// How many reports and pages were.
    pub pages: usize,
    pub acts: Vec<RecordedAct>,
    /// What each pin does and does not anchor.
    pub anchors: Vec<String>,
    pub not_recomputed: Vec<Trusted>,
}

/// Some things of one kind and name that were taken as recorded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trusted {
    pub kind: TrustedKind,
    pub name: String,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TrustedKind {
    /// This program lacks that version of it, reads scans otherwise than the run did, or was not asked to call it.
    SkillResult,
    /// Another version of the program rendered it.
    Page,
    ModelReply,
    FetchedResult,
    RegisterAnswer,
    FailedCall,
    EnteredValue,
    /// A platform proves its message with a secret that the operator shares, so a bundle cannot.
    AttestedDecision,
}

impl From<Result<Findings, Vec<Flaw>>> for Verdict {
    fn from(result: Result<Findings, Vec<Flaw>>) -> Self {
        let anchored = result.as_ref().is_ok_and(|findings| !findings.anchors.is_empty());
        match result {
            Ok(findings) => Self { verified: true, anchored, faults: Vec::new(), findings: Some(findings) },
            Err(faults) => Self { verified: false, anchored, faults, findings: None },
        }
    }
}

/// All that a replay took from the record, but for the results of skills that were `repeated`.
pub fn taken_on_trust(
    replay: &Replay,
    history: &[Recorded],
    repeated: impl Fn(&Taken) -> bool,
) -> Vec<Trusted> {
    let results = replay.taken.iter().filter(|taken| !repeated(taken)).map(|taken| match taken {
        Taken { is_skill: true, tool, version, .. } => {
            (TrustedKind::SkillResult, format!("{tool} {version}"))
        }
        Taken { tool, .. } => (TrustedKind::FetchedResult, tool.clone()),
    });
    let mut counts = BTreeMap::new();
    for found in results.chain(history.iter().flat_map(|recorded| brought_in(&recorded.event))) {
        *counts.entry(found).or_default() += 1;
    }
    counts.into_iter().map(|((kind, name), count)| Trusted { kind, name, count }).collect()
}

fn brought_in(event: &Event) -> Vec<(TrustedKind, String)> {
    let entered = |name: &String| (TrustedKind::EnteredValue, name.clone());
    match event {
        Event::RunStarted(start) => start.inputs.keys().chain(start.params.keys()).map(entered).collect(),
        // A person's values are counted at their gate, and only a file can come without one.
        Event::InputsRevised { inputs } => {
            inputs.iter().filter(|(_, value)| value.origin.is_none()).map(|(name, _)| entered(name)).collect()
        }
        Event::Corrected(correction) => vec![entered(&correction.path.join("."))],
        Event::Step { instance, event } => match event {
            StepEvent::GateAnswered(answer) => match &answer.decision {
                Decision::Supply(values) => values.keys().map(entered).collect(),
                Decision::Approve | Decision::Reject => {
                    let attestation = answer.warrant.iter().filter_map(Warrant::attestation);
                    attestation.map(|it| (TrustedKind::AttestedDecision, it.platform.to_string())).collect()
                }
            },
            StepEvent::Agent(AgentEvent::Replied(reply)) => {
                vec![(TrustedKind::ModelReply, reply.model.clone())]
            }
            StepEvent::RegisterAnswered { .. } => {
                vec![(TrustedKind::RegisterAnswer, instance.slot.step.to_string())]
            }
            StepEvent::AttemptFailed { .. } => {
                vec![(TrustedKind::FailedCall, instance.slot.step.to_string())]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
