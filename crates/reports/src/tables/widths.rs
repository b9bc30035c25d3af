//! How wide columns are, in digits, and how tall rows are.

use unicode_width::UnicodeWidthStr;

use super::{Kind, Line};
use crate::cell::{Cell, Content};

const NARROWEST: usize = 6;
/// A longer text wraps: at the first of these that lets the sheet fit a screen, or else at the last.
const WIDEST_TEXT: [usize; 4] = [56, 44, 36, 30];
const SCREEN: usize = 220;
/// A longer heading wraps, unless its column is wide anyway.
const WIDEST_HEADING: usize = 20;
/// Excel allows no more points.
const TALLEST: usize = 409;
const MARGIN: usize = 2;
const FILTER_BUTTON: usize = 2;

pub(super) fn of_columns(lines: &[Line]) -> Vec<usize> {
    let mut chosen = Vec::new();
    for widest in WIDEST_TEXT {
        chosen = wrapping_at(widest, lines);
        if chosen.iter().sum::<usize>() <= SCREEN {
            break;
        }
    }
    chosen
}

fn wrapping_at(widest: usize, lines: &[Line]) -> Vec<usize> {
    let mut widths = Vec::new();
    for line in lines.iter().filter(|line| !line.kind.is_caption()) {
        widths.resize(widths.len().max(line.cells.len()), NARROWEST);
        for (width, cell) in widths.iter_mut().zip(&line.cells) {
            *width = needed(cell, line.kind, widest).max(*width);
        }
    }
    if widths.is_empty() { vec![2 * widest] } else { widths }
}

fn needed(cell: &Cell, kind: Kind, widest: usize) -> usize {
    let longest = cell.content.text().lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
    // Capitals and bold type are wider than digits, and a number that does not fit shows as ####.
    let width = longest + longest / 10 + 2 * usize::from(cell.look.indent);
    MARGIN
        + match (kind, &cell.content) {
            (Kind::Heading, _) => width.min(WIDEST_HEADING) + FILTER_BUTTON,
            (_, Content::Text(_)) => width.min(widest),
            _ => width,
        }
}

/// In points, if it needs more than one line. Programs differ in whether they fit a row to its text, and none
/// fits it to merged cells.
pub(super) fn height(line: &Line, widths: &[usize]) -> Option<usize> {
    let across = || widths.iter().sum::<usize>();
    let lines = |(cell, width): (&Cell, &usize)| {
        let width = match line.kind {
            Kind::Title => across() * 2 / 3,
            Kind::Note => across(),
            _ => width.saturating_sub(MARGIN + 2 * usize::from(cell.look.indent)),
        };
        cell.content
            .text()
            .lines()
            .map(|it| (it.width() * 11 / 10).div_ceil(width.max(1)).max(1))
            .sum::<usize>()
    };
    let (lines, points) =
        (line.cells.iter().zip(widths).map(lines).max()?, if line.kind == Kind::Title { 22 } else { 14 });
    (lines > 1 || line.kind == Kind::Title).then(|| (lines * points + 4).min(TALLEST))
}
