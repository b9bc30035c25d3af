//! Extracts that are whole, damaged, or unable to settle a cell.

use serde_json::Value as Json;

use super::{DECEMBER, LOANS, blockers, cell, gate, page, says};
use crate::desk::{Desk, check, text};

/// No figure is given from the loans, the ledger's still are, and a person is told why.
#[track_caller]
fn assert_held(run: &Json, causes: &[&str]) {
    assert_eq!(
        [cell(run, "L:1.A"), cell(run, "L:1.1.B"), cell(run, "B:liquid")],
        ["unsettled", "unsettled", "40.00"]
    );
    assert_eq!(check(run, "loans")["result"], "not_checked");
    says(text(&gate(run, "supply")["reason"]), causes);
}

#[test]
fn six_runs_on_shuffled_rows_give_identical_figures() {
    let (desk, mut loans, mut random) = (Desk::new().with_bank(), LOANS, fastrand::Rng::with_seed(1));
    let first = desk.regulatory(DECEMBER, &[]);
    let figures =
        ["L:1.A", "L:1.2.B", "L:1.3.C", "L:2.A", "L:3.A", "B:liquidity"].map(|key| cell(&first, key));
    assert_eq!(figures, ["300.00", "120.00", "30.00", "80.00", "30.00", "40.00"]);
    assert_eq!(blockers(&first), ["explain:no-prior"]);
    for _ in 1..6 {
        random.shuffle(&mut loans);
        desk.extracts(DECEMBER, &loans);
        assert_eq!(desk.regulatory(DECEMBER, &[])["outputs"]["exact"], first["outputs"]["exact"]);
    }
}

#[test]
fn a_currency_is_mapped_only_by_an_approved_alias() {
    let desk = Desk::new().with_bank();
    desk.edit("in/loans.csv", "L1,1301,CNY", "L1,1301,RMB");
    assert_eq!(cell(&desk.regulatory(DECEMBER, &[]), "L:1.A"), "300.00");
    desk.edit("in/loans.csv", "L4,1302,CNY", "L4,1302,人民币");
    let run = desk.regulatory(DECEMBER, &[]);
    assert_held(&run, &["人民币", "loans.csv", "5"]);
    assert_eq!(run["outputs"]["quality"]["findings"][0]["defects"][0]["row"], "5");
    says(page(&run, "quality"), &["Loan system · Credit operations", "人民币"]);
}

#[test]
fn a_missing_balance_stops_for_data_and_is_never_zero() {
    let desk = Desk::new().with_bank();
    desk.edit("in/loans.csv", "120,300000.00", "120,");
    assert_held(&desk.regulatory(DECEMBER, &[]), &["balance"]);
}

#[test]
fn a_missing_rate_stops_for_data_and_last_months_is_not_used() {
    let desk = Desk::new().with_bank();
    desk.write("new/rates.csv", std::fs::read(desk.path("in/rates.csv")).unwrap());
    desk.edit("in/rates.csv", "2024-12-31,USD,7\n", "");
    assert_held(&desk.regulatory(DECEMBER, &[]), &["USD"]);
    desk.edit("in/rates.csv", "CNY,1\n", "CNY,1\n2024-11-30,USD,7\n");
    let run = desk.regulatory(DECEMBER, &[]);
    assert_held(&run, &["2024-11-30"]);

    let run = desk.json(&["supply", text(&gate(&run, "supply")["id"]), "new/rates.csv"]);
    assert_eq!((cell(&run, "L:1.A"), blockers(&run)), ("300.00", vec!["explain:no-prior".into()]));
}

#[test]
fn only_the_loan_past_ninety_days_is_flagged() {
    let desk = Desk::new().with_bank();
    desk.extracts(DECEMBER, &["L1,1301,CNY,trade,watch,90,100.00", "L2,1301,CNY,trade,watch,91,100.00"]);
    let run = desk.regulatory(DECEMBER, &[]);
    let finding = &run["outputs"]["quality"]["findings"][0];
    assert_eq!(
        [&finding["rule"], &finding["count"], &finding["defects"][0]["row"]],
        ["long_overdue", "1", "3"]
    );
    assert!(blockers(&run).contains(&"data.converted.long_overdue".into()));
}

#[test]
fn a_file_loaded_twice_is_refused() {
    let desk = Desk::new().with_bank();
    desk.write("in/loans (1).csv", std::fs::read(desk.path("in/loans.csv")).unwrap());
    assert_held(&desk.regulatory(DECEMBER, &[]), &["loans (1).csv"]);
}

#[test]
fn a_file_cut_short_is_refused() {
    let desk = Desk::new().with_bank();
    desk.edit("in/loans.csv", &format!("{},{DECEMBER}\n", LOANS[4]), "");
    assert_held(&desk.regulatory(DECEMBER, &[]), &["4", "5"]);
}

#[test]
fn a_file_of_last_month_is_refused() {
    let desk = Desk::new().with_bank();
    desk.edit("in/loans.csv", DECEMBER, "2024-11-30");
    assert_held(&desk.regulatory(DECEMBER, &[]), &["2024-11-30"]);
}

#[test]
fn a_repeated_mapping_key_is_refused() {
    let desk = Desk::new().with_bank();
    desk.edit("in/rates.csv", "USD,7\n", "USD,7\n2024-12-31,USD,7.1\n");
    assert_held(&desk.regulatory(DECEMBER, &[]), &["rates.csv", "USD"]);
}

#[test]
fn no_rows_read_is_never_reconciled() {
    let desk = Desk::new().with_bank();
    desk.extracts(DECEMBER, &[]);
    let run = desk.regulatory(DECEMBER, &[]);
    assert_held(&run, &["loans"]);
    for id in ["ledger", "sectors.A", "cells:settled"] {
        assert_eq!(check(&run, id)["result"], "not_checked", "{id}");
    }
}

#[test]
fn totals_that_floating_point_gets_wrong_are_exact() {
    let desk = Desk::new().with_bank();
    let loans = [
        "L1,1301,CNY,trade,normal,0,0.10",
        "L2,1301,CNY,farming,normal,0,0.20",
        "L3,1302,CNY,mining,normal,0,90071992547409.93",
    ];
    desk.extracts(DECEMBER, &loans);
    let run = desk.regulatory(DECEMBER, &[]);
    assert_eq!(run["outputs"]["exact"]["L:1.A"], "9007199254.741023");
    for id in ["ledger", "sectors.A", "loans"] {
        assert_eq!([&check(&run, id)["result"], &check(&run, id)["difference"]], ["pass", "0"], "{id}");
    }
}

#[test]
fn an_identifier_that_a_spreadsheet_damaged_is_reported_with_its_cell() {
    let desk = Desk::new().with_bank();
    desk.edit("in/loans.csv", "L3,", "4.40981E+17,");
    let run = desk.regulatory(DECEMBER, &[]);
    assert_held(&run, &["4.40981E+17"]);
    assert_eq!(run["outputs"]["quality"]["findings"][0]["defects"][0]["cell"], "A4");
}

const MAPPING: &str = "
tables:
  tape: {key: [id], columns: {id: id, status: text, balance: number}}
layers:
  facts:
    sql: >-
      SELECT '1301' AS account, CAST(NULL AS VARCHAR) AS sector,
             CASE status WHEN 'current' THEN 'normal|watch' WHEN 'late' THEN 'watch|bad' END AS grade,
             CASE status WHEN 'current' THEN 0 WHEN 'late' THEN 31 END AS days,
             CASE status WHEN 'current' THEN 0 WHEN 'late' THEN 120 END AS days_at_most,
             balance AS amount
      FROM tape
";

#[test]
fn only_the_cells_that_a_mapping_cannot_settle_stay_unsettled() {
    let desk = Desk::new().with_bank();
    desk.write("mapping/catalogue-tape.yaml", MAPPING);
    desk.write("in/tape.csv", "id,status,balance\n1,current,50000\n2,late,20000\n3,lost,0\n");
    let run = desk.regulatory(DECEMBER, &["definitions=mapping"]);
    let keys = ["L:1.A", "L:2.A", "L:3.A", "L:1.B", "L:1.1.A"];
    assert_eq!(keys.map(|key| cell(&run, key)), ["7.00", "2.00", "unsettled", "unsettled", "unsettled"]);
    says(text(&gate(&run, "supply")["reason"]), &["days", "L:3.A", "sector"]);
    says(text(&run["outputs"]["unsettled"]["L:3.A"]["en"]), &["rows: 1", "20,000"]);

    desk.edit("in/tape.csv", "late", "current");
    let run = desk.regulatory(DECEMBER, &["definitions=mapping"]);
    assert_eq!(keys.map(|key| cell(&run, key)), ["7.00", "0.00", "0.00", "7.00", "unsettled"]);
}
