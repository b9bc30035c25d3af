//! One paragraph's changes and comments, and the runs that they cut it into.

use std::collections::BTreeMap;
use std::ops::Range;

use countersign_documents::word::{Paragraph, Piece};
use quick_xml::escape::partial_escape;

use super::comments;
use super::diff::{self, Hunk, part};
use super::fields::{self, Field};
use super::patch::{Patch, Segment};
use super::pen::{self, Pen};
use crate::ooxml::{Element, escape};

#[derive(Debug)]
pub(super) struct Marked<'x> {
    paragraph: &'x Paragraph,
    /// The element of each of the paragraph's runs.
    runs: Vec<&'x Element<'x>>,
    fields: Vec<Field<'x>>,
    changes: Vec<Vec<Hunk>>,
    comments: Vec<(Range<usize>, u32)>,
}

/// What happens at each byte of the paragraph's text.
#[derive(Default)]
struct Plan {
    struck: Vec<Range<usize>>,
    /// These go before the text that starts there.
    opening: BTreeMap<usize, Vec<Segment>>,
    /// These go after the text that ends there.
    closing: BTreeMap<usize, Vec<Segment>>,
}

impl<'x> Marked<'x> {
    /// None for what Word takes no comment on, a text box, and for an equation.
    pub(super) fn new(root: &'x Element<'x>, paragraph: &'x Paragraph) -> Option<Self> {
        let element = root.path_to(&paragraph.element).last()?;
        let runs: Vec<_> =
            paragraph.runs.iter().filter_map(|run| root.path_to(&run.element).last()).collect();
        let is_boxed = root.path_to(&paragraph.element).any(|outer| outer.name == "txbxContent");
        let is_plain = runs.iter().all(|run| run.name == "r" && run.prefix() == element.prefix());
        let (fields, changes, comments) = (fields::of(element, paragraph), Vec::new(), Vec::new());
        (is_plain && !is_boxed && !paragraph.text.is_empty()).then_some(Self {
            paragraph,
            runs,
            fields,
            changes,
            comments,
        })
    }

    pub(super) fn text(&self) -> &'x str {
        &self.paragraph.text
    }

    /// False, with nothing changed, if an earlier change rewrites some of the same words.
    pub(super) fn change(&mut self, old: Range<usize>, new: &str) -> bool {
        let hunks = fields::respecting(&self.fields, self.text(), diff::hunks(self.text(), old, new));
        let extent = |hunks: &[Hunk]| Some(hunks.first()?.range.start..hunks.last()?.range.end);
        let Some(own) = extent(&hunks).filter(|_| !self.changes.contains(&hunks)) else { return true };
        let is_free =
            !self.changes.iter().filter_map(|other| extent(other)).any(|other| overlap(&own, &other));
        self.changes.extend(is_free.then_some(hunks));
        is_free
    }

    pub(super) fn comment(&mut self, on: Range<usize>, id: u32) {
        self.comments.push((on, id));
    }

    pub(super) fn write(&self, pen: &mut Pen, patch: &mut Patch) {
        let plan = self.plan(pen);
        for (run, element) in self.paragraph.runs.iter().zip(&self.runs) {
            let is_in_field =
                |piece: &Piece| self.fields.iter().any(|field| overlap(&field.text, &piece.text));
            if run.pieces.iter().any(|piece| plan.touches(&piece.text) && !is_in_field(piece)) {
                patch.replaced.insert(element.span.start, split(element, &run.pieces, &plan, pen));
            }
        }
        for Field { text, elements } in self.fields.iter().filter(|field| plan.touches(&field.text)) {
            for (index, element) in elements.iter().enumerate() {
                let xml = if plan.strikes(text) {
                    pen.tracked("del", &struck_field(element))
                } else {
                    element.whole().into()
                };
                let opening = plan.opening(text).filter(|_| index == 0);
                let closing = plan.closing(text).filter(|_| index + 1 == elements.len());
                patch.replaced.insert(
                    element.span.start,
                    opening.chain([Segment::Within(xml)]).chain(closing).collect(),
                );
            }
        }
    }

    fn plan(&self, pen: &mut Pen) -> Plan {
        let mut plan = Plan::default();
        for (on, id) in &self.comments {
            let place = if on.start == 0 { Segment::Between } else { Segment::Within };
            plan.opening.entry(on.start).or_default().push(place(comments::start(*id)));
        }
        // Of two that end together, what is added after a word must follow what replaces that word.
        let mut hunks: Vec<_> = self.changes.iter().flatten().collect();
        hunks.sort_by_key(|hunk| (hunk.range.start, hunk.range.end));
        for Hunk { range, text } in hunks {
            plan.struck.extend(Some(range.clone()).filter(|range| !range.is_empty()));
            if !text.is_empty() {
                let like = if range.is_empty() { range.start.saturating_sub(1) } else { range.start };
                let inserted = Segment::Between(pen.tracked("ins", &pen::run(&self.look_at(like), text)));
                let side = if range.end == 0 { &mut plan.opening } else { &mut plan.closing };
                side.entry(range.end).or_default().push(inserted);
            }
        }
        for (on, id) in &self.comments {
            // A mark alone must not open another's insertion again, with nothing in it.
            let closing = plan.closing.entry(on.end).or_default();
            let is_cut = matches!(closing.first(), Some(Segment::Between(_)));
            let place = if is_cut { Segment::Between } else { Segment::Within };
            closing.extend([place(comments::end(*id)), Segment::After(comments::reference(*id))]);
        }
        plan
    }

    fn look_at(&self, byte: usize) -> String {
        let mut runs = self.paragraph.runs.iter().zip(&self.runs);
        let found = runs.find(|(run, _)| run.pieces.iter().any(|piece| piece.text.contains(&byte)));
        found.map(|(_, element)| pen::look_of(element)).unwrap_or_default()
    }
}

/// An empty range overlaps only one that it is strictly within.
fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Plan {
    fn strikes(&self, text: &Range<usize>) -> bool {
        self.struck.iter().any(|struck| overlap(struck, text))
    }

    fn opening(&self, text: &Range<usize>) -> impl Iterator<Item = Segment> {
        self.opening.range(text.clone()).flat_map(|(_, segments)| segments.clone())
    }

    fn closing(&self, text: &Range<usize>) -> impl Iterator<Item = Segment> {
        self.closing.range(text.start + 1..text.end + 1).flat_map(|(_, segments)| segments.clone())
    }

    fn touches(&self, text: &Range<usize>) -> bool {
        self.strikes(text) || self.opening(text).chain(self.closing(text)).next().is_some()
    }

    /// The text, cut wherever something happens.
    fn stretches(&self, text: &Range<usize>) -> Vec<Range<usize>> {
        let struck = self.struck.iter().flat_map(|struck| [&struck.start, &struck.end]);
        let cuts = struck.chain(self.opening.keys()).chain(self.closing.keys()).copied();
        let mut cuts: Vec<_> = cuts.filter(|cut| text.contains(cut)).chain([text.start, text.end]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        cuts.iter().zip(cuts.iter().skip(1)).map(|(start, end)| *start..*end).collect()
    }
}

/// What a run is cut into: stretches of its content, each kept or struck, and what goes between them.
enum Cut {
    Content { xml: String, is_struck: bool },
    Between(Segment),
}

fn split(run: &Element, pieces: &[Piece], plan: &Plan, pen: &mut Pen) -> Vec<Segment> {
    let mut cuts = Vec::new();
    for child in run.children.iter().filter(|child| child.name != "rPr") {
        for (text, xml) in stretches(child, pieces, plan) {
            cuts.extend(plan.opening(&text).map(Cut::Between));
            let is_struck = plan.strikes(&text);
            match cuts.last_mut() {
                Some(Cut::Content { xml: earlier, is_struck: was }) if *was == is_struck => *earlier += &xml,
                _ => cuts.push(Cut::Content { xml, is_struck }),
            }
            cuts.extend(plan.closing(&text).map(Cut::Between));
        }
    }
    let mut is_first = true;
    let segment = |cut| match cut {
        Cut::Between(segment) => segment,
        Cut::Content { xml, is_struck } => {
            let is_first = std::mem::take(&mut is_first);
            let properties =
                run.child("rPr").map(|it| if is_first { it.whole().into() } else { pen.copy_of(it) });
            let xml = run.with_content(&(properties.unwrap_or_default() + &xml));
            Segment::Within(if is_struck { pen.tracked("del", &xml) } else { xml })
        }
    };
    cuts.into_iter().map(segment).collect()
}

/// A run's child as its text and XML. Only a `w:t` comes in several. A picture or a note's mark has no text.
fn stretches(child: &Element, pieces: &[Piece], plan: &Plan) -> Vec<(Range<usize>, String)> {
    let within: Vec<_> = pieces.iter().filter(|piece| child.span.contains(&piece.element.start)).collect();
    match (child.name, within.as_slice()) {
        ("t", [Piece { text, written: Some(written), .. }]) if !text.is_empty() => {
            let stretch = |range: Range<usize>| {
                let name = if plan.strikes(&range) { "delText" } else { "t" };
                // An underlined blank may be one character where the text has several.
                let byte = |at: usize| written.floor_char_boundary(at - text.start);
                let words = partial_escape(part(written, byte(range.start)..byte(range.end)));
                (range, format!(r#"<w:{name} xml:space="preserve">{words}</w:{name}>"#))
            };
            plan.stretches(text).into_iter().map(stretch).collect()
        }
        _ => {
            let text = within
                .first()
                .zip(within.last())
                .map_or(0..0, |(first, last)| first.text.start..last.text.end);
            let xml = if plan.strikes(&text) { struck(child) } else { child.whole().into() };
            vec![(text, xml)]
        }
    }
}

/// The runs of a field, as they are written once deleted. Only a field's long form can be tracked.
fn struck_field(element: &Element) -> String {
    let Some(code) = element.attribute("instr") else { return struck_run(element) };
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let code =
        format!(r#"<w:r><w:delInstrText xml:space="preserve">{}</w:delInstrText></w:r>"#, escape(&code));
    [mark("begin"), code, mark("separate"), element.children.iter().map(struck_run).collect(), mark("end")]
        .concat()
}

fn struck_run(run: &Element) -> String {
    run.with_content(&run.children.iter().map(struck).collect::<String>())
}

fn struck(child: &Element) -> String {
    let name = match child.name {
        "t" => "delText",
        "instrText" => "delInstrText",
        _ => return child.whole().into(),
    };
    format!(r#"<w:{name} xml:space="preserve">{}</w:{name}>"#, child.content())
}
