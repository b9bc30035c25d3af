//! The examples that WeCom and Slack publish for checking an implementation, and one of our own.

use countersign_core::Timestamp;
use countersign_core::act::Platform;
use countersign_notify::{Notifier, Request, Secrets, Unverified, Verified, WecomCipher};
use serde_json::json;

const OUR_KEY: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG";

fn verify(platform: Platform, request: &Request, now: i64) -> Result<Verified, Unverified> {
    let config = json!({
        "wecom": {
            "corp_id": "wx5823bf96d3bd56c7", "agent_id": 1, "secret_variable": "UNUSED",
            "callback": {"token_variable": "TOKEN", "key_variable": "KEY"},
        },
        "slack": {"token_variable": "UNUSED", "callback": {"secret_variable": "SIGNING"}},
    });
    let secrets = Secrets::new(|name| match name {
        "TOKEN" => Some("QDG6eK".into()),
        "KEY" => Some("jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C".into()),
        "SIGNING" => Some("8f742231b10e8888abcd99yyyzzz85a5".into()),
        _ => None,
    });
    let notifier = Notifier::new(serde_json::from_value(config).unwrap(), &secrets);
    notifier.verify(platform, request, Timestamp::from_second(now).unwrap())
}

#[test]
fn wecoms_published_url_check_is_answered_while_it_is_fresh() {
    let (time, echo) = (
        1_409_659_589,
        "P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ==",
    );
    let request = |nonce: &str, echo: &str| Request {
        method: "GET".into(),
        query: format!(
            "msg_signature=5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3&timestamp={time}&nonce={nonce}&echostr={echo}"
        ),
        ..Request::default()
    };
    for echo in [echo.into(), echo.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D")] {
        let verified = verify(Platform::Wecom, &request("263014780", &echo), time + 300);
        assert!(matches!(verified, Ok(Verified::Other(reply)) if reply.body == "1616140317555161061"));
    }
    assert!(matches!(
        verify(Platform::Wecom, &request("263014780", echo), time + 301),
        Err(Unverified::Stale)
    ));
    assert!(matches!(verify(Platform::Wecom, &request("263014781", echo), time), Err(Unverified::Forged)));
}

#[test]
fn slacks_published_request_is_accepted_while_it_is_fresh() {
    let (time, body) = (
        1_531_420_618,
        "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c",
    );
    let request = |body: &str| Request {
        headers: vec![
            ("X-Slack-Request-Timestamp".into(), time.to_string()),
            (
                "X-Slack-Signature".into(),
                "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503".into(),
            ),
        ],
        body: body.into(),
        ..Request::default()
    };
    assert!(verify(Platform::Slack, &request(body), time).is_ok());
    assert!(matches!(verify(Platform::Slack, &request(body), time - 301), Err(Unverified::Stale)));
    assert!(matches!(
        verify(Platform::Slack, &request(&body.replace("U2C", "U3C")), time),
        Err(Unverified::Forged)
    ));
    assert!(matches!(
        verify(Platform::Slack, &request(&body.repeat(1_000)), time),
        Err(Unverified::TooLarge)
    ));
}

/// The ciphertext is OpenSSL's.
#[test]
fn a_whole_32_bytes_of_padding_are_added_and_removed() {
    let (cipher, encrypted) = (
        WecomCipher::new("token", OUR_KEY, "wwtest").unwrap(),
        "Q3stYC6hdFzMh9T8HCvyDFwx0xTSgMcyjG7aVB/6R2kqpcdefRiqUgpDAP8C6aPhOCdrhYt3H1c1OkKNkojFJw==",
    );
    assert_eq!(cipher.encrypt("批准", *b"0123456789abcdef"), encrypted);
    assert_eq!(cipher.decrypt(encrypted).unwrap(), "批准");
    assert_eq!(WecomCipher::new("token", OUR_KEY, "wwother").unwrap().decrypt(encrypted), None);
}

#[test]
fn every_length_comes_back_and_no_cut_ciphertext_does() {
    let cipher = WecomCipher::new("token", OUR_KEY, "wwtest").unwrap();
    for message in (0..70).map(|length| "x".repeat(length)) {
        let mut encrypted = cipher.encrypt(&message, [7; 16]);
        assert_eq!(cipher.decrypt(&encrypted), Some(message));
        while encrypted.pop().is_some() {
            assert_eq!(cipher.decrypt(&encrypted), None);
        }
    }
}
