//! A pack's canary, with its runs beside the pinned ones. It holds counts and costs, and nothing of any one run.

use countersign_core::canary::Terms;
use countersign_core::event::Status;
use countersign_core::system::{Measure, Order};
use countersign_core::{Decimal, Digest, Timestamp};
use countersign_governance::Canary;
use countersign_insight::stats::Counts;
use serde::Serialize;
use utoipa::ToSchema;

use super::CanaryChange;
use crate::{Countersign, Error, Filter};

const MEAN_DECIMALS: u32 = 6;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CanaryStatus {
    pub pack: String,
    /// The one in force, or else the latest.
    pub canary: Option<CanaryView>,
    /// First signatures.
    pub pending: Vec<CanaryProposal>,
}

/// What signers sign.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = CanaryPlan)]
pub struct PlanView {
    pub id: String,
    pub percent: u8,
    /// The digest of the pinned version.
    pub live: String,
    /// The digest of the version that the prompts and tool versions come from.
    pub candidate: Option<String>,
    pub changes: Vec<CanaryChange>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CanaryProposal {
    pub plan: PlanView,
    pub by: String,
    pub at: Timestamp,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CanaryView {
    pub number: u32,
    /// False once it has ended, or an upgrade has replaced the shipped version that it was for.
    pub in_force: bool,
    pub plan: PlanView,
    /// Those who set its present share.
    #[schema(value_type = Vec<String>)]
    pub signers: [String; 2],
    pub since: Timestamp,
    pub ended: Option<Ending>,
    pub canary: SideCounts,
    /// The runs that it could have taken, and did not.
    pub pinned: SideCounts,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = CanaryEnding)]
pub struct Ending {
    pub by: String,
    pub at: Timestamp,
    pub reason: Option<String>,
    pub by_release: bool,
}

/// Each number counts runs. Erased ones are left out.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct SideCounts {
    pub runs: u64,
    pub fell_back: u64,
    pub failed: u64,
    pub corrected: u64,
    pub rejected: u64,
    /// What fell back is included. None if a price is unknown.
    #[schema(value_type = Option<String>)]
    pub usd: Option<Decimal>,
    #[schema(value_type = Option<String>)]
    pub usd_per_run: Option<Decimal>,
}

impl Countersign {
    /// Reads the listing of each of the pack's runs since the canary began.
    pub fn canary(&self, pack: &str) -> Result<CanaryStatus, Error> {
        let (directory, live) = (self.directory()?, self.live_pack(pack)?.id.digest);
        let pending = directory.pending_canaries(pack, Timestamp::now()).map(|(terms, order)| {
            let Order { by, at, reason, .. } = order.clone();
            Ok(CanaryProposal { plan: self.canary_plan(terms)?, by: by.name, at, reason })
        });
        Ok(CanaryStatus {
            pack: pack.into(),
            canary: directory.last_canary(pack).map(|canary| self.canary_view(canary, live)).transpose()?,
            pending: pending.collect::<Result<_, Error>>()?,
        })
    }

    fn canary_view(&self, canary: &Canary, live: Digest) -> Result<CanaryView, Error> {
        let Canary { number, terms, orders, since, ended } = canary;
        let (mut chosen, mut pinned) = (SideCounts::NONE, SideCounts::NONE);
        let filter =
            Filter { pack: Some(terms.live.pack.name.clone()), since: Some(*since), ..Filter::default() };
        self.each_counted(&filter, |status, counts| {
            if let Some(side) = counts.canary.filter(|side| side.number == *number) {
                let sums = if side.is_pinned { &mut pinned } else { &mut chosen };
                sums.add(status, counts, side.fell_back);
            }
        })?;
        let ending = |Order { measure, by, at, reason, .. }: Order| Ending {
            by: by.name,
            at,
            reason,
            by_release: matches!(measure, Measure::Release(_)),
        };
        Ok(CanaryView {
            number: *number,
            in_force: ended.is_none() && terms.live.pack.digest == live,
            plan: self.canary_plan(terms)?,
            signers: orders.each_ref().map(|order| order.by.name.clone()),
            since: *since,
            ended: ended.clone().map(ending),
            canary: chosen,
            pinned,
        })
    }

    fn canary_plan(&self, terms: &Terms) -> Result<PlanView, Error> {
        let pinned = self.version(terms.live.pack.digest)?;
        let pinned_model = terms.model.as_ref().map(|swap| swap.from.as_str());
        Ok(PlanView {
            id: id_of(terms),
            percent: terms.percent,
            live: pinned.id.digest.to_string(),
            candidate: terms.candidate.as_ref().map(|candidate| candidate.digest.to_string()),
            changes: CanaryChange::all(&pinned, pinned_model, &self.runtime.variant(&pinned, terms)?),
        })
    }
}

impl SideCounts {
    const NONE: Self = Self {
        runs: 0,
        fell_back: 0,
        failed: 0,
        corrected: 0,
        rejected: 0,
        usd: Some(Decimal::ZERO),
        usd_per_run: None,
    };

    fn add(&mut self, status: Status, counts: &Counts, fell_back: bool) {
        self.runs += 1;
        self.fell_back += u64::from(fell_back);
        self.failed += u64::from(status == Status::Failed);
        self.corrected += u64::from(counts.has_corrections());
        self.rejected += u64::from(counts.has_rejections());
        self.usd = self.usd.zip(counts.usd()).map(|(sum, usd)| sum.saturating_add(usd).normalize());
        let mean = self.usd.and_then(|usd| usd.checked_div(self.runs.into()));
        self.usd_per_run = mean.map(|mean| mean.round_dp(MEAN_DECIMALS).normalize());
    }
}

/// It stands for all the terms, so nobody seconds other than what they saw.
pub(super) fn id_of(terms: &Terms) -> String {
    format!("{:.16}", Digest::of_json(terms))
}
