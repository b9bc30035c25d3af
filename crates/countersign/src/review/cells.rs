//! A window of a sheet's cells.

use std::io::Read;
use std::ops::Range;

use countersign_core::located::{Document, Page, Place};
use countersign_documents::{Cause, Delimited};
use serde::Serialize;
use utoipa::ToSchema;

use super::Window;

const MOST_COLUMNS: u32 = 30;
const MOST_CHARACTERS: usize = 300;

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
#[schema(as = excerpt::Cells)]
pub struct Cells {
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    pub columns: Vec<Column>,
    /// The sheet's first row, if that is above the window.
    pub heading: Option<Row>,
    /// Empty rows are left out.
    pub rows: Vec<Row>,
    pub mark: Option<Mark>,
    /// The `from` of the windows before and after.
    pub previous: Option<u32>,
    pub next: Option<u32>,
    pub more_columns: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = excerpt::Column)]
pub struct Column {
    pub number: u32,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = excerpt::Row)]
pub struct Row {
    pub number: u32,
    /// One for each of the window's columns.
    pub cells: Vec<String>,
}

/// With no column, the whole row.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[schema(as = excerpt::Mark)]
pub struct Mark {
    pub row: u32,
    pub column: Option<u32>,
}

/// The filled cells of every sheet.
#[derive(Debug)]
pub struct Book(Vec<Sheet>);

#[derive(Debug)]
struct Sheet {
    name: Option<String>,
    /// Row, column and text, in that order. Both count from 1.
    cells: Vec<(u32, u32, Box<str>)>,
}

impl From<Document> for Book {
    fn from(document: Document) -> Self {
        let sheet = |page: Page| {
            let cells =
                page.lines.into_iter().flat_map(|line| line.spans).filter_map(|span| match span.place {
                    Place::Cell { row, column, .. } => Some((row + 1, column + 1, span.text.into())),
                    _ => None,
                });
            Sheet { name: page.sheet.as_deref().map(String::from), cells: cells.collect() }
        };
        Self(document.pages.into_iter().map(sheet).collect())
    }
}

impl Book {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.0.iter().flat_map(|sheet| &sheet.cells).map(|cell| size_of_val(cell) + cell.2.len()).sum()
    }

    /// None if it has no such sheet.
    pub fn window(&self, window: &Window) -> Option<Cells> {
        let is_wanted =
            |sheet: &&Sheet| window.sheet().is_none_or(|name| sheet.name.as_deref() == Some(name));
        let sheet = self.0.iter().find(is_wanted)?;
        let mut frame = Frame::new(window);
        for row in sheet.cells.chunk_by(|a, b| a.0 == b.0) {
            if !frame.take(row.first()?.0, row.iter().map(|(_, column, text)| (*column, &**text))) {
                break;
            }
        }
        let sheets = self.0.iter().filter_map(|sheet| sheet.name.clone()).collect();
        Some(Cells { sheet: sheet.name.clone(), sheets, ..frame.finish() })
    }
}

impl Cells {
    pub(super) fn of_delimited(input: impl Read, quotes: bool, window: &Window) -> Result<Self, Cause> {
        let (mut frame, mut text) = (Frame::new(window), Delimited::new(input, quotes)?);
        while let Some(block) = text.block()? {
            if !block.iter().all(|row| frame.take(row.number, (1..).zip(row.cells()))) {
                break;
            }
        }
        Ok(frame.finish())
    }
}

/// Keeps what falls inside a window, of rows that come in order.
struct Frame {
    rows: Range<u32>,
    columns: Range<u32>,
    cells: Cells,
}

impl Frame {
    fn new(window: &Window) -> Self {
        let cell = window.cell.as_ref().filter(|cell| cell.sheet.as_deref() == window.sheet());
        let mark = cell.map(|cell| Mark { row: cell.row, column: cell.column });
        let top = window.from.or(mark.map(|mark| mark.row.saturating_sub(window.lead()))).unwrap_or(1).max(1);
        let beyond = mark.and_then(|mark| mark.column).filter(|column| *column > MOST_COLUMNS);
        let left = window.from_column.or(beyond.map(|column| column - MOST_COLUMNS / 2)).unwrap_or(1).max(1);
        Self {
            rows: top..top.saturating_add(window.count()),
            columns: left..left.saturating_add(MOST_COLUMNS),
            cells: Cells { mark, ..Cells::default() },
        }
    }

    /// False once it needs no more rows.
    fn take<'c>(&mut self, number: u32, cells: impl Iterator<Item = (u32, &'c str)>) -> bool {
        if number >= self.rows.end {
            self.cells.next = Some(number);
            return false;
        }
        if number >= self.rows.start {
            let row = self.row(number, cells);
            self.cells.rows.push(row);
        } else {
            // The window before ends at the last row above this one, however many are empty between.
            self.cells.previous = Some((number + 1).saturating_sub(self.rows.len() as u32).max(1));
            if self.cells.heading.is_none() {
                self.cells.heading = Some(self.row(number, cells));
            }
        }
        true
    }

    fn row<'c>(&mut self, number: u32, filled: impl Iterator<Item = (u32, &'c str)>) -> Row {
        let mut cells = Vec::new();
        for (column, text) in filled.filter(|(_, text)| !text.is_empty()) {
            self.cells.more_columns |= column >= self.columns.end;
            if self.columns.contains(&column) {
                cells.resize((column - self.columns.start) as usize, String::new());
                let ellipsis = text.chars().nth(MOST_CHARACTERS).map(|_| '…');
                cells.push(text.chars().take(MOST_CHARACTERS).chain(ellipsis).collect());
            }
        }
        Row { number, cells }
    }

    fn finish(self) -> Cells {
        let Self { columns, mut cells, .. } = self;
        let filled = cells.heading.iter().chain(&cells.rows).map(|row| row.cells.len()).max();
        let marked =
            cells.mark.and_then(|mark| columns.clone().position(|column| Some(column) == mark.column));
        let width = filled.max(marked.map(|position| position + 1)).unwrap_or_default();
        cells
            .heading
            .iter_mut()
            .chain(&mut cells.rows)
            .for_each(|row| row.cells.resize(width, String::new()));
        let column = |number: u32| {
            let top = Place::Cell { sheet: None, row: 0, column: number - 1 }.to_string();
            Column { number, name: top.trim_end_matches('1').into() }
        };
        Cells { columns: columns.take(width).map(column).collect(), ..cells }
    }
}
