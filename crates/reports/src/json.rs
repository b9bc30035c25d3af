//! A JSON document that a template builds value by value.

use countersign_core::Data;
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value as Shown};
use serde_json::{Map, Value as Json};

use crate::cell::{Cell, Content};
use crate::filters::{inside, invalid};

const MAX_DEPTH: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Document(Json);

impl Document {
    pub(crate) fn write(&self) -> Vec<u8> {
        format!("{:#}\n", self.0).into()
    }
}

pub(crate) fn install(environment: &mut Environment<'static>) {
    environment.add_function("field", |state: &mut State, arguments: &[Shown]| {
        let (place, value) = place_and_value(state, arguments)?;
        *place = value;
        Ok::<_, Error>(())
    });
    environment.add_function("item", |state: &mut State, arguments: &[Shown]| {
        match place_and_value(state, arguments)? {
            (Json::Array(items), value) => items.push(value),
            (place @ Json::Null, value) => *place = Json::Array(vec![value]),
            _ => return Err(invalid("there is no list at that path")),
        }
        Ok(())
    });
}

fn place_and_value<'s>(state: &'s mut State, arguments: &[Shown]) -> Result<(&'s mut Json, Json), Error> {
    let (value, path) = arguments.split_last().ok_or_else(|| invalid("give the keys, and then a value"))?;
    let value = json(state, value, path.len())?;
    let mut place = &mut state.get_or_insert_extension_with(Document::default).0;
    for key in path {
        inside(key)?;
        if place.is_null() {
            *place = Map::new().into();
        }
        let fields =
            place.as_object_mut().ok_or_else(|| invalid(format!("nothing can hold `{key}` there")))?;
        place = fields.entry(key.to_string()).or_insert(Json::Null);
    }
    Ok((place, value))
}

fn json(state: &State, shown: &Shown, depth: usize) -> Result<Json, Error> {
    if depth > MAX_DEPTH {
        return Err(invalid(format!("JSON may be nested {MAX_DEPTH} deep")));
    }
    state.consume_fuel(2 + shown.as_str().map_or(0, str::len) as u64 / 64)?;
    if let Some(Cell { content, .. }) = shown.downcast_object_ref() {
        return Ok(match content {
            Content::Empty | Content::Unknown(_) => Json::Null,
            Content::Boolean(boolean) => (*boolean).into(),
            content => content.bare_text().into(),
        });
    }
    let part = |part: &Shown| json(state, part, depth + 1);
    match (
        inside(shown)?.filter(|value| !matches!(value.data, Data::List(_) | Data::Record(_))),
        shown.kind(),
    ) {
        (Some(value), _) => Ok(value.to_json()),
        (_, ValueKind::None) => Ok(Json::Null),
        (_, ValueKind::Bool) => Ok(shown.is_true().into()),
        (_, ValueKind::String) => Ok(shown.to_string().into()),
        (_, ValueKind::Number) if shown.is_integer() => Ok(i64::try_from(shown.clone())?.into()),
        (_, ValueKind::Seq | ValueKind::Iterable) => shown.try_iter()?.map(|item| part(&item)).collect(),
        (_, ValueKind::Map) => {
            shown.try_iter()?.map(|key| Ok((key.to_string(), part(&shown.get_item(&key)?)?))).collect()
        }
        _ => Err(invalid(format!("`{shown}` cannot be written exactly"))),
    }
}
