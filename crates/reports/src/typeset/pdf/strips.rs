//! The document as strips of the text's width, between which a page may break.

use super::{Faces, Kind, Mark};
use crate::palette::{INK, RULE, STRONG_RULE};
use crate::typeset::look::{BULLET, Look, SPACE_AFTER_TABLE, TEXT_WIDTH};
use crate::typeset::measure::{self, Letter};
use crate::typeset::{Block, Cell, Frame, Line, Paragraph, Role, Row, Style, Table};

/// A taller row goes on in another strip, so that no row is too tall for a page.
const TALLEST_ROW: f32 = 200.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Strip {
    /// Dropped at the top of a page.
    pub space_before: f32,
    pub height: f32,
    pub keeps_with_next: bool,
    /// The position of the strip to repeat above it, if it starts a page.
    pub head: Option<usize>,
    pub marks: Vec<Mark>,
}

impl Strip {
    fn fill(&mut self, (x, y): (f32, f32), width: f32, height: f32, colour: u32) {
        self.marks.push(Mark { x, y, kind: Kind::Fill { width, height, colour } });
    }

    pub(super) fn moved(&self, right: f32, down: f32) -> impl Iterator<Item = Mark> {
        self.marks.iter().map(move |mark| Mark {
            x: mark.x + right,
            y: mark.y + down,
            kind: mark.kind.clone(),
        })
    }
}

pub(super) struct Setter<'f> {
    pub faces: &'f dyn Faces,
}

impl Setter<'_> {
    pub(super) fn strips(&self, blocks: &[Block]) -> Vec<Strip> {
        let (mut strips, mut space) = (Vec::<Strip>::new(), 0.0_f32);
        for block in blocks {
            let (first, after) = (
                strips.len(),
                match block {
                    Block::Paragraph(paragraph) => paragraph.role.look().after,
                    Block::Table(_) => SPACE_AFTER_TABLE,
                },
            );
            match block {
                Block::Paragraph(paragraph) => strips.extend(self.paragraph(paragraph, TEXT_WIDTH, false)),
                Block::Table(table) => self.table(table, &mut strips),
            }
            strips.get_mut(first).into_iter().for_each(|strip| strip.space_before += space);
            space = after;
        }
        strips
    }

    fn width(&self, c: char, bold: bool) -> f32 {
        self.faces.find(c, bold).map_or(0.0, |(_, width)| width)
    }

    /// A strip for each line. The first two stay together, as do the last two.
    pub(super) fn paragraph(&self, paragraph: &Paragraph, room: f32, is_right: bool) -> Vec<Strip> {
        let look = paragraph.role.look();
        let letters = measure::letters(paragraph, &|c, bold| self.width(c, bold));
        let lines = measure::lines(&letters, room - look.indent);
        let strip = |(number, line): (usize, &Vec<Letter>)| Strip {
            keeps_with_next: look.keeps_with_next
                || lines.len() > 1 && (number == 0 || number + 2 == lines.len()),
            ..self.line(line, if is_right { room - measure::width(line) } else { look.indent }, look)
        };
        let mut strips: Vec<Strip> = lines.iter().enumerate().map(strip).collect();
        if let Some(first) = strips.first_mut() {
            first.space_before = look.before;
            let section = (paragraph.role == Role::Section).then(|| Kind::Section(paragraph.text()));
            let places = paragraph.anchors.iter().cloned().map(Kind::Anchor).chain(section);
            first.marks.extend(places.map(|kind| Mark { x: 0.0, y: 0.0, kind }));
            if paragraph.role == Role::Item {
                let bullet = Paragraph::plain(Role::Item, BULLET, Style::default());
                let letters = measure::letters(&bullet, &|c, bold| self.width(c, bold));
                first.marks.extend(self.line(&letters, 2.0, look).marks);
            }
        }
        if let Some(last) = strips.last_mut().filter(|_| paragraph.role == Role::Section) {
            last.height += 2.0;
            last.fill((0.0, last.height - 1.0), room, 1.0, INK);
        }
        strips
    }

    fn line(&self, letters: &[Letter], mut x: f32, look: Look) -> Strip {
        let mut strip = Strip { height: look.leading(), ..Strip::default() };
        let baseline = look.leading() / 2.0 + 0.35 * look.size;
        for run in letters.chunk_by(|a, b| std::ptr::eq(a.style, b.style)) {
            let Some(Letter { style, .. }) = run.first() else { continue };
            let (width, bold) = (measure::width(run), look.bold || style.bold);
            let (size, colour) = (look.size_of(style), style.colour.unwrap_or(look.colour));
            if let Some(shade) = style.shade {
                strip.fill((x - 1.5, 0.5), width + 3.0, look.leading() - 1.0, shade);
            }
            if let Some(line) = style.line {
                strip.fill(
                    (x, baseline + if line == Line::Under { 0.12 } else { -0.3 } * size),
                    width,
                    0.5,
                    colour,
                );
            }
            let link = style.link.clone().map(|target| Kind::Link { width, height: look.leading(), target });
            strip.marks.extend(link.map(|kind| Mark { x, y: 0.0, kind }));
            for (face, part) in self.by_face(run, bold) {
                let text = part.iter().map(|letter| letter.c).collect();
                strip.marks.push(Mark {
                    x,
                    y: baseline,
                    kind: Kind::Text { text, face, bold, size, colour },
                });
                x += measure::width(part);
            }
        }
        strip
    }

    /// Words that read from right to left are a part of their own, with the spaces between them, to be turned as one.
    fn by_face<'l, 'p>(&self, mut run: &'l [Letter<'p>], bold: bool) -> Vec<(usize, &'l [Letter<'p>])> {
        let is_reversed = |c: char| ('\u{590}'..='\u{8FF}').contains(&c);
        let face_of = |c| self.faces.find(c, bold).map_or(0, |(face, _)| face);
        let mut parts = Vec::new();
        while let Some(first) = run.first() {
            let (face, reversed) = (face_of(first.c), is_reversed(first.c));
            let belongs = |it: &&Letter| {
                face_of(it.c) == face && is_reversed(it.c) == reversed || reversed && it.c == ' '
            };
            let (part, rest) = run.split_at(run.iter().take_while(belongs).count());
            parts.push((face, part));
            run = rest;
        }
        parts
    }

    fn table(&self, table: &Table, strips: &mut Vec<Strip>) {
        let widths = measure::columns(table, &|c, bold| self.width(c, bold));
        let mut head = None;
        if let Some(row) = &table.head {
            let set = self.row(table, row, &widths, STRONG_RULE);
            head = (set.len() == 1).then_some(strips.len());
            strips.extend(set.into_iter().map(|strip| Strip { keeps_with_next: true, ..strip }));
        }
        for row in &table.rows {
            strips
                .extend(self.row(table, row, &widths, RULE).into_iter().map(|strip| Strip { head, ..strip }));
        }
    }

    fn row(&self, table: &Table, row: &Row, widths: &[f32], rule: u32) -> Vec<Strip> {
        let ((across, down), mut left) = (table.frame.padding(), 0.0);
        let mut strips = vec![Strip::default()];
        for ((cell, width), is_figure) in row.iter().zip(widths).zip(&table.figures) {
            for (number, part) in self.cell(cell, width - 2.0 * across, *is_figure).iter().enumerate() {
                strips.resize_with(strips.len().max(number + 1), Strip::default);
                let Some(strip) = strips.get_mut(number) else { continue };
                let top = if number == 0 { down } else { 0.0 };
                strip.marks.extend(part.moved(left + across, top));
                strip.height = strip.height.max(top + part.height);
            }
            left += width;
        }
        let last = strips.len() - 1;
        for (number, strip) in strips.iter_mut().enumerate() {
            strip.height += if number == last { down } else { 0.0 };
            let content = std::mem::take(&mut strip.marks);
            match table.frame {
                Frame::Notice(tone) => {
                    strip.fill((0.0, 0.0), TEXT_WIDTH, strip.height, tone.wash());
                    strip.fill((0.0, 0.0), 2.25, strip.height, tone.ink());
                }
                Frame::Verdict(tone) if number == 0 => strip.fill((0.0, 0.0), TEXT_WIDTH, 2.25, tone.ink()),
                _ => {}
            }
            if number == last && !matches!(table.frame, Frame::Notice(_)) {
                strip.fill((0.0, strip.height - 0.5), TEXT_WIDTH, 0.5, rule);
            }
            strip.marks.extend(content);
        }
        strips
    }

    /// Its lines, stacked into as few strips as may hold them.
    fn cell(&self, cell: &Cell, room: f32, is_right: bool) -> Vec<Strip> {
        let (mut parts, mut part, mut space) = (Vec::new(), Strip::default(), 0.0);
        for paragraph in cell {
            for line in self.paragraph(paragraph, room, is_right) {
                if part.height + line.height > TALLEST_ROW {
                    parts.push(std::mem::take(&mut part));
                }
                let top = if part.marks.is_empty() { 0.0 } else { part.height + space + line.space_before };
                part.marks.extend(line.moved(0.0, top));
                (part.height, space) = (top + line.height, 0.0);
            }
            space = paragraph.role.look().after;
        }
        parts.push(part);
        parts
    }
}
