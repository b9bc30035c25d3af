//! Sets the findings on Chinese contracts beside their planted faults.
//!
//! Code can tell that a finding is on the right article, and that it cites the same provision as the key. Whether
//! it is about the same fault takes a reader, so each fault is printed with its findings.

use anyhow::Result;
use countersign::{Setting, Value, numeral};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Bench;

const GOLD: &str = "gold_zh.jsonl";
const NUMERALS: &str = "一二三四五六七八九十百零";

#[derive(Deserialize)]
struct Gold {
    file: String,
    issues: Vec<Issue>,
    clean_clauses: Json,
}

#[derive(Deserialize)]
struct Issue {
    /// It has no number if the fault is a missing clause.
    clause: String,
    issue: String,
    civil_code: Json,
}

pub(super) async fn score(bench: &Bench) -> Result<()> {
    if !bench.options.dir.join(GOLD).exists() {
        return Ok(());
    }
    let (mut planted, mut located, mut cited, mut false_alarms, mut listed) =
        (0, 0, 0, Vec::new(), Vec::new());
    for gold in bench.gold::<Gold>(GOLD)?.iter().filter(|gold| bench.wants(&gold.file)) {
        let rates = bench.options.prime_rates.display().to_string();
        let inputs = vec![Setting { name: "prime_rates".into(), value: rates }];
        let run = bench.review(&bench.options.dir.join(&gold.file), inputs).await?;
        let findings: Vec<Value> = run.outputs().get("findings").into_iter().flat_map(Value::items).collect();
        for issue in &gold.issues {
            let on_it: Vec<_> = findings.iter().filter(|finding| issue.is_at(finding)).collect();
            planted += 1;
            located += u32::from(!on_it.is_empty());
            cited += u32::from(on_it.iter().any(|finding| issue.shares_law_with(finding)));
            let found: Vec<_> = on_it.into_iter().map(describe).collect();
            listed.push((format!("{} {}: {}", gold.file, issue.clause, issue.issue), found));
        }
        let clean = articles(&gold.clean_clauses.to_string());
        let is_grave = |it: &&Value| text(it, "basis") == "law" || text(it, "severity") == "high";
        let on_clean =
            findings.iter().filter(is_grave).filter(|it| article(it).is_some_and(|at| clean.contains(&at)));
        false_alarms.extend(on_clean.map(|finding| format!("{} {}", gold.file, describe(finding))));
    }
    if bench.options.json {
        let totals = json!({"planted": planted, "on_the_clause": located, "same_provision": cited});
        println!("{}", json!({"faults": totals, "false_alarms": false_alarms, "findings": listed}));
    } else if planted > 0 {
        for (fault, found) in listed {
            println!("{fault}");
            found.iter().for_each(|finding| println!("    {finding}"));
        }
        println!(
            "Planted faults: {planted}. With a finding on the clause: {located}. Citing the key's provision: {cited}."
        );
        println!("Law or high findings on clean clauses: {}", false_alarms.len());
        false_alarms.iter().for_each(|finding| println!("    {finding}"));
    }
    Ok(())
}

impl Issue {
    fn is_at(&self, finding: &Value) -> bool {
        let own = articles(&self.clause);
        article(finding).map_or(own.is_empty() && finding.field("quote").is_missing(), |at| own.contains(&at))
    }

    fn shares_law_with(&self, finding: &Value) -> bool {
        let key = self.civil_code.to_string();
        finding.field("law").items().any(|law| {
            let id = text(&law, "id");
            id.strip_prefix("cc-")
                .is_some_and(|cited| key.split(|c: char| !c.is_ascii_digit()).any(|it| it == cited))
        })
    }
}

/// Each N of 第N条.
fn articles(text: &str) -> Vec<u64> {
    text.split('第').skip(1).filter_map(|rest| number(rest.split_once('条')?.0.trim())).collect()
}

/// The first number in a finding's clause.
fn article(finding: &Value) -> Option<u64> {
    let clause = text(finding, "clause");
    number(
        clause.split(|c: char| !c.is_ascii_digit() && !NUMERALS.contains(c)).find(|part| !part.is_empty())?,
    )
}

fn number(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| numeral::parse_chinese(text))
}

fn describe(finding: &Value) -> String {
    let [clause, severity, basis, rule, title] =
        ["clause", "severity", "basis", "rule", "title"].map(|it| text(finding, it));
    format!("{clause} [{severity}, {basis}] {rule}: {title}").trim_start().into()
}

fn text(record: &Value, field: &str) -> String {
    record.field(field).to_text().unwrap_or_default()
}
