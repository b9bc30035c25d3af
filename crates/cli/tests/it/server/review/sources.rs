//! A run's files, and the stretch around a place in each kind.

use rust_xlsxwriter::Workbook;
use serde_json::{Value as Json, json};

use super::{Visit, list, marked, with};
use crate::desk::{Desk, sample, text};

const KEEP: &str = "name: keep\nversion: '1'\nroles: [clerk]\ninputs: {files: {list: file}}
steps: {look: {gate: {kind: confirm, role: clerk, reason: Look}}}\nreview: {unquoted: [bare]}\n";

/// A run that only holds this file, and the file's address.
fn holding(name: &str, content: impl AsRef<[u8]>) -> (Visit, String) {
    let desk = Desk::new();
    desk.write("keep/pack.yaml", KEEP);
    desk.write(name, content);
    let visit = Visit::of(desk, "clerk", &["keep", name]);
    let address = format!("files/{}", text(&with(&visit.get("files")["items"], "name", name)["digest"]));
    (visit, address)
}

fn numbers(rows: &Json) -> Vec<u64> {
    list(rows).iter().map(|row| row["number"].as_u64().unwrap()).collect()
}

#[test]
fn a_page_is_drawn_at_twice_its_size_in_points() {
    let (visit, file) = holding("report.pdf", std::fs::read(sample("en-annual-report.pdf")).unwrap());
    let (page, size) =
        (visit.ask(&format!("{file}/pages/2"), &[]), visit.get(&format!("{file}/excerpt?page=2")));
    assert_eq!((page.header("content-type"), &page.body[1..4]), ("image/png", &b"PNG"[..]));
    let pixels = u32::from_be_bytes(page.body[16..20].try_into().unwrap());
    assert!((f64::from(pixels) - 2.0 * size["width"].as_f64().unwrap()).abs() <= 1.0, "{pixels} {size}");
    assert!(page.header("cache-control").starts_with("private"));
    assert_ne!(page.body, visit.ask(&format!("{file}/pages/1"), &[]).body);
    for absent in [0, size["pages"].as_u64().unwrap() + 1] {
        visit.ask(&format!("{file}/pages/{absent}"), &[]).refused(404, "not_found");
    }
}

#[test]
fn a_file_is_saved_whole_and_reached_only_through_its_run() {
    let content = "<script>alert(1)</script>\n".repeat(30_000);
    let (visit, file) = holding("合同 \"a\";b.html", &content);
    let saved = visit.ask(&file, &[]);
    assert_eq!(saved.text(), content);
    let disposition = "attachment; filename*=UTF-8''%E5%90%88%E5%90%8C%20%22a%22%3Bb.html";
    assert_eq!(saved.header("content-disposition"), disposition);

    visit.get(&format!("{file}/excerpt"));
    visit.site.desk.write("other.txt", "other");
    let other = visit.site.desk.json(&["run", "keep", "other.txt"]);
    for path in [file.clone(), format!("{file}/excerpt"), format!("{file}/pages/1")] {
        visit.ann.get(&format!("runs/{}/{path}", text(&other["run"]))).refused(404, "not_found");
    }
}

#[test]
fn a_long_csv_file_is_scrolled_under_its_heading() {
    let rows: String = (2..=60_000).map(|row| format!("L{row};\"a\nb\";{row}.50\n")).collect();
    let (visit, file) = holding("loans.csv", format!("\u{feff}id;note;amount\n{rows}"));
    let window = visit.get(&format!("{file}/excerpt?cell=C50000&count=6"));
    assert_eq!(window["heading"]["cells"], json!(["id", "note", "amount"]));
    assert_eq!(window["rows"][2], json!({"number": 50_000, "cells": ["L50000", "a\nb", "50000.50"]}));
    assert_eq!(
        (&window["mark"], &window["columns"][2]["name"]),
        (&json!({"row": 50_000, "column": 3}), &json!("C"))
    );

    let from =
        |side: &str| numbers(&visit.get(&format!("{file}/excerpt?count=6&from={}", window[side]))["rows"]);
    assert_eq!(
        [from("previous"), numbers(&window["rows"]), from("next")].concat(),
        Vec::from_iter(49_992..50_010)
    );
    let end = visit.get(&format!("{file}/excerpt?from=59900&count=100000"));
    assert_eq!((list(&end["rows"]).len(), &end["next"]), (101, &Json::Null));
    visit.ask(&format!("{file}/excerpt?cell=7C"), &[]).refused(400, "malformed");
}

#[test]
fn a_workbooks_window_goes_to_its_sheet_and_column() {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Cover").unwrap().write(0, 0, "Fictional").unwrap();
    let sheet = book.add_worksheet().set_name("贷款 Q4!").unwrap();
    sheet.write(0, 51, "Balance").unwrap().write(99, 51, 12.5).unwrap().write(99, 90, "far").unwrap();
    let (visit, file) = holding("book.xlsx", book.save_to_buffer().unwrap());

    let window = visit.ask(&format!("{file}/excerpt"), &[("cell", "贷款 Q4!!AZ100")]).ok();
    let position = list(&window["columns"]).iter().position(|column| column["name"] == "AZ").unwrap();
    assert_eq!(
        [&window["heading"]["cells"][position], &window["rows"][0]["cells"][position]],
        ["Balance", "12.5"]
    );
    assert_eq!((&window["sheets"], &window["more_columns"]), (&json!(["Cover", "贷款 Q4!"]), &json!(true)));
    assert_eq!(visit.get(&format!("{file}/excerpt"))["rows"][0]["cells"], json!(["Fictional"]));
    visit.ask(&format!("{file}/excerpt?sheet=Other"), &[]).refused(404, "not_found");
}

#[test]
fn a_quote_is_marked_as_a_browser_counts_characters() {
    let content: String =
        (1..=100).map(|number| format!("第{number}条 𠮷野家应于{number}日内付款。\n\n")).collect();
    let (visit, file) = holding("draft.txt", content);
    let window =
        visit.ask(&format!("{file}/excerpt"), &[("line", "99"), ("quote", "50日内"), ("count", "3")]).ok();
    assert_eq!((marked(&window), numbers(&window["paragraphs"])), ("50日内".into(), vec![97, 99, 101]));
    assert_eq!([&window["previous"], &window["next"], &window["total"]], [91, 103, 100]);
}

#[test]
fn a_stray_quotation_mark_shifts_no_row_of_a_file_that_the_pack_calls_unquoted() {
    let (visit, file) = holding("bare.txt", "id\tname\n1\t\"Old Mill\n2\tNew\" Mill\n3\tThird\n");
    assert_eq!(visit.get(&format!("{file}/excerpt?cell=B4"))["rows"][3]["cells"], json!(["3", "Third"]));
}
