//! Rehearses only the steps that the packs' difference reaches.
//!
//! The events of all other steps are grafted onto the candidate as they were recorded, and the same engine goes on
//! from there. Parts of results that no reached step or output reads are left out on both sides alike. Wherever
//! that could give another answer than the whole rehearsal, there is no short cut.

use std::sync::Arc;

use countersign_core::event::{Event, StepEvent, Submission, Work};
use countersign_core::{Check, Record, RunId, Slot, Type};
use countersign_kernel::{Input, Run};
use countersign_pack::{Pack, Reach, Step, StepKind, is_written_alike};

use super::json::Wanted;
use super::skim::Skim;
use super::{Finding, Trial, why_unfinished};
use crate::Error;
use crate::rehearsal::{Act, Performance, Rehearsal};

pub(super) struct ShortCut {
    reach: Reach,
    /// Whether each step needs the same steps in both packs, so that a signature covers the same ones.
    keeps_graph: bool,
    without_model: Needs,
    with_model: Needs,
}

struct Needs {
    wanted: Wanted,
    /// Whether a reached step may call anything.
    reaches_calls: bool,
}

impl Trial<'_> {
    /// None if the run must be rehearsed whole.
    pub(super) async fn by_short_cut(&self, id: RunId) -> Result<Option<Finding>, Error> {
        let sealed = self.home.runtime.ledger().load_sealed(id)?;
        let mut rest = sealed.events();
        let start = rest.next().and_then(|(_, start)| serde_json::from_str(&start.open().ok()?).ok());
        let Some(Event::RunStarted(submission)) = start else { return Ok(None) };
        let old = self.home.runtime.kept_pack(submission.pack.digest)?;
        let Some(cut) = self.short_cut(&old).filter(|_| is_taken_alike(&submission, &self.candidate)) else {
            return Ok(None);
        };
        let needs = if submission.options.model.is_some() { &cut.with_model } else { &cut.without_model };
        let events = {
            let is_reached = |step: &str| cut.reaches(step);
            let mut skim = Skim::new(Event::RunStarted(submission), &needs.wanted, &is_reached);
            rest.try_for_each(|(kind, event)| skim.take(kind, event)).map(|()| skim.events)
        };
        let Some(events) = events.filter(|events| cut.holds_for(events, needs, &self.candidate)) else {
            return Ok(None);
        };
        let Ok(past) = self.home.past_of(id, old, &events) else { return Ok(None) };
        if let Some(finding) = why_unfinished(&past.run) {
            return Ok(Some(finding));
        }
        let mut rehearsal = self.rehearsal(&past);
        if cut.ends_early(&past.run, &rehearsal) {
            return Ok(Some(Finding::Tried { changes: Vec::new(), lacks: Vec::new(), is_whole: false }));
        }
        rehearsal.recording.acts.retain(|act| cut.is_about_reached(act));
        let Some((run, decided)) = cut.graft(&rehearsal, events) else { return Ok(None) };
        let performed = Performance::new(self.home.stage(), &rehearsal, run, decided).play().await?;
        // Inputs that are set now reach back to steps of which too little has been read.
        let is_sound = !performed.events.iter().any(is_revision) && performed.run.failure().is_none();
        Ok(is_sound.then(|| Finding::of(&past.run, performed, false)))
    }
}

impl ShortCut {
    pub(super) fn plan(old: &Pack, candidate: &Pack, params: &Record) -> Option<Self> {
        let reach = old.reach(candidate, params)?;
        let steps = || old.steps.iter().chain(&candidate.steps);
        let needs = |has_model: bool| {
            let can_run = |step: &&Step| has_model || !matches!(step.kind, StepKind::Agent(_));
            let is_reached = |step: &&Step| reach.steps.contains(&step.name);
            let mut wanted = Wanted::nothing();
            // The kernel itself reads the lists of items, and what gates have decided.
            let lists =
                steps().filter(can_run).flat_map(|step| &step.for_each).flat_map(|it| it.items.paths());
            reach.reads.iter().map(Vec::as_slice).chain(lists).for_each(|path| wanted.add(path));
            for step in steps() {
                let is_read_by_item = step.for_each.is_some() && wanted.part(&step.name).is_some();
                if is_reached(&step) || is_read_by_item || matches!(step.kind, StepKind::Gate(_)) {
                    wanted.add(&[step.name.to_string()]);
                }
            }
            let calls = |step: &Step| !matches!(step.kind, StepKind::Rules(_) | StepKind::Gate(_));
            Needs { wanted, reaches_calls: steps().filter(can_run).filter(is_reached).any(calls) }
        };
        let (without_model, with_model) = (needs(false), needs(true));
        Some(Self { reach, keeps_graph: graph(old) == graph(candidate), without_model, with_model })
    }

    fn reaches(&self, step: &str) -> bool {
        self.reach.steps.contains(step)
    }

    /// Reached steps will see only the inputs as they stood at the end. That is as good as seeing each revision,
    /// unless they called something or were acted on before the last.
    fn holds_for(&self, events: &[Event], needs: &Needs, candidate: &Pack) -> bool {
        let last_revision = events.iter().rposition(is_revision);
        let fits = |(position, event): (usize, &Event)| {
            let is_early = Some(position) < last_revision;
            match event {
                Event::RunFailed { .. } => false,
                Event::Waived(_) => !is_early,
                Event::Corrected(correction) => correction.path.first().is_some_and(|step| !self.reaches(step)),
                Event::Step { instance, event } if self.reaches(&instance.slot.step) => match event {
                    StepEvent::GateAnswered(_) => self.keeps_graph && !is_early,
                    StepEvent::GateAged { .. } => !is_early,
                    _ => true,
                },
                // A skill that has been upgraded since must be run again.
                Event::Step { instance, event: StepEvent::Started { work: Work::Tool { version, .. }, .. } } => {
                    candidate.steps.iter().filter(|step| step.name == instance.slot.step).all(|step| {
                        !matches!(&step.kind, StepKind::Tool { signature, .. } if signature.version != *version)
                    })
                }
                _ => true,
            }
        };
        (last_revision.is_none() || !needs.reaches_calls) && events.iter().enumerate().all(fits)
    }

    /// Whether the difference lies only in rules, and those give what they gave.
    fn ends_early(&self, past: &Run, rehearsal: &Rehearsal) -> bool {
        let Some(retested) = &self.reach.only_rules else { return false };
        let Rehearsal { pack, submission, .. } = rehearsal;
        let mut params = pack.params.clone();
        params.extend(submission.params.clone());
        pack.steps.iter().filter(|step| retested.contains(&step.name) && past.is_settled(step)).all(|step| {
            let slot = Slot::of(step.name.clone());
            let (StepKind::Rules(rules), Some(output), Some(arguments)) =
                (&step.kind, past.output_of(&slot), past.arguments_of(&slot))
            else {
                return false;
            };
            // It was skipped, or could not be done, by conditions that are the same.
            if output.as_unknown().is_some() {
                return true;
            }
            let mut scope = arguments.clone();
            scope.insert("params".into(), params.clone().into());
            let anew = rules.evaluate(&scope, &slot, submission.today);
            let verdict = |check: Check| (check.id, check.result, check.mandatory, check.difference);
            is_written_alike(&output, &anew.output, &|_, _| true)
                && past.checks_of(step).into_iter().map(verdict).eq(anew.checks.into_iter().map(verdict))
        })
    }

    /// The others are among the grafted events. A waiver of a check that was left out finds nothing to waive.
    fn is_about_reached(&self, act: &Act) -> bool {
        match act {
            Act::Answer { step, .. } | Act::Expire { step } => {
                step.split('[').next().is_some_and(|step| self.reaches(step))
            }
            Act::Waive { .. } => true,
            Act::Correct { .. } | Act::Refresh { .. } | Act::Resume | Act::SetBudget { .. } => false,
        }
    }

    /// The candidate's run after all that is out of reach, and the events with which the reached steps begin.
    fn graft(&self, rehearsal: &Rehearsal, mut events: Vec<Event>) -> Option<(Run, Vec<Event>)> {
        let mut gates = 0;
        events.retain_mut(|event| match event {
            Event::RunStarted(submission) => {
                (**submission).clone_from(&rehearsal.submission);
                true
            }
            Event::Step { instance, .. } if self.reaches(&instance.slot.step) => false,
            Event::Step { event: StepEvent::GateOpened(gate), .. } => {
                gates += 1;
                gate.number = gates;
                true
            }
            Event::Superseded { slot } | Event::Kept { slot } => !self.reaches(&slot.step),
            Event::Waived(_) | Event::EntriesWithdrawn | Event::RunCompleted => false,
            _ => true,
        });
        let mut run = Run::restore(rehearsal.pack.clone(), &events).ok()?;
        // With nothing under way, a new owner only starts what is ready.
        let decided = run.decide(Input::TakenOver).ok()?;
        Some((run, decided))
    }
}

fn is_taken_alike(submission: &Submission, candidate: &Pack) -> bool {
    let is_admitted =
        |(name, value)| candidate.params.get::<String>(name).is_some_and(|own| Type::of(own).admits(value));
    let is_pinned = submission.options.canary.as_ref().is_none_or(|canary| canary.variant.is_none());
    is_pinned && submission.params.iter().all(is_admitted)
}

fn is_revision(event: &Event) -> bool {
    matches!(
        event,
        Event::InputsRevised { .. } | Event::Corrected(_) | Event::Superseded { .. } | Event::Resumed
    )
}

/// Each step, with those that it needs.
fn graph(pack: &Pack) -> Vec<(&Arc<str>, &[usize])> {
    pack.steps.iter().map(|step| (&step.name, step.needs.as_slice())).collect()
}
