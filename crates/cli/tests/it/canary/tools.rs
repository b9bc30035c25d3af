//! New versions of tools that read and write.

use std::fs;

use serde_json::{Value as Json, json};

use super::{NEW_ORDER, NEW_PRICE, Shop, cause, fall_backs};
use crate::desk::{check, text};

fn approved_order(shop: &Shop) -> Json {
    let run = shop.run(&["--set", "wanted=true"]);
    assert!(shop.calls("o").is_empty(), "nothing is sent before the approval");
    shop.desk.approve("ben", &run).done()
}

#[test]
fn a_sound_tool_version_is_used_and_recorded() {
    let shop = Shop::open();
    shop.try_out(&[NEW_PRICE, NEW_ORDER]);
    let run = approved_order(&shop);
    assert_eq!([&run["outputs"]["price"], &run["outputs"]["order"]], ["8", "by o2"]);
    assert_eq!(shop.calls(""), ["p2", "o2"]);
    assert_eq!(
        run["canary"]["changes"][1],
        json!({"kind": "tool", "name": "price", "from": "p1", "to": "p2"})
    );
    let log = shop.desk.call(&["log", text(&run["run"]), "--json"]).stdout;
    assert!(log.contains(r#""name":"price","version":"p2"}"#), "{log}");
    shop.assert_proved(&run);
}

#[test]
fn a_read_that_fails_falls_back_and_the_step_stays_pinned() {
    let shop = Shop::with(|_| Json::Null, |version| if version == "p2" { 500 } else { 200 });
    shop.try_out(&[NEW_PRICE]);
    let run = shop.run(&[]);
    assert_eq!((&run["outputs"]["price"], fall_backs(&run)), (&json!("7"), vec!["quote"]));
    let correct = ["correct", text(&run["run"]), "inputs.part", "nut", "--reason", "Misread"];
    let run = shop.desk.by("dee", &correct).done();
    assert_eq!(shop.calls(""), ["p2", "p1", "p1"]);
    assert_eq!(shop.status()["canary"]["canary"]["corrected"], 1);
    shop.assert_proved(&run);
}

#[test]
fn one_failing_item_takes_the_canary_from_the_later_ones() {
    let shop = Shop::with(|_| Json::Null, |version| if version == "p2" { 500 } else { 200 });
    shop.try_out(&[NEW_PRICE]);
    let run = shop.desk.json(&["run", "buy", "--set", "part=kit"]);
    let mut steps = fall_backs(&run);
    steps.sort_unstable();
    assert_eq!((steps, &run["outputs"]["kit"]), (vec!["kit[axle]", "quote"], &json!(["7", "7", "7"])));
    assert_eq!([shop.calls("p2").len(), shop.calls("p1").len()], [2, 4]);
    shop.assert_proved(&run);
}

#[test]
fn a_connection_that_the_operator_has_since_removed_falls_back() {
    let shop = Shop::open();
    shop.try_out(&[("shop, version: 'p1'", "next, version: 'p2'")]);
    assert_eq!(shop.run(&[])["canary"]["changes"][0]["to"], "p2 (next: price)");
    let config = fs::read_to_string(shop.desk.path("home/config.toml")).unwrap();
    shop.desk.write("home/config.toml", config.split("[connections.next]").next().unwrap());
    let run = shop.run(&[]);
    assert!(run["outputs"]["price"] == "7" && cause(&run).contains("[connections.next]"), "{run}");
    shop.assert_proved(&run);
}

#[test]
fn a_write_that_was_certainly_refused_goes_to_the_pinned_version_under_the_same_approval() {
    let shop = Shop::with(|_| Json::Null, |version| if version == "o2" { 400 } else { 200 });
    shop.try_out(&[NEW_ORDER]);
    let run = approved_order(&shop);
    assert_eq!((&run["outputs"]["order"], fall_backs(&run)), (&json!("by o1"), vec!["placed"]));
    assert_eq!(shop.calls("o"), ["o2", "o1"]);
    shop.assert_proved(&run);
}

#[test]
fn a_write_in_doubt_falls_back_only_once_a_person_finds_that_it_did_not_happen() {
    let shop = Shop::with(|_| Json::Null, |version| if version == "o2" { 500 } else { 200 });
    shop.try_out(&[NEW_ORDER]);
    let run = approved_order(&shop);
    assert!(text(&run["gates"][0]["reason"]).contains("in doubt") && fall_backs(&run).is_empty(), "{run}");
    shop.desk.json(&["resume", text(&run["run"])]);
    assert_eq!(shop.calls("o"), ["o2"]);
    let rejected =
        shop.desk.by("ben", &["decide", text(&run["gates"][0]["id"]), "reject", "--reason", "It arrived"]);
    assert_eq!(check(&rejected.done(), "placed")["result"], "not_checked");
    assert_eq!(shop.calls("o"), ["o2"]);

    shop.calls.lock().unwrap().clear();
    let run = shop.desk.approve("ben", &approved_order(&shop)).done();
    assert_eq!((&run["outputs"]["order"], fall_backs(&run)), (&json!("by o1"), vec!["placed"]));
    assert_eq!(shop.calls("o"), ["o2", "o1"]);
    shop.assert_proved(&run);
}

#[test]
fn no_standing_policy_approves_a_canary_run() {
    let shop = Shop::open();
    shop.desk
        .by("ben", &["standing", "propose", "buy", "approval", "--cap", "100", "--expires", "30d"])
        .done();
    shop.desk.by("cy", &["standing", "sign", "S1"]).done();
    assert_eq!(shop.run(&["--set", "wanted=true"])["status"], "completed");
    shop.try_out(&[NEW_PRICE]);
    assert_eq!(shop.run(&["--set", "wanted=true"])["status"], "waiting");
}
