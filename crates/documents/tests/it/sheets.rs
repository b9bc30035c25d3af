use std::io::{self, Cursor, Write};

use countersign_core::located::Document;
use encoding_rs::{BIG5, GB18030, WINDOWS_1252};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{lines, read, tables};

pub(crate) fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet().set_name("Stock").unwrap());
    workbook.save_to_buffer().unwrap()
}

fn places(document: &Document) -> Vec<String> {
    let cells = document.tables.iter().flat_map(|table| &table.rows).flat_map(|row| &row.cells);
    cells.map(|cell| cell.place.to_string()).collect()
}

#[test]
fn numbers_have_no_binary_noise_and_an_exponent_only_where_digits_were_lost() {
    let bytes = workbook(|sheet| {
        sheet.write_row(0, 0, [0.1 + 0.2, 1.1 * 1.1, 1e21, 1.5e-7, -0.0, -1_234_567_890_123.45]).unwrap();
    });
    assert_eq!(lines(&read(&bytes)), ["0.3|1.21|1E+21|0.00000015|0|-1234567890123.45"]);
}

#[test]
fn formulas_dates_and_errors_show_their_values() {
    let bytes = workbook(|sheet| {
        let date = Format::new().set_num_format("d mmm yy");
        sheet.write(0, 0, Formula::new("2*21").set_result("42")).unwrap();
        sheet.write(0, 1, Formula::new("1/0").set_result("#DIV/0!")).unwrap();
        sheet.write_with_format(0, 2, ExcelDateTime::from_ymd(2031, 12, 31).unwrap(), &date).unwrap();
        sheet.write(0, 3, true).unwrap().write(0, 4, " two\nlines ").unwrap();
    });
    assert_eq!(lines(&read(&bytes)), ["42|#DIV/0!|2031-12-31|TRUE|two lines"]);
}

#[test]
fn a_formula_that_was_never_calculated_is_not_a_blank() {
    let written = workbook(|sheet| {
        sheet.write(0, 0, Formula::new("2*21").set_result("42")).unwrap();
    });
    let mut original = ZipArchive::new(Cursor::new(written)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let part = original.by_index(index).unwrap();
        copy.start_file(part.name().unwrap(), SimpleFileOptions::default()).unwrap();
        copy.write_all(io::read_to_string(part).unwrap().replace("<v>42</v>", "<v/>").as_bytes()).unwrap();
    }
    assert_eq!(lines(&read(copy.finish().unwrap().get_ref())), ["#NOT CALCULATED"]);
}

#[test]
fn a_merged_cell_stretches_over_its_columns() {
    let bytes = workbook(|sheet| {
        sheet
            .merge_range(0, 1, 0, 2, "Depot", &Format::new())
            .unwrap()
            .write_row(2, 0, ["Bolts", "12", "11"])
            .unwrap();
    });
    assert_eq!(tables(&read(&bytes)), [["|Depot|<", "Bolts|12|11"]]);
    assert_eq!(places(&read(&bytes)), ["Stock!B1", "Stock!A3", "Stock!B3", "Stock!C3"]);
}

#[test]
fn a_hidden_sheet_is_set_aside_and_a_hidden_row_is_read() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "folded").unwrap().set_row_hidden(0).unwrap();
    workbook.add_worksheet().set_hidden(true).write(0, 0, "secret").unwrap();
    let document = read(&workbook.save_to_buffer().unwrap());
    assert_eq!(tables(&document), [["folded"]]);
    assert_eq!(document.pages[1].hidden[0].text, "secret");
}

#[test]
fn empty_space_between_cells_costs_nothing() {
    let bytes = workbook(|sheet| {
        sheet.write(0, 0, "first").unwrap().write(1_048_575, 16_383, "last").unwrap();
    });
    assert_eq!(places(&read(&bytes)), ["Stock!A1", "Stock!XFD1048576"]);
}

#[test]
fn the_older_workbook_format_is_read_alike() {
    let document = read(include_bytes!("../fixtures/stock.xls"));
    assert_eq!(tables(&document), [["库存|<|<", "Bolts|0.3|2031-12-31"]]);
    assert_eq!(places(&document), ["Stock!A2", "Stock!A3", "Stock!B3", "Stock!C3"]);
}

#[test]
fn text_is_decoded_whatever_its_encoding() {
    let text = "项目,本期金额\n营业收入,12\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for bytes in [
        text.into(),
        format!("\u{FEFF}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        GB18030.encode(text).0.into(),
    ] {
        assert_eq!(lines(&read(&bytes)), ["项目|本期金额", "营业收入|12"]);
    }
    for (encoding, text) in [
        (GB18030, "供应商,刘䶮𠮷的仓库"),
        (GB18030, "name,刘洋"),
        (GB18030, "name,李四"),
        (WINDOWS_1252, "name,Müller"),
        (BIG5, "項目,本期金額與上期金額"),
        (WINDOWS_1252, "Café,Société générale des écrous"),
    ] {
        assert_eq!(lines(&read(&encoding.encode(text).0)), [text.replace(',', "|")]);
    }
}

#[test]
fn the_separator_is_found_past_a_title_and_commas_in_values() {
    for separator in [";", "\t", "|"] {
        let text = "Stock, by depot\nitem#count\nbolts#1,5\nnuts#2,5\n".replace('#', separator);
        assert_eq!(lines(&read(text.as_bytes())), ["Stock, by depot", "item|count", "bolts|1,5", "nuts|2,5"]);
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_would() {
    for ending in ["\n", "\r\n", "\r"] {
        let document =
            read("\nTitle\n\n\n\"two\nlines\",\"1,200\"\n,,\n\n,b,c".replace('\n', ending).as_bytes());
        assert_eq!(tables(&document), [["Title||", "two lines|1,200|", "|b|c"]]);
        assert_eq!(places(&document), ["A2", "A5", "B5", "B8", "C8"]);
    }
}
