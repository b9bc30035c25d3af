//! Scores the credit pack's key figures against a folder's `gold.jsonl`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use countersign::{Countersign, Decimal, Pack, Person, Request, Run, Setting, Setup, Value};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

const FIGURES: [&str; 9] = [
    "revenue",
    "prior_revenue",
    "net_profit",
    "total_assets",
    "total_liabilities",
    "total_equity",
    "current_assets",
    "current_liabilities",
    "operating_cash_flow",
];

#[derive(Deserialize)]
pub(crate) struct Gold {
    pub file: String,
    /// Totals that are not printed.
    #[serde(default)]
    derived: HashMap<String, Decimal>,
    #[serde(default)]
    pub pages: HashMap<String, Option<u32>>,
    #[serde(default)]
    cells: HashMap<String, Option<String>>,
    pub unit_scale: Option<u64>,
    #[serde(flatten)]
    fields: HashMap<String, Json>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    /// Confirmed and equal to the gold figure, or missing where the gold file has none.
    Right,
    /// Confirmed, and not the gold figure.
    Wrong,
    Unconfirmed,
}

#[derive(Serialize)]
struct Scored {
    figure: &'static str,
    verdict: Verdict,
    state: Option<String>,
    value: Option<Decimal>,
    gold: Option<Decimal>,
    /// Right, but read from another page or cell than the gold file names.
    elsewhere: bool,
}

/// Fails if any figure is confirmed and wrong.
pub(crate) async fn run(dir: &Path, as_json: bool) -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let mut scorer = Scorer::new(Setup::default(), &folder.path().join("home"), as_json)?;
    for gold in Gold::all(dir)? {
        scorer.score(&gold, dir.join(&gold.file)).await?;
    }
    scorer.finish()
}

/// Runs the credit pack on one file after another, and prints how it did.
pub(crate) struct Scorer {
    home: Countersign,
    pack: Arc<Pack>,
    as_json: bool,
    all: Vec<Scored>,
    /// What each run is given beside its file.
    pub inputs: Vec<Setting>,
}

impl Scorer {
    pub(crate) fn new(setup: Setup, home: &Path, as_json: bool) -> Result<Self> {
        let pack = setup.load_pack("credit")?;
        Ok(Self { home: Countersign::open(home, setup)?, pack, as_json, all: Vec::new(), inputs: Vec::new() })
    }

    pub(crate) async fn run(&self, file: PathBuf) -> Result<Run> {
        let request = Request::new(self.pack.clone(), Person::unauthenticated("bench"));
        Ok(self.home.submit(Request { paths: vec![file], inputs: self.inputs.clone(), ..request }).await?.run)
    }

    /// Gives the seconds that the run took.
    pub(crate) async fn score(&mut self, gold: &Gold, file: PathBuf) -> Result<f64> {
        let start = Instant::now();
        let run = self.run(file).await?;
        let seconds = start.elapsed().as_secs_f64();

        let figures = run.outputs().shift_remove("figures").unwrap_or_else(|| Value::missing("figures"));
        let scored =
            FIGURES.iter().map(|name| gold.score(name, &figures.field(name))).collect::<Result<Vec<_>>>();
        let scored = scored.with_context(|| format!("the gold figures of {}", gold.file))?;
        let error = run.failure().map(|fault| fault.message.as_str());
        if self.as_json {
            println!("{}", json!({"file": gold.file, "seconds": seconds, "error": error, "figures": scored}));
        } else {
            print_file(&gold.file, &scored, seconds, error);
        }
        self.all.extend(scored);
        Ok(seconds)
    }

    pub(crate) fn finish(self) -> Result<ExitCode> {
        ensure!(!self.all.is_empty(), "gold.jsonl lists no files");
        print_totals(&self.all, self.as_json);
        Ok(if count(&self.all, Verdict::Wrong) == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Gold {
    pub(crate) fn all(dir: &Path) -> Result<Vec<Self>> {
        let path = dir.join("gold.jsonl");
        let lines = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let gold = |(number, line): (usize, &str)| {
            serde_json::from_str(line).with_context(|| format!("{}, line {number}", path.display()))
        };
        (1..).zip(lines.lines()).filter(|(_, line)| !line.trim().is_empty()).map(gold).collect()
    }

    fn score(&self, name: &'static str, figure: &Value) -> Result<Scored> {
        let field = self.fields.get(name).with_context(|| format!("there is no `{name}`"))?;
        let gold = Option::<Decimal>::deserialize(field)?.or_else(|| self.derived.get(name).copied());
        let (state, value) = (figure.field("state").to_text(), figure.field("value").as_number());
        let verdict = match state.as_deref() {
            Some("confirmed") if gold.is_some() && value == gold => Verdict::Right,
            Some("confirmed") => Verdict::Wrong,
            Some("missing") if gold.is_none() => Verdict::Right,
            _ => Verdict::Unconfirmed,
        };
        let place = (self.pages.get(name).copied().flatten(), self.cells.get(name).cloned().flatten());
        let moved =
            place != (None, None) && figure.source().is_none_or(|at| (at.page, at.cell.clone()) != place);
        Ok(Scored {
            figure: name,
            verdict,
            state,
            value,
            gold,
            elsewhere: verdict == Verdict::Right && moved,
        })
    }
}

fn count(scored: &[Scored], verdict: Verdict) -> usize {
    scored.iter().filter(|figure| figure.verdict == verdict).count()
}

fn print_file(file: &str, scored: &[Scored], seconds: f64, error: Option<&str>) {
    println!(
        "{file:<40} {}/{} right  {seconds:.2} s  {}",
        count(scored, Verdict::Right),
        scored.len(),
        error.unwrap_or("")
    );
    let shown = |number: Option<Decimal>| number.map_or_else(|| "none".into(), |number| number.to_string());
    for figure in scored {
        let finding = match figure.verdict {
            Verdict::Right if figure.elsewhere => "right, but read elsewhere",
            Verdict::Right => continue,
            Verdict::Wrong => "CONFIRMED AND WRONG",
            Verdict::Unconfirmed => figure.state.as_deref().unwrap_or("not reached"),
        };
        println!("    {}: {finding}: {}, gold {}", figure.figure, shown(figure.value), shown(figure.gold));
    }
}

fn print_totals(all: &[Scored], as_json: bool) {
    let [right, wrong, unconfirmed] =
        [Verdict::Right, Verdict::Wrong, Verdict::Unconfirmed].map(|it| count(all, it));
    let (figures, elsewhere) = (all.len(), all.iter().filter(|figure| figure.elsewhere).count());
    let percent = 100.0 * right as f64 / figures as f64;
    if as_json {
        let totals = json!({"figures": figures, "right": right, "wrong": wrong, "unconfirmed": unconfirmed,
            "read_elsewhere": elsewhere, "percent_right": percent});
        println!("{totals}");
    } else {
        println!(
            "{right} of {figures} confirmed and right ({percent:.1}%), {wrong} confirmed and wrong, {unconfirmed} unconfirmed"
        );
    }
}
