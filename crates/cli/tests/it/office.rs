//! The credit pack's workbook, and its memo as DOCX and PDF.

use serde_json::Value as Json;

use crate::desk::{Desk, plain, sample, text};
use crate::statements::Company;

/// One of a run's files, as `read` gives it.
fn opened(desk: &Desk, run: &Json, ending: &str) -> Json {
    let path = run["files"].as_array().unwrap().iter().map(text).find(|path| path.ends_with(ending));
    desk.json(&["read", path.unwrap()])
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
