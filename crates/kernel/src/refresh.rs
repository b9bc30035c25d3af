//! Reference tables that have changed while a run waited.

use countersign_core::event::Event;
use countersign_core::{FileRef, Record, Type};

use crate::decide::Decider;
use crate::{Refusal, Run};

impl Decider<'_> {
    /// Nobody vouches for them, so they can only be files that the pack wants fresh, or unknown.
    pub(crate) fn refresh(&mut self, inputs: Record) -> Result<(), Refusal> {
        let fresh = &self.pack.conduct.fresh;
        match inputs.iter().find(|(name, value)| !fresh.contains(name) || !Type::File.admits(value)) {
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
        fresh.filter_map(|(_, value)| value.as_file().cloned())
    }
}
