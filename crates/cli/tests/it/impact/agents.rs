//! An agent that searches the pack's passages, and proposes a write.

use std::thread;

use serde_json::json;
use tiny_http::{Response, Server};

use super::{assert_unchanged, changes, edit, id, impact, listed};
use crate::desk::Desk;
use crate::stand_in::StandIn;

const PACK: &str = "name: tickets
version: '1'
roles: [manager, director]
inputs: {topic: text}
knowledge: {handbook: {file: handbook.jsonl}}
tools:
  desk.open: {connection: desk, version: '1', description: Opens a ticket., parameters: {title: text}, returns: {record: {ticket: text}}}
steps:
  triage:
    agent:
      prompt: triage.md
      tools: [handbook.search, {desk.open: {free: [title]}}]
      answer: {urgent: boolean}
      approver: manager
    with: {topic: inputs.topic}
outputs: {urgent: triage.urgent}
";

#[test]
fn an_agents_turns_and_its_approved_write_are_reused_until_it_would_see_something_else() {
    let model = StandIn::answering(|question| {
        let call =
            |name: &str, input| json!([{"type": "tool_use", "id": name, "name": name, "input": input}]);
        match question.body()["messages"].as_array().unwrap().len() {
            1 => call("handbook_search", json!({"query": "leak"})),
            3 => call("desk_open", json!({"title": "A leak"})),
            _ => json!({"urgent": true}),
        }
    });
    let (desk, server) = (Desk::with_model(&model), Server::http("127.0.0.1:0").unwrap());
    desk.register("ben", &["--role", "manager"]);
    desk.write(
        "home/config.toml",
        format!("[connections.desk]\nkind = 'http'\nurl = 'http://{}'\n", server.server_addr()),
    );
    let write_pack = || {
        desk.write("candidate/pack.yaml", PACK);
        desk.write("candidate/triage.md", "Say whether it is urgent.");
        desk.write("candidate/handbook.jsonl", r#"{"id": "1", "text": "A leak is urgent."}"#);
    };
    write_pack();
    let run = desk.json(&["run", "./candidate", "--set", "topic=leak", "--model", "anthropic"]);
    // The receiver takes one ticket, and is gone.
    thread::spawn(move || server.recv().unwrap().respond(Response::from_string(r#"{"ticket": "T-1"}"#)));
    assert_eq!(desk.approve("ben", &run).done()["outputs"]["urgent"], true);
    let after = |file, old, new| {
        write_pack();
        edit(&desk, file, old, new);
        impact(&desk, &["./candidate"])
    };

    assert_unchanged(
        &after("pack.yaml", "approver: manager", "approver: manager\n      calls_per_turn: 8"),
        1,
    );
    assert_eq!(listed(&after("handbook.jsonl", "is urgent", "can wait"), "undecided"), [id(&run)]);
    let answer = after("pack.yaml", "approver: manager", "approver: director");
    assert!(changes(&answer, &run).contains(&"gate triage: none > open".into()), "{answer:#}");
    assert_eq!(model.questions().len(), 3);
}
