//! Values that stand after a label, or under it.

use std::borrow::Cow;

use countersign_core::located::Place;

use super::{Cell, Names, Row};
use crate::statements::is_chinese;

/// The most words of a label that shares its cell with a value.
const MOST_WORDS: usize = 5;
/// A longer cell is prose.
const MOST_BYTES: usize = 1_000;

#[derive(Debug)]
pub(crate) struct Labelled<'r, 'd, T> {
    pub(crate) meaning: T,
    pub(crate) label: &'d str,
    pub(crate) cell: &'r Cell<'d>,
    /// What may be its value, the likeliest first. None if it was left blank.
    pub(crate) offers: Vec<Offer<'r, 'd>>,
    /// The label only opens its cell, so it may just as well open a sentence.
    pub(crate) is_loose: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Offer<'r, 'd> {
    pub(crate) text: Cow<'d, str>,
    pub(crate) cell: &'r Cell<'d>,
    /// An empty cell stands before it and a full one after, so it may be the label of the next field.
    pub(crate) is_apart: bool,
}

/// The labels of a row that are among the names. `next` is the row under it.
pub(crate) fn labelled<'r, 'd, T: Clone>(
    row: &'r Row<'d>,
    next: Option<&'r Row<'d>>,
    names: &Names<T>,
) -> Vec<Labelled<'r, 'd, T>> {
    let mut found = Vec::new();
    for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| cell.text.len() <= MOST_BYTES) {
        let after = row.cells.get(index + 1..).unwrap_or_default();
        for Pair { label, value, is_last, is_loose } in pairs(cell.text, names) {
            let Some(meaning) = names.get(label).cloned() else { continue };
            let text = if is_last { rejoined(value, cell, after) } else { value.into() };
            let mut offers =
                Vec::from_iter((!value.is_empty()).then_some(Offer { text, cell, is_apart: false }));
            if is_last && (is_loose || offers.is_empty()) {
                offers.extend(beside(cell, after, names));
                offers.extend(next.and_then(|next| below(cell, row, next, names)));
            }
            found.push(Labelled { meaning, label, cell, offers, is_loose });
        }
    }
    found
}

struct Pair<'d> {
    label: &'d str,
    value: &'d str,
    is_last: bool,
    is_loose: bool,
}

/// One cell may hold several: `账号：123 户名：某公司`.
fn pairs<'d, T: Clone>(text: &'d str, names: &Names<T>) -> Vec<Pair<'d>> {
    let pieces = pieces(text);
    let (mut label, rest) = match pieces.as_slice() {
        [first, rest @ ..] if !rest.is_empty() => (last_label(first, names).map_or(*first, |it| it.1), rest),
        _ if names.get(text).is_some() => {
            return vec![Pair { label: text, value: "", is_last: true, is_loose: false }];
        }
        _ => return loose_pairs(text, names),
    };
    let mut pairs = Vec::new();
    for (index, piece) in rest.iter().enumerate() {
        let is_last = index + 1 == rest.len();
        let (value, next) = match last_label(piece, names) {
            // 其中：逾期余额
            Some(("", next)) if is_last && names.get(label).is_none() => {
                return vec![Pair { label: next, value: "", is_last, is_loose: false }];
            }
            _ if is_last => (*piece, ""),
            Some(split) => split,
            None => {
                let run_on = names.get(label).and_then(|_| run_on_label(piece, names));
                run_on.or_else(|| piece.rsplit_once(char::is_whitespace)).unwrap_or(("", piece))
            }
        };
        pairs.push(Pair { label, value: value.trim(), is_last, is_loose: false });
        label = next;
    }
    pairs
}

/// With no colons: `Sort code 20-00-00 Account no 123`. Only after a figure can another label begin.
fn loose_pairs<'d, T: Clone>(text: &'d str, names: &Names<T>) -> Vec<Pair<'d>> {
    let opening = |text: &'d str| {
        let gaps: Vec<_> = text.match_indices(' ').take(MOST_WORDS).collect();
        let mut splits = gaps.iter().rev().filter_map(|(at, _)| text.split_at_checked(*at));
        splits.find(|(label, _)| names.get(label).is_some()).map(|(label, value)| (label, value.trim()))
    };
    let (mut pairs, mut next) = (Vec::new(), opening(text));
    while let Some((label, rest)) = next {
        let mut splits =
            rest.match_indices(' ').take(MOST_WORDS).filter_map(|(at, _)| rest.split_at_checked(at));
        let further = splits.find_map(|(value, after)| {
            let after = Some(after.trim_start())
                .filter(|it| value.ends_with(char::is_numeric) && it.starts_with(char::is_uppercase))?;
            Some((value, opening(after)?))
        });
        let value = further.map_or(rest, |(value, _)| value);
        next = further.map(|(_, next)| next);
        pairs.push(Pair { label, value, is_last: next.is_none(), is_loose: true });
    }
    pairs
}

/// Split at colons, but not at those of a time.
fn pieces(text: &str) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, colon) in text.match_indices([':', '：']) {
        let (before, after) = (text.get(start..at).unwrap_or_default(), text.get(at + colon.len()..));
        if !(before.ends_with(char::is_numeric) && after.is_some_and(|it| it.starts_with(char::is_numeric))) {
            pieces.push(before.trim());
            start = at + colon.len();
        }
    }
    pieces.extend(text.get(start..).map(str::trim));
    pieces
}

/// What comes before the longest known label that ends the text, and that label.
fn last_label<'d, T: Clone>(text: &'d str, names: &Names<T>) -> Option<(&'d str, &'d str)> {
    let is_plain = |label: &&str| !label.contains(char::is_numeric) && names.get(label).is_some();
    if is_plain(&text) {
        return Some(("", text));
    }
    let gaps: Vec<_> = text.rmatch_indices(char::is_whitespace).take(MOST_WORDS).collect();
    // In "Guarantor name" the first word is part of the label, and in "12 March Name" it is not.
    let is_value =
        |before: &str| before.contains(|c: char| c.is_numeric() || !c.is_ascii()) || gaps.len() > 2;
    let mut splits = gaps.iter().rev().filter_map(|(at, _)| text.split_at_checked(*at));
    splits.find(|(before, label)| is_value(before) && is_plain(label))
}

/// Chinese leaves no space between a value and the next label: `户名：某公司账号：123`.
fn run_on_label<'d, T: Clone>(text: &'d str, names: &Names<T>) -> Option<(&'d str, &'d str)> {
    const MOST_CHARACTERS: usize = 8;
    let tail = text.char_indices().rev().take(MOST_CHARACTERS).take_while(|(_, c)| is_chinese(*c));
    tail.filter_map(|(at, _)| text.split_at_checked(at))
        .filter(|(_, label)| names.get(label).is_some())
        .last()
}

/// Plain text is read as CSV, which cuts `5,000,000` and `Acme, Inc.` at their commas.
fn rejoined<'d>(value: &'d str, cell: &Cell, after: &[Cell]) -> Cow<'d, str> {
    let is_text_file = matches!(cell.place, Place::Cell { sheet: None, .. });
    let mut text = Cow::from(value);
    for next in
        after.iter().take_while(|next| is_text_file && !value.is_empty() && !next.text.contains([':', '：']))
    {
        let is_group = next.text.split(|c: char| !c.is_ascii_digit()).next().is_some_and(|it| it.len() == 3);
        match (text.ends_with(|c: char| c.is_ascii_digit()), is_group) {
            (true, true) => text = format!("{text},{}", next.text).into(),
            _ if next.text.is_ascii() && text.is_ascii() => text = format!("{text}, {}", next.text).into(),
            _ => break,
        }
    }
    text
}

fn beside<'r, 'd, T: Clone>(cell: &Cell, after: &'r [Cell<'d>], names: &Names<T>) -> Vec<Offer<'r, 'd>> {
    let values = after.iter().take_while(|next| !is_label(next, names)).enumerate();
    let offer = |(index, next): (usize, &'r Cell<'d>)| {
        let grids = cell.grid.as_ref().zip(next.grid.as_ref());
        let has_gap = grids.is_some_and(|((_, own), (_, theirs))| theirs.start > own.end);
        Offer { text: next.text.into(), cell: next, is_apart: index > 0 || has_gap && after.len() > 1 }
    };
    values.map(offer).collect()
}

/// Only under a row that is all labels.
fn below<'r, 'd, T: Clone>(
    cell: &Cell,
    row: &Row,
    next: &'r Row<'d>,
    names: &Names<T>,
) -> Option<Offer<'r, 'd>> {
    let known = row.cells.iter().filter(|cell| names.get(cell.text).is_some()).count();
    let are_headings = known > 1
        && !row.cells.iter().any(Cell::has_digit)
        && !next.cells.iter().any(|it| is_label(it, names));
    let under = next.cells.iter().find(|under| are_headings && under.is_under(cell))?;
    Some(Offer { text: under.text.into(), cell: under, is_apart: false })
}

fn is_label<T: Clone>(cell: &Cell, names: &Names<T>) -> bool {
    pieces(cell.text).len() > 1 || names.get(cell.text).is_some()
}
