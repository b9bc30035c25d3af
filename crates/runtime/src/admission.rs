//! Refuses a submission that could not run as asked, before it leaves anything behind.

use std::collections::BTreeMap;

use countersign_core::event::Options;
use countersign_core::model::{Request, Tier};
use countersign_core::spend::Meter;
use countersign_kernel::Run;
use countersign_pack::{Faults, Pack, StepKind};

use crate::{Error, Resources};

impl Resources {
    pub(crate) fn windows(&self, options: &Options) -> Result<BTreeMap<Tier, u64>, Error> {
        if options.model.is_none() {
            return Ok(BTreeMap::new());
        }
        // Work that is divided for a canary's model must also fit the one that it falls back to.
        let canarys = options.canary.as_ref().and_then(|canary| canary.variant.as_ref()?.model.as_deref());
        let canarys = canarys.and_then(|name| self.model(Some(name), options).ok());
        let models = [Some(self.model(options.model.as_deref(), options)?), canarys];
        let window = |tier| {
            let request = Request { tier, ..Request::default() };
            models.iter().flatten().filter_map(|model| model.estimate(&request).context_tokens).min()
        };
        Ok(Tier::ALL.into_iter().filter_map(|(_, tier)| Some((tier, window(tier)?))).collect())
    }

    /// Refuses a pack that may not run on this operator's connections.
    pub fn prove(&self, pack: &Pack) -> Result<(), Error> {
        let proof = pack.prove(&|tool| self.connections.terms(tool));
        let faults = if proof.unbound.is_empty() { proof.faults } else { proof.unbound };
        if faults.is_empty() { Ok(()) } else { Err(Error::Unproved(Faults(faults))) }
    }

    pub(crate) fn admit(&self, run: &Run) -> Result<(), Error> {
        self.prove(run.pack())?;
        let options = &run.submission().options;
        if options.model.is_none() {
            return Ok(());
        }
        let model = self.model(options.model.as_deref(), options)?;
        for step in &run.pack().steps {
            let StepKind::Agent(agent) = &step.kind else { continue };
            let is_capped = [run.limits(), &self.day_limits, &agent.limits]
                .iter()
                .any(|caps| caps.contains_key(&Meter::Usd));
            let tiers = agent.escalation.iter().map(|escalation| escalation.to).chain([agent.tier]);
            let mut estimates = tiers.map(|tier| model.estimate(&Request { tier, ..Request::default() }));
            if let Some(unpriced) = estimates.find(|estimate| is_capped && estimate.usd.is_none()) {
                return Err(Error::Unpriced(unpriced.model));
            }
        }
        Ok(())
    }
}
