//! Screening a file of names against lists, with no run and no home.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countersign::screening::{self, List, Match, Party};
use countersign::{Date, Decimal, Language, Setup};
use serde_json::{Value as Json, json};

use crate::Exit;
use crate::output::{Output, table};

#[derive(Debug, Args)]
pub(crate) struct Screen {
    /// Files or folders: OFAC's CSV files, the UN's XML, or your own lists
    #[arg(long = "list", required = true, num_args = 1.., value_name = "PATH")]
    lists: Vec<PathBuf>,
    /// A name or an identifier on each line
    #[arg(long, value_name = "FILE")]
    names: PathBuf,
    /// The lowest score to report, from 0 to 1 [default: the pack's]
    #[arg(long, value_name = "SCORE")]
    threshold: Option<Decimal>,
    /// The pack whose dictionary and thresholds to use
    #[arg(long, default_value = screening::PACK)]
    pack: String,
}

pub(super) fn screen(setup: &Setup, arguments: &Screen, output: Output) -> Result<Exit> {
    let pack = setup.load_version(&arguments.pack)?;
    let threshold = screening::threshold(&pack, arguments.threshold)?;
    let names = screening::names(arguments.names.clone())?;
    let watchlist = setup.watchlist(&pack, &arguments.lists)?;
    for list in watchlist.lists() {
        introduce(list, jiff::Zoned::now().date(), screening::max_age_days(&pack)?, output);
    }
    let mut matched = 0;
    for name in &names {
        let party = Party::written(name);
        let matches = watchlist.screen(&party, threshold);
        let mut line = json!({"name": name, "matches": matches.iter().map(match_json).collect::<Json>()});
        if let Some(warning) = warning(&party) {
            output.message(format_args!("warning: {name}: {warning}"));
            line.as_object_mut().map(|line| line.insert("warning".into(), warning.into()));
        }
        matched += usize::from(!matches.is_empty());
        if output.is_json() || !matches.is_empty() {
            output.result(&line, |_| format!("{name}\n{}", table(matches.iter().map(match_row), "  ")))?;
        }
    }
    output.message(format_args!("{matched} of {} names match at {threshold} or more.", names.len()));
    Ok(Exit::Done)
}

fn introduce(list: &List, today: Date, max_age_days: Decimal, output: Output) {
    let (name, age_days) = (&list.file.name, list.date.map(|date| (today - date).get_days()));
    let age = age_days.map_or_else(|| "of no stated date".into(), |days| format!("{days} days old"));
    output.message(format_args!("{name}: {} entries, version {}, {age}", list.entries.len(), list.version()));
    if age_days.is_some_and(|days| Decimal::from(days) > max_age_days) {
        output.message(format_args!("warning: {name} is stale: it is more than {max_age_days} days old"));
    }
    if let Some(gap) = &list.gap {
        output.message(format_args!("warning: {}", gap.get(Language::En)));
    }
}

/// Why finding no match would say nothing of this line.
fn warning(party: &Party) -> Option<String> {
    if !party.name.chars().any(char::is_alphanumeric) {
        return Some("it has no letters or digits to screen".into());
    }
    let damaged = party.damaged_identifiers().next()?;
    Some(format!("the check character of {damaged} is wrong, or a spreadsheet has rounded it"))
}

fn match_json(Match { list, entry, matched, basis, score }: &Match) -> Json {
    json!({
        "id": entry.id, "name": entry.name(), "score": f64::from(score.hundredths()) / 100.0,
        "matched": matched, "basis": basis.name(), "list": list.file.name, "list_version": list.version(),
        "details": entry.details,
    })
}

fn match_row(Match { list, entry, matched, score, .. }: &Match) -> Vec<String> {
    let by = if *matched == entry.name() { String::new() } else { format!("by {matched}") };
    vec![score.to_string(), list.file.name.clone(), entry.id.clone(), entry.name().into(), by]
}
