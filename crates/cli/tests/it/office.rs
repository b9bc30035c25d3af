//! The credit pack's workbook, and its memo as DOCX and PDF.

use serde_json::Value as Json;

use crate::desk::{Desk, plain, sample, text};
use crate::statements::Company;

fn file<'r>(run: &'r Json, ending: &str) -> &'r str {
    run["files"].as_array().unwrap().iter().map(text).find(|path| path.ends_with(ending)).unwrap()
}

fn opened(desk: &Desk, run: &Json, ending: &str) -> Json {
    desk.json(&["read", file(run, ending)])
}

fn words(document: &Json) -> String {
    document["pages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|page| text(&page["text"]))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn the_workbook_holds_the_runs_ratios_and_each_figures_source() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    let book = words(&opened(&desk, &run, ".xlsx"));
    let has = |parts: &[&str]| book.lines().any(|line| parts.iter().all(|part| line.contains(part)));
    assert!(has(&["Debt to EBITDA", plain(&run["outputs"]["ratios"]["debt_to_ebitda"])]), "{book}");
    assert!(has(&["Total assets", "statements.csv", "B11", "1000.00"]), "{book}");
}

#[test]
fn the_memo_reads_alike_as_docx_and_pdf_with_or_without_fonts() {
    for configuration in ["", "[pdf]\ninstalled_fonts = false"] {
        let desk = Desk::new();
        desk.write("home/config.toml", configuration);
        let run = desk.json(&["run", "credit", &sample("zh-annual-report.pdf")]);
        for ending in [".docx", ".pdf"] {
            let memo = words(&opened(&desk, &run, ending));
            assert!(
                ["信贷报告", "草稿", "签批记录", "资产总计"].iter().all(|it| memo.contains(it)),
                "{ending}: {memo}"
            );
        }
    }
}

#[test]
fn the_workbooks_formulas_agree_with_the_rule_files() {
    let desk = Desk::new();
    for borrower in ["en-borrower", "zh-borrower"] {
        let run = desk.json(&["run", "credit", &sample(borrower)]);
        let mut book = zip::ZipArchive::new(std::fs::File::open(file(&run, ".xlsx")).unwrap()).unwrap();
        // A formula that disagreed would have given way to a bare number. Only the spread and what was given are those.
        let mut bare_numbers = |sheet: u8| {
            let xml =
                std::io::read_to_string(book.by_name(&format!("xl/worksheets/sheet{sheet}.xml")).unwrap())
                    .unwrap();
            let is_bare =
                |cell: &&str| cell.contains("<v>") && !cell.contains("<f>") && !cell.contains("t=\"s\"");
            xml.split("<c ").skip(1).filter(is_bare).count()
        };
        let headings = run["outputs"]["periods"].as_array().unwrap().len();
        assert_eq!(bare_numbers(2), headings, "{borrower}");
        let facts = &run["outputs"]["facts"];
        let given = ["growth", "own_funds", "working_capital_loans", "new_loan"]
            .iter()
            .filter(|it| !facts[**it].is_null());
        assert_eq!(bare_numbers(3), given.count() + 1, "{borrower}: other funding is the one more");
    }
}
