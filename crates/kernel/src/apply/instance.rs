//! Folds the events of one step instance.

use std::sync::Arc;

use countersign_core::connection::Effect;
use countersign_core::event::{Answer, Decision, GateKind, Lapse, StepEvent, Work};
use countersign_core::register::Change;
use countersign_core::{Digest, Fault, Instance, Origin, Value};

use super::{Applied, WRONG_POINT, computed, require};
use crate::progress::{INTERRUPTED, Pending, Phase, Progress};
use crate::state::{Books, Entries, State, Write};
use crate::{AnsweredGate, FallBack};

impl State {
    pub(super) fn advance_instance(&mut self, instance: &Instance, event: &StepEvent) -> Applied {
        let progress = self.current.get_mut(&instance.slot).filter(|it| it.revision == instance.revision);
        let progress = progress.ok_or("the instance is not the slot's current one")?;
        let (books, slot) = (&mut self.books, &instance.slot);
        let calling = progress.is_calling();
        progress.moves += 1;
        progress.phase = match (&progress.phase, event) {
            (_, StepEvent::Agent(event)) => progress.fold_agent(books, slot, event)?,
            (due @ Phase::Due { .. }, StepEvent::Bound(_)) => due.clone(),
            (Phase::Due { .. }, StepEvent::Cleared { effect, call }) => {
                progress.send(books, instance, *effect, *call)?
            }
            (_, StepEvent::AttemptFailed { fault, wait_ms }) if calling => {
                progress.fail(books, instance, fault);
                wait_ms.map_or(Phase::Deciding, |wait_ms| Phase::Due { wait_ms })
            }
            (Phase::Due { .. } | Phase::Deciding, StepEvent::InDoubt { call }) => {
                let tool = &progress.call.as_ref().ok_or(WRONG_POINT)?.tool;
                // If it has no entry, it was sent for another item.
                books
                    .writes
                    .entry(*call)
                    .or_insert_with(|| Write { unconfirmed: 1, ..Write::new(slot, tool) });
                Phase::Deciding
            }
            (Phase::Due { .. }, StepEvent::RegisterAnswered { change: Some(Change::Enter { .. }), .. }) => {
                self.entries = Entries::Made;
                Phase::Deciding
            }
            (Phase::Due { .. }, StepEvent::RegisterAnswered { .. })
            | (Phase::Due { .. } | Phase::Deciding, StepEvent::Halted { .. }) => Phase::Deciding,
            (Phase::Due { .. } | Phase::Deciding, StepEvent::FellBack { cause }) => {
                require(progress.on_canary, "the instance is of the pinned version")?;
                self.fall_backs.push(FallBack { instance: instance.clone(), cause: cause.clone() });
                Phase::Deciding
            }
            (Phase::Due { .. } | Phase::Deciding, StepEvent::GateOpened(gate)) => {
                require(gate.number == self.index.next_gate(), "gate numbers must count up by one")?;
                self.index.gates.push(slot.clone());
                Phase::AtGate(Box::new(Pending::new(gate.clone())))
            }
            (Phase::AtGate(pending), StepEvent::GateAnswered(answer)) => {
                let (instance, gate) = (instance.clone(), pending.gate.clone());
                self.answers.push(AnsweredGate { instance, gate, answer: answer.clone() });
                progress.take_answer(books, pending.clone(), answer)
            }
            (Phase::AtGate(pending), StepEvent::GateAged { age_seconds, lapse }) => {
                aged(pending.clone(), *age_seconds, lapse)
            }
            (phase, StepEvent::Finished { output, checks }) if calling || *phase == Phase::Deciding => {
                if let Some(items) = self.items.get_mut(&slot.step) {
                    items.unfinished = items.unfinished.saturating_sub(1);
                }
                progress.write_under_way(books, instance).into_iter().for_each(|write| write.confirm(output));
                Phase::Finished { output: progress.attribute(instance, output), checks: checks.clone() }
            }
            _ => return Err(WRONG_POINT),
        };
        Ok(())
    }
}

fn aged(mut pending: Box<Pending>, age_seconds: u64, lapse: &Lapse) -> Phase {
    match lapse {
        Lapse::Reminded => pending.reminded_at_seconds = age_seconds,
        Lapse::Escalated(role) => pending.escalated_to = Some(role.clone()),
        Lapse::Expired => return Phase::Deciding,
    }
    Phase::AtGate(pending)
}

impl Progress {
    fn send(
        &mut self,
        books: &mut Books,
        instance: &Instance,
        effect: Effect,
        digest: Digest,
    ) -> Result<Phase, &'static str> {
        let call = self.call.as_mut().ok_or(WRONG_POINT)?;
        call.effect = effect;
        if effect != Effect::Read {
            books
                .writes
                .entry(digest)
                .or_insert_with(|| Write::new(&instance.slot, &call.tool))
                .unconfirmed += 1;
            books
                .senders
                .entry(call.digest_for_any_item(&instance.slot))
                .or_default()
                .insert(instance.clone());
        }
        Ok(Phase::Sent)
    }

    fn fail(&mut self, books: &mut Books, instance: &Instance, fault: &Fault) {
        if let Some(write) = self.write_under_way(books, instance).filter(|_| fault.had_no_effect) {
            write.unconfirmed = write.unconfirmed.saturating_sub(1);
        }
        self.failures += u32::from(fault.code != INTERRUPTED);
        self.last_fault = Some(fault.clone());
        self.talk.iter_mut().for_each(|talk| talk.meter.end_request());
    }

    pub(super) fn write_under_way<'b>(
        &self,
        books: &'b mut Books,
        instance: &Instance,
    ) -> Option<&'b mut Write> {
        let call =
            self.call.as_ref().filter(|call| self.phase == Phase::Sent && call.effect != Effect::Read)?;
        books.writes.get_mut(&call.digest(&instance.slot))
    }

    /// A gate inside a tool's or an agent's step concerns a call or a question, and the step goes on after it.
    fn take_answer(&mut self, books: &mut Books, mut pending: Box<Pending>, answer: &Answer) -> Phase {
        if !pending.is_closed_by(answer) {
            pending.approvals.push(answer.clone());
            return Phase::AtGate(pending);
        }
        let gate = pending.gate;
        match (&answer.decision, &mut self.talk) {
            _ if self.work == Work::Gate => Phase::Deciding,
            (Decision::Approve, _) => {
                self.failures = 0;
                self.approve(books, gate.content);
                Phase::Due { wait_ms: 0 }
            }
            (Decision::Supply(values), Some(talk)) if gate.kind == GateKind::Supply => {
                let entered =
                    Arc::new(Origin::Entered { by: answer.by.clone(), reason: answer.reason.clone() });
                talk.learned.push(("supplied".into(), Value::from(values.clone()).with_origin(entered)));
                Phase::Deciding
            }
            _ => Phase::Deciding,
        }
    }

    /// Approving a write that is in doubt says that it did not happen.
    fn approve(&mut self, books: &mut Books, content: Digest) {
        self.call.iter_mut().for_each(|call| call.approved = Some(content));
        books.writes.get_mut(&content).into_iter().for_each(|write| write.unconfirmed = 0);
    }

    /// Whatever a skill did not give an origin, it computed. `Started` has already recorded which skill.
    fn attribute(&self, instance: &Instance, output: &Value) -> Value {
        match (&self.work, &output.origin) {
            (Work::Tool { name, version }, None) => {
                output.clone().with_origin(computed(&instance.slot, name, version))
            }
            _ => output.clone(),
        }
    }
}
