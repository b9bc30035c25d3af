//! Requests, and replies in each protocol.

use aws_smithy_types::event_stream::{Header, HeaderValue, Message as Frame};
use base64::prelude::{BASE64_STANDARD, Engine};
use countersign_core::model::{Block, Message, Request, Tier, ToolOffer, ToolResult, ToolUse};
use serde_json::{Value as Json, json};

use crate::stand_in::*;

pub(crate) fn record(properties: Json) -> Json {
    let required: Vec<_> = properties.as_object().unwrap().keys().collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

pub(crate) fn question() -> Request {
    Request {
        tier: Tier::Standard,
        system: "Point at the source.".into(),
        tools: vec![],
        messages: vec![Message::User("营业收入?".into())],
        schema: Some(record(json!({"line": {"type": "string"}}))),
        max_tokens: 4000,
        shared_bytes: None,
        pictures: Vec::new(),
    }
}

pub(crate) fn tool(name: &str) -> ToolOffer {
    ToolOffer {
        name: name.into(),
        description: "Looks it up.".into(),
        schema: record(json!({"item": {"type": "string"}})),
    }
}

pub(crate) fn call(id: &str, input: Json) -> Block {
    Block::ToolUse(ToolUse { id: id.into(), name: "stock".into(), input })
}

pub(crate) fn result(id: &str, content: &str, is_error: bool) -> ToolResult {
    ToolResult { id: id.into(), content: content.into(), is_error }
}

/// It has every kind of message and block.
pub(crate) fn conversation() -> Request {
    let mut request = Request { tools: vec![tool("stock")], ..question() };
    request.messages.extend([
        Message::Assistant(vec![
            Block::Opaque(json!({"type": "thinking", "thinking": "", "signature": "c2ln"})),
            Block::Opaque(json!({"type": "redacted_thinking", "data": "ZGF0YQ=="})),
            Block::Opaque(json!({"reasoning": "Hm."})),
            Block::Text("Looking.".into()),
            call("a", json!({"item": "bolts"})),
            call("b", json!("{broken")),
        ]),
        Message::Results(vec![result("a", "12", false), result("b", "not JSON", true)]),
        Message::Assistant(vec![Block::Text("Twelve".into())]),
        Message::User("Answer as JSON.".into()),
    ]);
    request
}

fn changed(mut whole: Json, changes: Json) -> Json {
    whole.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    whole
}

/// A whole reply of the Messages API, with these fields replaced.
pub(crate) fn message(changes: Json) -> Json {
    let message = json!({
        "id": "msg_1", "type": "message", "role": "assistant", "model": "claude-sonnet-5-6",
        "content": [{"type": "text", "text": "{}"}], "stop_reason": "end_turn",
        "usage": {"input_tokens": 10, "output_tokens": 5},
    });
    changed(message, changes)
}

/// A whole chat completion, with these fields of its message replaced.
pub(crate) fn completion(changes: Json, finish_reason: Option<&str>) -> Json {
    let message = changed(json!({"role": "assistant", "content": "{}"}), changes);
    json!({
        "id": "c1", "object": "chat.completion", "model": "claude-sonnet-5-6",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 10, "completion_tokens": 5},
    })
}

pub(crate) fn saying(provider: &str, text: &str) -> Json {
    match provider {
        "openai" => completion(json!({"content": text}), Some("stop")),
        _ => message(json!({"content": [{"type": "text", "text": text}]})),
    }
}

/// What the provider sends for this request, under these settings.
pub(crate) async fn sent(provider: &str, settings: &str, request: &Request) -> Received {
    let server = StandIn::always(Script::ok(saying(provider, "{}")));
    ask(&*server.model(provider, settings), request).await.unwrap();
    server.only_request()
}

/// The events that add up to a whole reply. `cut` splits each text into its deltas.
pub(crate) fn events_of(whole: &Json, mut cut: impl FnMut(&str) -> Vec<String>) -> Vec<Json> {
    let mut cut = |text: &Json| cut(text.as_str().unwrap_or_default());
    if whole.get("choices").is_some() {
        chunks_of(whole, &mut cut)
    } else {
        message_events_of(whole, &mut cut)
    }
}

#[expect(clippy::indexing_slicing, reason = "JSON that lacks a field gives null")]
fn message_events_of(whole: &Json, cut: &mut dyn FnMut(&Json) -> Vec<String>) -> Vec<Json> {
    let usage = changed(whole["usage"].clone(), json!({"output_tokens": 1}));
    let start = changed(whole.clone(), json!({"content": [], "stop_reason": null, "usage": usage}));
    let mut events = vec![json!({"type": "message_start", "message": start}), json!({"type": "ping"})];
    for (index, block) in whole["content"].as_array().unwrap().iter().enumerate() {
        let (blank, kind, field, text) = match block["type"].as_str().unwrap() {
            "text" => (json!({"text": ""}), "text_delta", "text", block["text"].clone()),
            "thinking" => (
                json!({"thinking": "", "signature": ""}),
                "thinking_delta",
                "thinking",
                block["thinking"].clone(),
            ),
            "tool_use" => {
                (json!({"input": {}}), "input_json_delta", "partial_json", block["input"].to_string().into())
            }
            _ => (json!({}), "", "", Json::Null),
        };
        events.push(json!({"type": "content_block_start", "index": index, "content_block": changed(block.clone(), blank)}));
        let signature = block
            .get("signature")
            .map(|signature| json!({"type": "signature_delta", "signature": signature}));
        let deltas = cut(&text).into_iter().map(|part| json!({"type": kind, field: part})).chain(signature);
        events.extend(
            deltas.map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})),
        );
        events.push(json!({"type": "content_block_stop", "index": index}));
    }
    let usage = json!({"input_tokens": null, "output_tokens": whole["usage"]["output_tokens"]});
    events.push(
        json!({"type": "message_delta", "delta": {"stop_reason": whole["stop_reason"]}, "usage": usage}),
    );
    events.push(json!({"type": "message_stop"}));
    events
}

#[expect(clippy::indexing_slicing, reason = "JSON that lacks a field gives null")]
fn chunks_of(whole: &Json, cut: &mut dyn FnMut(&Json) -> Vec<String>) -> Vec<Json> {
    let choice = &whole["choices"][0];
    let mut deltas = vec![json!({"role": "assistant", "content": null})];
    for field in ["reasoning_content", "content"] {
        deltas.extend(cut(&choice["message"][field]).into_iter().map(|part| json!({field: part})));
    }
    for (index, call) in choice["message"]["tool_calls"].as_array().into_iter().flatten().enumerate() {
        let first = json!({"index": index, "id": call["id"], "function": {"name": call["function"]["name"]}});
        let parts = cut(&call["function"]["arguments"]).into_iter();
        let rest = parts.map(|part| json!({"index": index, "function": {"arguments": part}}));
        deltas.extend([first].into_iter().chain(rest).map(|call| json!({"tool_calls": [call]})));
    }
    let chunk = |choices, usage| {
        changed(whole.clone(), json!({"object": "chat.completion.chunk", "choices": choices, "usage": usage}))
    };
    let mut chunks: Vec<_> =
        deltas.iter().map(|delta| chunk(json!([{"index": 0, "delta": delta}]), &Json::Null)).collect();
    chunks.push(chunk(
        json!([{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]),
        &Json::Null,
    ));
    chunks.push(chunk(json!([]), &whole["usage"]));
    chunks
}

pub(crate) fn uncut(text: &str) -> Vec<String> {
    if text.is_empty() { vec![] } else { vec![text.into()] }
}

/// One chunk for each event, in the provider's framing.
pub(crate) fn streaming(provider: &str, events: &[Json]) -> Script {
    let frame = |event: &Json| match provider {
        "anthropic" => {
            format!("event: {}\ndata: {event}\n\n", event.get("type").and_then(Json::as_str).unwrap()).into()
        }
        "openai" => format!("data: {event}\n\n").into(),
        _ => {
            let payload = json!({"bytes": BASE64_STANDARD.encode(event.to_string()), "p": "abc"});
            aws_frame(&[(":message-type", "event"), (":event-type", "chunk")], &payload)
        }
    };
    let done = (provider == "openai").then(|| b"data: [DONE]\n\n".to_vec());
    let script =
        Script { status: 200, chunks: events.iter().map(frame).chain(done).collect(), ..Script::default() };
    let media_type = if provider == "bedrock" {
        "application/vnd.amazon.eventstream"
    } else {
        "text/event-stream; charset=utf-8"
    };
    script.header("content-type", media_type)
}

pub(crate) fn aws_frame(headers: &[(&'static str, &'static str)], payload: &Json) -> Vec<u8> {
    let headers = headers.iter().map(|&(name, value)| Header::new(name, HeaderValue::String(value.into())));
    let mut bytes = Vec::new();
    let frame = Frame::new_from_parts(headers.collect(), payload.to_string());
    aws_smithy_eventstream::frame::write_message_to(&frame, &mut bytes).unwrap();
    bytes
}
