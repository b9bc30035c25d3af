//! What a run's listing needs besides its state, kept up as its events go by.

use std::collections::HashMap;

use countersign_core::Timestamp;
use countersign_core::event::{AgentEvent, Event, Status, StepEvent};
use countersign_governance::Directory;
use countersign_insight::stats::{Counter, Counts};
use countersign_kernel::{OpenGate, Run};
use countersign_ledger::{Batch, Error as LedgerError, Guard, Listed};
use serde::Serialize;

use crate::listing::{Listing, after};
use crate::standing::may_be_covered;

/// A run that waits for a deferred reply, or for the next day's budget, looks again after a quarter of its age.
const LOOK_AGAIN_SECONDS: (u64, u64) = (5, 3_600);

#[derive(Clone, Debug)]
pub(crate) struct Record {
    started: Timestamp,
    /// By the gate's number.
    opened: HashMap<u32, Timestamp>,
    counter: Counter,
    /// As the stored listing has it.
    pub status: Option<Status>,
}

impl Record {
    pub(crate) fn new(started: Timestamp) -> Self {
        Self { started, opened: HashMap::new(), counter: Counter::default(), status: None }
    }

    /// `run` has taken the event.
    pub(crate) fn follow(&mut self, run: &Run, event: &Event, at: Timestamp) {
        if let Event::Step { event: StepEvent::GateOpened(gate), .. } = event {
            self.opened.insert(gate.number, at);
        }
        self.counter.follow(run, event);
    }

    /// Takes the events that `run` has just decided on. The steps of a run that is at work carry no listing.
    pub(crate) fn batch(
        &mut self,
        run: &Run,
        events: Vec<Event>,
        guards: Vec<Guard>,
        directory: &Directory,
    ) -> Result<Batch, LedgerError> {
        let (status, at) = (run.status(), now());
        events.iter().for_each(|event| self.follow(run, event, at));
        let works_on = self.status.replace(status) == Some(Status::Running) && status == Status::Running;
        let is_news = !works_on || events.iter().any(shows);
        let listed = is_news.then(|| self.listed(run, directory, at, Timestamp::MIN)).transpose()?;
        Ok(Batch { events, status, guards, listed })
    }

    /// Standing policies that fell due by `tried` have had their chance, and set no timer.
    pub(crate) fn listed(
        &self,
        run: &Run,
        directory: &Directory,
        at: Timestamp,
        tried: Timestamp,
    ) -> Result<Listed, LedgerError> {
        let (open, opened) =
            (run.open_gates(), |open: &OpenGate| self.opened(open.gate.number).unwrap_or(at));
        let listing = Listing::of(run, &open, opened);
        let lapses = open.iter().filter_map(|open| Some(after(opened(open), open.lapses_at_seconds?)));
        let approvals = open.iter().filter(|open| may_be_covered(open)).flat_map(|open| {
            let in_force = directory.standing_policies().iter().filter(|policy| policy.is_in_force(at));
            in_force
                .map(|policy| &policy.terms)
                .filter(|terms| {
                    terms.pack_digest == listing.pack_digest && *terms.step == *open.instance.slot.step
                })
                .map(|terms| after(opened(open), terms.silence_seconds))
        });
        let due = lapses.chain(approvals.filter(|due| *due > tried)).chain(self.next_look(run, at)).min();
        Ok(Listed {
            at,
            content: json(&listing)?,
            counts: json(&self.counts(run))?,
            kind: json(&listing.kind())?,
            audience: json(&listing.audience())?,
            people: listing.participants.iter().chain(&listing.preparers).cloned().collect(),
            due,
        })
    }

    pub(crate) fn counts(&self, run: &Run) -> Counts {
        self.counter.counts(run)
    }

    fn opened(&self, gate: u32) -> Option<Timestamp> {
        self.opened.get(&gate).copied()
    }

    /// The seconds since a gate opened.
    pub(crate) fn age(&self, gate: u32) -> Option<u64> {
        self.opened(gate).map(|opened| seconds_between(opened, Timestamp::now()))
    }

    fn next_look(&self, run: &Run, at: Timestamp) -> Option<Timestamp> {
        let (soonest, latest) = LOOK_AGAIN_SECONDS;
        rests(run).then(|| after(at, (seconds_between(self.started, at) / 4).clamp(soonest, latest)))
    }
}

/// Whether the run waits for something that comes by itself.
pub(crate) fn rests(run: &Run) -> bool {
    run.waits().any(|wait| !wait.needs_budget)
}

/// To the microsecond, as the ledger keeps it.
pub(crate) fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_microsecond(now.as_microsecond()).unwrap_or(now)
}

/// Whether it can change the gates, the people or the timer of a run that goes on working.
fn shows(event: &Event) -> bool {
    match event {
        Event::Step { event, .. } => matches!(
            event,
            StepEvent::GateOpened(_)
                | StepEvent::GateAnswered(_)
                | StepEvent::GateAged { .. }
                | StepEvent::Agent(AgentEvent::Continued)
        ),
        Event::TakenOver => false,
        _ => true,
    }
}

fn seconds_between(earlier: Timestamp, later: Timestamp) -> u64 {
    later.duration_since(earlier).as_secs().try_into().unwrap_or(0)
}

fn json(value: &impl Serialize) -> Result<Vec<u8>, LedgerError> {
    serde_json::to_vec(value)
        .map_err(|cause| LedgerError::Unstorable { kind: "listing", cause: cause.to_string() })
}
