//! What a changed pack would have made of the home's past runs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use countersign::impact::{Impact, Question};
use countersign::rehearsal::{Change, Need, Subject};
use countersign::{Date, Pack, RunId, Setting, Value};

use super::Desk;
use crate::Exit;
use crate::output::{name_of, table};

/// How much the text shows. The JSON has everything.
const MOST_PATHS: usize = 15;
const MOST_RUNS: usize = 20;
const MOST_CHANGES: usize = 8;
const MOST_CHARACTERS: usize = 48;

#[derive(Debug, Args)]
pub(crate) struct ImpactArgs {
    /// The candidate: a folder, or a pack's name
    pub pack: String,
    /// Try this value of a parameter, as if the candidate had it
    #[arg(long = "param", value_name = "NAME=VALUE")]
    params: Vec<Setting>,
    /// Only the runs that were started on or after this day
    #[arg(long, value_name = "DATE", value_parser = crate::arguments::date)]
    since: Option<Date>,
    /// Try the runs of this pack [default: the candidate's name, or else the pack that it extends]
    #[arg(long, value_name = "NAME")]
    runs_of: Option<String>,
    /// Work out every step again, and not only those that the change reaches
    #[arg(long)]
    thorough: bool,
}

impl Desk {
    pub(super) async fn impact(&self, candidate: Arc<Pack>, arguments: ImpactArgs) -> Result<Exit> {
        let ImpactArgs { params, since, runs_of, thorough, .. } = arguments;
        let impact = self
            .home
            .impact(Question { params, since, runs_of, thorough, ..Question::new(candidate) })
            .await?;
        self.output.result(&impact, |impact| self.impact_text(impact))?;
        Ok(Exit::Done)
    }

    pub(super) fn impact_text(&self, impact: &Impact) -> String {
        if impact.runs == 0 {
            return format!(
                "This home has no runs of `{}` to try, so nothing is known of the change.",
                impact.pack
            );
        }
        let mut text = counts(impact) + &by_path(impact);
        let flipped = impact.flipped.iter().map(|it| (it.run, changes(&it.changes)));
        let undecided = impact.undecided.iter().map(|it| {
            let lacks = table(it.lacks.iter().take(MOST_CHANGES).map(|lack| vec![lack.to_string()]), "    ");
            (it.run, lacks + &changes(&it.changes))
        });
        let incomparable = impact
            .incomparable
            .iter()
            .map(|it| (it.run, format!("    {}: {}\n", name_of(&it.cause), it.detail)));
        text += &self.section("Flipped", flipped);
        text += &self.section("Undecided", undecided);
        text + &self.section("Not comparable", incomparable)
    }

    fn section(&self, heading: &str, runs: impl ExactSizeIterator<Item = (RunId, String)>) -> String {
        let count = runs.len();
        let shown = runs.take(MOST_RUNS).map(|(run, lines)| format!("  {}\n{lines}", self.titled(run)));
        if count == 0 {
            String::new()
        } else {
            format!("\n{heading}\n{}{}", shown.collect::<String>(), more(count, MOST_RUNS, "  "))
        }
    }

    /// The run's id, and its pack's label for it.
    fn titled(&self, run: RunId) -> String {
        let label = self.home.show(run).map(|case| case.run.label()).unwrap_or_default();
        let label: Vec<String> = label.iter().filter_map(Value::to_text).collect();
        format!("{run}  {}", label.join(" · ").replace('\n', " ")).trim_end().into()
    }
}

fn counts(impact: &Impact) -> String {
    let needs_model =
        impact.undecided.iter().filter(|it| it.lacks.iter().any(|lack| lack.need == Need::ModelCall)).count();
    let rows = [
        (impact.flipped.len().to_string(), "flipped"),
        (impact.unchanged.to_string(), "unchanged"),
        (needs_model.to_string(), "undecided: need a new model call"),
        ((impact.undecided.len() - needs_model).to_string(), "undecided: need another reply from outside"),
        (impact.incomparable.len().to_string(), "not comparable"),
    ];
    let rows = rows.into_iter().map(|(count, what)| vec![count, what.into()]);
    format!("Past runs of `{}`: {}\n{}", impact.pack, impact.runs, table(rows, "  "))
}

/// How many flipped runs each path changes in, with the change itself where it is the same in all of them.
fn by_path(impact: &Impact) -> String {
    let mut paths = HashMap::<(Subject, &str), (usize, Vec<&Change>)>::new();
    for change in impact.flipped.iter().flat_map(|run| &run.changes) {
        let place = paths.len();
        paths.entry((change.subject, &change.path)).or_insert_with(|| (place, Vec::new())).1.push(change);
    }
    let mut paths: Vec<_> = paths.into_values().collect();
    paths.sort_by_key(|(place, changes)| (Reverse(changes.len()), *place));
    let rows = paths.iter().filter_map(|(_, changes)| {
        let first = changes.first()?;
        let is_uniform = changes.iter().all(|it| (&it.from, &it.to) == (&first.from, &first.to));
        let movement = if is_uniform { movement(first) } else { "varies".into() };
        Some((
            first.subject,
            vec![changes.len().to_string(), name_of(&first.subject), first.path.clone(), movement],
        ))
    });
    let rows = some_of_each(rows, MOST_PATHS, "  ");
    if rows.is_empty() { rows } else { format!("\nWhat changes, and in how many runs\n{rows}") }
}

pub(super) fn changes(changes: &[Change]) -> String {
    some_of_each(changes.iter().map(|change| (change.subject, change_row(change))), MOST_CHANGES, "    ")
}

pub(super) fn change_row(change: &Change) -> Vec<String> {
    vec![name_of(&change.subject), change.path.clone(), movement(change), through(change)]
}

/// The first rows of each subject, so that a hundred checks do not push out the cells or the gates.
fn some_of_each(rows: impl Iterator<Item = (Subject, Vec<String>)>, most: usize, indent: &str) -> String {
    let mut counts = HashMap::<Subject, usize>::new();
    let is_shown = |(subject, _): &(Subject, _)| {
        *counts.entry(*subject).and_modify(|count| *count += 1).or_insert(1) <= most
    };
    let shown: Vec<_> = rows.filter(is_shown).map(|(_, row)| row).collect();
    let more = more(counts.values().sum(), shown.len(), indent);
    table(shown, indent) + &more
}

fn movement(change: &Change) -> String {
    let [from, to] = [&change.from, &change.to].map(|side| {
        let side = side.as_deref().unwrap_or("none");
        let cut = if side.chars().count() > MOST_CHARACTERS { "…" } else { "" };
        side.chars().take(MOST_CHARACTERS).chain(cut.chars()).collect::<String>()
    });
    format!("{from} → {to}")
}

fn through(change: &Change) -> String {
    let mut text = change.step.iter().chain(&change.rule).cloned().collect::<Vec<_>>().join(": ");
    if !change.params.is_empty() {
        write!(text, " ({})", change.params.join(", ")).ok();
    }
    text
}

fn more(count: usize, shown: usize, indent: &str) -> String {
    if count > shown {
        format!("{indent}and {} more, which --json lists\n", count - shown)
    } else {
        String::new()
    }
}
