//! The system stream: reading it as a directory, and adding to it.

use std::sync::{Arc, PoisonError};

use countersign_core::Timestamp;
use countersign_core::event::Event;
use countersign_core::system::{Measure, SystemEvent};
use countersign_governance::{Actor, Denied, Directory, Outcome, Unsound};
use countersign_ledger::Guard;

use crate::case::MAX_RACES;
use crate::{Error, Runtime};

impl Runtime {
    pub fn directory(&self) -> Result<Arc<Directory>, Error> {
        Ok(self.guarded_directory()?.0)
    }

    /// As it was last read, which is recent enough to set a timer by: a new standing policy sets its own.
    pub(crate) fn known_directory(&self) -> Arc<Directory> {
        self.directory.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A commit with the guard fails if the directory has changed since. Only new events are verified.
    pub(crate) fn guarded_directory(&self) -> Result<(Arc<Directory>, Guard), Error> {
        let (length, guard) = self.ledger.system_guard()?;
        // Reading under the lock keeps what is read at least as long as what is cached.
        let mut directory = self.directory.lock().unwrap_or_else(PoisonError::into_inner);
        if directory.length() == length {
            return Ok((directory.clone(), guard));
        }
        let (history, guard) = self.ledger.system()?;
        for recorded in history.iter().skip(usize::try_from(directory.length()).unwrap_or(usize::MAX)) {
            let Event::System(event) = &recorded.event else {
                let cause = Denied::Invalid("it is an event of a run".into());
                return Err(Unsound { position: directory.length(), cause }.into());
            };
            Arc::make_mut(&mut directory).apply(event)?;
        }
        Ok((directory.clone(), guard))
    }

    /// Records the order for a measure, which is worked out from the very directory that it will follow.
    pub async fn order(
        &self,
        measure: impl Fn(&Directory) -> Result<Measure, Denied>,
        actor: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let ordered = self.extend_system(|directory| {
            directory.order(measure(directory)?, actor, reason.clone(), Timestamp::now())
        });
        self.recording_refusal(actor, "", ordered.await).await
    }

    /// Records an event that is nobody's order.
    pub async fn note(&self, event: SystemEvent) -> Result<(), Error> {
        self.extend_system(|directory| {
            directory.clone().apply(&event).map_err(|unsound| unsound.cause)?;
            Ok((event.clone(), ()))
        })
        .await
    }

    async fn extend_system<T>(
        &self,
        next: impl Fn(&Directory) -> Result<(SystemEvent, T), Denied>,
    ) -> Result<T, Error> {
        for _ in 0..MAX_RACES {
            let directory = self.directory()?;
            let (event, outcome) = next(&directory)?;
            match self.ledger.append_system(directory.length(), vec![event]).await {
                Err(countersign_ledger::Error::Conflict) => {}
                appended => return Ok(appended.and(Ok(outcome))?),
            }
        }
        Err(Error::DirectoryContended)
    }

    /// Passes a result on. If it refuses the actor, and not merely what they typed, that goes on record first.
    pub async fn recording_refusal<T>(
        &self,
        actor: &Actor,
        place: &str,
        result: Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(refusal) = result.as_ref().err().filter(|error| error.refuses_a_person()) {
            self.note(SystemEvent::Refused { by: actor.name(), cause: format!("{place}{refusal}") }).await?;
        }
        result
    }
}
