//! Signing what people do to runs, and checking it afterwards.

use countersign_core::act::{Act, Attestation, Deed, Seal, Warrant};
use countersign_core::event::GateKind;
use countersign_core::system::Terms;
use countersign_core::{Person, Timestamp};
use jiff::SignedDuration;

use crate::denied::Denied;
use crate::policies::{Principal, Verdict, suffice};
use crate::teams::is_in;
use crate::{Action, Actor, Claim, Directory, RunFacts, User, key, statement};

/// The most that a warrant's time may differ from the ledger's, so that it cannot be dated into a delegation.
const MAX_DRIFT: SignedDuration = SignedDuration::from_mins(5);

impl Directory {
    /// Who the actor is, and their signature on the act if they have a key. They use a delegation only where
    /// their own authority falls short, and then not one from someone whose approval is already `counted`.
    pub fn warrant(
        &self,
        act: &Act,
        actor: &Actor,
        counted: &[String],
        at: Timestamp,
    ) -> Result<(Person, Option<Warrant>), Denied> {
        let by = self.identify(actor)?;
        if let Actor::Attested { claim, .. } = actor {
            let Claim { platform, account, callback, content } = claim.clone();
            let on_behalf_of = self.find_authority(&by.name, act, counted, at)?.map(String::from);
            let attestation = Attestation {
                platform,
                account,
                callback,
                at,
                content,
                directory: self.length(),
                on_behalf_of,
            };
            self.check_attestation(act, &by, &attestation)?;
            return Ok((by, Some(Warrant::Attested(attestation.into()))));
        }
        let Actor::Signer { key, .. } = actor else {
            return self.check_unsigned(act, &by, at).and(Ok((by, None)));
        };
        let user = self.active(&by.name)?;
        let mut seal = Seal {
            key: user.key.clone(),
            credential: user.terms.credential.clone(),
            at,
            meaning: statement::meaning(&act.deed).into(),
            content: act.content,
            directory: self.length(),
            on_behalf_of: self.find_authority(&by.name, act, counted, at)?.map(String::from),
            signature: String::new(),
        };
        seal.signature = key.sign(&statement::of_act(act, &by.name, &seal, self.orders));
        Ok((by, Some(Warrant::Signature(Box::new(seal)))))
    }

    /// Whether a recorded act counts. The directory must be as long as the warrant says.
    pub fn check(
        &self,
        act: &Act,
        by: &Person,
        warrant: Option<&Warrant>,
        recorded_at: Timestamp,
    ) -> Result<(), Denied> {
        let Some(warrant) = warrant else {
            // It has no time of its own, and a delegation may have ended between the check and the commit.
            let earliest = recorded_at.checked_sub(MAX_DRIFT).unwrap_or(recorded_at);
            return self
                .check_unsigned(act, by, recorded_at)
                .or_else(|_| self.check_unsigned(act, by, earliest));
        };
        let at = warrant.at();
        if warrant.directory() != self.length() {
            return Err(Denied::BadWarrant("it was given at another length of the system stream"));
        }
        if recorded_at.duration_since(at).abs() > MAX_DRIFT {
            return Err(Denied::BadWarrant("its time is not the time at which it was recorded"));
        }
        match warrant {
            Warrant::Signature(seal) => self.check_seal(act, by, seal),
            Warrant::Policy { id, .. } => self.check_standing(id, act, by, at),
            Warrant::Attested(attestation) => self.check_attestation(act, by, attestation),
        }
    }

    /// The users of the team who have the role and the limit for a deed, of their own or on loan, leaving out the
    /// `barred`. It only says whom to ask, so that a run which comes to wait need not load Cedar.
    pub fn candidates(
        &self,
        deed: &Deed,
        team: Option<&str>,
        barred: &[String],
        at: Timestamp,
    ) -> impl Iterator<Item = &User> {
        self.users().filter(move |user| self.is_candidate(user, deed, team, barred, at))
    }

    pub fn is_candidate(
        &self,
        user: &User,
        deed: &Deed,
        team: Option<&str>,
        barred: &[String],
        at: Timestamp,
    ) -> bool {
        let is_free = |name: &str| !barred.iter().any(|barred| barred == name);
        let serve = |terms: &Terms| is_in(terms, team) && suffice(terms, deed);
        !user.revoked
            && is_free(&user.name)
            && (serve(&user.terms)
                || self.lent_to(&user.name, at).any(|(from, lent)| is_free(from) && serve(&lent)))
    }

    /// An authenticated name with no signature is that of someone who was logged in to a server.
    fn check_unsigned(&self, act: &Act, by: &Person, at: Timestamp) -> Result<(), Denied> {
        if needs_authority(&act.deed) {
            return Err(if by.authenticated { Denied::Unsigned } else { Denied::Unauthenticated });
        }
        let run = RunFacts::of(act, &by.name);
        if by.authenticated {
            let action = if act.deed == Deed::Stop { Action::Stop } else { Action::Prepare };
            self.permit(&by.name, action, Some(&run), at)?;
            return self.check_authority(&by.name, None, act, at);
        }
        // Otherwise anyone could reach into another team's run by leaving out their name.
        if run.team.is_some() && !run.involved && act.deed != Deed::Stop {
            return Err(Denied::Unauthenticated);
        }
        self.policies.decide(&Principal { name: &by.name, terms: None, delegated: false }, act)?.into_result()
    }

    fn check_seal(&self, act: &Act, by: &Person, seal: &Seal) -> Result<(), Denied> {
        let user = self.active(&by.name)?;
        if seal.key != user.key {
            return Err(Denied::WrongKey(by.name.clone()));
        }
        let fits = by.authenticated
            && seal.content == act.content
            && seal.meaning == statement::meaning(&act.deed)
            && seal.credential == user.terms.credential;
        if !fits
            || !key::verifies(
                &seal.key,
                &statement::of_act(act, &by.name, seal, self.orders),
                &seal.signature,
            )
        {
            return Err(Denied::BadSignature(by.name.clone()));
        }
        self.check_authority(&by.name, seal.on_behalf_of.as_deref(), act, seal.at)
    }

    /// Whose authority it takes, if not the signer's own.
    fn find_authority(
        &self,
        name: &str,
        act: &Act,
        counted: &[String],
        at: Timestamp,
    ) -> Result<Option<&str>, Denied> {
        let Err(mut denied) = self.check_authority(name, None, act, at) else { return Ok(None) };
        for (from, _) in self.lent_to(name, at).filter(|(from, _)| !counted.iter().any(|name| name == from)) {
            match self.check_authority(name, Some(from), act, at) {
                Ok(()) => return Ok(Some(from)),
                // Someone who has the role only on loan is best told why the loan does not serve.
                Err(nearer) if matches!(denied, Denied::NoRole { .. }) => denied = nearer,
                Err(_) => {}
            }
        }
        Err(denied)
    }

    /// That a preparer never approves, and that nobody acts in another team, is not left to the policies, which
    /// an administrator can replace.
    pub(crate) fn check_authority(
        &self,
        name: &str,
        on_behalf_of: Option<&str>,
        act: &Act,
        at: Timestamp,
    ) -> Result<(), Denied> {
        let user = self.active(name)?;
        // A halt stops the runs of every team, in the name of whoever ordered it.
        if act.deed != Deed::Stop || self.halt_of(&act.pack).is_none() {
            let mut people = std::iter::once(name).chain(on_behalf_of);
            people.try_for_each(|person| self.check_team(person, act.team.as_deref()))?;
        }
        if matches!(act.deed, Deed::Approve(_) | Deed::Waive { .. })
            && let Some(preparer) =
                act.preparers.iter().find(|it| *it == name || Some(it.as_str()) == on_behalf_of)
        {
            return Err(Denied::Preparer(preparer.clone()));
        }
        let Some(from) = on_behalf_of else {
            let principal = Principal { name, terms: Some(&user.terms), delegated: false };
            return self.policies.decide(&principal, act)?.into_result();
        };
        let mut outcome = Err(Denied::BadWarrant("no such delegation was in force"));
        for (_, lent) in self.lent_to(name, at).filter(|(giver, _)| *giver == from) {
            let ask =
                |name| self.policies.decide(&Principal { name, terms: Some(&lent), delegated: true }, act);
            // The delegator must be permitted, and a loan lifts nothing that is forbidden to the delegate.
            outcome = outcome.or(match ask(name)? {
                forbidden @ Verdict::Forbidden(_) => forbidden.into_result(),
                _ => ask(from)?.into_result(),
            });
        }
        outcome
    }
}

/// Whether it decides something, as opposed to preparing or stopping. No policy can waive the signature.
fn needs_authority(deed: &Deed) -> bool {
    match deed {
        Deed::Approve(_) | Deed::Waive { .. } => true,
        Deed::Reject(gate) => gate.kind != GateKind::Supply,
        Deed::Supply(_) | Deed::Correct { .. } | Deed::Stop => false,
    }
}
