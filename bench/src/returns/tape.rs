//! A consumer lender's loan tape, which was never meant for these forms. What it settles must equal its control totals,
//! and the rest must be asked for.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use countersign::{CheckResult, Date, Decimal, GateKind, Run, Value};
use serde_json::json;

use super::Desk;
use super::naive::rows;

const PERIOD: Date = Date::constant(2024, 12, 31);
const MAPPING: &str = include_str!("catalogue-tape.yaml");

pub(super) async fn run(desk: &Desk, folder: &Path) -> Result<bool> {
    let (mapping, rates) = (desk.path("catalogue-tape.yaml"), desk.path("rates.csv"));
    fs::write(&mapping, MAPPING)?;
    // The tape has no date, and so no rate. At par, the cells compare with its totals in dollars.
    fs::write(&rates, format!("data_date,currency,units,rate,quoted_in\n{PERIOD},USD,1,1,CNY\n"))?;
    let mapped = [format!("definitions={}", mapping.display())];

    let mut is_right = true;
    for (given, settings) in [("the folder alone", &[][..]), ("a mapping but no rate", &mapped)] {
        let run = desk.submit(&[folder], PERIOD, settings).await?;
        let (guessed, asked) =
            (settled(&run).into_values().filter(|cell| !cell.is_zero()).count(), asked(&run));
        is_right &= guessed == 0 && asked.is_some();
        println!("{}", json!({"return": "cn-1104", "tape": given, "guessed": guessed, "supply_gate": asked}));
    }

    let run = desk.submit(&[folder, &rates], PERIOD, &mapped).await?;
    let (found, expected, asked) = (settled(&run), expected(folder)?, asked(&run));
    let guessed: Vec<_> = found.keys().filter(|key| !expected.contains_key(*key)).collect();
    let wrong: Vec<_> = expected.keys().filter(|key| found.get(*key) != expected.get(*key)).collect();
    let controls =
        run.checks().into_iter().find(|check| check.id == "data.tape.controls").map(|it| it.result);
    let line = json!({
        "return": "cn-1104", "tape": "a mapping and a rate", "all_loans": found.get("G11_I:1.A"), "controls": controls,
        "settled": found.len(), "guessed": guessed, "wrong": wrong, "supply_gate": asked,
    });
    println!("{line}");
    Ok(is_right
        && guessed.is_empty()
        && wrong.is_empty()
        && asked.is_some()
        && controls == Some(CheckResult::Pass))
}

/// The cells that have a figure, in the tape's own unit.
fn settled(run: &Run) -> BTreeMap<String, Decimal> {
    let exact = Value::from(run.outputs()).field("exact");
    let cells = exact.as_record().into_iter().flatten();
    cells
        .filter_map(|(key, cell)| {
            Some((key.clone(), (cell.as_number()? * Decimal::from(10_000)).normalize()))
        })
        .collect()
}

/// What the supply gate says, if one is open.
fn asked(run: &Run) -> Option<String> {
    let gate =
        run.open_gates().into_iter().map(|open| open.gate).find(|gate| gate.kind == GateKind::Supply)?;
    Some(gate.reason.get(countersign::Language::En).to_owned())
}

/// All that the control totals settle, given that the tape has business loans and late loans of each kind.
fn expected(folder: &Path) -> Result<BTreeMap<String, Decimal>> {
    let (mut business, mut personal) = (Decimal::ZERO, Decimal::ZERO);
    for total in rows(folder, "control_totals")?.iter().filter(|it| it.text("loan_status") != "Charged Off") {
        let sum = if total.text("loan_purpose") == "small_business" { &mut business } else { &mut personal };
        *sum += total.number("balance")?;
    }
    let all = business + personal;
    let totals = [("G01_II:1.A", all), ("G11_I:1.A", all), ("G11_I:2.A", all), ("G11_I:2.21.A", personal)];
    // It has no bills, nothing abroad, and nothing over 120 days late.
    let empty = ["2.22", "2.23", "3", "4.5", "4.6", "4.7"].into_iter();
    let empty =
        empty.flat_map(|row| ('A'..='H').map(move |column| (format!("G11_I:{row}.{column}"), Decimal::ZERO)));
    Ok(totals.into_iter().map(|(key, total)| (key.into(), total)).chain(empty).collect())
}
