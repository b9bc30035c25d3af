//! A cell as an exact number.

use countersign_core::Decimal;
use countersign_core::numeral::{self, Notation, narrow};

use super::Flaw;
use super::units::Words;

/// No number with its currency and unit is longer.
const MOST_BYTES: usize = 200;

/// A number as it is written, and the unit that is written with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub number: Decimal,
    /// The power of ten: 4 for `12万`, and 0 for `12元`. None if the cell does not say.
    pub power: Option<i8>,
    /// It has the `E+` with which a spreadsheet rounds, so it is known no further than its last digit.
    pub is_rounded: bool,
    /// It has a currency's code or name, and not just a sign or 元.
    pub names_currency: bool,
}

impl Amount {
    /// In ones. `power` is that of the column, and holds unless the cell has its own.
    pub fn in_units(self, power: i8) -> Result<Decimal, Flaw> {
        self.times_ten_to(self.power.unwrap_or(power).into())
    }

    /// In the unit that is this power of ten, which it is taken to be in unless the cell has its own.
    pub fn in_unit_of(self, power: i8) -> Result<Decimal, Flaw> {
        self.times_ten_to(self.power.map_or(0, |own| i32::from(own) - i32::from(power)))
    }

    /// Its number with the point moved, if no digit is lost by that.
    pub fn times_ten_to(self, power: i32) -> Result<Decimal, Flaw> {
        let (mut number, scale) = (self.number, i64::from(self.number.scale()) - i64::from(power));
        number.set_scale(u32::try_from(scale).unwrap_or(0)).map_err(|_| Flaw::NotNumber)?;
        (scale..0).take(30).try_fold(number, |it, _| it.checked_mul(Decimal::TEN)).ok_or(Flaw::NotNumber)
    }
}

/// Reads `1,200.50`, `(30)`, `USD 30`, `1,200万元`, `$1.5m`, `1e-05` and `壹佰万元整`. Without a notation, only what
/// has one reading is read.
pub fn amount(text: &str, notation: Option<Notation>) -> Result<Amount, Flaw> {
    if text.len() > MOST_BYTES {
        return Err(Flaw::NotNumber);
    }
    let text: String = text.chars().map(narrow).collect();
    let (figure, Words { power, names_currency }) =
        without_words(&text).or_else(|| in_chinese(&text)).ok_or(Flaw::NotNumber)?;
    let (digits, exponent) = figure.split_once(['e', 'E']).unwrap_or((&figure, "0"));
    let number = match notation {
        Some(notation) => numeral::parse(digits, notation),
        None => match [Notation::Point, Notation::Comma].map(|it| numeral::parse(digits, it)) {
            [Some(point), Some(comma)] if point != comma => return Err(Flaw::EitherMark),
            [point, comma] => point.or(comma),
        },
    };
    let (number, shift) = number.zip(exponent.parse::<i8>().ok()).ok_or(Flaw::NotNumber)?;
    // A spreadsheet writes `E+` where it has rounded. Other programs write every digit, and no sign.
    let amount = Amount { number, power, names_currency, is_rounded: exponent.starts_with('+') && shift > 0 };
    if amount.is_rounded && i64::from(number.scale()) < shift.into() {
        return Err(Flaw::Shortened);
    }
    Ok(Amount { number: amount.times_ten_to(shift.into())?, ..amount })
}

/// The digits with their signs, and what the words around them say.
fn without_words(text: &str) -> Option<(String, Words)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, rest) = text.split_at_checked(text.find(|c| is_digit(c) || c == '.' || c == ',')?)?;
    let (digits, after) = rest.split_at_checked(rest.rfind(is_digit)? + 1)?;
    let part = |side: &str| -> (String, String) {
        side.chars().filter(|c| !c.is_whitespace()).partition(|c| "-+()".contains(*c))
    };
    let ((opening, lead), (closing, trail)) = (part(before), part(after));
    // In `12 (万元)` the brackets are the unit's.
    let closing = if trail.is_empty() { closing } else { closing.replace("()", "") };
    Some((format!("{opening}{digits}{closing}"), Words::around_number(&lead, &trail)?))
}

fn in_chinese(text: &str) -> Option<(String, Words)> {
    let words = text.trim().trim_end_matches(['整', '正']).trim_end_matches(['元', '圆']);
    // Digits in a row are a year or a guess, and a lone 一 is often meant for a dash.
    let is_counted = words.chars().any(|c| numeral::chinese_unit(c).is_some());
    let number = numeral::parse_chinese(words).filter(|_| is_counted)?;
    Some((number.to_string(), Words { power: Some(0), names_currency: false }))
}

/// An amount that may say its side as a bank does: `CR` or 贷 is in credit, and `DR`, `OD` or 借 is overdrawn.
pub fn balance(text: &str, notation: Option<Notation>) -> Result<Amount, Flaw> {
    const SIDES: [(&str, bool); 7] =
        [("CR", false), (" C", false), ("贷", false), ("DR", true), ("OD", true), (" D", true), ("借", true)];
    let upper = text.to_uppercase();
    let sided = SIDES.into_iter().find_map(|(side, is_overdrawn)| {
        let figure = upper.trim_end_matches('.').strip_suffix(side).or_else(|| upper.strip_prefix(side))?;
        Some((amount(figure, notation).ok().filter(|it| !it.number.is_sign_negative())?, is_overdrawn))
    });
    match sided {
        Some((amount, true)) if !amount.number.is_zero() => Ok(Amount { number: -amount.number, ..amount }),
        Some((amount, _)) => Ok(amount),
        None => amount(text, notation),
    }
}

/// `3.45%` is 3.45. A rate may well have three decimals, so a lone mark stands before them unless `notation` differs.
pub fn rate(text: &str, notation: Option<Notation>) -> Result<Decimal, Flaw> {
    let text = text.trim_end_matches(['%', '％']);
    let lone = if text.contains([',', '，']) { Notation::Comma } else { Notation::Point };
    match amount(text, None) {
        Err(Flaw::EitherMark) => amount(text, notation.or(Some(lone))),
        read => read,
    }?
    .in_units(0)
}

/// In either notation.
pub fn is_number(text: &str) -> bool {
    balance(text.trim_end_matches(['%', '％']), None) != Err(Flaw::NotNumber)
}

/// The notation in which more of the cells can be read.
pub fn notation<'c>(cells: impl Iterator<Item = &'c str>) -> Option<Notation> {
    let marked = cells.filter(|cell| cell.contains(['.', ',', '．', '，']));
    let reads = |cell: &str, it| i64::from(balance(cell.trim_end_matches(['%', '％']), Some(it)).is_ok());
    match marked.map(|cell| reads(cell, Notation::Point) - reads(cell, Notation::Comma)).sum() {
        0_i64 => None,
        1.. => Some(Notation::Point),
        _ => Some(Notation::Comma),
    }
}

/// What holds where no cell shows it. A workbook has no separator and its numbers have a point; and those who write
/// decimals with a comma save their files with some other separator.
pub fn usual_notation(separator: Option<u8>) -> Option<Notation> {
    matches!(separator, None | Some(b',')).then_some(Notation::Point)
}
