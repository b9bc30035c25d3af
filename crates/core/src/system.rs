//! What can happen to a home as a whole. These events form the system stream.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::act::Platform;
use crate::release::{Assessment, Candidate, Release};
use crate::shadow::Shadowed;
use crate::{Decimal, Digest, Person, RunId, Timestamp};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SystemEvent {
    Ordered(Box<Order>),
    UnlockFailed {
        user: String,
        at: Timestamp,
    },
    /// The right passphrase followed wrong ones.
    Unlocked {
        user: String,
    },
    /// Someone attempted what they may not do.
    Refused {
        by: String,
        cause: String,
    },
    /// It is no order, so that whoever has lost a token needs no passphrase to end it.
    TokenRevoked {
        id: String,
        by: String,
    },
    /// The key of a run whose erasure was ordered has been destroyed.
    Erased {
        run: RunId,
    },
    Assessed(Box<Assessment>),
    Shadowed(Box<Shadowed>),
}

/// A person's order. A measure that takes two people has no effect until a second one orders it too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub measure: Measure,
    pub by: Person,
    pub at: Timestamp,
    pub reason: Option<String>,
    /// Ed25519, in hexadecimal, as keys are. None if the person is unauthenticated.
    pub signature: Option<String>,
}

/// People are named in their canonical form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    AddUser {
        printed_name: String,
        key: String,
        terms: Terms,
    },
    SetUser {
        user: String,
        terms: Terms,
    },
    RevokeUser {
        user: String,
    },
    /// A person replaces their own key, signing with the old one.
    ChangeKey {
        key: String,
    },
    ResetKey {
        user: String,
        key: String,
    },
    /// A person lets a chat platform attest the decisions of this account as theirs.
    Link {
        platform: Platform,
        account: String,
    },
    Unlink {
        user: String,
        platform: Platform,
    },
    /// A person lets whoever holds a token read and prepare in their name.
    IssueToken(Token),
    /// Names the provider of single sign-on, and what its groups stand for. None ends that trust.
    SetProvider {
        provider: Option<Provider>,
    },
    /// The provider said who someone is. Nobody signs this: it is the home's word.
    Vouch(Vouched),
    SetPolicies {
        cedar: String,
    },
    Delegate(Delegation),
    EndDelegation {
        from: String,
        to: String,
    },
    ProposeStanding(Standing),
    SignStanding {
        id: String,
    },
    RevokeStanding {
        id: String,
    },
    Halt(Scope),
    LiftHalt(Scope),
    Retain {
        scope: Scope,
        months: u32,
    },
    Hold(Scope),
    ReleaseHold(Scope),
    /// `ended` is the time of the run's last event.
    Erase {
        run: RunId,
        pack: String,
        ended: Timestamp,
    },
    ProposeRelease(Box<Candidate>),
    WithdrawCandidate {
        pack: String,
        digest: Digest,
    },
    Release(Box<Release>),
    /// It also sets the share of the canary in force.
    StartCanary(Box<crate::canary::Terms>),
    EndCanary {
        pack: String,
    },
}

/// What a user may do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub roles: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub teams: BTreeSet<String>,
    /// The largest amount that they may approve. With none, any.
    pub limit: Option<Decimal>,
    /// A qualification that is shown with their signatures, such as a licence number.
    pub credential: Option<String>,
    /// It is no role, so no gate can ask for it.
    pub administrator: bool,
}

/// What is on record of an API token. The token itself never is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub id: String,
    pub label: String,
    /// Keyed with the home's key.
    pub digest: Digest,
    pub read_only: bool,
    pub expires: Timestamp,
}

/// An OpenID Connect provider, and the most that its word can give anyone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provider {
    pub issuer: String,
    pub groups: BTreeMap<String, Grant>,
}

/// What the members of one of a provider's groups have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grant {
    pub roles: BTreeSet<String>,
    pub teams: BTreeSet<String>,
    pub limit: Option<Decimal>,
}

/// A provider's word on one person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vouched {
    pub issuer: String,
    pub subject: String,
    /// The name that they get the first time, and keep.
    pub printed_name: String,
    pub groups: BTreeSet<String>,
}

/// Some of the authority of whoever orders it, lent for a time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delegation {
    pub to: String,
    pub roles: BTreeSet<String>,
    pub limit: Option<Decimal>,
    pub starts: Timestamp,
    pub ends: Timestamp,
}

/// The terms on which one gate of one pack is approved with no person present.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub pack: String,
    pub pack_digest: Digest,
    pub step: String,
    pub kind: crate::event::GateKind,
    pub role: String,
    pub cap: Decimal,
    pub expires: Timestamp,
    /// The agents whose judgement may reach the gate.
    pub accepts: BTreeSet<String>,
    /// How long the gate waits for a person first.
    pub silence_seconds: u64,
}

/// The runs that a halt, a hold or a retention class applies to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    All,
    Pack(String),
    Run(RunId),
}

impl Scope {
    /// `run` is none for a run that has not started yet.
    pub fn covers(&self, pack: &str, run: Option<RunId>) -> bool {
        match self {
            Self::All => true,
            Self::Pack(name) => name == pack,
            Self::Run(id) => run == Some(*id),
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("every pack"),
            Self::Pack(name) => write!(f, "the pack `{name}`"),
            Self::Run(id) => write!(f, "run {id}"),
        }
    }
}

impl SystemEvent {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Ordered(order) => order.measure.kind(),
            Self::UnlockFailed { .. } => "unlock_failed",
            Self::Unlocked { .. } => "unlocked",
            Self::Refused { .. } => "refused",
            Self::TokenRevoked { .. } => "token_revoked",
            Self::Erased { .. } => "erased",
            Self::Assessed(_) => "assessed",
            Self::Shadowed(_) => "shadowed",
        }
    }
}

impl Measure {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::AddUser { .. } => "add_user",
            Self::SetUser { .. } => "set_user",
            Self::RevokeUser { .. } => "revoke_user",
            Self::ChangeKey { .. } => "change_key",
            Self::ResetKey { .. } => "reset_key",
            Self::Link { .. } => "link",
            Self::Unlink { .. } => "unlink",
            Self::IssueToken(_) => "issue_token",
            Self::SetProvider { .. } => "set_provider",
            Self::Vouch(_) => "vouch",
            Self::SetPolicies { .. } => "set_policies",
            Self::Delegate(_) => "delegate",
            Self::EndDelegation { .. } => "end_delegation",
            Self::ProposeStanding(_) => "propose_standing",
            Self::SignStanding { .. } => "sign_standing",
            Self::RevokeStanding { .. } => "revoke_standing",
            Self::Halt(_) => "halt",
            Self::LiftHalt(_) => "lift_halt",
            Self::Retain { .. } => "retain",
            Self::Hold(_) => "hold",
            Self::ReleaseHold(_) => "release_hold",
            Self::Erase { .. } => "erase",
            Self::ProposeRelease(_) => "propose_release",
            Self::WithdrawCandidate { .. } => "withdraw_candidate",
            Self::Release(_) => "release",
            Self::StartCanary(_) => "start_canary",
            Self::EndCanary { .. } => "end_canary",
        }
    }
}
