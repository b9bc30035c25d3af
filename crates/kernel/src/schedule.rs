//! Starts whatever is ready, and reviews work that was done before something changed.

use countersign_core::event::{Event, Gate, StepEvent, Work};
use countersign_core::{Instance, Slot, UnknownKind, Value};
use countersign_pack::{Step, StepKind};

use crate::decide::{At, Decided, Decider};
use crate::plan::{Plan, chosen_role, stake};
use crate::progress::Phase;
use crate::state::Index;

/// Further items wait while a run has this many calls under way, or held back by a cap.
const MAX_CALLS_IN_FLIGHT: usize = 16;

impl Decider<'_> {
    /// Steps are in order, so one pass reaches everything that can happen without a new input, unless it undoes
    /// a release. Each release is undone once, and the next pass starts what that superseded.
    pub(crate) fn schedule(&mut self) -> Decided {
        if self.run.state.ending.is_some() {
            return Ok(());
        }
        let steps = &self.pack.steps;
        for _ in 0..=steps.len() {
            let before = self.events.len();
            steps.iter().try_for_each(|step| self.advance(step))?;
            if !self.events.iter().skip(before).any(|event| matches!(event, Event::Superseded { .. })) {
                break;
            }
        }
        if steps.iter().all(|step| self.run.is_settled(step)) {
            self.withdraw_unless_kept()?;
            self.emit(Event::RunCompleted)?;
        }
        Ok(())
    }

    fn advance(&mut self, step: &Step) -> Decided {
        if self.run.is_settled(step) || !self.run.are_settled(&step.needs) {
            return Ok(());
        }
        let slot = Slot::of(step.name.clone());
        if !self.run.state.current.contains_key(&slot) {
            self.begin(step, slot, self.run.plan(step), None)?;
        } else if self.run.state.stale.contains(&step.name) {
            self.review(step, slot)?;
        }
        if self.run.state.stale.contains(&step.name) { Ok(()) } else { self.begin_items(step) }
    }

    /// Keeps each instance whose inputs are as they were, and replaces the rest.
    fn review(&mut self, step: &Step, slot: Slot) -> Decided {
        // What has been sent cannot be called back, and its result belongs on the ledger.
        if self.run.instances(step).any(|(_, progress)| progress.phase == Phase::Sent) {
            return Ok(());
        }
        let plan = self.run.plan(step);
        let planned = |slot: &Slot| slot.item.as_ref().map_or(Some(&plan.inputs), |key| plan.items.get(key));
        let outdated =
            self.run.instances(step).filter(|(slot, progress)| planned(slot) != Some(&progress.inputs));
        let outdated: Vec<Slot> = outdated.map(|(slot, _)| slot.clone()).collect();
        if outdated.is_empty() {
            return self.emit(Event::Kept { slot });
        }
        let released = self.run.released_by(step, &outdated);
        outdated.into_iter().rev().try_for_each(|slot| self.emit(Event::Superseded { slot }))?;
        self.begin(step, slot, plan, None)?;
        // A release cannot be taken back, since others may have used the room.
        if released.is_empty() { Ok(()) } else { self.enter_again(|account| released.contains(account)) }
    }

    fn begin_items(&mut self, step: &Step) -> Decided {
        let ordered = step.for_each.as_ref().is_some_and(|for_each| for_each.ordered);
        while let Some(items) = self.run.state.items.get(&step.name) {
            let under_way = items.unfinished > items.unstarted.len();
            let Some((key, item)) = items.unstarted.first().and_then(|next| items.by_key.get_index(*next))
            else {
                break;
            };
            let Index { calling, held, .. } = &self.run.state.index;
            if under_way && (ordered || calling.len() + held.len() >= MAX_CALLS_IN_FLIGHT) {
                break;
            }
            let (plan, item) = (self.run.plan_work(step, Some((key, item))), item.clone());
            self.begin(step, Slot { step: step.name.clone(), item: Some(key.clone()) }, plan, Some(&item))?;
        }
        Ok(())
    }

    fn begin(&mut self, step: &Step, slot: Slot, mut plan: Plan, item: Option<&Value>) -> Decided {
        let instance = Instance { revision: self.run.next_revision(&slot), slot };
        if let (Work::Tool { version, .. }, Some(recorded)) =
            (&mut plan.work, self.run.skill_versions.get(&instance))
        {
            version.clone_from(recorded);
        }
        self.record(&instance, StepEvent::Started { inputs: plan.inputs, work: plan.work.clone() })?;
        match (plan.work, &step.kind) {
            (Work::Skipped { reason }, _) => {
                self.finish(&instance, Value::unknown(UnknownKind::Missing, reason), Vec::new())
            }
            (Work::Omitted { reason }, _) => self.leave_unchecked(At { step, instance: &instance }, reason),
            (Work::Items(_), _) | (_, StepKind::Tool { .. } | StepKind::Register(_)) => Ok(()),
            (_, StepKind::Rules(rules)) => {
                let arguments = self.progress(At { step, instance: &instance })?.arguments.clone();
                let scope = self.run.with_constants(arguments);
                let evaluation = rules.evaluate(&scope, &instance.slot, self.run.submission.today);
                self.finish(&instance, evaluation.output, evaluation.checks)
            }
            (_, StepKind::Agent(agent)) => self.begin_agent(At { step, instance: &instance }, agent),
            (_, StepKind::Gate(gate)) => {
                let scope = self.run.scope_with(item);
                let next = self.next_gate(
                    gate.kind,
                    &chosen_role(gate, &scope).unwrap_or_else(|| gate.role.clone()),
                    gate.reason.fill(&scope),
                    plan.inputs,
                );
                self.open_gate(
                    &instance,
                    Gate { quorum: gate.terms.quorum, stake: stake(gate, &scope), ..next },
                )
            }
        }
    }
}
