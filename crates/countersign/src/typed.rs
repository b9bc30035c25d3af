//! One value, as a person types it.

use countersign_core::name::canonical;
use countersign_core::text::Lookalike;
use countersign_core::{Type, Value};
use countersign_documents::cells::{self, excerpt};

use crate::Error;

pub(crate) fn typed(name: &str, text: &str, of_type: &Type) -> Result<Value, Error> {
    parse(text, of_type).map_err(|wanted| Error::Usage(format!("`{name}` must be {wanted}")))
}

/// The error says what it must be instead.
pub(crate) fn parse(text: &str, of_type: &Type) -> Result<Value, String> {
    let refused = || format!("{of_type}, not `{}`", excerpt(text));
    match of_type {
        Type::Text => (!text.is_empty()).then(|| text.into()).ok_or_else(refused),
        Type::Number => cells::typed::number(text).map(Value::from),
        Type::Date => cells::typed::date(text).map(Value::from),
        Type::Boolean => cells::boolean(text).map(Value::from).map_err(|_| refused()),
        Type::Label(labels) => {
            let form = |label: &str| canonical(label).replace(['_', '-'], "");
            let loosely = || labels.iter().find(|label| form(label) == form(text));
            let label = labels.iter().find(|label| *label == text).or_else(loosely);
            label.map(|label| label.as_str().into()).ok_or_else(refused)
        }
        Type::Any | Type::File | Type::List(_) | Type::Record(_) => {
            let refused =
                |cause: String| format!("{of_type}, written as JSON, not `{}`: {cause}", excerpt(text));
            let json = serde_json::from_str(text).map_err(|error| {
                let hint = Lookalike::find(text).map(|it| format!("; outside quotes, {}", it.remedy()));
                refused(format!("{error}{}", hint.unwrap_or_default()))
            })?;
            Value::from_json(&json, of_type, "value").map_err(|mismatch| refused(mismatch.to_string()))
        }
    }
}
