//! Working the runs in the queue, a bounded number at a time.

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use countersign_core::RunId;
use countersign_core::event::Status;
use tokio_util::task::AbortOnDropHandle;

use super::queue::{Job, Lane};
use super::{Shared, count};
use crate::Error;

/// How long a run that could not be worked is left alone. It may lack a key or a connection.
pub(super) const SETBACK: Duration = Duration::from_secs(60);
const LOOKING_FOR_A_STOP: Duration = Duration::from_secs(1);

impl Shared {
    pub(super) fn queue_up(&self, id: RunId) {
        if let Some(lane) = self.lane_if_running(id) {
            self.queue().push(id, lane);
            self.stirred.notify_one();
        }
    }

    pub(super) async fn dispatch(self: Arc<Self>) {
        while !self.closing.is_cancelled() {
            match self.next_job() {
                Some(job) => self.spawn(self.clone().work(job)),
                None => _ = self.closing.run_until_cancelled(self.stirred.notified()).await,
            }
        }
    }

    /// Queues the runs that have work to do and no live owner.
    pub(super) fn adopt(&self) -> Result<(), Error> {
        self.setbacks().retain(|_, since| since.elapsed() < SETBACK);
        for id in self.home.runtime.ledger().unowned()? {
            let is_queued = self.queue().has(id);
            let is_left = !is_queued && !self.setbacks().contains_key(&id);
            let Some(lane) = is_left.then(|| self.lane_if_running(id)).flatten() else { continue };
            let mut queue = self.queue();
            if !lane.batch.as_ref().is_some_and(|batch| queue.arriving.contains(batch)) {
                queue.push(id, lane);
                self.stirred.notify_one();
            }
        }
        Ok(())
    }

    /// Does work on one run, in a task of its own so that a panic ends nothing else. None if it failed.
    pub(super) async fn attempt<T: Send + 'static>(
        &self,
        id: RunId,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Option<T> {
        let outcome =
            AbortOnDropHandle::new(tokio::spawn(work)).await.unwrap_or_else(|it| Err(Error::Crashed(it)));
        if let Err(error) = &outcome {
            count(&self.counters.setbacks);
            tracing::warn!("run {id} cannot go on, and is tried again in a minute: {error}");
        }
        self.written.notify_one();
        outcome.ok()
    }

    pub(super) fn setbacks(&self) -> MutexGuard<'_, HashMap<RunId, Instant>> {
        self.setbacks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An owner would otherwise learn of a stop only when its calls end, which can take minutes.
    async fn stop_of(&self, id: RunId) {
        tokio::time::sleep(LOOKING_FOR_A_STOP).await;
        while !self.home.listing(id).is_ok_and(|run| run.status == Status::Stopped) {
            tokio::time::sleep(LOOKING_FOR_A_STOP).await;
        }
    }

    fn lane_if_running(&self, id: RunId) -> Option<Lane> {
        match self.home.listing(id) {
            Ok(run) => (run.status == Status::Running).then(|| run.into()),
            // A run that has lost its listing must go on all the same.
            Err(_) => Some(Lane { team: None, person: String::new(), batch: None }),
        }
    }

    fn next_job(&self) -> Option<Job> {
        let mut queue = self.queue();
        if queue.working() < self.settings.concurrency.get().into() { queue.pop() } else { None }
    }

    async fn work(self: Arc<Self>, Job { id, batch, turn }: Job) {
        let host = self.clone();
        let work = async move {
            tokio::select! {
                worked = host.home.runtime.take_up(id, turn) => Ok(worked.map(drop)?),
                () = host.stop_of(id) => Ok(()),
            }
        };
        if self.attempt(id, work).await.is_none() {
            self.setbacks().insert(id, Instant::now());
        }
        self.queue().finish(id, batch.as_deref());
        self.stirred.notify_one();
        // Those who wait for this run look again.
        self.position.send_modify(|_| ());
    }
}
