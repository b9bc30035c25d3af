//! A picture, straightened and with its ruling lines taken out.

use crate::ink::{self, Ink};
use crate::plane::{Plane, Region, runs};
use crate::pose::Pose;
use crate::rules::Rules;

#[derive(Debug)]
pub(crate) struct Page<'a> {
    /// As it came. Text is cut from this, so that it is resampled only once.
    pub picture: &'a Plane,
    pub pose: Pose,
    pub rules: Rules,
    /// One where there is ink that is neither a rule nor a speck.
    pub marks: Plane,
    all_marks: Plane,
    /// About how many pixels a letter is across.
    pub letter: i32,
}

impl<'a> Page<'a> {
    pub(crate) fn new(picture: &'a Plane, ink: &Ink, pose: Pose) -> Self {
        let ink = Ink::measured(pose.straighten(&ink.darkness, 0));
        let (all_marks, letter) = ink.marks();
        let rules = Rules::find(&ink, letter);
        Self { picture, pose, marks: without(&rules, &all_marks, letter), all_marks, rules, letter }
    }

    /// Gives back the ink of any text that was taken for a rule.
    pub(crate) fn allow_for(&mut self, cores: &[Region]) {
        self.rules.without_text(cores);
        self.marks = without(&self.rules, &self.all_marks, self.letter);
    }

    /// The shades of the picture in a region of the upright page.
    pub(crate) fn shades(&self, region: &Region) -> Vec<u8> {
        let shade =
            |x: i32, y: i32| self.picture.linear(self.pose.to_picture((x as f32 + 0.5, y as f32 + 0.5)));
        region.y.clone().flat_map(|y| region.x.clone().map(move |x| shade(x, y))).collect()
    }
}

fn without(rules: &Rules, marks: &Plane, letter: i32) -> Plane {
    let mut marks = marks.clone();
    rules.erase(&mut marks);
    // A rule that print stands on is not found as one, and would join the cells of its row.
    let is_edge = |Region { x, y }: &Region| {
        let is_clear = |y: i32| 6 * marks.count(&Region { x: x.clone(), y: y..y + 1 }) < x.len();
        is_clear(y.start - 2) || is_clear(y.start + 2)
    };
    let in_row = |y| {
        runs(0..marks.width, 0, |x| marks.at(x, y) > 0).into_iter().map(move |x| Region { x, y: y..y + 1 })
    };
    let long: Vec<Region> =
        (0..marks.height).flat_map(in_row).filter(|run| run.width() > 8 * letter && is_edge(run)).collect();
    long.iter().for_each(|run| marks.fill(run, 0));
    ink::without_specks(marks, letter)
}
