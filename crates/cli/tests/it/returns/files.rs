//! What a run writes.

use std::fs;

use rust_xlsxwriter::Workbook;
use serde_json::Value as Json;

use super::{DECEMBER, blockers, page, report, says};
use crate::desk::{Desk, check, text};

#[test]
fn workbook_csv_and_json_hold_the_same_figures() {
    let desk = Desk::new().with_bank();
    let run = desk.regulatory(DECEMBER, &[]);
    let json: Json =
        serde_json::from_slice(&fs::read(report(&run, "return", ".json").unwrap()).unwrap()).unwrap();
    assert_eq!((&json["cells"], &json["signed"]), (&run["outputs"]["cells"], &false.into()));
    for ending in [".xlsx", ".csv"] {
        let again =
            desk.regulatory(DECEMBER, &[&format!("workbook={}", report(&run, "return", ending).unwrap())]);
        assert_eq!(
            check(&again, "compare:workbook")["result"],
            "pass",
            "{}",
            check(&again, "compare:workbook")
        );
    }
}

/// Laid out as supervisors' forms are, with serial numbers before the labels.
fn template(desk: &Desk, labels: &[&str]) {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("L 贷款").unwrap();
    sheet.write(0, 0, "A return of loans").unwrap().write_row(2, 0, ["序号", "项目", "A", "B", "C"]).unwrap();
    for (number, label) in (1..).zip(labels) {
        sheet.write(number + 2, 0, number).unwrap().write(number + 2, 1, *label).unwrap();
    }
    sheet.write(12, 3, "{L:3.A}").unwrap();
    workbook.save(desk.path("form.xlsx")).unwrap();
}

#[test]
fn a_users_own_template_is_filled_and_a_cell_with_no_place_is_named() {
    let desk = Desk::new().with_bank();
    template(&desk, &["1.各项贷款", "1.1农业", "1.2 贸易", "1.3其他", "2．逾期贷款"]);
    let run = desk.regulatory(DECEMBER, &["template=form.xlsx"]);
    assert_eq!(blockers(&run), ["explain:no-prior"]);
    let filled = desk.call(&["read", report(&run, "filled", ".xlsx").unwrap()]).succeeded().stdout;
    let line = |label: &str| filled.lines().find(|line| line.contains(label)).unwrap().to_owned();
    says(line("1.3其他"), &["80", "50", "30"]);
    assert!(!filled.contains("{L:3.A}"));

    template(&desk, &["1.各项贷款", "1.1农业", "1.1贸易", "1.3其他", "2.逾期贷款"]);
    says(
        text(&check(&desk.regulatory(DECEMBER, &["template=form.xlsx"]), "explain:template")["reason"]),
        &["L:1.1.A", "L:1.2.A"],
    );
}

#[test]
fn reports_and_reasons_are_written_in_chinese() {
    let desk = Desk::new().with_bank();
    let run = desk.regulatory(DECEMBER, &["language=zh"]);
    says(page(&run, "validation"), &["校验报告", "虚构银行贷款报表", "单位：万元", "两边均为"]);
    says(page(&run, "variance"), &["差异报告"]);
    says(page(&run, "quality"), &["数据质量报告"]);
}

#[test]
fn all_the_rows_of_a_cell_can_be_listed() {
    let desk = Desk::new().with_bank();
    let run = desk.regulatory(DECEMBER, &["rows=L:1.2.A"]);
    let rows = fs::read_to_string(report(&run, "rows", ".csv").unwrap()).unwrap();
    let rows: Vec<_> = rows.lines().skip(1).collect();
    assert_eq!(rows, ["L:1.2.A,loans.csv,4,L3,700000,true", "L:1.2.A,loans.csv,3,L2,500000,true"]);
}
