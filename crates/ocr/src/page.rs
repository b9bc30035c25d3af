//! A picture, straightened and with its ruling lines taken out.

use crate::ink::{self, Ink};
use crate::plane::{Plane, Region};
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
    ink::without_specks(marks, letter)
}
