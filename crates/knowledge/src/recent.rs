//! The few things of a kind that were made most recently.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

const KEPT: usize = 8;

#[derive(Debug)]
pub(crate) struct Recent<K, V>(Mutex<VecDeque<(K, Arc<V>)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V> Recent<K, V> {
    /// Others wait while it is being made, so that a batch of runs makes it once.
    pub(crate) fn get_or_make<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = kept.iter().position(|(known, _)| *known == key).and_then(|at| kept.remove(at));
        let value = match found {
            Some((_, value)) => value,
            None => Arc::new(make()?),
        };
        kept.push_front((key, Arc::clone(&value)));
        kept.truncate(KEPT);
        Ok(value)
    }
}
