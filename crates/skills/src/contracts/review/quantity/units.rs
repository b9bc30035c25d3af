//! What the words around a number make of it.

use std::ops::Range;

use countersign_core::{Decimal, numeral};

use super::numbers::{self, Number};
use super::{Measure, Quantity, Unit};

/// In every table, a longer form stands before any that it starts or ends with.
type Table<T> = &'static [(&'static str, T)];

const CURRENCIES_BEFORE: Table<&str> = &[
    ("人民币|rmb¥|rmb|cny|¥|￥", "CNY"),
    ("hk$|hkd|港币", "HKD"),
    ("us$|usd|$", "USD"),
    ("eur|€", "EUR"),
    ("gbp|£", "GBP"),
];
const CURRENCIES_AFTER: Table<Option<&str>> = &[
    ("美元|美金|united states dollars|u.s. dollars|us dollars|usd", Some("USD")),
    ("港元|港币|hong kong dollars", Some("HKD")),
    ("欧元|euros|euro", Some("EUR")),
    ("英镑|pounds sterling", Some("GBP")),
    ("日元|yen", Some("JPY")),
    ("yuan|rmb", Some("CNY")),
    ("元|圆|圓|dollars|dollar", None),
];
const SCALES: Table<i64> = &[
    ("千万", 10_000_000),
    ("百万|million", 1_000_000),
    ("万|萬", 10_000),
    ("亿|億", 100_000_000),
    ("千|thousand", 1_000),
    ("billion", 1_000_000_000),
];
/// Each with the places by which it moves the point.
const SHARES_BEFORE: Table<u32> = &[("百分之", 2), ("千分之", 3), ("万分之", 4)];
const SHARES_AFTER: Table<u32> = &[("%|percent|per cent", 2), ("‰", 3), ("‱|basis points", 4)];
const PERIODS: Table<Unit> = &[
    ("个工作日|工作日|business days|business day|working days|working day", Unit::WorkingDay),
    ("个自然日|个日历日|个日历天|自然日|日历天|日|天|calendar days|consecutive days|days|day", Unit::Day),
    ("个小时|小时|hours|hour", Unit::Hour),
    ("周年|年|calendar years|years|year", Unit::Year),
    ("个星期|星期|周|weeks|week", Unit::Week),
    ("个自然月|个月|calendar months|months|month", Unit::Month),
];

/// The quantities in a stretch of `text`, which is in lower case and half width.
pub(super) fn read(text: &str, stretch: Range<usize>) -> Vec<Quantity> {
    let text = text.get(..stretch.end).unwrap_or_default();
    let (mut found, mut from) = (Vec::new(), stretch.start);
    while let Some(number) = numbers::next(text, from) {
        let before = text.get(from..number.range.start).unwrap_or_default();
        let after = text.get(number.range.end..).unwrap_or_default();
        let quantity = Around { before, after }.quantity(&number, from, text.len());
        from = quantity.as_ref().map_or(number.range.end, |quantity| quantity.range.end);
        found.extend(quantity);
    }
    found
}

/// The text on each side of a number. Reading a word takes it off.
#[derive(Clone, Copy)]
struct Around<'a> {
    before: &'a str,
    after: &'a str,
}

impl Around<'_> {
    fn quantity(mut self, number: &Number, start: usize, end: usize) -> Option<Quantity> {
        let value = number.value?;
        let is_part = ["第", "half of ", "th of ", "ths of ", "quarter of ", "point ", "/"];
        if is_part.iter().any(|word| self.before.ends_with(word))
            && (number.is_spelled || self.before.ends_with('第'))
        {
            return None;
        }
        let twin = self.bracketed(number.is_spelled);
        let is_grouped =
            !number.is_spelled && number.range.len() > value.to_string().len() && value >= 1000.into();
        let measure = |value| {
            let readers = [Self::share, Self::period, Self::times];
            let read = |reader: fn(&mut Self, Decimal) -> Option<Measure>| {
                let mut rest = self;
                reader(&mut rest, value).map(|measure| (measure, rest))
            };
            readers.into_iter().find_map(read).or_else(|| {
                let mut rest = self;
                rest.amount(value, is_grouped).map(|measure| (measure, rest))
            })
        };
        let (figures, words) = match twin {
            Some(twin) if number.is_spelled => (twin, Some(value)),
            twin => (value, twin),
        };
        let (read, rest) = measure(figures)?;
        Some(Quantity {
            range: start + rest.before.len()..end - rest.after.len(),
            measure: read,
            in_words: words.and_then(measure).map(|(words, _)| words),
            is_spelled: number.is_spelled,
        })
    }

    /// The same number in the other script, before the unit: `thirty (30) days`.
    fn bracketed(&mut self, is_spelled: bool) -> Option<Decimal> {
        let inside = self.after.trim_start().strip_prefix('(')?;
        let twin =
            numbers::next(inside, 0).filter(|twin| twin.range.start == 0 && twin.is_spelled != is_spelled)?;
        self.after = inside.get(twin.range.end..)?.strip_prefix(')')?;
        twin.value
    }

    fn share(&mut self, value: Decimal) -> Option<Measure> {
        let places = self.take_before(SHARES_BEFORE).or_else(|| self.take_after(SHARES_AFTER));
        places
            .map(|places| value * Decimal::new(1, places))
            .or_else(|| self.interest(value))
            .map(Measure::Share)
    }

    /// 月息2分 is 2% a month, 年息2分 20% a year and 日息2分 0.2% a day. A 厘 is a tenth of a 分.
    fn interest(&mut self, value: Decimal) -> Option<Decimal> {
        let named = self.before.trim_end_matches(['为', '按', ':', ' ']);
        let span = named.strip_suffix(['息', '利', '率'])?.trim_end_matches('利').chars().next_back()?;
        let places = "年月日".chars().zip(1..).find(|(word, _)| *word == span)?.1;
        let smaller = self.take_after(&[("分", 0), ("厘", 1)])?;
        let tenths = self.digit_of('厘').unwrap_or_default();
        Some((value + tenths * Decimal::new(1, 1)) * Decimal::new(1, places + smaller))
    }

    fn period(&mut self, value: Decimal) -> Option<Measure> {
        let unit = self.take_after(PERIODS)?;
        // A year of the calendar, a day of the month, "the same day", an age, and the one-year prime rate.
        let is_other = (unit == Unit::Year && value > 999.into())
            || (unit == Unit::Day && self.before.trim_end().ends_with(['月', '同', '任', '某']))
            || ["岁", "期贷", "期lpr", "期 lpr"].iter().any(|word| self.after.starts_with(word));
        let half = if unit == Unit::Year { self.take_after(&[("半", Decimal::new(5, 1))]) } else { None };
        (!is_other).then(|| Measure::Period(value + half.unwrap_or_default(), unit))
    }

    fn times(&mut self, value: Decimal) -> Option<Measure> {
        self.take_after(&[("倍|times", Measure::Times(value))])
    }

    fn amount(&mut self, value: Decimal, is_grouped: bool) -> Option<Measure> {
        let named = self.take_before(CURRENCIES_BEFORE);
        let scale = self.take_after(SCALES);
        let unit = self.take_after(CURRENCIES_AFTER);
        // With no currency, 1,000,000 and 100万 are sums only if nothing else is being counted.
        let stands_alone =
            (is_grouped || scale.is_some()) && !self.after.trim_start().starts_with(char::is_alphabetic);
        if named.is_none() && unit.is_none() && !stands_alone {
            return None;
        }
        let mut total = value * Decimal::from(scale.unwrap_or(1));
        for (coin, places) in [('角', 1), ('分', 2)] {
            total += self.digit_of(coin).unwrap_or_default() * Decimal::new(1, places);
        }
        self.take_after(&[("整|正", ())]);
        Some(Measure::Amount(total, unit.flatten().or(named)))
    }

    /// One digit and this unit, after an optional 零.
    fn digit_of(&mut self, unit: char) -> Option<Decimal> {
        let read = |text: &'_ str| {
            let mut rest = text.chars();
            let digit =
                rest.next().and_then(|c| numeral::chinese_digit(c).map(u32::from).or(c.to_digit(10)))?;
            (rest.next() == Some(unit)).then_some((digit, rest.as_str().len()))
        };
        let (digit, left) = read(self.after).or_else(|| read(self.after.strip_prefix('零')?))?;
        self.after = self.after.get(self.after.len() - left..)?;
        Some(digit.into())
    }

    fn take_after<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let text = self.after.trim_start_matches([' ', '-', '_', ']', '】']);
        let (rest, meaning) = forms(table).find_map(|(form, meaning)| {
            let rest = text.strip_prefix(form)?;
            (!(form.ends_with(is_letter) && rest.starts_with(is_letter))).then_some((rest, meaning))
        })?;
        self.after = rest;
        Some(meaning)
    }

    fn take_before<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let text = self.before.trim_end_matches([' ', '_', ':', '[', '【']);
        let (rest, meaning) = forms(table).find_map(|(form, meaning)| {
            let rest = text.strip_suffix(form)?;
            (!(form.starts_with(is_letter) && rest.ends_with(is_letter))).then_some((rest, meaning))
        })?;
        self.before = rest;
        Some(meaning)
    }
}

fn forms<'t, T: Copy>(table: &'t [(&'t str, T)]) -> impl Iterator<Item = (&'t str, T)> {
    table.iter().flat_map(|(forms, meaning)| forms.split('|').map(|form| (form, *meaning)))
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}
