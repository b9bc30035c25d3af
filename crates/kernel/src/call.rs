//! Results of tools, and what each class of fault leads to.

use countersign_core::connection::Effect;
use countersign_core::event::{AgentEvent, Event, GateKind, StepEvent};
use countersign_core::{Check, Fault, FaultClass, Instance, Origin, Value, Wording};
use countersign_pack::{ErrorPolicy, StepKind};

use crate::decide::{At, Decided, Decider};
use crate::passage;
use crate::progress::{INTERRUPTED, Phase, Progress};
use crate::state::step_named;

const FIRST_WAIT_MS: u64 = 500;
const LONGEST_WAIT_MS: u64 = 8_000;
/// A service that asks for a longer wait is treated as down, and `resume` tries it again.
const LONGEST_RETRY_AFTER_MS: u64 = 60_000;

impl Decider<'_> {
    pub(crate) fn tool_returned(&mut self, at: At<'_>, output: Value, checks: Vec<Check>) -> Decided {
        let Some(tool) = self.progress(at)?.call.as_ref().map(|call| call.tool.as_str()) else {
            return Ok(());
        };
        let returns = match &at.step.kind {
            StepKind::Tool { signature, .. } => Some(&signature.returns),
            StepKind::Agent(agent) => crate::agent::grant(agent, tool).map(|grant| &grant.returns),
            _ => None,
        };
        if !returns.is_some_and(|returns| returns.admits(&output)) {
            let message = format!("the tool `{tool}` gave a result that its signature does not allow");
            return self.call_failed(at, Fault::new(FaultClass::Control, "broken_contract", message), 0);
        }
        if self.pack.retrieval(tool).is_some() {
            return self.take_output(at, passage::retrieved(&output, tool, at.instance), Vec::new());
        }
        if !self.pack.tools.contains_key(tool) {
            return self.take_output(at, output, checks);
        }
        // Left as missing, an empty reply could be defaulted into "no matches" and pass.
        let reads = self.progress(at)?.call.as_ref().is_some_and(|call| call.effect == Effect::Read);
        if reads && says_nothing(&output) {
            let message = format!("the tool `{tool}` gave an empty reply");
            return self.call_failed(at, Fault::new(FaultClass::Unavailable, "empty_reply", message), 0);
        }
        // A tool outside the product vouches for nothing, whatever origins or checks it claims.
        let fetched = Origin::Fetched { tool: tool.into(), call: at.instance.clone() };
        self.take_output(at, output.without_origins().with_origin(fetched), Vec::new())
    }

    pub(crate) fn take_output(&mut self, at: At<'_>, output: Value, checks: Vec<Check>) -> Decided {
        match &at.step.kind {
            StepKind::Agent(agent) => self.agent_call_returned(at, agent, output, checks),
            _ => self.finish(at.instance, output, checks),
        }
    }

    pub(crate) fn call_failed(&mut self, at: At<'_>, fault: Fault, elapsed_ms: u64) -> Decided {
        if self.keep_receipt(at, &fault)? {
            return Ok(());
        }
        self.charge_failure(at, &fault, elapsed_ms)?;
        let progress = self.progress(at)?;
        let write = progress.call.as_ref().filter(|call| call.effect != Effect::Read);
        let may_repeat =
            fault.had_no_effect || write.is_none_or(|call| call.effect == Effect::IdempotentWrite);
        let has_retries = fault.code == INTERRUPTED || progress.failures < at.step.retries;
        let wait_ms = wait_before_retry(&fault, progress.failures).filter(|_| may_repeat && has_retries);
        let write = write.map(|call| call.digest(&at.instance.slot));

        self.record(at.instance, StepEvent::AttemptFailed { fault: fault.clone(), wait_ms })?;
        match write.filter(|write| self.run.is_in_doubt(*write)) {
            _ if wait_ms.is_some() => Ok(()),
            Some(write) => self.doubt_write(at, write),
            None if self.compact_after_overflow(at, &fault)? => Ok(()),
            None if self.fall_back(at, &fault.message.as_str().into())? => Ok(()),
            None => self.give_up_call(at, fault),
        }
    }

    fn give_up_call(&mut self, at: At<'_>, fault: Fault) -> Decided {
        let progress = self.progress(at)?;
        let for_an_agent = progress.talk.is_some() && progress.call.is_some();
        let policy = match (fault.class, at.step.on_error) {
            (FaultClass::Control, _) => ErrorPolicy::Fail,
            (_, Some(policy)) => policy,
            (FaultClass::Data, None) if !for_an_agent => ErrorPolicy::Ask,
            (_, None) => ErrorPolicy::NotChecked,
        };
        match policy {
            ErrorPolicy::Fail => self.emit(Event::RunFailed { slot: at.instance.slot.clone(), fault }),
            ErrorPolicy::NotChecked if for_an_agent => self.agent_call_failed(at, fault.message),
            ErrorPolicy::NotChecked => self.leave_unchecked(at, fault.message.into()),
            ErrorPolicy::Ask => {
                let reason = Wording::new(
                    format!("{fault}. Approve to try again, or reject to go on with this step not checked."),
                    format!("{fault}。批准则重试；拒绝则继续，本步骤记为未检查。"),
                );
                let role = self.pack.roles.first().map_or("", String::as_str);
                self.open_gate(at.instance, self.next_gate(GateKind::Decide, role, reason, progress.inputs))
            }
        }
    }

    pub(crate) fn resume(&mut self) -> Decided {
        let resting = self.instances_where(|progress| matches!(progress.phase, Phase::Resting { .. }));
        let outages = self.instances_where(Progress::ended_in_outage);
        if !resting.is_empty() || !outages.is_empty() {
            self.emit(Event::Resumed)?;
        }
        resting
            .iter()
            .try_for_each(|instance| self.record(instance, StepEvent::Agent(AgentEvent::Continued)))?;
        outages.into_iter().try_for_each(|instance| self.emit(Event::Superseded { slot: instance.slot }))
    }

    pub(crate) fn take_over(&mut self) -> Decided {
        let sent = self.instances_where(|progress| progress.phase == Phase::Sent);
        if !sent.is_empty() {
            self.emit(Event::TakenOver)?;
        }
        for instance in sent {
            let Some(step) =
                step_named(self.pack, &instance.slot.step).filter(|_| self.run.state.ending.is_none())
            else {
                break;
            };
            let fault = Fault::new(FaultClass::Transient, INTERRUPTED, "the process ended during the call");
            self.call_failed(
                At { step, instance: &instance },
                Fault { retry_after_ms: Some(0), ..fault },
                0,
            )?;
        }
        Ok(())
    }

    pub(crate) fn instances_where(&self, wanted: impl Fn(&Progress) -> bool) -> Vec<Instance> {
        let found = self.run.state.current.iter().filter(|(_, progress)| wanted(progress));
        found.map(|(slot, progress)| progress.instance(slot)).collect()
    }
}

impl Progress {
    fn ended_in_outage(&self) -> bool {
        let outage = |fault: &Fault| matches!(fault.class, FaultClass::Transient | FaultClass::Unavailable);
        // A person has already decided about a write in doubt.
        let settled_by_a_person = |fault: &Fault| {
            self.call.as_ref().is_some_and(|call| call.effect != Effect::Read) && !fault.had_no_effect
        };
        let unknown = self.output().and_then(Value::as_unknown).is_some();
        unknown && self.last_fault.as_ref().is_some_and(|fault| outage(fault) && !settled_by_a_person(fault))
    }
}

fn wait_before_retry(fault: &Fault, failures: u32) -> Option<u64> {
    let back_off_ms = FIRST_WAIT_MS.saturating_mul(2_u64.saturating_pow(failures)).min(LONGEST_WAIT_MS);
    let wait_ms = fault.retry_after_ms.unwrap_or(back_off_ms);
    (fault.class == FaultClass::Transient && wait_ms <= LONGEST_RETRY_AFTER_MS).then_some(wait_ms)
}

/// Null, or a record of nulls. An empty list is an answer.
fn says_nothing(output: &Value) -> bool {
    match output.as_record() {
        Some(fields) => !fields.is_empty() && fields.values().all(says_nothing),
        None => output.is_missing(),
    }
}
