//! The rows under a table's headings, each with the cells of the wanted columns, and nothing yet read.

use std::sync::Arc;

use countersign_core::Wording;
use countersign_core::located::{Cell, Document, Place, Row, Span, Table};

use super::error::quoted;
use super::search::{Search, labels};
use super::{Column, TableError};
use crate::asides;
use crate::cells::{self, Unit, heading_form};
use crate::headings::Headings;

/// How many lines of a page, above its table, may be titles.
const MOST_TITLE_LINES: usize = 15;

#[derive(Debug, Default)]
pub struct Body<'d> {
    /// The names of the columns that were found.
    pub found: Vec<String>,
    /// In the order of the file, totals included.
    pub rows: Vec<BodyRow<'d>>,
    /// One for each table, and one more wherever its headings stand again.
    pub sections: Vec<Section>,
    /// The rows and sheets that were left out, and why.
    pub left_out: Vec<String>,
}

#[derive(Debug)]
pub struct Section {
    pub headings: Headings,
    /// What stands above the headings.
    pub titles: Vec<Span>,
    /// Notes and signature blocks among the rows or below them.
    pub remarks: Vec<Span>,
    /// None unless it is text with separators.
    pub(super) separator: Option<u8>,
}

#[derive(Debug)]
pub struct BodyRow<'d> {
    /// Its sheet, or `page 3`.
    pub sheet: Option<Arc<str>>,
    /// As a spreadsheet counts it.
    pub number: u32,
    /// An index into the sections.
    pub section: usize,
    /// One for each column that was asked for.
    pub cells: Vec<Option<&'d Cell>>,
    /// With the cells of all columns.
    pub whole: &'d Row,
    pub is_total: bool,
    /// Why its cells may be in the wrong columns.
    pub slipped: Option<Wording>,
}

impl<'d> Body<'d> {
    /// Every table that has all the columns of the best one is read. A unit in `file_name` counts as a title.
    pub fn find(file_name: &str, document: &'d Document, columns: &[Column]) -> Result<Self, TableError> {
        let search = Search::of(document, columns)?;
        let mut body = Self { found: search.found_names(columns), ..Self::default() };
        let mut previous: Option<&Row> = None;
        for (table, headings) in &search.tables {
            let Some(first) = table.rows.first() else { continue };
            if search.is_whole(headings) {
                let titles = titles(document, table, headings, previous);
                let mut headings = headings.clone();
                let on_page = titles.iter().filter(|title| !matches!(title.place, Place::Cell { .. }));
                on_page.for_each(|title| headings.add_title(&title.text));
                position(first).0.iter().for_each(|sheet| headings.add_title(sheet));
                headings.add_title(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
                body.take(table, headings, titles, &search)?;
            } else if let (Some(sheet), _) = position(first) {
                let kind = if is_sheet(first) { "sheet" } else { "a table on" };
                body.left_out.push(format!("{kind} {sheet} lacks some of the columns"));
            }
            previous = table.rows.last();
        }
        Ok(body)
    }

    fn take(
        &mut self,
        table: &'d Table,
        headings: Headings,
        titles: Vec<Span>,
        search: &Search,
    ) -> Result<(), TableError> {
        let (start, first, mut room) = (headings.rows.end, self.sections.len(), Room::of(table, &headings));
        let separator = table.separated.as_ref().map(|it| it.separator);
        self.sections.push(Section { headings, titles, remarks: Vec::new(), separator });
        let mut rows = table.rows.iter().enumerate().skip(start);
        while let Some((index, row)) = rows.next() {
            // Files that were pasted together repeat their headings, and not always in one order.
            match self.sections.get(first).and_then(|first| again(table, index, &first.headings, search)) {
                Some(headings) => {
                    rows.by_ref().take(headings.rows.len() - 1).for_each(drop);
                    room.widen(table, index, &headings);
                    self.sections.push(Section {
                        headings,
                        titles: Vec::new(),
                        remarks: Vec::new(),
                        separator,
                    });
                }
                None => self.add(row, search, room.slip(table, index))?,
            }
        }
        let sections = self.sections.get_mut(first..).unwrap_or_default();
        let remarks = sections.iter().flat_map(|section| &section.remarks).map(|remark| remark.text.clone());
        let about_units = remarks.filter(|text| !Unit::of(text).powers.is_empty());
        for remark in about_units.take(MOST_TITLE_LINES).collect::<Vec<_>>() {
            sections.iter_mut().for_each(|section| section.headings.add_remark(&remark));
        }
        Ok(())
    }

    fn add(&mut self, row: &'d Row, search: &Search, slipped: Option<Wording>) -> Result<(), TableError> {
        let ((sheet, number), index) = (position(row), self.sections.len().saturating_sub(1));
        let Some(section) = self.sections.last_mut() else { return Ok(()) };
        let texts = || row.cells.iter().map(|cell| cell.text.as_str());
        let is_sparse = row.cells.len() < section.headings.heads.len();
        let is_remark = is_sparse && asides::is_remark(texts());
        let under = |column| if is_remark { Ok(None) } else { cell_under(row, &section.headings, column) };
        let cells: Vec<_> = (0..search.names.len()).map(under).collect::<Result<_, _>>()?;
        let is_total = is_total(row, &cells, search);
        if cells.iter().all(Option::is_none) && !is_total {
            let why = if is_remark { "is a remark" } else { "has nothing in the columns that are read" };
            self.left_out.push(format!("row {number} {why}"));
            section.remarks.extend(row.cells.iter().map(span));
        } else {
            self.left_out.extend(is_total.then(|| format!("row {number} is a total")));
            self.rows.push(BodyRow { sheet, number, section: index, cells, whole: row, is_total, slipped });
        }
        Ok(())
    }
}

/// How many cells a row of a text with separators may have.
struct Room {
    named: usize,
    written: usize,
    usual: usize,
}

impl Room {
    fn of(table: &Table, headings: &Headings) -> Self {
        let mut room = Self { named: 0, written: 0, usual: 0 };
        room.widen(table, headings.rows.end - 1, headings);
        let widths = table.separated.iter().flat_map(|it| it.widths.iter().skip(headings.rows.end));
        room.usual =
            asides::usual_width(room.named, room.written, widths.copied().collect::<Vec<_>>().into_iter());
        room
    }

    fn widen(&mut self, table: &Table, index: usize, headings: &Headings) {
        self.named = headings.end();
        self.written = width(table, index).unwrap_or(0).max(self.named);
    }

    fn slip(&self, table: &Table, index: usize) -> Option<Wording> {
        let (width, last) = (width(table, index)?, table.rows.get(index)?.cells.last()?);
        let overflows = last.columns.start >= self.written || width > self.written.max(self.usual);
        overflows.then(|| asides::too_many_cells(width, self.named))
    }
}

fn width(table: &Table, index: usize) -> Option<usize> {
    table.separated.as_ref()?.widths.get(index).copied()
}

/// The headings, if they start again at this row.
fn again(table: &Table, index: usize, first: &Headings, search: &Search) -> Option<Headings> {
    let rows = table.rows.get(index..)?;
    let start = heading_form(&rows.first()?.cells.first()?.text);
    let starts_alike =
        table.rows.get(first.rows.start)?.cells.first().is_some_and(|it| heading_form(&it.text) == start);
    let is_name = |cell: &Cell| {
        let form = (!cell.text.starts_with(|c: char| c.is_ascii_digit())).then(|| heading_form(&cell.text));
        form.is_some_and(|form| search.names.iter().any(|names| names.has_form(&form)))
    };
    if !starts_alike && !rows.first()?.cells.iter().any(is_name) {
        return None;
    }
    let top: Vec<_> = rows.iter().take(first.rows.len()).map(labels).collect();
    let headings = Headings::find(&search.names, &top)?;
    (headings.rows.start == 0 && search.is_whole(&headings)).then(|| headings.under_titles_of(first))
}

/// A heading may stand twice, as long as its columns do not disagree.
fn cell_under<'d>(row: &'d Row, headings: &Headings, column: usize) -> Result<Option<&'d Cell>, TableError> {
    let under = |columns: &std::ops::Range<usize>| {
        let [start, end] =
            [columns.start, columns.end].map(|it| row.cells.partition_point(|cell| cell.columns.start < it));
        row.cells.get(start..end).unwrap_or_default()
    };
    let mut cells = headings.best(column).flat_map(|head| under(&head.columns));
    let Some(first) = cells.next() else { return Ok(None) };
    match cells.find(|other| other.text != first.text).zip(headings.best(column).next()) {
        Some((other, head)) => {
            let heading = cells::excerpt(head.group.as_ref().unwrap_or(&head.text));
            Err(TableError::Doubled { heading, cells: quoted([first, other]) })
        }
        None => Ok(Some(first)),
    }
}

/// A word for a total, in any column, and a figure. One that may be a supplier's name also needs the other
/// columns of words to be blank, or else to have nothing but figures beside it.
fn is_total(row: &Row, read: &[Option<&Cell>], search: &Search) -> bool {
    let Some(label) = row.cells.iter().find(|cell| asides::is_total(&cell.text)) else { return false };
    let is_figure = |cell: &Cell| cells::is_number(&cell.text) || cells::is_dash(&cell.text);
    let others = || row.cells.iter().filter(|cell| *cell != label);
    if !asides::may_be_name(&label.text) {
        return others().any(is_figure);
    }
    let worded = || search.worded.iter().filter_map(|column| read.get(*column).copied());
    let is_worded = |cell: &Cell| worded().any(|it| it == Some(cell));
    let has_sum = others().any(|cell| is_figure(cell) && !(is_worded(cell) && is_worded(label)));
    let is_blank =
        worded().all(|cell| cell.is_none_or(|cell| cell == label)) && worded().any(|cell| cell.is_none());
    has_sum && (is_blank || others().all(is_figure))
}

/// The rows above the headings, after the lines that stand between the table and the one before it on its page.
fn titles(document: &Document, table: &Table, headings: &Headings, previous: Option<&Row>) -> Vec<Span> {
    let above = table.rows.first().and_then(|first| {
        let start = previous.filter(|row| row.page == first.page).map_or(0, |row| row.line + 1);
        let page = document.pages.get((first.page as usize).checked_sub(1)?)?;
        page.lines.get(start.max(first.line.saturating_sub(MOST_TITLE_LINES))..first.line)
    });
    let lines = above.into_iter().flatten().flat_map(|line| line.spans.iter().cloned());
    lines.chain(table.rows.iter().take(headings.rows.start).flat_map(|row| &row.cells).map(span)).collect()
}

fn span(cell: &Cell) -> Span {
    Span { text: cell.text.clone(), place: cell.place.clone() }
}

pub(super) fn is_sheet(row: &Row) -> bool {
    matches!(row.cells.first().map(|cell| &cell.place), Some(Place::Cell { sheet: Some(_), .. }))
}

fn position(row: &Row) -> (Option<Arc<str>>, u32) {
    match row.cells.first().map(|cell| &cell.place) {
        Some(Place::Cell { sheet, row, .. }) => (sheet.clone(), row + 1),
        _ => (Some(format!("page {}", row.page).into()), u32::try_from(row.line + 1).unwrap_or(u32::MAX)),
    }
}
