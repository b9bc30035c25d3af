//! Pictures of one byte a pixel, and boxes in them. `y` grows downwards.

use std::ops::Range;

use image::GrayImage;

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<u8>,
}

impl Plane {
    pub(crate) fn of(image: GrayImage) -> Self {
        Self { width: image.width() as i32, height: image.height() as i32, pixels: image.into_raw() }
    }

    pub(crate) fn drawn(width: i32, height: i32, pixel: impl Fn(i32, i32) -> u8) -> Self {
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    pub(crate) fn bounds(&self) -> Region {
        Region { x: 0..self.width, y: 0..self.height }
    }

    /// Zero outside the picture.
    pub(crate) fn at(&self, x: i32, y: i32) -> u8 {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.pixels.get((y * self.width + x) as usize).copied().unwrap_or(0) } else { 0 }
    }

    /// The part of a row that is in the picture.
    pub(crate) fn row(&self, y: i32, x: &Range<i32>) -> &[u8] {
        self.pixels.get(self.indices(y, x)).unwrap_or_default()
    }

    pub(crate) fn fill(&mut self, region: &Region, value: u8) {
        for y in region.y.clone() {
            let indices = self.indices(y, &region.x);
            self.pixels.get_mut(indices).unwrap_or_default().fill(value);
        }
    }

    fn indices(&self, y: i32, x: &Range<i32>) -> Range<usize> {
        let index = |x: i32| (y * self.width + x.clamp(0, self.width)) as usize;
        if (0..self.height).contains(&y) { index(x.start)..index(x.end) } else { 0..0 }
    }

    pub(crate) fn transposed(&self) -> Self {
        Self::drawn(self.height, self.width, |x, y| self.at(y, x))
    }

    /// How many pixels of a region are not zero.
    pub(crate) fn count(&self, region: &Region) -> usize {
        region.y.clone().map(|y| self.row(y, &region.x).iter().filter(|pixel| **pixel > 0).count()).sum()
    }

    /// The value between pixels, by straight lines. A pixel's own value is at its centre.
    pub(crate) fn linear(&self, (x, y): (f32, f32)) -> u8 {
        let ((left, across), (top, down)) = (split(x), split(y));
        let along = |y| self.nearest(left, y) * (1.0 - across) + self.nearest(left + 1, y) * across;
        (along(top) * (1.0 - down) + along(top + 1) * down + 0.5) as u8
    }

    /// The same by Catmull-Rom splines, which keep the tail of a comma.
    pub(crate) fn cubic(&self, (x, y): (f32, f32)) -> f32 {
        let weights = |t: f32| {
            let (square, cube) = (t * t, t * t * t);
            [
                2.0 * square - t - cube,
                2.0 - 5.0 * square + 3.0 * cube,
                t + 4.0 * square - 3.0 * cube,
                cube - square,
            ]
        };
        let ((left, across), (top, down)) = (split(x), split(y));
        let across = weights(across);
        let along = |y| (left - 1..).zip(across).map(|(x, weight)| weight * self.nearest(x, y)).sum::<f32>();
        (top - 1..).zip(weights(down)).map(|(y, weight)| weight * along(y)).sum::<f32>() / 4.0
    }

    fn nearest(&self, x: i32, y: i32) -> f32 {
        self.at(x.min(self.width - 1).max(0), y.min(self.height - 1).max(0)).into()
    }
}

/// The pixel whose centre is before a position, and how far beyond that centre the position is.
fn split(position: f32) -> (i32, f32) {
    // Truncation is far quicker than `floor`, and the same for positive numbers.
    const OFFSET: i32 = 4;
    let shifted = (position - 0.5 + OFFSET as f32).clamp(0.0, 1e6);
    (shifted as i32 - OFFSET, shifted - (shifted as i32) as f32)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub x: Range<i32>,
    pub y: Range<i32>,
}

impl Region {
    pub(crate) fn width(&self) -> i32 {
        self.x.end - self.x.start
    }

    pub(crate) fn height(&self) -> i32 {
        self.y.end - self.y.start
    }

    pub(crate) fn middle(&self) -> i32 {
        self.y.start.midpoint(self.y.end)
    }

    pub(crate) fn grown(&self, across: i32, down: i32) -> Self {
        Self { x: self.x.start - across..self.x.end + across, y: self.y.start - down..self.y.end + down }
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let both = |a: &Range<i32>, b: &Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        Self { x: both(&self.x, &other.x), y: both(&self.y, &other.y) }
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        let meet = |a: &Range<i32>, b: &Range<i32>| a.start < b.end && b.start < a.end;
        meet(&self.x, &other.x) && meet(&self.y, &other.y)
    }

    pub(crate) fn transposed(self) -> Self {
        Self { x: self.y, y: self.x }
    }
}

/// The stretches of `all` where a test holds, joined over gaps of up to `bridge`.
pub(crate) fn runs(all: Range<i32>, bridge: i32, holds: impl Fn(i32) -> bool) -> Vec<Range<i32>> {
    let mut runs = Vec::<Range<i32>>::new();
    for at in all.filter(|at| holds(*at)) {
        match runs.last_mut() {
            Some(run) if at - run.end <= bridge => run.end = at + 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// The value that this many thousandths of the values are below.
pub(crate) fn quantile<T: Ord + Copy + Default>(
    values: impl IntoIterator<Item = T>,
    thousandths: usize,
) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    let index = values.len() * thousandths / 1000;
    if index < values.len() { *values.select_nth_unstable(index).1 } else { T::default() }
}
