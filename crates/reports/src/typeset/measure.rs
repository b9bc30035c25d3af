//! Where lines break, and how wide columns are.

use unicode_width::UnicodeWidthChar;

use super::look::TEXT_WIDTH;
use super::{Paragraph, Style, Table};

/// A word may be broken rather than make its column wider than this.
const WIDEST_WORD: f32 = 110.0;
/// A figure's column is kept from wrapping up to this width, as is any short text.
const WIDEST_FIGURE: f32 = 110.0;
const WIDEST_LABEL: f32 = 72.0;
/// A long text gets no more than its share, however long it is.
const WIDEST_WISH: f32 = 330.0;
const WIDEST_GAP: f32 = 24.0;
/// Word's fonts are not quite those that were measured.
const SLACK: f32 = 1.5;

const NEVER_FIRST: &str = "，。、；：？！）】》」』”’…％,.;:?!)]%";
const NEVER_LAST: &str = "（【《「『“‘([";

/// The width of a character, in ems, by whether it is bold.
pub(super) type Metrics<'m> = &'m dyn Fn(char, bool) -> f32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Letter<'p> {
    pub c: char,
    pub width: f32,
    pub style: &'p Style,
}

pub(super) fn letters<'p>(paragraph: &'p Paragraph, metrics: Metrics) -> Vec<Letter<'p>> {
    let look = paragraph.role.look();
    let all = paragraph.runs.iter().flat_map(|run| run.text.chars().map(|c| (c, &run.style)));
    all.map(|(c, style)| Letter {
        c,
        style,
        width: look.size_of(style) * metrics(c, look.bold || style.bold),
    })
    .collect()
}

pub(super) fn width(letters: &[Letter]) -> f32 {
    letters.iter().map(|letter| letter.width).sum()
}

fn trimmed<'l, 'p>(mut letters: &'l [Letter<'p>]) -> &'l [Letter<'p>] {
    while let [rest @ .., Letter { c: ' ' | '\n', .. }] = letters {
        letters = rest;
    }
    letters
}

/// A line may break after a space, and beside a Chinese character unless that would strand punctuation.
fn words<'l, 'p>(letters: &'l [Letter<'p>]) -> impl Iterator<Item = &'l [Letter<'p>]> {
    let is_wide = |c: char| c.width() == Some(2);
    letters.chunk_by(move |Letter { c: a, .. }, Letter { c: b, .. }| {
        let may_break = *a == ' '
            || (is_wide(*a) || is_wide(*b)) && !NEVER_FIRST.contains(*b) && !NEVER_LAST.contains(*a);
        *a != '\n' && (*b == ' ' || !may_break)
    })
}

pub(super) fn lines<'p>(letters: &[Letter<'p>], room: f32) -> Vec<Vec<Letter<'p>>> {
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::new(), 0.0);
    let mut end = |line: &mut Vec<Letter<'p>>| lines.push(trimmed(&std::mem::take(line)).to_vec());
    for word in words(letters) {
        // A word that no line could hold goes letter by letter.
        let size = if width(trimmed(word)) > room { 1 } else { word.len() };
        for part in word.chunks(size) {
            if !line.is_empty() && !trimmed(part).is_empty() && used + width(trimmed(part)) > room {
                end(&mut line);
                used = 0.0;
            }
            line.extend_from_slice(part);
            used += width(part);
        }
        if word.last().is_some_and(|letter| letter.c == '\n') {
            end(&mut line);
            used = 0.0;
        }
    }
    if !line.is_empty() {
        end(&mut line);
    }
    lines
}

/// Each column gets what it must have, and the rest is shared by how much more each could use.
pub(super) fn columns(table: &Table, metrics: Metrics) -> Vec<f32> {
    let padding = 2.0 * table.frame.padding().0 + SLACK;
    let mut needs = vec![(padding, padding); table.figures.len()];
    for row in table.all_rows() {
        for ((cell, (least, most)), is_figure) in row.iter().zip(&mut needs).zip(&table.figures) {
            for paragraph in cell {
                let (letters, around) = (letters(paragraph, metrics), padding + paragraph.role.look().indent);
                let whole = width(&letters);
                let word = words(&letters).map(|word| width(trimmed(word))).fold(0.0, f32::max);
                let unbroken = whole.min(if *is_figure { WIDEST_FIGURE } else { WIDEST_LABEL });
                *least = least.max(around + word.min(WIDEST_WORD).max(unbroken));
                *most = most.max(around + whole.min(WIDEST_WISH));
            }
        }
    }
    let (least, most) = needs.iter().fold((0.0, 0.0), |sums, need| (sums.0 + need.0, sums.1 + need.1));
    if least >= TEXT_WIDTH {
        return needs.iter().map(|need| need.0 * TEXT_WIDTH / least).collect();
    } else if most > TEXT_WIDTH {
        return needs
            .iter()
            .map(|need| need.0 + (need.1 - need.0) * (TEXT_WIDTH - least) / (most - least))
            .collect();
    }
    // There is room to spare. Figures take little of it, so that they stay near each other.
    let (spare, texts) = (TEXT_WIDTH - most, table.figures.iter().filter(|figure| !**figure).count() as f32);
    let even = spare / needs.len() as f32;
    let for_figure = if texts == 0.0 { even } else { even.min(WIDEST_GAP) };
    let for_text = (spare - for_figure * (needs.len() as f32 - texts)) / texts.max(1.0);
    let share =
        |(need, is_figure): (&(f32, f32), &bool)| need.1 + if *is_figure { for_figure } else { for_text };
    needs.iter().zip(&table.figures).map(share).collect()
}

/// Helvetica's widths in thousandths of an em, from the space to the tilde. Arial has the same.
const REGULAR: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
    556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278,
    500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469,
    556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500,
    278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const BOLD: [u16; 95] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
    556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778, 722, 278,
    556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584,
    556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556,
    333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];

/// Exact for ASCII and Chinese, and near enough for the rest.
pub(super) fn helvetica(c: char, bold: bool) -> f32 {
    let widths = if bold { &BOLD } else { &REGULAR };
    let thousandths = match c {
        ' '..='~' => widths.get(c as usize - ' ' as usize).copied().unwrap_or_default(),
        '·' | '‘' | '’' | '\u{a0}' => 278,
        '•' | '“' | '”' => 350,
        '—' | '…' => 1000,
        _ if c.width() == Some(2) => 1000,
        _ if c.is_uppercase() => 722,
        _ => 584,
    };
    f32::from(thousandths) / 1000.0
}
