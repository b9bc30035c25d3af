//! Follows columns down through the layers to the tables.

use std::collections::BTreeSet;

use countersign_core::Type;
use datafusion::arrow::datatypes::DataType;
use indexmap::IndexSet;

use super::layer::Read;
use super::{Layer, Model};

/// How one column is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    pub relation: String,
    pub column: String,
    /// Empty for a table's own column.
    pub formula: String,
    /// Relations, each with a column.
    pub reads: Vec<(String, String)>,
}

impl Model {
    fn derivation(&self, (relation, column): &Read) -> Derivation {
        let layer =
            self.layers.get(relation).and_then(|layer| Some((layer, layer.schema.index_of(column).ok()?)));
        let (formulas, reads) =
            layer.map_or_else(Default::default, |(layer, position)| made_from(layer, position));
        Derivation {
            relation: relation.clone(),
            column: column.clone(),
            formula: Vec::from_iter(formulas).join(" UNION ALL "),
            reads: Vec::from_iter(reads),
        }
    }

    /// These columns and all that they are made from, the nearest first.
    pub(crate) fn lineage(&self, columns: impl IntoIterator<Item = Read>) -> Vec<Derivation> {
        let (mut seen, mut found) = (IndexSet::<Read>::from_iter(columns), Vec::new());
        while let Some(next) = seen.get_index(found.len()) {
            let derivation = self.derivation(next);
            seen.extend(derivation.reads.iter().cloned());
            found.push(derivation);
        }
        found
    }

    /// A relation and all that it rests on, the nearest first.
    pub(crate) fn beneath(&self, relation: &str) -> IndexSet<String> {
        let (mut seen, mut position) = (IndexSet::from([relation.to_owned()]), 0);
        while let Some(next) = seen.get_index(position) {
            let scans = self.layers.get(next).into_iter().flat_map(|layer| layer.scans());
            seen.extend(scans.map(|scan| scan.relation.clone()));
            position += 1;
        }
        seen
    }

    /// Every column of a table that can bear on a query's result.
    pub(crate) fn sources(&self, query: &Layer) -> Vec<Read> {
        let shown = (0..query.schema.fields().len()).flat_map(|position| made_from(query, position).1);
        let beneath = query.scans().flat_map(|scan| self.beneath(&scan.relation));
        let deciding = beneath.filter_map(|name| self.layers.get(&name)).flat_map(|layer| layer.deciding());
        let all = self.lineage(shown.chain(deciding)).into_iter().map(|found| (found.relation, found.column));
        all.filter(|(relation, _)| self.declared.tables.contains_key(relation)).collect()
    }

    /// A column that repeats one with a code list has its labels.
    pub(crate) fn type_of(&self, relation: &str, column: &str, data_type: &DataType) -> Type {
        match data_type {
            DataType::Utf8View => self.labels(relation, column).unwrap_or(Type::Text),
            DataType::Decimal128(..) => Type::Number,
            DataType::Date32 => Type::Date,
            DataType::Boolean => Type::Boolean,
            _ => Type::Any,
        }
    }

    fn labels(&self, relation: &str, column: &str) -> Option<Type> {
        if let Some(table) = self.declared.tables.get(relation) {
            return table.columns.iter().find(|listed| listed.name == column)?.labels();
        }
        let layer = self.layers.get(relation)?;
        let position = layer.schema.index_of(column).ok()?;
        let each = layer.selects.iter().map(|select| {
            select.copies(position).and_then(|(relation, column)| self.labels(&relation, &column))
        });
        each.reduce(|first, next| first.filter(|first| Some(first) == next.as_ref()))?
    }
}

fn made_from(layer: &Layer, position: usize) -> (IndexSet<String>, BTreeSet<Read>) {
    let formulas = layer.selects.iter().filter_map(|select| select.formula(position));
    (formulas.collect(), layer.selects.iter().flat_map(|select| select.reads(position)).collect())
}
