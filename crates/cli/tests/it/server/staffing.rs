//! Setting up a home from the browser, and bringing people into it.

use serde_json::{Value as Json, json};

use super::site::{Client, PAY, Reply, Site};
use crate::desk::text;
use crate::staff::{ADMIN, passphrase, payments};

fn token_in(printed: &str, page: &str) -> String {
    let (_, rest) = printed.split_once(&format!("/#/{page}?token=")).unwrap();
    rest.split_whitespace().next().unwrap().into()
}

fn signed(name: &str, mut order: Json) -> Json {
    order["passphrase"] = passphrase(name).into();
    order
}

fn accept(site: &Site, invited: &Json, name: &str) -> Reply {
    let token = token_in(text(&invited["link"]), "invitation");
    site.nobody().post("invitation", json!({"token": token, "passphrase": passphrase(name)}))
}

fn office() -> (Site, Client) {
    let site = Site::start(payments("", &["ben"]), PAY);
    let administrator = site.log_in(ADMIN);
    (site, administrator)
}

#[test]
fn only_the_latest_set_up_link_makes_the_first_user_and_only_once() {
    let mut site = Site::start(crate::desk::Desk::new(), "[server.packs.credit]\n");
    let earlier = token_in(&site.log(), "setup");
    site.restart();
    let (token, nobody) = (token_in(&site.log(), "setup"), site.nobody());
    let first = |token: &str, name| signed(name, json!({"token": token, "name": name, "roles": ["analyst"]}));
    assert_eq!(nobody.get("login").ok()["needs_setup"], true);
    [earlier.as_str(), ""]
        .iter()
        .for_each(|token| _ = nobody.post("setup", first(token, "eve")).refused(403, "bad_link"));
    let roles = nobody.post("setup/check", json!({"token": token})).ok();
    assert_eq!(roles["roles"], json!(["analyst", "auditor", "credit_officer"]));

    let ada = nobody.in_session(&nobody.post("setup", first(&token, "Ada")));
    assert_eq!(ada.get("session").ok()["may"], json!({"audit": true, "inspect": true, "administer": true}));
    ada.upload("runs", &[("pack", "credit")], &[("file", "a.csv", b"item,2025\nRevenue,5\n")]).ok();
    nobody.post("setup", first(&token, "eve")).refused(403, "bad_link");
    site.restart();
    assert!(!site.log().contains("token="));
}

#[test]
fn an_invited_user_chooses_a_passphrase_and_signs_a_run_that_verifies() {
    let (site, ada) = office();
    let new = json!({"name": "张 伟", "roles": ["officer"], "limit": "1,000"});
    let invited = ada.post("users", signed(ADMIN, new)).ok();
    let token = token_in(text(&invited["link"]), "invitation");
    assert_eq!(site.nobody().post("invitation/check", json!({"token": token})).ok()["name"], "张 伟");
    site.nobody().post("session", json!({"name": "张伟", "passphrase": token})).refused(401, "login_failed");

    let zhang = site.nobody().in_session(&accept(&site, &invited, "张伟"));
    accept(&site, &invited, "eve").refused(403, "bad_link");
    let ben = site.log_in("ben");
    zhang.approve("张伟", &ben.pay("1001").ok()).refused(403, "above_limit");
    let run = ben.pay("5").ok();
    let correction = json!({"path": "amount", "value": "6", "reason": "typo"});
    let corrected = ben.post(&format!("runs/{}/corrections", text(&run["run"])), correction).ok();
    assert_eq!(zhang.approve("张伟", &corrected).ok()["status"], "completed");

    site.desk.write("run.zip", zhang.get(&format!("runs/{}/bundle", text(&run["run"]))).body);
    let verdict = site.desk.call(&["verify", "run.zip"]).succeeded().stdout;
    assert!(verdict.contains("logged in, not a signature") && verdict.contains("张 伟"), "{verdict}");
}

#[test]
fn a_change_of_terms_touches_only_what_it_names() {
    let (site, ada) = office();
    let ben = site.log_in("ben");
    let change = |change| ada.patch("users/BEN", signed(ADMIN, change));
    let terms = || ["roles", "teams", "limit"].map(|field| ben.get("session").ok()[field].clone());
    change(json!({"limit": "50", "teams": [" North "]})).ok();
    change(json!({"roles": ["director"]})).ok();
    assert_eq!(terms(), [json!(["director"]), json!(["North"]), json!("50")]);
    change(json!({"limit": ""})).refused(422, "invalid");
    assert!(change(json!({"teams": ["north"]})).refused(422, "invalid").contains("is written `North`"));
    change(json!({"limit": null})).ok();
    assert_eq!(terms()[2], Json::Null);
    ada.patch("users/ben", signed("ben", json!({"limit": "1"}))).refused(403, "wrong_passphrase");
}

#[test]
fn with_two_administrators_a_reset_link_works_once_the_second_has_signed() {
    let (site, ada) = office();
    site.desk.register("bo", &["--administrator"]);
    let (bo, ben) = (site.log_in("bo"), site.log_in("ben"));
    let reset = ada.post("users/ben/reset", signed(ADMIN, json!({}))).ok();
    assert_eq!(reset["outcome"], "proposed");
    accept(&site, &reset, "ben").refused(403, "bad_link");

    let second = format!("proposals/{}/second", text(&bo.get("proposals").ok()["items"][0]["id"]));
    ada.post(&second, signed(ADMIN, json!({}))).refused(403, "forbidden");
    ben.get("session").ok();
    assert_eq!(bo.post(&second, signed("bo", json!({}))).ok()["outcome"], "done");
    ben.get("session").refused(401, "unauthenticated");
    accept(&site, &reset, "ben").ok();
}
