//! G01 and G03, account by account.

use std::collections::HashMap;

use anyhow::{Context, Result};
use countersign::Decimal;

use super::{Cells, Month, Row, numbered, rows};

const ASSETS: &str = "1 2 3 4 5 6 7 8 10 11 12 13 14 17 18 19 20 21 22 23 -24";
const LIABILITIES: &str = "26 27 28 29 30 31 32 33 34 36 37 38 40 41 43 44 46 47 48";
const EQUITY: &str = "52 53 66 65 54 55 56 57";
const BONDS: &str = "12.1a 12.1b 12.1c 12.1d 12.1e";

pub(super) fn add_balance_sheet(month: &Month, cells: &mut Cells) -> Result<()> {
    let mapping = rows(month.folder, "account_mapping")?;
    let mut entries = Vec::new();
    let mut nets = HashMap::<&str, Decimal>::new();
    for balance in month.rows_in_scope("trial_balance")? {
        let account = mapping.iter().find(|account| account.text("account") == balance.text("account"));
        let account = account.context("an account is not mapped")?;
        let debit = (balance.number("debit")? - balance.number("credit")?) * month.rate(&balance)?;
        *nets.entry(account.text("item")).or_default() += debit;
        entries.push((balance, account, debit));
    }
    for (balance, account, debit) in entries {
        let row = match account.text("item") {
            "off_balance" => continue,
            net if net.starts_with("net_") && nets.get(net).is_some_and(|net| *net < Decimal::ZERO) => "47",
            net if net.starts_with("net_") => "23",
            "45" if !month.is_2024() => "47",
            row => row,
        };
        add_entry(month, row, (&balance, account, debit), cells)?;
    }
    add_totals(month, cells);
    Ok(())
}

fn add_entry(month: &Month, row: &str, entry: (&Row, &Row, Decimal), cells: &mut Cells) -> Result<()> {
    let (balance, account, debit) = entry;
    let number: u32 = row.split('.').next().unwrap_or(row).parse()?;
    let (is_asset, memo) = (number <= 24, account.text("memo"));
    let yuan = if is_asset { debit } else { -debit };
    let mut add = |row: &str, yuan| cells.add("G01", row, "C", yuan);
    if number >= 50 {
        let is_historical = !balance.text("historical_yuan").is_empty();
        let kept = if is_historical { balance.number("historical_yuan")? } else { yuan };
        add(row, kept);
        add("65", yuan - kept);
        return Ok(());
    }
    let is_left_out = month.is_2024() && month.reading.trading_bonds_left_out && memo == "trading_book";
    add(if is_left_out { "12.1" } else { row }, if matches!(number, 16 | 24) { -yuan } else { yuan });
    if matches!(number, 13 | 31) {
        let kind =
            ["bonds", "bills", "loans", "other"].iter().position(|it| *it == account.text("instrument"));
        add(&format!("{number}.9.{}", kind.context("a repo has no instrument")? + 1), yuan);
    }
    if account.text("bears_interest") == "Y" {
        add(if is_asset { "63" } else { "64" }, yuan);
    }
    let units = [("overseas_branch", 'a'), ("domestic_subsidiary", 'b'), ("overseas_subsidiary", 'c')];
    if let Some((_, letter)) = units.into_iter().find(|(unit, _)| *unit == balance.text("unit")) {
        add(&format!("{}{letter}", if is_asset { 25 } else { 49 }), yuan);
    }
    match memo {
        "deposits" => add("61", yuan),
        "loans" => add("62", yuan),
        "gold_to_institutions" if month.is_2024() => add("65.1", yuan),
        "gold_to_companies" if month.is_2024() => add("65.2", yuan),
        "gold_to_others" if month.is_2024() => add("65.3", yuan),
        "gold_borrowed" if month.is_2024() => add("66g", yuan),
        _ => {}
    }
    Ok(())
}

fn add_totals(month: &Month, cells: &mut Cells) {
    cells.open("G01", "25a 49a 25b 49b 25c 49c", "C");
    let mut total = |row: &str, parts: &str| cells.total("G01", row, "C", parts);
    for (row, count) in
        [("4", 6), ("10", 6), ("13", 8), ("23", 4), ("30", 6), ("31", 8), ("47", 2), ("57", 1)]
    {
        total(row, &numbered(row, count));
    }
    total("12.1", BONDS);
    total("12.3", "12.3.1");
    total("12", "12.1 12.2 12.3");
    total("17", "15 -16");
    total("29", "29.1 29.2 29.3 29.5 29.6");
    if month.is_2024() {
        total(if month.reading.on_lending_within_47 { "47" } else { "49" }, "45");
        total("65g", "65.1 65.2 65.3");
    }
    total("25", ASSETS);
    total("49", LIABILITIES);
    total("59", EQUITY);
    total("60", "49 50 59");
    total("61", "26 27 33 34");
    total("62", "6 7 8 13.7");
}

pub(super) fn add_allowances(month: &Month, cells: &mut Cells) -> Result<()> {
    let dropped =
        ["foreclosed", "fixed_assets", "investment_property", "intangibles", "goodwill", "other_old"];
    let columns = [
        ("A", "opening", 1),
        ("B", "charged", 1),
        ("C", "written_off", -1),
        ("D", "sold", -1),
        ("E", "recovered", 1),
        ("F", "other", 1),
    ];
    for allowance in month.rows_in_scope("allowances")? {
        let kind = allowance.text("kind");
        if month.is_2024() && month.reading.dropped_allowances_left_out && dropped.contains(&kind) {
            continue;
        }
        for row in [if kind == "loans" { "1" } else { "2" }, "3"] {
            for (column, heading, sign) in columns {
                cells.add("G03", row, column, allowance.number(heading)?);
                cells.add("G03", row, "G", allowance.number(heading)? * Decimal::from(sign));
            }
        }
    }
    Ok(())
}
