//! Text with separators.

use std::collections::BTreeMap;

use countersign_core::located::Document;

use super::Book;
use crate::{Cause, text};

/// In rising order of how likely each is to stand inside a value.
const SEPARATORS: [u8; 4] = *b"\t|;,";
/// A row of our own after the last. The parser lets an unclosed quote run to the end, and this shows it.
const END: &str = "\0";
const SAMPLE_ROWS: usize = 200;

pub(crate) fn read(bytes: &[u8]) -> Result<Document, Cause> {
    let text = text::decode(bytes)? + "\n" + END;
    let likeliest = || SEPARATORS.into_iter().rev().max_by_key(|separator| regular_rows(&text, *separator));
    // A spreadsheet takes a first line such as `sep=;` for an instruction, and shows no row for it.
    let (separator, text) = match text.split_once('\n').map(|(first, rest)| (first.as_bytes(), rest)) {
        Some(([b's', b'e', b'p', b'=', separator], rest)) => (*separator, rest),
        _ => (likeliest().unwrap_or(b','), text.as_str()),
    };
    let mut book = Book::default();
    let mut reader = reader(text, separator);
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    loop {
        // The parser passes over empty lines, which a spreadsheet counts as rows.
        let rest = text.as_bytes().get(reader.position().byte() as usize..).unwrap_or_default();
        row += rest.iter().take_while(|byte| **byte == b'\n').count() as u32;
        if !reader.read_record(&mut record).map_err(Cause::damaged)? || record.iter().eq([END]) {
            break;
        }
        if record.as_slice().ends_with(END) {
            return Err(Cause::Damaged(format!(
                "a quote in row {} is never closed; the file may be truncated",
                row + 1
            )));
        }
        for (field, column) in record.iter().zip(0..) {
            book.add_cell((row, column), field, false)?;
        }
        row += 1;
    }
    book.end_sheet(None, &[])?;
    Ok(book.document)
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// How many of the first rows a separator splits at all, and how many into the commonest number of fields.
fn regular_rows(text: &str, separator: u8) -> usize {
    let mut widths = BTreeMap::<usize, usize>::new();
    for record in
        reader(text, separator).records().take(SAMPLE_ROWS).flatten().filter(|record| record.len() > 1)
    {
        *widths.entry(record.len()).or_default() += 1;
    }
    widths.values().sum::<usize>() + widths.values().max().unwrap_or(&0)
}
