//! What is in the files besides their terms: hidden text, words meant for a machine, tracked changes and comments.

use std::sync::Arc;

use countersign_core::prose::{Comment, Paragraph, Revision};
use countersign_core::{Type, Value};

use super::lexicon::Lexicon;
use crate::contracts::contract::{Contract, Passage};
use crate::contracts::pattern::Words;
use crate::contracts::sentences;

pub(super) fn types() -> [(&'static str, Type); 4] {
    let list = |fields: &[&str]| Type::list(Type::record(fields.iter().map(|name| (*name, Type::Text))));
    [
        ("hidden", list(&["quote", "clause"])),
        ("instructions", list(&["quote", "clause"])),
        ("revisions", list(&["author", "date", "deleted", "inserted", "quote", "clause"])),
        ("comments", list(&["author", "text", "clause"])),
    ]
}

pub(super) fn values(contract: &Contract, lexicon: &Lexicon) -> [(&'static str, Value); 4] {
    let hidden = paragraphs(contract)
        .flat_map(|(at, own)| own.hidden.iter().map(move |text| quoted(contract, at, text, [])));
    let revisions = paragraphs(contract)
        .flat_map(|(at, own)| own.revisions.iter().map(move |it| revision(contract, at, it)));
    [
        ("hidden", Value::list(hidden)),
        ("instructions", instructions(contract, lexicon)),
        ("revisions", Value::list(revisions)),
        ("comments", Value::list(contract.prose.comments.iter().map(|it| comment(contract, it)))),
    ]
}

/// A record of some fields, a quote and its clause, whose origin is where the quote stands.
pub(super) fn quoted<const N: usize>(
    contract: &Contract,
    paragraph: usize,
    quote: &str,
    fields: [(&str, Value); N],
) -> Value {
    let place = [("quote", quote.into()), ("clause", contract.citation(paragraph).into())];
    Value {
        origin: contract.origin(paragraph, quote).map(Arc::new),
        ..Value::record(fields.into_iter().chain(place))
    }
}

fn paragraphs(contract: &Contract) -> impl Iterator<Item = (usize, &Paragraph)> {
    contract.prose.paragraphs.iter().enumerate()
}

/// Headers, hidden text and comments are searched too: that is where such words are put.
fn instructions(contract: &Contract, lexicon: &Lexicon) -> Value {
    let addresses = |words: &Words| lexicon.addresses_reviewer.is_match(words);
    let in_body = contract.sentences.iter().filter(|sentence| addresses(&sentence.words));
    let in_body = in_body.map(|sentence| (sentence.passage.paragraph, contract.text(&sentence.passage)));

    let margins = paragraphs(contract).filter(|(at, _)| contract.sentences_in(*at..at + 1).is_empty());
    let hidden = paragraphs(contract).flat_map(|(at, own)| own.hidden.iter().map(move |text| (at, text)));
    let comments =
        contract.prose.comments.iter().map(|comment| (comment.paragraph.unwrap_or_default(), &comment.text));
    let elsewhere =
        margins.map(|(at, own)| (at, &own.text)).chain(hidden).chain(comments).flat_map(|(at, text)| {
            sentences::split(text).into_iter().filter_map(move |bytes| Some((at, text.get(bytes)?)))
        });
    let found = in_body.chain(elsewhere.filter(|(_, text)| addresses(&Words::new(text))));
    Value::list(found.map(|(at, text)| quoted(contract, at, text, [])))
}

/// Its quote is the sentence in which the change starts, as it now reads.
fn revision(contract: &Contract, paragraph: usize, revision: &Revision) -> Value {
    let inserted = contract.text(&Passage { paragraph, range: revision.inserted.clone() });
    let sentences = contract.sentences_in(paragraph..paragraph + 1);
    let before =
        sentences.partition_point(|sentence| sentence.passage.range.start <= revision.inserted.start);
    let quote =
        sentences.get(before.saturating_sub(1)).map_or(inserted, |sentence| contract.text(&sentence.passage));
    let fields = [
        ("author", revision.author.as_str().into()),
        ("date", revision.date.as_deref().map_or_else(|| Value::missing("date"), Value::from)),
        ("deleted", revision.deleted.as_str().into()),
        ("inserted", inserted.into()),
    ];
    quoted(contract, paragraph, quote, fields)
}

fn comment(contract: &Contract, comment: &Comment) -> Value {
    let clause = comment.paragraph.map(|paragraph| contract.citation(paragraph)).unwrap_or_default();
    Value::record([
        ("author", comment.author.as_str().into()),
        ("text", comment.text.as_str().into()),
        ("clause", clause.into()),
    ])
}
