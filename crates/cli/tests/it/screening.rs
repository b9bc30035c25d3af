//! Screening, as a command and in a run. Every name is fictional.

use std::sync::Arc;

use countersign::{
    Call, Countersign, Fault, Outcome, Person, Record, Request, Setup, Signature, Tool, async_trait,
};
use jiff::{ToSpan, Zoned};
use serde_json::{Value as Json, json};

use crate::desk::{Desk, check, memo, text};
use crate::statements::Company;

const LIST: &str = "id,name,aliases,passport\nW-1,Drossmere Trading Ltd,Brindlecove Exports,\nW-2,\"VELLACOURT, Ondrey\",,P7700456\n";
const OFFICER: &str = "olga";

fn days_ago(days: i64) -> String {
    (Zoned::now().date() - days.days()).to_string()
}

fn list_of(days: i64) -> String {
    format!("data/lists/watch-{}.csv", days_ago(days))
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.register(OFFICER, &["--role", "credit_officer", "--role", "compliance_officer"]);
    desk.write("data/notes.md", "The lists go here.");
    desk
}

fn screened(desk: &Desk, party: &str) -> Json {
    desk.json(&["run", "screening", "--data", "data", "--set", &format!("parties={party}")])
}

fn revision(run: &Json, step: &str) -> Json {
    run["steps"].as_array().unwrap().iter().find(|it| it["step"] == step).unwrap()["revision"].clone()
}

#[test]
fn screen_prints_a_line_for_each_name_and_needs_no_home() {
    let desk = Desk::new();
    desk.write("lists/own.csv", LIST);
    desk.write(
        "names.txt",
        "\u{feff}Trading Drosmere, LLC\r\n\r\nQuillon Stationers\r\nSomeone Else (P 7700456)\r\n",
    );
    let lines = desk.lines(&["screen", "--list", "lists", "--names", "names.txt"]);
    let ids =
        |line: &Json| line["matches"].as_array().unwrap().iter().map(|it| it["id"].clone()).collect::<Json>();
    assert_eq!(lines.iter().map(ids).collect::<Json>(), json!([["W-1"], [], ["W-2"]]));
    let found = &lines[0]["matches"][0];
    assert_eq!([&lines[0]["name"], &found["name"]], ["Trading Drosmere, LLC", "Drossmere Trading Ltd"]);
    assert!((0.8..1.0).contains(&found["score"].as_f64().unwrap()));
    assert!(!desk.path("home").exists());
}

#[test]
fn screen_refuses_a_list_in_which_finding_nothing_would_prove_nothing() {
    let desk = Desk::new();
    desk.write("names.txt", "Quillon\n");
    for (content, cause) in [
        ("name,passport\n", "no entries"),
        ("colour,size\nred,9\n", "no column is headed `name`"),
        ("<?xml version=\"1.0\"?><CONSOLIDATED_LIST><INDIVIDUALS>", "truncated"),
    ] {
        desk.write("list.csv", content);
        desk.call(&["screen", "--list", "list.csv", "--names", "names.txt"]).refused(cause);
    }
}

#[test]
fn an_unavailable_list_blocks_signing_and_a_retry_does_not_read_the_statements_again() {
    let desk = desk();
    desk.write("statements.csv", format!("Quillon Stationers Ltd\n{}", Company::default().csv()));
    let run = desk.json(&["run", "credit", "statements.csv", "--data", "data"]);
    let id = text(&run["run"]);
    assert_eq!(check(&run, "screening")["result"], "not_checked");
    desk.approve(OFFICER, &run).refused("screening");

    desk.write(&list_of(0), "id,name\nW-1,\"Drossmere Tra");
    let run = desk.json(&["resume", id]);
    assert!(text(&check(&run, "screening")["reason"]).contains("truncated"));
    desk.approve(OFFICER, &run).refused("screening");

    desk.write(&list_of(0), LIST);
    let run = desk.json(&["resume", id]);
    assert_eq!(check(&run, "screening")["result"], "pass");
    assert_eq!([revision(&run, "reading"), revision(&run, "list_check")], [1, 3]);
    let signed = desk.approve(OFFICER, &run).done();
    let list = &signed["outputs"]["screening"]["lists"][0];
    assert_eq!(
        [text(&list["digest"]), text(&list["age_days"])],
        [&countersign::Digest::of(LIST).to_string(), "0"]
    );
    assert!(memo(&signed, ".md").contains(text(&list["digest"])));
    desk.call(&["export", id, "-o", "bundle.zip"]).succeeded();
    desk.call(&["verify", "bundle.zip"]).succeeded();
}

#[test]
fn a_list_that_is_empty_undated_or_stale_is_not_checked() {
    for (file, content, cause) in [
        (list_of(0), "id,name\n", "is empty"),
        (list_of(31), LIST, "stale"),
        (list_of(-90), LIST, "in the future"),
        ("data/watchlist.csv".into(), LIST, "states no date"),
        (list_of(30), LIST, "Names screened: 1"),
    ] {
        let desk = Desk::new();
        desk.write(&file, content);
        let check = check(&screened(&desk, "Quillon"), "screening").clone();
        assert!(text(&check["reason"]).contains(cause), "{check}");
        assert_eq!(check["result"] == "pass", cause.starts_with("Names"));
    }
}

#[test]
fn a_near_match_or_a_wrong_check_character_goes_to_a_person() {
    let desk = desk();
    desk.write(&list_of(0), LIST);
    desk.approve(OFFICER, &screened(&desk, "Quillon (91330100MA0FAKE001)")).refused("screening_identifiers");
    let run = screened(&desk, "Ondrei Vellacourt");
    assert!(text(&check(&run, "screening_match_1")["reason"]).contains("W-2"));
    desk.approve(OFFICER, &run).refused("screening_match_1");
    desk.by(OFFICER, &["waive", text(&run["run"]), "screening_match_1", "--reason", "Born in another year"])
        .succeeded();
    assert_eq!(desk.approve(OFFICER, &run).done()["status"], "completed");
}

#[test]
fn a_party_that_is_listed_while_the_run_waits_stops_the_signing() {
    let desk = desk();
    desk.write(&list_of(0), LIST);
    let run = screened(&desk, "Quillon");
    desk.write("data/watchlist.txt", "Quillon GmbH\n");
    desk.approve(OFFICER, &run).refused("a reference table has changed");
    assert_eq!(check(&desk.json(&["show", text(&run["run"])]), "screening_match_1")["result"], "fail");
}

#[tokio::test]
async fn signing_first_repeats_a_screening_that_is_too_old() {
    for (waited, is_repeated) in [(7, false), (8, true)] {
        let desk = desk();
        desk.write(&list_of(31), LIST);
        let setup = Setup::default();
        let request = Request {
            inputs: vec!["parties=Quillon".parse().unwrap()],
            data: Some(desk.path("data")),
            today: days_ago(waited).parse().unwrap(),
            ..Request::new(setup.load_pack("screening").unwrap(), Person::unauthenticated("ann"))
        };
        let home = Countersign::open(&desk.path("home"), setup).unwrap();
        let id = home.submit(request).await.unwrap().id.to_string();
        home.close().await;
        let run = desk.json(&["show", &id]);
        assert_eq!(check(&run, "screening")["result"], "pass");
        assert_eq!(desk.approve(OFFICER, &run).code != Some(0), is_repeated);
        assert_eq!(
            text(&check(&desk.json(&["show", &id]), "screening")["reason"]).contains("stale"),
            is_repeated
        );
    }
}

/// Stands in for the skill, and never answers.
struct Hanging;

#[async_trait]
impl Tool for Hanging {
    fn name(&self) -> &str {
        "screening.screen"
    }

    fn signature(&self, _: &Record) -> Result<Signature, String> {
        Err("the pack is loaded with the real one".into())
    }

    async fn call(&self, _: Call) -> Result<Outcome, Fault> {
        std::future::pending().await
    }
}

#[tokio::test]
async fn a_screening_that_times_out_blocks_signing_and_a_later_retry_resumes() {
    let desk = desk();
    desk.write(&list_of(0), LIST);
    desk.write("statements.csv", format!("Quillon Stationers Ltd\n{}", Company::default().csv()));
    desk.write(
        "hasty/pack.yaml",
        "name: hasty\nextend: credit\nsteps: {list_check: {timeout_seconds: 1, retries: 0}}",
    );
    let pack = Setup::default().load_pack(desk.path("hasty").to_str().unwrap()).unwrap();
    let request = Request {
        paths: vec![desk.path("statements.csv")],
        data: Some(desk.path("data")),
        ..Request::new(pack, Person::unauthenticated("ann"))
    };
    let home = Countersign::open(&desk.path("home"), Setup::default().with_tool(Arc::new(Hanging))).unwrap();
    let id = home.submit(request).await.unwrap().id.to_string();
    home.close().await;
    let run = desk.json(&["show", &id]);
    assert_eq!(check(&run, "list_check")["result"], "not_checked");
    desk.approve(OFFICER, &run).refused("list_check");

    let run = desk.json(&["resume", &id]);
    assert_eq!((&check(&run, "screening")["result"], revision(&run, "reading")), (&json!("pass"), json!(1)));
    assert_eq!(desk.approve(OFFICER, &run).done()["status"], "completed");
}
