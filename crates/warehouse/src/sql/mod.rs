//! Plans the layers. Nothing here reads data.
//!
//! `planner` parses, `functions` and `guards` keep the arithmetic exact, `layer` keeps every row
//! accountable, and `lineage` follows columns down through the plans.

mod depth;
mod functions;
mod guards;
mod layer;
mod lineage;
mod planner;

use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::{Date, Record, Value};
use datafusion::arrow::datatypes::SchemaRef;
use datafusion::sql::sqlparser::ast::Ident;
use indexmap::IndexMap;

pub(crate) use self::functions::{convert, scale_of};
pub(crate) use self::layer::{Layer, Lookup, Scan, Select};
pub use self::lineage::Derivation;
use self::planner::{Planner, parse_expression, parse_query, relations};
use crate::catalogue::Declared;
use crate::error::{Error, Result};

const MOST_DEPTH: usize = 64;
/// A layer is worked out anew wherever it is read, so layers that each read the last one twice double the work.
const MOST_SCANS: usize = 512;
/// The parameter that holds the reporting date.
pub(crate) const AS_OF: &str = "as_of";
/// The name of the layer that a query makes.
pub(crate) const QUERY: &str = "#query";

/// A catalogue with its layers planned, for one set of parameters.
#[derive(Debug)]
pub(crate) struct Model {
    pub declared: Arc<Declared>,
    pub parameters: Record,
    /// Each comes after those that it reads.
    pub layers: IndexMap<String, Arc<Layer>>,
}

impl Model {
    /// `given` replaces the defaults of the parameters.
    pub(crate) fn plan(declared: Arc<Declared>, as_of: Option<Date>, given: Record) -> Result<Self> {
        let mut parameters = declared.parameters.clone();
        parameters.extend(given);
        parameters.insert(AS_OF.into(), as_of.map_or_else(|| Value::missing(AS_OF), Value::from));
        let mut model = Self { declared: declared.clone(), parameters, layers: IndexMap::new() };
        declared.layers.keys().try_for_each(|name| model.add(name, &mut Vec::new()))?;
        let mut costs = HashMap::new();
        for (name, layer) in &model.layers {
            let below = layer.scans().map(|scan| costs.get(&scan.relation).copied().unwrap_or((0, 0)));
            let (depth, scans) = below.fold((0, 0), |(depth, scans), below: (usize, usize)| {
                (depth.max(below.0 + 1), scans + below.1 + 1)
            });
            if depth > MOST_DEPTH || scans > MOST_SCANS {
                return Err(too_deep(name));
            }
            costs.insert(name, (depth, scans));
        }
        Ok(model)
    }

    fn add(&mut self, name: &str, waiting: &mut Vec<String>) -> Result<()> {
        let (declared, path) = (self.declared.clone(), format!("layers.{name}"));
        let Some(view) = declared.layers.get(name).filter(|_| !self.layers.contains_key(name)) else {
            return Ok(());
        };
        if waiting.iter().any(|other| other == name) {
            return Err(
                Error::query(format!("it reads itself: {} -> {name}", waiting.join(" -> "))).at(&path)
            );
        } else if waiting.len() >= MOST_DEPTH {
            return Err(too_deep(waiting.first().map_or(name, String::as_str)));
        }
        let query = parse_query(&view.sql).map_err(|error| error.at(&path))?;
        waiting.push(name.into());
        relations(&query).iter().try_for_each(|below| self.add(below, waiting))?;
        waiting.pop();
        let layer = self.with_planner(|planner| Layer::plan(name, &query, &view.rules, planner));
        self.layers.insert(name.into(), Arc::new(layer.map_err(|error| error.at(&path))?));
        Ok(())
    }

    fn with_planner<T>(&self, work: impl FnOnce(&Planner<'_>) -> T) -> T {
        work(&Planner::new(&|name| self.schema(name), &self.parameters))
    }

    pub(crate) fn schema(&self, relation: &str) -> Option<SchemaRef> {
        let table = self.declared.tables.get(relation).filter(|table| !table.layout.side_by_side);
        table.map(|table| table.schema()).or_else(|| Some(self.layers.get(relation)?.schema.clone()))
    }

    /// A layer of these columns, each of which is a name or an expression.
    pub(crate) fn query(&self, from: &str, columns: &[&str]) -> Result<Layer> {
        let schema = self.schema(from).ok_or_else(|| Error::unknown(from))?;
        let quoted = |name: &str| Ident::with_quote('"', name).to_string();
        let mut items = vec![];
        for (position, column) in columns.iter().enumerate() {
            let is_name = schema.index_of(column).is_ok();
            let sql = if is_name { quoted(column) } else { parse_expression(column)?.to_string() };
            items.push(format!("{sql} AS c{position}"));
        }
        let list = if items.is_empty() { "true AS nothing".into() } else { items.join(", ") };
        let query = parse_query(&format!("SELECT {list} FROM {}", quoted(from)))?;
        let layer = self.with_planner(|planner| Layer::plan(QUERY, &query, &[], planner))?;
        match layer.selects.iter().any(|select| select.summary.is_some()) {
            true => Err(Error::query("give what is to be added up, without SUM or COUNT")),
            false => Ok(layer),
        }
    }
}

fn too_deep(layer: &str) -> Error {
    Error::query(format!(
        "it rests on more than {MOST_DEPTH} layers, or on more than {MOST_SCANS} readings of them"
    ))
    .at(&format!("layers.{layer}"))
}
