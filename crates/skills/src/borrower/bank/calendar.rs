//! The dates of a file's entries. Its cells, its period and their sequence show how they are written.

use countersign_core::Date;
use countersign_documents::DateOrder;
use countersign_documents::cells::{self, OrderShown};
use jiff::ToSpan;

use super::printed::{Head, Printed};
use crate::borrower::paper::{Span, date_in};

/// An entry may be dated so long before or after its statement's period.
const SLACK_DAYS: i32 = 7;
/// Dates that reach over more were read in the wrong order.
const MOST_DAYS: i32 = 4 * 366;

#[derive(Debug, PartialEq)]
pub(super) struct Calendar {
    pub(super) period: Option<Span>,
    /// One for each entry.
    pub(super) dates: Vec<Option<Date>>,
}

/// One for each statement. None if two orders of day and month fit equally well.
pub(super) fn of(statements: &[Printed], given: Option<DateOrder>) -> Option<Vec<Calendar>> {
    let read = |order| statements.iter().map(|it| Calendar::of(it, order)).collect::<Vec<_>>();
    let texts = || statements.iter().flat_map(Printed::entries).filter_map(|it| Some(it.date?.text));
    let has_years = texts().next().is_some_and(|text| cells::date(text, None) != Err(cells::Flaw::NotDate));
    let shown = match cells::date_order(texts()) {
        OrderShown::Settled(order) if has_years => return Some(read(order)),
        OrderShown::Doubtful(_) => {
            [DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst].as_slice()
        }
        _ => &[DateOrder::DayFirst, DateOrder::MonthFirst],
    };
    let mut readings: Vec<_> = shown.iter().map(|order| (*order, read(Some(*order)))).collect();
    let best = readings.iter().map(|(_, reading)| misfit(reading)).min();
    readings.retain(|(_, reading)| Some(misfit(reading)) == best);
    let dates = |reading: &[Calendar]| reading.iter().flat_map(|it| it.dates.clone()).collect::<Vec<_>>();
    readings.dedup_by(|(_, one), (_, other)| dates(one) == dates(other));
    let is_only = readings.len() == 1;
    readings.into_iter().find(|(order, _)| is_only || given == Some(*order)).map(|(_, reading)| reading)
}

impl Calendar {
    fn of(statement: &Printed, order: Option<DateOrder>) -> Self {
        let period = period(&statement.head, order);
        let issued = || date_in(statement.head.issued.as_ref().or(statement.head.to.as_ref())?, order);
        let end = period
            .map(|period| period.to)
            .or_else(issued)
            .or_else(|| statement.closing.as_ref()?.day)
            .map(|end| end.saturating_add(SLACK_DAYS.days()));
        let read =
            |text: &str| cells::date(text, order).ok().or_else(|| Span::day_before(text, end?, order?));
        Self { period, dates: statement.entries().map(|entry| read(entry.date?.text)).collect() }
    }
}

fn period(head: &Head, order: Option<DateOrder>) -> Option<Span> {
    let labelled =
        || Some(Span { from: date_in(head.from.as_ref()?, order)?, to: date_in(head.to.as_ref()?, order)? });
    head.period
        .as_ref()
        .and_then(|text| Span::stated(text, order))
        .or_else(labelled)
        .filter(|it| it.from <= it.to)
}

/// Dates that cannot be read; statements with no period; dates outside it; steps against the run of the rest.
fn misfit(calendars: &[Calendar]) -> [usize; 5] {
    let each = calendars.iter().map(|Calendar { period, dates }| {
        let known: Vec<Date> = dates.iter().flatten().copied().collect();
        let slack = |it: Span| Span {
            from: it.from.saturating_sub(SLACK_DAYS.days()),
            to: it.to.saturating_add(SLACK_DAYS.days()),
        };
        let outside = known.iter().filter(|date| period.is_some_and(|it| !slack(it).holds(**date))).count();
        let steps =
            |is_step: fn(&Date, &Date) -> bool| known.array_windows().filter(|[a, b]| is_step(a, b)).count();
        let reach =
            known.iter().max().zip(known.iter().min()).map_or(0, |(last, first)| (*last - *first).get_days());
        let against = steps(Date::lt).min(steps(Date::gt));
        [
            dates.len() - known.len(),
            usize::from(period.is_none()),
            outside,
            usize::from(reach > MOST_DAYS),
            against,
        ]
    });
    each.fold([0; 5], |mut sum, own| {
        sum.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        sum
    })
}
