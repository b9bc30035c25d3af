//! The `bank` section of the pack's dictionary.

use std::collections::BTreeMap;

use regex::Regex;
use serde::Deserialize;

use super::columns::Role;
use crate::borrower::paper::{Mentions, Names};

/// What a label above or between the entries gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Label {
    Account,
    Holder,
    Currency,
    Period,
    From,
    To,
    Issued,
    Count,
    Opening,
    Closing,
    /// Under the entries it is the closing balance. Above them it may be that of the day of the export.
    Latest,
    /// A balance at the head or foot of a page.
    Carried,
    Total,
    /// The sum of one side, which stands by its label and not in its column.
    DebitTotal,
    CreditTotal,
    /// Neither a value nor an entry, such as a total that reaches back before the statement.
    Ignored,
}

/// Which way money moves, as a flag or the title of a section says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    Credit,
    Debit,
    /// The section holds no movements.
    Neither,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BankWords {
    /// Titles of the borrower's own books, which have the same columns.
    pub(super) ledgers: Mentions,
    /// An account whose name has only these words is named after its kind, and not its holder.
    #[serde(default)]
    pub(super) account_kinds: Mentions,
    #[serde(deserialize_with = "names")]
    pub(super) columns: Names<Role>,
    #[serde(deserialize_with = "names")]
    pub(super) labels: Names<Label>,
    #[serde(deserialize_with = "names")]
    pub(super) flags: Names<Side>,
    #[serde(deserialize_with = "names")]
    pub(super) sections: Names<Side>,
    #[serde(deserialize_with = "patterns")]
    pub(super) page_numbers: Vec<Regex>,
    pub(super) receipts: ReceiptWords,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReceiptWords {
    pub(super) own: Mentions,
    pub(super) loan: Mentions,
    pub(super) other: Mentions,
    /// What marks a payment as a receipt that was taken back.
    pub(super) reversal: Mentions,
    /// What stands before the payer in a description.
    pub(super) from: Mentions,
}

fn names<'de, D, T>(input: D) -> Result<Names<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: Copy + Ord + Deserialize<'de>,
{
    let words = BTreeMap::<T, Vec<String>>::deserialize(input)?;
    Ok(Names::new(words.iter().map(|(meaning, words)| (*meaning, words))))
}

fn patterns<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<Regex>, D::Error> {
    let compile = |pattern: &String| Regex::new(pattern).map_err(serde::de::Error::custom);
    Vec::<String>::deserialize(input)?.iter().map(compile).collect()
}
