//! The entries of an account, and what can be wrong with them.

use std::sync::Arc;

use countersign_core::located::Place;
use countersign_core::{Date, Decimal, FileRef, Source, Wording};

/// A movement, or a balance that stands between two.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) date: Date,
    /// None for a balance alone. Money in is positive.
    pub(super) change: Option<Decimal>,
    pub(super) balance: Option<Decimal>,
    /// Where the balance stands, and as what.
    pub(super) balance_at: Option<(Place, String)>,
    pub(super) description: String,
    pub(super) counterparty: String,
    pub(super) counter_account: String,
    pub(super) file: Arc<FileRef>,
    pub(super) place: Place,
    pub(super) quote: String,
}

/// A reason why an account is not reconciled.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) reason: Wording,
    /// Something is shown to be wrong, and not merely untested.
    pub(super) is_break: bool,
    /// The balance printed, less the one worked out.
    pub(super) gap: Option<Decimal>,
    pub(super) source: Option<Source>,
}

impl Fault {
    pub(super) fn doubt(reason: Wording) -> Self {
        Self { reason, is_break: false, gap: None, source: None }
    }

    pub(super) fn broken(reason: Wording) -> Self {
        Self { is_break: true, ..Self::doubt(reason) }
    }
}

impl Entry {
    pub(super) fn source(&self) -> Source {
        Source::new(&self.file, &self.place, &self.quote)
    }

    pub(super) fn balance_source(&self) -> Option<Source> {
        self.balance_at.as_ref().map(|(place, quote)| Source::new(&self.file, place, quote))
    }
}
