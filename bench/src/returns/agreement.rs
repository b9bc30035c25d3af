//! Holds every cell of generated banks against the naive calculation: in both editions, and with the rows in several orders.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use countersign::{Date, Decimal, Run, Value};
use fastrand::Rng;
use rust_decimal::RoundingStrategy::MidpointAwayFromZero;
use serde_json::json;

use super::naive::{self, Reading};
use super::{Desk, red_lines};
use crate::bank::Bank;

/// The reporting date, and how many cells its edition has.
const EDITIONS: [(Date, usize); 2] =
    [(Date::constant(2022, 12, 31), 432), (Date::constant(2024, 12, 31), 438)];

const PROPOSED: Reading = Reading {
    units: Some(&["domestic"]),
    roll_overs_wait_for_arrears: false,
    whole_principal_over_60: false,
    on_lending_within_47: false,
    trading_bonds_left_out: false,
    dropped_allowances_left_out: false,
};

/// The banks take these in turn: the choices in any edition, those of 2024, and what they mean.
const ANSWERS: [(&str, &str, Reading); 3] = [
    ("", "", PROPOSED),
    (
        "scope=consolidated,accounting=mixed,roll_overs=once_late,instalments=whole",
        "on_lending=of_which,repeated_codes=equity,trading_bonds=left_out,dropped_allowances=left_out",
        Reading {
            units: None,
            roll_overs_wait_for_arrears: true,
            whole_principal_over_60: true,
            on_lending_within_47: true,
            trading_bonds_left_out: true,
            dropped_allowances_left_out: true,
        },
    ),
    (
        "scope=legal_entity,accounting=mixed",
        "",
        Reading { units: Some(&["domestic", "overseas_branch"]), ..PROPOSED },
    ),
];

#[derive(Debug, clap::Args)]
#[group(id = "agreement")]
pub(super) struct Options {
    /// How many banks are held against the naive calculation
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u64).range(1..))]
    banks: u64,
    /// The loans of each
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
    loans: u64,
    /// In how many orders each is run
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u64).range(1..))]
    shuffles: u64,
    /// The seed of the first
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) async fn run(desk: &Desk, options: &Options) -> Result<bool> {
    let mut all_agree = true;
    for (number, (choices, of_2024, reading)) in (0..options.banks).zip(ANSWERS.into_iter().cycle()) {
        for (period, count) in EDITIONS {
            let (seed, folder) = (options.seed.wrapping_add(number), desk.path("bank"));
            let mixed_accounting = choices.contains("accounting=mixed");
            Bank { seed, loans: options.loans, period, mixed_accounting }.write(&folder)?;
            let expected = naive::cells(&folder, period, reading)?;
            let choices = if period.year() >= 2024 { [choices, of_2024].join(",") } else { choices.into() };
            let choices = choices.trim_matches(',');
            let settings = Vec::from_iter((!choices.is_empty()).then(|| format!("choices={choices}")));
            let (mut differ, mut blocked, mut random) =
                (BTreeSet::new(), BTreeSet::new(), Rng::with_seed(seed));
            for _ in 0..options.shuffles {
                shuffle(&folder, &mut random)?;
                let run = desk.submit(&[&folder], period, &settings).await?;
                differ.extend(differences(&run, &expected));
                blocked.extend(red_lines(&run));
            }
            fs::remove_dir_all(&folder)?;
            all_agree &= differ.is_empty() && blocked.is_empty() && expected.len() == count;
            let line = json!({
                "return": "cn-1104", "seed": seed, "period": period, "choices": choices, "loans": options.loans,
                "shuffles": options.shuffles, "cells": expected.len(), "differ": differ, "red_lines": blocked,
                "not_zero": expected.values().filter(|cell| !cell.is_zero()).count(),
            });
            println!("{line}");
        }
    }
    Ok(all_agree)
}

/// The cells that one side lacks, or that differ before or after rounding.
fn differences(run: &Run, expected: &BTreeMap<String, Decimal>) -> Vec<String> {
    let outputs = Value::from(run.outputs());
    let (exact, filed) = (outputs.field("exact"), outputs.field("cells"));
    let differs = |key: &&String| {
        let wanted =
            expected.get(*key).map(|cell| (*cell, cell.round_dp_with_strategy(2, MidpointAwayFromZero)));
        wanted.is_none() || wanted != exact.field(key).as_number().zip(filed.field(key).as_number())
    };
    let found = filed.as_record().into_iter().flat_map(|cells| cells.keys());
    found.chain(expected.keys()).filter(differs).cloned().collect()
}

fn shuffle(folder: &Path, random: &mut Rng) -> Result<()> {
    for path in countersign::files_at(folder)? {
        let text = fs::read_to_string(&path)?;
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        random.shuffle(lines.get_mut(1..).unwrap_or_default());
        fs::write(&path, lines.concat())?;
    }
    Ok(())
}
