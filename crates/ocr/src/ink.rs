//! How much darker each pixel is than the paper around it, whatever the lighting or shading.

use crate::blobs;
use crate::plane::{Plane, quantile};

/// A mark narrower than about this share of the page is ink, and a broader one is shading.
const BROADEST_STROKE: i32 = 150;
const FAINTEST_INK: i32 = 28;
/// Every so many pixels tell a page's levels as well as all do.
const SAMPLE: usize = 7;

#[derive(Clone, Debug)]
pub(crate) struct Ink {
    pub darkness: Plane,
    /// About the standard deviation of the paper's grain.
    pub noise: i32,
    /// Anything darker is ink.
    pub floor: u8,
}

impl Ink {
    pub(crate) fn of(picture: &Plane) -> Self {
        let reach = (picture.width.max(picture.height) / BROADEST_STROKE / 2).clamp(4, 10) as usize;
        let smooth = spread(picture, 1, |a, b| a.midpoint(b));
        let paper = spread(&spread(&smooth, reach, u8::max), reach, u8::min);
        let darkness = |(pixel, paper): (&u8, &u8)| {
            (f32::from(paper.saturating_sub(*pixel)) * 255.0 / f32::from(*paper.max(&96))) as u8
        };
        let mut pixels: Vec<u8> = picture.pixels.iter().zip(&paper.pixels).map(darkness).collect();
        let usual = quantile(pixels.iter().copied().step_by(SAMPLE), 500);
        pixels.iter_mut().for_each(|pixel| *pixel = pixel.saturating_sub(usual));
        Self::measured(Plane { pixels, ..*picture })
    }

    pub(crate) fn measured(darkness: Plane) -> Self {
        let sample = || darkness.pixels.iter().step_by(SAMPLE).map(|pixel| i32::from(*pixel));
        // Half of the paper is at zero, and text seldom covers a fifth of a page.
        let noise = quantile(sample(), 750) * 3 / 2;
        let least = FAINTEST_INK.max(4 * noise);
        let strength = quantile(sample().filter(|pixel| *pixel > least), 900);
        Self { noise, floor: least.max(strength * 3 / 10).min(128) as u8, darkness }
    }

    /// The ink as ones, without specks, and about how many pixels a letter is across.
    pub(crate) fn marks(&self) -> (Plane, i32) {
        let pixels = self.darkness.pixels.iter().map(|pixel| u8::from(*pixel > self.floor)).collect();
        let marks = Plane { pixels, ..self.darkness };
        let blobs = blobs::find(&marks, 0, 0);
        let across = blobs.iter().map(|blob| blob.region.width().min(blob.region.height()));
        let letter = quantile(across.filter(|across| (4..120).contains(across)), 850).max(7);
        (without_specks(marks, letter), letter)
    }
}

pub(crate) fn without_specks(mut marks: Plane, letter: i32) -> Plane {
    for speck in blobs::find(&marks, 0, 0).iter().filter(|blob| blob.pixels <= (letter / 6).max(2)) {
        marks.fill(&speck.region, 0);
    }
    marks
}

/// Combines each pixel with those within `reach` of it: across, then down.
fn spread(plane: &Plane, reach: usize, combine: impl Fn(u8, u8) -> u8) -> Plane {
    let mut pixels = plane.pixels.clone();
    for step in [1, plane.width as usize] {
        let source = pixels.clone();
        for shift in (1..=reach).map(|distance| distance * step) {
            let later = source.get(shift..).unwrap_or_default();
            pixels.iter_mut().zip(later).for_each(|(own, other)| *own = combine(*own, *other));
            let later = pixels.get_mut(shift..).unwrap_or_default();
            later.iter_mut().zip(&source).for_each(|(own, other)| *own = combine(*own, *other));
        }
    }
    Plane { pixels, ..*plane }
}
