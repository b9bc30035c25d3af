//! The `knowledge` commands.

use std::fs;
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::desk::{Desk, text};

const POLICY: &str =
    "# Fictional Travel Policy\n\n## Flights\n\nStaff fly economy.\n\n## Hotels\n\nAt most 900 a night.\n";

fn knowledge(desk: &Desk, words: &str) -> Vec<Json> {
    desk.lines(&Vec::from_iter(["knowledge"].into_iter().chain(words.split(' '))))
}

fn ids(answer: &Json) -> Vec<&str> {
    answer["hits"].as_array().unwrap().iter().map(|hit| text(&hit["id"])).collect()
}

#[test]
fn a_folder_is_added_and_each_line_of_a_file_is_answered_with_no_model() {
    let desk = Desk::new();
    desk.write("rules/hr/travel.md", POLICY);
    desk.write("rules/law.jsonl", r#"{"id": 12, "text": "当事人可以约定违约金。", "tags": "legal"}"#);
    desk.write("queries.txt", "\u{feff}flying economy\r\n\r\n违约金\r\nzebra\r\n");
    assert_eq!(knowledge(&desk, "add rules rules")[0]["added"], 3);
    assert_eq!(knowledge(&desk, "add rules rules")[0]["is_new"], false);

    let answers = knowledge(&desk, "search rules --queries queries.txt --top 1");
    assert_eq!(Vec::from_iter(answers.iter().map(ids)), [vec!["hr/travel#flights"], vec!["12"], vec![]]);
    assert_eq!(json!([answers[1]["query"], answers[1]["methods"]]), json!(["违约金", ["exact", "graph"]]));
    assert!(answers[1]["hits"][0]["score"].is_number());
    for narrowed in ["--tag legal", "--class public"] {
        assert_eq!(ids(&knowledge(&desk, &format!("search rules economy {narrowed}"))[0]), [""; 0]);
    }
    let printed = desk.call(&["knowledge", "search", "rules", "economy"]);
    assert!(printed.stdout.contains("hr/travel.md, line 3") && printed.stderr.contains("no vectors"));
}

#[test]
fn editions_and_earlier_snapshots_survive_a_backup_and_a_restore() {
    let desk = Desk::new();
    desk.write("travel.md", POLICY);
    let first = knowledge(&desk, "add policy travel.md --from 2020-01-01").remove(0);
    desk.write("travel.md", POLICY.replace("900", "700"));
    knowledge(&desk, "add policy travel.md --from 2024-01-01");
    knowledge(&desk, "remove policy travel#flights");

    desk.json(&["backup", "backup", "--key-file", "saved.key"]);
    fs::remove_dir_all(desk.path("home")).unwrap();
    desk.json(&["restore", "backup", "--key-file", "saved.key"]);

    let hotels = |options: &str| {
        text(&knowledge(&desk, &format!("get policy travel#hotels {options}"))[0]["text"]).to_owned()
    };
    assert!(hotels("--as-of 2024-01-01").contains("700") && hotels("--as-of 2023-12-31").contains("900"));
    assert!(hotels(&format!("--snapshot {:.12}", text(&first["snapshot"]))).contains("900"));
    assert_eq!(knowledge(&desk, "history policy").len(), 3);
    assert_eq!(knowledge(&desk, "history policy travel#hotels").len(), 3);
    assert_eq!(knowledge(&desk, "list")[0]["passages"], knowledge(&desk, "list policy").len());
}

#[test]
fn what_cannot_be_done_is_bad_usage_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("travel.md", POLICY);
    desk.write("bad.jsonl", "{\"id\": 1}");
    desk.write("good.jsonl", r#"{"id": 1, "text": "a"}"#);
    knowledge(&desk, "add policy travel.md");
    for (words, cause) in [
        ("add policy good.jsonl bad.jsonl", "bad.jsonl, line 1: it has no `text`"),
        ("add policy missing.pdf", "missing.pdf"),
        ("add ../policy good.jsonl", "cannot name a knowledge base"),
        ("search polcy fly", "no knowledge base `polcy`"),
        ("get policy travel#trains", "no passage `travel#trains`"),
        ("embed policy", "no embedding model"),
    ] {
        let ended = desk.call(&Vec::from_iter(["knowledge"].into_iter().chain(words.split(' '))));
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{words}: {}", ended.stderr);
    }
    assert_eq!(knowledge(&desk, "history policy").len(), 1);
}

#[test]
fn an_add_that_is_killed_while_it_writes_leaves_the_old_base_or_the_new() {
    let desk = Desk::new();
    desk.write("travel.md", POLICY);
    desk.write(
        "many.jsonl",
        String::from_iter((0..3000).map(|id| format!("{}\n", json!({"id": id, "text": "row"})))),
    );
    knowledge(&desk, "add policy travel.md");
    let files = || fs::read_dir(desk.path("home/knowledge")).unwrap().count();
    let before = files();
    let mut add =
        desk.command(&["knowledge", "add", "policy", "many.jsonl"]).stdout(Stdio::null()).spawn().unwrap();
    while files() == before && add.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    add.kill().unwrap();
    add.wait().unwrap();

    assert!([2, 3002].contains(&knowledge(&desk, "list policy").len()));
    assert_eq!(knowledge(&desk, "add policy many.jsonl")[0]["passages"], 3002);
    assert_eq!(ids(&knowledge(&desk, "search policy economy")[0]), ["travel#flights"]);
}
