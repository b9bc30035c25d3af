//! The pack's words for each kind of document, and the facts that each can give.

use countersign_core::{Decimal, Type, Value, Wording};
use countersign_documents::{Column, Content};
use indexmap::IndexMap;
use serde::Deserialize;

use super::bank::BankWords;
use super::paper::{Legal, Mentions, Names};
use super::say::Sentences;

/// The kinds and facts that the code itself goes by.
pub(super) const BANK: &str = "bank";
pub(super) const STATEMENTS: &str = "statements";
pub(super) const BORROWER: &str = "borrower";
pub(super) const GUARANTORS: &str = "guarantors";
pub(super) const OWNERS: &str = "owners";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Dictionary {
    pub(super) facts: IndexMap<String, Fact>,
    pub(super) kinds: IndexMap<String, Kind>,
    pub(super) bank: BankWords,
    pub(super) legal_forms: Legal,
    /// The labels of what a form says about a party, other than its name.
    pub(super) particulars: Names<()>,
    pub(super) yes: Vec<String>,
    pub(super) no: Vec<String>,
    /// What stands for an amount of nothing, or for nobody.
    pub(super) nothing: Vec<String>,
    pub(super) totals: Vec<String>,
    pub(super) before_amounts: Mentions,
    /// What marks a unit as that of a whole document.
    pub(super) unit_notes: Mentions,
    pub(super) years: Mentions,
    pub(super) months: Mentions,
    /// A smaller amount with no unit or currency may be in thousands, and is asked about.
    pub(super) whole_from: Decimal,
    pub(super) wording: Sentences,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fact {
    pub(super) name: Wording,
    #[serde(rename = "type")]
    pub(super) shape: Shape,
    #[serde(default)]
    pub(super) options: IndexMap<String, Mentions>,
    /// Each document has its own, so they are not held against each other.
    #[serde(default)]
    pub(super) each: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Text,
    Names,
    Amount,
    Rate,
    Months,
    /// With no unit, such as a count of days.
    Number,
    Flag,
    Choice,
    Period,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Kind {
    pub(super) name: Wording,
    /// A file without one is incomplete.
    #[serde(default)]
    pub(super) expected: bool,
    /// It says who the borrower is, and may hold schedules.
    #[serde(default)]
    pub(super) leads: bool,
    /// Its figures run from the start of the year.
    #[serde(default)]
    pub(super) to_date: bool,
    #[serde(default)]
    pub(super) titles: Mentions,
    #[serde(default)]
    pub(super) fields: Vec<Field>,
    /// For a fact, the headings that give it by standing on a line of their own.
    #[serde(default)]
    pub(super) lines: IndexMap<String, Vec<String>>,
    #[serde(default)]
    pub(super) columns: IndexMap<String, ColumnEntry>,
    #[serde(default)]
    pub(super) totals: IndexMap<String, Total>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Field {
    pub(super) fact: String,
    pub(super) labels: Vec<String>,
    /// The value must stand under one of these headings, and only the first counts.
    #[serde(default)]
    pub(super) under: Vec<String>,
    /// It is added to the fact's other such fields.
    #[serde(default)]
    pub(super) adds: bool,
    /// Where a document has it, the fact's other fields there do not count.
    #[serde(default)]
    pub(super) prevails: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ColumnEntry {
    headings: Vec<String>,
    #[serde(default)]
    amount: bool,
    #[serde(default)]
    required: bool,
}

/// How a fact follows from a column: the sum of its amounts, or the list of its names.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Total {
    pub(super) of: String,
    /// Only the rows in which this column has one of `mentions`.
    #[serde(rename = "where")]
    pub(super) among: Option<String>,
    #[serde(default)]
    pub(super) mentions: Mentions,
}

impl Dictionary {
    pub(super) fn compile(source: &Value) -> Result<Self, String> {
        let compiled = source.parse::<Self>().map_err(|cause| cause.to_string()).and_then(Self::checked);
        compiled.map_err(|cause| format!("the borrower's dictionary: {cause}"))
    }

    fn checked(self) -> Result<Self, String> {
        if let Some(id) = [BANK, STATEMENTS].into_iter().find(|id| !self.kinds.contains_key(*id)) {
            return Err(format!("`kinds` must have `{id}`"));
        }
        for (id, kind) in &self.kinds {
            let mut facts =
                kind.fields.iter().map(|it| &it.fact).chain(kind.totals.keys()).chain(kind.lines.keys());
            if let Some(fact) = facts.find(|fact| !self.facts.contains_key(*fact)) {
                return Err(format!("`kinds.{id}` gives `{fact}`, which is not under `facts`"));
            }
            let mut columns = kind.totals.values().flat_map(|total| total.among.iter().chain([&total.of]));
            if let Some(column) = columns.find(|column| !kind.columns.contains_key(*column)) {
                return Err(format!(
                    "`kinds.{id}.totals` names `{column}`, which is not under its `columns`"
                ));
            }
        }
        Ok(self)
    }

    pub(super) fn is_nothing(&self, text: &str) -> bool {
        is_among(text, &self.nothing)
    }
}

pub(super) fn is_among(text: &str, words: &Vec<String>) -> bool {
    Names::new([((), words)]).get(text).is_some()
}

impl Kind {
    /// Each stands for its field's place in `fields`.
    pub(super) fn labels(&self) -> Names<usize> {
        Names::new(self.fields.iter().map(|field| &field.labels).enumerate())
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        let column = |(name, entry): (&String, &ColumnEntry)| {
            let content = if entry.amount { Content::Amount } else { Content::Text };
            let column = Column::new(name, content).in_any_currency();
            Column { headings: entry.headings.clone(), required: entry.required, ..column }
        };
        self.columns.iter().map(column).collect()
    }
}

impl Fact {
    pub(super) fn of_type(&self) -> Type {
        match self.shape {
            Shape::Text => Type::Text,
            Shape::Names => Type::list(Type::Text),
            Shape::Amount | Shape::Rate | Shape::Months | Shape::Number => Type::Number,
            Shape::Flag => Type::Boolean,
            Shape::Choice => Type::label(self.options.keys()),
            Shape::Period => Type::record([("from", Type::Date), ("to", Type::Date)]),
        }
    }
}
