//! Tables that a template lays out row by row, for XLSX and CSV.

pub(crate) mod csv;
pub(crate) mod formula;
mod live;
mod widths;
pub(crate) mod xlsx;

use std::collections::HashMap;

use countersign_core::Language;
use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs, from_args};
use minijinja::{Environment, Error, State, Value as Shown};

use crate::cell::{Cell, Content};
use crate::filters::invalid;

/// This is what keeps a report to two million cells.
const FUEL_PER_CELL: u64 = 10;
const MAX_COLUMNS: usize = 16_384;

#[derive(Debug, Default)]
pub(crate) struct Book {
    sheets: Vec<Sheet>,
    names: HashMap<String, formula::Position>,
}

#[derive(Debug, Default)]
struct Sheet {
    name: String,
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Line {
    kind: Kind,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Title,
    Note,
    Heading,
    Row,
    Total,
}

impl Kind {
    /// Whether it lies across the sheet, outside the columns.
    fn is_caption(self) -> bool {
        matches!(self, Self::Title | Self::Note)
    }
}

impl Book {
    pub(crate) fn is_empty(&self) -> bool {
        self.sheets.is_empty()
    }
}

pub(crate) fn install(environment: &mut Environment<'static>, language: Language) {
    environment.add_function("sheet", move |state: &mut State, name: &Shown| {
        let name = Cell::of(name, language)?.content.text();
        state.consume_fuel(1_000 * FUEL_PER_CELL)?;
        state.get_or_insert_extension_with(Book::default).sheets.push(Sheet { name, lines: Vec::new() });
        Ok::<_, Error>(())
    });
    for (name, kind) in [("title", Kind::Title), ("note", Kind::Note)] {
        environment.add_function(name, move |state: &mut State, text: &Shown| {
            let Cell { content, look, .. } = Cell::of(text, language)?;
            add(state, kind, vec![Cell { content: Content::Text(content.text()), look, live: None }])
        });
    }
    for (name, kind) in [("heading", Kind::Heading), ("row", Kind::Row)] {
        environment.add_function(name, move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
            let arguments = arguments.into_values();
            let (values, options): (&[Shown], Kwargs) = from_args(&arguments)?;
            let is_total = options.get::<Option<bool>>("total")?.unwrap_or_default();
            options.assert_all_used()?;
            add(state, if is_total { Kind::Total } else { kind }, cells(values, language)?)
        });
    }
}

fn cells(values: &[Shown], language: Language) -> Result<Vec<Cell>, Error> {
    let mut cells = Vec::new();
    for value in values {
        if matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable) {
            for item in value.try_iter()?.take(MAX_COLUMNS + 1) {
                cells.push(Cell::of(&item, language)?);
            }
        } else {
            cells.push(Cell::of(value, language)?);
        }
        if cells.len() > MAX_COLUMNS {
            return Err(invalid(format!("a row has at most {MAX_COLUMNS} cells")));
        }
    }
    Ok(cells)
}

fn add(state: &mut State, kind: Kind, cells: Vec<Cell>) -> Result<(), Error> {
    let text_bytes =
        cells.iter().map(|cell| if let Content::Text(text) = &cell.content { text.len() } else { 0 });
    state.consume_fuel(cells.len() as u64 * FUEL_PER_CELL + text_bytes.sum::<usize>() as u64 / 64)?;
    let work = state.get_or_insert_extension_with(Book::default).add(kind, cells)?;
    state.consume_fuel(work)
}
