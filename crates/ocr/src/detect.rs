//! Where the lines of text are. The detector marks the core of each, well inside its letters.

use image::GrayImage;
use image::imageops::{self, FilterType};
use rten::Model;

use crate::blobs;
use crate::models::{self, Error};
use crate::page::Page;
use crate::plane::{Plane, Region, quantile};

/// The page is scaled until a letter is about this many pixels across, within these bounds on its area.
const LETTER: f32 = 11.0;
const LEAST_PIXELS: f32 = 0.9e6;
const MOST_PIXELS: f32 = 2.2e6;
/// The network halves its input five times.
const GRID: f32 = 32.0;
/// Three in ten, as the model's makers have it.
const LIKELY: u8 = 76;
/// More than any page of print has, and than the engine will read.
const MOST_CORES: usize = 8_000;
const SURE: u8 = 128;

pub(crate) fn cores(model: &Model, page: &Page) -> Result<Vec<Region>, Error> {
    let paper = quantile(page.picture.pixels.iter().copied().step_by(31), 600);
    let Plane { width, height, pixels } = page.pose.straighten(page.picture, paper);
    let area = (width * height) as f32;
    let wanted = (area * (LETTER / page.letter as f32).powi(2)).clamp(LEAST_PIXELS.min(area), MOST_PIXELS);
    let scaled = |side: i32| ((side as f32 * (wanted / area).sqrt() / GRID).round().max(1.0) * GRID) as u32;
    let upright = GrayImage::from_raw(width as u32, height as u32, pixels).unwrap_or_default();
    let small = imageops::resize(&upright, scaled(width), scaled(height), FilterType::Triangle);
    let shades: Vec<f32> = small.iter().map(|shade| f32::from(*shade) / 127.5 - 1.0).collect();
    let ([_, _, rows, columns], odds) =
        models::run(model, [small.height() as usize, small.width() as usize], &shades, None)?;
    let pixels = odds.iter().map(|odds| (odds * 255.0) as u8).collect();
    let map = Plane { width: columns as i32, height: rows as i32, pixels };
    let is_sure = |it: &Region| it.y.clone().any(|y| map.row(y, &it.x).iter().any(|odds| *odds > SURE));
    let on_page = |Region { x, y }: Region| Region {
        x: x.start * width / map.width..x.end * width / map.width,
        y: y.start * height / map.height..y.end * height / map.height,
    };
    let cores = blobs::find(&map, LIKELY, 0).into_iter().map(|blob| blob.region);
    Ok(cores
        .filter(|core| core.width().min(core.height()) >= 2 && is_sure(core))
        .take(MOST_CORES)
        .map(on_page)
        .collect())
}
