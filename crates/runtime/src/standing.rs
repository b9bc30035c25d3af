//! Lets standing policies approve the gates that they cover.

use countersign_core::event::{Answer, Decision, Status};
use countersign_core::{Person, RunId, Timestamp};
use countersign_governance::Directory;
use countersign_kernel::{Input, OpenGate, Run};

use crate::case::{Case, MAX_RACES};
use crate::{Error, Runtime};

impl Runtime {
    /// Approves each gate that one covers, and does the work that follows.
    pub(crate) async fn apply_standing_policies(&self, id: RunId, mut run: Run) -> Result<Run, Error> {
        // Each round closes a gate, and only a person's act opens one again.
        while run.status() == Status::Waiting
            && !self.directory()?.standing_policies().is_empty()
            && run.open_gates().iter().any(may_be_covered)
        {
            let mut case = self.open(id)?;
            self.fire_timers(&mut case).await?;
            if !self.approve_covered(&mut case).await? && case.run.status() != Status::Running {
                return Ok(case.run);
            }
            run = self.work_if_free(id, case.run, None).await?;
        }
        Ok(run)
    }

    /// Whether it approved any.
    pub(crate) async fn approve_covered(&self, case: &mut Case) -> Result<bool, Error> {
        let mut approved = false;
        for open in case.run.open_gates().into_iter().filter(may_be_covered) {
            if let Some(age_seconds) = case.record.age(open.gate.number) {
                approved |= self.approve_if_covered(case, open.gate.number, age_seconds).await?;
            }
        }
        Ok(approved)
    }

    async fn approve_if_covered(&self, case: &mut Case, gate: u32, age_seconds: u64) -> Result<bool, Error> {
        for _ in 0..MAX_RACES {
            let (directory, guard) = self.guarded_directory()?;
            let Some(approval) = approval(&directory, case, gate, age_seconds) else { return Ok(false) };
            if self.try_commit(case, &[approval], vec![guard]).await? {
                return Ok(true);
            }
        }
        Err(Error::Contended(case.cursor.run()))
    }
}

fn approval(directory: &Directory, case: &Case, gate: u32, age_seconds: u64) -> Option<Input> {
    let is_halted = directory.halt_of(&case.run.pack().id.name).is_some();
    if is_halted || !may_be_covered(&case.run.open_gate(gate)?) {
        return None;
    }
    let answer = |by, warrant| Input::Answer {
        gate,
        answer: Answer { by, decision: Decision::Approve, reason: None, warrant },
    };
    let unsigned = answer(Person::unauthenticated(""), None);
    let act = case.run.act(case.cursor.run(), case.cursor.last_hash(), &unsigned)?;
    let (by, warrant) = directory.standing_approval(&act, age_seconds, Timestamp::now())?;
    Some(answer(by, Some(warrant)))
}

pub(crate) fn may_be_covered(open: &OpenGate) -> bool {
    open.takes_standing_policy && open.blocked_by.is_empty()
}
