//! The least that a reader must see struck out and added: whole words and numbers, or Chinese characters.

use std::ops::Range;

use countersign_core::numeral::narrow;
use minijinja::{Value as Shown, context};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_width::UnicodeWidthChar;

/// Comparing takes the square of this. Anything longer is replaced whole, but for its common ends.
const MAX_TOKENS: usize = 4_000;

/// These bytes of a paragraph's text give way to this text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hunk {
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

/// What turns the part of `text` at `old` into `new`, in order.
pub(super) fn hunks(text: &str, old: Range<usize>, new: &str) -> Vec<Hunk> {
    let (before, after) = (tokens(part(text, old.clone())), tokens(new));
    let same = |pair: &(&&str, &&str)| pair.0 == pair.1;
    let head = before.iter().zip(&after).take_while(same).count();
    let tail = before.iter().skip(head).rev().zip(after.iter().skip(head).rev()).take_while(same).count();
    let start = old.start + length(&before, 0..head);
    let [before, after] = [&before, &after].map(|all| all.get(head..all.len() - tail).unwrap_or_default());
    let hunk = |old: Range<usize>, new: Range<usize>| Hunk {
        range: start + length(before, 0..old.start)..start + length(before, 0..old.end),
        text: after.get(new).unwrap_or_default().concat(),
    };
    let whole = hunk(0..before.len(), 0..after.len());
    if before == after {
        return Vec::new();
    } else if before.len() + after.len() > MAX_TOKENS {
        return vec![whole];
    }
    let changes = capture_diff_slices(Algorithm::Myers, before, after)
        .into_iter()
        .filter(|op| op.tag() != DiffTag::Equal);
    let changes = changes.map(|op| hunk(op.old_range(), op.new_range())).collect();
    // A word or two that a rewritten phrase happens to keep would only chop it up.
    let hunks = joined(text, changes, |first, second| {
        let between = tokens(part(text, first.range.end..second.range.start));
        let kept = between.iter().filter(|token| token.starts_with(char::is_alphanumeric)).count();
        let changed = |hunk: &Hunk| hunk.range.len().max(hunk.text.len());
        kept == 0 || kept <= 2 && between.concat().len() <= changed(first).min(changed(second))
    });
    let struck: usize = hunks.iter().map(|hunk| hunk.range.len()).sum();
    if struck * 3 > whole.range.len() * 2 { vec![whole] } else { hunks }
}

/// The template function `differences`: stretches of text that are `kept`, `struck` or `added`.
pub(crate) fn differences(old: &str, new: &str) -> Shown {
    let (hunks, mut stretches, mut kept) = (hunks(old, 0..old.len(), new), Vec::new(), 0);
    for Hunk { range, text } in &hunks {
        stretches.extend([
            ("kept", part(old, kept..range.start)),
            ("struck", part(old, range.clone())),
            ("added", text),
        ]);
        kept = range.end;
    }
    stretches.push(("kept", part(old, kept..old.len())));
    stretches
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(kind, text)| context! { kind, text })
        .collect()
}

/// Makes one hunk of each two neighbours that belong together, with the text between them.
pub(super) fn joined(text: &str, hunks: Vec<Hunk>, belong: impl Fn(&Hunk, &Hunk) -> bool) -> Vec<Hunk> {
    let mut joined: Vec<Hunk> = Vec::new();
    for hunk in hunks {
        match joined.last_mut().filter(|last| belong(last, &hunk)) {
            Some(last) => {
                last.text.extend([part(text, last.range.end..hunk.range.start), &hunk.text]);
                last.range.end = hunk.range.end;
            }
            None => joined.push(hunk),
        }
    }
    joined
}

/// Where `words` stand in `text`, if there is no doubt. `30 days` is not in doubt for also ending `130 days`.
pub(super) fn only_place(text: &str, words: &str) -> Option<Range<usize>> {
    let starts =
        text.char_indices().map(|(at, _)| at).filter(|at| part(text, *at..text.len()).starts_with(words));
    let mut places: Vec<_> = starts.map(|at| at..at + words.len()).collect();
    if places.len() > 1 {
        places.retain(|place| !is_within_word(text, place.start) && !is_within_word(text, place.end));
    }
    places.pop().filter(|_| places.is_empty() && !words.is_empty())
}

pub(super) fn part(text: &str, range: Range<usize>) -> &str {
    text.get(range).unwrap_or_default()
}

fn length(tokens: &[&str], range: Range<usize>) -> usize {
    tokens.get(range).unwrap_or_default().iter().map(|token| token.len()).sum()
}

fn tokens(text: &str) -> Vec<&str> {
    let ends = text.char_indices().map(|(at, c)| at + c.len_utf8()).filter(|end| !is_within_word(text, *end));
    ends.scan(0, |start, end| Some(part(text, std::mem::replace(start, end)..end))).collect()
}

fn is_within_word(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (part(text, 0..at).chars().rev(), part(text, at..text.len()).chars());
    let around = [before.next(), before.next(), after.next(), after.next()].map(|c| c.map_or(' ', narrow));
    let [last, earlier, next, later] = around;
    let is_letter = |c: char| (c.is_alphanumeric() || c == '_') && c.width() != Some(2);
    let is_number = |a: char, b, c: char| a.is_ascii_digit() && matches!(b, ',' | '.') && c.is_ascii_digit();
    is_letter(last) && (is_letter(next) || next.width() == Some(0))
        || is_number(earlier, last, next)
        || is_number(last, next, later)
}
