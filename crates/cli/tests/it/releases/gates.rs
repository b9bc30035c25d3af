//! A gate that does not hold blocks promotion.

use std::fs;

use serde_json::json;

use super::{Firm, assessment, changed_outputs, gate, id, result};
use crate::desk::Desk;
use crate::staff::system_log;
use crate::statements::Company;

const STRICTER: (&str, &str) = ("limit: 100", "limit: 50");
const LAXER: (&str, &str) = ("limit: 100", "limit: 200");
const NEW_INPUT: (&str, &str) = ("inputs: {amount: number}", "inputs: {amount: number, branch: text}");

/// Neither signer gets past it, with or without a waiver, and nothing is left waiting for the other.
#[track_caller]
fn assert_blocked(firm: &Firm, assessed: &serde_json::Value, gate: &str) {
    let (live, cause) = (firm.live_release(), format!("these gates do not hold: {gate}"));
    firm.promote("mia", assessed, &[]).refused(&cause);
    firm.promote("max", assessed, &["--waive", gate, "--reason", "In a hurry"]).refused(&cause);
    assert_eq!((firm.live_release(), &firm.status()["pending"]), (live, &json!([])));
}

#[test]
fn a_failing_case_blocks_promotion_and_the_attempt_is_on_record() {
    let firm = Firm::new("");
    let assessed = firm.propose(&[("limit: 100", "limit: 5")]);
    assert_eq!(result(&assessed, "tests"), "fail");
    assert_blocked(&firm, &assessed, "tests");
    assert_eq!(system_log(&firm.desk).last().unwrap(), "refused");
    assert_eq!(firm.run(10)["outputs"]["lane"], "fast");
    let printed = firm.desk.call(&["release", "status", "fees"]).succeeded().stdout;
    assert!(printed.contains("small  missed") && !printed.contains("release promote"), "{printed}");
}

#[test]
fn a_candidate_cannot_pass_by_lowering_its_thresholds_or_by_having_no_cases() {
    let firm = Firm::new("");
    let lowered = firm.propose(&[("limit: 100", "limit: 5"), ("title:", "tests: {min_accuracy: 0}\ntitle:")]);
    assert_eq!(firm.desk.json(&["test", "./fees"])["passed"], true);
    assert_eq!(lowered["status"]["candidate"]["relaxed"], json!(["tests.min_accuracy"]));
    assert_blocked(&firm, &lowered, "tests");

    fs::remove_dir_all(firm.desk.path("fees/cases")).unwrap();
    assert_blocked(&firm, &firm.propose(&[STRICTER]), "tests");
}

#[test]
fn a_dropped_or_changed_case_is_named_and_must_be_waived_by_each_signer() {
    let firm = Firm::new("");
    firm.desk.write("fees/cases/small.yaml", super::CASE.replace("fast", "full"));
    let edited = firm.propose(&[("limit: 100", "limit: 5")]);
    assert_eq!(edited["status"]["candidate"]["edited_cases"], json!(["small"]));

    fs::rename(firm.desk.path("fees/cases/small.yaml"), firm.desk.path("fees/cases/other.yaml")).unwrap();
    let dropped = firm.propose(&[("limit: 100", "limit: 5")]);
    assert_eq!(dropped["status"]["candidate"]["dropped_cases"], json!(["small"]));
    assert_eq!([result(&dropped, "tests"), result(&dropped, "cases")], ["pass", "not_checked"]);

    let waiver = ["--waive", "cases", "--reason", "The limit has changed"];
    firm.promote("mia", &dropped, &["--waive", "cases", "--reason", " "]).refused("needs a reason");
    firm.promote("mia", &dropped, &["--waive", "cases,tests", "--reason", "All"]).refused("needs no waiver");
    firm.promote("mia", &dropped, &waiver).succeeded();
    firm.promote("max", &dropped, &[]).refused("each signer must waive them with a reason: cases");
    assert_eq!(firm.promote("max", &dropped, &waiver).done()["outcome"], "done");
    assert_eq!(firm.status()["history"][1]["waived"], json!(["cases"]));
    assert_eq!(result(&firm.propose(&[("limit: 100", "limit: 6")]), "cases"), "pass");
}

#[test]
fn a_red_line_blocks_even_a_candidate_that_removes_it() {
    let lines = "red_lines: {checks: {within: still_fails}}";
    let firm = Firm::new(lines);
    let (_, over) = (firm.run(70), firm.run(150));
    let assessed = firm.propose(&[LAXER, (lines, "")]);
    let crossing = &assessed["crossings"][0];
    assert_eq!(assessed["crossings"].as_array().unwrap().len(), 1);
    assert_eq!(
        [&crossing["run"], &crossing["line"], &crossing["change"]["to"]],
        [id(&over), "checks.within", "pass"]
    );
    assert_eq!(assessed["status"]["candidate"]["relaxed"], json!(["release.red_lines.checks.within"]));
    assert_blocked(&firm, &assessed, "red_lines");

    firm.release(&firm.propose(&[STRICTER]), &[]);
}

#[test]
fn each_kind_of_red_line_is_crossed_in_its_own_direction_only() {
    let firm = Firm::new("");
    _ = (firm.run(70), firm.run(150));
    let all = "red_lines: {checks: {within: still_passes, 'wit*': still_fails, 'w*': same}, \
               outputs: {fee: no_lower, 'fe*': no_higher, lane: [full, fast], 'la*': same}}}";
    let crossed = |change| {
        let assessed = firm.propose(&[change, ("[manager], }", &format!("[manager], {all}"))]);
        let lines = assessed["crossings"].as_array().unwrap().iter().map(|it| it["line"].as_str().unwrap());
        lines.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(crossed(STRICTER), "checks.w* checks.within outputs.la*");
    assert_eq!(crossed(LAXER), "checks.w* checks.wit* outputs.la* outputs.lane");
    assert_eq!(crossed(("rate: 2", "rate: 1.5")), "outputs.fee");
    assert_eq!(crossed(("rate: 2", "rate: 10")), "outputs.fe*");
    assert_eq!(
        crossed(("fee: policy.fee, lane", "fee: policy.fee / (inputs.amount - 70), lane")),
        "outputs.fe* outputs.fee"
    );
    assert_eq!(crossed(("rate: 2", "rate: 2.00")), "");
}

#[test]
fn a_misspelt_red_line_is_never_a_pass() {
    let firm = Firm::new("red_lines: {checks: {witin: still_fails}}");
    firm.run(150);
    let assessed = firm.propose(&[LAXER]);
    assert_eq!(
        (result(&assessed, "red_lines"), &assessed["unmatched"]),
        ("not_checked", &json!(["checks.witin"]))
    );
    firm.promote("mia", &assessed, &[]).refused("must waive them with a reason: red_lines");

    firm.edit(&[
        ("checks: {witin: still_fails}", "outputs: {fe: same, lane: no_worse}"),
        ("[manager], red", "[boss], red"),
    ]);
    let faults = firm.desk.call(&["check", "./fees"]).stderr;
    assert!(["`fe`", "`no_worse`", "`boss`"].iter().all(|word| faults.contains(word)), "{faults}");
}

#[test]
fn a_red_line_on_what_is_never_compared_is_no_pass() {
    let firm = Firm::new("");
    let worded = ("title: Fees", "title: Fees\nwording: [lane]");
    firm.release(&firm.propose(&[worded]), &[]);
    firm.run(70);
    let assessed =
        firm.propose(&[worded, STRICTER, ("[manager], }", "[manager], red_lines: {outputs: {lane: same}}}")]);
    assert_eq!(
        (result(&assessed, "red_lines"), &assessed["unmatched"]),
        ("not_checked", &json!(["outputs.lane"]))
    );
}

#[test]
fn a_check_that_still_fails_must_still_block_signing() {
    let firm = Firm::new("red_lines: {checks: {within: still_fails}}");
    firm.desk.write("fees/policy.yaml", super::POLICY.replace("id: within,", "id: within, mandatory: true,"));
    firm.run(150);
    firm.release(&firm.propose(&[]), &[]);
    firm.desk.write("fees/policy.yaml", super::POLICY);
    let assessed = firm.propose(&[]);
    assert_eq!(assessed["crossings"][0]["change"]["path"], "within.mandatory");
    assert_blocked(&firm, &assessed, "red_lines");
}

#[test]
fn a_run_that_fails_on_both_versions_is_no_evidence_and_the_count_is_kept_up_to_date() {
    let desk = Desk::new();
    desk.write("junk.csv", "a,b\n");
    assert_eq!(desk.call(&["run", "credit", "junk.csv"]).code, Some(1));
    desk.write("ours/pack.yaml", "name: credit\nextend: credit\nrelease: {regression: {min_runs: 2}}\n");
    desk.register("mia", &[]);
    desk.by("mia", &["release", "propose", "credit"]).refused("write `./credit` for a folder");
    let counts =
        |assessed| ["judged", "left_out"].map(|it| gate(&assessed, "regression")["counts"][it].clone());
    assert_eq!(counts(assessment(desk.by("mia", &["release", "propose", "ours"]))), [0, 1]);
    desk.credit(&Company::default().csv());
    assert_eq!(counts(assessment(desk.call(&["release", "assess", "credit", "--json"]))), [1, 1]);
}

#[test]
fn regression_counts_only_released_runs_and_caps_how_many_may_change() {
    let firm = Firm::new("regression: {min_runs: 2, max_changed: 1}");
    let changes = firm.run(70);
    firm.edit(&[STRICTER]);
    firm.run_of("./fees", 20);
    firm.desk.json(&["run", "fees", "--set", "amount=20", "--param", "rate=3"]);
    let too_few = firm.propose(&[STRICTER, ("min_runs: 2, max_changed: 1", "")]);
    assert_eq!(gate(&too_few, "regression")["counts"]["judged"], 1);
    assert_blocked(&firm, &too_few, "regression");

    firm.run(20);
    let enough = firm.assess();
    assert_eq!(result(&enough, "regression"), "pass");
    assert_eq!(changed_outputs(&enough), [[id(&changes), "lane", "fast", "full"]]);

    firm.run(80);
    assert_blocked(&firm, &firm.assess(), "regression");
}

#[test]
fn a_run_that_cannot_be_judged_is_no_pass_and_a_pack_can_forbid_waiving_it() {
    let waiver = ["--waive", "cases,regression", "--reason", "Old runs have no branch"];
    for (terms, can_waive) in [("", true), ("regression: {unjudged: block}", false)] {
        let firm = Firm::new(terms);
        let run = firm.run(70);
        firm.desk.write("fees/cases/small.yaml", super::CASE.replace("10}", "10, branch: north}"));
        let assessed = firm.propose(&[NEW_INPUT]);
        assert_eq!(result(&assessed, "regression"), "not_checked");
        assert_eq!(assessed["impact"]["incomparable"][0]["run"], run["run"]);
        firm.promote("mia", &assessed, &["--waive", "cases", "--reason", "New input"]).refused("regression");
        if can_waive {
            firm.release(&assessed, &waiver);
        } else {
            firm.promote("mia", &assessed, &waiver).refused("these gates do not hold: regression");
        }
    }
}

#[test]
fn too_few_shadow_rounds_block_promotion() {
    let firm = Firm::new("shadow_rounds: 2, workbook_rounds: 0");
    let assessed = firm.propose(&[STRICTER, ("shadow_rounds: 2", "shadow_rounds: 0")]);
    assert_eq!(gate(&assessed, "shadow")["counts"], json!({"clean": 0, "at_least": 2}));
    assert_blocked(&firm, &assessed, "shadow");
}
