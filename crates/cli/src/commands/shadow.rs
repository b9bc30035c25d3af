//! A candidate beside the live version, or against the workbook of the manual process.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use countersign::RunId;
use countersign::shadow::{Against, Agreement, Cell, DetailedRound, RoundView, Tally, Verdict};

use super::Desk;
use crate::Exit;
use crate::identity::User;
use crate::output::{name_of, table};

/// The JSON has them all.
const MOST_ROUNDS_SHOWN: usize = 20;
const MOST_CELLS_SHOWN: usize = 200;

#[derive(Debug, Args)]
pub(crate) struct Shadow {
    /// The name of a pack that has a candidate
    pack: String,
    /// Show what this run's rounds found
    run: Option<RunId>,
    /// Compare what the candidate makes of RUN with these figures, worked out by hand, and record a round
    #[arg(long, value_name = "FILE", requires = "run")]
    workbook: Option<PathBuf>,
    /// Also compare again the runs whose rounds are incomplete
    #[arg(long, conflicts_with = "workbook")]
    retry: bool,
    #[command(flatten)]
    user: User,
}

impl Desk {
    pub(super) async fn shadow(&self, Shadow { pack, run, workbook, retry, user }: Shadow) -> Result<Exit> {
        let home = &self.home;
        if let Some((run, path)) = run.zip(workbook) {
            let round = home.shadow_workbook(&pack, run, &path, &user.actor(home).await?).await?;
            self.output.result(&round, detailed)?;
            return Ok(if round.round.verdict == Verdict::Clean { Exit::Done } else { Exit::Fault });
        }
        if retry { home.retry_shadow(&pack).await } else { home.catch_up_shadow(&pack).await }?;
        let Some(run) = run else {
            self.output.result(&home.shadow_agreement(&pack)?, |it| agreement(it, home.command()))?;
            return Ok(Exit::Done);
        };
        let rounds = home.shadow_rounds_of(&pack, run)?;
        if rounds.is_empty() {
            self.output.message(format_args!(
                "Run {run} has no round. Only runs of the live version since the proposal get one by themselves."
            ));
        }
        rounds.iter().try_for_each(|round| self.output.result(round, detailed))?;
        Ok(Exit::Done)
    }
}

fn agreement(agreement: &Agreement, command: &str) -> String {
    let Agreement { pack, candidate, live, since, beside_live, against_workbooks, .. } = agreement;
    let standing = since.map_or("released".into(), |since| format!("in shadow since {since:.0}"));
    let beside = match live {
        Some(live) => tally(&format!("Beside {live:.12}"), beside_live),
        None => "There is no live version to run beside.\n".into(),
    };
    let mut text = format!("{pack} {candidate:.12}, {standing}\n\n{beside}\n");
    text += &tally("Against workbooks", against_workbooks);
    if [beside_live, against_workbooks].iter().any(|it| it.differs + it.incomplete > 0) {
        text += &format!("\nTo see what a round found: {command} release shadow {pack} RUN\n");
    }
    text
}

fn tally(title: &str, tally: &Tally) -> String {
    let Tally { streak, clean, differs, incomplete, empty, rounds } = tally;
    if rounds.is_empty() {
        return format!("{title}: no rounds yet\n");
    }
    let earlier = rounds.len().saturating_sub(MOST_ROUNDS_SHOWN);
    let row =
        |it: &RoundView| vec![it.run.to_string(), format!("{:.0}", it.at), name_of(&it.verdict), extent(it)];
    format!(
        "{title}: {streak} clean in a row (in all: clean {clean}, differs {differs}, incomplete {incomplete}, empty {empty})\n{}{}",
        if earlier > 0 { format!("  ... {earlier} earlier\n") } else { String::new() },
        table(rounds.iter().skip(earlier).map(row), "  ")
    )
}

fn extent(&RoundView { compared, differing, repeat, .. }: &RoundView) -> String {
    let differing = if differing > 0 { format!(", {differing} different") } else { String::new() };
    format!("{compared} compared{differing}{}", if repeat { "; counted before" } else { "" })
}

fn detailed(DetailedRound { round, details }: &DetailedRound) -> String {
    let against = match (round.against, &details.workbook) {
        (Against::Workbook, Some(file)) => format!("against {}", file.name),
        _ => "beside the live version".into(),
    };
    let mut text = format!("Run {}, {against}: {} ({})\n", round.run, name_of(&round.verdict), extent(round));
    text += &super::impact::changes(&details.changes);
    if !details.cells.is_empty() {
        let heading =
            ["cell", "result", "candidate", "workbook", "difference", "at"].map(String::from).into();
        let shown = details.cells.iter().take(MOST_CELLS_SHOWN).map(cell);
        text += &table([heading].into_iter().chain(shown), "  ");
    }
    let more = details.cells.len().checked_sub(MOST_CELLS_SHOWN).filter(|more| *more > 0);
    text.extend(more.map(|more| format!("  ... and {more} more, which --json lists\n")));
    text.extend(details.lacks.iter().map(|lack| format!("  {lack}\n")));
    text.extend(details.obstacle.iter().map(|obstacle| format!("  {obstacle}\n")));
    let spent =
        details.spent.iter().map(|(meter, amount)| format!("{} {}", meter.name(), amount.normalize()));
    let spent = spent.collect::<Vec<_>>().join(", ");
    text.extend((!spent.is_empty()).then(|| format!("  Used of models: {spent}\n")));
    text
}

fn cell(Cell { key, result, candidate, workbook, difference, places }: &Cell) -> Vec<String> {
    let [candidate, workbook, difference] =
        [candidate.clone(), workbook.clone(), difference.map(|it| it.to_string())]
            .map(|text| text.unwrap_or_else(|| "-".into()));
    vec![key.clone(), name_of(result), candidate, workbook, difference, places.join(", ")]
}
