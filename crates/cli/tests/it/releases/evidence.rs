//! Signers sign the exact list of changes, and it is worked out again at each signature.

use serde_json::json;

use super::{Firm, changed_outputs, evidence, gate, id, result};
use crate::desk::{Desk, text};
use crate::staff::{ADMIN, passphrase};

const STRICTER: (&str, &str) = ("limit: 100", "limit: 50");
const NOT_CURRENT: &str = "not the candidate's current evidence";

#[test]
fn a_signature_is_for_the_evidence_that_was_seen() {
    let firm = Firm::new("");
    let seen = firm.propose(&[STRICTER]);
    firm.promote("max", &seen, &[]).succeeded();
    let swapped = firm.propose(&[("limit: 100", "limit: 9999")]);
    firm.promote("mia", &seen, &[]).refused(NOT_CURRENT);
    for given in ["", evidence(&swapped).get(..4).unwrap()] {
        firm.desk.by("mia", &["release", "promote", "fees", "--evidence", given]).refused(NOT_CURRENT);
    }
    assert_eq!(firm.promote("mia", &swapped, &[]).done()["outcome"], "proposed");
    assert_eq!(firm.live_release(), 1);
}

#[test]
fn the_printed_command_promotes_what_was_proposed_and_not_what_the_folder_has_become() {
    let firm = Firm::new("");
    firm.run(70);
    firm.propose(&[STRICTER]);
    firm.edit(&[("limit: 100", "limit: 9999")]);
    let printed = firm.desk.call(&["release", "assess", "fees"]).succeeded().stdout;
    assert!(printed.contains("lane") && printed.contains("1 changed"), "{printed}");
    let words = shlex::split(printed.lines().last().unwrap()).unwrap();
    for name in ["mia", "max"] {
        let words: Vec<&str> =
            words[1..].iter().map(|word| if word == "NAME" { name } else { word }).collect();
        firm.desk.with_passphrases(&passphrase(name), "", &words).succeeded();
    }
    assert_eq!(firm.run(70)["outputs"]["lane"], "full");
}

#[test]
fn a_list_that_changes_between_the_signatures_voids_the_first() {
    let firm = Firm::new("");
    let run = firm.run(20);
    let assessed = firm.propose(&[STRICTER]);
    firm.promote("mia", &assessed, &[]).succeeded();
    firm.desk.by("mia", &["correct", id(&run), "inputs.amount", "70", "--reason", "Mistyped"]).succeeded();

    firm.promote("max", &assessed, &[]).refused("past runs have changed");
    let again = firm.assess();
    assert_eq!(changed_outputs(&again), [[id(&run), "lane", "fast", "full"]]);
    assert_eq!(again["status"]["pending"], json!([]));
    firm.release(&again, &[]);
}

#[test]
fn new_runs_leave_a_first_signature_standing_unless_one_crosses_a_red_line() {
    let firm = Firm::new("red_lines: {checks: {within: still_passes}}");
    firm.run(20);
    let assessed = firm.propose(&[STRICTER]);
    firm.promote("mia", &assessed, &[]).succeeded();
    firm.run(30);
    let again = firm.assess();
    assert_eq!(
        (evidence(&again), &again["status"]["pending"][0]["by"]),
        (evidence(&assessed), &json!("mia"))
    );

    firm.run(70);
    firm.promote("max", &assessed, &[]).refused("a run since the assessment crosses a red line");
    assert_eq!(firm.live_release(), 1);
}

#[test]
fn runs_since_the_assessment_count_against_the_cap_on_changes() {
    let firm = Firm::new("regression: {max_changed: 2}");
    firm.run(70);
    let assessed = firm.propose(&[STRICTER]);
    firm.run(71);
    firm.promote("mia", &assessed, &[]).succeeded();
    firm.run(72);
    firm.promote("max", &assessed, &[]).refused("a gate no longer holds");
    assert_eq!((result(&firm.assess(), "regression"), firm.live_release()), ("fail", 1));
}

#[test]
fn nobody_signs_for_no_change_once_a_later_run_shows_one() {
    let firm = Firm::new("");
    firm.run(20);
    let assessed = firm.propose(&[STRICTER]);
    let later = firm.run(70);
    firm.promote("mia", &assessed, &[]).refused("something that is not on its list");
    let again = firm.assess();
    assert_eq!(changed_outputs(&again), [[id(&later), "lane", "fast", "full"]]);
    firm.release(&again, &[]);
}

#[test]
fn a_change_is_signed_for_once_and_undoing_it_is_a_change() {
    let firm = Firm::new("");
    let run = firm.run(70);
    let dearer = ("rate: 2", "rate: 3");
    firm.release(&firm.propose(&[STRICTER, dearer]), &[]);

    let renamed = firm.propose(&[STRICTER, dearer, ("title: Fees", "title: Charges")]);
    assert_eq!((&renamed["impact"]["flipped"], &renamed["impact"]["unchanged"]), (&json!([]), &json!(1)));
    let undone = firm.propose(&[("rate: 2", "rate: 4")]);
    assert_eq!(
        changed_outputs(&undone),
        [[id(&run), "fee", "210", "280"], [id(&run), "lane", "full", "fast"]]
    );
    assert_eq!(undone["impact"]["unchanged"], 0);
}

#[test]
fn no_figure_reaches_the_system_stream_and_an_erased_run_is_left_out() {
    let firm = Firm::new("");
    let run = firm.run(987);
    let assessed = firm.propose(&[("rate: 2", "rate: 1000.5")]);
    assert_eq!(changed_outputs(&assessed), [[id(&run), "fee", "1974", "987493.5"]]);
    firm.promote("mia", &assessed, &[]).succeeded();
    let stream = firm.desk.call(&["user", "log", "--json"]).succeeded().stdout;
    assert!(stream.contains(text(&assessed["status"]["candidate"]["version"]["digest"])));
    assert!(!stream.contains("987493.5") && !firm.status().to_string().contains("987493.5"));

    [ADMIN, "max"].iter().for_each(|name| _ = firm.desk.by(name, &["erase", id(&run)]).succeeded());
    firm.promote("max", &assessed, &[]).refused("past runs have changed");
    let again = firm.assess();
    assert_eq!(
        (changed_outputs(&again).len(), &gate(&again, "regression")["counts"]["left_out"]),
        (0, &json!(1))
    );
}

#[test]
fn the_difference_shows_parameters_lines_files_and_relaxed_gates() {
    let firm = Firm::new("shadow_rounds: 3");
    firm.desk.write("fees/seal.bin", [0xff, 0x00, 0xfe]);
    firm.propose(&[STRICTER, ("shadow_rounds: 3", "shadow_rounds: 1")]);
    let difference = firm.desk.json(&["release", "diff", "fees"]);
    assert_eq!(difference["params"], json!([{"name": "limit", "from": "100", "to": "50"}]));
    assert_eq!(difference["relaxed"], json!(["release.shadow_rounds"]));
    assert_eq!(
        difference["files"][1],
        json!({"path": "seal.bin", "change": "added", "binary": true, "hunks": []})
    );
    let hunk = &difference["files"][0]["hunks"][0];
    assert_eq!(hunk["before_line"], 2);
    assert_eq!(hunk["lines"][3], json!({"kind": "removed", "text": "params: {limit: 100, rate: 2}"}));

    let back = firm.desk.call(&["release", "diff", "fees@1", "--from", "./fees"]).succeeded().stdout;
    assert!(back.contains("limit  50 -> 100") && back.contains("+ params: {limit: 100"), "{back}");
    assert_eq!(firm.desk.json(&["release", "diff", "fees@1"])["files"], json!([]));
}

#[test]
fn the_difference_from_a_pack_that_is_extended_is_only_what_was_written() {
    let desk = Desk::new();
    desk.call(&["release", "diff", "credit"]).refused("`credit` has no candidate");
    let manifest = "name: credit\nextend: credit\nparams: {min_current_ratio: 1.6}\nwording: [grade]\n\
                    workbook: {decimals: 0}\n";
    desk.write("ours/pack.yaml", manifest);
    for (versions, change) in [(["ours", "credit"], "added"), (["credit@shipped", "ours"], "removed")] {
        let difference = desk.json(&["release", "diff", versions[0], "--from", versions[1]]);
        let files = difference["files"].as_array().unwrap();
        assert_eq!(
            (files.len(), text(&files[0]["path"]), text(&files[0]["change"])),
            (1, "pack.yaml", change)
        );
        assert_eq!(files[0]["hunks"][0]["lines"].as_array().unwrap().len(), manifest.lines().count());
    }
    assert_eq!(desk.json(&["release", "diff", "ours"])["relaxed"], json!(["wording", "workbook.decimals"]));
}
