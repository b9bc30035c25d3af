//! What a run has put before people: its gates, and the writes that they cover.

use std::collections::HashMap;

use countersign_core::event::{Decision, Gate};
use countersign_core::{Language, Record, Slot, Value};
use countersign_kernel::{Run, StepStatus};
use countersign_pack::StepKind;
use indexmap::IndexMap;

pub(super) struct GateState {
    pub state: &'static str,
    /// None once it has expired.
    pub gate: Option<Gate>,
}

/// The gates that stand: those that are open, and those of gate steps that have closed.
pub(super) fn gates_of(run: &Run) -> Vec<(Slot, GateState)> {
    let answers: HashMap<_, _> =
        run.answers().iter().map(|answered| (&answered.instance, answered)).collect();
    let is_gate = |slot: &Slot| {
        run.pack().steps.iter().any(|it| it.name == slot.step && matches!(it.kind, StepKind::Gate(_)))
    };
    let closed = run
        .steps()
        .into_iter()
        .filter(|view| view.status == StepStatus::Finished && is_gate(&view.instance.slot));
    let closed = closed.map(|view| {
        let has_expired = run
            .output_of(&view.instance.slot)
            .is_some_and(|it| it.field("expired").as_boolean() == Some(true));
        let answered = answers.get(&view.instance).filter(|_| !has_expired);
        let state = answered.map_or("expired", |answered| match answered.answer.decision {
            Decision::Approve => "approved",
            Decision::Reject => "rejected",
            Decision::Supply(_) => "supplied",
        });
        (
            view.instance.slot.clone(),
            GateState { state, gate: answered.map(|answered| answered.gate.clone()) },
        )
    });
    let open = run
        .open_gates()
        .into_iter()
        .map(|open| (open.instance.slot, GateState { state: "open", gate: Some(open.gate) }));
    closed.chain(open).collect()
}

/// The arguments of each write that has been put before a person, whatever they decided.
pub(super) fn writes_of(run: &Run) -> Vec<(Slot, Record)> {
    let (pack, mut writes) = (run.pack(), IndexMap::<Slot, Record>::new());
    for (step, gate) in pack.steps.iter().filter_map(|step| Some((step, pack.steps.get(step.approved_by?)?)))
    {
        let items = run.items_of(&gate.name).into_iter().flat_map(|items| items.keys().cloned().map(Some));
        for item in std::iter::once(None).chain(items) {
            let shown = run.arguments_of(&Slot { step: gate.name.clone(), item: item.clone() });
            let sent = shown.into_iter().flatten().filter(|(name, _)| step.with.contains_key(*name));
            let sent: Record = sent.map(|(name, value)| (name.clone(), value.clone())).collect();
            writes.extend((!sent.is_empty()).then(|| (Slot { step: step.name.clone(), item }, sent)));
        }
    }
    for (slot, words) in run.proposed_by_agents() {
        let (proposals, words) =
            (writes.entry(slot.clone()).or_default(), Value::from(words.get(Language::En)));
        if !proposals.values().any(|proposed| *proposed == words) {
            proposals.insert((proposals.len() + 1).to_string(), words);
        }
    }
    writes.into_iter().collect()
}
