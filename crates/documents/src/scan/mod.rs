//! Pages that are pictures. OCR gives their words, which then go through layout as a PDF's glyphs do.
//!
//! `pixels` makes a page fit for OCR, `photo` opens PNG, JPEG and TIFF files, and `sheets` keeps what was read.

pub(crate) mod photo;
pub(crate) mod pixels;
pub(crate) mod sheets;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use countersign_core::located::{Page, Place, Unread};
use countersign_ocr::{Depth, Engine, MODEL, Pose, Sheet, Word};
use hayro_interpret::kurbo::{Point, Rect};
use serde::{Deserialize, Serialize};

use self::pixels::Pixels;
use crate::format::Format;
use crate::layout::{self, Glyph, Panel};
use crate::view::contained;
use crate::{Cause, pdf, text};

/// Which of a file's scanned or garbled pages are read by OCR.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scan {
    #[default]
    Nothing,
    All,
    /// With `glance`, the other pages give their headings and stay unread; if they are few, they are read too.
    /// The file is then not refused for having no text.
    Pages {
        whole: Vec<u32>,
        glance: bool,
    },
}

/// By page.
pub(crate) type Scans = BTreeMap<u32, Arc<Scanned>>;

/// What OCR made of one page.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Scanned {
    sheet: Sheet,
    depth: Depth,
    /// The points of the displayed page in one pixel, across and down.
    scale: (f64, f64),
}

/// Takes the straightened page that layout sees back to the page as it is displayed.
#[derive(Clone, Debug)]
pub(crate) struct Lie {
    pose: Pose,
    scale: (f64, f64),
    pub model: Arc<str>,
}

pub(crate) fn recognise(bytes: &[u8], models: &Path, pages: &[(u32, Depth)]) -> Result<Scans, Cause> {
    let failed = |error: countersign_ocr::Error| Cause::Ocr(error.to_string());
    contained(|| {
        let engine = Engine::load(models).map_err(failed)?;
        let read = |(number, depth): (u32, Depth), Pixels { grey, scale }| {
            // A picture that cannot be decoded is drawn as nothing, and must not pass for a blank page.
            let is_drawn = grey.iter().min() != grey.iter().max();
            let mut sheet = engine.read(grey, depth).map_err(failed)?;
            sheet.is_legible &= is_drawn;
            Ok((number, Arc::new(Scanned { sheet, depth, scale })))
        };
        if matches!(Format::of(bytes)?, Format::Pdf) {
            let pdf = pdf::open(bytes)?;
            pages.iter().map(|page| read(*page, pdf::render::pixels(&pdf, page.0)?)).collect()
        } else {
            pages.iter().map(|page| read(*page, Pixels::of_photo(&photo::open(bytes, page.0)?))).collect()
        }
    })
}

impl Scanned {
    /// Gives an unread page its lines. None if there are none to give.
    pub(crate) fn fill(&self, page: &mut Page) -> Option<Vec<Panel>> {
        if self.depth == Depth::Whole {
            page.unread = (!self.sheet.is_legible).then_some(Unread::Illegible);
        }
        let panels = self.sheet.is_legible.then(|| self.panels(page.number))?;
        page.lines = panels.iter().flat_map(Panel::located_lines).collect();
        // A scanner's own text lies under the print that it stands for, and hides nothing.
        let spans = || page.lines.iter().flat_map(|line| &line.spans);
        page.hidden.retain(|hidden| !spans().any(|span| overlap(&span.place, &hidden.place)));
        Some(panels)
    }

    fn panels(&self, number: u32) -> Vec<Panel> {
        let Self { sheet: Sheet { pose, words, rules, .. }, scale, .. } = self;
        let in_points = |edges: [f32; 4]| {
            let [left, top, right, bottom] = edges.map(|edge| f64::from(edge) * scale.0);
            Rect::new(left, top, right, bottom)
        };
        let (width, height) = pose.size();
        let glyphs = words.iter().flat_map(|word| glyphs(word, scale.0)).collect();
        let rules: Vec<Rect> = rules.iter().copied().map(in_points).collect();
        let mut panels = layout::panels(number, in_points([0.0, 0.0, width, height]), glyphs, &rules);
        let lie = Lie { pose: *pose, scale: *scale, model: MODEL.into() };
        panels.iter_mut().for_each(|panel| panel.lie = Some(lie.clone()));
        panels
    }
}

fn overlap(one: &Place, other: &Place) -> bool {
    let (Place::Page { area: a, .. }, Place::Page { area: b, .. }) = (one, other) else { return false };
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

/// A word's characters, sharing its width.
fn glyphs(word: &Word, scale: f64) -> Vec<Glyph> {
    let [left, right, baseline, size] =
        [word.left, word.right, word.baseline, word.size].map(|it| f64::from(it) * scale);
    let mut characters = String::new();
    word.text.chars().for_each(|c| text::normalise(c, |c| characters.push(c)));
    let (column, mut x) = ((right - left) / text::width(&characters).max(1) as f64, left);
    let glyph = |(index, character): (usize, char)| {
        let (origin, width) =
            (Point::new(x, baseline), if text::is_wide(character) { 2.0 * column } else { column });
        x += width;
        Glyph { character, origin, width, size, turn: 0, spaced: index == 0 }
    };
    characters.chars().enumerate().map(glyph).collect()
}

impl Lie {
    pub(crate) fn displayed(&self, area: Rect) -> Rect {
        let corner = |(x, y): (f64, f64)| {
            let (x, y) = self.pose.to_picture(((x / self.scale.0) as f32, (y / self.scale.0) as f32));
            Rect::from_origin_size((f64::from(x) * self.scale.0, f64::from(y) * self.scale.1), (0.0, 0.0))
        };
        let corners = [(area.x0, area.y0), (area.x1, area.y0), (area.x0, area.y1), (area.x1, area.y1)];
        corners.into_iter().map(corner).reduce(|all, corner| all.union(corner)).unwrap_or(area)
    }
}
