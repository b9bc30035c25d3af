//! How long `impact` takes over many credit runs, and whether it lists the runs that submitting them again flips.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use countersign::impact::Question;
use countersign::{Countersign, Date, Pack, Person, Request, Run, RunId, Setting, Setup};
use serde_json::json;
use tokio::task::JoinSet;

const IN_FLIGHT: usize = 8;
const TODAY: Date = Date::constant(2026, 6, 30);

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    #[arg(long, default_value_t = 10_000)]
    runs: u64,
    /// Keep the runs in this home, and use those that it has from an earlier time
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    /// The change to try
    #[arg(long, value_name = "NAME=VALUE", default_value = "min_current_ratio=1.2")]
    param: Vec<Setting>,
    /// How many of the runs to submit again with the change, in a scratch home [default: all]
    #[arg(long, value_name = "N")]
    rerun: Option<u64>,
}

pub(crate) async fn run(options: Options) -> Result<ExitCode> {
    let scratch = tempfile::tempdir()?;
    let folder = options.home.clone().unwrap_or_else(|| scratch.path().join("past"));
    let (pack, home) =
        (Setup::default().load_pack("credit")?, Arc::new(Countersign::open(&folder, Setup::default())?));
    let (office, kept) = (
        Office { home: home.clone(), pack: pack.clone(), files: scratch.path() },
        home.runs(None)?.len() as u64,
    );
    ensure!(kept <= options.runs, "{} has {kept} runs already", folder.display());
    if kept < options.runs {
        office.submit(options.runs, &[], |_, _| ()).await?;
    }

    let began = Instant::now();
    let impact =
        home.impact(Question { params: options.param.clone(), ..Question::new(pack.clone()) }).await?;
    let seconds = began.elapsed().as_secs_f64();

    let rerun = options.rerun.unwrap_or(options.runs).min(options.runs);
    let before = office.submit(rerun, &[], |id, run| (id, outcome(run))).await?;
    let again = Office {
        home: Arc::new(Countersign::open(&scratch.path().join("again"), Setup::default())?),
        ..office
    };
    let began = Instant::now();
    let after = again.submit(rerun, &options.param, |_, run| outcome(run)).await?;
    let rerun_seconds = began.elapsed().as_secs_f64();

    let listed: BTreeSet<RunId> = impact.flipped.iter().map(|flipped| flipped.run).collect();
    let verdicts: Vec<_> =
        before.iter().zip(&after).map(|((id, was), is)| (listed.contains(id), was != is)).collect();
    let count = |wanted| verdicts.iter().filter(|verdict| **verdict == wanted).count();
    let (missed, wrongly_listed) = (count((false, true)), count((true, false)));
    let line = json!({
        "runs": impact.runs, "seconds": seconds, "flipped": impact.flipped.len(), "unchanged": impact.unchanged,
        "undecided": impact.undecided.len(), "incomparable": impact.incomparable.len(),
        "rehearsed_whole": impact.rehearsed_whole, "stored_bytes": home.stored_bytes()?,
        "rerun": rerun, "rerun_seconds": rerun_seconds, "flipped_by_rerun": count((true, true)) + missed,
        "missed": missed, "wrongly_listed": wrongly_listed,
    });
    println!("{line}");
    Ok(if missed + wrongly_listed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What a reader of the run would see change, found without the comparison that `impact` uses.
fn outcome(run: &Run) -> countersign::Digest {
    let mut outputs = run.outputs();
    outputs.retain(|name, _| !["params", "basis"].contains(&name.as_str()));
    let checks: Vec<_> = run.checks().into_iter().map(|check| (check.id, check.result)).collect();
    let gates: Vec<_> = run.open_gates().into_iter().map(|open| open.instance.slot).collect();
    countersign::Digest::of_json(&(countersign::Value::from(outputs).bare().to_json(), checks, gates))
}

struct Office<'f> {
    home: Arc<Countersign>,
    pack: Arc<Pack>,
    files: &'f Path,
}

impl Office<'_> {
    /// Runs the first so many borrowers. One that the home has run already is only loaded.
    async fn submit<T: Send + 'static>(
        &self,
        count: u64,
        params: &[Setting],
        keep: fn(RunId, &Run) -> T,
    ) -> Result<Vec<T>> {
        let (mut running, mut done, mut numbers) = (JoinSet::new(), Vec::new(), 0..count);
        loop {
            for number in numbers.by_ref().take(IN_FLIGHT - running.len()) {
                let (home, path) = (self.home.clone(), self.files.join(format!("borrower-{number}.csv")));
                fs::write(&path, statements(number))?;
                let request = Request {
                    paths: vec![path],
                    params: params.to_vec(),
                    key: Some(number.to_string()),
                    today: TODAY,
                    ..Request::new(self.pack.clone(), Person::unauthenticated("analyst"))
                };
                running.spawn(async move {
                    home.submit(request).await.map(|case| (number, keep(case.id, &case.run)))
                });
            }
            let Some(joined) = running.join_next().await else { break };
            done.push(joined?.context("a run was refused")?);
        }
        done.sort_by_key(|(number, _)| *number);
        Ok(done.into_iter().map(|(_, kept)| kept).collect())
    }
}

/// Two years of a fictional company's three statements. They tie out, except for one company in fifty.
fn statements(number: u64) -> String {
    let mut random = fastrand::Rng::with_seed(number);
    let mut draw = |least: i64, most: i64| [random.i64(least..=most), random.i64(least..=most)];
    let plus = |[a, b]: [i64; 2], [c, d]: [i64; 2]| [a + c, b + d];
    let less = |[a, b]: [i64; 2], [c, d]: [i64; 2]| [a - c, b - d];
    let (cash, receivables, stock, plant) =
        (draw(500, 3_000), draw(1_500, 4_000), draw(1_000, 3_500), draw(3_000, 9_000));
    let (borrowings, payables, long_debt) = (draw(300, 2_500), draw(1_500, 5_000), draw(500, 4_500));
    let (revenue, gross, overheads) = (draw(16_000, 24_000), draw(2_000, 4_500), draw(900, 2_400));
    let (interest, tax, depreciation, working) =
        (draw(80, 450), draw(0, 300), draw(200, 800), draw(-900, 500));
    let (current, owed) = (plus(plus(cash, receivables), stock), plus(borrowings, payables));
    let (assets, liabilities, operating) =
        (plus(current, plant), plus(owed, long_debt), less(gross, overheads));
    let (pretax, gap) = (less(operating, interest), [if number % 50 == 49 { 70 } else { 0 }, 0]);
    let profit = less(pretax, tax);
    let section = |title: &str, period: &str, rows: &[(&str, [i64; 2])]| {
        let rows: String =
            rows.iter().map(|(label, [now, before])| format!("{label},{now},{before}\n")).collect();
        format!(
            "\nFictional Company {number} Inc.\nConsolidated {title}\n(in thousands of US dollars)\n\
             ,\"{period}December 31, 2025\",\"{period}December 31, 2024\"\n{rows}"
        )
    };
    let balances = [
        ("Cash and cash equivalents", cash),
        ("Accounts receivable", receivables),
        ("Inventories", stock),
        ("Total current assets", current),
        ("Property plant and equipment", plant),
        ("Total assets", assets),
        ("Short-term borrowings", borrowings),
        ("Accounts payable", payables),
        ("Total current liabilities", owed),
        ("Long-term debt", long_debt),
        ("Total liabilities", liabilities),
        ("Total equity", less(less(assets, liabilities), gap)),
    ];
    let income = [
        ("Revenue", revenue),
        ("Cost of sales", less(revenue, gross)),
        ("Gross profit", gross),
        ("Administrative expenses", overheads),
        ("Operating income", operating),
        ("Interest expense", interest),
        ("Income before income taxes", pretax),
        ("Income tax expense", tax),
        ("Net income", profit),
    ];
    let flows = [
        ("Net income", profit),
        ("Depreciation and amortization", depreciation),
        ("Changes in working capital", working),
        ("Net cash provided by operating activities", plus(plus(profit, depreciation), working)),
    ];
    section("Balance Sheets", "", &balances)
        + &section("Statements of Income", "Year ended ", &income)
        + &section("Statements of Cash Flows", "Year ended ", &flows)
}
