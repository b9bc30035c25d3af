//! Cuts a paragraph into sentences.

use std::ops::Range;

/// In characters. A longer sentence is cut again, so that any sentence can be quoted.
pub(crate) const LONGEST: usize = 1500;

const LONGEST_NUMBER_BYTES: usize = 32;

const ABBREVIATIONS: [&str; 22] = [
    "inc", "ltd", "co", "corp", "no", "nos", "sec", "secs", "art", "para", "mr", "mrs", "ms", "dr", "st",
    "ave", "pty", "pte", "vs", "seq", "reg", "cl",
];

/// The bytes of each sentence, without the spaces around it.
pub(super) fn split(text: &str) -> Vec<Range<usize>> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    let stops = text.match_indices(['.', '?', '!', '。', '？', '！']).filter_map(|(at, _)| end_at(text, at));
    for end in stops.chain([text.len()]) {
        // A clause's number is not a sentence of its own.
        let has_words =
            |part: &str| part.len() > LONGEST_NUMBER_BYTES || part.matches(char::is_alphabetic).count() > 2;
        if end > start && (end == text.len() || text.get(start..end).is_some_and(has_words)) {
            cut_to_length(text, start..end, &mut sentences);
            start = end;
        }
    }
    sentences
}

/// Where the sentence ends, after its closing quotes and brackets, if the mark at this byte ends one.
fn end_at(text: &str, at: usize) -> Option<usize> {
    let (before, from_mark) = text.split_at_checked(at)?;
    let mut characters = from_mark.chars();
    let mark = characters.next()?;
    let after = characters.as_str().trim_start_matches(['"', '\'', '”', '’', ')', '）', '」']);
    let end = text.len() - after.len();
    if !mark.is_ascii() {
        return Some(end);
    }
    let next = after.strip_prefix(char::is_whitespace)?.trim_start();
    let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_initial = word.len() == 1 && word.starts_with(char::is_alphabetic);
    let is_short = is_initial || ABBREVIATIONS.iter().any(|short| short.eq_ignore_ascii_case(word));
    (!is_short && !next.starts_with(char::is_lowercase)).then_some(end)
}

fn cut_to_length(text: &str, range: Range<usize>, sentences: &mut Vec<Range<usize>>) {
    let mut rest = text.get(range.clone()).unwrap_or_default().trim_start();
    while !rest.is_empty() {
        let length =
            rest.char_indices().nth(LONGEST).map_or(rest.len(), |(limit, _)| pause_before(rest, limit));
        let Some((piece, after)) = rest.split_at_checked(length) else { return };
        let start = range.end - rest.len();
        sentences.push(start..start + piece.trim_end().len());
        rest = after.trim_start();
    }
}

/// The byte after the strongest mark that leaves a piece of some length.
fn pause_before(text: &str, limit: usize) -> usize {
    let head = text.get(..limit).unwrap_or_default();
    let after = |marks: &[char]| head.rmatch_indices(marks).next().map(|(at, mark)| at + mark.len());
    let marks: [&[char]; 3] = [&[';', '；'], &[',', '，', ':', '：'], &[' ']];
    marks.into_iter().filter_map(after).find(|end| *end > limit / 4).unwrap_or(limit)
}
