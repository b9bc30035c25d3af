//! The regulatory pack against its yardsticks. Each part prints lines of JSON, and says whether all was as it should be.

mod agreement;
mod call_report;
mod naive;
mod speed;
mod tape;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use countersign::{CheckResult, Countersign, Date, Pack, Person, Request, Run, Setting, Setup};
use tempfile::TempDir;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Holds us-call-report/ and loan-tape/. Without it, the parts that need them are left out
    dir: Option<PathBuf>,
    /// Only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// A pack's folder, in place of the shipped pack, for `cn-1104`
    #[arg(long, value_name = "FOLDER", default_value = "regulatory")]
    pack: String,
    /// Only so many banks of each quarter of the Call Report
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    #[command(flatten)]
    agreement: agreement::Options,
    #[command(flatten)]
    speed: speed::Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// Failing relations of real filings, against differences.csv
    CallReport,
    /// Every cell of generated banks, against a naive calculation
    Agreement,
    /// A lender's loan tape, through a mapping
    Tape,
    /// Time and memory of the command
    Speed,
}

pub(crate) async fn run(options: Options) -> Result<ExitCode> {
    let parts = match (options.only.as_slice(), &options.dir) {
        ([], Some(_)) => &[Part::CallReport, Part::Agreement, Part::Tape, Part::Speed][..],
        ([], None) => &[Part::Agreement, Part::Speed],
        (only, _) => only,
    };
    let data = |name| {
        options
            .dir
            .as_ref()
            .map(|dir| dir.join(name))
            .ok_or_else(|| anyhow!("give the folder that holds {name}/"))
    };
    let mut is_right = true;
    for part in parts {
        is_right &= match part {
            Part::CallReport => call_report::run(&data("us-call-report")?, options.sample).await?,
            Part::Agreement => agreement::run(&Desk::new(&options.pack)?, &options.agreement).await?,
            Part::Tape => tape::run(&Desk::new(&options.pack)?, &data("loan-tape")?).await?,
            Part::Speed => speed::run(&options.pack, &options.speed)?,
        };
    }
    Ok(if is_right { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A home of its own, in which `cn-1104` is run.
struct Desk {
    home: Countersign,
    pack: Arc<Pack>,
    scratch: TempDir,
}

impl Desk {
    fn new(pack: &str) -> Result<Self> {
        let (scratch, setup) = (tempfile::tempdir()?, Setup::default());
        let pack = setup.load_pack(pack)?;
        Ok(Self { home: Countersign::open(&scratch.path().join("home"), setup)?, pack, scratch })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    async fn submit(&self, paths: &[&Path], period: Date, settings: &[String]) -> Result<Run> {
        let asked = ["return=cn-1104".into(), format!("period={period}"), "language=en".into()];
        let inputs = asked.iter().chain(settings).map(|it| it.parse::<Setting>()).collect::<Result<_, _>>();
        let request = Request {
            paths: paths.iter().map(PathBuf::from).collect(),
            inputs: inputs.map_err(|cause| anyhow!(cause))?,
            ..Request::new(self.pack.clone(), Person::unauthenticated("bench"))
        };
        let run = self.home.submit(request).await?.run;
        if let Some(fault) = run.failure() {
            bail!("the run failed: {fault}");
        }
        Ok(run)
    }
}

/// The mandatory checks that did not pass, but for those that an explanation clears.
fn red_lines(run: &Run) -> Vec<String> {
    let checks =
        run.checks().into_iter().filter(|check| check.mandatory && !check.id.starts_with("explain:"));
    let amiss = checks.filter(|check| matches!(check.result, CheckResult::Fail | CheckResult::NotChecked));
    amiss.map(|check| check.id.clone()).collect()
}
