//! What people do to runs. Each act is checked against the actor's authority as it is committed.

use std::path::PathBuf;

use countersign_core::event::{Answer, Correction, Decision, Waiver};
use countersign_core::system::Scope;
use countersign_core::{GateId, RunId};
use countersign_governance::{Actor, Outcome};
use countersign_kernel::{Input, Refusal};
use countersign_ledger::Upload;

use crate::intake::Intake;
use crate::{Case, Countersign, Error, Setting};

impl Countersign {
    /// Answers a gate, and works the run until it ends or waits again.
    pub async fn answer(
        &self,
        gate: GateId,
        decision: Decision,
        actor: &Actor,
        reason: Option<String>,
    ) -> Result<Case, Error> {
        self.answer_with_files(gate, decision, actor, reason, Vec::new()).await
    }

    /// Answers a supply gate with files and values as a person would type them.
    pub async fn supply(
        &self,
        gate: GateId,
        paths: &[PathBuf],
        values: &[Setting],
        actor: &Actor,
        reason: Option<String>,
    ) -> Result<Case, Error> {
        let run = self.runtime.show(gate.run)?;
        let open = run.open_gate(gate.number).ok_or(Refusal::GateNotOpen)?;
        if open.fields.is_empty() {
            return Err(Refusal::NeedsDecision.into());
        }
        let (copied, typed) = self.copy_earlier(run.pack(), run.submission().is_released(), values)?;
        let Intake { mut values, files, .. } =
            Intake::read(open.fields.iter().map(|(name, field)| (name, &field.of_type)), paths, &typed)?;
        values.extend(copied);
        self.answer_with_files(gate, Decision::Supply(values), actor, reason, files).await
    }

    async fn answer_with_files(
        &self,
        gate: GateId,
        decision: Decision,
        actor: &Actor,
        reason: Option<String>,
        files: Vec<Upload>,
    ) -> Result<Case, Error> {
        if decision != Decision::Reject
            && self.refresh(gate.run).await?.is_some_and(|run| run.open_gate(gate.number).is_none())
        {
            return Err(Error::Outdated(gate));
        }
        let input = |by, warrant| Input::Answer {
            gate: gate.number,
            answer: Answer { by, decision: decision.clone(), reason: reason.clone(), warrant },
        };
        Ok(Case { id: gate.run, run: self.runtime.act(gate.run, actor, input, files).await? })
    }

    /// Lets a run be signed although a mandatory check has not passed, where its pack allows that.
    pub async fn waive(&self, id: RunId, check: &str, actor: &Actor, reason: &str) -> Result<Case, Error> {
        let content = self.runtime.show(id)?.waiver_content(check)?;
        let input = |by, warrant| {
            Input::Waive(Waiver { check: check.into(), content, by, reason: reason.into(), warrant })
        };
        Ok(Case { id, run: self.runtime.act(id, actor, input, Vec::new()).await? })
    }

    /// Replaces one value, written as a person would type it, and works out again whatever read it.
    pub async fn correct(
        &self,
        id: RunId,
        path: &str,
        value: &str,
        actor: &Actor,
        reason: &str,
    ) -> Result<Case, Error> {
        let (resolved, of_type, old) = self.runtime.show(id)?.correctable(path)?;
        let setting = Setting { name: path.into(), value: value.trim().into() };
        let typed = Intake::read([(&setting.name, &of_type)], &[], std::slice::from_ref(&setting))?.values;
        let new = typed.into_values().next().ok_or_else(|| Refusal::Required(path.into()))?;
        let input = |by, warrant| {
            let (path, old, new) = (resolved.clone(), old.clone(), new.clone());
            Input::Correct(Correction { path, old, new, by, reason: reason.into(), warrant })
        };
        Ok(Case { id, run: self.runtime.act(id, actor, input, Vec::new()).await? })
    }

    /// Ends a run for good.
    pub async fn stop(&self, id: RunId, actor: &Actor, reason: Option<String>) -> Result<Case, Error> {
        Ok(Case { id, run: self.runtime.stop(id, actor, reason).await? })
    }

    /// Stops every unfinished run in the scope, and refuses new ones. Gives those that it stopped.
    pub async fn halt(
        &self,
        scope: &Scope,
        actor: &Actor,
        reason: Option<String>,
    ) -> Result<Vec<RunId>, Error> {
        Ok(self.runtime.halt(scope, actor, reason).await?)
    }

    /// Admits new runs again. Those that were stopped stay so.
    pub async fn lift_halt(&self, scope: &Scope, actor: &Actor, reason: Option<String>) -> Result<(), Error> {
        Ok(self.runtime.lift_halt(scope, actor, reason).await?)
    }

    /// Orders a finished run's erasure. Its key is destroyed when a second person orders it too.
    pub async fn erase(&self, id: RunId, actor: &Actor, reason: Option<String>) -> Result<Outcome, Error> {
        Ok(self.runtime.erase(id, actor, reason).await?)
    }

    /// Completes any erasure that a crash cut short. Call it after opening a home.
    pub async fn finish_erasures(&self) -> Result<(), Error> {
        Ok(self.runtime.finish_erasures().await?)
    }
}
