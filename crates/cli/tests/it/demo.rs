//! The first command that anyone types.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::desk::{Desk, text};
use crate::server::site::{Client, http};

#[test]
fn demo_runs_every_pack_and_leaves_the_real_home_alone() {
    let desk = Desk::new();
    let runs = desk.lines(&["demo"]);
    let packs: BTreeSet<&str> = runs.iter().map(|run| text(&run["pack"])).collect();
    assert_eq!(packs, BTreeSet::from(["contract", "credit", "procurement", "regulatory"]));
    for run in &runs {
        assert_eq!(run["status"], "waiting");
        let files = run["files"].as_array().unwrap();
        assert!(
            !files.is_empty() && files.iter().all(|file| Path::new(text(file)).is_file()),
            "{}",
            run["pack"]
        );
    }
    assert!(!desk.path("home").exists());
}

#[test]
fn demo_serves_runs_that_its_users_can_open() {
    let desk = Desk::new();
    let mut command = desk.command(&["demo", "--serve", "--listen", "127.0.0.1:0", "--json"]);
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let site = lines
        .map(|line| serde_json::from_str::<Json>(&line.unwrap()).unwrap())
        .find(|line| line["url"].is_string());
    let inbox = std::panic::catch_unwind(|| {
        let site = site.unwrap();
        let nobody = Client::new(text(&site["url"]), http().tls_certs_only([]));
        let opened = nobody.post("session", json!({"name": "approver", "passphrase": site["passphrase"]}));
        nobody.in_session(&opened).get("inbox").ok()
    });
    server.kill().unwrap();
    server.wait().unwrap();

    let inbox = inbox.unwrap();
    let packs: BTreeSet<&str> =
        inbox["items"].as_array().unwrap().iter().map(|run| text(&run["pack"])).collect();
    assert_eq!(packs.len(), 4, "{inbox}");
    assert!(!desk.path("home").exists());
}
