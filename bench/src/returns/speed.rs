//! Times the real command, from the files to the checked return and its reports in a new home, and DuckDB on the same sums.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use countersign::{Date, Decimal};
use serde_json::{Value as Json, json};

use crate::bank::Bank;

const PERIOD: Date = Date::constant(2024, 12, 31);
const POLL: Duration = Duration::from_millis(5);

#[derive(Debug, clap::Args)]
#[group(id = "speed")]
pub(super) struct Options {
    /// The loans of each bank that is timed. Five million need about 1.3 GB of temporary space
    #[arg(long, value_delimiter = ',', default_value = "500000,5000000")]
    rows: Vec<u64>,
    /// How often each is timed. The middle time is reported
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    /// The `countersign` to time, if not the one beside this program
    #[arg(long, value_name = "PROGRAM")]
    command: Option<PathBuf>,
    /// DuckDB's command, to time beside it
    #[arg(long, value_name = "PROGRAM")]
    duckdb: Option<PathBuf>,
}

struct Timed {
    seconds: f64,
    /// Known only on Linux.
    peak_megabytes: Option<u64>,
    printed: String,
}

pub(super) fn run(pack: &str, options: &Options) -> Result<bool> {
    let beside = env::current_exe()?.with_file_name(format!("countersign{}", env::consts::EXE_SUFFIX));
    let program = options.command.as_ref().unwrap_or(&beside);
    let (mut is_right, mut before) = (true, None);
    for &loans in &options.rows {
        let bank = tempfile::tempdir()?;
        Bank { seed: 1, loans, period: PERIOD, mixed_accounting: false }.write(bank.path())?;
        let ours = middle(options.repeats, || countersign(program, pack, bank.path()))?;
        let theirs = options
            .duckdb
            .as_ref()
            .map(|it| middle(options.repeats, || duckdb(it, bank.path())))
            .transpose()?;
        let run: Json = serde_json::from_str(&ours.printed)?;
        let agrees = theirs.as_ref().map(|theirs| same_totals(&run, &theirs.printed)).transpose()?;
        let red_lines = red_lines(&run)?;
        is_right &= red_lines.is_empty() && agrees != Some(false);
        let line = json!({
            "return": "cn-1104", "loans": loans, "megabytes": fs::metadata(bank.path().join("loans.csv"))?.len() >> 20,
            "seconds": ours.seconds, "peak_megabytes": ours.peak_megabytes, "red_lines": red_lines,
            "times_the_last": before.replace(ours.seconds).map(|before| ours.seconds / before),
            "duckdb": theirs.map(|theirs| json!({
                "seconds": theirs.seconds, "peak_megabytes": theirs.peak_megabytes, "same_totals": agrees,
                "ratio": ours.seconds / theirs.seconds,
            })),
        });
        println!("{line}");
    }
    Ok(is_right)
}

fn countersign(program: &Path, pack: &str, bank: &Path) -> Result<Timed> {
    let scratch = tempfile::tempdir()?;
    let mut command = Command::new(program);
    command.args(["run", pack]).arg(bank).env("COUNTERSIGN_HOME", scratch.path().join("home"));
    command.args([
        "--json",
        "--model",
        "none",
        "--set",
        "return=cn-1104",
        "--set",
        &format!("period={PERIOD}"),
    ]);
    time(command.arg("--out").arg(scratch.path().join("out")))
}

fn duckdb(program: &Path, bank: &Path) -> Result<Timed> {
    let query = concat!("\n", include_str!("sums.sql"));
    time(Command::new(program).args(["-csv", "-noheader", "-c", query]).current_dir(bank))
}

/// The run of middle length, with the highest peak of any.
fn middle(repeats: u8, once: impl Fn() -> Result<Timed>) -> Result<Timed> {
    let mut runs = (0..repeats).map(|_| once()).collect::<Result<Vec<_>>>()?;
    runs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    let peak_megabytes = runs.iter().filter_map(|run| run.peak_megabytes).max();
    Ok(Timed { peak_megabytes, ..runs.swap_remove(runs.len() / 2) })
}

fn time(command: &mut Command) -> Result<Timed> {
    let (name, start) = (command.get_program().display().to_string(), Instant::now());
    let mut child = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot start {name}"))?;
    let mut output = child.stdout.take().context("it has no output")?;
    let reader = thread::spawn(move || {
        let mut printed = String::new();
        output.read_to_string(&mut printed).map(|_| printed)
    });
    let mut peak_megabytes = None;
    while child.try_wait()?.is_none() {
        peak_megabytes = peak_megabytes.max(peak_of(child.id()));
        thread::sleep(POLL);
    }
    let seconds = start.elapsed().as_secs_f64();
    let printed = reader.join().map_err(|_| anyhow!("the output of {name} was lost"))??;
    ensure!(child.wait()?.success(), "{name} failed: {printed}");
    Ok(Timed { seconds, peak_megabytes, printed })
}

/// The kernel keeps the high-water mark, so only a rise in the last few milliseconds can be missed.
fn peak_of(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? >> 10)
}

/// As [`super::red_lines`], from what the command printed.
fn red_lines(run: &Json) -> Result<Vec<&str>> {
    let checks = run.get("checks").and_then(Json::as_array).context("the run has no checks")?;
    let amiss = checks.iter().filter(|check| {
        let result = check.get("result").and_then(Json::as_str);
        check.get("mandatory") == Some(&Json::Bool(true)) && matches!(result, Some("fail" | "not_checked"))
    });
    Ok(amiss.filter_map(|check| check.get("id")?.as_str()).filter(|id| !id.starts_with("explain:")).collect())
}

/// Whether DuckDB's groups add up to our loans and our overdue loans.
fn same_totals(run: &Json, groups: &str) -> Result<bool> {
    let mut is_same = true;
    for (column, key) in ["G11_I:1.A", "G11_I:4.A"].into_iter().enumerate() {
        let ours = run.pointer(&format!("/outputs/exact/{key}")).and_then(Json::as_str).context(key)?;
        let theirs =
            groups.lines().map(|group| group.split(',').nth(column).unwrap_or_default().parse::<Decimal>());
        is_same &= theirs.sum::<Result<Decimal, _>>()? == ours.parse::<Decimal>()? * Decimal::from(10_000);
    }
    Ok(is_same)
}
