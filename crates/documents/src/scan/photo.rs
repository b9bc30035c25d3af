//! PNG, JPEG and TIFF files, as a viewer shows them.

use std::io::Cursor;

use countersign_core::located::{Page, Unread};
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::Scans;
use crate::layout::Panel;
use crate::{Cause, Limit, Picture};

/// What a file says of its resolution is seldom true, so its shorter side is taken to be that of A4.
const SHORTER_SIDE_POINTS: f64 = 595.0;
const MOST_DRAWN_PIXELS_ON_A_SIDE: f64 = 5_000.0;

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

pub(crate) fn lay_out(bytes: &[u8], scans: &Scans) -> Result<(Vec<Page>, Vec<Panel>), Cause> {
    let unread = |number| Page { number, unread: Some(Unread::Scanned), ..Page::default() };
    let mut pages: Vec<Page> = (1..=count(bytes)?).map(unread).collect();
    let panels = pages.iter_mut().filter_map(|page| scans.get(&page.number)?.fill(page)).flatten().collect();
    Ok((pages, panels))
}

pub(crate) fn picture(bytes: &[u8], number: u32, dots_per_inch: u16) -> Result<Picture, Cause> {
    let pages = count(bytes)?;
    if !(1..=pages).contains(&number) {
        return Err(Cause::NoSuchPage { pages });
    }
    let photo = open(bytes, number)?;
    let (width, height) = size_in_points(&photo);
    let scale = (f64::from(dots_per_inch) / 72.0).min(MOST_DRAWN_PIXELS_ON_A_SIDE / width.max(height));
    let [across, down] = [width, height].map(|side| (side * scale).max(1.0) as u32);
    let mut png = Vec::new();
    let drawn = imageops::resize(&photo, across, down, FilterType::Triangle);
    drawn.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).map_err(of_image)?;
    Ok(Picture { png, width: width as f32, height: height as f32, pages })
}

pub(crate) fn size_in_points(photo: &RgbImage) -> (f64, f64) {
    let scale = SHORTER_SIDE_POINTS / f64::from(photo.width().min(photo.height()));
    (f64::from(photo.width()) * scale, f64::from(photo.height()) * scale)
}

/// The number of pages, none of which is over the limit. No pixel is decoded.
fn count(bytes: &[u8]) -> Result<u32, Cause> {
    let Some(mut tiff) = tiff(bytes)? else { return single(bytes).map(|_| 1) };
    let mut pages = 1;
    loop {
        check(tiff.dimensions().map_err(of_tiff)?)?;
        if !tiff.more_images() {
            return Ok(pages);
        }
        pages += 1;
        Limit::Pages.check(pages as usize)?;
        tiff.next_image().map_err(of_tiff)?;
    }
}

/// One page, turned as its file says, on white.
pub(crate) fn open(bytes: &[u8], number: u32) -> Result<RgbImage, Cause> {
    let (mut photo, orientation) = match tiff(bytes)? {
        Some(mut tiff) => {
            tiff.seek_to_image(number.saturating_sub(1) as usize).map_err(of_tiff)?;
            let orientation = tiff.find_tag_unsigned(Tag::Orientation).map_err(of_tiff)?;
            (tiff_page(&mut tiff)?.into(), orientation.and_then(Orientation::from_exif))
        }
        None => {
            let mut decoder = single(bytes)?;
            let orientation = decoder.orientation().ok();
            (DynamicImage::from_decoder(decoder).map_err(of_image)?, orientation)
        }
    };
    photo.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    if !photo.has_alpha() {
        return Ok(photo.into_rgb8());
    }
    let photo = photo.into_rgba8();
    Ok(RgbImage::from_fn(photo.width(), photo.height(), |x, y| {
        let [colour @ .., alpha] = photo.get_pixel(x, y).0;
        colour.map(|channel| 255 - product(255 - channel, alpha)).into()
    }))
}

fn single(bytes: &[u8]) -> Result<impl ImageDecoder, Cause> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Cause::damaged)?;
    // The decoder would draw the rest in grey. Within a JPEG's data, these markers have no other meaning.
    let last = |marker: &[u8]| bytes.windows(2).rposition(|window| window == marker);
    if reader.format() == Some(ImageFormat::Jpeg)
        && last(b"\xFF\xD9") < last(b"\xFF\xDA")
        && !has_whole_jpeg(bytes)
    {
        return Err(Cause::Truncated);
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(Limit::MemoryBytes.most() as u64 / 2);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(of_image)?;
    check(decoder.dimensions())?;
    Ok(decoder)
}

/// Phones put a video after the picture, in which any bytes may stand. A thumbnail ends within the first segments.
fn has_whole_jpeg(bytes: &[u8]) -> bool {
    const HEAD_BYTES: usize = 1 << 18;
    bytes.windows(2).skip(HEAD_BYTES).any(|window| window == b"\xFF\xD9")
}

fn tiff(bytes: &[u8]) -> Result<Option<Tiff<'_>>, Cause> {
    let is_tiff = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Tiff);
    is_tiff.then(|| Decoder::new(Cursor::new(bytes)).map_err(of_tiff)).transpose()
}

fn tiff_page(tiff: &mut Tiff<'_>) -> Result<RgbImage, Cause> {
    let ((width, height), colours) =
        (tiff.dimensions().map_err(of_tiff)?, tiff.colortype().map_err(of_tiff)?);
    check((width, height))?;
    let unsupported = || Cause::Unsupported(format!("a TIFF image with colours of the kind {colours:?}"));
    let samples = match tiff.read_image().map_err(of_tiff)? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(samples) => samples.into_iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => return Err(unsupported()),
    };
    let each =
        |count: usize, colour: fn(&[u8]) -> [u8; 3]| samples.chunks_exact(count).flat_map(colour).collect();
    let grey = |pixel: &[u8]| [pixel.first().copied().unwrap_or(0); 3];
    let first_three = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or_default();
    let pixels: Vec<u8> = match colours {
        ColorType::Gray(1) => {
            samples.chunks(width.div_ceil(8) as usize).flat_map(|row| bits(row, width)).collect()
        }
        ColorType::Gray(8 | 16) => each(1, grey),
        ColorType::GrayA(8 | 16) => each(2, grey),
        ColorType::YCbCr(8) => each(3, grey),
        ColorType::RGB(8 | 16) => each(3, first_three),
        ColorType::RGBA(8 | 16) => each(4, first_three),
        ColorType::CMYK(8 | 16) => each(4, |pixel| {
            let [inks @ .., black] = pixel.first_chunk::<4>().copied().unwrap_or_default();
            inks.map(|ink| product(255 - ink, 255 - black))
        }),
        _ => return Err(unsupported()),
    };
    RgbImage::from_raw(width, height, pixels).ok_or_else(unsupported)
}

fn bits(row: &[u8], width: u32) -> impl Iterator<Item = u8> {
    let bits = row.iter().flat_map(|byte| (0..8).rev().map(move |bit| (byte >> bit & 1) * 255));
    bits.take(width as usize).flat_map(|shade| [shade; 3])
}

fn product(one: u8, other: u8) -> u8 {
    (u16::from(one) * u16::from(other) / 255) as u8
}

fn check((width, height): (u32, u32)) -> Result<(), Cause> {
    if width == 0 || height == 0 {
        return Err(Cause::Blank);
    }
    Limit::Pixels.check((width as usize).saturating_mul(height as usize))
}

fn of_image(error: ImageError) -> Cause {
    match error {
        ImageError::IoError(_) => Cause::Truncated,
        ImageError::Limits(_) => Cause::Over(Limit::Pixels),
        error => Cause::damaged(error),
    }
}

fn of_tiff(error: TiffError) -> Cause {
    match error {
        TiffError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Cause::Truncated,
        TiffError::UnsupportedError(kind) => {
            Cause::Unsupported(format!("a TIFF image of this kind ({kind})"))
        }
        error => Cause::damaged(error),
    }
}
