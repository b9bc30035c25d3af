//! Looking back: why a value is what it is, masked views and the audit export.

use countersign_core::event::Event;
use countersign_core::{Language, RunId};
use countersign_insight::audit::{Destination, Export, Exported};
use countersign_insight::{Mask, NoSuchPath, Node};
use countersign_kernel::Run;
use countersign_ledger::Recorded;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::{Case, Countersign, Error};

impl Countersign {
    /// The tree from an output, input, step or check of a run down to its sources.
    pub fn why(&self, id: RunId, path: &str) -> Result<Node, Error> {
        self.why_in(id, path, None)
    }

    /// With its notes in the reader's language, if that is not the run's.
    pub fn why_in(&self, id: RunId, path: &str, language: Option<Language>) -> Result<Node, Error> {
        let (run, history) = self.with_history(id)?;
        let language = language.unwrap_or_else(|| run.language());
        countersign_insight::why(&run, &events_of(&history), path, language).map_err(no_such_path)
    }

    pub fn masked_why(&self, id: RunId, path: &str) -> Result<Node, Error> {
        let (run, history) = self.with_history(id)?;
        let mask = self.mask(&run, &history);
        match countersign_insight::why(&run, &events_of(&history), path, run.language()) {
            Ok(node) => masked(&mask, &node),
            Err(fault) => Err(no_such_path(masked(&mask, &fault)?)),
        }
    }

    /// [`Countersign::view`], with pseudonyms in place of the run's content.
    pub fn masked_view(&self, case: &Case) -> Result<Json, Error> {
        self.mask(&case.run, &self.history(case.id)?).apply(&self.view(case)).map_err(Error::Unmaskable)
    }

    /// [`Countersign::history`], with pseudonyms in place of the run's content.
    pub fn masked_history(&self, id: RunId) -> Result<Vec<Json>, Error> {
        let (run, history) = self.with_history(id)?;
        let mask = self.mask(&run, &history);
        history.iter().map(|recorded| mask.apply(recorded).map_err(Error::Unmaskable)).collect()
    }

    /// Writes the home's events that the destination does not have yet.
    pub async fn export_audit(&self, destination: &Destination, is_masked: bool) -> Result<Exported, Error> {
        let restore = |id, history: &[Recorded]| self.runtime.restore(id, history).ok();
        let masking = is_masked.then_some(&self.masking);
        Ok(Export { ledger: self.runtime.ledger(), masking, restore: &restore }.to(destination).await?)
    }

    fn with_history(&self, id: RunId) -> Result<(Run, Vec<Recorded>), Error> {
        let history = self.history(id)?;
        Ok((self.runtime.restore(id, &history)?, history))
    }

    fn mask(&self, run: &Run, history: &[Recorded]) -> Mask<'_> {
        Mask::of_run(self.runtime.ledger(), &self.masking, run, &events_of(history))
    }
}

fn events_of(history: &[Recorded]) -> Vec<&Event> {
    history.iter().map(|recorded| &recorded.event).collect()
}

fn masked<T: Serialize + DeserializeOwned>(mask: &Mask<'_>, subject: &T) -> Result<T, Error> {
    mask.apply(subject).and_then(serde_json::from_value).map_err(Error::Unmaskable)
}

fn no_such_path(fault: NoSuchPath) -> Error {
    Error::Usage(fault.to_string())
}
