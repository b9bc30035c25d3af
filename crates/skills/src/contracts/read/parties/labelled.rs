//! Parties set out as on a form: `甲方（买方）：某公司`, `Buyer: Acme Ltd`, or `某公司（以下简称乙方）`.

use std::ops::Range;

use super::Party;
use crate::contracts::contract::{Contract, Passage, Sentence};
use crate::contracts::pattern::Words;
use crate::contracts::read::lexicon::{Lexicon, Opening};
use crate::statements::is_chinese;

const LONGEST_LABEL: usize = 30;
const LONGEST_NAME: usize = 80;
const LONGEST_TERM: usize = 12;
const BRACKETS: [char; 6] = ['(', ')', '（', '）', '【', '】'];

pub(super) fn find<'a>(contract: &Contract, opening: &[Sentence], lexicon: &Lexicon) -> Vec<Party<'a>> {
    let mut parties = Vec::new();
    for (index, sentence) in opening.iter().enumerate() {
        let labelled = after_labels(contract, &sentence.passage, &lexicon.opening);
        if labelled.is_empty() && label(contract.text(&sentence.passage), &lexicon.opening).is_none() {
            parties.extend(before_brackets(contract, sentence, &lexicon.opening));
        }
        parties.extend(labelled);
        parties.extend(
            opening.get(index + 1).and_then(|next| apart(contract, sentence, next, &lexicon.opening)),
        );
    }
    parties
}

fn after_labels<'a>(contract: &Contract, line: &Passage, opening: &Opening) -> Vec<Party<'a>> {
    let text = contract.text(line);
    let label_before = |(colon, mark): (usize, &str)| {
        let before = text.get(..colon)?;
        let starts = before.char_indices().rev().take(LONGEST_LABEL).map(|(start, _)| start);
        let starts_field = |start: &usize| {
            before
                .get(..*start)
                .is_some_and(|it| !it.ends_with(|c: char| c.is_alphanumeric() || BRACKETS.contains(&c)))
        };
        let labels = starts
            .filter(starts_field)
            .filter_map(|start| Some((start, label(before.get(start..)?, opening)?)));
        labels.last().map(|(start, called)| (start..colon + mark.len(), called))
    };
    let labels: Vec<(Range<usize>, Vec<&str>)> =
        text.match_indices([':', '：']).filter_map(label_before).collect();
    if labels.first().is_none_or(|(first, _)| {
        text.get(..first.start).is_some_and(|it| it.chars().filter(|c| c.is_alphabetic()).count() > 6)
    }) {
        return Vec::new();
    }
    let ends = labels.iter().skip(1).map(|(next, _)| next.start).chain([text.len()]);
    let party = |((label, called), end): (&(Range<usize>, Vec<&str>), usize)| {
        named(contract, &line.part(label.end..end.max(label.end)), called, opening)
    };
    labels.iter().zip(ends).map(party).collect()
}

/// A label that stands alone, with the name in the next cell of a table, or on the next line after `名称：`.
fn apart<'a>(contract: &Contract, first: &Sentence, next: &Sentence, opening: &Opening) -> Option<Party<'a>> {
    let label_of =
        |sentence: &Sentence| label(contract.text(&sentence.passage).trim_end_matches([':', '：']), opening);
    let called = label_of(first).filter(|_| label_of(next).is_none())?;
    let text = contract.text(&next.passage);
    let after_filler = text
        .split_once([':', '：'])
        .filter(|(before, _)| opening.label_fillers.is_match(&Words::new(before)));
    let cell = |sentence: &Sentence| contract.prose.paragraphs.get(sentence.passage.paragraph)?.cell;
    let is_beside = cell(first).zip(cell(next)).is_some_and(|(left, right)| {
        (left.table, left.row) == (right.table, right.row) && left.column < right.column
    });
    let name = after_filler.map(|(_, name)| name).or(is_beside.then_some(text))?;
    Some(named(contract, &next.passage.part(text.len() - name.len()..text.len()), &called, opening))
}

/// The words of a label, if it starts with one that stands for a party and has no more than a gloss after it.
fn label<'t>(text: &'t str, opening: &Opening) -> Option<Vec<&'t str>> {
    if text.contains([':', '：']) || text.chars().nth(LONGEST_LABEL).is_some() {
        return None;
    }
    let pieces = text.split(|c| BRACKETS.contains(&c) || matches!(c, '/' | '／' | '、'));
    let mut words = pieces.map(|piece| without_fillers(piece, opening));
    let first = words.next().filter(|first| opening.designations.is_whole(&Words::new(first)))?;
    let glosses = words.filter(|word| (1..=LONGEST_TERM).contains(&Words::new(word).len()));
    Some([first].into_iter().chain(glosses).collect())
}

fn without_fillers<'t>(piece: &'t str, opening: &Opening) -> &'t str {
    let words = Words::new(piece);
    let start = opening.short_for.find(&words).map_or(0, |found| found.end);
    let end = opening.label_fillers.find(&words).map_or(piece.len(), |found| found.start);
    piece.get(start..end).unwrap_or_default().trim_matches(|c: char| !c.is_alphanumeric())
}

/// The party whose name starts this field. What follows the name in brackets may give it another word.
fn named<'a>(contract: &Contract, field: &Passage, called: &[&str], opening: &Opening) -> Party<'a> {
    let text = contract.text(field);
    let rest = text.trim_start_matches(|c: char| c.is_whitespace() || c == '_');
    let mut party = Party::default();
    called.iter().for_each(|word| party.call(word));
    let is_gloss = |(open, _): &(usize, &str)| {
        let words = Words::new(bracketed(rest, *open));
        opening.short_for.is_match(&words)
            || opening.label_fillers.is_match(&words)
            || opening.designations.is_whole(&words)
    };
    let gloss = rest.match_indices(['(', '（']).find(is_gloss).map(|(open, _)| open);
    let term = gloss.map(|open| without_fillers(bracketed(rest, open), opening));
    term.into_iter().filter(|term| !term.is_empty()).for_each(|term| party.call(term));

    let before_gloss = rest.get(..gloss.unwrap_or(rest.len())).unwrap_or_default();
    let is_chinese = before_gloss.contains(is_chinese);
    let ends_name = |c: char| "，。；;_\t".contains(c) || is_chinese && (c.is_whitespace() || c == ',');
    let name = before_gloss
        .split(ends_name)
        .next()
        .and_then(|name| name.split("  ").next())
        .unwrap_or_default()
        .trim_end();
    let is_blank = !name.starts_with(char::is_alphanumeric) || name.contains([':', '：']);
    let start = text.len() - rest.len();
    party.name =
        (!is_blank && name.chars().count() <= LONGEST_NAME).then(|| field.part(start..start + name.len()));
    party
}

/// In Chinese running text, the name that stands before `（以下简称甲方）`.
fn before_brackets<'a>(contract: &Contract, sentence: &Sentence, opening: &Opening) -> Vec<Party<'a>> {
    let text = contract.text(&sentence.passage);
    let mut from = 0;
    let party = |(open, _): (usize, &str)| {
        let inside = bracketed(text, open);
        let term = without_fillers(inside, opening);
        (term.contains(is_chinese) && opening.designations.is_whole(&Words::new(term))).then_some(())?;
        let before = text.get(from..open)?;
        let after_mark = before.rsplit(|c: char| "，。；：、,;:".contains(c)).next()?;
        let joiner = opening.party_joiners.find(&Words::new(after_mark)).map_or(0, |found| found.end);
        let name = after_mark.get(joiner..)?.trim_start_matches(|c: char| !c.is_alphanumeric());
        from = open + inside.len() + text.get(open..)?.chars().next()?.len_utf8();
        let name = sentence.passage.part(open - name.len()..open);
        Some(named(contract, &name, &[term], opening)).filter(|party| party.name.is_some())
    };
    text.match_indices(['(', '（']).filter_map(party).collect()
}

/// What stands between the bracket at this byte and the next.
fn bracketed(text: &str, open: usize) -> &str {
    text.get(open..).and_then(|rest| rest.split(BRACKETS).nth(1)).unwrap_or_default()
}
