//! Splits an expression into tokens, and lets through only those of our small part of SQL.

use std::ops::Range;

use countersign_core::numeral::Notation;
use sqlparser::dialect::Dialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Location, Span, Token, TokenWithSpan, Tokenizer, Whitespace};

use crate::{Problem, number};

const MAX_BYTES: usize = 8_000;

/// Every other word that SQL reserves is a plain name here.
const KEYWORDS: [Keyword; 14] = {
    use Keyword::*;
    [AND, OR, NOT, BETWEEN, IN, IS, CASE, WHEN, THEN, ELSE, END, NULL, TRUE, FALSE]
};

#[derive(Debug)]
pub(super) struct Sql;

impl Dialect for Sql {
    fn is_identifier_start(&self, c: char) -> bool {
        c.is_alphabetic() || c == '_'
    }

    fn is_identifier_part(&self, c: char) -> bool {
        c.is_alphanumeric() || c == '_'
    }

    fn is_delimited_identifier_start(&self, c: char) -> bool {
        c == '"'
    }

    fn is_reserved_for_identifier(&self, _: Keyword) -> bool {
        true
    }
}

/// Whether an expression can use this word, as it stands, to name something.
pub fn is_name(word: &str) -> bool {
    word.starts_with(|c| Sql.is_identifier_start(c))
        && word.chars().all(|c| Sql.is_identifier_part(c))
        && !matches!(Token::make_word(word, None), Token::Word(word) if KEYWORDS.contains(&word.keyword))
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
}

impl<'a> Tokens<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, Problem> {
        if text.len() > MAX_BYTES {
            let message = format!("the expression is longer than {MAX_BYTES} bytes");
            return Err(Problem::new(&(0..text.len()), message).with_help("split it into formulas"));
        }
        let lines = Lines::of(text);
        let read = Tokenizer::new(&Sql, text).tokenize_with_location().map_err(|error| {
            let message = match error.message.as_str() {
                message if message.starts_with("Unterminated string") => {
                    "this text has no closing quote".into()
                }
                message => format!("the expression cannot be read: {message}"),
            };
            Problem::new(&(lines.offset(error.location)..text.len()), message)
        })?;
        let tokens = read
            .into_iter()
            .filter(|read| !is_blank(&read.token))
            .map(|read| (read.token, lines.offset(read.span.start)..lines.offset(read.span.end)));
        let tokens = Self { text, tokens: tokens.collect() };
        tokens.refuse_foreign()?;
        tokens.refuse_bare_date()?;
        tokens.refuse_split_number()?;
        Ok(tokens)
    }

    /// The tokens, each with its index in place of a column: the spans that the parser keeps are too few.
    pub(super) fn for_parser(&self) -> Vec<TokenWithSpan> {
        let numbered = self.tokens.iter().enumerate().map(|(index, (token, _))| {
            let mut token = token.clone();
            if let Token::Word(word) = &mut token
                && !self.is_keyword(index)
            {
                word.keyword = Keyword::NoKeyword;
            }
            let place = Location::new(1, index as u64);
            TokenWithSpan::new(token, Span::new(place, place))
        });
        numbered.collect()
    }

    pub(super) fn is_keyword(&self, index: usize) -> bool {
        let near = |offset| Some(&self.tokens.get(index.checked_add_signed(offset)?)?.0);
        let keyword = |offset| if let Token::Word(word) = near(offset)? { Some(word.keyword) } else { None };
        match keyword(0) {
            None => false,
            Some(_) if [near(-1), near(1)].contains(&Some(&Token::Period)) => false,
            Some(Keyword::DATE) => matches!(near(1), Some(Token::SingleQuotedString(_))),
            Some(Keyword::UNKNOWN) => {
                matches!(
                    (keyword(-2), keyword(-1)),
                    (_, Some(Keyword::IS)) | (Some(Keyword::IS), Some(Keyword::NOT))
                )
            }
            Some(keyword) => KEYWORDS.contains(&keyword),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The bytes from one token to another, both included.
    pub(super) fn span(&self, first: usize, last: usize) -> Range<usize> {
        let span = |index: usize| {
            self.tokens.get(index).or(self.tokens.last()).map_or(0..0, |(_, span)| span.clone())
        };
        span(first).start..span(last).end
    }

    pub(super) fn unexpected(&self, index: usize) -> Problem {
        let span = self.span(index, index);
        match self.text.get(span.clone()) {
            Some(token) if index < self.len() => Problem::new(&span, format!("unexpected `{token}`")),
            _ => Problem::new(&span, "the expression ends too soon"),
        }
    }

    fn refuse_foreign(&self) -> Result<(), Problem> {
        use Token::*;
        for (index, (token, _)) in self.tokens.iter().enumerate() {
            let help = match token {
                Word(_) | Number(_, false) | SingleQuotedString(_) | Comma | Period | LParen | RParen => {
                    continue;
                }
                Eq | Neq | Lt | Gt | LtEq | GtEq | Plus | Minus | Mul | Div | StringConcat => continue,
                DoubleEq => "compare with a single `=`",
                LBrace | Placeholder(_) => "write a name as it is, with no `$` or curly brackets",
                LBracket => "write options in round brackets, as in x IN (1, 2)",
                Mod => "write a percentage as a fraction: 0.15 for 15%",
                Whitespace(_) => "put comments in the YAML, after a `#`",
                Char(c) if !c.is_ascii() => {
                    "outside a text, write brackets, commas, quotes and signs in ASCII"
                }
                _ => "the operators are + - * / || = <> < <= > >= AND OR NOT BETWEEN IN IS",
            };
            return Err(self.unexpected(index).with_help(help));
        }
        Ok(())
    }

    /// SQL would work `LEAST(x, 1,500)` out as 1 at most.
    fn refuse_split_number(&self) -> Result<(), Problem> {
        self.tokens.array_windows().try_for_each(|[(_, first), _, (_, second)]| {
            number::refuse_split(self.text, [first, second], &[Notation::Point])
        })
    }

    /// SQL would work `2020-12-31` out as 1977.
    fn refuse_bare_date(&self) -> Result<(), Problem> {
        for index in 0..self.len().saturating_sub(4) {
            let span = self.span(index, index + 4);
            if let Some(date) = self.text.get(span.clone()).filter(|text| crate::yaml::is_date_like(text)) {
                let problem = Problem::new(&span, format!("`{date}` would be a subtraction"));
                return Err(problem.with_help(format!("write a date as DATE '{date}'")));
            }
        }
        Ok(())
    }
}

/// Comments are not blank: YAML may fold lines, and then one would swallow the rest of the expression.
fn is_blank(token: &Token) -> bool {
    matches!(token, Token::Whitespace(Whitespace::Space | Whitespace::Tab | Whitespace::Newline))
}

/// For each line, the byte at which each character starts, and then the byte after the last.
struct Lines(Vec<Vec<usize>>);

impl Lines {
    fn of(text: &str) -> Self {
        let lines = text.split('\n').scan(0, |next, line| {
            let start = std::mem::replace(next, *next + line.len() + 1);
            let offsets = line.char_indices().map(|(offset, _)| offset).chain([line.len()]);
            Some(offsets.map(|offset| start + offset).collect())
        });
        Self(lines.collect())
    }

    fn offset(&self, location: Location) -> usize {
        let index = |number: u64| usize::try_from(number).ok()?.checked_sub(1);
        let offset = || self.0.get(index(location.line)?)?.get(index(location.column)?).copied();
        offset().unwrap_or_default()
    }
}
