//! Whether an account's balances follow from its movements, and its statements from each other.

use std::collections::HashSet;

use countersign_core::{Date, Decimal};
use jiff::ToSpan;

use super::accounts::Account;
use super::entry::{Entry, Fault};
use crate::borrower::paper::Span;
use crate::borrower::say::{Sentences, amount, said};

/// Stated periods may skip a weekend and a holiday.
const MOST_SKIPPED_DAYS: i32 = 4;

/// A balance that is not the one before it plus the movements between.
pub(super) struct Break<'e> {
    before: &'e Entry,
    at: &'e Entry,
    expected: Decimal,
    printed: Decimal,
}

/// The comparison is exact: banks do not round balances.
pub(super) fn breaks(entries: &[Entry]) -> impl Iterator<Item = Break<'_>> {
    let mut running: Option<(&Entry, Decimal)> = None;
    entries.iter().filter_map(move |at| {
        running = running.map(|(before, balance)| (before, balance + at.change.unwrap_or_default()));
        let printed = at.balance?;
        let (before, expected) = running.replace((at, printed))?;
        (printed != expected).then_some(Break { before, at, expected, printed })
    })
}

/// All that keeps an account from being reconciled, the breaks in its balance first.
pub(super) fn faults(account: &Account, say: &Sentences) -> Vec<Fault> {
    let located = |Break { before, at, expected, printed }| {
        let values = [
            ("before", say.place(&before.file, &before.place)),
            ("place", say.place(&at.file, &at.place)),
            ("date", at.date.to_string().into()),
            ("expected", amount(expected)),
            ("printed", amount(printed)),
            ("gap", amount((printed - expected).abs())),
        ];
        Fault {
            gap: Some(printed - expected),
            source: Some(at.source()),
            ..Fault::broken(said(&say.balance_breaks, values))
        }
    };
    let mut faults: Vec<Fault> = breaks(&account.entries).map(located).collect();
    faults.extend(account.faults.iter().cloned());
    faults.extend(gaps(account, say));
    faults.extend(untested(&account.entries, say));
    faults
}

/// Movements with no balance after them, or none before them though they are not of the first day.
fn untested(entries: &[Entry], say: &Sentences) -> Option<Fault> {
    let is_movement = |entry: &&Entry| entry.change.is_some();
    let first = entries.iter().find(is_movement)?;
    let balances = entries.iter().filter(|entry| entry.balance.is_some()).count();
    let leading =
        entries.iter().take(entries.iter().position(|it| it.balance.is_some()).map_or(0, |at| at + 1));
    let early =
        leading.filter(is_movement).find(|entry| entry.date != first.date || entry.place.ocr().is_some());
    let late = entries.iter().rev().take_while(|entry| entry.balance.is_none()).filter(is_movement).last();
    let entry = (balances < 2).then_some(first).or(early).or(late)?;
    let reason = said(&say.untested, [("place", say.place(&entry.file, &entry.place))]);
    Some(Fault { source: Some(entry.source()), ..Fault::doubt(reason) })
}

/// Days that no statement covers, and months with no entry that no stated count, or period and balances, vouch for.
fn gaps(account: &Account, say: &Sentences) -> Vec<Fault> {
    let (mut faults, mut covered): (_, Option<(Date, bool)>) = (Vec::new(), None);
    let between = |sentence, from: Date, to: Date| {
        said(sentence, [("from", from.to_string().into()), ("to", to.to_string().into())])
    };
    for &(span, is_stated) in &account.spans {
        if let Some((end, was_stated)) = covered {
            let skipped = Span { from: end.saturating_add(1.day()), to: span.from.saturating_sub(1.day()) };
            let has_month =
                skipped.months().any(|month| skipped.holds(month) && skipped.holds(month.last_of_month()));
            if has_month || is_stated && was_stated && (span.from - end).get_days() > MOST_SKIPPED_DAYS + 1 {
                faults.push(Fault::broken(between(&say.days_absent, skipped.from, skipped.to)));
            }
        }
        covered = covered.max(Some((span.to, is_stated)));
    }
    let active: HashSet<Date> = account.movements().map(|(entry, _)| entry.date.first_of_month()).collect();
    let is_balance = |entry: Option<&Entry>| entry.is_some_and(|entry| entry.change.is_none());
    let (has_opening, has_closing) =
        (is_balance(account.entries.first()), is_balance(account.entries.last()));
    let (first, last) = (active.iter().min(), active.iter().max());
    for &(span, is_stated) in account.spans.iter().filter(|_| !active.is_empty()) {
        let is_vouched = |month: &Date| {
            is_stated && (has_opening || first < Some(month)) && (has_closing || last > Some(month))
                || account.counted.contains(&span)
        };
        let is_whole = |month: &Date| span.holds(*month) && span.holds(month.last_of_month());
        let mut empty =
            span.months().filter(|month| is_whole(month) && !active.contains(month) && !is_vouched(month));
        if let Some(from) = empty.next() {
            faults.push(Fault::doubt(between(
                &say.months_empty,
                from,
                empty.last().unwrap_or(from).last_of_month(),
            )));
        }
    }
    faults
}
