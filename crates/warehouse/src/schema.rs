//! What can be asked of a catalogue with no data.

use std::sync::Arc;

use countersign_core::{Record, Type, Value, Wording};

use crate::catalogue::{Declared, Effect, Extract, Rule, Stewardship};
use crate::error::Result;
use crate::sql::{Derivation, Model};

/// A catalogue that has been checked whole, its SQL included. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub(crate) model: Arc<Model>,
}

impl Catalogue {
    pub fn from_value(value: &Value) -> Result<Self> {
        Ok(Self { model: Arc::new(Model::plan(Arc::new(Declared::read(value)?), None, Record::new())?) })
    }

    /// None if no table or layer has this name.
    pub fn columns(&self, relation: &str) -> Option<Vec<(String, Type)>> {
        let schema = self.model.schema(relation)?;
        let typed = |name: &String, data_type| (name.clone(), self.model.type_of(relation, name, data_type));
        Some(schema.fields().iter().map(|field| typed(field.name(), field.data_type())).collect())
    }

    /// The title of a table's column, and who answers for it.
    pub fn about(&self, table: &str, column: &str) -> Option<(&Wording, &Stewardship)> {
        let column =
            self.model.declared.tables.get(table)?.columns.iter().find(|listed| listed.name == column)?;
        Some((&column.title, &column.stewardship))
    }

    /// Checks an expression on a relation's columns, and gives its type.
    pub fn type_of(&self, relation: &str, expression: &str) -> Result<Type> {
        let query = self.model.query(relation, &[expression])?;
        Ok(self.model.type_of(relation, expression, query.schema.field(0).data_type()))
    }

    /// How each column in an expression is made, and so on down to the tables, the nearest first.
    pub fn lineage(&self, relation: &str, expression: &str) -> Vec<Derivation> {
        let query = self.model.query(relation, &[expression]).into_iter();
        self.model.lineage(query.flat_map(|query| query.selects).flat_map(|select| select.reads(0)))
    }

    /// The tables that a relation rests on.
    pub fn tables_of(&self, relation: &str) -> Vec<String> {
        self.model
            .beneath(relation)
            .into_iter()
            .filter(|name| self.model.declared.tables.contains_key(name))
            .collect()
    }

    /// The rules that take rows out of a layer or those below it.
    pub fn exclusions(&self, relation: &str) -> Vec<Rule> {
        let beneath = self.model.beneath(relation);
        let rules = beneath
            .iter()
            .filter_map(|name| self.model.declared.layers.get(name))
            .flat_map(|view| &view.rules);
        rules.filter(|rule| rule.effect == Effect::Exclude).cloned().collect()
    }

    /// The queries of the tables that come from a database.
    pub fn extracts(&self) -> impl Iterator<Item = &Extract> {
        self.model.declared.tables.values().filter_map(|table| table.query.as_ref())
    }
}
