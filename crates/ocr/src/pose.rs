//! How a page lies in its picture: turned, skewed, or seen at an angle.

use serde::{Deserialize, Serialize};

use crate::ink::Ink;
use crate::plane::Plane;

/// Slopes are tried up to about 15 degrees either way, in steps of about a quarter of one.
const SLOPE_STEP: f32 = 0.004;
const SLOPE_STEPS: i32 = 67;
/// The slopes at the two edges of a photographed page may differ by about 9 degrees.
const SPREAD_STEPS: i32 = 20;
/// A page is taken to be flat unless it is this much sharper otherwise.
const CLEARLY_SHARPER: f64 = 1.15;
const MOST_POINTS: usize = 30_000;

/// Takes a point of the upright, straightened page to where it is in the picture. Both are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Half of the picture's width and height.
    centre: (f32, f32),
    /// The same for the straightened page, before it is turned.
    half: (f32, f32),
    rows: Pencil,
    columns: Pencil,
    /// How many quarter turns clockwise the page has in the picture.
    turns: u8,
}

/// Lines that were parallel on the paper. The one at `offset` from the centre has `slope + spread * offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Pencil {
    slope: f32,
    spread: f32,
}

impl Pose {
    /// The pose in which the ink falls into the sharpest rows and columns. It cannot tell up from down.
    pub(crate) fn of(ink: &Ink) -> Self {
        let centre = (ink.darkness.width as f32 / 2.0, ink.darkness.height as f32 / 2.0);
        let (rows, reach) = (points(ink, centre), centre.0.max(centre.1));
        let columns: Vec<(f32, f32)> = rows.iter().map(|(x, y)| (*y, *x)).collect();
        let flat = |slope| Pencil { slope, spread: 0.0 };
        let both = |slope| flat(slope).sharpness(&rows, reach) + flat(-slope).sharpness(&columns, reach);
        let slope = refine(best(0.0, SLOPE_STEP, SLOPE_STEPS, both), both);
        let (rows, columns) = (flat(slope).fitted(&rows, reach), flat(-slope).fitted(&columns, reach));
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let half = corners
            .into_iter()
            .map(|(x, y)| (x * centre.0, y * centre.1))
            .fold((1.0, 1.0), |most, (x, y)| {
                (columns.offset((y, x)).abs().max(most.0), rows.offset((x, y)).abs().max(most.1))
            });
        Self { centre, half: (half.0.round(), half.1.round()), rows, columns, turns: 0 }
    }

    pub(crate) fn turned(self, turns: u8) -> Self {
        Self { turns, ..self }
    }

    /// The width and height of the upright page.
    pub fn size(&self) -> (f32, f32) {
        let (width, height) = (2.0 * self.half.0, 2.0 * self.half.1);
        if self.turns.is_multiple_of(2) { (width, height) } else { (height, width) }
    }

    pub fn to_picture(&self, (x, y): (f32, f32)) -> (f32, f32) {
        let (width, height) = self.size();
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        let (x, y) = match self.turns {
            0 => (x, y),
            1 => (-y, x),
            2 => (-x, -y),
            _ => (y, -x),
        };
        // Where the row and the column cross.
        let (row, column) =
            (self.rows.slope + self.rows.spread * y, self.columns.slope + self.columns.spread * x);
        let across = (x + column * y) / (1.0 - row * column);
        (self.centre.0 + across, self.centre.1 + y + row * across)
    }

    /// The upright page. What the picture does not show of it is `outside`.
    pub(crate) fn straighten(&self, picture: &Plane, outside: u8) -> Plane {
        let (width, height) = self.size();
        Plane::drawn(width as i32, height as i32, |x, y| {
            let (x, y) = self.to_picture((x as f32 + 0.5, y as f32 + 0.5));
            let is_shown = (0.0..2.0 * self.centre.0).contains(&x) && (0.0..2.0 * self.centre.1).contains(&y);
            if is_shown { picture.linear((x, y)) } else { outside }
        })
    }
}

impl Pencil {
    /// Which of the lines passes through a point.
    fn offset(self, (along, across): (f32, f32)) -> f32 {
        (across - self.slope * along) / (1.0 + self.spread * along)
    }

    /// How abruptly the amount of ink changes from one line to the next.
    fn sharpness(self, points: &[(f32, f32)], reach: f32) -> f64 {
        let mut counts = vec![0.0_f32; 4 * reach as usize + 2];
        for point in points {
            let offset = self.offset(*point) + 2.0 * reach;
            // Shared between two lines, or the picture's own rows would always look the sharpest.
            let (line, share) = (offset as usize, offset - (offset as usize) as f32);
            if let Some([near, far]) = counts.get_mut(line..line.saturating_add(2)) {
                (*near, *far) = (*near + 1.0 - share, *far + share);
            }
        }
        let pairs: Vec<f32> = counts.iter().zip(counts.iter().skip(1)).map(|(a, b)| a + b).collect();
        pairs.iter().zip(pairs.iter().skip(3)).map(|(a, b)| f64::from(a - b).powi(2)).sum()
    }

    /// Lets the lines converge, if the ink clearly does.
    fn fitted(self, points: &[(f32, f32)], reach: f32) -> Self {
        // Lines of text show their slope well enough with less.
        let few: Vec<(f32, f32)> = points.iter().copied().step_by(4).collect();
        let pencil = |slope, spread: f32| Self { slope, spread: spread / reach };
        let near =
            |spread| best(self.slope, SLOPE_STEP, 10, |slope| pencil(slope, spread).sharpness(&few, reach));
        let spread =
            best(0.0, 2.0 * SLOPE_STEP, SPREAD_STEPS / 2, |it| pencil(near(it), it).sharpness(&few, reach));
        let (mut slope, mut spread) = (near(spread), spread);
        for _ in 0..2 {
            spread = refine(spread, |spread| pencil(slope, spread).sharpness(points, reach));
            slope = refine(slope, |slope| pencil(slope, spread).sharpness(points, reach));
        }
        let fitted = pencil(slope, spread);
        let is_better = fitted.sharpness(points, reach) > CLEARLY_SHARPER * self.sharpness(points, reach);
        if is_better { fitted } else { self }
    }
}

/// Some of the ink, measured from the centre.
fn points(ink: &Ink, centre: (f32, f32)) -> Vec<(f32, f32)> {
    let width = ink.darkness.width as usize;
    let inked = || ink.darkness.pixels.iter().enumerate().filter(|(_, pixel)| **pixel > ink.floor);
    let point =
        |(index, _)| ((index % width) as f32 + 0.5 - centre.0, (index / width) as f32 + 0.5 - centre.1);
    inked().step_by(inked().count() / MOST_POINTS + 1).map(point).collect()
}

/// The value with the highest score, among `steps` on each side of `around`. Ties go to the nearest.
fn best(around: f32, step: f32, steps: i32, score: impl Fn(f32) -> f64) -> f32 {
    let values = (1..=steps).flat_map(|count| [count, -count]).map(|count| around + step * count as f32);
    let scored = values.map(|value| (value, score(value)));
    scored.fold((around, score(around)), |best, next| if next.1 > best.1 { next } else { best }).0
}

fn refine(rough: f32, score: impl Fn(f32) -> f64) -> f32 {
    best(best(rough, SLOPE_STEP / 4.0, 4, &score), SLOPE_STEP / 16.0, 3, &score)
}
