//! Parts clauses that stand on one line, as they do in text taken from filings.

use std::collections::HashMap;

use crate::marker::{AnnexName, Marker, Number, Style, Unit};
use crate::text::{ends_sentence, is_wide};

/// Words after which a number is part of the sentence.
const LEADING_WORDS: &str = "section sections subsection subsections article articles clause clauses paragraph \
    paragraphs exhibit schedule annex appendix attachment rule version page no. nos. sec. art. § §§ and or to through \
    of in under the this a an by with for at than see per on from that any such";
const OPENINGS: [&str; 5] =
    ["IN WITNESS WHEREOF", "WHEREAS", "NOW, THEREFORE", "NOW THEREFORE", "TABLE OF CONTENTS"];
/// A typist puts two spaces after a sentence. More are the indent of a paragraph whose line break was lost.
const INDENT_SPACES: usize = 3;

/// The last number of each style that opened a paragraph.
#[derive(Debug, Default)]
pub(super) struct Sequence(HashMap<Style, Vec<u32>>);

/// Articles, sections and decimal numbers share one sequence: 2.1 follows Article II.
fn family(style: Style) -> Style {
    if matches!(style, Style::Named(Unit::Article | Unit::Section)) { Style::Decimal } else { style }
}

impl Sequence {
    fn expects(&self, number: &Number) -> bool {
        let follows = |style| number.follows(self.0.get(&style).map_or(&[], Vec::as_slice));
        follows(family(number.style)) || (self.0.contains_key(&number.style) && follows(number.style))
    }

    /// Whether a marker is next in sequence, after a paragraph that has not been passed yet.
    pub(super) fn is_opened_by(&self, marker: &Marker<'_>, open: &str) -> bool {
        let open = Marker::at(open).map(|marker| marker.readings).unwrap_or_default();
        let follows = |number: &Number| {
            open.iter().any(|it| family(it.style) == family(number.style) && number.follows(&it.path))
        };
        let is_clause =
            |number: &&Number| !marker.rest.starts_with(char::is_lowercase) || number.path.len() > 1;
        marker.readings.iter().filter(is_clause).any(|number| follows(number) || self.expects(number))
    }

    /// Notes the number that a paragraph starts with.
    pub(super) fn pass(&mut self, text: &str) {
        let Some(marker) = Marker::at(text) else { return };
        for number in marker.readings {
            if !marker.is_weak || number.value() == 1 || self.expects(&number) {
                self.0.insert(family(number.style), number.path.clone());
                self.0.insert(number.style, number.path);
            }
        }
    }

    /// Where in a text new paragraphs start.
    pub(super) fn cuts(&mut self, text: &str) -> Vec<usize> {
        self.pass(text);
        let mut cuts = Vec::new();
        let (mut spaces, mut previous) = (0, ' ');
        for (at, c) in text.char_indices() {
            if c.is_whitespace() {
                spaces += 1;
                continue;
            }
            let start = cuts.last().copied().unwrap_or(0);
            if (spaces > 0 || previous == '。')
                && let (Some(before), Some(rest)) = (text.get(start..at), text.get(at..))
                && self.parts(before.trim_end(), spaces, rest)
            {
                self.pass(rest);
                cuts.push(at);
            }
            (spaces, previous) = (0, c);
        }
        cuts
    }

    fn parts(&self, before: &str, spaces: usize, rest: &str) -> bool {
        let is_indented = spaces >= INDENT_SPACES;
        let is_ended = ends_sentence(before);
        // The heading of an annex often repeats the title of its contract.
        let is_under_title = ["AGREEMENT", "CONTRACT"].contains(&last_word(before));
        let may_be_number = rest.starts_with(|c: char| c.is_ascii_digit() || "AS第".contains(c));
        if !(is_ended
            || is_indented
            || may_be_number
            || rest.starts_with("IN W")
            || before.ends_with(':')
            || is_under_title)
            || awaits_number(before) && !is_indented
        {
            return false;
        }
        // A number alone is no paragraph.
        if Marker::at(before).is_some_and(|marker| marker.rest.is_empty()) && !may_be_number {
            return false;
        }
        if let Some(marker) = Marker::at(rest) {
            return marker.readings.iter().any(|number| self.opens(number, &marker, before, is_indented));
        }
        let is_annex = || {
            AnnexName::at(rest).is_some_and(|name| {
                name.printed.len() > 2
                    && !name.printed.contains(char::is_lowercase)
                    && name.printed.is_ascii()
            })
        };
        let starts_sentence = rest.starts_with(|c: char| c.is_ascii_uppercase() || c == '"' || c == '“');
        let is_numbered_only = || Marker::at(before).is_some_and(|marker| marker.rest.is_empty());
        OPENINGS.iter().any(|opening| rest.starts_with(opening))
            || ((is_ended || is_indented || is_under_title) && is_annex())
            || (is_ended && is_indented && starts_sentence && before.len() > 100 && !is_numbered_only())
    }

    fn opens(&self, number: &Number, marker: &Marker<'_>, before: &str, is_indented: bool) -> bool {
        let is_expected = self.expects(number);
        let is_ended = ends_sentence(before);
        let is_set_off = is_ended || is_indented || super::ends_item(before);
        let is_capitalised = marker.rest.starts_with(|c: char| c.is_uppercase() || "\"“[".contains(c));
        if before.ends_with(is_wide) || marker.printed.starts_with(is_wide) {
            // Chinese runs its lists into the sentence, and cites articles with no word before them.
            return is_ended && !marker.is_weak && matches!(number.style, Style::Named(_));
        }
        match number.style {
            Style::Decimal if number.path.len() > 1 => {
                let is_plain = is_capitalised && !marker.is_weak;
                let is_under_heading =
                    number.value() == 1 && before.len() < 60 && Marker::at(before).is_some();
                (is_expected && (is_plain || is_set_off || is_under_heading))
                    || (is_plain && is_set_off && self.is_near(number))
            }
            Style::Decimal if marker.is_weak => is_expected && is_set_off && starts_in_capitals(marker.rest),
            Style::Decimal => {
                let is_first = number.value() == 1;
                is_capitalised
                    && ((is_set_off && (is_expected || is_first))
                        || (is_expected && starts_in_capitals(marker.rest)))
            }
            Style::Named(_) => {
                let is_heading =
                    !marker.printed.contains(char::is_lowercase) && starts_in_capitals(marker.rest);
                is_capitalised && (is_set_off || is_heading) && (is_expected || (is_heading && is_ended))
            }
            Style::Dotted(_) => (is_ended || is_indented) && is_expected && is_capitalised,
            _ => {
                (is_indented && super::ends_item(before))
                    || ((is_ended || is_indented || (before.ends_with(':') && number.value() == 1))
                        && is_capitalised)
            }
        }
    }

    /// It is a little way on, so that one missed number does not lose all the rest.
    fn is_near(&self, number: &Number) -> bool {
        let last = self.0.get(&Style::Decimal).and_then(|path| path.first()).copied().unwrap_or(0);
        number.path.first().is_some_and(|first| (last..=last.saturating_add(2)).contains(first))
    }
}

/// Whether a text stops at a word that leads on to a number.
pub(super) fn awaits_number(text: &str) -> bool {
    let word = last_word(text);
    !super::ends_in_semicolon(text)
        && (text.ends_with(',')
            || LEADING_WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word) && word != "A"))
}

/// The end of it, if it is long.
fn last_word(text: &str) -> &str {
    let end = text.get(text.ceil_char_boundary(text.len().saturating_sub(16))..).unwrap_or_default();
    end.rsplit([' ', '(']).next().unwrap_or_default()
}

fn starts_in_capitals(text: &str) -> bool {
    text.chars().take(3).filter(char::is_ascii_uppercase).count() == 3
}
