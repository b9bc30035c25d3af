//! What forms and bank statements have in common: rows, values that stand by a label, and spans of dates.

mod labels;
mod legal;
mod rows;
mod span;
mod words;

pub(super) use self::labels::{Labelled, Offer, labelled};
pub(super) use self::legal::Legal;
pub(super) use self::rows::{Cell, Part, Row};
pub(super) use self::span::{Span, date_in};
pub(super) use self::words::{Mentions, Names, split_brackets};
