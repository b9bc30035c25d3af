//! Who may do what, and the proof that it was they who did it. `docs/people.md` gives the rules.
//!
//! A [`Directory`] is the fold of a home's system stream: its users, policies, delegations, halts and holds.
//! [`Directory::order`] makes the event that changes it. [`Directory::warrant`] signs a person's act on a run,
//! and [`Directory::check`] is what a verifier asks of that act later. Signing goes through the same checks as
//! verifying, so nothing is recorded that would not verify. [`Directory::permit`] says who may see and reach
//! what through a server.
//!
//! Nothing here does I/O, reads a clock or draws random bytes.

mod access;
mod acts;
mod canaries;
mod delegation;
mod denied;
mod directory;
mod key;
mod links;
mod name;
mod orders;
mod policies;
mod provider;
mod releases;
mod retention;
mod rounds;
mod standing;
mod statement;
mod teams;
mod tokens;
mod users;

pub use self::access::{Action, RunFacts};
pub use self::canaries::Canary;
pub use self::denied::{Denied, Unsound};
pub use self::directory::Directory;
pub use self::key::{Actor, Key};
pub use self::links::Claim;
pub use self::name::canonical;
pub use self::orders::Outcome;
pub use self::policies::{DEFAULT_POLICIES, SCHEMA};
pub use self::provider::Identity;
pub use self::releases::{OpenCandidate, SignedRelease, check_gates};
pub use self::rounds::{Bearing, Rounds};
pub use self::standing::StandingPolicy;
pub use self::tokens::IssuedToken;
pub use self::users::{Reset, User};
