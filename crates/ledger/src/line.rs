//! Writes that must reach the ledger in a given order, though the work before them goes on side by side.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

/// Hands out turns, which come in the order that they were taken.
#[derive(Clone, Debug, Default)]
pub struct Line(Arc<Mutex<BTreeMap<u64, Arc<Notify>>>>);

/// A place in a line. Dropping it gives the place up, whether or not its turn has come.
#[derive(Debug)]
pub struct Turn {
    line: Line,
    number: u64,
    call: Arc<Notify>,
}

impl Line {
    pub fn join(&self) -> Turn {
        let (mut waiting, call) = (self.waiting(), Arc::new(Notify::new()));
        let number = waiting.last_key_value().map_or(0, |(last, _)| last + 1);
        waiting.insert(number, Arc::clone(&call));
        Turn { line: self.clone(), number, call }
    }

    fn waiting(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Notify>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Turn {
    /// Waits until every earlier turn has been dropped.
    pub async fn come(&self) {
        while self.line.waiting().keys().next() != Some(&self.number) {
            self.call.notified().await;
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut waiting = self.line.waiting();
        waiting.remove(&self.number);
        waiting.values().next().into_iter().for_each(|next| next.notify_one());
    }
}
