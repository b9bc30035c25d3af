//! What to look for in a table.

use countersign_core::numeral::Notation;

use crate::cells::DateOrder;
use crate::headings::Names;

/// A column to look for.
#[derive(Clone, Debug)]
pub struct Column {
    /// The name of its field in each record.
    pub name: String,
    /// Any one of them, the earliest first, whatever its case, spaces, punctuation and unit. `Amount#2` is the second
    /// with that heading.
    pub headings: Vec<String>,
    pub content: Content,
    pub required: bool,
    /// Whether `Amount (USD)` is `Amount` too. The caller must then heed the currency.
    pub any_currency: bool,
    /// The currency of the rows that state none.
    pub currency: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Text,
    /// Text that names several things. Its lines are joined by semicolons, and not by spaces.
    List,
    /// Money, in ones whatever unit the table states. `1,250` is over a thousand unless the table shows otherwise.
    Amount,
    /// An amount that may say its side as a bank does: `1,200.00 DR` is negative.
    Balance,
    /// Not money, so the unit in a title is not about it.
    Count,
    /// Perhaps money. The unit in a title is refused, unless no other column has numbers.
    Number,
    /// A rate, in which a lone point or comma stands before the decimals. `3.45%` is read as 3.45.
    Rate,
    Date,
}

/// What a person has said of how the table is written. Whatever they have not, its cells must show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    pub dates: Option<DateOrder>,
    pub decimals: Option<Notation>,
}

impl Column {
    /// The name of the column that gives each row's currency.
    pub const CURRENCY: &str = "currency";

    /// An optional column, headed by its own name.
    pub fn new(name: &str, content: Content) -> Self {
        let (name, headings) = (name.into(), vec![name.into()]);
        Self { name, headings, content, required: false, any_currency: false, currency: None }
    }

    /// Adds other headings that it may have.
    #[must_use]
    pub fn headed<S: Into<String>>(mut self, headings: impl IntoIterator<Item = S>) -> Self {
        self.headings.extend(headings.into_iter().map(Into::into));
        self
    }

    #[must_use]
    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    #[must_use]
    pub fn in_any_currency(self) -> Self {
        Self { any_currency: true, ..self }
    }

    pub(super) fn names(&self) -> Names {
        Names::new(self.headings.iter().map(String::as_str)).in_any_currency(self.any_currency)
    }
}

impl Content {
    pub(super) fn is_amount(self) -> bool {
        matches!(self, Self::Amount | Self::Balance | Self::Count | Self::Number)
    }
}
