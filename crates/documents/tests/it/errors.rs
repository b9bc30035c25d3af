use std::io::{Cursor, Write};

use countersign_documents::{Cause, Limit, Reader};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::pdf::{Page, page, write};
use crate::sheets::workbook;
use crate::{lines, read, refusal};

fn pdf() -> Vec<u8> {
    write(vec![page(|page| page.left(50.0, 100.0, "one")), page(|page| page.left(50.0, 100.0, "two"))])
}

fn archive(part: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(part, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
        .unwrap();
    archive.write_all(b"<x/>").unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let error = Reader::in_process().read("年报.pdf", b"").unwrap_err();
    assert_eq!(error.to_string(), "年报.pdf: the file is empty");
}

#[test]
fn content_decides_the_format() {
    assert_eq!(lines(&Reader::in_process().read("really.csv", &pdf()).unwrap()), ["one", "two"]);
}

#[test]
fn a_file_cut_anywhere_is_truncated() {
    let xlsx = workbook(|sheet| {
        sheet.write(0, 0, "one").unwrap();
    });
    for whole in [pdf(), xlsx] {
        for length in (8..whole.len()).step_by(37) {
            assert_eq!(refusal(&whole[..length]), Cause::Truncated, "cut at {length}");
        }
    }
    assert_eq!(refusal(&include_bytes!("../fixtures/stock.xls")[..1500]), Cause::Truncated);
}

#[test]
fn a_pdf_cut_off_after_an_earlier_end_mark_is_truncated() {
    assert_eq!(refusal(&[pdf(), b"\n20 0 obj\n<< /Len".to_vec()].concat()), Cause::Truncated);
    assert_eq!(lines(&read(&[pdf(), vec![0; 2000]].concat())), ["one", "two"]);
}

#[test]
fn a_pdf_that_has_lost_a_page_is_damaged() {
    let mut bytes = pdf();
    let at = bytes.windows(7).position(|window| window == b"12 0 R]").unwrap();
    bytes[at] = b'9';
    assert_eq!(refusal(&bytes), Cause::Damaged("only 1 of its 2 pages are there".to_owned()));
}

#[test]
fn an_unclosed_quote_does_not_swallow_the_rest_of_a_csv() {
    assert!(matches!(refusal(b"a,b\nc,\"d\ne,f\n"), Cause::Damaged(detail) if detail.contains("row 2")));
}

#[test]
fn a_stray_control_character_is_named_with_its_line() {
    let cause = refusal(b"item,count\nbolts,12\nnuts\0,5\nwashers,7\n").to_string();
    assert!(cause.ends_with("starts `nuts` holds the control character U+0000"), "{cause}");
}

#[test]
fn only_a_password_that_is_needed_to_open_a_file_stops_it() {
    assert_eq!(lines(&read(include_bytes!("../fixtures/empty-password.pdf"))), ["Bolts 1,200"]);
    assert_eq!(refusal(include_bytes!("../fixtures/password.pdf")), Cause::PasswordProtected);
    let mut office = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    office.create_stream("EncryptedPackage").unwrap().write_all(&[7; 64]).unwrap();
    assert_eq!(refusal(office.into_inner().get_ref()), Cause::PasswordProtected);
}

#[test]
fn other_formats_are_named() {
    for (bytes, name) in [
        (archive("ppt/presentation.xml"), "PowerPoint"),
        (archive("notes.txt"), "ZIP"),
        (b"GIF89a\x01".to_vec(), "GIF"),
        (b"<!DOCTYPE html><p>Not found".to_vec(), "web page"),
        (vec![1, 0, 2, 0, 200], "binary"),
    ] {
        assert!(matches!(refusal(&bytes), Cause::Unsupported(kind) if kind.contains(name)), "{name}");
    }
}

#[test]
fn a_file_with_nothing_on_its_pages_is_refused() {
    assert_eq!(refusal(&write(vec![Page::new()])), Cause::Blank);
    assert_eq!(refusal(&workbook(|_| {})), Cause::Blank);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(refusal(&vec![0; Limit::FileBytes.most() + 1]), Cause::Over(Limit::FileBytes));
    assert_eq!(
        refusal(&write((0..=Limit::Pages.most()).map(|_| Page::new()).collect())),
        Cause::Over(Limit::Pages)
    );
    assert_eq!(
        refusal("1,1,1,1\n".repeat(Limit::Cells.most() / 4 + 1).as_bytes()),
        Cause::Over(Limit::Cells)
    );
    let mut bomb = archive("[Content_Types].xml");
    let listing = bomb.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bomb[listing + 24..listing + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_eq!(refusal(&bomb), Cause::Over(Limit::ExpandedBytes));
}
