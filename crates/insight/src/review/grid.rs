//! The pack's tables of figures.

use std::collections::{HashMap, HashSet};

use countersign_core::{Origin, Value};
use countersign_pack::review::{Format, Grids};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Screen, Stretch, Term, value_at};
use crate::why::label;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GridSummary {
    pub name: String,
    pub title: String,
    pub rows: usize,
    pub columns: usize,
    /// The cells that have no figure, or that a check in doubt reads.
    pub doubtful: usize,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Grid {
    pub name: String,
    pub title: String,
    pub unit: Option<String>,
    /// With none, each row has one cell.
    pub columns: Vec<Column>,
    pub rows: Vec<GridRow>,
    /// The `after` of the next page of rows.
    pub next: Option<usize>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = grid::Column)]
pub struct Column {
    pub code: String,
    pub title: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GridRow {
    pub code: String,
    pub title: String,
    /// How far to indent it: the dots inside its code.
    pub depth: usize,
    /// None where the form has no figure.
    pub cells: Vec<Option<Cell>>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = grid::Cell)]
pub struct Cell {
    pub key: String,
    pub value: Option<String>,
    pub shown: String,
    /// Set if it has no figure.
    pub state: Option<Term>,
    /// How many checks that read it are in doubt.
    pub failed: usize,
    pub adjusted: bool,
}

/// What the cells of all the grids are made from.
struct Marks<'s> {
    cells: Value,
    failed: HashMap<&'s str, usize>,
    adjusted: HashSet<String>,
}

impl<'a> Screen<'a> {
    pub fn grids(&self) -> Vec<GridSummary> {
        let marks = self.marks();
        let is_doubtful =
            |cell: &Cell| cell.failed > 0 || cell.state.as_ref().is_some_and(|it| it.name != "undefined");
        let summary = |form: Value| {
            let rows: Vec<_> = form.field("rows").items().map(|row| self.row(&row, &marks)).collect();
            GridSummary {
                name: self.caption(&form, "name"),
                title: self.caption(&form, "title"),
                rows: rows.len(),
                columns: form.field("columns").items().count(),
                doubtful: rows
                    .iter()
                    .flat_map(|row| &row.cells)
                    .flatten()
                    .filter(|it| is_doubtful(it))
                    .count(),
            }
        };
        self.forms().map(summary).collect()
    }

    pub fn grid(&self, name: &str, stretch: Stretch) -> Option<Grid> {
        let form = self.forms().find(|form| self.caption(form, "name") == name)?;
        let (marks, (rows, next)) = (self.marks(), stretch.of(form.field("rows").items()));
        let column =
            |it: Value| Column { code: self.caption(&it, "code"), title: self.caption(&it, "title") };
        let unit = self.declared_grids()?.unit.as_ref();
        Some(Grid {
            name: name.into(),
            title: self.caption(&form, "title"),
            unit: unit.and_then(|unit| self.fill_if_known(unit, &self.words.scope)),
            columns: form.field("columns").items().map(column).collect(),
            rows: rows.iter().map(|row| self.row(row, &marks)).collect(),
            next,
        })
    }

    pub(super) fn declared_grids(&self) -> Option<&'a Grids> {
        self.run.pack().review.grids.as_ref()
    }

    pub(super) fn forms(&self) -> impl Iterator<Item = Value> {
        let forms = self.declared_grids().map(|grids| grids.forms.evaluate(&self.words.scope));
        forms.map(|forms| forms.items().collect::<Vec<_>>()).unwrap_or_default().into_iter()
    }

    pub(super) fn cells(&self) -> Value {
        let cells = self.declared_grids().and_then(|grids| value_at(&self.words.scope, &grids.cells));
        cells.unwrap_or_else(|| Value::missing("cells"))
    }

    pub(super) fn caption(&self, owner: &Value, field: &str) -> String {
        self.words.text(&owner.field(field)).unwrap_or_default()
    }

    fn marks(&self) -> Marks<'_> {
        let mut failed = HashMap::new();
        for (_, check) in self.checks.all.iter().filter(|(_, check)| self.checks.is_doubtful(check)) {
            for key in operands(check.origin.as_ref()).collect::<HashSet<_>>() {
                *failed.entry(key).or_default() += 1;
            }
        }
        let adjusted = self.declared_grids().and_then(|grids| grids.adjusted.as_ref());
        let mut pending: Vec<Value> = adjusted.map(|it| it.evaluate(&self.words.scope)).into_iter().collect();
        let mut adjusted = HashSet::new();
        while let Some(keys) = pending.pop() {
            adjusted.extend(keys.to_text());
            pending.extend(keys.items());
        }
        Marks { cells: self.cells(), failed, adjusted }
    }

    fn row(&self, row: &Value, marks: &Marks<'_>) -> GridRow {
        let cell = |key: Value| {
            let key = key.to_text().filter(|key| !key.is_empty())?;
            let figure = marks.cells.field(&key);
            Some(Cell {
                value: figure.to_text(),
                shown: self.words.show(&figure, Some(Format::Amount), &[]).0,
                state: figure
                    .as_unknown()
                    .map(|unknown| self.words.built_in("screen", &label(&unknown.kind))),
                failed: marks.failed.get(key.as_str()).copied().unwrap_or_default(),
                adjusted: marks.adjusted.contains(&key),
                key,
            })
        };
        let code = self.caption(row, "code");
        GridRow {
            depth: code.trim_end_matches('.').matches('.').count(),
            code,
            title: self.caption(row, "title"),
            cells: row.field("cells").items().map(cell).collect(),
        }
    }
}

/// A check reads a cell if it has an operand of that key.
pub(super) fn operands(origin: Option<&Origin>) -> impl Iterator<Item = &str> {
    let inputs = if let Some(Origin::Computed(it)) = origin { &it.inputs[..] } else { &[] };
    inputs.iter().map(|operand| operand.path.as_str())
}
