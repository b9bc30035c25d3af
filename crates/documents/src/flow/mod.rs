//! Makes paragraphs of lines, for the formats that do not mark them: text, Markdown and PDF.
//!
//! `plain` and `pages` say how each line stands to the one before. [`Flow`] joins the lines that belong together,
//! and `run_on` parts the clauses that were run together.

pub(crate) mod pages;
pub(crate) mod plain;
mod run_on;

use std::collections::HashSet;
use std::sync::LazyLock;

use countersign_core::located::Place;
use countersign_core::prose::{Paragraph, Part};
use regex::Regex;

use self::run_on::Sequence;
use crate::marker::{AnnexName, Marker};
use crate::text::{ends_sentence, is_wide, pattern, width};
use crate::{Cause, Limit};

/// A line of this many columns is no heading or label.
const LONG_LINE: usize = 45;

/// What the layout says about the end of the line before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Break {
    /// It ran out of room.
    Wrapped,
    /// It ran out of room, but a page ends or the indent grows; or there is no margin to judge by.
    Unclear,
    Meant,
}

#[derive(Debug, Default)]
struct Flow {
    body: Vec<Paragraph>,
    margins: Vec<Paragraph>,
    seen_in_margins: HashSet<String>,
    /// The open paragraph, and where in it each of its lines starts.
    text: String,
    lines: Vec<(usize, Place)>,
    sequence: Sequence,
}

impl Flow {
    fn line(&mut self, line: &str, place: Place, before: Break) {
        let line = line.trim();
        if !self.continues_with(line, before) {
            self.close();
        } else if !is_tight(&self.text, line) {
            self.text.push(' ');
        }
        self.lines.push((self.text.len(), place));
        self.text += line;
    }

    fn continues_with(&self, line: &str, before: Break) -> bool {
        let Some(last) = self.lines.last().and_then(|(start, _)| self.text.get(*start..)) else {
            return false;
        };
        let is_bullet = line.starts_with(['•', '●', '·', '□', '☐', '☑'])
            || line.starts_with("- ")
            || line.starts_with("* ");
        let opens = match Marker::at(line) {
            // A sentence may wrap just before a number: "under / Section 4. The" or "thirty / (30) days".
            Some(marker) => {
                ends_item(&self.text)
                    || (!run_on::awaits_number(last) && self.sequence.is_opened_by(&marker, &self.text))
            }
            None => is_bullet || (ends_sentence(last) && AnnexName::at(line).is_some()),
        };
        let is_cut_short = || {
            let is_mid_phrase = line.starts_with(char::is_lowercase) || run_on::awaits_number(last);
            width(last) >= LONG_LINE && !ends_item(last) && is_mid_phrase
        };
        !opens && (before == Break::Wrapped || (before == Break::Unclear && is_cut_short()))
    }

    /// Ends the open paragraph.
    fn close(&mut self) {
        let (text, lines) = (std::mem::take(&mut self.text), std::mem::take(&mut self.lines));
        let mut start = 0;
        for end in self.sequence.cuts(&text).into_iter().chain([text.len()]) {
            let first = lines.partition_point(|(at, _)| *at <= start).saturating_sub(1);
            let own = lines.iter().skip(first).take_while(|(at, _)| *at < end);
            let place = own.map(|(_, place)| place.clone()).reduce(widened);
            self.body.extend(place.map(|place| paragraph(text.get(start..end).unwrap_or_default(), place)));
            start = end;
        }
    }

    /// Adds a heading or a cell, which is joined to nothing.
    fn whole(&mut self, paragraph: Paragraph) {
        self.close();
        self.sequence.pass(&paragraph.text);
        self.body.extend(Some(paragraph).filter(|it| !it.text.is_empty()));
    }

    /// Keeps a running head or foot, once. A page number is dropped.
    fn margin(&mut self, text: &str, place: Place, part: Part) {
        if !is_page_number(text) && self.seen_in_margins.insert(without_digits(text)) {
            self.margins.push(Paragraph { part, ..paragraph(text, place) });
        }
    }

    fn finish(mut self) -> Result<Vec<Paragraph>, Cause> {
        self.close();
        self.body.append(&mut self.margins);
        Limit::Paragraphs.check(self.body.len())?;
        Ok(self.body)
    }
}

fn paragraph(text: &str, place: Place) -> Paragraph {
    // In Chinese a wide gap is a blank to fill in.
    let text = if text.contains(is_wide) {
        text.trim().to_owned()
    } else {
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let (label, heading, part, cell, revisions, hidden) = Default::default();
    Paragraph { text, label, heading, part, cell, place, revisions, hidden }
}

/// No space goes between Chinese lines, or after the hyphen of a broken word.
fn is_tight(text: &str, line: &str) -> bool {
    let is_hyphenated = text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic));
    text.ends_with(is_wide) || line.starts_with(is_wide) || is_hyphenated
}

/// The end of a sentence, or of an item in a list.
fn ends_item(text: &str) -> bool {
    ends_sentence(text) || text.ends_with([':', '：']) || ends_in_semicolon(text)
}

/// With or without "and" or "or" after it. Text taken from a PDF may have the Greek question mark for one.
fn ends_in_semicolon(text: &str) -> bool {
    let text = text.strip_suffix(" and").or(text.strip_suffix(" or")).unwrap_or(text);
    text.ends_with([';', '；', '\u{37E}'])
}

/// A line of a form, such as `地址：…`.
fn is_field(text: &str) -> bool {
    text.trim_start().chars().take(12).take_while(|c| !"，。、".contains(*c)).any(|c| c == '：')
}

fn is_page_number(text: &str) -> bool {
    static NUMBER: LazyLock<Regex> = pattern!(
        r"(?i)^[-–—\s]*(?:(?:page\s*)?[0-9]{{1,3}}(?:\s*(?:of|/)\s*[0-9]{{1,4}})?|[ivx]{{1,4}}|<page>\s*[0-9]*|第\s*[0-9]+\s*页[\s,，/]*(?:共\s*[0-9]+\s*页)?)[-–—\s]*$"
    );
    NUMBER.is_match(text)
}

/// What stays the same in a running head from page to page.
fn without_digits(text: &str) -> String {
    text.chars().filter(|c| !c.is_ascii_digit() && !c.is_whitespace()).collect()
}

/// Stretches a box over the next line's, if that is on the same page.
fn widened(place: Place, next: Place) -> Place {
    place.with(&next).unwrap_or(place)
}
