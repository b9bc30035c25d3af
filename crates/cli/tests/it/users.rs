//! Users, passphrases and resets.

use serde_json::json;

use crate::desk::{Desk, memo, text};
use crate::staff::{ADMIN, passphrase, pay, payments, system_log};
use crate::statements::Company;

#[test]
fn the_first_user_is_the_administrator_and_only_one_adds_others() {
    let desk = Desk::new();
    desk.call(&["user", "add", "ada"]).refused("set COUNTERSIGN_NEW_PASSPHRASE");
    desk.with_passphrases("", "", &["user", "add", "ada"]).refused("cannot be empty");
    desk.with_passphrases("", &passphrase("ada"), &["user", "add", "Ada", "--role", "a", "b"]).succeeded();
    let first = desk.json(&["user", "list"]);
    assert_eq!((&first["administrator"], &first["roles"]), (&json!(true), &json!(["a", "b"])));

    desk.with_passphrases("", "new", &["user", "add", "ben"]).refused("pass --as");
    desk.call(&["user", "add", "ben", "--as", "ada"]).refused("set COUNTERSIGN_PASSPHRASE");
    desk.register("ben", &[]);
    desk.by("ben", &["user", "add", "cy"]).refused("not an administrator");
    desk.by("ben", &["user", "set", "ben", "--role", "officer"]).refused("not an administrator");
    desk.by(ADMIN, &["user", "revoke", ADMIN]).refused("last administrator");
    assert_eq!(system_log(&desk), ["add_user", "add_user", "refused", "refused"]);
}

#[test]
fn a_name_is_never_reused_in_any_spelling() {
    let desk = payments("", &["Li Na"]);
    desk.by(ADMIN, &["user", "revoke", "LINA"]).done();
    for name in ["lina", " LI  NA", "Ｌｉ　Ｎａ"] {
        desk.by(ADMIN, &["user", "add", name]).refused("never reused");
    }
    desk.by(ADMIN, &["user", "add", "policy:S1"]).refused("begins with a letter");
}

#[test]
fn repeated_wrong_passphrases_are_recorded_and_lock_the_user_out() {
    let desk = payments("", &["ben"]);
    let run = pay(&desk, "5");
    let guess = || desk.with_passphrases("guess", "", &["stop", text(&run["run"]), "--as", "ben"]);
    (0..4).for_each(|_| guess().refused("not the passphrase"));
    desk.by("ben", &["hold", "--all"]).done();
    (0..5).for_each(|_| guess().refused("not the passphrase"));
    desk.approve("ben", &run).refused("locked out");
    assert_eq!(system_log(&desk).iter().filter(|kind| *kind == "unlock_failed").count(), 9);
    assert!(desk.lines(&["user", "list"])[1]["locked_until"].is_string());
}

#[test]
fn a_new_passphrase_brings_a_new_key_and_is_no_reset() {
    let desk = payments("", &["ben"]);
    let (run, before) = (pay(&desk, "5"), desk.lines(&["user", "list"]).remove(1));
    desk.by("ben", &["user", "passphrase"]).done();
    assert_ne!(desk.lines(&["user", "list"])[1]["key"], before["key"]);
    desk.approve("ben", &run).refused("not the passphrase");
    let decide = ["decide", text(&run["gates"][0]["id"]), "approve", "--as", "ben", "--json"];
    assert!(desk.with_passphrases("new", "", &decide).done()["signatures"][0].get("key_reset").is_none());
}

#[test]
fn a_reset_needs_the_second_administrator_and_shows_beside_later_signatures() {
    let desk = payments("", &["ben"]);
    desk.register("eve", &["--administrator"]);
    let earlier = desk.approve("ben", &pay(&desk, "5")).done();
    let run = pay(&desk, "5");
    let decide = ["decide", text(&run["gates"][0]["id"]), "approve", "--as", "ben"];

    for _ in 0..2 {
        assert_eq!(desk.by(ADMIN, &["user", "reset", "ben"]).done()["outcome"], "proposed");
        desk.with_passphrases("new", "", &decide).refused("not the passphrase");
    }
    assert_eq!(desk.by("eve", &["user", "reset", "ben"]).done()["outcome"], "done");
    desk.approve("ben", &run).refused("not the passphrase");
    let printed = desk.with_passphrases("new", "", &decide).succeeded().stdout;
    assert!(printed.contains("[key reset by ada and eve at "), "{printed}");
    assert!(desk.json(&["show", text(&earlier["run"])])["signatures"][0].get("key_reset").is_none());
}

#[test]
fn one_of_two_administrators_can_neither_remove_the_other_nor_make_up_a_third() {
    let desk = payments("", &["ben"]);
    desk.register("eve", &["--administrator"]);
    let before = desk.lines(&["user", "list"]);
    for attempt in [
        &["user", "revoke", "eve"][..],
        &["user", "set", "eve", "--administrator", "false"],
        &["user", "reset", "eve"],
        &["user", "set", "ben", "--administrator"],
        &["user", "add", "puppet", "--administrator"],
    ] {
        assert_eq!(desk.by(ADMIN, attempt).done()["outcome"], "proposed", "{attempt:?}");
    }
    desk.by(ADMIN, &["user", "revoke", "eve"]).refused("a second person must");
    assert_eq!(desk.lines(&["user", "list"]), before);
    assert_eq!(desk.by("eve", &["user", "add", "puppet", "--administrator"]).done()["outcome"], "done");
}

#[test]
fn a_memo_shows_the_registered_name_the_credential_and_a_lone_administrators_reset() {
    let desk = Desk::new();
    desk.register("Li Na", &["--role", "credit_officer", "--credential", "CPA 0042"]);
    assert_eq!(desk.by(ADMIN, &["user", "reset", "Li Na"]).done()["outcome"], "done");
    let run = desk.credit(&Company::default().csv());
    let waive = ["waive", text(&run["run"]), "screening", "--reason", "We have no list", "--as", "lina"];
    desk.with_passphrases("new", "", &waive).succeeded();
    let decide = ["decide", text(&run["gates"][0]["id"]), "approve", "--as", "lina", "--json"];
    let memo = memo(&desk.with_passphrases("new", "", &decide).done(), ".html");
    assert!(["Li Na", "CPA 0042", "key reset 2"].iter().all(|part| memo.contains(part)));
}
