//! A cell as an exact number.

use countersign_core::Decimal;
use countersign_core::numeral::{self, Notation};

use super::flaw::Flaw;
use crate::catalogue::WHOLE_DIGITS;

/// The number times ten to the power of `decimals`. Without a notation, only what has one reading is read.
#[inline]
pub(super) fn read(text: &str, decimals: u8, notation: Option<Notation>) -> Result<i128, Flaw> {
    plain(text.as_bytes(), decimals, notation)
        .map_or_else(|| scaled(printed(text, decimals, notation)?, decimals), Ok)
}

/// Nearly every cell is a few digits, perhaps with a sign and a mark. Anything else is left to `printed`.
#[inline]
fn plain(text: &[u8], decimals: u8, notation: Option<Notation>) -> Option<i128> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    if digits.is_empty() || digits.len() > usize::from(WHOLE_DIGITS) {
        return None;
    }
    let mark = notation.map(|notation| if notation == Notation::Point { b'.' } else { b',' });
    let (mut size, mut fraction) = (0_u64, None);
    for (position, byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => size = size * 10 + u64::from(byte - b'0'),
            _ if Some(*byte) == mark && fraction.is_none() => fraction = Some(digits.len() - position - 1),
            _ => return None,
        }
    }
    let shift = usize::from(decimals).checked_sub(fraction.unwrap_or(0)).filter(|_| fraction != Some(0))?;
    let size = (u128::from(size) * u128::from(10_u64.pow(shift as u32))).cast_signed();
    Some(if digits.len() < text.len() { -size } else { size })
}

pub(super) fn printed(text: &str, decimals: u8, notation: Option<Notation>) -> Result<Decimal, Flaw> {
    let read = |text| match notation {
        Some(notation) => numeral::parse(text, notation).ok_or(Flaw::NotNumber),
        None => match readings(text) {
            [Some(point), Some(comma)] if point != comma => Err(Flaw::EitherMark),
            [point, comma] => point.or(comma).ok_or(Flaw::NotNumber),
        },
    };
    let Some((digits, exponent)) = text.split_once(['e', 'E']) else { return read(text) };
    let (mut number, power) = (read(digits)?, exponent.parse::<i8>().map_err(|_| Flaw::NotNumber)?);
    let scale = i64::from(number.scale()) - i64::from(power);
    // A spreadsheet writes `E+` where it has rounded. Other programs write every digit, and no sign.
    if exponent.starts_with('+') && power > 0 && scale < decimals.into() {
        return Err(Flaw::Shortened);
    }
    number.set_scale(scale.max(0) as u32).map_err(|_| Flaw::TooFine(decimals))?;
    (scale..0).try_fold(number, |number, _| number.checked_mul(Decimal::TEN)).ok_or(Flaw::TooLarge)
}

fn scaled(number: Decimal, decimals: u8) -> Result<i128, Flaw> {
    let number = number.normalize();
    let shift = u32::from(decimals).checked_sub(number.scale()).ok_or(Flaw::TooFine(decimals))?;
    let digits = number.mantissa().checked_mul(10_i128.pow(shift));
    digits.filter(|digits| digits.abs() < 10_i128.pow((WHOLE_DIGITS + decimals).into())).ok_or(Flaw::TooLarge)
}

fn readings(text: &str) -> [Option<Decimal>; 2] {
    [Notation::Point, Notation::Comma].map(|notation| numeral::parse(text, notation))
}

/// The notation that some cell can only be in. Where there are both, the cells with commas will be refused.
pub(super) fn notation<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Notation> {
    let mut found = None;
    for cell in cells.filter(|cell| cell.contains(['.', ','])) {
        match readings(cell) {
            [Some(_), None] => return Some(Notation::Point),
            [None, Some(_)] => found = Some(Notation::Comma),
            _ => {}
        }
    }
    found
}
