//! The regulatory pack, on a small return of a fictional bank.

mod call_report;
mod cn_1104;
mod data;
mod definitions;
mod files;
mod large;
mod models;
mod periods;
mod review;

use std::collections::BTreeMap;
use std::fs;

use countersign::Decimal;
use serde_json::Value as Json;

use crate::desk::{Desk, text};

const DECEMBER: &str = "2024-12-31";
/// Id, account, currency, sector, grade, days overdue and balance. They come to 300 万元.
const LOANS: [&str; 5] = [
    "L1,1301,CNY,farming,normal,0,1000000.00",
    "L2,1301,CNY,trade,watch,70,500000.00",
    "L3,1302,USD,trade,normal,0,100000.00",
    "L4,1302,CNY,mining,bad,120,300000.00",
    "L5,1302,CNY,mining,normal,0,500000.00",
];

impl Desk {
    /// With the return in `bank`, and December's extracts in `in`.
    pub(crate) fn with_bank(self) -> Self {
        self.write("bank/catalogue.yaml", include_str!("bank/catalogue.yaml"));
        self.write("bank/return.yaml", include_str!("bank/return.yaml"));
        self.extracts(DECEMBER, &LOANS);
        self
    }

    /// Writes the loans, and a ledger, rates and a control total that agree with them.
    fn extracts(&self, date: &str, loans: &[&str]) {
        let mut accounts =
            BTreeMap::from([("1001", Decimal::from(400_000)), ("2011", Decimal::from(1_000_000))]);
        for fields in loans.iter().map(|loan| loan.split(',').collect::<Vec<_>>()) {
            let rate = Decimal::from(if fields[2] == "USD" { 7 } else { 1 });
            *accounts.entry(fields[1]).or_default() +=
                fields[6].parse::<Decimal>().unwrap_or_default() * rate;
        }
        let rows: String = loans.iter().map(|loan| format!("{loan},{date}\n")).collect();
        let balances: String =
            accounts.iter().map(|(account, balance)| format!("{account},{balance}\n")).collect();
        self.write("in/loans.csv", format!("id,account,currency,sector,grade,days,balance,date\n{rows}"));
        self.write("in/ledger.csv", format!("account,balance\n{balances}"));
        self.write("in/rates.csv", format!("date,currency,rate\n{date},CNY,1\n{date},USD,7\n"));
        self.write("in/totals.csv", format!("rows\n{}\n", loans.len()));
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let content = fs::read_to_string(self.path(name)).unwrap();
        assert!(content.contains(old), "{name} does not hold `{old}`");
        self.write(name, content.replace(old, new));
    }

    fn regulatory(&self, period: &str, settings: &[&str]) -> Json {
        self.json(&arguments(period, settings).iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// The message of a run that must fail.
    fn refusal(&self, period: &str, settings: &[&str]) -> String {
        let ended = self.call(&arguments(period, settings).iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(ended.code, Some(1), "{}{}", ended.stdout, ended.stderr);
        ended.stdout + &ended.stderr
    }

    fn with_staff(self) -> Self {
        for (name, role) in [("pia", "preparer"), ("rex", "reviewer"), ("sig", "signatory")] {
            self.register(name, &["--role", role]);
        }
        self
    }

    /// Confirms the definitions, which opens the sign gate.
    fn confirm(&self, run: &Json) -> Json {
        self.by("rex", &["decide", text(&gate(run, "confirm")["id"]), "approve"]).done()
    }

    fn explain(&self, run: &Json, check: &str) -> Json {
        self.by("rex", &["waive", text(&run["run"]), check, "--reason", "Confirmed with the branch"]).done()
    }

    /// Takes a run that has no red line to its signature.
    fn file(&self, run: &Json) -> Json {
        let mut run = self.confirm(run);
        for check in blockers(&run) {
            run = self.explain(&run, &check);
        }
        let run = self.approve("sig", &run).done();
        assert_eq!(run["status"], "completed");
        run
    }
}

pub(crate) fn arguments(period: &str, settings: &[&str]) -> Vec<String> {
    let period = format!("period={period}");
    let settings = ["return=bank", "definitions=bank", &period].into_iter().chain(settings.iter().copied());
    ["run", "regulatory", "in"]
        .into_iter()
        .chain(settings.flat_map(|it| ["--set", it]))
        .map(String::from)
        .collect()
}

/// A cell as it is filed, or `unsettled`.
fn cell<'r>(run: &'r Json, key: &str) -> &'r str {
    let cell = run["outputs"]["cells"].get(key);
    assert!(cell.is_some(), "no cell {key} in {run}");
    cell.and_then(Json::as_str).unwrap_or("unsettled")
}

fn gate<'r>(run: &'r Json, kind: &str) -> &'r Json {
    let found = run["gates"].as_array().unwrap().iter().find(|gate| gate["kind"] == kind);
    assert!(found.is_some(), "no {kind} gate in {}", run["gates"]);
    found.unwrap()
}

/// The mandatory checks that did not pass.
fn blockers(run: &Json) -> Vec<String> {
    let blocks = |check: &&Json| {
        check["mandatory"] == true && ["fail", "not_checked"].contains(&text(&check["result"]))
    };
    run["checks"].as_array().unwrap().iter().filter(blocks).map(|check| text(&check["id"]).into()).collect()
}

/// The path of the report whose name starts and ends so.
fn report<'r>(run: &'r Json, stem: &str, ending: &str) -> Option<&'r str> {
    let mut paths = run["files"].as_array().unwrap().iter().map(text);
    paths.find(|path| path.rsplit('/').next().unwrap().starts_with(stem) && path.ends_with(ending))
}

fn page(run: &Json, stem: &str) -> String {
    fs::read_to_string(report(run, stem, ".html").unwrap()).unwrap()
}

#[track_caller]
fn says(words: impl AsRef<str>, parts: &[&str]) {
    let words = words.as_ref();
    assert!(parts.iter().all(|part| words.contains(part)), "{parts:?} are not all in: {words}");
}
