use countersign_core::Digest;
use countersign_core::model::{Block, Message, Request, Tier, ToolOffer};
use serde_json::{Value as Json, json};

use crate::messages::*;
use crate::stand_in::*;

#[tokio::test]
async fn one_turn_has_the_key_the_version_the_schema_and_no_cache_mark() {
    let request = sent("anthropic", "", &question()).await;
    assert_eq!(request.line, "POST /v1/messages");
    assert_eq!(request.headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(request.headers["anthropic-version"], "2026-10-21");
    assert_eq!(request.headers["content-type"], "application/json");
    let expected = json!({
        "model": "claude-sonnet-5-6", "max_tokens": 4000, "stream": true, "system": "Point at the source.",
        "messages": [{"role": "user", "content": "营业收入?"}],
        "output_config": {"effort": "low", "format": {"type": "json_schema", "schema": question().schema}},
    });
    assert_eq!(request.body, expected);
}

#[tokio::test]
async fn conversation_with_tools_is_marked_for_the_cache_at_its_last_two_turns() {
    let body = sent("anthropic", "", &conversation()).await.body;
    let mark = json!({"type": "ephemeral"});
    let expected = json!([
        {"role": "user", "content": "营业收入?"},
        {"role": "assistant", "content": [
            {"type": "thinking", "thinking": "", "signature": "c2ln"},
            {"type": "redacted_thinking", "data": "ZGF0YQ=="},
            {"type": "text", "text": "Looking."},
            {"type": "tool_use", "id": "a", "name": "stock", "input": {"item": "bolts"}},
            {"type": "tool_use", "id": "b", "name": "stock", "input": {"invalid_arguments": "{broken"}},
        ]},
        {"role": "user", "content": [
            {"type": "tool_result", "tool_use_id": "a", "content": "12"},
            {"type": "tool_result", "tool_use_id": "b", "content": "not JSON", "is_error": true, "cache_control": mark},
        ]},
        {"role": "assistant", "content": [{"type": "text", "text": "Twelve"}]},
        {"role": "user", "content": [{"type": "text", "text": "Answer as JSON.", "cache_control": mark}]},
    ]);
    assert_eq!(body["messages"], expected);
    assert_eq!((&body["system"][0]["cache_control"], &body["tools"][0]["strict"]), (&mark, &json!(true)));
    assert!(!sent("anthropic", "cache = false", &conversation()).await.text.contains("cache_control"));
}

#[tokio::test]
async fn effort_is_modest_and_only_for_models_that_take_it() {
    let cases = [
        ("", Tier::Fast, "claude-haiku-5-5", json!("low")),
        ("", Tier::Deep, "claude-opus-5-6", json!("medium")),
        ("effort.deep = 'max'", Tier::Deep, "claude-opus-5-6", json!("max")),
        ("effort.deep = 'default'", Tier::Deep, "claude-opus-5-6", Json::Null),
        ("tiers.fast = 'claude-haiku-4-5-20251001'", Tier::Fast, "claude-haiku-4-5-20251001", Json::Null),
        ("model = 'unlisted'", Tier::Standard, "unlisted", Json::Null),
    ];
    for (settings, tier, model, effort) in cases {
        let body = sent("anthropic", settings, &Request { tier, ..question() }).await.body;
        assert_eq!((&body["model"], &body["output_config"]["effort"]), (&json!(model), &effort));
    }
}

#[tokio::test]
async fn blank_turns_and_a_blank_system_prompt_are_not_sent() {
    let mut request = Request { system: String::new(), ..question() };
    request
        .messages
        .extend([Message::Assistant(vec![Block::Text("\n".into())]), Message::User("Again.".into())]);
    let body = sent("anthropic", "", &request).await.body;
    assert_eq!((body["messages"].as_array().unwrap().len(), body.get("system")), (2, None));
}

#[tokio::test]
async fn tools_are_strict_only_within_the_limits_of_a_request() {
    let fields =
        |count, field: Json| (0..count).map(|index| (format!("f{index}"), field.clone())).collect::<Json>();
    let unions = |count| record(fields(count, json!({"anyOf": [{"type": "string"}, {"type": "null"}]})));
    let optional = |count| json!({"type": "object", "properties": fields(count, json!({"type": "string"})), "additionalProperties": false});
    let cases = [
        (vec![optional(0); 22], [vec![true; 20], vec![false; 2]].concat()),
        (vec![optional(20), optional(5), optional(4)], vec![true, false, true]),
        (vec![unions(7), unions(6)], vec![false, true]),
        (
            vec![
                json!({"type": "object"}),
                record(json!({"n": {"type": "integer", "minimum": 1}})),
                record(json!({"any": {}})),
            ],
            vec![false; 3],
        ),
    ];
    for (schemas, expected) in cases {
        let tools = schemas.into_iter().map(|schema| ToolOffer { schema, ..tool("t") }).collect();
        let body =
            sent("anthropic", "", &Request { tools, schema: Some(unions(10)), ..question() }).await.body;
        let strict: Vec<_> =
            body["tools"].as_array().unwrap().iter().map(|tool| tool["strict"] == true).collect();
        assert_eq!(strict, expected);
    }
}

#[tokio::test]
async fn schema_that_cannot_be_enforced_goes_in_the_prompt() {
    let bounded =
        Request { schema: Some(record(json!({"n": {"type": "integer", "maximum": 9}}))), ..question() };
    for (settings, request) in [("", bounded), ("json_mode = 'none'", question())] {
        let body = sent("anthropic", settings, &request).await.body;
        assert_eq!(body["output_config"].get("format"), None);
        assert!(body["system"].as_str().unwrap().ends_with(&request.schema.unwrap().to_string()));
    }
}

#[tokio::test]
async fn chat_completion_carries_the_whole_conversation() {
    let request = sent("openai", "preset = 'openai'\neffort.standard = 'low'", &conversation()).await;
    let call = |id, arguments| json!({"id": id, "type": "function", "function": {"name": "stock", "arguments": arguments}});
    let expected = json!({
        "model": "claude-sonnet-5-6", "max_completion_tokens": 4000, "reasoning_effort": "low",
        "stream": true, "stream_options": {"include_usage": true},
        "response_format": {"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": question().schema}},
        "tools": [{"type": "function", "function": {
            "name": "stock", "description": "Looks it up.", "parameters": tool("stock").schema, "strict": true,
        }}],
        "messages": [
            {"role": "system", "content": "Point at the source."},
            {"role": "user", "content": "营业收入?"},
            {"role": "assistant", "content": "Looking.", "tool_calls": [
                call("a", r#"{"item":"bolts"}"#), call("b", r#"{"invalid_arguments":"{broken"}"#),
            ]},
            {"role": "tool", "tool_call_id": "a", "content": "12"},
            {"role": "tool", "tool_call_id": "b", "content": "Error: not JSON"},
            {"role": "assistant", "content": "Twelve"},
            {"role": "user", "content": "Answer as JSON."},
        ],
    });
    assert_eq!((request.line.as_str(), request.body), ("POST /chat/completions", expected));
}

#[tokio::test]
async fn each_preset_speaks_its_own_dialect() {
    let cases = [
        ("", json!("json_schema"), None),
        ("preset = 'deepseek'", json!("json_object"), Some("reasoning_content")),
        ("preset = 'deepseek'\nreasoning_field = 'none'\njson_mode = 'none'", Json::Null, None),
        ("preset = 'qwen'", json!("json_object"), None),
        ("preset = 'vllm'", json!("json_schema"), Some("reasoning")),
        ("preset = 'ollama'", json!("json_schema"), Some("reasoning")),
        ("preset = 'llama.cpp'", json!("json_schema"), Some("reasoning_content")),
    ];
    for (settings, format, reasoning_field) in cases {
        let body = sent("openai", settings, &question()).await.body;
        assert_eq!(
            (&body["response_format"]["type"], &body["max_tokens"]),
            (&format, &json!(4000)),
            "{settings}"
        );
        let system = body["messages"][0]["content"].as_str().unwrap();
        assert!(system.contains("JSON") && system.ends_with(&question().schema.unwrap().to_string()));

        let body = sent("openai", settings, &conversation()).await.body;
        assert_eq!(body.get("response_format"), None, "it would keep the model from its tools");
        let turn = body["messages"][2].as_object().unwrap();
        assert_eq!(
            turn.iter().find(|(_, value)| *value == "Hm.").map(|(name, _)| name.as_str()),
            reasoning_field
        );
    }
}

#[tokio::test]
async fn profile_overrides_its_preset() {
    assert_eq!(sent("openai", "preset = 'qwen'", &question()).await.body["enable_thinking"], false);
    let settings = "preset = 'qwen'\nstream = false\nschema_with_tools = true\ntoken_limit_field = 'max_completion_tokens'\n\
                    extra_body = {enable_thinking = true, seed = 7}\nheaders.x-team = 'credit'\nheader_variables.api-key = 'KEY'";
    let Received { body, headers, .. } = sent("openai", settings, &conversation()).await;
    let fields =
        ["enable_thinking", "seed", "max_completion_tokens", "stream", "stream_options", "response_format"];
    assert_eq!(
        json!(fields.map(|name| &body[name])),
        json!([true, 7, 4000, null, null, {"type": "json_object"}])
    );
    assert_eq!((headers["x-team"].as_str(), headers["api-key"].as_str()), ("credit", KEY));
}

#[tokio::test]
async fn estimate_has_the_digest_of_the_bytes_sent_and_none_of_the_question() {
    for provider in PROVIDERS {
        for request in [question(), conversation()] {
            let server = StandIn::always(Script::ok(saying(provider, "{}")));
            let model = server.model(provider, "");
            let estimate = model.estimate(&request);
            assert!(server.received().is_empty());
            ask(&*model, &request).await.unwrap();
            assert_eq!(estimate.body, Digest::of(server.only_request().text));
            assert_eq!(estimate.settings["max_tokens"], 4000);
            let settings = estimate.settings.to_string();
            assert!(
                ["Point", "营业", "stock", "properties"].iter().all(|word| !settings.contains(word)),
                "{settings}"
            );
        }
    }
}

#[tokio::test]
async fn a_picture_comes_before_the_question_in_each_protocol() {
    let file = countersign_core::FileRef { name: "scan.pdf".into(), digest: Digest::of("scan"), bytes: 4 };
    let pictures = vec![countersign_core::model::Picture { file, page: 2, jpeg: b"\xFF\xD8\xFF".into() }];
    let request = Request { pictures, ..question() };
    let block =
        json!({"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": "/9j/"}});
    let part = json!({"type": "image_url", "image_url": {"url": "data:image/jpeg;base64,/9j/"}});
    for (provider, image) in [("anthropic", &block), ("bedrock", &block), ("openai", &part)] {
        let body = sent(provider, "", &request).await.body;
        let content = &body["messages"].as_array().unwrap().last().unwrap()["content"];
        assert_eq!(*content, json!([image, {"type": "text", "text": "营业收入?"}]), "{provider}");
    }
}
