//! Turns a model's JSON into a value in which every leaf has an origin, or into faults to send back.

use countersign_core::{Origin, Record, Source, Type, Value};
use countersign_pack::{Grant, Shape};
use serde_json::Value as Json;

use super::{Turn, prose, quote};

const MAX_FAULTS: usize = 20;

impl Turn<'_> {
    pub(super) fn resolve(&self, json: &Json, shape: &Shape, path: &str) -> Result<Value, Vec<String>> {
        let mut resolver = Resolver { turn: self, faults: Vec::new() };
        let value = resolver.part(json, shape, path);
        resolver.conclude(value)
    }

    pub(super) fn resolve_arguments(&self, json: &Json, grant: &Grant) -> Result<Record, Vec<String>> {
        only_fields(json, |name| grant.parameters.contains_key(name))
            .map_err(|fault| vec![format!("arguments: {fault}.")])?;
        let mut resolver = Resolver { turn: self, faults: Vec::new() };
        let arguments = grant.parameters.iter().filter_map(|(name, parameter)| {
            let json = json.get(name).unwrap_or(&Json::Null);
            (parameter.required || !json.is_null())
                .then(|| (name.clone(), resolver.part(json, &parameter.shape, name)))
        });
        let arguments = arguments.collect();
        resolver.conclude(arguments)
    }

    fn chosen(&self, source: &Source, quote: String) -> Origin {
        Origin::Read(Source { quote, chosen_by: Some(self.at.instance.slot.clone()), ..source.clone() })
    }

    /// The value that a pointer stands for.
    pub(super) fn follow(&self, place: &str, quoted: &str, of_type: &Type) -> Result<Value, String> {
        let chosen = |source, quote| self.chosen(source, quote);
        if let Some(source) = self.brief.source(place) {
            let (value, quote) = quote::read(&source.quote, quoted, of_type)?;
            return Ok(value.with_origin(chosen(source, quote)));
        }
        let passage = || self.brief.passage(place).map(|passage| Ok::<_, String>(passage?.field("text")));
        let held = self.brief.value(place.trim().trim_matches(['{', '}'])).cloned().map(Ok).or_else(passage);
        let held = &held.ok_or_else(|| format!("there is no line or value `{place}`"))??;
        let value = match held.as_text() {
            Some(text) if !quoted.is_empty() => quote::read(text, quoted, of_type)?.0,
            _ if held.as_unknown().is_some() => return Err(format!("`{place}` is not known")),
            _ if of_type.admits(held) => held.clone(),
            _ => return Err(format!("`{place}` is not {of_type}")),
        };
        Ok(match held.source() {
            Some(source) => value.with_origin(chosen(source, source.quote.clone())),
            None => Value { origin: held.origin.clone(), ..value },
        })
    }
}

struct Resolver<'a> {
    turn: &'a Turn<'a>,
    faults: Vec<String>,
}

impl Resolver<'_> {
    fn conclude<T>(mut self, resolved: T) -> Result<T, Vec<String>> {
        self.faults.truncate(MAX_FAULTS);
        if self.faults.is_empty() { Ok(resolved) } else { Err(self.faults) }
    }

    /// Goes on after a fault, so that one repair can mend them all.
    fn part(&mut self, json: &Json, shape: &Shape, path: &str) -> Value {
        match self.try_part(json, shape, path) {
            Ok(value) if value.origin.is_some() => value,
            Ok(value) => value.with_origin(self.turn.judged.clone()),
            Err(fault) => {
                self.faults.push(format!("{path}: {fault}."));
                Value::missing(path)
            }
        }
    }

    fn try_part(&mut self, json: &Json, shape: &Shape, path: &str) -> Result<Value, String> {
        match shape {
            Shape::Boolean => Ok(json.as_bool().ok_or("give true or false")?.into()),
            Shape::Label(labels) => {
                // Providers do not promise to keep the letter case of an enum's values.
                let given = json.as_str().unwrap_or_default();
                let exact = labels.iter().find(|label| *label == given);
                let label = exact.or_else(|| labels.iter().find(|label| label.eq_ignore_ascii_case(given)));
                label
                    .map(|label| label.as_str().into())
                    .ok_or_else(|| format!("give one of {}", labels.join(", ")))
            }
            Shape::Transcribed if self.turn.brief.pictures().next().is_none() => {
                Err("you were shown no picture to copy it from".into())
            }
            Shape::Words | Shape::Transcribed => Ok(json.as_str().ok_or("give a string")?.into()),
            Shape::Prose => prose::fill(json.as_str().ok_or("give a string")?, self.turn),
            Shape::Line => {
                let source = json.as_str().and_then(|id| self.turn.brief.source(id));
                let source = source.ok_or("give the id of a line that you were shown, such as S1")?;
                Ok(Value::from(source.quote.as_str())
                    .with_origin(self.turn.chosen(source, source.quote.clone())))
            }
            Shape::FieldOf(argument) => {
                let given = json.as_str().ok_or("give a string")?.trim();
                let name = given.strip_prefix(&format!("{argument}.")).unwrap_or(given);
                match self.turn.brief.value(&format!("{argument}.{name}")) {
                    Some(_) => Ok(name.into()),
                    None if name.is_empty() => Ok(Value::missing(path)),
                    None => Err(format!("there is no value `{argument}.{name}`")),
                }
            }
            Shape::Quoted(of_type) => {
                let text = |name| {
                    json.get(name).and_then(Json::as_str).ok_or("point at it, with `source` and `quote`")
                };
                let (place, quoted) = (text("source")?, text("quote")?);
                only_fields(json, |name| name == "source" || name == "quote")?;
                self.turn.follow(place, quoted, of_type)
            }
            Shape::Cited => {
                let passage = json.as_str().and_then(|id| self.turn.brief.passage(id));
                passage.ok_or("give the number of a passage that you were shown, such as P1")?.cloned()
            }
            Shape::List(item) => {
                let items = json.as_array().ok_or("give a list")?.iter().enumerate();
                Ok(Value::list(items.map(|(index, json)| self.part(json, item, &format!("{path}[{index}]")))))
            }
            Shape::Record(fields) => {
                only_fields(json, |name| fields.contains_key(name))?;
                Ok(Value::record(fields.iter().map(|(name, field)| {
                    (name, self.part(json.get(name).unwrap_or(&Json::Null), field, &format!("{path}.{name}")))
                })))
            }
        }
    }
}

fn only_fields(json: &Json, allowed: impl Fn(&str) -> bool) -> Result<(), String> {
    let extra = json.as_object().ok_or("give an object")?.keys().find(|name| !allowed(name));
    extra.map_or(Ok(()), |name| Err(format!("the schema has no field `{name}`")))
}
