//! Faults of a pack that a test could overlook.

use super::live::PAYING;
use super::{assert_unjudged, claims, misses, unmet};
use crate::desk::Desk;

const SMALL: &str = "inputs: {amount: 40}\nexpect: {outputs: {lane: fast}}";

#[test]
fn a_report_that_cannot_be_written_breaks_the_case() {
    let desk = claims(Desk::new(), "reports: [reports/note.md]");
    desk.write(
        "claims/reports/note.md",
        "{{ outputs.lane }}\n{% for it in answers %}{{ it.nobody }}{% endfor %}",
    );
    desk.write_case("one", SMALL);
    desk.assert_passes(&["claims"]);
    desk.write_case("one", &format!("people: [{{approve: sign_off}}]\n{SMALL}"));
    assert_unjudged(&desk.tested(&["claims"]), "broken", "reports/note.md:2");
}

#[test]
fn a_case_can_expect_what_a_tool_is_sent() {
    let desk = Desk::new();
    desk.write("claims/pack.yaml", PAYING);
    let given = "inputs: {amount: 5}\ntools: {bank.rate: {rate: 2}, bank.pay: {id: P-1}}";
    let case = |act: &str, paid: &str| {
        let calls = format!("{{bank.rate: [{{amount: 5}}], bank.pay: {paid}}}");
        desk.write_case(
            "one",
            &format!("{given}\npeople: [{{{act}: sign_off}}]\nexpect: {{calls: {calls}}}"),
        );
    };
    case("reject", "[]");
    desk.assert_passes(&["claims"]);
    case("approve", "[]");
    assert_eq!(misses(&desk.tested(&["claims"])), [("calls of bank.pay", "different")]);
    case("approve", "[{amount: 10}]");
    desk.assert_passes(&["claims"]);
    desk.replace_in("claims/pack.yaml", "amount * quote.rate}", "amount / quote.rate}");
    assert_eq!(misses(&desk.tested(&["claims"])), [("calls of bank.pay[1].amount", "wrong_figure")]);
}

#[test]
fn an_item_that_was_never_established_may_be_the_one_that_must_be_lacking() {
    let desk = claims(Desk::new(), "");
    for (item, holds) in [
        ("{unsettled: unread}", false),
        ("{what: {unsettled: unread}, cost: 2}", false),
        ("{what: {unsettled: unread}, cost: 3}", true),
        ("{what: null, cost: 2}", true),
    ] {
        let expect = "expect: {outputs: {lines: {lacks: [{what: wine, cost: 2}]}}}";
        desk.write_case("one", &format!("inputs: {{amount: 40, lines: [{item}]}}\n{expect}"));
        assert_eq!(desk.tested(&["claims"])["passed"], holds, "{item}");
    }
}

#[test]
fn a_grade_counts_however_the_case_reaches_it() {
    let desk = claims(Desk::new(), "tests: {grades: [lane, lines.*.what], min_accuracy: 0}");
    for (body, measure) in [
        ("expect: {outputs: {lines: {has: [{what: taxi, cost: 2}]}}}", "agreement"),
        ("people: [{correct: policy.lane, value: full}]\nexpect: {outputs: {tax: 4}}", "agreement"),
        ("expect: {outputs: {lane: fast, lines: {has: [{cost: 9}]}}}", "omissions"),
    ] {
        desk.write_case("one", &format!("inputs: {{amount: 40, lines: [{{what: tea, cost: 2}}]}}\n{body}"));
        assert_eq!(unmet(&desk.tested(&["claims"])), [measure], "{body}");
    }
}

#[test]
fn calling_something_a_grade_hides_no_omission_and_no_confirmed_figure() {
    let tests = "tests: {grades: [category, figures], min_accuracy: 0, min_agreement: 0}";
    let figures = "  figures: [{value: inputs.amount, state: \"'confirmed'\"}]";
    let desk = claims(Desk::new(), &format!("{figures}\n{tests}"));
    for (outputs, measure) in [
        ("category: travel", "omissions"),
        ("figures: {has: [{value: 41, state: confirmed}]}", "wrong_figures"),
    ] {
        desk.write_case("one", &SMALL.replace("lane: fast", outputs));
        assert_eq!(unmet(&desk.tested(&["claims"])), [measure], "{outputs}");
    }
}

#[test]
fn a_test_that_cannot_start_leaves_no_earlier_pass_in_its_report() {
    let desk = claims(Desk::new(), "");
    desk.write_case("one", SMALL);
    desk.assert_passes(&["claims", "--junit", "junit.xml"]);
    desk.call(&["test", "claims", "--junit", "junit.xml", "--model", "nobody"]).refused("no model");
    assert!(desk.text_of("junit.xml").contains("errors=\"1\""));
}

#[test]
fn a_shipped_name_that_hides_a_folder_is_warned_of() {
    let desk = Desk::new();
    let is_warned = |command, pack| desk.call(&[command, pack]).stderr.contains("write `./screening`");
    assert!(!is_warned("check", "screening"));
    desk.write("screening/pack.yaml", "name: screening\nextend: screening\n");
    assert!(is_warned("check", "screening") && is_warned("test", "screening"));
    assert!(!is_warned("check", "./screening"));
}
