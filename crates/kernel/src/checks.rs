//! The checks that stand, and which of them block a signature.

use countersign_core::event::Waiver;
use countersign_core::{Check, Digest, Slot, Value};
use countersign_pack::Step;

use crate::Run;
use crate::progress::Phase;
use crate::state::ancestors;

/// A check, and the instance that made it.
pub(crate) struct Finding<'r> {
    step: &'r Step,
    slot: &'r Slot,
    pub check: Check,
}

impl Run {
    /// In the order of the pack's steps. Those of an item end in its key.
    pub fn checks(&self) -> Vec<Check> {
        self.findings().map(|finding| finding.check).collect()
    }

    /// Those that one step made.
    pub fn checks_of(&self, step: &Step) -> Vec<Check> {
        self.findings_of(step).map(|finding| finding.check).collect()
    }

    pub(crate) fn findings(&self) -> impl Iterator<Item = Finding<'_>> {
        self.pack.steps.iter().flat_map(|step| self.findings_of(step))
    }

    pub(crate) fn findings_before(&self, step: &Step) -> impl Iterator<Item = Finding<'_>> {
        let before = ancestors(&self.pack, step).into_iter().filter_map(|index| self.pack.steps.get(index));
        before.flat_map(|step| self.findings_of(step))
    }

    fn findings_of<'r>(&'r self, step: &'r Step) -> impl Iterator<Item = Finding<'r>> {
        self.standing(step).flat_map(move |(slot, progress)| {
            let checks =
                if let Phase::Finished { checks, .. } = &progress.phase { checks.as_slice() } else { &[] };
            checks.iter().cloned().map(move |mut check| {
                check.id.extend(slot.item.as_ref().map(|key| format!("[{key}]")));
                Finding { step, slot, check }
            })
        })
    }

    pub(crate) fn blocks(&self, finding: &Finding<'_>) -> bool {
        finding.check.blocks_signing()
            && !self.state.waivers.iter().any(|waiver| self.covers(waiver, finding))
    }

    pub(crate) fn covers(&self, waiver: &Waiver, finding: &Finding<'_>) -> bool {
        waiver.check == finding.check.id && waiver.content == self.content_of(finding)
    }

    /// "The service is down" reads the same whatever went unchecked. So a check that does not hold the values that
    /// it was made on is known by its step's arguments too.
    pub(crate) fn content_of(&self, Finding { step, slot, check }: &Finding<'_>) -> Digest {
        if check.origin.is_some() {
            return Digest::of_json(check);
        }
        let item = slot.item.as_ref().and_then(|key| self.items_of(&step.name)?.get(key));
        Digest::of_json(&(check, Value::from(self.arguments(step, item)).bare()))
    }
}
