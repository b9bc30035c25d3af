//! Holding a candidate against its gates.

use std::ops::Bound;
use std::sync::Arc;

use countersign_core::release::{Assessment, Candidate};
use countersign_core::system::SystemEvent;
use countersign_core::{Digest, Timestamp};
use countersign_governance::Denied;
use countersign_pack::{Pack, ReleaseTerms};
use jiff::SignedDuration;
use serde::Serialize;
use utoipa::ToSchema;

use super::gates::findings;
use super::red_lines::Crossing;
use super::regression::Regression;
use super::status::ReleaseStatus;
use super::trial::Tried;
use crate::impact::Impact;
use crate::{Countersign, Error};

/// A candidate's standing, with the exact list that its evidence stands for. It holds figures.
#[derive(Debug, Serialize, ToSchema)]
pub struct Assessed {
    pub status: ReleaseStatus,
    /// From what the live version gives to what the candidate would.
    pub impact: Impact,
    pub crossings: Vec<Crossing>,
    /// The red lines that name nothing in any past run.
    pub unmatched: Vec<String>,
}

/// A candidate, and all that it is judged by.
struct Docket {
    candidate: Candidate,
    pack: Arc<Pack>,
    live: Option<Arc<Pack>>,
    terms: ReleaseTerms,
    tried: Tried,
}

impl Countersign {
    /// Assesses the candidate on the runs up to now. If nothing has changed since its standing evidence, that
    /// stays, and so does a first signature on it.
    pub async fn assess_release(&self, name: &str) -> Result<Assessed, Error> {
        let (docket, now) = (self.docket(name)?, Timestamp::now());
        self.catch_up_shadow(name).await?;
        let (assessment, regression) = self.assessment(&docket, now).await?;
        let directory = self.directory()?;
        if !directory
            .open_candidate(name)?
            .evidence(now)
            .is_some_and(|standing| stands(standing, &assessment))
        {
            self.runtime.note(SystemEvent::Assessed(assessment.into())).await?;
        }
        self.assessed(name, regression)
    }

    /// Works out again what the standing evidence covers, and records nothing.
    pub async fn review_release(&self, name: &str) -> Result<Assessed, Error> {
        let (regression, _) = self.confirm_evidence(&self.docket(name)?).await?;
        self.assessed(name, regression)
    }

    /// Refuses unless this is the standing evidence, it comes out the same again, and the runs that have been
    /// submitted since bring no news.
    pub(super) async fn check_evidence(&self, name: &str, evidence: Digest) -> Result<(), Error> {
        let docket = self.docket(name)?;
        let (assessed, standing) = self.confirm_evidence(&docket).await?;
        if standing.digest() != evidence {
            return Err(Denied::Overtaken("that is not the candidate's current evidence").into());
        }
        let Docket { pack, live, terms, .. } = &docket;
        let since = (Bound::Excluded(standing.at), Bound::Unbounded);
        let later = self.regression(pack, live.as_ref(), &terms.red_lines, since).await?;
        news(terms, &assessed, &later).map_or(Ok(()), |news| Err(Denied::Overtaken(news).into()))
    }

    async fn confirm_evidence(&self, docket: &Docket) -> Result<(Regression, Assessment), Error> {
        let directory = self.directory()?;
        let standing = directory.open_candidate(&docket.pack.id.name)?.evidence(Timestamp::now());
        let standing =
            standing.ok_or(Denied::Overtaken("the candidate has no current evidence: assess it"))?;
        let (again, regression) = self.assessment(docket, standing.at).await?;
        if !agree(standing, &again) {
            return Err(Denied::Overtaken("past runs have changed since the assessment: assess again").into());
        }
        Ok((regression, standing.clone()))
    }

    fn docket(&self, name: &str) -> Result<Docket, Error> {
        let candidate = self.directory()?.open_candidate(name)?.candidate.clone();
        let (pack, live) = (self.version(candidate.version.pack.digest)?, self.find_live_pack(name)?);
        let tried = self.tried(candidate.trial)?;
        if !tried.is_current(&candidate, live.as_ref().map(|live| live.id.digest)) {
            let cause = "the live version or this program has changed since the proposal: propose it again";
            return Err(Denied::Overtaken(cause).into());
        }
        let first =
            || ReleaseTerms { workbook_rounds: pack.release.workbook_rounds, ..ReleaseTerms::default() };
        let terms = live.as_ref().map_or_else(first, |live| live.release.stricter(&pack.release));
        Ok(Docket { candidate, pack, live, terms, tried })
    }

    async fn assessment(&self, docket: &Docket, at: Timestamp) -> Result<(Assessment, Regression), Error> {
        let Docket { candidate, pack, live, terms, tried } = docket;
        let start = terms.regression.days.map(|days| SignedDuration::from_hours(i64::from(days) * 24));
        let start = start.and_then(|length| at.checked_sub(length).ok());
        let period = (start.map_or(Bound::Unbounded, Bound::Included), Bound::Included(at));
        let found = self.regression(pack, live.as_ref(), &terms.red_lines, period).await?;

        let Impact { flipped, undecided, incomparable, .. } = &found.impact;
        let list = Digest::of_json(&(flipped, undecided, incomparable, &found.unmatched));
        let assessment = Assessment {
            candidate: candidate.clone(),
            at,
            findings: tried.findings().into_iter().chain(findings(terms, &[&found])).collect(),
            changes: self.runtime.ledger().pseudonym("release changes", &list.to_string()),
            shadow_rounds: terms.shadow_rounds,
            workbook_rounds: terms.workbook_rounds,
        };
        Ok((assessment, found))
    }

    fn assessed(&self, name: &str, regression: Regression) -> Result<Assessed, Error> {
        let Regression { impact, crossings, unmatched, .. } = regression;
        Ok(Assessed { status: self.release_status(name)?, impact, crossings, unmatched })
    }
}

/// More runs that do not change are no news to a signer, so the counts may differ.
fn agree(one: &Assessment, other: &Assessment) -> bool {
    let results =
        |it: &Assessment| -> Vec<_> { it.findings.iter().map(|it| (it.result, it.waivable)).collect() };
    let terms = |it: &Assessment| (it.changes, it.shadow_rounds, it.workbook_rounds);
    one.candidate == other.candidate && terms(one) == terms(other) && results(one) == results(other)
}

/// Nobody can have signed evidence that bars a promotion, so its counts are kept up to date.
fn stands(standing: &Assessment, new: &Assessment) -> bool {
    let is_signable = standing.findings.iter().all(|it| it.holds() || it.needs_waiver());
    agree(standing, new) && (is_signable || standing.findings == new.findings)
}

/// What the runs that came after an assessment show, and its signers have not seen.
fn news(terms: &ReleaseTerms, assessed: &Regression, later: &Regression) -> Option<&'static str> {
    let [before, now] = [findings(terms, &[assessed]), findings(terms, &[assessed, later])];
    if !later.crossings.is_empty() {
        Some("a run since the assessment crosses a red line: assess again")
    } else if before.iter().zip(&now).any(|(before, now)| !now.holds() && now.result != before.result) {
        Some("with the runs since the assessment, a gate no longer holds: assess again")
    } else if !later.places().is_subset(&assessed.places()) {
        Some("a run since the assessment changes something that is not on its list: assess again")
    } else {
        None
    }
}
