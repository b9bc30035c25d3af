//! Cuts the ink into phrases: pieces of one line, with no rule or column gap in them.
//!
//! The detector says where a line is, and the ink says where it ends. The detector alone runs neighbouring cells
//! together, and passes over a minus sign, a dash or a lone digit.

use std::ops::Range;

use crate::blobs;
use crate::page::Page;
use crate::plane::{Plane, Region, quantile, runs};

#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    /// The box of its ink.
    pub region: Region,
    /// The rows of the line that it is in, which a short or flat phrase does not fill.
    pub band: Range<i32>,
    /// It is light on a dark ground.
    pub is_reversed: bool,
}

impl Phrase {
    fn alone(region: Region) -> Self {
        Self { band: region.y.clone(), region, is_reversed: false }
    }

    pub(crate) fn line_height(&self) -> i32 {
        self.band.end - self.band.start
    }

    pub(crate) fn is_flat(&self, line_height: i32) -> bool {
        10 * self.region.height() <= (3 * line_height).max(40)
            && 2 * self.region.width() > 3 * self.region.height()
    }
}

/// The phrases around the detector's cores, and then what else there is.
pub(crate) fn around(cores: &[Region], page: &Page) -> (Vec<Phrase>, Vec<Phrase>) {
    let mut left = page.marks.clone();
    let mut cores: Vec<&Region> = cores.iter().filter(|core| 2 * core.height() < 5 * core.width()).collect();
    // A long line knows its rows best.
    cores.sort_by_key(|core| -core.width());
    let (mut phrases, mut inkless) = (Vec::new(), Vec::new());
    for core in cores {
        let margin = (8 * core.width() * core.height() / (10 * (core.width() + core.height())).max(1)).max(3);
        let is_reversed = is_reversed(&page.shades(&core.grown(margin, margin)));
        let whole = Phrase { is_reversed, ..Phrase::alone(core.grown(margin, 2 * margin / 3)) };
        let found = if is_reversed {
            vec![whole]
        } else if 20 * page.marks.count(core) < (core.width() * core.height()) as usize {
            inkless.push(whole);
            continue;
        } else {
            in_line(core, margin, &left, page)
        };
        found.iter().for_each(|phrase| left.fill(&phrase.region, 0));
        phrases.extend(found);
    }
    // Very faint print, or a rule or bare paper that the detector took for print.
    inkless.retain(|it| {
        is_marked(&page.shades(&it.region))
            && !phrases.iter().any(|other| other.region.meets(&it.region))
            && !page.rules.level.iter().any(|rule| rule.meets(&it.region))
    });
    inkless.iter().for_each(|phrase| left.fill(&phrase.region, 0));
    phrases.extend(inkless);
    let (mut phrases, strays) = rejoin(phrases, by_ink(&left, page.letter));
    // Digits alone are less tall than their line, and would be read as if they were larger.
    let usual = quantile(phrases.iter().map(Phrase::line_height), 600);
    for phrase in &mut phrases {
        let lack = usual - phrase.line_height();
        if lack > 0 && 3 * lack <= usual {
            phrase.band = phrase.band.start - lack / 4..phrase.band.end + (lack - lack / 4) * 3 / 4;
        }
    }
    (phrases, strays)
}

/// Puts together a phrase that was sliced along its length, as when the detector follows the rule under it.
fn rejoin(detected: Vec<Phrase>, mut strays: Vec<Phrase>) -> (Vec<Phrase>, Vec<Phrase>) {
    let usual = quantile(detected.iter().map(Phrase::line_height), 600);
    let take_in = |whole: &mut [Phrase], slice: &Phrase| {
        whole.iter_mut().any(|phrase| {
            let both = phrase.region.union(&slice.region);
            let is_slice = phrase.region.meets(&slice.region.grown(0, 1))
                && 4 * both.height() <= 5 * usual
                && both.width() <= phrase.region.width().max(slice.region.width()) + usual
                && slice.region.width() <= 2 * phrase.region.width();
            if is_slice {
                *phrase = Phrase { is_reversed: phrase.is_reversed, ..Phrase::alone(both) };
            }
            is_slice
        })
    };
    let mut whole = Vec::new();
    for phrase in detected {
        if !take_in(&mut whole, &phrase) {
            whole.push(phrase);
        }
    }
    strays.retain(|stray| !take_in(&mut whole, stray));
    (whole, strays)
}

/// Phrases as the ink alone gives them, which is quick, and right for print that stands clear.
pub(crate) fn by_ink(marks: &Plane, letter: i32) -> Vec<Phrase> {
    let mut regions = Vec::<Region>::new();
    for blob in blobs::find(marks, 0, 3 * letter / 2) {
        // Dots, accents and the upper parts of ideographs.
        let near = blob.region.grown(0, 1);
        let is_part =
            |above: &&mut Region| above.meets(&near) && above.height().min(near.height()) < letter / 2;
        match regions.iter_mut().rev().take(32).find(is_part) {
            Some(above) => *above = above.union(&blob.region),
            None => regions.push(blob.region),
        }
    }
    regions.into_iter().map(Phrase::alone).collect()
}

/// Text covers less than its ground does, so the ground is the usual shade.
fn is_reversed(shades: &[u8]) -> bool {
    let [dark, usual, light] = [50, 500, 950].map(|at| i32::from(quantile(shades.iter().copied(), at)));
    usual < 150 && light - usual > 2 * (usual - dark) + 30
}

/// Grain strays as far to the light as to the dark. Print, however faint, goes one way.
fn is_marked(shades: &[u8]) -> bool {
    let [dark, usual, light] = [80, 500, 920].map(|at| i32::from(quantile(shades.iter().copied(), at)));
    2 * (usual - dark) > 3 * (light - usual) + 8
}

fn in_line(core: &Region, margin: i32, marks: &Plane, page: &Page) -> Vec<Phrase> {
    let rows = rows_around(core, margin, marks);
    let (height, middle) = (rows.end - rows.start, core.middle());
    // A fine point leaves no mark, and in a Chinese font it has as much room as a digit.
    let widest_gap = if height < 10 { height } else { height * 5 / 4 };
    let fences: Vec<&Region> = page.rules.plumb.iter().filter(|rule| rule.y.contains(&middle)).collect();
    let mut pieces = runs(marks.bounds().x, 0, |x| rows.clone().any(|y| marks.at(x, y) > 0));
    pieces.dedup_by(|next, piece| {
        let is_fenced = || fences.iter().any(|rule| (piece.end - 1..next.start).contains(&rule.x.start));
        let goes_on = next.start - piece.end <= widest_gap && !is_fenced();
        if goes_on {
            piece.end = next.end;
        }
        goes_on
    });
    let phrase = |x: Range<i32>| {
        let own = rows_around(&Region { x: x.clone(), y: core.y.clone() }, margin, marks);
        let inked = runs(own, i32::MAX, |y| marks.row(y, &x).contains(&1)).pop()?;
        let band = if 3 * (inked.end - inked.start) > 2 * height { inked.clone() } else { rows.clone() };
        Some(Phrase { region: Region { x, y: inked }, band, is_reversed: false })
    };
    let is_in_core = |x: &Range<i32>| x.start < core.x.end && core.x.start < x.end && x.end - x.start > 2;
    pieces.into_iter().filter(is_in_core).filter_map(phrase).collect()
}

/// From the clearest row above a core to the clearest below it, which parts lines even where they touch.
fn rows_around(core: &Region, margin: i32, marks: &Plane) -> Range<i32> {
    let ink = |y: &i32| marks.count(&Region { x: core.x.clone(), y: *y..*y + 1 });
    let above = (core.y.start - margin - 2..core.y.start).rev().min_by_key(ink);
    let below = (core.y.end..core.y.end + margin + 2).min_by_key(ink);
    above.map_or(core.y.start, |y| y + 1)..below.unwrap_or(core.y.end)
}

#[cfg(test)]
mod tests {
    use super::is_marked;

    #[test]
    fn grain_alone_is_not_faint_print() {
        let grain: Vec<u8> = (210..=255).collect();
        assert!(!is_marked(&grain));
        assert!(is_marked(&[[250; 40].as_slice(), &[228; 10]].concat()));
    }
}
