//! The numbers of a column.

use countersign_core::Decimal;
use countersign_core::located::Cell;
use countersign_core::numeral::{self, Notation, narrow};

use super::{TableError, quoted};

/// It may stand beside a currency's sign or code.
pub(super) fn amount(text: &str, notation: Notation) -> Option<Decimal> {
    let is_code = |code: &str| code.bytes().all(|byte| byte.is_ascii_uppercase());
    let before = || text.split_at_checked(3).filter(|(code, _)| is_code(code)).map(|(_, rest)| rest);
    let after = || {
        text.split_at_checked(text.len().checked_sub(3)?)
            .filter(|(_, code)| is_code(code))
            .map(|(rest, _)| rest)
    };
    numeral::parse(before().or_else(after).or_else(|| text.strip_suffix('元')).unwrap_or(text), notation)
}

pub(super) fn rate(text: &str) -> Option<Decimal> {
    let text: String = text.chars().map(narrow).collect();
    let text = text.strip_suffix('%').unwrap_or(&text);
    let has_comma_last = text.rfind(',') > text.rfind('.');
    numeral::parse(text, if has_comma_last { Notation::Comma } else { Notation::Point })
}

/// The notation in which more of the cells can be read.
pub(super) fn shown_by<'c>(cells: impl Iterator<Item = &'c Cell>) -> Option<Notation> {
    let reads = |cell: &Cell, notation| i64::from(amount(&cell.text, notation).is_some());
    match cells.map(|cell| reads(cell, Notation::Point) - reads(cell, Notation::Comma)).sum() {
        0_i64 => None,
        1.. => Some(Notation::Point),
        _ => Some(Notation::Comma),
    }
}

/// `elsewhere` is what the table's other amounts show.
pub(super) fn notation<'c>(
    column: &str,
    cells: impl Iterator<Item = &'c Cell> + Clone,
    elsewhere: impl FnOnce() -> Option<Notation>,
) -> Result<Notation, TableError> {
    if let Some(notation) = shown_by(cells.clone()).or_else(elsewhere) {
        return Ok(notation);
    }
    // Amounts seldom have three decimals, so `1,250` is safe to read with a point and `1.250` is not.
    let is_doubtful = |cell: &&Cell| match [Notation::Point, Notation::Comma].map(|it| amount(&cell.text, it))
    {
        [Some(point), Some(comma)] => point.abs() < comma.abs(),
        _ => false,
    };
    let doubtful = cells.into_iter().find(is_doubtful);
    doubtful.map_or(Ok(Notation::Point), |cell| {
        Err(TableError::Decimals { column: column.into(), cells: quoted([cell]) })
    })
}
