//! A home under a program that ships another version than the last one did.

use countersign_ledger::Ledger;
use serde_json::{Value as Json, json};

use super::SECOND;
use crate::desk::{Desk, text};
use crate::staff::ADMIN;

fn screen(desk: &Desk, pack: &str) -> Json {
    desk.json(&["run", pack, "--set", "parties=Acme"])
}

/// Gives its digest.
fn run_folder(desk: &Desk, folder: &str) -> String {
    screen(desk, folder);
    text(&desk.json(&["impact", folder])["digest"]).into()
}

/// Leaves the home as a program that shipped the folder `old` would have, and gives that version's digest.
fn run_on_an_earlier_program(desk: &Desk) -> String {
    desk.write("old/pack.yaml", "name: screening\nversion: old\nextend: screening\n");
    let digest = run_folder(desk, "old");
    let shipped = json!([{"pack": {"name": "screening", "version": "old", "digest": digest}, "signers": []}]);
    let ledger = Ledger::open(&desk.path("home")).unwrap();
    let noted = ledger.put_secret("shipped/screening", shipped.to_string().into_bytes());
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(noted).unwrap();
    digest
}

#[test]
fn an_upgrade_that_replaces_a_shipped_pack_is_shown_and_can_be_rolled_back() {
    let desk = Desk::new();
    desk.register(SECOND, &[]);
    let old = run_on_an_earlier_program(&desk);
    let warns = || {
        desk.call(&["run", "screening", "--set", "parties=Acme"])
            .succeeded()
            .stderr
            .contains("another version")
    };
    assert_eq!([warns(), warns()], [true, false]);
    assert_eq!(desk.json(&["release", "status", "screening"])["upgraded_from"]["digest"], old);
    let printed = desk.call(&["release", "status", "screening"]).succeeded().stdout;
    assert!(printed.contains("replaced old") && printed.contains("release rollback screening"), "{printed}");
    let difference =
        desk.json(&["release", "diff", "screening@shipped", "--from", &format!("screening@{old}")]);
    assert_eq!(difference["files"][0]["path"], "pack.yaml");

    for name in [ADMIN, SECOND] {
        desk.by(name, &["release", "rollback", "screening", "--reason", "Not yet tried"]).succeeded();
    }
    let run = screen(&desk, "screening");
    assert_eq!((text(&run["pack_version"]), &run["released"]), ("old", &json!(true)));
    assert_eq!(desk.json(&["release", "status", "screening"])["upgraded_from"], Json::Null);
    desk.json(&["export", text(&run["run"]), "-o", "run.zip"]);
    assert_eq!(desk.json(&["verify", "run.zip"])["release"]["grounds"], "rollback");
    let proposed = desk.by(ADMIN, &["release", "propose", "screening@shipped"]).done();
    assert_eq!(proposed["status"]["candidate"]["promotable"], true);
}

#[test]
fn a_version_that_was_only_run_from_a_folder_is_nothing_to_roll_back_to() {
    let desk = Desk::new();
    desk.register(SECOND, &[]);
    desk.write("ours/pack.yaml", "name: screening\nextend: screening\n");
    screen(&desk, "screening");
    let trial = run_folder(&desk, "ours");
    assert_eq!(desk.json(&["release", "status", "screening"])["upgraded_from"], Json::Null);
    let back = ["release", "rollback", "screening", "--reason", "A way round"];
    desk.by(ADMIN, &back).refused("no such earlier version");
    desk.by(ADMIN, &[&back[..], &["--to", &trial]].concat()).refused("names no one version");
}
