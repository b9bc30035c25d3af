//! What the system stream keeps of a pack's versions: names, counts and digests, and never a figure.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::event::PackRef;
use crate::{CheckResult, Digest, Timestamp};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub pack: PackRef,
    /// The roles that may sign for what replaces it. With none, administrators do.
    pub signers: BTreeSet<String>,
}

/// A version that is put forward to replace the live one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub version: Version,
    /// None if the pack has no live version yet.
    pub live: Option<Digest>,
    /// Names the result of its cases, which the home keeps.
    pub trial: Digest,
}

/// What the home found when it held a candidate against its cases and the past. Signers sign its digest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub candidate: Candidate,
    /// It covers the runs that had been submitted by then.
    pub at: Timestamp,
    /// All gates but those on rounds, which are counted when someone signs.
    pub findings: Vec<Finding>,
    /// Stands for the exact list of what changes and of what could not be judged. It is keyed with the home's key.
    pub changes: Digest,
    pub shadow_rounds: u32,
    pub workbook_rounds: u32,
}

/// How one gate of a release stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub gate: ReleaseGate,
    pub result: CheckResult,
    /// Whether the signers may go on without it. That is never so of a failure.
    pub waivable: bool,
    pub counts: BTreeMap<Count, u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReleaseGate {
    Tests,
    /// The candidate keeps the cases that the live version passed.
    Cases,
    RedLines,
    Regression,
    Shadow,
    Workbook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    Cases,
    Passed,
    MissedThresholds,
    Dropped,
    Edited,
    Lines,
    Crossings,
    /// Red lines that name nothing which a past run has.
    Unmatched,
    Judged,
    Changed,
    Unjudged,
    /// Past runs that have no result to compare.
    LeftOut,
    Clean,
    AtLeast,
    AtMost,
}

/// Makes a version the live one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Release {
    pub version: Version,
    /// Until a home's first release of a pack, it is the home's word that this was the shipped one.
    pub replaces: Option<Version>,
    pub grounds: Grounds,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grounds {
    Promotion {
        assessment: Digest,
        waived: BTreeSet<ReleaseGate>,
    },
    /// The version has been live before.
    Rollback,
    /// The shipped version stays live, whatever a later program ships.
    Pin,
}

/// Why a run's pack was the live one when it was submitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Released {
    Shipped,
    /// By the pack's release of this number, counted from 1.
    Signed(u32),
}

impl Assessment {
    pub fn digest(&self) -> Digest {
        Digest::of_json(self)
    }
}

impl Finding {
    pub fn new(
        gate: ReleaseGate,
        result: CheckResult,
        counts: impl IntoIterator<Item = (Count, u64)>,
    ) -> Self {
        Self { gate, result, waivable: false, counts: counts.into_iter().collect() }
    }

    pub fn holds(&self) -> bool {
        matches!(self.result, CheckResult::Pass | CheckResult::NotApplicable)
    }

    pub fn needs_waiver(&self) -> bool {
        self.result == CheckResult::NotChecked && self.waivable
    }
}

impl ReleaseGate {
    pub const ALL: [Self; 6] =
        [Self::Tests, Self::Cases, Self::RedLines, Self::Regression, Self::Shadow, Self::Workbook];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tests => "tests",
            Self::Cases => "cases",
            Self::RedLines => "red_lines",
            Self::Regression => "regression",
            Self::Shadow => "shadow",
            Self::Workbook => "workbook",
        }
    }
}

impl fmt::Display for ReleaseGate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Grounds {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Promotion { .. } => "promotion",
            Self::Rollback => "rollback",
            Self::Pin => "pin",
        }
    }
}
