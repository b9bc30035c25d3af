//! A pack's versions in a home: which is live, and how a candidate comes to replace it. `docs/releases.md` gives
//! the rules.
//!
//! Governance decides who may sign and whether the gates hold. The evidence that it goes by is worked out here,
//! from the pack's cases and the home's runs, and never taken from a caller.

mod assess;
mod difference;
mod gates;
mod orders;
mod rebase;
mod red_lines;
mod regression;
mod status;
mod trial;
mod versions;

pub use self::assess::Assessed;
pub use self::difference::{
    DiffHunk, DiffLine, Difference, FileChange, FileFate, LineFate, ParamChange, difference,
};
pub use self::orders::EVIDENCE_DIGITS;
pub use self::red_lines::Crossing;
pub use self::status::{
    CandidateView, GateStatus, PendingRelease, ReleaseSignature, ReleaseStatus, ReleaseTermsView,
    ReleaseView, VersionView,
};
pub(crate) use self::versions::Shipped;
