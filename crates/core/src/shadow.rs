//! What the system stream keeps of a candidate's shadow rounds: counts and digests, and never a figure.

use serde::{Deserialize, Serialize};

use crate::{Digest, RunId, Timestamp};

/// Rounds are recorded many at a time, since each event of the stream makes live runs check their authority again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shadowed {
    pub pack: String,
    pub candidate: Digest,
    /// None if the pack has no live version yet.
    pub live: Option<Digest>,
    pub rounds: Vec<Round>,
}

/// One comparison of what the candidate makes of a run's inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub run: RunId,
    pub against: Against,
    /// Its place in the row: when a live run was submitted, or when a workbook was given.
    pub at: Timestamp,
    /// The time of the run's last event when it was compared.
    pub as_of: Timestamp,
    /// Equal for rounds on the same matter. It is keyed with the home's key.
    pub subject: String,
    pub verdict: Verdict,
    pub compared: u32,
    pub differing: u32,
    /// The file that says what differed. It is kept under the run's key, and goes with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Digest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    Live,
    /// The figures of the manual process.
    Workbook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Clean,
    Differs,
    /// Something could not be compared, and may hide a difference.
    Incomplete,
    /// Neither side has a result.
    Empty,
}
