//! Files as people save them.

use countersign_core::Language;

use crate::support::*;

fn balances(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let warehouse = open(LOANS, &[("LOANS_2024.csv", bytes)]);
    let groups = warehouse.group("loans", &["currency"], &["balance"], 0);
    assert_eq!(defects(&warehouse.report().unwrap()), [""; 0]);
    sums(groups)
}

#[test]
fn other_dialects_give_the_same_sums() {
    let chinese = "贷款明细表\n 借据号 ,币种,数据日期,余额\nA1,人民币,2024年12月31日,\"１,２３４．５\"\nA2,ＵＳＤ,2024/12/31,.1\n\
        ,,,\nA3,USD,20241231,0.200\nA4,RMB,2024-12-31 00:00:00,\"(1,000.00)\"\n";
    let wide =
        |text: &str| [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 11] = [
        CLEAN.replace("1234.50", "1.23450E+03").replace("-1000", "-1E3").replace("0.10", "1e-01").into(),
        chinese.into(),
        encoding_rs::GB18030.encode(chinese).0.into(),
        wide(&CLEAN.replace(',', "\t")),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace(',', ";").replace('.', ",").replace("2024-12-31", "31.12.2024").into(),
        CLEAN.replace("2024-12-31", "12/31/2024").replace("loan_id", "Loan ID").into(),
        CLEAN.replace("2024-12-31", "31-Dec-2024").replace('\n', ",\n").into(),
        CLEAN.replace("2024-12-31", "45657").replace(',', " | ").into(),
        CLEAN.replace("0\n", "0,\n").into(),
        CLEAN.replace("A3", "loan_id,data_date,currency,balance\nA3").into(),
    ];
    for variant in variants {
        assert_eq!(balances(&variant), ["CNY: 234.5", "USD: 0.3"], "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn an_encoding_that_first_shows_late_in_the_file_is_found() {
    let rows: String = (0..600).map(|row| format!("{row:0>1000},2024-12-31,CNY,1\n")).collect();
    let text = format!(
        "{CLEAN}{rows}{}",
        ["B1", "B2", "B3"].map(|id| format!("{id},2024年12月31日,人民币,1\n")).concat()
    );
    assert_eq!(balances(encoding_rs::GB18030.encode(&text).0), ["CNY: 837.5", "USD: 0.3"]);
}

#[test]
fn what_has_two_readings_is_refused_until_the_layout_says() {
    let yaml = "tables:\n  t:\n    columns: {day: date, rate: {type: number, decimals: 3}}\n";
    let file = [("t.csv", "day;rate\n01/02/2024;7.188\n")];
    let report = open(yaml, &file).check(false).unwrap();
    let causes: Vec<_> = report.findings.iter().map(|it| it.defects[0].cause.get(Language::En)).collect();
    assert!(causes[0].contains("set `dates`") && causes[1].contains("set `decimal_mark`"), "{causes:?}");
    let told = open(&format!("{yaml}    layout: {{dates: day_first, decimal_mark: point}}"), &file);
    assert_eq!(sums(told.group("t", &["day"], &["rate"], 0)), ["2024-02-01: 7.188"]);
}

fn in_money(name: &str, text: &str) -> countersign_warehouse::Warehouse {
    open(&LOANS.replace("{type: number, min", "{type: amount, min"), &[(name, text)])
}

#[test]
fn a_stated_unit_is_converted() {
    let rows = "A1,2024-12-31,CNY,12.3456\nA2,2024-12-31,CNY,500元\n";
    for (name, above, balance) in [
        ("loans.csv", "单位：万元\n", "余额"),
        ("loans.csv", "", "余额（万元）"),
        ("loans.csv", "", "余额\n,,,万元"),
        ("loans（万元）.csv", "", "余额"),
    ] {
        let text = format!("{above}借据号,数据日期,币种,{balance}\n{rows}合计,,,12.3956\n制表人：张三\n");
        let warehouse = in_money(name, &text);
        assert_eq!(sums(warehouse.group("loans", &[], &["balance"], 0)), [": 123956"], "{text}");
        assert_eq!(defects(&warehouse.report().unwrap()), [""; 0], "{text}");
    }
}

#[test]
fn a_unit_that_cannot_be_applied_is_never_ignored() {
    assert_eq!(defects(&checked(&[("loans.csv", format!("In thousands\n{CLEAN}"))])), ["headings"]);
    let by_row =
        "loan_id,data_date,currency,balance,单位\nA1,2024-12-31,CNY,1,元\nA2,2024-12-31,CNY,1,万元\n";
    for (text, defect) in [(format!("{CLEAN}单位：万元,,,\n"), "row_shape 6"), (by_row.into(), "row_shape 3")]
    {
        assert_eq!(defects(&in_money("loans.csv", &text).check(false).unwrap()), [defect]);
    }
    assert_eq!(defects(&checked(&[("loans.csv", CLEAN.replace("0.10", "EUR 5"))])), ["bad_value 3 balance"]);
}

#[test]
fn a_web_page_or_headings_in_two_rows_give_the_same_sums() {
    let html = format!("<table><tr><td>{}</table>", CLEAN.replace(',', "<td>").replace('\n', "<tr><td>"));
    let stacked = CLEAN
        .replace("loan_id,data_date,currency,balance", "loan_id,data_date,Outstanding,\n,,currency,balance");
    for text in [html, stacked] {
        assert_eq!(balances(&text), ["CNY: 234.5", "USD: 0.3"], "{text}");
    }
}

#[test]
fn letter_case_counts_only_where_it_tells_two_codes_apart() {
    assert_eq!(balances(CLEAN.replace("USD", "usd").replace("CNY", "Rmb")), ["CNY: 234.5", "USD: 0.3"]);
    let warehouse =
        open("tables: {t: {columns: {size: {codes: [Mb, MB]}}}}", &[("t.csv", "size\nMb\nMB\nmb\n")]);
    assert_eq!(defects(&warehouse.check(false).unwrap()), ["code_list 4 size"]);
}
