//! Gathers glyphs into words, spans and lines. Distances are judged against the size of the type.

mod lines;
mod rules;
mod spans;
mod words;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use countersign_core::located::{self, Area, Place};
use hayro_interpret::kurbo::{Affine, Point, Rect, Vec2};

pub(crate) use self::rules::{Rule, Rules};
pub(crate) use self::spans::COLUMN_GAP;
use crate::geometry::Extent;
use crate::scan::Lie;
use crate::text::is_wide;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub character: char,
    /// Where it starts, on its baseline.
    pub origin: Point,
    pub width: f64,
    pub size: f64,
    /// The direction of writing, in degrees clockwise.
    pub turn: i16,
    /// A space was drawn just before it.
    pub spaced: bool,
}

impl Glyph {
    pub(crate) fn centre(&self) -> Point {
        let along = if self.turn == 0 {
            Vec2::new(1.0, 0.0)
        } else {
            Vec2::from_angle(f64::from(self.turn).to_radians())
        };
        self.origin + along * (self.width / 2.0) - along.turn_90() * (0.3 * self.size)
    }

    fn right(&self) -> f64 {
        self.origin.x + self.width
    }

    fn area(&self) -> Rect {
        Rect::new(
            self.origin.x,
            self.origin.y - 0.8 * self.size,
            self.right(),
            self.origin.y + 0.2 * self.size,
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub text: String,
    pub area: Rect,
    /// A footnote mark set after a figure. It belongs in no cell.
    pub is_mark: bool,
}

impl Span {
    pub(crate) fn across(&self) -> Extent {
        Extent::across(self.area)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub spans: Vec<Span>,
    pub baseline: f64,
    pub size: f64,
}

/// Text that is read as one page: a page, or half of a spread, turned so that it is upright.
#[derive(Debug)]
pub(crate) struct Panel {
    pub page: u32,
    /// How many of the page's lines are in panels before this one.
    pub first_line: usize,
    pub bounds: Rect,
    pub lines: Vec<Line>,
    pub rules: Rules,
    /// It runs another way than most of the page, as a watermark or a tab in the margin does.
    pub is_aside: bool,
    to_page: Affine,
    /// For a page that OCR read.
    pub lie: Option<Lie>,
}

impl Panel {
    pub(crate) fn place(&self, area: Rect) -> Place {
        let area = self.to_page.transform_rect_bbox(area);
        let Rect { x0, y0, x1, y1 } = self.lie.as_ref().map_or(area, |lie| lie.displayed(area));
        Place::Page {
            page: self.page,
            area: Area { left: x0 as f32, top: y0 as f32, right: x1 as f32, bottom: y1 as f32 },
            ocr: self.lie.as_ref().map(|lie| lie.model.clone()),
        }
    }

    pub(crate) fn located_lines(&self) -> impl Iterator<Item = located::Line> {
        let locate = |span: &Span| located::Span { text: span.text.clone(), place: self.place(span.area) };
        self.lines.iter().map(move |line| located::Line { spans: line.spans.iter().map(locate).collect() })
    }
}

/// Lays out one page. There is always a panel, if only an empty one, and the main text comes first.
pub(crate) fn panels(page: u32, bounds: Rect, glyphs: Vec<Glyph>, strokes: &[Rect]) -> Vec<Panel> {
    let mut by_turn = BTreeMap::<i16, Vec<Glyph>>::new();
    for run in glyphs.chunk_by(|glyph, next| glyph.turn == next.turn) {
        by_turn.entry(run.first().map_or(0, |glyph| glyph.turn)).or_default().extend_from_slice(run);
    }
    let mut by_turn: Vec<_> = by_turn.into_iter().collect();
    by_turn.sort_by_key(|(_, glyphs)| Reverse(glyphs.len()));
    if by_turn.is_empty() {
        by_turn.push((0, Vec::new()));
    }
    let mut panels = Vec::<Panel>::new();
    for (rank, (turn, mut glyphs)) in by_turn.into_iter().enumerate() {
        let to_page = Affine::rotate(f64::from(turn).to_radians());
        let upright = to_page.inverse();
        glyphs.iter_mut().for_each(|glyph| glyph.origin = upright * glyph.origin);
        let strokes = if turn % 90 == 0 { strokes } else { &[] };
        let rules = Rules::new(strokes.iter().map(|stroke| upright.transform_rect_bbox(*stroke)));
        for (bounds, glyphs) in halves(upright.transform_rect_bbox(bounds), glyphs, &rules) {
            let first_line = panels.last().map_or(0, |last| last.first_line + last.lines.len());
            let lines = lines::gather(glyphs, &rules);
            panels.push(Panel {
                page,
                first_line,
                bounds,
                lines,
                rules: rules.clone(),
                is_aside: rank > 0,
                to_page,
                lie: None,
            });
        }
    }
    panels
}

/// Parts two pages printed side by side: a wide sheet with a clear gutter, and words, not only figures, on both sides.
fn halves(bounds: Rect, glyphs: Vec<Glyph>, rules: &Rules) -> Vec<(Rect, Vec<Glyph>)> {
    let middle = bounds.center().x;
    let gutter = Extent::new(middle, middle).widened(0.012 * bounds.width());
    let is_wordy = |is_left: bool| {
        let side = || glyphs.iter().filter(|glyph| (glyph.origin.x < middle) == is_left);
        // An ideograph says about as much as three letters.
        let weight = |glyph: &Glyph| if is_wide(glyph.character) { 3 } else { 1 };
        let letters: usize = side().filter(|glyph| glyph.character.is_alphabetic()).map(weight).sum();
        letters >= 40 && letters * 4 > side().count()
    };
    let crossings =
        rules.level.iter().filter(|rule| rule.along.holds(gutter.start) && rule.along.holds(gutter.end));
    let is_spread = bounds.width() > 1.25 * bounds.height()
        && glyphs.iter().all(|glyph| Extent::across(glyph.area()).overlap(gutter) <= 0.0)
        && crossings.count() <= 2
        && is_wordy(true)
        && is_wordy(false);
    if !is_spread {
        return vec![(bounds, glyphs)];
    }
    let (left, right) = glyphs.into_iter().partition(|glyph| glyph.origin.x < middle);
    vec![(Rect { x1: middle, ..bounds }, left), (Rect { x0: middle, ..bounds }, right)]
}
