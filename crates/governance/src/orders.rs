//! Changing the directory: whether a measure makes sense, who may order it, and what it does.

use std::collections::BTreeSet;
use std::sync::Arc;

use countersign_core::release::Version;
use countersign_core::system::{Measure, Order, Scope, SystemEvent};
use countersign_core::{Digest, Person, Timestamp};
use jiff::SignedDuration;
use serde::Serialize;

use crate::denied::{Denied, require};
use crate::policies::Policies;
use crate::users::check_terms;
use crate::{Actor, Directory, canonical, key, statement};

/// How long an order waits for a second person.
const PROPOSAL_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);
const MAX_REASON_CHARACTERS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    /// It is on record, and takes effect when a second person orders the same.
    Proposed,
}

/// Who must order a measure.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs<'m> {
    Anyone,
    User,
    Administrator,
    /// Two administrators, in a home that has two.
    Administrators,
    /// Two administrators, or in a home that has one, they and any other user.
    TwoPeople,
    /// Someone who has one of these roles.
    Signer(&'m BTreeSet<String>),
    /// Two who do.
    Signers(&'m BTreeSet<String>),
}

impl<'m> Needs<'m> {
    /// The two people who may replace a live version. It is never for a candidate to say who they are.
    fn signers_of(live: Option<&'m Version>) -> Self {
        live.filter(|live| !live.signers.is_empty())
            .map_or(Self::TwoPeople, |live| Self::Signers(&live.signers))
    }

    /// One of them.
    fn signer_of(live: Option<&'m Version>) -> Self {
        match Self::signers_of(live) {
            Self::Signers(roles) => Self::Signer(roles),
            _ => Self::Administrator,
        }
    }
}

impl Directory {
    /// The event that records an actor's order, and what it will do when it is applied.
    pub fn order(
        &self,
        measure: Measure,
        actor: &Actor,
        reason: Option<String>,
        at: Timestamp,
    ) -> Result<(SystemEvent, Outcome), Denied> {
        let by = match actor {
            // The first user signs for themselves.
            Actor::Signer { .. } if self.users.is_empty() => {
                Person { name: actor.name(), authenticated: true }
            }
            // So does someone who came by single sign-on, for their first key.
            Actor::Signer { .. } if self.first_key(&actor.name(), &measure).is_some() => {
                Person { name: actor.name(), authenticated: true }
            }
            Actor::LoggedIn(_) => return Err(Denied::Unsigned),
            _ => self.identify(actor)?,
        };
        let mut order = Order { measure, by, at, reason, signature: None };
        if let Actor::Signer { key, .. } = actor {
            order.signature = Some(key.sign(&statement::of_order(&order, self.orders)));
        }
        let outcome = self.clone().obey(&order)?;
        self.check_with_policies(&order)?;
        Ok((SystemEvent::Ordered(Box::new(order)), outcome))
    }

    /// The orders that still wait for a second person.
    pub fn proposals(&self, now: Timestamp) -> impl DoubleEndedIterator<Item = &Order> {
        self.proposals.iter().filter(move |proposal| now.duration_since(proposal.at) < PROPOSAL_LIFE)
    }

    /// Whether a user could be one of the two who replace this live version.
    pub fn may_sign_for(&self, name: &str, live: Option<&Version>) -> Result<(), Denied> {
        self.check_user(name, Needs::signers_of(live))
    }

    /// Only a new order is held to these, so that folding never waits for Cedar. Each is checked again on use.
    fn check_with_policies(&self, order: &Order) -> Result<(), Denied> {
        let terms = match &order.measure {
            Measure::SetPolicies { cedar } => return Policies::new(cedar).validate(),
            Measure::ProposeStanding(terms) => terms,
            Measure::SignStanding { id } => &self.live_standing(id)?.terms,
            _ => return Ok(()),
        };
        self.could_approve_up_to_cap(&order.by.name, terms)
    }

    /// Nothing changes if it fails.
    pub(crate) fn obey(&mut self, order: &Order) -> Result<Outcome, Denied> {
        let statement = statement::of_order(order, self.orders);
        self.check_signature(order, &statement)?;
        let needs = self.needs(order);
        self.check_author(order, needs)?;
        self.check_measure(order)?;
        let first = self.seconded_by(order, needs)?.cloned();
        let outcome = if self.takes_two(needs) && first.is_none() {
            self.proposals.push(order.clone());
            Outcome::Proposed
        } else {
            self.enact(order, first.as_ref())?;
            self.proposals.retain(|proposal| !overtakes(&order.measure, &proposal.measure));
            Outcome::Done
        };
        self.orders = Digest::of(statement);
        Ok(outcome)
    }

    fn check_signature(&self, order: &Order, statement: &[u8]) -> Result<(), Denied> {
        let name = &order.by.name;
        let signature = match (&order.signature, order.by.authenticated) {
            (None, false) => return Ok(()),
            (Some(signature), true) => signature,
            _ => return Err(Denied::BadSignature(name.clone())),
        };
        let key = match &order.measure {
            Measure::AddUser { printed_name, key, .. }
                if self.users.is_empty() && canonical(printed_name) == *name =>
            {
                key
            }
            measure => self.first_key(name, measure).unwrap_or(&self.active(name)?.key),
        };
        key::verifies(key, statement, signature)
            .then_some(())
            .ok_or_else(|| Denied::BadSignature(name.clone()))
    }

    /// Who is an administrator changes only as a reset does, or one of two could make themselves the only one,
    /// or make up a third.
    fn needs<'m>(&'m self, order: &'m Order) -> Needs<'m> {
        let is_administrator = |name: &str| self.administrators().any(|user| user.name == name);
        let two_if = |condition| if condition { Needs::Administrators } else { Needs::Administrator };
        match &order.measure {
            Measure::Halt(_) | Measure::Vouch(_) => Needs::Anyone,
            Measure::LiftHalt(_) if self.users.is_empty() => Needs::Anyone,
            Measure::AddUser { .. } if self.users.is_empty() => Needs::User,
            Measure::AddUser { terms, .. } => two_if(terms.administrator),
            Measure::SetUser { user, terms } => two_if(terms.administrator != is_administrator(user)),
            Measure::RevokeUser { user } => two_if(is_administrator(user)),
            Measure::Retain { scope, months } => {
                two_if(self.retention_of(scope).is_some_and(|kept| *months < kept))
            }
            Measure::ResetKey { .. }
            | Measure::SetPolicies { .. }
            | Measure::SetProvider { .. }
            | Measure::ReleaseHold(_) => Needs::Administrators,
            Measure::Erase { .. } => Needs::TwoPeople,
            Measure::Release(release) => Needs::signers_of(release.replaces.as_ref()),
            Measure::StartCanary(terms) => Needs::signers_of(Some(&terms.live)),
            Measure::EndCanary { pack } => match self.standing_canary(pack, order.at) {
                Some((_, signers)) if signers.iter().any(|it| it.by.name == order.by.name) => Needs::User,
                _ if is_administrator(&order.by.name) => Needs::User,
                Some((terms, _)) => Needs::signer_of(Some(&terms.live)),
                None => Needs::User,
            },
            Measure::WithdrawCandidate { pack, .. } => match self.candidate(pack) {
                Some(open) if open.by == order.by.name || is_administrator(&order.by.name) => Needs::User,
                _ => Needs::signer_of(self.live_release(pack).map(|live| &live.release.version)),
            },
            Measure::EndDelegation { from, .. } if *from == order.by.name => Needs::User,
            Measure::Unlink { user, .. } if *user == order.by.name => Needs::User,
            Measure::RevokeStanding { id }
                if self.standing_policy(id).is_some_and(|policy| policy.signers.contains(&order.by.name)) =>
            {
                Needs::User
            }
            Measure::LiftHalt(_)
            | Measure::Unlink { .. }
            | Measure::EndDelegation { .. }
            | Measure::RevokeStanding { .. } => Needs::Administrator,
            Measure::ChangeKey { .. }
            | Measure::Link { .. }
            | Measure::IssueToken(_)
            | Measure::Delegate(_)
            | Measure::ProposeStanding(_)
            | Measure::SignStanding { .. }
            | Measure::ProposeRelease(_)
            | Measure::Hold(_) => Needs::User,
        }
    }

    fn has_two_administrators(&self) -> bool {
        self.administrators().nth(1).is_some()
    }

    fn takes_two(&self, needs: Needs) -> bool {
        matches!(needs, Needs::TwoPeople | Needs::Signers(_))
            || (needs == Needs::Administrators && self.has_two_administrators())
    }

    fn check_author(&self, order: &Order, needs: Needs) -> Result<(), Denied> {
        match needs {
            Needs::Anyone => Ok(()),
            _ if !order.by.authenticated => Err(Denied::Unauthenticated),
            _ => self.check_user(&order.by.name, needs),
        }
    }

    fn check_user(&self, name: &str, needs: Needs) -> Result<(), Denied> {
        match needs {
            Needs::Anyone | Needs::User => Ok(()),
            Needs::Signer(roles) | Needs::Signers(roles) => self.check_signer(name, roles),
            Needs::TwoPeople if !self.has_two_administrators() => self.active(name).map(drop),
            _ => self.check_administrator(name),
        }
    }

    fn check_administrator(&self, name: &str) -> Result<(), Denied> {
        self.active(name)?
            .terms
            .administrator
            .then_some(())
            .ok_or_else(|| Denied::NotAdministrator(name.into()))
    }

    /// The earlier order that this one seconds. Its author must still have the authority.
    fn seconded_by(&self, order: &Order, needs: Needs) -> Result<Option<&Order>, Denied> {
        let stands =
            |first: &&Order| first.measure == order.measure && self.check_author(first, needs).is_ok();
        let Some(first) = self.proposals(order.at).filter(|_| self.takes_two(needs)).find(stands) else {
            return Ok(None);
        };
        if first.by.name == order.by.name {
            return Err(Denied::NeedsAnother(order.by.name.clone()));
        }
        if !matches!(needs, Needs::Signers(_)) {
            self.check_administrator(&first.by.name).or_else(|_| self.check_administrator(&order.by.name))?;
        }
        Ok(Some(first))
    }

    fn check_measure(&self, order: &Order) -> Result<(), Denied> {
        let is_short = order.reason.as_ref().is_none_or(|text| text.chars().count() <= MAX_REASON_CHARACTERS);
        require(is_short, format!("a reason has at most {MAX_REASON_CHARACTERS} characters"))?;
        match &order.measure {
            Measure::AddUser { printed_name, key, terms } => self.check_new_user(printed_name, key, terms),
            Measure::SetUser { user, terms } => {
                require(self.active(user)?.terms != *terms, "that changes nothing")?;
                self.active(user)?.check_not_providers(terms)?;
                self.check_spelling_of_teams(terms)?;
                check_terms(terms)?;
                if terms.administrator { Ok(()) } else { self.check_not_last_administrator(user) }
            }
            Measure::RevokeUser { user } => self.active(user).and(self.check_not_last_administrator(user)),
            Measure::ChangeKey { key } => self.check_new_key(key),
            Measure::ResetKey { user, key } => self.active(user).and(self.check_new_key(key)),
            Measure::Link { platform, account } => self.check_link(*platform, account),
            Measure::Unlink { user, platform } => require(
                self.active(user)?.links.contains_key(platform),
                format!("`{user}` has linked no {platform} account"),
            ),
            Measure::IssueToken(token) => self.check_token(token, order),
            Measure::SetProvider { provider } => self.check_provider(provider.as_ref()),
            Measure::Vouch(vouched) => self.check_vouched(vouched),
            Measure::SetPolicies { .. } => Ok(()),
            Measure::Delegate(delegation) => self.check_delegation(&order.by.name, delegation, order.at),
            Measure::EndDelegation { from, to } => require(
                self.delegations.iter().any(|(giver, delegation)| giver == from && delegation.to == *to),
                format!("`{from}` has delegated nothing to `{to}`"),
            ),
            Measure::ProposeStanding(terms) => crate::standing::check_terms(terms, order.at),
            Measure::SignStanding { id } => self.check_standing_signature(id, order),
            Measure::RevokeStanding { id } => self.live_standing(id).map(drop),
            Measure::Halt(scope) => {
                require(!matches!(scope, Scope::Run(_)), "one run is stopped, not halted")
            }
            Measure::LiftHalt(scope) => {
                require(self.halts.contains_key(scope), format!("there is no halt of {scope}"))
            }
            Measure::Retain { scope, months } => crate::retention::check_class(scope, *months),
            Measure::Hold(scope) => self.check_hold(scope),
            Measure::ReleaseHold(scope) => {
                require(self.holds.contains_key(scope), format!("there is no hold on {scope}"))
            }
            Measure::Erase { run, pack, ended } => self.check_erasure(*run, pack, *ended, order.at),
            Measure::ProposeRelease(candidate) => self.check_candidate(candidate, &order.by.name),
            Measure::WithdrawCandidate { pack, digest } => self.check_withdrawal(pack, *digest),
            Measure::Release(release) => self.check_release(release, order),
            Measure::StartCanary(terms) => self.check_canary(terms),
            Measure::EndCanary { pack } => {
                require(self.standing_canary(pack, order.at).is_some(), format!("`{pack}` has no canary"))
            }
        }
    }

    fn enact(&mut self, order: &Order, first: Option<&Order>) -> Result<(), Denied> {
        let by = &order.by.name;
        match &order.measure {
            Measure::AddUser { printed_name, key, terms } => self.add_user(printed_name, key, terms),
            Measure::SetUser { user, terms } => self.user_mut(user)?.terms = terms.clone(),
            Measure::RevokeUser { user } => self.revoke_user(user)?,
            Measure::ChangeKey { key } => self.user_mut(by)?.key.clone_from(key),
            Measure::ResetKey { user, key } => {
                self.reset_key(user, key, &first.into_iter().chain([order]).collect::<Vec<_>>())?;
            }
            Measure::Link { platform, account } => {
                _ = self.user_mut(by)?.links.insert(*platform, account.clone())
            }
            Measure::Unlink { user, platform } => _ = self.user_mut(user)?.links.remove(platform),
            Measure::IssueToken(token) => self.issue_token(token, order),
            Measure::SetProvider { provider } => self.set_provider(provider.clone()),
            Measure::Vouch(vouched) => self.vouch(vouched)?,
            Measure::SetPolicies { cedar } => self.policies = Arc::new(Policies::new(cedar)),
            Measure::Delegate(delegation) => self.delegations.push((by.clone(), delegation.clone())),
            Measure::EndDelegation { from, to } => {
                self.delegations.retain(|(giver, delegation)| giver != from || delegation.to != *to);
            }
            Measure::ProposeStanding(terms) => self.propose_standing(terms, by),
            Measure::SignStanding { id } => self.standing_mut(id)?.signers.push(by.clone()),
            Measure::RevokeStanding { id } => self.standing_mut(id)?.revoked = true,
            Measure::Halt(scope) => _ = self.halts.insert(scope.clone(), order.clone()),
            Measure::LiftHalt(scope) => _ = self.halts.remove(scope),
            Measure::Retain { scope, months } => _ = self.retention_months.insert(scope.clone(), *months),
            Measure::Hold(scope) => _ = self.holds.insert(scope.clone(), order.clone()),
            Measure::ReleaseHold(scope) => _ = self.holds.remove(scope),
            Measure::Erase { run, .. } => _ = self.erasures.insert(*run, false),
            Measure::ProposeRelease(candidate) => self.propose_candidate(candidate, order),
            Measure::WithdrawCandidate { pack, .. } => self.withdraw_candidate(pack),
            Measure::Release(release) => {
                let first = first.ok_or_else(|| Denied::NeedsAnother(by.clone()))?;
                self.release(release, [first.clone(), order.clone()]);
                if release.replaces.as_ref() != Some(&release.version) {
                    self.end_canary(&release.version.pack.name, order);
                }
            }
            Measure::StartCanary(terms) => {
                let first = first.ok_or_else(|| Denied::NeedsAnother(by.clone()))?;
                self.start_canary(terms, [first.clone(), order.clone()]);
            }
            Measure::EndCanary { pack } => self.end_canary(pack, order),
        }
        Ok(())
    }
}

/// Whether a measure that has taken effect leaves nothing of a proposal to second.
fn overtakes(enacted: &Measure, proposed: &Measure) -> bool {
    match (enacted, proposed) {
        (Measure::Hold(scope), Measure::Erase { run, pack, .. }) => scope.covers(pack, Some(*run)),
        (Measure::ResetKey { user, .. }, Measure::ResetKey { user: other, .. }) => user == other,
        _ => enacted == proposed,
    }
}
