//! Drawing pages and reading files for people to look at: a few at a time, and each only once in a while.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use countersign::{Countersign, Digest, Instance, RunId};
use moka::sync::Cache;
use tokio::sync::Semaphore;

use crate::Problem;
use crate::app::App;

const MOST_BYTES: u64 = 192 << 20;
/// What is kept is a run's content in clear, so it does not stay long.
const KEPT_FOR: Duration = Duration::from_secs(10 * 60);
/// Each may be a child process with a large file in memory.
const AT_ONCE: usize = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Page(Digest, u32),
    Book(Digest),
    Text(Digest),
    Rows(Instance, String),
}

/// With about how many bytes it holds.
type Kept = (Arc<dyn Any + Send + Sync>, usize);

#[derive(Clone, Debug)]
pub(crate) struct Viewer {
    kept: Cache<(RunId, Subject), Kept>,
    turns: Arc<Semaphore>,
}

impl Viewer {
    pub(crate) fn new() -> Self {
        // Even an empty one costs its entry.
        let weight = |_: &_, (_, bytes): &Kept| u32::try_from(*bytes).unwrap_or(u32::MAX).max(1 << 10);
        let kept = Cache::builder().max_capacity(MOST_BYTES).weigher(weight).time_to_live(KEPT_FOR).build();
        Self { kept, turns: Semaphore::new(AT_ONCE).into() }
    }

    /// The caller has been let into the run. Requests for the same subject share one making of it.
    pub(crate) async fn kept<T: Any + Send + Sync>(
        &self,
        app: &App,
        key: (RunId, Subject),
        bytes: fn(&T) -> usize,
        make: impl FnOnce(&Countersign) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Arc<T>, Problem> {
        let (kept, _) = match self.kept.get(&key) {
            Some(kept) => kept,
            None => {
                let cache = self.kept.clone();
                let weighed = move |made: T| -> Kept {
                    let bytes = bytes(&made);
                    (Arc::new(made), bytes)
                };
                let make = move |home: &Countersign| {
                    cache.try_get_with(key, || make(home).map(weighed)).map_err(Arc::unwrap_or_clone)
                };
                self.in_turn(app, make).await?
            }
        };
        kept.downcast().map_err(|_| Problem::internal("one subject was kept as two types"))
    }

    /// The turn lasts as long as the work does, whether or not the client stays.
    pub(crate) async fn in_turn<T: Send + 'static>(
        &self,
        app: &App,
        work: impl FnOnce(&Countersign) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || {
            Problem::new(StatusCode::TOO_MANY_REQUESTS, "busy", "too many files are being opened; try again")
        };
        let turn = tokio::time::timeout(LONGEST_WAIT, self.turns.clone().acquire_owned()).await;
        let turn = turn.ok().and_then(Result::ok).ok_or_else(busy)?;
        app.blocking(move |home| {
            let _turn = turn;
            work(home)
        })
        .await
    }
}
