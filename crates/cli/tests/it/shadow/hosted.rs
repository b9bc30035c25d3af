//! A server follows a candidate by itself.

use std::thread;
use std::time::Duration;

use serde_json::Value as Json;

use super::effects::GREEDY;
use super::{RAISED, Shop, verdicts};
use crate::desk::Desk;
use crate::server::site::{Client, Site};

fn order(client: &Client, amount: &str) -> Json {
    client.upload("runs?wait=60", &[("pack", "orders"), ("set", &format!("amount={amount}"))], &[]).ok()
}

/// Waits for the server to record a round on this run. No command that could make one is given meanwhile.
fn await_round(desk: &Desk, run: &Json) {
    let has_round =
        |line: &Json| line.to_string().contains("shadowed") && line.to_string().contains(super::id(run));
    let found = (0..600).any(|_| {
        thread::sleep(Duration::from_millis(200));
        desk.lines(&["user", "log"]).iter().any(has_round)
    });
    assert!(found, "the server made no round");
}

#[test]
fn a_server_shadows_its_runs_and_catches_up_on_those_that_it_missed() {
    let shop = Shop::new();
    shop.propose(&[RAISED]);
    let missed = shop.order("120");
    let site = Site::start(shop.desk, &shop.outside.config());
    await_round(&site.desk, &missed);
    await_round(&site.desk, &order(&site.hire("cleo", &["--role", "clerk"]), "10"));
    let agreement = site.desk.json(&["release", "shadow", "orders"]);
    assert_eq!(verdicts(&agreement["beside_live"]), ["differs", "clean"]);
}

#[test]
fn on_a_server_only_the_live_run_writes_and_reserves() {
    let shop = Shop::new();
    shop.propose(&GREEDY);
    let site = Site::start(shop.desk, &(shop.outside.config() + "[shadow]\nfetches = true\n"));
    let clerk = site.hire("cleo", &["--role", "clerk"]);
    site.log_in("max").approve("max", &order(&clerk, "10")).ok();
    let next = order(&clerk, "20");
    await_round(&site.desk, &next);
    assert_eq!(order(&clerk, "30")["outputs"]["reserved"], "60");
    let mut sent = shop.outside.take();
    sent.retain(|path| path != "/hook");
    assert_eq!(sent, ["/erp/order"]);
}
