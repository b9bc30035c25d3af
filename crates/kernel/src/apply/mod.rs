//! Folds events into state. Live runs and restored runs change through this module alone.

mod agent;
mod instance;
mod revision;

use std::sync::Arc;

use countersign_core::event::{Event, Status, StepEvent, Submission, Work};
use countersign_core::model::Tier;
use countersign_core::spend::{Amounts, Meter};
use countersign_core::{Computation, Data, Digest, Instance, Origin, Record, Slot, Value};
use countersign_pack::{Pack, Step};

use crate::progress::{Phase, Progress, ToolCall};
use crate::state::{Entries, Items, State, step_named};
use crate::{Illegal, Run};

type Applied = Result<(), &'static str>;

const WRONG_POINT: &str = "the instance is not at that point";

impl Run {
    /// Rebuilds a run from its events. It decides nothing, so no upgrade can change what a run has done.
    pub fn restore<'e>(
        pack: Arc<Pack>,
        events: impl IntoIterator<Item = &'e Event>,
    ) -> Result<Self, Illegal> {
        let mut events = events.into_iter();
        let mut run = match events.next() {
            Some(Event::RunStarted(submission)) if submission.pack == pack.id => {
                Self::new(pack, (**submission).clone())
            }
            first => {
                let kind = first.map_or("none", Event::kind);
                return Err(Illegal { position: 0, kind, cause: "a run begins by naming its pack" });
            }
        };
        events.try_for_each(|event| run.follow(event))?;
        Ok(run)
    }

    /// The state after `RunStarted`.
    pub(crate) fn new(pack: Arc<Pack>, submission: Submission) -> Self {
        let entered = Arc::new(Origin::Entered { by: submission.by.clone(), reason: None });
        let from_pack = |name| computed(&Slot::of(name), &pack.id.name, &pack.id.version);
        let mut params = pack.params.clone();
        params.extend(
            submission
                .params
                .iter()
                .map(|(name, value)| (name.clone(), value.clone().with_origin(entered.clone()))),
        );
        let scope = Record::from_iter([
            ("inputs".into(), Value::from(submission.inputs.clone()).with_origin(entered.clone())),
            ("params".into(), Value::from(params).with_origin(from_pack("params"))),
            ("data".into(), Value::from(pack.data.clone()).with_origin(from_pack("data"))),
            ("model".into(), model(&submission).with_origin(entered.clone())),
            ("today".into(), Value::from(submission.today).with_origin(entered)),
        ]);
        let limits = run_limits(&pack, &submission);
        let state = State { events: 1, scope, limits, ..State::default() };
        Self { pack, submission, state, skill_versions: Default::default() }
    }

    /// Applies one more stored event.
    pub fn follow(&mut self, event: &Event) -> Result<(), Illegal> {
        self.fold(event).map_err(|cause| Illegal {
            position: self.state.events,
            kind: event.kind(),
            cause,
        })?;
        self.state.events += 1;
        Ok(())
    }

    fn fold(&mut self, event: &Event) -> Applied {
        if let (Some(Status::Completed), Event::Corrected(_)) = (self.state.ending, event) {
            self.state.ending = None;
            self.state.reopenings += 1;
            self.state.entries =
                if self.state.entries == Entries::Made { Entries::Made } else { Entries::None };
        }
        if self.state.ending.is_some() && *event != Event::EntriesWithdrawn {
            return Err("the run has ended");
        }
        let pack = self.pack.clone();
        let step_of = |slot: &Slot| step_named(&pack, &slot.step).ok_or("the pack has no such step");
        match event {
            Event::RunStarted(_) => return Err("the run has already started"),
            Event::Step { instance, event } => self.fold_step(step_of(&instance.slot)?, instance, event)?,
            Event::Superseded { slot } => self.supersede(slot)?,
            Event::Kept { slot } => {
                require(self.state.stale.remove(&slot.step), "the step is not in doubt")?;
                self.settle(step_of(slot)?);
            }
            Event::InputsRevised { inputs } => self.revise_inputs(inputs),
            Event::Corrected(correction) => self.correct(correction)?,
            Event::Waived(waiver) => self.state.waivers.push((**waiver).clone()),
            Event::EntriesWithdrawn => {
                require(self.state.entries == Entries::Made, "the run has made no entry")?;
                self.state.entries = Entries::Withdrawn;
            }
            Event::Resumed | Event::TakenOver => {}
            Event::System(_) => return Err("it belongs to the system stream"),
            Event::BudgetSet { usd, .. } => self.state.limits.extend([(Meter::Usd, *usd)]),
            Event::RunCompleted => {
                require(pack.steps.iter().all(|step| self.is_settled(step)), "a step has not finished")?;
                self.state.ending = Some(Status::Completed);
            }
            Event::RunFailed { fault, .. } => {
                self.state.ending = Some(Status::Failed);
                self.state.failure = Some(fault.clone());
            }
            Event::RunStopped { .. } => self.state.ending = Some(Status::Stopped),
        }
        Ok(())
    }

    fn fold_step(&mut self, step: &Step, instance: &Instance, event: &StepEvent) -> Applied {
        let slot = &instance.slot;
        if let StepEvent::Started { inputs, work } = event {
            self.start_instance(step, instance, *inputs, work)?;
        } else {
            self.state.advance_instance(instance, event)?;
        }
        self.state.index.update(slot, self.state.current.get(slot));
        self.settle(step);
        Ok(())
    }

    fn start_instance(&mut self, step: &Step, instance: &Instance, inputs: Digest, work: &Work) -> Applied {
        let slot = &instance.slot;
        require(self.are_settled(&step.needs), "a step that it needs has not finished")?;
        require(!self.state.current.contains_key(slot), "the slot is taken")?;
        require(instance.revision == self.next_revision(slot), "revisions must count up by one")?;
        let item = match &slot.item {
            Some(key) => {
                let items = self.state.items.get_mut(&slot.step).ok_or("the step has no items")?;
                let (position, _, item) = items.by_key.get_full(key).ok_or("the step has no such item")?;
                items.unstarted.remove(&position);
                Some(item.clone())
            }
            None => {
                self.state.stale.remove(&slot.step);
                None
            }
        };
        let arguments = match work {
            Work::Items(keys) => {
                self.list_items(step, keys)?;
                Record::new()
            }
            Work::Skipped { .. } | Work::Omitted { .. } => Record::new(),
            Work::Tool { .. } | Work::Rules | Work::Agent | Work::Gate => self.arguments(step, item.as_ref()),
        };
        let call = if let Work::Tool { name, .. } = work {
            Some(ToolCall::new(name, arguments.clone()))
        } else {
            None
        };
        let progress = Progress {
            revision: instance.revision,
            inputs,
            work: work.clone(),
            on_canary: self.variant_for(step).is_some(),
            arguments,
            phase: if call.is_some() { Phase::Due { wait_ms: 0 } } else { Phase::Deciding },
            moves: 0,
            failures: 0,
            last_fault: None,
            call,
            talk: None,
        };
        self.state.current.insert(slot.clone(), progress);
        Ok(())
    }

    /// Items that an earlier revision of the list began, and that were not superseded, carry over.
    fn list_items(&mut self, step: &Step, keys: &[String]) -> Applied {
        let list =
            step.for_each.as_ref().ok_or("the step has no for_each")?.items.evaluate(&self.state.scope);
        let by_key = keys.iter().map(|key| Arc::from(key.as_str())).zip(list.items()).collect();
        let mut items = Items { by_key, unstarted: Default::default(), unfinished: 0 };
        require(items.by_key.len() == keys.len(), "the keys do not match the list")?;
        for (position, key) in items.by_key.keys().enumerate() {
            let progress = self.state.current.get(&Slot { step: step.name.clone(), item: Some(key.clone()) });
            items.unstarted.extend(progress.is_none().then_some(position));
            items.unfinished += usize::from(progress.and_then(Progress::output).is_none());
        }
        self.state.items.insert(step.name.clone(), items);
        Ok(())
    }

    /// Lets later steps read this step's output, if it has one that stands.
    fn settle(&mut self, step: &Step) {
        if self.state.stale.contains(&step.name) {
            return;
        }
        let output = {
            let mut outputs = self.instances(step).filter_map(|(slot, _)| self.output_of(slot));
            match self.state.items.get(&step.name) {
                Some(items) => (items.unfinished == 0).then(|| Value::list(outputs)),
                None => outputs.next(),
            }
        };
        self.state.scope.extend(output.map(|output| (step.name.to_string(), output)));
    }
}

/// The lower of the pack's and the operator's caps, unless the submitter gave a budget.
fn run_limits(pack: &Pack, submission: &Submission) -> Amounts {
    let lower = |meter| {
        [&pack.limits, &submission.options.limits].iter().filter_map(|caps| caps.get(&meter)).min().copied()
    };
    let caps = Meter::ALL.into_iter().filter_map(|meter| Some((meter, lower(meter)?)));
    caps.chain(submission.options.budget.map(|usd| (Meter::Usd, usd))).collect()
}

fn computed(slot: &Slot, by: &str, version: &str) -> Origin {
    let (by, version) = (by.into(), version.into());
    Origin::Computed(Computation {
        slot: slot.clone(),
        by,
        version,
        formula: String::new(),
        inputs: Vec::new(),
    })
}

fn require(holds: bool, otherwise: &'static str) -> Applied {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What expressions know of the run's model.
fn model(Submission { options, windows, .. }: &Submission) -> Value {
    if options.model.is_none() {
        return Value::missing("model");
    }
    let window = |(name, tier)| {
        let tokens = windows.get(&tier).map(|tokens| Data::Number((*tokens).into()).into());
        (name, tokens.unwrap_or_else(|| Value::missing("window")))
    };
    Value::record([("window", Value::record(Tier::ALL.map(window))), ("deferred", options.defer.into())])
}
