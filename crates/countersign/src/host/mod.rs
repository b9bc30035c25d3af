//! Keeps a home's runs moving for as long as a process serves it. `docs/hosting.md` is its manual.
//!
//! `accept` stores submissions, `queue` says whose turn it is, and `work` carries runs out. `chores` finds runs whose
//! owner has died, fires timers, and sends notices and checkpoints. `changes` follows the ledger for those who watch.
//! `shadow` tries candidates on the runs that have come to rest.
//! All but accepting happens on threads of the host's own, so the threads that answer requests stay free.

mod accept;
mod changes;
mod chores;
mod queue;
mod settings;
mod shadow;
mod work;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use countersign_core::RunId;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

pub use self::accept::AcceptedRows;
use self::queue::Queue;
pub use self::settings::HostSettings;
use crate::{Countersign, Error};

/// Dropping it without [`Host::drain`] loses no more than a crash does.
#[derive(Debug)]
pub struct Host {
    shared: Arc<Shared>,
    handle: Handle,
    threads: Option<Runtime>,
}

#[derive(Debug)]
struct Shared {
    home: Arc<Countersign>,
    settings: HostSettings,
    queue: Mutex<Queue>,
    /// Wakes the dispatcher: there is a run for it, or room for one.
    stirred: Notify,
    /// The runs that could not be worked, and when.
    setbacks: Mutex<HashMap<RunId, Instant>>,
    /// The position of the home's latest event.
    position: watch::Sender<u64>,
    /// Says that this process has just written, so that watchers need not wait for the next look.
    written: Notify,
    /// No more work is begun.
    closing: CancellationToken,
    /// The grace period is over.
    abandoning: CancellationToken,
    under_way: TaskTracker,
    counters: Counters,
}

#[derive(Debug, Default)]
struct Counters {
    accepted: AtomicU64,
    refused: AtomicU64,
    setbacks: AtomicU64,
    timers: AtomicU64,
}

/// How a host is doing. The last four count from its start.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub queued: usize,
    pub working: usize,
    pub accepted: u64,
    /// Submissions for which there was no room.
    pub refused: u64,
    /// The times that a run could not be worked, and was left for later.
    pub setbacks: u64,
    pub timers_fired: u64,
}

impl Host {
    /// Takes up the runs that were left unfinished, and goes on until it is drained or dropped.
    pub fn start(home: Arc<Countersign>, settings: HostSettings) -> Result<Self, Error> {
        // With a thread to spare, a long read of one run does not hold up the others.
        let threads = Builder::new_multi_thread().worker_threads(settings::cores() + 1).enable_all().build();
        let shared = Arc::new(Shared {
            position: watch::Sender::new(home.runtime.ledger().last_position()?),
            home,
            settings,
            queue: Mutex::default(),
            stirred: Notify::new(),
            setbacks: Mutex::default(),
            written: Notify::new(),
            closing: CancellationToken::new(),
            abandoning: CancellationToken::new(),
            under_way: TaskTracker::new(),
            counters: Counters::default(),
        });
        let threads = threads.map_err(Error::Threads)?;
        let host = Self { handle: threads.handle().clone(), threads: Some(threads), shared };
        // Before any submission, so that the rest of a batch cannot overtake the rows that were left.
        host.shared.adopt()?;
        let shared = host.shared.clone();
        host.handle.spawn(async move {
            shared.spawn(shared.clone().dispatch());
            shared.begin_chores();
            shared.follow_ledger().await;
        });
        Ok(host)
    }

    /// Does a person's act, and the work that follows it, to the end whether or not the caller stays.
    pub async fn carry<T: Send + 'static>(
        &self,
        act: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Error> {
        let shared = self.shared.clone();
        let carried = async move {
            let done = shared.abandoning.run_until_cancelled(act).await;
            shared.written.notify_one();
            done.ok_or(Error::Closing)?
        };
        let carried = self.shared.under_way.track_future(carried.in_current_span());
        if self.shared.closing.is_cancelled() {
            return Err(Error::Closing);
        }
        self.handle.spawn(carried).await.map_err(Error::Crashed)?
    }

    pub fn load(&self) -> Load {
        let (queue, Counters { accepted, refused, setbacks, timers }) =
            (self.shared.queue(), &self.shared.counters);
        let [accepted, refused, setbacks, timers_fired] =
            [accepted, refused, setbacks, timers].map(|counter| counter.load(Ordering::Relaxed));
        Load { queued: queue.waiting(), working: queue.working(), accepted, refused, setbacks, timers_fired }
    }

    /// Takes nothing more, lets the work that is under way finish within the grace period, and then sends notices and
    /// keeps a checkpoint. The runs that still wait are in the ledger, for the next host.
    pub async fn drain(&self) {
        let shared = self.shared.clone();
        shared.closing.cancel();
        shared.under_way.close();
        let drained = async move {
            let grace = Duration::from_secs(shared.settings.grace_seconds.into());
            if tokio::time::timeout(grace, shared.under_way.wait()).await.is_err() {
                tracing::warn!("some runs did not come to rest in time; they go on at the next start");
                shared.abandoning.cancel();
                shared.under_way.wait().await;
            }
            shared.last_chores().await;
        };
        self.handle.spawn(drained).await.ok();
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.shared.closing.cancel();
        // A call that timed out may still be blocking a thread, and nothing awaits its result.
        self.threads.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts work that draining waits for.
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.under_way.spawn(self.abandoning.clone().run_until_cancelled_owned(work));
    }

    /// Does work that blocks, away from the threads that tasks share.
    async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let shared = self.clone();
        tokio::task::spawn_blocking(move || work(&shared)).await.map_err(Error::Crashed)?
    }
}

fn count(counter: &AtomicU64) {
    counter.fetch_add(1, Ordering::Relaxed);
}
