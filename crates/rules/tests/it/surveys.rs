//! The gaps and overlaps of decision tables.

use countersign_core::{Fields, Record, Type};
use countersign_rules::Rules;

fn survey(hit: &str, rows: &[(&str, u32)]) -> Vec<String> {
    let rows: String = rows
        .iter()
        .map(|(when, tier)| format!("    - {{when: \"{when}\", then: {{tier: {tier}}}}}\n"))
        .collect();
    let scope = Fields::from([
        ("amount".into(), Type::Number),
        ("room".into(), Type::Number),
        ("risk".into(), Type::label(["low", "medium", "high"])),
        ("params".into(), Type::record([("limit", Type::Number)])),
    ]);
    let rules =
        Rules::load("t.yaml", &format!("version: '1'\ntable:\n  hit: {hit}\n  rows:\n{rows}"), &scope)
            .unwrap();
    rules
        .survey(&Record::from([("limit".into(), 500_u32.into())]))
        .into_iter()
        .map(|problem| problem.message)
        .collect()
}

#[test]
fn tiers_that_meet_exactly_raise_nothing() {
    let rows = [("amount <= params.limit", 1), ("amount > 500 AND amount < 900", 2), ("900 <= amount", 3)];
    assert_eq!(survey("unique", &rows), [""; 0]);
}

#[test]
fn a_boundary_that_no_tier_takes_is_a_gap() {
    let found = survey("unique", &[("amount < params.limit", 1), ("amount > 500", 2)]);
    assert_eq!(found, ["the table has a gap: no row matches when `amount` is 500"]);
}

#[test]
fn a_boundary_that_two_tiers_take_is_an_overlap_unless_they_agree() {
    let found = survey("unique", &[("amount <= 500", 1), ("amount >= 500", 2)]);
    assert_eq!(found, ["rows 1 and 2 overlap, with different outputs, when `amount` is 500"]);
    assert_eq!(survey("unique", &[("amount <= 500", 1), ("amount >= 500", 1)]), [""; 0]);
}

#[test]
fn a_combination_of_a_label_and_a_free_test_can_be_a_gap() {
    let found = survey("first", &[("risk IN ('low', 'high')", 1), ("NOT amount > room", 2)]);
    assert_eq!(found, ["the table has a gap: no row matches when `risk` is medium, `amount > room` is true"]);
}

#[test]
fn a_row_that_those_above_cover_never_decides() {
    let found = survey("first", &[("amount > 100", 1), ("amount BETWEEN 200 AND 300", 2), ("true", 3)]);
    assert!(matches!(&found[..], [only] if only.starts_with("row 2 never decides")), "{found:?}");
}

#[test]
fn a_long_table_of_separate_tests_is_checked_too() {
    let tests: Vec<String> = (1..=40).map(|times| format!("amount > room * {times}")).collect();
    let rows: Vec<(&str, u32)> = tests.iter().map(String::as_str).zip(1..).collect();
    let found = survey("first", &rows);
    assert!(matches!(&found[..], [only] if only.ends_with("`amount > room * 40` is false")), "{found:?}");
    assert!(survey("unique", &rows)[0].contains("too many cases"));
}
