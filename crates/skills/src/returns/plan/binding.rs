//! Turns what stands in square brackets into the keys of cells.

use countersign_core::{Record, Value};
use countersign_rules::{Expr, Problem};

use super::{Plan, Sheet, key};
use crate::returns::definitions::Formula;

/// Where a formula is used, which is what its short names start from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position<'a> {
    pub form: &'a str,
    pub row: Option<&'a str>,
    pub column: Option<&'a str>,
}

/// A formula in one place.
#[derive(Debug)]
pub(in crate::returns) struct Bound {
    /// With each single cell under its full key.
    pub text: String,
    pub targets: Vec<Target>,
    expr: Expr,
}

#[derive(Debug)]
pub(in crate::returns) struct Target {
    name: String,
    pub is_prior: bool,
    pub keys: Vec<String>,
}

impl Bound {
    /// The cells of this period that it reads.
    pub(in crate::returns) fn operands(&self) -> impl Iterator<Item = &String> {
        self.targets.iter().filter(|target| !target.is_prior).flat_map(|target| &target.keys)
    }

    /// `scope` holds the dates, and `figure` gives each cell that is named.
    pub(in crate::returns) fn evaluate(
        &self,
        mut scope: Record,
        figure: impl Fn(&Target, &str) -> Value,
    ) -> Value {
        for target in &self.targets {
            let mut figures = target.keys.iter().map(|key| figure(target, key));
            let value = if target.is_range() { Some(Value::list(figures)) } else { figures.next() };
            scope.extend(value.map(|value| (target.name.clone(), value)));
        }
        self.expr.evaluate(&scope).without_origins()
    }
}

impl Target {
    fn is_range(&self) -> bool {
        self.name.contains("..")
    }
}

impl Plan<'_> {
    pub(super) fn bind(&self, formula: &Formula, at: Option<Position<'_>>) -> Result<Bound, Problem> {
        let mut bound = Bound { text: formula.text.clone(), targets: Vec::new(), expr: formula.expr.clone() };
        for name in formula.references() {
            let prior = name.trim().strip_prefix("prior ");
            let keys = self.keys(prior.unwrap_or(name).trim(), at, prior.is_some()).map_err(|cause| {
                Problem::new(
                    &formula.span,
                    format!("[{name}] names no cell on {}: {cause}", self.setting.period),
                )
            })?;
            let target = Target { name: name.into(), is_prior: prior.is_some(), keys };
            if let Some(key) = target.keys.first().filter(|_| !target.is_range()) {
                let full = format!("[{}{key}]", if target.is_prior { "prior " } else { "" });
                bound.text = bound.text.replace(&format!("[{name}]"), &full);
            }
            bound.targets.push(target);
        }
        Ok(bound)
    }

    fn keys(&self, name: &str, at: Option<Position<'_>>, is_prior: bool) -> Result<Vec<String>, String> {
        let (form, rest) = match name.split_once(':') {
            Some(named) => named,
            None => (at.ok_or("give its form, as in [FORM:ROW.COLUMN]")?.form, name),
        };
        let sheet = self.sheets.get(form).ok_or_else(|| format!("there is no form `{form}`"))?;
        let is_row = |code: &str| sheet.rows.contains(&code.rsplit("..").next().unwrap_or(code));
        let (rows, column) = match rest.rsplit_once('.') {
            Some((rows, column)) if !is_row(rest) && sheet.columns.contains(&column) => (rows, Some(column)),
            _ if sheet.columns.is_empty() => (rest, None),
            _ => (rest, at.and_then(|at| at.column).or(sheet.only_column())),
        };
        let rows = if rows.is_empty() { at.and_then(|at| at.row).ok_or("give its row")? } else { rows };
        let keys = sheet.rows_in(rows)?.into_iter().map(|row| key(form, row, column));
        if column.is_none() && !sheet.columns.is_empty() {
            return Err("give its column".into());
        }
        // A range passes over rows that lack the column.
        let keys: Vec<_> = keys.filter(|key| is_prior || self.cells.contains_key(key)).collect();
        if keys.is_empty() {
            Err(format!("row {rows} has no column {}", column.unwrap_or_default()))
        } else {
            Ok(keys)
        }
    }
}

impl<'d> Sheet<'d> {
    fn only_column(&self) -> Option<&'d str> {
        if let [only] = self.columns.as_slice() { Some(only) } else { None }
    }

    /// One row, or those from one to another whose codes have the same shape.
    pub(super) fn rows_in(&self, range: &str) -> Result<Vec<&'d str>, String> {
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let [start, end] = [first, last].map(|code| {
            self.rows
                .iter()
                .position(|row| *row == code)
                .ok_or_else(|| format!("{} has no row `{code}`", self.name))
        });
        let rows =
            self.rows.get(start?..=end?).filter(|rows| !rows.is_empty() && shape(first) == shape(last));
        let rows = rows.ok_or("a range runs down the form, between two codes of the same shape")?;
        Ok(rows.iter().copied().filter(|row| shape(row) == shape(first)).collect())
    }
}

/// `12.1a` and `4.10b` have one shape.
fn shape(code: &str) -> Vec<char> {
    let kind = |c: char| match c {
        _ if c.is_numeric() => '0',
        _ if c.is_alphabetic() => 'a',
        _ => c,
    };
    let mut shape: Vec<char> = code.chars().map(kind).collect();
    shape.dedup();
    shape
}
