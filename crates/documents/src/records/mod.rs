//! A table as typed records: one for each row under its headings.
//!
//! `headings` finds the columns and the rows that hold data. `dates` and `numbers` decide once for a whole column
//! how it is written, and refuse to guess where it could be read in two ways.

mod dates;
mod headings;
mod numbers;

use std::sync::Arc;

use countersign_core::located::{Cell, Document};
use countersign_core::numeral::Notation;
use countersign_core::{FileRef, Origin, Record, Source, UnknownKind, Value, Wording};

pub use self::dates::DateOrder;
use self::headings::Body;

/// A column to look for.
#[derive(Clone, Debug)]
pub struct Column {
    /// The name of its field in each record.
    pub name: String,
    /// Any one of them, whatever its case, spaces and punctuation. `Amount#2` is the second with that heading.
    pub headings: Vec<String>,
    pub content: Content,
    pub required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Text,
    /// Money or a count. `1,250` is over a thousand unless the table shows otherwise, and `1.250` needs showing.
    Amount,
    /// A rate, in which a lone point or comma stands before the decimals. `3.45%` is read as 3.45.
    Rate,
    Date,
}

/// What a person has said of how the table is written. Whatever they have not, its cells must show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    pub dates: Option<DateOrder>,
    pub decimals: Option<Notation>,
}

#[derive(Clone, Debug)]
pub struct Records {
    /// The names of the columns that were found.
    pub found: Vec<String>,
    pub rows: Vec<RecordRow>,
    /// The rows and sheets that were left out, and why.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct RecordRow {
    pub sheet: Option<Arc<str>>,
    /// As a spreadsheet counts it.
    pub number: u32,
    /// Each has its cell as its origin. A blank cell is absent, and one that cannot be read is unsettled.
    pub values: Record,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("no column is headed {wanted}; the headings are: {found}")]
    NoColumn { wanted: String, found: String },
    #[error("two columns are headed `{heading}`, and they differ at {cells}")]
    Doubled { heading: String, cells: String },
    #[error("the dates of `{column}` do not show whether the day or the month comes first: {cells}")]
    DateOrder { column: String, cells: String },
    #[error("the numbers of `{column}` do not show which mark stands before the decimals: {cells}")]
    Decimals { column: String, cells: String },
}

impl Column {
    /// An optional column, headed by its own name.
    pub fn new(name: &str, content: Content) -> Self {
        Self { name: name.into(), headings: vec![name.into()], content, required: false }
    }

    #[must_use]
    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }
}

impl Records {
    /// Titles, repeated headings and rows of totals are left out.
    pub fn read(
        file: &FileRef,
        document: &Document,
        columns: &[Column],
        conventions: Conventions,
    ) -> Result<Self, TableError> {
        let Body { found, rows, left_out } = Body::find(document, columns)?;
        let cells_of = |index: usize| rows.iter().filter_map(move |row| *row.cells.get(index)?);
        let amounts = columns.iter().enumerate().filter(|(_, column)| column.content == Content::Amount);
        let elsewhere = || numbers::shown_by(amounts.clone().flat_map(|(index, _)| cells_of(index)));
        let style = |(index, column): (usize, &Column)| {
            let cells = cells_of(index);
            Ok(match column.content {
                Content::Text => Style::Text,
                Content::Rate => Style::Rate,
                Content::Date => Style::Date(dates::order(&column.name, cells, conventions.dates)?),
                Content::Amount => Style::Amount(match conventions.decimals {
                    Some(notation) => notation,
                    None => numbers::notation(&column.name, cells, elsewhere)?,
                }),
            })
        };
        let styles: Vec<Style> = columns.iter().enumerate().map(style).collect::<Result<_, _>>()?;
        let rows = rows.iter().map(|row| {
            let fields = columns.iter().zip(&styles).zip(&row.cells);
            let values = fields.filter_map(|((column, style), cell)| {
                Some((column.name.clone(), style.read(file, (*cell)?)))
            });
            RecordRow { sheet: row.sheet.clone(), number: row.number, values: values.collect() }
        });
        Ok(Self { found, rows: rows.collect(), left_out })
    }
}

/// How one column is written.
#[derive(Clone, Copy)]
enum Style {
    Text,
    Amount(Notation),
    Rate,
    Date(DateOrder),
}

impl Style {
    fn read(self, file: &FileRef, Cell { text, place, .. }: &Cell) -> Value {
        let (value, (en, zh)) = match self {
            Self::Text => (Some(text.as_str().into()), ("a text", "文本")),
            Self::Amount(notation) => {
                (numbers::amount(text, notation).map(Value::from), ("a number", "数字"))
            }
            Self::Rate => (numbers::rate(text).map(Value::from), ("a number", "数字")),
            Self::Date(order) => (dates::read(text, order).map(Value::from), ("a date", "日期")),
        };
        let unreadable = || {
            let name = &file.name;
            let cause = Wording::new(
                format!("`{text}` at {place} of {name} is not {en}"),
                format!("{name} 的 {place} 单元格“{text}”不是有效{zh}"),
            );
            Value::unknown(UnknownKind::Unsettled, cause)
        };
        value.unwrap_or_else(unreadable).with_origin(Origin::Read(Source::new(file, place, text)))
    }
}

/// Cells, as a message shows them.
fn quoted<'c>(cells: impl IntoIterator<Item = &'c Cell>) -> String {
    let each = cells.into_iter().map(|cell| format!("`{}` at {}", cell.text, cell.place));
    each.collect::<Vec<_>>().join(" and ")
}
