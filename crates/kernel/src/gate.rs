//! Gates: opening them, and taking people's answers.

use countersign_core::act::{Stake, Warrant};
use countersign_core::event::{Answer, Decision, Event, Gate, GateKind, StepEvent};
use countersign_core::{Digest, Instance, Origin, Person, Record, Value, Wording};
use countersign_pack::StepKind;

use crate::decide::{At, Decided, Decider, check_fields};
use crate::progress::INTERRUPTED;
use crate::state::step_named;
use crate::{OpenGate, Refusal};

impl Decider<'_> {
    /// A gate for one person, with nothing at stake.
    pub(crate) fn next_gate(&self, kind: GateKind, role: &str, reason: Wording, content: Digest) -> Gate {
        let number = self.run.state.index.next_gate();
        Gate { number, kind, role: role.into(), reason, content, quorum: 1, stake: Stake::None }
    }

    pub(crate) fn open_gate(&mut self, instance: &Instance, gate: Gate) -> Decided {
        self.record(instance, StepEvent::GateOpened(gate))
    }

    pub(crate) fn answer(&mut self, number: u32, answer: Answer) -> Result<(), Refusal> {
        let open = self.run.open_gate(number).ok_or(Refusal::GateNotOpen)?;
        let instance = &open.instance;
        let step = step_named(self.pack, &instance.slot.step).ok_or(Refusal::GateNotOpen)?;
        self.admit(&open, &answer.decision)?;
        self.admit_answerer(&open, &answer)?;
        self.record(instance, StepEvent::GateAnswered(answer.clone()))?;
        if self.run.pending(number).is_some() {
            return Ok(());
        }
        let StepKind::Gate(gate) = &step.kind else {
            return Ok(self.answered_within(At { step, instance }, &open.gate, &answer)?);
        };
        let entered = Origin::Entered { by: answer.by.clone(), reason: answer.reason.clone() };
        let approved = answer.decision != Decision::Reject;
        let earlier = open.approvals.iter().filter(|_| approved);
        let names: Vec<&str> = earlier.chain([&answer]).map(|answer| answer.by.name.as_str()).collect();
        let mut output = outcome(approved, false, Some(names.join(", ")), answer.reason);
        let mut inputs = Record::new();
        if let Decision::Supply(values) = answer.decision {
            for (name, value) in values {
                let into = if gate.supplies.contains(&name) { &mut inputs } else { &mut output };
                let is_copied = matches!(value.origin.as_deref(), Some(Origin::Copied { .. }));
                into.insert(name, if is_copied { value } else { value.with_origin(entered.clone()) });
            }
        }
        let confirmed = gate.confirms.iter().filter(|_| approved);
        inputs.extend(confirmed.map(|name| (name.clone(), Value::from(true).with_origin(entered.clone()))));
        self.finish(instance, Value::from(output).with_origin(entered), Vec::new())?;
        if !inputs.is_empty() {
            self.emit(Event::InputsRevised { inputs })?;
        }
        Ok(())
    }

    /// Follows up a gate that a tool's or an agent's step opened. Approving one has made its call due again.
    fn answered_within(&mut self, at: At<'_>, gate: &Gate, answer: &Answer) -> Decided {
        let progress = self.progress(at)?;
        let reason = match (&answer.decision, &progress.last_fault) {
            // A person has found that the write did not happen, so the pinned version can send it.
            (Decision::Approve, Some(fault)) if progress.talk.is_none() && fault.code != INTERRUPTED => {
                let cause = fault.message.as_str().into();
                return self.fall_back(at, &cause).map(drop);
            }
            (Decision::Approve, _) => return Ok(()),
            (Decision::Supply(_), _) => return self.pass_on_supplied(at),
            _ if gate.kind == GateKind::Supply => Wording::new(
                "The data that the model asked for was not supplied.",
                "模型所需的数据未获提供。",
            ),
            _ if self.run.is_in_doubt(gate.content) => Wording::new(
                "Its write may or may not have happened, and a person chose not to send it again.",
                "该写入操作是否生效不明，经人工决定不再重发。",
            ),
            (_, Some(fault)) if gate.content == progress.inputs => fault.message.as_str().into(),
            _ => {
                return self
                    .agent_call_failed(at, "A person rejected this call. Do not make it again.".into());
            }
        };
        self.leave_unchecked(at, reason)
    }

    /// Roles and signatures are the directory's to check. This is what only the run knows.
    fn admit_answerer(&self, open: &OpenGate, answer: &Answer) -> Result<(), Refusal> {
        let approves = answer.decision == Decision::Approve;
        if matches!(answer.warrant, Some(Warrant::Policy { .. })) {
            return if approves && open.takes_standing_policy {
                Ok(())
            } else {
                Err(Refusal::NoStandingPolicy)
            };
        }
        for name in people_of(answer).filter(|_| approves) {
            if open.preparers.iter().any(|preparer| preparer == name) {
                return Err(Refusal::Preparer(name.into()));
            }
            if open.approvals.iter().flat_map(people_of).any(|counted| counted == name) {
                return Err(Refusal::AlreadyCounted(name.into()));
            }
        }
        Ok(())
    }

    fn admit(&self, open: &OpenGate, decision: &Decision) -> Result<(), Refusal> {
        match (decision, open.gate.kind) {
            (Decision::Reject, _) => Ok(()),
            (Decision::Approve, GateKind::Supply) => Err(Refusal::NeedsData),
            (Decision::Approve, _) if open.blocked_by.is_empty() => Ok(()),
            (Decision::Approve, _) => Err(Refusal::Blocked(open.blocked_by.clone())),
            (Decision::Supply(values), GateKind::Supply) => {
                check_fields(values, &open.fields)?;
                let inputs = self.run.inputs();
                let asked = open.fields.values().any(|field| field.required);
                let is_new = |(name, value): (&String, &Value)| inputs.field(name).data != value.data;
                if asked || values.iter().any(is_new) { Ok(()) } else { Err(Refusal::NothingNew) }
            }
            (Decision::Supply(_), _) => Err(Refusal::NeedsDecision),
        }
    }
}

pub(crate) fn people_of(answer: &Answer) -> impl Iterator<Item = &str> {
    people(&answer.by, answer.warrant.as_ref())
}

/// Who acted, and whose authority they used.
pub(crate) fn people<'a>(by: &'a Person, warrant: Option<&'a Warrant>) -> impl Iterator<Item = &'a str> {
    let delegator = warrant.and_then(Warrant::on_behalf_of);
    std::iter::once(by.name.as_str()).chain(delegator)
}

pub(crate) fn outcome(approved: bool, expired: bool, by: Option<String>, reason: Option<String>) -> Record {
    let text = |name: &str, text: Option<String>| {
        (name.to_owned(), text.map_or_else(|| Value::missing(name), Value::from))
    };
    Record::from([
        ("approved".into(), approved.into()),
        ("expired".into(), expired.into()),
        text("by", by),
        text("reason", reason),
    ])
}
