//! How the two gates on past runs stand.

use countersign_core::CheckResult;
use countersign_core::release::{Count, Finding, ReleaseGate};
use countersign_pack::ReleaseTerms;

use super::regression::Regression;

/// Over one period of runs, or several that follow each other.
pub(super) fn findings(terms: &ReleaseTerms, periods: &[&Regression]) -> [Finding; 2] {
    let sum = |count: fn(&Regression) -> u64| periods.iter().map(|period| count(period)).sum();
    let counts = Counts {
        judged: sum(|it| it.impact.unchanged + it.impact.flipped.len() as u64),
        changed: sum(changed),
        unjudged: sum(|it| (it.impact.undecided.len() + it.impact.incomparable.len()) as u64),
        left_out: sum(|it| it.left_out),
        outdated: sum(|it| it.outdated),
        crossings: sum(|it| it.crossings.len() as u64),
        unmatched: periods.iter().map(|it| it.unmatched.len() as u64).min().unwrap_or_default(),
    };
    [counts.on_red_lines(terms), counts.on_regression(terms)]
}

struct Counts {
    judged: u64,
    changed: u64,
    unjudged: u64,
    left_out: u64,
    outdated: u64,
    crossings: u64,
    unmatched: u64,
}

/// A run may be known to change, although a part of it could not be judged.
fn changed(Regression { impact, .. }: &Regression) -> u64 {
    let partly = impact.undecided.iter().filter(|run| !run.changes.is_empty());
    (impact.flipped.len() + partly.count()) as u64
}

impl Counts {
    fn on_red_lines(&self, terms: &ReleaseTerms) -> Finding {
        let result = match (terms.red_lines.len(), self.crossings) {
            (0, _) => CheckResult::NotApplicable,
            (_, 1..) => CheckResult::Fail,
            _ if self.judged == 0 || self.unjudged > 0 || self.unmatched > 0 => CheckResult::NotChecked,
            _ => CheckResult::Pass,
        };
        let counts = [
            (Count::Lines, terms.red_lines.len() as u64),
            (Count::Crossings, self.crossings),
            (Count::Unmatched, self.unmatched),
            (Count::Unjudged, self.unjudged),
        ];
        Finding { waivable: true, ..Finding::new(ReleaseGate::RedLines, result, counts) }
    }

    fn on_regression(&self, terms: &ReleaseTerms) -> Finding {
        let (least, most) =
            (u64::from(terms.regression.min_runs), terms.regression.max_changed.map(u64::from));
        let result = match (self.judged, self.unjudged) {
            (judged, _) if judged < least || most.is_some_and(|most| self.changed > most) => {
                CheckResult::Fail
            }
            (_, 1..) => CheckResult::NotChecked,
            // There is a past, and nothing of it could be checked.
            (0, _) if self.outdated > 0 => CheckResult::NotChecked,
            (0, _) => CheckResult::NotApplicable,
            _ => CheckResult::Pass,
        };
        let counts = [
            (Count::Judged, self.judged),
            (Count::Changed, self.changed),
            (Count::Unjudged, self.unjudged),
            (Count::LeftOut, self.left_out),
            (Count::AtLeast, least),
        ];
        let counts = counts.into_iter().chain(most.map(|most| (Count::AtMost, most)));
        Finding {
            waivable: !terms.regression.unjudged_blocks,
            ..Finding::new(ReleaseGate::Regression, result, counts)
        }
    }
}
