//! A pack's versions in a home: which is live, and how a candidate comes to replace it. `docs/releases.md` gives
//! the rules.
//!
//! Governance decides who may sign and whether the gates hold. The evidence that it goes by is worked out here,
//! from the pack's cases and the home's runs, and never taken from a caller.

mod versions;

pub(crate) use self::versions::Shipped;
pub use self::versions::{past_version, version_of};
