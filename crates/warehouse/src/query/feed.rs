//! Hands a table's or a layer's rows to the plan above it, numbered and counted.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use datafusion::arrow::array::{RecordBatch, RecordBatchOptions, UInt64Array};
use datafusion::arrow::datatypes::{DataType, Field, Schema, SchemaRef};
use datafusion::catalog::{Session, TableProvider};
use datafusion::common::{Result, exec_datafusion_err};
use datafusion::execution::{SendableRecordBatchStream, TaskContext};
use datafusion::logical_expr::{Expr, TableType};
use datafusion::physical_plan::ExecutionPlan;
use datafusion::physical_plan::stream::RecordBatchStreamAdapter;
use datafusion::physical_plan::streaming::{PartitionStream, StreamingTableExec};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::Engine;
use crate::place::hidden_fields;

/// The row's position in this feed. Two rows out of a join that share it were one.
pub(super) const SEQUENCE: &str = "#sequence";

/// A plan sees nothing of what lies below a feed, so no optimiser can move work across a layer's checks.
pub(super) struct Feed {
    engine: Arc<Engine>,
    relation: String,
    /// How many of the fields are the relation's own.
    own: usize,
    schema: SchemaRef,
    pub count: Arc<AtomicU64>,
}

impl Feed {
    pub(super) fn new(engine: &Arc<Engine>, relation: &str, own: &Schema) -> Self {
        let hidden = hidden_fields().into_iter().chain([Field::new(SEQUENCE, DataType::UInt64, true)]);
        let schema =
            Schema::new(own.fields().iter().cloned().chain(hidden.map(Arc::new)).collect::<Vec<_>>());
        let (engine, own) = (engine.clone(), own.fields().len());
        Self { engine, relation: relation.into(), own, schema: Arc::new(schema), count: Arc::default() }
    }
}

#[async_trait]
impl TableProvider for Feed {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    fn table_type(&self) -> TableType {
        TableType::View
    }

    async fn scan(
        &self,
        _: &dyn Session,
        projection: Option<&[usize]>,
        _: &[Expr],
        _: Option<usize>,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        let wanted = projection.map_or_else(|| (0..self.schema.fields().len()).collect(), <[usize]>::to_vec);
        let schema = Arc::new(self.schema.project(&wanted)?);
        let own = wanted.into_iter().filter(|column| *column < self.own).collect();
        let (rows, count, shape) =
            (self.engine.rows(&self.relation, own).await?, self.count.clone(), schema.clone());
        let numbered = rows.map_err(Into::into).map(move |batch: Result<RecordBatch>| {
            let batch = batch?;
            let rows = batch.num_rows();
            let first = count.fetch_add(rows as u64, Ordering::Relaxed);
            let sequence = || Arc::new(UInt64Array::from_iter_values(first..first + rows as u64)) as _;
            let columns = shape
                .fields()
                .iter()
                .map(|field| batch.column_by_name(field.name()).cloned().unwrap_or_else(sequence));
            let options = RecordBatchOptions::new().with_row_count(Some(rows));
            Ok(RecordBatch::try_new_with_options(shape.clone(), columns.collect(), &options)?)
        });
        let rows = Box::pin(RecordBatchStreamAdapter::new(schema.clone(), numbered));
        let once = Once { schema: schema.clone(), rows: Mutex::new(Some(rows)) };
        Ok(Arc::new(StreamingTableExec::try_new(schema, vec![Arc::new(once)], None, [], false, None)?))
    }
}

struct Once {
    schema: SchemaRef,
    rows: Mutex<Option<SendableRecordBatchStream>>,
}

impl PartitionStream for Once {
    fn schema(&self) -> &SchemaRef {
        &self.schema
    }

    fn execute(&self, _: Arc<TaskContext>) -> SendableRecordBatchStream {
        self.rows.lock().ok().and_then(|mut rows| rows.take()).unwrap_or_else(|| {
            let refusal = stream::iter([Err(exec_datafusion_err!("a plan read its rows twice"))]);
            Box::pin(RecordBatchStreamAdapter::new(self.schema.clone(), refusal))
        })
    }
}

impl fmt::Debug for Feed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Feed").field(&self.relation).finish()
    }
}

impl fmt::Debug for Once {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Once").finish_non_exhaustive()
    }
}
