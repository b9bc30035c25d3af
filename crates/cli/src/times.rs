//! Times as people type them: a date where they are, a time with its offset, or a length from now.

use countersign::cells::typed;
use countersign::{Date, Timestamp};
use jiff::tz::TimeZone;
use jiff::{Span, SpanRelativeTo, Zoned};

pub(crate) fn start(text: &str) -> Result<Timestamp, String> {
    moment(text, Ok)
}

/// A date lasts to its close.
pub(crate) fn end(text: &str) -> Result<Timestamp, String> {
    moment(text, Date::tomorrow)
}

fn moment(text: &str, midnight_before: fn(Date) -> Result<Date, jiff::Error>) -> Result<Timestamp, String> {
    let zoned = match typed::date(text).ok().filter(|_| !text.contains(':')) {
        Some(date) => midnight_before(date).and_then(|date| date.to_zoned(TimeZone::system())),
        None => text.parse::<Span>().and_then(|span| Zoned::now().checked_add(span)),
    };
    let moment = zoned.map(|zoned| zoned.timestamp()).or_else(|_| text.parse());
    moment.map_err(|_| {
        "give a date such as 2027-03-31, a time such as 2027-03-31T17:00+08:00, or a length such as 10d"
            .into()
    })
}

pub(crate) fn seconds(text: &str) -> Result<u64, String> {
    let length = text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    let seconds = length.ok().and_then(|length| length.as_secs().try_into().ok());
    seconds.ok_or_else(|| "give a length of time such as 30m, 4h or 2d".into())
}

/// Retention runs in calendar months, so it takes no other unit.
pub(crate) fn months(text: &str) -> Result<u32, String> {
    let span = text.parse::<Span>().ok().filter(|span| span.years(0).months(0).is_zero());
    let months = span.and_then(|span| (i32::from(span.get_years()) * 12 + span.get_months()).try_into().ok());
    months.ok_or_else(|| "give years or months, such as 10y or 6mo; under six months is refused".into())
}
