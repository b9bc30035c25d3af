//! What can happen to a run. The ledger stores these, and nothing else is state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::act::{Stake, Warrant};
pub use crate::agent_event::{AgentEvent, Opening, Stage};
use crate::canary::Assignment;
use crate::connection::{Effect, Terms};
use crate::model::Tier;
use crate::register::{Balance, Change, Others};
use crate::spend::Amounts;
use crate::system::SystemEvent;
use crate::{Check, Date, Decimal, Digest, Fault, Instance, Person, Record, Slot, Value, Wording};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    RunStarted(Box<Submission>),
    /// Something that befell one step instance.
    Step {
        instance: Instance,
        event: StepEvent,
    },
    /// The slot's current instance no longer stands: what it read has changed, or it is to be tried again.
    Superseded {
        slot: Slot,
    },
    /// Something before this step was worked out again, but what the step reads came out the same.
    Kept {
        slot: Slot,
    },
    /// A person gave values for some inputs, or a table that must be fresh has changed. Whatever read them is worked out again.
    InputsRevised {
        inputs: Record,
    },
    /// A person set the most that the run may spend on models.
    BudgetSet {
        usd: Decimal,
        by: Person,
    },
    /// A person replaced a value. Whatever read it is worked out again, even if the run had completed.
    Corrected(Box<Correction>),
    Waived(Box<Waiver>),
    /// Someone asked the run to look again for what it waits for.
    Resumed,
    /// A new owner found calls that the last one may have sent.
    TakenOver,
    /// The run has come to nothing, so all that it entered in registers goes. It may follow a stop or a failure.
    EntriesWithdrawn,
    RunCompleted,
    RunFailed {
        slot: Slot,
        fault: Fault,
    },
    RunStopped {
        by: Person,
        reason: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        warrant: Option<Warrant>,
    },
    /// It stands only in the system stream.
    System(Box<SystemEvent>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepEvent {
    /// Work begins on the arguments with this digest. For a skill, this is the intent to call it.
    Started {
        inputs: Digest,
        work: Work,
    },
    /// What the operator says of the connection that a call is due to go to.
    Bound(Terms),
    /// The intent to send a call to a connection. From here on it may have been received.
    /// `call` is the digest of the slot, the tool and the arguments.
    Cleared {
        effect: Effect,
        call: Digest,
    },
    /// A write may or may not have happened, and will not be sent again unless a person says so.
    InDoubt {
        call: Digest,
    },
    /// A control stopped the instance: an unlisted tool, a cap, a data class or a missing approval.
    Halted {
        cause: Wording,
    },
    /// The canary's version failed. The instance is superseded by one of the pinned version.
    FellBack {
        cause: Wording,
    },
    Agent(AgentEvent),
    /// A call failed. With a wait, this is the intent to try again after it.
    AttemptFailed {
        fault: Fault,
        wait_ms: Option<u64>,
    },
    /// What a register held, and how this instance changed it.
    RegisterAnswered {
        balance: Balance,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        day: Option<Balance>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        others: Option<Others>,
        change: Option<Change>,
    },
    GateOpened(Gate),
    GateAnswered(Answer),
    /// The gate had been open for this long.
    GateAged {
        age_seconds: u64,
        lapse: Lapse,
    },
    Finished {
        output: Value,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        checks: Vec<Check>,
    },
}

/// Everything that a run starts from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub pack: PackRef,
    pub inputs: Record,
    /// The parameters that were overridden. A run with any is unreleased.
    pub params: Record,
    pub options: Options,
    pub by: Person,
    /// Only its members may act on the run. With none, the run is shared by all teams.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// The date on which rules must be in force. It stays the same however long the run waits.
    pub today: Date,
    /// The state of each of the home's knowledge bases that the run searches, however they change later.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub snapshots: BTreeMap<String, Digest>,
    /// The window of each tier's model, in tokens, where it is known. Steps may divide their work by it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub windows: BTreeMap<Tier, u64>,
    /// None unless the pack was the live version at the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub released: Option<crate::release::Released>,
}

impl Submission {
    /// Whether it ran the live version, just as that was released.
    pub fn is_released(&self) -> bool {
        self.released.is_some() && self.params.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackRef {
    pub name: String,
    pub version: String,
    pub digest: Digest,
}

/// The operator's choices, recorded so that `resume` needs none of them again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The provider that agents ask. With none, their judgements are not checked.
    pub model: Option<String>,
    /// Whether model calls go through the provider's batches.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub defer: bool,
    /// The operator's caps on the run. Where the pack has one too, the lower holds.
    #[serde(default, skip_serializing_if = "Amounts::is_empty")]
    pub limits: Amounts,
    /// The submitter's cap on money, which replaces both.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<Decimal>,
    /// The folder that reports go to.
    pub out: Option<String>,
    /// The same for all the rows of one batch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub batch: Option<String>,
    /// The tools of optional connections that were not bound. Steps that call them are skipped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unbound: Vec<String>,
    /// For each input that must be fresh, its file, or the folder to look for it in.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fresh: BTreeMap<String, String>,
    /// Set by the runtime, if a canary that could change this run was in force.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub canary: Option<Box<Assignment>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Tool {
        name: String,
        version: String,
    },
    Rules,
    Agent,
    Gate,
    /// The step has `for_each`, and these are the keys of its items, in order.
    Items(Vec<String>),
    /// Its `when` is false.
    Skipped {
        reason: Wording,
    },
    /// It cannot be done: something that it needs is unknown, or there is no model.
    Omitted {
        reason: Wording,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gate {
    /// Counts the gates that the run has opened, from 1.
    pub number: u32,
    pub kind: GateKind,
    pub role: String,
    pub reason: Wording,
    /// The digest of what the person is shown.
    pub content: Digest,
    /// How many distinct people must approve. One rejection is enough.
    pub quorum: u32,
    pub stake: Stake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GateKind {
    Confirm,
    Supply,
    Decide,
    Sign,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub by: Person,
    pub decision: Decision,
    pub reason: Option<String>,
    /// None if the person only stated their name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warrant: Option<Warrant>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    /// `inputs` or a step, then fields. In a step with `for_each`, the item's key comes second.
    pub path: Vec<String>,
    pub old: Value,
    pub new: Value,
    pub by: Person,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warrant: Option<Warrant>,
}

/// A mandatory check no longer blocks signing, for as long as it reads exactly as it does here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waiver {
    pub check: String,
    pub content: Digest,
    pub by: Person,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warrant: Option<Warrant>,
}

/// What the passing of time does to an open gate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    Reminded,
    /// This role may now answer too.
    Escalated(String),
    /// The gate closes, not approved.
    Expired,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Approve,
    Reject,
    Supply(Record),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Running,
    Waiting,
    Completed,
    Failed,
    Stopped,
}

impl Status {
    pub const ALL: [Self; 5] = [Self::Running, Self::Waiting, Self::Completed, Self::Failed, Self::Stopped];

    pub fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Waiting => "waiting",
            Self::Completed => "completed",
            Self::Failed => "failed",
            Self::Stopped => "stopped",
        }
    }
}

impl Event {
    /// The step that it is about, as lists of events show it.
    pub fn subject(&self) -> Option<String> {
        match self {
            Self::Step { instance, .. } => Some(instance.to_string()),
            Self::Superseded { slot } | Self::Kept { slot } | Self::RunFailed { slot, .. } => {
                Some(slot.to_string())
            }
            _ => None,
        }
    }

    /// The name that the ledger keeps in clear. It says what kind of thing happened, and nothing of its content.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::RunStarted(_) => "run_started",
            Self::Superseded { .. } => "superseded",
            Self::Kept { .. } => "kept",
            Self::InputsRevised { .. } => "inputs_revised",
            Self::BudgetSet { .. } => "budget_set",
            Self::Corrected(_) => "corrected",
            Self::Waived(_) => "waived",
            Self::Resumed => "resumed",
            Self::TakenOver => "taken_over",
            Self::System(event) => event.kind(),
            Self::EntriesWithdrawn => "entries_withdrawn",
            Self::RunCompleted => "run_completed",
            Self::RunFailed { .. } => "run_failed",
            Self::RunStopped { .. } => "run_stopped",
            Self::Step { event, .. } => match event {
                StepEvent::Started { .. } => "started",
                StepEvent::Bound(_) => "bound",
                StepEvent::Cleared { .. } => "cleared",
                StepEvent::InDoubt { .. } => "in_doubt",
                StepEvent::Halted { .. } => "halted",
                StepEvent::FellBack { .. } => "fell_back",
                StepEvent::Agent(event) => event.kind(),
                StepEvent::AttemptFailed { .. } => "attempt_failed",
                StepEvent::RegisterAnswered { .. } => "register_answered",
                StepEvent::GateOpened(_) => "gate_opened",
                StepEvent::GateAnswered(_) => "gate_answered",
                StepEvent::GateAged { lapse: Lapse::Reminded, .. } => "gate_reminded",
                StepEvent::GateAged { lapse: Lapse::Escalated(_), .. } => "gate_escalated",
                StepEvent::GateAged { lapse: Lapse::Expired, .. } => "gate_expired",
                StepEvent::Finished { .. } => "finished",
            },
        }
    }
}
