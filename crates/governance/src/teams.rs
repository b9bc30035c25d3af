//! Teams. One exists for as long as someone is in it, so there is nothing to set up.

use std::collections::BTreeSet;

use countersign_core::Timestamp;
use countersign_core::system::Terms;

use crate::denied::{Denied, require};
use crate::{Action, Actor, Directory, RunFacts, canonical};

impl Directory {
    pub fn teams(&self) -> BTreeSet<&str> {
        let of_users = self.users().filter(|user| !user.revoked).flat_map(|user| &user.terms.teams);
        let grants = self.provider.iter().flat_map(|provider| provider.groups.values());
        of_users.chain(grants.flat_map(|grant| &grant.teams)).map(String::as_str).collect()
    }

    /// The team of a run that the actor submits: the one that `run` asks for, or else their only one.
    /// Someone who is in a team cannot submit a run that all teams would see.
    pub fn admit(&self, actor: &Actor, run: RunFacts<'_>, at: Timestamp) -> Result<Option<String>, Denied> {
        let by = self.identify(actor)?;
        let team = match (run.team, by.authenticated) {
            (None, false) => None,
            (None, true) => self.only_team(&by.name)?,
            (Some(asked), _) => {
                let known = self.teams().into_iter().find(|team| canonical(team) == canonical(asked));
                // A member of other teams is not told which exist.
                let unknown = || Denied::Invalid(format!("nobody is in a team `{asked}`"));
                Some(if by.authenticated { known.unwrap_or(asked) } else { known.ok_or_else(unknown)? })
            }
        };
        self.check_standing_to(actor, Action::Submit, &RunFacts { team, ..run }, at)?;
        Ok(team.map(String::from))
    }

    /// For what is done to a run with no signature. A user keeps to their teams, and on a server to the policies.
    pub fn check_standing_to(
        &self,
        actor: &Actor,
        action: Action,
        run: &RunFacts<'_>,
        at: Timestamp,
    ) -> Result<(), Denied> {
        match actor {
            Actor::Local(_) | Actor::Stated(_) => Ok(()),
            Actor::LoggedIn(_) => self.permit(&actor.name(), action, Some(run), at),
            Actor::Signer { .. } | Actor::Attested { .. } => self.check_team(&actor.name(), run.team),
        }
    }

    fn only_team(&self, name: &str) -> Result<Option<&str>, Denied> {
        let teams: Vec<_> = self.active(name)?.terms.teams.iter().map(String::as_str).collect();
        require(teams.len() <= 1, format!("say which team the run is for: {}", teams.join(" or ")))?;
        Ok(teams.first().copied())
    }

    pub(crate) fn check_team(&self, name: &str, team: Option<&str>) -> Result<(), Denied> {
        let terms = &self.active(name)?.terms;
        match team.filter(|_| !is_in(terms, team)) {
            Some(team) => Err(Denied::OtherTeam { user: name.into(), team: team.into() }),
            None => Ok(()),
        }
    }

    /// A second spelling would silently make a second team.
    pub(crate) fn check_spelling_of_teams(&self, terms: &Terms) -> Result<(), Denied> {
        if terms.teams.is_empty() {
            return Ok(());
        }
        let known = self.teams();
        terms.teams.iter().filter(|team| !known.contains(team.as_str())).try_for_each(|team| {
            let other = known.iter().find(|known| canonical(known) == canonical(team));
            other.map_or(Ok(()), |known| {
                Err(Denied::Invalid(format!("the team `{team}` is written `{known}`")))
            })
        })
    }
}

/// A run with no team is shared by all.
pub(crate) fn is_in(terms: &Terms, team: Option<&str>) -> bool {
    team.is_none_or(|team| terms.teams.contains(team))
}
