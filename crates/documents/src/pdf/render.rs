//! Draws a page as a viewer would.

use std::sync::{Arc, LazyLock};

use fontdb::{Database, Family, Query};
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use hayro_interpret::font::{FontData, FontQuery};
use hayro_interpret::hayro_cmap::CidFamily;
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::{InterpreterCache, InterpreterSettings};
use image::GrayImage;

use super::device::Recorder;
use crate::scan::pixels::{Pixels, rescaling, shade};
use crate::{Cause, Picture};

const POINTS_PER_INCH: f32 = 72.0;
/// A larger page is drawn coarser, so that a poster costs no more memory than a spread.
const MOST_PIXELS_ON_A_SIDE: f32 = 5_000.0;

/// The usual ones of Linux, Windows and macOS.
const CHINESE_FAMILIES: [&str; 9] = [
    "Noto Serif CJK SC",
    "Noto Sans CJK SC",
    "Source Han Serif SC",
    "Source Han Sans SC",
    "SimSun",
    "Microsoft YaHei",
    "Songti SC",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
];

pub(crate) fn picture(bytes: &[u8], number: u32, dots_per_inch: u16) -> Result<Picture, Cause> {
    let pdf = super::open(bytes)?;
    let page = page(&pdf, number)?;
    let (width, height) = page.render_dimensions();
    let scale = (f32::from(dots_per_inch) / POINTS_PER_INCH).min(MOST_PIXELS_ON_A_SIDE / width.max(height));
    let png = draw(page, (scale, scale), true).into_png().map_err(Cause::damaged)?;
    Ok(Picture { png, width, height, pages: pdf.pages().len() as u32 })
}

/// A page for OCR. A scan of a fit size keeps its own pixels.
pub(crate) fn pixels(pdf: &Pdf, number: u32) -> Result<Pixels, Cause> {
    let page = page(pdf, number)?;
    let Recorder { bounds, grain, .. } = super::record(page, &InterpreterCache::new()).0;
    let rescaling = |(across, down): (f64, f64)| rescaling(bounds.width() * across, bounds.height() * down);
    let own = grain.filter(|grain| (grain.0 / grain.1 - 1.0).abs() < 0.02 && rescaling(*grain).is_none());
    let even = rescaling((1.0, 1.0)).unwrap_or(1.0);
    let (across, down) = own.unwrap_or((even, even));
    // A hair more, or rounding could make it a reduction, which is resampled.
    let drawn = draw(page, ((across * 1.000_01) as f32, (down * 1.000_01) as f32), own.is_none());
    let shades = drawn.data().iter().map(|pixel| shade([pixel.r, pixel.g, pixel.b])).collect();
    let grey = GrayImage::from_raw(drawn.width().into(), drawn.height().into(), shades);
    let grey = grey.filter(|grey| !grey.is_empty()).ok_or_else(|| Cause::damaged("a page has no size"))?;
    Ok(Pixels { grey, scale: (across.recip(), down.recip()) })
}

fn page(pdf: &Pdf, number: u32) -> Result<&Page<'_>, Cause> {
    let page = number.checked_sub(1).and_then(|index| pdf.pages().get(index as usize));
    page.ok_or(Cause::NoSuchPage { pages: pdf.pages().len() as u32 })
}

fn draw<'a>(page: &'a Page<'a>, (x_scale, y_scale): (f32, f32), smooths_pictures: bool) -> Pixmap {
    let pixels = PixmapSettings { x_scale, y_scale, bg_color: WHITE };
    let settings =
        RenderSettings { force_image_interpolation: smooths_pictures, ..RenderSettings::default() };
    hayro::render(page, &RenderCache::new(), &with_installed_fonts(), &settings, &pixels)
}

/// Chinese reports often leave their fonts out, and their text would be drawn blank.
fn with_installed_fonts() -> InterpreterSettings {
    let settings = InterpreterSettings::default();
    let standard = settings.font_resolver.clone();
    let resolve =
        move |query: &FontQuery| is_chinese(query).then(chinese_font).flatten().or_else(|| standard(query));
    InterpreterSettings { font_resolver: Arc::new(resolve), ..settings }
}

fn is_chinese(query: &FontQuery) -> bool {
    let FontQuery::Fallback(font) = query else { return false };
    let family = font.character_collection.as_ref().map(|collection| &collection.family);
    matches!(family, Some(CidFamily::AdobeGB1 | CidFamily::AdobeCNS1))
}

fn chinese_font() -> Option<(FontData, u32)> {
    static FONT: LazyLock<Option<(FontData, u32)>> = LazyLock::new(|| {
        let mut installed = Database::new();
        installed.load_system_fonts();
        let face =
            installed.query(&Query { families: &CHINESE_FAMILIES.map(Family::Name), ..Query::default() })?;
        installed.with_face_data(face, |data, index| (Arc::new(data.to_vec()) as FontData, index))
    });
    FONT.clone()
}
