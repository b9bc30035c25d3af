//! Asking the policies.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use countersign::{
    Action, Case, Deed, Error, ErrorClass, FileRef, GateKind, ListedGate, Listing, Pack, RunFacts, RunId,
    Timestamp,
};

use super::Caller;
use crate::Problem;
use crate::app::App;

/// Far more than the packs times the teams of a real home.
const MAX_REMEMBERED: usize = 4_096;

/// What one caller may see of many runs. It is as old as the caller, so a stream makes a new one as it goes.
#[derive(Debug)]
pub(crate) struct Sight {
    caller: Caller,
    verdicts: Mutex<HashMap<Question, bool>>,
}

/// All that the policies can see of a run.
type Question = (Action, String, Option<String>, Vec<String>, bool);

impl Caller {
    pub(crate) fn permit(&self, action: Action, run: Option<&RunFacts<'_>>) -> Result<(), Problem> {
        if action.changes_something() {
            self.check_may_write()?;
        }
        Ok(self.directory.permit(self.name(), action, run, Timestamp::now()).map_err(Error::from)?)
    }

    /// Whether they may do this to the home as a whole.
    pub(crate) fn may(&self, action: Action) -> bool {
        self.permit(action, None).is_ok()
    }

    /// The team of the run that they would submit, if they may.
    pub(crate) fn team_for(&self, pack: &Pack, asked: Option<&str>) -> Result<Option<String>, Problem> {
        self.check_may_write()?;
        let run = RunFacts { pack: &pack.id.name, team: asked, roles: &pack.roles, involved: false };
        Ok(self.directory.admit(&self.actor(), run, Timestamp::now()).map_err(Error::from)?)
    }

    /// The run's reference files, unless they may export it by a role from which its pack does not hide them.
    pub(crate) fn withheld(&self, case: &Case) -> Vec<FileRef> {
        let RunFacts { team, involved, .. } = self.facts_of(case);
        if self.may_export(case.run.pack(), team, involved) { Vec::new() } else { case.run.reference_files() }
    }

    /// Whether they may have the run's bundle.
    pub(crate) fn check_bundle(&self, case: &Case) -> Result<(), Problem> {
        self.permit(Action::Export, Some(&self.facts_of(case)))?;
        if !self.withheld(case).is_empty() {
            return Err(Problem::forbidden(
                "the bundle holds reference tables, which your roles do not open",
            ));
        }
        Ok(())
    }

    pub(crate) fn may_prepare_runs_of(&self, pack: &Pack) -> bool {
        let run = RunFacts { pack: &pack.id.name, team: None, roles: &pack.roles, involved: false };
        self.permit(Action::Prepare, Some(&run)).is_ok()
    }

    /// Whether they may see its files and thresholds, which the bundle of any run of theirs would hold.
    pub(crate) fn may_open_pack(&self, pack: &Pack) -> bool {
        self.may_export(pack, None, false)
    }

    fn may_export(&self, pack: &Pack, team: Option<&str>, involved: bool) -> bool {
        let mut roles = pack.roles.clone();
        roles.retain(|role| !pack.conduct.reference_hidden_from.contains(role));
        let run = RunFacts { pack: &pack.id.name, team, roles: &roles, involved };
        self.permit(Action::Export, Some(&run)).is_ok()
    }

    fn facts_of<'c>(&self, case: &'c Case) -> RunFacts<'c> {
        let (pack, team) = (case.run.pack(), case.run.submission().team.as_deref());
        let involved = case.run.participants().contains(&self.user.name);
        RunFacts { pack: &pack.id.name, team, roles: &pack.roles, involved }
    }

    pub(crate) fn sight(&self) -> Sight {
        Sight { caller: self.clone(), verdicts: Mutex::default() }
    }
}

impl App {
    /// A run that the caller may not read is, to them, one that does not exist.
    pub(crate) async fn case(&self, caller: &Caller, id: RunId, action: Action) -> Result<Case, Problem> {
        let caller = caller.clone();
        self.blocking(move |home| {
            let absent = || Problem::not_found(format_args!("there is no run {id}"));
            let case = home.show(id).map_err(|error| match error.class() {
                // Whose an erased run was cannot be known.
                (ErrorClass::Missing, "erased") if caller.may(Action::Audit) => error.into(),
                (ErrorClass::Missing, _) => absent(),
                _ if id == RunId::SYSTEM => absent(),
                _ => error.into(),
            })?;
            let run = caller.facts_of(&case);
            caller.permit(Action::Read, Some(&run)).map_err(|_| absent())?;
            if action != Action::Read {
                caller.permit(action, Some(&run))?;
            }
            Ok::<_, Problem>(case)
        })
        .await
    }
}

impl Sight {
    pub(crate) fn sees(&self, listing: &Listing) -> bool {
        self.permits(Action::Read, listing)
    }

    /// Whether the gate belongs in their inbox. As for notices, it goes by teams, roles, limits and delegations.
    pub(crate) fn may_answer(&self, listing: &Listing, gate: &ListedGate) -> bool {
        let (Caller { directory, user, .. }, team) = (&self.caller, listing.team.as_deref());
        let facts = gate.facts();
        let suits =
            |deed, barred: &[String]| directory.is_candidate(user, &deed, team, barred, Timestamp::now());
        self.sees(listing)
            && if gate.kind == GateKind::Supply {
                self.permits(Action::Prepare, listing)
                    && (listing.participants.contains(&user.name) || suits(Deed::Supply(facts), &[]))
            } else {
                suits(Deed::Approve(facts), &[gate.preparers.as_slice(), &gate.counted].concat())
            }
    }

    fn permits(&self, action: Action, listing: &Listing) -> bool {
        let Listing { pack, team, roles, participants, .. } = listing;
        let involved = participants.contains(&self.caller.user.name);
        let mut verdicts = self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        if verdicts.len() == MAX_REMEMBERED {
            verdicts.clear();
        }
        *verdicts.entry((action, pack.clone(), team.clone(), roles.clone(), involved)).or_insert_with(|| {
            let Caller { directory, user, .. } = &self.caller;
            let run = RunFacts { pack, team: team.as_deref(), roles, involved };
            directory.permit(&user.name, action, Some(&run), Timestamp::now()).is_ok()
        })
    }
}
