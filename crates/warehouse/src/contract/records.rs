//! Rows of wide tables, whose columns are too many to list, as records.

use countersign_core::{Origin, Record, UnknownKind, Value, Wording};
use countersign_documents::cells::bare;
use countersign_documents::{Row, Rows};

use super::cells::Cells;
use super::shape::Shape;
use crate::catalogue::{Column, Kind, Table};
use crate::error::say;
use crate::source::Source;

/// The sound rows of one file, as they were written.
#[derive(Debug)]
pub(crate) struct Wide {
    pub source: usize,
    pub(super) shape: Shape,
    pub(super) captions: Vec<String>,
    pub(super) rows: Rows,
}

impl Wide {
    pub(crate) fn captions(&self) -> impl Iterator<Item = (String, String)> {
        let pairs = self.shape.heading.names.iter().cloned().zip(self.captions.iter().cloned());
        pairs.filter(|(_, caption)| !caption.is_empty())
    }

    /// Adds the cells of the row with this key. False if there is none.
    pub(crate) fn fill(&self, record: &mut Record, table: &Table, source: &Source, key: &[&str]) -> bool {
        let heading = &self.shape.heading;
        let positions: Vec<usize> = table.key.iter().filter_map(|column| heading.position(*column)).collect();
        let has_key =
            |row: &Row<'_>| positions.iter().map(|at| bare(row.cell(*at))).eq(key.iter().map(|it| it.trim()));
        let Some(row) = self.rows.iter().find(has_key) else { return false };
        let other = Column::plain("", table.other_columns.unwrap_or(Kind::Text), &table.stewardship);
        let other = Column { is_money: true, ..other };
        let place = source.place(row.number);
        for (at, name) in heading.names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let listed = (0..).zip(&table.columns).find(|(index, _)| heading.position(*index) == Some(at));
            let stated = listed.and_then(|(index, _)| self.shape.stated(index));
            let (name, column) = listed.map_or((name, &other), |(_, column)| (&column.name, column));
            let cells = Cells {
                column,
                layout: &table.layout,
                style: self.shape.style,
                stated,
                is_required: false,
                as_of: None,
            };
            let value = match cells.value(row.cell(at)) {
                Ok(value) => value.unwrap_or_else(|| Value::missing(name)),
                Err(flaw) => unsettled(name, &flaw.cause(row.cell(at))),
            };
            let value = match record.get(name) {
                Some(earlier) if earlier.data == value.data => continue,
                Some(_) => unsettled(name, &say!("two columns of this name differ", "两个同名列的值不同")),
                None => value,
            };
            record.insert(name.clone(), value.with_origin(Origin::Read(place.cell(at, bare(row.cell(at))))));
        }
        true
    }
}

fn unsettled(name: &str, cause: &Wording) -> Value {
    Value::unknown(
        UnknownKind::Unsettled,
        Wording::each(|language| format!("{name}: {}", cause.get(language))),
    )
}
