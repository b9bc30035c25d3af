//! A run of the home, made ready to be tried on another pack.

use std::fmt;
use std::sync::Arc;

use countersign_core::event::Event;
use countersign_core::{Record, RunId, Slot};
use countersign_kernel::Run;
use countersign_pack::Pack;
use countersign_runtime::Error as RuntimeError;

use super::{Files, Recording, Rehearsal, retrace};
use crate::{Countersign, Error};

#[derive(Clone)]
pub struct Past {
    pub id: RunId,
    pub run: Run,
    pub recording: Recording,
    /// Reads this run's files, and does nothing else.
    pub files: Arc<dyn Files>,
}

impl Countersign {
    pub fn past(&self, id: RunId) -> Result<Past, Error> {
        let history = self.history(id)?;
        let pack = self.runtime.pack_of(id, &history)?;
        self.past_of(id, pack, &history.into_iter().map(|recorded| recorded.event).collect::<Vec<_>>())
    }

    pub(crate) fn past_of(&self, id: RunId, pack: Arc<Pack>, events: &[Event]) -> Result<Past, Error> {
        let (run, recording) =
            retrace(pack, events).map_err(|cause| RuntimeError::History { run: id, cause })?;
        let files = self.runtime.skill_call(id, &run, Slot::of(""), Record::new()).files;
        Ok(Past { id, run, recording, files })
    }
}

impl Past {
    /// The same submission, files and recording, with nothing live.
    pub fn on(&self, candidate: Arc<Pack>) -> Rehearsal {
        let mut submission = self.run.submission().clone();
        let optional = candidate.forgone(&|_| None);
        submission.pack = candidate.id.clone();
        submission.options.unbound.retain(|tool| optional.contains(tool));
        // A canary's prompt would hide the candidate's.
        submission.options.canary = None;
        Rehearsal {
            recording: self.recording.clone(),
            ..Rehearsal::new(candidate, submission, self.files.clone())
        }
    }
}

impl fmt::Debug for Past {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Past").field("id", &self.id).finish_non_exhaustive()
    }
}
