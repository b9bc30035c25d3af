//! One table, laid out as people lay it out.

use countersign_core::{Digest, FileRef, Language, Value};
use countersign_documents::{Cause, Column, Content, Conventions, Records, TableError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::Format;

use crate::pdf::{page, write};
use crate::sheets::workbook;
use crate::{read, refusal, tables};

const CLEAN: [&str; 2] = ["Bolts 120000 3", "Nuts 5000 40"];

fn columns() -> [Column; 3] {
    [
        Column::new("item", Content::Text).headed(["物料"]).required(),
        Column::new("cost", Content::Amount).headed(["本期金额", "金额"]).required(),
        Column::new("count", Content::Count).headed(["数量"]),
    ]
}

fn records(name: &str, bytes: &[u8], columns: &[Column]) -> Result<Records, TableError> {
    let file = FileRef { name: name.into(), digest: Digest::of(bytes), bytes: 0 };
    Records::read(&file, &read(bytes), columns, Conventions::default())
}

fn shown(records: &Records) -> Vec<String> {
    let value = |value: &Value| match (value.as_unknown(), value.as_number()) {
        (Some(unknown), _) => unknown.cause.get(Language::En).to_owned(),
        (_, Some(number)) => number.normalize().to_string(),
        _ => value.to_text().unwrap(),
    };
    records.rows.iter().map(|row| row.values.values().map(value).collect::<Vec<_>>().join(" ")).collect()
}

fn rows(bytes: impl AsRef<[u8]>) -> Vec<String> {
    shown(&records("stock.csv", bytes.as_ref(), &columns()).unwrap())
}

#[test]
fn a_unit_is_applied_to_money_wherever_it_is_stated() {
    for csv in [
        "库存表,,单位：万元\n物料,金额,数量\nBolts,12,3\nNuts,0.5,40\n",
        "物料,金额（万元）,数量\nBolts,12,3\nNuts,0.5,40\n",
        "物料,金额,数量\n,（万元）,\nBolts,12,3\nNuts,0.5,40\n",
        "物料,金额,数量\nBolts,12万,3\nNuts,5千元,40\n",
        "物料,金额（万元）,数量\nBolts,12,3\nNuts,5000元,40\n",
        "单位：万元\n物料,金额（元）,数量\nBolts,120000,3\nNuts,5000,40\n",
        "物料,金额,单位,数量\nBolts,12,万元,3\nNuts,5000,元,40\n",
        "物料,金额,数量\nBolts,12,3\nNuts,0.5,40\n注：金额单位为万元\n",
        "Stock (in thousands)\nItem,Cost,Count\nBolts,120,3\nNuts,5,40\n",
    ] {
        assert_eq!(rows(csv), CLEAN, "{csv}");
    }
    let named =
        records("库存（万元）.csv", "物料,金额,数量\nBolts,12,3\nNuts,0.5,40\n".as_bytes(), &columns())
            .unwrap();
    assert_eq!((shown(&named), named.power("cost")), (CLEAN.map(String::from).into(), Some(4)));
}

#[test]
fn a_unit_in_doubt_is_refused_with_its_words() {
    let numbers = [Column::new("cost", Content::Number), Column::new("count", Content::Number)];
    for (csv, columns) in [
        ("单位：万元\n单位：千元\n物料,金额\nBolts,12\n", &columns()[..]),
        ("物料,金额\nBolts,12\n注：其中进口部分以万元计\n", &columns()),
        ("单位：万元\ncost,count\n12,3\n", &numbers),
    ] {
        let refusal = records("stock.csv", csv.as_bytes(), columns).unwrap_err();
        assert!(
            matches!(&refusal, TableError::Unit { words, .. } if words.contains("万元")),
            "{csv}: {refusal}"
        );
    }
}

#[test]
fn a_currency_in_a_heading_counts_only_for_a_caller_that_heeds_it() {
    let csv = b"item,Cost (USD)\nBolts,12\n";
    assert!(matches!(records("a.csv", csv, &columns()), Err(TableError::NoColumn { .. })));
    let heeding = [Column::new("cost", Content::Amount).in_any_currency()];
    assert_eq!(records("a.csv", csv, &heeding).unwrap().currency("cost"), Some("USD"));
}

#[test]
fn headings_may_take_two_rows_or_two_languages() {
    for csv in [
        "物料,本期,,上期,\n,金额,数量,金额,件数\nBolts,120000,3,1,1\nNuts,5000,40,2,2\n",
        "Goods,Figures,\nItem,Cost,Count\nBolts,120000,3\nNuts,5000,40\n",
        "物料,金额,数量\nItem,Cost,Count\nBolts,120000,3\nNuts,5000,40\n",
        "物料 Material,*金额[Amount],数量\nBolts,120000,3\nNuts,5000,40\n",
        "Count:,2\nItem,Cost,Count\nBolts,120000,3\nNuts,5000,40\nPrepared by: Mira,,\n",
    ] {
        assert_eq!(rows(csv), CLEAN, "{csv}");
    }
    let merged = workbook(|sheet| {
        sheet.merge_range(0, 0, 1, 0, "物料", &Format::new()).unwrap();
        sheet
            .merge_range(0, 1, 0, 2, "本期（万元）", &Format::new())
            .unwrap()
            .write_row(1, 1, ["金额", "数量"])
            .unwrap();
        sheet
            .write_column(2, 0, ["Bolts", "Nuts"])
            .unwrap()
            .write_row_matrix(2, 1, [[12.0, 3.0], [0.5, 40.0]])
            .unwrap();
    });
    assert_eq!(rows(merged), CLEAN);
}

#[test]
fn one_part_of_a_merged_heading_is_not_taken_for_the_whole() {
    let csv = "物料,金额,\n,含税,不含税\nBolts,113,100\n";
    assert!(matches!(records("a.csv", csv.as_bytes(), &columns()), Err(TableError::Doubled { .. })));
}

#[test]
fn a_slipped_row_and_a_damaged_identifier_are_unsettled() {
    let read = rows("item,cost,count,note\nBolts,1,200.50,3,\n4.40981E+17,5,1,\n=\"007\",'5,-,\n");
    assert!(
        read[0].starts_with("row 2 of stock.csv cannot be read: it has 5 cells under 4 headings"),
        "{read:?}"
    );
    assert!(
        read[1].contains("at A3 of stock.csv is an identifier that a spreadsheet has damaged"),
        "{read:?}"
    );
    assert_eq!(read[2], "007 5");
}

#[test]
fn a_total_is_known_in_any_column_but_a_supplier_may_be_called_one() {
    for total in ["125000,43,合计,checked", "125000,43,Total,"] {
        assert_eq!(rows(format!("cost,count,item,note\n120000,3,Bolts,a\n5000,40,Nuts,b\n{total}\n")), CLEAN);
    }
    assert_eq!(rows("item,cost,note\nTotal,5,fuel\n"), ["Total 5"]);
}

#[test]
fn a_workbooks_own_number_is_not_read_with_the_commas_of_its_texts() {
    let bytes = workbook(|sheet| {
        sheet
            .write_row_matrix(0, 0, [["item", "cost"], ["Bolts", "12,50"]])
            .unwrap()
            .write(2, 1, 1.234)
            .unwrap();
    });
    assert!(matches!(records("a.xlsx", &bytes, &columns()), Err(TableError::Decimals { .. })));
}

#[test]
fn one_column_of_dates_shows_the_order_of_another() {
    let columns = ["from", "until"].map(|name| Column::new(name, Content::Date));
    let read = records("a.csv", b"from,until\n02/01/2026,31/12/2026\n", &columns).unwrap();
    assert_eq!(shown(&read), ["2026-01-02 2026-12-31"]);
}

#[test]
fn a_table_in_a_pdf_has_the_lines_above_it_as_titles() {
    let pdf = write(vec![page(|page| {
        page.left(50.0, 60.0, "Stock, in thousands");
        let rows = ["Item|Cost|Count", "Bolts|120.0|3", "Nuts|5.0|40", "Total|125.0|43"];
        page.grid(&[45.0, 200.0, 305.0, 405.0], &[89.0, 104.0, 119.0, 134.0, 149.0]).rows(
            &[50.0, 300.0, 400.0],
            100.0,
            &rows,
        )
    })]);
    let records = records("stock.pdf", &pdf, &columns()).unwrap();
    assert_eq!(shown(&records), CLEAN);
    assert_eq!((records.titles[0].text.as_str(), records.totals.len()), ("Stock, in thousands", 1));
    assert!(Records::fit(&read(&pdf), &[Column::new("price", Content::Amount).required()]).is_none());
}

pub(crate) const HTML: &str =
    "<html><head><title>Export</title><style>td > b {}</style></head><body><h1>库存&nbsp;单位：万元</h1>
    <TABLE border=1><tr><th rowspan=2>物料<th colspan='2'>本期<tr><th>金额<th>数量
    <tr><td><b>Bol</b>ts</td><td>&#49;2</td><td>3</td></tr><tr><td>Nuts<td>0.5<td>\n 40</table>";

pub(crate) const XML: &str = r#"<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
    xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="Stock"><Table>
    <Row ss:Index="2"><Cell ss:MergeAcross="1"><Data ss:Type="String">Item</Data></Cell><Cell><Data>Cost</Data></Cell><Cell><Data>Count</Data></Cell></Row>
    <Row><Cell><Data><![CDATA[Bolts]]></Data><Comment><Data>old</Data></Comment></Cell><Cell/><Cell><Data ss:Type="Number">120000.00000000001</Data></Cell><Cell><Data>3</Data></Cell></Row>
    <Row><Cell><Data>&#78;uts</Data></Cell><Cell ss:Index="3"><Data>5000</Data></Cell><Cell><Data>40</Data></Cell></Row>
    </Table></Worksheet></Workbook>"#;

#[test]
fn a_workbook_that_is_really_markup_is_read_alike_unless_it_is_cut_short() {
    for text in [HTML, XML] {
        assert_eq!(rows(text), CLEAN);
        assert_eq!(
            refusal(text.split_once("0.5").or(text.split_once("5000")).unwrap().0.as_bytes()),
            Cause::Truncated
        );
    }
    assert_eq!(rows(encoding_rs::GB18030.encode(HTML).0), CLEAN);
    assert_eq!(tables(&read(HTML.as_bytes()))[0][1..3], ["物料|本期|<", "|金额|数量"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn titles_blank_rows_and_other_columns_change_no_value(
        titles in prop::collection::vec("[A-Z][a-z]{6,9}( 20[0-9]{2})?|", 0..4),
        order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        separator in "[,;\t|]",
        is_upper: bool,
    ) {
        let table = [["item", "cost", "count", "bin"], [""; 4], ["Bolts", "120000", "3", "7"], ["Nuts", "5000", "40", ""]];
        let line = |row: &[&str; 4]| order.iter().map(|at| row[*at]).collect::<Vec<_>>().join(&separator);
        let mut lines: Vec<_> = table.iter().map(line).collect();
        lines[0] = if is_upper { lines[0].to_uppercase() } else { lines[0].clone() };
        prop_assert_eq!(rows([titles, lines].concat().join("\r\n")), CLEAN);
    }

    #[test]
    fn any_grid_of_words_is_read_or_refused(text in "((物料|金额|数量|（万元）|单位：元|合计|注：|12|1.250|x|)[,,,\n]){1,40}") {
        let file = FileRef { name: "a.csv".into(), digest: Digest::of(&text), bytes: 0 };
        let document = countersign_documents::Reader::in_process().read("a.csv", text.as_bytes());
        if let Ok(Ok(records)) = document.map(|it| Records::read(&file, &it, &columns(), Conventions::default())) {
            prop_assert!(records.rows.is_sorted_by(|a, b| a.number < b.number));
            prop_assert!(records.rows.iter().flat_map(|row| row.values.values()).all(|value| value.source().is_some()));
        }
    }
}
