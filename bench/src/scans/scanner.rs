//! What an office scanner does to a page: skew, blur, grain, dust and JPEG.

use anyhow::Result;
use countersign::Reader;
use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Luma};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};

const DOTS_PER_INCH: u16 = 150;
const MOST_SKEW_DEGREES: f32 = 2.0;
/// Black and white as the scanner sees them, and the standard deviation of its grain.
const INK: f32 = 20.0;
const PAPER: f32 = 240.0;
const GRAIN: f32 = 12.0;
const PIXELS_PER_SPECK: u32 = 2_000;
const QUALITY: u8 = 75;

/// These pages of a PDF, as a PDF of pictures.
pub(super) fn scan(name: &str, original: &[u8], pages: &[u32], random: &mut Rng) -> Result<Vec<u8>> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree, mut kids) = (next.bump(), next.bump(), Vec::new());
    for number in pages {
        let drawn = Reader::in_process().render(name, original, *number, DOTS_PER_INCH)?;
        let scanned = degrade(&image::load_from_memory(&drawn.png)?.into_luma8(), random);
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&scanned)?;

        let (page, picture, contents, called) = (next.bump(), next.bump(), next.bump(), Name(b"Scan"));
        let mut image = pdf.image_xobject(picture, &jpeg);
        image.filter(Filter::DctDecode);
        image.width(scanned.width().try_into()?).height(scanned.height().try_into()?).bits_per_component(8);
        image.color_space().device_gray();
        image.finish();
        let mut content = Content::new();
        content.transform([drawn.width, 0.0, 0.0, drawn.height, 0.0, 0.0]).x_object(called);
        pdf.stream(contents, &content.finish());
        let mut written = pdf.page(page);
        written.parent(tree).media_box(Rect::new(0.0, 0.0, drawn.width, drawn.height)).contents(contents);
        written.resources().x_objects().pair(called, picture);
        kids.push(page);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len().try_into()?).kids(kids);
    Ok(pdf.finish())
}

/// Turning the page between its pixels is what blurs it.
fn degrade(page: &GrayImage, random: &mut Rng) -> GrayImage {
    let (sin, cos) = ((2.0 * random.f32() - 1.0) * MOST_SKEW_DEGREES).to_radians().sin_cos();
    let centre = (page.width() as f32 / 2.0, page.height() as f32 / 2.0);
    GrayImage::from_fn(page.width(), page.height(), |x, y| {
        let (x, y) = (x as f32 - centre.0, y as f32 - centre.1);
        let (x, y) = (centre.0 + cos * x - sin * y, centre.1 + sin * x + cos * y);
        let shade =
            image::imageops::interpolate_bilinear(page, x, y).map_or(1.0, |Luma([it])| f32::from(it) / 255.0);
        let shade = if random.u32(..PIXELS_PER_SPECK) == 0 { random.f32() } else { shade };
        // The sum of three even draws is close to normal, with a standard deviation of a half.
        let grain = 2.0 * GRAIN * (random.f32() + random.f32() + random.f32() - 1.5);
        Luma([(INK + (PAPER - INK) * shade + grain) as u8])
    })
}
