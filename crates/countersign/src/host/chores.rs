//! What a host does by the clock.

use std::sync::Arc;
use std::time::Duration;

use countersign_core::event::Status;
use countersign_core::{Digest, RunId, Timestamp};
use countersign_governance::StandingPolicy;
use futures_util::{StreamExt, stream};

use super::work::SETBACK;
use super::{Shared, count};
use crate::notices::Sending;
use crate::{Error, Filter};

const ADOPTING: Duration = Duration::from_secs(2);
const TIMING: Duration = Duration::from_millis(500);
const NOTIFYING: Duration = Duration::from_secs(1);
/// With no new event, only a message that has failed can have fallen due.
const NOTIFYING_AGAIN: Duration = Duration::from_secs(15);
const LAST_NOTICES: Duration = Duration::from_secs(3);
const SHADOWING: Duration = Duration::from_secs(1);
const CHECKPOINTING: Duration = Duration::from_secs(60);
/// After a chore has failed, so that a broken disk does not flood the log.
const RESTING: Duration = Duration::from_secs(10);

const TIMERS_READ_AT_ONCE: u32 = 1_024;
/// Holds the digest of the standing policies whose timers have been set.
const TIMED_POLICIES: &str = "host/standing";

impl Shared {
    pub(super) fn begin_chores(self: &Arc<Self>) {
        self.repeat(
            "runs cannot be taken up",
            ADOPTING,
            |host| async move { host.blocking(Self::adopt).await },
        );
        self.repeat("timers cannot be fired", TIMING, Self::fire_timers);
        self.repeat("no notices were sent", NOTIFYING, Self::notify);
        self.repeat("no shadow round was recorded", SHADOWING, Self::shadow);
        self.repeat("no checkpoint was kept", CHECKPOINTING, |host| async move {
            host.home.keep_checkpoint().await
        });
    }

    pub(super) async fn last_chores(&self) {
        let sending = self.send_notices(Sending { patience: LAST_NOTICES, at_once: false });
        if let Ok(Err(error)) = tokio::time::timeout(LAST_NOTICES, sending).await {
            tracing::warn!("no notices were sent: {error}");
        }
        if let Err(error) = self.home.keep_checkpoint().await {
            tracing::warn!("no checkpoint was kept: {error}");
        }
        self.home.close().await;
    }

    fn repeat<F>(self: &Arc<Self>, failure: &'static str, pause: Duration, chore: fn(Arc<Self>) -> F)
    where
        F: Future<Output = Result<(), Error>> + Send + 'static,
    {
        let host = self.clone();
        self.spawn(async move {
            while host.pause(pause).await {
                let round = tokio_util::task::AbortOnDropHandle::new(tokio::spawn(chore(host.clone())));
                if let Err(error) = round.await.unwrap_or_else(|cause| Err(Error::Crashed(cause))) {
                    tracing::warn!("{failure}: {error}");
                    host.pause(RESTING).await;
                }
            }
        });
    }

    /// False if the host is closing.
    pub(super) async fn pause(&self, duration: Duration) -> bool {
        self.closing.run_until_cancelled(tokio::time::sleep(duration)).await.is_some()
    }

    /// Each run's timer is first put off, so one that cannot be fired, or that a crash interrupts, comes round again.
    /// The work that follows is the queue's.
    async fn fire_timers(self: Arc<Self>) -> Result<(), Error> {
        self.time_new_policies().await?;
        let (ledger, now) = (self.home.runtime.ledger(), Timestamp::now());
        while !self.closing.is_cancelled() {
            let due = ledger.due(now, TIMERS_READ_AT_ONCE)?;
            if due.is_empty() {
                break;
            }
            ledger
                .set_due(due.clone(), Timestamp::now().checked_add(SETBACK).unwrap_or(Timestamp::MAX))
                .await?;
            let at_once = usize::from(self.settings.concurrency.get());
            stream::iter(due)
                .take_until(self.closing.cancelled())
                .for_each_concurrent(at_once, |id| self.fire(id))
                .await;
        }
        Ok(())
    }

    async fn fire(&self, id: RunId) {
        let home = self.home.clone();
        let wake = async move {
            home.refresh(id).await?;
            Ok(home.runtime.wake(id).await?)
        };
        let Some(status) = self.attempt(id, wake).await else { return };
        count(&self.counters.timers);
        if status == Status::Running {
            self.queue_up(id);
        }
    }

    /// A gate's timer is set when it opens, by the policies of that moment. One that is signed later may cover it too.
    async fn time_new_policies(self: &Arc<Self>) -> Result<(), Error> {
        let (ledger, directory, now) = (self.home.runtime.ledger(), self.home.directory()?, Timestamp::now());
        let mut policies: Vec<StandingPolicy> = directory.standing_policies().to_vec();
        policies.retain(|policy| policy.is_in_force(now));
        let digest = Digest::of_json(&policies).0.to_vec();
        if policies.is_empty() || ledger.secret(TIMED_POLICIES)?.as_ref() == Some(&digest) {
            return Ok(());
        }
        let find = move |host: &Self| {
            host.home.runs_at_gates(&Filter::default(), |run, gate| {
                let names_it = |it: &StandingPolicy| {
                    it.terms.pack_digest == run.pack_digest && it.terms.step == gate.step
                };
                gate.takes_standing_policy && policies.iter().any(names_it)
            })
        };
        for runs in self.blocking(find).await?.chunks(TIMERS_READ_AT_ONCE as usize) {
            ledger.set_due(runs.to_vec(), now).await?;
        }
        Ok(ledger.put_secret(TIMED_POLICIES, digest).await?)
    }

    /// Sends what is due, and returns when there may be more.
    async fn notify(self: Arc<Self>) -> Result<(), Error> {
        let mut position = self.position.subscribe();
        self.send_notices(Sending::default()).await?;
        self.closing.run_until_cancelled(tokio::time::timeout(NOTIFYING_AGAIN, position.changed())).await;
        Ok(())
    }

    async fn send_notices(&self, sending: Sending) -> Result<(), Error> {
        let sent = self.home.send_notices(sending).await?;
        sent.problems.iter().for_each(|problem| tracing::warn!("a notice was not sent: {problem}"));
        Ok(())
    }
}
