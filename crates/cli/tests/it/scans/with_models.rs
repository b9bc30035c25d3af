//! These need `COUNTERSIGN_TEST_OCR` to name the folder that `countersign ocr fetch --to` filled.

use std::{env, fs};

use image::imageops;
use serde_json::{Value as Json, json};

use super::paper::{STATEMENT, askew, drawn, garbled, png, scribble, tiff, typed};
use crate::desk::{Desk, check, figure, memo, plain, sample, text};
use crate::stand_in::StandIn;

fn models() -> String {
    env::var("COUNTERSIGN_TEST_OCR").unwrap()
}

fn with_models(desk: Desk) -> Desk {
    desk.write("home/config.toml", format!("[ocr]\nfolder = {}\n", json!(models())));
    desk
}

fn credit(desk: &Desk, statement: &str) -> Json {
    desk.write("page.png", png(&askew(&drawn(&typed(statement), 1))));
    desk.json(&["run", "credit", "page.png"])
}

fn scanned_sample(name: &str, pages: impl IntoIterator<Item = u32>) -> (Desk, Json) {
    let (desk, report) = (with_models(Desk::new()), fs::read(sample(name)).unwrap());
    desk.write("scan.tif", tiff(pages.into_iter().map(|page| askew(&drawn(&report, page)))));
    let run = desk.json(&["run", "credit", "scan.tif"]);
    let gold = fs::read_to_string(sample("gold.jsonl")).unwrap();
    let gold: Json = serde_json::from_str(gold.lines().find(|line| line.contains(name)).unwrap()).unwrap();
    for (name, found) in run["outputs"]["figures"].as_object().unwrap() {
        assert_eq!(figure(&run, name), ("confirmed", plain(&gold[name])), "{found}");
        assert_eq!(found["origin"]["ocr"], "PP-OCRv6-small");
    }
    (desk, run)
}

#[test]
#[ignore = "needs the OCR models"]
fn a_skewed_chinese_scan_is_confirmed_and_marked_as_read_by_ocr() {
    let (_desk, run) = scanned_sample("zh-annual-report.pdf", 5..=12);
    assert!(memo(&run, ".md").contains("页（OCR）"));
}

#[test]
#[ignore = "needs the OCR models"]
fn a_page_with_a_garbled_text_layer_is_read_from_its_picture() {
    let desk = Desk::new();
    desk.write("page.pdf", garbled(STATEMENT));
    let refused = desk.call(&["run", "credit", "page.pdf"]);
    assert!(refused.stderr.contains("ocr fetch"), "{}", refused.stderr);

    let run = with_models(desk).json(&["run", "credit", "page.pdf"]);
    assert_eq!(figure(&run, "total_assets"), ("confirmed", plain(&json!("122323000"))));
    assert_eq!(run["outputs"]["figures"]["total_assets"]["origin"]["ocr"], "PP-OCRv6-small");
}

#[test]
#[ignore = "needs the OCR models"]
fn a_long_scan_is_read_whole_only_around_its_statements() {
    let (_desk, run) = scanned_sample("en-annual-report.pdf", [1, 2, 2, 2, 2, 2, 2, 2, 2, 6, 7, 8, 9]);
    let unread = run["outputs"]["coverage"][0]["unread"].as_array().unwrap();
    assert!(unread.len() >= 6, "{unread:?}");
}

#[test]
#[ignore = "needs the OCR models"]
fn a_page_reads_alike_whichever_way_is_up_and_its_boxes_are_where_the_text_is_displayed() {
    let (desk, page) = (with_models(Desk::new()), drawn(&typed(STATEMENT), 1));
    // The middle of (5,248), in points.
    let (x, y) = (373.0, 357.0);
    let turned = [imageops::rotate90(&page), imageops::rotate180(&page), imageops::rotate270(&page), page];
    desk.write("pages.tif", tiff(turned));
    let read = desk.json(&["read", "pages.tif"]);
    let rows = read["tables"].as_array().unwrap().iter().flat_map(|table| table["rows"].as_array().unwrap());
    let cells: Vec<&Json> = rows.map(|row| &row[1]).filter(|cell| cell["text"] == "(5,248)").collect();
    assert_eq!(cells.len(), 4, "{read}");
    for (cell, (x, y)) in
        cells.into_iter().zip([(842.0 - y, x), (595.0 - x, 842.0 - y), (y, 595.0 - x), (x, y)])
    {
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|edge| cell["box"][edge].as_f64().unwrap());
        assert!((left..right).contains(&x) && (top..bottom).contains(&y), "{cell}");
        assert!((right - left) * (bottom - top) < 600.0, "{cell}");
    }
}

#[test]
#[ignore = "needs the OCR models"]
fn a_last_digit_that_would_pass_as_rounding_is_not_confirmed_in_a_scan() {
    let (desk, statement) = (with_models(Desk::new()), STATEMENT.replace("27,019", "27,018"));
    desk.write("page.pdf", typed(&statement));
    assert_eq!(figure(&desk.json(&["run", "credit", "page.pdf"]), "current_liabilities").0, "confirmed");
    let run = credit(&desk, &statement);
    assert_eq!(figure(&run, "current_liabilities"), ("needs_review", "27018000"));
    assert_eq!(figure(&run, "total_equity"), ("confirmed", "64752000"));
    assert!(run["outputs"]["current"]["accounts_payable"].is_null());
}

#[test]
#[ignore = "needs the OCR models"]
fn what_no_sum_can_show_is_not_taken_from_a_scan_on_trust() {
    let desk = with_models(Desk::new());
    let summary =
        STATEMENT.lines().take(4).chain(["Total assets|122,323|114,437", "Total equity|64,752|56,645"]);
    for statement in [
        summary.collect::<Vec<_>>().join("\n"),
        STATEMENT.replace("In thousands of", "In"),
        STATEMENT.replace("2031", "2037"),
        STATEMENT.replace(',', "."),
    ] {
        assert_eq!(figure(&credit(&desk, &statement), "total_assets").0, "needs_review", "{statement}");
    }
}

#[test]
#[ignore = "needs the OCR models"]
fn a_verifier_without_the_models_lists_the_reading_as_not_recomputed() {
    let desk = with_models(Desk::new());
    let run = credit(&desk, STATEMENT);
    desk.json(&["export", text(&run["run"]), "-o", "run.zip"]);
    let untested = |verdict: Json| {
        assert_eq!(verdict["verified"], true, "{verdict}");
        verdict["not_recomputed"].to_string().contains("needs the OCR models")
    };
    assert!(untested(desk.json(&["verify", "run.zip"])));
    assert!(!untested(desk.json(&["verify", "run.zip", "--ocr", &models()])));
}

#[test]
#[ignore = "needs the OCR models"]
fn a_scanned_contract_is_reviewed_and_must_be_compared_with_its_pictures() {
    let desk = with_models(Desk::new());
    let contract = "Services Agreement\n\nThis Agreement is made between Alder Example Ltd (the \"Customer\") and\n\
        Birch Example Ltd (the \"Supplier\").\n\n1. Payment\nThe Customer shall pay each invoice within 10 days.\n\n\
        2. Liability\nThe liability of the Customer is unlimited.";
    desk.write("draft.png", png(&drawn(&typed(contract), 1)));
    let run = desk.json(&["run", "contract", "draft.png", "--set", "side=Customer"]);
    let compared = check(&run, "scans_compared");
    assert_eq!((&compared["result"], &compared["mandatory"]), (&json!("not_checked"), &json!(true)));
    assert_eq!(check(&run, "pages_read")["result"], "pass");
    desk.json(&["export", text(&run["run"]), "-o", "run.zip"]);
    assert_eq!(desk.json(&["verify", "run.zip"])["verified"], true);
}

#[test]
#[ignore = "needs the OCR models"]
fn what_a_model_reads_on_an_illegible_page_is_judged_and_needs_review() {
    let model = StandIn::answering(|question| {
        if question.is_locating() {
            json!({"found": [{"figure": "total_assets", "printed": "4,321", "unit": "thousands"}]})
        } else {
            json!({"summary": "Unread.", "strengths": [], "concerns": []})
        }
    });
    let desk = with_models(Desk::with_model(&model));
    desk.write("page.png", png(&scribble()));
    let run = desk.json(&["run", "credit", "page.png", "--model", "anthropic"]);
    let shown = model.questions()[0].body()["messages"][0]["content"][0]["source"].clone();
    assert!(shown["media_type"] == "image/jpeg" && text(&shown["data"]).starts_with("/9j/"), "{shown}");
    let assets = &run["outputs"]["figures"]["total_assets"];
    assert_eq!(figure(&run, "total_assets"), ("needs_review", "none"));
    assert!(
        assets["origin"]["kind"] == "judged" && assets["reason"].to_string().contains("4,321"),
        "{assets}"
    );
    let log = desk.lines(&["log", text(&run["run"])]);
    assert!(!json!(log).to_string().contains("/9j/"));
    desk.json(&["export", text(&run["run"]), "-o", "run.zip"]);
    assert_eq!(desk.json(&["verify", "run.zip"])["verified"], true);
}
