//! Whether a supplier is on the company's blocked list, or resembles someone on that or any other.

use countersign_core::{Fault, Parameter, Type, UnknownKind, Value, Wording};
use countersign_tools::Call;

use super::texts;
use crate::screening::{self, Basis, Currency, Match, Party, Shelf};

pub(super) fn parameters() -> [(&'static str, Parameter); 8] {
    [
        ("blocked", Parameter::optional(Type::File)),
        ("lists", Parameter::optional(Type::list(Type::File))),
        ("parties", Parameter::optional(Type::list(Type::Text))),
        ("dictionary", Parameter::optional(Type::Any)),
        ("threshold", Parameter::required(Type::Number)),
        ("max_age_days", Parameter::required(Type::Number)),
        ("lists_date", Parameter::optional(Type::Date)),
        ("today", Parameter::optional(Type::Date)),
    ]
}

#[derive(Default)]
pub(super) struct Listing {
    pub has_list: bool,
    /// The blocked list has its very name or account. Anything less is a question for a person.
    pub is_blocked: bool,
    resembles: Vec<Wording>,
    doubts: Vec<Wording>,
    /// The version of each list.
    pub lists: Vec<Value>,
}

impl Listing {
    pub(super) async fn of(mut parties: Vec<Party>, shelf: &Shelf, call: &Call) -> Result<Self, Fault> {
        let (mut listing, currency, own) = (Self::default(), Currency::of(call), parties.len());
        parties.extend(texts(&call.argument("parties")).iter().map(|text| Party::written(text)));
        for (name, is_blocked_list) in [("blocked", true), ("lists", false)] {
            let given = call.argument(name);
            if given.is_missing() {
                continue;
            }
            let (files, lacks) = screening::files(&given);
            listing.has_list = true;
            listing.doubts.extend(lacks);
            if files.is_empty() {
                continue;
            }
            let (loaded, threshold) = (shelf.get(files, call).await?, screening::threshold(call)?);
            listing.lists.extend(loaded.watchlist.lists().iter().map(|list| currency.describe(list)));
            // The blocked list is the company's own word as it stands, and may well be empty.
            let doubts = if is_blocked_list { loaded.flaws() } else { currency.doubts(&loaded) };
            listing.doubts.extend(doubts);
            for (position, party) in parties.iter().enumerate() {
                let matches = loaded.watchlist.screen(party, threshold);
                let is_exact = |it: &Match| it.basis != Basis::SimilarName;
                if is_blocked_list && position < own && matches.iter().any(is_exact) {
                    listing.is_blocked = true;
                } else if !matches.is_empty() {
                    listing.resembles.push(screening::in_words(&matches));
                }
            }
        }
        Ok(listing)
    }

    /// Whether every list could be relied on.
    pub(super) fn lists_sound(&self) -> Value {
        match self.doubts.as_slice() {
            [] => true.into(),
            doubts => Value::unknown(UnknownKind::Unsettled, screening::joined(doubts)),
        }
    }

    /// The entries that it may be; missing if there are none.
    pub(super) fn resembles(&self) -> Value {
        if self.resembles.is_empty() {
            Value::missing("match")
        } else {
            screening::joined(&self.resembles).into()
        }
    }
}
