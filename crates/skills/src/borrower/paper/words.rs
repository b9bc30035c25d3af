//! The pack's words, compiled for looking up.

use std::cmp::Reverse;
use std::collections::HashMap;

use countersign_core::numeral::narrow;
use countersign_documents::cells::heading_form;
use regex::Regex;
use serde::Deserialize;

use crate::statements::is_chinese;

/// No label or heading is longer.
const MOST_BYTES: usize = 160;

/// Whole labels or headings, and what each stands for.
#[derive(Clone, Debug)]
pub(crate) struct Names<T>(HashMap<String, (usize, T)>);

impl<T: Clone> Names<T> {
    pub(crate) fn new<'w>(entries: impl IntoIterator<Item = (T, &'w Vec<String>)>) -> Self {
        let mut names = HashMap::new();
        for (meaning, words) in entries {
            for (rank, word) in words.iter().enumerate() {
                names.entry(heading_form(word)).or_insert((rank, meaning.clone()));
            }
        }
        Self(names)
    }

    pub(crate) fn get(&self, text: &str) -> Option<&T> {
        self.ranked(text).map(|(_, meaning)| meaning)
    }

    /// With its place among the words for that meaning. Numbering and asides in brackets do not count, and
    /// either half of a bilingual text will do.
    pub(crate) fn ranked(&self, text: &str) -> Option<&(usize, T)> {
        let find = |text: &str| self.0.get(&heading_form(text));
        let otherwise = || {
            let (outside, _) = split_brackets(text);
            // What looks like numbering may be part of the label, as 免、 is of 免、抵、退.
            if let Some(found) = find(&outside) {
                return Some(found);
            }
            let outside = without_numbering(outside.trim());
            let half = |is_other: fn(char) -> bool| find(&outside.replace(is_other, ""));
            let is_bilingual =
                outside.contains(is_chinese) && outside.contains(|c: char| c.is_ascii_lowercase());
            find(outside).or_else(|| {
                is_bilingual.then(|| half(|c| c.is_ascii()).or_else(|| half(is_chinese))).flatten()
            })
        };
        (text.len() <= MOST_BYTES).then(|| find(text).or_else(otherwise)).flatten()
    }
}

impl<'de> Deserialize<'de> for Names<()> {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(|words| Self::new([((), &words)]))
    }
}

/// What stands outside brackets, and what inside.
pub(crate) fn split_brackets(text: &str) -> (String, String) {
    let (mut outside, mut inside, mut depth) = (String::new(), String::new(), 0_usize);
    for c in text.chars() {
        match narrow(c) {
            '(' | '[' | '【' => depth += 1,
            ')' | ']' | '】' => {
                depth = depth.saturating_sub(1);
                inside.push(' ');
            }
            _ if depth == 0 => outside.push(c),
            _ => inside.push(c),
        }
    }
    (outside, inside)
}

/// `1a`, `3.` and `一、`.
fn without_numbering(text: &str) -> &str {
    let is_number = |number: &str| {
        number.chars().count() <= 3 && (number.starts_with(|c: char| c.is_numeric()) || text.contains('、'))
    };
    text.split_once(['、', '.', ' ']).filter(|(number, _)| is_number(number)).map_or(text, |(_, rest)| rest)
}

/// Words to look for anywhere in a text. Those in Latin letters must stand as whole words.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Mentions(Option<Regex>);

impl TryFrom<Vec<String>> for Mentions {
    type Error = regex::Error;

    fn try_from(mut words: Vec<String>) -> Result<Self, regex::Error> {
        words.retain(|word| !word.trim().is_empty());
        words.sort_by_key(|word| Reverse(word.len()));
        let edge =
            |c: Option<char>| if c.is_some_and(|c| c.is_ascii_alphanumeric()) { r"(?-u:\b)" } else { "" };
        let pattern = |word: &String| {
            let body: Vec<String> = word.split_whitespace().map(regex::escape).collect();
            format!("{}{}{}", edge(word.chars().next()), body.join("[ _-]*"), edge(word.chars().last()))
        };
        let patterns: Vec<String> = words.iter().map(pattern).collect();
        (!words.is_empty()).then(|| Regex::new(&format!("(?i){}", patterns.join("|")))).transpose().map(Self)
    }
}

impl Mentions {
    pub(crate) fn any_in(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|words| words.is_match(text))
    }

    /// From left to right, the longest first where several start together.
    pub(crate) fn all_in<'t>(&self, text: &'t str) -> impl Iterator<Item = regex::Match<'t>> {
        self.0.iter().flat_map(move |words| words.find_iter(text))
    }

    /// Whether the text has some of them, and no other word.
    pub(crate) fn fill(&self, text: &str) -> bool {
        self.any_in(text) && !self.strike(text).contains(char::is_alphabetic)
    }

    /// The text with a space in the place of each.
    pub(crate) fn strike(&self, text: &str) -> String {
        self.0.as_ref().map_or_else(|| text.into(), |words| words.replace_all(text, " ").into_owned())
    }
}
