//! Every period that the files show, each settled as if it were the current one.

use countersign_core::{Check, CheckResult, Date, Decimal, Value, Wording};

use super::Spread;
use super::periods::{self, Choice};
use super::tie::{Outcome, Tie};
use crate::skill::field;
use crate::statements::chart::{Kind, Role, Year, fill};
use crate::statements::filing::Scope;
use crate::statements::read::months_between;

/// The latest so many are given.
const MOST_PERIODS: usize = 12;

impl<'a> Spread<'a> {
    /// The periods, oldest first, and the checks that only they allow.
    pub(super) fn history(mut self) -> (Value, Vec<Check>) {
        let end_of = |kind, year| self.choice(kind, year).and_then(|choice| choice.view.column.end?.date());
        let ends_of = |year| Kind::ALL.map(|kind| end_of(kind, year));
        let (current_ends, prior_ends) = (ends_of(Year::Current), ends_of(Year::Prior));
        let prior_revenue = (end_of(Kind::Income, Year::Prior), self.entered.field("prior_revenue"));
        let (mut current, entered) = (std::mem::take(&mut self.choices), self.entered.clone());
        let ends = periods::ends(&self.analyses);
        let (mut list, mut checks, mut cash_flows) = (Vec::new(), Vec::new(), Vec::new());
        for &end in ends.iter().skip(ends.len().saturating_sub(MOST_PERIODS)) {
            let is_among = |ends: &[Option<Date>]| ends.iter().flatten().any(|it| periods::is_near(*it, end));
            (self.choices, self.entered) = if is_among(&current_ends) {
                (std::mem::take(&mut current), entered.clone())
            } else {
                let revenue = is_among(&[prior_revenue.0]).then(|| ("revenue", prior_revenue.1.clone()));
                (periods::choose_at(&self.analyses, end, self.chart), Value::record(revenue))
            };
            let mut ties = self.tie_out();
            ties.retain(|tie| tie.year == Year::Current);
            list.push(self.period(end, &ties));
            if !is_among(&current_ends) && !is_among(&prior_ends) {
                let failed = ties.iter().filter(|tie| tie.result() == CheckResult::Fail);
                checks.extend(failed.map(|tie| self.dated_check(tie, end)));
            }
            if let Some(choice) =
                self.choice(Kind::CashFlow, Year::Current).filter(|it| it.obstacle.is_none())
            {
                checks.extend(self.carried_cash(choice, end, &cash_flows));
                cash_flows.push((end, choice.clone()));
            }
        }
        (Value::list(list), checks)
    }

    fn period(&self, end: Date, ties: &[Tie]) -> Value {
        let chosen = self.choices.iter().filter(|choice| choice.year == Year::Current);
        let columns = || chosen.clone().map(|choice| choice.view.column);
        let has = |outcome| ties.iter().any(|tie| tie.outcome == outcome);
        Value::record([
            ("end", end.into()),
            field("months", columns().find_map(|column| column.months).map(Decimal::from)),
            field("scope", columns().filter_map(|column| column.scope).min().map(Scope::id)),
            field("currency", columns().find_map(|column| column.currency.clone())),
            field("unit", columns().find_map(|column| column.unit)),
            ("tied_out", (!has(Outcome::Differs)).into()),
            ("restated", has(Outcome::Restated).into()),
            ("amounts", self.accounts(Year::Current, ties)),
        ])
    }

    /// A period opens with the cash that the one before it closed with in another file.
    fn carried_cash(&self, choice: &Choice, end: Date, earlier: &[(Date, Choice<'a>)]) -> Option<Check> {
        let months = i32::from(choice.view.column.months?);
        let (_, before) = earlier.iter().find(|(before, _)| months_between(*before, end) == months)?;
        let (here, there) = (choice.view, before.view);
        let (opening, closing) =
            (self.printed(here, Role::OpeningCash), self.printed(there, Role::ClosingCash));
        let agree = self.agree(&opening, here, &closing, there)?;
        let mut tie =
            Tie::new("opening_cash", self.chart.say.opening_title.clone(), choice, opening, closing);
        tie.outcome = if agree { Outcome::Agrees } else { Outcome::Differs };
        (here.statement.file != there.statement.file && here.column.scope == there.column.scope)
            .then(|| self.dated_check(&tie, end))
    }

    /// The grade does not rest on this period, so nothing is blocked.
    fn dated_check(&self, tie: &Tie, end: Date) -> Check {
        let check = self.tie_check(tie);
        let values = [("title", &check.title), ("end", &Wording::from(end.to_string()))];
        let title = fill(&self.chart.say.dated_title, &values);
        Check { id: format!("{}.{end}", check.id), title, mandatory: false, ..check }
    }
}
