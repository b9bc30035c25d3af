//! The books around the loans. They balance for each unit in each currency.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;

use super::chart::{self, ACCOUNTS, CAPITAL, DEPOSITS, LOAN_ALLOWANCE, OFF_BALANCE, OTHER_ALLOWANCES};
use super::{Bank, Cents, Field, table};

/// Each kind, the account that holds it, and its usual size for 10,000 of loans. What is at fair value has no account.
const ALLOWANCES: [(&str, Option<&str>, i64); 6] = [
    ("loans", Some(LOAN_ALLOWANCE), 700),
    ("amortised_cost", Some(OTHER_ALLOWANCES), 20),
    ("fair_value", None, 5),
    ("other_new", Some(OTHER_ALLOWANCES), 4),
    ("bad_debts", Some(OTHER_ALLOWANCES), 3),
    ("foreclosed", None, 2),
];
const UNDER_THE_NEW_STANDARD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Booking {
    pub unit: &'static str,
    pub currency: &'static str,
    pub account: &'static str,
}

/// In hundredths, and positive for a debit.
pub(super) type Balances = BTreeMap<Booking, i64>;

pub(super) fn write(bank: Bank, random: &mut Rng, mut balances: Balances, folder: &Path) -> Result<()> {
    table(folder, "account_mapping", chart::HEADINGS, |out| {
        Ok(ACCOUNTS.iter().try_for_each(|(account, mapping, _)| writeln!(out, "{account},{mapping}"))?)
    })?;
    let lent = totals(&balances);
    for (&(unit, currency), &loans) in &lent {
        // Only the main books use every account.
        let is_main = (unit, currency) == ("domestic", "CNY");
        for &(account, _, size) in ACCOUNTS.iter().filter(|(.., size)| *size != 0) {
            if is_main || account == CAPITAL || random.u8(..12) == 0 {
                *balances.entry(Booking { unit, currency, account }).or_default() +=
                    about(loans, size, random);
            }
        }
    }
    let headings = "data_date,unit,kind,opening,charged,written_off,sold,recovered,other,closing";
    table(folder, "allowances", headings, |out| {
        let kinds = if bank.mixed_accounting { ALLOWANCES.len() } else { UNDER_THE_NEW_STANDARD };
        for (&(unit, currency), &loans) in lent.iter().filter(|((_, currency), _)| *currency == "CNY") {
            for (kind, account, size) in ALLOWANCES.into_iter().take(kinds) {
                let closing = about(loans, size, random);
                writeln!(out, "{},{unit},{kind},{}", bank.period, movements(closing, random))?;
                if let Some(account) = account {
                    *balances.entry(Booking { unit, currency, account }).or_default() -= closing;
                }
            }
        }
        Ok(())
    })?;
    for ((unit, currency), excess) in totals(&balances) {
        balances.insert(Booking { unit, currency, account: DEPOSITS }, -excess);
    }
    table(folder, "trial_balance", "data_date,unit,account,currency,debit,credit,historical_yuan", |out| {
        for (Booking { unit, currency, account }, balance) in balances {
            let [debit, credit] =
                [balance >= 0, balance < 0].map(|is| Field(is.then_some(Cents(balance.abs()))));
            let is_equity = currency != "CNY" && account.starts_with('4');
            let historical = Field(is_equity.then(|| Cents(-balance * historical_fen(currency) / 100)));
            writeln!(out, "{},{unit},{account},{currency},{debit},{credit},{historical}", bank.period)?;
        }
        Ok(())
    })
}

/// By unit and currency.
fn totals(balances: &Balances) -> BTreeMap<(&'static str, &'static str), i64> {
    let mut totals = BTreeMap::new();
    for (booking, balance) in balances.iter().filter(|(booking, _)| booking.account != OFF_BALANCE) {
        *totals.entry((booking.unit, booking.currency)).or_default() += balance;
    }
    totals
}

/// Within a fifth of so many parts in 10,000.
fn about(whole: i64, parts: i64, random: &mut Rng) -> i64 {
    whole / 10_000 * parts / 100 * random.i64(80..=120) + parts.signum() * random.i64(0..100)
}

/// From opening to closing.
fn movements(closing: i64, random: &mut Rng) -> String {
    let [charged, written_off, sold, recovered] =
        [3_000, 1_500, 300, 200].map(|parts| about(closing, parts, random));
    let other = about(closing, if random.bool() { 50 } else { -50 }, random);
    let opening = closing - charged + written_off + sold - recovered - other;
    [opening, charged, written_off, sold, recovered, other, closing].map(|it| Cents(it).to_string()).join(",")
}

/// What one unit cost when the capital was paid in, in hundredths of a yuan.
fn historical_fen(currency: &str) -> i64 {
    match currency {
        "JPY" => 6,
        "KRW" => 1,
        "HKD" => 83,
        _ => 683,
    }
}
