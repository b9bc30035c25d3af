use std::io::Cursor;

use countersign_documents::{Cause, Limit, Reader, Scan};
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage};
use proptest::prelude::*;
use tiff::encoder::{TiffEncoder, colortype};

use crate::refusal;

/// Twice as wide as high, and black in its top left corner.
fn marked() -> GrayImage {
    GrayImage::from_fn(64, 32, |x, y| Luma([if x < 16 && y < 16 { 0 } else { 255 }]))
}

fn saved(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    marked().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The page's size in points, and whether its top left and top right corners are dark.
fn shown(bytes: &[u8], page: u32) -> ((f32, f32), [bool; 2]) {
    let picture = Reader::in_process().render("file", bytes, page, 8).unwrap();
    let drawn = image::load_from_memory(&picture.png).unwrap().into_luma8();
    ((picture.width, picture.height), [2, drawn.width() - 3].map(|x| drawn.get_pixel(x, 2) == &Luma([0])))
}

#[test]
fn a_photo_is_a_scanned_page_and_names_the_command_only_to_one_who_would_read_it() {
    for bytes in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Tiff].map(saved) {
        assert_eq!(refusal(&bytes), Cause::Scanned);
        let scanning = Reader::in_process().scanning(Scan::All);
        assert_eq!(scanning.read("file", &bytes).unwrap_err().cause, Cause::NeedsOcr);
        assert_eq!(shown(&bytes, 1), ((1190.0, 595.0), [true, false]));
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 100);
    // One tag, 0x0112, whose value 6 is a quarter turn clockwise.
    encoder
        .set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".into())
        .unwrap();
    encoder.encode_image(&marked()).unwrap();
    assert_eq!(shown(&bytes, 1), ((595.0, 1190.0), [false, true]));
}

#[test]
fn what_is_transparent_is_paper() {
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbaImage::from_fn(64, 32, |x, _| Rgba([0, 0, 0, if x < 16 { 255 } else { 0 }]));
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    assert_eq!(shown(bytes.get_ref(), 1).1, [true, false]);
}

#[test]
fn each_image_of_a_tiff_is_a_page() {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    encoder.write_image::<colortype::Gray8>(64, 32, &marked()).unwrap();
    encoder.write_image::<colortype::RGB8>(8, 8, &[0; 192]).unwrap();
    assert_eq!(shown(bytes.get_ref(), 2), ((595.0, 595.0), [true, true]));
    let beyond = Reader::in_process().render("file", bytes.get_ref(), 3, 8);
    assert_eq!(beyond.unwrap_err().cause, Cause::NoSuchPage { pages: 2 });
}

#[test]
fn a_picture_that_claims_too_many_pixels_is_refused_from_its_header() {
    let mut bytes = saved(ImageFormat::Jpeg);
    let frame = bytes.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap();
    bytes.splice(frame + 5..frame + 9, [0x3E, 0x80, 0x3E, 0x80]);
    assert_eq!(refusal(&bytes), Cause::Over(Limit::Pixels));
}

#[test]
fn a_jpeg_without_its_end_is_refused() {
    let bytes = saved(ImageFormat::Jpeg);
    assert_eq!(refusal(bytes.split_at(bytes.len() - 6).0), Cause::Truncated);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 96, ..Default::default() })]

    #[test]
    fn a_damaged_picture_never_panics(kind in 0..3_usize, at: prop::sample::Index, byte: u8) {
        let mut bytes = saved([ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Tiff][kind]);
        *at.get_mut(&mut bytes) = byte;
        let cause = Reader::in_process().render("file", &bytes, 1, 1).err().map(|error| error.cause);
        prop_assert_ne!(cause, Some(Cause::Damaged("its structure cannot be parsed".into())));
    }
}
