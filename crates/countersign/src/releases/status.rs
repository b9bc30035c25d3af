//! A pack's versions as the JSON that every front end gives. It holds no figure of any run.

use std::collections::{BTreeMap, BTreeSet};

use countersign_core::release::{Count, Finding, Grounds, Release, ReleaseGate, Version};
use countersign_core::system::Order;
use countersign_core::{CheckResult, Digest, Timestamp};
use countersign_governance::{Directory, OpenCandidate, SignedRelease};
use serde::Serialize;
use utoipa::ToSchema;

use super::trial::Tried;
use crate::cases::Tested;
use crate::{Countersign, Error};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ReleaseStatus {
    pub pack: String,
    pub live: Option<VersionView>,
    /// What this program ships, whether or not it is live.
    pub shipped: Option<VersionView>,
    /// The shipped version that this home ran before the program was upgraded, until a release or a pin.
    pub upgraded_from: Option<VersionView>,
    /// The roles that sign its releases. With none, administrators do.
    pub signers: BTreeSet<String>,
    pub candidate: Option<CandidateView>,
    /// Each has one signature, and waits for a second.
    pub pending: Vec<PendingRelease>,
    /// Oldest first.
    pub history: Vec<ReleaseView>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct VersionView {
    pub name: String,
    pub version: String,
    #[schema(value_type = String)]
    pub digest: Digest,
    /// The number of the latest release that made it live.
    pub release: Option<u32>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CandidateView {
    pub version: VersionView,
    pub by: String,
    pub at: Timestamp,
    pub reason: Option<String>,
    /// With no expected or actual values.
    pub tests: Tested,
    /// The live version's cases that it lacks, and those that it has otherwise.
    pub dropped_cases: Vec<String>,
    pub edited_cases: Vec<String>,
    /// The keys under which it would ask less of later versions. It is itself held to the stricter.
    pub relaxed: Vec<String>,
    /// The live version or the program has changed, and it must be proposed again.
    pub stale: bool,
    /// What a signer signs. None if it must be assessed first.
    #[schema(value_type = Option<String>)]
    pub evidence: Option<Digest>,
    pub assessed: Option<Timestamp>,
    pub gates: Vec<GateStatus>,
    /// Whether every gate holds or may be waived.
    pub promotable: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GateStatus {
    /// `tests`, `cases`, `red_lines`, `regression`, `shadow` or `workbook`.
    #[schema(value_type = String)]
    pub gate: ReleaseGate,
    #[schema(value_type = String)]
    pub result: CheckResult,
    /// It was not checked in full, and each signer must waive it with a reason.
    pub waivable: bool,
    #[schema(value_type = Object)]
    pub counts: BTreeMap<Count, u64>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PendingRelease {
    #[serde(flatten)]
    pub terms: ReleaseTermsView,
    #[serde(flatten)]
    pub signature: ReleaseSignature,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ReleaseView {
    pub number: u32,
    #[serde(flatten)]
    pub terms: ReleaseTermsView,
    pub signatures: Vec<ReleaseSignature>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ReleaseTermsView {
    /// `promotion`, `rollback` or `pin`.
    pub kind: &'static str,
    pub version: VersionView,
    pub replaces: Option<VersionView>,
    #[schema(value_type = Vec<String>)]
    pub waived: BTreeSet<ReleaseGate>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ReleaseSignature {
    pub by: String,
    pub at: Timestamp,
    pub reason: Option<String>,
    /// The administrators who had last reset the signer's key, if any had.
    pub key_reset_by: Vec<String>,
}

impl Countersign {
    pub fn release_status(&self, name: &str) -> Result<ReleaseStatus, Error> {
        let (directory, live) = (self.directory()?, self.live_version(name)?);
        if live.is_none() && directory.candidate(name).is_none() {
            return Err(Error::NotLive(name.into()));
        }
        let shown = |version: &Version| version_view(&directory, version);
        let signature = |order| signature(&directory, order);
        let is_as_shipped = directory.live_release(name).is_none();
        let former =
            self.past_versions(name)?.into_iter().find(|it| is_as_shipped && Some(it) != live.as_ref());
        let pending = directory.pending_releases(name, Timestamp::now()).map(|(release, order)| {
            PendingRelease { terms: terms_view(&directory, release), signature: signature(order) }
        });
        let history =
            directory.releases(name).iter().map(|SignedRelease { number, release, orders, .. }| {
                ReleaseView {
                    number: *number,
                    terms: terms_view(&directory, release),
                    signatures: orders.iter().map(signature).collect(),
                }
            });
        let candidate =
            directory.candidate(name).map(|open| self.candidate_view(&directory, open, live.as_ref()));
        Ok(ReleaseStatus {
            pack: name.into(),
            shipped: self.shipped_pack(name)?.map(|pack| shown(&pack.as_version())),
            upgraded_from: former.as_ref().map(shown),
            candidate: candidate.transpose()?,
            pending: pending.collect(),
            history: history.collect(),
            live: live.as_ref().map(shown),
            signers: live.map(|live| live.signers).unwrap_or_default(),
        })
    }

    /// Of every pack that has a live version or a candidate.
    pub fn release_statuses(&self) -> Result<Vec<ReleaseStatus>, Error> {
        let (directory, mut names) = (self.directory()?, self.live_packs()?);
        for open in directory.open_candidates() {
            let name = &open.candidate.version.pack.name;
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        names.iter().map(|name| self.release_status(name)).collect()
    }

    fn candidate_view(
        &self,
        directory: &Directory,
        open: &OpenCandidate,
        live: Option<&Version>,
    ) -> Result<CandidateView, Error> {
        let (candidate, live) = (&open.candidate, live.map(|live| live.pack.digest));
        let tried = self.tried(candidate.trial)?;
        let stale = !tried.is_current(candidate, live);
        let evidence = open.evidence(Timestamp::now()).filter(|_| !stale);
        let gates = evidence.map(|evidence| directory.release_gates(evidence)).unwrap_or_default();
        let relaxed = match live.filter(|_| !stale) {
            Some(live) => self.version(live)?.relaxed_by(&*self.version(candidate.version.pack.digest)?),
            None => Vec::new(),
        };
        let Tried { tested, dropped, edited, .. } = tried;
        Ok(CandidateView {
            version: version_view(directory, &candidate.version),
            by: open.by.clone(),
            at: open.at,
            reason: open.reason.clone(),
            tests: tested,
            dropped_cases: dropped,
            edited_cases: edited,
            relaxed,
            stale,
            evidence: evidence.map(|evidence| evidence.digest()),
            assessed: evidence.map(|evidence| evidence.at),
            promotable: evidence.is_some() && gates.iter().all(|gate| gate.holds() || gate.needs_waiver()),
            gates: gates.into_iter().map(gate_status).collect(),
        })
    }
}

fn gate_status(finding: Finding) -> GateStatus {
    GateStatus {
        gate: finding.gate,
        result: finding.result,
        waivable: finding.needs_waiver(),
        counts: finding.counts,
    }
}

fn version_view(directory: &Directory, Version { pack, .. }: &Version) -> VersionView {
    let release = directory.releases(&pack.name).iter().rfind(|signed| signed.release.version.pack == *pack);
    VersionView {
        name: pack.name.clone(),
        version: pack.version.clone(),
        digest: pack.digest,
        release: release.map(|signed| signed.number),
    }
}

fn terms_view(directory: &Directory, Release { version, replaces, grounds }: &Release) -> ReleaseTermsView {
    ReleaseTermsView {
        kind: grounds.name(),
        version: version_view(directory, version),
        replaces: replaces.as_ref().map(|version| version_view(directory, version)),
        waived: if let Grounds::Promotion { waived, .. } = grounds {
            waived.clone()
        } else {
            BTreeSet::new()
        },
    }
}

fn signature(directory: &Directory, Order { by, at, reason, .. }: &Order) -> ReleaseSignature {
    let reset = directory.user(&by.name).and_then(|user| user.resets.iter().rfind(|reset| reset.at <= *at));
    let key_reset_by = reset.map(|reset| reset.by.clone()).unwrap_or_default();
    ReleaseSignature { by: by.name.clone(), at: *at, reason: reason.clone(), key_reset_by }
}
