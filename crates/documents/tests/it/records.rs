//! Tables as typed records.

use countersign_core::numeral::Notation;
use countersign_core::{Digest, FileRef};
use countersign_documents::{Column, Content, Conventions, DateOrder, Reader, Records, TableError};
use proptest::prelude::*;

fn records(csv: &str, amount: &str, conventions: Conventions) -> Result<Records, TableError> {
    let file = FileRef { name: "cards.csv".into(), digest: Digest::of(csv), bytes: 0 };
    let columns = [
        Column::new("paid_on", Content::Date),
        Column { headings: vec![amount.into()], ..Column::new("amount", Content::Amount).required() },
        Column::new("rate", Content::Rate),
    ];
    Records::read(
        &file,
        &Reader::in_process().read("cards.csv", csv.as_bytes()).unwrap(),
        &columns,
        conventions,
    )
}

fn texts(records: &Records) -> Vec<String> {
    let row = |row: &countersign_documents::RecordRow| {
        let values = row.values.values().map(|value| value.to_text().unwrap_or_else(|| "?".into()));
        values.collect::<Vec<_>>().join(" ")
    };
    records.rows.iter().map(row).collect()
}

fn read(csv: &str) -> Vec<String> {
    texts(&records(csv, "amount", Conventions::default()).unwrap())
}

fn refusal(csv: &str) -> String {
    records(csv, "amount", Conventions::default()).unwrap_err().to_string()
}

#[test]
fn titles_repeated_headings_and_totals_are_not_records() {
    let csv = "Card spending\n\n PAID ON ,Amount\n2026-03-01,\"£1,200.50\"\n\nAmount,Paid on\n(30),2026/3/2\nTotal,\"1,170.50\"\n";
    let records = records(csv, "amount", Conventions::default()).unwrap();
    assert_eq!(texts(&records), ["2026-03-01 1200.50", "2026-03-02 -30"]);
    assert_eq!(records.rows[1].values["amount"].source().unwrap().cell.as_deref(), Some("A7"));
    assert_eq!(records.left_out, ["row 8 is a total"]);
}

#[test]
fn one_date_decides_the_order_of_its_whole_column() {
    assert_eq!(read("paid_on,amount\n01/02/2026,1\n13/02/2026,2\n"), ["2026-02-01 1", "2026-02-13 2"]);
    assert_eq!(read("paid_on,amount\n01/02/2026,1\n1/13/26,2\n"), ["2026-01-02 1", "2026-01-13 2"]);
}

#[test]
fn a_column_of_dates_that_proves_neither_order_or_both_is_refused() {
    let neither = "paid_on,amount\n03/03/2026,1\n01/02/2026,2\n";
    assert!(refusal(neither).ends_with("comes first: `01/02/2026` at A3"));
    assert!(refusal("paid_on,amount\n13/01/2026,1\n01/13/2026,2\n").contains("A2 and `01/13/2026` at A3"));
    let stated = Conventions { dates: Some(DateOrder::MonthFirst), decimals: None };
    assert_eq!(texts(&records(neither, "amount", stated).unwrap())[1], "2026-01-02 2");
}

#[test]
fn dates_that_name_their_parts_need_no_order() {
    for date in [
        "2026年3月4日",
        "4 March 2026",
        "Mar 4, 2026",
        "04-Mar-26",
        "20260304",
        "46085",
        "2026-03-04T09:30:00",
    ] {
        assert_eq!(read(&format!("paid_on;amount\n{date};1\n")), ["2026-03-04 1"], "{date}");
    }
}

#[test]
fn the_decimal_mark_is_decided_by_the_column() {
    assert_eq!(read("amount;rate\n1.250;7,125\n12,50;3.45%\n"), ["1250 7.125", "12.50 3.45"]);
    assert_eq!(read("amount;x\n1,250;a\nUSD 30;b\n"), ["1250", "30"]);
    assert!(refusal("amount;x\n1.250;a\n").ends_with("`1.250` at A2"));
    let stated = Conventions { dates: None, decimals: Some(Notation::Comma) };
    assert_eq!(texts(&records("amount;x\n1.250;a\n", "amount", stated).unwrap()), ["1250"]);
}

#[test]
fn a_cell_that_cannot_be_read_is_unknown_and_the_rest_stand() {
    assert_eq!(read("paid_on,amount\n2026-02-30,12\n2026-02-03,tbc\n,5\n"), ["? 12", "2026-02-03 ?", "5"]);
}

#[test]
fn a_doubled_heading_must_agree_with_itself_or_be_numbered() {
    assert_eq!(read("amount,amount\n1,1\n,2\n"), ["1", "2"]);
    assert!(refusal("amount,amount\n1,2\n").contains("`1` at A2 and `2` at B2"));
    assert_eq!(texts(&records("amount,amount\n1,2\n", "amount#2", Conventions::default()).unwrap()), ["2"]);
}

#[test]
fn a_missing_column_is_named_beside_those_that_are_there() {
    assert_eq!(
        refusal("Spending\npaid on,value\n2026-01-01,1\n"),
        "no column is headed `amount`; the headings are: paid on, value"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn a_date_is_read_rightly_or_refused(year in 1990..2060, month in 1..=12, day in 1..=28, day_first: bool) {
        let (first, second) = if day_first { (day, month) } else { (month, day) };
        let csv = format!("paid_on,amount\n{first}/{second}/{year},1\n");
        match records(&csv, "amount", Conventions::default()) {
            Ok(records) => prop_assert_eq!(texts(&records), [format!("{year}-{month:02}-{day:02} 1")]),
            Err(_) => prop_assert!(day <= 12 && day != month),
        }
    }
}
