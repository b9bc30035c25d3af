//! What a contract is: its title, its type and its governing law.

use std::cmp::Reverse;

use super::lexicon::{Kind, Lexicon, Opening};
use super::parties::Party;
use crate::contracts::contract::{Contract, Passage, Sentence};
use crate::contracts::pattern::Words;
use crate::statements::is_chinese;

/// The type of a contract that no other fits.
pub(super) const OTHER: &str = "other";
pub(super) const LAWS: [&str; 3] = ["prc", OTHER, "unstated"];

const OPENING_SENTENCES: usize = 40;
const LONGEST_TITLE_WORDS: usize = 12;
const LONGEST_CHINESE_TITLE: usize = 40;
const TITLE_POINTS: usize = 8;
const ROLE_POINTS: usize = 2;
const MOST_WORD_POINTS: usize = 7;
const ENOUGH_POINTS: usize = 3;

pub(super) fn title(contract: &Contract, opening: &Opening) -> Option<Passage> {
    let mut first = contract.sentences.iter().take(OPENING_SENTENCES);
    let outlined = contract.outline.title.as_deref().and_then(|title| {
        let find = |Sentence { passage, .. }: &Sentence| {
            contract.text(passage).find(title).map(|start| passage.part(start..start + title.len()))
        };
        first.clone().find_map(find)
    });
    let names_a_contract = |title: &Passage| opening.titles.is_match(&Words::new(contract.text(title)));
    (outlined.clone().filter(names_a_contract))
        .or_else(|| first.find_map(|sentence| title_in(sentence, contract.text(&sentence.passage), opening)))
        .or(outlined)
}

/// A short Chinese line, or the words with capitals that lead up to one such as "Agreement".
fn title_in(sentence: &Sentence, text: &str, opening: &Opening) -> Option<Passage> {
    opening.titles.find_all(&sentence.words).into_iter().find_map(|last| {
        if text.contains(is_chinese) {
            let is_title =
                text.chars().count() <= LONGEST_CHINESE_TITLE && !text.contains([':', '：', '，', '。']);
            return is_title.then(|| sentence.passage.clone());
        }
        let belongs = |word: &&str| {
            let words = Words::new(word);
            (word.starts_with(char::is_uppercase)
                || words.len() == 0
                || opening.name_joiners.is_match(&words))
                && !opening.before_titles.is_match(&words)
        };
        let before = text.get(..last.start)?.split_inclusive(' ').rev();
        let length: usize = before.take_while(belongs).take(LONGEST_TITLE_WORDS).map(str::len).sum();
        let title = text.get(last.start - length..last.end)?.trim_start_matches(|c: char| !c.is_uppercase());
        (title.len() > last.len()).then(|| sentence.passage.part(last.end - title.len()..last.end))
    })
}

/// The title counts most, then what the parties are called, then the words of the clauses.
pub(super) fn kind<'a>(
    contract: &Contract,
    title: &str,
    parties: &[Party<'_>],
    lexicon: &'a Lexicon,
) -> &'a str {
    let title = Words::new(title);
    let in_title = |kind: &Kind| kind.titles.find(&title).map(|found| (found.start, Reverse(found.end)));
    let first_in_title = lexicon.kinds.values().filter_map(in_title).min();
    let points = |kind: &Kind| {
        let is_held = |role: &&String| parties.iter().any(|party| party.roles.contains(&role.as_str()));
        let words = kind.words.count_in_any(contract.sentences.iter().map(|sentence| &sentence.words));
        TITLE_POINTS * usize::from(first_in_title.is_some() && in_title(kind) == first_in_title)
            + ROLE_POINTS * kind.roles.iter().filter(is_held).count()
            + words.min(MOST_WORD_POINTS)
    };
    let scored = lexicon.kinds.iter().rev().map(|(id, kind)| (id.as_str(), points(kind)));
    let best = scored.max_by_key(|(_, points)| *points).filter(|(_, points)| *points >= ENOUGH_POINTS);
    best.map_or(OTHER, |(id, _)| id)
}

/// One of [`LAWS`], and where the contract says so. A choice of law comes before a mention of statutes.
pub(super) fn governing_law(
    contract: &Contract,
    clauses: &[Passage],
    lexicon: &Lexicon,
) -> (&'static str, Option<Passage>) {
    let ([prc, other, unstated], laws) = (LAWS, &lexicon.laws);
    let chosen = clauses.iter().find_map(|passage| {
        let words = Words::new(contract.text(passage));
        let named = [(&laws.prc, prc), (&laws.other, other)].into_iter();
        let first = named.filter_map(|(patterns, law)| Some((patterns.find(&words)?.start, law)));
        first.min_by_key(|(start, _)| *start).map(|(_, law)| (law, Some(passage.clone())))
    });
    let made_under =
        || contract.sentences.iter().find(|sentence| laws.made_under_prc.is_match(&sentence.words));
    chosen.or_else(|| Some((prc, Some(made_under()?.passage.clone())))).unwrap_or((unstated, None))
}
