//! Corrections, waivers and reminders.

use std::time::Duration;

use countersign::{Case, Decision, Error, FaultClass};
use serde_json::json;

use crate::fixture::{Fixture, person};

const PRICED: &str = "
inputs: {n: {type: {list: number}}, fee: number}
waivers: {role: officer, checks: [scr*]}
steps:
  each: {for_each: {in: inputs.n, key: item}, tool: double, with: {of: item}}
  total: {tool: double, with: {of: SUM(each)}}
  fee: {tool: double, with: {of: inputs.fee}}
  screen: {tool: flaky, with: {of: fee}}
  sign: {gate: {kind: sign, role: officer, reason: Sign}}
outputs: {total: total, fee: fee, each: each}
";

async fn correct(fixture: &Fixture, case: &Case, path: &str, value: &str) -> Result<Case, Error> {
    fixture.home.correct(case.id, path, value, &person("corrector"), "misread").await
}

#[tokio::test]
async fn a_correction_reopens_a_signed_run_redoes_only_dependants_and_leaves_the_old_version_readable() {
    let fixture = Fixture::new(PRICED);
    let case = fixture.run(&["n=5", "n=7", "fee=1"]).await;
    let signed = fixture.decide(fixture.gates(&case)[0], Decision::Approve).await.unwrap();
    let calls_before = fixture.calls().len();

    let case = correct(&fixture, &signed, "each[7]", "100").await.unwrap();
    let run = fixture.json(&case);
    assert_eq!(run["outputs"], json!({"total": "220", "fee": "2", "each": ["10", "100"]}));
    assert_eq!(fixture.calls()[calls_before..], ["total=110"]);
    assert_eq!((&run["status"], &run["version"]), (&json!("waiting"), &json!(2)));
    assert!(case.run.is_void(&case.run.answers()[0]));
    assert_eq!(case.run.corrections()[0].old.to_json(), "14");
    assert!(fixture.home.show_version(case.id, 1).unwrap().run == signed.run);
}

#[tokio::test]
async fn an_items_key_may_hold_a_dot() {
    let fixture = Fixture::new(PRICED);
    let case = fixture.run(&["n=7", "n=7.5", "fee=1"]).await;
    let case = correct(&fixture, &case, "each[7.5]", "100").await.unwrap();
    assert_eq!(fixture.json(&case)["outputs"]["each"], json!(["14", "100"]));
}

#[tokio::test]
async fn a_correction_survives_when_its_step_is_worked_out_again() {
    let fixture = Fixture::new(PRICED);
    let case = correct(&fixture, &fixture.run(&["n=5", "fee=1"]).await, "fee", "9").await.unwrap();
    let case = correct(&fixture, &case, "inputs.fee", "3").await.unwrap();
    assert!(fixture.calls().contains(&"fee=3".into()));
    assert_eq!(fixture.json(&case)["outputs"]["fee"], "9");
    assert_eq!(json!(case.run.outputs()["fee"].origin)["reason"], "misread");
}

#[tokio::test]
async fn a_decision_a_list_and_a_place_that_does_not_exist_cannot_be_corrected() {
    let fixture = Fixture::new(PRICED);
    let case = fixture.run(&["n=5", "fee=1"]).await;
    let case = fixture.decide(fixture.gates(&case)[0], Decision::Reject).await.unwrap();
    for (path, value, cause) in [
        ("sign.approved", "true", "what a person decided"),
        ("each", "1", "a single number"),
        ("each[6]", "1", "nothing at that path"),
        ("params.limit", "1", "at no step"),
        ("total", "20.0", "change nothing"),
        ("total", "plenty", "a number"),
    ] {
        let refusal = correct(&fixture, &case, path, value).await.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{path}: {refusal}");
    }
}

#[tokio::test]
async fn a_waiver_lets_the_same_gate_be_signed_and_lapses_when_its_check_changes() {
    let fixture = Fixture::new(PRICED);
    let waive = async |case: &Case, check| {
        fixture.home.waive(case.id, check, fixture.approver().await, "by phone").await
    };
    fixture.fail_next(FaultClass::Unavailable, 1);
    let blocked = fixture.run(&["n=5", "fee=1"]).await;
    assert!(waive(&blocked, "total").await.is_err());
    let waived = waive(&blocked, "screen").await.unwrap();
    assert_eq!(fixture.json(&waived)["checks"][0]["result"], "not_checked");
    let signed = fixture.decide(fixture.gates(&blocked)[0], Decision::Approve).await.unwrap();

    let other_cause = countersign::Fault::new(FaultClass::Unavailable, "expired", "the list has expired");
    fixture.world.faults.lock().unwrap().push_back(other_cause);
    let changed = correct(&fixture, &signed, "fee", "9").await.unwrap();
    assert_eq!(fixture.json(&changed)["gates"][0]["blocked_by"], json!(["screen"]));
}

#[tokio::test]
async fn silence_reminds_then_expires_and_nothing_that_needed_approval_runs() {
    let fixture = Fixture::new(
        "
steps:
  soon: {gate: {kind: decide, role: officer, reason: Pay, expire_after: 1s}}
  patient: {gate: {kind: decide, role: officer, reason: Pay, remind_after: 1s, expire_after: 2w}}
  pay: {when: soon.approved, tool: double, with: {of: 1}}
outputs: {expired: soon.expired}",
    );
    let case = fixture.run(&[]).await;
    tokio::time::sleep(Duration::from_millis(1_050)).await;
    let case = fixture.reopen().resume(case.id).await.unwrap();
    assert_eq!((&fixture.json(&case)["outputs"]["expired"], fixture.gates(&case).len()), (&json!(true), 1));
    assert!(fixture.event_kinds(&case).contains(&"gate_reminded") && fixture.calls().is_empty());
}

#[tokio::test]
async fn a_waiver_lapses_when_something_else_goes_unchecked_for_the_same_cause() {
    let fixture = Fixture::new(PRICED);
    fixture.fail_next(FaultClass::Unavailable, 2);
    let case = fixture.run(&["n=5", "fee=1"]).await;
    fixture.home.waive(case.id, "screen", fixture.approver().await, "by phone").await.unwrap();
    for (path, blocked_by) in [("total", json!([])), ("fee", json!(["screen"]))] {
        let case = correct(&fixture, &case, path, "9").await.unwrap();
        assert_eq!(json!(case.run.open_gates()[0].blocked_by), blocked_by, "{path}");
    }
}

#[tokio::test]
async fn an_answer_that_comes_too_late_still_lets_the_run_go_on_from_the_expiry() {
    let fixture = Fixture::new(
        "
steps:
  soon: {gate: {kind: decide, role: officer, reason: Pay, expire_after: 1s}}
  tell: {when: soon.expired, tool: double, with: {of: 1}}
outputs: {told: tell}",
    );
    let case = fixture.run(&[]).await;
    tokio::time::sleep(Duration::from_millis(1_050)).await;
    assert!(fixture.decide(fixture.gates(&case)[0], Decision::Approve).await.is_err());
    assert_eq!(fixture.json(&fixture.home.show(case.id).unwrap())["status"], "completed");
}

#[tokio::test]
async fn a_correction_by_place_does_not_pass_to_whatever_comes_to_stand_there() {
    let fixture = Fixture::new(
        "
inputs: {names: {type: {list: text}}, n: {type: {list: number}}}
steps:
  revise: {gate: {kind: supply, role: officer, reason: Revise, supplies: [names, n]}}
  each: {for_each: inputs.n, tool: double, with: {of: item}}
  lines: {tool: lines, with: {of: inputs.names}}
outputs: {each: each, lines: lines}",
    );
    let case = fixture.run(&["n=5", "n=7", "names=ash", "names=elm"]).await;
    correct(&fixture, &case, "each[1]", "11").await.unwrap();
    correct(&fixture, &case, "each[2]", "15").await.unwrap();
    let case = correct(&fixture, &case, "lines[1]", "Ash").await.unwrap();
    let case = fixture.supply(fixture.gates(&case)[0], &["n=5", "n=100", "names=elm"]).await.unwrap();
    assert_eq!(fixture.json(&case)["outputs"], json!({"each": ["11", "200"], "lines": ["elm"]}));
}
