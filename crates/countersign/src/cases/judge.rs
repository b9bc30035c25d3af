//! Holds a run against what its case expects.

use std::collections::HashMap;

use countersign_core::{CheckResult, Data, Decimal, FaultClass, Language, UnknownKind, Value};
use countersign_kernel::Run;
use countersign_pack::Tests;

use super::expectation::{Expectation, Expected, RESULTS, UNKNOWN_KINDS, Want};
use super::path::{Found, Standing, join};
use super::tested::{Miss, MissKind, Score};
use crate::rehearsal::{Rehearsed, ToolCall};

pub(super) const ABSENT: &str = "not there";

/// Whether the part at a path from some value is a grade. The empty path is the value itself.
type IsGrade<'g> = &'g dyn Fn(&str) -> bool;

/// How one expectation fared.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub path: String,
    pub line: usize,
    pub is_grade: bool,
    pub expected: String,
    pub actual: String,
    /// None if it was met.
    pub miss: Option<MissKind>,
}

impl Mark {
    /// The same in every round.
    pub(super) fn identity(&self) -> (&str, usize, &str) {
        (&self.path, self.line, &self.expected)
    }

    pub(super) fn score(&self) -> Score {
        let (is_met, is) = (self.miss.is_none(), |kind| u32::from(self.miss == Some(kind)));
        Score {
            expected: 1,
            met: is_met.into(),
            grades: self.is_grade.into(),
            grades_agreed: (self.is_grade && is_met).into(),
            omissions: is(MissKind::Omission),
            wrong_figures: is(MissKind::WrongFigure),
        }
    }

    pub(super) fn to_miss(&self) -> Option<Miss> {
        let (kind, Self { path, line, expected, actual, .. }) = (self.miss?, self.clone());
        Some(Miss { path, line, kind, expected, actual, rounds: 1 })
    }
}

pub(super) fn judge(expected: &Expected, rehearsed: &Rehearsed, tests: &Tests) -> Vec<Mark> {
    let run = &rehearsed.run;
    let outputs = Found::from(Value::from(run.outputs()));
    let mut results: HashMap<String, Vec<CheckResult>> = HashMap::new();
    run.checks().into_iter().for_each(|check| results.entry(check.id).or_default().push(check.result));
    let of_outputs = expected
        .outputs
        .iter()
        .map(|it| mark(it, outputs.at(&it.path), &|part| is_grade(tests, &join(&it.path, part))));
    let calls = calls(rehearsed);
    let of_calls = expected
        .calls
        .iter()
        .map(|it| Mark { path: format!("calls of {}", it.path), ..mark(it, calls.at(&it.path), &|_| false) });
    let of_checks =
        expected.checks.iter().map(|it| check(it, results.get(&it.path).map_or(&[], Vec::as_slice)));
    let of_gates = expected.gates.as_ref().map(|it| gates(it, run));
    of_outputs.chain(of_calls).chain(of_checks).chain(of_gates).collect()
}

/// By declared tool, the arguments of each call that was answered. An attempt that met an outage does not count.
fn calls(Rehearsed { run, recording, .. }: &Rehearsed) -> Found {
    let is_answered = |call: &&ToolCall| match &call.result {
        Some(Err(fault)) => fault.class != FaultClass::Transient,
        result => result.is_some(),
    };
    let of = |tool: &String| {
        let calls = recording.calls.iter().filter(|call| call.tool == *tool).filter(is_answered);
        Value::list(calls.map(|call| Value::from(call.arguments.clone())))
    };
    Value::record(run.pack().tools.keys().map(|tool| (tool.as_str(), of(tool)))).into()
}

pub(super) fn is_grade(tests: &Tests, path: &str) -> bool {
    tests.is_grade(&path.replace('[', ".").replace(']', ""))
}

pub(super) fn mark(
    Expectation { path, line, want }: &Expectation<Want>,
    found: Option<Found>,
    is_grade: IsGrade<'_>,
) -> Mark {
    let found = found.map(Found::single);
    let miss = want.miss(found.as_ref(), is_grade);
    let actual = match (want, &found) {
        (_, None) => ABSENT.into(),
        (Want::Has(wants) | Want::Lacks(wants), Some(found)) if let Some(items) = found.value.as_list() => {
            match miss_among(wants, items, is_grade) {
                None => "such an item",
                Some(_) if items.iter().any(|item| may_fit(wants, item)) => "an item that is not established",
                Some(_) => "no such item",
            }
            .into()
        }
        (Want::Contains(_), _) if miss.is_none() => want.describe(),
        (_, Some(Found { value, standing: Standing::InDoubt })) if value.as_unknown().is_none() => {
            format!("{}, in doubt", describe(value))
        }
        (_, Some(found)) => describe(&found.value),
    };
    let is_grade = want.is_of_grade(is_grade);
    Mark { path: path.clone(), line: *line, is_grade, expected: want.describe(), actual, miss }
}

impl Want {
    fn is_of_grade(&self, is_grade: IsGrade<'_>) -> bool {
        let within = |it: &Expectation<Self>| it.want.is_of_grade(&|part| is_grade(&in_item(&it.path, part)));
        is_grade("") || matches!(self, Self::Has(wants) | Self::Lacks(wants) if wants.iter().any(within))
    }

    fn miss(&self, found: Option<&Found>, is_grade: IsGrade<'_>) -> Option<MissKind> {
        let Some(Found { value, standing }) = found else {
            return match self {
                Self::Unknown { may_be_absent: true } => None,
                Self::Unknown { .. } | Self::UnknownOf(_) | Self::Lacks(_) => Some(MissKind::Different),
                _ => Some(MissKind::Omission),
            };
        };
        let is_met = match (self, &value.data) {
            (Self::Unknown { .. }, Data::Unknown(_)) => true,
            (Self::UnknownOf(kind), Data::Unknown(unknown)) => unknown.kind == *kind,
            (Self::Lacks(_), Data::Unknown(_)) => false,
            (_, Data::Unknown(_)) => return Some(MissKind::Omission),
            (Self::Is(text), Data::Number(number)) => {
                Decimal::from_str_exact(text).is_ok_and(|it| it == *number)
            }
            (Self::Is(text), _) => value.to_text().as_ref() == Some(text),
            (Self::Near { value, within }, Data::Number(number)) => {
                number.checked_sub(*value).is_some_and(|gap| gap.abs() <= *within)
            }
            (Self::Contains(part), Data::Text(text)) => text.contains(part.as_str()),
            (Self::Count(count), Data::List(items)) if items.len() < *count => {
                return Some(MissKind::Omission);
            }
            (Self::Count(count), Data::List(items)) => items.len() == *count,
            (Self::Has(wants), Data::List(items)) => return miss_among(wants, items, is_grade),
            (Self::Lacks(wants), Data::List(items)) => !items.iter().any(|item| may_fit(wants, item)),
            _ => false,
        };
        let is_figure = matches!(value.data, Data::Number(_) | Data::Date(_));
        (!is_met).then(|| match standing {
            // Calling a confirmed figure a grade must not be a way round the one threshold that cannot be set.
            Standing::Confirmed if is_figure => MissKind::WrongFigure,
            _ if is_grade("") => MissKind::Grade,
            Standing::Unqualified if is_figure => MissKind::WrongFigure,
            _ => MissKind::Different,
        })
    }

    fn describe(&self) -> String {
        let item = |wants: &[Expectation<Self>]| {
            let parts =
                wants.iter().map(|it| format!("{} {}", it.path, it.want.describe()).trim().to_owned());
            parts.collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::Is(text) => text.clone(),
            Self::Unknown { .. } => "no value".into(),
            Self::UnknownOf(kind) => {
                let name = UNKNOWN_KINDS.iter().find(|(_, it)| it == kind).map_or("", |(name, _)| name);
                format!("a value that is {name}")
            }
            Self::Near { value, within } => format!("{value} ± {within}"),
            Self::Contains(part) => format!("a text that contains `{part}`"),
            Self::Count(count) => items(*count),
            Self::Has(wants) => format!("an item ({})", item(wants)),
            Self::Lacks(wants) => format!("no item ({})", item(wants)),
        }
    }
}

/// An item that is the one wanted in all but its figures or grades was not left out: it is wrong.
fn miss_among(wants: &[Expectation<Want>], items: &[Value], is_grade: IsGrade<'_>) -> Option<MissKind> {
    let mut kind = MissKind::Omission;
    for item in items.iter().cloned().map(Found::from) {
        let miss = |it: &Expectation<Want>| {
            let found = item.at(&it.path).map(Found::single);
            it.want.miss(found.as_ref(), &|part| is_grade(&in_item(&it.path, part)))
        };
        let misses: Vec<MissKind> = wants.iter().filter_map(miss).collect();
        if misses.is_empty() {
            return None;
        }
        let is_the_one = misses.len() < wants.len()
            && misses.iter().all(|miss| matches!(miss, MissKind::WrongFigure | MissKind::Grade));
        if is_the_one && kind != MissKind::WrongFigure {
            kind =
                if misses.contains(&MissKind::WrongFigure) { MissKind::WrongFigure } else { MissKind::Grade };
        }
    }
    Some(kind)
}

/// What was never established could be anything.
fn may_fit(wants: &[Expectation<Want>], item: &Value) -> bool {
    let item = Found::from(item.clone());
    wants.iter().all(|it| {
        let found = item.at(&it.path).map(Found::single);
        let unknown = found.as_ref().and_then(|found| found.value.as_unknown());
        unknown.is_some_and(|unknown| unknown.kind == UnknownKind::Unsettled)
            || it.want.miss(found.as_ref(), &|_| false).is_none()
    })
}

fn in_item(path: &str, part: &str) -> String {
    join("[*]", &join(path, part))
}

/// Two steps may give a check the same id.
fn check(Expectation { path, line, want }: &Expectation<CheckResult>, results: &[CheckResult]) -> Mark {
    let actual = results.iter().find(|result| *result != want).or(results.first());
    let miss = match (want, actual) {
        _ if actual == Some(want) => None,
        (CheckResult::Fail, _) | (_, None) | (CheckResult::NotChecked, Some(CheckResult::Pass)) => {
            Some(MissKind::Omission)
        }
        _ => Some(MissKind::Different),
    };
    let (expected, actual) = (result_name(*want).into(), actual.map_or(ABSENT, |it| result_name(*it)).into());
    Mark { path: format!("check {path}"), line: *line, is_grade: false, expected, actual, miss }
}

/// A step's name stands for the gates of all its items.
fn gates(Expectation { path, line, want }: &Expectation<Vec<String>>, run: &Run) -> Mark {
    let slots = run.open_gates().into_iter().map(|open| open.instance.slot);
    let named =
        slots.map(|it| if want.contains(&it.to_string()) { it.to_string() } else { it.step.to_string() });
    let mut open: Vec<String> = named.collect();
    open.sort();
    open.dedup();
    let miss = if want.iter().any(|step| !open.contains(step)) {
        Some(MissKind::Omission)
    } else {
        open.iter().any(|step| !want.contains(step)).then_some(MissKind::Different)
    };
    let listed = |steps: &[String]| if steps.is_empty() { "none".into() } else { steps.join(", ") };
    Mark {
        path: path.clone(),
        line: *line,
        is_grade: false,
        expected: listed(want),
        actual: listed(&open),
        miss,
    }
}

pub(super) fn result_name(result: CheckResult) -> &'static str {
    RESULTS.iter().find(|(_, it)| *it == result).map_or("", |(name, _)| name)
}

pub(super) fn describe(value: &Value) -> String {
    match &value.data {
        Data::Unknown(unknown) if unknown.kind == UnknownKind::Missing => "no value".into(),
        Data::Unknown(unknown) => format!("no value: {}", unknown.cause.get(Language::En)),
        Data::Number(number) => number.normalize().to_string(),
        Data::List(all) => items(all.len()),
        Data::Record(_) => "a record".into(),
        _ => value.to_text().unwrap_or_default(),
    }
}

fn items(count: usize) -> String {
    if count == 1 { "1 item".into() } else { format!("{count} items") }
}
