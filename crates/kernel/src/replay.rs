//! Decides a run again from what was recorded of the outside world, and compares every event.

use std::sync::Arc;

use countersign_core::event::{AgentEvent, Event, StepEvent, Work};
use countersign_core::register::Statement;
use countersign_core::spend::Meter;
use countersign_core::{Check, Decimal, Instance, Record, Value};
use countersign_pack::{Pack, StepKind};

use crate::progress::Phase;
use crate::state::step_named;
use crate::{Input, Response, Run, Ticket};

#[derive(Clone, Debug)]
pub struct Replay {
    pub run: Run,
    /// The results of tools, which were taken from the record and not recomputed.
    pub taken: Vec<Taken>,
    pub model_replies: u64,
    /// The position of the first event of each decision, the start included. Only these bring anything in.
    pub inputs: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Taken {
    /// The one of [`Replay::inputs`] that brought it.
    pub position: usize,
    pub instance: Instance,
    pub tool: String,
    pub version: String,
    pub arguments: Record,
    pub output: Value,
    pub checks: Vec<Check>,
    /// Whether it is built in, and so can be run again.
    pub is_skill: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {} ({kind}) {cause}", .position + 1)]
pub struct Divergence {
    /// Counts from 0.
    pub position: usize,
    pub kind: &'static str,
    pub cause: String,
}

/// Formulas, rules, routing, quotes, prose and caps are all worked out again. No tool or model is called.
pub fn replay(pack: Arc<Pack>, events: &[Event]) -> Result<Replay, Divergence> {
    let diverges = |position: usize, cause: String| Divergence {
        position,
        kind: events.get(position).map_or("none", Event::kind),
        cause,
    };
    let submission = match events.first() {
        Some(Event::RunStarted(submission)) if submission.pack == pack.id => (**submission).clone(),
        _ => return Err(diverges(0, "does not start a run of this pack".into())),
    };
    let versions = events.iter().filter_map(|event| skill_version(&pack, event)).collect();
    let (run, mut decided) = Run::start_with(pack, submission, versions)
        .map_err(|refusal| diverges(0, format!("is refused: {refusal}")))?;
    let mut replay = Replay { run, taken: Vec::new(), model_replies: 0, inputs: vec![0] };
    let mut position = 0;
    loop {
        for event in &decided {
            if events.get(position) != Some(event) {
                return Err(diverges(position, difference(event, events.get(position))));
            }
            position += 1;
        }
        let Some(rest) = events.get(position..).filter(|rest| !rest.is_empty()) else { return Ok(replay) };
        let unasked = || diverges(position, "follows from nothing that the run was waiting for".into());
        replay.inputs.push(position);
        let input = replay.input_behind(rest).ok_or_else(unasked)?;
        decided = replay
            .run
            .decide(input)
            .map_err(|refusal| diverges(position, format!("is refused: {refusal}")))?;
        if decided.is_empty() {
            return Err(unasked());
        }
    }
}

fn skill_version(pack: &Pack, event: &Event) -> Option<(Instance, String)> {
    let Event::Step { instance, event: StepEvent::Started { work: Work::Tool { version, .. }, .. } } = event
    else {
        return None;
    };
    let StepKind::Tool { name, .. } = &step_named(pack, &instance.slot.step)?.kind else { return None };
    (!pack.fetches(name)).then(|| (instance.clone(), version.clone()))
}

fn difference(decided: &Event, recorded: Option<&Event>) -> String {
    let of_step = |event: &Event| {
        if let Event::Step { instance, .. } = event {
            format!(" of step {}", instance.slot)
        } else {
            String::new()
        }
    };
    match recorded {
        Some(recorded) if recorded.kind() == decided.kind() => {
            format!("is not what deciding again gives for the `{}`{}", decided.kind(), of_step(decided))
        }
        _ => format!("should be `{}`{}", decided.kind(), of_step(decided)),
    }
}

impl Replay {
    /// Every input leaves an event that says what it was, after any that settle the cost of a call.
    fn input_behind(&mut self, events: &[Event]) -> Option<Input> {
        let mut elapsed_ms = 0;
        for event in events {
            return match event {
                Event::Step { event: StepEvent::Agent(AgentEvent::Charged(charge)), .. } => {
                    let seconds = charge.amounts.get(&Meter::Seconds).copied().unwrap_or_default();
                    elapsed_ms = seconds.checked_mul(Decimal::ONE_THOUSAND)?.try_into().ok()?;
                    continue;
                }
                Event::Step { event: StepEvent::Agent(AgentEvent::Continued), .. } => continue,
                Event::BudgetSet { usd, by } => Some(Input::SetBudget { usd: *usd, by: by.clone() }),
                Event::InputsRevised { inputs } => Some(Input::Refresh(inputs.clone())),
                Event::Resumed => Some(Input::Resume),
                Event::TakenOver => Some(Input::TakenOver),
                Event::Step { instance, event: step_event } => self
                    .run
                    .input_of_person(event)
                    .or_else(|| self.input_of_step(instance, step_event, elapsed_ms)),
                _ => self.run.input_of_person(event),
            };
        }
        None
    }

    fn input_of_step(&mut self, instance: &Instance, event: &StepEvent, elapsed_ms: u64) -> Option<Input> {
        let progress = self.run.state.current.get(&instance.slot)?;
        let ticket = Ticket { instance: instance.clone(), moves: progress.moves };
        let response = match (event, &progress.phase) {
            (StepEvent::GateAged { age_seconds, .. }, Phase::AtGate(pending)) => {
                return Some(Input::Age { gate: pending.gate.number, seconds: *age_seconds });
            }
            (
                StepEvent::Finished { output, checks }
                | StepEvent::Agent(AgentEvent::CallReturned { output, checks }),
                _,
            ) => {
                self.take(instance, output, checks)?;
                Response::Output { output: output.clone(), checks: checks.clone() }
            }
            (StepEvent::Bound(terms), _) => Response::Terms(terms.clone()),
            (StepEvent::RegisterAnswered { balance, day, others, .. }, _) => {
                Response::Statement(Statement { balance: *balance, day: *day, others: others.clone() })
            }
            (StepEvent::AttemptFailed { fault, .. }, _) => Response::Failed(fault.clone()),
            (StepEvent::Agent(AgentEvent::Estimated { estimate, day, day_left }), _) => {
                Response::Estimate { estimate: estimate.clone(), day: *day, day_left: day_left.clone() }
            }
            (StepEvent::Agent(AgentEvent::Deferred(deferral)), _) => Response::Deferred(deferral.clone()),
            (StepEvent::Agent(AgentEvent::Replied(reply)), _) => {
                self.model_replies += 1;
                Response::Reply(reply.clone())
            }
            _ => return None,
        };
        Some(Input::Response { ticket, elapsed_ms, response })
    }

    fn take(&mut self, instance: &Instance, output: &Value, checks: &[Check]) -> Option<()> {
        let (pack, progress) = (&self.run.pack, self.run.state.current.get(&instance.slot)?);
        let call = progress.call.as_ref()?;
        let version = match (&progress.work, &step_named(pack, &instance.slot.step)?.kind) {
            (Work::Tool { version, .. }, _) => version.clone(),
            (_, StepKind::Agent(agent)) => self.run.granted_version(&instance.slot, agent, &call.tool)?,
            _ => return None,
        };
        self.taken.push(Taken {
            position: *self.inputs.last()?,
            instance: instance.clone(),
            tool: call.tool.clone(),
            version,
            arguments: call.arguments.clone(),
            output: output.clone(),
            checks: checks.to_vec(),
            is_skill: !pack.fetches(&call.tool),
        });
        Some(())
    }
}
