//! What a sentence must be read with: its headings, and the words that lead into the list it is part of.

use countersign_documents::ClauseKind;

use crate::contracts::contract::{Contract, Sentence};
use crate::contracts::pattern::Words;

const LONGEST_HEADING_WORDS: usize = 12;
/// How many sentences a heading in the run of a paragraph is taken to cover.
const HEADING_REACH: usize = 8;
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
        if is_heading(text, &sentence.words) {
            heading = Some((index, sentence));
            return None;
        }
        let covers = |(at, heading): &(usize, &Sentence)| {
            index - at <= HEADING_REACH && heading.clause == sentence.clause
        };
        let item_of =
            lead.filter(|lead| sentence.passage.range.start == 0 && lead.passage != sentence.passage);
        let context = Context {
            sentence,
            run_in_heading: heading.filter(covers).map(|(_, heading)| &heading.words),
            lead: item_of.map(|lead| (&lead.words, joined(contract.text(&lead.passage), text))),
        };
        if text.trim_end_matches(['-', '—', ' ']).ends_with([':', '：']) {
            lead = Some(sentence);
        } else if sentence.passage.range.start > 0 && lead.is_some_and(|lead| lead.clause == sentence.clause)
        {
            lead = None;
        }
        Some(context)
    })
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
    let own = contract.outline.clauses.get(sentence.clause);
    own.is_some_and(|own| {
        own.kind != ClauseKind::Preamble && [Some(sentence.clause), own.parent].contains(&Some(lead.clause))
    })
}

/// A few words with capitals, such as `12.3 Limitation of Liability.` A line of a form is not one.
fn is_heading(text: &str, words: &Words) -> bool {
    let mut long_words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 4).peekable();
    let last_words = text.split_whitespace().skip(2);
    words.len() <= LONGEST_HEADING_WORDS
        && long_words.peek().is_some()
        && long_words.all(|word| word.starts_with(char::is_uppercase))
        && !last_words.flat_map(str::chars).any(char::is_numeric)
        && !text.trim_end_matches(':').contains(':')
}
