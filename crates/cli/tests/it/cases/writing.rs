//! Cases as people write them: their slips, their files, and the packs that inherit them.

use super::{claims, misses, unmet};
use crate::desk::Desk;

const SMALL: &str = "inputs: {amount: 40}\nexpect: {outputs: {lane: fast}}";

#[test]
fn each_slip_is_reported_at_its_line_before_anything_runs() {
    let desk = claims(Desk::new(), "");
    desk.write("outside.txt", "Not the pack's.");
    for (old, new, line, words) in [
        ("amount: 40", "amonut: 40", 2, "did you mean `amount`?"),
        ("amount: 40", "amount: forty", 2, "must be a number"),
        ("amount: 40", "budget: 40", 2, "the pack needs the input `amount`"),
        ("amount: 40", "amount: 40, receipts: taxi.pdf", 2, "`taxi.pdf` cannot be read"),
        ("amount: 40", "amount: 40, receipts: ../outside.txt", 2, "outside the pack's folder"),
        ("lane: fast", "lnae: fast", 3, "did you mean `lane`?"),
        ("lane: fast", "category: trvael", 3, "one of travel, meals"),
        ("lane: fast", "third: {near: 13}", 3, "`near` needs `within`"),
        ("lane: fast", "lines.what: tea", 3, "a list has no `what`"),
        ("lane: fast", "lines: {lacks: [{waht: tea}]}", 3, "did you mean `what`?"),
        ("lane: fast", "lane: fast, lines: {has: []}", 3, "write `count: 0`"),
        ("lane: fast", "left: {unknown: mising}", 3, "did you mean `missing`?"),
        ("{outputs:", "{calls: {bank.pay: []}, outputs:", 3, "unknown tool `bank.pay`"),
        ("lane: fast", "tax: [4]", 3, "expected a number, but found a list"),
        ("{outputs: {lane: fast}}", "{checks: {}}", 3, "expects nothing"),
        ("{outputs: {lane: fast}}", "{checks: {within_budget: passed}}", 3, "unknown result `passed`"),
        ("expect:", "people: [{aprove: sign_off}]\nexpect:", 3, "did you mean `approve`?"),
        ("expect:", "people: [{approve: signoff}]\nexpect:", 3, "did you mean `sign_off`?"),
    ] {
        desk.write_case("one", &SMALL.replace(old, new));
        let ended = desk.call(&["test", "claims"]);
        let is_placed = ended.stderr.contains(&format!("claims/cases/one.yaml:{line}:"));
        assert!(
            ended.code == Some(1) && is_placed && ended.stderr.contains(words),
            "{new}: {}",
            ended.stderr
        );
    }
}

#[test]
fn a_file_that_would_be_passed_over_or_cannot_be_used_is_a_fault() {
    for (file, words) in [
        ("two.yml", "ends in `.yaml`"),
        ("one.replies.json", "record it again"),
        ("old.replies.json", "no case has this recording's name"),
        ("travel/2026/two.yaml", "in a sub-folder"),
    ] {
        let desk = claims(Desk::new(), "");
        desk.write_case("one", SMALL);
        desk.write("claims/cases/one/document.yaml", "today: sunny");
        desk.assert_passes(&["claims"]);
        desk.write(&format!("claims/cases/{file}"), format!("today: 2026-03-31\n{SMALL}"));
        assert!(desk.tested(&["claims"])["faults"].to_string().contains(words), "{file}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_inside_a_given_folder_may_not_leave_the_pack() {
    let desk = claims(Desk::new(), "");
    desk.write("outside.txt", "Not the pack's.");
    desk.write("claims/samples/receipts/taxi.txt", "30");
    desk.write_case("one", &format!("files: samples/receipts\n{SMALL}"));
    desk.assert_passes(&["claims"]);
    std::os::unix::fs::symlink(desk.path("outside.txt"), desk.path("claims/samples/receipts/link.txt"))
        .unwrap();
    assert!(
        desk.tested(&["claims"])["faults"].to_string().contains("link.txt` is outside the pack's folder")
    );
}

#[test]
fn cases_change_their_own_digest_and_never_the_packs() {
    let desk = claims(Desk::new(), "");
    let bare = desk.tested(&["claims"]);
    desk.write("claims/cases/one/taxi.txt", "30");
    desk.write_case("one", &format!("files: cases/one\n{SMALL}"));
    let first = desk.assert_passes(&["claims"]);
    assert_eq!(desk.assert_passes(&["claims"]), first);
    desk.write("claims/cases/one/taxi.txt", "31");
    let second = desk.assert_passes(&["claims"]);
    assert!(bare["digest"] == first["digest"] && first["digest"] == second["digest"]);
    assert_ne!(first["cases_digest"], second["cases_digest"]);
}

#[test]
fn a_pack_is_held_to_the_cases_of_the_one_that_it_extends() {
    let desk = claims(Desk::new(), "");
    desk.write_case("one", SMALL);
    desk.write("north/pack.yaml", "name: north\nextend: ../claims\nparams: {petty_cash: 20}\n");
    assert_eq!(misses(&desk.tested(&["north"])), [("lane", "different")]);

    desk.write("north/cases/one.yaml", format!("today: 2026-03-31\n{}", SMALL.replace("fast", "full")));
    assert_eq!(desk.assert_passes(&["north"])["cases"].as_array().unwrap().len(), 1);

    desk.write("south/pack.yaml", "name: south\nextend: ../claims\ntests: {inherit: false}\n");
    assert_eq!(unmet(&desk.tested(&["south"])), ["cases"]);
}

#[test]
fn cases_can_be_picked_by_name() {
    let desk = claims(Desk::new(), "");
    desk.write_case("small", SMALL);
    desk.write_case("wrong", &SMALL.replace("fast", "full"));
    desk.assert_passes(&["claims", "--case", "small"]);
    desk.call(&["test", "claims", "--case", "smal"]).refused("did you mean `small`?");
}

#[test]
fn a_misspelt_grade_or_a_percentage_is_a_fault_of_the_pack() {
    for (tests, words) in [("{grades: [lnae]}", "unknown output `lnae`"), ("{min_accuracy: 95}", "at most 1")]
    {
        let desk = claims(Desk::new(), &format!("tests: {tests}"));
        assert!(desk.tested(&["claims"])["faults"].to_string().contains(words), "{tests}");
    }
}
