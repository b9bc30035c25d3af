//! Every format as the same thing: blocks of numbered rows of text. One contract then serves them all.

use std::collections::BTreeMap;
use std::io::Read;
use std::iter;
use std::sync::Arc;

use countersign_core::FileRef;
use countersign_core::located::{Page, Place};
use countersign_documents::{Delimited, Limit, Reader, Rows};
use countersign_tools::Files;
use datafusion::arrow::array::RecordBatch;
use datafusion::arrow::util::display::{ArrayFormatter, FormatOptions};
use datafusion::parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

/// A Parquet file is read from its end, so it is held in memory.
const MOST_PARQUET_BYTES: u64 = 2 << 30;
const BATCH_ROWS: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Text,
    Parquet,
    Sheet(Arc<Rows>),
    Unreadable(String),
}

pub(crate) struct Blocks {
    /// None where cells are given, and not parted by a character.
    pub separator: Option<u8>,
    pub rows: Box<dyn Iterator<Item = Result<Rows, String>> + Send>,
}

pub(super) type Sheets = Vec<(Option<Arc<str>>, Content)>;

/// Tells the format by the first bytes. A workbook is read whole, by the reader.
pub(super) fn contents(file: &FileRef, store: &dyn Files, reader: &Reader) -> Result<Sheets, String> {
    let mut start = Vec::new();
    store.open(file).map_err(cause)?.take(4).read_to_end(&mut start).map_err(cause)?;
    match start.as_slice() {
        b"PAR1" => Ok(vec![(None, Content::Parquet)]),
        b"PK\x03\x04" | b"\xD0\xCF\x11\xE0" if file.bytes > Limit::FileBytes.most() as u64 => {
            Err(format!("a workbook may have {}; save it as CSV", Limit::FileBytes))
        }
        b"PK\x03\x04" | b"\xD0\xCF\x11\xE0" => {
            let book = reader.read(&file.name, &store.read(file).map_err(cause)?);
            let pages = book.map_err(|error| cause(error.cause))?.pages;
            let shown = pages.iter().filter(|page| !page.lines.is_empty());
            Ok(shown.map(|page| (page.sheet.clone(), Content::Sheet(Arc::new(sheet(page))))).collect())
        }
        _ => Ok(vec![(None, Content::Text)]),
    }
}

/// Hidden rows count, since a filter left on hides them.
fn sheet(page: &Page) -> Rows {
    let mut grid = BTreeMap::<u32, BTreeMap<u32, &str>>::new();
    for span in page.lines.iter().flat_map(|line| &line.spans).chain(&page.hidden) {
        if let Place::Cell { row, column, .. } = span.place {
            grid.entry(row).or_default().insert(column, &span.text);
        }
    }
    let mut rows = Rows::default();
    for (row, cells) in &grid {
        let last = cells.keys().next_back().copied().unwrap_or(0);
        rows.push(row + 1, (0..=last).map(|column| cells.get(&column).copied().unwrap_or_default()));
    }
    rows
}

impl Content {
    pub(crate) fn open(&self, file: &FileRef, store: &dyn Files, quotes: bool) -> Result<Blocks, String> {
        match self {
            Self::Unreadable(cause) => Err(cause.clone()),
            Self::Sheet(rows) => {
                Ok(Blocks { separator: None, rows: Box::new(iter::once(Ok(Rows::clone(rows)))) })
            }
            Self::Parquet => parquet(file, store),
            Self::Text => {
                let mut text = Delimited::new(store.open(file).map_err(cause)?, quotes).map_err(cause)?;
                let separator = Some(text.separator());
                Ok(Blocks {
                    separator,
                    rows: Box::new(iter::from_fn(move || text.block().map_err(cause).transpose())),
                })
            }
        }
    }
}

/// The names of the columns are row 1, as if it had been saved as CSV.
fn parquet(file: &FileRef, store: &dyn Files) -> Result<Blocks, String> {
    if file.bytes > MOST_PARQUET_BYTES {
        return Err(format!("a Parquet file may have {} GiB; split it", MOST_PARQUET_BYTES >> 30));
    }
    let mut bytes = Vec::with_capacity(file.bytes as usize);
    store.open(file).map_err(cause)?.read_to_end(&mut bytes).map_err(cause)?;
    let bytes = bytes::Bytes::from(bytes);
    let builder = ParquetRecordBatchReaderBuilder::try_new(bytes).map_err(cause)?;
    if !usize::try_from(builder.metadata().file_metadata().num_rows())
        .is_ok_and(|rows| rows < Limit::Rows.most())
    {
        return Err(format!("the file is over the limit of {}", Limit::Rows));
    }
    let (mut rows, mut number) = (Rows::default(), 1);
    rows.push(number, builder.schema().fields().iter().map(|field| field.name()));
    let mut batches = builder.with_batch_size(BATCH_ROWS).build().map_err(cause)?;
    let blocks = iter::from_fn(move || {
        let filled = batches.next().map(|batch| append(&batch.map_err(cause)?, &mut number, &mut rows));
        let block = std::mem::take(&mut rows);
        (filled.is_some() || block.iter().len() > 0).then(|| filled.unwrap_or(Ok(())).map(|()| block))
    });
    Ok(Blocks { separator: None, rows: Box::new(blocks) })
}

fn append(batch: &RecordBatch, number: &mut u32, rows: &mut Rows) -> Result<(), String> {
    let options = FormatOptions::new().with_display_error(false);
    let columns = batch.columns().iter().map(|column| ArrayFormatter::try_new(column, &options));
    let columns = columns.collect::<Result<Vec<_>, _>>().map_err(cause)?;
    let mut cells = vec![String::new(); columns.len()];
    for row in 0..batch.num_rows() {
        for (cell, column) in cells.iter_mut().zip(&columns) {
            cell.clear();
            column.value(row).write(cell).map_err(cause)?;
        }
        *number += 1;
        rows.push(*number, &cells);
    }
    Ok(())
}

fn cause(error: impl ToString) -> String {
    error.to_string()
}
