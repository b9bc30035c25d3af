//! One period against another: movements, restatements and reruns.

use serde_json::{Value as Json, json};

use super::{DECEMBER, LOANS, blockers, cell, page, report, says};
use crate::desk::{Desk, check, text};

const NOVEMBER: &str = "2024-11-30";

fn november(desk: &Desk) -> Json {
    desk.extracts(NOVEMBER, &LOANS);
    desk.regulatory(NOVEMBER, &[])
}

fn naming(input: &str, run: &Json) -> String {
    format!("{input}={}", text(&run["run"]))
}

#[test]
fn a_real_rise_is_held_traced_and_released_on_a_signed_explanation() {
    let desk = Desk::new().with_bank().with_staff();
    let prior = naming("prior", &november(&desk));
    desk.extracts(DECEMBER, &[&LOANS[..], &["L6,1301,CNY,farming,normal,0,3000000.00"]].concat());
    let run = desk.confirm(&desk.regulatory(DECEMBER, &[&prior]));
    assert_eq!(blockers(&run), ["explain:L:1.1.A"]);
    says(
        text(&check(&run, "explain:L:1.1.A")["reason"]),
        &["from 100 to 400 (300.0%)", "B:loans", "L6 (loans.csv, row 7)"],
    );
    assert_eq!(
        run["outputs"]["anomalies"][0]["rows"][0],
        json!({"key": "L6", "amount": "3000000", "file": "loans.csv", "row": "7"})
    );
    desk.approve("sig", &run).refused("explain:L:1.1.A");

    let run = desk.approve("sig", &desk.explain(&run, "explain:L:1.1.A")).done();
    assert_eq!((text(&run["status"]), cell(&run, "L:1.1.A")), ("completed", "400.00"));
    says(page(&run, "variance"), &["Explained by rex", "Confirmed with the branch"]);
}

#[test]
fn a_small_cell_needs_an_explanation_only_if_it_comes_from_zero() {
    let desk = Desk::new().with_bank();
    let prior = naming("prior", &november(&desk));
    desk.extracts(
        DECEMBER,
        &[&LOANS[..], &["L6,1301,CNY,farming,bad,0,1000.00", "L7,1301,CNY,mining,bad,0,80000.00"]].concat(),
    );
    assert_eq!(blockers(&desk.regulatory(DECEMBER, &[&prior])), ["explain:L:1.1.C"]);
}

#[test]
fn an_opening_figure_agrees_with_a_filed_copy_to_within_its_rounding() {
    let desk = Desk::new().with_bank();
    desk.write("bank/opening.yaml", "relations: [{id: opening, require: '[B:liquid] = [prior B:liquid]'}]");
    desk.write("filed.csv", std::fs::read(report(&november(&desk), "return", ".csv").unwrap()).unwrap());
    desk.extracts(DECEMBER, &LOANS);
    for (balance, result) in [("400049", "pass"), ("400051", "fail")] {
        desk.extracts(DECEMBER, &LOANS);
        desk.edit("in/ledger.csv", "1001,400000", &format!("1001,{balance}"));
        assert_eq!(check(&desk.regulatory(DECEMBER, &["prior_file=filed.csv"]), "opening")["result"], result);
    }
    assert_eq!(check(&desk.regulatory(DECEMBER, &[]), "opening")["result"], "not_checked");
}

#[test]
fn the_prior_period_must_come_before() {
    let desk = Desk::new().with_bank();
    let run = desk.regulatory(DECEMBER, &[]);
    for prior in [naming("prior", &run), format!("prior_file={}", report(&run, "return", ".csv").unwrap())] {
        says(desk.refusal(DECEMBER, &[&prior]), &["is not before 2024-12-31"]);
    }
}

#[test]
fn defects_are_counted_by_owner_beside_the_prior_periods() {
    let desk = Desk::new().with_bank();
    let prior = naming("prior", &november(&desk));
    desk.extracts(DECEMBER, &LOANS);
    desk.edit("in/loans.csv", "watch,70", "watch,95");
    says(
        page(&desk.regulatory(DECEMBER, &[&prior]), "quality"),
        &["Loan system · Credit operations", "Worse", "Same"],
    );
}

#[test]
fn a_restatement_differs_by_cell_keeps_the_original_and_flags_later_periods() {
    let desk = Desk::new().with_bank().with_staff();
    let original = desk.file(&november(&desk));
    desk.extracts(DECEMBER, &LOANS);
    desk.file(&desk.regulatory(DECEMBER, &[&naming("prior", &original)]));

    desk.extracts(NOVEMBER, &LOANS);
    desk.edit("in/ledger.csv", "2011,1000000", "2011,800000");
    assert!(blockers(&desk.regulatory(NOVEMBER, &[])).contains(&"explain:filed-already".into()));
    let restated = desk.file(&desk.regulatory(NOVEMBER, &[&naming("restates", &original)]));
    let differences = json!([
        {"cell": "B:due", "ours": "80.00", "theirs": "100.00", "difference": "-20.00"},
        {"cell": "B:liquidity", "ours": "50.00", "theirs": "40.00", "difference": "10.00"},
    ]);
    assert_eq!(restated["outputs"]["comparisons"][0]["differences"], differences);
    assert_eq!(
        [&restated["outputs"]["version"], &restated["outputs"]["later_periods"]],
        [&json!("2"), &json!(["2024-12"])]
    );
    assert_eq!(desk.json(&["show", text(&original["run"])])["outputs"], original["outputs"]);

    desk.extracts(DECEMBER, &LOANS);
    let result = |prior| {
        check(&desk.regulatory(DECEMBER, &[&naming("prior", prior)]), "explain:prior-restated")["result"]
            .clone()
    };
    assert_eq!([result(&original), result(&restated)], ["fail", "pass"]);
}
