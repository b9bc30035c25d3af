//! Makes a recording as a run's events go by.

use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::connection::Terms;
use countersign_core::event::{AgentEvent, Decision, Event, StepEvent};
use countersign_core::model::{Estimate, Reply};
use countersign_core::register::Statement;
use countersign_core::spend::Meter;
use countersign_core::{Check, Decimal, Digest, Fault, Instance, Slot, Value};
use countersign_kernel::{Action, Illegal, Run};
use countersign_pack::{Pack, StepKind};

use super::recording::{Calling, Supplier, register_question};
use super::{Act, ModelTurn, Recording, RegisterAnswer, SkillCall, ToolCall};

/// The run after these events, and what it was told.
pub(crate) fn retrace(pack: Arc<Pack>, events: &[Event]) -> Result<(Run, Recording), Illegal> {
    // A canary that fell back was asked what the pinned version was asked after it.
    let fell_back = events.iter().filter_map(|event| match event {
        Event::Step { instance, event: StepEvent::FellBack { .. } } => Some(instance),
        _ => None,
    });
    let fell_back: Vec<&Instance> = fell_back.collect();
    let (mut run, mut recorder) = (Run::restore(pack, events.first())?, Recorder::default());
    for event in events.iter().skip(1) {
        if !matches!(event, Event::Step { instance, .. } if fell_back.contains(&instance)) {
            recorder.note(&run, event);
        }
        run.follow(event)?;
    }
    Ok((run, recorder.recording))
}

#[derive(Default)]
struct Recorder {
    recording: Recording,
    /// The position of each slot's turn, and of its call, that has no result yet.
    open_turns: HashMap<Slot, usize>,
    open_calls: HashMap<Slot, usize>,
    elapsed_ms: HashMap<Slot, u64>,
    /// Whether the last event finished a gate whose answer sets inputs.
    awaits_revision: bool,
}

impl Recorder {
    /// `run` has yet to take the event.
    fn note(&mut self, run: &Run, event: &Event) {
        // What a gate's answer revises follows from that answer, and is no act of its own.
        if !(std::mem::take(&mut self.awaits_revision) && matches!(event, Event::InputsRevised { .. })) {
            self.recording.acts.extend(Act::of(run, event));
        }
        let Event::Step { instance: instance @ Instance { slot, .. }, event } = event else { return };
        match event {
            StepEvent::Agent(AgentEvent::Estimated { estimate, .. }) => {
                self.open_turn(run, slot, estimate);
            }
            StepEvent::Agent(AgentEvent::Charged(charge)) => {
                let seconds = charge.amounts.get(&Meter::Seconds).copied().unwrap_or_default();
                let elapsed_ms = seconds.saturating_mul(Decimal::ONE_THOUSAND).try_into().unwrap_or(0);
                self.elapsed_ms.insert(slot.clone(), elapsed_ms);
            }
            StepEvent::Agent(AgentEvent::Replied(reply)) => self.end_turn(slot, Ok((**reply).clone())),
            StepEvent::Bound(terms) => {
                Calling::at(run, slot).into_iter().for_each(|call| self.open_call(slot, &call, Some(terms)));
            }
            StepEvent::RegisterAnswered { balance, day, others, .. } => {
                self.note_statement(
                    run,
                    slot,
                    Statement { balance: *balance, day: *day, others: others.clone() },
                );
            }
            StepEvent::Finished { output, checks }
            | StepEvent::Agent(AgentEvent::CallReturned { output, checks }) => {
                if matches!(run.awaited(slot), Some((_, Action::CallTool { .. }))) {
                    self.end_call(run, slot, Ok((output, checks)));
                }
                self.awaits_revision = has_set_inputs(run, instance);
            }
            StepEvent::AttemptFailed { fault, .. } => self.note_fault(run, slot, fault),
            _ => {}
        }
    }

    fn note_fault(&mut self, run: &Run, slot: &Slot, fault: &Fault) {
        match run.awaited(slot).map(|(_, action)| action) {
            Some(Action::CallTool { write: Some(_), .. }) => self.end_call(run, slot, Err(fault)),
            // A process that died says nothing of the call, unless it left a write in doubt.
            _ if fault.code == "interrupted" => {}
            Some(Action::CallTool { .. }) => self.end_call(run, slot, Err(fault)),
            Some(Action::AskModel | Action::Collect { .. }) => self.end_turn(slot, Err(fault.clone())),
            // The kernel found fault with the question, and will again.
            _ => self.note_statement(run, slot, Statement::default()),
        }
    }

    fn note_statement(&mut self, run: &Run, slot: &Slot, statement: Statement) {
        if let Some((_, Action::ReadRegister { inquiry, without_run })) = run.awaited(slot) {
            let question = register_question(&inquiry, without_run);
            self.recording.statements.push(RegisterAnswer { step: slot.to_string(), question, statement });
        }
    }

    fn open_turn(&mut self, run: &Run, slot: &Slot, estimate: &Estimate) -> Option<()> {
        let (request, replies) =
            (Digest::of_json(run.request(&run.awaited(slot)?.0)?), &mut self.recording.replies);
        let turn = ModelTurn {
            step: slot.to_string(),
            request,
            estimate: estimate.clone(),
            result: None,
            elapsed_ms: 0,
        };
        self.elapsed_ms.remove(slot);
        match self
            .open_turns
            .get(slot)
            .and_then(|open| replies.get_mut(*open))
            .filter(|open| open.request == request)
        {
            Some(open) => *open = turn,
            None => {
                self.open_turns.insert(slot.clone(), replies.len());
                replies.push(turn);
            }
        }
        Some(())
    }

    fn end_turn(&mut self, slot: &Slot, result: Result<Reply, Fault>) {
        if let Some(turn) = self.open_turns.remove(slot).and_then(|open| self.recording.replies.get_mut(open))
        {
            (turn.result, turn.elapsed_ms) = (Some(result), self.elapsed_ms.remove(slot).unwrap_or(0));
        }
    }

    fn open_call(&mut self, slot: &Slot, calling: &Calling<'_>, terms: Option<&Terms>) {
        let call = ToolCall {
            step: slot.to_string(),
            tool: calling.tool.into(),
            version: calling.version.clone(),
            arguments: calling.sent(),
            terms: terms.cloned(),
            result: None,
            elapsed_ms: 0,
        };
        let calls = &mut self.recording.calls;
        if self.open_calls.get(slot).and_then(|open| calls.get(*open)) != Some(&call) {
            self.open_calls.insert(slot.clone(), calls.len());
            calls.push(call);
        }
    }

    fn end_call(&mut self, run: &Run, slot: &Slot, result: Result<(&Value, &Vec<Check>), &Fault>) {
        let (Some(calling), result) = (Calling::at(run, slot), result.map_err(Fault::clone)) else { return };
        match calling.supplier {
            Supplier::PackFile => return,
            // No event says which version of a skill an agent called, so that one is run again.
            Supplier::Skill
                if run.awaited(slot).is_some_and(|(ticket, _)| run.request(&ticket).is_some()) =>
            {
                return;
            }
            Supplier::Skill => {
                return self.recording.skills.push(SkillCall {
                    step: slot.to_string(),
                    tool: calling.tool.into(),
                    arguments: calling.arguments.clone(),
                    version: calling.version,
                    result: result.map(|(output, checks)| (output.clone(), checks.clone())),
                });
            }
            Supplier::Base => self.open_call(slot, &calling, None),
            Supplier::Connection => {}
        }
        if let Some(call) = self.open_calls.remove(slot).and_then(|open| self.recording.calls.get_mut(open)) {
            call.result = Some(result.map(|(output, _)| output.without_origins()));
            call.elapsed_ms = self.elapsed_ms.remove(slot).unwrap_or(0);
        }
    }
}

fn has_set_inputs(run: &Run, instance: &Instance) -> bool {
    let Some(last) = run.answers().last().filter(|answered| answered.instance == *instance) else {
        return false;
    };
    let step = run.pack().steps.iter().find(|step| step.name == instance.slot.step);
    match (step.map(|step| &step.kind), &last.answer.decision) {
        (Some(StepKind::Gate(gate)), Decision::Supply(values)) => {
            gate.confirms.is_some() || values.keys().any(|name| gate.supplies.contains(name))
        }
        (Some(StepKind::Gate(gate)), Decision::Approve) => gate.confirms.is_some(),
        _ => false,
    }
}
