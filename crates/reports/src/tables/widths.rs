//! How wide columns are, and how many lines a text needs. The unit is the width of a digit.

use unicode_width::UnicodeWidthStr;

use super::{Kind, Line};
use crate::cell::{Cell, Content};

const NARROWEST: usize = 6;
/// A longer text wraps.
const WIDEST_TEXT: usize = 56;
/// A longer heading wraps, unless its column is wide anyway.
const WIDEST_HEADING: usize = 20;
const MARGIN: usize = 2;
const FILTER_BUTTON: usize = 2;

pub(super) fn of_columns(lines: &[Line]) -> Vec<usize> {
    let mut widths = Vec::new();
    for line in lines.iter().filter(|line| !line.kind.is_caption()) {
        widths.resize(widths.len().max(line.cells.len()), NARROWEST);
        for (width, cell) in widths.iter_mut().zip(&line.cells) {
            *width = needed(cell, line.kind).max(*width);
        }
    }
    if widths.is_empty() { vec![2 * WIDEST_TEXT] } else { widths }
}

fn needed(cell: &Cell, kind: Kind) -> usize {
    let longest = cell.content.text().lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
    // Capitals and bold type are wider than digits, and a number that does not fit shows as ####.
    let width = longest + longest / 10 + 2 * usize::from(cell.look.indent);
    MARGIN
        + match (kind, &cell.content) {
            (Kind::Heading, _) => width.min(WIDEST_HEADING) + FILTER_BUTTON,
            (_, Content::Text(_)) => width.min(WIDEST_TEXT),
            _ => width,
        }
}

pub(super) fn lines_needed(text: &str, width: usize) -> usize {
    text.lines().map(|line| (line.width() * 11 / 10).div_ceil(width.max(1)).max(1)).sum::<usize>().max(1)
}
