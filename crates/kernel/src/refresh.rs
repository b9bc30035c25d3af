//! Reference tables that have changed while a run waited.

use countersign_core::event::Event;
use countersign_core::{FileRef, Record};

use crate::decide::Decider;
use crate::files::files_in;
use crate::{Refusal, Run};

impl Decider<'_> {
    /// Nobody vouches for them, so they can only be the files and dates that the pack wants fresh, or unknown.
    pub(crate) fn refresh(&mut self, inputs: Record) -> Result<(), Refusal> {
        let fresh = &self.pack.conduct.fresh;
        let is_allowed = |name: &String, value| {
            let input = self.pack.inputs.get(name);
            input.is_some_and(|it| {
                (fresh.contains(name) || it.max_age_days.is_some()) && it.of_type.admits(value)
            })
        };
        match inputs.iter().find(|(name, value)| !is_allowed(name, value)) {
            Some((name, _)) => Err(Refusal::UnknownName { name: name.clone(), known: fresh.clone() }),
            None => Ok(self.emit(Event::InputsRevised { inputs })?),
        }
    }
}

impl Run {
    /// The inputs as they stand now.
    pub fn input(&self, name: &str) -> countersign_core::Value {
        self.inputs().field(name)
    }

    pub(crate) fn refreshed_files(&self) -> impl Iterator<Item = FileRef> {
        let fresh = self.state.revised.iter().filter(|(name, _)| self.pack.conduct.fresh.contains(name));
        fresh.flat_map(|(_, value)| files_in(value))
    }
}
