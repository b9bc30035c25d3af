//! The amounts, percentages, periods and dates in a sentence, in figures or in words.

mod dates;
mod numbers;
#[cfg(test)]
mod tests;
mod units;

use std::ops::Range;
use std::sync::LazyLock;

use countersign_core::numeral::narrow;
use countersign_core::{Date, Decimal};
use regex::Regex;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Quantity {
    /// Bytes of the text.
    pub(super) range: Range<usize>,
    pub(super) measure: Measure,
    /// What its words say, if it is given twice: `壹万元（¥10,000）`, `thirty (30) days`.
    pub(super) in_words: Option<Measure>,
    is_spelled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// In whole units of a currency, which is named by its code if the text names it.
    Amount(Decimal, Option<&'static str>),
    /// 0.05 for 5%.
    Share(Decimal),
    Period(Decimal, Unit),
    Times(Decimal),
    Date(Date),
    /// Written as a date, but not in the calendar: 30 February.
    NoSuchDate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Hour,
    Day,
    WorkingDay,
    Week,
    Month,
    Year,
}

impl Measure {
    pub(super) fn number(self) -> Option<Decimal> {
        match self {
            Self::Amount(number, _) | Self::Share(number) | Self::Period(number, _) | Self::Times(number) => {
                Some(number.normalize())
            }
            Self::Date(_) | Self::NoSuchDate => None,
        }
    }

    fn is_comparable(self, other: Self) -> bool {
        match (self, other) {
            (Self::Amount(_, a), Self::Amount(_, b)) => a.zip(b).is_none_or(|(a, b)| a == b),
            (Self::Period(_, a), Self::Period(_, b)) => a == b,
            (Self::Share(_), Self::Share(_)) => true,
            _ => false,
        }
    }
}

impl Quantity {
    /// Whether its words and its figures differ.
    pub(super) fn is_disputed(&self) -> bool {
        self.in_words.is_some_and(|words| words.number() != self.measure.number())
    }
}

/// From left to right. None overlaps another.
pub(super) fn read(text: &str) -> Vec<Quantity> {
    let (mut folded, mut offsets) = (String::with_capacity(text.len()), Vec::with_capacity(text.len() + 1));
    for (offset, c) in text.char_indices() {
        folded.push(if c.is_whitespace() { ' ' } else { narrow(c).to_ascii_lowercase() });
        offsets.resize(folded.len(), offset);
    }
    offsets.push(text.len());

    let (mut found, mut from) = (Vec::new(), 0);
    for date in dates::read(&folded) {
        found.extend(units::read(&folded, from..date.range.start));
        from = date.range.end;
        found.push(date);
    }
    found.extend(units::read(&folded, from..folded.len()));
    found.dedup_by(|second, first| join_twins(first, second, &folded));
    for Quantity { range, .. } in &mut found {
        let printed = |at| offsets.get(at).copied().unwrap_or(text.len());
        *range = printed(range.start)..printed(range.end);
    }
    found
}

/// Makes one quantity of words and the figures beside them.
fn join_twins(first: &mut Quantity, second: &Quantity, text: &str) -> bool {
    static BETWEEN: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(?:[ ():,;/\[\]【】]|大写|小写|金额|人民币|即|为|in words|say|only){0,12}$")
    });
    let between = text.get(first.range.end..second.range.start).unwrap_or_default();
    // A comma alone may part two different sums.
    let is_restated = !between.contains([',', ';']) || between.contains(['写', '即']);
    let are_twins = first.is_spelled != second.is_spelled
        && first.in_words.or(second.in_words).is_none()
        && first.measure.is_comparable(second.measure)
        && is_restated
        && BETWEEN.is_match(between);
    if are_twins {
        let (words, figures) =
            if first.is_spelled { (first.measure, second.measure) } else { (second.measure, first.measure) };
        let closes = between.matches('(').count() > between.matches(')').count()
            && text.get(second.range.end..).is_some_and(|rest| rest.starts_with(')'));
        (first.measure, first.in_words) = (figures, Some(words));
        first.range.end = second.range.end + usize::from(closes);
    }
    are_twins
}

#[expect(clippy::expect_used, reason = "the expressions are constants, and the tests use each of them")]
pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid expression")
}
