//! A rule set: the rules of a file, each with its versions.

use std::sync::Arc;

use countersign_core::{Check, CheckResult, Date, Fields, Record, Severity, Type, Value};
use indexmap::IndexMap;

use super::rule::Rule;
use super::tracer::Tracer;
use super::{Listing, grammar};
use crate::types::nothing;
use crate::yaml::{File, Node};
use crate::{Expr, Problem};

pub(super) const OUTPUTS: [&str; 2] = ["results", "tally"];

const RESULTS: [CheckResult; 4] =
    [CheckResult::Pass, CheckResult::Fail, CheckResult::NotApplicable, CheckResult::NotChecked];
const FAILURES: [(&str, Severity); 3] =
    [("failed_low", Severity::Low), ("failed_medium", Severity::Medium), ("failed_high", Severity::High)];

#[derive(Debug)]
pub(super) struct RuleSet {
    versions: IndexMap<String, Vec<Rule>>,
    /// False if a rule could not be read, so that the ids are not all known.
    whole: bool,
}

impl RuleSet {
    pub(super) fn read(file: &File, node: &Node, scope: &Fields) -> Self {
        let nodes = file.list(node);
        if nodes.is_some_and(<[_]>::is_empty) {
            file.report(Problem::new(&node.span, "the rule set has no rules"));
        }
        let mut set = Self { versions: IndexMap::new(), whole: nodes.is_some() };
        for node in nodes.unwrap_or_default() {
            let Some(rule) =
                file.keys_of(node, grammar::RULE).and_then(|keys| Rule::read(file, &keys, scope))
            else {
                set.whole = false;
                continue;
            };
            let versions = set.versions.entry(rule.id.clone()).or_default();
            if versions
                .iter()
                .any(|other| other.first_day() <= rule.last_day() && rule.first_day() <= other.last_day())
            {
                let message = format!("two versions of the rule `{}` would be in force at once", rule.id);
                let help = "give each its own id, or `from` and `until` dates that do not overlap";
                file.report(Problem::new(&node.get("id").unwrap_or(node).span, message).with_help(help));
            }
            versions.push(rule);
        }
        set
    }

    pub(super) fn output_types(&self) -> impl Iterator<Item = (String, Type)> + use<> {
        let result = Type::label(RESULTS.map(label));
        let results = if self.whole {
            Type::record(self.versions.keys().map(|id| (id, result.clone())))
        } else {
            nothing()
        };
        let tally = Type::record(tally(&[]).map(|(name, _)| (name, Type::Number)));
        OUTPUTS.map(String::from).into_iter().zip([results, tally])
    }

    pub(super) fn evaluate<'a>(&'a self, scope: &Record, tracer: &Tracer<'a>, today: Date) -> Vec<Check> {
        let check = |versions: &'a Vec<Rule>| {
            let started =
                versions.iter().filter(|rule| rule.first_day() <= today).max_by_key(|rule| rule.first_day());
            Some(match started {
                Some(rule) if today <= rule.last_day() => rule.evaluate(scope, tracer),
                Some(ended) => ended.out_of_force(today, tracer),
                None => versions.iter().min_by_key(|rule| rule.first_day())?.out_of_force(today, tracer),
            })
        };
        self.versions.values().filter_map(check).collect()
    }

    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.versions.values().flatten().flat_map(Rule::expressions)
    }

    pub(super) fn list(&self) -> impl Iterator<Item = Listing> {
        self.versions.values().flatten().map(Rule::listing)
    }
}

/// The outputs `results` and `tally`.
pub(super) fn summarise(checks: &[Check], tracer: &Tracer) -> Record {
    let result =
        |check: &Check| Value { origin: check.origin.clone().map(Arc::new), ..label(check.result).into() };
    let results = Value::record(checks.iter().map(|check| (&check.id, result(check))));
    let count = |(name, counted): (&'static str, Vec<&Check>)| {
        let inputs = counted
            .iter()
            .map(|check| Value::from(label(check.result)).to_operand(format!("results.{}", check.id)));
        let origin = tracer.origin_from(&format!("tally.{name}"), String::new(), inputs.collect());
        (name, Value::from(counted.len()).with_origin(origin))
    };
    OUTPUTS.map(String::from).into_iter().zip([results, Value::record(tally(checks).map(count))]).collect()
}

/// Each field of the tally, and the checks that it counts.
fn tally(checks: &[Check]) -> impl Iterator<Item = (&'static str, Vec<&Check>)> {
    let ended = |result| checks.iter().filter(move |check| check.result == result);
    let failed = |severity| ended(CheckResult::Fail).filter(|check| check.severity == severity).collect();
    let by_result = RESULTS.map(|result| (label(result), ended(result).collect()));
    by_result.into_iter().chain(FAILURES.map(|(name, severity)| (name, failed(severity))))
}

fn label(result: CheckResult) -> &'static str {
    match result {
        CheckResult::Pass => "pass",
        CheckResult::Fail => "fail",
        CheckResult::NotApplicable => "not_applicable",
        CheckResult::NotChecked => "not_checked",
    }
}
