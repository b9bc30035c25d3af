//! What the tables say of a request's exchange rate, budget, price and stock. Each is a value, or why there is none.

use countersign_core::{Date, Decimal, Type, Value};

use super::tables::Found;
use super::unsettled;

/// An unknown value, as an error, so that `?` passes its cause on.
type Known<T> = Result<T, Value>;

pub(super) struct Money<'a> {
    pub request: &'a Value,
    pub base_currency: &'a str,
    pub rates: &'a Found,
    pub rate_max_age_days: Decimal,
}

pub(super) fn budget_type() -> Type {
    let numbers = ["amount", "spent", "committed", "rate"].map(|name| (name, Type::Number));
    Type::record([("account", Type::Text), ("currency", Type::Text)].into_iter().chain(numbers))
}

impl Money<'_> {
    /// What one unit of the request's currency is in the base currency.
    pub(super) fn rate(&self) -> Known<Value> {
        self.rate_of(&text(self.request, "currency")?)
    }

    /// The ERP's answer, if it was asked, comes before the table.
    pub(super) fn budget(&self, erp: &Value, budgets: &Found) -> Known<Value> {
        let row = if erp.is_missing() { self.budget_row(budgets)? } else { erp.clone() };
        let currency = text(&row, "currency")?.trim().to_uppercase();
        let period = ["period", "from"].iter().find_map(|name| row.field(name).to_text()).unwrap_or_default();
        let committed = row.field("committed");
        Ok(Value::record([
            (
                "account",
                format!("{}|{currency}|{period}", text(&self.request.field("keys"), "cost_centre")?).into(),
            ),
            (
                "rate",
                self.cross_rate(&text(self.request, "currency")?, &currency)
                    .map_or_else(|unknown| unknown, Value::from),
            ),
            ("currency", currency.into()),
            ("amount", row.field("budget")),
            ("spent", row.field("spent")),
            ("committed", if committed.is_missing() { Decimal::ZERO.into() } else { committed }),
        ]))
    }

    /// Of one unit at the last order, in the request's currency. It is missing if the item has never been ordered.
    pub(super) fn last_price(&self, prices: &Found) -> Known<Value> {
        let item = text(self.request, "item")?;
        let row = up_to(prices.as_ref().map_err(Value::clone)?.rows("item", &item), self.date()?).last();
        let row = row.ok_or_else(|| Value::missing("last_price"))?;
        let rate = self.cross_rate(&text(row, "currency")?, &text(self.request, "currency")?)?;
        if rate == Decimal::ONE {
            Ok(row.field("unit_price"))
        } else {
            Ok(number(row, "unit_price")?.saturating_mul(rate).into())
        }
    }

    pub(super) fn in_stock(&self, stock: &Found) -> Known<Value> {
        let item = text(self.request, "item")?;
        match stock.as_ref().map_err(Value::clone)?.rows("item", &item) {
            [only] => Ok(only.field("quantity")),
            rows => rows
                .iter()
                .try_fold(Decimal::ZERO, |sum, row| Ok(sum.saturating_add(number(row, "quantity")?)))
                .map(Value::from),
        }
    }

    fn budget_row(&self, budgets: &Found) -> Known<Value> {
        let (table, centre, date) =
            (budgets.as_ref().map_err(Value::clone)?, text(self.request, "cost_centre")?, self.date()?);
        let mut in_force = Vec::new();
        for row in table.rows("cost_centre", &centre) {
            let bound = |name, otherwise| match row.field(name) {
                open if open.is_missing() => Ok(otherwise),
                day => day.as_date().ok_or(day),
            };
            in_force.extend(
                (bound("from", Date::MIN)?..=bound("until", Date::MAX)?).contains(&date).then_some(row),
            );
        }
        match in_force.split_first() {
            Some((row, others)) if others.iter().all(|other| other.bare() == row.bare()) => {
                Ok((*row).clone())
            }
            Some(_) => Err(table.lacks(
                &format!("one budget for `{centre}` on {date}, but several"),
                &format!("“{centre}”在 {date} 的唯一预算（存在多条）"),
            )),
            None => Err(table
                .lacks(&format!("budget for `{centre}` on {date}"), &format!("“{centre}”在 {date} 的预算"))),
        }
    }

    fn cross_rate(&self, from: &str, to: &str) -> Known<Decimal> {
        if from == to {
            return Ok(Decimal::ONE);
        }
        let [from, to] =
            [from, to].map(|currency| self.rate_of(currency).and_then(|rate| rate.as_number().ok_or(rate)));
        from?
            .checked_div(to?)
            .ok_or_else(|| unsettled("the exchange rate is out of range".into(), "汇率超出范围".into()))
    }

    /// The latest on or before the request's date, unless it is too old.
    fn rate_of(&self, currency: &str) -> Known<Value> {
        let base = self.base_currency;
        if currency == base {
            return Ok(Decimal::ONE.into());
        }
        let (table, date) = (self.rates.as_ref().map_err(Value::clone)?, self.date()?);
        let age_days = |row: &Value| {
            Some(Decimal::from(row.field("date").as_date()?.duration_until(date).as_hours() / 24))
        };
        let recent = up_to(table.rows("currency", currency), date).iter().rev();
        let recent = recent.take_while(|row| age_days(row).is_some_and(|age| age <= self.rate_max_age_days));
        let mut rows = recent.filter(|row| row.field("base").as_text().is_none_or(|other| other == base));
        let lacking = |en: &str, zh: &str| {
            table.lacks(
                &format!("{en} rate from {currency} to {base} for {date}"),
                &format!("适用于 {date} 的{zh} {currency} 兑 {base} 汇率"),
            )
        };
        let latest = rows.next().ok_or_else(|| lacking("recent", "近期"))?;
        let (rate, day) = (number(latest, "rate")?, latest.field("date").data);
        let is_disputed = rows
            .take_while(|row| row.field("date").data == day)
            .any(|row| row.field("rate").as_number() != Some(rate));
        if is_disputed || rate <= Decimal::ZERO {
            Err(lacking("single, positive", "唯一且为正的"))
        } else {
            Ok(latest.field("rate"))
        }
    }

    fn date(&self) -> Known<Date> {
        let date = self.request.field("date");
        date.as_date().ok_or(date)
    }
}

/// The rows are in the order of their dates, after any whose date could not be read.
fn up_to(rows: &[Value], date: Date) -> &[Value] {
    let day = |row: &Value| row.field("date").as_date();
    let dated =
        rows.partition_point(|row| day(row).is_none())..rows.partition_point(|row| day(row) <= Some(date));
    rows.get(dated).unwrap_or_default()
}

fn text(record: &Value, name: &str) -> Known<String> {
    let field = record.field(name);
    field.to_text().ok_or(field)
}

fn number(record: &Value, name: &str) -> Known<Decimal> {
    let field = record.field(name);
    field.as_number().ok_or(field)
}
