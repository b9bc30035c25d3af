//! A page as pixels, for a person to hold a figure against.

use countersign_core::model;
use image::ImageResult;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::scan::photo;
use crate::view::contained;
use crate::{Cause, pdf};

/// Enough for a small page to fill the picture that a model is shown.
pub(crate) const DOTS_PER_INCH_FOR_MODELS: u16 = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub png: Vec<u8>,
    /// The page's size in points, which is the scale of every box on it.
    pub width: f32,
    pub height: f32,
    /// How many pages the file has.
    pub pages: u32,
}

impl Picture {
    pub(crate) fn as_jpeg(&self) -> ImageResult<Vec<u8>> {
        const QUALITY: u8 = 85;
        let (mut drawn, most) =
            (image::load_from_memory(&self.png)?.into_rgb8(), model::Picture::LONGEST_SIDE_PIXELS);
        let longest = drawn.width().max(drawn.height());
        if longest > most {
            let [width, height] = [drawn.width(), drawn.height()].map(|side| (side * most / longest).max(1));
            drawn = imageops::resize(&drawn, width, height, FilterType::CatmullRom);
        }
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&drawn)?;
        Ok(jpeg)
    }
}

pub(crate) fn render(bytes: &[u8], page: u32, dots_per_inch: u16) -> Result<Picture, Cause> {
    contained(|| match Format::of(bytes)? {
        Format::Pdf => pdf::render::picture(bytes, page, dots_per_inch),
        Format::Photo => photo::picture(bytes, page, dots_per_inch),
        _ => Err(Cause::NoSuchPage { pages: 0 }),
    })
}
