//! What the run keeps of the bank statements.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use countersign_core::{Check, CheckResult, Date, Decimal, Origin, Severity, Slot, Type, Value, Wording};
use countersign_documents::cells::excerpt;

use super::accounts::{self, Account, is_same_number};
use super::entry::{Entry, Fault};
use super::receipts::{Reason, Sieve};
use super::reconcile;
use super::statement::Statement;
use super::tally::{self, Tally};
use super::walk::account_number;
use super::words::BankWords;
use crate::borrower::paper::{Legal, Span};
use crate::borrower::say::{Sentences, said};
use crate::skill::field;
use crate::statements::join;

/// Of each account.
const MOST_FAULTS: usize = 20;
const MOST_FAULTS_IN_REASON: usize = 3;
const MOST_LEFT_OUT: usize = 200;
const STATES: [&str; 3] = ["reconciled", "broken", "unverified"];

/// Whose money is not a customer's.
pub(crate) struct Parties<'a> {
    pub(crate) borrower: Vec<String>,
    pub(crate) owners: Vec<String>,
    /// The borrower's accounts, whatever name they bear. There may be no statement of them.
    pub(crate) accounts: Vec<String>,
    pub(crate) legal: &'a Legal,
}

impl Parties<'_> {
    pub(super) fn role_of(&self, is_payer: impl Fn(&str) -> bool) -> Option<Reason> {
        let among = |names: &[String], reason| names.iter().any(|name| is_payer(name)).then_some(reason);
        among(&self.borrower, Reason::Own).or_else(|| among(&self.owners, Reason::Other))
    }

    fn holds(&self, account: &Account) -> bool {
        let differs = |holder: &String| self.borrower.iter().all(|name| self.legal.differ(name, holder));
        let is_given = |number: &String| {
            self.accounts.iter().filter_map(|it| account_number(it)).any(|it| is_same_number(&it, number))
        };
        self.borrower.is_empty()
            || account.number.as_ref().is_some_and(is_given)
            || !account.holder.as_ref().is_some_and(differs)
    }
}

#[derive(Default)]
struct Month<'a> {
    credits: Tally<'a>,
    left_out: [Decimal; 3],
    is_whole: bool,
}

pub(crate) fn summarise(
    statements: Vec<Statement>,
    parties: &Parties,
    words: &BankWords,
    say: &Sentences,
    slot: &Slot,
) -> (Value, Vec<Check>) {
    let accounts = accounts::gather(statements);
    let (mut shown, mut breaks, mut checks, mut is_reconciled) = (Vec::new(), Vec::new(), Vec::new(), true);
    for (number, account) in (1..).zip(&accounts) {
        let (faults, is_borrowers) = (reconcile::faults(account, say), parties.holds(account));
        is_reconciled &= faults.is_empty() || !is_borrowers;
        shown.push(account_value(account, &faults, is_borrowers, slot));
        breaks.extend(faults.iter().take(MOST_FAULTS).map(|fault| fault_value(account, fault)));
        checks.push(Check { mandatory: is_borrowers, ..check(number, account, &faults, say) });
    }
    let own: Vec<&Account> = accounts.iter().filter(|account| parties.holds(account)).collect();
    let (months, mut left_out) = sift(&own, Sieve::new(&own, parties, &words.receipts));
    let left_out_rows = left_out.len();
    left_out.sort_by_key(|(_, entry, _)| Reverse(entry.change));
    left_out.truncate(MOST_LEFT_OUT);
    left_out.sort_by_key(|(_, entry, _)| entry.date);
    let output = Value::record([
        ("accounts", Value::list(shown)),
        ("reconciled", (is_reconciled && !own.is_empty()).into()),
        ("breaks", Value::list(breaks)),
        ("months", Value::list(months.iter().map(|month| month_value(month, slot)))),
        ("left_out", Value::list(left_out.into_iter().map(left_out_value))),
        ("left_out_rows", left_out_rows.into()),
    ]);
    (output, checks)
}

type Months<'a> = BTreeMap<(Date, Option<&'a str>), Month<'a>>;
type LeftOut<'a> = (&'a Account, &'a Entry, Reason);

fn sift<'a>(own: &[&'a Account], mut sieve: Sieve<'a>) -> (Months<'a>, Vec<LeftOut<'a>>) {
    let (mut months, mut left_out) = (Months::new(), Vec::new());
    for (index, account) in own.iter().enumerate() {
        let currency = account.currency.as_deref();
        for (month, is_whole) in covered(account) {
            months.entry((month, currency)).or_default().is_whole |= is_whole;
        }
        for (entry, amount) in account.movements().filter(|(_, change)| *change > Decimal::ZERO) {
            let month = months.entry((entry.date.first_of_month(), currency)).or_default();
            month.credits.add(entry);
            if let Some(reason) = sieve.reason(index, account, entry, amount) {
                month
                    .left_out
                    .iter_mut()
                    .zip(Reason::ALL)
                    .filter(|(_, own)| *own == reason)
                    .for_each(|(sum, _)| *sum += amount);
                left_out.push((*account, entry, reason));
            }
        }
    }
    (months, left_out)
}

/// A month is whole unless a stated period leaves out some of it. Counting too many can only understate receipts.
fn covered(account: &Account) -> Vec<(Date, bool)> {
    /// A statement may start on a month's first working day, and end on its last.
    const SLACK_DAYS: i8 = 4;
    /// Ten years.
    const MOST_MONTHS: usize = 120;
    let months: BTreeSet<Date> =
        account.spans.iter().flat_map(|(span, _)| span.months().take(MOST_MONTHS)).collect();
    let (first, last) = (account.spans.first(), account.spans.iter().max_by_key(|(span, _)| span.to));
    let starts_late = first.filter(|(span, is_stated)| *is_stated && span.from.day() > SLACK_DAYS);
    let ends_early =
        last.filter(|(span, is_stated)| *is_stated && span.to.days_in_month() - span.to.day() >= SLACK_DAYS);
    let cut = [starts_late.map(|(span, _)| span.from), ends_early.map(|(span, _)| span.to)];
    months
        .into_iter()
        .map(|month| (month, !cut.iter().flatten().any(|day| day.first_of_month() == month)))
        .collect()
}

fn result(faults: &[Fault]) -> CheckResult {
    match faults.iter().map(|fault| fault.is_break).max() {
        None => CheckResult::Pass,
        Some(true) => CheckResult::Fail,
        Some(false) => CheckResult::NotChecked,
    }
}

fn check(number: usize, account: &Account, faults: &[Fault], say: &Sentences) -> Check {
    let mut sentences: Vec<Wording> =
        faults.iter().take(MOST_FAULTS_IN_REASON).map(|it| it.reason.clone()).collect();
    let count = |sentence, count: usize| said(sentence, [("count", count.to_string().into())]);
    match faults.len() {
        0 => sentences.push(count(&say.reconciled, account.movements().count())),
        more if more > MOST_FAULTS_IN_REASON => {
            sentences.push(count(&say.more_faults, more - MOST_FAULTS_IN_REASON))
        }
        _ => {}
    }
    let name = [Some(account.name()), account.currency.as_deref()].into_iter().flatten().collect::<Vec<_>>();
    let title = said(&say.bank_title, [("account", name.join(" ").into())]);
    Check {
        severity: Severity::High,
        basis: Some(say.bank_basis.clone()),
        difference: faults.iter().find_map(|fault| fault.gap),
        origin: faults.iter().find_map(|fault| fault.source.clone()).map(Origin::Read),
        ..Check::new(
            format!("bank.account_{number}"),
            title,
            result(faults),
            join(&sentences, &say.sentence_separator),
        )
    }
}

fn account_value(account: &Account, faults: &[Fault], is_borrowers: bool, slot: &Slot) -> Value {
    let [mut credits, mut debits] = <[Tally; 2]>::default();
    for (entry, change) in account.movements() {
        let side = if change.is_sign_negative() { &mut debits } else { &mut credits };
        side.add(entry);
    }
    let spans = || account.spans.iter().map(|(span, _)| *span);
    let [opening, closing] = tally::balances(&account.entries, slot);
    let [reconciled, broken, unverified] = STATES;
    let state = match result(faults) {
        CheckResult::Pass => reconciled,
        CheckResult::Fail => broken,
        _ => unverified,
    };
    Value::record([
        ("account", account.name().into()),
        field("holder", account.holder.clone()),
        field("currency", account.currency.clone()),
        ("files", Value::list(account.files.iter().map(|name| name.as_str().into()))),
        field("from", spans().map(|Span { from, .. }| from).min()),
        field("to", spans().map(|Span { to, .. }| to).max()),
        ("rows", account.movements().count().into()),
        ("repeated", account.repeated.into()),
        field("opening", opening),
        ("credits", credits.to_value(slot)),
        ("debits", debits.to_value(slot)),
        field("closing", closing),
        ("state", state.into()),
        ("faults", faults.len().into()),
        ("is_borrowers", is_borrowers.into()),
    ])
}

fn fault_value(account: &Account, fault: &Fault) -> Value {
    let fields = [
        ("account", account.name().into()),
        ("reason", fault.reason.clone().into()),
        field("gap", fault.gap),
    ];
    Value { origin: fault.source.clone().map(|source| Origin::Read(source).into()), ..Value::record(fields) }
}

fn month_value(((month, currency), sums): (&(Date, Option<&str>), &Month), slot: &Slot) -> Value {
    let [own, loans, other] = sums.left_out;
    Value::record([
        ("month", (*month).into()),
        field("currency", *currency),
        ("is_whole", sums.is_whole.into()),
        ("credits", sums.credits.to_value(slot)),
        ("own", own.into()),
        ("loans", loans.into()),
        ("other", other.into()),
        ("operating", (sums.credits.sum - own - loans - other).into()),
    ])
}

fn left_out_value((account, entry, reason): LeftOut) -> Value {
    let fields = [
        ("date", entry.date.into()),
        ("account", account.name().into()),
        ("counterparty", excerpt(&entry.counterparty).into()),
        ("description", excerpt(&entry.description).into()),
        field("amount", entry.change),
        ("reason", reason.id().into()),
    ];
    Value::record(fields).with_origin(Origin::Read(entry.source()))
}

pub(crate) fn of_type() -> Type {
    let record = |numbers: &[&str], others: &[(&str, Type)]| {
        let numbers = numbers.iter().map(|name| (*name, Type::Number));
        Type::list(Type::record(others.iter().cloned().chain(numbers)))
    };
    let text = |name| (name, Type::Text);
    let accounts = [
        text("account"),
        text("holder"),
        text("currency"),
        ("files", Type::list(Type::Text)),
        ("from", Type::Date),
        ("to", Type::Date),
        ("state", Type::label(STATES)),
        ("is_borrowers", Type::Boolean),
    ];
    let months = [("month", Type::Date), text("currency"), ("is_whole", Type::Boolean)];
    let reason = ("reason", Type::label(Reason::ALL.map(Reason::id)));
    let left_out = [("date", Type::Date), text("account"), text("counterparty"), text("description"), reason];
    Type::record([
        (
            "accounts",
            record(&["rows", "repeated", "opening", "credits", "debits", "closing", "faults"], &accounts),
        ),
        ("reconciled", Type::Boolean),
        ("breaks", record(&["gap"], &[text("account"), ("reason", Type::wording())])),
        ("months", record(&["credits", "own", "loans", "other", "operating"], &months)),
        ("left_out", record(&["amount"], &left_out)),
        ("left_out_rows", Type::Number),
    ])
}
