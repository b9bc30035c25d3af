//! Plays the runtime's part, as badly as it is allowed to.

use std::sync::Arc;

use countersign_core::event::{Answer, Decision, Event, Options, Submission};
use countersign_core::{Date, Fault, FaultClass, Person, Record, Value};
use countersign_kernel::{Action, Input, Intent, Response, Run};
use countersign_pack::Pack;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::packs::Design;

#[derive(Clone, Debug)]
pub(crate) enum Move {
    Finish(Index),
    Fail(Index),
    /// Delivers a wrong result for a call that is no longer awaited.
    Straggle(Index),
    Revise(u32),
}

pub(crate) fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        8 => any::<Index>().prop_map(Move::Finish),
        1 => any::<Index>().prop_map(Move::Fail),
        2 => any::<Index>().prop_map(Move::Straggle),
        2 => (0..6_u32).prop_map(Move::Revise),
    ];
    prop::collection::vec(one, 0..40)
}

pub(crate) struct Simulation {
    pub pack: Arc<Pack>,
    pub run: Run,
    pub events: Vec<Event>,
    pub input: u32,
    pub revisions: u32,
    /// Every call that was ever due.
    seen: Vec<Intent>,
}

impl Simulation {
    pub(crate) fn start(design: &Design) -> Self {
        let (pack, input) = (design.pack(), 3);
        let submission = Submission {
            team: None,
            pack: pack.id.clone(),
            inputs: Record::from([("n".into(), input.into())]),
            params: Record::new(),
            options: Options::default(),
            by: Person::unauthenticated("preparer"),
            today: Date::constant(2026, 1, 1),
            snapshots: Default::default(),
            windows: Default::default(),
            released: None,
        };
        let (run, events) = Run::start(pack.clone(), submission).unwrap();
        Self { pack, run, events, input, revisions: 0, seen: Vec::new() }
    }

    /// Makes the moves, then lets the run finish.
    pub(crate) fn play(&mut self, moves: &[Move]) {
        for next in moves {
            let due = self.due();
            match next {
                Move::Finish(which) if !due.is_empty() => self.tell(result(which.get(&due), 0)),
                Move::Fail(which) if !due.is_empty() => {
                    let fault = Fault::new(FaultClass::Transient, "busy", "busy");
                    self.tell(respond(which.get(&due), Response::Failed(fault)));
                }
                Move::Straggle(which) if !self.seen.is_empty() => {
                    let late = which.get(&self.seen).clone();
                    if self.run.intent(&late.ticket).is_none() {
                        self.tell(result(&late, 1));
                    }
                }
                Move::Revise(input) if *input != self.input => {
                    (self.input, self.revisions) = (*input, self.revisions + 1);
                    self.answer(Decision::Supply(Record::from([("n".into(), (*input).into())])));
                }
                _ => {}
            }
        }
        self.answer(Decision::Reject);
        while let Some(intent) = self.due().first() {
            self.tell(result(intent, 0));
        }
    }

    fn due(&mut self) -> Vec<Intent> {
        let due: Vec<Intent> = self.run.tickets().map(|ticket| self.run.intent(&ticket).unwrap()).collect();
        self.seen.extend(due.clone());
        due
    }

    fn answer(&mut self, decision: Decision) {
        let answer = Answer { by: Person::unauthenticated("officer"), decision, reason: None, warrant: None };
        self.tell(Input::Answer { gate: self.run.open_gates()[0].gate.number, answer });
    }

    /// After every commit the process restarts, from the events as they would be stored.
    fn tell(&mut self, input: Input) {
        let events = self.run.decide(input).unwrap();
        self.events
            .extend(serde_json::from_str::<Vec<Event>>(&serde_json::to_string(&events).unwrap()).unwrap());
        let restored = Run::restore(self.pack.clone(), &self.events).unwrap();
        assert!(restored == self.run, "the restored run differs from the live one");
        self.run = restored;
    }
}

fn result(intent: &Intent, error: u32) -> Input {
    let Action::CallTool { name, arguments, .. } = &intent.action else {
        panic!("these packs only call tools")
    };
    let of = u32::try_from(arguments["of"].as_number().unwrap()).unwrap() + error;
    let output = if name == "next" { (of + 1).into() } else { Value::list((0..of).map(Value::from)) };
    respond(intent, Response::Output { output, checks: Vec::new() })
}

fn respond(intent: &Intent, response: Response) -> Input {
    Input::Response { ticket: intent.ticket.clone(), elapsed_ms: 0, response }
}
