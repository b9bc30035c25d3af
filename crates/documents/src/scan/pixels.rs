//! A page in grey, at a size that OCR reads well and quickly.

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, RgbImage};

use super::photo;

/// A picture with this many pixels is read as it is: A4 at 125 to 220 dots an inch.
const FIT: std::ops::Range<f64> = 1.5e6..4.8e6;
/// Any other is scaled to this many: A4 at 200.
const BEST: f64 = 3.9e6;
const LONGEST_SIDE: f64 = 10_000.0;

#[derive(Debug)]
pub(crate) struct Pixels {
    pub grey: GrayImage,
    /// The points of the displayed page in one pixel, across and down.
    pub scale: (f64, f64),
}

impl Pixels {
    pub(crate) fn of_photo(photo: &RgbImage) -> Self {
        let (width, height) = (f64::from(photo.width()), f64::from(photo.height()));
        let mut grey =
            GrayImage::from_fn(photo.width(), photo.height(), |x, y| Luma([shade(photo.get_pixel(x, y).0)]));
        if let Some(factor) = rescaling(width, height) {
            let [width, height] = [width, height].map(|side| (side * factor.min(3.0)).max(1.0) as u32);
            grey = imageops::resize(&grey, width, height, FilterType::CatmullRom);
        }
        let points = photo::size_in_points(photo);
        Self { scale: (points.0 / f64::from(grey.width()), points.1 / f64::from(grey.height())), grey }
    }
}

/// What to multiply a picture's sides by, unless it is fit as it is. Resampling blurs the smallest marks.
pub(crate) fn rescaling(width: f64, height: f64) -> Option<f64> {
    let is_fit = FIT.contains(&(width * height)) && width.max(height) <= LONGEST_SIDE;
    (!is_fit).then(|| (BEST / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height)))
}

/// Red counts most, so that a red seal pales beside the print under it, while red figures can still be read.
pub(crate) fn shade([red, green, blue]: [u8; 3]) -> u8 {
    ((5 * u16::from(red) + 2 * u16::from(green) + u16::from(blue)) / 8) as u8
}
