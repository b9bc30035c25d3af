//! Crosses the rows and columns in force into cells.

use std::sync::Arc;

use countersign_core::Wording;
use countersign_rules::Problem;
use indexmap::IndexMap;

use super::binding::Position;
use super::choices::dates;
use super::{Cell, Choice, Plan, Sheet, Work, key};
use crate::returns::definitions::{Form, Formula, Line, Method, Recipe, Version};

/// A line's version in force, or the id of the choice that it waits for.
type Chosen<'d> = Result<&'d Version, String>;

impl<'d> Plan<'d> {
    pub(super) fn add_cells(&mut self, faults: &mut Vec<Problem>) -> Result<(), String> {
        let mut formulas = Vec::new();
        for (name, form) in &self.definitions.forms {
            if self.setting.holds(&form.when) == Ok(false) {
                continue;
            }
            let columns = self.lines(&form.columns, |code| format!("{name}:.{code}"))?;
            let rows = self.lines(&form.rows, |code| format!("{name}:{code}"))?;
            for (code, row) in form.rows.iter().filter(|(code, _)| rows.contains_key(code.as_str())) {
                faults.extend(stray_column(form, row));
                let has =
                    |column: &str| row.columns.as_ref().is_none_or(|own| own.iter().any(|it| it == column));
                let across =
                    columns.iter().filter(|(column, _)| has(column)).map(|(column, it)| Some((*column, it)));
                for column in across.chain(form.columns.is_empty().then_some(None)) {
                    let position =
                        Position { form: name, row: Some(code), column: column.map(|(code, _)| code) };
                    let chosen: Vec<_> =
                        rows.get(code.as_str()).into_iter().chain(column.map(|(_, it)| it)).collect();
                    match self.add_cell(position, form, row, &chosen) {
                        Ok(formula) => formulas.extend(formula.map(|formula| (position, formula))),
                        Err(fault) => faults.push(fault),
                    }
                }
            }
            self.sheets.insert(
                name,
                Sheet { name, columns: columns.into_keys().collect(), rows: rows.into_keys().collect() },
            );
        }
        // A formula may name any cell, so it is bound once all are there.
        for (position, formula) in formulas {
            let own = key(position.form, position.row.unwrap_or_default(), position.column);
            match (self.bind(&formula, Some(position)), self.cells.get_mut(&own)) {
                (Ok(bound), Some(cell)) => {
                    (cell.span, cell.work) = (formula.span.clone(), Work::Formula(bound))
                }
                (Ok(_), None) => {}
                (Err(fault), _) => faults.push(fault),
            }
        }
        Ok(())
    }

    /// The lines that exist on the date. `id` names the choice between a line's versions.
    fn lines(
        &mut self,
        lines: &'d IndexMap<String, Line>,
        id: impl Fn(&str) -> String,
    ) -> Result<IndexMap<&'d str, Chosen<'d>>, String> {
        let mut chosen = IndexMap::new();
        for (code, line) in lines {
            if line.exists.iter().any(|when| self.setting.holds(when) != Ok(false)) {
                chosen.insert(code.as_str(), self.choose(line, &id(code))?);
            }
        }
        Ok(chosen)
    }

    fn choose(&mut self, line: &'d Line, id: &str) -> Result<Chosen<'d>, String> {
        let mut in_force = Vec::new();
        for version in &line.versions {
            match version.when.each_ref().map(|when| self.setting.holds(when)) {
                [Ok(true), Ok(true)] => in_force.push(version),
                [Ok(false), _] | [_, Ok(false)] => {}
                [Err(question), _] | [_, Err(question)] => return Ok(Err(question.into())),
            }
        }
        if let Some(newest) = in_force.iter().filter(|it| it.supersedes).map(|it| it.text).max() {
            in_force
                .retain(|version| version.text > newest || (version.text == newest && version.supersedes));
        }
        if let [only] = in_force.as_slice() {
            return Ok(Ok(only));
        }
        let (count, period) = (in_force.len(), self.setting.period);
        let offered = if in_force.is_empty() { line.versions.iter().collect() } else { in_force };
        let options: IndexMap<_, _> =
            offered.iter().map(|it| (self.version_name(it), self.describe(it))).collect();
        if options.len() < offered.len() {
            return Err(format!("two versions of {id} have one name: tell them apart with `version: NAME`"));
        }
        let ask = say!(
            "{id} has {count} definitions in force on {period}.",
            "{id} 在 {period} 有 {count} 个有效口径。"
        );
        let answer = self.setting.ask(id, Choice::between(ask, options))?;
        Ok(offered.into_iter().find(|it| Some(self.version_name(it)) == answer).ok_or_else(|| id.into()))
    }

    /// Enough of a version for a person to tell it from the others.
    fn describe(&self, version: &Version) -> Wording {
        let Version { when: [outer, own], recipe, text, .. } = version;
        let dates = dates(if own.from.or(own.until).is_some() { own } else { outer });
        let file = self.definitions.texts.get(*text).map(|text| text.name.as_str());
        let method = recipe.method.as_ref().and_then(|method| match method {
            Method::Sum(amount) => Some(amount.as_str()),
            Method::Formula(formula) => Some(formula.text.as_str()),
            Method::Count | Method::Filed { .. } => None,
        });
        Wording::each(|language| {
            let filters = recipe.filters.iter().map(|filter| filter.text.as_str());
            let source = recipe.source.as_ref().map(|source| source.get(language));
            let parts =
                method.into_iter().chain(filters).chain([dates.get(language)]).chain(source).chain(file);
            parts.collect::<Vec<_>>().join("; ")
        })
    }

    /// `chosen` is the row's and then the column's. Gives the cell's formula, if it has one still to be bound.
    fn add_cell(
        &mut self,
        Position { form: name, row: code, column }: Position<'d>,
        form: &Form,
        row: &Line,
        chosen: &[&Chosen<'d>],
    ) -> Result<Option<Arc<Formula>>, Problem> {
        let key = key(name, code.unwrap_or_default(), column);
        let versions: Vec<&Version> = chosen.iter().filter_map(|it| it.as_ref().ok().copied()).collect();
        let Recipe { table, method, filters, decimals, source } = combined(form, &versions, column);
        let lacks = |what: &str| Problem::new(&row.span, format!("nothing says {what} for {key}"));
        let table = table.ok_or_else(|| lacks("which `table` is read"));
        let awaited = chosen.iter().find_map(|it| it.as_ref().err());
        let mut formula = None;
        let is_count = matches!(method, Some(Method::Count));
        let work = match (awaited, method) {
            (Some(id), _) => Work::Open(id.clone()),
            (None, None) => return Err(lacks("whether it is a `sum`, a `count` or a `formula`")),
            (None, Some(Method::Sum(amount))) => Work::Sum { table: table?, amount: Some(amount), filters },
            (None, Some(Method::Count)) => Work::Sum { table: table?, amount: None, filters },
            (None, Some(Method::Filed { blank_is_zero })) => Work::Filed { table: table?, blank_is_zero },
            (None, Some(Method::Formula(written))) => {
                formula = Some(written);
                Work::Open(String::new())
            }
        };
        let cell = Cell {
            form: name,
            row: code.unwrap_or_default(),
            column,
            decimals: decimals.unwrap_or(if is_count { 0 } else { self.definitions.unit.decimals }),
            source: source.unwrap_or_default(),
            versions,
            span: row.span.clone(),
            work,
        };
        match self.cells.insert(key.clone(), cell) {
            None => Ok(formula),
            Some(_) => Err(Problem::new(&row.span, format!("two cells have the key {key}"))),
        }
    }
}

/// The nearest level decides, but a column that is worked out from other columns is so in every row.
fn combined(form: &Form, versions: &[&Version], column: Option<&str>) -> Recipe {
    let is_formula = |recipe: &Recipe| matches!(recipe.method, Some(Method::Formula(_)));
    let mut levels: Vec<&Recipe> = versions.iter().map(|version| &version.recipe).collect();
    if levels.get(1).is_some_and(|column| is_formula(column)) {
        levels.reverse();
    }
    let own = versions.first().zip(column).and_then(|(row, column)| row.cells.get(column));
    own.into_iter().chain(levels).rfold(form.recipe.clone(), |outer, level| level.within(&outer))
}

fn stray_column(form: &Form, row: &Line) -> Option<Problem> {
    let mut named = row.columns.iter().flatten().chain(row.versions.iter().flat_map(|it| it.cells.keys()));
    let stray = named.find(|column| !form.columns.contains_key(*column))?;
    Some(Problem::unknown(&row.span, "column", stray, form.columns.keys()))
}
