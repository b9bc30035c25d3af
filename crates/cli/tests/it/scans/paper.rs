//! Fictional papers, and pictures of them.

use std::io::Cursor;

use countersign::Reader;
use image::{GrayImage, ImageFormat, Luma};
use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use tiff::encoder::{TiffEncoder, colortype};

pub(super) const STATEMENT: &str = "Halvard Example Tools Limited
Balance sheet
In thousands of US dollars
|December 31, 2031|December 31, 2030
Cash|12,407|10,118
Accounts receivable|33,962|31,540
Inventories|21,735|19,876
Total current assets|68,104|61,534
Property, plant and equipment|54,219|52,903
Total assets|122,323|114,437
Accounts payable|17,648|16,205
Short-term borrowings|9,371|8,460
Total current liabilities|27,019|24,665
Long-term debt|30,552|33,127
Total liabilities|57,571|57,792
Share capital|70,000|70,000
Accumulated deficit|(5,248)|(13,355)
Total equity|64,752|56,645
Total liabilities and equity|122,323|114,437";

/// One page with a line for each of the text's, and a column after each `|`.
pub(super) fn typed(text: &str) -> Vec<u8> {
    typed_with(text, None)
}

/// It looks the same, but its font says that each letter is a character for private use.
pub(super) fn garbled(text: &str) -> Vec<u8> {
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    let mut meanings = UnicodeCmap::<u8>::new(Name(b"Garbled"), system);
    (b'!'..=b'~').zip('\u{E000}'..).for_each(|(code, meaning)| meanings.pair(code, meaning));
    typed_with(text, Some(&meanings.finish()))
}

fn typed_with(text: &str, meanings: Option<&[u8]>) -> Vec<u8> {
    let [catalog, tree, page, font, contents, map] = [1, 2, 3, 4, 5, 6].map(Ref::new);
    let (mut pdf, mut content) = (Pdf::new(), Content::new());
    for (line, y) in text.lines().zip((0_u16..).map(|row| 770.0 - 18.0 * f32::from(row))) {
        for (cell, x) in line.split('|').zip([60.0, 390.0, 520.0]) {
            // Digits are 0.556 wide in Helvetica, and separators half that.
            let width: f32 = cell.chars().map(|c| if c.is_alphanumeric() { 5.56 } else { 2.9 }).sum();
            let x = if x > 60.0 { x - width } else { x };
            content
                .begin_text()
                .set_font(Name(b"F"), 10.0)
                .next_line(x, y)
                .show(Str(cell.as_bytes()))
                .end_text();
        }
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([page]).count(1);
    let mut helvetica = pdf.type1_font(font);
    helvetica.base_font(Name(b"Helvetica"));
    if meanings.is_some() {
        helvetica.to_unicode(map);
    }
    drop(helvetica);
    pdf.stream(map, meanings.unwrap_or_default());
    pdf.stream(contents, &content.finish());
    let mut written = pdf.page(page);
    written.parent(tree).media_box(Rect::new(0.0, 0.0, 595.0, 842.0)).contents(contents);
    written.resources().fonts().pair(Name(b"F"), font);
    drop(written);
    pdf.finish()
}

pub(super) fn drawn(pdf: &[u8], page: u32) -> GrayImage {
    let picture = Reader::in_process().render("paper.pdf", pdf, page, 150).unwrap();
    image::load_from_memory(&picture.png).unwrap().into_luma8()
}

/// Each column of pixels is lower than the last, by about two degrees, and all have grain.
pub(super) fn askew(page: &GrayImage) -> GrayImage {
    let mut random = fastrand::Rng::with_seed(1);
    GrayImage::from_fn(page.width(), page.height(), |x, y| {
        let from = (x + y / 30).checked_sub(28).zip((y + 20).checked_sub(x / 30));
        let shade = from.and_then(|(x, y)| page.get_pixel_checked(x, y)).map_or(255, |pixel| pixel.0[0]);
        Luma([shade / 8 * 7 + random.u8(..32)])
    })
}

/// Strokes that are no writing at all.
pub(super) fn scribble() -> GrayImage {
    GrayImage::from_fn(600, 800, |x, y| {
        let wave = 12.0 * (x as f32 / 7.0 + (y / 60) as f32).sin() * (x as f32 / 23.0).cos();
        Luma([if ((y % 60) as f32 - 30.0 - wave).abs() < 1.5 { 30 } else { 245 }])
    })
}

pub(super) fn png(page: &GrayImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    page.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub(super) fn tiff(pages: impl IntoIterator<Item = GrayImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    for page in pages {
        encoder.write_image::<colortype::Gray8>(page.width(), page.height(), &page).unwrap();
    }
    bytes.into_inner()
}
