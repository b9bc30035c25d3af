//! `release canary`: trying a prompt, a model or a tool version on a share of live runs.

use anyhow::Result;
use clap::Subcommand;
use countersign::canary::{CanaryRequest, CanaryStatus, CanaryView, PlanView, SideCounts, Swap};
use countersign::{Decimal, Language, OrderOutcome, numeral};
use serde_json::json;

use crate::Exit;
use crate::commands::Desk;
use crate::identity::Author;
use crate::output::table;

#[derive(Debug, Subcommand)]
pub(crate) enum CanaryCommand {
    /// Order a canary, or a new share for the one in force. It takes two people
    Start {
        /// The version with the new prompts or tool versions, or the pack's name to try only a model
        pack: String,
        /// The share of runs that get them
        #[arg(long, value_name = "1-100", value_parser = clap::value_parser!(u8).range(1..=100))]
        percent: u8,
        /// The model to try
        #[arg(long, requires = "instead_of")]
        model: Option<String>,
        /// The model that it replaces. Only runs that ask for this one take part
        #[arg(long, value_name = "MODEL", requires = "model")]
        instead_of: Option<String>,
        #[command(flatten)]
        by: Author,
    },
    /// Give the second signature to a canary that `status` lists
    Sign {
        /// The pack's name
        pack: String,
        /// The id that `status` gives it
        id: String,
        #[command(flatten)]
        by: Author,
    },
    /// Show a pack's canary, with its runs, fall-backs and cost beside the pinned side's
    Status {
        /// The pack's name
        pack: String,
    },
    /// End a pack's canary. It takes one person
    End {
        /// The pack's name
        pack: String,
        #[command(flatten)]
        by: Author,
    },
}

impl Desk {
    pub(super) async fn canary(&self, command: CanaryCommand) -> Result<Exit> {
        let home = &self.home;
        match command {
            CanaryCommand::Start { pack, percent, model, instead_of, by } => {
                let candidate = home.load_pack(&pack)?;
                let (pack, model) = (candidate.id.name.clone(), instead_of.zip(model));
                let model = model.map(|(from, to)| Swap { from, to });
                let request =
                    CanaryRequest { pack: pack.clone(), candidate: Some(candidate), model, percent };
                let outcome = home.start_canary(request, &by.user.signer(home).await?, by.reason).await?;
                self.canary_ordered(&pack, outcome)
            }
            CanaryCommand::Sign { pack, id, by } => {
                let outcome = home.second_canary(&pack, &id, &by.user.signer(home).await?, by.reason).await?;
                self.canary_ordered(&pack, outcome)
            }
            CanaryCommand::Status { pack } => {
                self.output.result(&home.canary(&pack)?, |status| summary(status, home.command()))?;
                Ok(Exit::Done)
            }
            CanaryCommand::End { pack, by } => {
                home.end_canary(&pack, &by.user.signer(home).await?, by.reason).await?;
                self.ordered(OrderOutcome::Done, format!("New runs of `{pack}` get the pinned version."))
            }
        }
    }

    fn canary_ordered(&self, pack: &str, outcome: OrderOutcome) -> Result<Exit> {
        let status = self.home.canary(pack)?;
        let result =
            json!({"outcome": outcome, "pack": pack, "canary": status.canary, "pending": status.pending});
        self.output.result(&result, |_| summary(&status, self.home.command()))?;
        Ok(Exit::Done)
    }
}

fn summary(CanaryStatus { pack, canary, pending }: &CanaryStatus, command: &str) -> String {
    let pending = pending.iter().map(|it| {
        format!(
            "{} has signed this, and it waits for a second person:\n{}  {command} release canary sign {pack} {} --as NAME\n",
            it.by,
            plan(&it.plan),
            it.plan.id
        )
    });
    let latest =
        canary.as_ref().map_or_else(|| format!("`{pack}` has had no canary.\n"), |it| latest(pack, it));
    [latest].into_iter().chain(pending).collect::<Vec<_>>().join("\n")
}

fn latest(pack: &str, view: &CanaryView) -> String {
    let CanaryView { number, signers: [first, second], since, canary, pinned, .. } = view;
    let state = match &view.ended {
        Some(ending) if ending.by_release => format!("was ended by a release at {:.0}", ending.at),
        Some(ending) => format!("was ended by {} at {:.0}", ending.by, ending.at),
        None if view.in_force => "is in force".into(),
        None => "takes no runs, since an upgrade replaced its version".into(),
    };
    let headings = ["", "Runs", "Fell back", "Failed", "Corrected", "Rejected", "Cost", "Per run"];
    let sides = [headings.map(String::from).to_vec(), side("Canary", canary), side("Pinned", pinned)];
    format!(
        "Canary {number} of {pack} {state}. It began at {since:.0}, and is signed by {first} and {second}.\n{}\n{}",
        plan(&view.plan),
        table(sides, "  ")
    )
}

fn plan(plan: &PlanView) -> String {
    let changes = plan.changes.iter().map(|change| format!("    {}\n", change.wording().get(Language::En)));
    let source =
        plan.candidate.as_ref().map(|digest| format!(", from version {digest:.12}")).unwrap_or_default();
    format!("  For {}% of runs{source}:\n{}", plan.percent, changes.collect::<String>())
}

fn side(name: &str, counts: &SideCounts) -> Vec<String> {
    let SideCounts { runs, fell_back, failed, corrected, rejected, usd, usd_per_run } = *counts;
    let dollars = |usd: Option<Decimal>| match usd {
        _ if runs == 0 => "-".into(),
        Some(usd) => format!("${}", numeral::format(usd, Some(4))),
        None => "price unknown".into(),
    };
    let numbers = [runs, fell_back, failed, corrected, rejected].map(|count| count.to_string());
    [name.into()].into_iter().chain(numbers).chain([usd, usd_per_run].map(dollars)).collect()
}
