//! Who is told what, and how often.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use countersign::Platform;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::json;

use super::Office;
use crate::desk::text;

#[test]
fn nothing_is_sent_until_it_is_configured_and_then_only_what_still_waits() {
    let office = Office::new("", |_| String::new());
    let (waiting, ended) = (office.pay("1"), office.pay("2"));
    office.desk.approve("ben", &ended).succeeded();
    office.call(&["notices", "send"]).refused("[notify]");
    assert!(!office.desk.path("home/notices.lock").exists());

    office.desk.write("home/config.toml", office.platforms.webhook());
    office.call(&["notices", "send"]).succeeded();
    let notices = &office.platforms.take()[0].json()["notices"];
    assert_eq!((notices.as_array().unwrap().len(), &notices[0]["gate"]), (1, &waiting["gates"][0]["id"]));
}

#[test]
fn content_goes_only_where_its_class_may_and_stays_text() {
    let office = Office::new("", |it| {
        it.section(Platform::Wecom)
            + "classes = ['internal']\n"
            + &it.section(Platform::Slack)
            + "classes = ['internal', 'confidential']\n"
            + &it.webhook()
    });
    office.name_requesters();
    office.edit_pack("reason: Pay", "reason: 'Pay {inputs.amount}'");
    office
        .call(&["run", "pay", "--set", "amount=4321.75", "--set", "requester=<a href=x>Zoe\n<!here>"])
        .succeeded();
    let [_token, wecom, slack, hook] = office.platforms.take().try_into().unwrap();
    assert!(
        text(&wecom.json()["text"]["content"]).ends_with("\nrequester: ＜a href=x＞Zoe ＜!here＞"),
        "{wecom:?}"
    );
    assert_eq!(slack.header("authorization"), "Bearer dummy-slack-token");
    assert_eq!(slack.json()["blocks"][0]["text"]["type"], "plain_text");
    assert!(slack.body.contains("amount: 4,321.75") && slack.body.contains("reason: Pay 4"), "{slack:?}");
    let log = office.call(&["notices", "log"]).stdout;
    assert!([&wecom.body, &hook.body, &log].iter().all(|body| !body.contains("321.75")));
    assert!(!hook.body.contains("Zoe") && !log.contains("Zoe") && log.contains("amount: …"));
}

#[test]
fn the_webhook_is_signed_and_tells_of_escalation_and_outcome() {
    let office = Office::new("remind_after: 1h, escalate: {after: 1s, to: director}", |it| it.webhook());
    let run = office.pay("1");
    std::thread::sleep(std::time::Duration::from_millis(1_100));
    office.call(&["resume"]).succeeded();
    office.call(&["resume"]).succeeded();
    // This command lacks the secret, so its notice waits for one that has it.
    assert!(office.desk.approve("ben", &run).succeeded().stderr.contains("HOOK_SECRET is not set"));
    office.call(&["resume"]).succeeded();

    let posts = office.platforms.take();
    let topics: Vec<_> = posts.iter().map(|post| post.json()["notices"][0]["topic"].clone()).collect();
    assert_eq!(topics, ["opened", "escalated", "approved"]);
    for post in posts {
        let signed =
            format!("{}.{}.{}", post.header("webhook-id"), post.header("webhook-timestamp"), post.body);
        let mac = Hmac::<sha2::Sha256>::new_from_slice(&[0; 24]).unwrap().chain_update(signed).finalize();
        assert_eq!(post.header("webhook-signature"), format!("v1,{}", STANDARD.encode(mac.into_bytes())));
    }
}

#[test]
fn a_batch_is_one_message_for_each_reader_and_resuming_adds_none() {
    let office = Office::new("chat: true", |it| {
        it.section(Platform::Slack) + "roles.officer = 'C0TEAM'\n" + &it.webhook()
    });
    office
        .desk
        .write("rows.csv", (1..=120).fold("amount\n".to_owned(), |rows, row| format!("{rows}{row}\n")));
    for command in [&["batch", "pay", "rows.csv"][..], &["resume"], &["resume"]] {
        office.call(command).succeeded();
    }
    let [team, ben, first, second] = office.platforms.take().try_into().unwrap();
    assert_eq!([text(&team.json()["channel"]), text(&ben.json()["channel"])], ["C0TEAM", "U0BEN"]);
    assert!(ben.body.contains("120 notices"));
    assert_eq!([first, second].map(|post| post.json()["notices"].as_array().unwrap().len()), [100, 20]);
}

#[test]
fn an_outage_fails_no_run_and_loses_no_notice() {
    let office = Office::new("", |it| it.section(Platform::Slack));
    office.platforms.reply(503, json!({}));
    office.platforms.reply(200, json!({"ok": false, "error": "internal_error"}));
    let (kept, closed) = (office.pay("1"), office.pay("2"));
    office.call(&["stop", text(&closed["run"])]).succeeded();
    assert_eq!(office.call(&["notices", "send", "--now"]).code, Some(1));
    assert_eq!(office.call(&["notices", "send", "--now"]).done()["waiting"], 0);
    assert_eq!(office.results(), ["delayed", "delayed", "sent"]);
    assert!(office.platforms.take().iter().all(|seen| seen.body.contains(text(&kept["run"]))));
}

#[test]
fn wecoms_token_is_kept_until_it_ends_and_an_unreached_reader_is_no_success() {
    let office = Office::new("", |it| it.section(Platform::Wecom) + "roles.officer = 'desk'\n");
    office.platforms.reply(200, json!({"errcode": 42001}));
    office.platforms.reply(200, json!({"errcode": 0, "invaliduser": "ben.li"}));
    office.pay("1");
    let tokens: Vec<_> = office.platforms.take().iter().map(|seen| seen.url.contains("gettoken")).collect();
    assert_eq!(tokens, [true, false, true, false, false]);
    assert_eq!(office.results(), ["undeliverable", "sent"]);
}

#[test]
fn a_channel_that_would_send_in_clear_is_refused() {
    let office =
        Office::new("", |_| "[notify.webhook]\nurl = 'http://example.invalid'\nsecret_variable = 'S'".into());
    office.desk.call(&["runs"]).refused("line 2: a URL must begin with https://");
    office.desk.write(
        "home/config.toml",
        "[notify.email]\nhost = 'example.invalid'\nsecurity = 'none'\nfrom = 'a@example.invalid'",
    );
    office.desk.call(&["runs"]).refused("only for a relay on this machine");
}
