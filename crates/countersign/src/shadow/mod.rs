//! Tries a candidate on today's work, with no effect. `docs/shadow.md` is its manual.
//!
//! `live` rehearses the candidate on each run of the live version, and `workbook` holds what it makes of one run
//! against figures worked out by hand, which `cells` compares. `allowance` is what the operator lets a rehearsal ask
//! of a model. The system stream gets each round's counts, and the run's own key guards its `details`.

mod allowance;
mod cells;
mod details;
mod live;
mod settings;
mod view;
mod workbook;

use countersign_core::shadow::{Round, Shadowed};
use countersign_core::system::SystemEvent;
use countersign_core::{Digest, Timestamp};
use countersign_governance::{Directory, OpenCandidate};
use serde::Serialize;

pub use countersign_core::shadow::{Against, Verdict};

pub use self::cells::{Cell, CellResult};
pub use self::details::Details;
pub(crate) use self::settings::Settings;
pub use self::view::{Agreement, DetailedRound, RoundView, Tally};
use crate::{Countersign, Error};

/// Enough that no two subjects of a candidate share them by chance.
const SUBJECT_DIGITS: usize = 16;

#[derive(Debug)]
pub(crate) struct Shadowing {
    settings: Settings,
    /// One rehearsal at a time leaves the other cores to live runs, and asks no model the same thing twice.
    turn: tokio::sync::Mutex<()>,
}

/// A candidate, and the version that it would replace.
#[derive(Clone, Debug)]
struct Pair {
    pack: String,
    candidate: Digest,
    live: Option<Digest>,
    /// When the candidate was first proposed. None once it has been promoted.
    since: Option<Timestamp>,
}

impl From<Settings> for Shadowing {
    fn from(settings: Settings) -> Self {
        Self { settings, turn: tokio::sync::Mutex::default() }
    }
}

impl Pair {
    fn of(open: &OpenCandidate) -> Self {
        let (pack, live) = (&open.candidate.version.pack, open.candidate.live);
        Self { pack: pack.name.clone(), candidate: pack.digest, live, since: Some(open.since) }
    }

    /// The open candidate, or else the one that was released last.
    fn latest(directory: &Directory, pack: &str) -> Result<Self, Error> {
        match (directory.candidate(pack), directory.live_release(pack)) {
            (None, Some(signed)) => Ok(Self {
                pack: pack.into(),
                candidate: signed.release.version.pack.digest,
                live: signed.release.replaces.as_ref().map(|version| version.pack.digest),
                since: None,
            }),
            _ => Ok(Self::of(directory.open_candidate(pack)?)),
        }
    }
}

impl Countersign {
    async fn record_rounds(&self, pair: &Pair, rounds: Vec<Round>) -> Result<(), Error> {
        if rounds.is_empty() {
            return Ok(());
        }
        let shadowed =
            Shadowed { pack: pair.pack.clone(), candidate: pair.candidate, live: pair.live, rounds };
        Ok(self.runtime.note(SystemEvent::Shadowed(shadowed.into())).await?)
    }

    fn round_subject(&self, matter: &impl Serialize) -> String {
        let keyed = self.runtime.ledger().pseudonym("shadow subject", &Digest::of_json(matter).to_string());
        format!("{keyed:.SUBJECT_DIGITS$}")
    }
}

fn count(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
