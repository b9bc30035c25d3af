//! The record that `statements.settle` gives.

use countersign_core::located::Unread;
use countersign_core::{CheckResult, Decimal, UnknownKind, Value, Wording};
use countersign_tools::Outcome;

use super::Spread;
use super::grade::Grade;
use super::parts::Part;
use super::periods::View;
use super::tie::Tie;
use crate::skill::field;
use crate::statements::analysis::{Analysis, Term};
use crate::statements::chart::{Account, Year, fill};
use crate::statements::filing::{Column, Coverage, End, Scope};

impl Spread<'_> {
    pub(crate) fn outcome(self) -> Outcome {
        let ties = self.tie_out();
        let figures = self.figures(&ties);
        let question = self.question(&ties, &figures);
        let columns = |year: Year| {
            self.choices.iter().filter(move |choice| choice.year == year).map(|choice| choice.view.column)
        };
        let end = |year: Year| columns(year).find_map(|column| column.end?.date());
        let company = self.choices.iter().find_map(|choice| choice.view.statement.company.clone());
        let account = |(account, name): (&Account, &Wording)| {
            Value::record([
                ("id", account.id.as_str().into()),
                ("name", name.clone().into()),
                ("statement", account.kind.id().into()),
            ])
        };
        let output = [
            field("company", company),
            field("currency", columns(Year::Current).find_map(|column| column.currency.clone())),
            field("unit", columns(Year::Current).find_map(|column| column.unit)),
            field("period_end", end(Year::Current)),
            field("prior_period_end", end(Year::Prior)),
            field("months", columns(Year::Current).find_map(months)),
            field("scope", columns(Year::Current).filter_map(|column| column.scope).min().map(Scope::id)),
            ("figures", Value::record(figures.iter().map(|(figure, grade)| (figure.name, shown(grade))))),
            ("current", self.accounts(Year::Current, &ties)),
            ("prior", self.accounts(Year::Prior, &ties)),
            ("accounts", Value::list(self.chart.accounts().map(account))),
            (
                "tied_out",
                ties.iter().all(|tie| !tie.is_mandatory || tie.result() == CheckResult::Pass).into(),
            ),
            ("needs_person", question.is_some().into()),
            ("question", question.unwrap_or_default().into()),
            (
                "statements",
                Value::list(
                    self.analyses.iter().enumerate().map(|(sheet, analysis)| self.statement(sheet, analysis)),
                ),
            ),
            ("coverage", Value::list(self.filing.coverage.iter().map(coverage))),
        ];
        let checks = self.checks(&ties, &figures);
        let (periods, more) = self.history();
        let output = Value::record(output.into_iter().chain([("periods", periods)]));
        Outcome { output, checks: [checks, more].concat() }
    }

    pub(super) fn accounts(&self, year: Year, ties: &[Tie]) -> Value {
        Value::record(
            self.chart.accounts().map(|(account, _)| (&account.id, self.grade(account, year, ties).usable())),
        )
    }

    fn statement(&self, sheet: usize, analysis: &Analysis) -> Value {
        let statement = analysis.statement;
        let kind = statement.kind;
        let no_unit = fill(&self.chart.say.no_unit, &[("statement", self.chart.statement_name(kind))]);
        let value = |line: usize, (index, column): (usize, &Column)| {
            let part = self.part(View { sheet, index, statement, column }, Term { line, is_negated: false });
            match self.value(part.as_slice()) {
                Some(value) if column.unit.is_none() => {
                    Value { origin: value.origin, ..Value::unknown(UnknownKind::Unsettled, no_unit.clone()) }
                }
                Some(value)
                    if part.as_ref().is_some_and(Part::is_scanned) && !analysis.proves(line, index) =>
                {
                    let name = Wording::from(statement.lines.get(line).map_or("", |line| &line.label));
                    let cause = fill(&self.chart.say.unproved_scan, &[("name", &name)]);
                    Value { origin: value.origin, ..Value::unknown(UnknownKind::Unsettled, cause) }
                }
                value => value.unwrap_or_else(|| Value::missing("amount")),
            }
        };
        let lines = statement.lines.iter().enumerate().map(|(index, line)| {
            Value::record([
                ("label", line.label.as_str().into()),
                field("account", analysis.account_of(index).map(|account| account.id.as_str())),
                (
                    "values",
                    Value::list(statement.columns.iter().enumerate().map(|column| value(index, column))),
                ),
            ])
        });
        Value::record([
            ("kind", kind.id().into()),
            field("scope", statement.columns.iter().filter_map(|column| column.scope).min().map(Scope::id)),
            field("title", statement.title.clone()),
            ("file", statement.file.name.as_str().into()),
            ("periods", Value::list(statement.columns.iter().map(period))),
            ("lines", Value::list(lines)),
        ])
    }
}

fn months(column: &Column) -> Option<Decimal> {
    column.months.map(Decimal::from)
}

/// The record carries the origin, so that plain JSON shows it.
fn shown(grade: &Grade) -> Value {
    let value = grade.value.clone().unwrap_or_else(|| grade.usable());
    let origin = value.origin.clone();
    let record = Value::record([
        ("value", value),
        ("state", grade.state.id().into()),
        ("reason", grade.reason.clone().into()),
    ]);
    Value { origin, ..record }
}

fn period(column: &Column) -> Value {
    Value::record([
        field("end", column.end.and_then(End::date)),
        field("months", months(column)),
        field("unit", column.unit),
        field("currency", column.currency.clone()),
        field("scope", column.scope.map(Scope::id)),
    ])
}

fn coverage(coverage: &Coverage) -> Value {
    let unread = |(page, cause): &(u32, Unread)| {
        Value::record([("page", (*page).into()), ("cause", cause.id().into())])
    };
    let scanned = |(page, model): &(u32, String)| {
        Value::record([("page", (*page).into()), ("model", model.as_str().into())])
    };
    let hidden = |(page, text): &(u32, String)| {
        Value::record([("page", (*page).into()), ("text", text.as_str().into())])
    };
    Value::record([
        ("file", coverage.file.as_str().into()),
        ("pages", coverage.pages.into()),
        ("pages_read", coverage.pages.saturating_sub(coverage.unread.len()).into()),
        ("statement_pages", Value::list(coverage.statement_pages.iter().map(|page| (*page).into()))),
        ("scanned", Value::list(coverage.scanned.iter().map(scanned))),
        ("unread", Value::list(coverage.unread.iter().map(unread))),
        ("hidden", Value::list(coverage.hidden.iter().map(hidden))),
    ])
}
