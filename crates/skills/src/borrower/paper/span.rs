//! A stretch of days, as a heading gives it.

use std::sync::LazyLock;

use countersign_core::Date;
use countersign_core::numeral::narrow;
use countersign_documents::{DateOrder, cells};
use jiff::ToSpan;
use regex::Regex;

/// A longer text is prose.
const MOST_BYTES: usize = 200;
/// The most words of a date.
const MOST_WORDS: usize = 4;

/// Both days are in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) from: Date,
    pub(crate) to: Date,
}

impl Span {
    /// Two dates with a word or a dash between them, anywhere in the text. The first may lack its year.
    fn within(text: &str, order: Option<DateOrder>) -> Option<Self> {
        #[expect(clippy::expect_used, reason = "the pattern is a constant")]
        static BETWEEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i) (?:to|through|thru|until|bis) |[至到~—]+|-+").expect("a valid pattern")
        });
        let text: String = text.chars().map(narrow).take(MOST_BYTES).collect();
        let read = |order| {
            BETWEEN.find_iter(&text).find_map(|between| {
                let (before, after) = (text.get(..between.start())?, text.get(between.end()..)?);
                let to = date_in(after, Some(order))?;
                let words: Vec<&str> =
                    before.split([' ', ':', '自', '从']).filter(|it| !it.is_empty()).collect();
                let tails =
                    (1..=MOST_WORDS).rev().filter_map(|count| words.get(words.len().checked_sub(count)?..));
                let tails: Vec<String> = tails.map(|tail| tail.join(" ")).collect();
                let whole = tails.iter().find_map(|tail| full_date(tail, Some(order)));
                let from =
                    whole.or_else(|| tails.iter().find_map(|tail| Self::day_before(tail, to, order)))?;
                (from <= to).then_some(Self { from, to })
            })
        };
        match order {
            Some(order) => read(order),
            None => match [DateOrder::DayFirst, DateOrder::MonthFirst].map(read) {
                [Some(one), Some(other)] => (one == other).then_some(one),
                [one, other] => one.or(other),
            },
        }
    }

    /// As [`Self::within`], or else the month that is the whole text: `2025年3月`, `March 2025`.
    pub(crate) fn stated(text: &str, order: Option<DateOrder>) -> Option<Self> {
        Self::within(text, order).or_else(|| {
            let is_chinese = text.ends_with('月') && text.contains('年');
            let is_named =
                text.starts_with(char::is_alphabetic) && text.ends_with(char::is_numeric) && text.len() > 7;
            let first = if is_chinese { format!("{text}1日") } else { format!("1 {text}") };
            let from = full_date(&first, None)
                .filter(|date| (is_chinese || is_named) && text.contains(&date.year().to_string()))?;
            Some(Self { from, to: from.last_of_month() })
        })
    }

    /// As [`Self::stated`], or else a whole year: `2025年度`.
    pub(crate) fn labelled(text: &str, order: Option<DateOrder>) -> Option<Self> {
        Self::stated(text, order).or_else(|| {
            let text: String = text.chars().map(narrow).collect();
            let year = text.trim().trim_end_matches(['年', '度']).parse().ok().filter(|year| *year > 1900)?;
            Some(Self { from: Date::new(year, 1, 1).ok()?, to: Date::new(year, 12, 31).ok()? })
        })
    }

    /// A day and month with no year, taken as the last such day up to `end`.
    pub(crate) fn day_before(text: &str, end: Date, order: DateOrder) -> Option<Date> {
        let in_year = |year: i16| {
            let dated = match text.chars().find(|c| matches!(c, '月' | '/' | '-' | '.')) {
                Some('月') => format!("{year}年{text}"),
                Some(mark) => format!("{}{mark}{year}", text.trim_end_matches(mark)),
                None if text.len() == 4 && text.bytes().all(|it| it.is_ascii_digit()) => {
                    format!("{year}{text}")
                }
                None => format!("{text} {year}"),
            };
            // A month alone is no day.
            text.contains(char::is_numeric).then(|| full_date(&dated, Some(order))).flatten()
        };
        [end.year(), end.year() - 1].into_iter().filter_map(in_year).find(|date| *date <= end)
    }

    pub(crate) fn holds(self, date: Date) -> bool {
        (self.from..=self.to).contains(&date)
    }

    /// The first day of each month that it touches.
    pub(crate) fn months(self) -> impl Iterator<Item = Date> {
        self.from.first_of_month().series(1.month()).take_while(move |month| *month <= self.to)
    }
}

/// The date that a text opens with.
pub(crate) fn date_in(text: &str, order: Option<DateOrder>) -> Option<Date> {
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
    (1..=words.len()).rev().find_map(|count| {
        full_date(words.get(..count)?.join(" ").trim_end_matches([',', '.', ')', '止']), order)
    })
}

/// A bare number may be a spreadsheet's count of days in a column of dates, but not in a heading.
fn full_date(text: &str, order: Option<DateOrder>) -> Option<Date> {
    (text.len() > 5).then(|| cells::date(text, order).ok()).flatten()
}
