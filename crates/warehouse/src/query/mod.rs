//! Runs layers as a chain of streams, so that a large table is read once and never held.
//!
//! Each layer is a `plan` of its own. It takes rows from a `feed`, and its `sieve` accounts for what comes
//! out. At the bottom, `tables` checks the contracts on other threads.

mod feed;
mod plan;
mod sieve;
mod tables;

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use datafusion::arrow::array::RecordBatch;
use datafusion::execution::{SessionState, SessionStateBuilder};
use datafusion::physical_plan::execute_stream;
use datafusion::prelude::SessionConfig;
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};

use self::sieve::{Sieve, Sifted};
pub(crate) use self::tables::Tables;
use crate::error::{Error, Result};
use crate::sql::{Layer, Model};

/// Planning and running both recurse through every layer. Only what they touch is ever in memory.
const STACK_BYTES: usize = 256 << 20;
const BATCH_ROWS: usize = 4096;

type Rows = BoxStream<'static, Result<RecordBatch>>;

pub(crate) struct Engine {
    pub model: Arc<Model>,
    pub tables: Arc<Tables>,
    session: SessionState,
    sifted: Mutex<HashMap<String, Sifted>>,
}

impl Engine {
    pub(crate) fn new(model: Arc<Model>, tables: Tables) -> Self {
        let mut config = SessionConfig::new().with_target_partitions(1).with_batch_size(BATCH_ROWS);
        let optimizer = &mut config.options_mut().optimizer;
        (optimizer.join_reordering, optimizer.enable_join_dynamic_filter_pushdown) = (false, false);
        let session = SessionStateBuilder::new().with_config(config).build();
        Self { model, tables: Arc::new(tables), session, sifted: Mutex::default() }
    }

    /// Gives `visit` all the layer's columns, and then the hidden ones.
    pub(crate) fn run(
        self: &Arc<Self>,
        layer: &Arc<Layer>,
        mut visit: impl FnMut(&RecordBatch) -> Result<()> + Send,
    ) -> Result<()> {
        let work = || {
            tokio::runtime::Builder::new_current_thread().build().map_err(Error::query)?.block_on(async {
                let mut rows = self.layer(layer, (0..layer.schema.fields().len()).collect()).await?;
                while let Some(batch) = rows.try_next().await? {
                    visit(&batch)?;
                }
                Ok(())
            })
        };
        thread::scope(|scope| {
            let running = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            running.map_err(Error::query)?.join().map_err(|_| Error::query("the query crashed"))?
        })
    }

    /// What became of a layer's rows, if it has been read to its end.
    pub(crate) fn sifted(&self, layer: &str) -> Option<Sifted> {
        self.sifted.lock().unwrap_or_else(PoisonError::into_inner).get(layer).cloned()
    }

    fn keep(&self, layer: &str, sifted: Sifted) {
        self.sifted.lock().unwrap_or_else(PoisonError::into_inner).insert(layer.into(), sifted);
    }

    /// At least these columns and the hidden ones.
    async fn rows(self: &Arc<Self>, relation: &str, wanted: Vec<usize>) -> Result<Rows> {
        match (self.model.declared.tables.get(relation), self.model.layers.get(relation)) {
            // Waiting for a batch blocks the thread, on which nothing else runs.
            (Some(table), _) => Ok(stream::iter(self.tables.batches(table)).boxed()),
            (_, Some(layer)) => self.layer(layer, wanted).await,
            _ => Err(Error::unknown(relation)),
        }
    }

    async fn layer(self: &Arc<Self>, layer: &Arc<Layer>, wanted: Vec<usize>) -> Result<Rows> {
        let mut pending = VecDeque::new();
        for (position, select) in layer.selects.iter().enumerate() {
            let (plan, fed) = plan::build(self, layer, select, &wanted)?;
            let plan = self.session.create_physical_plan(&plan).await?;
            pending.push_back((position, execute_stream(plan, self.session.task_ctx())?, fed));
        }
        let sieve = Sieve::new(self.clone(), layer.clone(), wanted.len() + 2);
        let rows = stream::try_unfold((pending, sieve), |(mut pending, mut sieve)| async move {
            while let Some((position, rows, fed)) = pending.front_mut() {
                if let Some(batch) = rows.try_next().await? {
                    return Ok(Some((sieve.sift(*position, &batch)?, (pending, sieve))));
                }
                sieve.end_select(*position, fed.load(Ordering::Relaxed));
                pending.pop_front();
            }
            sieve.finish().map(|()| None)
        });
        Ok(rows.boxed())
    }
}
