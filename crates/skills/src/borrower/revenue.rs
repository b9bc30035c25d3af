//! Book revenue beside what the bank received and what was declared for tax, each over a like period.

use countersign_core::{Date, Decimal, UnknownKind, Value, numeral};
use countersign_documents::cells::is_same_currency;
use jiff::ToSpan;

use super::dictionary::Dictionary;
use super::facts::stated;
use super::say::Sentences;
use crate::skill::field;

/// One period of the statements.
pub(super) struct Period {
    pub(super) value: Value,
    /// The first day of its last month.
    pub(super) last: Date,
    pub(super) months: Option<i32>,
}

impl Period {
    pub(super) fn all(periods: &Value) -> Vec<Self> {
        let period = |value: Value| {
            let months = value
                .field("months")
                .as_number()
                .and_then(|months| months.try_into().ok())
                .filter(|it| *it > 0);
            Some(Self { last: last_month(value.field("end").as_date()?), months, value })
        };
        periods.items().filter_map(period).collect()
    }

    pub(super) fn is_year(&self) -> bool {
        self.months == Some(12)
    }

    fn revenue(&self) -> Value {
        self.value.field("amounts").field("revenue")
    }

    fn holds(&self, month: Date) -> bool {
        (0..self.months.unwrap_or(0)).contains(&months_from(month, self.last))
    }

    /// Its figures can be set beside the other's.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        ["scope", "currency"].iter().all(|name| self.value.field(name).data == other.value.field(name).data)
    }
}

/// A year of 52 or 53 weeks may end in the first days of the next month.
fn last_month(end: Date) -> Date {
    end.saturating_sub(7.days()).first_of_month()
}

pub(super) fn months_from(earlier: Date, later: Date) -> i32 {
    (i32::from(later.year()) - i32::from(earlier.year())) * 12 + i32::from(later.month() - earlier.month())
}

/// The whole months of the borrower's accounts in the statements' currency, which an account that names none is in.
pub(super) fn bank_months(bank: &Value, currency: Option<&str>) -> Vec<(Date, Value)> {
    let is_counted = |month: &Value| {
        month.field("is_whole").as_boolean() == Some(true)
            && month.field("currency").as_text().zip(currency).is_none_or(|(a, b)| is_same_currency(a, b))
    };
    bank.field("months")
        .items()
        .filter(is_counted)
        .filter_map(|it| Some((it.field("month").as_date()?, it)))
        .collect()
}

pub(super) fn distinct(months: &[(Date, Value)]) -> Vec<Date> {
    let mut dates: Vec<Date> = months.iter().map(|(month, _)| *month).collect();
    dates.dedup();
    dates
}

/// The months that both the bank statements and the books cover, each with its share of its period's revenue.
/// If they are fewer than `least`, every month of the bank statements, at the latest period's rate.
pub(super) fn receipts(
    bank: &Value,
    periods: &[Period],
    currency: Option<&str>,
    least: usize,
    say: &Sentences,
) -> Value {
    let currencies: Vec<String> =
        bank.field("months").items().filter_map(|it| it.field("currency").to_text()).collect();
    let is_mixed = currency.is_none() && currencies.iter().any(|it| Some(it) != currencies.first());
    let all = bank_months(bank, currency);
    let latest = periods.iter().rfind(|period| period.months.is_some());
    let like = || periods.iter().filter(|period| latest.is_some_and(|latest| period.is_like(latest)));
    let period_of =
        |month: Date| like().filter(|period| period.holds(month)).max_by_key(|period| period.months);
    let shared: Vec<(Date, &Period)> =
        distinct(&all).into_iter().filter_map(|month| Some((month, period_of(month)?))).collect();
    let is_estimate = shared.len() < least;
    let rate = like().rfind(|period| period.is_year()).or(latest);
    let months = if is_estimate {
        distinct(&all).into_iter().filter_map(|month| Some((month, rate?))).collect()
    } else {
        shared
    };
    let obstacle = match bank.field("reconciled").as_boolean() {
        _ if bank.field("accounts").items().next().is_none() => {
            return Value::unknown(UnknownKind::Missing, say.no_bank.clone());
        }
        Some(true) => (months.len() < least.max(1) || is_mixed).then_some(&say.no_like_period),
        _ => Some(&say.not_reconciled),
    };
    if let Some(cause) = obstacle {
        return Value::unknown(UnknownKind::Unsettled, cause.clone());
    }
    let counted = || all.iter().filter(|(month, _)| months.iter().any(|(own, _)| own == month));
    let sum =
        |name| (name, counted().filter_map(|(_, it)| it.field(name).as_number()).sum::<Decimal>().into());
    let others = [
        field("from", months.first().map(|(month, _)| *month)),
        field("to", months.last().map(|(month, _)| month.last_of_month())),
        ("months", months.len().into()),
        ("revenue", revenue_of(&months)),
        ("is_estimate", is_estimate.into()),
        (
            "has_foreign",
            currencies.iter().any(|own| currency.is_some_and(|books| !is_same_currency(own, books))).into(),
        ),
    ];
    Value::record(["credits", "own", "loans", "other", "operating"].map(sum).into_iter().chain(others))
}

fn revenue_of(months: &[(Date, &Period)]) -> Value {
    let mut total = Decimal::ZERO;
    for same in months.chunk_by(|(_, one), (_, other)| one.last == other.last) {
        let Some((_, period)) = same.first() else { continue };
        let revenue = period.revenue();
        let share = revenue
            .as_number()
            .and_then(|it| it.checked_mul(same.len().into())?.checked_div(period.months?.into()));
        let Some(share) = share else { return revenue };
        total = total.saturating_add(share);
    }
    numeral::round(total, 2).normalize().into()
}

/// Each return that is for just the months of one of the periods.
pub(super) fn tax(
    forms: &Value,
    periods: &[Period],
    currency: Option<&str>,
    dictionary: &Dictionary,
) -> Value {
    let compared = |form: Value| {
        let first = |fact| stated(&form, fact, currency, dictionary).into_iter().next();
        let (span, declared) = (first("tax_period")?, first("tax_revenue")?);
        let (from, to) = (span.field("from").as_date()?, span.field("to").as_date()?);
        let to_date = dictionary.kinds.get(form.field("kind").as_text()?)?.to_date;
        let months = months_from(if to_date { to.first_of_year() } else { from }, last_month(to)) + 1;
        let period =
            periods.iter().find(|period| (period.last, period.months) == (last_month(to), Some(months)))?;
        let booked = period.revenue();
        let gap = declared
            .as_number()
            .zip(booked.as_number())
            .and_then(|(tax, books)| tax.checked_sub(books)?.checked_div(books));
        let unknown = || [&declared, &booked].into_iter().find(|it| it.as_unknown().is_some()).cloned();
        let gap = gap
            .map(Value::from)
            .or_else(unknown)
            .unwrap_or_else(|| Value::unknown(UnknownKind::Undefined, dictionary.wording.no_revenue.clone()));
        let fields = [
            ("file", form.field("file")),
            ("end", to.into()),
            ("months", Decimal::from(months).into()),
            ("declared", declared),
            ("booked", booked),
            ("gap", gap),
        ];
        Some(Value::record(fields))
    };
    Value::list(forms.items().filter_map(compared))
}
