//! Exact sums by group, with each group's largest rows, in one pass.
//!
//! DataFusion numbers the groups. The sums are ours, because its own wrap round.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use countersign_core::{Decimal, Value};
use datafusion::arrow::array::{Array, ArrayRef, AsArray, RecordBatch, StringViewArray, UInt64Array};
use datafusion::arrow::datatypes::{DataType, Decimal128Type, Field, Schema, UInt64Type};
use datafusion::logical_expr::EmitTo;
use datafusion::physical_plan::aggregates::group_values::{GroupValues, new_group_values};
use datafusion::physical_plan::aggregates::order::GroupClustering;

use crate::error::{Error, Result};
use crate::place::{KEY, ROW, RowPlace};
use crate::sql::{convert, scale_of};
use crate::values::{decimal, too_long, value};

const MOST_GROUPS: usize = 5_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// A blank is missing.
    pub keys: Vec<Value>,
    pub rows: u64,
    pub totals: Vec<Total>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Total {
    pub sum: Decimal,
    pub rows: u64,
    /// Rows with no amount. Unless there are none, the sum is not the whole.
    pub blank: u64,
    /// Rows with an amount other than zero.
    pub nonzero: u64,
    /// Of those, the furthest from zero first, and equal ones in the order of their keys.
    pub largest: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// None for a row of a summary.
    pub place: Option<RowPlace>,
    pub amount: Decimal,
    /// Empty if its table has no key, or the key is not granted.
    pub key: String,
}

/// The lesser is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    size: Reverse<u128>,
    key: String,
    amount: i128,
    id: Option<u64>,
}

#[derive(Default)]
struct Running {
    sum: i128,
    blank: u64,
    nonzero: u64,
    /// Nothing smaller can join `largest`.
    floor: u128,
    largest: BinaryHeap<Candidate>,
}

pub(crate) struct Groups {
    /// Positions of columns in the batches.
    by: Vec<usize>,
    amounts: Vec<usize>,
    keep: usize,
    keys: Option<Box<dyn GroupValues>>,
    scales: Vec<i8>,
    rows: Vec<u64>,
    /// For each group, one for each amount.
    running: Vec<Running>,
    numbers: Vec<usize>,
}

impl Groups {
    pub(crate) fn new(schema: &Schema, by: Vec<usize>, amounts: Vec<usize>, keep: usize) -> Result<Self> {
        let fields = by.iter().map(|at| Field::new("key", key_type(schema.field(*at).data_type()), true));
        let keys = Arc::new(Schema::new(fields.collect::<Vec<_>>()));
        let keys = (!by.is_empty()).then(|| new_group_values(keys, &GroupClustering::None)).transpose()?;
        let scales = amounts.iter().map(|at| scale_of(schema.field(*at).data_type()));
        let scales = scales.collect::<Result<_, _>>()?;
        Ok(Self {
            by,
            amounts,
            keep,
            keys,
            scales,
            rows: Vec::new(),
            running: Vec::new(),
            numbers: Vec::new(),
        })
    }

    pub(crate) fn add(&mut self, batch: &RecordBatch) -> Result<()> {
        self.number(batch)?;
        let ids = batch.column_by_name(ROW).map(AsArray::as_primitive::<UInt64Type>);
        let identity =
            ids.zip(batch.column_by_name(KEY).map(AsArray::as_string_view)).filter(|_| self.keep > 0);
        for (position, column) in self.amounts.iter().enumerate() {
            let amounts = batch.column(*column).as_primitive_opt::<Decimal128Type>();
            for (row, group) in self.numbers.iter().enumerate() {
                let Some(running) = self.running.get_mut(group * self.amounts.len() + position) else {
                    continue;
                };
                match amounts.filter(|amounts| amounts.is_valid(row)).map(|amounts| amounts.value(row)) {
                    None => running.blank += 1,
                    Some(0) => {}
                    Some(amount) => {
                        running.sum = running.sum.checked_add(amount).ok_or_else(too_long)?;
                        running.nonzero += 1;
                        if let Some(identity) = identity.filter(|_| amount.unsigned_abs() >= running.floor) {
                            running.consider(amount, identity, row, self.keep);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Finds each row's group, and counts it there.
    fn number(&mut self, batch: &RecordBatch) -> Result<()> {
        self.numbers.clear();
        let count = match &mut self.keys {
            Some(keys) => {
                let columns = self.by.iter().map(|at| batch.column(*at));
                let columns = columns.map(|column| convert(column, &key_type(column.data_type())));
                keys.intern(&columns.collect::<Result<Vec<_>, _>>()?, &mut self.numbers)?;
                keys.len()
            }
            None => {
                self.numbers.resize(batch.num_rows(), 0);
                self.rows.len().max(batch.num_rows().min(1))
            }
        };
        if count > MOST_GROUPS {
            return Err(Error::query(format!("there are more than {MOST_GROUPS} groups")));
        }
        self.rows.resize(count, 0);
        self.running.resize_with(count * self.amounts.len(), Running::default);
        for group in &self.numbers {
            self.rows.get_mut(*group).into_iter().for_each(|rows| *rows += 1);
        }
        Ok(())
    }

    /// In the order of their keys, blanks first.
    pub(crate) fn finish(self, place: impl Fn(u64) -> Option<RowPlace>) -> Result<Vec<Group>> {
        let keys = self.keys.map(|mut keys| keys.emit(EmitTo::All)).transpose()?.unwrap_or_default();
        let (mut running, blank) = (self.running.into_iter(), Value::missing("value"));
        let mut groups = Vec::with_capacity(self.rows.len());
        for (group, rows) in self.rows.into_iter().enumerate() {
            let totals =
                self.scales.iter().zip(&mut running).map(|(scale, sum)| sum.total(rows, *scale, &place));
            let key = |column| Ok(value(column, group)?.unwrap_or_else(|| blank.clone()));
            let keys = keys.iter().map(AsRef::as_ref).map(key).collect::<Result<_>>()?;
            groups.push(Some(Group { keys, rows, totals: totals.collect::<Result<_>>()? }));
        }
        Ok(order(&keys, groups.len())?.into_iter().filter_map(|at| groups.get_mut(at)?.take()).collect())
    }
}

/// A column of nothing but `NULL` has no type of its own.
fn key_type(data_type: &DataType) -> DataType {
    if data_type.is_null() { DataType::Utf8View } else { data_type.clone() }
}

fn order(keys: &[ArrayRef], count: usize) -> Result<Vec<usize>> {
    use datafusion::arrow::row::{RowConverter, SortField};
    let mut order: Vec<usize> = (0..count).collect();
    if count > 1 {
        let fields = keys.iter().map(|column| SortField::new(column.data_type().clone())).collect();
        let rows = RowConverter::new(fields)?.convert_columns(keys)?;
        order.sort_unstable_by_key(|at| rows.row(*at));
    }
    Ok(order)
}

impl Running {
    fn consider(
        &mut self,
        amount: i128,
        (ids, keys): (&UInt64Array, &StringViewArray),
        row: usize,
        keep: usize,
    ) {
        let (size, key) =
            (Reverse(amount.unsigned_abs()), if keys.is_valid(row) { keys.value(row) } else { "" });
        let id = ids.is_valid(row).then(|| ids.value(row));
        if self.largest.len() < keep {
            self.largest.push(Candidate { size, key: key.into(), amount, id });
        } else if let Some(mut last) = self.largest.peek_mut()
            && (size, key, amount, id) < (last.size, last.key.as_str(), last.amount, last.id)
        {
            (last.size, last.amount, last.id) = (size, amount, id);
            key.clone_into(&mut last.key);
        }
        if self.largest.len() == keep {
            self.floor = self.largest.peek().map_or(0, |last| last.size.0);
        }
    }

    fn total(self, rows: u64, scale: i8, place: &impl Fn(u64) -> Option<RowPlace>) -> Result<Total> {
        let row = |Candidate { key, amount, id, .. }| {
            Ok(Row { place: id.and_then(place), amount: decimal(amount, scale)?, key })
        };
        let largest = self.largest.into_sorted_vec().into_iter().map(row).collect::<Result<_>>()?;
        Ok(Total { sum: decimal(self.sum, scale)?, rows, blank: self.blank, nonzero: self.nonzero, largest })
    }
}
