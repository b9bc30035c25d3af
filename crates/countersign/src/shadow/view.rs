//! How far a candidate agrees, for signers and their screens.

use countersign_core::shadow::{Against, Round, Verdict};
use countersign_core::{Digest, RunId, Timestamp};
use countersign_governance::{Bearing, Directory};
use serde::Serialize;
use utoipa::ToSchema;

use super::live::Again;
use super::{Details, Pair, count};
use crate::{Countersign, Error};

/// It holds no figure of any run.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = shadow::Agreement)]
pub struct Agreement {
    pub pack: String,
    #[schema(value_type = String)]
    pub candidate: Digest,
    #[schema(value_type = Option<String>)]
    pub live: Option<Digest>,
    /// When it was first proposed. None if it has been released, and these are the rounds that it had by then.
    #[schema(value_type = Option<String>)]
    pub since: Option<Timestamp>,
    /// The live runs that have come to rest since they were last compared.
    pub pending: u32,
    pub beside_live: Tally,
    pub against_workbooks: Tally,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = shadow::Tally)]
pub struct Tally {
    /// Clean rounds in a row, as the gate counts them.
    pub streak: u32,
    pub clean: u32,
    pub differs: u32,
    pub incomplete: u32,
    pub empty: u32,
    /// Oldest first.
    pub rounds: Vec<RoundView>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = shadow::Round)]
pub struct RoundView {
    #[schema(value_type = String)]
    pub run: RunId,
    /// `live` or `workbook`.
    #[schema(value_type = String)]
    pub against: Against,
    #[schema(value_type = String)]
    pub at: Timestamp,
    /// `clean`, `differs`, `incomplete` or `empty`.
    #[schema(value_type = String)]
    pub verdict: Verdict,
    /// It is clean, but on a matter that has been counted before.
    pub repeat: bool,
    pub compared: u32,
    pub differing: u32,
}

/// Only those who may read the run may see it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = shadow::DetailedRound)]
pub struct DetailedRound {
    #[serde(flatten)]
    pub round: RoundView,
    #[serde(flatten)]
    pub details: Details,
}

impl Countersign {
    /// Of the pack's candidate or, with none, of the version that was released last. It compares nothing anew.
    pub fn shadow_agreement(&self, pack: &str) -> Result<Agreement, Error> {
        let directory = self.directory()?;
        let pair = Pair::latest(&directory, pack)?;
        Ok(Agreement {
            pending: count(self.runs_due(&directory, &pair, Again::Moved)?.len()),
            beside_live: Tally::of(&directory, &pair, Against::Live),
            against_workbooks: Tally::of(&directory, &pair, Against::Workbook),
            pack: pair.pack,
            candidate: pair.candidate,
            live: pair.live,
            since: pair.since,
        })
    }

    /// That version's rounds on one run: the one beside the live version, and then those against workbooks.
    pub fn shadow_rounds_of(&self, pack: &str, run: RunId) -> Result<Vec<DetailedRound>, Error> {
        // A run that is erased, or none at all, is refused as it is everywhere.
        self.listing(run)?;
        let directory = self.directory()?;
        let pair = Pair::latest(&directory, pack)?;
        let rounds =
            [Against::Live, Against::Workbook].map(|it| directory.rounds().of(pair.candidate, pair.live, it));
        let detailed = |(round, bearing): (&Round, Bearing)| {
            Ok(DetailedRound {
                round: RoundView::of(round, bearing),
                details: self.round_details(round)?.details,
            })
        };
        rounds.into_iter().flatten().filter(|(round, _)| round.run == run).map(detailed).collect()
    }
}

impl Tally {
    fn of(directory: &Directory, pair: &Pair, against: Against) -> Self {
        let rounds = directory.rounds().of(pair.candidate, pair.live, against);
        let those = |verdict| count(rounds.iter().filter(|(round, _)| round.verdict == verdict).count());
        Self {
            streak: directory.rounds().streak(pair.candidate, pair.live, against),
            clean: those(Verdict::Clean),
            differs: those(Verdict::Differs),
            incomplete: those(Verdict::Incomplete),
            empty: those(Verdict::Empty),
            rounds: rounds.iter().map(|(round, bearing)| RoundView::of(round, *bearing)).collect(),
        }
    }
}

impl RoundView {
    fn of(round: &Round, bearing: Bearing) -> Self {
        let Round { run, against, at, verdict, compared, differing, .. } = *round;
        let repeat = verdict == Verdict::Clean && bearing == Bearing::None;
        Self { run, against, at, verdict, repeat, compared, differing }
    }
}
