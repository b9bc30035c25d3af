//! A parsed pattern, and how it is matched: every start at once, so that nothing is ever tried twice.

use std::sync::Arc;

use super::words::{Kind, Token, Word};

#[derive(Debug)]
pub(super) enum Node {
    Word(Word),
    Stem(Word),
    Number,
    /// Between so many and so many words of any kind.
    Gap(usize, usize),
    /// Up to so many words, with no pause among them or at either end.
    Phrase(usize),
    Start,
    End,
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Fragment(Arc<Node>),
    NotAfter(Box<Node>),
    NotBefore(Box<Node>),
}

/// A match so far, in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Node {
    /// The matches anywhere in a text, in the order of their ends.
    pub(super) fn matches(&self, tokens: &[Token]) -> Vec<Span> {
        let everywhere: Vec<Span> = (0..=tokens.len()).map(|start| Span { start, end: start }).collect();
        self.extend(&everywhere, tokens)
    }

    /// Carries each span on over this node. Spans come and go in the order of their ends, one to an end.
    fn extend(&self, spans: &[Span], tokens: &[Token]) -> Vec<Span> {
        let keep =
            |test: &dyn Fn(usize) -> bool| spans.iter().copied().filter(|span| test(span.end)).collect();
        match self {
            Self::Word(word) => step(spans, tokens, |token| token.word == *word),
            Self::Stem(stem) => step(spans, tokens, |token| token.word.starts_with(*stem)),
            Self::Number => merged(spans.iter().flat_map(|span| numbers(*span, tokens)).collect()),
            Self::Gap(least, most) => gap(spans, *least, *most, tokens.len()),
            Self::Phrase(most) => phrase(spans, *most, tokens),
            Self::Start => keep(&|end| end == 0),
            Self::End => keep(&|end| end == tokens.len()),
            Self::Sequence(nodes) => {
                let Some((first, rest)) = nodes.split_first() else { return spans.to_vec() };
                let go_on =
                    |spans: Vec<Span>, node: &Self| (!spans.is_empty()).then(|| node.extend(&spans, tokens));
                rest.iter().try_fold(first.extend(spans, tokens), go_on).unwrap_or_default()
            }
            Self::Choice(nodes) => merged(nodes.iter().flat_map(|node| node.extend(spans, tokens)).collect()),
            Self::Fragment(node) => node.extend(spans, tokens),
            Self::NotAfter(node) => {
                let before = node.matches(tokens);
                keep(&|end| before.binary_search_by_key(&end, |span| span.end).is_err())
            }
            Self::NotBefore(node) => keep(&|end| node.extend(&[Span { start: end, end }], tokens).is_empty()),
        }
    }

    /// Sets of sieve bits. A text that matches has one bit of each set.
    pub(super) fn needs(&self) -> Vec<Vec<u16>> {
        match self {
            Self::Word(word) => vec![vec![word.sieve_bit(false)]],
            Self::Stem(stem) => vec![vec![stem.sieve_bit(true)]],
            Self::Sequence(nodes) => nodes.iter().flat_map(Self::needs).collect(),
            Self::Choice(nodes) => {
                let last_needs = nodes.iter().map(|node| node.needs().pop()).collect::<Option<Vec<_>>>();
                last_needs.map(|bits| bits.concat()).into_iter().collect()
            }
            Self::Fragment(node) => node.needs(),
            _ => Vec::new(),
        }
    }
}

fn step(spans: &[Span], tokens: &[Token], fits: impl Fn(&Token) -> bool) -> Vec<Span> {
    let mut longer = Vec::new();
    for span in spans {
        if tokens.get(span.end).is_some_and(&fits) {
            longer.push(Span { end: span.end + 1, ..*span });
        }
    }
    longer
}

/// A number is digits, or Chinese numerals, of which the last may begin the next word.
fn numbers(span: Span, tokens: &[Token]) -> impl Iterator<Item = Span> {
    const LONGEST: usize = 24;
    let rest = tokens.iter().skip(span.end).take(LONGEST);
    let length = rest.take_while(|token| matches!(token.kind, Kind::Digits | Kind::ChineseNumeral)).count();
    (1..=length).map(move |length| Span { end: span.end + length, ..span })
}

/// Each end is reached from the nearest span before it.
fn gap(spans: &[Span], least: usize, most: usize, words: usize) -> Vec<Span> {
    let limits = spans.iter().skip(1).map(|next| next.end + least).chain([usize::MAX]);
    let reach = |(span, limit): (&Span, usize)| {
        let start = span.start;
        (span.end + least..limit.min(words.min(span.end + most) + 1)).map(move |end| Span { start, end })
    };
    spans.iter().zip(limits).flat_map(reach).collect()
}

fn phrase(spans: &[Span], most: usize, tokens: &[Token]) -> Vec<Span> {
    let limits = spans.iter().skip(1).map(|next| next.end).chain([usize::MAX]);
    let runs_on = |end: &usize| tokens.get(*end).is_none_or(|token| !token.follows_pause);
    let reach = |(span, limit): (&Span, usize)| {
        let (start, ends) = (span.start, span.end..limit.min(tokens.len().min(span.end + most) + 1));
        ends.take_while(runs_on).map(move |end| Span { start, end })
    };
    spans.iter().zip(limits).flat_map(reach).collect()
}

/// Of those with one end, the longest stays.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable_by_key(|span| (span.end, span.start));
    spans.dedup_by_key(|span| span.end);
    spans
}
