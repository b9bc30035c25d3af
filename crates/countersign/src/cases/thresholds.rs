//! Holds the scores against the pack's thresholds. Each must hold in every round.

use countersign_core::Decimal;
use countersign_pack::Tests;

use super::tested::{CaseResult, Measure, Score, Threshold, Verdict};

const PLACES: u32 = 4;

/// How many of some things are as they should be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share {
    pub good: usize,
    pub all: usize,
}

/// One with nothing to measure is left out.
pub(super) fn thresholds(
    tests: &Tests,
    cases: &[CaseResult],
    rounds: &[Score],
    steady: Share,
) -> Vec<Threshold> {
    let judged =
        Share { good: cases.iter().filter(|case| case.verdict < Verdict::Stale).count(), all: cases.len() };
    let shares = |share: fn(&Score) -> (u32, u32)| {
        rounds.iter().map(share).map(|(good, all)| Share { good: good as usize, all: all as usize })
    };
    let at_most = |measure, limit: u32, count: fn(&Score) -> u32| {
        let value = rounds.iter().filter(|round| round.expected > 0).map(count).max()?;
        Some(Threshold { measure, limit: limit.into(), value: value.into(), holds: value <= limit })
    };
    let (limit, value) = (Decimal::ONE, cases.len().into());
    let all = [
        Some(Threshold { measure: Measure::Cases, limit, value, holds: value >= limit }),
        at_least(Measure::Judged, Decimal::ONE, [judged]),
        at_least(Measure::Accuracy, tests.min_accuracy, shares(|it| (it.met, it.expected))),
        at_least(Measure::Agreement, tests.min_agreement, shares(|it| (it.grades_agreed, it.grades))),
        at_most(Measure::Omissions, tests.max_omissions, |it| it.omissions),
        at_most(Measure::WrongFigures, 0, |it| it.wrong_figures),
        at_least(Measure::Stability, tests.min_stability, (rounds.len() > 1).then_some(steady)),
    ];
    all.into_iter().flatten().collect()
}

fn at_least(measure: Measure, limit: Decimal, shares: impl IntoIterator<Item = Share>) -> Option<Threshold> {
    let worst =
        shares.into_iter().filter_map(|it| Decimal::from(it.good).checked_div(it.all.into())).min()?;
    Some(Threshold {
        measure,
        limit,
        value: worst.trunc_with_scale(PLACES).normalize(),
        holds: worst >= limit,
    })
}
