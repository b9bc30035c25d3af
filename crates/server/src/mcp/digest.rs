//! A run at a size that suits an assistant's context.

use std::path::PathBuf;

use countersign::{
    CheckResult, CheckView, CostView, Fault, GateId, GateKind, RunId, RunView, SignatureView, Status,
};
use serde::Serialize;
use serde_json::{Map, Value as Json};

/// A longer output is given only when it is asked for by name.
const MOST_OUTPUT_BYTES: usize = 12_000;
const MOST_CHECKS: usize = 100;

#[derive(Debug, Serialize)]
pub(super) struct Digest {
    run: RunId,
    pack: String,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault>,
    outputs: Map<String, Json>,
    /// Ask for these by name.
    other_outputs: Vec<String>,
    checks_passed: usize,
    /// Failed or not made. Unknown is never a pass.
    checks_not_passed: Vec<CheckView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    more_checks_not_passed: Option<usize>,
    waiting_for_people: Vec<Waiting>,
    signatures: Vec<SignatureView>,
    cost: CostView,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reports: Vec<PathBuf>,
}

/// It leaves out the commands that answer a gate, which are for a person to type.
#[derive(Debug, Serialize)]
struct Waiting {
    gate: GateId,
    kind: GateKind,
    roles: Vec<String>,
    reason: String,
}

impl Digest {
    /// With no output `wanted` by name, it has all that are short.
    pub(super) fn of(view: RunView, wanted: &[String]) -> Self {
        let RunView { run, pack, status, error, outputs, checks, gates, people, cost, files, .. } = view;
        let is_given = |(name, value): &(String, Json)| match wanted {
            [] => value.to_string().len() <= MOST_OUTPUT_BYTES,
            _ => wanted.contains(name),
        };
        let (outputs, others): (Vec<_>, Vec<_>) = outputs.into_iter().partition(is_given);
        let checks_passed = checks.iter().filter(|check| check.result == CheckResult::Pass).count();
        let mut open = checks
            .into_iter()
            .filter(|check| matches!(check.result, CheckResult::Fail | CheckResult::NotChecked));
        let waiting = gates.into_iter().map(|it| Waiting {
            gate: it.id,
            kind: it.kind,
            roles: it.roles,
            reason: it.reason,
        });
        Self {
            run,
            pack,
            status,
            error,
            outputs: outputs.into_iter().collect(),
            other_outputs: others.into_iter().map(|(name, _)| name).collect(),
            checks_passed,
            checks_not_passed: open.by_ref().take(MOST_CHECKS).collect(),
            more_checks_not_passed: Some(open.count()).filter(|more| *more > 0),
            waiting_for_people: waiting.collect(),
            signatures: people.signatures,
            cost,
            reports: files,
        }
    }
}
