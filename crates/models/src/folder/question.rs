//! Writes a request as Markdown, for a person or another model to answer.

use countersign_core::model::{Block, Message, Request, ToolResult};
use serde_json::json;

const ANSWER: &str = "The file holds the answer, as JSON that follows the schema above.";
const FREE_TEXT: &str = "The answer is free text, and the file holds it as one JSON string: `\"...\"`.";
const CALLS: &str = "To call tools first, write this in its place. The results will come in a new request.\n\n\
    ```json\n{\"$calls\": [{\"name\": \"TOOL\", \"input\": {\"PARAMETER\": \"VALUE\"}}]}\n```";
const CREDIT: &str = "To record who answered, write `{\"$model\": \"NAME\", \"$answer\": ANSWER}`.";

pub(super) fn write(request: &Request, answer_name: &str) -> String {
    let mut parts = vec![
        "# Request".to_owned(),
        "Write the assistant's next turn. The last section says how.".into(),
        "## System prompt".into(),
        fenced("text", &request.system),
    ];
    for tool in &request.tools {
        let offer = json!({"name": tool.name, "description": tool.description, "input_schema": tool.schema});
        parts.extend(["## Tool".into(), fenced("json", &format!("{offer:#}"))]);
    }
    let stem = answer_name.split('.').next().unwrap_or_default();
    parts
        .extend((1..=request.pictures.len()).map(|number| format!("## Picture\n\n![]({stem}.{number}.jpg)")));
    parts.extend(request.messages.iter().flat_map(write_message));
    if let Some(schema) = &request.schema {
        parts.extend(["## Schema of the answer".into(), fenced("json", &format!("{schema:#}"))]);
    }
    parts.push("## How to answer".into());
    parts.push(format!("Save a UTF-8 file named `{answer_name}` beside this one, then resume the run."));
    parts.push(if request.schema.is_some() { ANSWER } else { FREE_TEXT }.into());
    parts.extend((!request.tools.is_empty()).then(|| CALLS.into()));
    parts.push(CREDIT.into());
    parts.join("\n\n") + "\n"
}

fn write_message(message: &Message) -> Vec<String> {
    let section = |title: &str, body| format!("## {title}\n\n{body}");
    match message {
        Message::User(text) => vec![section("User", fenced("text", text))],
        Message::Assistant(blocks) => {
            let write = |block: &Block| match block {
                Block::Text(text) => Some(section("Assistant", fenced("text", text))),
                Block::ToolUse(call) => {
                    Some(section("Assistant calls a tool", fenced("json", &json!(call).to_string())))
                }
                Block::Opaque(_) => None,
            };
            blocks.iter().filter_map(write).collect()
        }
        Message::Results(results) => {
            let write = |result: &ToolResult| {
                let outcome = if result.is_error { "Error" } else { "Result" };
                section(&format!("{outcome} of call {}", json!(result.id)), fenced("text", &result.content))
            };
            results.iter().map(write).collect()
        }
    }
}

/// The fence is longer than any in the text, so a document cannot pose as a section of the request.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}
