//! One version of one rule.

use countersign_core::{
    Check, CheckResult, Date, Decimal, Fields, Language, Record, Severity, Type, UnknownKind, Value, Wording,
};

use super::tracer::Tracer;
use super::{Listing, ListingKind};
use crate::types::is_nothing;
use crate::yaml::{File, Keys};
use crate::{Expr, Problem, Template};

pub(super) const SEVERITIES: [(&str, Severity); 3] =
    [("low", Severity::Low), ("medium", Severity::Medium), ("high", Severity::High)];

#[derive(Debug)]
pub(super) struct Rule {
    pub id: String,
    pub from: Option<Date>,
    pub until: Option<Date>,
    title: Wording,
    severity: Severity,
    mandatory: bool,
    basis: Option<Wording>,
    applies: Option<Expr>,
    require: Expr,
    /// Whether `require` is `a = b` on numbers.
    has_difference: bool,
    tolerance: Option<Expr>,
    reason: Option<Template>,
    reason_if_pass: Option<Template>,
    reason_if_not_applicable: Option<Template>,
}

impl Rule {
    pub(super) fn read(file: &File, keys: &Keys, scope: &Fields) -> Option<Self> {
        let id = keys.require("id").and_then(|id| file.text(id));
        let expression = |key, wanted| Some(file.expression(keys.get(key)?).check_as(key, &wanted, scope));
        let template = |key| Some(file.template(keys.get(key)?).check(scope));
        let require = keys
            .require("require")
            .and_then(|_| expression("require", Type::Boolean))
            .unwrap_or_else(Expr::faulty);
        let has_difference = require.equates_numbers(scope);
        if let Some(tolerance) =
            keys.entry("tolerance").filter(|_| !has_difference && !is_nothing(require.of_type()))
        {
            file.report(
                Problem::new(&tolerance.span, "this rule cannot have a tolerance")
                    .with_help("a tolerance goes with a `require` of the form `a = b`, on numbers"),
            );
        }
        let [from, until] = ["from", "until"].map(|key| keys.get(key).map(|date| file.date(date)));
        let rule = Self {
            id: id.unwrap_or_default().into(),
            from: from.flatten(),
            until: until.flatten(),
            title: keys
                .get("title")
                .and_then(|title| file.wording(title))
                .unwrap_or_else(|| id.unwrap_or_default().into()),
            severity: keys
                .get("severity")
                .and_then(|word| file.choice(word, "severity", &SEVERITIES))
                .unwrap_or_default(),
            mandatory: keys.get("mandatory").and_then(|flag| file.boolean(flag)).unwrap_or(false),
            basis: keys.get("basis").and_then(|basis| file.wording(basis)),
            applies: expression("applies", Type::Boolean),
            require,
            has_difference,
            tolerance: expression("tolerance", Type::Number),
            reason: template("reason"),
            reason_if_pass: template("reason_if_pass"),
            reason_if_not_applicable: template("reason_if_not_applicable"),
        };
        if let Some(until) = keys.get("until").filter(|_| rule.first_day() > rule.last_day()) {
            file.report(
                Problem::new(&until.span, "the rule ends before it starts")
                    .with_help("`until` is its last day in force"),
            );
        }
        // Without its id or a date, it cannot be set against the other versions.
        (id.is_some() && ![from, until].contains(&Some(None))).then_some(rule)
    }

    pub(super) fn first_day(&self) -> Date {
        self.from.unwrap_or(Date::MIN)
    }

    pub(super) fn last_day(&self) -> Date {
        self.until.unwrap_or(Date::MAX)
    }

    pub(super) fn evaluate<'a>(&'a self, scope: &Record, tracer: &Tracer<'a>) -> Check {
        let applies = self.applies.as_ref().map_or_else(|| true.into(), |applies| applies.evaluate(scope));
        let (holds, difference) =
            if applies.as_boolean() == Some(true) { self.test(scope) } else { (applies.clone(), None) };
        let word = |template: Option<&Template>, expr: &Expr, en: &str, zh: &str| {
            let text = expr.text();
            template.map_or_else(
                || Wording::new(format!("`{text}` {en}"), format!("`{text}` {zh}")),
                |template| template.fill(scope),
            )
        };
        let (result, reason) = match (holds.as_boolean(), &self.applies) {
            (Some(false), Some(condition)) if applies.as_boolean() == Some(false) => (
                CheckResult::NotApplicable,
                word(
                    self.reason_if_not_applicable.as_ref(),
                    condition,
                    "is false, so the rule does not apply.",
                    "不成立，本规则不适用。",
                ),
            ),
            (Some(true), _) => (
                CheckResult::Pass,
                word(
                    self.reason_if_pass.as_ref().or(self.reason.as_ref()),
                    &self.require,
                    "holds.",
                    "成立。",
                ),
            ),
            (Some(false), _) => {
                (CheckResult::Fail, word(self.reason.as_ref(), &self.require, "does not hold.", "不成立。"))
            }
            (None, _) => (
                CheckResult::NotChecked,
                not_checked(&holds.as_unknown().map(|unknown| unknown.cause.clone()).unwrap_or_default()),
            ),
        };
        let origin = tracer.origin(&self.id, self.formula(), self.expressions(), scope);
        Check { difference, origin: Some(origin), ..self.check(result, reason) }
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.applies.iter().chain([&self.require]).chain(&self.tolerance)
    }

    /// Whether `require` holds, and by how much its two sides differ.
    fn test(&self, scope: &Record) -> (Value, Option<Decimal>) {
        let difference = if self.has_difference { self.require.difference(scope) } else { None };
        let (Some(difference), Some(tolerance)) = (&difference, &self.tolerance) else {
            return (self.require.evaluate(scope), difference.and_then(|difference| difference.as_number()));
        };
        let tolerance = tolerance.evaluate(scope);
        let holds = match (difference.as_number(), tolerance.as_number()) {
            (None, _) => difference.clone(),
            (_, None) => tolerance,
            (_, Some(tolerance)) if tolerance < Decimal::ZERO => Value::unknown(
                UnknownKind::Undefined,
                Wording::new("the tolerance is negative", "容差为负数"),
            ),
            (Some(difference), Some(tolerance)) => (difference.abs() <= tolerance).into(),
        };
        (holds, difference.as_number())
    }

    /// The check of a rule none of whose versions is in force, this being the nearest.
    pub(super) fn out_of_force(&self, today: Date, tracer: &Tracer) -> Check {
        let cause = Wording::new(
            format!("no version of the rule is in force on {today}"),
            format!("本规则在 {today} 没有生效的版本"),
        );
        let origin =
            tracer.origin_from(&self.id, String::new(), vec![Value::from(today).to_operand("today")]);
        Check { origin: Some(origin), ..self.check(CheckResult::NotChecked, not_checked(&cause)) }
    }

    fn check(&self, result: CheckResult, reason: Wording) -> Check {
        let check = Check::new(&self.id, self.title.clone(), result, reason);
        Check { severity: self.severity, mandatory: self.mandatory, basis: self.basis.clone(), ..check }
    }

    fn requirement(&self) -> String {
        let require = self.require.text();
        self.tolerance
            .as_ref()
            .map_or_else(|| require.into(), |tolerance| format!("{require}, within {}", tolerance.text()))
    }

    fn formula(&self) -> String {
        let requirement = self.requirement();
        self.applies
            .as_ref()
            .map_or_else(|| requirement.clone(), |applies| format!("if {}: {requirement}", applies.text()))
    }

    pub(super) fn listing(&self) -> Listing {
        Listing {
            title: Some(self.title.clone()),
            severity: Some(self.severity),
            mandatory: self.mandatory,
            basis: self.basis.clone(),
            from: self.from,
            until: self.until,
            applies: self.applies.as_ref().map(|applies| applies.text().into()),
            ..Listing::new(&self.id, ListingKind::Rule, &self.requirement())
        }
    }
}

fn not_checked(cause: &Wording) -> Wording {
    let [en, zh] = Language::ALL.map(|language| cause.get(language).trim_end_matches(['.', '。']));
    Wording::new(format!("Not checked: {en}."), format!("未检查：{zh}。"))
}
