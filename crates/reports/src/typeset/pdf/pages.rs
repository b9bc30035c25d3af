//! Strips, shared out among pages that carry their number and the draft mark.

use super::strips::{Setter, Strip};
use super::{Faces, Page};
use crate::cell::Tone;
use crate::typeset::look::{END_MARGIN, FURNITURE_MARGIN, PAGE_HEIGHT, SIDE_MARGIN, TEXT_WIDTH};
use crate::typeset::{Document, Paragraph, Role, Style};

const BOTTOM: f32 = PAGE_HEIGHT - END_MARGIN;
/// More strips than this are not kept together, or they might fit no page.
const MOST_KEPT_TOGETHER: usize = 6;

pub(super) fn of(document: &Document, faces: &dyn Faces) -> Vec<Page> {
    let setter = Setter { faces };
    let mut pages = cut(&setter.strips(&document.blocks));
    let count = pages.len();
    let alarming = Style { bold: true, colour: Some(Tone::Bad.ink()), ..Style::default() };
    let foot = PAGE_HEIGHT - FURNITURE_MARGIN - Role::Small.look().leading();
    for (page, number) in pages.iter_mut().zip(1..) {
        for (paragraph, top, is_right) in [
            (
                Paragraph::plain(Role::Body, document.draft_mark.unwrap_or_default(), alarming.clone()),
                FURNITURE_MARGIN,
                true,
            ),
            (Paragraph::plain(Role::Small, document.running_title(), Style::default()), foot, false),
            (Paragraph::plain(Role::Small, format!("{number} / {count}"), Style::default()), foot, true),
        ] {
            if let Some(line) = setter.paragraph(&paragraph, TEXT_WIDTH, is_right).first() {
                page.extend(line.moved(SIDE_MARGIN, top));
            }
        }
    }
    pages
}

fn cut(strips: &[Strip]) -> Vec<Page> {
    let (mut pages, mut page, mut y) = (Vec::new(), Page::new(), END_MARGIN);
    let groups =
        strips.chunk_by(|strip, _| strip.keeps_with_next).flat_map(|it| it.chunks(MOST_KEPT_TOGETHER));
    for group in groups {
        let mut needed: f32 = group.iter().map(|strip| strip.space_before + strip.height).sum();
        for strip in group {
            if y + needed.max(strip.space_before + strip.height) > BOTTOM && !page.is_empty() {
                pages.push(std::mem::take(&mut page));
                y = END_MARGIN;
                if let Some(head) = strip.head.and_then(|position| strips.get(position)) {
                    page.extend(head.moved(SIDE_MARGIN, y));
                    y += head.height;
                }
            }
            y += if page.is_empty() { 0.0 } else { strip.space_before };
            page.extend(strip.moved(SIDE_MARGIN, y));
            (y, needed) = (y + strip.height, 0.0);
        }
    }
    pages.push(page);
    pages
}
