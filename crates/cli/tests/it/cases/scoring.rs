//! What counts as a miss, and what the thresholds let through.

use super::{assert_unjudged, claims, misses, unmet};
use crate::desk::Desk;

const LAX: &str = "tests: {grades: [lane], min_accuracy: 0, min_agreement: 0, max_omissions: 99}";
const LINES: &str = "lines: [{what: taxi, cost: 30}, {what: tea, cost: 2.50}]";

#[test]
fn a_pack_with_no_cases_does_not_pass() {
    let desk = claims(Desk::new(), LAX);
    assert_eq!(unmet(&desk.tested(&["claims"])), ["cases"]);
    assert!(desk.call(&["test", "claims"]).stdout.contains("The pack has no cases"));
}

#[test]
fn every_form_of_expectation_can_be_met_and_a_test_leaves_no_home() {
    let desk = claims(Desk::new(), "");
    desk.write_case(
        "all",
        &format!(
            "inputs: {{amount: 40, budget: 100, {LINES}}}
expect:
  status: waiting
  gates: [sign_off]
  checks: {{within_budget: pass}}
  outputs:
    lane: fast
    tax: 4.00
    third: {{near: 13.33, within: 0.005}}
    category: null
    figure: 40
    figure.state: confirmed
    lines: {{count: 2, has: [{{what: {{contains: ax}}, cost: 30}}], lacks: [{{what: hotel}}]}}
    lines[2]: {{what: tea, cost: 2.5}}"
        ),
    );
    let tested = desk.assert_passes(&["claims"]);
    assert_eq!((&tested["score"]["expected"], &tested["score"]["met"]), (&13.into(), &13.into()));
    assert!(desk.call(&["test", "claims"]).stdout.ends_with("claims: passed\n"));
    assert!(!desk.path("home").exists());
}

#[test]
fn each_miss_is_told_by_its_kind_and_its_line() {
    let desk = claims(Desk::new(), "tests: {grades: [lane]}");
    desk.write_case(
        "all",
        &format!(
            "inputs: {{amount: 40, {LINES}}}
expect:
  outputs:
    tax: 5
    third: {{near: 13.34, within: 0.005}}
    lane: full
    category: travel
    figure: null
    lines: {{count: 1, has: [{{what: hotel}}, {{what: taxi, cost: 31}}], lacks: [{{what: tea}}]}}
  checks: {{within_budget: pass, no_such_check: pass}}
  gates: [ask_budget]"
        ),
    );
    let tested = desk.tested(&["claims"]);
    let expected = [
        ("tax", "wrong_figure"),
        ("third", "wrong_figure"),
        ("lane", "grade"),
        ("category", "omission"),
        ("figure", "wrong_figure"),
        ("lines", "different"),
        ("lines", "omission"),
        ("lines", "wrong_figure"),
        ("lines", "different"),
        ("check within_budget", "different"),
        ("check no_such_check", "omission"),
        ("gates", "omission"),
    ];
    assert_eq!(misses(&tested), expected);
    assert_eq!(unmet(&tested), ["accuracy", "agreement", "omissions", "wrong_figures"]);
    let shown = desk.call(&["test", "claims"]).stdout;
    assert!(
        shown.contains("claims/cases/all.yaml:5: wrong confirmed figure at tax: expected 5, got 4"),
        "{shown}"
    );
}

#[test]
fn no_threshold_lets_a_wrong_confirmed_figure_through() {
    let desk = claims(Desk::new(), &LAX.replace("[lane]", "[lane, figure]"));
    desk.write_case(
        "one",
        "inputs: {amount: 499}\nexpect: {outputs: {figure: 1, lane: fast, category: meals}}",
    );
    assert_eq!(unmet(&desk.tested(&["claims"])), ["wrong_figures"]);

    // From 500 the pack itself puts the figure in doubt.
    desk.replace_in("claims/cases/one.yaml", "499", "500");
    assert_eq!(desk.assert_passes(&["claims"])["cases"][0]["verdict"], "missed");

    desk.replace_in("claims/pack.yaml", "max_omissions", "max_wrong_figures");
    assert!(desk.tested(&["claims"])["faults"].to_string().contains("unknown key `max_wrong_figures`"));
}

#[test]
fn a_share_is_held_to_its_threshold_unrounded() {
    for (least, holds) in [("0.6666", true), ("0.66666", true), ("0.6667", false)] {
        let desk = claims(Desk::new(), &format!("tests: {{min_accuracy: {least}}}"));
        desk.write_case("one", "inputs: {amount: 40}\nexpect: {outputs: {tax: 4, figure: 40, lane: full}}");
        assert_eq!(desk.tested(&["claims"])["passed"], holds, "{least}");
    }
}

#[test]
fn an_unknown_list_does_not_lack_anything() {
    let desk = claims(Desk::new(), "");
    desk.write_case("one", "inputs: {amount: 40}\nexpect: {outputs: {lines: {lacks: [{what: tea}]}}}");
    assert_eq!(misses(&desk.tested(&["claims"])), [("lines", "different")]);
}

#[test]
fn people_act_in_order_and_an_act_that_finds_no_gate_breaks_the_case() {
    let desk = claims(Desk::new(), LAX);
    let people = "people:\n  - {supply: ask_budget, values: {budget: \"2,000\"}}\n  - approve: sign_off";
    desk.write_case(
        "one",
        &format!("inputs: {{amount: 1500}}\n{people}\nexpect: {{status: completed, outputs: {{left: 500}}}}"),
    );
    assert_eq!(desk.assert_passes(&["claims"])["cases"][0]["verdict"], "passed");

    desk.replace_in("claims/cases/one.yaml", "1500", "15");
    assert_unjudged(&desk.tested(&["claims"]), "broken", "`ask_budget`, but its gate was not open");

    desk.write_case("one", "inputs: {amount: 15}\nexpect: {status: completed}");
    assert_unjudged(&desk.tested(&["claims"]), "broken", "the run is waiting at `sign_off`, not completed");
}

#[test]
fn junit_fails_only_what_fails_the_pack_and_keeps_text_as_text() {
    let desk = claims(Desk::new(), LAX);
    desk.write_case(
        "odd",
        "inputs: {amount: 40, purpose: \"</failure>&\\u0001\"}\nexpect: {outputs: {purpose: taxi}}",
    );
    desk.assert_passes(&["claims", "--junit", "out/junit.xml"]);
    let xml = desk.text_of("out/junit.xml");
    assert!(xml.contains("failures=\"0\" errors=\"0\"") && xml.contains("<system-out>claims"), "{xml}");
    assert!(!xml.contains("</failure>") && !xml.contains('\u{1}') && xml.contains("&gt;&amp;"), "{xml}");

    desk.replace_in("claims/pack.yaml", "min_accuracy: 0", "min_accuracy: 1");
    desk.write_case("broken", "inputs: {amount: 15}\nexpect: {status: completed}");
    desk.tested(&["claims", "--junit", "out/junit.xml"]);
    // The case that missed and two thresholds fail, and the broken case is an error.
    assert!(desk.text_of("out/junit.xml").contains("failures=\"3\" errors=\"1\""));

    desk.write_case("broken", "inputs: {amount: 15}");
    desk.tested(&["claims", "--junit", "out/junit.xml"]);
    assert!(desk.text_of("out/junit.xml").contains("tests=\"1\" failures=\"0\" errors=\"1\""));
}
