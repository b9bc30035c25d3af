//! Takes one file's rows through the contract, a block at a time.

use std::sync::Arc;

use countersign_core::Wording;
use countersign_documents::cells::{bare, excerpt};
use countersign_documents::{Row, Rows};
use datafusion::arrow::array::{
    Array, ArrayRef, AsArray, BooleanArray, RecordBatch, StringViewArray, UInt64Array, new_null_array,
};
use datafusion::arrow::compute::filter_record_batch;
use datafusion::arrow::datatypes::{DataType, Decimal128Type};

use super::cells::Cells;
use super::keys::fingerprint;
use super::records::Wide;
use super::scan::Scan;
use super::shape::{Role, Shape};
use crate::catalogue::{self, Column};
use crate::error::{Result, say};
use crate::place::row_id;
use crate::report::{Defect, Kind};
use crate::source::Source;
use crate::values::{decimal, shown};

pub(super) struct Part<'a, 'b> {
    scan: &'a mut Scan<'b>,
    position: usize,
    source: &'a Source,
    shape: Shape,
    /// For each column, its sum so far and its sum at the last total row.
    sums: Vec<(i128, i128)>,
    captions: Vec<String>,
    kept: Rows,
}

impl<'a, 'b> Part<'a, 'b> {
    pub(super) fn new(scan: &'a mut Scan<'b>, position: usize, source: &'a Source, shape: Shape) -> Self {
        let sums = vec![(0, 0); scan.table.columns.len()];
        Self { scan, position, source, shape, sums, captions: Vec::new(), kept: Rows::default() }
    }

    pub(super) fn take(&mut self, block: &Rows) -> Result<()> {
        let mut data = Vec::with_capacity(block.iter().len());
        for row in block.iter() {
            let role = self.shape.role(self.scan.table, row);
            self.scan.tally.account.rows_in += u64::from(!matches!(role, Role::Nothing | Role::Captions));
            match role {
                Role::Data => data.push(row),
                Role::Nothing => {}
                Role::Captions => self.captions = row.cells().map(|cell| bare(cell).into()).collect(),
                Role::HeadingsAgain => {
                    self.exclude("repeated_headings", "A second row of headings", "重复的表头")
                }
                Role::Remark => self.exclude("remark", "A note or a signature block", "说明或落款"),
                Role::OutOfScope => self.exclude("out_of_scope", "Not of this run", "不属于本次运行的范围"),
                Role::Misshapen(cause) => self.reject(Kind::RowShape, row, cause),
                Role::Total => {
                    self.convert(&std::mem::take(&mut data))?;
                    self.total(row);
                }
            }
        }
        self.convert(&data)
    }

    pub(super) fn finish(self) {
        let Self { scan, position, shape, captions, kept, .. } = self;
        if scan.table.other_columns.is_some() {
            scan.tally.wide.push(Wide { source: position, shape, captions, rows: kept });
        }
    }

    fn exclude(&mut self, rule: &str, en: &str, zh: &str) {
        self.scan.tally.account.exclude(rule, 1, || Wording::new(en, zh));
    }

    fn reject(&mut self, kind: Kind, row: Row<'_>, cause: Wording) {
        self.scan.tally.account.rejected += 1;
        self.scan.note(kind, None, || Defect::in_row(self.source, row.number, cause));
    }

    /// A row of totals would count everything twice. It is left out, provided that it is what it claims to be.
    fn total(&mut self, row: Row<'_>) {
        let columns = (0..).zip(&self.scan.table.columns).zip(&self.sums);
        let mismatch = columns.into_iter().find_map(|((index, column), (sum, before))| {
            let catalogue::Kind::Number { decimals } = column.kind else { return None };
            let cell = bare(row.cell(self.shape.heading.position(index)?));
            let stated = self.cells(index, column).numbers(decimals).digits(cell).ok();
            let (name, cell) = (&column.name, Some(excerpt(cell)).filter(|cell| !cell.is_empty())?);
            let found = decimal(*sum, decimals.cast_signed()).unwrap_or_default();
            stated.is_none_or(|stated| stated != *sum && stated != sum - before).then(|| {
                say!(
                    "this row of totals gives `{cell}` for {name}, but the rows above add up to {found}",
                    "该合计行的 {name} 为 `{cell}`，而其上各行之和为 {found}"
                )
            })
        });
        self.sums.iter_mut().for_each(|(sum, before)| *before = *sum);
        match mismatch {
            Some(cause) => self.reject(Kind::TotalRow, row, cause),
            None => self.exclude("total_row", "A row of totals", "合计行"),
        }
    }

    fn convert(&mut self, rows: &[Row<'_>]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let (table, mut is_sound) = (self.scan.table, vec![true; rows.len()]);
        let columns =
            (0..).zip(&table.columns).map(|(index, column)| self.column(index, column, rows, &mut is_sound));
        let mut columns = columns.collect::<Result<Vec<ArrayRef>>>()?;
        for ((sum, _), column) in self.sums.iter_mut().zip(&columns) {
            let numbers = column.as_primitive_opt::<Decimal128Type>();
            *sum += numbers.map_or(0, |numbers| numbers.values().iter().sum::<i128>());
        }
        let keys = key_texts(&table.key, &columns, rows.len());
        self.check_keys(keys.as_string_view(), rows, &mut is_sound);
        let ids = UInt64Array::from_iter_values(rows.iter().map(|row| row_id(self.position, row.number)));
        columns.extend([Arc::new(ids), keys]);
        let batch = RecordBatch::try_new(self.scan.schema.clone(), columns)?;
        self.scan.controlled.iter_mut().try_for_each(|groups| groups.add(&batch))?;
        if table.other_columns.is_some() {
            let sound = rows.iter().zip(&is_sound).filter(|(_, is_sound)| **is_sound);
            sound.for_each(|(row, _)| self.kept.push(row.number, row.cells()));
        }
        let sound = filter_record_batch(&batch, &BooleanArray::from(is_sound))?;
        self.scan.tally.account.rejected += (rows.len() - sound.num_rows()) as u64;
        self.scan.tally.account.used += sound.num_rows() as u64;
        (self.scan.emit)(sound)
    }

    fn cells<'c>(&'c self, index: usize, column: &'c Column) -> Cells<'c> {
        let (table, terms) = (self.scan.table, self.scan.terms);
        Cells {
            column,
            layout: &table.layout,
            style: self.shape.style,
            stated: self.shape.stated(index),
            is_required: column.required && !terms.lenient,
            as_of: terms.as_of.filter(|_| table.as_of == Some(index) && !terms.lenient),
        }
    }

    fn column(
        &mut self,
        index: usize,
        column: &Column,
        rows: &[Row<'_>],
        is_sound: &mut [bool],
    ) -> Result<ArrayRef> {
        let Some(at) = self.shape.heading.position(index) else {
            return Ok(new_null_array(&column.kind.data_type(), rows.len()));
        };
        let mut flawed = Vec::new();
        let array = self.cells(index, column).array(rows, at, &mut flawed)?;
        for (position, flaw) in flawed {
            let (Some(row), Some(is_sound)) = (rows.get(position), is_sound.get_mut(position)) else {
                continue;
            };
            *is_sound = false;
            self.scan.note(flaw.kind(), Some(column), || Defect {
                cell: self.source.place(row.number).cell(at, "").cell,
                ..Defect::in_row(self.source, row.number, flaw.cause(row.cell(at)))
            });
        }
        Ok(array)
    }

    /// A first reading only gathers the keys. If some repeat, a second rejects every row that has one.
    fn check_keys(&mut self, keys: &StringViewArray, rows: &[Row<'_>], is_sound: &mut [bool]) {
        let table = self.scan.table;
        let part = if table.layout.side_by_side { self.position } else { 0 };
        let (repeated, is_one_of_several) = (self.scan.repeated, self.scan.tally.files.len() > 1);
        for ((key, row), is_sound) in keys.iter().zip(rows).zip(is_sound) {
            let Some(key) = key else { continue };
            let print = fingerprint(part, key);
            if repeated.is_empty() {
                self.scan.keys.add(print, row.number);
            } else if let Some([first, second]) = repeated.get(&print) {
                *is_sound = false;
                self.scan.note(Kind::DuplicateKey, None, || {
                    let (name, key) = (table.names(&table.key).join(", "), excerpt(key));
                    let other = if *first == row.number { second } else { first };
                    let cause = match is_one_of_several {
                        false => say!(
                            "{name} `{key}` is also in row {other}",
                            "{name} `{key}` 与第 {other} 行重复"
                        ),
                        true => say!(
                            "{name} `{key}` is also in row {other} of this or another file",
                            "{name} `{key}` 与本文件或其他文件的第 {other} 行重复"
                        ),
                    };
                    Defect::in_row(self.source, row.number, cause)
                });
            }
        }
    }
}

/// Each row's key as one text. It is `NULL` where the whole key is blank, or the table has none.
fn key_texts(key: &[usize], columns: &[ArrayRef], rows: usize) -> ArrayRef {
    let parts: Vec<&ArrayRef> = key.iter().filter_map(|at| columns.get(*at)).collect();
    let joined = |row| {
        // Doubling the bars in a part keeps `a | b` and `c` apart from `a` and `b | c`.
        let texts = parts
            .iter()
            .map(|part| if part.is_valid(row) { shown(part, row).replace('|', "||") } else { String::new() });
        parts.iter().any(|part| part.is_valid(row)).then(|| texts.collect::<Vec<_>>().join(" | "))
    };
    match parts.as_slice() {
        [] => new_null_array(&DataType::Utf8View, rows),
        [only] if only.data_type().is_string() => Arc::clone(only),
        _ => Arc::new((0..rows).map(joined).collect::<StringViewArray>()),
    }
}
