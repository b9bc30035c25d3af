//! Writes a request.

use countersign_core::model::{Block, Message, Request, ToolOffer, ToolResult};
use serde_json::{Map, Value as Json, json};

use super::REASONING;
use crate::dialect::{Dialect, JsonMode, TokenLimitField};
use crate::schema;
use crate::wire::{Choice, object, show_pictures, write_arguments};

pub(crate) fn write(choice: &Choice, dialect: &Dialect, request: &Request) -> Map<String, Json> {
    let mode = dialect.json_mode_for(request);
    let format = request.schema.as_ref().and_then(|schema| match mode {
        JsonMode::Schema => Some(json!({
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": can_be_strict(schema), "schema": schema},
        })),
        JsonMode::Object => Some(json!({"type": "json_object"})),
        JsonMode::None => None,
    });
    let system = schema::system_prompt(request, mode == JsonMode::Schema && dialect.shows_schema);
    let system = (!system.trim().is_empty()).then(|| json!({"role": "system", "content": system}));
    let mut turns: Vec<_> =
        request.messages.iter().flat_map(|message| write_message(message, dialect)).collect();
    let image =
        |data| json!({"type": "image_url", "image_url": {"url": format!("data:image/jpeg;base64,{data}")}});
    show_pictures(turns.first_mut(), request, image);
    let tools: Vec<_> = request.tools.iter().map(|tool| write_tool(tool, dialect)).collect();
    let token_limit_field = match dialect.token_limit_field {
        TokenLimitField::MaxTokens => "max_tokens",
        TokenLimitField::MaxCompletionTokens => "max_completion_tokens",
    };
    object([
        ("model", json!(choice.model)),
        (token_limit_field, json!(request.max_tokens)),
        ("reasoning_effort", json!(choice.effort)),
        ("stream", json!(dialect.stream.then_some(true))),
        ("stream_options", json!(dialect.stream.then(|| json!({"include_usage": true})))),
        ("response_format", json!(format)),
        ("tools", json!((!tools.is_empty()).then_some(tools))),
        ("messages", system.into_iter().chain(turns).collect()),
    ])
}

/// Strict mode takes only an object, and every property must be required.
fn can_be_strict(schema: &Json) -> bool {
    schema.get("type").is_some_and(|kind| kind == "object")
        && schema::load(schema).is_some_and(|load| load.optional == 0)
}

fn write_tool(tool: &ToolOffer, dialect: &Dialect) -> Json {
    let function = object([
        ("name", json!(tool.name)),
        ("description", json!(tool.description)),
        ("parameters", tool.schema.clone()),
        ("strict", json!((dialect.strict_tools && can_be_strict(&tool.schema)).then_some(true))),
    ]);
    json!({"type": "function", "function": function})
}

fn write_message(message: &Message, dialect: &Dialect) -> Vec<Json> {
    match message {
        Message::User(text) => vec![json!({"role": "user", "content": text})],
        Message::Assistant(blocks) => vec![write_assistant(blocks, dialect)],
        Message::Results(results) => results.iter().map(write_result).collect(),
    }
}

fn write_assistant(blocks: &[Block], dialect: &Dialect) -> Json {
    let (mut content, mut reasoning, mut calls) = (String::new(), String::new(), Vec::new());
    for block in blocks {
        match block {
            Block::Text(text) => content.push_str(text),
            Block::Opaque(block) => reasoning.extend(block.get(REASONING).and_then(Json::as_str)),
            Block::ToolUse(call) => calls.push(json!({
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": write_arguments(call).to_string()},
            })),
        }
    }
    let calls = (!calls.is_empty()).then_some(calls);
    let fields = [("role", json!("assistant")), ("content", json!(content)), ("tool_calls", json!(calls))];
    // A server that wants the reasoning back refuses a turn without the field, even if there was none.
    let reasoning = dialect.reasoning_field.as_deref().map(|field| (field, json!(reasoning)));
    object(fields.into_iter().chain(reasoning)).into()
}

/// The protocol has no mark for a failed call, so the text says so.
fn write_result(result: &ToolResult) -> Json {
    let warning = if result.is_error { "Error: " } else { "" };
    json!({"role": "tool", "tool_call_id": result.id, "content": format!("{warning}{}", result.content)})
}
