//! A run's events, with only those parts of its results that a short cut reads.

use std::collections::HashMap;

use countersign_core::event::{Event, StepEvent, Work};
use countersign_core::{Instance, Record, Slot};
use countersign_ledger::SealedEvent;

use super::json::{Finished, Wanted};

pub(super) struct Skim<'w> {
    /// By step.
    wanted: &'w Wanted,
    /// Whether a step's checks are wanted too.
    has_checks: &'w dyn Fn(&str) -> bool,
    /// The revision of each instance that has started, and not finished.
    unfinished: HashMap<Slot, u32>,
    pub events: Vec<Event>,
}

impl<'w> Skim<'w> {
    pub(super) fn new(start: Event, wanted: &'w Wanted, has_checks: &'w dyn Fn(&str) -> bool) -> Self {
        Self { wanted, has_checks, unfinished: HashMap::new(), events: vec![start] }
    }

    /// None if it cannot be read. Reading the run whole will say why.
    pub(super) fn take(&mut self, kind: &str, sealed: SealedEvent<'_>) -> Option<()> {
        let event = if kind == "finished" {
            self.finished(sealed)?
        } else {
            serde_json::from_str(&sealed.open().ok()?).ok()?
        };
        match &event {
            Event::Step { event: StepEvent::Started { work: Work::Items(_), .. }, .. } => None,
            Event::Step { instance, event: StepEvent::Started { .. } } => {
                self.unfinished.insert(instance.slot.clone(), instance.revision)
            }
            Event::Step { instance: Instance { slot, .. }, event: StepEvent::Finished { .. } }
            | Event::Superseded { slot } => self.unfinished.remove(slot),
            _ => None,
        };
        self.events.push(event);
        Some(())
    }

    fn finished(&self, sealed: SealedEvent<'_>) -> Option<Event> {
        let event = |instance, output, checks| Event::Step {
            instance,
            event: StepEvent::Finished { output, checks },
        };
        if let Some(instance) = self.next_to_finish().filter(|it| self.wanted.part(&it.slot.step).is_none()) {
            return Some(event(instance, Record::new().into(), Vec::new()));
        }
        let json = sealed.open().ok()?;
        let (instance, mut rest) = Finished::of(&json)?;
        let Some(wanted) = self.wanted.part(&instance.slot.step) else {
            return Some(event(instance, Record::new().into(), Vec::new()));
        };
        let output = rest.value(wanted)?;
        let checks = if (self.has_checks)(&instance.slot.step) { rest.checks()? } else { Vec::new() };
        Some(event(instance, output, checks))
    }

    /// The instance that the next result must be of, where that can be told without opening it.
    fn next_to_finish(&self) -> Option<Instance> {
        if let Some(Event::Step { instance, event: StepEvent::Started { work, .. } }) = self.events.last()
            && matches!(work, Work::Rules | Work::Skipped { .. } | Work::Omitted { .. })
        {
            return Some(instance.clone());
        }
        let (slot, revision) = self.unfinished.iter().next().filter(|_| self.unfinished.len() == 1)?;
        Some(Instance { slot: slot.clone(), revision: *revision })
    }
}
