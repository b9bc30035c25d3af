//! An assistant, at a home and at a server. `browser/tests/mcp.test.js` does the same with the official client.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value as Json, json};

use super::site::{Client, PAY, Site};
use crate::desk::{Desk, sample, text};
use crate::staff::payments;

fn message(method: &str, params: Json) -> Json {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

fn ask(client: &Client, method: &str, params: Json) -> Json {
    let client = client
        .with("accept", "application/json, text/event-stream")
        .with("mcp-protocol-version", "2025-11-25");
    client.post("/mcp", message(method, params)).ok()["result"].clone()
}

fn call(client: &Client, tool: &str, arguments: Json) -> Json {
    ask(client, "tools/call", json!({"name": tool, "arguments": arguments}))
}

fn refusal(result: &Json) -> &str {
    assert_eq!(result["isError"], true, "{result}");
    text(&result["content"][0]["text"])
}

#[test]
fn a_local_assistant_starts_a_run_and_asks_why() {
    let desk = Desk::new();
    let mut server = desk.command(&["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut send = |message: Json| {
        writeln!(input, "{message}").unwrap();
        let reply =
            message.get("id").map(|_| serde_json::from_str::<Json>(&lines.next().unwrap().unwrap()).unwrap());
        reply.unwrap_or_default()["result"]["structuredContent"].clone()
    };
    let client = json!({"name": "test", "version": "1"});
    send(message(
        "initialize",
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}),
    ));
    send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    let mut call =
        |name: &str, arguments| send(message("tools/call", json!({"name": name, "arguments": arguments})));

    let run = call("start_run", json!({"pack": "credit", "paths": [sample("en-annual-report.pdf")]}));
    let id = text(&run["run"]);
    assert_eq!(run["outputs"]["figures"], desk.json(&["show", id])["outputs"]["figures"]);
    assert!(std::path::Path::new(text(&run["reports"][0])).is_file());
    assert!(!run.to_string().contains(" decide "), "it is told how to sign");
    assert_eq!(call("why", json!({"run": id, "path": "grade"})), desk.json(&["why", id, "grade"]));
    drop(input);
    assert!(server.wait().unwrap().success());
}

#[test]
fn no_tool_can_decide_and_only_one_changes_anything() {
    let site = Site::start(payments("", &[]), PAY);
    let tools = ask(&site.hire("ann", &["--role", "officer"]), "tools/list", json!({}))["tools"].clone();
    let tools = tools.as_array().unwrap().iter();
    let tools: Vec<_> =
        tools.map(|tool| (text(&tool["name"]), tool["annotations"]["readOnlyHint"] == true)).collect();
    assert_eq!(
        tools,
        [("get_run", true), ("list_packs", true), ("list_runs", true), ("start_run", false), ("why", true)]
    );
}

#[test]
fn a_remote_assistant_has_its_users_rights_and_no_more() {
    let site = Site::start(payments("", &[]), PAY);
    let ann = site.hire("ann", &["--role", "officer", "--team", "north"]);
    let ben = site.hire("ben", &["--role", "officer", "--team", "south"]);
    let start = json!({"pack": "pay", "inputs": {"amount": "1,250.50"}});
    let run = call(&ann, "start_run", start.clone())["structuredContent"].clone();
    assert_eq!(run["waiting_for_people"][0]["roles"], json!(["officer"]));

    let listed =
        |client| call(client, "list_runs", json!({}))["structuredContent"]["runs"].as_array().unwrap().len();
    assert_eq!((listed(&ann), listed(&ben)), (1, 0));
    assert!(refusal(&call(&ben, "get_run", json!({"run": run["run"]}))).contains("no run"));
    assert!(
        refusal(&call(&ben, "why", json!({"run": run["run"], "path": "inputs.amount"}))).contains("no run")
    );
    assert!(refusal(&call(&ann, "start_run", json!({"pack": "pay", "paths": ["pay"]}))).contains("paths"));
    assert!(refusal(&call(&site.token("ann", &["--read-only"]), "start_run", start)).contains("only read"));
    site.nobody().post("/mcp", message("tools/list", json!({}))).refused(401, "unauthenticated");
}
