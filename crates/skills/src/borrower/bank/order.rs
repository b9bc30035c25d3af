//! Which way each entry moves money, and which entry comes first.

use countersign_core::Date;
use countersign_core::numeral::Notation;
use countersign_documents::cells;

use super::columns::{Fields, Piece};
use super::entry::Entry;
use super::printed::Printed;
use super::reconcile::breaks;
use super::words::Side;

/// How a statement shows which way money moves.
#[derive(Clone, Copy)]
pub(super) struct Signs {
    /// If only some are, those are reversals.
    pub(super) are_debits_negative: bool,
    /// One column of amounts with neither signs nor flags: only the balance shows it.
    pub(super) are_unshown: bool,
}

impl Signs {
    pub(super) fn of(printed: &Printed) -> Self {
        let sign = |piece: Piece| {
            let number = cells::balance(piece.text, None)
                .or_else(|_| cells::balance(piece.text, Some(Notation::Point)));
            number.ok().map(|it| it.number).filter(|it| !it.is_zero()).map(|it| it.is_sign_negative())
        };
        let debit = |it: &Fields| sign(it.debit.or(it.amount.filter(|_| it.side == Some(Side::Debit)))?);
        let signs: Vec<bool> = printed.entries().filter_map(debit).take(1_000).collect();
        let is_unshown =
            |it: &Fields| it.side.is_none() && it.amount.is_some_and(|amount| sign(amount) != Some(true));
        Self {
            are_debits_negative: signs.iter().filter(|it| **it).count() * 2 > signs.len(),
            are_unshown: printed.entries().all(is_unshown),
        }
    }
}

/// Of the orders that the dates allow, the one in which the balances break least.
pub(super) fn oldest_first(
    mut entries: Vec<Entry>,
    edges: [Option<Entry>; 2],
    is_sectioned: bool,
    signs: Signs,
) -> Vec<Entry> {
    let whole = |mut entries: Vec<Entry>| {
        let [opening, closing] = edges.clone();
        entries.splice(..0, opening);
        entries.extend(closing);
        if signs.are_unshown {
            sign_by_balance(&mut entries);
        }
        date_balances(&mut entries);
        entries
    };
    if is_sectioned || entries.iter().all(|entry| entry.balance.is_none()) {
        date_balances(&mut entries);
        entries.sort_by_key(|entry| entry.date);
        return whole(entries);
    }
    let steps = |is_step: fn(&Date, &Date) -> bool| {
        entries.array_windows().filter(|[a, b]| is_step(&a.date, &b.date)).count()
    };
    let (forward, backward) = (steps(Date::lt), steps(Date::gt));
    if forward > backward {
        return whole(entries);
    }
    let days_reversed = entries.chunk_by(|a, b| a.date == b.date).rev().flatten().cloned().collect();
    entries.reverse();
    let orders = [days_reversed, entries].map(whole);
    orders.into_iter().min_by_key(|entries| breaks(entries).count()).unwrap_or_default()
}

fn sign_by_balance(entries: &mut [Entry]) {
    let (mut before, mut has_debits) = (None, false);
    for entry in entries.iter_mut() {
        if let (Some(before), Some(balance), Some(change)) = (before, entry.balance, entry.change.as_mut())
            && before - *change == balance
        {
            (*change, has_debits) = (-*change, true);
        }
        before = entry.balance;
    }
    // Nothing shows the side of the very first, so it is not taken for a receipt.
    if let Some(change) = entries.first_mut().and_then(|first| first.change.as_mut()).filter(|_| has_debits) {
        *change = -*change;
    }
}

/// A balance alone goes with the latest movement before it, or else with the first.
fn date_balances(entries: &mut [Entry]) {
    let mut latest = entries.iter().find(|entry| entry.change.is_some()).map(|entry| entry.date);
    for entry in entries {
        match entry.change {
            Some(_) => latest = latest.max(Some(entry.date)),
            None => entry.date = latest.unwrap_or(entry.date),
        }
    }
}
