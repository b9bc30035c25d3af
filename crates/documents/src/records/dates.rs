//! The dates of a column.

use std::sync::LazyLock;

use countersign_core::Date;
use countersign_core::located::Cell;
use countersign_core::numeral::narrow;
use jiff::ToSpan;
use regex::Regex;

use super::{TableError, quoted};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// A spreadsheet that has lost a cell's format shows its count of days. These are 1982 to 2064.
const SERIALS: std::ops::Range<i32> = 30_000..60_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// The order that the column's own cells prove. A column that proves neither, or both, is refused.
pub(super) fn order<'c>(
    column: &str,
    cells: impl Iterator<Item = &'c Cell>,
    given: Option<DateOrder>,
) -> Result<DateOrder, TableError> {
    if let Some(order) = given {
        return Ok(order);
    }
    let (mut day_first, mut month_first, mut either) = (None, None, None);
    for cell in cells {
        let witness = match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| read(&cell.text, order))
        {
            [Some(_), None] => &mut day_first,
            [None, Some(_)] => &mut month_first,
            [one, other] if one != other => &mut either,
            _ => continue,
        };
        witness.get_or_insert(cell);
    }
    let refused = |cells| Err(TableError::DateOrder { column: column.into(), cells });
    match (day_first, month_first, either) {
        (Some(one), Some(other), _) => refused(quoted([one, other])),
        (None, None, Some(cell)) => refused(quoted([cell])),
        (None, Some(_), _) => Ok(DateOrder::MonthFirst),
        _ => Ok(DateOrder::DayFirst),
    }
}

/// A time of day after the date is ignored.
pub(super) fn read(text: &str, order: DateOrder) -> Option<Date> {
    #[expect(clippy::expect_used, reason = "the pattern is a constant")]
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        let (part, gap) = ("([0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?", "[-/., 年月]+");
        Regex::new(&format!(
            "^(?:[a-z]+, )?{part}{gap}{part}{gap}([0-9]{{1,4}})日?(?:[t ,]+[0-9]{{1,2}}:[0-9]{{2}}.*)?$"
        ))
        .expect("a valid pattern")
    });
    let text: String = text.chars().map(narrow).flat_map(char::to_lowercase).collect();
    if let Ok(number) = text.parse::<i32>() {
        return from_number(number);
    }
    let (_, [first, second, third]) = PARTS.captures(&text)?.extract();
    let (year, month, day) = match order {
        _ if first.len() == 4 && month_named(first).is_none() => (first, second, third),
        _ if month_named(first).is_some() => (third, first, second),
        DateOrder::MonthFirst if month_named(second).is_none() => (third, first, second),
        _ => (third, second, first),
    };
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (4, year @ 1900..=2999) => year,
        (2, year @ ..70) => 2000 + year,
        (2, year) => 1900 + year,
        _ => return None,
    };
    Date::new(year, month_named(month).or_else(|| month.parse().ok())?, day.parse().ok()?).ok()
}

fn month_named(word: &str) -> Option<i8> {
    (1..).zip(MONTHS).find(|(_, name)| name.starts_with(word)).map(|(number, _)| number)
}

/// `20260331`, or a spreadsheet's count of days.
fn from_number(number: i32) -> Option<Date> {
    if SERIALS.contains(&number) {
        return Date::constant(1899, 12, 30).checked_add(number.days()).ok();
    }
    let year = i16::try_from(number / 10_000).ok().filter(|year| (1900..=2999).contains(year))?;
    Date::new(year, i8::try_from(number / 100 % 100).ok()?, i8::try_from(number % 100).ok()?).ok()
}
