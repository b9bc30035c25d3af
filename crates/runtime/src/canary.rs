//! Puts a run on one side of its pack's canary.

use countersign_core::Digest;
use countersign_core::canary::{Assignment, Terms, Variant};
use countersign_core::event::Submission;
use countersign_governance::{Canary, Directory};
use countersign_pack::{Pack, StepKind};

use crate::{Error, Runtime, matter};

impl Runtime {
    /// What a canary gives its runs, worked out from the packs that the ledger keeps.
    pub fn variant(&self, live: &Pack, terms: &Terms) -> Result<Variant, Error> {
        let candidate = terms.candidate.as_ref().map(|it| self.kept_pack(it.digest)).transpose()?;
        Ok(live.variant(candidate.as_deref(), terms.model.as_ref()))
    }

    /// None if no canary could change the run. Nothing that is wrong with a canary may refuse a submission.
    pub(crate) fn assign(
        &self,
        directory: &Directory,
        pack: &Pack,
        submission: &Submission,
    ) -> Option<Assignment> {
        let Canary { number, terms, .. } = directory.canary_for(submission)?;
        let Some(variant) = self.variant(pack, terms).ok().filter(|it| it.digest() == terms.variant) else {
            tracing::warn!(
                canary = number,
                "its candidate no longer loads as it was signed, so the run is pinned"
            );
            return None;
        };
        let has_model = submission.options.model.is_some();
        let mut working =
            pack.steps.iter().filter(|step| has_model || !matches!(step.kind, StepKind::Agent(_)));
        if !working.any(|step| step.is_varied_by(&variant)) {
            return None;
        }
        let is_chosen = self.lot(pack, submission, terms) < u64::from(terms.percent);
        Some(Assignment { number: *number, variant: is_chosen.then_some(variant) })
    }

    /// From 0 to 99. It leaves out the share, so raising that keeps those who were in. It is keyed, so nobody can
    /// work out beforehand which side a submission will get.
    fn lot(&self, pack: &Pack, submission: &Submission, terms: &Terms) -> u64 {
        let case = Digest::of_json(&(&pack.id.name, terms.variant, matter(pack, submission)));
        let Digest([a, b, c, d, e, f, g, h, ..]) = self.ledger.pseudonym("canary", &case.to_string());
        u64::from_be_bytes([a, b, c, d, e, f, g, h]) % 100
    }
}
