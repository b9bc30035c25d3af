//! Holding a candidate against its gates.

use std::ops::Bound;
use std::sync::Arc;

use countersign_core::release::{Assessment, Candidate, Count, Finding, ReleaseGate};
use countersign_core::system::SystemEvent;
use countersign_core::{CheckResult, Digest, Timestamp};
use countersign_governance::Denied;
use countersign_pack::{Pack, ReleaseTerms};
use jiff::SignedDuration;
use serde::Serialize;
use utoipa::ToSchema;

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
        if !directory.open_candidate(name)?.evidence(now).is_some_and(|standing| agree(standing, &assessment))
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

    /// Refuses unless this is the standing evidence, it comes out the same again, and no run that has been
    /// submitted since crosses a red line.
    pub(super) async fn check_evidence(&self, name: &str, evidence: Digest) -> Result<(), Error> {
        let docket = self.docket(name)?;
        let (_, standing) = self.confirm_evidence(&docket).await?;
        if standing.digest() != evidence {
            return Err(Denied::Overtaken("that is not the candidate's current evidence").into());
        }
        let (lines, since) = (&docket.terms.red_lines, (Bound::Excluded(standing.at), Bound::Unbounded));
        if !lines.is_empty()
            && !self.regression(&docket.pack, docket.live.as_ref(), lines, since).await?.crossings.is_empty()
        {
            return Err(
                Denied::Overtaken("a run since the assessment crosses a red line: assess again").into()
            );
        }
        Ok(())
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
        let past = [on_red_lines(terms, &found), on_regression(terms, &found)];
        let assessment = Assessment {
            candidate: candidate.clone(),
            at,
            findings: tried.findings().into_iter().chain(past).collect(),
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

fn on_red_lines(terms: &ReleaseTerms, found: &Regression) -> Finding {
    let result = match (terms.red_lines.len(), found.crossings.len()) {
        (0, _) => CheckResult::NotApplicable,
        (_, 1..) => CheckResult::Fail,
        _ if found.unjudged() > 0 || !found.unmatched.is_empty() => CheckResult::NotChecked,
        _ => CheckResult::Pass,
    };
    let counts = [
        (Count::Lines, terms.red_lines.len() as u64),
        (Count::Crossings, found.crossings.len() as u64),
        (Count::Unmatched, found.unmatched.len() as u64),
        (Count::Unjudged, found.unjudged()),
    ];
    Finding { waivable: true, ..Finding::new(ReleaseGate::RedLines, result, counts) }
}

fn on_regression(terms: &ReleaseTerms, found: &Regression) -> Finding {
    let (least, most) = (u64::from(terms.regression.min_runs), terms.regression.max_changed.map(u64::from));
    let result = match (found.judged(), found.unjudged()) {
        (judged, _) if judged < least || most.is_some_and(|most| found.changed() > most) => CheckResult::Fail,
        (_, 1..) => CheckResult::NotChecked,
        (0, _) => CheckResult::NotApplicable,
        _ => CheckResult::Pass,
    };
    let counts = [
        (Count::Judged, found.judged()),
        (Count::Changed, found.changed()),
        (Count::Unjudged, found.unjudged()),
        (Count::LeftOut, found.left_out),
        (Count::AtLeast, least),
    ];
    let counts = counts.into_iter().chain(most.map(|most| (Count::AtMost, most)));
    Finding {
        waivable: !terms.regression.unjudged_blocks,
        ..Finding::new(ReleaseGate::Regression, result, counts)
    }
}
