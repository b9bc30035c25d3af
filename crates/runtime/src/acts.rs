//! People's acts on runs. Authority is checked against a directory whose guard goes into the act's own commit,
//! so an act never lands after the change that would have refused it.

use countersign_core::act::{Deed, Warrant};
use countersign_core::event::Status;
use countersign_core::{Person, RunId, Timestamp};
use countersign_governance::{Action, Actor, Denied, Directory, RunFacts};
use countersign_kernel::{Input, OpenGate, Refusal, Run};
use countersign_ledger::Upload;

use crate::case::{Case, MAX_RACES};
use crate::{Error, Runtime};

impl Runtime {
    /// Records an answer, a waiver, a correction or a stop, which needs no ownership of the run, then does the
    /// work that follows. `input` is given who acts and their warrant. `files` is the content of its files.
    pub async fn act(
        &self,
        id: RunId,
        actor: &Actor,
        input: impl Fn(Person, Option<Warrant>) -> Input,
        files: Vec<Upload>,
    ) -> Result<Run, Error> {
        let mut case = self.open(id)?;
        let was_waiting = case.run.status() == Status::Waiting;
        self.fire_timers(&mut case).await?;
        let woke = was_waiting && case.run.status() == Status::Running;
        let committed = self.commit_act(&mut case, actor, input, files).await;
        match self.recording_refusal(actor, &format!("run {id}: "), committed).await {
            Ok(()) => self.carry_on(id, case.run, None).await,
            // What an expiry started would otherwise be left with nobody to work it.
            Err(refusal) if woke && self.directory()?.halt_of(&case.run.pack().id.name).is_none() => {
                self.carry_on(id, case.run, None).await.and(Err(refusal))
            }
            Err(refusal) => Err(refusal),
        }
    }

    pub(crate) fn budget_setter(&self, run: &Run, actor: &Actor) -> Result<Person, Error> {
        let (directory, pack, team) = (self.directory()?, run.pack(), run.submission().team.as_deref());
        let involved = run.participants().contains(&actor.name());
        let facts = RunFacts { pack: &pack.id.name, team, roles: &pack.roles, involved };
        directory.check_standing_to(actor, Action::SetBudget, &facts, Timestamp::now())?;
        Ok(directory.identify(actor)?)
    }

    async fn commit_act(
        &self,
        case: &mut Case,
        actor: &Actor,
        input: impl Fn(Person, Option<Warrant>) -> Input,
        mut files: Vec<Upload>,
    ) -> Result<(), Error> {
        for _ in 0..MAX_RACES {
            let (directory, guard) = self.guarded_directory()?;
            let (by, warrant) = authorise(&directory, case, actor, &input(directory.identify(actor)?, None))?;
            let input = input(by, warrant);
            if !files.is_empty() {
                // A refused answer should leave no file behind.
                case.run.clone().decide(input)?;
                for file in files.drain(..) {
                    self.ledger.attach(&case.cursor, file).await?;
                }
            } else if self.try_commit(case, &[input], vec![guard]).await? {
                return Ok(());
            }
        }
        Err(Error::Contended(case.cursor.run()))
    }
}

fn authorise(
    directory: &Directory,
    case: &Case,
    actor: &Actor,
    input: &Input,
) -> Result<(Person, Option<Warrant>), Error> {
    let (id, now) = (case.cursor.run(), Timestamp::now());
    let Some(act) = case.run.act(id, case.cursor.last_hash(), input) else {
        // The kernel can say why: the run has ended, say.
        return Err(case.run.clone().decide(input.clone()).err().unwrap_or(Refusal::GateNotOpen).into());
    };
    if let Some((scope, _)) = directory.halt_of(&act.pack).filter(|_| act.deed != Deed::Stop) {
        return Err(Denied::Halted(scope.clone()).into());
    }
    if directory.is_condemned(id, now) {
        return Err(Denied::Condemned(id).into());
    }
    let open = if let Deed::Approve(gate) = &act.deed { case.run.open_gate(gate.number) } else { None };
    Ok(directory.warrant(&act, actor, &open.as_ref().map(OpenGate::counted).unwrap_or_default(), now)?)
}
