//! A candidate's cases, worked once when it is proposed. Only names, digests and counts are kept: the cases
//! themselves may hold documents, which must not outlast the erasure of a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_core::release::{Candidate, Count, Finding, ReleaseGate};
use countersign_core::{CheckResult, Digest};
use countersign_governance::Denied;
use countersign_ledger::Error as LedgerError;
use countersign_pack::Pack;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cases::{Suite, Tested, Trial, Verdict};
use crate::{Countersign, Error};

const PROGRAM: &str = env!("CARGO_PKG_VERSION");

/// The digest of each case, by its name.
type Cases = BTreeMap<String, Digest>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tried {
    pub tested: Tested,
    /// The live version's cases that the candidate lacks, and those that it has otherwise.
    pub dropped: Vec<String>,
    pub edited: Vec<String>,
    live: Option<Digest>,
    /// Another version of this program may have other skills.
    program: String,
}

impl Tried {
    pub(super) fn is_current(&self, candidate: &Candidate, live: Option<Digest>) -> bool {
        (self.tested.digest, self.live, candidate.live) == (candidate.version.pack.digest, live, live)
            && self.program == PROGRAM
    }

    pub(super) fn findings(&self) -> [Finding; 2] {
        let Tested { passed, cases, thresholds, .. } = &self.tested;
        let tests = [
            (Count::Cases, cases.len()),
            (Count::Passed, cases.iter().filter(|case| case.verdict == Verdict::Passed).count()),
            (Count::MissedThresholds, thresholds.iter().filter(|threshold| !threshold.holds).count()),
        ];
        let kept = match self.live {
            None => CheckResult::NotApplicable,
            Some(_) if self.dropped.is_empty() && self.edited.is_empty() => CheckResult::Pass,
            Some(_) => CheckResult::NotChecked,
        };
        let lost = [(Count::Dropped, self.dropped.len()), (Count::Edited, self.edited.len())];
        let wide = |(count, number): (Count, usize)| (count, number as u64);
        [
            Finding::new(
                ReleaseGate::Tests,
                if *passed { CheckResult::Pass } else { CheckResult::Fail },
                tests.map(wide),
            ),
            Finding { waivable: true, ..Finding::new(ReleaseGate::Cases, kept, lost.map(wide)) },
        ]
    }
}

impl Countersign {
    /// The results that a release rested on, with no expected or actual values. None unless it was a promotion.
    pub fn release_tests(&self, name: &str, number: u32) -> Result<Option<Tested>, Error> {
        let directory = self.directory()?;
        let signed = directory.releases(name).iter().find(|signed| signed.number == number);
        signed.and_then(|signed| signed.trial).map(|trial| Ok(self.tried(trial)?.tested)).transpose()
    }

    /// Works the cases under the stricter thresholds of the two versions, and gives the digest of the result.
    pub(super) async fn try_cases(
        &self,
        source: &str,
        candidate: &Arc<Pack>,
        live: Option<&Pack>,
    ) -> Result<Digest, Error> {
        let suite = Suite::find(source, candidate)?;
        let thresholds = live.map(|live| live.tests.stricter(&candidate.tests));
        let tested = self.test(candidate, &suite, &Trial { thresholds, ..Trial::default() }).await?;
        let (own, mut dropped, mut edited) = (cases_of(&tested), Vec::new(), Vec::new());
        for (name, digest) in live.map(|live| self.cases_passed_by(live)).transpose()?.unwrap_or_default() {
            match own.get(&name) {
                None => dropped.push(name),
                Some(own) if *own != digest => edited.push(name),
                Some(_) => {}
            }
        }
        let (tested, live) = (tested.without_figures(), live.map(|live| live.id.digest));
        let tried = Tried { tested, dropped, edited, live, program: PROGRAM.into() };
        let digest = Digest::of_json(&tried);
        self.keep_record(&format!("trial/{digest}"), &tried).await.and(Ok(digest))
    }

    pub(super) fn tried(&self, trial: Digest) -> Result<Tried, Error> {
        let tried = self.kept_record(&format!("trial/{trial}"))?;
        Ok(tried.ok_or(Denied::Overtaken("this home has not worked the candidate's cases"))?)
    }

    /// Keeps the version that this program ships and the names of its cases, which the next program will not have.
    pub(super) async fn keep_shipped(&self, name: &str) -> Result<(), Error> {
        let Some(pack) = self.shipped_pack(name)? else { return Ok(()) };
        self.keep_version(&pack).await?;
        self.keep_record(&shipped_cases(&pack), &self.cases_passed_by(&pack)?).await
    }

    /// Those with which it was last promoted, or else shipped.
    fn cases_passed_by(&self, live: &Pack) -> Result<Cases, Error> {
        let directory = self.directory()?;
        let releases = directory.releases(&live.id.name).iter().rev();
        if let Some(trial) = releases.filter(|it| it.release.version.pack == live.id).find_map(|it| it.trial)
        {
            return Ok(cases_of(&self.tried(trial)?.tested));
        }
        if let Some(kept) = self.kept_record(&shipped_cases(live))? {
            return Ok(kept);
        }
        // If an earlier program shipped it, this program's cases are the nearest that there are.
        let Some(shipped) = self.shipped_pack(&live.id.name)? else { return Ok(Cases::new()) };
        let suite = Suite::find(&live.id.name, &shipped)?;
        Ok(suite.digests().into_iter().map(|(name, digest)| (name.into(), digest)).collect())
    }

    async fn keep_record(&self, name: &str, record: &(impl Serialize + Sync)) -> Result<(), Error> {
        let json = serde_json::to_vec(record).map_err(|_| damaged(name))?;
        Ok(self.runtime.ledger().put_secret(name, json).await?)
    }

    fn kept_record<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        let json = self.runtime.ledger().secret(name)?;
        json.map(|json| serde_json::from_slice(&json).map_err(|_| damaged(name))).transpose()
    }
}

fn cases_of(tested: &Tested) -> Cases {
    tested.cases.iter().map(|case| (case.name.clone(), case.digest)).collect()
}

fn shipped_cases(pack: &Pack) -> String {
    format!("shipped-cases/{}", pack.id.digest)
}

fn damaged(name: &str) -> Error {
    LedgerError::Damaged(format!("the record `{name}`")).into()
}
