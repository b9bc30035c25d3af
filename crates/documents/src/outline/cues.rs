//! What each paragraph says about the structure, before its place in the tree is known.

use std::sync::LazyLock;

use countersign_core::prose::{Paragraph, Part};
use regex::Regex;

use crate::marker::{AnnexName, Marker, Style};
use crate::text::{ends_sentence, is_wide, pattern, width};

/// A title is no wider than this.
const TITLE_COLUMNS: usize = 100;
/// A table of contents with no heading has at least this many entries.
const FEWEST_ENTRIES: usize = 3;
/// And it starts among this many paragraphs.
const FRONT_PARAGRAPHS: usize = 100;

#[derive(Clone, Debug)]
pub(super) enum Cue<'p> {
    Text,
    Contents,
    Heading(u8),
    Numbered(Marker<'p>),
    Annex(AnnexName<'p>),
    /// It names an annex whose text does not follow.
    Listed(String),
    Signatures,
}

pub(super) fn of(body: &[Paragraph]) -> Vec<Cue<'_>> {
    let mut cues: Vec<Cue<'_>> = body.iter().map(cue).collect();
    mark_contents(body, &mut cues);
    mark_plain_headings(body, &mut cues);
    mark_listed(&mut cues);
    drop_early_endings(&mut cues);
    cues
}

fn cue(paragraph: &Paragraph) -> Cue<'_> {
    static SIGNING: LazyLock<Regex> = pattern!(
        r"^(?i:in witness (?:whereof|of)|as witness|(?:signed|executed) (?:by|for|as|on behalf|at)|(?:accepted and agreed|agreed and accepted)|by ?: ?(?:/s/|_|$)|.{{0,60}}signature pages? (?:to )?follows?)|^.{{0,6}}以下无(?:合同)?正文|^\W?本页无正文|^\W?(?:下接|以下为|本页为)?(?:本合同|本协议)?(?:签署|签字|签章)页|^[^，。]{{0,16}}[（(][^）)]{{0,8}}(?:盖章|签章|公章|签字|签名)[^）)]{{0,8}}[）)]\s*(?:[:：]|\s|$)"
    );
    let text = paragraph.text.as_str();
    let label = paragraph.label.as_deref();
    let labelled = || Some(Marker { rest: text, is_weak: false, ..Marker::of_label(label?)? });
    let annex = match label.and_then(AnnexName::at) {
        Some(name) => Some(AnnexName { rest: text, ..name }),
        None => AnnexName::at(text).filter(|name| label.is_none() && heads_annex(name)),
    };
    if paragraph.part != Part::Body {
        Cue::Text
    } else if let Some(name) = annex {
        if paragraph.cell.is_some() { Cue::Listed(name.key) } else { Cue::Annex(name) }
    } else if let Some(marker) = labelled().or_else(|| Marker::at(text)) {
        // The rows of a price list are numbered too.
        let is_clause = |marker: &Marker<'_>| {
            let is_deep =
                marker.readings.iter().any(|it| matches!(it.style, Style::Named(_)) || it.path.len() > 1);
            paragraph.cell.is_none_or(|cell| cell.column == 0 && (is_deep || width(marker.rest) > 3))
        };
        if is_clause(&marker) { Cue::Numbered(marker) } else { Cue::Text }
    } else if SIGNING.is_match(text) {
        Cue::Signatures
    } else {
        paragraph
            .heading
            .filter(|_| is_title(text) && paragraph.cell.is_none())
            .map_or(Cue::Text, Cue::Heading)
    }
}

/// Not a sentence that starts with an annex's name: "Exhibit A sets out", 附件一为本合同的组成部分。
fn heads_annex(name: &AnnexName<'_>) -> bool {
    let is_shouted = name.printed.is_ascii() && !name.printed.contains(char::is_lowercase);
    let is_sentence =
        name.rest.starts_with(|c: char| c.is_lowercase() || c == ',') && !name.rest.starts_with("to ");
    !is_sentence && (is_shouted || !is_prose(name.rest))
}

pub(super) fn is_title(text: &str) -> bool {
    let is_clause = text.contains(['，', '。', '；']) || text.ends_with([',', ';']);
    text.contains(char::is_alphabetic) && width(text) <= TITLE_COLUMNS && !is_clause && !is_prose(text)
}

/// It reads as a sentence, not as a heading.
pub(super) fn is_prose(text: &str) -> bool {
    let words = || text.split_whitespace().take(60);
    let small = words().filter(|word| word.starts_with(char::is_lowercase)).count();
    text.contains('。') || (small * 2 > words().count() && small >= if ends_sentence(text) { 4 } else { 10 })
}

/// Marks each table of contents. Its entries look like clauses, and are none.
fn mark_contents(body: &[Paragraph], cues: &mut [Cue<'_>]) {
    static HEADING: LazyLock<Regex> =
        pattern!(r"^\W*(?i:table of contents|contents\W*$|index\W*$)|^\W*目\s*[录錄次]\W*$");
    static PAGED: LazyLock<Regex> = pattern!(r"(?:\t|\.{{3}}|…|\. \. )\s*[0-9]{{1,3}}$");
    let mut start = 0;
    while let Some(rest) = body.get(start..).filter(|rest| !rest.is_empty()) {
        let paged = rest.iter().take_while(|it| start < FRONT_PARAGRAPHS && PAGED.is_match(&it.text)).count();
        let length = if rest.first().is_some_and(|first| HEADING.is_match(&first.text)) {
            contents_length(rest, cues.get(start..).unwrap_or_default())
        } else if paged >= FEWEST_ENTRIES && is_echoed(rest, paged) {
            paged
        } else {
            0
        };
        cues.iter_mut().skip(start).take(length).for_each(|cue| *cue = Cue::Contents);
        start += length.max(1);
    }
}

/// Whether the last of some entries comes again as a heading. The lines of a price list end in numbers too.
fn is_echoed(paragraphs: &[Paragraph], entries: usize) -> bool {
    let words = |paragraph: &Paragraph| {
        let text = Marker::at(&paragraph.text).map_or(&*paragraph.text, |marker| marker.rest);
        text.chars()
            .take(TITLE_COLUMNS)
            .filter(|c| c.is_alphabetic())
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let mut later = paragraphs.iter().skip(entries - 1).map(words);
    later.next().is_some_and(|entry| !entry.is_empty() && later.any(|heading| heading == entry))
}

/// The entries end before the first sentence, or where the first of them comes again.
fn contents_length(paragraphs: &[Paragraph], cues: &[Cue<'_>]) -> usize {
    let mut first = None;
    let mut length = 1;
    for (index, (paragraph, cue)) in paragraphs.iter().zip(cues).enumerate().skip(1) {
        let number = if let Cue::Numbered(marker) = cue { marker.readings.first() } else { None };
        let is_paged = paragraph.text.ends_with(|c: char| c.is_ascii_digit());
        let is_titled = paragraph.heading.is_some() && !is_paged;
        if (number.is_some() && number == first)
            || is_titled
            || (is_prose(&paragraph.text) && !is_paged)
            || index > length + 12
        {
            break;
        }
        first = first.or(number);
        if is_paged || matches!(cue, Cue::Numbered(_) | Cue::Annex(_)) {
            length = index + 1;
        }
    }
    length
}

/// In a document with neither numbers nor marked headings, a short line before a sentence is a heading.
fn mark_plain_headings(body: &[Paragraph], cues: &mut [Cue<'_>]) {
    let is_structure = |cue: &&Cue<'_>| match cue {
        Cue::Numbered(marker) => {
            marker.readings.iter().any(|it| !matches!(it.style, Style::Bracketed(_) | Style::Closed(_)))
        }
        cue => matches!(cue, Cue::Heading(_)),
    };
    if cues.iter().filter(is_structure).nth(1).is_some() {
        return;
    }
    for ((paragraph, next), cue) in body.iter().zip(body.iter().skip(1)).zip(cues) {
        let text = &paragraph.text;
        let is_plain = !text.contains([':', '：', ',', '_'])
            && text.starts_with(|c: char| c.is_uppercase() || is_wide(c));
        if matches!(cue, Cue::Text)
            && is_plain
            && width(text) <= TITLE_COLUMNS / 2
            && is_title(text)
            && is_prose(&next.text)
        {
            *cue = Cue::Heading(1);
        }
    }
}

/// Annexes named one after another, with nothing between, are a list of them.
fn mark_listed(cues: &mut [Cue<'_>]) {
    let mut listed = Vec::<String>::new();
    for index in 0..cues.len() {
        let Some(Cue::Annex(name)) = cues.get(index) else {
            listed.clear();
            continue;
        };
        let is_followed = matches!(cues.get(index + 1), Some(Cue::Annex(_)));
        let ends_list = listed.first().is_some_and(|first| *first != name.key && first.contains('-'));
        if is_followed || ends_list {
            let key = name.key.clone();
            listed.push(key.clone());
            cues.get_mut(index).into_iter().for_each(|cue| *cue = Cue::Listed(key.clone()));
        }
    }
}

/// Signatures and annexes come after the clauses, so none starts where the numbering still goes on.
fn drop_early_endings(cues: &mut [Cue<'_>]) {
    let mut goes_on = false;
    for cue in cues.iter_mut().rev() {
        match cue {
            Cue::Numbered(marker) if !marker.is_weak => {
                goes_on = marker.readings.iter().all(|number| number.path.iter().any(|value| *value > 1));
            }
            Cue::Signatures if goes_on => *cue = Cue::Text,
            Cue::Annex(name) if goes_on && !name.rest.is_empty() => *cue = Cue::Listed(name.key.clone()),
            Cue::Annex(_) => goes_on = false,
            _ => {}
        }
    }
}
