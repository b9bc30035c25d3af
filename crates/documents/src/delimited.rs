//! Text with separators, as a stream of rows. Memory does not grow with the file.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

use csv_core::ReadRecordResult;

use crate::decoding::{Decoding, refuse_markup};
use crate::rows::{Extent, Rows};
use crate::{Cause, Limit};

/// In rising order of how likely each is to stand inside a value.
const SEPARATORS: [u8; 4] = *b"\t|;,";
const SAMPLE_ROWS: usize = 200;
const BLOCK_ROWS: usize = 4096;
const BLOCK_BYTES: usize = 1 << 20;

/// Reads CSV and its relatives, finding the encoding and the separator from the content.
pub struct Delimited<R> {
    decoding: Decoding<R>,
    text: String,
    position: usize,
    separator: u8,
    parser: csv_core::Reader,
    /// How many rows a spreadsheet would show above the position.
    rows: u32,
    follows_return: bool,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl<R: Read> Delimited<R> {
    /// Without `quotes`, a quotation mark is an ordinary character.
    pub fn new(input: R, quotes: bool) -> Result<Self, Cause> {
        let (decoding, text) = Decoding::start(input)?;
        refuse_markup(text.as_bytes())?;
        // A spreadsheet takes a first line such as `sep=;` for an instruction, and shows no row for it.
        let (separator, position, follows_return) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', separator, end @ (b'\r' | b'\n'), ..] => (*separator, 6, *end == b'\r'),
            _ => (likeliest_separator(&text, quotes), 0, false),
        };
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).quoting(quotes).build();
        let (cells, ends) = (vec![0; 1024], vec![0; 64]);
        Ok(Self { decoding, text, position, separator, parser, rows: 0, follows_return, cells, ends })
    }

    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// The next rows, without the empty lines among them. None at the end.
    pub fn block(&mut self) -> Result<Option<Rows>, Cause> {
        let (mut text, mut block) = (Vec::with_capacity(self.text.len().min(BLOCK_BYTES)), Rows::default());
        while block.rows.len() < BLOCK_ROWS
            && text.len() + block.ends.len() < BLOCK_BYTES
            && self.find_row()?
        {
            let (bytes, cells) = self.read_row()?;
            let (start, first) = (text.len(), block.ends.len());
            text.extend_from_slice(self.cells.get(..bytes).unwrap_or_default());
            block.ends.extend_from_slice(self.ends.get(..cells).unwrap_or_default());
            block.rows.push(Extent { number: self.rows, start, cells: first..block.ends.len() });
        }
        block.text = String::from_utf8(text).map_err(Cause::damaged)?;
        Ok((!block.rows.is_empty()).then_some(block))
    }

    /// Counts the empty lines, which the parser would pass over, and the row after them. False if there is none.
    fn find_row(&mut self) -> Result<bool, Cause> {
        loop {
            let Some(byte) = self.text.as_bytes().get(self.position).copied() else {
                if self.refill()? {
                    continue;
                }
                return Ok(false);
            };
            self.rows += u32::from(byte != b'\n' || !self.follows_return);
            Limit::Rows.check(self.rows as usize)?;
            if byte != b'\r' && byte != b'\n' {
                return Ok(true);
            }
            (self.position, self.follows_return) = (self.position + 1, byte == b'\r');
        }
    }

    /// Fills `cells` and `ends`, and says how much of each.
    fn read_row(&mut self) -> Result<(usize, usize), Cause> {
        let (mut bytes, mut cells, mut has_ended) = (0, 0, false);
        loop {
            let rest = self.text.as_bytes().get(self.position..).unwrap_or_default();
            if rest.is_empty() && !has_ended {
                has_ended = !self.refill()?;
                continue;
            }
            // The parser lets an unclosed quote run to the end. A last line break of our own shows it.
            let input = if has_ended { b"\n" } else { rest };
            let output = self.cells.get_mut(bytes..).unwrap_or_default();
            let ends = self.ends.get_mut(cells..).unwrap_or_default();
            let (result, read, written, ended) = self.parser.read_record(input, output, ends);
            self.follows_return = input.get(read.wrapping_sub(1)) == Some(&b'\r');
            (self.position, bytes, cells) = (self.position + read, bytes + written, cells + ended);
            match result {
                _ if cells > Limit::Columns.most() => return Err(Cause::Over(Limit::Columns)),
                ReadRecordResult::Record | ReadRecordResult::End => {
                    return self.check_cells(bytes, cells).map(|()| (bytes, cells));
                }
                ReadRecordResult::InputEmpty if has_ended => return Err(self.unclosed()),
                ReadRecordResult::InputEmpty => {}
                _ if Limit::RowBytes.check(bytes + cells + 1).is_err() => {
                    let limit = Limit::RowBytes;
                    let cause = format!("row {} is over {limit}; a quote may be left open", self.rows);
                    return Err(Cause::Damaged(cause));
                }
                ReadRecordResult::OutputFull => self.cells.resize(self.cells.len() * 2, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(self.ends.len() * 2, 0),
            }
        }
    }

    #[inline]
    fn check_cells(&self, bytes: usize, cells: usize) -> Result<(), Cause> {
        if bytes <= Limit::CellBytes.most() {
            return Ok(());
        }
        let lengths =
            self.ends.iter().take(cells).scan(0, |start, end| Some(end - std::mem::replace(start, *end)));
        Limit::CellBytes.check(lengths.max().unwrap_or(0))
    }

    fn refill(&mut self) -> Result<bool, Cause> {
        self.position = 0;
        self.decoding.next(&mut self.text)
    }

    fn unclosed(&self) -> Cause {
        Cause::Damaged(format!("a quote in row {} is never closed; the file may be truncated", self.rows))
    }
}

impl<R> fmt::Debug for Delimited<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Delimited").field("rows", &self.rows).finish_non_exhaustive()
    }
}

/// Goes by how many of the first rows each splits at all, and how many into the commonest number of fields.
fn likeliest_separator(text: &str, quotes: bool) -> u8 {
    let regular_rows = |separator: &u8| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(*separator).quoting(quotes).has_headers(false).flexible(true);
        let records = builder.from_reader(text.as_bytes()).into_byte_records().take(SAMPLE_ROWS).flatten();
        let mut widths = BTreeMap::<usize, usize>::new();
        for record in records.filter(|record| record.len() > 1) {
            *widths.entry(record.len()).or_default() += 1;
        }
        widths.values().sum::<usize>() + widths.values().max().unwrap_or(&0)
    };
    SEPARATORS.into_iter().rev().max_by_key(regular_rows).unwrap_or(b',')
}
