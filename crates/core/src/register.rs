//! Facts that runs share: reservations and rolling totals.

use serde::{Deserialize, Serialize};

use crate::{Date, Decimal, RunId};

/// One list of entries: the register `budget` under the key of one cost centre, say.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Account {
    pub register: String,
    pub key: String,
}

/// Which of an account's entries count: those dated from `from` to `to`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub from: Option<Date>,
    pub to: Option<Date>,
}

/// The entries in a window, summed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balance {
    pub total: Decimal,
    pub entries: u32,
}

/// What a run asks of an account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inquiry {
    pub account: Account,
    pub window: Window,
    /// Whether the window moves later, while it still holds its last day, to where its total is largest.
    pub slides: bool,
    pub lists_others: bool,
    /// The batch that the run belongs to.
    pub batch: Option<String>,
}

/// The answer to an [`Inquiry`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    pub balance: Balance,
    /// Of a window that slides, the one day that it had to hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Balance>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub others: Option<Others>,
}

/// The earliest few entries that other runs have made in a window, and noted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Others {
    pub notes: Vec<(RunId, String)>,
    /// Whether any of them came from outside the batch of the run that asks.
    pub outside_batch: bool,
}

/// What an entry tells later runs of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub batch: Option<String>,
}

/// A change to a register. The ledger makes it in the transaction of the event that carries it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Sets the entry of the event's slot. The entry goes when the slot is superseded.
    Enter {
        account: Account,
        date: Date,
        amount: Decimal,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<Note>,
    },
    /// Removes every entry that the run has made in this account.
    Release { account: Account },
}
