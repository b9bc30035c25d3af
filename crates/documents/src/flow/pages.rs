//! The lines of a PDF as paragraphs.

use std::collections::HashMap;
use std::ops::Range;

use countersign_core::located::{Page, Place, Row};
use countersign_core::prose::{GridCell, Paragraph, Part, Prose};
use hayro_interpret::kurbo::Rect;

use super::{Break, Flow, ends_item, is_field, is_page_number, paragraph};
use crate::geometry::{Extent, pairs};
use crate::layout::{Line, Panel, Rule, Rules};
use crate::tables::furniture::{self, Role};
use crate::text::is_wide;
use crate::{Cause, tables};

/// The usual measures of a panel's text.
#[derive(Clone, Copy, Debug)]
struct Measures {
    /// The right edge, from the panel's left.
    right: f64,
    /// From one baseline to the next, in sizes of the type.
    leading: f64,
}

/// A line, and its box from the panel's left.
#[derive(Debug)]
struct Placed {
    text: String,
    area: Rect,
    size: f64,
    baseline: f64,
    panel: usize,
}

pub(crate) fn read(pages: &[Page], panels: Vec<Panel>) -> Result<Prose, Cause> {
    let (panels, asides): (Vec<Panel>, Vec<Panel>) = panels.into_iter().partition(|panel| !panel.is_aside);
    let measures = Measures::of(&panels);
    let mut flow = Flow::default();
    let mut table_count = 0;
    let mut previous: Option<Placed> = None;
    for (index, (panel, roles)) in panels.iter().zip(roles(&panels)).enumerate() {
        let mut tables = whole_tables(panel);
        let mut table_end = 0;
        for (position, (line, role)) in panel.lines.iter().zip(roles).enumerate() {
            if let Some((lines, rows)) = tables.remove(&position) {
                cells(rows, table_count).for_each(|cell| flow.whole(cell));
                (table_end, table_count, previous) = (lines.end, table_count + 1, None);
            }
            if position < table_end {
                continue;
            }
            let (text, area) = with_blanks(line, &panel.rules);
            let is_at_end = position == 0 || position + 1 == panel.lines.len();
            if role == Role::Margin || (is_at_end && is_page_number(&text)) {
                let part = if line.baseline < panel.bounds.center().y { Part::Header } else { Part::Footer };
                flow.margin(&text, panel.place(area), part);
                continue;
            }
            let own = area.with_origin((area.x0 - panel.bounds.x0, area.y0));
            let placed = Placed { text, area: own, size: line.size, baseline: line.baseline, panel: index };
            let before = previous.map_or(Break::Meant, |previous| measures.break_between(&previous, &placed));
            flow.line(&placed.text, panel.place(area), before);
            previous = Some(placed);
        }
    }
    for (panel, line) in asides.iter().flat_map(|panel| panel.lines.iter().map(move |line| (panel, line))) {
        let (text, area) = with_blanks(line, &panel.rules);
        flow.margin(&text, panel.place(area), Part::Header);
    }
    let mut paragraphs = flow.finish()?;
    add_hidden(&mut paragraphs, pages);
    let unread = pages.iter().filter_map(|page| Some((page.number, page.unread?))).collect();
    Ok(Prose { paragraphs, comments: Vec::new(), unread })
}

/// A running head is known by the page before it, so the first page's is known by the second's.
fn roles(panels: &[Panel]) -> Vec<Vec<Role>> {
    let mut roles = furniture::roles(panels);
    if let ([first, second, ..], [own, next, ..]) = (panels, roles.as_mut_slice()) {
        let is_same = |a: &Line, b: &Line| {
            (a.baseline - b.baseline).abs() < a.size
                && a.spans.iter().map(|it| &it.text).eq(b.spans.iter().map(|it| &it.text))
        };
        let heads = first.lines.iter().zip(&second.lines).zip(next.iter());
        let count = heads.take_while(|((a, b), role)| **role == Role::Margin && is_same(a, b)).count();
        own.iter_mut().take(count).for_each(|role| *role = Role::Margin);
    }
    roles
}

/// The ruled tables that hold all the text of their lines, by their first lines.
fn whole_tables(panel: &Panel) -> HashMap<usize, (Range<usize>, Vec<Row>)> {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    let is_whole = |(lines, rows): &(Range<usize>, Vec<Row>)| {
        let spans = panel.lines.get(lines.clone()).into_iter().flatten().flat_map(|line| &line.spans);
        let cells = rows.iter().flat_map(|row| &row.cells);
        spans.map(|span| letters(&span.text)).sum::<usize>()
            == cells.map(|cell| letters(&cell.text)).sum::<usize>()
    };
    tables::ruled_on(panel).into_iter().filter(is_whole).map(|table| (table.0.start, table)).collect()
}

fn cells(rows: Vec<Row>, table: u32) -> impl Iterator<Item = Paragraph> {
    let cells = rows
        .into_iter()
        .zip(0..)
        .flat_map(|(row, index)| row.cells.into_iter().map(move |cell| (index, cell)));
    cells.map(move |(row, cell)| Paragraph {
        cell: Some(GridCell { table, row, column: cell.columns.start as u32 }),
        ..paragraph(&cell.text, cell.place)
    })
}

/// A line's text and box, with underscores where a rule is drawn to write on.
fn with_blanks(line: &Line, rules: &Rules) -> (String, Rect) {
    let area = area_of(line);
    let is_blank = |rule: &&Rule| {
        (-0.1..0.35).contains(&((rule.at - line.baseline) / line.size))
            && rule.along.length() > line.size
            && rule.along.overlap(Extent::across(area).widened(3.0 * line.size)) > 0.0
            && line.spans.iter().all(|span| span.across().overlap(rule.along) < 0.5 * line.size)
    };
    let blanks = rules.level.iter().filter(is_blank).map(|rule| (rule.along, "____"));
    let mut pieces: Vec<_> =
        line.spans.iter().map(|span| (span.across(), span.text.as_str())).chain(blanks).collect();
    pieces.sort_by(|a, b| a.0.start.total_cmp(&b.0.start));
    let across = pieces.iter().fold(Extent::across(area), |all, piece| all.union(piece.0));
    let texts: Vec<&str> = pieces.iter().map(|piece| piece.1).collect();
    (texts.join(" "), Rect { x0: across.start, x1: across.end, ..area })
}

fn area_of(line: &Line) -> Rect {
    line.spans.iter().map(|span| span.area).reduce(|all, area| all.union(area)).unwrap_or_default()
}

/// Gives each page's hidden text to the last paragraph of the body that starts on or before that page.
fn add_hidden(paragraphs: &mut Vec<Paragraph>, pages: &[Page]) {
    for page in pages {
        let Some(first) = page.hidden.first() else { continue };
        let is_earlier = |it: &Paragraph| {
            it.part == Part::Body && matches!(it.place, Place::Page { page: on, .. } if on <= page.number)
        };
        let hidden = page.hidden.iter().map(|span| span.text.as_str()).collect::<Vec<_>>().join(" ");
        let at = paragraphs.partition_point(is_earlier);
        paragraphs.insert(at, Paragraph { hidden: vec![hidden], ..paragraph("", first.place.clone()) });
    }
}

impl Measures {
    fn of(panels: &[Panel]) -> Self {
        let quantile = |mut values: Vec<f64>, percent: usize| {
            values.sort_by(f64::total_cmp);
            values.get(values.len() * percent / 100).copied()
        };
        let rights =
            panels.iter().flat_map(|panel| panel.lines.iter().map(|line| area_of(line).x1 - panel.bounds.x0));
        let right = quantile(rights.collect(), 90).unwrap_or_default();
        let steps = panels.iter().flat_map(|panel| {
            let is_full = move |line: &Line| area_of(line).x1 - panel.bounds.x0 > 0.9 * right;
            pairs(&panel.lines)
                .filter(move |(line, _)| is_full(line))
                .map(|(line, next)| (next.baseline - line.baseline) / next.size)
        });
        Self { right, leading: quantile(steps.collect(), 40).unwrap_or(1.2) }
    }

    fn break_between(&self, previous: &Placed, line: &Placed) -> Break {
        let word = line.text.split(|c: char| c == ' ' || is_wide(c)).next().unwrap_or_default();
        let word_width = (0.6 * word.chars().count() as f64 + 2.5) * line.size;
        let had_room = previous.area.x1 + word_width < self.right;
        let is_spaced = line.panel == previous.panel
            && line.baseline - previous.baseline > 1.3 * self.leading * line.size;
        let is_set_apart = line.panel != previous.panel || line.area.x0 > previous.area.x0 + line.size;
        let is_resized = (line.size - previous.size).abs() > 0.15 * line.size;
        // A Chinese line that stays at the indent of the one before starts a paragraph as that one did.
        let is_level = previous.text.ends_with(is_wide) && line.area.x0 > previous.area.x0 - line.size;
        if is_resized || (previous.text.ends_with('_') && is_field(&line.text)) {
            Break::Meant
        } else if had_room || is_spaced || ((is_set_apart || is_level) && ends_item(&previous.text)) {
            Break::Unclear
        } else {
            Break::Wrapped
        }
    }
}
