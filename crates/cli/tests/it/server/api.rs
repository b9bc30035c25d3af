//! A run's whole life over HTTP.

use std::fs;
use std::io::{BufRead, BufReader};

use reqwest::Method;
use serde_json::{Value as Json, json};

use super::site::{Client, PAY, Site};
use crate::desk::{Desk, figure, sample, text};
use crate::staff::{passphrase, payments};

const OFFICER: [&str; 2] = ["--role", "officer"];

fn submit_report(client: &Client, name: &str) -> Json {
    let report = fs::read(sample("en-annual-report.pdf")).unwrap();
    client.upload("runs?wait=60", &[("pack", "credit")], &[("file", name, &report)]).ok()
}

fn path(run: &Json, rest: &str) -> String {
    format!("runs/{}{rest}", text(&run["run"]))
}

#[test]
fn an_upload_gives_what_the_command_gives_and_leaves_no_copy_behind() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "analyst"]);
    let run = submit_report(&ann, "../../年报 2025.pdf");
    let by_command = site.desk.json(&["run", "credit", &sample("en-annual-report.pdf")]);

    assert_eq!(run["status"], "waiting");
    assert_eq!(figure(&run, "revenue"), figure(&by_command, "revenue"));
    assert_eq!(run["outputs"]["ratios"], by_command["outputs"]["ratios"]);
    assert_eq!(run["outputs"]["figures"]["revenue"]["origin"]["file"], "年报 2025.pdf");
    assert_eq!(run["preparers"], json!([{"name": "ann", "authenticated": true}]));
    assert!(!run.to_string().contains(site.desk.path("").to_str().unwrap()), "it names a path of the server");

    let own = fs::read_dir(site.desk.path("home/scratch")).unwrap().map(|entry| entry.unwrap().path());
    let left = own.filter(|path| path.is_dir()).flat_map(|folder| fs::read_dir(folder).unwrap());
    assert_eq!(left.map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>(), ["lock"]);
}

#[test]
fn reports_why_and_bundle_come_from_the_run_as_it_stands() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "analyst"]);
    let run = submit_report(&ann, "report.pdf");

    let why = ann.get(&path(&run, "/why?path=figures.revenue")).ok();
    assert_eq!(why, site.desk.json(&["why", text(&run["run"]), "figures.revenue"]));
    ann.get(&path(&run, "/why?path=no.such")).refused(422, "invalid");

    let name = format!("memo-{}.html", text(&run["run"]));
    let listed = ann.get(&path(&run, "/reports")).ok();
    assert!(listed["items"].as_array().unwrap().iter().any(|report| report["name"] == name.as_str()));
    let memo = ann.get(&path(&run, &format!("/reports/{name}")));
    assert!(memo.header("content-security-policy").starts_with("sandbox"));
    let link = memo.text().split("href=\"..").nth(1).unwrap().split(['#', '"']).next().unwrap().to_owned();
    assert_eq!(ann.get(&path(&run, &link)).body, fs::read(sample("en-annual-report.pdf")).unwrap());
    ann.get(&path(&run, "/reports/other.html")).refused(404, "not_found");

    site.desk.write("bundle.zip", ann.get(&path(&run, "/bundle")).body);
    site.desk.call(&["verify", "bundle.zip"]).succeeded();
}

#[test]
fn a_key_repeats_no_run_and_refuses_other_inputs() {
    let site = Site::start(payments("", &[]), PAY);
    let ann = site.hire("ann", &OFFICER).with("idempotency-key", "march");
    let (first, again) = (ann.pay("10"), ann.pay("10"));
    assert_eq!((first.status, again.status), (201, 200));
    assert_eq!(first.json()["run"], again.json()["run"]);
    assert_eq!(first.header("location"), format!("/api/v1/{}", path(&first.json(), "")));
    ann.pay("11").refused(409, "key_reused");
    assert_eq!(site.desk.lines(&["runs"]).len(), 1);
}

#[test]
fn a_correction_voids_the_gate_and_bars_whoever_made_it() {
    let site = Site::start(payments("", &[]), PAY);
    let [ann, ben, cho] = ["ann", "ben", "cho"].map(|name| site.hire(name, &OFFICER));
    let before = ann.pay("10").ok();
    let correction = json!({"path": "inputs.amount", "value": "1,200", "reason": "the invoice says so"});
    let after = ben.post(&path(&before, "/corrections"), correction).ok();

    assert_eq!(after["gates"][0]["shown"]["amount"], "1200");
    cho.approve("cho", &before).refused(409, "gate_not_open");
    ben.approve("ben", &after).refused(403, "preparer");
    assert_eq!(cho.approve("cho", &after).ok()["outputs"]["approved"], true);
    site.desk.call(&["verify"]).succeeded();
}

#[test]
fn nothing_is_signed_without_the_passphrase_or_on_content_not_seen() {
    let site = Site::start(payments("", &[]), PAY);
    let [ann, ben] = ["ann", "ben"].map(|name| site.hire(name, &OFFICER));
    let run = ann.pay("10").ok();
    let decide = |body| ben.post(&format!("gates/{}/decision", text(&run["gates"][0]["id"])), body);

    decide(json!({"decision": "approve"})).refused(422, "malformed");
    decide(json!({"decision": "approve", "passphrase": passphrase("ann")})).refused(403, "wrong_passphrase");
    let seeing = |seen: &str| json!({"decision": "approve", "passphrase": passphrase("ben"), "seen": seen});
    decide(seeing(&"0".repeat(64))).refused(409, "changed");
    assert_eq!(ann.get(&path(&run, "")).ok()["signatures"], json!([]));
    assert_eq!(decide(seeing(text(&run["content"]))).ok()["signatures"][0]["name"], "ben");
}

#[test]
fn several_decisions_cannot_reach_another_runs_gate() {
    let site = Site::start(payments("", &[]), PAY);
    let [ann, ben] = ["ann", "ben"].map(|name| site.hire(name, &OFFICER));
    let runs = ["1", "2"].map(|amount| ann.pay(amount).ok());
    let decisions = runs.each_ref().map(|run| json!({"gate": run["gates"][0]["id"], "decision": "approve"}));
    let body = json!({"decisions": decisions, "passphrase": passphrase("ben")});

    ben.post(&path(&runs[0], "/decisions"), body).refused(409, "gate_not_open");
    assert!(runs.iter().all(|run| ann.get(&path(run, "")).ok()["status"] == "waiting"));
}

#[test]
fn a_follower_hears_of_a_change_that_the_command_line_makes() {
    let site = Site::start(payments("", &["ben"]), PAY);
    let ann = site.hire("ann", &OFFICER);
    let run = ann.pay("10").ok();
    let stream = ann.request(Method::GET, &path(&run, "/events")).send().unwrap();
    let mut events =
        BufReader::new(stream).lines().map(Result::unwrap).filter(|line| line.starts_with("data:"));
    let expected = format!("data: {}", json!({"run": run["run"]}));

    assert_eq!(events.next().unwrap(), expected);
    site.desk.approve("ben", &run).succeeded();
    assert_eq!(events.next().unwrap(), expected);
}

#[test]
fn a_stopped_run_takes_no_decision_and_its_log_says_so() {
    let site = Site::start(payments("", &[]), PAY);
    let [ann, ben] = ["ann", "ben"].map(|name| site.hire(name, &OFFICER));
    let run = ann.pay("10").ok();
    assert_eq!(ann.post(&path(&run, "/stop"), json!({"reason": "withdrawn"})).ok()["status"], "stopped");
    ben.approve("ben", &run).refused(409, "gate_not_open");
    let log = ann.get(&path(&run, "/log")).ok();
    assert_eq!(log["items"].as_array().unwrap().last().unwrap()["kind"], "run_stopped");
}
