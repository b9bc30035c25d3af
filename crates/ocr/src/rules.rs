//! Ruling lines: thin, even, unbroken, and with clear paper beside them.

use std::ops::Range;

use crate::ink::Ink;
use crate::plane::{Plane, Region, quantile, runs};

/// The darkness that a hairline has in all, over the two rows that it may fall between.
const FAINTEST: i32 = 36;
/// A page with more pieces of line in one direction is a drawing.
const MOST_PIECES: usize = 10_000;

/// Each is two pixels thick. A thicker line is several, side by side.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub level: Vec<Region>,
    pub plumb: Vec<Region>,
}

impl Rules {
    pub(crate) fn find(ink: &Ink, letter: i32) -> Self {
        let floor = FAINTEST.max(3 * ink.noise);
        let level = pieces(&ink.darkness, floor, 3 * letter, letter);
        let plumb = pieces(&ink.darkness.transposed(), floor, 3 * letter / 2, letter);
        // The stem of a large letter is as long as the side of a cell, but no line ends there.
        let is_rule = |piece: &Region| {
            let ends =
                [piece.y.start, piece.y.end].map(|y| Region { x: piece.x.clone(), y: y..y }.grown(3, 4));
            piece.height() > 8 * letter || ends.iter().all(|end| level.iter().any(|bar| bar.meets(end)))
        };
        Self { plumb: plumb.into_iter().map(Region::transposed).filter(is_rule).collect(), level }
    }

    /// Drops what runs through the middle of a line of text for much of its length.
    pub(crate) fn without_text(&mut self, cores: &[Region]) {
        self.level.retain(|rule| {
            let inside = cores.iter().filter(|core| core.grown(0, -core.height() / 4).meets(rule));
            3 * inside.map(|core| core.x.end.min(rule.x.end) - core.x.start.max(rule.x.start)).sum::<i32>()
                < 2 * rule.width()
        });
        self.plumb.retain(|rule| {
            !cores.iter().any(|core| core.meets(rule) && 2 * rule.height() < 5 * core.height())
        });
    }

    pub(crate) fn erase(&self, marks: &mut Plane) {
        self.level.iter().for_each(|rule| marks.fill(&rule.grown(1, 0), 0));
        self.plumb.iter().for_each(|rule| marks.fill(&rule.grown(0, 1), 0));
    }
}

fn pieces(darkness: &Plane, floor: i32, shortest: i32, letter: i32) -> Vec<Region> {
    let all = 0..darkness.width;
    let in_row = |y: i32| {
        let pairs = darkness.row(y, &all).iter().zip(darkness.row(y + 1, &all));
        let pairs: Vec<i32> = pairs.map(|(upper, lower)| i32::from(*upper) + i32::from(*lower)).collect();
        let part = |x: Range<i32>| pairs.get(x.start.max(0) as usize..x.end as usize).unwrap_or_default();
        let mut found = runs(all.clone(), 0, |x| part(x - 1..x + 2).iter().sum::<i32>() > 3 * floor);
        found.retain(|x| {
            let level = |thousandths| quantile(part(x.clone()).iter().copied(), thousandths);
            let sum = |y| darkness.row(y, x).iter().map(|pixel| u32::from(*pixel)).sum::<u32>();
            // A line of very small print is as solid as a thick rule, but never as even.
            let least_percent =
                || if 5 * (sum(y - 1) + sum(y + 2)) < 3 * (sum(y) + sum(y + 1)) { 45 } else { 72 };
            x.end - x.start >= shortest
                && 100 * level(100) > least_percent() * level(500)
                && is_clear(darkness, x, y, letter)
        });
        found.into_iter().map(move |x| Region { x, y: y..y + 2 })
    };
    let pieces: Vec<Region> = (0..darkness.height - 1).flat_map(in_row).take(MOST_PIECES).collect();
    if pieces.len() < MOST_PIECES { pieces } else { Vec::new() }
}

/// The feet of bold letters make a line too, but the letters stand on it.
fn is_clear(darkness: &Plane, x: &Range<i32>, y: i32, letter: i32) -> bool {
    let sum = |y| darkness.row(y, x).iter().map(|pixel| u32::from(*pixel)).sum::<u32>();
    let distances = 1..=(letter / 4).max(3);
    let above = distances.clone().map(|distance| sum(y - distance)).min();
    let below = distances.map(|distance| sum(y + 1 + distance)).min();
    above.max(below).is_some_and(|beside| 7 * beside < sum(y) + sum(y + 1))
}
