//! Who may start and end a canary, and what it may change.

use serde_json::json;

use super::{NEW_PRICE, NEW_PROMPT, Shop};
use crate::desk::text;
use crate::server::site::Site;
use crate::staff::{ADMIN, system_log};

const START: [&str; 4] = ["start", "next", "--percent", "100"];

fn is_taken(shop: &Shop) -> bool {
    shop.run(&[])["canary"].is_object()
}

#[test]
fn two_entitled_people_start_a_canary_and_one_ends_it() {
    let shop = Shop::open();
    shop.draft("next", &[NEW_PRICE, NEW_PROMPT]);
    shop.order("dee", &START).refused("does not have the role");
    shop.order("ben", &["end", "buy"]).refused("has no canary");
    let id = shop.order("ben", &START).done()["pending"][0]["plan"]["id"].clone();
    shop.order("ben", &START).refused("second person");
    assert_eq!(shop.order("cy", &["start", "next", "--percent", "99"]).done()["outcome"], "proposed");
    assert!(!is_taken(&shop), "signatures on two shares make no order");

    shop.order("cy", &["sign", "buy", "0123456789abcdef"]).refused("no such canary");
    shop.order("dee", &["sign", "buy", text(&id)]).refused("does not have the role");
    let started = shop.order("cy", &["sign", "buy", text(&id)]).done();
    assert_eq!((&started["canary"]["signers"], &started["pending"]), (&json!(["ben", "cy"]), &json!([])));
    assert!(is_taken(&shop));
    assert!(
        !shop.desk.call(&["user", "log", "--json"]).stdout.contains("afresh"),
        "no prompt is in the stream"
    );

    shop.order("ben", &START).refused("has that share already");
    shop.draft("other", &[NEW_PROMPT]);
    shop.order("ben", &["start", "other", "--percent", "5"]).refused("must be ended first");
    shop.order("ben", &["start", "next", "--percent", "50"]).done();
    shop.order("dee", &["end", "buy"]).refused("does not have the role");
    shop.order(ADMIN, &["end", "buy", "--reason", "Too slow"]).done();
    assert!(!is_taken(&shop));
    let status = shop.status();
    assert_eq!([&status["canary"]["in_force"], &status["pending"]], [&json!(false), &json!([])]);
    assert_eq!([&status["canary"]["ended"]["by"], &status["canary"]["ended"]["reason"]], [ADMIN, "Too slow"]);
    assert_eq!(system_log(&shop.desk).last().unwrap(), "end_canary");
    shop.order(ADMIN, &["end", "buy"]).refused("has no canary");
    shop.desk.call(&["verify"]).succeeded();
}

#[test]
fn a_change_to_a_rule_or_a_definition_is_refused_by_name() {
    let shop = Shop::open();
    for (edit, place) in [
        (("price > params", "price >= params"), "`policy.yaml`"),
        (("limit: 100", "limit: 101"), "`params.limit`"),
        (("[low, high]", "[low, mid, high]"), "`steps.review.agent.answer.risk.one_of`"),
        (("tools: [price, order]", "tools: [price]"), "`steps.review.agent.tools`"),
        (("standing: true", "quorum: 2"), "`steps.approval.gate.quorum`, `steps.approval.gate.standing`"),
        (("COALESCE(inputs.wanted, false)", "inputs.wanted"), "`steps.approval.when`"),
        (("returns: text", "returns: number"), "`tools.order.returns`"),
        (("returns: text", "returns: text, class: public"), "`tools.order.class`"),
        (("signed_by: [manager]", "signed_by: [buyer]"), "`release.signed_by.1`"),
        (("dear: policy.dear, ", ""), "`outputs.dear`"),
    ] {
        shop.draft("next", &[NEW_PROMPT, edit]);
        shop.order("ben", &START).refused(&format!("version of `buy` in {place}; "));
    }
    assert_eq!(shop.status(), json!({"pack": "buy", "canary": null, "pending": []}));
}

#[test]
fn a_canary_that_could_try_nothing_is_refused() {
    let shop = Shop::open();
    shop.draft("next", &[("version: '1'\nroles", "# A comment.\nversion: '2'\nroles")]);
    shop.order("ben", &START).refused("nothing to try");
    shop.draft("next", &[("shop, version: 'p1'", "elsewhere, version: 'p2'")]);
    shop.order("ben", &START).refused("`elsewhere` is not bound");
    shop.order("ben", &["start", "buy", "--percent", "0"]).refused("1..=100");
    shop.order("ben", &["start", "buy", "--percent", "5", "--model", "anthropic"]).refused("--instead-of");
    for (to, from, cause) in [
        ("anthropic", "anthropic", "name two"),
        ("anthropic", "none", "name two"),
        ("antropic", "anthropic", "there is no model `antropic`"),
    ] {
        shop.order("ben", &["start", "buy", "--percent", "5", "--model", to, "--instead-of", from])
            .refused(cause);
    }
}

#[test]
fn a_running_server_takes_up_a_canary_and_its_end() {
    let shop = Shop::open();
    shop.draft("next", &[NEW_PRICE]);
    let config = std::fs::read_to_string(shop.desk.path("home/config.toml")).unwrap();
    let site = Site::start(shop.desk, &format!("{config}[server.packs.buy]\n"));
    let buyer = site.token("dee", &[]);
    let price = || {
        let run = buyer.upload("runs?wait=60", &[("pack", "buy"), ("set", "part=bolt")], &[]).ok();
        run["outputs"]["price"].clone()
    };
    assert_eq!(price(), "7");
    for name in ["ben", "cy"] {
        site.desk.by(name, &[&["release", "canary"], START.as_slice()].concat()).done();
    }
    assert_eq!(price(), "8");
    site.desk.by("ben", &["release", "canary", "end", "buy"]).done();
    assert_eq!(price(), "7");
}

#[test]
fn a_release_ends_the_canary_and_a_rollback_does_not_bring_it_back() {
    let shop = Shop::open();
    shop.try_out(&[NEW_PRICE]);
    shop.draft("second", &[("limit: 100", "limit: 200")]);
    shop.promote("second", ["ben", "cy"]);
    assert_eq!(shop.status()["canary"]["ended"]["by_release"], true);
    for name in ["ben", "cy"] {
        shop.desk.by(name, &["release", "rollback", "buy", "--reason", "Too lax"]).done();
    }
    assert!(!is_taken(&shop));
}
