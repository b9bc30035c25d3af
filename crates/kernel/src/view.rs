//! What a run shows to people and programs.

use countersign_core::event::{Status, Submission, Work};
use countersign_core::spend::{Amounts, Meter};
use countersign_core::{Decimal, Fault, Instance, Language, Record, Slot, Value, Wording};
use countersign_pack::{Pack, Step};

use crate::Run;
use crate::progress::{Phase, Progress};
use crate::state::ancestors;

#[derive(Clone, Debug)]
pub struct StepView {
    pub instance: Instance,
    pub status: StepStatus,
    /// The agents whose answers reach this step, by its arguments, its `when` or its `for_each`.
    pub judged_by: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepStatus {
    Running,
    /// At a gate.
    Waiting,
    /// Until `resume` finds a deferred reply, or room in a budget.
    Resting(Wording),
    Finished,
    Skipped(Wording),
    NotChecked(Wording),
}

#[derive(Clone, Copy, Debug)]
pub struct Wait<'r> {
    pub slot: &'r Slot,
    pub reason: &'r Wording,
    /// Whether only a higher budget for this run can end it.
    pub needs_budget: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// Failed attempts included. None once a model with no known price has been asked.
    pub usd: Option<Decimal>,
    /// Set aside for requests that have had no reply yet.
    pub reserved_usd: Decimal,
    pub model_calls: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Run {
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn submission(&self) -> &Submission {
        &self.submission
    }

    pub fn cost(&self) -> Cost {
        let books = &self.state.books;
        let usd = |amounts: &Amounts| amounts.get(&Meter::Usd).copied().unwrap_or_default();
        let talks = self
            .state
            .current
            .values()
            .filter(|_| self.state.ending.is_none())
            .filter_map(|it| it.talk.as_ref());
        let reserved_usd =
            talks.filter_map(|talk| talk.meter.reserved.as_ref()).map(|charge| usd(&charge.amounts)).sum();
        Cost {
            usd: (!books.unpriced).then(|| usd(&books.spent).saturating_sub(reserved_usd)),
            reserved_usd,
            model_calls: books.model_calls,
            input_tokens: books.input_tokens,
            output_tokens: books.output_tokens,
        }
    }

    /// What the run waits for besides people.
    pub fn waits(&self) -> impl Iterator<Item = Wait<'_>> {
        let steps = self.pack.steps.iter().filter(|_| self.state.ending.is_none());
        steps.flat_map(|step| self.standing(step)).filter_map(|(slot, progress)| {
            let Phase::Resting { reason, needs_budget } = &progress.phase else { return None };
            Some(Wait { slot, reason, needs_budget: *needs_budget })
        })
    }

    /// The caps on the whole run.
    pub fn limits(&self) -> &Amounts {
        &self.state.limits
    }

    /// The slot and tool of each write that was sent, and of which no result is known.
    pub fn unconfirmed_writes(&self) -> impl Iterator<Item = (&Slot, &str)> {
        let unconfirmed = self.state.books.writes.values().filter(|write| write.unconfirmed > 0);
        unconfirmed.map(|write| (&write.slot, write.tool.as_str()))
    }

    /// Why the run failed, if it did.
    pub fn failure(&self) -> Option<&Fault> {
        self.state.failure.as_ref()
    }

    pub fn status(&self) -> Status {
        self.state
            .ending
            .unwrap_or_else(|| self.tickets().next().map_or(Status::Waiting, |_| Status::Running))
    }

    pub fn language(&self) -> Language {
        let code = self.pack.language.as_ref().map(|language| language.evaluate(&self.state.scope));
        code.as_ref().and_then(Value::as_text).and_then(Language::from_code).unwrap_or_default()
    }

    /// The parts of the pack's `label`. Each is unknown until the steps that it reads have finished.
    pub fn label(&self) -> Vec<Value> {
        self.pack.conduct.label.iter().map(|part| part.evaluate(&self.state.scope)).collect()
    }

    /// The inputs as they stand now, with what people have supplied since the start.
    pub(crate) fn inputs(&self) -> Value {
        self.state.scope.get("inputs").cloned().unwrap_or_else(|| Value::missing("inputs"))
    }

    /// Counts from 1, and grows each time that a correction reopens the completed run.
    pub fn version(&self) -> u32 {
        self.state.reopenings + 1
    }

    /// What the slot's current instance read.
    pub fn arguments_of(&self, slot: &Slot) -> Option<&Record> {
        Some(&self.state.current.get(slot)?.arguments)
    }

    /// The items of a step that has `for_each`, each with its key.
    pub fn items_of(&self, step: &str) -> Option<&indexmap::IndexMap<std::sync::Arc<str>, Value>> {
        Some(&self.state.items.get(step)?.by_key)
    }

    /// The outputs whose steps have finished.
    pub fn outputs(&self) -> Record {
        let mut outputs = self.outputs_where(|needs| self.are_settled(needs));
        for (name, stand_in) in self.pack.meanwhile.iter().filter(|(_, it)| self.are_settled(&it.needs)) {
            outputs.entry(name.clone()).or_insert_with(|| {
                stand_in.value.trace(&self.state.scope, &Slot::of("outputs"), name, &self.pack.id.version)
            });
        }
        outputs
    }

    pub(crate) fn outputs_where(&self, included: impl Fn(&[usize]) -> bool) -> Record {
        let (slot, version) = (Slot::of("outputs"), &self.pack.id.version);
        let outputs = self.pack.outputs.iter().filter(|(_, output)| included(&output.needs));
        outputs
            .map(|(name, output)| (name.clone(), output.value.trace(&self.state.scope, &slot, name, version)))
            .collect()
    }

    pub(crate) fn standing(&self, step: &Step) -> impl Iterator<Item = (&Slot, &Progress)> {
        let stale = self.state.stale.contains(&step.name);
        self.instances(step).take_while(move |_| !stale)
    }

    /// The instances that stand, in the order of the pack's steps.
    pub fn steps(&self) -> Vec<StepView> {
        let views = self.pack.steps.iter().flat_map(|step| {
            let judged_by = self.judged_by(step);
            self.standing(step).filter(|(_, progress)| !matches!(progress.work, Work::Items(_))).map(
                move |(slot, progress)| StepView {
                    instance: progress.instance(slot),
                    status: progress.status(),
                    judged_by: judged_by.clone(),
                },
            )
        });
        views.collect()
    }

    pub(crate) fn judged_by(&self, step: &Step) -> Vec<String> {
        if self.submission.options.model.is_none() {
            return Vec::new();
        }
        let before = ancestors(&self.pack, step).into_iter().filter_map(|index| self.pack.steps.get(index));
        let answered = |(_, progress): (&Slot, &Progress)| {
            progress.work == Work::Agent && progress.status() == StepStatus::Finished
        };
        before.filter(|step| self.instances(step).any(answered)).map(|step| step.name.to_string()).collect()
    }
}

impl Progress {
    fn status(&self) -> StepStatus {
        match (&self.phase, &self.work) {
            (Phase::Deciding | Phase::Due { .. } | Phase::Sent | Phase::Collecting, _) => StepStatus::Running,
            (Phase::Resting { reason, .. }, _) => StepStatus::Resting(reason.clone()),
            (Phase::AtGate(_), _) => StepStatus::Waiting,
            (Phase::Finished { .. }, Work::Skipped { reason }) => StepStatus::Skipped(reason.clone()),
            (Phase::Finished { output, .. }, _) => output
                .as_unknown()
                .map_or(StepStatus::Finished, |unknown| StepStatus::NotChecked(unknown.cause.clone())),
        }
    }
}
