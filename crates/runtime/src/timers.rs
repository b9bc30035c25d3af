//! The kernel has no clock, so it is told how long each gate has been open.

use countersign_core::event::Status;
use countersign_core::{RunId, Timestamp};
use countersign_kernel::Input;

use crate::case::Case;
use crate::record::{now, rests};
use crate::{Error, Runtime};

impl Runtime {
    /// Does what a run's timer is set for, and sets it again. If that leaves the run with work to do, it is for
    /// [`Self::take_up`]. Unlike `resume`, it tries no failed step again unless the run also waits for a reply.
    pub async fn wake(&self, id: RunId) -> Result<Status, Error> {
        let (mut case, tried) = (self.open(id)?, Timestamp::now());
        if let Some(stopped) = self.stop_if_halted(id, &case.run).await? {
            return Ok(stopped.status());
        }
        self.fire_timers(&mut case).await?;
        if rests(&case.run) {
            self.commit(&mut case, &[Input::Resume]).await?;
        }
        if case.run.status() == Status::Waiting {
            self.approve_covered(&mut case).await?;
        }
        let status = case.run.status();
        self.list_again(case, tried).await.and(Ok(status))
    }

    /// Works a run's listing and timer out again from its events.
    pub async fn relist(&self, id: RunId) -> Result<(), Error> {
        self.list_again(self.open(id)?, Timestamp::MIN).await
    }

    async fn list_again(&self, case: Case, tried: Timestamp) -> Result<(), Error> {
        let listed = case.record.listed(&case.run, &*self.directory()?, now(), tried)?;
        match self.ledger.relist(&case.cursor, listed).await {
            // Whoever has moved the run on lists it when it comes to rest.
            Err(countersign_ledger::Error::Conflict) => Ok(()),
            stored => Ok(stored?),
        }
    }

    /// Reminds, escalates and expires whatever is due. It comes before anything else that changes a run,
    /// in a commit of its own, so that an answer which is then refused does not undo it.
    pub(crate) async fn fire_timers(&self, case: &mut Case) -> Result<(), Error> {
        let timed = case.run.open_gates().into_iter().filter(|open| open.lapses_at_seconds.is_some());
        let age = |gate| Some(Input::Age { gate, seconds: case.record.age(gate)? });
        let ages: Vec<Input> = timed.filter_map(|open| age(open.gate.number)).collect();
        self.commit(case, &ages).await
    }
}
