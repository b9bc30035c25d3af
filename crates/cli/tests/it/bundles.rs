//! `export`, `verify` and `replay`, as an auditor uses them.

use std::fs;

use serde_json::{Value as Json, json};

use crate::desk::{Desk, sample, text};
use crate::staff::{pay, payments};
use crate::stand_in::StandIn;
use crate::statements::Company;

/// Another machine, with the bundle of the run and nothing else.
fn handed_over(desk: &Desk, run: &Json) -> Desk {
    desk.json(&["export", text(&run["run"]), "-o", "run.zip"]);
    let auditor = Desk::new();
    auditor.write("run.zip", fs::read(desk.path("run.zip")).unwrap());
    auditor
}

fn kinds(verdict: &Json) -> Vec<&str> {
    verdict["not_recomputed"].as_array().unwrap().iter().map(|trusted| text(&trusted["kind"])).collect()
}

#[test]
fn a_signed_credit_memo_is_recomputed_from_its_pdf_with_no_home() {
    let desk = Desk::new();
    desk.register("王芳", &["--role", "credit_officer", "--credential", "CPA 0001"]);
    let run =
        desk.sign_unscreened("王芳", &desk.json(&["run", "credit", &sample("zh-annual-report.pdf")])).done();
    let signer = desk.lines(&["user", "list"]).into_iter().find(|user| user["name"] == "王芳").unwrap();
    desk.json(&["checkpoint", "--to", "kept"]);
    let auditor = handed_over(&desk, &run);
    auditor.write("signer.txt", format!("{}\n", text(&signer["key"])));
    auditor.write("broken.toml", "not a configuration");

    let kept = desk.path("kept");
    let pins = ["--key", "signer.txt", "--checkpoint", kept.to_str().unwrap(), "--config", "broken.toml"];
    let verdict = auditor.json(&[&["verify", "run.zip"], pins.as_slice()].concat());
    for (field, value) in [("verified", true), ("anchored", true), ("released", true)] {
        assert_eq!(verdict[field], value, "{field}");
    }
    assert_eq!(
        [&verdict["status"], &verdict["skills"], &verdict["pages"]],
        [&json!("completed"), &json!(2), &json!(3)]
    );
    assert_eq!(kinds(&verdict), ["entered_value"]);

    let said = auditor.call(&["verify", "run.zip"]).succeeded().stdout;
    assert!(
        said.contains("NOT ANCHORED")
            && said.contains("王芳 (CPA 0001)")
            && said.contains("approve sign_off")
    );
    assert!(!auditor.path("home").exists());
}

#[test]
fn verifying_and_replaying_ask_no_model() {
    let model = StandIn::answering(|_| json!({"summary": "Sound.", "strengths": [], "concerns": []}));
    let desk = Desk::with_model(&model);
    let run = desk.credit(&Company::default().csv());
    let asked = model.questions().len();
    handed_over(&desk, &run);
    assert_eq!(kinds(&desk.json(&["verify", "run.zip"])), ["model_reply", "entered_value"]);
    let replayed = desk.json(&["replay", text(&run["run"])]);
    assert_eq!((&replayed["agrees"], &replayed["outputs"]), (&json!(true), &run["outputs"]));
    assert_eq!(model.questions().len(), asked);
}

#[cfg(unix)]
#[test]
fn a_packs_program_is_never_run_again() {
    let desk = Desk::new();
    let program = "read -r call; echo called >> calls.txt; echo '{\"result\": 7}'";
    desk.write(
        "home/config.toml",
        format!(
            "[connections.rates]\nkind = 'program'\neffect = 'read'\ncommand = ['/bin/sh', '-c', {program:?}]"
        ),
    );
    desk.write(
        "rate/pack.yaml",
        "name: rate\nversion: '1'\ntitle: Rate\nroles: [officer]
tools: {rates.today: {connection: rates, version: '1', description: The rate., parameters: {}, returns: number}}
steps: {rate: {tool: rates.today}}\noutputs: {rate: rate}",
    );
    let run = desk.json(&["run", "rate"]);
    assert_eq!(run["outputs"]["rate"], "7", "{run}");
    handed_over(&desk, &run);
    for command in [["verify", "run.zip"], ["replay", text(&run["run"])]] {
        assert_eq!(kinds(&desk.json(&command)), ["fetched_result"]);
    }
    assert_eq!(fs::read_to_string(desk.path("home/calls.txt")).unwrap(), "called\n");
}

#[test]
fn a_fault_exits_with_1_and_an_unreadable_argument_with_2() {
    let desk = payments("", &[]);
    let auditor = handed_over(&desk, &pay(&desk, "5"));
    auditor.write("letter.zip", "Dear auditor");
    let stranger = "0".repeat(64);
    for (arguments, code, said) in [
        (vec!["verify", "letter.zip"], 1, "FAILS"),
        (vec!["verify", "run.zip", "--key", &stranger], 1, "signs nothing"),
        (vec!["verify", "absent.zip"], 2, "absent.zip"),
        (vec!["verify", "."], 2, "the zip file itself"),
        (vec!["verify", "run.zip", "--key", "ada"], 2, "`ada` is neither"),
        (vec!["verify", "run.zip", "--checkpoint", "letter.zip"], 2, "letter.zip"),
        (vec!["verify", "--key", &stranger], 2, "anchors a bundle"),
        (vec!["export", "00000000000000ff", "-o", "none.zip"], 2, "00000000000000ff"),
        (vec!["export", "0000000000000000", "-o", "none.zip"], 2, "0000000000000000"),
        (vec!["replay", "00000000000000ff"], 2, "00000000000000ff"),
    ] {
        let ended = auditor.call(&arguments);
        assert_eq!(ended.code, Some(code), "{arguments:?}");
        assert!((ended.stdout + &ended.stderr).contains(said), "{arguments:?}");
    }
    assert!(!auditor.path("none.zip").exists());
}

#[test]
fn verifying_a_home_checks_each_signature() {
    let desk = payments("quorum: 2", &["bo", "cy"]);
    pay(&desk, "1");
    desk.approve("cy", &desk.approve("bo", &pay(&desk, "5")).done()).done();
    assert_eq!(desk.json(&["verify"])["acts"], 2);
}
