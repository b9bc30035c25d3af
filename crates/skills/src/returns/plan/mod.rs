//! The definitions that are in force on one reporting date, cell by cell, and what is left for a person to choose.

mod binding;
mod cells;
mod choices;
mod relations;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use countersign_core::{Date, Wording};
use countersign_rules::{Order, Problem};
use indexmap::{IndexMap, IndexSet};

pub(super) use self::binding::{Bound, Target};
pub(super) use self::choices::{Choice, EDITION, Setting};
pub(super) use self::relations::Test;
use super::definitions::{Definitions, Filter, Tie, Version};

/// As many dates and answers as are tried when definitions are loaded.
const MOST_PROBES: usize = 200;

#[derive(Debug)]
pub(super) struct Plan<'d> {
    pub definitions: &'d Definitions,
    pub setting: Setting,
    pub sheets: IndexMap<&'d str, Sheet<'d>>,
    /// In the forms' order.
    pub cells: IndexMap<String, Cell<'d>>,
    pub tests: Vec<Test<'d>>,
    pub ties: Vec<&'d Tie>,
}

/// A form as it stands on the date.
#[derive(Debug)]
pub(super) struct Sheet<'d> {
    pub name: &'d str,
    pub columns: Vec<&'d str>,
    pub rows: Vec<&'d str>,
}

#[derive(Debug)]
pub(super) struct Cell<'d> {
    pub form: &'d str,
    pub row: &'d str,
    pub column: Option<&'d str>,
    pub decimals: u32,
    pub source: Wording,
    /// Those of its row and its column that are in force.
    pub versions: Vec<&'d Version>,
    pub span: Range<usize>,
    pub work: Work,
}

#[derive(Debug)]
pub(super) enum Work {
    /// With no amount, the rows are counted.
    Sum {
        table: String,
        amount: Option<String>,
        filters: Vec<Arc<Filter>>,
    },
    Filed {
        table: String,
        blank_is_zero: bool,
    },
    Formula(Bound),
    /// It waits for the choice with this id.
    Open(String),
}

#[derive(Debug)]
pub(super) enum Refusal {
    Faults(Vec<Problem>),
    /// What a person asked for is not on offer.
    Request(String),
}

impl<'d> Plan<'d> {
    pub(super) fn new(definitions: &'d Definitions, period: Date, choices: &str) -> Result<Self, Refusal> {
        let setting = Setting::new(definitions, period, choices).map_err(Refusal::Request)?;
        let (sheets, cells, tests, ties) = Default::default();
        let mut plan = Self { definitions, setting, sheets, cells, tests, ties };
        if plan.setting.edition.is_none() {
            return Ok(plan);
        }
        let mut faults = Vec::new();
        plan.add_cells(&mut faults).map_err(Refusal::Request)?;
        plan.add_controls(&mut faults);
        plan.setting.refuse_unused().map_err(Refusal::Request)?;
        faults.extend(plan.order().cycles.iter().filter_map(|cycle| plan.cycle(cycle)));
        if faults.is_empty() { Ok(plan) } else { Err(Refusal::Faults(faults)) }
    }

    /// Plans for each day on which something changes, and for each answer, so that no fault waits for its day.
    pub(super) fn probe(definitions: &Definitions) -> Result<(), String> {
        let lines =
            definitions.forms.values().flat_map(|form| form.rows.values().chain(form.columns.values()));
        let versions = lines.flat_map(|line| &line.versions).flat_map(|version| &version.when);
        let controls = definitions.relations.iter().map(|relation| &relation.response.when);
        let whens = definitions.editions.values().chain(versions).chain(controls);
        let dates: BTreeSet<Date> = whens.flat_map(|when| [when.from, when.until]).flatten().collect();
        let dates = if dates.is_empty() { BTreeSet::from([Date::MAX]) } else { dates };
        let answers = definitions.questions.iter().flat_map(|(id, question)| {
            let others = question.options.keys().filter(|option| question.proposed.as_ref() != Some(option));
            others.map(move |option| format!("{id}={option}"))
        });
        let answers: Vec<String> = std::iter::once(String::new()).chain(answers).collect();
        let probes = answers.iter().flat_map(|choices| dates.iter().map(move |date| (*date, choices)));
        probes.take(MOST_PROBES).try_for_each(|(date, choices)| match Plan::new(definitions, date, choices) {
            Err(Refusal::Faults(problems)) => Err(definitions.explain(problems)),
            Ok(_) | Err(Refusal::Request(_)) => Ok(()),
        })
    }

    /// Positions in `cells`, each after those that its formula reads.
    pub(super) fn order(&self) -> Order {
        let needs = |cell: &Cell| cell.operands().filter_map(|key| self.cells.get_index_of(key)).collect();
        Order::of(&self.cells.values().map(needs).collect::<Vec<_>>())
    }

    fn cycle(&self, cycle: &[usize]) -> Option<Problem> {
        let names = Order::describe(cycle, |index| Some(self.cells.get_index(index)?.0.as_str()));
        let (_, first) = self.cells.get_index(*cycle.first()?)?;
        Some(Problem::new(&first.span, format!("these formulas need each other: {names}")))
    }

    /// Keeps these forms, every check that touches them, and whatever else those need.
    pub(super) fn narrow(&mut self, forms: &[String]) -> Result<(), String> {
        if let Some(stray) = forms.iter().find(|form| !self.sheets.contains_key(form.as_str())) {
            let known: Vec<_> = self.sheets.keys().copied().collect();
            return Err(format!("there is no form `{stray}`: the return has {}", known.join(", ")));
        }
        self.sheets.retain(|name, _| forms.iter().any(|form| form == name));
        let asked = self.cells.iter().filter(|(_, cell)| self.sheets.contains_key(cell.form));
        let mut kept: IndexSet<String> = asked.map(|(key, _)| key.clone()).collect();
        self.tests.retain(|test| test.operands().any(|key| kept.contains(key)));
        kept.extend(self.tests.iter().flat_map(Test::operands).cloned());
        self.keep(kept);
        Ok(())
    }

    /// Drops every cell but these, and those that their formulas read.
    pub(super) fn keep(&mut self, mut kept: IndexSet<String>) {
        for index in 0..self.cells.len() + kept.len() {
            let cell = kept.get_index(index).and_then(|key| self.cells.get(key));
            kept.extend(cell.into_iter().flat_map(Cell::operands).cloned());
        }
        self.cells.retain(|key, _| kept.contains(key));
    }

    /// Whether the cell is defined as it is because a person chose so.
    pub(super) fn is_chosen(&self, Cell { form, row, column, versions, .. }: &Cell) -> bool {
        let lines = [format!("{form}:{row}"), format!("{form}:.{}", column.unwrap_or_default())];
        let questions = versions.iter().flat_map(|version| &version.when).flat_map(|when| &when.choice);
        let mut ids = lines.iter().chain(questions.map(|(id, _)| id)).map(String::as_str).chain([EDITION]);
        ids.any(|id| self.setting.choices.get(id).is_some_and(|choice| choice.by_person))
    }

    pub(super) fn version_name(&self, version: &Version) -> String {
        version.name.as_ref().or(self.setting.edition.as_ref()).cloned().unwrap_or_default()
    }
}

impl Cell<'_> {
    /// The cells of this period that its formula reads.
    pub(super) fn operands(&self) -> impl Iterator<Item = &String> {
        let formula = if let Work::Formula(bound) = &self.work { Some(bound) } else { None };
        formula.into_iter().flat_map(Bound::operands)
    }
}

impl Refusal {
    pub(super) fn explain(self, definitions: &Definitions) -> String {
        match self {
            Self::Faults(problems) => definitions.explain(problems),
            Self::Request(message) => message,
        }
    }
}

pub(super) fn key(form: &str, row: &str, column: Option<&str>) -> String {
    column.map_or_else(|| format!("{form}:{row}"), |column| format!("{form}:{row}.{column}"))
}
