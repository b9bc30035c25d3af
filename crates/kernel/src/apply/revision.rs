//! Folds the events that put finished work in doubt.

use countersign_core::event::Correction;
use countersign_core::{Record, Slot, Value};
use countersign_pack::Step;

use super::{Applied, require};
use crate::Run;
use crate::correction::entered;
use crate::progress::Phase;
use crate::state::step_named;

impl Run {
    pub(super) fn correct(&mut self, correction: &Correction) -> Applied {
        self.state.corrections.push(correction.clone());
        match correction.path.as_slice() {
            [inputs, name] if inputs == "inputs" => {
                self.revise_inputs(&Record::from([(name.clone(), entered(correction))]))
            }
            path => {
                let pack = self.pack.clone();
                let step = path
                    .first()
                    .and_then(|name| step_named(&pack, name))
                    .ok_or("the pack has no such step")?;
                self.state.scope.shift_remove(&*step.name).ok_or("the step has not finished")?;
                self.doubt(|run, later| !run.are_settled(&later.needs));
                self.settle(step);
            }
        }
        Ok(())
    }

    pub(super) fn supersede(&mut self, slot: &Slot) -> Applied {
        let state = &mut self.state;
        let progress = state.current.remove(slot).ok_or("the slot is empty")?;
        require(progress.phase != Phase::Sent, "a call is under way")?;
        state.superseded.insert(slot.clone(), progress.revision);
        state.index.update(slot, None);
        match (&slot.item, state.items.get_mut(&slot.step)) {
            (Some(key), Some(items)) => {
                items.unstarted.extend(items.by_key.get_index_of(key));
                items.unfinished += usize::from(progress.output().is_some());
            }
            _ => drop(state.items.remove(&slot.step)),
        }
        if state.scope.shift_remove(&*slot.step).is_some() {
            self.doubt(|run, step| !run.are_settled(&step.needs));
        }
        Ok(())
    }

    pub(super) fn revise_inputs(&mut self, revised: &Record) {
        self.state.revised.extend(revised.clone());
        if let Some(inputs) = self.state.scope.get_mut("inputs") {
            let mut fields = inputs.as_record().cloned().unwrap_or_default();
            fields.extend(revised.clone());
            inputs.data = Value::from(fields).data;
        }
        self.doubt(|_, _| true);
    }

    /// Marks begun steps as stale. Steps are in order, so one pass reaches everything downstream.
    fn doubt(&mut self, affected: impl Fn(&Self, &Step) -> bool) {
        for step in &self.pack.clone().steps {
            if self.state.current.contains_key(&Slot::of(step.name.clone())) && affected(self, step) {
                self.state.stale.insert(step.name.clone());
                self.state.scope.shift_remove(&*step.name);
            }
        }
    }
}
