//! Values put into a workbook that someone else made.

use calamine::{Data, Reader};
use countersign_core::{Date, Value};
use countersign_reports::Error;
use rust_xlsxwriter::{Format, Formula, Workbook};

use crate::fixture::{number, parts, subject, try_write, with_file, zipped};
use crate::tables::open;

const SHEET: &str = "xl/worksheets/sheet1.xml";

/// Codes in merged cells, an amount column with a format, and totals that were last worked out as 999.
fn form() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("表一").unwrap();
    sheet.merge_range(1, 0, 1, 1, "A1", &Format::new().set_bold()).unwrap();
    sheet.merge_range(2, 0, 2, 1, " A2 ", &Format::new()).unwrap();
    sheet.write_blank(1, 2, &Format::new().set_num_format("0.000")).unwrap();
    sheet.write_formula(3, 2, Formula::new("=SUM(C2:C3)").set_result("999")).unwrap();
    let sheet = workbook.add_worksheet().set_name("Cover").unwrap();
    sheet.write_formula(0, 0, Formula::new("=表一!C4").set_result("999")).unwrap();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    workbook.save_to_buffer().unwrap()
}

fn with_cells(rows: &str) -> Vec<u8> {
    let mut files = parts(&form());
    let namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    files.insert(
        SHEET.into(),
        format!(r#"<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>"#),
    );
    zipped(&files)
}

fn fill(form: &[u8], calls: &str) -> Result<Vec<u8>, Error> {
    let cells = Value::record([("A1", number("1.25")), ("A2", number("123456789012.50"))]);
    let subject = subject([("cells", cells), ("day", "2027-01-31".parse::<Date>().unwrap().into())]);
    let template = format!("{{% set cells = fill(outputs.file) %}}{calls}");
    try_write("filled.xlsx", &template, &with_file(subject, "form.xlsx", form)).map(Option::unwrap)
}

fn value(workbook: &[u8], sheet: usize, cell: (u32, u32)) -> Data {
    open(workbook).worksheet_range_at(sheet).unwrap().unwrap().get_value(cell).cloned().unwrap_or_default()
}

const BY_CODE: &str = "{% for it in cells if it.text in outputs.cells %}{{ put(it, outputs.cells[it.text], right=1) }}{% endfor %}";

#[test]
fn rows_are_found_by_their_codes_and_all_else_survives() {
    let filled = fill(&form(), BY_CODE).unwrap();
    assert_eq!(value(&filled, 0, (1, 2)), Data::Float(1.25));
    assert_eq!(value(&filled, 0, (2, 2)), Data::Float(123456789012.5));
    assert_eq!(value(&filled, 0, (1, 0)), Data::String("A1".into()));
    let (before, after) = (parts(&form()), parts(&filled));
    let after_cells = |xml: &str| xml.split_once("</sheetData>").unwrap().1.to_owned();
    assert_eq!(after_cells(&after[SHEET]), after_cells(&before[SHEET]));
    let style = |xml: &str| xml.split_once(r#"<c r="C2" s=""#).unwrap().1.chars().next();
    assert_eq!(style(&after[SHEET]), style(&before[SHEET]));
    let changed: Vec<_> = after.keys().filter(|name| before.get(*name) != after.get(*name)).collect();
    assert_eq!(changed, ["xl/styles.xml", "xl/workbook.xml", SHEET, "xl/worksheets/sheet2.xml"]);
    assert_eq!(fill(&form(), BY_CODE).unwrap(), filled);
}

#[test]
fn no_formula_keeps_a_stale_result() {
    let files = parts(&fill(&form(), BY_CODE).unwrap());
    assert!(files[SHEET].contains("<f>SUM(C2:C3)</f></c>"));
    assert!(!files[SHEET].contains("999") && !files["xl/worksheets/sheet2.xml"].contains("999"));
    assert!(files["xl/workbook.xml"].contains(r#"fullCalcOnLoad="1""#));

    let array = r#"<row r="1"><c r="A1"><f t="array" ref="A1:B1">C1:D1</f><v>999</v></c><c r="B1"><v>999</v></c></row>"#;
    assert!(!parts(&fill(&with_cells(array), "{{ put('C1', 1) }}").unwrap())[SHEET].contains("999"));
    assert!(fill(&with_cells(array), "{{ put('B1', 1) }}").unwrap_err().message.contains("array formula"));
}

#[test]
fn a_shared_formula_outlives_the_cell_that_held_it() {
    let rows = r#"<row r="1"><c r="B1"><f t="shared" ref="B1:B2" si="0">A1*$A$1</f><v>1</v></c></row>
        <row r="2"><c r="B2"><f t="shared" si="0"/><v>2</v></c></row>"#;
    let filled = fill(&with_cells(rows), "{{ put('B1', 7) }}").unwrap();
    assert_eq!(value(&filled, 0, (0, 1)), Data::Float(7.0));
    assert!(parts(&filled)[SHEET].contains("<f>A2*$A$1</f>"));
}

#[test]
fn new_cells_take_their_place_among_those_that_state_none() {
    let form =
        with_cells(r#"<row><c><v>1</v></c><c><v>2</v></c></row><row r="5"><c r="C5"><v>3</v></c></row>"#);
    let calls = "{{ put('A5', '=1<_x0041_') }}{{ put({'sheet': 'cover', 'row': 3, 'column': 2}, outputs.day) }}\
                 {{ put('表一!B3', true) }}";
    let filled = fill(&form, calls).unwrap();
    let sheet = &parts(&filled)[SHEET];
    let places = ["A1", "B1", "B3", "A5", "C5"].map(|cell| sheet.find(&format!(r#"r="{cell}""#)).unwrap());
    assert!(places.is_sorted() && sheet.contains("=1&lt;_x005F_x0041_") && !sheet.contains("<f"), "{sheet}");
    assert!(matches!(value(&filled, 1, (2, 1)), Data::DateTime(day) if day.as_f64() == 46418.0));
}

#[test]
fn a_value_that_has_no_place_is_an_error_that_names_it() {
    for (calls, expected) in [
        ("{{ put('Other!A1', 1) }}", "form.xlsx has no sheet `Other`"),
        ("{{ put('A0', 1) }}", "`A0` is not a cell"),
        ("{{ put('A2', 1) }}{{ put('B2', 2) }}", "sheet `表一`: A2 is given both `1` and `2`"),
        ("{{ put('XFD1', 1, right=1) }}", "off the sheet"),
        ("{{ row(1) }}", "either fills a workbook"),
    ] {
        let error = fill(&form(), calls).unwrap_err();
        assert!(error.message.contains(expected), "{error}");
    }
    assert!(fill(b"code,amount\nA1,\n", "").unwrap_err().message.contains("save it from Excel as an .xlsx"));
}
