//! What a sentence must be read with: its headings, and the words that lead into the list it is part of.

use crate::contracts::contract::{Contract, Sentence};
use crate::contracts::pattern::Words;

const LONGEST_HEADING_WORDS: usize = 12;
/// Whole clauses are set in capitals too.
const LONGEST_CAPITALS_WORDS: usize = 7;
/// How many sentences a heading in the run of a paragraph is taken to cover.
const HEADING_REACH: usize = 8;
const SHORTEST_LEAD_WORDS: usize = 4;
const LONGEST_LEAD_BYTES: usize = 600;

pub(super) struct Context<'a> {
    pub(super) sentence: &'a Sentence,
    /// A heading that the outline may not know, as in a text whose line breaks were lost.
    run_in_heading: Option<&'a Words>,
    /// For an item of a list: the sentence that leads into the list, and the two read as one.
    pub(super) lead: Option<(&'a Words, Words)>,
}

impl<'a> Context<'a> {
    pub(super) fn headings(&self, contract: &'a Contract) -> impl Iterator<Item = &'a Words> {
        self.run_in_heading.into_iter().chain(contract.headings(self.sentence.clause))
    }
}

/// Every sentence that is not itself a heading.
pub(super) fn of(contract: &Contract) -> impl Iterator<Item = Context<'_>> {
    let (mut heading, mut lead) = (None::<(usize, &Sentence)>, None::<&Sentence>);
    contract.sentences.iter().enumerate().filter_map(move |(index, sentence)| {
        let text = contract.text(&sentence.passage);
        lead = lead.filter(|lead| is_under(contract, sentence, lead));
        if is_title(contract, sentence) || is_heading(text, &sentence.words) {
            heading = Some((index, sentence));
            return None;
        }
        let covers = |(at, heading): &(usize, &Sentence)| {
            index - at <= HEADING_REACH && heading.clause == sentence.clause
        };
        let item_of = lead.filter(|_| sentence.passage.range.start == 0);
        let context = Context {
            sentence,
            run_in_heading: heading.filter(covers).map(|(_, heading)| &heading.words),
            lead: item_of.map(|lead| (&lead.words, joined(contract.text(&lead.passage), text))),
        };
        lead = next_lead(contract, sentence, lead);
        Some(context)
    })
}

/// A colon leads into a whole list. Words that break off, as at the foot of a page, lead on to the next full stop.
fn next_lead<'a>(
    contract: &Contract,
    sentence: &'a Sentence,
    lead: Option<&'a Sentence>,
) -> Option<&'a Sentence> {
    let has_colon =
        |it: &Sentence| contract.text(&it.passage).trim_end_matches(['-', '—', ' ']).ends_with([':', '：']);
    let text = contract.text(&sentence.passage);
    let is_over = |lead: &&Sentence| {
        if has_colon(lead) {
            sentence.passage.range.start > 0 && lead.clause == sentence.clause
        } else {
            text.ends_with('.')
        }
    };
    let breaks_off = text.ends_with(char::is_lowercase) && sentence.words.len() >= SHORTEST_LEAD_WORDS;
    let lead = lead.filter(|lead| !is_over(lead));
    if has_colon(sentence) || breaks_off && lead.is_none() { Some(sentence) } else { lead }
}

fn joined(lead: &str, item: &str) -> Words {
    let from = lead.ceil_char_boundary(lead.len().saturating_sub(LONGEST_LEAD_BYTES));
    let is_marker =
        |word: &&str| word.len() < 8 && (word.ends_with([')', '.']) || word.contains(char::is_numeric));
    let item = item
        .split_once(char::is_whitespace)
        .filter(|(first, _)| is_marker(first))
        .map_or(item, |(_, rest)| rest);
    Words::new(&[lead.get(from..).unwrap_or_default(), item].join(" "))
}

/// Whether a sentence is in the lead's clause, or in one inside that.
fn is_under(contract: &Contract, sentence: &Sentence, lead: &Sentence) -> bool {
    let parent = contract.outline.clauses.get(sentence.clause).and_then(|own| own.parent);
    sentence.clause == lead.clause || parent == Some(lead.clause)
}

/// Whether it is no more than its clause's number and title.
fn is_title(contract: &Contract, sentence: &Sentence) -> bool {
    contract.outline.clauses.get(sentence.clause).is_some_and(|clause| {
        let before =
            clause.title.as_deref().and_then(|title| contract.text(&sentence.passage).strip_suffix(title));
        before.is_some_and(|before| Words::new(before).len() <= Words::new(&clause.number).len())
    })
}

/// A few words with capitals, such as `12.3 Limitation of Liability.` A line of a form is not one.
fn is_heading(text: &str, words: &Words) -> bool {
    let mut long_words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 4).peekable();
    let last_words = text.split_whitespace().skip(2);
    let longest =
        if text.contains(char::is_lowercase) { LONGEST_HEADING_WORDS } else { LONGEST_CAPITALS_WORDS };
    words.len() <= longest
        && long_words.peek().is_some()
        && long_words.all(|word| word.starts_with(char::is_uppercase))
        && !last_words.flat_map(str::chars).any(char::is_numeric)
        && !text.trim_end_matches(':').contains(':')
}
