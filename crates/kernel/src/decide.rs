//! The way in: an input becomes events, each applied as it is emitted.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_core::act::Warrant;
use countersign_core::connection::Terms;
use countersign_core::event::{Answer, Correction, Event, Status, StepEvent, Submission, Waiver};
use countersign_core::model::{Deferral, Estimate, Reply};
use countersign_core::register::Statement;
use countersign_core::spend::Amounts;
use countersign_core::{
    Check, CheckResult, Date, Decimal, Fault, FaultClass, Instance, Parameter, Person, Record, Type,
    UnknownKind, Value, Wording,
};
use countersign_pack::{ErrorPolicy, Pack, Step, StepKind};
use indexmap::IndexMap;

use crate::progress::{INTERRUPTED, Progress};
use crate::{Action, Illegal, Refusal, Run, Ticket};

#[derive(Clone, Debug)]
pub enum Input {
    /// What came of an intent, and how long that took.
    Response {
        ticket: Ticket,
        elapsed_ms: u64,
        response: Response,
    },
    Answer {
        gate: u32,
        answer: Answer,
    },
    /// Looks again for all that the run rests on, and tries again each step whose service was out of reach.
    Resume,
    SetBudget {
        usd: Decimal,
        by: Person,
    },
    /// A new owner has the run. Whatever the last one was sending may or may not have arrived.
    TakenOver,
    Waive(Waiver),
    /// New copies of files that the pack wants fresh.
    Refresh(Record),
    Correct(Correction),
    /// How long a gate has been open.
    Age {
        gate: u32,
        seconds: u64,
    },
    Stop {
        by: Person,
        reason: Option<String>,
        warrant: Option<Warrant>,
    },
}

#[derive(Clone, Debug)]
pub enum Response {
    Output {
        output: Value,
        checks: Vec<Check>,
    },
    Statement(Statement),
    Terms(Terms),
    /// `day_left` is what the day's caps still allow, on each meter that has one.
    Estimate {
        estimate: Box<Estimate>,
        day: Date,
        day_left: Amounts,
    },
    Reply(Box<Reply>),
    Deferred(Deferral),
    Failed(Fault),
}

/// A decision under way.
pub(crate) struct Decider<'r> {
    pub run: &'r mut Run,
    pub pack: &'r Pack,
    pub events: Vec<Event>,
}

/// The instance that a decision is about, and its step.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub step: &'a Step,
    pub instance: &'a Instance,
}

pub(crate) type Decided = Result<(), Illegal>;

impl Run {
    /// Begins a run, and gives the events to store.
    pub fn start(pack: Arc<Pack>, submission: Submission) -> Result<(Self, Vec<Event>), Refusal> {
        Self::start_with(pack, submission, BTreeMap::new())
    }

    pub(crate) fn start_with(
        pack: Arc<Pack>,
        submission: Submission,
        skill_versions: BTreeMap<Instance, String>,
    ) -> Result<(Self, Vec<Event>), Refusal> {
        let inputs = pack.inputs.iter().map(|(name, input)| {
            (name.clone(), Parameter { of_type: input.of_type.clone(), required: input.required })
        });
        let params =
            pack.params.iter().map(|(name, value)| (name.clone(), Parameter::optional(Type::of(value))));
        check_fields(&submission.inputs, &inputs.collect())?;
        if let Some(name) = submission.inputs.keys().find(|name| pack.is_confirmation(name)) {
            return Err(Refusal::OnlyByGate(name.clone()));
        }
        check_fields(&submission.params, &params.collect())?;

        let events = vec![Event::RunStarted(Box::new(submission.clone()))];
        let mut run = Self { skill_versions, ..Self::new(pack.clone(), submission) };
        let events = Decider { run: &mut run, pack: &pack, events }.conclude()?;
        Ok((run, events))
    }

    /// Takes an input, and gives the events to store. A result that is no longer awaited gives none.
    /// If they cannot be stored, the run must be dropped and restored from the ledger.
    pub fn decide(&mut self, input: Input) -> Result<Vec<Event>, Refusal> {
        match (self.state.ending, &input) {
            (None, _) | (Some(Status::Completed), Input::Correct(_)) => {}
            (
                _,
                Input::Response { .. }
                | Input::Resume
                | Input::TakenOver
                | Input::Age { .. }
                | Input::Refresh(_),
            ) => {
                return Ok(Vec::new());
            }
            (Some(status), _) => return Err(Refusal::Ended(status)),
        }
        self.check_seal(&input)?;
        let pack = self.pack.clone();
        let mut decider = Decider { run: self, pack: &pack, events: Vec::new() };
        match input {
            Input::Response { ticket, elapsed_ms, response } => {
                decider.respond(&ticket, elapsed_ms, response)?
            }
            Input::Answer { gate, answer } => decider.answer(gate, answer)?,
            Input::Resume => decider.resume()?,
            Input::SetBudget { usd, by } => decider.emit(Event::BudgetSet { usd, by })?,
            Input::TakenOver => decider.take_over()?,
            Input::Waive(waiver) => decider.waive(waiver)?,
            Input::Refresh(inputs) => decider.refresh(inputs)?,
            Input::Correct(correction) => decider.correct(correction)?,
            Input::Age { gate, seconds } => decider.age(gate, seconds)?,
            Input::Stop { by, reason, warrant } => decider.emit(Event::RunStopped { by, reason, warrant })?,
        }
        Ok(decider.conclude()?)
    }
}

impl Decider<'_> {
    fn conclude(mut self) -> Result<Vec<Event>, Illegal> {
        self.schedule()?;
        self.withdraw_if_cut_short()?;
        Ok(self.events)
    }

    fn respond(&mut self, ticket: &Ticket, elapsed_ms: u64, response: Response) -> Decided {
        let Some((step, action)) = self.run.awaiting(self.pack, ticket) else { return Ok(()) };
        let at = At { step, instance: &ticket.instance };
        match (action, response) {
            (Action::CallTool { .. }, Response::Output { output, checks }) => {
                self.charge_time(at, elapsed_ms)?;
                self.tool_returned(at, output, checks)
            }
            (Action::ReadRegister { .. }, Response::Statement(statement)) => {
                self.register_read(at, statement)
            }
            (Action::Clear { .. }, Response::Terms(terms)) => self.clear(at, terms),
            (Action::Estimate, Response::Estimate { estimate, day, day_left }) => {
                self.reserve(at, estimate, day, day_left)
            }
            (Action::AskModel | Action::Collect { .. }, Response::Reply(reply)) => {
                self.model_replied(at, reply, elapsed_ms)
            }
            (Action::AskModel | Action::Collect { .. }, Response::Deferred(deferral)) => {
                self.defer(at, deferral)
            }
            // Only a takeover may give the code that uses up no retry.
            (_, Response::Failed(fault)) if fault.code == INTERRUPTED => {
                self.call_failed(at, Fault { code: "call_interrupted".into(), ..fault }, elapsed_ms)
            }
            (_, Response::Failed(fault)) => self.call_failed(at, fault, elapsed_ms),
            _ => Ok(()),
        }
    }

    pub(crate) fn emit(&mut self, event: Event) -> Decided {
        self.run.follow(&event)?;
        self.events.push(event);
        Ok(())
    }

    pub(crate) fn record(&mut self, instance: &Instance, event: StepEvent) -> Decided {
        self.emit(Event::Step { instance: instance.clone(), event })
    }

    pub(crate) fn finish(&mut self, instance: &Instance, output: Value, checks: Vec<Check>) -> Decided {
        self.record(instance, StepEvent::Finished { output, checks })
    }

    /// Ends an instance that could not be done. Its output is unknown, and a check tells the signer.
    pub(crate) fn leave_unchecked(&mut self, at: At<'_>, reason: Wording) -> Decided {
        let output = Value::unknown(UnknownKind::Unsettled, reason.clone());
        self.finish(at.instance, output, vec![step_check(at.step, CheckResult::NotChecked, reason)])
    }

    /// A control stops the instance. Nothing is tried in its place, except what a canary stood in for.
    pub(crate) fn halt(&mut self, at: At<'_>, cause: Wording) -> Decided {
        self.record(at.instance, StepEvent::Halted { cause: cause.clone() })?;
        if self.fall_back(at, &cause)? {
            return Ok(());
        }
        if at.step.on_error != Some(ErrorPolicy::Fail) {
            return self.leave_unchecked(at, cause);
        }
        let fault = Fault::new(FaultClass::Control, "halted", cause.get(self.run.language()));
        self.emit(Event::RunFailed { slot: at.instance.slot.clone(), fault })
    }

    /// The instance's state. Every caller has just been given it or has just started it.
    pub(crate) fn progress(&self, at: At<'_>) -> Result<&Progress, Illegal> {
        self.run.state.current.get(&at.instance.slot).ok_or_else(|| self.illegal("the slot is empty"))
    }

    pub(crate) fn illegal(&self, cause: &'static str) -> Illegal {
        Illegal { position: self.run.state.events, kind: "none", cause }
    }
}

/// The check that says whether a step could be done at all.
pub(crate) fn step_check(step: &Step, result: CheckResult, reason: Wording) -> Check {
    let mandatory = step.mandatory || matches!(step.kind, StepKind::Gate(_));
    Check { mandatory, ..Check::new(&*step.name, step.title.clone(), result, reason) }
}

/// Checks what a person gave against what was asked for.
pub(crate) fn check_fields(given: &Record, asked: &IndexMap<String, Parameter>) -> Result<(), Refusal> {
    for (name, value) in given {
        let unknown = || Refusal::UnknownName { name: name.clone(), known: asked.keys().cloned().collect() };
        let expected = &asked.get(name).ok_or_else(unknown)?.of_type;
        if !expected.admits(value) {
            return Err(Refusal::Mistyped { name: name.clone(), expected: expected.clone() });
        }
    }
    let absent = asked.iter().find(|(name, field)| field.required && !given.contains_key(*name));
    absent.map_or(Ok(()), |(name, _)| Err(Refusal::Required(name.clone())))
}
