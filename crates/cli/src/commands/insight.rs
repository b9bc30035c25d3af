//! Looking back: `why`, `stats`, `audit export`, and the masked forms of `show` and `log`.

use std::env;

use anyhow::Result;
use clap::Subcommand;
use countersign::insight::audit::{Destination, Exported};
use countersign::insight::stats::{Share, Stats};
use countersign::{Case, Date, Decimal, Error, RunId, numeral};
use serde_json::Value as Json;

use super::{Desk, exit_for};
use crate::output::{name_of, table};
use crate::{Exit, tree};

#[derive(Debug, Subcommand)]
pub(crate) enum Insight {
    /// Trace a value or a check down to its pages, cells, formulas, models and people
    Why {
        run: RunId,
        /// An output, input, step or check, such as figures.revenue
        path: String,
        /// Put pseudonyms in place of the run's content
        #[arg(long)]
        masked: bool,
    },
    /// Add up what runs have cost, how often they needed a person, and how often people overrode them
    Stats {
        /// Only runs that started on or after this day, in UTC
        #[arg(long, value_name = "DATE", value_parser = crate::arguments::date)]
        since: Option<Date>,
        /// Only runs of this pack
        #[arg(long, value_name = "NAME")]
        pack: Option<String>,
    },
    /// Copy the ledger's events to a folder or bucket
    #[command(subcommand)]
    Audit(Audit),
}

#[derive(Debug, Subcommand)]
pub(crate) enum Audit {
    /// Write the events that are not there yet, as gzipped JSON Lines
    Export {
        #[arg(long, value_name = "DIR|s3://BUCKET/PREFIX")]
        to: String,
        /// Write the content of runs in clear
        #[arg(long)]
        unmasked: bool,
    },
}

impl Desk {
    pub(super) async fn insight(&self, command: Insight) -> Result<Exit> {
        match command {
            Insight::Why { run, path, masked } => {
                let node = if masked { self.home.masked_why(run, &path) } else { self.home.why(run, &path) };
                self.output.result(&node?, tree::draw)?;
            }
            Insight::Stats { since, pack } => {
                self.output.result(&self.home.stats(since, pack.as_deref())?, stats)?
            }
            Insight::Audit(Audit::Export { to, unmasked }) => {
                let destination = Destination::new(&to, |name| env::var(name).ok()).map_err(Error::from)?;
                self.output.result(&self.home.export_audit(&destination, !unmasked).await?, exported)?;
            }
        }
        Ok(Exit::Done)
    }

    pub(super) fn show_masked(&self, case: &Case) -> Result<Exit> {
        self.output.result(&self.home.masked_view(case)?, masked_run)?;
        Ok(exit_for(case))
    }

    pub(super) fn log_masked(&self, id: RunId) -> Result<Exit> {
        let kinds = self.home.history(id)?.into_iter().map(|recorded| recorded.event.kind());
        let lines = self.home.masked_history(id)?;
        let rows = lines.iter().zip(kinds).map(|(line, kind)| {
            let slot = ["step/instance", "superseded/slot", "kept/slot", "run_failed/slot"];
            let slot =
                slot.iter().find_map(|path| line.pointer(&format!("/event/{path}"))).unwrap_or(&Json::Null);
            let item = slot.get("item").map(|_| format!("[{}]", text(slot, "item"))).unwrap_or_default();
            let hash = format!("{:.12}", text(line, "hash"));
            vec![text(line, "sequence"), text(line, "at"), hash, kind.into(), text(slot, "step") + &item]
        });
        if self.output.is_json() {
            self.output.list(&lines, "", |_| Vec::new())?;
        } else {
            self.output.result(&(), |()| table(rows, ""))?;
        }
        Ok(Exit::Done)
    }
}

fn text(object: &Json, key: &str) -> String {
    match object.get(key) {
        None | Some(Json::Null) => String::new(),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

/// It is written from the masked JSON alone, so it can show nothing that the mask has not passed.
fn masked_run(view: &Json) -> String {
    let rows = |list: &str, keys: &[&str]| {
        let items = view.get(list).and_then(Json::as_array).into_iter().flatten();
        table(items.map(|item| keys.iter().map(|key| text(item, key)).collect()), "  ")
    };
    let outputs = view.get("outputs").unwrap_or(&Json::Null);
    let single =
        outputs.as_object().into_iter().flatten().filter(|(_, it)| !it.is_object() && !it.is_array());
    let sections = [
        ("Outputs", table(single.map(|(name, _)| vec![name.clone(), text(outputs, name)]), "  ")),
        ("Checks", rows("checks", &["result", "id", "reason"])),
        ("Gates", rows("gates", &["id", "kind", "role", "reason"])),
        ("Waits", rows("waits", &["step", "reason"])),
    ];
    let heading =
        format!("Run {} of {}, masked: {}\n", text(view, "run"), text(view, "pack"), text(view, "status"));
    heading + &titled(sections)
}

fn titled(sections: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
    sections.map(|(title, rows)| format!("\n{title}\n{rows}")).collect()
}

fn exported(exported: &Exported) -> String {
    let kind = if exported.masked { "masked" } else { "unmasked" };
    match exported.events {
        0 => "There are no new events.".into(),
        events => format!("Exported {events} events, {kind}, to\n  {}", exported.files.join("\n  ")),
    }
}

fn stats(stats: &Stats) -> String {
    let dollars = |usd: Decimal| format!("${}", numeral::format(usd, Some(4)));
    let heading =
        ["pack", "step", "model", "requests", "failed", "tokens", "cost"].map(String::from).to_vec();
    let costs = stats.cost.iter().map(|cost| {
        let spent = &cost.spent;
        let mut usd = spent.usd.map_or_else(|| "price unknown".into(), dollars);
        usd.extend(
            (!spent.reserved_usd.is_zero()).then(|| format!(", {} reserved", dollars(spent.reserved_usd))),
        );
        let counts =
            [spent.requests.to_string(), spent.failed_requests.to_string(), spent.tokens.to_string(), usd];
        [&cost.pack, &cost.step, &cost.model].into_iter().cloned().chain(counts).collect()
    });
    let reasons = stats.reasons.iter().map(|reason| {
        vec![reason.runs.to_string(), reason.pack.clone(), name_of(&reason.need), reason.name.clone()]
    });
    let overrides = [
        ("corrections", stats.overrides.corrections, "runs"),
        (
            "corrections of judged values",
            stats.overrides.judged_corrections,
            "runs that used a model's answer",
        ),
        ("waivers", stats.overrides.waivers, "runs"),
        ("rejections", stats.overrides.rejections, "decisions"),
    ];
    let overrides = overrides.map(|(name, rate, of)| vec![name.into(), share(rate, of)]);
    let sections = [
        ("Reasons, by runs", table(reasons, "  ")),
        ("Overrides", table(overrides, "  ")),
        ("Cost", table((!stats.cost.is_empty()).then_some(heading).into_iter().chain(costs), "  ")),
    ];
    let erased =
        if stats.erased > 0 { format!("Erased, and not counted: {}\n", stats.erased) } else { String::new() };
    format!(
        "Needed a person before signing: {}\n{erased}{}",
        share(stats.needed_person, "runs"),
        titled(sections)
    )
}

fn share(Share { count, of, share }: Share, what: &str) -> String {
    let percent = share.and_then(|share| numeral::percent(share, 1)).map(|percent| format!(" ({percent})"));
    format!("{count} of {of} {what}{}", percent.unwrap_or_default())
}
