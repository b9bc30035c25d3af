//! Headings, cut into words that mean something.

use std::collections::BTreeMap;
use std::ops::{Bound, Range};

use countersign_core::Decimal;
use serde::Deserialize;

use super::atoms::{Atom, atoms};
use super::phrase::Phrase;
use super::role::Kind;
use super::script::Script;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Word {
    Title(Kind),
    Mark(Mark),
    /// One printed amount stands for this many.
    Unit(Decimal),
    /// The same, but only next to a currency: the `m` of `US$m`.
    Multiple(Decimal),
    Currency(String),
    /// A currency that holds only if no other is named: `$`, `元`.
    LikelyCurrency(String),
    Month(i8),
    /// The length of a period, in months.
    Length(i8),
    /// A period that ends with this month, unless a date says otherwise.
    EndsIn(i8),
    Numeral(i16),
    Number {
        value: i32,
        digits: usize,
    },
    Unknown,
}

/// The lists under the chart's `words`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    OtherTitle,
    NotesTitle,
    Extract,
    Supposed,
    Report,
    Filing,
    Printed,
    Group,
    Parent,
    CompanyLabel,
    CompanyEnding,
    UnitLabel,
    CurrencyLabel,
    Presented,
    Shares,
    Year,
    Month,
    Day,
    FiscalYear,
    Weeks,
    Months,
    Quarters,
    ToDate,
    Current,
    Previous,
    Opening,
    Restated,
    Superseded,
    NoteColumn,
    TotalColumn,
    OtherColumn,
    Filler,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    pub(crate) word: Word,
    /// Bytes of the text as given. A word with several meanings is several tokens in one place.
    pub(crate) place: Range<usize>,
}

impl Token {
    pub(crate) fn is(&self, mark: Mark) -> bool {
        self.word == Word::Mark(mark)
    }
}

#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    meanings: BTreeMap<String, Vec<Word>>,
}

impl Vocabulary {
    pub(super) fn add(&mut self, phrases: &[String], word: &Word, script: &Script) -> Result<(), String> {
        for phrase in phrases {
            for spelling in Phrase::parse(phrase, script)?.spellings()? {
                let meanings = self.meanings.entry(spelling).or_default();
                if !meanings.contains(word) {
                    meanings.push(word.clone());
                }
            }
        }
        Ok(())
    }

    pub(super) fn tokens(&self, text: &str, script: &Script) -> Vec<Token> {
        let atoms = atoms(text, script);
        let mut rest = atoms.as_slice();
        let mut tokens = Vec::new();
        while let Some(first) = rest.first() {
            let known = self.longest(rest).filter(|_| !first.goes_on_number);
            let (length, words) = known.unwrap_or_else(|| (1, vec![unlisted(&first.text)]));
            let (taken, after) = rest.split_at(length);
            let place = first.place.start..taken.last().unwrap_or(first).place.end;
            tokens.extend(words.into_iter().map(|word| Token { word, place: place.clone() }));
            rest = after;
        }
        with_numbers(&tokens)
    }

    /// A quick test that is true of every text whose first word is known.
    pub(super) fn may_open(&self, text: &str, script: &Script) -> bool {
        let start: String = text.chars().take(4).collect();
        atoms(&start, script).first().is_none_or(|atom| {
            let mut later =
                self.meanings.range::<str, _>((Bound::Included(atom.text.as_str()), Bound::Unbounded));
            atom.text.len() == 1
                || unlisted(&atom.text) != Word::Unknown
                || later.next().is_some_and(|(spelling, _)| spelling.starts_with(&atom.text))
        })
    }

    /// Spaces between atoms do not count, so `Balance Shee t` is a title.
    fn longest(&self, atoms: &[Atom]) -> Option<(usize, Vec<Word>)> {
        let mut key = String::new();
        let mut longest = None;
        for (index, atom) in atoms.iter().enumerate() {
            // The zeros of `0.00` do not add up to those of a thousand.
            if atom.goes_on_number && atom.text.len() != 3 {
                break;
            }
            key.push_str(&atom.text);
            match self.meanings.range::<str, _>((Bound::Included(key.as_str()), Bound::Unbounded)).next() {
                Some((spelling, words)) if *spelling == key => longest = Some((index + 1, words)),
                Some((spelling, _)) if spelling.starts_with(&key) => {}
                _ => break,
            }
        }
        longest.map(|(length, words)| (length, words.clone()))
    }
}

fn unlisted(atom: &str) -> Word {
    atom.parse().map_or(Word::Unknown, |value| Word::Number { value, digits: atom.len() })
}

/// Turns each run of numerals into one number: `二零二三` digit by digit, `三十一` and `thirty-nine` by tens.
fn with_numbers(tokens: &[Token]) -> Vec<Token> {
    let numeral =
        |token: &Token| if let Word::Numeral(value) = token.word { Some(i32::from(value)) } else { None };
    let compose = |run: &[Token]| {
        let (first, last) = (run.first()?, run.last()?);
        let value = match run.iter().filter_map(numeral).collect::<Vec<_>>().as_slice() {
            [] => return Some(first.clone()),
            [only] => *only,
            [tens, 10] => tens * 10,
            [tens, 10, ones] => tens * 10 + ones,
            [tens @ (10..), ones] => tens + ones,
            digits => digits.iter().take(4).fold(0, |value, digit| value * 10 + digit),
        };
        Some(Token { word: Word::Number { value, digits: 0 }, place: first.place.start..last.place.end })
    };
    tokens.chunk_by(|a, b| numeral(a).is_some() && numeral(b).is_some()).filter_map(compose).collect()
}
