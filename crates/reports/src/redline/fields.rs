//! Text that Word works out, such as a cross-reference.
//!
//! An edit to it would be undone when the field is next updated, so the whole field is struck out instead.

use std::ops::Range;

use countersign_documents::word::Paragraph;

use super::diff::{Hunk, joined, part};
use crate::ooxml::Element;

/// What these show was typed, and stays as it is edited.
const TYPED: [&str; 2] = ["HYPERLINK", "FORMTEXT"];

#[derive(Debug)]
pub(super) struct Field<'x> {
    /// Its bytes in the paragraph's text.
    pub(super) text: Range<usize>,
    /// Its runs, or else its one `w:fldSimple`.
    pub(super) elements: Vec<&'x Element<'x>>,
}

/// The outermost fields that begin and end in this paragraph.
pub(super) fn of<'x>(element: &'x Element<'x>, paragraph: &Paragraph) -> Vec<Field<'x>> {
    let (mut fields, mut open, mut depth) = (Vec::new(), Vec::new(), 0_usize);
    let mut waiting: Vec<_> = element.children.iter().rev().collect();
    while let Some(next) = waiting.pop() {
        match next.name {
            "del" | "moveFrom" => continue,
            "fldSimple" if next.children.iter().all(|child| child.name == "r") => open.push(next),
            "r" => {
                let count = |kind| next.all("fldChar").filter(|it| is_kind(it, kind)).count();
                depth += count("begin");
                open.extend((depth > 0).then_some(next));
                depth = depth.saturating_sub(count("end"));
            }
            _ => waiting.extend(next.children.iter().rev()),
        }
        if depth == 0 && !open.is_empty() {
            fields.extend(Field::new(std::mem::take(&mut open), paragraph));
        }
    }
    fields
}

fn is_kind(mark: &Element, kind: &str) -> bool {
    mark.attribute("fldCharType").is_some_and(|it| it == kind)
}

impl<'x> Field<'x> {
    fn new(elements: Vec<&'x Element<'x>>, paragraph: &Paragraph) -> Option<Self> {
        let (first, last) = (elements.first()?, elements.last()?);
        let typed = elements.iter().flat_map(|run| run.all("instrText")).map(|it| it.text().into_owned());
        let code = first.attribute("instr").unwrap_or_else(|| typed.collect()).trim().to_uppercase();
        let pieces = paragraph.runs.iter().flat_map(|run| &run.pieces);
        let pieces: Vec<_> =
            pieces.filter(|it| (first.span.start..last.span.end).contains(&it.element.start)).collect();
        let (start, end) = (pieces.first()?, pieces.last()?);
        let shares_a_run =
            first.all("fldChar").next().is_some_and(|mark| start.element.start < mark.span.start)
                || last.all("fldChar").last().is_some_and(|mark| end.element.end > mark.span.end);
        let is_worked_out = !TYPED.iter().any(|kind| code.starts_with(kind));
        (is_worked_out && !shares_a_run).then_some(Self { text: start.text.start..end.text.end, elements })
    }
}

/// The same change, made of hunks that hold each field whole or not at all.
pub(super) fn respecting(fields: &[Field], text: &str, hunks: Vec<Hunk>) -> Vec<Hunk> {
    let around = |at: usize| fields.iter().map(|field| &field.text).find(|it| it.start < at && at < it.end);
    let widened = |range: &Range<usize>| {
        around(range.start).map_or(range.start, |it| it.start)
            ..around(range.end).map_or(range.end, |it| it.end)
    };
    let hunks =
        joined(text, hunks, |first, second| widened(&first.range).end >= widened(&second.range).start);
    let widen = |hunk: Hunk| {
        let range = widened(&hunk.range);
        let text =
            [part(text, range.start..hunk.range.start), &hunk.text, part(text, hunk.range.end..range.end)];
        Hunk { text: text.concat(), range }
    };
    hunks.into_iter().map(widen).collect()
}
