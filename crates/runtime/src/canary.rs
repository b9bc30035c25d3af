//! Puts a run on one side of its pack's canary.

use std::collections::BTreeMap;

use countersign_core::canary::{Assignment, Terms, Variant};
use countersign_core::event::Submission;
use countersign_core::{Data, Digest, Value};
use countersign_governance::{Canary, Directory};
use countersign_pack::{Pack, StepKind};

use crate::{Error, Runtime};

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
        // The organisation's tables change from day to day, and the case stays the same.
        let own = pack.inputs.keys().filter(|name| !pack.is_reference(name));
        let inputs: Vec<_> = own.map(|name| submission.inputs.get(name).map(essence)).collect();
        let case = Digest::of_json(&(&pack.id.name, terms.variant, inputs));
        let Digest([a, b, c, d, e, f, g, h, ..]) = self.ledger.pseudonym("canary", &case.to_string());
        u64::from_be_bytes([a, b, c, d, e, f, g, h]) % 100
    }
}

/// The same whatever a file is called, however a number is written, and whoever gave it.
fn essence(value: &Value) -> Digest {
    match &value.data {
        Data::File(file) => file.digest,
        Data::Number(number) => Digest::of(number.normalize().to_string()),
        Data::List(items) => Digest::of_json(&items.iter().map(essence).collect::<Vec<_>>()),
        Data::Record(fields) => {
            let fields = fields.iter().map(|(name, field)| (name, essence(field)));
            Digest::of_json(&fields.collect::<BTreeMap<_, _>>())
        }
        _ => Digest::of_json(&value.to_text()),
    }
}
