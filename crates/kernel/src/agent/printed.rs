//! The numbers in a line of a source, each with the sign and scale that are printed beside it.

use std::ops::Range;

use countersign_core::Decimal;
use countersign_core::numeral::{self, Notation, narrow};

use super::numerals;

/// Words that multiply the number before them, and their powers of ten. The first that fits is taken.
#[rustfmt::skip]
const SCALES: [(&str, u32); 15] = [
    ("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12),
    ("万亿", 12), ("萬億", 12), ("千万", 7), ("千萬", 7), ("百万", 6), ("百萬", 6),
    ("亿", 8), ("億", 8), ("万", 4), ("萬", 4), ("千元", 3),
];
/// Marks that make the number before them a share, and the places by which they move its point.
const SHARES: [(&str, u32); 5] = [("%", 2), ("percent", 2), ("per cent", 2), ("‰", 3), ("‱", 4)];
/// How many characters on either side of a number can bear on it.
const REACH: usize = 32;

pub(super) struct Number {
    pub digits: Range<usize>,
    /// With its minus or brackets, and its scale.
    pub whole: Range<usize>,
    pub value: Option<Decimal>,
    /// Something beside it may or may not be a sign or a scale.
    pub is_doubtful: bool,
}

pub(super) fn excerpt(text: &[char], range: Range<usize>) -> String {
    text.get(range.start..range.end.min(text.len())).unwrap_or_default().iter().collect()
}

pub(super) fn numbers(source: &[char]) -> Vec<Number> {
    let text: Vec<char> = source.iter().copied().map(narrow).collect();
    let at = |position: usize| text.get(position).copied().unwrap_or('\n');
    let digit = |position: usize| at(position).is_ascii_digit();
    let group = |from: usize| (from..from + 3).all(digit) && !digit(from + 3);
    let continues = |position: usize| match at(position) {
        ',' | '.' => digit(position + 1),
        ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '’' => group(position + 1),
        _ => digit(position),
    };
    let mut found: Vec<Number> = Vec::new();
    for start in 0..text.len() {
        let point_first =
            at(start) == '.' && digit(start + 1) && !at(start.wrapping_sub(1)).is_alphanumeric();
        if (digit(start) || point_first) && found.last().is_none_or(|last| last.digits.end <= start) {
            let end = (start..).find(|position| !continues(*position)).unwrap_or(start);
            found.push(read(&text, start..end));
        }
    }
    found
}

fn read(text: &[char], digits: Range<usize>) -> Number {
    let before = excerpt(text, digits.start.saturating_sub(REACH)..digits.start);
    let after = excerpt(text, digits.end..digits.end + REACH).to_ascii_lowercase();
    let (power, after_scale) = scale(&after).unwrap_or((0, &after));
    let (sign, before_sign, rest) = sign(&before, after_scale);
    let share =
        SHARES.iter().find_map(|(mark, places)| Some((*places, rest.trim_start().strip_prefix(mark)?)));
    let (places, rest) = share.map_or((0, rest), |(places, rest)| (places, rest.trim_start_matches("age")));

    let taken = |all: &str, left: &str| all.chars().count() - left.chars().count();
    let whole = digits.start - taken(&before, before_sign)..digits.end + taken(&after, rest);
    let factor = Decimal::new(10_i64.pow(power), places);
    let size = numeral::parse(&excerpt(text, digits.clone()), Notation::Point);
    let size = if factor == Decimal::ONE {
        size
    } else {
        size.and_then(|size| Some(size.checked_mul(factor)?.normalize()))
    };
    let value = size.map(|size| if sign == Sign::Minus && !size.is_zero() { -size } else { size });

    // As in `1亿2000万` and `万分之5`.
    let is_part = before.ends_with(['亿', '億', '万', '萬'])
        || before.trim_end().ends_with("分之")
        || after_scale.starts_with(char::is_numeric);
    let is_doubtful = sign == Sign::Doubtful || is_part || numerals::rescales(after_scale);
    Number { digits, whole, value, is_doubtful }
}

/// The power of ten that the text begins by naming, and what follows.
fn scale(after: &str) -> Option<(u32, &str)> {
    SCALES.iter().find_map(|(word, power)| {
        let rest = after.trim_start().strip_prefix(word)?;
        // Apart from the digits, 万 may begin a name.
        let stands_alone = word.is_ascii() || after.starts_with(char::is_whitespace);
        let goes_on = rest.starts_with(|c: char| c.is_alphabetic() && !"元圆圓美港欧歐股吨噸".contains(c));
        (!stands_alone || !goes_on).then_some((*power, rest))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Plus,
    Minus,
    Doubtful,
}

/// The sign of a number between these texts, and what is left of them without it.
fn sign<'t>(before: &'t str, after: &'t str) -> (Sign, &'t str, &'t str) {
    let is_filler = |c: char| c.is_whitespace() || numerals::is_currency(c);
    let lead = before.trim_end_matches(is_filler);
    let closed = after.trim_start_matches(is_filler).strip_prefix(')');
    if let (Some(words), Some(rest)) = (lead.strip_suffix('('), closed) {
        return (if spells_a_number(words) { Sign::Doubtful } else { Sign::Minus }, words, rest);
    }
    // Not the hyphen of a range or a code, nor a dash that stands for nothing.
    let is_attached = before.strip_prefix(lead).is_some_and(|gap| !gap.starts_with(char::is_whitespace));
    let joins = |words: &str| words.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '%');
    if let Some(words) = lead.strip_suffix('-').filter(|words| is_attached && !joins(words)) {
        let unit = |c| "万萬亿億元年月日".contains(c);
        let may_be_range = words.trim_end_matches(unit).ends_with(char::is_numeric);
        return (if may_be_range { Sign::Doubtful } else { Sign::Minus }, words, after);
    }
    (if may_be_negative(lead, is_attached, after) { Sign::Doubtful } else { Sign::Plus }, before, after)
}

/// A contract repeats a number in brackets, as in `thirty (30)`, and means no minus by them.
fn spells_a_number(words: &str) -> bool {
    let last = words.split_whitespace().rev().take(2).take_while(|word| !word.contains(['|', ')']));
    last.filter(|word| !word.contains(|c: char| c.is_ascii_digit() || c == '%'))
        .any(|word| word.eq_ignore_ascii_case("one") || numerals::find(word).is_some())
}

/// Whether there is a mark that means a minus in some documents, and not in others.
fn may_be_negative(lead: &str, is_attached: bool, after: &str) -> bool {
    // The letters of a currency may stand between the mark and the digits.
    let bare = lead.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let rest = after.trim_start_matches([' ', '%']);
    let bracketed = bare.ends_with('(') && (rest.is_empty() || rest.starts_with([')', '|']));
    let dashed = bare.strip_suffix('-').is_some_and(|words| {
        words.trim_end().ends_with('|')
            || (bare != lead && !words.ends_with(|c: char| c.is_ascii_alphanumeric()))
    });
    let trailing =
        after.strip_prefix('-').is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace));
    bracketed
        || dashed
        || trailing
        || bare.ends_with(['负', '負', '△', '▲'])
        || (is_attached && lead.ends_with('—'))
}
