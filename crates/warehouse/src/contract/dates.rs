//! A cell as a date.

use std::sync::LazyLock;

use countersign_core::Date;
use countersign_core::numeral::narrow;
use regex::Regex;

use super::flaw::Flaw;
use crate::catalogue::Order;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];
/// A spreadsheet's count of days, from 1954 to 2119, and the count for 1 January 1970.
const SERIALS: std::ops::Range<i32> = 20_000..80_000;
const SERIAL_OF_EPOCH: i32 = 25_569;

/// Any time of day. With a zone it must be midnight, or the day would depend on where it is read.
#[expect(clippy::expect_used, reason = "the pattern is fixed")]
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)[ T]+(\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?|00:00:00(\.0+)?(Z|[+-]\d\d(:?\d\d)?))$")
        .expect("valid")
});

/// Without an order, only what has one reading is read.
#[inline]
pub(super) fn read(text: &str, order: Option<Order>) -> Result<Date, Flaw> {
    if let [a, b, c, d, b'-' | b'/', e, f, b'-' | b'/', g, h] | [a, b, c, d, e, f, g, h] = *text.as_bytes()
        && let Some(date) = civil(number(&[a, b, c, d]), number(&[e, f]), number(&[g, h]))
    {
        return Ok(date);
    }
    match (readings(text), order) {
        ([date, _], Some(Order::DayFirst)) | ([_, date], Some(Order::MonthFirst)) => {
            date.ok_or(Flaw::NotDate)
        }
        ([Some(one), Some(other)], None) if one != other => Err(Flaw::EitherOrder),
        ([one, other], None) => one.or(other).ok_or(Flaw::NotDate),
    }
}

/// The order that some cells can only be in, if no other cell contradicts it.
pub(super) fn order<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Order> {
    let starts_with_year = |cell: &str| cell.bytes().take(4).all(|byte| byte.is_ascii_digit());
    let mut shown = cells.filter(|cell| !starts_with_year(cell)).filter_map(|cell| match readings(cell) {
        [Some(_), None] => Some(Order::DayFirst),
        [None, Some(_)] => Some(Order::MonthFirst),
        _ => None,
    });
    shown.next().filter(|first| shown.all(|other| other == *first))
}

/// With the day first, and with the month first.
fn readings(text: &str) -> [Option<Date>; 2] {
    let text: String = text.chars().map(narrow).collect();
    let text = if text.contains(':') { TIME.replace(&text, "") } else { text.as_str().into() };
    let parts = text.split(|c: char| c.is_whitespace() || "-/.,年月日".contains(c));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).take(4).collect();
    let digits = |text: &str| number(text.as_bytes());
    let day = |text: &str| {
        digits(["st", "nd", "rd", "th"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text))
    };
    let only = match *parts.as_slice() {
        [whole] if whole.len() == 8 => {
            digits(whole).and_then(|all| civil(Some(all / 10_000), Some(all / 100 % 100), Some(all % 100)))
        }
        [whole] if whole.len() == text.len() => digits(whole)
            .filter(|serial| SERIALS.contains(serial))
            .and_then(|serial| crate::values::date(serial - SERIAL_OF_EPOCH).ok()),
        [year, month, last] if year.len() == 4 && digits(year).is_some() => {
            civil(digits(year), digits(month).or_else(|| named(month)), digits(last))
        }
        [first, second, year] if year.len() == 4 => match (named(first), named(second)) {
            (Some(month), _) => civil(digits(year), Some(month), day(second)),
            (_, Some(month)) => civil(digits(year), Some(month), day(first)),
            _ => {
                let (year, first, second) = (digits(year), digits(first), digits(second));
                return [civil(year, second, first), civil(year, first, second)];
            }
        },
        _ => None,
    };
    [only; 2]
}

#[inline]
fn number(digits: &[u8]) -> Option<i32> {
    let add = |number: i32, byte: &u8| byte.is_ascii_digit().then(|| number * 10 + i32::from(byte - b'0'));
    (1..=8).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
}

fn named(word: &str) -> Option<i32> {
    let word = word.to_ascii_lowercase();
    (1..).zip(MONTHS).find(|(_, name)| word.len() >= 3 && name.starts_with(&word)).map(|(month, _)| month)
}

/// Years before 1800 are refused, so that `01021203` is not taken for one.
#[inline]
fn civil(year: Option<i32>, month: Option<i32>, day: Option<i32>) -> Option<Date> {
    let year = year.filter(|year| *year >= 1800)?.try_into().ok()?;
    Date::new(year, month?.try_into().ok()?, day?.try_into().ok()?).ok()
}
