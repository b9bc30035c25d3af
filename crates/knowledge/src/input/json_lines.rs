//! A passage on each line.

use std::collections::BTreeSet;

use serde_json::{Map, Value as Json};

use super::fields::{Field, finish};
use super::{Input, NOT_KEPT};
use crate::error::{Error, Result};
use crate::passage::{Passage, Source};

pub(super) fn read(file: &str, text: &str) -> Result<Input> {
    let (mut passages, mut ignored) = (Vec::new(), BTreeSet::new());
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1_u64..);
    for (line, number) in lines.filter(|(line, _)| !line.trim().is_empty()) {
        let source = Source { file: file.into(), place: format!("line {number}") };
        let passage = read_line(line, &mut ignored).map_err(|cause| Error::at(&source, cause))?;
        passages.push(Passage { source, ..passage });
    }
    let mut input = Input { file: file.into(), passages, warnings: Vec::new() };
    input.warn(NOT_KEPT, ignored.iter().map(String::as_str));
    Ok(input)
}

fn read_line(line: &str, ignored: &mut BTreeSet<String>) -> Result<Passage, String> {
    let fields: Map<String, Json> = serde_json::from_str(line).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        format!("each line must be one JSON object ({cause} at column {})", error.column())
    })?;
    let (mut passage, mut has_text) = (Passage::default(), false);
    for (name, value) in fields {
        let Some(field) = Field::named(&name) else {
            ignored.insert(name);
            continue;
        };
        has_text |= field == Field::Text && !value.is_null();
        let values = match value {
            Json::Array(tags) if field == Field::Tags => tags,
            one => vec![one],
        };
        for value in values {
            match value {
                Json::Null => {}
                Json::String(text) => field.set(&mut passage, &text)?,
                // 3.10 would be read as 3.1.
                Json::Number(whole) if !whole.is_f64() => field.set(&mut passage, &whole.to_string())?,
                _ => return Err(format!("`{name}` must be text in quotes, or a whole number")),
            }
        }
    }
    if has_text { finish(passage) } else { Err("it has no `text`".into()) }
}
