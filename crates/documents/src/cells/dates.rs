//! A cell as a date.

use std::collections::HashSet;
use std::sync::LazyLock;

use countersign_core::Date;
use countersign_core::numeral::{narrow, parse_chinese};
use jiff::ToSpan;
use regex::Regex;

use super::Flaw;
use crate::text::pattern;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];
/// A spreadsheet that has lost a cell's format shows its count of days. These are 1954 to 2119.
const SERIALS: std::ops::Range<i32> = 20_000..80_000;
const MOST_BYTES: usize = 100;
const ORDERS: [DateOrder; 3] = [DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst];

/// A weekday before the date; a time of day or a weekday after it.
static ASIDE: LazyLock<Regex> = pattern!(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +|[ t,]*(?:[上下]午 ?)?(?:[0-2][0-9]|(?-u:\b)[0-9]):[0-9]{{2}}(?::[0-9]{{2}}(?:[.,][0-9]+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[+-][0-9]{{2}}(?::?[0-9]{{2}})?))?$| ?\(?(?:星期|周)[一二三四五六日天]\)?$"
);
static COMPACT: LazyLock<Regex> =
    pattern!(r"^([0-9]{{8}})(?:\.0|(?:; |[ t])?[0-2][0-9][0-5][0-9][0-5][0-9])?$");
static ZONED: LazyLock<Regex> =
    pattern!(r"(?i)([0-9:.]+:[0-9.]+) ?(?:z|utc|gmt|[+-][0-9]{{2}}(?::?[0-9]{{2}})?)$");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    /// Only a year of two digits needs it: `24/12/31`.
    YearFirst,
}

/// The day that is written, whatever the time and zone after it. Without an order, only what has one reading is read.
#[inline]
pub fn date(text: &str, order: Option<DateOrder>) -> Result<Date, Flaw> {
    if let [a, b, c, d, b'-' | b'/', e, f, b'-' | b'/', g, h] | [a, b, c, d, e, f, g, h] = *text.as_bytes()
        && let Some(date) = civil(number(&[a, b, c, d]), number(&[e, f]), number(&[g, h]))
    {
        return Ok(date);
    }
    let readings = ORDERS.into_iter().zip(readings(text));
    let mut dates =
        readings.filter(|(own, _)| order.is_none_or(|order| order == *own)).filter_map(|(_, date)| date);
    let first = dates.next().ok_or(Flaw::NotDate)?;
    if dates.all(|other| other == first) { Ok(first) } else { Err(Flaw::EitherOrder) }
}

/// Whether it has a zone and is not midnight, so that its day depends on where it is read.
pub fn has_zone(text: &str) -> bool {
    let time = || ZONED.captures(text)?.get(1);
    text.contains(':') && time().is_some_and(|time| time.as_str().contains(|c| ('1'..='9').contains(&c)))
}

/// What the cells of a column show. Each number is the position of a cell among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderShown {
    /// None if every cell has only one reading.
    Settled(Option<DateOrder>),
    Doubtful(usize),
    Contradictory(usize, usize),
}

pub fn date_order<'c>(cells: impl Iterator<Item = &'c str>) -> OrderShown {
    let starts_with_year = |cell: &str| cell.bytes().take(4).all(|byte| byte.is_ascii_digit());
    let (mut possible, mut narrowed, mut doubtful) = ([true; 3], 0, Vec::new());
    for (index, cell) in cells.enumerate().filter(|(_, cell)| !starts_with_year(cell)) {
        let dates = readings(cell);
        if dates.iter().all(|date| Some(date) == dates.first()) {
            continue;
        }
        let before = possible;
        possible.iter_mut().zip(dates).for_each(|(is_possible, date)| *is_possible &= date.is_some());
        if possible == [false; 3] {
            return OrderShown::Contradictory(narrowed, index);
        }
        narrowed = if possible == before { narrowed } else { index };
        doubtful.push((index, dates));
    }
    let [day_first, month_first, year_first] = &mut possible;
    *year_first &=
        !((*day_first || *month_first) && years_stand_last(doubtful.iter().map(|(_, [.., it])| *it)));
    let differs = |dates: &[Option<Date>; 3]| {
        let mut open = dates.iter().zip(possible).filter(|(_, is_possible)| *is_possible);
        open.next().is_some_and(|first| open.any(|other| other != first))
    };
    match doubtful.iter().find(|(_, dates)| differs(dates)) {
        Some((index, _)) => OrderShown::Doubtful(*index),
        None if doubtful.is_empty() => OrderShown::Settled(None),
        None => {
            OrderShown::Settled(ORDERS.into_iter().zip(possible).find(|(_, it)| *it).map(|(order, _)| order))
        }
    }
}

/// Nothing in `30/03/26` rules out the year 2030. But read so, such a column has more years than days of the month,
/// as only a list of the ends or starts of periods would.
fn years_stand_last(year_first: impl Iterator<Item = Option<Date>>) -> bool {
    let (years, days): (HashSet<_>, HashSet<_>) =
        year_first.flatten().map(|date| (date.year(), date.day())).unzip();
    years.len() > days.len() && !days.iter().all(|day| matches!(day, 1 | 30 | 31))
}

/// One for each of [`ORDERS`].
fn readings(text: &str) -> [Option<Date>; 3] {
    if text.len() > MOST_BYTES {
        return [None; 3];
    }
    let text: String = text.trim().chars().map(|c| narrow(c).to_ascii_lowercase()).collect();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"-/.".contains(&byte));
    let text = if is_plain { text.as_str().into() } else { ASIDE.replace_all(&text, "") };
    let parts = text.split(|c: char| c.is_whitespace() || "-/.,年月日号".contains(c));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty() && *part != "of").take(4).collect();
    let [first, second, third] = *parts.as_slice() else { return [as_one_number(&text); 3] };
    let only = match (named(first), named(second)) {
        (Some(month), _) => civil(year(third), Some(month), count(second)),
        (_, month) if first.chars().count() == 4 && count(first) > Some(31) || text.contains('年') => {
            civil(year(first), month.or_else(|| count(second)), count(third))
        }
        (_, Some(month)) => civil(year(third), Some(month), count(first)),
        _ => {
            let is_padded = [first, second, third].iter().all(|part| part.len() == 2);
            return [
                civil(year(third), count(second), count(first)),
                civil(year(third), count(first), count(second)),
                civil(year(first), count(second), count(third))
                    .filter(|_| is_padded || count(first) > Some(12)),
            ];
        }
    };
    [only; 3]
}

/// `20260331` with or without its time, `31mar2026`, or a spreadsheet's count of days.
fn as_one_number(text: &str) -> Option<Date> {
    if let Some(found) = COMPACT.captures(text) {
        let all = number(found.get(1)?.as_str().as_bytes())?;
        return civil(Some(all / 10_000), Some(all / 100 % 100), Some(all % 100));
    }
    if let Some(month) = text.get(2..5).and_then(named) {
        return civil(year(text.get(5..)?), Some(month), count(text.get(..2)?));
    }
    let (days, time) = text.split_once('.').unwrap_or((text, ""));
    let days = number(days.as_bytes()).filter(|days| SERIALS.contains(days))?;
    time.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| Date::constant(1899, 12, 30).checked_add(days.days()).ok())?
}

#[inline]
fn number(digits: &[u8]) -> Option<i32> {
    let add = |number: i32, byte: &u8| byte.is_ascii_digit().then(|| number * 10 + i32::from(byte - b'0'));
    (1..=8).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
}

/// `31`, `31st` or 三十一.
fn count(part: &str) -> Option<i32> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| part.strip_suffix(end)).unwrap_or(part);
    number(digits.as_bytes()).or_else(|| parse_chinese(part).filter(|_| !part.is_ascii())?.try_into().ok())
}

/// Of two digits, 50 to 69 may as well be a birth as a maturity.
fn year(part: &str) -> Option<i32> {
    match (part.chars().count(), count(part)?) {
        (4, year) => Some(year),
        (2, year @ ..50) => Some(2000 + year),
        (2, year @ 70..100) => Some(1900 + year),
        _ => None,
    }
}

fn named(word: &str) -> Option<i32> {
    (1..).zip(MONTHS).find(|(_, name)| word.len() >= 3 && name.starts_with(word)).map(|(month, _)| month)
}

/// Years before 1800 are refused, so that `01021203` is not taken for one.
#[inline]
fn civil(year: Option<i32>, month: Option<i32>, day: Option<i32>) -> Option<Date> {
    let year = year.filter(|year| *year >= 1800)?.try_into().ok()?;
    Date::new(year, month?.try_into().ok()?, day?.try_into().ok()?).ok()
}
