//! The ledger in PostgreSQL. `cluster/test` runs these, and many of the other tests on such a ledger too.

use std::fs;
use std::sync::Arc;

use countersign::{Config, Countersign, Person, Reader, Setup};
use countersign_rig::{APPLICATION, Database, PASSWORD, bucket_variables};
use serde_json::json;

use crate::desk::{Desk, sample, text};

/// The outputs and checks of a pack's samples, with each run's id replaced by its place.
async fn results(home: &Arc<Countersign>, desk: &Desk, pack: &str) -> String {
    let (pack, by) = (Setup::default().load_pack(pack).unwrap(), Person::unauthenticated("tester"));
    let cases = home.run_samples(pack, by.into(), &desk.path("reports")).await.unwrap();
    let views: Vec<_> = cases.iter().map(|case| json!(home.view(case))).collect();
    let all =
        json!(Vec::from_iter(views.iter().map(|view| [&view["status"], &view["outputs"], &view["checks"]])));
    let all = format!("{all:#}").replace(desk.path("").to_str().unwrap(), "");
    cases
        .iter()
        .enumerate()
        .fold(all, |all, (place, case)| all.replace(&case.id.to_string(), &place.to_string()))
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "it needs cluster/test"]
async fn every_pack_gives_what_it_gives_embedded_and_its_bundles_verify() {
    let (database, embedded, mut shared) = (Database::needed(), Desk::embedded(), Desk::embedded());
    let setup = Setup::new(Reader::in_process(), Config::default().with_store(database.url("owner")));
    let here = Arc::new(Countersign::open(&embedded.path("home"), Setup::default()).unwrap());
    let there = Arc::new(Countersign::open(&shared.path("home"), setup).unwrap());
    for pack in ["credit", "contract", "regulatory", "procurement"] {
        let (expected, found) = (results(&here, &embedded, pack).await, results(&there, &shared, pack).await);
        assert_eq!(expected.lines().zip(found.lines()).find(|(left, right)| left != right), None, "{pack}");
        assert!(expected.len() > 1_000 && expected.len() == found.len(), "{pack}");
    }

    shared.variables.push(("COUNTERSIGN_STORE", database.url("owner")));
    let mut runs = shared.lines(&["runs"]);
    runs.dedup_by_key(|run| run["pack"].clone());
    assert_eq!(runs.len(), 4);
    for run in runs {
        let bundle = shared.path(&format!("{}.zip", text(&run["pack"])));
        shared.json(&["export", text(&run["run"]), "-o", bundle.to_str().unwrap()]);
        assert_eq!(Desk::embedded().json(&["verify", bundle.to_str().unwrap()])["verified"], true);
    }
}

#[test]
#[ignore = "it needs cluster/test"]
fn a_moved_home_keeps_its_signatures_and_another_machine_goes_on_with_the_applications_rights() {
    let (database, mut desk) = (Database::needed(), Desk::embedded());
    desk.register("ben", &["--role", "credit_officer"]);
    let [signed, waiting] =
        ["en", "zh"].map(|it| desk.json(&["run", "credit", &sample(&format!("{it}-annual-report.pdf"))]));
    let signed = desk.sign_unscreened("ben", &signed).done();
    desk.write("notes.jsonl", r#"{"id": "n1", "text": "Guarantees count as debt."}"#);
    desk.json(&["knowledge", "add", "notes", "notes.jsonl"]);
    desk.json(&["checkpoint", "--to", "kept"]);

    desk.call(&["runs", "--store", &database.url("owner")]).refused("move it into the store with `migrate`");
    desk.call(&["migrate", "--store", &database.url("owner"), "--grant", "misspelt"]).refused("has no role");
    assert_eq!(desk.lines(&["runs"]).len(), 2);
    desk.write("home/config.toml", "[store]\nbucket = 's3://tests/bank'\n");
    desk.variables.extend(bucket_variables());
    let moved = desk.json(&["migrate", "--store", &database.url("owner"), "--grant", APPLICATION]);
    assert_eq!(json!([moved["moved"], moved["verified"], moved["report"]["acts"]]), json!([true, true, 2]));
    fs::remove_file(desk.path("home/config.toml")).unwrap();
    desk.call(&["runs"]).refused("is in PostgreSQL; name it with --store");

    let mut other = Desk::embedded();
    other.write("home/home.key", fs::read(desk.path("home/home.key")).unwrap());
    other.variables.extend(bucket_variables());
    let typed =
        other.call(&["show", text(&waiting["run"]), "--store", &database.url(APPLICATION)]).succeeded();
    assert!(typed.stdout.contains(" decide ") && !typed.stdout.contains(PASSWORD), "{}", typed.stdout);
    other.variables.push(("COUNTERSIGN_STORE", database.url(APPLICATION)));
    assert_eq!(other.json(&["show", text(&signed["run"])])["outputs"], signed["outputs"]);
    assert_eq!(other.json(&["knowledge", "search", "notes", "guarantees"])["hits"][0]["id"], "n1");
    assert_eq!(other.sign_unscreened("ben", &waiting).done()["status"], "completed");

    let kept = desk.path("kept");
    assert_eq!(other.json(&["verify", "--checkpoint", kept.to_str().unwrap()])["anchored"], true);
    other.json(&["export", text(&signed["run"]), "-o", "signed.zip"]);
    assert_eq!(
        other.json(&["verify", "signed.zip", "--checkpoint", kept.to_str().unwrap()])["anchored"],
        true
    );
    other.call(&["backup", "copy", "--key-file", "saved.key"]).refused("with their own tools");
}

#[test]
fn a_store_that_is_misnamed_or_out_of_reach_is_refused_with_its_cause_and_without_its_password() {
    let desk = Desk::embedded();
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let ended = desk.call(&["runs", "--store", &format!("postgresql://app:{PASSWORD}@{closed}/ledger")]);
    assert!(
        ended.stderr.contains("cannot be reached") && !ended.stderr.contains(PASSWORD),
        "{}",
        ended.stderr
    );
    desk.call(&["runs", "--store", "ledger.db"]).refused("must be postgresql://");
    desk.call(&["migrate"]).refused("name the database");
    for (section, cause) in [("connections = 1", "from 2 to 256"), ("bucket = 's3://a'", "give its `url`")] {
        desk.write("config.toml", format!("[store]\n{section}\n"));
        desk.call(&["runs", "--config", "config.toml"]).refused(cause);
    }
    assert!(!desk.path("home").exists());
}
