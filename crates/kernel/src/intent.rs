//! What the runtime is to do next.

use countersign_core::connection::Effect;
use countersign_core::model::Request;
use countersign_core::register::Inquiry;
use countersign_core::{Digest, Instance, Record, Slot};
use countersign_pack::{Pack, RegisterTool, Step, StepKind};

use crate::progress::{Phase, Progress};
use crate::state::step_named;
use crate::{Run, register};

/// Names one intent, so that a late or repeated response is told from the awaited one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    pub instance: Instance,
    pub(crate) moves: u32,
}

#[derive(Clone, Debug)]
pub struct Intent {
    pub ticket: Ticket,
    /// How long to wait before acting.
    pub wait_ms: u64,
    pub timeout_ms: u64,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// A write has a digest, from which its idempotency key is made.
    CallTool { name: String, arguments: Record, write: Option<Digest> },
    /// Give the operator's terms for a declared tool.
    Clear { tool: String },
    /// The answer must be stored in the transaction that reads it.
    /// It leaves out what this slot entered or, for `without_run`, all that the run entered.
    ReadRegister { inquiry: Inquiry, without_run: bool },
    /// Estimate [`Run::request`]. The answer must be stored with guards on the day's spend.
    Estimate,
    /// Send [`Run::request`].
    AskModel,
    /// Look for the deferred reply to [`Run::request`].
    Collect { receipt: String },
}

impl Run {
    /// The intents that the run waits for. A stale step sends nothing new until it has been reviewed.
    pub fn tickets(&self) -> impl Iterator<Item = Ticket> {
        self.state.index.calling.iter().filter(|_| self.state.ending.is_none()).filter_map(|slot| {
            let progress = self.state.current.get(slot)?;
            self.is_live(slot, progress)
                .then(|| Ticket { instance: progress.instance(slot), moves: progress.moves })
        })
    }

    fn is_live(&self, slot: &Slot, progress: &Progress) -> bool {
        progress.phase == Phase::Sent || !self.state.stale.contains(&slot.step)
    }

    /// What to do for a ticket, if the run still waits for it.
    pub fn intent(&self, ticket: &Ticket) -> Option<Intent> {
        let (step, action) = self.awaiting(&self.pack, ticket)?;
        let progress = self.state.current.get(&ticket.instance.slot)?;
        let wait_ms = if let Phase::Due { wait_ms } = progress.phase { wait_ms } else { 0 };
        // Cutting a write short would only put it in doubt.
        let is_capped = !matches!(action, Action::CallTool { write: Some(_), .. } | Action::Collect { .. });
        let time_left_ms = self.time_left_ms(step, progress).filter(|_| is_capped);
        let timeout_ms = step.timeout_ms.min(time_left_ms.unwrap_or(u64::MAX));
        Some(Intent { ticket: ticket.clone(), wait_ms, timeout_ms, action })
    }

    /// The request that an agent's ticket is about.
    pub fn request(&self, ticket: &Ticket) -> Option<&Request> {
        Some(&self.state.current.get(&ticket.instance.slot)?.talk.as_ref()?.request)
    }

    pub(crate) fn awaiting<'p>(&self, pack: &'p Pack, ticket: &Ticket) -> Option<(&'p Step, Action)> {
        let Instance { slot, revision } = &ticket.instance;
        let progress =
            self.state.current.get(slot).filter(|it| (it.revision, it.moves) == (*revision, ticket.moves))?;
        let step = step_named(pack, &slot.step)?;
        let action = self.action(step, slot, progress)?;
        // Reading and calling a skill commit to nothing, so their results are welcome even while the step is stale.
        let commits = matches!(action, Action::Clear { .. } | Action::Estimate | Action::ReadRegister { .. });
        (!commits || self.is_live(slot, progress)).then_some((step, action))
    }

    fn action(&self, step: &Step, slot: &Slot, progress: &Progress) -> Option<Action> {
        Some(match (&progress.phase, &progress.call, &step.kind) {
            (Phase::Due { .. }, _, StepKind::Register(tool)) => {
                let query = register::Query::new(&progress.arguments, &self.submission);
                let without_run = *tool == RegisterTool::Release;
                Action::ReadRegister { inquiry: query.inquiry, without_run }
            }
            (Phase::Due { .. }, Some(call), _) if self.pack.tools.contains_key(&call.tool) => {
                Action::Clear { tool: call.tool.clone() }
            }
            (Phase::Due { .. } | Phase::Sent, Some(call), _) => Action::CallTool {
                name: call.tool.clone(),
                arguments: call.arguments.clone(),
                write: (call.effect != Effect::Read).then(|| call.digest(slot)),
            },
            (Phase::Due { .. }, None, _) => Action::Estimate,
            (Phase::Sent, None, _) => Action::AskModel,
            (Phase::Collecting, ..) => {
                Action::Collect { receipt: progress.talk.as_ref()?.meter.receipt.clone()? }
            }
            _ => return None,
        })
    }
}
