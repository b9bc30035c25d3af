//! A sheet, or a whole PDF or Word document, as rows of cells: those of its tables, and the lines between them.

use std::collections::HashMap;
use std::iter::once;
use std::ops::Range;

use countersign_core::located::{self, Document, Line, Page, Place};

/// What is sorted as one thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'d> {
    pub(crate) document: &'d Document,
    pub(crate) pages: &'d [Page],
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'d> {
    pub(crate) page: u32,
    pub(crate) line: usize,
    pub(crate) cells: Vec<Cell<'d>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell<'d> {
    pub(crate) text: &'d str,
    breaks: &'d [usize],
    pub(crate) place: &'d Place,
    /// Its table, and its columns there.
    pub(crate) grid: Option<(usize, Range<usize>)>,
}

impl<'d> Part<'d> {
    pub(crate) fn all(document: &'d Document) -> impl Iterator<Item = Self> {
        let is_workbook = document.pages.iter().any(|page| page.sheet.is_some());
        let size = if is_workbook { 1 } else { document.pages.len().max(1) };
        document.pages.chunks(size).map(move |pages| Self { document, pages })
    }

    pub(crate) fn sheet(self) -> Option<&'d str> {
        self.pages.first()?.sheet.as_deref()
    }

    pub(crate) fn is_printed(self) -> bool {
        let mut spans = self.pages.iter().flat_map(|page| &page.lines).flat_map(|line| &line.spans);
        spans.next().is_some_and(|span| matches!(span.place, Place::Page { .. }))
    }

    /// The rows that start within the first so many lines.
    pub(crate) fn rows(self, most_lines: usize) -> Vec<Row<'d>> {
        let (mut rows, mut left) = (Vec::new(), most_lines);
        let mut by_page: HashMap<u32, Vec<(usize, &located::Row)>> = HashMap::new();
        for (index, table) in self.document.tables.iter().enumerate() {
            for same in table.rows.chunk_by(|a, b| a.page == b.page) {
                let own = same.first().filter(|row| self.holds(row.page));
                if let Some(first) = own {
                    by_page
                        .entry(first.page)
                        .or_default()
                        .extend(same.iter().take(most_lines).map(|it| (index, it)));
                }
            }
        }
        for page in self.pages {
            let start = rows.len();
            let tabled = by_page.remove(&page.number).unwrap_or_default();
            rows.extend(tabled.into_iter().filter(|(_, row)| row.line < left).map(Row::of_table));
            let loose = loose_lines(page, left, rows.get(start..).unwrap_or_default());
            rows.extend(loose);
            left = left.saturating_sub(page.lines.len());
        }
        rows.retain(|row| !row.cells.is_empty());
        rows.sort_by_key(|row| (row.page, row.line));
        rows
    }

    /// A row for each line, whatever tables were seen in them.
    pub(crate) fn lines(self) -> Vec<Row<'d>> {
        let of_page = |page: &'d Page| page.lines.iter().enumerate().map(|line| Row::of_line(page, line));
        self.pages.iter().flat_map(of_page).filter(|row| !row.cells.is_empty()).collect()
    }

    /// A document of only the lines and rows whose page and line are kept.
    pub(crate) fn cut(self, keep: impl Fn(u32, usize) -> bool) -> Document {
        let page = |page: &Page| {
            let line = |(index, line): (usize, &Line)| {
                if keep(page.number, index) { line.clone() } else { Line::default() }
            };
            let mut lines: Vec<Line> = page.lines.iter().enumerate().map(line).collect();
            lines.truncate(lines.iter().rposition(|line| !line.spans.is_empty()).map_or(0, |last| last + 1));
            Page {
                lines,
                number: page.number,
                sheet: page.sheet.clone(),
                hidden: Vec::new(),
                unread: page.unread,
            }
        };
        let table = |table: &located::Table| {
            let rows = table.rows.iter().filter(|row| self.holds(row.page) && keep(row.page, row.line));
            let rows: Vec<_> = rows.cloned().collect();
            (!rows.is_empty()).then_some(located::Table {
                columns: table.columns,
                rows,
                ..located::Table::default()
            })
        };
        let tables = self.document.tables.iter().filter_map(table).collect();
        Document { pages: self.pages.iter().map(page).collect(), tables }
    }

    pub(crate) fn holds(self, page: u32) -> bool {
        self.pages
            .first()
            .zip(self.pages.last())
            .is_some_and(|(first, last)| (first.number..=last.number).contains(&page))
    }
}

/// Those of the page's first lines that are in none of these rows.
fn loose_lines<'d>(page: &'d Page, most: usize, tabled: &[Row]) -> Vec<Row<'d>> {
    let mut is_taken = vec![false; page.lines.len().min(most)];
    for row in tabled {
        let bottom =
            row.cells.iter().filter_map(|cell| area(cell.place)).map(|it| it.bottom).reduce(f32::max);
        let is_inside = |line: &Line| {
            let own = line.spans.first().and_then(|span| area(&span.place));
            own.zip(bottom).is_some_and(|(own, bottom)| own.top.midpoint(own.bottom) < bottom)
        };
        let wrapped = page.lines.iter().skip(row.line + 1).take_while(|line| is_inside(line)).count();
        is_taken.iter_mut().skip(row.line).take(wrapped + 1).for_each(|taken| *taken = true);
    }
    let lines = page.lines.iter().enumerate().zip(is_taken).filter(|(_, is_taken)| !is_taken);
    lines.map(|(line, _)| Row::of_line(page, line)).collect()
}

fn area(place: &Place) -> Option<located::Area> {
    if let Place::Page { area, .. } = place { Some(*area) } else { None }
}

impl<'d> Row<'d> {
    fn of_table((table, row): (usize, &'d located::Row)) -> Self {
        let cell = |cell: &'d located::Cell| Cell {
            text: &cell.text,
            breaks: &cell.breaks,
            place: &cell.place,
            grid: Some((table, cell.columns.clone())),
        };
        Self { page: row.page, line: row.line, cells: row.cells.iter().map(cell).collect() }
    }

    fn of_line(page: &Page, (line, Line { spans }): (usize, &'d Line)) -> Self {
        let cells =
            spans.iter().map(|span| Cell { text: &span.text, breaks: &[], place: &span.place, grid: None });
        Self { page: page.number, line, cells: cells.collect() }
    }

    pub(crate) fn text(&self) -> String {
        self.cells.iter().map(|cell| cell.text).collect::<Vec<_>>().join(" ")
    }
}

impl Cell<'_> {
    /// How far the two stand over each other. On a page, a gap between them counts as less than nothing.
    pub(crate) fn overlap(&self, other: &Self) -> Option<f32> {
        match (&self.grid, &other.grid) {
            (Some((table, own)), Some((same, theirs))) if table == same => {
                let shared = own.end.min(theirs.end).saturating_sub(own.start.max(theirs.start));
                (shared > 0).then_some(shared as f32)
            }
            _ => area(self.place)
                .zip(area(other.place))
                .map(|(a, b)| a.right.min(b.right) - a.left.max(b.left)),
        }
    }

    pub(crate) fn is_under(&self, other: &Self) -> bool {
        self.overlap(other) > Some(0.0)
    }

    /// A stretch of its text, cut where the cell's lines were joined.
    pub(crate) fn lines_of<'t>(&self, part: &'t str) -> Vec<&'t str> {
        let Some(start) = self.text.rfind(part) else { return vec![part] };
        let cuts = self.breaks.iter().filter_map(|at| at.checked_sub(start)).filter(|at| *at < part.len());
        let lines = once(0).chain(cuts.clone()).zip(cuts.chain([part.len()]));
        lines.filter_map(|(from, to)| part.get(from..to)).map(str::trim).filter(|it| !it.is_empty()).collect()
    }

    pub(crate) fn has_digit(&self) -> bool {
        self.text.contains(char::is_numeric)
    }
}
