//! Exact sums of register entries.

use countersign_core::Decimal;
use countersign_core::register::Balance;

use crate::error::{Error, Result};

/// Fractions are counted in the smallest unit that a decimal has.
const ONE: i128 = 10_i128.pow(Decimal::MAX_SCALE);

/// A count of entries and their sum. Adding decimals rounds past 28 digits, and a running total would keep
/// that error after the entry was withdrawn; this is wide enough never to round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    entries: i128,
    whole: i128,
    fraction: i128,
}

impl Tally {
    pub(crate) fn of(amount: Decimal) -> Self {
        let one = 10_i128.pow(amount.scale());
        Self { entries: 1, whole: amount.mantissa() / one, fraction: amount.mantissa() % one * (ONE / one) }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.entries == 0
    }

    pub(crate) fn exceeds(self, other: Self) -> bool {
        let size =
            |it: Self| (it.whole.saturating_add(it.fraction.div_euclid(ONE)), it.fraction.rem_euclid(ONE));
        size(self) > size(other)
    }

    pub(crate) fn negated(self) -> Self {
        Self { entries: -self.entries, whole: -self.whole, fraction: -self.fraction }
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self> {
        let add = |left: i128, right| left.checked_add(right).ok_or(Error::Overflow);
        Ok(Self {
            entries: add(self.entries, other.entries)?,
            whole: add(self.whole, other.whole)?,
            fraction: add(self.fraction, other.fraction)?,
        })
    }

    /// Rounds once, and only if the sum has more digits than a decimal holds.
    pub(crate) fn to_balance(self) -> Option<Balance> {
        let whole =
            Decimal::try_from_i128_with_scale(self.whole.checked_add(self.fraction / ONE)?, 0).ok()?;
        let fraction = Decimal::try_from_i128_with_scale(self.fraction % ONE, Decimal::MAX_SCALE).ok()?;
        Some(Balance {
            total: whole.checked_add(fraction.normalize())?,
            entries: self.entries.try_into().ok()?,
        })
    }

    /// Always the same length, so that the size of a row says nothing of the amount.
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        [self.entries, self.whole, self.fraction].map(i128::to_be_bytes).concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[entries, whole, fraction], []) = bytes.as_chunks() else { return None };
        let [entries, whole, fraction] = [entries, whole, fraction].map(i128::from_be_bytes);
        Some(Self { entries, whole, fraction })
    }
}
