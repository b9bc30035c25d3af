//! What people did to a run, and whether it still applies to a rehearsal.
//!
//! A signature is for exact content, which a new version number alone changes. Here a decision applies for as long
//! as the results that it was made on are the same.

use std::collections::HashMap;

use countersign_core::act::Warrant;
use countersign_core::event::{Answer, Correction, Decision, Event, GateKind, Lapse, StepEvent, Waiver};
use countersign_core::{Decimal, Digest, Person, Record, Slot, Timestamp, Value};
use countersign_kernel::{Input, OpenGate, Run};
use countersign_pack::StepKind;
use serde::{Deserialize, Serialize};

use super::results::{Sieve, stake_text, text_of};

/// Without `shown` or `over`, an act applies to whatever it finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    Answer {
        /// With its item's key, as in `decide[a]`.
        step: String,
        shown: Option<Digest>,
        by: Person,
        decision: Decision,
        reason: Option<String>,
        #[serde(default)]
        by_policy: bool,
    },
    Expire {
        step: String,
    },
    Correct {
        /// The names of a path in the pack's scope, or one dotted path as a person would type it.
        path: Vec<String>,
        over: Option<Value>,
        new: Value,
        by: Person,
        reason: String,
    },
    Waive {
        check: String,
        shown: Option<Digest>,
        by: Person,
        reason: String,
    },
    Refresh {
        inputs: Record,
    },
    Resume,
    SetBudget {
        usd: Decimal,
        by: Person,
    },
}

impl Act {
    /// The act that an event records, given the run just before it.
    pub(super) fn of(run: &Run, event: &Event) -> Option<Self> {
        Some(match event {
            Event::Step { instance, event: StepEvent::GateAnswered(answer) } => {
                let Input::Answer { gate, .. } = run.input_of_person(event)? else { return None };
                let Answer { by, decision, reason, warrant } = answer.clone();
                let (step, shown) = (instance.slot.to_string(), Some(shown_at(run, &run.open_gate(gate)?)));
                let by_policy = matches!(warrant, Some(Warrant::Policy { .. }));
                Self::Answer { step, shown, by, decision, reason, by_policy }
            }
            Event::Step { instance, event: StepEvent::GateAged { lapse: Lapse::Expired, .. } } => {
                Self::Expire { step: instance.slot.to_string() }
            }
            Event::Corrected(correction) => {
                let Correction { path, old, new, by, reason, .. } = (**correction).clone();
                // An input is a fact. Overwriting a result is a judgement of that result.
                let over = path.first().is_some_and(|start| start != "inputs").then(|| old.without_origins());
                Self::Correct { path, over, new, by, reason }
            }
            Event::Waived(waiver) => {
                let Waiver { check, by, reason, .. } = (**waiver).clone();
                Self::Waive { shown: finding(run, &check), check, by, reason }
            }
            Event::InputsRevised { inputs } => Self::Refresh { inputs: inputs.clone() },
            Event::Resumed => Self::Resume,
            Event::BudgetSet { usd, by } => Self::SetBudget { usd: *usd, by: by.clone() },
            _ => return None,
        })
    }

    /// None if it does not apply. The kernel may still refuse it.
    pub(super) fn input_for(&self, run: &Run, gates: &Gates) -> Option<Input> {
        let holds =
            |shown: Option<Digest>, now: &dyn Fn() -> Option<Digest>| shown.is_none() || shown == now();
        Some(match self.clone() {
            Self::Answer { step, shown, by, decision, reason, by_policy } => {
                let open =
                    gates.open_at(run, &step).filter(|open| holds(shown, &|| Some(shown_at(run, open))))?;
                let policy =
                    || Warrant::Policy { id: String::new(), directory: 0, at: Timestamp::UNIX_EPOCH };
                let answer = Answer { by, decision, reason, warrant: by_policy.then(policy) };
                Input::Answer { gate: open.gate.number, answer }
            }
            Self::Expire { step } => {
                let open = gates.open_at(run, &step)?;
                Input::Age { gate: open.gate.number, seconds: open.expires_at_seconds? }
            }
            Self::Correct { path, over, new, by, reason } => {
                let (path, old) = match path.as_slice() {
                    [typed] => run.correctable(typed).map(|(path, _, old)| (path, old)).ok()?,
                    _ => run.slot_for_correction(&path).map(|(_, old)| (path, old)).ok()?,
                };
                let stands = over.is_none_or(|over| text_of(&over.bare()) == text_of(&old.bare()));
                stands.then(|| Input::Correct(Correction { path, old, new, by, reason, warrant: None }))?
            }
            Self::Waive { check, shown, by, reason } => {
                let content =
                    run.waiver_content(&check).ok().filter(|_| holds(shown, &|| finding(run, &check)))?;
                Input::Waive(Waiver { check, content, by, reason, warrant: None })
            }
            Self::Refresh { inputs } => Input::Refresh(inputs),
            Self::Resume => Input::Resume,
            Self::SetBudget { usd, by } => Input::SetBudget { usd, by },
        })
    }
}

/// The number of the last gate that each slot has opened. Listing all open gates for each act would be quadratic.
#[derive(Default)]
pub(super) struct Gates(HashMap<String, u32>);

impl Gates {
    pub(super) fn note(&mut self, slot: &Slot, number: u32) {
        self.0.insert(slot.to_string(), number);
    }

    fn open_at(&self, run: &Run, step: &str) -> Option<OpenGate> {
        run.open_gate(*self.0.get(step)?)
    }
}

/// The digest of the results that a person answers for at a gate.
fn shown_at(run: &Run, open: &OpenGate) -> Digest {
    let gate = &open.gate;
    let step = run.pack().steps.iter().find(|step| step.name == open.instance.slot.step);
    let is_own_step = step.is_some_and(|step| matches!(step.kind, StepKind::Gate(_)));
    // Data that was asked for is no less true because a result has moved.
    if is_own_step && gate.kind == GateKind::Supply {
        return Digest::of_json(&gate.kind);
    }
    let sieve = Sieve::of(run.pack());
    let signed = step.filter(|_| gate.kind == GateKind::Sign).map(|step| {
        let (outputs, checks) = run.signed_for(step);
        let mut checks: Vec<_> = checks.into_iter().map(|check| (check.id, check.result)).collect();
        checks.sort_by(|a, b| a.0.cmp(&b.0));
        (sieve.substance(&Sieve::results_among(run.pack(), outputs)), checks)
    });
    // Within a tool's or an agent's step, only its words tell a retry from a write or a question.
    let words = Some(&gate.reason).filter(|_| !is_own_step);
    let shown = sieve.substance(&open.shown.clone().into());
    Digest::of_json(&(gate.kind, &gate.role, stake_text(gate.stake), shown, signed, words))
}

fn finding(run: &Run, id: &str) -> Option<Digest> {
    let check = run.checks().into_iter().find(|check| check.id == id)?;
    Some(Digest::of_json(&(check.result, check.difference.map(|difference| difference.normalize()))))
}
