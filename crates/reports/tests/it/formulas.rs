//! Live formulas, and the results that are stored with them.

use calamine::{Data, Reader};
use countersign_core::{UnknownKind, Value};

use crate::fixture::{number, subject, try_write};
use crate::tables::open;

const NAMED: &str = "{{ sheet(\"Bo's\") }}{{ row(cell(outputs.a, name='a', decimals=0)) }}{{ row(cell(outputs.gap, name='gap')) }}\
                     {{ row(cell(3, name='b')) }}{{ sheet('Two') }}";

/// The formula and the stored value of a cell on a second sheet.
fn written(cell: &str) -> Result<(String, Data), String> {
    let gap = Value::unknown(UnknownKind::Missing, "why");
    let subject = subject([("a", number("1.5")), ("gap", gap), ("half", number("0.5"))]);
    let bytes = try_write("book.xlsx.jinja", &format!("{NAMED}{{{{ row({cell}) }}}}"), &subject)
        .map_err(|it| it.message)?;
    let bytes = bytes.unwrap();
    let mut book = open(&bytes);
    let formula = book.worksheet_formula("Two").unwrap().get_value((0, 0)).cloned().unwrap_or_default();
    Ok((formula, book.worksheet_range("Two").unwrap()[(0, 0)].clone()))
}

#[test]
fn a_formula_names_its_cells_and_is_stored_with_its_unrounded_result() {
    let expected = (r#"IFERROR('Bo''s'!A1/'Bo''s'!A3,"—")"#.into(), Data::Float(0.5));
    assert_eq!(written("cell(outputs.half, formula='{a} / {b}', decimals=0)"), Ok(expected));
}

#[test]
fn results_follow_the_spreadsheets_rules() {
    let dash = || Data::String("—".into());
    for (formula, result) in [
        ("1-2-3*-{b}", Data::Float(8.0)),
        ("SUM({a}:{b})+COUNT({a},{gap})", Data::Float(5.5)),
        ("IF(AND(ISNUMBER({a}),{b}>=3),N({gap})+ROUND({a},0),1/0)", Data::Float(2.0)),
        ("MAX(0,MIN({a},{gap})-ABS(-2))", Data::Float(0.0)),
        ("{a}+{gap}", dash()),
        ("SUM({a},1/0)", dash()),
    ] {
        assert_eq!(written(&format!("cell(none, formula='{formula}')")).unwrap().1, result, "{formula}");
    }
}

#[test]
fn a_value_that_its_formula_does_not_give_stands_alone() {
    assert_eq!(written("cell(outputs.half, formula='{a}*{b}')"), Ok((String::new(), Data::Float(0.5))));
    assert_eq!(written("cell(outputs.gap, formula='{a}')"), Ok((String::new(), Data::String("—".into()))));
}

#[test]
fn nothing_but_arithmetic_on_named_cells_is_a_formula() {
    let deep = "(".repeat(100);
    for formula in
        ["HYPERLINK(1)", "A1", "{nobody}", "1&2", "\"text\"", "SUM(1,)", "(1", "{b}:{a}", "", &deep]
    {
        assert!(
            written(&format!("cell(none, formula='{formula}')")).unwrap_err().contains("formula"),
            "{formula}"
        );
    }
}

#[test]
fn no_run_of_tokens_makes_the_parser_panic() {
    let tokens = [
        "{a}",
        "{gap}",
        ":",
        "(",
        ")",
        ",",
        "SUM(",
        "IF(",
        "ROUND(",
        "-",
        "*",
        "/",
        "<=",
        "9999999999999999999",
        ".",
        "{",
        "中",
    ];
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..200 {
        let formula: String = (0..random.usize(1..8)).map(|_| random.choice(tokens).unwrap()).collect();
        drop(written(&format!("cell(none, formula='{formula}')")));
    }
}
