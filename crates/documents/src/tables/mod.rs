//! Finds tables among the lines of a PDF: first within ruled grids, then by alignment, then across pages.

mod blocks;
mod columns;
mod continuation;
pub(crate) mod furniture;
mod grid;
mod headings;
mod ruled;
mod shape;
mod strip;
mod unruled;
mod wrap;

use std::ops::Range;

use countersign_core::located::{self, Table};
use hayro_interpret::kurbo::Rect;

use self::furniture::Role;
use self::strip::Strip;
use crate::geometry::Extent;
use crate::layout::{Panel, Span};
use crate::text;

/// The part of a table that is on one panel.
#[derive(Debug)]
struct Fragment {
    columns: Vec<Extent>,
    rows: Vec<Row>,
    /// The lines of the panel that it takes up.
    lines: Range<usize>,
    /// None for an unruled table.
    frame: Option<Frame>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    is_open_above: bool,
    is_open_below: bool,
}

#[derive(Debug)]
struct Row {
    line: usize,
    cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
struct Cell {
    columns: Range<usize>,
    text: String,
    breaks: Vec<usize>,
    area: Rect,
    /// The box of its last line.
    tail: Rect,
}

impl Cell {
    fn new(columns: Range<usize>, span: &Span) -> Self {
        Self { columns, text: span.text.clone(), breaks: Vec::new(), area: span.area, tail: span.area }
    }

    /// Adds text that follows, beside or below.
    fn extend(&mut self, more: &Self) {
        let is_beside = Extent::down(self.tail).holds(more.area.center().y);
        self.breaks.extend((!is_beside).then_some(self.text.len()));
        // Some formats set a minus at the far left of its cell.
        let is_minus = is_beside && self.text == "-" && text::is_number(&more.text);
        if is_minus
            || (is_beside && self.text.ends_with(text::is_wide) && more.text.starts_with(text::is_digit))
        {
            self.text.push(' ');
            self.text.push_str(&more.text);
        } else {
            text::append(&mut self.text, &more.text);
        }
        self.tail = if is_beside { self.tail.union(more.tail) } else { more.tail };
        self.area = self.area.union(more.area);
    }
}

impl Row {
    /// Puts a cell in its place. Text that is there already and the new text become one cell.
    fn add(&mut self, cell: Cell) {
        let at = self.cells.partition_point(|other| other.columns.end <= cell.columns.start);
        match self.cells.get_mut(at) {
            Some(other) if other.columns.start < cell.columns.end => other.extend(&cell),
            _ => self.cells.insert(at, cell),
        }
    }

    fn has_amount(&self) -> bool {
        self.cells.iter().any(|cell| cell.columns.start > 0 && text::is_amount(&cell.text))
    }

    fn locate(self, panel: &Panel) -> located::Row {
        let locate = |cell: Cell| located::Cell {
            columns: cell.columns,
            text: cell.text,
            breaks: cell.breaks,
            place: panel.place(cell.area),
        };
        located::Row {
            page: panel.page,
            line: panel.first_line + self.line,
            cells: self.cells.into_iter().map(locate).collect(),
        }
    }
}

pub(crate) fn find(panels: Vec<Panel>) -> Vec<Table> {
    let (asides, panels): (Vec<Panel>, Vec<Panel>) = panels.into_iter().partition(|panel| panel.is_aside);
    let roles = furniture::roles(&panels);
    let mut tables = continuation::join(panels.iter().zip(roles).map(|(panel, roles)| survey(panel, roles)));
    for aside in &asides {
        tables.extend(continuation::join([survey(aside, vec![Role::Body; aside.lines.len()])].into_iter()));
    }
    tables.sort_by_key(|table| table.rows.first().map(|row| (row.page, row.line)));
    tables
}

/// The ruled tables of one panel, each with the lines that it takes up.
pub(crate) fn ruled_on(panel: &Panel) -> Vec<(Range<usize>, Vec<located::Row>)> {
    let locate = |it: Fragment| (it.lines, it.rows.into_iter().map(|row| row.locate(panel)).collect());
    ruled_fragments(panel, &Strip::all(panel)).into_iter().map(locate).collect()
}

fn ruled_fragments(panel: &Panel, strips: &[Strip<'_>]) -> Vec<Fragment> {
    let grids = grid::find(&panel.rules);
    grids.iter().filter_map(|grid| ruled::read(grid, &grids, strips, &panel.rules)).collect()
}

/// What one panel holds.
struct Survey<'a> {
    panel: &'a Panel,
    fragments: Vec<Fragment>,
    /// The lines that are the page's own words. One of them between two fragments may part them.
    body: Vec<usize>,
}

fn survey(panel: &Panel, roles: Vec<Role>) -> Survey<'_> {
    let strips = Strip::all(panel);
    let mut found = ruled_fragments(panel, &strips);
    let strips: Vec<Strip<'_>> = (strips.into_iter())
        .filter(|strip| roles.get(strip.line) != Some(&Role::Margin))
        .filter_map(|strip| strip.without_tabs(panel))
        .collect();
    let is_ruled = |strip: &Strip<'_>| found.iter().any(|fragment| fragment.lines.contains(&strip.line));
    let unruled: Vec<Fragment> = strips
        .split(is_ruled)
        .flat_map(blocks::find)
        .filter_map(|block| unruled::read(&block, &panel.rules))
        .collect();
    found.extend(unruled);
    found.sort_by_key(|fragment| fragment.lines.start);
    let body =
        strips.iter().map(|strip| strip.line).filter(|line| roles.get(*line) == Some(&Role::Body)).collect();
    Survey { panel, fragments: found, body }
}
