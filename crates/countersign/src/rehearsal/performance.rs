//! One rehearsal under way: the run goes as far as it can, then people act, one at a time.

use std::collections::{HashMap, HashSet};

use countersign_core::event::{AgentEvent, Event, StepEvent};
use countersign_core::spend::Amounts;
use countersign_core::{Digest, Slot};
use countersign_kernel::{Input, Refusal, Run, Ticket};
use countersign_runtime::Calls;

use super::acts::Gates;
use super::calls::Next;
use super::recording::call_question;
use super::registers::Entries;
use super::tape::Tape;
use super::{Act, Lack, ModelTurn, Need, RegisterAnswer, Rehearsal, SkillCall, Stage, ToolCall};
use crate::Error;

pub(crate) struct Performance<'a> {
    pub(super) stage: Stage<'a>,
    pub(super) rehearsal: &'a Rehearsal,
    pub(super) run: Run,
    pub(super) replies: Tape<'a, ModelTurn>,
    pub(super) unsent_turns: Tape<'a, ModelTurn>,
    pub(super) fetched: Tape<'a, ToolCall>,
    pub(super) unsent_calls: Tape<'a, ToolCall>,
    pub(super) skills: Tape<'a, SkillCall>,
    pub(super) statements: Tape<'a, RegisterAnswer>,
    pub(super) entries: Entries,
    pub(super) calls: Calls,
    /// The agents whose present turn goes to the live model.
    pub(super) live: HashSet<Slot>,
    pub(super) spent: Amounts,
    gates: Gates,
    lacking: HashMap<Ticket, Lack>,
    events: Vec<Event>,
}

pub(crate) struct Performed {
    pub run: Run,
    pub events: Vec<Event>,
    pub lacks: Vec<Lack>,
    pub lapsed: Vec<Act>,
    pub spent: Amounts,
}

impl<'a> Performance<'a> {
    /// `run` has taken `events`.
    pub(crate) fn new(stage: Stage<'a>, rehearsal: &'a Rehearsal, run: Run, events: Vec<Event>) -> Self {
        let recording = &rehearsal.recording;
        let turns = |was_sent| {
            let turns = recording.replies.iter().filter(move |turn| turn.result.is_some() == was_sent);
            Tape::of(turns, |turn| (turn.request, &turn.step))
        };
        let calls = |was_sent| {
            let calls = recording.calls.iter().filter(move |call| call.result.is_some() == was_sent);
            Tape::of(calls, |call| (call_question(&call.tool, &call.version, &call.arguments), &call.step))
        };
        let (entries, under_way, live, spent, gates, lacking) = Default::default();
        let mut performance = Self {
            stage,
            rehearsal,
            run,
            replies: turns(true),
            unsent_turns: turns(false),
            fetched: calls(true),
            unsent_calls: calls(false),
            skills: Tape::of(&recording.skills, |call| {
                (Digest::of_json(&(&call.tool, &call.version)), &call.step)
            }),
            statements: Tape::of(&recording.statements, |answer| (answer.question, &answer.step)),
            entries,
            calls: under_way,
            live,
            spent,
            gates,
            lacking,
            events: Vec::new(),
        };
        performance.note(events);
        performance
    }

    pub(crate) async fn play(mut self) -> Result<Performed, Error> {
        let (mut lacks, mut lapsed) = (Vec::new(), Vec::new());
        self.advance().await?;
        for act in &self.rehearsal.recording.acts {
            match act.input_for(&self.run, &self.gates).map(|input| self.decide(input)) {
                Some(Ok(())) => self.advance().await?,
                Some(Err(illegal @ Refusal::Illegal(_))) => return Err(illegal.into()),
                None | Some(Err(_)) => {
                    // It might have applied, had the run not been held up, even if a later act clears the way.
                    lacks.extend(self.lacks().filter(|lack| !lacks.contains(lack)).collect::<Vec<_>>());
                    lapsed.push(act.clone());
                }
            }
        }
        lacks.extend(self.lacks());
        lacks.sort();
        lacks.dedup();
        Ok(Performed { run: self.run, events: self.events, lacks, lapsed, spent: self.spent })
    }

    async fn advance(&mut self) -> Result<(), Error> {
        loop {
            let due = self
                .run
                .tickets()
                .find(|ticket| !self.calls.includes(ticket) && !self.lacking.contains_key(ticket));
            let Some(intent) = due.and_then(|ticket| self.run.intent(&ticket)) else {
                if !self.run.tickets().any(|ticket| self.calls.includes(&ticket)) {
                    return Ok(());
                }
                self.calls.responses().await.into_iter().try_for_each(|response| self.decide(response))?;
                continue;
            };
            match self.carry_out(&intent)? {
                Next::Respond(response, elapsed_ms) => {
                    self.decide(Input::Response { ticket: intent.ticket, elapsed_ms, response })?;
                }
                Next::Await => {}
                Next::Lack(need, tool) => {
                    let step = intent.ticket.instance.slot.to_string();
                    self.lacking.insert(intent.ticket, Lack { step, need, tool });
                }
            }
        }
    }

    /// A request that a cap holds back, or whose reply is deferred, has not been answered either.
    fn lacks(&self) -> impl Iterator<Item = Lack> {
        let resting = self.run.waits().map(|wait| Lack {
            step: wait.slot.to_string(),
            need: Need::ModelCall,
            tool: None,
        });
        self.run.tickets().filter_map(|ticket| self.lacking.get(&ticket).cloned()).chain(resting)
    }

    fn decide(&mut self, input: Input) -> Result<(), Refusal> {
        self.run.decide(input).map(|events| self.note(events))
    }

    fn note(&mut self, events: Vec<Event>) {
        for event in &events {
            self.entries.follow(event);
            let Event::Step { instance, event } = event else { continue };
            match event {
                StepEvent::GateOpened(gate) => self.gates.note(&instance.slot, gate.number),
                StepEvent::Agent(
                    AgentEvent::Asked { reserved: charge, .. } | AgentEvent::Charged(charge),
                ) if self.live.contains(&instance.slot) => {
                    for (meter, amount) in &charge.amounts {
                        let total = self.spent.entry(*meter).or_default();
                        *total = total.saturating_add(*amount);
                    }
                }
                _ => {}
            }
        }
        self.events.extend(events);
    }
}
