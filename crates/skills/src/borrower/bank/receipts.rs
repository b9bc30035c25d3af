//! Which receipts do not come from sales.

use std::collections::{HashMap, VecDeque};

use countersign_core::{Date, Decimal};

use super::accounts::{Account, is_same_number};
use super::entry::Entry;
use super::output::Parties;
use super::walk::account_number;
use super::words::ReceiptWords;

/// A receipt is taken back within so many days.
const MOST_DAYS_TO_REVERSE: i32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// From another account of the borrower's.
    Own,
    Loan,
    /// From an owner, or interest, a refund and the like.
    Other,
}

impl Reason {
    pub(super) const ALL: [Self; 3] = [Self::Own, Self::Loan, Self::Other];

    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Loan => "loan",
            Self::Other => "other",
        }
    }
}

pub(super) struct Sieve<'a> {
    words: &'a ReceiptWords,
    parties: &'a Parties<'a>,
    numbers: Vec<String>,
    /// Payments out of each of the borrower's accounts that name no payee, by day and amount.
    payments: HashMap<(Date, Decimal), Vec<usize>>,
    /// The days on which each account gave an amount back, oldest first.
    reversals: HashMap<(usize, Decimal), VecDeque<Date>>,
    /// Few payers make most of the entries.
    payers: HashMap<&'a str, Option<Reason>>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(own: &[&'a Account], parties: &'a Parties, words: &'a ReceiptWords) -> Self {
        let mut payments: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, account) in own.iter().enumerate().filter(|_| own.len() > 1) {
            let unnamed = account.movements().filter(|(entry, _)| entry.counterparty.is_empty());
            for (entry, change) in unnamed.filter(|(_, change)| change.is_sign_negative()) {
                payments.entry((entry.date, -change)).or_default().push(index);
            }
        }
        let mut reversals: HashMap<_, VecDeque<Date>> = HashMap::new();
        for (index, account) in own.iter().enumerate() {
            let paid = account.movements().filter(|(_, change)| change.is_sign_negative());
            for (entry, change) in paid.filter(|(entry, _)| words.reversal.any_in(&entry.description)) {
                reversals.entry((index, -change)).or_default().push_back(entry.date);
            }
        }
        let given = parties.accounts.iter().filter_map(|number| account_number(number));
        let numbers = own.iter().filter_map(|account| account.number.clone()).chain(given).collect();
        Self { words, parties, numbers, payments, reversals, payers: HashMap::new() }
    }

    /// None for a receipt that may be from a sale. `index` is its account's, among the borrower's own.
    pub(super) fn reason(
        &mut self,
        index: usize,
        account: &Account,
        entry: &'a Entry,
        amount: Decimal,
    ) -> Option<Reason> {
        let Entry { description, counterparty, .. } = entry;
        // A bank pays a loan out of an account in the borrower's own name.
        if self.words.loan.any_in(description) {
            return Some(Reason::Loan);
        }
        let (parties, words) = (self.parties, self.words);
        let payer = *self.payers.entry(counterparty).or_insert_with(|| {
            let is_holder =
                account.holder.as_ref().is_some_and(|holder| parties.legal.heads(holder, counterparty));
            (is_holder.then_some(Reason::Own))
                .or_else(|| parties.role_of(|name| parties.legal.heads(name, counterparty)))
                .or(words.loan.any_in(counterparty).then_some(Reason::Loan))
                // Some banks put `Interest` where the payer would be, but Grant & Sons is a customer.
                .or(words.other.fill(counterparty).then_some(Reason::Other))
        });
        let is_own = |number: &str| {
            self.numbers.iter().any(|own| Some(own) != account.number.as_ref() && is_same_number(own, number))
        };
        let from_own_number = account_number(&entry.counter_account).is_some_and(|number| is_own(&number));
        if from_own_number || words.own.any_in(description) {
            return Some(Reason::Own);
        }
        let described = || {
            let mut payers = words.from.all_in(description).filter_map(|from| description.get(from.end()..));
            payers.find_map(|payer| {
                let words = payer.split_whitespace().take(5).filter_map(account_number);
                let is_own = words.into_iter().any(|number| is_own(&format!("*{number}")));
                is_own
                    .then_some(Reason::Own)
                    .or_else(|| parties.role_of(|name| parties.legal.opens(name, payer)))
            })
        };
        let unnamed = counterparty.is_empty();
        let named = payer.or_else(|| {
            unnamed
                .then(|| {
                    described().or_else(|| parties.role_of(|name| parties.legal.opens(name, description)))
                })
                .flatten()
        });
        named
            .or(words.other.any_in(description).then_some(Reason::Other))
            .or_else(|| {
                (unnamed && self.was_paid_elsewhere(index, entry.date, amount)).then_some(Reason::Own)
            })
            .or_else(|| self.was_reversed(index, entry.date, amount).then_some(Reason::Other))
    }

    /// Each reversal answers for one receipt. Receipts come oldest first.
    fn was_reversed(&mut self, index: usize, date: Date, amount: Decimal) -> bool {
        let Some(days) = self.reversals.get_mut(&(index, amount)) else { return false };
        while days.front().is_some_and(|day| *day < date) {
            days.pop_front();
        }
        days.front().is_some_and(|day| (*day - date).get_days() <= MOST_DAYS_TO_REVERSE)
            && days.pop_front().is_some()
    }

    /// Each payment answers for one receipt.
    fn was_paid_elsewhere(&mut self, index: usize, date: Date, amount: Decimal) -> bool {
        let take = |payers: &mut Vec<usize>| {
            Some(payers.swap_remove(payers.iter().rposition(|payer| *payer != index)?))
        };
        self.payments.get_mut(&(date, amount)).and_then(take).is_some()
    }
}
