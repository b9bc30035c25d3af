//! Paragraphs as tokens, so that white space, line breaks and the width of a character make no difference.

use std::ops::Range;

use countersign_core::numeral::narrow;
use countersign_core::prose::{GridCell, Part};

use crate::contracts::contract::Contract;
use crate::statements::is_chinese;

/// A word, a number, a Chinese character, a mark, or a line to write on.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) bytes: Range<usize>,
    pub(super) form: Box<str>,
}

/// What a paragraph shows, or one stretch of what it hides.
#[derive(Debug)]
pub(super) struct Unit<'c> {
    pub(super) paragraph: usize,
    pub(super) text: &'c str,
    /// Its clause number, typed or automatic. The tokens come after it.
    pub(super) number: &'c str,
    pub(super) tokens: Vec<Token>,
    pub(super) part: Part,
    pub(super) cell: Option<GridCell>,
    pub(super) is_hidden: bool,
}

impl Unit<'_> {
    /// The bytes of some tokens. For none, the empty range at their place.
    pub(super) fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        bytes_of(&self.tokens, tokens)
    }

    /// Only such units are compared with each other: text that moves into a footnote, or is hidden, has changed.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.part, self.is_hidden) == (other.part, other.is_hidden)
    }

    /// The same for units that say the same in the same way.
    pub(super) fn key(&self) -> String {
        format!("{:?} {} {}", self.part, self.is_hidden, spelled(&self.tokens))
    }
}

pub(super) fn of(contract: &Contract) -> Vec<Unit<'_>> {
    let mut units = Vec::new();
    for (index, paragraph) in contract.prose.paragraphs.iter().enumerate() {
        let clause = contract.outline.clause_of(index).and_then(|at| contract.outline.clauses.get(at));
        let text = paragraph.text.as_str();
        let typed = clause.filter(|it| it.paragraphs.start == index && paragraph.label.is_none());
        let typed =
            typed.map(|it| it.number.as_str()).filter(|number| text.starts_with(number)).unwrap_or_default();
        let mut shown = tokens(text, typed.len());
        let stop = shown.first().filter(|first| !typed.is_empty() && matches!(&*first.form, "." | "、"));
        shown.drain(..usize::from(stop.is_some()));
        let (part, cell, number) =
            (paragraph.part, paragraph.cell, paragraph.label.as_deref().unwrap_or(typed));
        let unit = |text, number, tokens, is_hidden| Unit {
            paragraph: index,
            text,
            number,
            tokens,
            part,
            cell,
            is_hidden,
        };
        if !shown.is_empty() || !number.is_empty() {
            units.push(unit(text, number, shown, false));
        }
        units.extend(paragraph.hidden.iter().map(|text| unit(text, "", tokens(text, 0), true)));
    }
    units
}

/// The tokens of a text from a byte on.
pub(super) fn tokens(text: &str, from: usize) -> Vec<Token> {
    let is_letter = |c: char| c.is_alphabetic() && !is_chinese(c);
    let is_alike =
        |a: char, b: char| (is_letter(a) && is_letter(b)) || (a.is_ascii_digit() && b.is_ascii_digit());
    let mut rest =
        text.char_indices().skip_while(|(at, _)| *at < from).map(|(at, c)| (at, c, plain(c))).peekable();
    let mut tokens = Vec::<(Range<usize>, String)>::new();
    let mut previous = ' ';
    while let Some((at, written, c)) = rest.next() {
        // The separators in 1,200.50 are part of it.
        let is_separator = matches!(written, '.' | ',')
            && previous.is_ascii_digit()
            && rest.peek().is_some_and(|next| next.2.is_ascii_digit());
        let end = at + written.len_utf8();
        match tokens.last_mut() {
            _ if c.is_whitespace() => {}
            Some((bytes, _)) if c == '_' && previous == '_' => bytes.end = end,
            Some((bytes, form)) if is_separator || is_alike(c, previous) => {
                bytes.end = end;
                form.push(c);
            }
            _ => tokens.push((at..end, c.into())),
        }
        previous = if is_separator { previous } else { c };
    }
    tokens.into_iter().map(|(bytes, form)| Token { bytes, form: form.into() }).collect()
}

fn plain(c: char) -> char {
    match c {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '□' => '☐',
        _ => narrow(c),
    }
}

pub(super) fn forms(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().map(|token| &*token.form).collect()
}

pub(super) fn spelled(tokens: &[Token]) -> String {
    forms(tokens).join(" ")
}

pub(super) fn bytes_of(tokens: &[Token], range: Range<usize>) -> Range<usize> {
    let end = range.end.checked_sub(1).and_then(|last| tokens.get(last)).map(|last| last.bytes.end);
    let start = tokens.get(range.start).map(|first| first.bytes.start);
    let end = end.or(start).unwrap_or(0);
    start.map_or(end, |start| start.min(end))..end
}
