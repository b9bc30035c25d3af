//! Pages as a PDF that embeds no font. Viewers supply Helvetica, and a Song face for Adobe's collection of Chinese.

use encoding_rs::{Encoding, GBK, WINDOWS_1252};
use pdf_writer::types::{ActionType, AnnotationType, CidFontType, FontFlags, SystemInfo};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::{Faces, Kind, Mark, Page, Target, channels, targets};
use crate::typeset::Document;
use crate::typeset::look::{PAGE_HEIGHT, PAGE_WIDTH};
use crate::typeset::measure::helvetica;

const REGULAR: Name = Name(b"Helvetica");
const BOLD: Name = Name(b"Helvetica-Bold");
const SONG: Name = Name(b"STSong-Light");
const LATIN: usize = 0;
const CHINESE: usize = 1;

pub(super) struct Standard;

impl Faces for Standard {
    fn find(&self, c: char, bold: bool) -> Option<(usize, f32)> {
        if c.is_ascii() || latin(c).is_some() {
            Some((LATIN, helvetica(c, bold)))
        } else {
            // Adobe-GB1 holds GBK, but nothing of the private use area.
            encoded(c, GBK).filter(|_| !('\u{E000}'..='\u{F8FF}').contains(&c)).map(|_| (CHINESE, 1.0))
        }
    }
}

fn encoded(c: char, encoding: &'static Encoding) -> Option<u8> {
    let mut buffer = [0; 4];
    let (bytes, _, is_unmapped) = encoding.encode(c.encode_utf8(&mut buffer));
    bytes.first().copied().filter(|_| !is_unmapped)
}

fn latin(c: char) -> Option<u8> {
    encoded(if c == '−' { '–' } else { c }, WINDOWS_1252)
}

pub(super) fn write(document: &Document, pages: &[Page]) -> Vec<u8> {
    let (mut pdf, mut next, target_of) = (Pdf::new(), Ref::new(1), targets(pages));
    let [catalogue, tree, information] = [(); 3].map(|()| next.bump());
    let ids: Vec<Ref> = pages.iter().map(|_| next.bump()).collect();
    pdf.catalog(catalogue).pages(tree).lang(TextStr(document.language_tag()));
    pdf.pages(tree).kids(ids.iter().copied()).count(ids.len() as i32);
    pdf.document_info(information).title(TextStr(&document.title));
    let has_chinese =
        pages.iter().flatten().any(|mark| matches!(mark.kind, Kind::Text { face: CHINESE, .. }));
    let fonts = fonts(&mut pdf, &mut next, has_chinese);
    for (marks, id) in pages.iter().zip(&ids) {
        let (stream, mut links) = (next.bump(), Vec::new());
        pdf.stream(stream, &content(marks).finish());
        for Mark { x, y, kind } in marks {
            let Kind::Link { width, height, target } = kind else { continue };
            let Some(target) = target_of(target) else { continue };
            let link = next.bump();
            links.push(link);
            let area = Rect::new(*x, PAGE_HEIGHT - y - height, x + width, PAGE_HEIGHT - y);
            let mut annotation = pdf.annotation(link);
            let mut action =
                annotation.subtype(AnnotationType::Link).rect(area).border(0.0, 0.0, 0.0, None).action();
            match target {
                Target::Address(address) => {
                    action.action_type(ActionType::Uri).uri(Str(address.as_bytes()));
                }
                Target::Place { page, y } => {
                    let page = ids.get(page).copied().unwrap_or(*id);
                    action.action_type(ActionType::GoTo).destination().page(page).xyz(
                        0.0,
                        PAGE_HEIGHT - y,
                        None,
                    );
                }
            }
        }
        let mut page = pdf.page(*id);
        page.parent(tree)
            .media_box(Rect::new(0.0, 0.0, PAGE_WIDTH, PAGE_HEIGHT))
            .contents(stream)
            .annotations(links);
        page.resources().fonts().pairs(fonts.iter().copied());
        page.finish();
    }
    pdf.finish()
}

fn fonts(pdf: &mut Pdf, next: &mut Ref, has_chinese: bool) -> Vec<(Name<'static>, Ref)> {
    let mut fonts = vec![(REGULAR, next.bump()), (BOLD, next.bump())];
    for (name, id) in &fonts {
        pdf.type1_font(*id).base_font(*name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    if has_chinese {
        let [font, descendant, descriptor] = [(); 3].map(|()| next.bump());
        pdf.type0_font(font)
            .base_font(SONG)
            .encoding_predefined(Name(b"UniGB-UCS2-H"))
            .descendant_font(descendant);
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type0)
            .base_font(SONG)
            .system_info(SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"GB1"), supplement: 4 })
            .font_descriptor(descriptor)
            .default_width(1000.0);
        pdf.font_descriptor(descriptor)
            .name(SONG)
            .flags(FontFlags::SERIF | FontFlags::SYMBOLIC)
            .bbox(Rect::new(-25.0, -254.0, 1000.0, 880.0))
            .italic_angle(0.0)
            .ascent(880.0)
            .descent(-120.0)
            .cap_height(880.0)
            .stem_v(93.0);
        fonts.push((SONG, font));
    }
    fonts
}

fn content(marks: &[Mark]) -> Content {
    let mut content = Content::new();
    let shares = |colour: &u32| channels(*colour).map(|channel| f32::from(channel) / 255.0);
    for Mark { x, y, kind } in marks {
        match kind {
            Kind::Fill { width, height, colour } => {
                let [red, green, blue] = shares(colour);
                content
                    .set_fill_rgb(red, green, blue)
                    .rect(*x, PAGE_HEIGHT - y - height, *width, *height)
                    .fill_nonzero();
            }
            Kind::Text { text, face, bold, size, colour } => {
                let [red, green, blue] = shares(colour);
                let (font, bytes): (_, Vec<u8>) = match *face {
                    CHINESE => (SONG, text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
                    _ => (if *bold { BOLD } else { REGULAR }, text.chars().filter_map(latin).collect()),
                };
                content.set_fill_rgb(red, green, blue).begin_text().set_font(font, *size);
                content.next_line(*x, PAGE_HEIGHT - y).show(Str(&bytes)).end_text();
            }
            Kind::Link { .. } | Kind::Anchor(_) | Kind::Section(_) => {}
        }
    }
    content
}
