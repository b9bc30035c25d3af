//! Turns text into the terms that are indexed and searched for.
//!
//! Words are stemmed as English. Chinese is cut into characters and overlapping pairs of them, which needs no
//! dictionary and cannot split a term of art in the wrong place.

use std::collections::HashSet;
use std::sync::LazyLock;

use frostem::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

use super::citations::chinese_articles;

const STOP_WORDS: &str = "a about above after again all also am an and any are as at be because been before \
    being below between both but by can could did do does doing during each for from further had has have \
    having he her here him his how i if in into is it its itself may me might more most must my no nor not of \
    on once only or other our ours out over own please s same shall she should so some such than that the \
    their them then there these they this those through to too under until up upon us very was we were what \
    when where whether which while who whom whose why will with within would you your";

/// They are rare in rules and so would weigh much, yet only say that a question is being asked.
const ASKING_WORDS: &str = "according clarification clarify concerning context describe detail elaborate \
    example expect explain kindly mentioned outline particularly regarding say specific specifically tell";
const ASKING_IN_CHINESE: [&str; 14] = [
    "请问",
    "什么是",
    "是什么",
    "为什么",
    "什么",
    "怎么办",
    "怎么",
    "怎样",
    "如何",
    "是否",
    "能否",
    "哪些",
    "吗",
    "呢",
];

static STOP: LazyLock<HashSet<&str>> = LazyLock::new(|| STOP_WORDS.split(' ').collect());
static ASKING: LazyLock<HashSet<String>> = LazyLock::new(|| ASKING_WORDS.split(' ').map(stem).collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Word,
    /// Two words with only stop words between them.
    WordPair,
    /// Such as `4.2.1`.
    Number,
    Character,
    CharacterPair,
}

impl Kind {
    pub(super) fn weight(self) -> f32 {
        match self {
            Self::Number => 1.5,
            Self::Word | Self::Character => 1.0,
            Self::CharacterPair => 0.5,
            Self::WordPair => 0.4,
        }
    }

    pub(super) fn is_single(self) -> bool {
        !matches!(self, Self::WordPair | Self::CharacterPair)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    pub(super) hash: u64,
    pub(super) kind: Kind,
}

/// Undoes full-width forms and ligatures, and drops the marks that cannot be seen.
pub(super) fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let is_seen = |c: &char| !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}');
    text.chars().filter(is_seen).nfkc().collect()
}

/// Chinese, and the other scripts that put no spaces between words.
pub(super) fn is_unspaced(c: char) -> bool {
    matches!(c, '〇' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

/// The terms of a [`plain`] text.
pub(super) fn of_text(text: &str) -> Vec<Term> {
    split(text, |_| true)
}

/// The terms of a [`plain`] query: those of its subject, unless it has nothing else.
pub(super) fn of_query(query: &str) -> Vec<Term> {
    let subject = ASKING_IN_CHINESE.iter().fold(query.to_owned(), |query, asking| query.replace(asking, " "));
    Some(split(&subject, |stem| !ASKING.contains(stem)))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| of_text(query))
}

fn split(text: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Term> {
    let text = chinese_articles(text).to_lowercase();
    let (mut terms, mut last) = (Vec::new(), None::<Term>);
    let mut rest = text.as_str();
    while let Some((token, after)) = next_token(rest) {
        let is_adjacent = rest.len() == token.len() + after.len();
        rest = after;
        let (term, pair) = if token.starts_with(is_unspaced) {
            last = last.filter(|last| last.kind == Kind::Character && is_adjacent);
            (Term { hash: hash(token.bytes()), kind: Kind::Character }, Kind::CharacterPair)
        } else if STOP.contains(token) {
            continue;
        } else {
            let stem = stem(token);
            last = last.filter(|last| last.kind != Kind::Character);
            if !is_wanted(&stem) {
                last = None;
                continue;
            }
            let kind = if stem.starts_with(|c: char| c.is_ascii_digit()) && stem.contains('.') {
                Kind::Number
            } else {
                Kind::Word
            };
            (Term { hash: hash(stem.bytes()), kind }, Kind::WordPair)
        };
        let both = |last: Term| hash([last.hash, term.hash].into_iter().flat_map(u64::to_le_bytes));
        terms.extend(last.map(|last| Term { hash: both(last), kind: pair }));
        terms.push(term);
        last = Some(term);
    }
    terms
}

/// One unspaced character, or a run of letters and digits with any points between its digits.
fn next_token(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let first = text.chars().next()?;
    if is_unspaced(first) {
        return text.split_at_checked(first.len_utf8());
    }
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_inside = |&(at, c): &(usize, char)| {
        c.is_alphanumeric() && !is_unspaced(c) || c == '.' && is_digit(at.wrapping_sub(1)) && is_digit(at + 1)
    };
    text.split_at_checked(text.char_indices().find(|it| !is_inside(it)).map_or(text.len(), |(at, _)| at))
}

fn stem(word: &str) -> String {
    Stemmer::new(Algorithm::English).stem(word).into()
}

/// FNV-1a, which unlike the standard library's hash is the same in every build.
fn hash(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
