//! A result in words, and as the JUnit XML that build servers read.

use std::fmt;

use countersign_core::Decimal;
use countersign_reports::html_text as escaped;

use super::tested::{CaseResult, Measure, Miss, MissKind, Tested, Threshold, Verdict};

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Missed => "missed",
            Self::Stale => "stale",
            Self::Broken => "broken",
        }
    }
}

impl Measure {
    pub fn title(self) -> &'static str {
        match self {
            Self::Cases => "cases",
            Self::Judged => "cases judged",
            Self::Accuracy => "field accuracy",
            Self::Agreement => "agreement of grades",
            Self::Omissions => "omissions",
            Self::WrongFigures => "wrong confirmed figures",
            Self::Stability => "stability",
        }
    }

    pub fn show(self, value: Decimal) -> String {
        if self.is_share() {
            format!("{}%", (value * Decimal::ONE_HUNDRED).normalize())
        } else {
            value.to_string()
        }
    }
}

impl Threshold {
    pub fn requirement(&self) -> String {
        format!(
            "{} {}",
            if self.measure.is_capped() { "at most" } else { "at least" },
            self.measure.show(self.limit)
        )
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            MissKind::WrongFigure => "wrong confirmed figure",
            MissKind::Grade => "another grade",
            MissKind::Omission => "omission",
            MissKind::Different => "difference",
        };
        write!(f, "{kind} at {}: expected {}, got {}", self.path, self.expected, self.actual)
    }
}

impl CaseResult {
    /// Each cause, and each miss at its line. `rounds` is how many there were.
    pub fn faults(&self, rounds: u32) -> impl Iterator<Item = String> {
        let misses = self.misses.iter().map(move |miss| {
            let often =
                if rounds > 1 { format!(" (in {} of {rounds} rounds)", miss.rounds) } else { String::new() };
            format!("{}:{}: {miss}{often}", self.file, miss.line)
        });
        self.causes.iter().map(|cause| format!("{}: {cause}", self.file)).chain(misses)
    }
}

/// A suite for each trial, with a test for each case and each threshold. Misses that the thresholds allow fail nothing.
pub fn junit(trials: &[Tested]) -> String {
    document(trials.iter().map(suite).collect())
}

/// For a pack or cases that could not be loaded, so that the last good report does not stay in its place.
pub fn junit_of_faults(pack: &str, faults: &[String]) -> String {
    document(suite_of(pack, &[Test { class: "pack", name: "loads", element: ERROR, lines: faults.into() }]))
}

const FAILURE: &str = "failure";
const ERROR: &str = "error";
const NOTE: &str = "system-out";

struct Test<'t> {
    class: &'t str,
    name: &'t str,
    /// What holds its lines.
    element: &'t str,
    lines: Vec<String>,
}

fn document(suites: String) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n{suites}</testsuites>\n")
}

fn suite(tested: &Tested) -> String {
    let are_misses_allowed = tested.thresholds.iter().all(|it| it.holds || it.measure == Measure::Judged);
    let cases = tested.cases.iter().map(|case| {
        let element = match case.verdict {
            Verdict::Missed if !are_misses_allowed => FAILURE,
            Verdict::Stale | Verdict::Broken => ERROR,
            Verdict::Passed | Verdict::Missed => NOTE,
        };
        Test { class: "cases", name: &case.name, element, lines: case.faults(tested.rounds).collect() }
    });
    let thresholds = tested.thresholds.iter().map(|it| {
        let mut lines = vec![format!("{}, and must be {}", it.measure.show(it.value), it.requirement())];
        let unstable = tested.unstable.iter().filter(|_| it.measure == Measure::Stability);
        lines.extend(unstable.map(|unstable| format!("{}: {}", unstable.case, unstable.path)));
        Test {
            class: "thresholds",
            name: it.measure.title(),
            element: if it.holds { NOTE } else { FAILURE },
            lines,
        }
    });
    let name = tested.model.iter().fold(tested.pack.clone(), |pack, model| format!("{pack} ({model})"));
    suite_of(&name, &cases.chain(thresholds).collect::<Vec<_>>())
}

fn suite_of(name: &str, tests: &[Test<'_>]) -> String {
    let count = |element| tests.iter().filter(|test| test.element == element).count();
    let (suite, all, failures, errors) = (escaped(name), tests.len(), count(FAILURE), count(ERROR));
    let one = |Test { class, name, element, lines }: &Test<'_>| {
        let message = lines.first().filter(|_| *element != NOTE);
        let message = message.map(|first| format!(" message=\"{}\"", escaped(first))).unwrap_or_default();
        let text = lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("\n");
        let body = (!text.is_empty()).then(|| format!("<{element}{message}>{text}</{element}>"));
        let (name, body) = (escaped(name), body.unwrap_or_default());
        format!("<testcase classname=\"{suite}.{class}\" name=\"{name}\">{body}</testcase>\n")
    };
    let tests: String = tests.iter().map(one).collect();
    format!(
        "<testsuite name=\"{suite}\" tests=\"{all}\" failures=\"{failures}\" errors=\"{errors}\">\n{tests}</testsuite>\n"
    )
}
