//! What people do to runs, and the proof that it was they who did it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::event::GateKind;
use crate::{Decimal, Digest, RunId, Timestamp};

/// Something that a person does to a run, with all that their authority to do it depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Act {
    pub run: RunId,
    /// The ledger's hash of the event just before it. Through this, a signature fixes the run's whole past.
    pub follows: Digest,
    pub pack: String,
    pub pack_digest: Digest,
    /// All the roles that the pack names.
    pub pack_roles: Vec<String>,
    pub team: Option<String>,
    /// Whether the run overrides one of the pack's parameters.
    pub overridden: bool,
    pub deed: Deed,
    /// The digest of what they act on: a gate's content, a check, the value to be replaced.
    pub content: Digest,
    /// The digest of what they add: their reason, and any values.
    pub particulars: Digest,
    /// Whoever has submitted, supplied or corrected, and whoever the run is for.
    pub participants: Vec<String>,
    /// Who may not approve: the participants, and anyone with an interest.
    pub preparers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    Approve(GateFacts),
    Reject(GateFacts),
    Supply(GateFacts),
    Waive { check: String, role: String },
    Correct { path: String },
    Stop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GateFacts {
    pub number: u32,
    pub step: String,
    pub kind: GateKind,
    /// Any one of them may answer: the gate's own, and after escalation, the higher one.
    pub roles: Vec<String>,
    pub quorum: u32,
    pub stake: Stake,
    /// The agents whose answers reach the gate.
    pub judged_by: Vec<String>,
    /// Whether the pack lets a standing policy approve it.
    pub takes_standing_policy: bool,
    /// Whether a chat platform's word will do in place of a signature.
    pub takes_attestation: bool,
}

/// The amount that approving a gate commits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stake {
    /// The pack names no amount.
    #[default]
    None,
    Amount(Decimal),
    /// The pack names one, and it is unknown. That is above every limit.
    Unknown,
}

/// What makes an act count as a person's, or as the organisation's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Warrant {
    Signature(Box<Seal>),
    /// A standing policy approved, as the system stream stood at this length.
    Policy {
        id: String,
        directory: u64,
        at: Timestamp,
    },
    Attested(Box<Attestation>),
}

/// A chat platform said that a person's account pressed a button. The person signed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attestation {
    pub platform: Platform,
    pub account: String,
    /// The digest of the platform's message.
    pub callback: Digest,
    pub at: Timestamp,
    /// The content that the button was made for.
    pub content: Digest,
    /// The length of the system stream when the person's authority was checked.
    pub directory: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Platform {
    Wecom,
    Slack,
}

impl Platform {
    /// The one spelling of an account's name. Neither platform tells two apart by case.
    pub fn account(self, name: &str) -> String {
        match self {
            Self::Wecom => name.trim().to_ascii_lowercase(),
            Self::Slack => name.trim().to_ascii_uppercase(),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wecom => "WeCom",
            Self::Slack => "Slack",
        })
    }
}

/// A person's signature on an [`Act`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    /// Ed25519, in hexadecimal, as is the signature.
    pub key: String,
    /// The signer's qualification, such as a licence number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credential: Option<String>,
    pub at: Timestamp,
    /// `approve`, `reject`, `supply`, `waive`, `correct` or `stop`.
    pub meaning: String,
    /// The content that was signed. The kernel refuses a seal on any other than that of the act.
    pub content: Digest,
    /// The length of the system stream when the signer's authority was checked.
    pub directory: u64,
    /// The person whose authority was delegated to the signer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<String>,
    pub signature: String,
}

impl Warrant {
    /// The length of the system stream that it was given under.
    pub fn directory(&self) -> u64 {
        match self {
            Self::Signature(seal) => seal.directory,
            Self::Policy { directory, .. } => *directory,
            Self::Attested(attestation) => attestation.directory,
        }
    }

    pub fn at(&self) -> Timestamp {
        match self {
            Self::Signature(seal) => seal.at,
            Self::Policy { at, .. } => *at,
            Self::Attested(attestation) => attestation.at,
        }
    }

    /// The person whose authority was delegated to whoever acted.
    pub fn on_behalf_of(&self) -> Option<&str> {
        match self {
            Self::Signature(seal) => seal.on_behalf_of.as_deref(),
            Self::Policy { .. } => None,
            Self::Attested(attestation) => attestation.on_behalf_of.as_deref(),
        }
    }

    /// What tells one person's act from every other: their signature, or the digest of the platform's message.
    pub fn mark(&self) -> Option<String> {
        let callback = self.attestation().map(|attestation| attestation.callback.to_string());
        callback.or_else(|| Some(self.seal()?.signature.clone()))
    }

    pub fn attestation(&self) -> Option<&Attestation> {
        if let Self::Attested(attestation) = self { Some(attestation) } else { None }
    }

    pub fn seal(&self) -> Option<&Seal> {
        if let Self::Signature(seal) = self { Some(seal) } else { None }
    }
}
