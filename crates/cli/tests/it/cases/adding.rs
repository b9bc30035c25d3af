//! Cases that are made of signed runs.

use std::fs;

use serde_json::{Value as Json, json};

use super::{assert_unjudged, claims, misses};
use crate::desk::{Desk, sample, text};
use crate::stand_in::StandIn;
use crate::statements::Company;

fn with_managers(desk: Desk) -> Desk {
    ["ben", "cy"].iter().for_each(|name| desk.register(name, &["--role", "manager"]));
    desk
}

fn add(desk: &Desk, run: &Json, folder: &str, options: &[&str]) -> Json {
    desk.json(&[&["case", "add", text(&run["run"]), "--to", folder], options].concat())
}

fn correct(desk: &Desk, run: &Json, path: &str, value: &str) -> Json {
    desk.by("cy", &["correct", text(&run["run"]), path, value, "--reason", "As the receipt says"]).done()
}

#[test]
fn a_signed_run_becomes_a_case_that_needs_neither_its_home_nor_its_model() {
    let model = StandIn::answering(|_| json!({"category": "travel", "comment": "It is plain."}));
    let desk = with_managers(claims(Desk::with_model(&model), ""));
    desk.write("in/a/发票 #1.txt", "Taxi 30");
    desk.write("in/b/发票 #1.txt", "Tea 2.50");
    let purpose = "purpose=\"A\": {taxi}, # null\\\n\u{2028}“and” tea";
    let settings = ["--set", "amount=1500", "--set", purpose, "--param", "petty_cash=2000"];
    let lines = ["--set", r#"lines={"what": "007", "cost": 1.10}"#, "--set", r#"lines={"what": "true"}"#];
    let run = desk.json(&[&["run", "claims", "in", "--model", "anthropic"], &settings[..], &lines].concat());
    desk.call(&["case", "add", text(&run["run"]), "--to", "claims"]).refused("is waiting");
    assert!(!desk.path("claims/cases").exists());
    let run = desk.by("cy", &["supply", text(&run["gates"][0]["id"]), "budget=1200"]).done();
    let run = desk.approve("ben", &run).done();

    let ended = desk.call(&["case", "add", text(&run["run"]), "--to", "claims", "--name", "trip", "--json"]);
    assert!(ended.stderr.contains("unencrypted") && !ended.stderr.contains("nobody"), "{}", ended.stderr);
    let added = ended.done();
    assert_eq!(added["result"]["verdict"], "passed", "{added}");
    assert_eq!(desk.text_of(text(&added["documents"][1])), "Tea 2.50");
    let case = desk.text_of("claims/cases/trip.yaml");
    for line in [
        "category: \"travel\"",
        "lane: \"fast\"",
        "left: -300",
        "within_budget: fail",
        "name: \"a/发票 #1.txt\"",
    ] {
        assert!(case.contains(line), "no {line} in {case}");
    }
    assert!(!case.contains("It is plain"), "{case}");
    desk.call(&["case", "add", text(&run["run"]), "--to", "claims", "--name", "trip"])
        .refused("there already");

    ["home", "in"].iter().for_each(|folder| fs::remove_dir_all(desk.path(folder)).unwrap());
    desk.assert_passes(&["claims"]);
    assert_eq!(model.questions().len(), 1);
    desk.replace_in("claims/policy.yaml", "0.1", "0.2");
    assert_eq!(misses(&desk.tested(&["claims"])), [("tax", "wrong_figure")]);
}

#[test]
fn a_corrected_result_counts_against_the_pack_until_it_is_mended() {
    let desk = with_managers(claims(Desk::new(), ""));
    let run = desk.approve("ben", &desk.json(&["run", "claims", "--set", "amount=40"])).done();
    correct(&desk, &run, "tax", "9");
    let run = desk.approve("ben", &correct(&desk, &run, "tax", "8")).done();

    let added = add(&desk, &run, "claims", &["--name", "taxed"]);
    assert_eq!(added["result"]["verdict"], "missed");
    let tested = desk.tested(&["claims"]);
    assert_eq!(misses(&tested), [("correction of policy.tax", "wrong_figure")]);
    let miss = &tested["cases"][0]["misses"][0];
    assert_eq!([&miss["expected"], &miss["actual"]], ["8", "4"]);
    assert!(desk.call(&["test", "claims"]).stdout.contains("write `override` for `correct`"));

    let overridden = add(&desk, &run, "claims", &["--name", "known", "--overrides"]);
    assert_eq!(overridden["result"]["verdict"], "passed", "{overridden}");

    desk.replace_in("claims/policy.yaml", "0.1", "0.2");
    desk.assert_passes(&["claims", "--case", "taxed"]);
}

#[test]
fn a_corrected_input_is_the_persons_own_slip() {
    let desk = with_managers(claims(Desk::new(), ""));
    let run = desk.json(&["run", "claims", "--set", "amount=400"]);
    let run = desk.approve("ben", &correct(&desk, &run, "amount", "40")).done();
    let added = add(&desk, &run, "claims", &["--only", "tax"]);
    assert_eq!(
        (&added["expectations"], &added["result"]["verdict"]),
        (&json!(1), &json!("passed")),
        "{added}"
    );
    assert!(desk.text_of(text(&added["file"])).ends_with("    tax: 4\n"));
}

#[test]
fn a_run_that_cannot_be_a_case_of_that_folder_leaves_nothing() {
    let desk = with_managers(claims(Desk::new(), ""));
    desk.write("other/pack.yaml", "name: other\nextend: screening\n");
    let run = desk.approve("ben", &desk.json(&["run", "claims", "--set", "amount=40"])).done();
    let call = |options: &[&str]| desk.call(&[&["case", "add", text(&run["run"])], options].concat());
    call(&["--to", "other"]).refused("neither is nor extends");
    call(&["--to", "credit"]).refused("is built in");
    call(&["--to", "claims", "--name", "../up"]).refused("only letters");
    call(&["--to", "claims", "--only", "taxes"]).refused("no value at `taxes`");
    assert!(!desk.path("claims/cases").exists() && !desk.path("other/cases").exists());
}

#[test]
fn a_credit_memo_with_a_waiver_becomes_a_case_and_its_corrected_figure_is_held_against_the_pack() {
    let desk = Desk::new();
    desk.write("north/pack.yaml", "name: north\nextend: credit\ntests: {inherit: false}\n");
    desk.register("ben", &["--role", "credit_officer"]);
    desk.register("cy", &["--role", "analyst"]);
    let whole = desk.json(&["run", "credit", &sample("zh-borrower")]);
    let added = add(&desk, &desk.sign_unscreened("ben", &whole).done(), "north", &["--name", "whole"]);
    assert_eq!(added["result"]["verdict"], "passed", "{}", added["result"]);

    let run =
        correct(&desk, &desk.credit(&Company::default().csv()), "figures.operating_cash_flow", "123456");
    let run = desk.sign_unscreened("ben", &run).done();
    add(&desk, &run, "north", &["--name", "corrected"]);
    let tested = desk.tested(&["north", "--case", "corrected"]);
    assert_eq!(misses(&tested), [("correction of figures.operating_cash_flow", "wrong_figure")]);
}

#[test]
fn a_purchase_keeps_what_the_registers_held_of_earlier_ones() {
    let desk = Desk::new();
    desk.write("north/pack.yaml", "name: north\nextend: procurement\ntests: {inherit: false}\n");
    desk.register("ben", &["--role", "lawyer"]);
    let samples = sample("../../procurement/samples");
    let (requests, data) = (format!("{samples}/requests.csv"), format!("{samples}/data"));
    let split = &desk.lines(&["batch", "procurement", &requests, "--data", &data])[2];
    assert_eq!(split["outputs"]["flags"], json!(["split"]));
    let run =
        desk.by("ben", &["decide", text(&split["gates"][0]["id"]), "reject", "--reason", "One order"]).done();
    let added = add(&desk, &run, "north", &["--name", "split"]);
    assert_eq!(added["result"]["verdict"], "passed", "{}", added["result"]);

    desk.replace_in("north/pack.yaml", "tests:", "params: {window_days: 60}\ntests:");
    assert_unjudged(&desk.tested(&["north"]), "stale", "asks a register");
}

#[test]
fn a_filed_return_becomes_a_case_of_all_its_cells() {
    let desk = Desk::new();
    desk.write("north/pack.yaml", "name: north\nextend: regulatory\ntests: {inherit: false}\n");
    desk.register("ben", &["--role", "reviewer"]);
    desk.register("cy", &["--role", "signatory"]);
    let extracts = sample("../../regulatory/samples/cn-1104");
    let run =
        desk.json(&["run", "regulatory", &extracts, "--set", "return=cn-1104", "--set", "period=2024-12-31"]);
    desk.approve("ben", &run).done();
    let run =
        desk.by("ben", &["waive", text(&run["run"]), "explain:no-prior", "--reason", "The first"]).done();
    let added = add(&desk, &desk.approve("cy", &run).done(), "north", &[]);
    assert_eq!(added["result"]["verdict"], "passed", "{}", added["result"]);
    let cells = desk.text_of(text(&added["file"])).matches("\n    \"cells.").count();
    assert_eq!(cells, run["outputs"]["cells"].as_object().unwrap().len());
}

#[test]
fn a_rejection_of_the_wrong_value_is_left_out_once_the_pack_is_mended() {
    let desk = with_managers(claims(Desk::new(), "  paid: sign_off.approved"));
    let run = desk.json(&["run", "claims", "--set", "amount=40"]);
    desk.by("ben", &["decide", text(&run["gates"][0]["id"]), "reject", "--reason", "The tax is wrong"])
        .done();
    let run = desk.approve("ben", &correct(&desk, &run, "tax", "8")).done();
    assert_eq!(add(&desk, &run, "claims", &[])["result"]["verdict"], "missed");
    desk.replace_in("claims/policy.yaml", "0.1", "0.2");
    desk.assert_passes(&["claims"]);
}

#[test]
fn a_step_that_was_skipped_may_not_come_to_be_left_undone() {
    let desk = with_managers(claims(Desk::new(), ""));
    let run = desk.approve("ben", &desk.json(&["run", "claims", "--set", "amount=40"])).done();
    add(&desk, &run, "claims", &["--only", "category"]);
    desk.assert_passes(&["claims"]);
    desk.replace_in("claims/pack.yaml", "purpose IS NOT NULL", "purpose IS NULL");
    assert_eq!(misses(&desk.tested(&["claims"])), [("category", "different")]);
}
