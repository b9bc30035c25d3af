//! API tokens.

use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use super::site::{PAY, Site};
use crate::desk::text;
use crate::staff::{ADMIN, passphrase, payments, system_log};

#[test]
fn a_token_is_shown_once_is_on_record_and_ends_when_revoked() {
    let mut site = Site::start(payments("", &["ben", "cy"]), PAY);
    let ben = site.log_in("ben");
    ben.post("tokens", json!({"label": "ERP", "passphrase": "guess"})).refused(403, "wrong_passphrase");
    ben.post("tokens", json!({"label": "ERP", "days": 367, "passphrase": passphrase("ben")}))
        .refused(422, "invalid");
    let issued = ben.post("tokens", json!({"label": "ERP", "passphrase": passphrase("ben")})).ok();
    let (id, secret) = (text(&issued["id"]), text(&issued["token"]));
    let records = ben.get("tokens").text() + &site.desk.call(&["user", "log", "--json"]).stdout;
    assert!(records.contains(id) && !records.contains(secret.rsplit('_').next().unwrap()));

    site.restart();
    let program = site.nobody().bearing(secret);
    assert_eq!(program.pay("5").ok()["preparers"], json!([{"name": "ben", "authenticated": true}]));
    program.get("tokens?all=true").refused(403, "forbidden");
    site.desk.by("cy", &["token", "revoke", id]).refused("has no token");
    site.desk.by(ADMIN, &["token", "revoke", id]).done();
    program.get("session").refused(401, "unauthenticated");
    let log = system_log(&site.desk);
    assert!(log.contains(&"issue_token".into()) && log.ends_with(&["token_revoked".into()]), "{log:?}");
    site.desk.call(&["verify"]).succeeded();
}

#[test]
fn a_token_ends_with_its_time_its_users_key_or_its_user() {
    let site = Site::start(payments("", &["ben", "cy", "dee"]), PAY);
    let (brief, reset) = (site.token("ben", &["--expires", "1s"]), site.token("cy", &[]));
    let revoked = [site.token("dee", &[]), site.log_in("dee")];
    revoked.iter().chain([&reset]).for_each(|client| _ = client.get("session").ok());
    site.desk.by(ADMIN, &["user", "reset", "cy"]).done();
    site.desk.by(ADMIN, &["user", "revoke", "dee"]).done();
    sleep(Duration::from_secs(1));
    revoked
        .iter()
        .chain([&brief, &reset])
        .for_each(|client| _ = client.get("session").refused(401, "unauthenticated"));
    assert!(site.desk.lines(&["token", "list"]).is_empty());
}
