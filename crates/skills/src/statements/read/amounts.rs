//! The cells that hold amounts.

use countersign_core::Decimal;
use countersign_core::located::{Cell, Table};
use countersign_core::numeral::{self, Notation};
use countersign_documents::cells::{self, is_dash};

use crate::statements::filing::Amount;

/// A spreadsheet's binary fractions have more decimals than anyone typed.
const MOST_DECIMALS: u32 = 6;
/// Anything larger is an identifier. The bound also keeps sums in base units from overflowing.
const LARGEST: u64 = 9_999_999_999_999_999;

pub(super) fn read(cell: &Cell, notation: Notation) -> Option<Amount> {
    Some(Amount { value: value(&cell.text, notation)?, text: cell.text.clone(), place: cell.place.clone() })
}

pub(super) fn value(text: &str, notation: Notation) -> Option<Decimal> {
    if is_dash(text) {
        return Some(Decimal::ZERO);
    }
    let value = numeral::parse(text, notation).filter(|value| value.abs() <= LARGEST.into())?;
    Some(if value.scale() > MOST_DECIMALS { numeral::round(value, MOST_DECIMALS).normalize() } else { value })
}

/// The year that a cell may stand for, if it is not an amount.
pub(super) fn year(text: &str) -> Option<i16> {
    let digits: String = text.trim().chars().map(numeral::narrow).collect();
    let year = if digits.len() == 8 && (digits.ends_with("30") || digits.ends_with("31")) {
        digits.get(..4)?
    } else {
        &digits
    };
    year.parse().ok().filter(|year| (1950..=2100).contains(year))
}

/// A number that is neither a year nor small enough to number a heading or a page.
pub(super) fn is_figure(text: &str) -> bool {
    text.len() > 2
        && text.bytes().any(|byte| byte.is_ascii_digit())
        && year(text).is_none()
        && [Notation::Point, Notation::Comma]
            .into_iter()
            .any(|notation| numeral::parse(text, notation).is_some())
}

/// Decimal commas, if more cells can be read only that way than only the other.
pub(super) fn notation(table: &Table) -> Notation {
    cells::notation(table.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.text.as_str()))
        .unwrap_or_default()
}

/// Whether most of its rows start with a figure and end in words.
pub(super) fn stand_before_labels(table: &Table) -> bool {
    let reversed = table.rows.iter().filter(|row| match row.cells.as_slice() {
        [first, .., last] => is_figure(&first.text) && last.text.contains(char::is_alphabetic),
        _ => false,
    });
    reversed.count() * 2 > table.rows.len()
}

/// One of its cells, if most of its numbers have a unit written after them.
pub(super) fn with_own_units(table: &Table) -> Option<&Cell> {
    let cells = table.rows.iter().flat_map(|row| &row.cells);
    let amounts =
        cells.filter_map(|cell| Some((cell, cells::amount(&cell.text, Some(Notation::Point)).ok()?)));
    let (with, without): (Vec<_>, Vec<_>) = amounts.partition(|(_, amount)| amount.power.is_some());
    with.first().filter(|_| with.len() > without.len()).map(|(cell, _)| *cell)
}
