//! Data contracts, for the teams that produce the data.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use countersign::warehouse::{Finding, Ownership, Report};
use countersign::{Check, CheckResult, Contract, Date, Error, Language, Setting, Setup, Wording};
use serde::{Deserialize, Serialize};

use crate::Exit;
use crate::output::{Output, table};

/// So many defects of each kind are printed as text.
const PRINTED: usize = 20;

#[derive(Debug, Subcommand)]
pub(crate) enum Data {
    /// Hold files to a pack's data contract; the exit code is 1 if they have defects
    Check {
        #[command(flatten)]
        contract: Chosen,
        /// Files, or a folder that holds a whole delivery
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// What `--json` printed for an earlier period, to compare with
        #[arg(long, value_name = "FILE")]
        previous: Option<PathBuf>,
        /// en or zh
        #[arg(long, default_value = "en", value_parser = language)]
        language: Language,
    },
    /// Copy the tables that have a query from their databases into files
    Pull {
        #[command(flatten)]
        contract: Chosen,
        /// The folder for the files
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Chosen {
    /// The name of a shipped pack, or a folder
    pack: String,
    /// `return` chooses the catalogue, `period` is the reporting date, and any other is a parameter
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<Setting>,
}

impl Chosen {
    fn load(&self, setup: &Setup) -> Result<Contract, Error> {
        Contract::of(&*setup.load_version(&self.pack)?, &self.settings)
    }
}

#[derive(Serialize)]
struct Checked<'a> {
    catalogue: &'a str,
    period: Option<Date>,
    defects: u64,
    #[serde(flatten)]
    report: &'a Report,
    by_owner: Vec<Ownership>,
    #[serde(skip_serializing_if = "Option::is_none")]
    previous: Option<Earlier>,
    checks: Vec<Check>,
}

#[derive(Serialize, Deserialize)]
struct Earlier {
    period: Option<Date>,
    by_owner: Vec<Ownership>,
}

pub(super) fn execute(setup: &Setup, command: &Data, output: Output) -> Result<Exit> {
    match command {
        Data::Pull { contract, out } => super::block_on(async {
            let files = setup.pull_data(&contract.load(setup)?, out).await?;
            output.list(&files, "", |path| vec![path.display().to_string()])?;
            Ok(Exit::Done)
        }),
        Data::Check { contract, paths, previous, language } => {
            let (contract, previous) = (contract.load(setup)?, previous.as_deref().map(earlier).transpose()?);
            let report = &setup.check_data(&contract, paths)?;
            if report.tables.is_empty() {
                let files = report.unused.join(", ");
                return Err(Error::Usage(format!(
                    "no table of the catalogue has the name or the headings of {files}"
                ))
                .into());
            }
            let defects = report.findings.iter().map(|finding| finding.count).sum();
            let (catalogue, period, by_owner) = (contract.name.as_str(), contract.period, report.by_owner());
            let checked =
                Checked { catalogue, period, defects, report, by_owner, previous, checks: report.checks() };
            output.result(&checked, |checked| checked.as_text(*language))?;
            Ok(if report.findings.iter().any(|finding| finding.mandatory) { Exit::Fault } else { Exit::Done })
        }
    }
}

fn earlier(path: &Path) -> Result<Earlier, Error> {
    let refused = |cause: String| Error::Input { path: path.into(), cause };
    let text = fs::read_to_string(path).map_err(|error| refused(error.to_string()))?;
    serde_json::from_str(&text)
        .map_err(|error| refused(format!("`data check --json` did not print it: {error}")))
}

fn language(code: &str) -> Result<Language, String> {
    Language::from_code(code).ok_or_else(|| "give en or zh".into())
}

fn word(language: Language, en: &str, zh: &str) -> String {
    Wording::new(en, zh).get(language).into()
}

impl Checked<'_> {
    fn as_text(&self, language: Language) -> String {
        let tables = self.report.tables.iter().filter(|table| !table.files.is_empty()).map(|table| {
            vec![table.name.clone(), table.files.join(", "), table.account.wording().get(language).into()]
        });
        let findings: String = self.report.findings.iter().map(|finding| listed(finding, language)).collect();
        let unchecked =
            self.checks.iter().filter(|check| check.result == CheckResult::NotChecked).map(|check| {
                format!(
                    "{} {}: {}\n",
                    word(language, "Not checked:", "未检查："),
                    check.id,
                    check.reason.get(language)
                )
            });
        let unused = self.report.unused.iter().map(|name| {
            format!(
                "{} {name}\n",
                word(language, "Not checked, since no table takes it:", "不属于任何表，未检查：")
            )
        });
        let verdict =
            word(language, &format!("Defects: {}", self.defects), &format!("缺陷：{} 处", self.defects));
        let parts =
            [table(tables, ""), findings, unchecked.chain(unused).collect(), self.owners(language), verdict];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn owners(&self, language: Language) -> String {
        let headings = [("System", "来源系统"), ("Owner", "责任人"), ("Rows", "行数"), ("Defects", "缺陷")];
        let mut headings: Vec<_> = headings.iter().map(|(en, zh)| word(language, en, zh)).collect();
        headings.extend(self.previous.as_ref().map(|_| word(language, "Previously", "上期")));
        let row = |line: &Ownership| {
            let before = self.previous.as_ref().map(|previous| {
                let same = previous
                    .by_owner
                    .iter()
                    .find(|it| (&it.system, &it.owner) == (&line.system, &line.owner));
                same.map_or_else(|| "-".into(), |it| it.defects.to_string())
            });
            let now =
                [line.system.clone(), line.owner.clone(), line.rows.to_string(), line.defects.to_string()];
            now.into_iter().chain(before).collect()
        };
        table([headings].into_iter().chain(self.by_owner.iter().map(row)), "")
    }
}

fn listed(finding: &Finding, language: Language) -> String {
    let defects = finding.defects.iter().take(PRINTED);
    let mut text: String =
        defects.map(|it| format!("{}\n", it.wording(finding.column.as_deref()).get(language))).collect();
    if let Some(more @ 1..) = finding.count.checked_sub(PRINTED as u64) {
        let en = format!("  and {more} more of this kind; --json lists the first 1,000\n");
        text += &word(language, &en, &format!("  另有 {more} 处同类缺陷；--json 可列出前 1,000 处\n"));
    }
    text
}
