//! What a rehearsal reads of a run in order to record it, and to compare it with another.

use countersign_core::event::{GateKind, Work};
use countersign_core::{Check, Record, Slot, Wording};
use countersign_pack::{Step, StepKind};

use crate::progress::Phase;
use crate::state::{ancestors, step_named};
use crate::{Action, Run, Ticket};

impl Run {
    /// The intent whose result the slot would take next.
    pub fn awaited(&self, slot: &Slot) -> Option<(Ticket, Action)> {
        let progress = self.state.current.get(slot)?;
        let ticket = Ticket { instance: progress.instance(slot), moves: progress.moves };
        self.awaiting(&self.pack, &ticket).map(|(_, action)| (ticket, action))
    }

    /// The tool that the slot is calling, its version and the arguments.
    pub fn call_of(&self, slot: &Slot) -> Option<(&str, String, &Record)> {
        let progress = self.state.current.get(slot)?;
        let call = progress.call.as_ref()?;
        let version = match (&progress.work, &step_named(&self.pack, &slot.step)?.kind) {
            (Work::Tool { version, .. }, _) => version.clone(),
            (_, StepKind::Agent(agent)) => self.granted_version(slot, agent, &call.tool)?,
            _ => return None,
        };
        Some((&call.tool, version, &call.arguments))
    }

    /// The outputs and checks that a signature at this step covers.
    pub fn signed_for(&self, step: &Step) -> (Record, Vec<Check>) {
        let before = ancestors(&self.pack, step);
        (
            self.outputs_where(|needs| needs.iter().all(|need| before.contains(need))),
            self.findings_before(step).map(|finding| finding.check).collect(),
        )
    }

    /// Each write that an agent's current instance has put before a person, in the words of its gate.
    pub fn proposed_by_agents(&self) -> impl Iterator<Item = (&Slot, &Wording)> {
        let answered = self.state.answers.iter().filter(|answered| self.is_current(&answered.instance));
        let open = self.state.current.iter().filter_map(|(slot, progress)| match &progress.phase {
            Phase::AtGate(pending) => Some((slot, &pending.gate)),
            _ => None,
        });
        let gates = answered.map(|answered| (&answered.instance.slot, &answered.gate)).chain(open);
        gates.filter_map(|(slot, gate)| {
            let progress = self.state.current.get(slot).filter(|progress| progress.work == Work::Agent)?;
            (gate.kind == GateKind::Decide && gate.content != progress.inputs).then_some((slot, &gate.reason))
        })
    }
}
