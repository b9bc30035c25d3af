//! A run for each row of a table.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use countersign::numeral::Notation;
use countersign::{Case, CheckResult, Conventions, Countersign, DateOrder, Request, Setting, Status, Table};

use super::{Desk, exit_for};
use crate::Exit;

#[derive(Debug, Args)]
#[command(next_help_heading = "For a table")]
pub(crate) struct Columns {
    /// Take an input from the column with this heading
    #[arg(long, value_name = "FIELD=COLUMN")]
    map: Vec<Setting>,
    /// The order of day and month, for a column that does not show it
    #[arg(long)]
    dates: Option<Dates>,
    /// The mark before the decimals, for a column that does not show it
    #[arg(long)]
    decimals: Option<Decimals>,
    /// Write every row's reports at once, and not only when someone acts on its run
    #[arg(long)]
    each_report: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Dates {
    Dmy,
    Mdy,
    Ymd,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Decimals {
    Point,
    Comma,
}

/// What came of one row.
struct Done {
    status: Status,
    exit: Exit,
    /// Its line of output.
    line: serde_json::Result<String>,
    error: Option<String>,
}

impl Columns {
    pub(super) fn are_given(&self) -> bool {
        !self.map.is_empty() || self.dates.is_some() || self.decimals.is_some()
    }

    fn of(self, path: PathBuf) -> Table {
        let dates = self.dates.map(|dates| match dates {
            Dates::Dmy => DateOrder::DayFirst,
            Dates::Mdy => DateOrder::MonthFirst,
            Dates::Ymd => DateOrder::YearFirst,
        });
        let decimals = self.decimals.map(|decimals| match decimals {
            Decimals::Point => Notation::Point,
            Decimals::Comma => Notation::Comma,
        });
        Table { path, map: self.map, conventions: Conventions { dates, decimals } }
    }
}

impl Desk {
    pub(super) async fn rows(&self, path: PathBuf, columns: Columns, request: Request) -> Result<Exit> {
        let (is_json, publishes) = (self.output.is_json(), columns.each_report);
        let hint = request.pack.overview.as_ref().map_or("", |_| ", and `report` sums them up");
        let rows = self.home.rows(request, &columns.of(path)).await?;
        self.output.message(format_args!("Columns read: {}.", rows.columns.join(", ")));
        for (column, scale) in &rows.scaled {
            self.output.message(format_args!(
                "The table gives {column} in units of {scale}, and it is read in ones."
            ));
        }
        for (column, currency) in &rows.currencies {
            self.output
                .message(format_args!("The table gives {column} in {currency}, and it is not converted."));
        }
        rows.left_out.iter().for_each(|cause| self.output.message(format_args!("Left out: {cause}.")));

        let mut working = rows
            .work(self.home.clone(), move |home, name, case| Done::of(home, name, &case, is_json, publishes));
        let (mut counts, mut worst) = (BTreeMap::new(), Exit::Done);
        while let Some((name, done)) = working.next().await {
            let (exit, status) = match done {
                Ok(Done { status, exit, line, error }) => {
                    self.output.line(&line?)?;
                    error
                        .iter()
                        .for_each(|error| self.output.message(format_args!("error: {name}: {error}")));
                    if counts.is_empty() && exit == Exit::Usage {
                        return Ok(exit);
                    }
                    (exit, status.name())
                }
                Err(error) if counts.is_empty() && !error.is_about_one_input() => return Err(error.into()),
                Err(error) => {
                    self.output.message(format_args!("error: {name}: {error}"));
                    (Exit::of(&error.into()), "refused")
                }
            };
            *counts.entry(status).or_insert(0_u64) += 1;
            worst = worst.max(exit);
        }
        let counts: Vec<String> = counts.iter().map(|(status, count)| format!("{count} {status}")).collect();
        self.output
            .message(format_args!("Runs: {}. `inbox` lists what they wait for{hint}.", counts.join(", ")));
        Ok(worst)
    }
}

impl Done {
    fn of(home: &Countersign, name: &str, case: &Case, is_json: bool, publishes: bool) -> Self {
        let unpublished = publishes.then(|| home.publish(case, None).err()).flatten();
        Self {
            status: case.run.status(),
            exit: if unpublished.is_some() { Exit::Fault } else { exit_for(case) },
            line: if is_json { serde_json::to_string(&home.view(case)) } else { Ok(summary(name, case)) },
            error: case
                .run
                .failure()
                .map(ToString::to_string)
                .or_else(|| unpublished.map(|error| error.to_string())),
        }
    }
}

fn summary(name: &str, case: &Case) -> String {
    let failed = case.run.checks().into_iter().filter(|check| check.result == CheckResult::Fail);
    let failed: String = failed.map(|check| format!("  {}", check.id)).collect();
    let gates = case.run.open_gates().into_iter().map(|open| format!(" for {}", open.gate.role));
    let label = if failed.is_empty() { "" } else { "  failed:" };
    format!("{name}  {}  {}{}{label}{failed}", case.id, case.run.status().name(), gates.collect::<String>())
}
