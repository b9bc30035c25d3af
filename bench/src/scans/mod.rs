//! Scans the statement pages of each PDF in a folder's `gold.jsonl`, and scores the credit pack on the scans.

mod scanner;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use countersign::{Config, Reader, Setup, Value, ocr};
use fastrand::Rng;

use crate::statements::{Gold, Scorer};

/// A statement's own pages are this near to those of its key figures. Its supplements in the notes are not.
const NEAR_PAGES: u32 = 2;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    dir: PathBuf,
    /// The folder of the OCR models [default: ~/.countersign/ocr]
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Only the files whose names hold one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    only: Vec<String>,
    /// Keep the scans in this folder, and use any that are there already
    #[arg(long, value_name = "DIR")]
    scans: Option<PathBuf>,
    /// Give each run the gold unit, which counts only for statements that state none
    #[arg(long)]
    give_units: bool,
    /// Print JSON, a line per file and lines of totals
    #[arg(long)]
    json: bool,
}

/// Fails if any figure is confirmed and wrong.
pub(crate) async fn run(options: Options) -> Result<ExitCode> {
    let in_home = || Some(ocr::folder_in(&env::home_dir()?.join(".countersign")));
    let models = options.models.or_else(in_home).context("give --models")?;
    ocr::check(&models)?;
    let scratch = tempfile::tempdir()?;
    let folder = options.scans.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let setup = Setup::new(Reader::in_process(), Config::default().or_ocr_in(&models));
    let mut scorer = Scorer::new(setup, &scratch.path().join("home"), options.json)?;

    let (mut pages, mut seconds) = (0, 0.0);
    for (index, mut gold) in (0..).zip(Gold::all(&options.dir)?) {
        let is_asked = options.only.is_empty() || options.only.iter().any(|part| gold.file.contains(part));
        if !is_asked || gold.pages.is_empty() {
            continue;
        }
        let (original, scan) = (options.dir.join(&gold.file), folder.join(&gold.file));
        scorer.inputs.clear();
        if !scan.exists() {
            let wanted = statement_pages(&gold, &original, &scorer).await?;
            let random = &mut Rng::with_seed(options.seed.wrapping_mul(1_000).wrapping_add(index));
            fs::write(&scan, scanner::scan(&gold.file, &fs::read(&original)?, &wanted, random)?)?;
        }
        pages += Reader::in_process().render(&gold.file, &fs::read(&scan)?, 1, 1)?.pages;
        gold.pages.clear();
        let unit = gold.unit_scale.filter(|_| options.give_units);
        scorer.inputs = Vec::from_iter(
            unit.map(|unit| format!("unit={unit}").parse()).transpose().map_err(anyhow::Error::msg)?,
        );
        seconds += scorer.score(&gold, scan).await?;
    }
    ensure!(pages > 0, "no PDF was chosen");
    let each = seconds / f64::from(pages);
    if options.json {
        println!("{}", serde_json::json!({"pages": pages, "seconds": seconds, "seconds_a_page": each}));
    } else {
        println!("{pages} pages in {seconds:.1} s: {each:.2} s a page");
    }
    scorer.finish()
}

/// The pages of the gold figures, those on which the pack finds the statements in the original, and their titles'.
async fn statement_pages(gold: &Gold, original: &Path, scorer: &Scorer) -> Result<Vec<u32>> {
    let mut pages: BTreeSet<u32> = gold.pages.values().flatten().copied().collect();
    let outputs = Value::from(scorer.run(original.into()).await?.outputs());
    let found: Vec<Value> =
        outputs.field("coverage").items().map(|file| file.field("statement_pages")).collect();
    let found = found.iter().flat_map(Value::items).filter_map(|page| u32::try_from(page.as_number()?).ok());
    pages
        .extend(Vec::from_iter(found.filter(|page| pages.iter().any(|it| it.abs_diff(*page) <= NEAR_PAGES))));

    let titles: Vec<String> =
        outputs.field("statements").items().filter_map(|it| it.field("title").to_text()).collect();
    let document = Reader::in_process().read(&gold.file, &fs::read(original)?)?;
    let titled = document.pages.iter().filter(|page| {
        pages.contains(&(page.number + 1)) && page.lines.iter().any(|line| titles.contains(&line.text()))
    });
    pages.extend(Vec::from_iter(titled.map(|page| page.number)));
    Ok(pages.into_iter().collect())
}
