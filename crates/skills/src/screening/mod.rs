//! Screens names and identifiers against sanctions lists and users' own.
//!
//! `lists` reads the files into entries. `name` takes a name apart with the pack's `dictionary`, `compare` scores two
//! names, and `index` finds the few that are worth comparing. [`Watchlist`] joins these, and `skill` gives it to packs as
//! `screening.screen`. `docs/screening.md` is the manual.

mod compare;
mod dictionary;
mod identifier;
mod index;
mod lists;
mod name;
mod shelf;
mod skill;
mod verdict;
mod watchlist;

pub use self::compare::Score;
pub use self::dictionary::Dictionary;
pub use self::lists::{Entry, Format, Kind, List, read};
pub(crate) use self::shelf::Shelf;
pub(crate) use self::skill::{Screen, files, threshold};
pub(crate) use self::verdict::{Currency, in_words, joined, list_type};
pub use self::watchlist::{Basis, Match, Party, Watchlist};
