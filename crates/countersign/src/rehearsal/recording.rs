//! What the outside world and people said to a run, kept by what was asked and not by when.

use std::sync::Arc;

use countersign_core::connection::Terms;
use countersign_core::event::Event;
use countersign_core::model::{Estimate, Reply};
use countersign_core::register::{Inquiry, Statement};
use countersign_core::{Check, Digest, Fault, FaultClass, Record, Slot, Value};
use countersign_kernel::{Illegal, Run};
use countersign_pack::{Pack, Shelf};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Act, retrace};

/// A question that was asked several times has an entry for each, failed attempts included, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recording {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<ModelTurn>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<ToolCall>,
    /// These only save time: a skill that has none is run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skills: Vec<SkillCall>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub statements: Vec<RegisterAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub acts: Vec<Act>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelTurn {
    pub step: String,
    pub request: Digest,
    pub estimate: Estimate,
    /// None if the request was never sent, as when a cap had no room for it.
    pub result: Option<Result<Reply, Fault>>,
    #[serde(default)]
    pub elapsed_ms: u64,
}

/// A call of a declared tool, or a search of a knowledge base.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolCall {
    pub step: String,
    pub tool: String,
    pub version: String,
    pub arguments: Record,
    /// None for a knowledge base.
    pub terms: Option<Terms>,
    /// None if it was never sent, as when a person rejected it.
    pub result: Option<Result<Value, Fault>>,
    #[serde(default)]
    pub elapsed_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillCall {
    pub step: String,
    pub tool: String,
    pub version: String,
    pub arguments: Record,
    pub result: Result<(Value, Vec<Check>), Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RegisterAnswer {
    pub step: String,
    /// The digest of the account, the window and what is asked of them.
    pub question: Digest,
    pub statement: Statement,
}

impl Recording {
    pub fn of(pack: Arc<Pack>, events: &[Event]) -> Result<Self, Illegal> {
        retrace(pack, events).map(|(_, recording)| recording)
    }

    /// The turns and calls that `known` lacks.
    pub(crate) fn news_to(&self, known: &Self) -> Self {
        Self {
            replies: self.replies.iter().filter(|it| !known.replies.contains(it)).cloned().collect(),
            calls: self.calls.iter().filter(|it| !known.calls.contains(it)).cloned().collect(),
            ..Self::default()
        }
    }

    /// A service that stayed out of reach, which says nothing of the pack or the model.
    pub(crate) fn outage(&self) -> Option<String> {
        let turns = self.replies.iter().map(|it| (&it.step, fault_of(it.result.as_ref())));
        let calls = self.calls.iter().map(|it| (&it.step, fault_of(it.result.as_ref())));
        let last_attempts: IndexMap<_, _> = turns.chain(calls).collect();
        last_attempts.into_iter().find_map(|(step, fault)| {
            let fault =
                fault.filter(|it| matches!(it.class, FaultClass::Transient | FaultClass::Unavailable))?;
            Some(format!("`{step}` got no reply: {fault}"))
        })
    }
}

fn fault_of<T>(result: Option<&Result<T, Fault>>) -> Option<&Fault> {
    result?.as_ref().err()
}

/// Where the result of a tool comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Supplier {
    Skill,
    /// Passages that the pack brings. They are searched again, since the candidate's may differ.
    PackFile,
    Base,
    Connection,
}

/// A slot's call, as a recording knows it.
pub(super) struct Calling<'r> {
    pub tool: &'r str,
    pub version: String,
    pub arguments: &'r Record,
    pub supplier: Supplier,
}

impl<'r> Calling<'r> {
    pub(super) fn at(run: &'r Run, slot: &Slot) -> Option<Self> {
        let (tool, version, arguments) = run.call_of(slot)?;
        let (supplier, version) =
            match run.pack().retrieval(tool).map(|(slice, _)| (&slice.shelf, &slice.tags)) {
                Some((Shelf::File(_), _)) => (Supplier::PackFile, version),
                Some((Shelf::Base { name, classes, .. }, tags)) => {
                    (Supplier::Base, format!("{version} {:.16}", Digest::of_json(&(name, classes, tags))))
                }
                None => match run.declaration(slot, tool) {
                    Some(it) => {
                        (Supplier::Connection, format!("{version} {}/{}", it.connection, it.remote_name))
                    }
                    None => (Supplier::Skill, version),
                },
            };
        Some(Self { tool, version, arguments, supplier })
    }

    /// Nothing outside is sent an origin.
    pub(super) fn sent(&self) -> Record {
        self.arguments.iter().map(|(name, value)| (name.clone(), value.without_origins())).collect()
    }
}

pub(super) fn call_question(tool: &str, version: &str, arguments: &Record) -> Digest {
    let mut arguments: Vec<_> =
        arguments.iter().map(|(name, value)| (name, value.bare().to_json())).collect();
    arguments.sort_by_key(|(name, _)| *name);
    Digest::of_json(&(tool, version, arguments))
}

/// The batch is left out: it is the run's own, whichever pack it is rehearsed on.
pub(super) fn register_question(inquiry: &Inquiry, without_run: bool) -> Digest {
    let Inquiry { account, window, slides, lists_others, batch: _ } = inquiry;
    Digest::of_json(&(account, window, slides, lists_others, without_run))
}
