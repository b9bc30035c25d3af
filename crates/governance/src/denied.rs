//! Why an act or an order does not count.

use countersign_core::act::Platform;
use countersign_core::release::ReleaseGate;
use countersign_core::system::Scope;
use countersign_core::{Decimal, RunId, Timestamp};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denied {
    /// What was asked makes no sense, whoever asks.
    #[error("{0}")]
    Invalid(String),
    #[error("this needs a registered user and their passphrase: pass --as NAME")]
    Unauthenticated,
    #[error("`{0}` is not a registered user")]
    NoSuchUser(String),
    #[error("`{0}` is a registered user, and must give their passphrase")]
    Unproved(String),
    #[error("the user `{0}` has been revoked")]
    Revoked(String),
    #[error("that is not the passphrase of `{0}`")]
    WrongPassphrase(String),
    #[error("`{user}` is locked out after repeated wrong passphrases, until {until:.0}")]
    LockedOut { user: String, until: Timestamp },
    #[error("the key is not the one that `{0}` has registered")]
    WrongKey(String),
    #[error("the signature of `{0}` does not match what it is recorded with")]
    BadSignature(String),
    #[error("the warrant does not fit its record: {0}")]
    BadWarrant(&'static str),
    #[error("no registered user has linked that {0} account")]
    NotLinked(Platform),
    #[error("this needs a signature, and cannot be decided in chat")]
    NeedsSignature,
    #[error("this needs a signature, and so the passphrase")]
    Unsigned,
    #[error("`{0}` has not set a passphrase yet")]
    NoPassphrase(String),
    #[error("`{0}` is not an administrator")]
    NotAdministrator(String),
    #[error("`{0}` has ordered this already, and a second person must")]
    NeedsAnother(String),
    #[error("`{0}` prepared this run or has an interest in it, and so cannot approve it or waive its checks")]
    Preparer(String),
    #[error("`{user}` does not have the role {}", .roles.join(" or "))]
    NoRole { user: String, roles: Vec<String> },
    #[error("`{user}` is not in the team `{team}`")]
    OtherTeam { user: String, team: String },
    #[error("the amount is above the limit of `{user}`, which is {limit}")]
    AboveLimit { user: String, limit: Decimal },
    #[error("the amount is unknown, which is above the limit of `{user}`")]
    UnknownAmount { user: String },
    #[error("the policy `{policy}` forbids this to `{user}`")]
    Forbidden { user: String, policy: String },
    #[error("no policy permits this to `{0}`")]
    NotPermitted(String),
    #[error("the policies cannot be used: {0}")]
    Policies(String),
    #[error("the standing policy {id} does not cover this gate: {cause}")]
    NotCovered { id: String, cause: &'static str },
    #[error("{0} is halted, until `stop --lift`")]
    Halted(Scope),
    #[error("{0} is under a legal hold")]
    Held(Scope),
    #[error("run {run} must be kept until {until:.0}")]
    Retained { run: RunId, until: Timestamp },
    #[error("the erasure of run {0} has been ordered")]
    Condemned(RunId),
    #[error("the candidate cannot be promoted while these gates do not hold: {}", listed(.0))]
    GatesFail(Vec<ReleaseGate>),
    #[error("these gates were not checked in full, and each signer must waive them with a reason: {}", listed(.0))]
    GatesUnchecked(Vec<ReleaseGate>),
    /// What someone saw, or would sign, no longer stands.
    #[error("{0}; see `release status`")]
    Overtaken(&'static str),
    #[error("this version of `{0}` is not the live one, and a server runs no other; submit again")]
    Unreleased(String),
}

fn listed(gates: &[ReleaseGate]) -> String {
    gates.iter().map(|gate| gate.name()).collect::<Vec<_>>().join(", ")
}

/// An event that cannot stand where it does in the system stream.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {position} of the system stream does not hold: {cause}")]
pub struct Unsound {
    /// Counts from 0.
    pub position: u64,
    pub cause: Denied,
}

/// Refuses, with this cause, unless the condition holds.
pub(crate) fn require(condition: bool, cause: impl Into<String>) -> Result<(), Denied> {
    if condition { Ok(()) } else { Err(Denied::Invalid(cause.into())) }
}
