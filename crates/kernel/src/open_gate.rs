//! The gates that wait for people, and what people have answered.

use countersign_core::act::GateFacts;
use countersign_core::event::{Answer, Decision, Gate, GateKind, Work};
use countersign_core::name::canonical;
use countersign_core::{Instance, Parameter, Record, Slot, Value};
use countersign_pack::{Agent, Step, StepKind};
use indexmap::{IndexMap, IndexSet};

use crate::gate::{people, people_of};
use crate::progress::{Pending, Phase, Progress};
use crate::state::step_named;
use crate::{AnsweredGate, Run};

#[derive(Clone, Debug)]
pub struct OpenGate {
    pub instance: Instance,
    pub gate: Gate,
    /// Any one of them may answer: the gate's own, and after escalation, the higher one.
    pub roles: Vec<String>,
    /// What the person answers for: the gate's arguments, or those of the call that it is about.
    pub shown: Record,
    /// What a supply gate takes.
    pub fields: IndexMap<String, Parameter>,
    /// The ids of the mandatory checks that stand in the way of a signature.
    pub blocked_by: Vec<String>,
    /// Those among them that the pack allows to be waived.
    pub waivable: Vec<String>,
    /// The approvals so far, which are short of its quorum.
    pub approvals: Vec<Answer>,
    /// Who may not approve it.
    pub preparers: Vec<String>,
    /// The agents whose answers reach it.
    pub judged_by: Vec<String>,
    pub takes_standing_policy: bool,
    /// Whether it can be decided in chat. A card shows no waivers, so a run with one needs signatures.
    pub takes_attestation: bool,
    /// The age at which it next reminds, escalates or expires.
    pub lapses_at_seconds: Option<u64>,
    pub expires_at_seconds: Option<u64>,
    pub was_reminded: bool,
}

impl OpenGate {
    /// All that the authority to answer it depends on.
    pub fn facts(&self) -> GateFacts {
        GateFacts {
            number: self.gate.number,
            step: self.instance.slot.step.to_string(),
            kind: self.gate.kind,
            roles: self.roles.clone(),
            quorum: self.gate.quorum,
            stake: self.gate.stake,
            judged_by: self.judged_by.clone(),
            takes_standing_policy: self.takes_standing_policy,
            takes_attestation: self.takes_attestation,
        }
    }

    /// Whoever has approved it so far, and anyone whose authority they used.
    pub fn counted(&self) -> Vec<String> {
        self.approvals.iter().flat_map(people_of).map(String::from).collect()
    }
}

/// What all the gates of one step have in common. Working it out walks the whole run.
struct Setting<'r> {
    step: &'r Step,
    blocked_by: Vec<String>,
    preparers: Vec<String>,
    judged_by: Vec<String>,
}

impl Run {
    pub fn open_gates(&self) -> Vec<OpenGate> {
        let mut gates = Vec::new();
        for step in self.pack.steps.iter().filter(|_| self.state.ending.is_none()) {
            let mut setting = None;
            for (slot, progress) in self.standing(step) {
                if let Phase::AtGate(pending) = &progress.phase {
                    let setting = setting.get_or_insert_with(|| self.setting(step));
                    gates.push(self.describe_gate(setting, slot, progress, pending));
                }
            }
        }
        gates
    }

    pub fn open_gate(&self, number: u32) -> Option<OpenGate> {
        let (slot, progress, pending) = self.pending(number)?;
        Some(self.describe_gate(&self.setting(step_named(&self.pack, &slot.step)?), slot, progress, pending))
    }

    pub(crate) fn pending(&self, number: u32) -> Option<(&Slot, &Progress, &Pending)> {
        let slot = self.state.index.gates.get(usize::try_from(number).ok()?.checked_sub(1)?)?;
        let progress = self.state.current.get(slot)?;
        let Phase::AtGate(pending) = &progress.phase else { return None };
        let stands = self.state.ending.is_none() && !self.state.stale.contains(&slot.step);
        (stands && pending.gate.number == number).then_some((slot, progress, pending))
    }

    fn setting<'r>(&self, step: &'r Step) -> Setting<'r> {
        let signs = matches!(&step.kind, StepKind::Gate(gate) if gate.kind == GateKind::Sign);
        let covered = self.findings_before(step).take_while(|_| signs);
        let mut judged_by = self.judged_by(step);
        judged_by.extend(matches!(step.kind, StepKind::Agent(_)).then(|| step.name.to_string()));
        Setting {
            step,
            blocked_by: covered.filter(|finding| self.blocks(finding)).map(|it| it.check.id).collect(),
            preparers: self.preparers(),
            judged_by,
        }
    }

    fn describe_gate(
        &self,
        setting: &Setting<'_>,
        slot: &Slot,
        progress: &Progress,
        pending: &Pending,
    ) -> OpenGate {
        let (step, gate) = (setting.step, &pending.gate);
        let terms = if let StepKind::Gate(gate) = &step.kind { Some(&gate.terms) } else { None };
        // Asking for a failed call to be tried again approves nothing.
        let only_retries = progress.work != Work::Gate && gate.content == progress.inputs;
        OpenGate {
            instance: progress.instance(slot),
            gate: gate.clone(),
            roles: std::iter::once(&gate.role).chain(&pending.escalated_to).cloned().collect(),
            shown: progress.call.as_ref().map_or(&progress.arguments, |call| &call.arguments).clone(),
            fields: self.fields(step, gate.kind),
            blocked_by: setting.blocked_by.clone(),
            waivable: setting.blocked_by.iter().filter(|id| self.may_waive(id)).cloned().collect(),
            approvals: pending.approvals.clone(),
            preparers: if only_retries { Vec::new() } else { setting.preparers.clone() },
            judged_by: setting.judged_by.clone(),
            takes_standing_policy: terms.is_some_and(|terms| {
                let condition = terms.standing_when.as_ref().map(|when| when.evaluate(&self.state.scope));
                // Its signers accepted the pinned version's judgements, and no others.
                let is_pinned = self.variant().is_none();
                terms.standing && is_pinned && condition.is_none_or(|holds| holds.as_boolean() == Some(true))
            }),
            takes_attestation: terms.and_then(|terms| terms.chat.as_ref()).is_some_and(|chat| {
                chat.evaluate(&self.state.scope).as_boolean() == Some(true) && self.waivers().is_empty()
            }),
            lapses_at_seconds: terms.and_then(|terms| {
                let next = |every: u64| (pending.reminded_at_seconds / every + 1).saturating_mul(every);
                let escalation = terms.escalate.as_ref().filter(|_| pending.escalated_to.is_none());
                let escalates = escalation.map(|(after, _)| *after);
                [terms.remind_every_seconds.map(next), escalates, terms.expire_after_seconds]
                    .into_iter()
                    .flatten()
                    .min()
            }),
            expires_at_seconds: terms.and_then(|terms| terms.expire_after_seconds),
            was_reminded: pending.reminded_at_seconds > 0,
        }
    }

    fn fields(&self, step: &Step, kind: GateKind) -> IndexMap<String, Parameter> {
        let (asks, supplies) = match &step.kind {
            StepKind::Gate(gate) => (&gate.asks, gate.supplies.as_slice()),
            StepKind::Agent(Agent { ask: Some(ask), .. }) if kind == GateKind::Supply => (&ask.asks, &[][..]),
            _ => return IndexMap::new(),
        };
        let asks = asks.iter().map(|(name, asked)| (name.clone(), Parameter::required(asked.clone())));
        let inputs = supplies.iter().filter_map(|name| self.pack.inputs.get_key_value(name));
        asks.chain(inputs.map(|(name, input)| (name.clone(), Parameter::optional(input.of_type.clone()))))
            .collect()
    }

    /// Every answer, oldest first, void ones included.
    pub fn answers(&self) -> &[AnsweredGate] {
        &self.state.answers
    }

    /// Whether what a person decided on has since changed, or is being worked out again.
    pub fn is_void(&self, answered: &AnsweredGate) -> bool {
        let is_stale = self.state.stale.contains(&answered.instance.slot.step);
        answered.gate.kind != GateKind::Supply && (is_stale || !self.is_current(&answered.instance))
    }

    /// Whoever has submitted, supplied or corrected, anyone whose authority they used, and anyone whom the run
    /// is or was for.
    pub fn participants(&self) -> Vec<String> {
        let answers = self.state.answers.iter().map(|answered| &answered.answer);
        let suppliers =
            answers.filter(|answer| matches!(answer.decision, Decision::Supply(_))).flat_map(people_of);
        let correctors = self.state.corrections.iter().flat_map(|it| people(&it.by, it.warrant.as_ref()));
        let names = std::iter::once(self.submission.by.name.as_str()).chain(suppliers).chain(correctors);
        let given =
            self.submission.inputs.iter().chain(self.state.revised.iter().map(|(name, value)| (name, value)));
        let served = given.filter(|(name, _)| self.pack.conduct.for_whom.contains(name));
        let served = served.filter_map(|(_, person)| person.as_text().map(canonical));
        names.map(String::from).chain(served).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// Who may not approve: the participants, and whoever the pack recuses.
    pub fn preparers(&self) -> Vec<String> {
        let recused = self.pack.conduct.recused.as_ref().map(|people| people.evaluate(&self.state.scope));
        let recused = recused.as_ref().and_then(Value::as_list).unwrap_or_default();
        let recused = recused.iter().filter_map(|person| person.as_text().map(canonical));
        self.participants().into_iter().chain(recused).collect::<IndexSet<_>>().into_iter().collect()
    }
}
