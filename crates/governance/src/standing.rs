//! Standing policies: the one way that a gate is approved with no person present.

use countersign_core::act::{Act, Deed, GateFacts, Stake, Warrant};
use countersign_core::system::{Order, Standing};
use countersign_core::{Digest, Person, RunId, Timestamp};
use serde::Serialize;

use crate::Directory;
use crate::denied::{Denied, require};
use crate::policies::check_limit;

const MIN_SIGNERS: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StandingPolicy {
    pub id: String,
    #[serde(flatten)]
    pub terms: Standing,
    pub signers: Vec<String>,
    pub revoked: bool,
}

impl StandingPolicy {
    pub fn status(&self, now: Timestamp) -> &'static str {
        match self {
            Self { revoked: true, .. } => "revoked",
            Self { terms, .. } if terms.expires <= now => "expired",
            Self { signers, .. } if signers.len() < MIN_SIGNERS as usize => "proposed",
            _ => "in_force",
        }
    }

    pub fn is_in_force(&self, now: Timestamp) -> bool {
        self.status(now) == "in_force"
    }

    /// Whose decision its approvals are recorded as.
    fn author(&self) -> Person {
        Person { name: format!("policy:{}", self.id), authenticated: true }
    }
}

impl Directory {
    /// Oldest first, revoked and expired ones too.
    pub fn standing_policies(&self) -> &[StandingPolicy] {
        &self.standing
    }

    pub fn standing_policy(&self, id: &str) -> Option<&StandingPolicy> {
        self.standing.iter().find(|policy| policy.id == id)
    }

    /// The approval of a gate that has been open this long, if a standing policy covers it.
    pub fn standing_approval(
        &self,
        act: &Act,
        open_seconds: u64,
        at: Timestamp,
    ) -> Option<(Person, Warrant)> {
        let mut due = self.standing.iter().filter(|policy| policy.terms.silence_seconds <= open_seconds);
        let policy = due.find(|policy| self.check_cover(policy, act, at).is_ok())?;
        Some((policy.author(), Warrant::Policy { id: policy.id.clone(), directory: self.length(), at }))
    }

    pub(crate) fn check_standing(
        &self,
        id: &str,
        act: &Act,
        by: &Person,
        at: Timestamp,
    ) -> Result<(), Denied> {
        let policy = self.live_standing(id)?;
        if *by != policy.author() {
            return Err(Denied::BadWarrant("a policy's approval is in the policy's name"));
        }
        self.check_cover(policy, act, at)
    }

    /// Its signers must have the authority still, and none counts for a run that they prepared.
    fn check_cover(&self, policy: &StandingPolicy, act: &Act, at: Timestamp) -> Result<(), Denied> {
        let (terms, uncovered) = (&policy.terms, |cause| Denied::NotCovered { id: policy.id.clone(), cause });
        let Deed::Approve(gate) = &act.deed else { return Err(uncovered("it can only approve")) };
        let is_within_cap = match gate.stake {
            Stake::None => true,
            Stake::Amount(amount) => amount.abs() <= terms.cap,
            Stake::Unknown => false,
        };
        let conditions = [
            (!policy.revoked && at < terms.expires, "it is no longer in force"),
            (
                act.pack_digest == terms.pack_digest && gate.step == terms.step,
                "it is for another pack or step",
            ),
            (gate.takes_standing_policy, "the gate takes no standing policy"),
            (!act.overridden, "the run overrides a parameter"),
            (is_within_cap, "the amount is unknown or above its cap"),
            (
                gate.judged_by.iter().all(|agent| terms.accepts.contains(agent)),
                "it does not accept every judgement",
            ),
        ];
        if let Some((_, cause)) = conditions.iter().find(|(holds, _)| !holds) {
            return Err(uncovered(cause));
        }
        let able = policy.signers.iter().filter(|name| {
            self.check_authority(name, None, act, at).is_ok()
                && self.could_approve_up_to_cap(name, terms).is_ok()
        });
        let is_signed = able.count() >= gate.quorum.max(MIN_SIGNERS) as usize;
        is_signed.then_some(()).ok_or_else(|| uncovered("too few of its signers could approve it themselves"))
    }

    pub(crate) fn could_approve_up_to_cap(&self, name: &str, terms: &Standing) -> Result<(), Denied> {
        let gate = GateFacts {
            number: 0,
            step: terms.step.clone(),
            kind: terms.kind,
            roles: vec![terms.role.clone()],
            quorum: MIN_SIGNERS,
            stake: Stake::Amount(terms.cap),
            judged_by: terms.accepts.iter().cloned().collect(),
            takes_standing_policy: true,
            takes_attestation: false,
        };
        let act = Act {
            run: RunId::SYSTEM,
            follows: Digest([0; 32]),
            pack: terms.pack.clone(),
            pack_digest: terms.pack_digest,
            pack_roles: Vec::new(),
            team: None,
            overridden: false,
            deed: Deed::Approve(gate),
            content: Digest([0; 32]),
            particulars: Digest([0; 32]),
            participants: Vec::new(),
            preparers: Vec::new(),
        };
        self.check_authority(name, None, &act, terms.expires)
    }

    pub(crate) fn live_standing(&self, id: &str) -> Result<&StandingPolicy, Denied> {
        let policy = self.standing_policy(id).ok_or_else(|| no_such_policy(id))?;
        require(!policy.revoked, format!("the standing policy {id} has been revoked")).and(Ok(policy))
    }

    pub(crate) fn standing_mut(&mut self, id: &str) -> Result<&mut StandingPolicy, Denied> {
        self.standing.iter_mut().find(|policy| policy.id == id).ok_or_else(|| no_such_policy(id))
    }

    pub(crate) fn check_standing_signature(&self, id: &str, order: &Order) -> Result<(), Denied> {
        let policy = self.live_standing(id)?;
        if policy.signers.contains(&order.by.name) {
            return Err(Denied::NeedsAnother(order.by.name.clone()));
        }
        require(order.at < policy.terms.expires, format!("the standing policy {id} has expired"))
    }

    /// Proposing one is its first signature.
    pub(crate) fn propose_standing(&mut self, terms: &Standing, by: &str) {
        let id = format!("S{}", self.standing.len() + 1);
        self.standing.push(StandingPolicy {
            id,
            terms: terms.clone(),
            signers: vec![by.into()],
            revoked: false,
        });
    }
}

pub(crate) fn check_terms(terms: &Standing, now: Timestamp) -> Result<(), Denied> {
    require(now < terms.expires, "a standing policy expires in the future")?;
    check_limit(terms.cap)
}

fn no_such_policy(id: &str) -> Denied {
    Denied::Invalid(format!("there is no standing policy `{id}`"))
}
