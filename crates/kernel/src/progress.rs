//! How far one step instance has come.

use countersign_core::act::Warrant;
use countersign_core::connection::Effect;
use countersign_core::event::{Answer, Decision, Gate, Opening, Stage, Work};
use countersign_core::model::Request;
use countersign_core::spend::{Amounts, Charge};
use countersign_core::{Check, Date, Digest, Fault, Instance, Record, Slot, Value, Wording};

/// The code of the fault that a call gets when its process died. It uses up none of the step's retries.
pub(crate) const INTERRUPTED: &str = "interrupted";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub revision: u32,
    pub inputs: Digest,
    pub work: Work,
    /// Whether it works with the run's variant, and not the pinned version.
    pub on_canary: bool,
    pub arguments: Record,
    pub phase: Phase,
    /// Counts its events. A response counts only if nothing has happened since it was asked for.
    pub moves: u32,
    /// Failures of the current call, since a person last said to try again.
    pub failures: u32,
    pub last_fault: Option<Fault>,
    /// The tool that it is calling. Without one, an agent is calling its model.
    pub call: Option<ToolCall>,
    pub talk: Option<Box<Talk>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Between two events of one commit, or waiting for its items.
    Deciding,
    /// Nothing that costs or changes anything has left yet, so a crash here loses nothing.
    Due {
        wait_ms: u64,
    },
    /// The owner has recorded that it is sending. After a crash, nobody knows whether it did.
    Sent,
    /// Looking for a deferred reply.
    Collecting,
    /// Waiting for a budget or a deferred reply.
    Resting {
        reason: Wording,
        needs_budget: bool,
    },
    AtGate(Box<Pending>),
    Finished {
        output: Value,
        checks: Vec<Check>,
    },
}

/// An open gate, and what has happened to it so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pending {
    pub gate: Gate,
    /// The approvals that are short of its quorum.
    pub approvals: Vec<Answer>,
    /// Its age at the last reminder.
    pub reminded_at_seconds: u64,
    pub escalated_to: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ToolCall {
    pub tool: String,
    pub arguments: Record,
    /// What the attempt under way was cleared to do.
    pub effect: Effect,
    /// The content of the last gate that a person approved for this call.
    pub approved: Option<Digest>,
}

/// An agent's state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Talk {
    /// The next request, or the one under way.
    pub request: Request,
    pub opening: Opening,
    pub stage: Stage,
    pub escalated: bool,
    /// Refusals in a row.
    pub repairs: u32,
    /// All of its replies.
    pub turns: u32,
    /// Replies since the plan was accepted, or since the start.
    pub replies: usize,
    pub plan: Option<Plan>,
    /// The calls of the last reply.
    pub proposed: Vec<Proposed>,
    /// Results of tools and what people supplied, by path. It only grows, and outlives conversations.
    pub learned: Vec<(String, Value)>,
    pub checks: Vec<Check>,
    pub tools_used: Vec<String>,
    /// Each call that failed and has not succeeded since, and why.
    pub calls_failed: Vec<(ToolCall, String)>,
    pub meter: Metering,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Metering {
    /// The reservation included.
    pub spent: Amounts,
    pub reserved: Option<Charge>,
    pub receipt: Option<String>,
    /// The day of the last request, and what its caps still allowed then.
    pub day: Option<(Date, Amounts)>,
    /// The estimated input of the last request.
    pub estimated_tokens: u64,
    /// By how much the provider's count of this conversation fell short of that.
    pub slack_tokens: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub tools: Vec<String>,
    /// How many have been called or passed over.
    pub done: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proposed {
    pub id: String,
    pub tool: String,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Admitted(Record),
    Refused(String),
    Failed(String),
    /// An index into [`Talk::learned`].
    Learned(usize),
}

impl Progress {
    pub(crate) fn instance(&self, slot: &Slot) -> Instance {
        Instance { slot: slot.clone(), revision: self.revision }
    }

    pub(crate) fn output(&self) -> Option<&Value> {
        if let Phase::Finished { output, .. } = &self.phase { Some(output) } else { None }
    }

    pub(crate) fn is_calling(&self) -> bool {
        matches!(self.phase, Phase::Due { .. } | Phase::Sent | Phase::Collecting)
    }

    pub(crate) fn is_held(&self) -> bool {
        matches!(self.phase, Phase::Resting { .. }) && !self.is_reserving()
    }

    pub(crate) fn is_reserving(&self) -> bool {
        self.talk.as_ref().is_some_and(|talk| talk.meter.reserved.is_some())
    }
}

impl Pending {
    pub(crate) fn new(gate: Gate) -> Self {
        Self { gate, approvals: Vec::new(), reminded_at_seconds: 0, escalated_to: None }
    }

    /// Whether the gate closes with this answer. A standing policy has already had its two signatures.
    pub(crate) fn is_closed_by(&self, answer: &Answer) -> bool {
        let by_policy = matches!(answer.warrant, Some(Warrant::Policy { .. }));
        answer.decision != Decision::Approve
            || by_policy
            || self.approvals.len() + 1 >= self.gate.quorum as usize
    }
}

impl ToolCall {
    pub(crate) fn new(tool: &str, arguments: Record) -> Self {
        Self { tool: tool.into(), arguments, effect: Effect::Read, approved: None }
    }

    /// Names a write. It leaves out origins and the revision, so that working a step out again cannot repeat one.
    pub(crate) fn digest(&self, slot: &Slot) -> Digest {
        Digest::of_json(&(slot, &self.tool, Value::from(self.arguments.clone()).bare()))
    }

    pub(crate) fn digest_for_any_item(&self, slot: &Slot) -> Digest {
        self.digest(&Slot::of(slot.step.clone()))
    }

    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let bare = |call: &Self| Value::from(call.arguments.clone()).bare();
        self.tool == other.tool && bare(self) == bare(other)
    }
}

impl Plan {
    /// Where the tool comes next. Planned calls may be passed over, but not reordered or added to.
    pub(crate) fn position(&self, tool: &str) -> Option<usize> {
        self.tools
            .iter()
            .enumerate()
            .skip(self.done)
            .find(|(_, planned)| *planned == tool)
            .map(|(index, _)| index)
    }
}
