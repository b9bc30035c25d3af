//! Who sees and reaches which runs.

use std::fs;
use std::io::{BufRead, BufReader};

use reqwest::Method;
use serde_json::{Value as Json, json};

use super::site::{Client, PAY, Reply, Site};
use crate::desk::text;
use crate::staff::{ADMIN, payments};

const NORTH: [&str; 4] = ["--role", "officer", "--team", "north"];
const SOUTH: [&str; 4] = ["--role", "officer", "--team", "south"];

fn path(run: &Json, rest: &str) -> String {
    format!("runs/{}{rest}", text(&run["run"]))
}

fn with_inputs(inputs: &str, keys: &str, example: &str) -> Site {
    let desk = payments("", &[]);
    let pack = fs::read_to_string(desk.path("pay/pack.yaml")).unwrap();
    desk.write("pay/pack.yaml", pack.replace("inputs: {", &format!("{keys}\ninputs: {{{inputs}, ")));
    desk.write("pay/cases/waits.yaml", crate::staff::waits_at("approval", example));
    Site::start(desk, PAY)
}

fn submit(client: &Client, more: &[(&str, &str)]) -> Reply {
    client.upload("runs?wait=60", &[&[("pack", "pay"), ("set", "amount=5")], more].concat(), &[])
}

#[test]
fn a_run_is_its_submitters_teams_and_someone_in_several_must_choose() {
    let site = Site::start(payments("", &[]), PAY);
    let (nora, sam) = (site.hire("nora", &NORTH), site.hire("sam", &SOUTH));
    let both = site.hire("bo", &["--role", "officer", "--team", "north,south"]);
    assert!(both.pay("5").refused(422, "invalid").contains("north or south"));
    let (north, south) = (nora.pay("5").ok(), submit(&both, &[("team", "South")]).ok());
    let shared = site.desk.json(&["run", "pay", "--set", "amount=5"]);

    let ids = |runs: &[&Json]| runs.iter().map(|run| run["run"].clone()).collect::<Vec<_>>();
    assert_eq!(nora.listed("runs"), ids(&[&shared, &north]));
    assert_eq!(sam.listed("inbox"), ids(&[&shared, &south]));
    assert_eq!(both.listed("inbox"), ids(&[&shared, &north]));
    assert_eq!(sam.listed("runs?team=north"), ids(&[]));
}

#[test]
fn the_command_line_keeps_to_teams_too() {
    let desk = payments("", &[]);
    desk.register("nora", &NORTH);
    desk.register("sam", &SOUTH);
    desk.call(&["run", "pay", "--team", "nort"]).refused("nobody is in a team `nort`");
    desk.by("sam", &["run", "pay", "--team", "north"]).refused("not in the team `north`");
    let run = desk.by("sam", &["run", "pay", "--set", "amount=5"]).done();
    assert!(
        text(&run["gates"][0]["command"]).ends_with("user add NAME --role officer --team south --as ada")
    );

    let id = text(&run["run"]);
    assert_eq!(desk.json(&["show", id])["team"], "south");
    let correct = ["correct", id, "amount", "6", "--reason", "typo"];
    desk.approve("nora", &run).refused("not in the team `south`");
    for act in [&correct[..], &["stop", id], &["resume", id, "--budget", "9"]] {
        desk.by("nora", act).refused("not in the team `south`");
    }
    desk.call(&correct).refused("needs a registered user");
    desk.by(ADMIN, &["user", "set", "nora", "--team", "south"]).done();
    assert_eq!(desk.approve("nora", &run).done()["status"], "completed");
    desk.by(ADMIN, &["user", "set", "nora", "--team"]).done();
    desk.call(&["verify"]).succeeded();
}

#[test]
fn whom_a_run_is_for_reads_it_and_whoever_is_recused_from_it_does_not() {
    let site = with_inputs(
        "payee: text, owners: {list: text}",
        "for_whom: [payee]\nrecused: inputs.owners",
        "payee: zoe, owners: [yan]",
    );
    let [payee, owner] = ["pia", "otto"].map(|name| site.hire(name, &["--team", "north"]));
    let run = submit(&site.hire("nora", &NORTH), &[("set", "payee=Pia"), ("set", "owners=otto")]).ok();

    assert_eq!((payee.listed("runs"), payee.listed("inbox")), (vec![run["run"].clone()], vec![]));
    payee.get(&path(&run, "/bundle")).refused(403, "forbidden");
    assert_eq!(payee.get(&path(&run, "/files")).ok()["may_export"], false);
    payee.post(&path(&run, "/resume"), json!({"budget": "100"})).refused(403, "forbidden");
    owner.get(&path(&run, "")).refused(404, "not_found");
    assert!(owner.listed("runs").is_empty());
    site.desk.by(ADMIN, &["user", "set", "pia", "--team", "south"]).done();
    payee.get(&path(&run, "")).refused(404, "not_found");
}

#[test]
fn nothing_is_copied_from_a_run_that_one_may_not_read() {
    let site =
        with_inputs("previous: {type: {record: {status: text}}, from_run: pay, optional: true}", "", "");
    let (nora, sam) = (site.hire("nora", &NORTH), site.hire("sam", &SOUTH));
    let previous = format!("previous={}", text(&nora.pay("5").ok()["run"]));
    submit(&sam, &[("set", &previous)]).refused(404, "not_found");
    submit(&nora, &[("set", &previous)]).ok();
}

#[test]
fn a_delegate_finds_the_gate_in_their_inbox_until_the_loan_ends() {
    let site = Site::start(payments("", &[]), PAY);
    let (run, dee) = (site.hire("nora", &NORTH).pay("5").ok(), site.hire("dee", &["--team", "north"]));
    site.desk.register("ben", &NORTH);
    site.desk.by("ben", &["delegate", "dee", "--until", "1d"]).done();
    assert_eq!(dee.listed("inbox"), [run["run"].clone()]);
    assert_eq!(dee.approve("dee", &run).ok()["signatures"][0]["on_behalf_of"], "ben");
    site.desk.by("ben", &["delegate", "dee", "--end"]).done();
    dee.get(&path(&run, "")).refused(404, "not_found");
}

#[test]
fn the_homes_own_policies_decide_reading() {
    let site = Site::start(payments("", &[]), PAY);
    let nora = site.hire("nora", &NORTH);
    let (own, other) = (nora.pay("5").ok(), site.hire("ben", &NORTH).pay("6").ok());
    let policies = site.desk.call(&["policy", "show"]).succeeded().stdout;
    let only_own = r#"forbid (principal, action == Action::"read", resource) unless { resource.involved };"#;
    site.desk.write("own.cedar", policies + only_own);
    site.desk.by(ADMIN, &["policy", "set", "own.cedar"]).done();
    assert_eq!(nora.listed("runs"), [own["run"].clone()]);
    nora.get(&path(&other, "/bundle")).refused(404, "not_found");
}

#[test]
fn an_open_stream_follows_a_change_of_team_and_ends_at_revocation() {
    let site = Site::start(payments("", &[]), PAY);
    let (nora, sam, watcher) =
        (site.hire("nora", &NORTH), site.hire("sam", &SOUTH), site.hire("wen", &NORTH));
    let stream = watcher.request(Method::GET, "events").send().unwrap();
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    let mut heard = String::new();
    let mut until = |run: &Json| {
        assert!(lines.by_ref().inspect(|line| heard += line).any(|line| line.contains(text(&run["run"]))))
    };

    until(&nora.pay("1").ok());
    site.desk.by(ADMIN, &["user", "set", "wen", "--team", "south"]).done();
    let unseen = nora.pay("2").ok();
    until(&sam.pay("3").ok());
    site.desk.by(ADMIN, &["user", "revoke", "wen"]).done();
    let after = sam.pay("4").ok();
    heard.extend(lines);
    assert!(![unseen, after].iter().any(|run| heard.contains(text(&run["run"]))), "{heard}");
}
