//! The state of a home, folded from its system stream.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_core::system::{Delegation, Order, Provider, Scope, SystemEvent};
use countersign_core::{Digest, RunId};

use crate::denied::{Denied, Unsound, require};
use crate::policies::Policies;
use crate::releases::Lineage;
use crate::{Canary, IssuedToken, Rounds, StandingPolicy, User};

#[derive(Clone, Debug)]
pub struct Directory {
    length: u64,
    /// The digest of the last order's statement, which holds that of the one before.
    pub(crate) orders: Digest,
    pub(crate) users: BTreeMap<String, User>,
    pub(crate) policies: Arc<Policies>,
    pub(crate) provider: Option<Provider>,
    /// By their ids. Those that are revoked are dropped at once, and those that expire when the next is issued.
    pub(crate) tokens: BTreeMap<String, IssuedToken>,
    /// Each with the name of whoever gave it.
    pub(crate) delegations: Vec<(String, Delegation)>,
    pub(crate) standing: Vec<StandingPolicy>,
    /// The orders that wait for a second person.
    pub(crate) proposals: Vec<Order>,
    pub(crate) halts: BTreeMap<Scope, Order>,
    pub(crate) holds: BTreeMap<Scope, Order>,
    pub(crate) retention_months: BTreeMap<Scope, u32>,
    /// The runs whose erasure two people have ordered, and whether their keys are gone yet.
    pub(crate) erasures: BTreeMap<RunId, bool>,
    /// By the pack's name.
    pub(crate) lineages: BTreeMap<String, Arc<Lineage>>,
    pub(crate) rounds: Rounds,
    /// Oldest first, ended ones too.
    pub(crate) canaries: Vec<Arc<Canary>>,
}

impl Default for Directory {
    fn default() -> Self {
        let (users, policies, delegations, standing, proposals, halts, holds, retention_months, erasures) =
            Default::default();
        Self {
            length: 0,
            orders: Digest([0; 32]),
            users,
            policies,
            provider: None,
            tokens: BTreeMap::new(),
            delegations,
            standing,
            proposals,
            halts,
            holds,
            retention_months,
            erasures,
            lineages: BTreeMap::new(),
            rounds: Rounds::default(),
            canaries: Vec::new(),
        }
    }
}

impl Directory {
    /// The directory after the first `length` events.
    pub fn at<'e>(events: impl IntoIterator<Item = &'e SystemEvent>, length: u64) -> Result<Self, Unsound> {
        let (mut directory, mut events) = (Self::default(), events.into_iter());
        while directory.length < length {
            let cause = || Denied::Invalid("it is missing".into());
            directory.apply(
                events.next().ok_or_else(|| Unsound { position: directory.length, cause: cause() })?,
            )?;
        }
        Ok(directory)
    }

    /// Takes in one more event, after checking its signature and its author's authority.
    pub fn apply(&mut self, event: &SystemEvent) -> Result<(), Unsound> {
        self.follow(event).map_err(|cause| Unsound { position: self.length, cause })?;
        self.length += 1;
        Ok(())
    }

    fn follow(&mut self, event: &SystemEvent) -> Result<(), Denied> {
        match event {
            SystemEvent::Ordered(order) => _ = self.obey(order)?,
            SystemEvent::UnlockFailed { user, at } => self.user_mut(user)?.count_failure(*at),
            SystemEvent::Unlocked { user } => self.user_mut(user)?.failures = None,
            SystemEvent::Refused { .. } => {}
            SystemEvent::TokenRevoked { id, by } => self.revoke_token(id, by)?,
            SystemEvent::Erased { run } => {
                require(self.erasures.contains_key(run), format!("nobody ordered the erasure of run {run}"))?;
                self.erasures.insert(*run, true);
            }
            SystemEvent::Assessed(assessment) => self.take_assessment(assessment)?,
            SystemEvent::Shadowed(shadowed) => self.rounds.take(shadowed),
        }
        Ok(())
    }

    /// How many events it has taken in.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The halt that applies to a pack's runs, if there is one.
    pub fn halt_of(&self, pack: &str) -> Option<(&Scope, &Order)> {
        self.halts.iter().find(|(scope, _)| scope.covers(pack, None))
    }

    pub fn halts(&self) -> impl Iterator<Item = (&Scope, &Order)> {
        self.halts.iter()
    }

    /// The Cedar policies in force.
    pub fn policies(&self) -> &str {
        self.policies.text()
    }
}
