//! Works a run that this process owns, until it ends or waits.

use std::sync::Arc;

use countersign_core::event::Status;
use countersign_core::{Digest, Fault, FaultClass, FileRef, Record, RunId, Slot};
use countersign_kernel::{Action, Input, Intent, RegisterWork, Response, Run};
use countersign_ledger::{Ledger, Turn};
use countersign_models::Asked;
use countersign_tools::{Call, Files, Outcome, Tool};
use tracing::Instrument;

use crate::calls::Calls;
use crate::case::Case;
use crate::{Error, Runtime, spans};

/// A resumed run may have thousands of deferred replies to look for.
const MAX_CALLS: usize = 128;

impl Runtime {
    pub(crate) async fn drive(&self, mut case: Case, turn: Option<Turn>) -> Result<Run, Error> {
        case.turn = turn;
        let span = spans::of_run(case.cursor.run(), &case.run);
        let driven = match self.work(&mut case).instrument(span.clone()).await {
            Ok(()) => Ok(case.run),
            // Someone stopped the run or took it over, and what they wrote is the truth.
            Err(Error::Ledger(countersign_ledger::Error::Fenced)) => self.show(case.cursor.run()),
            Err(error) => Err(error),
        };
        spans::end_run(&span, driven.as_ref().ok().map(Run::status));
        driven
    }

    async fn work(&self, case: &mut Case) -> Result<(), Error> {
        self.commit(case, &[Input::TakenOver]).await?;
        let mut calls = Calls::default();
        while case.run.status() == Status::Running {
            case.turn.take_if(|_| case.run.register_work() == RegisterWork::None);
            let due = case.run.tickets().take(MAX_CALLS).find(|ticket| !calls.includes(ticket));
            match due.and_then(|ticket| case.run.intent(&ticket)) {
                Some(intent) if calls.wait_before(&intent) => {}
                Some(intent) => {
                    if let Err(error) = self.carry_out(case, &intent, &mut calls).await {
                        let response = Response::Failed(out_of_reach(&case.run, &intent, error)?);
                        let failed = Input::Response { ticket: intent.ticket, elapsed_ms: 0, response };
                        self.commit(case, &[failed]).await?;
                    }
                }
                None => {
                    let responses = calls.responses().await;
                    self.commit(case, &responses).await?;
                    self.watch_token_use(case, &responses).await?;
                }
            }
        }
        Ok(())
    }

    /// A process that lacks a key or a connection fails here, and leaves the run for one that has it.
    async fn carry_out(&self, case: &mut Case, intent: &Intent, calls: &mut Calls) -> Result<(), Error> {
        if matches!(intent.action, Action::CallTool { write: Some(_), .. } | Action::AskModel) {
            case.take_turn_to_send(&intent.ticket.instance)?;
        }
        let (ticket, slot) = (&intent.ticket, &intent.ticket.instance.slot);
        let model = || self.resources.model(case.run.model_of(slot), &case.run.submission().options);
        let request = || case.run.request(ticket).cloned().unwrap_or_default();
        match &intent.action {
            Action::CallTool { name, arguments, .. }
                if let Some(lookup) = self.knowledge.lookup(&case.run, &ticket.instance.slot.step, name) =>
            {
                let (answer, checks) = (lookup.answer(arguments.clone().into()), Vec::new());
                calls.start(intent, async move { Ok(Response::Output { output: answer.await?, checks }) });
            }
            Action::CallTool { name, arguments, write } => {
                let (tool, call) =
                    (self.tool(&case.run, slot, name)?, self.call(case, intent, arguments, *write));
                let respond = |Outcome { output, checks }| Response::Output { output, checks };
                calls.start(intent, async move { tool.call(call).await.map(respond) });
            }
            Action::Clear { tool } => {
                self.tool(&case.run, slot, tool)?;
                let declared = case.run.declaration(slot, tool);
                let terms = declared.and_then(|tool| self.resources.connections.terms(&tool));
                let response = Response::Terms(terms.ok_or_else(|| Error::NoSuchTool(tool.clone()))?);
                self.commit(case, &[Input::Response { ticket: ticket.clone(), elapsed_ms: 0, response }])
                    .await?;
            }
            Action::ReadRegister { .. } => self.answer_registers(case).await?,
            Action::Estimate => {
                let estimate = model()?.estimate(&request());
                self.answer_estimate(case, ticket, estimate).await?;
            }
            Action::AskModel => {
                let (model, request) = (model()?, request());
                let files = RunFiles { ledger: self.ledger.clone(), run: case.cursor.run() };
                let request =
                    crate::resources::painted(request, Arc::new(files), self.resources.paint.clone());
                calls.start(intent, async move { model.ask(&request.await?).await.map(response_to) });
            }
            Action::Collect { receipt } => {
                let (model, request, receipt) = (model()?, request(), receipt.clone());
                calls.start(intent, async move { model.collect(&request, &receipt).await.map(response_to) });
            }
        }
        Ok(())
    }

    fn tool(&self, run: &Run, slot: &Slot, name: &str) -> Result<Arc<dyn Tool>, Error> {
        match run.declaration(slot, name) {
            Some(declared) => Ok(self.resources.connections.bind(&declared)?),
            None => self.resources.skills.get(name).cloned().ok_or_else(|| Error::NoSuchTool(name.into())),
        }
    }

    fn call(&self, case: &Case, intent: &Intent, arguments: &Record, write: Option<Digest>) -> Call {
        let (id, slot) = (case.cursor.run(), intent.ticket.instance.slot.clone());
        Call {
            idempotency_key: write.map(|write| Digest::of_json(&(id, write)).to_string()),
            ..self.skill_call(id, &case.run, slot, arguments.clone())
        }
    }

    /// A call that can read this run's files, and no others.
    pub fn skill_call(&self, id: RunId, run: &Run, slot: Slot, arguments: Record) -> Call {
        let files = Arc::new(RunFiles { ledger: self.ledger.clone(), run: id });
        Call { slot, arguments, today: run.submission().today, files, idempotency_key: None }
    }

    async fn watch_token_use(&self, case: &Case, responses: &[Input]) -> Result<(), Error> {
        for input in responses {
            if let Input::Response { ticket, response: Response::Reply(reply), .. } = input
                && let Some(usage) = reply.usage
            {
                let payer = case.run.payer(&ticket.instance.slot);
                let tokens = usage.input_tokens.saturating_add(usage.output_tokens);
                self.resources.alerts.watch(&self.ledger, case.cursor.run(), &payer, tokens).await?;
            }
        }
        Ok(())
    }
}

/// A canary's model or connection that this process lacks must not hold the run up: it is the step's fault, and the
/// step falls back. A deferred reply has been paid for, so it is left for a process that can collect it.
fn out_of_reach(run: &Run, intent: &Intent, error: Error) -> Result<Fault, Error> {
    let Some(variant) = run.variant_of(&intent.ticket.instance.slot) else { return Err(error) };
    let is_canarys = match (&intent.action, &error) {
        (Action::Estimate | Action::AskModel, Error::Model(_)) => variant.model.is_some(),
        (Action::Clear { tool } | Action::CallTool { name: tool, .. }, Error::Connection(_)) => {
            variant.tools.contains_key(tool)
        }
        _ => false,
    };
    if !is_canarys {
        return Err(error);
    }
    Ok(Fault::new(FaultClass::Unavailable, "canary_out_of_reach", error.to_string()).without_effect())
}

pub fn response_to(asked: Asked) -> Response {
    match asked {
        Asked::Replied(reply) => Response::Reply(Box::new(reply)),
        Asked::Deferred(deferral) => Response::Deferred(deferral),
    }
}

/// A tool must stream a larger file.
const MAX_WHOLE_BYTES: u64 = 256 << 20;

struct RunFiles {
    ledger: Ledger,
    run: RunId,
}

impl Files for RunFiles {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        if file.bytes > MAX_WHOLE_BYTES {
            let message = format!("{}: the file is larger than {} MiB", file.name, MAX_WHOLE_BYTES >> 20);
            return Err(Fault::new(FaultClass::Data, "unreadable_file", message));
        }
        self.ledger.file(self.run, file.digest).map_err(|error| unavailable(file, &error))
    }

    fn open(&self, file: &FileRef) -> Result<Box<dyn std::io::Read + Send>, Fault> {
        self.ledger.open_file(self.run, file.digest).map_err(|error| unavailable(file, &error))
    }
}

fn unavailable(file: &FileRef, error: &countersign_ledger::Error) -> Fault {
    let message = format!("{} cannot be taken from the ledger: {error}", file.name);
    Fault::new(FaultClass::Control, "stored_file", message)
}
