//! Reads a column of cells as its type, and holds each to its contract.

use std::collections::HashMap;
use std::sync::Arc;

use countersign_core::numeral::Notation;
use countersign_core::{Date, Decimal, Value};
use countersign_documents::cells::{self, bare};
use countersign_documents::{DateOrder, Row};
use datafusion::arrow::array::{
    ArrayRef, BooleanArray, Date32Array, Decimal128Array, StringViewBuilder, UInt32Array,
};
use datafusion::arrow::compute::take;

use super::distinct::distinct;
use super::flaw::Flaw;
use super::numbers::Numbers;
use crate::catalogue::{Column, Kind, Layout};
use crate::error::Result;
use crate::values::days;

/// How one file writes numbers and dates. None where it has not shown that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub notation: Option<Notation>,
    pub order: Option<DateOrder>,
}

/// One column of one file.
pub(super) struct Cells<'a> {
    pub column: &'a Column,
    pub layout: &'a Layout,
    pub style: Style,
    /// The power of ten that the file states for it.
    pub stated: Option<i8>,
    pub is_required: bool,
    /// The date that each must be.
    pub as_of: Option<Date>,
}

impl Cells<'_> {
    /// A cell with a flaw is `NULL`, and its row's position goes to `flawed`.
    pub(super) fn array(
        &self,
        rows: &[Row<'_>],
        at: usize,
        flawed: &mut Vec<(usize, Flaw)>,
    ) -> Result<ArrayRef> {
        let Some((cells, choices)) = distinct(rows, at) else {
            return Ok(self.each(rows.iter().map(|row| row.cell(at)), flawed));
        };
        let mut flaws = Vec::new();
        let values = self.each(cells.into_iter(), &mut flaws);
        if !flaws.is_empty() {
            let flaws: HashMap<usize, Flaw> = flaws.into_iter().collect();
            flawed.extend(
                (0..).zip(&choices).filter_map(|(row, choice)| Some((row, *flaws.get(&(*choice as usize))?))),
            );
        }
        Ok(take(&values, &UInt32Array::from(choices), None)?)
    }

    fn each<'c>(
        &'c self,
        cells: impl ExactSizeIterator<Item = &'c str>,
        flawed: &mut Vec<(usize, Flaw)>,
    ) -> ArrayRef {
        let cells = cells.enumerate();
        match self.column.kind {
            Kind::Text | Kind::Id => {
                let mut texts = StringViewBuilder::with_capacity(cells.len());
                cells.for_each(|cell| texts.append_option(self.read(cell, flawed, |text| self.text(text))));
                Arc::new(texts.finish())
            }
            Kind::Number { decimals } => {
                let number = self.bounded(decimals);
                let numbers = cells.map(|cell| self.read(cell, flawed, &number));
                Arc::new(numbers.collect::<Decimal128Array>().with_data_type(self.column.kind.data_type()))
            }
            Kind::Date => {
                let dates = cells.map(|cell| self.read(cell, flawed, |text| self.date(text)).map(days));
                Arc::new(dates.collect::<Date32Array>())
            }
            Kind::Boolean => {
                Arc::new(cells.map(|cell| self.read(cell, flawed, boolean)).collect::<BooleanArray>())
            }
        }
    }

    /// One cell by itself. None if it is blank.
    pub(super) fn value(&self, cell: &str) -> Result<Option<Value>, Flaw> {
        let value = |text| match self.column.kind {
            Kind::Text | Kind::Id => self.text(text).map(Value::from),
            Kind::Number { decimals } => self.numbers(decimals).printed(text).map(Value::from),
            Kind::Date => self.date(text).map(Value::from),
            Kind::Boolean => boolean(text).map(Value::from),
        };
        self.content(cell)?.map(value).transpose()
    }

    #[inline]
    fn read<'c, T>(
        &self,
        (row, cell): (usize, &'c str),
        flawed: &mut Vec<(usize, Flaw)>,
        parse: impl Fn(&'c str) -> Result<T, Flaw>,
    ) -> Option<T> {
        let read = match self.content(cell) {
            Err(Flaw::Withheld) if !self.is_required => Ok(None),
            content => content.and_then(|text| text.map(parse).transpose()),
        };
        read.unwrap_or_else(|flaw| {
            flawed.push((row, flaw));
            None
        })
    }

    #[inline]
    fn content<'c>(&self, cell: &'c str) -> Result<Option<&'c str>, Flaw> {
        let text = bare(cell);
        if text.is_empty() || self.layout.blank.iter().any(|blank| blank == text) {
            if self.is_required { Err(Flaw::Blank) } else { Ok(None) }
        } else if self.layout.withheld.iter().any(|withheld| withheld == text) {
            Err(Flaw::Withheld)
        } else if cells::is_spreadsheet_error(text) {
            Err(cells::Flaw::SpreadsheetError.into())
        } else {
            Ok(Some(text))
        }
    }

    #[inline]
    fn text<'c>(&'c self, text: &'c str) -> Result<&'c str, Flaw> {
        match &self.column.codes {
            Some(codes) => codes.code(text).ok_or(Flaw::NotCode),
            None if self.column.kind == Kind::Id && cells::is_damaged_id(text) => {
                Err(cells::Flaw::DamagedId.into())
            }
            None => Ok(text),
        }
    }

    pub(super) fn numbers(&self, decimals: u8) -> Numbers {
        let unit = if self.column.is_money { self.layout.unit } else { 0 };
        Numbers { decimals, notation: self.style.notation, stated: self.stated, unit }
    }

    /// The bounds are scaled once, so that each cell costs a comparison of integers.
    fn bounded(&self, decimals: u8) -> impl Fn(&str) -> Result<i128, Flaw> {
        let bound = |bound: Option<Decimal>, round: fn(&Decimal) -> Decimal| {
            bound.map(|bound| {
                (bound, round(&bound.saturating_mul(10_u64.pow(decimals.into()).into())).mantissa())
            })
        };
        let (least, most) = (bound(self.column.min, Decimal::ceil), bound(self.column.max, Decimal::floor));
        let numbers = self.numbers(decimals);
        move |text| match (numbers.digits(text)?, least, most) {
            (digits, Some((least, scaled)), _) if digits < scaled => Err(Flaw::Below(least)),
            (digits, _, Some((most, scaled))) if digits > scaled => Err(Flaw::Above(most)),
            (digits, ..) => Ok(digits),
        }
    }

    #[inline]
    fn date(&self, text: &str) -> Result<Date, Flaw> {
        let date = cells::date(text, self.style.order)?;
        if text.len() > "2024-12-31".len() && cells::has_zone(text) {
            return Err(Flaw::Zoned);
        }
        self.as_of.filter(|as_of| *as_of != date).map_or(Ok(date), |as_of| Err(Flaw::OtherDate(as_of)))
    }
}

fn boolean(text: &str) -> Result<bool, Flaw> {
    Ok(cells::boolean(text)?)
}
