//! Scores the contract pack on a folder of labelled contracts.

mod clauses;
mod cost;
mod faults;
mod tally;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use countersign::{Countersign, Pack, Person, Request, Run, Setting, Setup};
use serde::de::DeserializeOwned;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Holds gold.jsonl with the contracts that it names, and optionally gold_zh.jsonl with zh/
    dir: PathBuf,
    /// A pack's folder, in place of the shipped pack
    #[arg(long, value_name = "FOLDER", default_value = "contract")]
    pack: String,
    /// As for `countersign run`. Without it, only code finds clauses
    #[arg(long)]
    model: Option<String>,
    /// Keep the runs here. Given again, it resumes them, so that late replies are scored
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    /// Only the files whose names have one of these in them
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    only: Vec<String>,
    /// Contracts with no labels, which are reviewed for their cost
    #[arg(long, value_name = "FILE", value_delimiter = ',')]
    also: Vec<PathBuf>,
    /// List the misses and false alarms: in all categories, or in those given
    #[arg(long, value_name = "CATEGORY", num_args = 0.., value_delimiter = ',')]
    misses: Option<Vec<String>>,
    /// The loan prime rates for the Chinese contracts
    #[arg(long, value_name = "FILE", default_value = "packs/contract/samples/data/prime_rates.csv")]
    prime_rates: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Bench {
    options: Options,
    home: Countersign,
    pack: Arc<Pack>,
    costs: Mutex<Vec<cost::Cost>>,
}

pub(crate) async fn run(options: Options) -> Result<ExitCode> {
    let scratch = tempfile::tempdir()?;
    let setup = Setup::default();
    let pack = setup.load_pack(&options.pack)?;
    let home =
        Countersign::open(&options.home.clone().unwrap_or_else(|| scratch.path().join("home")), setup)?;
    let bench = Bench { options, home, pack, costs: Mutex::default() };
    clauses::score(&bench).await?;
    faults::score(&bench).await?;
    for file in &bench.options.also {
        bench.review(file, Vec::new()).await?;
    }
    if bench.options.model.is_some() {
        cost::print(&bench.costs.lock().unwrap_or_else(PoisonError::into_inner), bench.options.json);
    }
    Ok(ExitCode::SUCCESS)
}

impl Bench {
    /// Runs the pack on a file, or goes on with the run that this home already has for it.
    async fn review(&self, file: &Path, inputs: Vec<Setting>) -> Result<Run> {
        let model = self.options.model.clone();
        let key = format!("{} {model:?} {} {inputs:?}", self.pack.id.digest, file.display());
        let key = Some(countersign_core::Digest::of(key.as_bytes()).to_string());
        let request = Request::new(self.pack.clone(), Person::unauthenticated("bench"));
        let mut case =
            self.home.submit(Request { paths: vec![file.into()], inputs, model, key, ..request }).await?;
        if case.run.waits().next().is_some() {
            case = self.home.resume(case.id).await?;
        }
        if let Some(fault) = case.run.failure() {
            eprintln!("{}: {fault}", file.display());
        } else if case.run.waits().next().is_some() {
            eprintln!("{}: still waits for a model, and is scored as it stands", file.display());
        }
        let history = self.home.history(case.id)?;
        let cost = cost::Cost::of(file, history.iter().map(|recorded| &recorded.event));
        self.costs.lock().unwrap_or_else(PoisonError::into_inner).push(cost);
        Ok(case.run)
    }

    fn wants(&self, file: &str) -> bool {
        self.options.only.is_empty() || self.options.only.iter().any(|part| file.contains(part))
    }

    /// The lines of one of the folder's gold files.
    fn gold<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>> {
        let path = self.options.dir.join(name);
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let parse = |(number, line)| {
            serde_json::from_str(line).with_context(|| format!("{}, line {number}", path.display()))
        };
        let gold: Vec<T> = lines.map(parse).collect::<Result<_>>()?;
        if gold.is_empty() {
            bail!("{} lists no files", path.display());
        }
        Ok(gold)
    }
}
