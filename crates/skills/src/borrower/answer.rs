//! What the words in a field of a form mean, other than amounts.

use countersign_core::numeral::{self, Notation, narrow};
use countersign_core::{Decimal, Value};
use countersign_documents::cells;

use super::dictionary::{Dictionary, Fact, Shape, is_among};
use super::paper::Span;

pub(super) const BOXES: [char; 7] = ['☐', '□', '☑', '☒', '■', '√', '✓'];

/// The words after each box that is ticked. None if none is.
pub(super) fn ticked(text: &str) -> Option<String> {
    let pieces = text.matches(BOXES).zip(text.split(BOXES).skip(1));
    let chosen: Vec<&str> =
        pieces.filter(|(mark, _)| !["☐", "□"].contains(mark)).map(|(_, words)| words.trim()).collect();
    (!chosen.is_empty()).then(|| chosen.join(" "))
}

pub(super) fn period(text: &str) -> Option<Value> {
    Span::labelled(text, None).map(|span| Value::record([("from", span.from.into()), ("to", span.to.into())]))
}

pub(super) fn value(text: &str, label: &str, fact: &Fact, dictionary: &Dictionary) -> Option<Value> {
    match fact.shape {
        Shape::Names if dictionary.is_nothing(text) => Some(Value::list([])),
        Shape::Names => Some(Value::list(names(text).into_iter().map(Value::from))),
        // Rates are yearly, and one by the month is for a person to convert.
        Shape::Rate if dictionary.months.any_in(text) || dictionary.months.any_in(label) => None,
        Shape::Rate => rate(text, label).map(Value::from),
        Shape::Months => months(text, label, dictionary).map(Value::from),
        Shape::Number => numeral::parse(text, Notation::Point).map(Value::from),
        Shape::Flag => [(&dictionary.yes, true), (&dictionary.no, false)]
            .into_iter()
            .find(|(words, _)| is_among(text, words))
            .map(|(_, it)| it.into()),
        Shape::Choice => choice(text, fact).map(Value::from),
        Shape::Text | Shape::Amount | Shape::Period => Some(text.into()),
    }
}

/// A comma or "and" may part two names or stand inside one, so both readings are kept and screened.
fn names(text: &str) -> Vec<&str> {
    let has_no_latin = !text.contains(|c: char| c.is_ascii_alphabetic());
    let parts_names = |c: char| ";；、，".contains(c) || has_no_latin && ",/".contains(c);
    let is_whole = |part: &&str| part.contains(' ') || has_no_latin && part.chars().count() > 1;
    let mut all = Vec::new();
    for name in text.split(parts_names).map(str::trim).filter(|it| !it.is_empty()) {
        let parts = name.split(|c: char| ",&/".contains(c) || has_no_latin && c.is_whitespace());
        let parts = parts.flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" AND "));
        let parts: Vec<&str> = parts.map(str::trim).filter(is_whole).collect();
        all.push(name);
        if parts.len() > 1 {
            all.extend(parts);
        }
    }
    all
}

/// A fraction. A spreadsheet keeps 4.5% as 0.045, so a small number under a label with `%` could be either.
fn rate(text: &str, label: &str) -> Option<Decimal> {
    let text: String = text.chars().map(narrow).collect();
    let (figure, rest) =
        text.split_once('%').map_or((text.as_str(), None), |(figure, rest)| (figure, Some(rest)));
    let number = cells::rate(figure.trim(), None)
        .ok()
        .filter(|_| !rest.is_some_and(|it| it.contains(char::is_numeric)))?;
    match (rest.is_some(), label.contains(['%', '％']), number.abs() > Decimal::ONE) {
        (true, ..) | (_, true, true) => number.checked_div(Decimal::ONE_HUNDRED).map(|it| it.normalize()),
        (_, false, false) => Some(number),
        _ => number.is_zero().then_some(number),
    }
}

fn months(text: &str, label: &str, dictionary: &Dictionary) -> Option<Decimal> {
    let text = spaced(text);
    let figure = dictionary.months.strike(&dictionary.years.strike(&text));
    let figure = figure.trim_matches([' ', '-']);
    let count = numeral::parse(figure, Notation::Point)
        .or_else(|| numeral::parse_chinese(figure).map(Decimal::from))?;
    let per_count = |text: &str| match (dictionary.years.any_in(text), dictionary.months.any_in(text)) {
        (true, false) => Some(12),
        (false, true) => Some(1),
        _ => None,
    };
    count.checked_mul(per_count(&text).or_else(|| per_count(label))?.into()).map(|it| it.normalize())
}

/// `12months` has no word in it until it has a space.
fn spaced(text: &str) -> String {
    let end = text.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1);
    text.split_at_checked(end).map_or_else(|| text.into(), |(figure, rest)| format!("{figure} {rest}"))
}

/// The one option whose words are there. Words inside another option's longer words do not count: 担保 in 无担保.
fn choice<'f>(text: &str, fact: &'f Fact) -> Option<&'f str> {
    let found: Vec<_> = fact
        .options
        .iter()
        .flat_map(|(id, words)| words.all_in(text).map(move |it| (id, it.range())))
        .collect();
    let is_inside = |own: &std::ops::Range<usize>| {
        found.iter().any(|(_, it)| it != own && it.start <= own.start && own.end <= it.end)
    };
    let mut options = found.iter().filter(|(_, range)| !is_inside(range)).map(|(id, _)| id.as_str());
    let first = options.next()?;
    options.all(|other| other == first).then_some(first)
}
