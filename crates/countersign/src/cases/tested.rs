//! What came of a pack's cases.

use std::iter::Sum;

use countersign_core::{Decimal, Digest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(super) const CORRECTION_OF: &str = "correction of ";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Tested {
    pub pack: String,
    pub version: String,
    #[schema(value_type = String)]
    pub digest: Digest,
    /// Of the names and digests of the cases that were worked.
    #[schema(value_type = String)]
    pub cases_digest: Digest,
    /// Whether every threshold holds.
    pub passed: bool,
    /// The model that was asked live. With none, recorded replies were used.
    pub model: Option<String>,
    pub rounds: u32,
    /// Of all the rounds together.
    pub score: Score,
    pub thresholds: Vec<Threshold>,
    pub cases: Vec<CaseResult>,
    pub unstable: Vec<Unstable>,
    pub cost: Spent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Score {
    pub expected: u32,
    pub met: u32,
    pub grades: u32,
    pub grades_agreed: u32,
    pub omissions: u32,
    pub wrong_figures: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Threshold {
    pub measure: Measure,
    /// The least or the most that is allowed.
    #[schema(value_type = String)]
    pub limit: Decimal,
    /// In the worst round. A share is cut off after four places, so it never rounds up to its limit.
    #[schema(value_type = String)]
    pub value: Decimal,
    pub holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// How many cases there are.
    Cases,
    /// The share of them that are neither stale nor broken.
    Judged,
    Accuracy,
    Agreement,
    Omissions,
    WrongFigures,
    Stability,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CaseResult {
    pub name: String,
    pub title: Option<String>,
    /// Its YAML file. That of an inherited case starts with its pack.
    pub file: String,
    /// Of that file, its recording and the files that it gives.
    #[schema(value_type = String)]
    pub digest: Digest,
    /// The worst of its rounds.
    pub verdict: Verdict,
    /// Why it is stale or broken.
    pub causes: Vec<String>,
    pub score: Score,
    pub misses: Vec<Miss>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = CaseVerdict)]
pub enum Verdict {
    #[default]
    Passed,
    /// The thresholds say whether its misses fail the pack.
    Missed,
    /// It needs a reply that is not in its recording.
    Stale,
    /// Its inputs were refused, its run ended otherwise than expected, or its people could not act.
    Broken,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Miss {
    /// Among the outputs; or `check ID`, `gates` or `correction of PATH`.
    pub path: String,
    /// Where the case's file expects it.
    pub line: usize,
    pub kind: MissKind,
    pub expected: String,
    pub actual: String,
    /// How many rounds missed in just this way.
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MissKind {
    /// A number or date that is wrong, and that the run does not put in doubt.
    WrongFigure,
    Grade,
    /// A value, item, failed check or gate that should be there is not.
    Omission,
    Different,
}

/// A value that did not come out the same in every round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Unstable {
    pub case: String,
    pub path: String,
    /// The commonest first.
    pub values: Vec<Seen>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Seen {
    pub value: String,
    pub rounds: u32,
}

/// On live calls only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Spent {
    /// None if a model with no known price was asked.
    #[schema(value_type = Option<String>)]
    pub usd: Option<Decimal>,
    pub model_calls: u64,
    pub tokens: u64,
}

impl Tested {
    /// With only names, paths, digests and counts left, so that it can be kept in clear.
    #[must_use]
    pub fn without_figures(mut self) -> Self {
        for case in &mut self.cases {
            (case.title, case.causes) = (None, Vec::new());
            case.misses.iter_mut().for_each(|miss| (miss.expected, miss.actual) = Default::default());
        }
        self.unstable.iter_mut().for_each(|unstable| unstable.values.clear());
        self
    }
}

impl Miss {
    pub fn is_of_correction(&self) -> bool {
        self.path.starts_with(CORRECTION_OF)
    }
}

impl Measure {
    /// Whether its limit is the most that is allowed, and not the least.
    pub fn is_capped(self) -> bool {
        matches!(self, Self::Omissions | Self::WrongFigures)
    }

    pub fn is_share(self) -> bool {
        matches!(self, Self::Judged | Self::Accuracy | Self::Agreement | Self::Stability)
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |all, one| Self {
            expected: all.expected + one.expected,
            met: all.met + one.met,
            grades: all.grades + one.grades,
            grades_agreed: all.grades_agreed + one.grades_agreed,
            omissions: all.omissions + one.omissions,
            wrong_figures: all.wrong_figures + one.wrong_figures,
        })
    }
}
