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
    let mut after_stop = false;
    for (index, Sentence { passage, words, .. }) in
        sentences.iter().take(LONGEST_INTRODUCTION_SENTENCES).enumerate()
    {
        if after_stop && !opening.continuations.is_match(words)
            || index > 0 && opening.introductions.is_match(words)
        {
            break;
        }
        let end = opening.ends.find_all(words).into_iter().map(|found| found.start).find(|end| *end >= start);
        let part = passage.part(start..end.unwrap_or(passage.range.len()));
        reader.read(&part, contract.text(&part));
        let has_stop = contract.text(passage).trim_end_matches(QUOTES).ends_with('.');
        if end.is_some() || has_stop && reader.parties.len() >= 2 && reader.last_has_term() {
            break;
        }
        // Inside a paragraph, a full stop may only be part of an address.
        after_stop = has_stop
            && sentences.get(index + 1).is_some_and(|next| next.passage.paragraph != passage.paragraph);
        start = 0;
    }
    let mut parties = reader.parties;
    let is_company = |name: &Passage| opening.companies.is_match(&Words::new(contract.text(name)));
    let is_sure = |party: &Party<'_>| !party.called.is_empty() || party.name.as_ref().is_some_and(is_company);
    if parties.len() != 2 {
        parties.retain(is_sure);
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
            } else if self.after_joiner && (word.contains("__") || word.starts_with(['[', '<'])) {
                self.parties.push(Party::default());
                self.after_joiner = false;
            } else if word.contains(char::is_alphabetic) {
                let is_article = word == "the" && self.after_joiner;
                self.after_joiner = is_article || is(&self.opening.party_joiners, word);
                after_pause = word.ends_with([',', ';']);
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
        let is_next = self.after_joiner
            || self.parties.len() == 1
                && terms.first().is_some_and(|term| is(&self.opening.designations, term));
        if !terms.is_empty() && is_next && self.last_has_term() {
            self.parties.push(Party::default());
        }
        self.after_joiner &= terms.is_empty();
        // Terms that come later are those of a group, or of something else.
        if let Some(party) = self.parties.last_mut().filter(|party| party.called.is_empty()) {
            terms.iter().take(2).for_each(|term| party.call(term));
        }
    }

    /// The length of the name that starts here, if one may.
    fn name(&self, rest: &str, after_pause: bool) -> Option<usize> {
        let length = name_length(rest, self.opening)?;
        let words = Words::new(rest.get(..length)?);
        let is_company = || self.opening.companies.is_match(&words);
        let may_start = match (self.after_joiner, self.parties.is_empty() || self.last_has_term()) {
            (true, true) => true,
            (true, false) => is_company() || self.parties.len() == 1 && !rest.contains(QUOTES),
            (false, true) => after_pause && is_company(),
            (false, false) => false,
        };
        (may_start && !self.opening.not_parties.is_match(&words)).then_some(length)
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
    // An apostrophe has a letter before it.
    let opens = |(at, mark): (usize, &str)| {
        let (before, after) = (aside.get(..at)?, aside.get(at + mark.len()..)?);
        let is_opening = !before.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ',' | '.'))
            && after.starts_with(char::is_alphanumeric);
        after.split(QUOTES).next().filter(|_| is_opening).map(trim)
    };
    let quoted: Vec<&str> = aside.match_indices(QUOTES).filter_map(opens).collect();
    let words = Words::new(aside);
    let part = |bytes: Range<usize>| aside.get(bytes).map(trim);
    let unquoted = || match opening.short_for.find(&words) {
        Some(found) => part(found.end..aside.len()),
        None => part(opening.designations.find(&words).filter(|_| words.len() <= 3)?),
    };
    if quoted.is_empty() { unquoted().into_iter().collect() } else { quoted }
}

/// Words with capitals, and between them small words or a place in brackets. Only a company's form may follow a comma.
fn name_length(text: &str, opening: &Opening) -> Option<usize> {
    let (mut at, mut length) = (0, None);
    for _ in 0..LONGEST_NAME_WORDS {
        let Some((start, word)) = next_word(text, at) else { break };
        let is_word = word.starts_with(char::is_alphanumeric);
        let is_form = is_word && is(&opening.companies, word);
        if is(&opening.party_joiners, word) || text.get(..at)?.ends_with(',') && !is_form {
            break;
        }
        at = start + word.len();
        let is_place = word.starts_with('(')
            && word.ends_with(')')
            && !word.contains(QUOTES)
            && !is(&opening.designations, word);
        if is_word && word.contains(char::is_uppercase) || is_form && length.is_some() {
            length = Some(start + word.trim_end_matches([',', ';', ':']).len());
        } else if length.is_none() || !(word == "&" || is_place || is_word && is(&opening.name_joiners, word))
        {
            break;
        }
    }
    length
}
