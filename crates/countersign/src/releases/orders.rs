//! What people order: proposals, promotions and rollbacks.

use std::collections::BTreeSet;

use countersign_core::release::{Candidate, Grounds, Release, ReleaseGate};
use countersign_core::system::Measure;
use countersign_core::{Digest, Timestamp};
use countersign_governance::{Actor, Denied, Outcome};

use super::assess::Assessed;
use super::versions::is_shipped;
use crate::{Countersign, Error};

/// How much of the evidence's digest a signer must give.
pub const EVIDENCE_DIGITS: usize = 16;

impl Countersign {
    /// Works the cases of a folder, or of a shipped pack, makes it the candidate, and assesses it. One whose cases
    /// fail is a candidate too, which cannot be promoted.
    pub async fn propose_release(
        &self,
        source: &str,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Assessed, Error> {
        let source = match source.strip_suffix("@shipped").filter(|name| is_shipped(name)) {
            Some(name) => name,
            // Whoever has a folder of that name would propose the shipped version unawares.
            None if is_shipped(source) => {
                return Err(Error::Usage(format!(
                    "write `./{source}` for a folder, or `{source}@shipped` for the version that this program ships"
                )));
            }
            None => source,
        };
        let pack = self.pack_outside(source)?;
        let live = self.find_live_pack(&pack.id.name)?;
        let proposal = |trial| {
            let live = live.as_ref().map(|live| live.id.digest);
            Measure::ProposeRelease(Candidate { version: pack.as_version(), live, trial }.into())
        };
        self.rehearse_order(proposal(Digest([0; 32])), by, &reason).await?;
        let measure = proposal(self.try_cases(source, &pack, live.as_deref()).await?);
        self.keep_version(&pack).await?;
        self.keep_shipped(&pack.id.name).await?;
        self.runtime.order(|_| Ok(measure.clone()), by, reason).await?;
        self.assess_release(&pack.id.name).await
    }

    pub async fn withdraw_candidate(
        &self,
        name: &str,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let digest = self.directory()?.open_candidate(name)?.candidate.version.pack.digest;
        let measure = Measure::WithdrawCandidate { pack: name.into(), digest };
        Ok(self.runtime.order(|_| Ok(measure.clone()), by, reason).await?)
    }

    /// One of the two signatures. `evidence` is the digest that the signer was shown, or its start.
    pub async fn promote(
        &self,
        name: &str,
        evidence: &str,
        waived: BTreeSet<ReleaseGate>,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let directory = self.directory()?;
        let open = directory.open_candidate(name)?;
        let was_seen =
            |digest: &Digest| evidence.len() >= EVIDENCE_DIGITS && digest.to_string().starts_with(evidence);
        let assessment = open.assessment.as_ref().map(|assessment| assessment.digest()).filter(was_seen);
        let assessment =
            assessment.ok_or(Denied::Overtaken("that is not the candidate's current evidence"))?;
        let release = Release {
            version: open.candidate.version.clone(),
            replaces: self.live_version(name)?,
            grounds: Grounds::Promotion { assessment, waived },
        };
        self.sign_release(release, by, reason).await
    }

    /// One of the two signatures for a version that has been live: by default, the one before.
    pub async fn roll_back(
        &self,
        name: &str,
        to: Option<Digest>,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let replaces = self.live_version(name)?;
        let version = self.past_versions(name)?.into_iter().find(|past| match to {
            Some(digest) => past.pack.digest == digest,
            None => Some(past) != replaces.as_ref(),
        });
        let release = Release {
            version: version.ok_or_else(|| never_live(name))?,
            replaces,
            grounds: Grounds::Rollback,
        };
        self.sign_release(release, by, reason).await
    }

    /// One of the two signatures that keep the shipped version live when the program is upgraded.
    pub async fn pin_release(
        &self,
        name: &str,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let version = self.live_version(name)?.ok_or_else(|| Error::NotLive(name.into()))?;
        self.sign_release(
            Release { replaces: Some(version.clone()), version, grounds: Grounds::Pin },
            by,
            reason,
        )
        .await
    }

    /// Every signature comes through here. It checks what governance cannot see: the packs, and the past runs.
    pub(crate) async fn sign_release(
        &self,
        release: Release,
        by: &Actor,
        reason: Option<String>,
    ) -> Result<Outcome, Error> {
        let name = &release.version.pack.name;
        if self.live_version(name)? != release.replaces {
            return Err(Denied::Overtaken("the live version has changed").into());
        }
        let measure = Measure::Release(release.clone().into());
        if matches!(release.grounds, Grounds::Promotion { .. }) {
            self.catch_up_shadow(name).await?;
        }
        self.rehearse_order(measure.clone(), by, &reason).await?;
        if self.version(release.version.pack.digest)?.as_version() != release.version {
            return Err(Error::Usage(format!("that is not what the pack `{name}` says of itself")));
        }
        match &release.grounds {
            Grounds::Promotion { assessment, .. } => {
                self.check_evidence(name, *assessment).await?;
                // That took a while, and a signature must not outrun a round that is not clean.
                self.catch_up_shadow(name).await?;
            }
            Grounds::Rollback if !self.past_versions(name)?.contains(&release.version) => {
                return Err(never_live(name));
            }
            Grounds::Rollback | Grounds::Pin => self.keep_shipped(name).await?,
        }
        Ok(self.runtime.order(|_| Ok(measure.clone()), by, reason).await?)
    }

    /// Refuses, on record, what governance is going to refuse, before any long work is done for it.
    async fn rehearse_order(
        &self,
        measure: Measure,
        by: &Actor,
        reason: &Option<String>,
    ) -> Result<(), Error> {
        let ordered = self.directory()?.order(measure, by, reason.clone(), Timestamp::now());
        Ok(self.runtime.recording_refusal(by, "", ordered.map(drop).map_err(Into::into)).await?)
    }
}

fn never_live(name: &str) -> Error {
    Error::Usage(format!("`{name}` has had no such earlier version here"))
}
