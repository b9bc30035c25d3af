//! The arithmetic of price tables.

use countersign_core::Decimal;
use countersign_core::numeral::{self, Notation};

use super::super::quantity;
use super::super::search::Hit;
use super::super::text::Text;
use crate::contracts::contract::Passage;
use crate::contracts::pattern::{Patterns, Words};

/// A table with a column of amounts. Its rows are those below the headings.
pub(super) struct PriceTable<'t> {
    rows: Vec<Vec<Cell<'t>>>,
    amount: u32,
    /// The columns of the quantity and of the unit price.
    factors: Option<(u32, u32)>,
    /// Whether the amounts and the unit prices are headed with different units, such as 万元 and 元.
    has_two_units: bool,
}

struct Cell<'t> {
    paragraph: usize,
    table: u32,
    row: u32,
    column: u32,
    text: &'t str,
}

impl<'t> Text<'t> {
    pub(super) fn price_tables(&self) -> impl Iterator<Item = PriceTable<'t>> {
        let mut tables: Vec<Vec<Vec<Cell>>> = Vec::new();
        for (paragraph, own) in self.contract.prose.paragraphs.iter().enumerate() {
            let Some(at) = own.cell else { continue };
            let last = tables.last().and_then(|rows| rows.last()?.last()).map(|cell| (cell.table, cell.row));
            tables.extend(last.is_none_or(|(table, _)| table != at.table).then(Vec::new));
            let Some(rows) = tables.last_mut() else { continue };
            rows.extend((last != Some((at.table, at.row))).then(Vec::new));
            let cell = Cell { paragraph, table: at.table, row: at.row, column: at.column, text: &own.text };
            rows.last_mut().into_iter().zip([cell]).for_each(|(row, cell)| row.push(cell));
        }
        let words = &self.book.tables;
        tables.into_iter().filter_map(move |mut rows| {
            let headings = (!rows.is_empty()).then(|| rows.remove(0))?;
            let headed =
                |patterns: &Patterns| headings.iter().rfind(|it| patterns.is_match(&Words::new(it.text)));
            let (amount, price) = (headed(&words.amount)?, headed(&words.unit_price));
            let factors =
                headed(&words.quantity).zip(price).map(|(count, price)| (count.column, price.column));
            let has_two_units =
                price.is_some_and(|price| price.text.contains('万') != amount.text.contains('万'));
            Some(PriceTable { rows, amount: amount.column, factors, has_two_units })
        })
    }
}

impl PriceTable<'_> {
    pub(super) fn lines(&self, text: &Text) -> Vec<Hit> {
        let line = |row: &Vec<Cell>| {
            let (count, price) = self.factors.filter(|_| !self.has_two_units)?;
            let expected = cell(row, count)?.number()?.checked_mul(cell(row, price)?.number()?)?;
            cell(row, self.amount)?.hit(numeral::round(expected, 2), text)
        };
        self.rows.iter().filter_map(line).collect()
    }

    /// The first row of totals, if every amount above it can be read.
    pub(super) fn total(&self, text: &Text) -> Option<Hit> {
        let is_label = |cell: &Cell| text.book.tables.total.is_match(&Words::new(cell.text));
        let at = self.rows.iter().position(|row| row.iter().any(is_label))?;
        let (lines, total) = (self.rows.get(..at).filter(|lines| !lines.is_empty())?, self.rows.get(at)?);
        let mut amounts = lines.iter().filter_map(|row| cell(row, self.amount));
        let expected = amounts.try_fold(Decimal::ZERO, |sum, cell| sum.checked_add(cell.number()?))?;
        let merged = || total.iter().rfind(|cell| cell.number().is_some());
        cell(total, self.amount).or_else(merged)?.hit(expected, text)
    }
}

impl Cell<'_> {
    /// A figure, perhaps with a unit: `1,200.00`, `2台`, `1.5万元`.
    fn number(&self) -> Option<Decimal> {
        let amount = || quantity::read(self.text).first()?.measure.number();
        let counted = || numeral::parse(self.text.trim_end_matches(char::is_alphabetic), Notation::Point);
        numeral::parse(self.text, Notation::Point).or_else(amount).or_else(counted)
    }

    fn hit(&self, expected: Decimal, text: &Text) -> Option<Hit> {
        let passage = Passage { paragraph: self.paragraph, range: 0..self.text.len() };
        let stated = text.contract.read_from(&passage, self.number()?);
        let mut hit = text.around(passage)?;
        hit.values.extend([("stated".into(), stated), ("expected".into(), expected.into())]);
        Some(hit)
    }
}

fn cell<'r, 't>(row: &'r [Cell<'t>], column: u32) -> Option<&'r Cell<'t>> {
    row.iter().find(|cell| cell.column == column)
}
