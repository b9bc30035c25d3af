//! The dates to put in a diary.

use countersign_core::{Date, Language, Type, Value};

use super::quantity::Measure;
use super::terms::Review;
use crate::contracts::contract::Passage;

const MOST_DATES: usize = 100;

pub(super) fn of_type() -> Type {
    Type::record([("what", Type::Text), ("date", Type::Date), ("clause", Type::Text), ("quote", Type::Text)])
}

/// Those that the pack names or works out, and every other date that is printed, under its clause's title.
pub(super) fn list(review: &Review, language: Language) -> Value {
    let (text, contract) = (&review.text, review.text.contract);
    let mut dates: Vec<(Date, &str, Value, &Passage)> = Vec::new();
    for key in &text.book.key_dates {
        let (what, value) =
            (key.what.get(language), key.date.trace(&review.common.values, review.slot, &key.at, "1"));
        let passage = review.common.hits.get(&key.at).and_then(|hit| hit.passage.as_ref());
        dates.extend(value.as_date().zip(passage).map(|(date, passage)| (date, what, value, passage)));
    }
    for statement in &text.statements {
        for slot in &statement.slots {
            let Some(Measure::Date(date)) = slot.quantity.as_ref().map(|it| it.measure) else { continue };
            if dates.len() < MOST_DATES && !dates.iter().any(|it| it.0 == date && *it.3 == statement.passage)
            {
                let title =
                    contract.outline.lineage(statement.clause).find_map(|clause| clause.title.as_deref());
                let what = title.unwrap_or(text.book.say.other_date.get(language));
                dates.push((date, what, text.value(statement, slot), &statement.passage));
            }
        }
    }
    dates.sort_by_key(|(date, ..)| *date);
    Value::list(dates.into_iter().map(|(_, what, date, passage)| {
        let (clause, quote) = (contract.citation(passage.paragraph).into(), contract.quote(passage));
        Value::record([("what", what.into()), ("date", date), ("clause", clause), ("quote", quote)])
    }))
}
