//! Answers each intent of a rehearsal: from the recording, by a call that changes nothing, or not at all.

use std::sync::Arc;

use countersign_core::connection::{Effect, Terms};
use countersign_core::model::Request;
use countersign_core::spend::Amounts;
use countersign_core::{Digest, Fault, Origin, Record, Slot, Value};
use countersign_kernel::{Action, Intent, Response};
use countersign_pack::{Retrieval, Shelf, is_written_alike};
use countersign_runtime::{Error as RuntimeError, painted, response_to};
use countersign_tools::{Call, Outcome, Tool};

use super::recording::{Calling, Supplier, call_question, register_question};
use super::tape::Tape;
use super::{Need, Performance, Registers, ToolCall};
use crate::Error;

pub(super) enum Next {
    /// With how long the call took when it was made.
    Respond(Response, u64),
    Await,
    Lack(Need, Option<String>),
}

impl Performance<'_> {
    pub(super) fn carry_out(&mut self, intent: &Intent) -> Result<Next, Error> {
        let slot = &intent.ticket.instance.slot;
        Ok(match &intent.action {
            Action::Estimate | Action::Clear { .. } if self.is_live() && self.calls.wait_before(intent) => {
                Next::Await
            }
            Action::Estimate => self.estimate(intent),
            Action::AskModel => self.ask(intent),
            Action::Collect { .. } => Next::Lack(Need::ModelCall, None),
            Action::Clear { tool } => self.clear(slot, tool)?,
            Action::CallTool { name, arguments, write } => {
                self.call(intent, name, arguments, write.is_some())?
            }
            Action::ReadRegister { inquiry, without_run } => {
                let recorded =
                    self.statements.take(register_question(inquiry, *without_run), &slot.to_string());
                let statement = match (recorded, self.rehearsal.registers) {
                    (Some(answer), _) => answer.statement.clone(),
                    (None, Registers::Empty) => self.entries.statement(inquiry, slot, *without_run),
                    (None, Registers::Recorded) => return Ok(Next::Lack(Need::Register, None)),
                };
                Next::Respond(Response::Statement(statement), 0)
            }
        })
    }

    fn is_live(&self) -> bool {
        self.rehearsal.model.is_some() || self.rehearsal.fetches
    }

    fn request(&self, intent: &Intent) -> Request {
        self.run.request(&intent.ticket).cloned().unwrap_or_default()
    }

    fn estimate(&mut self, intent: &Intent) -> Next {
        let (slot, request) = (&intent.ticket.instance.slot, self.request(intent));
        let (question, step, day) =
            (Digest::of_json(&request), slot.to_string(), self.run.submission().today);
        let (estimate, day_left) = match (self.replies.peek(question, &step), &self.rehearsal.model) {
            (None, Some(model)) => {
                let left = self.rehearsal.day_left.iter().map(|(meter, left)| {
                    (*meter, left.saturating_sub(self.spent.get(meter).copied().unwrap_or_default()))
                });
                self.live.insert(slot.clone());
                (model.estimate(&request), left.collect())
            }
            (recorded, _) => match recorded.or_else(|| self.unsent_turns.peek(question, &step)) {
                Some(turn) => {
                    self.live.remove(slot);
                    (turn.estimate.clone(), Amounts::new())
                }
                None => return Next::Lack(Need::ModelCall, None),
            },
        };
        Next::Respond(Response::Estimate { estimate: Box::new(estimate), day, day_left }, 0)
    }

    fn ask(&mut self, intent: &Intent) -> Next {
        let (slot, request) = (&intent.ticket.instance.slot, self.request(intent));
        if let Some(model) = self.rehearsal.model.clone().filter(|_| self.live.contains(slot)) {
            let request = painted(request, self.rehearsal.files.clone(), self.stage.resources.paint.clone());
            return self.start(intent, async move { model.ask(&request.await?).await.map(response_to) });
        }
        let turn = self.replies.take(Digest::of_json(&request), &slot.to_string());
        match turn.and_then(|turn| Some((turn.result.clone()?, turn.elapsed_ms))) {
            Some((result, elapsed_ms)) => Next::Respond(
                result.map_or_else(Response::Failed, |reply| Response::Reply(reply.into())),
                elapsed_ms,
            ),
            None => Next::Lack(Need::ModelCall, None),
        }
    }

    /// A write is cleared like any call, so that the kernel's gates and guards have their say. It is then never sent.
    fn clear(&mut self, slot: &Slot, tool: &str) -> Result<Next, Error> {
        let calling = Calling::at(&self.run, slot).ok_or_else(|| no_such_tool(tool))?;
        let (question, step) = (call_question(tool, &calling.version, calling.arguments), slot.to_string());
        let operators =
            self.run.declaration(slot, tool).and_then(|it| self.stage.resources.connections.terms(&it));
        let writes = self.run.pack().steps.iter().any(|it| it.name == slot.step && it.approved_by.is_some());
        let assumed = || Terms { effect: if writes { Effect::Write } else { Effect::Read }, classes: None };
        let recorded = |calls: &Tape<'_, ToolCall>| calls.peek(question, &step)?.terms.clone();
        let terms = match (recorded(&self.fetched), operators) {
            (_, operators) if self.rehearsal.answers.contains_key(tool) => {
                Some(operators.unwrap_or_else(assumed))
            }
            (Some(terms), _) => Some(terms),
            (None, Some(terms)) if self.rehearsal.fetches || terms.effect != Effect::Read => Some(terms),
            (None, _) => recorded(&self.unsent_calls),
        };
        let lack = || Next::Lack(if writes { Need::Write } else { Need::Fetch }, Some(tool.into()));
        Ok(terms.map_or_else(lack, |terms| Next::Respond(Response::Terms(terms), 0)))
    }

    fn call(&mut self, intent: &Intent, tool: &str, arguments: &Record, writes: bool) -> Result<Next, Error> {
        let (slot, resources) = (&intent.ticket.instance.slot, self.stage.resources);
        let Calling { version, supplier, .. } =
            Calling::at(&self.run, slot).ok_or_else(|| no_such_tool(tool))?;
        if let Some(recorded) = self.recorded(slot, (tool, &version), arguments, supplier) {
            return Ok(recorded);
        }
        let lack = Next::Lack(if writes { Need::Write } else { Need::Fetch }, Some(tool.into()));
        let tool: Arc<dyn Tool> = match supplier {
            Supplier::Skill => resources.skills.get(tool).cloned().ok_or_else(|| no_such_tool(tool))?,
            Supplier::PackFile | Supplier::Base => {
                let lookup = self.stage.knowledge.lookup(&self.run, &slot.step, tool);
                let Some(lookup) = lookup.filter(|_| self.may_look_up(tool)) else { return Ok(lack) };
                let (answer, checks) = (lookup.answer(arguments.clone().into()), Vec::new());
                return Ok(
                    self.start(intent, async move { Ok(Response::Output { output: answer.await?, checks }) })
                );
            }
            // The one place where a rehearsal reaches a connection. It asks the operator, whatever was recorded.
            Supplier::Connection => match self.run.declaration(slot, tool) {
                Some(declared)
                    if self.rehearsal.fetches
                        && !writes
                        && resources
                            .connections
                            .terms(&declared)
                            .is_some_and(|it| it.effect == Effect::Read) =>
                {
                    resources.connections.bind(&declared).map_err(RuntimeError::from)?
                }
                _ => return Ok(lack),
            },
        };
        let (today, files) = (self.run.submission().today, self.rehearsal.files.clone());
        let call =
            Call { slot: slot.clone(), arguments: arguments.clone(), today, files, idempotency_key: None };
        let respond = |Outcome { output, checks }| Response::Output { output, checks };
        Ok(self.start(intent, async move { tool.call(call).await.map(respond) }))
    }

    fn recorded(
        &mut self,
        slot: &Slot,
        (tool, version): (&str, &str),
        arguments: &Record,
        supplier: Supplier,
    ) -> Option<Next> {
        let (result, elapsed_ms) = match supplier {
            Supplier::PackFile => return None,
            Supplier::Skill => {
                let question = Digest::of_json(&(tool, version));
                let call = self
                    .skills
                    .take_own(question, &slot.to_string(), |it| are_alike(&it.arguments, arguments))?;
                (call.result.clone(), 0)
            }
            Supplier::Connection if let Some(answer) = self.rehearsal.answers.get(tool) => {
                (Ok((answer.clone(), Vec::new())), 0)
            }
            Supplier::Base | Supplier::Connection => {
                let call = self.fetched.take(call_question(tool, version, arguments), &slot.to_string())?;
                (call.result.clone()?.map(|output| (output, Vec::new())), call.elapsed_ms)
            }
        };
        let response =
            result.map_or_else(Response::Failed, |(output, checks)| Response::Output { output, checks });
        Some(Next::Respond(response, elapsed_ms))
    }

    /// Searching a base may send the query to an endpoint that embeds it.
    fn may_look_up(&self, tool: &str) -> bool {
        let Some((slice, retrieval)) = self.run.pack().retrieval(tool) else { return false };
        let Shelf::Base { name, optional, .. } = &slice.shelf else { return true };
        if self.run.submission().snapshots.contains_key(name) {
            return self.stage.knowledge.has_bases()
                && (self.rehearsal.fetches || retrieval == Retrieval::Get);
        }
        *optional && (self.rehearsal.fetches || !self.stage.knowledge.has_bases())
    }

    fn start(
        &mut self,
        intent: &Intent,
        call: impl Future<Output = Result<Response, Fault>> + Send + 'static,
    ) -> Next {
        if !self.calls.wait_before(intent) {
            self.calls.start(intent, call);
        }
        Next::Await
    }
}

/// A skill sees where its arguments were read or entered, and hands that on. Which formula or version of the pack
/// computed one makes no difference to it.
fn are_alike(recorded: &Record, given: &Record) -> bool {
    let agree = |a: &Value, b: &Value| match (a.origin.as_deref(), b.origin.as_deref()) {
        (Some(Origin::Computed(_)), Some(Origin::Computed(_))) => true,
        (a, b) => a == b,
    };
    recorded.keys().eq(given.keys())
        && recorded.values().zip(given.values()).all(|(a, b)| is_written_alike(a, b, &agree))
}

fn no_such_tool(tool: &str) -> Error {
    RuntimeError::NoSuchTool(tool.into()).into()
}
