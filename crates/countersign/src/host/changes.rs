//! Following the ledger, so that watchers learn of events whichever process wrote them.

use std::sync::Arc;
use std::time::Duration;

use countersign_core::RunId;
use countersign_core::event::Status;
use futures_util::{Stream, StreamExt, stream};
use indexmap::IndexSet;

use super::{Host, Shared};
use crate::Error;

const LOOKING: Duration = Duration::from_millis(200);
/// However busy the home is, watchers are woken no more often than this.
const GATHERING: Duration = Duration::from_millis(20);
const EVENTS_AT_ONCE: u32 = 4_096;

impl Host {
    /// The runs that gain events from now on. A slow reader misses none. It ends when the host begins to drain.
    pub fn changes(&self) -> impl Stream<Item = RunId> + Send + use<> {
        let shared = self.shared.clone();
        let start = *shared.position.borrow();
        let batches = stream::unfold(start, move |seen| shared.clone().changed_after(seen));
        batches.flat_map(stream::iter)
    }

    /// Waits until a run has ended or waits, for no longer than `patience`.
    pub async fn settle(&self, id: RunId, patience: Duration) -> Result<(), Error> {
        if patience.is_zero() {
            return Ok(());
        }
        let (shared, mut position) = (&self.shared, self.shared.position.subscribe());
        let is_at_work = move |shared: &Shared| {
            let is_queued = shared.queue().has(id);
            Ok(is_queued || shared.home.listing(id)?.status == Status::Running)
        };
        let settled = async {
            while shared.blocking(is_at_work).await? && position.changed().await.is_ok() {
                tokio::time::sleep(GATHERING).await;
            }
            Ok(())
        };
        let waited = shared.closing.run_until_cancelled(tokio::time::timeout(patience, settled)).await;
        waited.and_then(Result::ok).unwrap_or(Ok(()))
    }
}

impl Shared {
    pub(super) async fn follow_ledger(self: Arc<Self>) {
        while !self.closing.is_cancelled() {
            tokio::time::timeout(LOOKING, self.written.notified()).await.ok();
            if let Ok(last) = self.home.runtime.ledger().last_position() {
                self.position.send_if_modified(|known| std::mem::replace(known, last) != last);
            }
            tokio::time::sleep(GATHERING).await;
        }
    }

    /// The next runs with events after this position, and the position of the last of those events.
    async fn changed_after(self: Arc<Self>, seen: u64) -> Option<(IndexSet<RunId>, u64)> {
        let mut position = self.position.subscribe();
        let grown = async { position.wait_for(|last| *last > seen).await.is_ok() };
        self.closing.run_until_cancelled(grown).await.filter(|grown| *grown)?;
        let read = move |shared: &Self| Ok(shared.home.runtime.ledger().journal(seen + 1, EVENTS_AT_ONCE)?);
        let entries = self.blocking(read).await.ok()?;
        let runs = entries.iter().map(|entry| entry.run).filter(|run| *run != RunId::SYSTEM);
        Some((runs.collect(), entries.last()?.position))
    }
}
