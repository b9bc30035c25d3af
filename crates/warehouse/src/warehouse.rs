//! A catalogue with its files.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use countersign_core::{Date, Decimal, FileRef, Record, Value};
use countersign_documents::Reader;
use countersign_tools::Files;
use datafusion::arrow::array::{Array, AsArray, RecordBatch};
use datafusion::arrow::datatypes::UInt64Type;
use indexmap::IndexMap;

use crate::catalogue::{OTHER_COLUMNS, Table};
use crate::contract::{Tally, Terms};
use crate::error::{Error, Result};
use crate::groups::{Group, Groups, Row};
use crate::place::{RowPlace, source_and_row};
use crate::query::{Engine, Tables};
use crate::report::Report;
use crate::schema::Catalogue;
use crate::source::Sorter;
use crate::sql::{Layer, Model};
use crate::{survey, values};

#[derive(Clone)]
pub struct Inputs {
    pub files: Vec<FileRef>,
    /// Each takes the place of all the `files` of its table.
    pub replacements: Vec<FileRef>,
    pub store: Arc<dyn Files>,
    /// Reads workbooks.
    pub reader: Reader,
    /// The reporting date.
    pub as_of: Option<Date>,
    pub parameters: Record,
    pub grant: Option<String>,
    /// For test cases: absent columns are blank, and required values, dates and control totals go unchecked.
    pub lenient: bool,
}

/// Every call blocks, and gives the same result whatever the order of the rows.
pub struct Warehouse {
    engine: Arc<Engine>,
    grant: Option<String>,
    /// The tables that queries have needed.
    needed: Mutex<HashSet<String>>,
}

impl Warehouse {
    /// Gives each file to its table. No row is checked until a query needs it.
    pub fn open(catalogue: &Catalogue, inputs: Inputs) -> Result<Self> {
        let Inputs { files, replacements, store, reader, as_of, parameters, grant, lenient } = inputs;
        let declared = catalogue.model.declared.clone();
        let model = Arc::new(Model::plan(declared.clone(), as_of, parameters)?);
        let sources =
            Sorter { declared: &declared, store: &*store, reader: &reader }.sort(&files, &replacements);
        let terms = Terms { sources, store, as_of, parameters: model.parameters.clone(), lenient };
        Ok(Self {
            engine: Arc::new(Engine::new(model, Tables::new(declared, terms))),
            grant,
            needed: Mutex::default(),
        })
    }

    /// Sums `amounts` by `keys`, in one pass, with the `keep` largest rows of each sum. Each key and amount is
    /// a column or an expression. With no keys there is one group, unless there are no rows.
    pub fn group(&self, from: &str, keys: &[&str], amounts: &[&str], keep: usize) -> Result<Vec<Group>> {
        let (query, shows_keys) = self.prepare(from, &[keys, amounts].concat())?;
        let positions = |start, count| (start..start + count).collect();
        let gather = || {
            let mut groups = Groups::new(
                &query.schema,
                positions(0, keys.len()),
                positions(keys.len(), amounts.len()),
                keep,
            )?;
            self.engine.run(&query, |batch| groups.add(batch))?;
            Ok::<_, Error>(groups)
        };
        let mut groups = gather()?;
        // Keys are known to repeat only once all have been seen.
        if !self.tables_of(from).iter().all(|table| self.engine.tables.is_settled(&table.name)) {
            groups = gather()?;
        }
        self.tables_of(from).iter().try_for_each(|table| self.usable(table).map(drop))?;
        let mut groups = groups.finish(|id| self.place(id))?;
        if !shows_keys {
            let totals = groups.iter_mut().flat_map(|group| &mut group.totals);
            totals.flat_map(|total| &mut total.largest).for_each(|row| row.key.clear());
        }
        Ok(groups)
    }

    /// Streams every row, with these columns or expressions. A row's amount is zero.
    pub fn each_row(
        &self,
        from: &str,
        columns: &[&str],
        mut visit: impl FnMut(Row, Vec<Value>) + Send,
    ) -> Result<()> {
        let (query, shows_keys) = self.prepare(from, columns)?;
        self.tables_of(from).iter().try_for_each(|table| self.usable(table).map(drop))?;
        let (blank, width) = (Value::missing("value"), query.schema.fields().len());
        self.engine.run(&query, |batch: &RecordBatch| {
            let (ids, keys) =
                (batch.column(width).as_primitive::<UInt64Type>(), batch.column(width + 1).as_string_view());
            for (row, (id, key)) in ids.iter().zip(keys).enumerate() {
                let value = |column: &Arc<dyn Array>| {
                    Ok(values::value(column, row)?.unwrap_or_else(|| blank.clone()))
                };
                let values = batch.columns().iter().take(columns.len()).map(value).collect::<Result<_>>()?;
                let key = key.filter(|_| shows_keys).unwrap_or_default().into();
                visit(Row { place: id.and_then(|id| self.place(id)), amount: Decimal::ZERO, key }, values);
            }
            Ok(())
        })
    }

    /// The row with this key, from a table that has `other_columns`. Every value has a `read` origin. A blank
    /// is missing, what is withheld or unreadable is unsettled, and a column that no file has is absent.
    pub fn record(&self, table: &str, key: &[&str]) -> Result<Option<Record>> {
        let ((table, tally), mut record) = (self.wide(table)?, Record::new());
        let found = tally.wide.iter().filter(|part| {
            let source = self.engine.tables.terms.sources.get(part.source);
            source.is_some_and(|source| part.fill(&mut record, table, source, key))
        });
        let wanted = if table.layout.side_by_side { tally.wide.len().max(1) } else { 1 };
        Ok((found.count() >= wanted).then_some(record))
    }

    /// By heading, for a table that has `other_columns`.
    pub fn captions(&self, table: &str) -> Result<IndexMap<String, String>> {
        Ok(self.wide(table)?.1.wide.iter().flat_map(|part| part.captions()).collect())
    }

    /// Covers the tables and layers that queries have needed, and reads only what they have not.
    pub fn report(&self) -> Result<Report> {
        survey::report(&self.engine, &self.needed.lock().unwrap_or_else(PoisonError::into_inner), true)
    }

    /// Checks every file, and each layer whose tables were all given. With `complete`, a table that was not
    /// given is a defect.
    pub fn check(&self, complete: bool) -> Result<Report> {
        survey::check(&self.engine, complete)
    }

    fn prepare(&self, from: &str, columns: &[&str]) -> Result<(Arc<Layer>, bool)> {
        let (query, tables) = (self.engine.model.query(from, columns)?, self.tables_of(from));
        tables.iter().try_for_each(|table| self.allow(&table.name, None))?;
        self.engine
            .model
            .sources(&query)
            .iter()
            .try_for_each(|(table, column)| self.allow(table, Some(column)))?;
        self.needed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(tables.iter().map(|it| it.name.clone()));
        // A large table is checked along with the query, and none is begun while a small one is unusable.
        let mut small = tables.iter().filter(|table| self.engine.tables.is_small(&table.name));
        small.try_for_each(|table| self.usable(table).map(drop))?;
        let shows_key = |table: &&Arc<Table>| {
            table.names(&table.key).iter().all(|key| self.allow(&table.name, Some(key)).is_ok())
        };
        Ok((Arc::new(query), tables.iter().all(shows_key)))
    }

    fn wide(&self, name: &str) -> Result<(&Table, Arc<Tally>)> {
        let table = self.engine.model.declared.tables.get(name).filter(|table| table.other_columns.is_some());
        let table =
            table.ok_or_else(|| Error::query(format!("no table with `other_columns` is called `{name}`")))?;
        self.allow(name, Some(OTHER_COLUMNS))?;
        self.needed.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
        Ok((table, self.usable(table)?))
    }

    fn allow(&self, table: &str, column: Option<&str>) -> Result<()> {
        let grants = &self.engine.model.declared.grants;
        let Some(name) = &self.grant else {
            return if grants.is_empty() {
                Ok(())
            } else {
                Err(Error::Denied("the catalogue has grants, and none was named".into()))
            };
        };
        let grant = grants.get(name).ok_or_else(|| Error::Denied(format!("no grant is called `{name}`")))?;
        match grant.get(table) {
            Some(columns) if column.is_none_or(|column| columns.iter().any(|granted| granted == column)) => {
                Ok(())
            }
            _ => Err(Error::Denied(format!(
                "the grant `{name}` does not cover {table}.{}",
                column.unwrap_or("*")
            ))),
        }
    }

    fn usable(&self, table: &Table) -> Result<Arc<Tally>> {
        let tally = self.engine.tables.tally(table)?;
        tally
            .unusable
            .clone()
            .map_or(Ok(tally), |cause| Err(Error::Unusable { table: table.name.clone(), cause }))
    }

    fn tables_of(&self, relation: &str) -> Vec<&Arc<Table>> {
        let model = &self.engine.model;
        model.beneath(relation).iter().filter_map(|name| model.declared.tables.get(name)).collect()
    }

    fn place(&self, id: u64) -> Option<RowPlace> {
        let (source, row) = source_and_row(id);
        Some(self.engine.tables.terms.sources.get(source)?.place(row))
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inputs")
            .field("files", &self.files)
            .field("as_of", &self.as_of)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Warehouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Warehouse").field("grant", &self.grant).finish_non_exhaustive()
    }
}
