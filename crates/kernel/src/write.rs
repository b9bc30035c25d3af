//! The last check before a call leaves for a connection: data classes, approval, and whether it has been sent.

use std::sync::Arc;

use countersign_core::act::Stake;
use countersign_core::connection::{Effect, Terms, barred};
use countersign_core::event::{Gate, GateKind, StepEvent};
use countersign_core::{Classes, Data, Decimal, Digest, Record, Slot, Value, Wording};
use countersign_pack::{Step, StepKind};

use crate::Run;
use crate::decide::{At, Decided, Decider};
use crate::progress::ToolCall;
use crate::state::{Write, names_items_by_place};

impl Decider<'_> {
    pub(crate) fn clear(&mut self, at: At<'_>, terms: Terms) -> Decided {
        let Some(call) = self.progress(at)?.call.clone() else { return Ok(()) };
        self.record(at.instance, StepEvent::Bound(terms.clone()))?;
        if let Some(cause) = barred_classes(at.step, &call.tool, terms.classes.as_ref()) {
            return self.halt(at, cause);
        }
        let digest = call.digest(&at.instance.slot);
        if let Some(output) = self.run.state.books.writes.get(&digest).and_then(|write| write.output.clone())
        {
            return self.take_output(at, output, Vec::new());
        }
        // The pinned receiver knows nothing of a key that the canary's was sent.
        let has_new_receiver = self.run.has_fallen_back(at.step) && self.progress(at)?.last_fault.is_none();
        let may_double = (terms.effect == Effect::Write || has_new_receiver) && self.run.is_in_doubt(digest);
        if may_double || self.run.has_moved(at, &call) {
            return self.doubt_write(at, digest);
        }
        match &at.step.kind {
            _ if terms.effect == Effect::Read => {}
            StepKind::Agent(_) if call.approved == Some(digest) => {}
            StepKind::Agent(agent) => return self.propose_write(at, &agent.approver, &call),
            _ if self.run.is_covered(at.step, at.instance.slot.item.as_ref(), &call.arguments) => {}
            _ => {
                let tool = &call.tool;
                let cause = Wording::new(
                    format!("`{tool}` writes, and no approved gate covers these arguments."),
                    format!("`{tool}` 会写入外部系统，但没有涵盖这些参数的批准。"),
                );
                return self.halt(at, cause);
            }
        }
        self.record(at.instance, StepEvent::Cleared { effect: terms.effect, call: digest })
    }

    fn propose_write(&mut self, at: At<'_>, role: &str, call: &ToolCall) -> Decided {
        let shown = describe(call);
        let reason = Wording::new(
            format!("A model proposes this write: {shown}"),
            format!("模型提议执行写入：{shown}"),
        );
        let gate = self.next_gate(GateKind::Decide, role, reason, call.digest(&at.instance.slot));
        self.open_gate(at.instance, Gate { stake: stake_of(call), ..gate })
    }

    pub(crate) fn doubt_write(&mut self, at: At<'_>, write: Digest) -> Decided {
        let call = self.progress(at)?.call.as_ref();
        let (shown, stake) = call.map(|call| (describe(call), stake_of(call))).unwrap_or_default();
        let reason = Wording::new(
            format!(
                "This write is in doubt: {shown}. Look in the other system. \
                 If it did not happen, approve to send it again; if it did, reject."
            ),
            format!(
                "该写入是否生效不明：{shown}。请到对方系统核实。若未生效，批准即重发；若已生效，请拒绝。"
            ),
        );
        let role = match &at.step.kind {
            StepKind::Agent(agent) => &agent.approver,
            _ => self.pack.roles.first().map_or("", String::as_str),
        };
        self.record(at.instance, StepEvent::InDoubt { call: write })?;
        self.open_gate(at.instance, Gate { stake, ..self.next_gate(GateKind::Decide, role, reason, write) })
    }
}

impl Run {
    pub(crate) fn may_have_written(&self) -> bool {
        self.state.books.writes.values().any(Write::may_stand)
    }

    pub(crate) fn is_in_doubt(&self, write: Digest) -> bool {
        self.state.books.writes.get(&write).is_some_and(|write| write.unconfirmed > 0)
    }

    /// Whether the call may have been sent from another place in a list that has since changed. An item with no
    /// key is known only by its place, so code cannot tell that from a second write that looks the same.
    fn has_moved(&self, at: At<'_>, call: &ToolCall) -> bool {
        let (books, slot) = (&self.state.books, &at.instance.slot);
        let is_ruled_out =
            || books.writes.get(&call.digest(slot)).is_some_and(|write| write.unconfirmed == 0);
        let senders = || books.senders.get(&call.digest_for_any_item(slot)).into_iter().flatten();
        names_items_by_place(at.step)
            && self.state.superseded.contains_key(&Slot::of(slot.step.clone()))
            && !is_ruled_out()
            && senders().any(|sender| sender.slot != *slot && !self.is_current(sender))
    }

    /// What the step's gate showed, if a person approved it and that still stands.
    pub(crate) fn approved_arguments(&self, step: &Step, item: Option<&Arc<str>>) -> Option<&Record> {
        let gate = self.pack.steps.get(step.approved_by?).filter(|gate| self.is_settled(gate))?;
        let progress = self.state.current.get(&Slot { step: gate.name.clone(), item: item.cloned() })?;
        let approved = progress.output()?.field("approved").as_boolean() == Some(true);
        approved.then_some(&progress.arguments)
    }

    fn is_covered(&self, step: &Step, item: Option<&Arc<str>>, arguments: &Record) -> bool {
        self.approved_arguments(step, item).is_some_and(|approved| {
            let same =
                |(name, value): (&String, &Value)| approved.get(name).map(Value::bare) == Some(value.bare());
            !approved.is_empty() && arguments.iter().all(same)
        })
    }
}

/// Why the step may send nothing to this receiver, if that is so.
pub(crate) fn barred_classes(step: &Step, receiver: &str, allowed: Option<&Classes>) -> Option<Wording> {
    let classes = Some(barred(&step.classes, allowed).join(", ")).filter(|classes| !classes.is_empty())?;
    Some(Wording::new(
        format!("`{receiver}` may not receive {classes} data, so nothing was sent."),
        format!("`{receiver}` 无权接收 {classes} 类数据，因此未发送任何内容。"),
    ))
}

fn describe(call: &ToolCall) -> String {
    format!("{} {}", call.tool, Value::from(call.arguments.clone()).bare().to_json())
}

/// No pack has said which of a call's numbers is the money, so the largest is held against the approver's limit.
fn stake_of(call: &ToolCall) -> Stake {
    fn largest(value: &Value) -> Option<Decimal> {
        match &value.data {
            Data::List(items) => items.iter().filter_map(largest).max(),
            Data::Record(fields) => fields.values().filter_map(largest).max(),
            _ => value.as_number().map(|number| number.abs()),
        }
    }
    call.arguments.values().filter_map(largest).max().map_or(Stake::None, Stake::Amount)
}
