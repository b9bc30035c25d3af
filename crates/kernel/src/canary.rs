//! Gives steps a canary's prompts, model and tool versions, and takes them back when they fail.
//!
//! Falling back supersedes the instance, so the pinned version starts afresh: it sees nothing that the canary
//! said or fetched. The books outlive instances, so what was spent still counts and no write is repeated.

use std::borrow::Cow;

use countersign_core::canary::{ToolVersion, Variant};
use countersign_core::connection::Declaration;
use countersign_core::event::{Event, StepEvent};
use countersign_core::{Instance, Slot, Wording};
use countersign_pack::{Agent, Step};

use crate::decide::{At, Decider};
use crate::progress::Progress;
use crate::{Illegal, Run};

/// An instance that failed on the canary's version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FallBack {
    pub instance: Instance,
    pub cause: Wording,
}

impl Run {
    /// What the run was given, if it is on the canary's side.
    pub fn variant(&self) -> Option<&Variant> {
        self.submission.options.canary.as_ref()?.variant.as_ref()
    }

    pub fn fall_backs(&self) -> &[FallBack] {
        &self.state.fall_backs
    }

    /// The variant that the slot's current instance works with. None means the pinned version.
    pub fn variant_of(&self, slot: &Slot) -> Option<&Variant> {
        self.variant().filter(|_| self.state.current.get(slot).is_some_and(|progress| progress.on_canary))
    }

    /// The model that the slot's current instance asks.
    pub fn model_of(&self, slot: &Slot) -> Option<&str> {
        let canarys = self.variant_of(slot).and_then(|variant| variant.model.as_deref());
        canarys.or(self.submission.options.model.as_deref())
    }

    /// A declared tool, in the version that the slot's current instance calls.
    pub fn declaration(&self, slot: &Slot, tool: &str) -> Option<Cow<'_, Declaration>> {
        let mut declaration = Cow::Borrowed(self.pack.tools.get(tool)?);
        if let Some(canarys) = self.variant_of(slot).and_then(|variant| variant.tools.get(tool)) {
            let (ToolVersion { connection, name, version, schema_digest }, tool) =
                (canarys.clone(), declaration.to_mut());
            (tool.connection, tool.remote_name) = (connection, name);
            (tool.signature.version, tool.schema_digest) = (version, schema_digest);
        }
        Some(declaration)
    }

    /// The variant that the step's next instance gets. One failure takes it from the step's later items too.
    pub(crate) fn variant_for(&self, step: &Step) -> Option<&Variant> {
        self.variant().filter(|variant| step.is_varied_by(variant) && !self.has_fallen_back(step))
    }

    pub(crate) fn has_fallen_back(&self, step: &Step) -> bool {
        self.state.fall_backs.iter().any(|fall_back| fall_back.instance.slot.step == step.name)
    }

    /// The agent with the words that the slot's current instance is told.
    pub(crate) fn scripted<'a>(&self, slot: &Slot, agent: &'a Agent) -> Cow<'a, Agent> {
        let script = self.variant_of(slot).and_then(|variant| variant.scripts.get(&*slot.step));
        script.map_or(Cow::Borrowed(agent), |script| Cow::Owned(agent.following(script)))
    }

    /// The version of a tool that the slot's agent holds.
    pub(crate) fn granted_version(&self, slot: &Slot, agent: &Agent, tool: &str) -> Option<String> {
        let declared = self.declaration(slot, tool).map(|tool| tool.signature.version.clone());
        declared.or_else(|| Some(crate::agent::grant(agent, tool)?.version.clone()))
    }
}

impl Decider<'_> {
    /// Starts the step again on the pinned version, if the failure may be the canary's. True if it did.
    pub(crate) fn fall_back(&mut self, at: At<'_>, cause: &Wording) -> Result<bool, Illegal> {
        let (slot, progress) = (&at.instance.slot, self.progress(at)?);
        let is_suspect = self.run.variant_of(slot).is_some_and(|variant| progress.rests_on(slot, variant));
        // A second agent would know nothing of the first one's write, and could propose its like again.
        let has_written =
            || self.run.state.books.writes.values().any(|it| it.slot == *slot && it.may_stand());
        if !is_suspect || (progress.talk.is_some() && has_written()) {
            return Ok(false);
        }
        self.record(at.instance, StepEvent::FellBack { cause: cause.clone() })?;
        self.emit(Event::Superseded { slot: slot.clone() })?;
        Ok(true)
    }
}

impl Progress {
    /// Whether the variant has a part in what the instance is doing now.
    fn rests_on(&self, slot: &Slot, variant: &Variant) -> bool {
        if let Some(call) = &self.call {
            return variant.tools.contains_key(&call.tool);
        }
        let mut used = self.talk.iter().flat_map(|talk| &talk.tools_used);
        variant.model.is_some()
            || variant.scripts.contains_key(&*slot.step)
            || used.any(|tool| variant.tools.contains_key(tool))
    }
}
