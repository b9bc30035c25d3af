//! What each table must hold, how the layers build on the tables, and who may read what.

mod column;
mod control;
mod entry;
mod pattern;
mod table;

use std::sync::Arc;

use countersign_core::{Record, Value, Wording};
use indexmap::IndexMap;

pub use self::column::Stewardship;
use self::column::{CodeLists, Codes};
pub(crate) use self::column::{Column, Kind, WHOLE_DIGITS};
pub(crate) use self::control::Control;
use self::entry::Entry;
pub(crate) use self::pattern::Fit;
pub use self::table::Extract;
pub(crate) use self::table::{Layout, Table};
use crate::error::Result;

/// The catalogue as it is written. Its SQL has not been looked at.
#[derive(Debug)]
pub(crate) struct Declared {
    pub tables: IndexMap<String, Arc<Table>>,
    pub controls: IndexMap<String, Vec<Control>>,
    pub layers: IndexMap<String, View>,
    pub parameters: Record,
    /// For each grant, the columns of each table.
    pub grants: IndexMap<String, IndexMap<String, Vec<String>>>,
}

#[derive(Debug, Default)]
pub(crate) struct View {
    pub sql: String,
    /// Exclusions first, each kind in its written order.
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub layer: String,
    pub name: String,
    pub when: String,
    pub reason: Wording,
    pub(crate) effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Exclude,
    Flag { mandatory: bool },
}

impl Declared {
    pub(crate) fn read(value: &Value) -> Result<Self> {
        let root = Entry { path: String::new(), value: value.clone() };
        root.keys(&["codes", "parameters", "tables", "layers", "grants"])?;
        let lists: CodeLists = each(&root.at("codes"), |_, list| Codes::read(list))?.into_iter().collect();
        let tables = each(&root.at("tables"), |name, table| Table::read(name, table, &lists).map(Arc::new))?;
        let parameters = each(&root.at("parameters"), |_, parameter| Ok(parameter.value.clone()))?;
        let mut controls = IndexMap::new();
        for (name, table) in &tables {
            let entry = root.at("tables").at(name);
            if let Some((_, unknown)) = table.only.iter().find(|(_, name)| !parameters.contains_key(name)) {
                return Err(entry.at("only").fault(format!("`{unknown}` is not among the `parameters`")));
            }
            let listed = entry.at("controls").items();
            let read = listed.iter().map(|control| Control::read(control, table, &tables));
            controls.insert(name.clone(), read.collect::<Result<_>>()?);
        }
        let layers = each(&root.at("layers"), |name, layer| match tables.contains_key(name) {
            true => Err(layer.fault("a table has the same name")),
            false => View::read(name, layer),
        })?;
        let grants = each(&root.at("grants"), |_, grant| {
            each(grant, |name, columns| {
                granted(tables.get(name).ok_or_else(|| columns.fault("no such table"))?, columns)
            })
        })?;
        Ok(Self { tables, controls, layers, parameters, grants })
    }

    pub(crate) fn controls_of(&self, table: &str) -> &[Control] {
        self.controls.get(table).map_or(&[], Vec::as_slice)
    }
}

fn each<T>(entry: &Entry, read: impl Fn(&str, &Entry) -> Result<T>) -> Result<IndexMap<String, T>> {
    entry.entries()?.into_iter().map(|(name, entry)| read(&name, &entry).map(|read| (name, read))).collect()
}

/// Stands in a grant for the columns that a table does not list.
pub(crate) const OTHER_COLUMNS: &str = "*";

fn granted(table: &Table, columns: &Entry) -> Result<Vec<String>> {
    if columns.value.as_text() == Some("all") {
        let listed = table.columns.iter().map(|column| column.name.clone());
        return Ok(listed.chain([OTHER_COLUMNS.into()]).collect());
    }
    columns.items().iter().map(|column| table.named(column).and_then(|_| column.text())).collect()
}

impl View {
    fn read(layer: &str, entry: &Entry) -> Result<Self> {
        if let Some(sql) = entry.value.as_text() {
            return Ok(Self { sql: sql.into(), rules: Vec::new() });
        }
        entry.keys(&["sql", "exclude", "flag"])?;
        let mut rules: Vec<Rule> = Vec::new();
        for (key, known) in [("exclude", &["when", "reason"][..]), ("flag", &["when", "reason", "mandatory"])]
        {
            for (name, rule) in entry.at(key).entries()? {
                rule.keys(known)?;
                if rules.iter().any(|earlier| earlier.name == name) {
                    return Err(rule.fault("another rule of this layer has the same name"));
                }
                let flag = Effect::Flag { mandatory: rule.flag("mandatory", true)? };
                let effect = if key == "flag" { flag } else { Effect::Exclude };
                let (when, reason) = (rule.at("when").text()?, rule.wording("reason", &name)?);
                rules.push(Rule { layer: layer.into(), name, when, reason, effect });
            }
        }
        Ok(Self { sql: entry.at("sql").text()?, rules })
    }
}
