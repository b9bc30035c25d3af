//! Workbooks, CSV and JSON, read back by other programs' parsers.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use countersign_core::{Date, UnknownKind, Value};
use countersign_reports::Subject;
use serde_json::json;

use crate::fixture::{number, parts, subject, try_render, try_write};

pub(crate) fn open(bytes: &[u8]) -> Xlsx<Cursor<&[u8]>> {
    Xlsx::new(Cursor::new(bytes)).unwrap()
}

fn workbook(template: &str, subject: &Subject) -> Vec<u8> {
    try_write("report.xlsx.jinja", template, subject).unwrap().unwrap()
}

fn first_row(template: &str, subject: &Subject) -> Vec<Data> {
    open(&workbook(template, subject)).worksheet_range_at(0).unwrap().unwrap().rows().next().unwrap().to_vec()
}

fn text(text: &str) -> Data {
    Data::String(text.into())
}

fn unknowns() -> Value {
    let kinds = [UnknownKind::Missing, UnknownKind::Undefined, UnknownKind::Unsettled];
    Value::list(kinds.map(|kind| Value::unknown(kind, "why")))
}

#[test]
fn cells_keep_their_types() {
    let day = "2027-01-31".parse::<Date>().unwrap();
    let subject = subject([("amount", number("14950")), ("share", number("0.12345")), ("day", day.into())]);
    let template = "{{ row('007', cell(outputs.amount, decimals=2, unit=10000), cell(outputs.share, percent=2), \
                    true, outputs.day) }}";
    let row = first_row(template, &subject);
    assert_eq!(row[..4], [text("007"), Data::Float(1.5), Data::Float(0.1235), Data::Bool(true)]);
    assert!(matches!(&row[4], Data::DateTime(day) if day.as_f64() == 46418.0), "{row:?}");
    let styles = &parts(&workbook(template, &subject))["xl/styles.xml"];
    assert!(styles.contains("#,##0.00%") && styles.contains("yyyy-mm-dd"));
}

#[test]
fn a_number_that_excel_would_round_is_written_in_full() {
    let amounts = ["9999999999999.99", "12345678901234.56", "1000000000000000000", "-0.1234567890123456"];
    assert_eq!(
        first_row("{{ row(outputs.amounts) }}", &subject([("amounts", Value::list(amounts.map(number)))])),
        [
            Data::Float(9999999999999.99),
            text("12,345,678,901,234.56"),
            Data::Float(1e18),
            text("-0.1234567890123456")
        ]
    );
}

#[test]
fn an_unknown_value_is_never_blank_or_zero() {
    let subject = subject([("all", unknowns())]);
    let template = "{{ row(outputs.all, cell(outputs.all[2], decimals=2), cell(5, unit=outputs.all[0])) }}";
    let words = ["—", "undefined", "not established", "not established", "not established"];
    assert_eq!(first_row(template, &subject), words.map(text));
    assert_eq!(try_render("a.csv", template, &subject).unwrap(), format!("\u{feff}{}\r\n", words.join(",")));
}

#[test]
fn text_never_becomes_a_formula() {
    let texts = ["=1+1", "+1", "-1", "@SUM(A1)", " =A1", "＝A1", "a,\"b\"\n中"];
    let subject = subject([("texts", Value::list(texts.map(Value::from))), ("loss", number("-1234.50"))]);
    let template = "{{ row(outputs.texts, outputs.loss) }}";
    assert_eq!(first_row(template, &subject)[..7], texts.map(text));
    assert!(!parts(&workbook(template, &subject))["xl/worksheets/sheet1.xml"].contains("<f"));
    assert_eq!(
        try_render("a.csv", template, &subject).unwrap(),
        "\u{feff}'=1+1,'+1,'-1,'@SUM(A1),' =A1,'＝A1,\"a,\"\"b\"\"\n中\",-1234.50\r\n"
    );
}

#[test]
fn a_text_too_long_for_a_cell_says_that_it_was_cut() {
    let row = first_row("{{ row(outputs.text) }}", &subject([("text", "𠮷".repeat(20_000).into())]));
    assert!(row[0].to_string().ends_with("[cut: a cell holds no more]"));
}

#[test]
fn any_name_makes_a_sheet() {
    let template =
        "{% for name in ['a/b', 'A:B', '', \"'x'\", 'History', '长' * 40] %}{{ sheet(name) }}{% endfor %}";
    let names = open(&workbook(template, &subject([]))).sheet_names();
    assert_eq!(names, ["a b", "A B 2", "Sheet", "x", "History 2", &"长".repeat(26)]);
}

#[test]
fn headings_are_frozen_and_filters_leave_out_the_total() {
    let template = "{{ title('T') }}{{ heading('a', 'b') }}{{ row('中文中文中文', 1) }}{{ row('x', 2) }}\
                    {{ row('Sum', 3, total=true) }}";
    let files = parts(&workbook(template, &subject([])));
    for expected in [r#"ySplit="2""#, r#"<autoFilter ref="A2:B4"/>"#, r#"max="1" width="15."#] {
        assert!(files["xl/worksheets/sheet1.xml"].contains(expected), "{expected}");
    }
    // The only time in the file is the run's, so it comes out the same whenever it is made.
    assert_eq!(files["docProps/core.xml"].matches("2026-03-01T00:00:00Z").count(), 2);
}

#[test]
fn json_holds_exact_numbers_as_strings() {
    let subject = subject([("big", number("12345678901234567.89")), ("all", unknowns())]);
    let template = r#"{{ field("cells", "A", outputs.big) }}{{ field("cells", "B", cell(outputs.big, decimals=1)) }}
        {{ item("rows", {"n": 1, "text": '"<'}) }}{{ item("rows", outputs.all) }}"#;
    let written: serde_json::Value = try_render("a.json", template, &subject).unwrap().parse().unwrap();
    let cells = json!({"A": "12345678901234567.89", "B": "12345678901234567.9"});
    assert_eq!(
        written,
        json!({"cells": cells, "rows": [{"n": 1, "text": "\"<"}, [null, "undefined", null]]})
    );
}

#[test]
fn a_template_of_any_format_can_decline() {
    for path in ["a.html", "a.md", "a.xlsx", "a.csv", "a.json", "a.docx"] {
        let template = "{% macro stop() %}{{ skip() }}{% endmacro %}{{ stop() }}{{ never_reached }}";
        assert_eq!(try_write(path, template, &subject([])), Ok(None));
    }
}

#[test]
fn a_mistake_in_a_table_is_an_error() {
    for template in [
        "{{ row(0.1) }}",
        "{{ row(outputs.totl) }}",
        "{{ row({'a': 1}) }}",
        "{{ row(1, totl=true) }}",
        "{{ row(cell(1, decimal=2)) }}",
        "{{ row(cell(1, unit=outputs.totl)) }}",
        "{{ row(cell(1, tone='pink')) }}",
        "{{ sheet('a') }}{{ sheet('b') }}",
    ] {
        assert!(try_write("a.csv", template, &subject([])).is_err(), "{template}");
    }
}

#[test]
fn the_built_in_templates_mark_a_draft_in_every_format() {
    let page = "{% import 'builtin/run.jinja' as it %}{{ it.marks | join }}{{ it.notices() }}{{ it.signatures() }}\
                {{ it.check_table(checks) }}{{ it.footer() }}";
    for path in ["a.html", "a.md"] {
        assert!(try_render(path, page, &subject([])).unwrap().contains("Draft, not signed"));
    }
    let sheets =
        "{% import 'builtin/sheets.jinja' as it %}{{ it.signature_sheet() }}{{ it.check_sheet(checks) }}";
    assert_eq!(first_row(sheets, &subject([]))[0], text("Draft, not signed"));
}
