//! What is known of a run after some events.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use countersign_core::event::{Answer, Correction, Gate, Status, Submission, Waiver};
use countersign_core::spend::Amounts;
use countersign_core::{Digest, Fault, Instance, Record, Slot, Value};
use countersign_pack::{Pack, Step};
use indexmap::IndexMap;

use crate::FallBack;
use crate::progress::Progress;

#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) pack: Arc<Pack>,
    pub(crate) submission: Submission,
    pub(crate) state: State,
    /// In a replay, the version of the skill that each instance called. It may have been upgraded since.
    pub(crate) skill_versions: BTreeMap<Instance, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub events: u64,
    /// What expressions can name. A step's output is here exactly while the step is settled.
    pub scope: Record,
    pub current: BTreeMap<Slot, Progress>,
    /// The last revision of each slot that has been superseded.
    pub superseded: BTreeMap<Slot, u32>,
    /// Steps that were begun before something that they may read changed.
    pub stale: BTreeSet<Arc<str>>,
    pub items: BTreeMap<Arc<str>, Items>,
    pub index: Index,
    pub answers: Vec<AnsweredGate>,
    pub corrections: Vec<Correction>,
    pub waivers: Vec<Waiver>,
    /// Every value that an input has been given since the start, by the input's name.
    pub revised: Vec<(String, Value)>,
    pub entries: Entries,
    pub fall_backs: Vec<FallBack>,
    /// How many times a correction has reopened the run after it completed.
    pub reopenings: u32,
    /// The caps on the whole run.
    pub limits: Amounts,
    pub books: Books,
    pub ending: Option<Status>,
    pub failure: Option<Fault>,
}

/// Whether the run has anything in the registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Entries {
    #[default]
    None,
    Made,
    Withdrawn,
}

/// Finds the few instances that are at some point, without a walk over all the items of a long list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Index {
    /// They wait for the runtime.
    pub calling: BTreeSet<Slot>,
    /// They wait for room under a cap.
    pub held: BTreeSet<Slot>,
    /// They have set something aside for a request.
    pub reserving: BTreeSet<Slot>,
    /// The slot that opened each gate, by its number less one. The gate may have closed since.
    pub gates: Vec<Slot>,
}

/// What the run has spent and written. Superseding an instance takes nothing out of here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Books {
    /// Reservations included.
    pub spent: Amounts,
    /// Whether a model with no known price has been asked.
    pub unpriced: bool,
    pub model_calls: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub writes: BTreeMap<Digest, Write>,
    /// The instances that have sent each write, by a digest that leaves out their item.
    pub senders: BTreeMap<Digest, BTreeSet<Instance>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Write {
    pub slot: Slot,
    pub tool: String,
    /// The attempts that may have taken effect, for all that is known.
    pub unconfirmed: u32,
    pub output: Option<Value>,
}

impl Index {
    pub(crate) fn update(&mut self, slot: &Slot, progress: Option<&Progress>) {
        let file = |set: &mut BTreeSet<Slot>, belongs: fn(&Progress) -> bool| {
            if progress.is_some_and(belongs) { set.insert(slot.clone()) } else { set.remove(slot) }
        };
        file(&mut self.calling, Progress::is_calling);
        file(&mut self.held, Progress::is_held);
        file(&mut self.reserving, Progress::is_reserving);
    }

    pub(crate) fn next_gate(&self) -> u32 {
        u32::try_from(self.gates.len() + 1).unwrap_or(u32::MAX)
    }
}

impl Write {
    pub(crate) fn new(slot: &Slot, tool: &str) -> Self {
        Self { slot: slot.clone(), tool: tool.into(), unconfirmed: 0, output: None }
    }

    /// Whether it has taken effect, or may have.
    pub(crate) fn may_stand(&self) -> bool {
        self.unconfirmed > 0 || self.output.is_some()
    }

    pub(crate) fn confirm(&mut self, output: &Value) {
        (self.unconfirmed, self.output) = (0, Some(output.clone()));
    }
}

/// The items of a step that has `for_each`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Items {
    pub by_key: IndexMap<Arc<str>, Value>,
    /// Positions in `by_key`.
    pub unstarted: BTreeSet<usize>,
    pub unfinished: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnsweredGate {
    pub instance: Instance,
    pub gate: Gate,
    pub answer: Answer,
}

impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        self.submission == other.submission && self.state == other.state
    }
}

impl Run {
    pub fn is_settled(&self, step: &Step) -> bool {
        self.state.scope.contains_key(&*step.name)
    }

    pub(crate) fn are_settled(&self, needs: &[usize]) -> bool {
        needs.iter().filter_map(|index| self.pack.steps.get(*index)).all(|step| self.is_settled(step))
    }

    pub(crate) fn is_current(&self, instance: &Instance) -> bool {
        self.state.current.get(&instance.slot).is_some_and(|progress| progress.revision == instance.revision)
    }

    pub(crate) fn next_revision(&self, slot: &Slot) -> u32 {
        self.state.superseded.get(slot).map_or(1, |last| last + 1)
    }

    /// The step's own instance, then those of its items in order.
    pub(crate) fn instances(&self, step: &Step) -> impl Iterator<Item = (&Slot, &Progress)> {
        let keys =
            self.state.items.get(&step.name).into_iter().flat_map(|items| items.by_key.keys().cloned());
        let slots =
            std::iter::once(None).chain(keys.map(Some)).map(|item| Slot { step: step.name.clone(), item });
        slots.filter_map(|slot| self.state.current.get_key_value(&slot))
    }
}

pub(crate) fn step_named<'p>(pack: &'p Pack, name: &str) -> Option<&'p Step> {
    pack.steps.iter().find(|step| *step.name == *name)
}

pub(crate) fn names_items_by_place(step: &Step) -> bool {
    step.for_each.as_ref().is_some_and(|for_each| for_each.key.is_none())
}

/// The indexes of all the steps that this one needs, directly or not.
pub(crate) fn ancestors(pack: &Pack, step: &Step) -> BTreeSet<usize> {
    let mut found: BTreeSet<usize> = step.needs.iter().copied().collect();
    for (index, earlier) in pack.steps.iter().enumerate().rev() {
        if found.contains(&index) {
            found.extend(&earlier.needs);
        }
    }
    found
}
