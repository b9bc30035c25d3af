//! Canaries: a stable share of a pack's runs tries a new prompt, model or tool version.
//!
//! This module gives and checks the orders, and adds up the two sides. The runtime chooses a run's side, and the
//! kernel falls back. See `docs/canary.md`.

mod changes;
mod status;

use std::sync::Arc;

use countersign_core::Timestamp;
pub use countersign_core::canary::Swap;
use countersign_core::canary::{Terms, Variant};
use countersign_core::system::Measure;
use countersign_governance::{Actor, Denied, Outcome};
use countersign_models::{ConnectError, portable_name};
use countersign_pack::{Pack, StepKind};
use countersign_runtime::Error as RuntimeError;

pub(crate) use self::changes::models;
pub use self::changes::{CanaryChange, ChangeKind, FallBackView, RunCanary};
pub use self::status::{CanaryProposal, CanaryStatus, CanaryView, Ending, PlanView, SideCounts};
use crate::{Countersign, Error};

/// More would only hide the message.
const MAX_DEPARTURES_SHOWN: usize = 20;

#[derive(Clone, Debug)]
pub struct CanaryRequest {
    /// The name of a pack that has a live version.
    pub pack: String,
    /// It may differ from the live version in prompts, tiers and tool versions, and in nothing else.
    pub candidate: Option<Arc<Pack>>,
    pub model: Option<Swap>,
    /// From 1 to 100.
    pub percent: u8,
}

impl Countersign {
    /// Orders a canary, or a new share for the one in force. It takes effect when a second person orders the same.
    pub async fn start_canary(
        &self,
        request: CanaryRequest,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let terms = self.canary_terms(&request)?;
        // The live version too, since an upgrade may replace a shipped one before any run has stored it.
        for pack in request.candidate.iter().chain([&self.live_pack(&request.pack)?]) {
            self.runtime.keep_pack(pack).await?;
        }
        Ok(self.runtime.order(|_| Ok(Measure::StartCanary(Box::new(terms.clone()))), by, reason).await?)
    }

    /// Gives the second signature to the pending canary whose [`PlanView::id`] this is.
    pub async fn second_canary(
        &self,
        pack: &str,
        plan: &str,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let directory = self.directory()?;
        let mut pending = directory.pending_canaries(pack, Timestamp::now()).map(|(terms, _)| terms);
        let terms = pending.find(|terms| status::id_of(terms) == plan);
        let terms = terms.ok_or(Denied::Overtaken("no such canary waits for a signature"))?;
        self.order_canary(terms, by, reason).await
    }

    /// Ends the canary in force, and voids any first signature. Runs that have begun keep what they were given.
    pub async fn end_canary(&self, pack: &str, by: &Actor, reason: Option<String>) -> Result<(), Error> {
        self.runtime.order(|_| Ok(Measure::EndCanary { pack: pack.into() }), by, reason).await?;
        Ok(())
    }

    /// Terms that come ready made are worked out again, and signed only if they come out the same.
    pub(crate) async fn order_canary(
        &self,
        terms: &Terms,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let request = CanaryRequest {
            pack: terms.live.pack.name.clone(),
            candidate: terms.candidate.as_ref().map(|it| self.runtime.kept_pack(it.digest)).transpose()?,
            model: terms.model.clone(),
            percent: terms.percent,
        };
        if self.canary_terms(&request)? != *terms {
            return Err(Denied::Overtaken("the live version has changed").into());
        }
        self.start_canary(request, by, reason).await
    }

    fn canary_terms(&self, request: &CanaryRequest) -> Result<Terms, Error> {
        let CanaryRequest { pack, candidate, model, percent } = request;
        let live = self.live_pack(pack)?;
        let candidate = candidate.as_deref().filter(|candidate| candidate.id != live.id);
        if let Some(candidate) = candidate {
            self.check_canary_candidate(&live, candidate)?;
        }
        let model = model.as_ref().map(|swap| self.checked_swap(&live, swap)).transpose()?;
        let variant = live.variant(candidate, model.as_ref());
        if variant == Variant::default() {
            return Err(Error::Usage(format!(
                "there is nothing to try: no prompt, tool version or model differs from the live version of `{pack}`"
            )));
        }
        let candidate = candidate.map(|candidate| candidate.id.clone());
        Ok(Terms { live: live.as_version(), candidate, model, variant: variant.digest(), percent: *percent })
    }

    fn check_canary_candidate(&self, live: &Pack, candidate: &Pack) -> Result<(), Error> {
        let departures = live.departures(candidate);
        if !departures.is_empty() {
            let shown = departures.iter().take(MAX_DEPARTURES_SHOWN).map(|place| format!("`{place}`"));
            let more = departures.len().checked_sub(MAX_DEPARTURES_SHOWN).filter(|more| *more > 0);
            let places: Vec<_> = shown.chain(more.map(|more| format!("and {more} more"))).collect();
            return Err(Error::Usage(format!(
                "a canary changes only prompts, models and tool versions, but the candidate also differs from the \
                 live version of `{}` in {}; such a change needs `release propose`",
                live.id.name,
                places.join(", ")
            )));
        }
        Ok(self.runtime.resources().prove(candidate)?)
    }

    fn checked_swap(&self, live: &Pack, swap: &Swap) -> Result<Swap, Error> {
        let swap = Swap { from: portable_name(&swap.from), to: portable_name(&swap.to) };
        if !live.steps.iter().any(|step| matches!(step.kind, StepKind::Agent(_))) {
            return Err(Error::Usage(format!("`{}` has no agent, so no model to replace", live.id.name)));
        }
        if swap.from == swap.to || [&swap.from, &swap.to].into_iter().any(|name| name == "none") {
            return Err(Error::Usage(
                "a canary puts one model in place of another: name two, and not `none`".into(),
            ));
        }
        // Whoever signs need not hold a provider's key.
        for name in [&swap.from, &swap.to] {
            if let Err(unknown @ ConnectError::UnknownModel { .. }) =
                (self.runtime.resources().connect)(name, false)
            {
                return Err(RuntimeError::Model(unknown).into());
            }
        }
        Ok(swap)
    }
}
