//! Logging in, and what ends a session.

use std::thread::{self, sleep};
use std::time::Duration;

use serde_json::json;

use super::site::{PAY, Reply, Site};
use crate::staff::{ADMIN, passphrase, payments, system_log};

fn attempt(site: &Site, name: &str, passphrase: &str) -> Reply {
    site.nobody().post("session", json!({"name": name, "passphrase": passphrase}))
}

#[test]
fn a_session_survives_a_restart_and_ends_at_logging_out() {
    let mut site = Site::start(payments("", &["Ben"]), PAY);
    let opened = attempt(&site, " BEN", &passphrase("ben"));
    let cookie = opened.header("set-cookie");
    assert!(
        cookie.contains("; HttpOnly") && cookie.contains("; SameSite=Strict") && !cookie.contains("Secure")
    );
    let (ben, elsewhere) = (site.nobody().in_session(&opened), site.log_in("ben"));

    site.restart();
    let ben = ben.at(&site);
    assert_eq!(ben.get("session").ok()["printed_name"], "Ben");
    assert!(ben.delete("session").header("set-cookie").contains("Max-Age=0"));
    ben.get("session").refused(401, "unauthenticated");
    elsewhere.at(&site).get("session").ok();
}

#[test]
fn a_session_ends_when_idle_and_in_the_end_however_much_it_is_used() {
    let site = Site::start(payments("", &["ben"]), "[server.sessions]\nidle = '4s'\ntotal = '9s'\n");
    let (idle, busy) = (site.log_in("ben"), site.log_in("ben"));
    let is_in = || {
        sleep(Duration::from_millis(250));
        busy.get("session").status == 200
    };
    assert!((0..18).all(|_| is_in()));
    idle.get("session").refused(401, "unauthenticated");
    assert!(!(0..20).all(|_| is_in()));
}

#[test]
fn every_failure_to_log_in_reads_the_same_and_strangers_cannot_fill_the_ledger() {
    let site = Site::start(payments("", &["ben", "cy"]), PAY);
    site.desk.by(ADMIN, &["user", "revoke", "cy"]).done();
    let (before, failure) = (system_log(&site.desk).len(), attempt(&site, "ben", "guess"));
    failure.refused(401, "login_failed");
    thread::scope(|scope| (0..12).for_each(|_| _ = scope.spawn(|| attempt(&site, "ben", "guess"))));

    for name in ["ben", "cy", "nobody", "", &"x".repeat(10_000)] {
        let reply = attempt(&site, name, &passphrase(name));
        assert_eq!((reply.text(), reply.header("set-cookie")), (failure.text(), ""));
    }
    // Two guesses are checked at a time, so a sixth may be under way when the fifth lands.
    let written = system_log(&site.desk).split_off(before);
    assert!(
        (5..=6).contains(&written.len()) && written.iter().all(|kind| kind == "unlock_failed"),
        "{written:?}"
    );
}

#[test]
fn guessing_from_a_session_locks_out_too() {
    let site = Site::start(payments("", &["ben", "cy"]), PAY);
    let (ben, run) = (site.log_in("ben"), site.log_in("cy").pay("5").ok());
    (0..5).for_each(|_| _ = ben.approve("someone else", &run).refused(403, "wrong_passphrase"));
    ben.approve("ben", &run).refused(403, "locked_out");
}

#[test]
fn another_site_cannot_use_a_session() {
    let site = Site::start(payments("", &["ben"]), PAY);
    let (ben, other) = (site.log_in("ben"), site.log_in("ben"));
    let mut bare = ben.clone();
    bare.headers.remove("x-csrf-token");
    bare.get("runs").ok();
    let forgeries = [
        bare,
        ben.with("x-csrf-token", other.headers["x-csrf-token"].to_str().unwrap()),
        ben.with("origin", "https://elsewhere.example"),
        ben.with("origin", "null"),
        ben.with("sec-fetch-site", "same-site"),
    ];
    forgeries.iter().for_each(|forged| _ = forged.pay("5").refused(403, "csrf"));
    let login = json!({"name": "ben", "passphrase": passphrase("ben")});
    site.nobody().with("sec-fetch-site", "cross-site").post("session", login).refused(403, "csrf");
    assert!(ben.listed("runs").is_empty());
    ben.with("origin", &site.url).pay("5").ok();
}

#[test]
fn a_new_passphrase_ends_every_other_session() {
    let site = Site::start(payments("", &["ben"]), PAY);
    let (ben, stolen) = (site.log_in("ben"), site.log_in("ben"));
    let change = |old: &str, new: &str| json!({"passphrase": old, "new_passphrase": new});
    let (old, new, path) = (passphrase("ben"), "a longer one than before", "session/passphrase");
    stolen.post(path, json!({"new_passphrase": new})).refused(422, "invalid");
    stolen.post(path, change("guess", new)).refused(403, "wrong_passphrase");
    ben.post(path, change(&old, "short")).refused(422, "weak_passphrase");
    site.token("ben", &[]).post(path, change(&old, new)).refused(403, "forbidden");

    ben.in_session(&ben.post(path, change(&old, new))).get("session").ok();
    stolen.get("session").refused(401, "unauthenticated");
    attempt(&site, "ben", &old).refused(401, "login_failed");
    attempt(&site, "ben", new).ok();
}
