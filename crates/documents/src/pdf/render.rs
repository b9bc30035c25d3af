//! Draws a page as a viewer would.

use std::sync::{Arc, LazyLock};

use fontdb::{Database, Family, Query};
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use hayro_interpret::InterpreterSettings;
use hayro_interpret::font::{FontData, FontQuery};
use hayro_interpret::hayro_cmap::CidFamily;
use hayro_interpret::hayro_syntax::page::Page;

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
    let pages = pdf.pages().len() as u32;
    let page = number.checked_sub(1).and_then(|index| pdf.pages().get(index as usize));
    let page = page.ok_or(Cause::NoSuchPage { pages })?;
    let (width, height) = page.render_dimensions();
    let png = draw(page, dots_per_inch).into_png().map_err(Cause::damaged)?;
    Ok(Picture { png, width, height, pages })
}

pub(crate) fn draw<'a>(page: &'a Page<'a>, dots_per_inch: u16) -> Pixmap {
    let (width, height) = page.render_dimensions();
    let scale = (f32::from(dots_per_inch) / POINTS_PER_INCH).min(MOST_PIXELS_ON_A_SIDE / width.max(height));
    let pixels = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    hayro::render(page, &RenderCache::new(), &with_installed_fonts(), &RenderSettings::default(), &pixels)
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
