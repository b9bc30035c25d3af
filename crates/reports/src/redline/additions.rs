//! New clauses, after the last one and before the signatures, numbered and formatted as that one is.

use countersign_core::numeral::{chinese_digit, chinese_unit, format_chinese, parse_chinese};
use countersign_core::prose::Part;
use countersign_documents::word::Run;
use countersign_documents::{Clause, ClauseKind, Outline};

use super::comments;
use super::diff::part;
use super::draft::Draft;
use super::pen::{self, Pen};
use super::plain;
use crate::ooxml::Element;

/// The properties of a paragraph that the schema puts before its numbering.
const BEFORE_NUMBERING: [&str; 4] = ["pStyle", "keepNext", "keepLines", "widowControl"];
/// Those that belong to one paragraph alone.
const NOT_COPIED: [&str; 5] = ["rPr", "sectPr", "pPrChange", "pageBreakBefore", "framePr"];
const NO_NUMBER: &str = r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>"#;

#[derive(Debug, Default)]
pub(super) struct Pattern {
    /// Where the block starts that new clauses follow.
    pub(super) after: usize,
    /// The last clause's first paragraph, and one of its text.
    head: Style,
    body: Style,
    /// Whether its title has a paragraph to itself.
    title_stands_alone: bool,
    number: Option<TypedNumber>,
}

#[derive(Clone, Debug, Default)]
struct Style {
    properties: String,
    look: String,
}

/// `第十二条 ` is `第`, 12 and `条 `.
#[derive(Debug)]
struct TypedNumber {
    before: String,
    value: u32,
    is_chinese: bool,
    after: String,
}

impl Pattern {
    pub(super) fn of(draft: &Draft, root: &Element) -> Option<Self> {
        let outline = Outline::of(&draft.prose);
        let terms = terms(&outline);
        let in_body = |index: &usize| {
            draft.prose.paragraphs.get(*index).is_some_and(|it| it.part == Part::Body)
                && draft.paragraph(*index).is_some()
        };
        let last =
            (0..terms.last().map_or(draft.prose.paragraphs.len(), |it| it.paragraphs.end)).rfind(in_body)?;
        // The document, its body, and then the paragraph or the table that it is in.
        let after = root.path_to(&draft.paragraph(last)?.element).nth(2)?.span.start;
        let of_kind = |kind| terms.iter().rfind(|clause| clause.kind == kind);
        let Some(clause) = of_kind(ClauseKind::Article).or_else(|| of_kind(ClauseKind::Heading)) else {
            let body = Style::of(draft, root, last, false).unwrap_or_default();
            return Some(Self { after, head: body.clone(), body, ..Self::default() });
        };
        let first = clause.paragraphs.start;
        let head = draft.prose.paragraphs.get(first)?;
        let ends_in =
            |title: &String| head.text.trim_end_matches(|c: char| !c.is_alphanumeric()).ends_with(title);
        let title_stands_alone = first < last && clause.title.as_ref().is_some_and(ends_in);
        let is_typed = head.label.is_none() || !draft.is_original;
        Some(Self {
            after,
            head: Style::of(draft, root, first, true).unwrap_or_default(),
            body: Style::of(draft, root, first + usize::from(title_stands_alone), false).unwrap_or_default(),
            title_stands_alone,
            number: TypedNumber::of(&clause.number, &plain::text_of(head)).filter(|_| is_typed),
        })
    }

    /// The first of several lines is the title.
    pub(super) fn clause(&mut self, text: &str, comment: Option<u32>, pen: &mut Pen) -> String {
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let is_numbered = lines.len() > 1 || !self.title_stands_alone;
        let number = self.number.as_mut().filter(|_| is_numbered).map(TypedNumber::next).unwrap_or_default();
        let Self { head, body, .. } = &*self;
        let (opening, rest) = match lines.as_slice() {
            [title, rest @ ..] if is_numbered && self.title_stands_alone => {
                (Some(head.run(&(number + title))), rest)
            }
            [title, first, rest @ ..] => {
                let stop = if title.is_ascii() { ". " } else { "：" };
                (
                    Some(
                        head.run(&[&number, title.trim_end_matches(['.', '：']), stop].concat())
                            + &body.run(first),
                    ),
                    rest,
                )
            }
            [only] if is_numbered => (Some(body.run(&(number + only))), &[][..]),
            rest => (None, rest),
        };
        let rest = rest.iter().map(|line| (body, body.run(line)));
        let paragraphs: Vec<_> = opening.map(|runs| (head, runs)).into_iter().chain(rest).collect();
        let write = |(index, (style, runs)): (usize, &(&Style, String))| {
            let start = comment.filter(|_| index == 0).map(comments::start).unwrap_or_default();
            let end = comment
                .filter(|_| index + 1 == paragraphs.len())
                .map(|id| comments::end(id) + &comments::reference(id))
                .unwrap_or_default();
            // Its mark is an insertion too, and so is the comment's: rejected, nothing of the paragraph is left.
            let (mark, runs) =
                (pen.tracked("ins", ""), pen.tracked("ins", &[start, runs.clone(), end].concat()));
            format!("<w:p><w:pPr>{}<w:rPr>{mark}{}</w:rPr></w:pPr>{runs}</w:p>", style.properties, style.look)
        };
        paragraphs.iter().enumerate().map(write).collect()
    }
}

/// The clauses before the signatures and annexes. Some contracts open with a page of either.
fn terms(outline: &Outline) -> &[Clause] {
    use ClauseKind::{Annex, Article, Margin, Signatures};
    let first = outline.clauses.iter().position(|clause| clause.kind == Article).unwrap_or(0);
    let mut rest = outline.clauses.iter().enumerate().skip(first + 1);
    let end = rest.find(|(_, clause)| matches!(clause.kind, Signatures | Annex | Margin));
    outline.clauses.get(..end.map_or(outline.clauses.len(), |(index, _)| index)).unwrap_or_default()
}

impl Style {
    /// A head keeps its automatic number, and looks as it starts. Text looks as most of it does.
    fn of(draft: &Draft, root: &Element, index: usize, is_head: bool) -> Option<Self> {
        let (paragraph, prose) = (draft.paragraph(index)?, draft.prose.paragraphs.get(index)?);
        let element = root.path_to(&paragraph.element).last()?;
        let copied = element
            .child("pPr")
            .into_iter()
            .flat_map(|it| &it.children)
            .filter(|it| !NOT_COPIED.contains(&it.name));
        let (before, after): (Vec<_>, Vec<_>) = copied.partition(|it| BEFORE_NUMBERING.contains(&it.name));
        let numbering = match after.iter().find(|it| it.name == "numPr") {
            _ if !is_head && prose.label.is_some() => NO_NUMBER.into(),
            Some(own) => own.with_content(
                &own.children
                    .iter()
                    .filter(|it| it.attribute("val").is_some())
                    .map(Element::whole)
                    .collect::<String>(),
            ),
            None => String::new(),
        };
        let after = after.iter().filter(|it| it.name != "numPr").map(|it| it.whole());
        let properties =
            before.iter().map(|it| it.whole()).chain([numbering.as_str()]).chain(after).collect();
        let letters = |run: &&Run| {
            let text = run.pieces.iter().map(|piece| part(&paragraph.text, piece.text.clone()));
            text.flat_map(str::chars).filter(|c| c.is_alphabetic()).count()
        };
        // A paragraph that is only a line to write on says nothing of how text looks.
        let most = || paragraph.runs.iter().max_by_key(letters).filter(|run| letters(run) > 0);
        let run = if is_head { paragraph.runs.first() } else { most() };
        let look = run.and_then(|run| root.path_to(&run.element).last()).map(pen::look_of);
        Some(Self { properties, look: look.unwrap_or_default() })
    }

    fn run(&self, text: &str) -> String {
        pen::run(&self.look, text)
    }
}

impl TypedNumber {
    /// None for a letter or a Roman numeral: the new clause is then left for a person to number.
    fn of(printed: &str, text: &str) -> Option<Self> {
        let is_digit =
            |c: char| c.is_ascii_digit() || chinese_digit(c).is_some() || chinese_unit(c).is_some();
        let (before, rest) = printed.split_at(printed.find(is_digit)?);
        let (digits, after) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
        let gap =
            text.split_once(printed)?.1.chars().take_while(|c| c.is_whitespace() || ".．、:：".contains(*c));
        let value = digits.parse().ok().or_else(|| parse_chinese(digits)?.try_into().ok())?;
        let after = Some(after.chars().chain(gap).collect::<String>())
            .filter(|it| !it.is_empty())
            .unwrap_or(" ".into());
        Some(Self { before: before.into(), value, is_chinese: !digits.is_ascii(), after })
    }

    fn next(&mut self) -> String {
        self.value = self.value.saturating_add(1);
        let digits = if self.is_chinese { format_chinese(self.value) } else { self.value.to_string() };
        [&*self.before, &digits, &self.after].concat()
    }
}
