//! Writes a request. It has no sampling settings and forces no tool, since current models refuse both.

use countersign_core::model::{Block, Message, Request, ToolResult};
use serde_json::{Map, Value as Json, json};

use crate::dialect::{Dialect, JsonMode};
use crate::schema::{self, Load};
use crate::wire::{Choice, object, show_pictures, write_arguments};

// These limits hold over all the schemas of a request.
const MOST_STRICT_TOOLS: usize = 20;
const MOST_OPTIONAL_PROPERTIES: usize = 24;
const MOST_UNIONS: usize = 16;

pub(crate) fn write(choice: &Choice, dialect: &Dialect, request: &Request) -> Map<String, Json> {
    let mut allowance = Allowance::default();
    let schema = request.schema.as_ref().filter(|_| dialect.json_mode_for(request) == JsonMode::Schema);
    let enforced = schema.filter(|schema| allowance.admits(schema));
    let output_config = object([
        ("effort", json!(choice.effort)),
        ("format", json!(enforced.map(|schema| json!({"type": "json_schema", "schema": schema})))),
    ]);
    let tools = request.tools.iter().map(|tool| {
        let is_strict = dialect.strict_tools && allowance.admits_tool(&tool.schema);
        object([
            ("name", json!(tool.name)),
            ("description", json!(tool.description)),
            ("input_schema", tool.schema.clone()),
            ("strict", json!(is_strict.then_some(true))),
        ])
    });
    let tools: Vec<_> = tools.collect();
    // Writing to the cache costs a quarter more, which pays only if another turn is likely.
    let is_cached = dialect.cache && !tools.is_empty();
    let system = schema::system_prompt(request, enforced.is_some());
    let shared_bytes = request.shared_bytes.filter(|_| dialect.cache);
    let mut messages = write_messages(&request.messages, shared_bytes, is_cached);
    let image = |data| json!({"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}});
    show_pictures(messages.get_mut(0), request, image);
    object([
        ("model", json!(choice.model)),
        ("max_tokens", json!(request.max_tokens)),
        ("stream", json!(dialect.stream.then_some(true))),
        ("output_config", json!((!output_config.is_empty()).then_some(output_config))),
        ("tools", json!((!tools.is_empty()).then_some(tools))),
        ("system", json!((!system.trim().is_empty()).then(|| write_text(&system, is_cached)))),
        ("messages", messages),
    ])
}

/// What the strict schemas of a request have used up. The answer's schema has first call on it.
#[derive(Default)]
struct Allowance {
    used: Load,
    tools: usize,
}

impl Allowance {
    fn admits(&mut self, schema: &Json) -> bool {
        let sum = schema::load(schema).map(|load| self.used + load);
        let sum = sum.filter(|sum| sum.optional <= MOST_OPTIONAL_PROPERTIES && sum.unions <= MOST_UNIONS);
        self.used = sum.unwrap_or(self.used);
        sum.is_some()
    }

    fn admits_tool(&mut self, schema: &Json) -> bool {
        let is_admitted = self.tools < MOST_STRICT_TOOLS && self.admits(schema);
        self.tools += usize::from(is_admitted);
        is_admitted
    }
}

/// A mark looks back only 20 blocks, so the end of the turn before is marked as well as the end of this one.
fn write_messages(messages: &[Message], shared_bytes: Option<usize>, is_cached: bool) -> Json {
    let ours = messages.iter().enumerate().filter(|(_, message)| !matches!(message, Message::Assistant(_)));
    let first_marked = ours.rev().take(2).last().map_or(0, |(index, _)| index);
    let write = |(index, message)| {
        let is_marked = is_cached && index >= first_marked;
        let shared =
            shared_bytes.filter(|_| index == 0).and_then(|bytes| write_shared(message, bytes, is_marked));
        shared.or_else(|| write_message(message, is_marked))
    };
    messages.iter().enumerate().filter_map(write).collect()
}

/// The cache holds whole blocks, so what other requests repeat is a block of its own. Neither may be blank.
fn write_shared(message: &Message, bytes: usize, is_marked: bool) -> Option<Json> {
    let Message::User(text) = message else { return None };
    let (shared, own) = text.split_at_checked(bytes)?;
    let blocks = [(shared, true), (own, is_marked)].into_iter().filter(|(text, _)| !text.trim().is_empty());
    let write = |(text, is_marked): (&str, bool)| {
        object([
            ("type", json!("text")),
            ("text", json!(text)),
            ("cache_control", json!(is_marked.then(cache_mark))),
        ])
    };
    Some(json!({"role": "user", "content": blocks.map(write).collect::<Vec<_>>()}))
}

/// A model may reply with blank text or with nothing, but the API accepts neither back.
fn write_message(message: &Message, is_marked: bool) -> Option<Json> {
    let (role, content) = match message {
        Message::User(text) => ("user", write_text(text, is_marked)),
        Message::Assistant(blocks) => ("assistant", blocks.iter().filter_map(write_block).collect()),
        Message::Results(results) => {
            let write = |(count, result)| write_result(result, is_marked && count == results.len());
            ("user", (1..).zip(results).map(write).collect())
        }
    };
    (content != json!([])).then(|| json!({"role": role, "content": content}))
}

fn write_text(text: &str, is_marked: bool) -> Json {
    if is_marked {
        json!([{"type": "text", "text": text, "cache_control": cache_mark()}])
    } else {
        text.into()
    }
}

fn write_block(block: &Block) -> Option<Json> {
    match block {
        Block::Text(text) => (!text.trim().is_empty()).then(|| json!({"type": "text", "text": text})),
        Block::ToolUse(call) => Some(
            json!({"type": "tool_use", "id": call.id, "name": call.name, "input": write_arguments(call)}),
        ),
        // One without a type is another protocol's.
        Block::Opaque(block) => block.get("type").map(|_| block.clone()),
    }
}

fn write_result(result: &ToolResult, is_marked: bool) -> Map<String, Json> {
    object([
        ("type", json!("tool_result")),
        ("tool_use_id", json!(result.id)),
        ("content", json!(result.content)),
        ("is_error", json!(result.is_error.then_some(true))),
        ("cache_control", json!(is_marked.then(cache_mark))),
    ])
}

fn cache_mark() -> Json {
    json!({"type": "ephemeral"})
}
