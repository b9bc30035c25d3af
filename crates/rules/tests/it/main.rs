//! Tests of the crate's public API.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod evaluating;
mod reference;
mod refusing;
mod rule_files;
mod surveys;
mod templates;
mod yaml;

use countersign_core::{Fields, Language, Record, Type, UnknownKind, Value, Wording};
use countersign_rules::yaml::File;
use countersign_rules::{Expr, Problem, Syntax, types};

/// The values in a YAML mapping.
fn record(yaml: &str) -> Record {
    let file = File::new("values.yaml", yaml);
    let value = file.parse().map(|root| file.value(&root));
    file.finish(value).unwrap().as_record().unwrap().clone()
}

/// Names for the tests to use, with their types and values.
fn scope() -> (Fields, Record) {
    let mut values = record(
        "{one: 1, yes: true, name: Ada, grade: A, day: 2024-01-31, 营业收入: 85, empty: [], countries: [CN, US],
          current: {revenue: 85, end: 2024-12-31, case: 2}, prior: {revenue: 100},
          lines: [{amount: 0.1, paid: true}, {amount: 0.2, paid: false}], gappy: [{amount: 1}, {amount: null}],
          nested: [{found: [1, 2]}, {found: [3]}], words: {en: Cash, zh: 现金}}",
    );
    let mut fields: Fields =
        values.iter().map(|(name, value)| (name.clone(), types::of_constant(value))).collect();
    fields.insert("grade".into(), Type::label(["A", "B", "watch"]));
    let kinds = [
        ("absent", UnknownKind::Missing),
        ("doubtful", UnknownKind::Unsettled),
        ("void", UnknownKind::Undefined),
    ];
    for (name, kind) in kinds {
        fields.insert(name.into(), Type::Number);
        values.insert(
            name.into(),
            Value::unknown(kind, Wording::new(format!("it is {name}"), format!("原因 {name}"))),
        );
    }
    (fields, values)
}

fn compile(text: &str) -> Result<Expr, Problem> {
    Syntax::parse(text)?.check(&scope().0)
}

/// A value as text, or an unknown's kind and English cause.
fn show(value: &Value) -> String {
    match value.as_unknown() {
        Some(unknown) => format!("{:?}: {}", unknown.kind, unknown.cause.get(Language::En)),
        None => value.to_text().unwrap_or_else(|| value.to_json().to_string()),
    }
}
