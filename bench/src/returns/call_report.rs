//! Runs the Call Report for every bank in a folder of quarters, and holds the result against `differences.csv`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use countersign::{CheckResult, Countersign, Decimal, Person, Request, Setting, Setup};
use countersign_core::Date;
use serde_json::json;

const RELATIONS: usize = 35;

/// Failing relations, each with its difference.
type Differences = BTreeMap<String, Decimal>;

/// Prints a line of JSON for each quarter, and gives whether every bank agreed. With `sample`, only so many
/// banks of each quarter are run, evenly spaced.
pub(crate) async fn run(folder: &Path, sample: Option<usize>) -> Result<bool> {
    let quarters: Vec<PathBuf> =
        countersign::files_at(folder)?.into_iter().filter(|it| it.is_dir()).collect();
    ensure!(!quarters.is_empty(), "{} holds no folder of a quarter", folder.display());
    let mut all_agree = true;
    for quarter in quarters {
        all_agree &= run_quarter(&quarter, sample).await.with_context(|| quarter.display().to_string())?;
    }
    Ok(all_agree)
}

async fn run_quarter(folder: &Path, sample: Option<usize>) -> Result<bool> {
    let period = Date::strptime("%Y%m%d", folder.file_name().unwrap_or_default().as_encoded_bytes())?;
    let (expected, filers) = (differences(folder)?, filers(folder)?);
    let (scratch, setup) = (tempfile::tempdir()?, Setup::default());
    let pack = setup.load_pack("regulatory")?;
    let home = Countersign::open(&scratch.path().join("home"), setup)?;
    let (mut banks, mut refused, mut failing, mut disagree) = (0, 0, 0, BTreeSet::new());
    let start = Instant::now();
    for (bank, form) in filers.iter().step_by(sample.map_or(1, |sample| filers.len().div_ceil(sample.max(1))))
    {
        let settings = ["return=us-call-report".into(), format!("period={period}"), format!("entity={bank}")];
        let inputs = settings.iter().map(|it: &String| it.parse::<Setting>()).collect::<Result<_, _>>();
        let request = Request::new(pack.clone(), Person::unauthenticated("bench"));
        let request = Request {
            paths: vec![folder.into()],
            inputs: inputs.map_err(|cause| anyhow!(cause))?,
            ..request
        };
        let run = home.submit(request).await?.run;
        let relations: Vec<_> = run.checks().into_iter().filter(|check| is_relation(&check.id)).collect();
        let agrees = if form == "031" {
            refused += 1;
            relations.is_empty() && run.failure().is_some_and(|fault| fault.message.contains(form))
        } else {
            let failed = relations.iter().filter(|check| check.result == CheckResult::Fail);
            let found: Differences =
                failed.filter_map(|check| Some((check.id.clone(), check.difference?))).collect();
            let passed = relations.iter().filter(|check| check.result == CheckResult::Pass).count();
            (banks, failing) = (banks + 1, failing + found.len());
            passed + found.len() == RELATIONS && found == expected.get(bank).cloned().unwrap_or_default()
        };
        disagree.extend((!agrees).then_some(bank));
    }
    let line = json!({
        "return": "us-call-report", "period": period, "banks": banks, "failing_relations": failing,
        "refused_031": refused, "disagree": disagree, "seconds": start.elapsed().as_secs_f64(),
    });
    println!("{line}");
    Ok(disagree.is_empty() && banks > 0)
}

fn is_relation(id: &str) -> bool {
    id.strip_prefix('C').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// By bank.
fn differences(folder: &Path) -> Result<BTreeMap<String, Differences>> {
    let mut by_bank = BTreeMap::<String, Differences>::new();
    for line in fs::read_to_string(folder.join("differences.csv")).context("differences.csv")?.lines().skip(1)
    {
        let [bank, relation, difference] = line.split(',').collect::<Vec<_>>()[..] else {
            return Err(anyhow!("differences.csv: `{line}` does not have three fields"));
        };
        by_bank.entry(bank.into()).or_default().insert(relation.into(), difference.parse()?);
    }
    Ok(by_bank)
}

/// Each bank's id and form, read apart from the pack's own reader.
fn filers(folder: &Path) -> Result<Vec<(String, String)>> {
    let is_panel =
        |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().contains("Bulk POR");
    let panel =
        fs::read(countersign::files_at(folder)?.into_iter().find(is_panel).context("there is no POR file")?)?;
    let panel = String::from_utf8_lossy(&panel);
    let mut lines = panel.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let form = lines.next().and_then(|heads| heads.iter().position(|head| head.ends_with("Filing Type")));
    let form = form.context("the POR file gives no filing type")?;
    Ok(lines.filter_map(|fields| Some(((*fields.first()?).into(), (*fields.get(form)?).into()))).collect())
}
