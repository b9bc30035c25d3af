//! Pages as a PDF that holds the glyphs which it uses.

use krilla::action::{Action, LinkAction};
use krilla::annotation::{self, LinkAnnotation};
use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph, TextDirection};

use super::fonts::Chosen;
use super::{Kind, Mark, Page, Target, channels, targets};
use crate::typeset::Document;
use crate::typeset::look::{PAGE_HEIGHT, PAGE_WIDTH};

pub(super) fn write(document: &Document, pages: &[Page], fonts: &Chosen) -> Result<Vec<u8>, String> {
    let (mut pdf, mut outline, target_of) = (krilla::Document::new(), Outline::new(), targets(pages));
    let size = PageSettings::from_wh(PAGE_WIDTH, PAGE_HEIGHT).ok_or("the page has no size")?;
    let place = |page, y| XyzDestination::new(page, Point::from_xy(0.0, y));
    for (number, marks) in pages.iter().enumerate() {
        let mut page = pdf.start_page_with(size.clone());
        let mut surface = page.surface();
        for mark in marks {
            draw(&mut surface, mark, fonts);
        }
        surface.finish();
        for Mark { x, y, kind } in marks {
            match kind {
                Kind::Section(title) => {
                    outline.push_child(OutlineNode::new(title.clone(), place(number, *y)))
                }
                Kind::Link { width, height, target } => {
                    let target = target_of(target).map(|target| match target {
                        Target::Place { page, y } => annotation::Target::Destination(place(page, y).into()),
                        Target::Address(it) => {
                            annotation::Target::Action(Action::Link(LinkAction::new(it.into())))
                        }
                    });
                    if let Some((area, target)) = Rect::from_xywh(*x, *y, *width, *height).zip(target) {
                        page.add_annotation(LinkAnnotation::new(area, target).into());
                    }
                }
                _ => {}
            }
        }
    }
    pdf.set_outline(outline);
    pdf.set_metadata(Metadata::new().title(document.title.clone()).language(document.language_tag().into()));
    pdf.finish().map_err(|error| format!("the PDF cannot be written: {error:?}"))
}

fn draw(surface: &mut Surface, mark: &Mark, fonts: &Chosen) -> Option<()> {
    let fill = |colour| {
        let [red, green, blue] = channels(colour);
        Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() })
    };
    match &mark.kind {
        Kind::Fill { width, height, colour } => {
            let mut path = PathBuilder::new();
            path.push_rect(Rect::from_xywh(mark.x, mark.y, *width, *height)?);
            surface.set_fill(fill(*colour));
            surface.draw_path(&path.finish()?);
        }
        Kind::Text { text, face, bold, size, colour } => {
            let (start, font) = (Point::from_xy(mark.x, mark.y), fonts.faces.get(*face)?.clone());
            surface.set_fill(fill(*colour));
            if text.chars().any(needs_shaping) {
                surface.draw_text(start, font, *size, text, false, TextDirection::Auto);
            } else {
                let glyph = |(at, c): (usize, char)| {
                    let (glyph, range) = (fonts.glyphs.get(&(c, *bold))?, at..at + c.len_utf8());
                    Some(KrillaGlyph::new(
                        GlyphId::new(glyph.id.into()),
                        glyph.width,
                        0.0,
                        0.0,
                        0.0,
                        range,
                        None,
                    ))
                };
                let glyphs: Vec<_> = text.char_indices().filter_map(glyph).collect();
                surface.draw_glyphs(start, &glyphs, font, text, *size, false);
            }
        }
        Kind::Link { .. } | Kind::Anchor(_) | Kind::Section(_) => {}
    }
    Some(())
}

/// Accents that stand alone, and the scripts from Hebrew to Khmer, whose letters change with their neighbours.
fn needs_shaping(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{590}'..='\u{1CFF}')
}
