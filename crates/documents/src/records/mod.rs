//! A table that is held whole, as typed records: one for each row under its headings.
//!
//! `search` finds the tables that have the wanted columns, `body` their rows, and `style` how each column is written.
//! A caller that wants no [`Value`] for each cell can stop at [`Body`] and its [`Style`]s.

mod body;
mod column;
mod currencies;
mod error;
mod search;
mod style;

use std::sync::Arc;

use countersign_core::located::{Cell, Document, Span};
use countersign_core::{Decimal, FileRef, Language, Origin, Record, Source, UnknownKind, Value, Wording};

pub use self::body::{Body, BodyRow, Section};
pub use self::column::{Column, Content, Conventions};
use self::currencies::Currencies;
pub use self::error::TableError;
use self::search::Search;
pub use self::style::Style;
use crate::cells::{self, Flaw};

#[derive(Clone, Debug)]
pub struct Records {
    /// The names of the columns that were found.
    pub found: Vec<String>,
    pub rows: Vec<RecordRow>,
    /// The rows that start with `Total` or 合计.
    pub totals: Vec<RecordRow>,
    /// What stands above the headings.
    pub titles: Vec<Span>,
    /// Notes and signature blocks among the rows or below them.
    pub remarks: Vec<Span>,
    /// The rows and sheets that were left out, and why.
    pub left_out: Vec<String>,
    /// For each column of amounts, what its first headings say: a power of ten, and a currency.
    units: Vec<(String, Option<i8>, Option<String>)>,
}

#[derive(Clone, Debug)]
pub struct RecordRow {
    pub sheet: Option<Arc<str>>,
    /// As a spreadsheet counts it.
    pub number: u32,
    /// Each has its cell as its origin. A blank cell is absent, and one that cannot be read is unsettled.
    pub values: Record,
}

/// The headings of a table that has all the required columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The names of the columns that were found.
    pub found: Vec<String>,
}

impl Records {
    /// Titles, repeated headings, remarks and totals are not among the rows.
    pub fn read(
        file: &FileRef,
        document: &Document,
        columns: &[Column],
        conventions: Conventions,
    ) -> Result<Self, TableError> {
        let body = Body::find(&file.name, document, columns)?;
        let styles = body.styles(columns, conventions)?;
        let currencies: Vec<_> = (0..columns.len()).map(|at| Currencies::of(&body, columns, at)).collect();
        let record = |row: &BodyRow<'_>| {
            let fields = columns.iter().zip(&styles).zip(&currencies).zip(&row.cells);
            let values = fields.filter_map(|(((column, style), currencies), cell)| {
                Some((column.name.clone(), value(file, column, style, currencies.as_ref(), row, (*cell)?)?))
            });
            RecordRow { sheet: row.sheet.clone(), number: row.number, values: values.collect() }
        };
        let of_kind =
            |is_total| body.rows.iter().filter(|row| row.is_total == is_total).map(record).collect();
        let currency = |column: usize| currencies.get(column)?.as_ref()?.common();
        let amounts =
            (0..).zip(columns.iter().zip(&styles)).filter(|(_, (column, _))| column.content.is_amount());
        Ok(Self {
            rows: of_kind(false),
            totals: of_kind(true),
            units: amounts
                .map(|(at, (column, style))| (column.name.clone(), style.power(0), currency(at)))
                .collect(),
            titles: body.sections.iter().flat_map(|section| &section.titles).cloned().collect(),
            remarks: body.sections.iter().flat_map(|section| &section.remarks).cloned().collect(),
            found: body.found,
            left_out: body.left_out,
        })
    }

    /// Whether some table has the required columns, going by headings alone.
    pub fn fit(document: &Document, columns: &[Column]) -> Option<Fit> {
        Search::of(document, columns).ok().map(|search| Fit { found: search.found_names(columns) })
    }

    /// The power of ten that the table states for a column: 4 for 万元, and 0 for 元. Its values have been multiplied.
    pub fn power(&self, column: &str) -> Option<i8> {
        self.units.iter().find(|(name, ..)| name == column)?.1
    }

    /// What a column's numbers have been multiplied by.
    pub fn scale(&self, column: &str) -> Decimal {
        10_u64.saturating_pow(self.power(column).unwrap_or(0).unsigned_abs().into()).into()
    }

    /// The currency that a column's heading names, or else the only one that the titles do, or else that of its cells.
    pub fn currency(&self, column: &str) -> Option<&str> {
        self.units.iter().find(|(name, ..)| name == column)?.2.as_deref()
    }
}

/// None for a cell that says that there is nothing.
fn value(
    file: &FileRef,
    column: &Column,
    style: &Style,
    currencies: Option<&Currencies<'_>>,
    row: &BodyRow<'_>,
    cell: &Cell,
) -> Option<Value> {
    let (text, name, place) = (cells::bare(&cell.text), &file.name, &cell.place);
    let read = match column.content {
        _ if text.is_empty() || !column.required && cells::is_dash(text) => return None,
        _ if cells::is_spreadsheet_error(text) => Err(Flaw::SpreadsheetError),
        Content::Text if cells::is_damaged_id(text) => Err(Flaw::DamagedId),
        Content::Text => Ok(text.into()),
        Content::List => Ok(cells::lines(cell).collect::<Vec<_>>().join("; ").into()),
        Content::Date => style.date(cell).map(Value::from),
        _ => style.number(row, cell).map(Value::from),
    };
    let said_of_cell = |predicate: &Wording| {
        let text = cells::excerpt(text);
        Wording::new(
            format!("`{text}` at {place} of {name} {}", predicate.get(Language::En)),
            format!("{name} 的 {place} 单元格“{text}” {}", predicate.get(Language::Zh)),
        )
    };
    let cause = match (&row.slipped, read) {
        (None, Ok(value)) => match currencies.and_then(|currencies| currencies.conflict(row, cell)) {
            Some(conflict) => Err(said_of_cell(&conflict)),
            None => Ok(value),
        },
        (None, Err(flaw)) => Err(said_of_cell(&flaw.predicate())),
        (Some(slip), _) => Err(Wording::new(
            format!("row {} of {name} cannot be read: {}", row.number, slip.get(Language::En)),
            format!("{name} 第 {} 行无法读取：{}", row.number, slip.get(Language::Zh)),
        )),
    };
    let value = cause.unwrap_or_else(|cause| Value::unknown(UnknownKind::Unsettled, cause));
    Some(value.with_origin(Origin::Read(Source::new(file, place, &cell.text))))
}
