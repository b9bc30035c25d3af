//! Records what a page draws, in order, without decoding an image.

use std::ops::Range;

use hayro_interpret::font::GlyphRun;
use hayro_interpret::hayro_syntax::object::dict::keys::{MASK, SMASK};
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, PathSeg, Rect, Shape, segments};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};

use super::glyphs;
use crate::Limit;
use crate::layout::Glyph;

/// A page with more is a drawing, and the rest of it tells nothing about text.
const MOST_SHAPES: usize = 20_000;
/// A line that strays further from level or plumb, in points, is slanted.
const STRAIGHT: f64 = 0.7;
/// A filled box no thicker than this, in points, is a line.
const THIN: f64 = 2.6;
/// Paint that is fainter cannot be seen.
const LEAST_OPACITY: f32 = 0.05;

pub(super) type Colour = [u8; 3];

/// Glyphs drawn together.
pub(super) struct Run {
    pub glyphs: Range<usize>,
    pub ink: Ink,
    pub clip: Rect,
    /// How many patches were painted before it.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    None,
    Plain(Colour),
    /// A picture, a gradient or a tint, whose colour at any one point is not known.
    Mixed,
}

/// A painted area.
pub(super) struct Patch {
    pub area: Rect,
    pub ink: Ink,
    /// It fills all of its area and lets nothing through.
    pub covers: bool,
    /// It fills all of its area.
    pub is_box: bool,
}

/// A level or plumb line, stroked or filled.
pub(super) struct Stroke {
    pub area: Rect,
    pub ink: Ink,
    pub is_filled: bool,
}

pub(super) struct Recorder {
    pub bounds: Rect,
    pub glyphs: Vec<Glyph>,
    pub runs: Vec<Run>,
    pub patches: Vec<Patch>,
    pub strokes: Vec<Stroke>,
    pub picture_area: f64,
    /// The pixels to a point, across and down, of the finest of the large pictures.
    pub grain: Option<(f64, f64)>,
    /// Filled curves: many, on a page with no glyphs, are text turned to outlines.
    pub curved_shapes: usize,
    spaced: bool,
    /// Each clip's box, and whether that box is all there is to it.
    clips: Vec<(Rect, bool)>,
    /// Each group's opacity, and whether it is laid on plainly.
    groups: Vec<(f32, bool)>,
}

impl Recorder {
    pub(super) fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            glyphs: Vec::new(),
            runs: Vec::new(),
            patches: Vec::new(),
            strokes: Vec::new(),
            picture_area: 0.0,
            grain: None,
            curved_shapes: 0,
            spaced: false,
            clips: Vec::new(),
            groups: Vec::new(),
        }
    }

    fn clip(&self) -> (Rect, bool) {
        self.clips.last().copied().unwrap_or((self.bounds, true))
    }

    fn group(&self) -> (f32, bool) {
        self.groups.last().copied().unwrap_or((1.0, true))
    }

    fn ink(&self, props: &DrawProps<'_>) -> Ink {
        let Paint::Color(colour) = &props.paint else { return Ink::Mixed };
        let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
        let opacity = f32::from(alpha) / 255.0 * self.group().0;
        if opacity < LEAST_OPACITY {
            Ink::None
        } else if opacity > 0.99 && self.group().1 && is_plain(&props.soft_mask, props.blend_mode) {
            Ink::Plain([red, green, blue])
        } else {
            Ink::Mixed
        }
    }

    fn add_stroke(&mut self, area: Rect, ink: Ink, is_filled: bool) {
        let clip = self.clip().0.inflate(THIN, THIN);
        if self.strokes.len() < MOST_SHAPES && area.is_finite() && clip.overlaps(area) {
            self.strokes.push(Stroke { area: area.intersect(clip), ink, is_filled });
        }
    }

    fn add_patch(&mut self, area: Rect, ink: Ink, is_box: bool, is_opaque: bool) {
        let (clip, is_exact) = self.clip();
        let (area, is_box) = (area.intersect(clip), is_box && is_exact);
        if self.patches.len() < MOST_SHAPES && area.area() > 0.0 {
            self.patches.push(Patch { area, ink, is_box, covers: is_box && is_opaque });
        }
    }

    fn fill(&mut self, path: &BezPath, ink: Ink) {
        let is_alone = figures(path).count() == 1;
        for figure in figures(path) {
            let area = figure.bounding_box().intersect(self.clip().0);
            self.curved_shapes += usize::from(figure.iter().any(|step| matches!(step, PathEl::CurveTo(..))));
            if area.width().min(area.height()) <= THIN {
                self.add_stroke(area, ink, true);
            } else {
                // One figure of several may be a hole in another.
                self.add_patch(area, ink, is_alone && is_box(figure), ink != Ink::Mixed);
            }
        }
    }

    fn stroke(&mut self, path: &BezPath, ink: Ink) {
        for segment in path.segments() {
            if let PathSeg::Line(line) = segment
                && is_straight(segment)
            {
                self.add_stroke(Rect::from_points(line.p0, line.p1), ink, false);
            }
        }
    }
}

fn is_plain(mask: &Option<SoftMask<'_>>, blend: BlendMode) -> bool {
    mask.is_none() && blend == BlendMode::Normal
}

fn figures(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
        .filter(|figure| matches!(figure, [PathEl::MoveTo(_), _, ..]))
}

fn is_straight(segment: PathSeg) -> bool {
    matches!(segment, PathSeg::Line(line) if (line.p0.x - line.p1.x).abs().min((line.p0.y - line.p1.y).abs()) < STRAIGHT)
}

fn is_box(figure: &[PathEl]) -> bool {
    (4..=6).contains(&figure.len()) && segments(figure.iter().copied()).all(is_straight)
}

impl<'a> Device<'a> for Recorder {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let start = self.glyphs.len();
        if start > Limit::GlyphsOnPage.most() {
            return;
        }
        glyphs::place(run.glyphs(), props.transform, &mut self.spaced, &mut self.glyphs);
        if self.glyphs.len() > start {
            let ink = match (mode, self.ink(&props), &props.paint) {
                (DrawMode::Invisible, ..) => Ink::None,
                // A tint of white is no easier to see on white.
                (_, Ink::Mixed, Paint::Color(colour)) if props.blend_mode == BlendMode::Normal => {
                    let [red, green, blue, _] = colour.to_rgba().to_rgba8();
                    Ink::Plain([red, green, blue])
                }
                (_, ink, _) => ink,
            };
            let (glyphs, depth) = (start..self.glyphs.len(), self.patches.len());
            self.runs.push(Run { glyphs, ink, clip: self.clip().0, depth });
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let ink = self.ink(&props);
        if ink == Ink::None {
            return;
        }
        let path = props.transform * path;
        if matches!(mode, DrawMode::Fill(_) | DrawMode::FillAndStroke(..)) {
            self.fill(&path, ink);
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            let half_width = f64::from(pen.line_width) * props.transform.determinant().abs().sqrt() / 2.0;
            if half_width > THIN {
                // A broad pen paints a band.
                self.add_patch(path.bounding_box().inflate(half_width, half_width), ink, false, false);
            } else {
                self.stroke(&path, ink);
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let area = props.transform.transform_rect_bbox(pixels).intersect(self.clip().0);
        if area.width().min(area.height()) <= THIN {
            return self.add_stroke(area, Ink::Mixed, true);
        }
        let is_opaque = self.group() == (1.0, true)
            && is_plain(&props.soft_mask, props.blend_mode)
            && matches!(&image, Image::Raster(raster) if ![SMASK, MASK].iter().any(|key| raster.stream().dict().contains_key(*key)));
        self.picture_area += area.area();
        let pixel = props.transform.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
        let grain = (pixel.width().recip(), pixel.height().recip());
        if 10.0 * area.area() > self.bounds.area() && self.grain.is_none_or(|finest| finest < grain) {
            self.grain = Some(grain);
        }
        self.add_patch(area, Ink::Mixed, is_upright(props.transform), is_opaque);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let (outer, is_exact) = self.clip();
        let is_exact = is_exact && figures(&clip.path).count() == 1 && figures(&clip.path).all(is_box);
        self.clips.push((outer.intersect(clip.path.bounding_box()), is_exact));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        let (outer, outer_is_plain) = self.group();
        self.groups.push((outer * opacity, outer_is_plain && is_plain(&mask, blend)));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }
}

fn is_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    (a * b).abs() + (c * d).abs() < 1e-6
}
