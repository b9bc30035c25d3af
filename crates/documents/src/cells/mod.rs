//! What the text of one cell means: a number, a date, a yes or no. Every reader of tables, and of typed-in values,
//! comes here.
//!
//! Some texts have two readings, such as `1.250` and `01/02/2026`. They are read only when told how, and a
//! column's other cells are what tells: see [`notation`] and [`date_order`].

mod currency;
mod dates;
mod flaw;
mod numbers;
pub mod typed;
mod units;

use std::iter::once;

use countersign_core::located::Cell;
use countersign_core::numeral::narrow;

pub use self::currency::{currency_in, is_same_currency};
pub use self::dates::{DateOrder, OrderShown, date, date_order, has_zone};
pub use self::flaw::{Flaw, excerpt};
pub use self::numbers::{Amount, amount, balance, is_number, notation, rate, usual_notation};
pub use self::units::Unit;

const YES: [&str; 6] = ["true", "yes", "y", "t", "1", "是"];
const NO: [&str; 6] = ["false", "no", "n", "f", "0", "否"];
#[rustfmt::skip]
const ERRORS: [&str; 9] = [
    "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", crate::sheets::NOT_CALCULATED,
];

/// Without the spaces round it, or the `="…"` or leading apostrophe that keeps a spreadsheet from damaging it.
#[inline]
pub fn bare(cell: &str) -> &str {
    match (cell.as_bytes().first(), cell.as_bytes().last()) {
        (Some(first), Some(last)) if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() => cell,
        // After a separator and a space, a parser takes quotes for part of the value.
        (Some(b' '), Some(b'"')) if cell.trim_start().starts_with('"') => {
            cell.trim_start().trim_matches('"').trim()
        }
        _ => {
            unguarded(cell.trim_matches(|c: char| c.is_whitespace() || "\u{1A}\u{200B}\u{FEFF}".contains(c)))
        }
    }
}

/// Its text as it stood before its lines were joined. People list names in one cell by giving each a line.
pub fn lines(cell: &Cell) -> impl Iterator<Item = &str> {
    let cuts = || cell.breaks.iter().copied();
    let stretches = once(0).chain(cuts()).zip(cuts().chain([cell.text.len()]));
    stretches.filter_map(|(from, to)| cell.text.get(from..to)).map(bare).filter(|line| !line.is_empty())
}

fn unguarded(cell: &str) -> &str {
    let is_figure =
        |rest: &&str| !rest.is_empty() && rest.chars().all(|c| c.is_ascii_digit() || "-.,Xx".contains(c));
    let formula = cell.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"'));
    formula.or_else(|| cell.strip_prefix(['\'', '`']).filter(is_figure)).unwrap_or(cell)
}

/// What is left of a heading without its case, width, spaces and punctuation.
pub fn heading_form(heading: &str) -> String {
    letters(heading).collect()
}

pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Dashes, perhaps with a currency's sign, that stand for nothing.
pub fn is_dash(text: &str) -> bool {
    let mut marks = text.chars().map(narrow).filter(|c| !" $¥￥€£".contains(*c)).peekable();
    marks.peek().is_some() && marks.all(|c| matches!(c, '-' | '—' | '―' | '─'))
}

#[inline]
pub fn is_spreadsheet_error(text: &str) -> bool {
    text.starts_with('#') && (ERRORS.contains(&text) || text.starts_with("###"))
}

pub fn boolean(text: &str) -> Result<bool, Flaw> {
    let is = |word: &&str| text.chars().map(|c| narrow(c).to_ascii_lowercase()).eq(word.chars());
    let answer = [(YES, true), (NO, false)].into_iter().find(|(words, _)| words.iter().any(is));
    answer.map(|(_, answer)| answer).ok_or(Flaw::NotBoolean)
}

/// `4.40981E+17` or `4E+17`, but not `12E45`, which may be a real code.
#[inline]
pub fn is_damaged_id(id: &str) -> bool {
    let [b'1'..=b'9', b'.' | b',' | b'E' | b'e', ..] = id.as_bytes() else { return false };
    let all_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    id.split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
        let is_marked = exponent.starts_with('+') || digits.contains(['.', ',']);
        is_marked
            && all_digits(&digits.replacen(['.', ','], "", 1))
            && all_digits(exponent.trim_start_matches('+'))
    })
}

/// A number or a date, which a heading seldom is.
pub(crate) fn is_value(text: &str) -> bool {
    text.chars().any(crate::text::is_digit) && (is_number(text) || date(text, None) != Err(Flaw::NotDate))
}
