use std::sync::Arc;

use datafusion::arrow::array::{
    ArrayRef, Date32Array, Decimal128Array, DictionaryArray, Float64Array, Int8Array, RecordBatch,
    StringArray,
};
use datafusion::parquet::arrow::ArrowWriter;
use datafusion::parquet::basic::Compression;
use datafusion::parquet::file::properties::WriterProperties;
use rust_xlsxwriter::Workbook;

use crate::support::*;

#[test]
fn a_workbook_fills_a_table_from_each_sheet_hidden_rows_included() {
    let mut book = Workbook::new();
    let loans = book.add_worksheet().set_name("Loans").unwrap();
    loans.write(0, 1, "Fictional bank").unwrap();
    loans.write_row(2, 1, ["loan_id", "data_date", "currency", "balance", "status"]).unwrap();
    for (row, id, balance) in [(3, 1.0, 0.1 + 0.2), (4, 2.0, 5.0), (5, 440_981_199_001_011_234.0, 1.0)] {
        loans
            .write(row, 1, id)
            .unwrap()
            .write_row(row, 2, ["2024-12-31", "CNY"])
            .unwrap()
            .write(row, 4, balance)
            .unwrap();
    }
    loans.set_row_hidden(4).unwrap();
    let rates = book.add_worksheet().set_name("rates").unwrap();
    rates.write_row_matrix(0, 0, [["currency", "rate"], ["USD", "7.1"]]).unwrap();

    let warehouse = open(LOANS, &[("month end.xlsx", book.save_to_buffer().unwrap())]);
    let groups = warehouse.group("loans", &[], &["balance"], 1);
    let largest = groups.as_ref().unwrap()[0].totals[0].largest[0].place.clone().unwrap();
    assert_eq!(largest.source("2").cell.unwrap(), "Loans!5:5");
    assert_eq!(sums(groups), [": 5.3"]);
    assert_eq!(sums(warehouse.group("rates", &[], &["rate"], 0)), [": 7.1"]);
    let report = warehouse.report().unwrap();
    assert_eq!(defects(&report), ["damaged_id 6 loan_id"]);
    assert_eq!(report.findings[0].defects[0].cell.as_deref(), Some("Loans!B6"));
}

fn parquet(balances: ArrayRef) -> Vec<u8> {
    let texts = |texts: [&str; 2]| Arc::new(StringArray::from(texts.to_vec())) as ArrayRef;
    let dates = Arc::new(Date32Array::from(vec![20_088; 2])) as ArrayRef;
    let columns = [
        ("loan_id", texts(["1", "2"])),
        ("data_date", dates),
        ("currency", texts(["RMB", "CNY"])),
        ("balance", balances),
    ];
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn parquet_meets_the_same_contract() {
    let exact =
        parquet(Arc::new(Decimal128Array::from(vec![1_000, 2_000]).with_precision_and_scale(18, 4).unwrap()));
    assert_eq!(
        sums(open(LOANS, &[("loans.parquet", &exact)]).group("loans", &["currency"], &["balance"], 0)),
        ["CNY: 0.3"]
    );
    let noisy = parquet(Arc::new(Float64Array::from(vec![0.1, 0.1 + 0.2])));
    assert_eq!(defects(&checked(&[("loans.parquet", noisy)])), ["bad_value 3 balance"]);
    assert_eq!(defects(&checked(&[("loans.parquet", &exact[..exact.len() - 20])])), ["unreadable"]);
}

#[test]
fn a_damaged_parquet_file_is_a_defect_and_never_a_crash() {
    let whole = parquet(Arc::new(StringArray::from(vec!["1,000.5", "2"])));
    assert_eq!(
        sums(open(LOANS, &[("loans.parquet", &whole)]).group("loans", &[], &["balance"], 0)),
        [": 1002.5"]
    );
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut bytes = whole.clone();
        bytes[rng.usize(4..whole.len() - 8)] = rng.u8(..0x80);
        let account = &checked(&[("loans.parquet", bytes)]).tables[0].account;
        assert_eq!(account.rows_in, account.used + account.excluded_rows() + account.rejected);
    }
}

#[test]
fn parquet_that_unpacks_too_far_is_refused() {
    let notes = DictionaryArray::new(
        Int8Array::from(vec![0; 700]),
        Arc::new(StringArray::from(vec!["x".repeat(100_000)])),
    );
    let batch = RecordBatch::try_from_iter(
        ["currency", "rate"].map(|name| (name, Arc::new(notes.clone()) as ArrayRef)),
    );
    let batch = batch.unwrap();
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties)).unwrap();
    writer.write(&batch).unwrap();
    let report = checked(&[("rates.parquet", writer.into_inner().unwrap())]);
    assert!(check(&report, "data.rates.files").1.contains("1000 times its size"));
}
