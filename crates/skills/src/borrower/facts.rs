//! One value for each fact, from what the documents state and what a person gave.

use countersign_core::{Origin, UnknownKind, Value, Wording};
use countersign_documents::cells::is_same_currency;
use countersign_documents::cells::{excerpt, heading_form};

use super::dictionary::{Dictionary, Fact, Shape};
use super::say::{Sentences, amount, said};
use crate::statements::join;

/// A question quotes no more of a fact's values.
const MOST_QUOTED: usize = 4;

pub(super) struct Settled {
    pub(super) value: Value,
    /// What a person must answer.
    pub(super) question: Option<Wording>,
    /// How what was given differs from every document.
    pub(super) overridden: Option<Wording>,
}

/// The values that one form states for a fact. An amount in another currency than the statements' is unsettled.
pub(super) fn stated(form: &Value, id: &str, currency: Option<&str>, dictionary: &Dictionary) -> Vec<Value> {
    let is_amount = dictionary.facts.get(id).is_some_and(|fact| fact.shape == Shape::Amount);
    let value = |finding: Value| {
        let (value, own) = (finding.field("value"), finding.field("currency"));
        let Some((own, books)) =
            own.as_text().zip(currency).filter(|(own, books)| is_amount && !is_same_currency(own, books))
        else {
            return value;
        };
        let values = [
            ("file", form.field("file").to_text().unwrap_or_default().into()),
            ("own", own.into()),
            ("books", books.into()),
        ];
        Value {
            origin: value.origin,
            ..Value::unknown(UnknownKind::Unsettled, said(&dictionary.wording.other_currency, values))
        }
    };
    form.field("findings")
        .items()
        .filter(|finding| finding.field("fact").as_text() == Some(id))
        .map(value)
        .collect()
}

pub(super) fn settle(id: &str, fact: &Fact, given: Value, stated: Vec<Value>, say: &Sentences) -> Settled {
    let plain = |value| Settled { value, question: None, overridden: None };
    let is_given = given.as_unknown().is_none();
    let mut known: Vec<&Value> = Vec::new();
    for value in stated.iter().filter(|value| value.as_unknown().is_none()) {
        if known.len() < MOST_QUOTED && !known.iter().any(|other| is_same(other, value)) {
            known.push(value);
        }
    }
    let quoted =
        || join(&known.iter().map(|value| quote(value, say)).collect::<Vec<_>>(), &say.list_separator);
    let doubt = stated.iter().find_map(Value::as_unknown).map(|unknown| unknown.cause.clone());
    let doubt = doubt.or_else(|| {
        (known.len() > 1 && !fact.each && fact.shape != Shape::Names)
            .then(|| said(&say.disagree, [("values", quoted())]))
    });
    let about = |sentence, name, words| {
        said(sentence, [("name", fact.name.clone()), ("fact", id.into()), (name, words)])
    };
    match doubt {
        Some(doubt) if !is_given => Settled {
            question: (!fact.each).then(|| about(&say.ask_fact, "doubt", unstopped(&doubt))),
            ..plain(Value::unknown(UnknownKind::Unsettled, doubt))
        },
        // Nobody drops out of screening for being in only one list.
        _ if fact.shape == Shape::Names && (is_given || !known.is_empty()) => {
            let mut seen = std::collections::HashSet::new();
            let names = stated.iter().chain([&given]).flat_map(|list| list.items().collect::<Vec<_>>());
            plain(Value::list(names.filter(|name| seen.insert(name.as_text().map(heading_form)))))
        }
        _ if is_given => {
            let differs =
                !known.is_empty() && !fact.each && !known.iter().any(|value| is_same(value, &given));
            let overridden = differs
                .then(|| said(&about(&say.overridden, "values", quoted()), [("given", shown(&given))]));
            Settled { overridden, ..plain(given) }
        }
        _ => plain(known.first().map_or_else(
            || {
                Value::unknown(
                    UnknownKind::Missing,
                    said(&say.not_in_file, [("name", fact.name.clone()), ("fact", id.into())]),
                )
            },
            |value| (*value).clone(),
        )),
    }
}

fn unstopped(sentence: &Wording) -> Wording {
    Wording::each(|language| sentence.get(language).trim_end_matches(['.', '。']).into())
}

fn is_same(one: &Value, other: &Value) -> bool {
    one.as_text()
        .zip(other.as_text())
        .map_or_else(|| one.bare() == other.bare(), |(a, b)| heading_form(a) == heading_form(b))
}

fn shown(value: &Value) -> Wording {
    value.as_number().map_or_else(|| excerpt(&value.to_text().unwrap_or_default()).into(), amount)
}

fn quote(value: &Value, say: &Sentences) -> Wording {
    let source = match value.origin.as_deref() {
        Some(Origin::Computed(sum)) => sum.inputs.first().and_then(|input| input.source.as_ref()),
        _ => value.source(),
    };
    source.map_or_else(
        || shown(value),
        |source| said(&say.stated, [("value", shown(value)), ("place", say.source(source))]),
    )
}

/// `Jane Roe (E1234567)` is Jane Roe.
pub(super) fn without_identifier(name: &str) -> &str {
    let split = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    split.filter(|(_, identifier)| identifier.contains(char::is_numeric)).map_or(name, |(name, _)| name)
}
