//! Reconciliations, limits, adjustments and the way from a cell to its rows.

use super::{DECEMBER, blockers, cell, gate, page, says};
use crate::desk::{Desk, check, text};

#[test]
fn one_fen_off_the_ledger_blocks_release_and_cannot_be_waived() {
    let desk = Desk::new().with_bank().with_staff();
    desk.edit("in/ledger.csv", "1301,1500000.00", "1301,1500000.01");
    let run = desk.explain(&desk.confirm(&desk.regulatory(DECEMBER, &[])), "explain:no-prior");
    assert_eq!([&check(&run, "ledger")["result"], &check(&run, "ledger")["difference"]], ["fail", "-0.01"]);
    says(text(&check(&run, "ledger")["reason"]), &["account 1301", "-0.01 yuan", "blocks release"]);
    assert_eq!(
        (cell(&run, "L:1.A"), &check(&run, "loans")["difference"]),
        (cell(&run, "B:loans"), &"-0.000001".into())
    );
    desk.approve("sig", &run).refused("ledger");
    desk.by("rex", &["waive", text(&run["run"]), "ledger", "--reason", "Small"]).refused("waive");
}

#[test]
fn parts_that_round_up_pass_against_their_total() {
    let desk = Desk::new().with_bank();
    let loans = [
        "L1,1301,CNY,farming,normal,0,14950",
        "L2,1301,CNY,trade,normal,0,14950",
        "L3,1301,CNY,mining,normal,0,14950",
    ];
    desk.extracts(DECEMBER, &loans);
    let run = desk.regulatory(DECEMBER, &[]);
    assert_eq!(
        ["L:1.1.A", "L:1.2.A", "L:1.3.A", "L:1.A"].map(|key| cell(&run, key)),
        ["1.50", "1.50", "1.50", "4.49"]
    );
    assert_eq!(check(&run, "sectors.A")["result"], "pass");
    says(text(&check(&run, "sectors.A")["reason"]), &["differ by -0.01, which is rounding: up to 0.02"]);

    desk.edit("bank/return.yaml", "half_away", "half_even");
    assert_eq!(cell(&desk.regulatory(DECEMBER, &[]), "L:1.A"), "4.48");
}

#[test]
fn a_true_breach_of_a_limit_is_filed_as_it_is_with_an_alert() {
    let desk = Desk::new().with_bank().with_staff();
    desk.edit("in/ledger.csv", "1001,400000", "1001,240000");
    let run = desk.file(&desk.regulatory(DECEMBER, &[]));
    assert_eq!((cell(&run, "B:liquidity"), text(&check(&run, "liquidity")["result"])), ("24.00", "fail"));
    assert_eq!(run["outputs"]["alerts"][0]["check"], "liquidity");
    says(page(&run, "validation"), &["Limits breached", "Signed"]);
}

#[test]
fn a_ratio_with_no_denominator_is_undefined_and_its_limit_is_not_checked() {
    let desk = Desk::new().with_bank();
    desk.edit("in/ledger.csv", "2011,1000000", "2011,0");
    let run = desk.regulatory(DECEMBER, &[]);
    assert_eq!(
        (cell(&run, "B:liquidity"), text(&check(&run, "liquidity")["result"])),
        ("undefined", "not_checked")
    );
    assert_eq!(blockers(&run), ["explain:liquidity", "explain:no-prior"]);
}

const HEADINGS: &str = "id,cell,amount,reason,evidence\n";

#[test]
fn an_adjustment_is_a_separate_entry_that_a_second_person_approves() {
    let desk = Desk::new().with_bank().with_staff();
    desk.write("entries.csv", format!("{HEADINGS}A1,B:liquid,-5,Cash in transit,Voucher 17\n"));
    let run = desk.confirm(&desk.regulatory(DECEMBER, &["adjustments=entries.csv"]));
    assert_eq!([cell(&run, "B:liquid"), cell(&run, "B:liquidity")], ["35.00", "35.00"]);
    assert_eq!(run["gates"].as_array().unwrap().len(), 1);
    says(text(&gate(&run, "decide")["reason"]), &["A1", "-5", "Cash in transit", "Voucher 17"]);
    let run = desk.explain(&desk.approve("rex", &run).done(), "explain:no-prior");
    assert_eq!(desk.approve("sig", &run).done()["status"], "completed");
    says(
        desk.call(&["why", text(&run["run"]), "B:liquid"]).stdout,
        &["adjustment A1 = -5", "entries.csv, cell C2"],
    );
}

#[test]
fn a_rejected_adjustment_leaves_nothing_to_sign() {
    let desk = Desk::new().with_bank().with_staff();
    desk.write("entries.csv", format!("{HEADINGS}A1,B:liquid,-5,Cash in transit,Voucher 17\n"));
    let run = desk.confirm(&desk.regulatory(DECEMBER, &["adjustments=entries.csv"]));
    let run = desk
        .by("rex", &["decide", text(&gate(&run, "decide")["id"]), "reject", "--reason", "No voucher"])
        .done();
    assert_eq!((text(&run["status"]), &run["outputs"]["version"]), ("completed", &serde_json::Value::Null));
}

#[test]
fn an_adjustment_needs_evidence_and_must_leave_the_return_in_balance() {
    let desk = Desk::new().with_bank();
    desk.write("entries.csv", format!("{HEADINGS}A1,L:1.1.A,5,Late booking,\n"));
    says(
        desk.refusal(DECEMBER, &["adjustments=entries.csv"]),
        &["entries.csv, row 2", "`evidence` is blank"],
    );
    desk.write("entries.csv", "id;cell;amount;reason;evidence\nA1;L:1.1.A;2,125;Late booking;Voucher 3\n");
    says(desk.refusal(DECEMBER, &["adjustments=entries.csv"]), &["`2,125` is not clearly a number"]);
    desk.write("entries.csv", format!("December\n\n{HEADINGS}A1,L:1.1.A,5,Late booking,Voucher 3\n"));
    assert!(blockers(&desk.regulatory(DECEMBER, &["adjustments=entries.csv"])).contains(&"sectors.A".into()));
}

#[test]
fn a_cell_cannot_be_overwritten() {
    let desk = Desk::new().with_bank().with_staff();
    let run = desk.regulatory(DECEMBER, &[]);
    desk.by("pia", &["correct", text(&run["run"]), "cells.B:liquid", "50", "--reason", "Better"])
        .refused("overwritten");
}

#[test]
fn why_goes_from_a_cell_through_definition_and_layers_to_its_rows() {
    let desk = Desk::new().with_bank();
    let run = desk.regulatory(DECEMBER, &[]);
    let why = |key| desk.call(&["why", text(&run["run"]), key]).succeeded().stdout;
    let expected = [
        "version 2024",
        "days > 90",
        "2024 instructions, row 3",
        "the layer converted",
        "rates.csv",
        "row 5 = 300000",
        "\"L4\"",
    ];
    says(why("L:3.A"), &expected);
    says(why("B:liquidity"), &["100 * [B:liquid] / [B:due]", "account = '2011'", "ledger.csv"]);
    says(why("loans"), &["[L:1.A] = [B:loans]", "loans.csv"]);
}

#[test]
fn a_signed_return_verifies_from_its_bundle() {
    let desk = Desk::new().with_bank().with_staff();
    let run = desk.file(&desk.regulatory(DECEMBER, &[]));
    desk.call(&["export", text(&run["run"]), "-o", "return.zip"]).succeeded();
    desk.call(&["verify", "return.zip"]).succeeded();
}

#[test]
fn a_difference_that_may_be_explained_is_released_on_a_signature() {
    let desk = Desk::new().with_bank().with_staff();
    let relation = "{id: cover, require: '[B:liquid] = [B:due]', tolerance: 10, otherwise: explain}";
    desk.write("bank/z.yaml", format!("relations: [{relation}]"));
    let run = desk.regulatory(DECEMBER, &[]);
    assert_eq!(blockers(&run), ["explain:cover", "explain:no-prior"]);
    assert_eq!(check(&desk.file(&run), "cover")["difference"], "-60");
}
