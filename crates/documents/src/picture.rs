//! A page as pixels, for a person to hold a figure against.

use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::view::contained;
use crate::{Cause, pdf};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub png: Vec<u8>,
    /// The page's size in points, which is the scale of every box on it.
    pub width: f32,
    pub height: f32,
    /// How many pages the file has.
    pub pages: u32,
}

pub(crate) fn render(bytes: &[u8], page: u32, dots_per_inch: u16) -> Result<Picture, Cause> {
    contained(|| match Format::of(bytes)? {
        Format::Pdf => pdf::render::picture(bytes, page, dots_per_inch),
        _ => Err(Cause::NoSuchPage { pages: 0 }),
    })
}
