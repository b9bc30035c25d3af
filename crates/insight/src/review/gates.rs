//! The open gates, with all that a person needs to answer them.

use std::collections::HashMap;

use countersign_core::event::{self, Decision};
use countersign_core::{GateId, RunId, Slot};
use countersign_kernel::{OpenGate, Run};

use super::draft::Draft;
use super::{Answer, Gate, Item, Obstacle, PAGE, Screen, Term, Tone};

const MOST_SHOWN: usize = 30;

pub(super) struct Gates<'a> {
    run: RunId,
    open: Vec<OpenGate>,
    numbers: HashMap<Slot, u32>,
    /// The last that stands, for each slot.
    answers: HashMap<&'a Slot, &'a event::Answer>,
}

impl<'a> Gates<'a> {
    pub(super) fn of(id: RunId, run: &'a Run) -> Self {
        let open = run.open_gates();
        let numbers = open.iter().map(|open| (open.instance.slot.clone(), open.gate.number)).collect();
        let standing = run.answers().iter().filter(|answered| !run.is_void(answered));
        Self { run: id, open, numbers, answers: standing.map(|it| (&it.instance.slot, &it.answer)).collect() }
    }

    pub(super) fn of_item(&self, step: &str, key: &str) -> (Option<GateId>, Option<Answer>) {
        let slot = Slot { step: step.into(), item: Some(key.into()) };
        let answer = self.answers.get(&slot).map(|answer| Answer {
            decision: if answer.decision == Decision::Reject { "reject" } else { "approve" },
            by: answer.by.name.clone(),
            reason: answer.reason.clone(),
        });
        (self.numbers.get(&slot).map(|number| GateId { run: self.run, number: *number }), answer)
    }
}

impl Screen<'_> {
    /// And how many more there are.
    pub(super) fn open_gates(&self) -> (Vec<Gate>, usize) {
        let open = &self.gates.open;
        (open.iter().take(PAGE).map(|open| self.gate(open)).collect(), open.len().saturating_sub(PAGE))
    }

    fn gate(&self, open: &OpenGate) -> Gate {
        let (pack, words, Slot { step, item }) = (self.run.pack(), &self.words, &open.instance.slot);
        let declared = pack.review.gates.get(&**step);
        let title = pack.steps.iter().find(|it| it.name == *step).map(|step| words.say(&step.title));
        let role = |name: &String| Term { name: name.clone(), title: words.title(name), tone: Tone::Plain };
        let fields = open.fields.iter().filter(|(name, _)| !pack.is_reference(name));
        let (shown, more_shown) = self.shown(open, declared.and_then(|gate| gate.show.as_deref()));
        Gate {
            id: GateId { run: self.gates.run, number: open.gate.number },
            step: step.to_string(),
            item: item.as_deref().map(String::from),
            title: title.unwrap_or_default(),
            kind: open.gate.kind,
            reason: words.say(&open.gate.reason),
            roles: open.roles.iter().map(role).collect(),
            quorum: open.gate.quorum,
            approved_by: open.approvals.iter().map(|answer| answer.by.name.clone()).collect(),
            barred: open.preparers.clone(),
            approve: declared.and_then(|gate| words.said(gate.approve.as_ref()?)),
            reject: declared.and_then(|gate| words.said(gate.reject.as_ref()?)),
            fields: fields.map(|(name, asked)| words.field(name, asked, &[])).collect(),
            blocked_by: open.blocked_by.iter().take(PAGE).map(|id| self.obstacle(id)).collect(),
            shown,
            more_shown,
        }
    }

    fn obstacle(&self, id: &str) -> Obstacle {
        let check = self.checks.position(id).and_then(|position| self.checks.all.get(position));
        Obstacle {
            id: id.into(),
            title: check.map_or_else(|| id.into(), |(_, check)| self.words.say(&check.title)),
            waivable: self.run.pack().waivers.as_ref().is_some_and(|waivers| waivers.allow(id)),
        }
    }

    /// A gate's arguments have names of their own, which neither `why` nor a correction takes.
    fn shown(&self, open: &OpenGate, only: Option<&[String]>) -> (Vec<Item>, usize) {
        let arguments = open.shown.iter().filter(|(name, _)| only.is_none_or(|only| only.contains(name)));
        let (drafts, more) =
            self.values_in(arguments.map(|(name, it)| (name.clone(), it.clone())), MOST_SHOWN);
        let drafts = drafts.into_iter().map(|draft| Draft {
            item: Item { path: String::new(), ..draft.item },
            correct: None,
            ..draft
        });
        (self.finish_in("shown", drafts.collect()), more)
    }
}
