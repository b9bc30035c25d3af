//! The commands around a run.

use std::fs;

use serde_json::json;

use crate::desk::{Desk, check, sample, text};
use crate::statements::Company;

const PACK: &str = "\
name: limit
version: '1'
title: Limit
roles: [officer]
inputs: {amount: {type: number}}
steps:
  approval: {gate: {kind: decide, role: officer, reason: Approve}}
outputs:
  fee: inputs.amount * 0.02
  later_fee: CASE WHEN approval.approved THEN inputs.amount * 0.03 END
";

#[test]
fn a_waiting_run_prints_a_command_that_moves_it_on() {
    let desk = Desk::new();
    desk.write("statements.csv", Company::default().csv());
    let printed = desk.call(&["run", "credit", "statements.csv", "--home", "my home"]).stdout;
    let commands = printed.lines().filter(|line| line.contains(" --home ")).map(|line| {
        let words = shlex::split(line).unwrap();
        let arguments: Vec<&str> = words.iter().skip(1).map(String::as_str).collect();
        desk.with_passphrases("secret", "secret", &arguments).succeeded().stdout
    });
    assert!(commands.collect::<Vec<_>>().last().unwrap().contains(": completed"), "{printed}");
}

#[test]
fn runs_inbox_and_show_agree_and_a_key_repeats_its_run() {
    let desk = Desk::new();
    desk.write("statements.csv", Company::default().csv());
    let submit = ["run", "credit", "statements.csv", "--key", "case-9"];
    let run = desk.json(&submit);
    let id = text(&run["run"]);
    assert!(desk.json(&submit) == run && desk.json(&["show", id]) == run);
    assert_eq!([&desk.json(&["runs"])["run"], &desk.json(&["runs"])["status"]], [id, "waiting"]);
    assert_eq!(desk.json(&["inbox"]), run["gates"][0]);
    assert!(desk.lines(&["inbox", "--role", "analyst"]).is_empty());

    assert_eq!(desk.json(&["stop", id])["status"], "stopped");
    assert!(desk.lines(&["inbox"]).is_empty());
    assert_eq!(desk.call(&["decide", text(&run["gates"][0]["id"]), "approve"]).code, Some(2));
}

#[test]
fn a_rule_can_be_listed_explained_and_given_another_threshold() {
    let desk = Desk::new();
    assert!(
        desk.lines(&["rules", "credit"])
            .iter()
            .any(|rule| rule["id"] == "revenue_decline" && rule["kind"] == "rule")
    );
    desk.write("statements.csv", Company::default().csv());
    let run = desk.json(&["run", "credit", "statements.csv", "--param", "min_current_ratio=1.6"]);
    assert_eq!((&run["released"], &check(&run, "current_ratio")["result"]), (&json!(false), &json!("fail")));
    let explained = desk.call(&["why", text(&run["run"]), "current_ratio"]).stdout;
    assert!(explained.contains("params.min_current_ratio") && explained.contains("1.6"), "{explained}");
}

#[test]
fn a_run_finishes_on_the_pack_that_it_started_with() {
    let desk = Desk::new();
    desk.write("limit/pack.yaml", PACK);
    let run = desk.json(&["run", "limit", "--set", "amount=1,000"]);
    assert_eq!(run["outputs"], json!({"fee": "20"}));
    fs::remove_dir_all(desk.path("limit")).unwrap();
    desk.register("ben", &["--role", "officer"]);
    let run = desk.approve("ben", &run).done();
    assert_eq!(run["outputs"], json!({"fee": "20", "later_fee": "30"}));
}

#[test]
fn a_fault_in_a_pack_is_reported_at_its_line_before_anything_runs() {
    let desk = Desk::new();
    assert_eq!(desk.json(&["check", "credit"])["faults"], json!([]));
    desk.write("limit/pack.yaml", PACK.replace("inputs.amount * 0.02", "inputs.amuont * 0.02"));
    let checked = desk.call(&["check", "limit"]);
    assert!(checked.code == Some(1) && checked.stderr.contains("pack.yaml:9:"), "{}", checked.stderr);
    assert_eq!(desk.call(&["run", "limit", "--set", "amount=1"]).code, Some(2));
    assert!(!desk.path("home").exists());
}

#[test]
fn reports_that_could_not_be_written_can_be_written_later() {
    let desk = Desk::new();
    desk.write("statements.csv", Company::default().csv());
    let blocked = desk.call(&["run", "credit", "statements.csv", "--out", "statements.csv/memos"]);
    assert!(blocked.code == Some(1) && blocked.stderr.contains("cannot be written"), "{}", blocked.stderr);
    let shown = desk.json(&["show", text(&desk.json(&["runs"])["run"]), "--out", "memos"]);
    assert!(desk.path(text(&shown["files"][0])).is_file());
}

#[test]
fn read_shows_an_outline_with_its_broken_references() {
    let desk = Desk::new();
    desk.write("order.txt", "采购合同\n第一条 标的\n（一）螺栓。\n第二条 价款\n按本合同第五条支付。\n");
    let read = desk.json(&["read", "order.txt", "--outline"]);
    assert_eq!((text(&read["clauses"][2]["key"]), text(&read["clauses"][2]["parent"])), ("1(1)", "1"));
    assert_eq!(
        (text(&read["references"][0]["status"]), text(&read["references"][0]["place"])),
        ("broken", "line 5")
    );
}

#[test]
fn read_shows_a_table_that_crosses_pages_with_the_place_of_each_cell() {
    let read = Desk::new().json(&["read", &sample("zh-annual-report.pdf"), "--pages", "6-7"]);
    let table = &read["tables"][0];
    assert_eq!(table["pages"], json!([6, 7]));
    let row = table["rows"].as_array().unwrap().iter().find(|row| row[0]["text"] == "负债合计").unwrap();
    let amount = row.as_array().unwrap().iter().find(|cell| cell["text"] == "1,959,549,680.38").unwrap();
    assert!(amount["page"] == 7 && amount["box"].is_array());
}

#[test]
fn the_name_of_a_file_cannot_drive_the_terminal() {
    let desk = Desk::new();
    desk.write("\u{1b}[2Jnotes.csv", "name,amount\nbolts,1\n");
    let printed = desk.call(&["run", "credit", "\u{1b}[2Jnotes.csv"]).stderr;
    assert!(printed.contains("notes.csv") && !printed.contains('\u{1b}'), "{printed}");
}
