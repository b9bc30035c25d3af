//! Values that a person types, one at a time. With no column around it, a text that has two readings is refused.

use countersign_core::numeral::Notation;
use countersign_core::{Date, Decimal};

use super::{Flaw, excerpt};

/// `1,250.50`, `(500)`, `1,200万` or `1.5 million`. The error says what to type instead.
pub fn number(text: &str) -> Result<Decimal, String> {
    // `1,5` may be a slip for `1,500`, but `1.250,50` is no slip.
    let has_both_marks = text.contains(',') && text.trim().contains(['.', ' ', '\u{a0}', '\u{202f}']);
    let amount = super::amount(text, Some(Notation::Point))
        .or_else(|flaw| if has_both_marks { super::amount(text, Some(Notation::Comma)) } else { Err(flaw) });
    let hint = match amount {
        Ok(_) if super::currency_in(text).is_some() => ": leave out the currency",
        Ok(amount) => return amount.in_units(0).map_err(|_| "a number of at most 28 digits".into()),
        Err(Flaw::Shortened) => ": write all its digits",
        Err(_) if text.trim_end().ends_with(['%', '％']) => {
            ": write a percentage as a number, such as 0.15 for 15%"
        }
        Err(_) if super::amount(text, Some(Notation::Comma)).is_ok() => ": put a point before the decimals",
        Err(_) => "",
    };
    Err(format!("a number such as 1,250.50, not `{}`{hint}", excerpt(text)))
}

/// `2026-12-31`, `2026年12月31日`, `31 Dec 2026` or `31/12/2026`. The error says what to type instead.
pub fn date(text: &str) -> Result<Date, String> {
    // Nobody types a spreadsheet's count of days.
    let is_count = super::amount(text, None).is_ok_and(|it| it.number < Decimal::from(1_000_000));
    let hint = match super::date(text.trim(), None) {
        Ok(date) if !is_count => return Ok(date),
        Err(Flaw::EitherOrder) => ", which could be several days: write the year first, in four digits",
        _ => "",
    };
    Err(format!("a date such as 2026-12-31, not `{}`{hint}", excerpt(text)))
}
