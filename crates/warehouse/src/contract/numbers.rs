//! A cell as an exact number, in the table's unit.

use countersign_core::Decimal;
use countersign_core::numeral::Notation;
use countersign_documents::cells;

use super::flaw::Flaw;
use crate::catalogue::WHOLE_DIGITS;

/// How one column of one file is written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub decimals: u8,
    /// Without one, only what has one reading is read.
    pub notation: Option<Notation>,
    /// Powers of ten: that which the file states for the column, and that which the table keeps.
    pub stated: Option<i8>,
    pub unit: i8,
}

impl Numbers {
    /// The number times ten to the power of `decimals`.
    #[inline]
    pub(super) fn digits(self, text: &str) -> Result<i128, Flaw> {
        let is_unscaled = self.stated.is_none_or(|stated| stated == self.unit);
        let quick = is_unscaled.then(|| plain(text.as_bytes(), self.decimals, self.notation)).flatten();
        quick.map_or_else(|| scaled(self.printed(text)?, self.decimals), Ok)
    }

    pub(super) fn printed(self, text: &str) -> Result<Decimal, Flaw> {
        let amount = cells::amount(text, self.notation)?;
        if amount.names_currency {
            return Err(Flaw::Currency);
        } else if amount.is_rounded && amount.number.scale() < self.decimals.into() {
            return Err(cells::Flaw::Shortened.into());
        }
        let shift = amount.power.or(self.stated).map_or(0, |power| power - self.unit);
        amount.times_ten_to(shift.into()).map_err(|_| Flaw::TooLarge)
    }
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

fn scaled(number: Decimal, decimals: u8) -> Result<i128, Flaw> {
    let number = number.normalize();
    let shift = u32::from(decimals).checked_sub(number.scale()).ok_or(Flaw::TooFine(decimals))?;
    let digits = number.mantissa().checked_mul(10_i128.pow(shift));
    digits.filter(|digits| digits.abs() < 10_i128.pow((WHOLE_DIGITS + decimals).into())).ok_or(Flaw::TooLarge)
}
