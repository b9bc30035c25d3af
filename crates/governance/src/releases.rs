//! Which version of each pack is live, and what it takes to replace it.

use std::collections::BTreeSet;
use std::sync::Arc;

use countersign_core::event::PackRef;
use countersign_core::release::{
    Assessment, Candidate, Count, Finding, Grounds, Release, ReleaseGate, Released, Version,
};
use countersign_core::shadow::Against;
use countersign_core::system::{Measure, Order};
use countersign_core::{CheckResult, Digest, Timestamp};
use jiff::SignedDuration;

use crate::denied::{Denied, require};
use crate::{Directory, Rounds};

/// Older evidence leaves out too much of what has been run since.
const ASSESSMENT_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);

/// One pack's past and future.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineage {
    releases: Vec<SignedRelease>,
    candidate: Option<OpenCandidate>,
    /// When each version was first put forward to replace the live one.
    proposed: Vec<(Digest, Timestamp)>,
}

#[derive(Clone, Debug)]
pub struct SignedRelease {
    /// Counts a pack's releases from 1.
    pub number: u32,
    pub release: Release,
    pub orders: [Order; 2],
    /// For a promotion, it names the result of the cases that the version passed.
    pub trial: Option<Digest>,
}

#[derive(Clone, Debug)]
pub struct OpenCandidate {
    pub candidate: Candidate,
    pub by: String,
    pub at: Timestamp,
    pub reason: Option<String>,
    /// When this version was first proposed. Withdrawing it and proposing it again does not move that.
    pub since: Timestamp,
    /// The latest.
    pub assessment: Option<Assessment>,
}

impl OpenCandidate {
    /// Its assessment, unless that is too old to be signed.
    pub fn evidence(&self, now: Timestamp) -> Option<&Assessment> {
        self.assessment.as_ref().filter(|assessment| now.duration_since(assessment.at) < ASSESSMENT_LIFE)
    }
}

impl Directory {
    /// Oldest first.
    pub fn releases(&self, pack: &str) -> &[SignedRelease] {
        self.lineages.get(pack).map_or(&[], |lineage| &lineage.releases)
    }

    /// With none, the live version is the one that the program ships.
    pub fn live_release(&self, pack: &str) -> Option<&SignedRelease> {
        self.releases(pack).last()
    }

    /// The packs that have had a release or a candidate.
    pub fn versioned_packs(&self) -> impl Iterator<Item = &str> {
        self.lineages.keys().map(String::as_str)
    }

    /// Every version that has been live, the most recent first, with repeats.
    pub fn past_versions(&self, pack: &str) -> impl Iterator<Item = &Version> {
        let releases = self.releases(pack).iter().rev().map(|signed| &signed.release);
        releases.flat_map(|release| [&release.version].into_iter().chain(&release.replaces))
    }

    pub fn candidate(&self, pack: &str) -> Option<&OpenCandidate> {
        self.lineages.get(pack)?.candidate.as_ref()
    }

    pub fn open_candidates(&self) -> impl Iterator<Item = &OpenCandidate> {
        self.lineages.values().filter_map(|lineage| lineage.candidate.as_ref())
    }

    pub fn rounds(&self) -> &Rounds {
        &self.rounds
    }

    /// None unless the pack is the live version. Only the program knows what it ships.
    pub fn released(&self, pack: &PackRef, is_shipped: bool) -> Option<Released> {
        match self.live_release(&pack.name) {
            Some(live) => (live.release.version.pack == *pack).then_some(Released::Signed(live.number)),
            None => is_shipped.then_some(Released::Shipped),
        }
    }

    /// Every gate as it stands: what was assessed, and the rounds so far.
    pub fn release_gates(&self, assessment: &Assessment) -> Vec<Finding> {
        let Assessment { candidate, findings, shadow_rounds, workbook_rounds, .. } = assessment;
        let rounds = |gate, against, needed: u32| {
            let clean = self.rounds.streak(candidate.version.pack.digest, candidate.live, against);
            let result = match needed {
                0 => CheckResult::NotApplicable,
                _ if clean >= needed => CheckResult::Pass,
                _ => CheckResult::Fail,
            };
            Finding::new(gate, result, [(Count::Clean, clean.into()), (Count::AtLeast, needed.into())])
        };
        let counted = [
            rounds(ReleaseGate::Shadow, Against::Live, *shadow_rounds),
            rounds(ReleaseGate::Workbook, Against::Workbook, *workbook_rounds),
        ];
        findings.iter().cloned().chain(counted).collect()
    }

    /// Whether a user has one of these roles. A role on loan does not count.
    pub(crate) fn check_signer(&self, name: &str, signers: &BTreeSet<String>) -> Result<(), Denied> {
        if self.active(name)?.terms.roles.is_disjoint(signers) {
            return Err(Denied::NoRole { user: name.into(), roles: signers.iter().cloned().collect() });
        }
        Ok(())
    }

    /// Refuses what was worked out for a version that is no longer the live one.
    pub(crate) fn check_is_live(&self, pack: &str, version: Option<&Version>) -> Result<(), Denied> {
        require(version.is_none_or(|it| it.pack.name == pack), "the two versions are of different packs")?;
        let is_live = self.live_release(pack).is_none_or(|live| Some(&live.release.version) == version);
        is_live.then_some(()).ok_or(Denied::Overtaken("the live version has changed"))
    }

    pub(crate) fn check_candidate(&self, candidate: &Candidate, by: &str) -> Result<(), Denied> {
        let PackRef { name, digest, .. } = &candidate.version.pack;
        if self.live_release(name).is_some_and(|it| Some(it.release.version.pack.digest) != candidate.live) {
            return Err(Denied::Overtaken("the live version has changed"));
        }
        require(
            candidate.live != Some(*digest),
            format!("that version of `{name}` is the live one already"),
        )?;
        match self.candidate(name).filter(|open| open.by != by) {
            Some(OpenCandidate { by, .. }) => Err(Denied::Invalid(format!(
                "`{by}` has proposed a candidate of `{name}`, which must be promoted or withdrawn first"
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn check_withdrawal(&self, pack: &str, digest: Digest) -> Result<(), Denied> {
        let is_same = self.open_candidate(pack)?.candidate.version.pack.digest == digest;
        is_same.then_some(()).ok_or(Denied::Overtaken("another version is the candidate now"))
    }

    pub(crate) fn check_release(&self, release: &Release, order: &Order) -> Result<(), Denied> {
        let Release { version, replaces, grounds } = release;
        let name = &version.pack.name;
        self.check_is_live(name, replaces.as_ref())?;
        let has_reason = order.reason.as_ref().is_some_and(|reason| !reason.trim().is_empty());
        match grounds {
            Grounds::Promotion { assessment, waived } => {
                let evidence = self.open_candidate(name)?.evidence(order.at);
                let evidence = evidence.filter(|it| it.digest() == *assessment);
                let evidence =
                    evidence.ok_or(Denied::Overtaken("that is not the candidate's current evidence"))?;
                let Candidate { version: assessed, live, .. } = &evidence.candidate;
                if assessed != version || *live != replaces.as_ref().map(|it| it.pack.digest) {
                    return Err(Denied::Overtaken("the evidence is about other versions"));
                }
                check_gates(&self.release_gates(evidence), waived)?;
                require(waived.is_empty() || has_reason, "waiving a gate needs a reason")
            }
            Grounds::Rollback => {
                require(replaces.as_ref() != Some(version), "that version is the live one already")?;
                // Until a first release, what its programs have shipped is the home's word, as it is for a pin.
                let is_as_shipped = self.live_release(name).is_none() && replaces.is_some();
                require(
                    is_as_shipped || self.past_versions(name).any(|past| past == version),
                    format!("that version of `{name}` has never been live here, so it must be proposed"),
                )?;
                require(has_reason, "a rollback needs a reason")
            }
            Grounds::Pin => require(
                self.live_release(name).is_none() && replaces.as_ref() == Some(version),
                format!("`{name}` is held at a signed release already, which no upgrade changes"),
            ),
        }
    }

    pub(crate) fn propose_candidate(&mut self, candidate: &Candidate, order: &Order) {
        let PackRef { name, digest, .. } = &candidate.version.pack;
        let lineage = self.lineage_mut(name);
        let earlier = lineage.proposed.iter().find(|(known, _)| known == digest).map(|(_, since)| *since);
        if earlier.is_none() {
            lineage.proposed.push((*digest, order.at));
        }
        lineage.candidate = Some(OpenCandidate {
            candidate: candidate.clone(),
            by: order.by.name.clone(),
            at: order.at,
            reason: order.reason.clone(),
            since: earlier.unwrap_or(order.at),
            assessment: None,
        });
        // The two may have met before a rollback. Those rounds say nothing of the runs since.
        if earlier.is_none() {
            self.rounds.forget(*digest, candidate.live);
        }
        self.void_promotions(name);
    }

    pub(crate) fn withdraw_candidate(&mut self, pack: &str) {
        self.lineage_mut(pack).candidate = None;
        self.void_promotions(pack);
    }

    pub(crate) fn take_assessment(&mut self, assessment: &Assessment) -> Result<(), Denied> {
        let name = &assessment.candidate.version.pack.name;
        if self.open_candidate(name)?.candidate != assessment.candidate {
            return Err(Denied::Overtaken("another version is the candidate now"));
        }
        let assessed = ReleaseGate::ALL.into_iter().take_while(|gate| *gate != ReleaseGate::Shadow);
        require(
            assessed.eq(assessment.findings.iter().map(|it| it.gate)),
            "an assessment covers every gate",
        )?;
        if let Some(open) = &mut self.lineage_mut(name).candidate {
            open.assessment = Some(assessment.clone());
        }
        self.void_promotions(name);
        Ok(())
    }

    /// All that was signed or found about the version that it replaces goes with that version.
    pub(crate) fn release(&mut self, release: &Release, orders: [Order; 2]) {
        let name = &release.version.pack.name;
        let lineage = self.lineage_mut(name);
        let number = lineage.releases.last().map_or(1, |last| last.number.saturating_add(1));
        let promoted =
            lineage.candidate.as_ref().filter(|_| matches!(release.grounds, Grounds::Promotion { .. }));
        let trial = promoted.map(|open| open.candidate.trial);
        lineage.releases.push(SignedRelease { number, release: release.clone(), orders, trial });
        if release.grounds != Grounds::Pin {
            lineage.candidate = None;
            lineage.proposed.clear();
        }
        self.proposals.retain(|order| release_of(order, name).is_none());
    }

    /// The first signatures on releases of a pack that still wait for a second.
    pub fn pending_releases<'d>(
        &'d self,
        pack: &'d str,
        now: Timestamp,
    ) -> impl Iterator<Item = (&'d Release, &'d Order)> {
        self.proposals(now).filter_map(|order| Some((release_of(order, pack)?, order)))
    }

    pub fn open_candidate(&self, pack: &str) -> Result<&OpenCandidate, Denied> {
        self.candidate(pack).ok_or_else(|| Denied::Invalid(format!("`{pack}` has no candidate")))
    }

    fn void_promotions(&mut self, pack: &str) {
        let promotes = |release: &Release| matches!(release.grounds, Grounds::Promotion { .. });
        self.proposals.retain(|order| !release_of(order, pack).is_some_and(promotes));
    }

    fn lineage_mut(&mut self, pack: &str) -> &mut Lineage {
        Arc::make_mut(self.lineages.entry(pack.into()).or_default())
    }
}

/// Refuses unless each gate holds, or may be waived and is. Nothing else may be waived, so that two signers who
/// accept the same evidence give the same order.
pub fn check_gates(gates: &[Finding], waived: &BTreeSet<ReleaseGate>) -> Result<(), Denied> {
    let those = |fits: &dyn Fn(&Finding) -> bool| -> Vec<ReleaseGate> {
        gates.iter().filter(|finding| fits(finding)).map(|finding| finding.gate).collect()
    };
    let failed = those(&|it| !it.holds() && !it.needs_waiver());
    if !failed.is_empty() {
        return Err(Denied::GatesFail(failed));
    }
    let unwaived = those(&|it| it.needs_waiver() && !waived.contains(&it.gate));
    if !unwaived.is_empty() {
        return Err(Denied::GatesUnchecked(unwaived));
    }
    match those(&|it| it.holds() && waived.contains(&it.gate)).first() {
        Some(gate) => Err(Denied::Invalid(format!("the gate `{gate}` holds, and needs no waiver"))),
        None => Ok(()),
    }
}

fn release_of<'o>(order: &'o Order, pack: &str) -> Option<&'o Release> {
    match &order.measure {
        Measure::Release(release) if release.version.pack.name == pack => Some(release),
        _ => None,
    }
}
