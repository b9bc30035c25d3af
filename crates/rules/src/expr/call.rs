//! Works out the value of a function call.

use std::cmp::Ordering;
use std::ops::Range;

use countersign_core::{Date, Decimal, UnknownKind, Value, Wording, numeral};

use super::evaluate::{Evaluator, flatten, ordering};
use super::function::{Aggregate, Function};
use super::tree::{Comparison, Node, Operator};
use super::unknown;

impl Evaluator<'_> {
    pub(super) fn call(&mut self, span: &Range<usize>, function: Function, arguments: &[Node]) -> Value {
        match (function, arguments) {
            (Function::Coalesce, _) => self.coalesce(arguments),
            (Function::NullIf, [subject, other]) => self.null_if(span, subject, other),
            (Function::Aggregate(aggregate), [list]) => self.aggregate(span, aggregate, list),
            _ => {
                let roundings = self.roundings;
                let values: Vec<Value> = arguments.iter().map(|argument| self.value(argument)).collect();
                if function == Function::Round {
                    self.roundings = roundings;
                }
                let result = self
                    .strict(span, &values.iter().collect::<Vec<_>>(), || self.apply(span, function, &values));
                self.note_rounding(&result);
                result
            }
        }
    }

    fn coalesce(&mut self, arguments: &[Node]) -> Value {
        let mut first_missing = None;
        for argument in arguments {
            let value = self.value(argument);
            if !value.is_missing() {
                return value;
            }
            first_missing.get_or_insert(value);
        }
        first_missing.unwrap_or_else(unknown::null)
    }

    fn null_if(&mut self, span: &Range<usize>, subject: &Node, other: &Node) -> Value {
        let (value, other) = (self.value(subject), self.value(other));
        let equal = self.compare(span, Comparison::Equal, &value, &other);
        match equal.as_boolean() {
            Some(true) => unknown::nulled(&self.excerpt(&subject.span), &other.to_text().unwrap_or_default()),
            Some(false) => value,
            // Nothing equals what is absent, and a `NULL` here would say that the two were equal.
            None if other.is_missing() => value,
            None => equal,
        }
    }

    /// A function of known values. None if one is of the wrong type.
    fn apply(&self, span: &Range<usize>, function: Function, values: &[Value]) -> Option<Value> {
        let in_range =
            |result: Option<Value>| result.unwrap_or_else(|| unknown::out_of_range(&self.excerpt(span)));
        Some(match (function, values) {
            (Function::Abs, [number]) => number.as_number()?.abs().into(),
            (Function::Known, [list]) => {
                Value::list(flatten(list.clone()).into_iter().filter(|item| item.as_unknown().is_none()))
            }
            (Function::Round, [number]) => in_range(round(number.as_number()?, Decimal::ZERO)),
            (Function::Round, [number, decimals]) => {
                in_range(round(number.as_number()?, decimals.as_number()?))
            }
            (Function::Least, _) => extreme(values, Ordering::Less)?,
            (Function::Greatest, _) => extreme(values, Ordering::Greater)?,
            (Function::DaysBetween, [from, to]) => {
                Decimal::from(from.as_date()?.duration_until(to.as_date()?).as_hours() / 24).into()
            }
            (Function::MonthsBetween, [from, to]) => in_range(
                months_between(from.as_date()?, to.as_date()?).map(|months| Decimal::from(months).into()),
            ),
            (Function::AddDays, [date, days]) => {
                let date = date.as_date()?;
                in_range(whole(days.as_number()?).and_then(|days| add_days(date, days)).map(Value::from))
            }
            (Function::AddMonths, [date, months]) => {
                let date = date.as_date()?;
                in_range(
                    whole(months.as_number()?).and_then(|months| add_months(date, months)).map(Value::from),
                )
            }
            (Function::Undefined | Function::Unsettled, _) => {
                let kind = if function == Function::Undefined {
                    UnknownKind::Undefined
                } else {
                    UnknownKind::Unsettled
                };
                Value::unknown(kind, Wording::new(values.first()?.as_text()?, values.last()?.as_text()?))
            }
            _ => return None,
        })
    }

    fn aggregate(&mut self, span: &Range<usize>, aggregate: Aggregate, list: &Node) -> Value {
        let value = self.value(list);
        if value.as_list().is_none() {
            return self.strict(span, &[&value], || None);
        }
        let items = flatten(value);
        if let Some(gap) = unknown::among(&items).as_ref().and_then(Value::as_unknown) {
            return unknown::gap(&self.excerpt(&list.span), gap);
        }
        let roundings = self.roundings;
        items.iter().for_each(|item| self.note_rounding(item));
        let trues = || items.iter().try_fold(0, |count, item| Some(count + usize::from(item.as_boolean()?)));
        let result = match aggregate {
            Aggregate::Count => Some(items.len().into()),
            Aggregate::CountIf => trues().map(Value::from),
            _ if items.is_empty() => Some(unknown::empty(&self.excerpt(&list.span))),
            Aggregate::Any => trues().map(|trues| (trues > 0).into()),
            Aggregate::All => trues().map(|trues| (trues == items.len()).into()),
            Aggregate::Min => extreme(&items, Ordering::Less),
            Aggregate::Max => extreme(&items, Ordering::Greater),
            Aggregate::Sum => self.share(span, &items, 1, self.roundings > roundings),
            Aggregate::Average => self.share(span, &items, items.len(), self.roundings > roundings),
        };
        self.strict(span, &[], || result)
    }

    /// The sum of the items, divided into so many parts.
    fn share(
        &mut self,
        span: &Range<usize>,
        items: &[Value],
        parts: usize,
        may_round: bool,
    ) -> Option<Value> {
        let numbers = items.iter().map(Value::as_number).collect::<Option<Vec<_>>>()?;
        let sum = numbers
            .into_iter()
            .try_fold(Decimal::ZERO, |sum, number| self.operate(Operator::Add, sum, number, may_round));
        let share = sum.and_then(|sum| self.operate(Operator::Divide, sum, parts.into(), true));
        Some(share.map_or_else(|| unknown::overflow(&self.excerpt(span)), Value::from))
    }
}

/// It depends on all the values, so it takes the origin of none.
fn extreme(values: &[Value], wanted: Ordering) -> Option<Value> {
    let (first, rest) = values.split_first()?;
    let best = rest
        .iter()
        .try_fold(first, |best, value| Some(if ordering(value, best)? == wanted { value } else { best }));
    Some(best?.data.clone().into())
}

fn whole(number: Decimal) -> Option<i32> {
    number.is_integer().then(|| number.try_into().ok())?
}

fn round(number: Decimal, decimals: Decimal) -> Option<Value> {
    Some(numeral::round(number, whole(decimals)?.try_into().ok()?).normalize().into())
}

fn add_days(date: Date, days: i32) -> Option<Date> {
    date.checked_add(jiff::Span::new().try_days(days).ok()?).ok()
}

/// The last day of a month goes to the last day of the other. So does a day that the other lacks.
fn add_months(date: Date, months: i32) -> Option<Date> {
    let moved = date.checked_add(jiff::Span::new().try_months(months).ok()?).ok()?;
    Some(if date == date.last_of_month() { moved.last_of_month() } else { moved })
}

/// The most months that can be added to the earlier date without passing the later. Negative if `to` is first.
fn months_between(from: Date, to: Date) -> Option<i32> {
    let (early, late) = (from.min(to), from.max(to));
    let count = |date: Date| i32::from(date.year()) * 12 + i32::from(date.month());
    let months = count(late) - count(early);
    let months = months - i32::from(add_months(early, months)? > late);
    Some(if from > to { -months } else { months })
}
