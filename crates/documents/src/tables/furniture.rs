//! Running heads, running feet and page numbers: what the neighbouring pages print in the same place.

use crate::geometry::{Extent, pairs};
use crate::layout::{Line, Panel};

/// How many lines at each end of a page may be furniture.
const DEPTH: usize = 4;
/// The share of the page's height, at the top and at the bottom, in which only furniture stands.
const MARGIN: f64 = 0.085;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Body,
    /// The page before has it too. It may be a table's heading, but it is not a new title.
    Repeated,
    /// It is in no table.
    Margin,
}

/// The role of each line of each panel.
pub(crate) fn roles(panels: &[Panel]) -> Vec<Vec<Role>> {
    let ends: Vec<Vec<End>> = panels.iter().map(ends).collect();
    let mut all = Vec::with_capacity(panels.len());
    for (index, (panel, own)) in panels.iter().zip(&ends).enumerate() {
        let mut roles = vec![Role::Body; panel.lines.len()];
        // Left and right pages often differ, so look two pages away as well.
        let neighbours =
            [-1, -2, 1, 2].map(|step| (step, index.checked_add_signed(step).and_then(|at| ends.get(at))));
        for end in own {
            let others = neighbours
                .iter()
                .flat_map(|(step, ends)| ends.iter().copied().flatten().map(|end| (*step, end)));
            if let Some(role) = roles.get_mut(end.line) {
                *role = end.role(others);
            }
        }
        all.push(roles);
    }
    all
}

/// A line near the top or bottom of its page.
struct End {
    line: usize,
    baseline: f64,
    /// The text, cut where digits start and stop.
    parts: Vec<String>,
    is_in_margin: bool,
    /// It is the last line, and stands well clear of the one before.
    is_foot: bool,
    has_columns: bool,
}

fn ends(panel: &Panel) -> Vec<End> {
    let body = Extent::down(panel.bounds).widened(-MARGIN * panel.bounds.height());
    let count = panel.lines.len();
    let has_foot = pairs(&panel.lines)
        .last()
        .is_some_and(|(before, last)| last.baseline - before.baseline > 2.2 * last.size);
    let end = |(index, line): (usize, &Line)| {
        let characters: Vec<char> =
            line.spans.iter().flat_map(|span| span.text.chars().chain([' '])).collect();
        End {
            line: index,
            baseline: line.baseline,
            parts: characters
                .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
                .map(String::from_iter)
                .collect(),
            is_in_margin: !body.holds(line.baseline),
            is_foot: has_foot && index + 1 == count,
            has_columns: line.spans.len() > 1,
        }
    };
    panel
        .lines
        .iter()
        .enumerate()
        .filter(|(index, _)| *index < DEPTH || index + DEPTH >= count)
        .map(end)
        .collect()
}

impl End {
    fn role<'a>(&self, others: impl Iterator<Item = (isize, &'a Self)>) -> Role {
        let mut role = Role::Body;
        if self.is_foot && self.is_bare_number() {
            return Role::Margin;
        }
        for (step, other) in others {
            let is_level = (self.baseline - other.baseline).abs() < 3.0;
            let is_outside = (self.is_in_margin && is_level) || (self.is_foot && other.is_foot);
            if is_outside && self.is_numbered_like(other, step) {
                return Role::Margin;
            }
            let is_low = self.line >= DEPTH;
            let looks_back = step == -1 || (step == -2 && self.is_in_margin);
            if is_level && self.parts == other.parts && (looks_back || (is_low && is_outside)) {
                role = Role::Repeated;
                if is_outside && !self.has_columns {
                    return Role::Margin;
                }
            }
        }
        role
    }

    fn is_bare_number(&self) -> bool {
        let text = self.parts.concat();
        let number = text.trim_matches([' ', '-', '–', '—']);
        self.is_in_margin && number.len() <= 3 && number.parse::<u16>().is_ok()
    }

    /// The same text, but for a number that keeps step with the pages.
    fn is_numbered_like(&self, other: &Self, step: isize) -> bool {
        let mut changes = self.parts.iter().zip(&other.parts).filter(|(own, other)| own != other).peekable();
        let keeps_step = |(own, other): (&String, &String)| match (own.parse::<u16>(), other.parse::<u16>()) {
            (Ok(own), Ok(other)) => own < 1900 && [step, 2 * step].contains(&(other as isize - own as isize)),
            _ => false,
        };
        self.parts.len() == other.parts.len() && changes.peek().is_some() && changes.all(keeps_step)
    }
}
