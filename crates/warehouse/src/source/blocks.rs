//! Every format as the same thing: blocks of numbered rows of text. One contract then serves them all.

use std::collections::BTreeMap;
use std::io::Read;
use std::iter;
use std::sync::Arc;

use countersign_core::FileRef;
use countersign_core::located::{Page, Place, Span};
use countersign_documents::{Delimited, Limit, Reader, Rows, START_BYTES, is_workbook};
use countersign_tools::Files;

use super::parquet::{self, PARQUET};

/// A sheet's rows are held with the empty cells between the filled ones.
const MOST_SPANNED_CELLS: usize = 5 * Limit::Cells.most();

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Text,
    Parquet(Reader),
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
    store.open(file).map_err(cause)?.take(START_BYTES as u64).read_to_end(&mut start).map_err(cause)?;
    if start.starts_with(b"PAR1") {
        Ok(vec![(None, Content::Parquet(reader.clone()))])
    } else if !is_workbook(&start) {
        Ok(vec![(None, Content::Text)])
    } else if file.bytes > Limit::FileBytes.most() as u64 {
        Err(format!("a workbook may have {}; save it as CSV", Limit::FileBytes))
    } else {
        let book = reader.read(&file.name, &store.read(file).map_err(cause)?);
        let pages = book.map_err(|error| cause(error.cause))?.pages;
        let lasts = pages.iter().flat_map(|page| &page.lines).filter_map(|line| line.spans.last());
        let width =
            |span: &Span| if let Place::Cell { column, .. } = span.place { column as usize + 1 } else { 0 };
        if lasts.map(width).sum::<usize>() > MOST_SPANNED_CELLS {
            return Err(format!(
                "its rows span over {MOST_SPANNED_CELLS} cells; delete stray columns, or save it as CSV"
            ));
        }
        let shown = pages.iter().filter(|page| !page.lines.is_empty());
        Ok(shown.map(|page| (page.sheet.clone(), Content::Sheet(Arc::new(sheet(page))))).collect())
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
            Self::Parquet(_) if file.bytes > parquet::MOST_BYTES => {
                Err(format!("a Parquet file may have {} GiB; split it", parquet::MOST_BYTES >> 30))
            }
            Self::Parquet(reader) => {
                let text =
                    reader.convert(PARQUET, store.open(file).map_err(cause)?, file.bytes).map_err(cause)?;
                Ok(Blocks { separator: None, ..separated(text, true)? })
            }
            Self::Text => separated(store.open(file).map_err(cause)?, quotes),
        }
    }
}

fn separated(input: impl Read + Send + 'static, quotes: bool) -> Result<Blocks, String> {
    let mut text = Delimited::new(input, quotes).map_err(cause)?;
    let separator = Some(text.separator());
    Ok(Blocks { separator, rows: Box::new(iter::from_fn(move || text.block().map_err(cause).transpose())) })
}

pub(super) fn cause(error: impl ToString) -> String {
    error.to_string()
}
