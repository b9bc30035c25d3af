//! Reads each table as seldom as it can: a small one once, and a large one along with each query.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::{iter, thread};

use datafusion::arrow::array::RecordBatch;

use crate::catalogue::{Declared, Table};
use crate::contract::{Repeated, Scan, Tally, Terms};
use crate::error::{Error, Result};

/// The rows of a table whose files are no larger than this stay in memory.
const SMALL_BYTES: u64 = 4 << 20;
const BATCHES_AHEAD: usize = 4;

pub(crate) type Batches = Box<dyn Iterator<Item = Result<RecordBatch>> + Send>;

#[derive(Clone, Default)]
struct Known {
    repeated: Arc<Repeated>,
    tally: Option<Arc<Tally>>,
    batches: Option<Vec<RecordBatch>>,
}

pub(crate) struct Tables {
    pub terms: Terms,
    declared: Arc<Declared>,
    known: Mutex<HashMap<String, Known>>,
}

impl Tables {
    pub(crate) fn new(declared: Arc<Declared>, terms: Terms) -> Self {
        Self { terms, declared, known: Mutex::default() }
    }

    pub(crate) fn is_given(&self, table: &str) -> bool {
        self.terms.sources.iter().any(|source| source.fills(table))
    }

    pub(crate) fn is_small(&self, table: &str) -> bool {
        let sources = self.terms.sources.iter().filter(|source| source.fills(table));
        sources.map(|source| source.file.bytes).sum::<u64>() <= SMALL_BYTES
    }

    /// Whether a reading has come to a tally that holds.
    pub(crate) fn is_settled(&self, table: &str) -> bool {
        self.known().get(table).is_some_and(|known| known.tally.is_some())
    }

    /// Reads the table unless that has been done, and twice if its keys repeat.
    pub(crate) fn tally(&self, table: &Table) -> Result<Arc<Tally>> {
        for _ in 0..2 {
            if !self.is_settled(&table.name) {
                self.read(table, |_| Ok(()))?;
            }
        }
        let tally = self.known().get(&table.name).and_then(|known| known.tally.clone());
        tally.ok_or_else(|| Error::query(format!("{} changed while it was being read", table.name)))
    }

    /// Nothing is read until the first batch is asked for.
    pub(crate) fn batches(self: &Arc<Self>, table: &Arc<Table>) -> Batches {
        if let Some(batches) = self.known().get(&table.name).and_then(|known| known.batches.clone()) {
            return Box::new(batches.into_iter().map(Ok));
        }
        let (tables, table) = (self.clone(), table.clone());
        let start = move || {
            let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
            let send = move |batch| sender.send(batch).map_err(|_| Error::query("the query has ended"));
            let reading = thread::spawn(move || tables.read(&table, send));
            let outcome =
                iter::once_with(|| reading.join().unwrap_or_else(|_| Err(Error::query("reading crashed"))));
            receiver.into_iter().map(Ok).chain(outcome.filter_map(|outcome| outcome.err().map(Err)))
        };
        Box::new(iter::once_with(start).flatten())
    }

    fn read(&self, table: &Table, mut emit: impl FnMut(RecordBatch) -> Result<()>) -> Result<()> {
        let repeated = self.known().get(&table.name).map(|known| known.repeated.clone()).unwrap_or_default();
        let mut batches = self.is_small(&table.name).then(Vec::new);
        let mut emit = |batch: RecordBatch| {
            batches.iter_mut().for_each(|batches| batches.push(batch.clone()));
            emit(batch)
        };
        let tally =
            Scan::run(table, self.declared.controls_of(&table.name), &self.terms, &repeated, &mut emit)?;
        let known = match tally.repeated.is_empty() {
            true => Known { repeated, tally: Some(Arc::new(tally)), batches },
            false => Known { repeated: Arc::new(tally.repeated), ..Known::default() },
        };
        self.known().insert(table.name.clone(), known);
        Ok(())
    }

    fn known(&self) -> MutexGuard<'_, HashMap<String, Known>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
