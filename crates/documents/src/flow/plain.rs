//! Text and Markdown. Each paragraph is a stretch of the file, so only its white space differs from what is there.

use std::collections::HashMap;

use countersign_core::located::Place;
use countersign_core::prose::{GridCell, Paragraph, Part, Prose};

use super::{Break, Flow, LONG_LINE, ends_item, is_field, is_page_number, paragraph, without_digits};
use crate::marker::{AnnexName, Marker};
use crate::text::{is_wide, width};
use crate::{Cause, Limit, decoding};

/// No one wraps lines at more columns than this.
const WIDEST_MARGIN: usize = 140;
/// This many empty lines stand for the end of a page.
const PAGE_GAP: usize = 3;
/// A line that stands at the end of this many pages is a running foot.
const REPEATS: usize = 3;

/// A line that is not empty.
#[derive(Debug)]
struct Line<'t> {
    text: &'t str,
    number: u32,
    /// The empty lines before it.
    gap: usize,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Prose, Cause> {
    decoding::refuse_markup(bytes)?;
    let text = decoding::decode(bytes)?;
    let lines = lines_of(&text)?;
    let furniture = furniture(&lines);
    let margin = margin(&lines);
    let mut flow = Flow::default();
    let mut markdown = Markdown::default();
    let mut previous: Option<&Line<'_>> = None;
    for (index, (line, is_furniture)) in lines.iter().zip(furniture).enumerate() {
        let place = Place::Line(line.number);
        if is_furniture {
            flow.margin(line.text, place, Part::Footer);
            previous = None;
        } else if let Some(blocks) = markdown.blocks(line, lines.get(index + 1).filter(|next| next.gap == 0))
        {
            blocks.into_iter().for_each(|block| flow.whole(block));
            previous = None;
        } else {
            flow.line(
                line.text,
                place,
                previous.map_or(Break::Meant, |previous| break_between(previous, line, margin)),
            );
            previous = Some(line);
        }
    }
    Ok(Prose { paragraphs: flow.finish()?, ..Prose::default() })
}

fn lines_of(text: &str) -> Result<Vec<Line<'_>>, Cause> {
    let mut lines = Vec::new();
    let mut gap = 0;
    for (text, number) in text.trim_end_matches('\u{1A}').lines().zip(1..) {
        gap += if text.contains('\u{C}') { PAGE_GAP } else { 0 };
        if text.trim().is_empty() {
            gap += 1;
        } else {
            lines.push(Line { text: text.trim_end(), number, gap: std::mem::take(&mut gap) });
            Limit::Paragraphs.check(lines.len())?;
        }
    }
    Ok(lines)
}

/// Which lines are page numbers and running heads or feet.
fn furniture(lines: &[Line<'_>]) -> Vec<bool> {
    let gap = |index: usize| lines.get(index).map_or(PAGE_GAP, |line| line.gap);
    let at_page_end = |index: usize| gap(index).max(gap(index + 1)) >= PAGE_GAP;
    let could_run = |&(index, line): &(usize, &Line<'_>)| {
        at_page_end(index)
            && line.text.len() < 400
            && Marker::at(line.text).is_none()
            && AnnexName::at(line.text).is_none()
    };
    let mut counts = HashMap::<String, usize>::new();
    for (_, line) in lines.iter().enumerate().filter(could_run) {
        *counts.entry(without_digits(line.text)).or_default() += 1;
    }
    let is_furniture = |(index, line): (usize, &Line<'_>)| {
        // A bare number between single empty lines may be a cell of a flattened table.
        let is_bare = line.text.trim().chars().all(char::is_alphanumeric);
        let is_numbered = (at_page_end(index) || !is_bare) && line.gap > 0 && is_page_number(line.text);
        let is_repeated = || counts.get(&without_digits(line.text)).is_some_and(|count| *count >= REPEATS);
        is_numbered || (could_run(&(index, line)) && line.text.contains(char::is_alphabetic) && is_repeated())
    };
    lines.iter().enumerate().map(is_furniture).collect()
}

/// The column at which the file's lines are wrapped, if they are: many reach it, and stop in mid-sentence.
fn margin(lines: &[Line<'_>]) -> Option<usize> {
    let mut widths: Vec<usize> = lines.iter().map(|line| width(line.text)).collect();
    widths.sort_unstable();
    let margin =
        *widths.get(widths.len() * 9 / 10).filter(|it| (LONG_LINE * 2 / 3..=WIDEST_MARGIN).contains(it))?;
    let full =
        || lines.iter().zip(lines.iter().skip(1)).filter(|(line, _)| width(line.text) * 100 >= margin * 85);
    let runs_on = |(line, next): &(&Line<'_>, &Line<'_>)| {
        next.gap == 0 && !ends_item(line.text) && Marker::at(next.text).is_none() && !is_field(next.text)
    };
    (full().filter(runs_on).count() * 3 > full().count().max(3)).then_some(margin)
}

fn break_between(previous: &Line<'_>, line: &Line<'_>, margin: Option<usize>) -> Break {
    let Some(margin) = margin.filter(|_| line.gap == 0) else { return Break::Unclear };
    let indent = |line: &Line<'_>| width(line.text) - width(line.text.trim_start());
    let word = line.text.trim_start().split(|c: char| c == ' ' || is_wide(c)).next().unwrap_or_default();
    let had_room = (width(previous.text) + 1 + width(word)) * 100 < margin * 88;
    let is_new =
        ends_item(previous.text) && (indent(line) > indent(previous) || previous.text.ends_with(is_wide));
    if had_room || is_new { Break::Unclear } else { Break::Wrapped }
}

/// The marks of Markdown that give a text its structure. Those within a line stay as they are written.
#[derive(Debug, Default)]
struct Markdown {
    is_in_code: bool,
    /// The line is the rule under a heading or under the head of a table.
    is_at_rule: bool,
    tables: u32,
    /// The next row, within a table.
    row: Option<u32>,
}

impl Markdown {
    /// The heading, cells or code that a line gives. `None` for a line of running text.
    fn blocks(&mut self, line: &Line<'_>, next: Option<&Line<'_>>) -> Option<Vec<Paragraph>> {
        let (text, below) = (line.text.trim(), next.map_or("", |next| next.text.trim()));
        let block = |text: &str| paragraph(text, Place::Line(line.number));
        let is_fence = text.starts_with("```") && text.matches("```").count() == 1;
        self.is_in_code ^= is_fence;
        if is_fence || std::mem::take(&mut self.is_at_rule) {
            return Some(Vec::new());
        } else if self.is_in_code {
            return Some(vec![block(text)]);
        }
        let is_made_of = |marks: &str| below.len() >= 3 && below.chars().all(|c| marks.contains(c));
        self.row.take_if(|_| line.gap > 0 || !text.contains('|'));
        if self.row.is_none()
            && text.contains('|')
            && below.contains('|')
            && below.contains('-')
            && is_made_of("|-: ")
        {
            (self.row, self.is_at_rule, self.tables) = (Some(0), true, self.tables + 1);
        }
        if let Some(row) = self.row {
            self.row = Some(row + 1);
            let cell = |(text, column)| Paragraph {
                cell: Some(GridCell { table: self.tables - 1, row, column }),
                ..block(text)
            };
            return Some(text.strip_prefix('|').unwrap_or(text).split('|').zip(0..).map(cell).collect());
        }
        let title = text.trim_start_matches('#');
        let level = text.len() - title.len();
        if (1..=6).contains(&level) && title.starts_with(' ') {
            return Some(vec![Paragraph {
                heading: Some(level as u8),
                ..block(title.trim_end_matches('#'))
            }]);
        }
        let stands_alone = (line.gap > 0 || line.number == 1) && width(text) < 2 * LONG_LINE;
        let level = [("=", 1), ("-", 2)].into_iter().find(|(mark, _)| stands_alone && is_made_of(mark))?.1;
        self.is_at_rule = true;
        Some(vec![Paragraph { heading: Some(level), ..block(text) }])
    }
}
