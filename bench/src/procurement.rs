//! Batches of purchase requests: what is flagged in real ones, and how fast made-up ones go.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use countersign::{Case, Countersign, Date, Decimal, Pack, Person, Request, Setting, Setup, Table, Value};
use jiff::ToSpan;
use serde_json::json;
use tempfile::TempDir;

/// The unit of the times in `/proc`.
const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Measure {
    /// Run a published table, with reference tables derived from it, and then run it again as a duplicate
    Flags {
        table: PathBuf,
        #[arg(long, value_name = "FIELD=COLUMN")]
        map: Vec<Setting>,
        #[arg(long, value_name = "NAME=VALUE")]
        set: Vec<Setting>,
        /// The limit for legal review, in the base currency
        #[arg(long)]
        limit: Decimal,
        #[arg(long, value_name = "CODE")]
        base_currency: String,
    },
    /// Time a batch in an empty home, and another after many earlier requests
    Speed {
        #[arg(long, default_value_t = 10_000)]
        requests: u32,
        #[arg(long, default_value_t = 100_000)]
        earlier: u32,
    },
}

/// What the measures need of one run.
struct Line {
    request: Value,
    flags: Vec<String>,
    rank: Option<String>,
    reserved: bool,
}

/// A scratch home, and its reference tables.
struct Office {
    folder: TempDir,
    home: Arc<Countersign>,
    request: Request,
}

pub(crate) async fn run(measure: Measure) -> Result<ExitCode> {
    match measure {
        Measure::Flags { table, map, set, limit, base_currency } => {
            let table = Table { path: table, map, ..Table::default() };
            flags(&table, set, limit, &base_currency).await
        }
        Measure::Speed { requests, earlier } => speed(requests, earlier).await,
    }
}

async fn flags(table: &Table, inputs: Vec<Setting>, limit: Decimal, currency: &str) -> Result<ExitCode> {
    let params = [("legal_limit", limit.to_string()), ("base_currency", currency.into())];
    let params = params.map(|(name, value)| Setting { name: name.into(), value });
    let (scout, mut office) = (Office::new(&inputs, &params)?, Office::new(&inputs, &params)?);
    let requests = scout.batch(table).await?;
    let all = |field| requests.iter().filter_map(|line| line.request.field(field).to_text()).collect();
    stock(office.data(), currency, all("cost_centre"), all("supplier"))?;

    let (first, again) = (office.batch(table).await?, office.batch(table).await?);
    let count = |lines: &[Line], flag| lines.iter().filter(|line| line.has(flag)).count();
    let share = |count: usize| (1000.0 * count as f64 / first.len() as f64).round() / 10.0;
    let mut ranks = BTreeMap::new();
    first
        .iter()
        .filter_map(|line| line.rank.as_deref())
        .for_each(|rank| *ranks.entry(rank).or_default() += 1);
    let groups = same_day_groups(&first, limit, currency);
    let flagged = groups.iter().filter(|group| group.iter().any(|line| line.has("split"))).count();
    let (duplicates, reserved_again) =
        (count(&again, "duplicate"), again.iter().filter(|line| line.reserved).count());
    let line = json!({
        "file": table.path.file_name().map(|name| name.to_string_lossy()), "rows": first.len(),
        "returned": count(&first, "incomplete"), "refunds": count(&first, "refund"), "duplicates": count(&first, "duplicate"),
        "split_percent": share(count(&first, "split")),
        "split_percent_by_rank": ranks.into_iter().map(|(rank, count)| (rank, share(count))).collect::<BTreeMap<_, _>>(),
        "groups": groups.len(), "groups_flagged": flagged,
        "groups_at_rank_1": groups.iter().filter(|group| group.iter().any(|line| line.rank.as_deref() == Some("1"))).count(),
        "duplicates_on_second_load": duplicates, "reserved_on_second_load": reserved_again,
    });
    println!("{line}");
    let holds = flagged == groups.len()
        && again.iter().all(|line| line.has("duplicate") || line.has("incomplete"))
        && reserved_again == 0;
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Purchases of one day, requester and supplier, all under the limit and together at or over it. Found with no register.
fn same_day_groups<'l>(lines: &'l [Line], limit: Decimal, currency: &str) -> Vec<Vec<&'l Line>> {
    let amount = |line: &Line| line.request.field("amount").as_number().unwrap_or_default();
    let mut days: BTreeMap<_, Vec<&Line>> = BTreeMap::new();
    for line in lines.iter().filter(|line| {
        amount(line) > Decimal::ZERO && line.request.field("currency").as_text() == Some(currency)
    }) {
        days.entry(["date", "requester", "supplier"].map(|name| line.request.field(name).to_text()))
            .or_default()
            .push(line);
    }
    let is_split = |group: &Vec<&Line>| {
        group.iter().all(|line| amount(line) < limit)
            && group.iter().copied().map(amount).sum::<Decimal>() >= limit
    };
    days.into_values().filter(is_split).collect()
}

/// Four requests in five share one cost centre and one supplier, and all fall in one year.
async fn speed(requests: u32, earlier: u32) -> Result<ExitCode> {
    let mut office = Office::new(&[], &[])?;
    stock_for_made_up(office.data())?;
    let (mut random, mut timings) = (fastrand::Rng::with_seed(8), Vec::new());
    for (index, count) in
        [requests, earlier.saturating_sub(requests).max(1), requests].into_iter().enumerate()
    {
        let table =
            Table { path: office.folder.path().join(format!("requests-{index}.csv")), ..Table::default() };
        make_up(&table.path, count, &mut random)?;
        let (began, cpu_before) = (Instant::now(), cpu_seconds());
        office.batch(&table).await?;
        office.home.keep_checkpoint().await?;
        let cpu_ms = cpu_seconds()
            .zip(cpu_before)
            .map(|(now, before)| (1e5 * (now - before) / f64::from(count)).round() / 100.0);
        timings.push(json!({"requests": count, "per_second": (f64::from(count) / began.elapsed().as_secs_f64()).round(), "cpu_ms_each": cpu_ms}));
    }
    let bytes_each = office.home.stored_bytes()? / u64::from(requests + earlier.max(requests));
    println!(
        "{}",
        json!({"empty_home": timings.first(), "filling": timings.get(1), "after_earlier": timings.last(), "bytes_each": bytes_each})
    );
    Ok(ExitCode::SUCCESS)
}

/// Every supplier is approved, and every budget ample.
fn stock(
    data: &Path,
    currency: &str,
    cost_centres: BTreeSet<String>,
    suppliers: BTreeSet<String>,
) -> Result<()> {
    fs::create_dir_all(data)?;
    let mut budgets = csv::Writer::from_path(data.join("budgets.csv"))?;
    budgets.write_record(["cost_centre", "currency", "budget", "spent"])?;
    cost_centres.iter().try_for_each(|centre| budgets.write_record([centre, currency, "1000000000", "0"]))?;
    let mut standing = csv::Writer::from_path(data.join("suppliers.csv"))?;
    standing.write_record(["supplier", "group", "status"])?;
    suppliers.iter().try_for_each(|supplier| standing.write_record([supplier, "", "approved"]))?;
    Ok(budgets.flush().and(standing.flush())?)
}

pub(crate) fn stock_for_made_up(data: &Path) -> Result<()> {
    let numbered = |kind: &str, count: u32| (0..count).map(|number| format!("{kind} {number}")).collect();
    stock(data, "USD", numbered("centre", 200), numbered("supplier", 2_000))
}

pub(crate) fn make_up(path: &Path, count: u32, random: &mut fastrand::Rng) -> Result<()> {
    let mut rows = csv::Writer::from_path(path)?;
    rows.write_record(["date", "requester", "cost_centre", "supplier", "category", "amount", "currency"])?;
    for _ in 0..count {
        let mut mostly_first = |count: u32| if random.u32(..5) == 0 { random.u32(..count) } else { 0 };
        let (centre, supplier) =
            (format!("centre {}", mostly_first(200)), format!("supplier {}", mostly_first(2_000)));
        let (requester, category) =
            (format!("user {}", random.u32(..500)), format!("category {}", random.u32(..40)));
        let date = Date::constant(2026, 1, 1).saturating_add(random.i32(0..365).days()).to_string();
        rows.write_record([
            date,
            requester,
            centre,
            supplier,
            category,
            Decimal::new(random.i64(100..600_000), 2).to_string(),
            "USD".into(),
        ])?;
    }
    Ok(rows.flush()?)
}

/// This process's user and system time. None where there is no `/proc`.
fn cpu_seconds() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let ticks =
        status.rsplit_once(") ")?.1.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<f64>().ok());
    Some(ticks.sum::<Option<f64>>()? / TICKS_PER_SECOND)
}

impl Office {
    fn new(inputs: &[Setting], params: &[Setting]) -> Result<Self> {
        let (folder, setup) = (tempfile::tempdir()?, Setup::default());
        let pack: Arc<Pack> = setup.load_pack("procurement")?;
        let request = Request {
            inputs: inputs.into(),
            params: params.into(),
            ..Request::new(pack, Person::unauthenticated("clerk"))
        };
        Ok(Self { home: Arc::new(Countersign::open(&folder.path().join("home"), setup)?), folder, request })
    }

    /// The folder for its reference tables.
    fn data(&mut self) -> &Path {
        self.request.data.insert(self.folder.path().join("data"))
    }

    async fn batch(&self, table: &Table) -> Result<Vec<Line>> {
        let rows = self.home.rows(self.request.clone(), table).await?;
        let (mut working, mut lines) =
            (rows.work(self.home.clone(), |home, _, case| Line::of(home, &case)), Vec::new());
        while let Some((name, line)) = working.next().await {
            lines.push(line?.with_context(|| format!("{name} has no outputs"))?);
        }
        Ok(lines)
    }
}

impl Line {
    /// It makes the run's JSON, as `batch --json` does.
    fn of(home: &Countersign, case: &Case) -> Option<Self> {
        let view = home.view(case);
        std::hint::black_box(serde_json::to_string(&view).ok()?);
        let (outputs, request) = (&view.outputs, case.run.value_at(&["request".into()]));
        let fields = ["date", "requester", "cost_centre", "supplier", "amount", "currency"];
        Some(Self {
            request: Value::record(fields.map(|name| (name, request.field(name).without_origins()))),
            flags: serde_json::from_value(outputs.get("flags")?.clone()).ok()?,
            rank: outputs.get("split")?.get("rank")?.as_str().map(String::from),
            reserved: outputs.get("budget")?.get("reserved")?.as_bool()?,
        })
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|raised| raised == flag)
    }
}
