//! What the protocols have in common.

use base64::prelude::{BASE64_STANDARD, Engine};
use countersign_core::model::{Block, Request, Stop, ToolUse};
use countersign_core::{Fault, FaultClass};
use serde_json::{Map, Value as Json, json};

use crate::config::Effort;
use crate::prices::Tokens;

/// The model of one tier.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) model: String,
    pub(crate) effort: Option<Effort>,
}

/// A provider's message, read but not yet priced.
pub(crate) struct Reading {
    pub(crate) model: Option<String>,
    pub(crate) content: Vec<Block>,
    pub(crate) stop: Stop,
    /// None unless both input and output were counted: a count that is left out must not pass for free.
    pub(crate) tokens: Option<Tokens>,
    pub(crate) is_regional: bool,
}

/// Adds the events of a stream up to the message that the server would have sent whole.
pub(crate) trait Assembly: Default {
    /// Says whether this event was the last.
    fn add(&mut self, event: Map<String, Json>) -> Result<bool, Fault>;

    /// None if the stream stopped short. `was_closed` means that its last event came.
    fn finish(self, was_closed: bool) -> Option<Json>;
}

pub(crate) fn broken_stream(cause: impl std::fmt::Display) -> Fault {
    Fault::new(FaultClass::Transient, "model_stream_broken", format!("sent a broken stream: {cause}"))
}

pub(crate) fn malformed(error: serde_json::Error) -> Fault {
    // A reply that ends early may be whole next time. One of the wrong shape will stay wrong.
    let class = if error.is_eof() { FaultClass::Transient } else { FaultClass::Unavailable };
    Fault::new(class, "model_reply_malformed", format!("did not answer as its protocol requires: {error}"))
}

/// With no reason given, nothing says that the reply is whole.
pub(crate) fn other_stop(reason: Option<&str>) -> Stop {
    Stop::Other(reason.unwrap_or("unstated").into())
}

/// A tool's arguments from their text, which is kept as text if it is not JSON.
pub(crate) fn read_arguments(text: &str) -> Json {
    if text.trim().is_empty() {
        json!({})
    } else {
        serde_json::from_str(text).unwrap_or_else(|_| text.into())
    }
}

/// Servers refuse a history in which arguments are no object, even if their own model wrote them.
pub(crate) fn write_arguments(call: &ToolUse) -> Json {
    if call.input.is_object() { call.input.clone() } else { json!({"invalid_arguments": call.input}) }
}

/// An object of the fields that are not null.
pub(crate) fn object<'n>(fields: impl IntoIterator<Item = (&'n str, Json)>) -> Map<String, Json> {
    fields
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| (name.into(), value))
        .collect()
}

pub(crate) fn append(fields: &mut Map<String, Json>, name: &str, more: &str) {
    match fields.get_mut(name) {
        Some(Json::String(text)) => text.push_str(more),
        _ => drop(fields.insert(name.into(), more.into())),
    }
}

/// A null in a later event means that there is no news.
pub(crate) fn update(fields: &mut Map<String, Json>, news: Map<String, Json>) {
    fields.extend(news.into_iter().filter(|(_, value)| !value.is_null()));
}

pub(crate) fn take_object(fields: &mut Map<String, Json>, name: &str) -> Map<String, Json> {
    if let Some(Json::Object(inner)) = fields.shift_remove(name) { inner } else { Map::new() }
}

pub(crate) fn text<'f>(fields: &'f Map<String, Json>, name: &str) -> Option<&'f str> {
    fields.get(name)?.as_str()
}

/// Puts a request's pictures before the text of its first message. Both protocols write a part of text alike.
pub(crate) fn show_pictures(first: Option<&mut Json>, request: &Request, image: impl Fn(String) -> Json) {
    let content = first.and_then(|message| message.get_mut("content"));
    if let Some(content) = content.filter(|_| !request.pictures.is_empty()) {
        let text = match content.take() {
            Json::Array(parts) => parts,
            text => vec![serde_json::json!({"type": "text", "text": text})],
        };
        let images = request.pictures.iter().map(|picture| image(BASE64_STANDARD.encode(&picture.jpeg)));
        *content = images.chain(text).collect();
    }
}
