//! Parties as English prose introduces them: `between Acme, Inc., a Delaware corporation ("Seller"), and ...`.

use std::ops::Range;

use super::Party;
use crate::contracts::contract::{Contract, Passage, Sentence};
use crate::contracts::pattern::{Patterns, Words};
use crate::contracts::read::lexicon::{Lexicon, Opening};

const MOST_INTRODUCTIONS: usize = 6;
const LONGEST_INTRODUCTION_SENTENCES: usize = 14;
const LONGEST_NAME_WORDS: usize = 12;
const LONGEST_TERM_BYTES: usize = 40;
const QUOTES: [char; 6] = ['"', '“', '”', '\'', '‘', '’'];

/// A cover page may introduce the parties without their short names, so the first with two of those is taken.
pub(super) fn find<'a>(contract: &Contract, opening: &[Sentence], lexicon: &Lexicon) -> Vec<Party<'a>> {
    let introduced = |(index, sentence): (usize, &Sentence)| {
        let start = lexicon.opening.introductions.find(&sentence.words)?.end;
        Some(introduced(contract, opening.get(index..)?, start, &lexicon.opening))
    };
    let attempts: Vec<_> =
        opening.iter().enumerate().filter_map(introduced).take(MOST_INTRODUCTIONS).collect();
    let with_terms =
        |parties: &&Vec<Party<'_>>| parties.iter().filter(|party| !party.called.is_empty()).count() >= 2;
    let best =
        attempts.iter().find(with_terms).or_else(|| attempts.iter().find(|parties| parties.len() >= 2));
    best.or(attempts.first()).cloned().unwrap_or_default()
}

fn introduced<'a>(
    contract: &Contract,
    sentences: &[Sentence],
    mut start: usize,
    opening: &Opening,
) -> Vec<Party<'a>> {
    let mut reader = Reader { opening, parties: Vec::new(), after_joiner: true };
    for Sentence { passage, words, .. } in sentences.iter().take(LONGEST_INTRODUCTION_SENTENCES) {
        let end = opening.ends.find_all(words).into_iter().map(|found| found.start).find(|end| *end >= start);
        let part = passage.part(start..end.unwrap_or(passage.range.len()));
        reader.read(&part, contract.text(&part));
        let is_complete =
            reader.parties.len() >= 2 && reader.last_has_term() && contract.text(passage).ends_with('.');
        if end.is_some() || is_complete {
            break;
        }
        start = 0;
    }
    let is_company = |name: &Passage| opening.companies.is_match(&Words::new(contract.text(name)));
    let mut parties = reader.parties;
    if parties.len() > 2 {
        parties.retain(|party| !party.called.is_empty() || party.name.as_ref().is_some_and(is_company));
    }
    parties
}

struct Reader<'o, 'a> {
    opening: &'o Opening,
    parties: Vec<Party<'a>>,
    /// The last word was "between" or "and".
    after_joiner: bool,
}

impl Reader<'_, '_> {
    fn read(&mut self, passage: &Passage, text: &str) {
        let (mut at, mut after_pause) = (0, true);
        while let Some((start, word)) = next_word(text, at) {
            let rest = text.get(start..).unwrap_or_default();
            at = start + word.len();
            if let Some(aside) = aside(rest) {
                self.call(aside);
                (at, after_pause) = (start + aside.len(), true);
            } else if let Some(length) = self.name(rest, after_pause) {
                self.parties
                    .push(Party { name: Some(passage.part(start..start + length)), ..Party::default() });
                (at, after_pause, self.after_joiner) = (start + length, false, false);
            } else if word.contains(char::is_alphabetic) {
                let is_article = word == "the" && self.after_joiner;
                self.after_joiner = is_article || is(&self.opening.party_joiners, word);
                after_pause = word.ends_with([',', ';']);
            } else if word.contains("__") && self.after_joiner {
                self.parties.push(Party::default());
                self.after_joiner = false;
            }
        }
    }

    fn last_has_term(&self) -> bool {
        self.parties.last().is_some_and(|party| !party.called.is_empty())
    }

    /// Gives the last party the terms in some brackets or quotation marks.
    fn call(&mut self, aside: &str) {
        let is_term = |term: &&str| {
            term.len() <= LONGEST_TERM_BYTES
                && term.contains(char::is_alphabetic)
                && !self.opening.not_parties.is_match(&Words::new(term))
        };
        let terms: Vec<&str> = terms(aside, self.opening).into_iter().filter(is_term).collect();
        // After "and, together with", the terms are those of a group.
        if let Some(party) = self.parties.last_mut().filter(|party| party.called.is_empty()) {
            terms.iter().take(2).for_each(|term| party.call(term));
        }
    }

    /// The length of the name that starts here, if one may.
    fn name(&self, rest: &str, after_pause: bool) -> Option<usize> {
        let length = name_length(rest, self.opening)?;
        let is_company =
            || self.opening.companies.is_match(&Words::new(rest.get(..length).unwrap_or_default()));
        let may_start = match (self.after_joiner, self.parties.is_empty() || self.last_has_term()) {
            (true, true) => true,
            (true, false) => is_company() || self.parties.len() == 1 && !rest.contains(QUOTES),
            (false, true) => after_pause && is_company(),
            (false, false) => false,
        };
        may_start.then_some(length)
    }
}

fn is(patterns: &Patterns, word: &str) -> bool {
    patterns.is_whole(&Words::new(word))
}

/// An opening bracket starts a word too.
fn next_word(text: &str, at: usize) -> Option<(usize, &str)> {
    let rest = text.get(at..)?.trim_start();
    let mut ends = rest.char_indices().skip(1).filter(|(_, c)| c.is_whitespace() || *c == '(');
    let word = rest.get(..ends.next().map_or(rest.len(), |(end, _)| end))?;
    (!word.is_empty()).then_some((text.len() - rest.len(), word))
}

/// The brackets or quotation that start here, with their marks.
fn aside(rest: &str) -> Option<&str> {
    let closes: &[char] = match rest.chars().next()? {
        '(' => &[')'],
        '"' | '“' => &['"', '”'],
        _ => return None,
    };
    let (end, mark) = rest.match_indices(closes).find(|(end, _)| *end > 0)?;
    rest.get(..end + mark.len())
}

/// What is quoted, or failing that, follows "hereinafter" or is a word for a party.
fn terms<'t>(aside: &'t str, opening: &Opening) -> Vec<&'t str> {
    let trim = |term: &'t str| term.trim_matches(|c: char| !c.is_alphanumeric());
    let marks: &[char] =
        if aside.matches(['"', '“', '”']).count() >= 2 { &['"', '“', '”'] } else { &QUOTES };
    let quoted: Vec<&str> = aside
        .split(marks)
        .filter(|piece| !piece.is_empty() || marks.len() < QUOTES.len())
        .skip(1)
        .step_by(2)
        .map(trim)
        .collect();
    let words = Words::new(aside);
    let part = |bytes: Range<usize>| aside.get(bytes).map(trim);
    let unquoted = || match opening.short_for.find(&words) {
        Some(found) => part(found.end..aside.len()),
        None => part(opening.designations.find(&words).filter(|_| words.len() <= 3)?),
    };
    if quoted.is_empty() { unquoted().into_iter().collect() } else { quoted }
}

/// Words with capitals, and the small words between them. Only a company's form may follow a comma.
fn name_length(text: &str, opening: &Opening) -> Option<usize> {
    let (mut at, mut length) = (0, None);
    for _ in 0..LONGEST_NAME_WORDS {
        let Some((start, word)) = next_word(text, at) else { break };
        let is_form = is(&opening.companies, word);
        let is_named = word.starts_with(char::is_alphanumeric) && word.contains(char::is_uppercase);
        let after_comma = text.get(..at)?.ends_with(',');
        if is(&opening.party_joiners, word) || after_comma && !is_form {
            break;
        }
        at = start + word.len();
        if is_named || is_form && length.is_some() {
            length = Some(start + word.trim_end_matches([',', ';', ':']).len());
        } else if length.is_none() || !(word == "&" || is(&opening.name_joiners, word)) {
            break;
        }
    }
    length
}
