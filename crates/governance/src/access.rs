//! Who may see and reach what through a server. Whoever can open the home itself is not asked.

use countersign_core::Timestamp;
use countersign_core::act::Act;
use countersign_core::system::Terms;

use crate::Directory;
use crate::denied::Denied;
use crate::policies::{Principal, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Read,
    /// Taking a run's bundle, which holds the system stream too.
    Export,
    Submit,
    /// Supplying, correcting or resuming.
    Prepare,
    Stop,
    SetBudget,
    /// Verifying the whole ledger.
    Audit,
    /// Seeing users, policies and metrics, none of which shows a run's content.
    Inspect,
    Administer,
}

/// All that the policies can know of a run when they decide an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunFacts<'a> {
    pub pack: &'a str,
    pub team: Option<&'a str>,
    /// All the roles that its pack names.
    pub roles: &'a [String],
    /// Whether the person who asks is one of its participants.
    pub involved: bool,
}

impl Action {
    /// As the policies write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Export => "export",
            Self::Submit => "submit",
            Self::Prepare => "prepare",
            Self::Stop => "stop",
            Self::SetBudget => "set_budget",
            Self::Audit => "audit",
            Self::Inspect => "inspect",
            Self::Administer => "administer",
        }
    }

    pub fn changes_something(self) -> bool {
        !matches!(self, Self::Read | Self::Export | Self::Audit | Self::Inspect)
    }
}

impl<'a> RunFacts<'a> {
    pub(crate) fn of(act: &'a Act, name: &str) -> Self {
        let involved = act.participants.iter().any(|participant| participant == name);
        Self { pack: &act.pack, team: act.team.as_deref(), roles: &act.pack_roles, involved }
    }
}

impl Directory {
    /// Whether a user may do this to a run or, with none, to the home. Roles on loan count, but a loan lifts
    /// nothing that is forbidden to either person.
    pub fn permit(
        &self,
        name: &str,
        action: Action,
        run: Option<&RunFacts<'_>>,
        at: Timestamp,
    ) -> Result<(), Denied> {
        if action.changes_something() {
            self.check_team(name, run.and_then(|run| run.team))?;
        }
        let ask = |name, terms: &Terms, delegated| {
            self.policies.decide_access(&Principal { name, terms: Some(terms), delegated }, action, run)
        };
        let own = ask(name, &self.active(name)?.terms, false)?;
        if matches!(own, Verdict::Unpermitted(_)) {
            for (from, lent) in self.lent_to(name, at) {
                if matches!(ask(from, &lent, true)?, Verdict::Permitted)
                    && !matches!(ask(name, &lent, true)?, Verdict::Forbidden(_))
                {
                    return Ok(());
                }
            }
        }
        own.into_result()
    }
}
