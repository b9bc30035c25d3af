//! How the server is reached: host names, headers, TLS and proxies.

use std::fs;

use reqwest::Certificate;
use serde_json::json;

use super::site::{Client, PAY, Site, http};
use crate::desk::{Desk, text};
use crate::staff::{passphrase, payments};

#[test]
fn on_loopback_it_answers_only_to_its_own_names() {
    let site = Site::start(Desk::new(), "");
    for host in ["rebound.example", "localhost.rebound.example:8750", "127.0.0.1.example"] {
        for path in ["/", "/healthz", "login"] {
            site.nobody().with("host", host).get(path).refused(421, "wrong_host");
        }
    }
    ["LOCALHOST:1", "[::1]:1"]
        .iter()
        .for_each(|host| _ = site.nobody().with("host", host).get("/healthz").ok());
}

#[test]
fn only_the_consoles_own_files_can_run_scripts() {
    let desk = payments("", &[]);
    let pack = fs::read_to_string(desk.path("pay/pack.yaml")).unwrap();
    desk.write("pay/pack.yaml", pack + "reports: [reports/form.html]\n");
    desk.write("pay/reports/form.html", "<script>alert(1)</script>");
    let site = Site::start(desk, PAY);
    let ben = site.hire("ben", &["--role", "officer"]);
    let report = format!("runs/{0}/reports/form-{0}.html", text(&ben.pay("5").ok()["run"]));

    let console = site.nobody().get("/");
    let policy = console.header("content-security-policy");
    assert!(
        policy.contains("script-src 'self';")
            && policy.contains("frame-ancestors 'none'")
            && !policy.contains("unsafe")
    );
    assert!(ben.get(&report).text().contains("<script>"));
    for reply in [ben.get(&report), ben.get("runs"), ben.get("/nothing"), site.nobody().get("runs")] {
        let policy = reply.header("content-security-policy");
        assert!(policy.starts_with("sandbox") && !policy.contains("script"), "{policy}");
        assert_eq!(
            (reply.header("x-content-type-options"), reply.header("cache-control")),
            ("nosniff", "no-store")
        );
    }
}

#[test]
fn with_a_certificate_it_speaks_tls_and_its_cookie_is_secure() {
    let (desk, made) =
        (payments("", &["ben"]), rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    desk.write("home/site.pem", made.cert.pem());
    desk.write("home/site.key", made.signing_key.serialize_pem());
    let site = Site::start(desk, "[server.tls]\ncertificate = 'site.pem'\nkey = 'site.key'\n");
    let client =
        Client::new(&site.url, http().tls_certs_only([Certificate::from_der(made.cert.der()).unwrap()]));

    let opened = client.post("session", json!({"name": "ben", "passphrase": passphrase("ben")}));
    let cookie = opened.header("set-cookie");
    assert!(site.url.starts_with("https:") && cookie.starts_with("__Host-") && cookie.contains("; Secure"));
    assert!(
        client.in_session(&opened).get("session").header("strict-transport-security").starts_with("max-age=")
    );
}

#[test]
fn behind_a_proxy_links_and_cookies_follow_the_public_address() {
    let site = Site::start(Desk::new(), "[server]\nurl = 'https://sign.example/'\nbehind_proxy = true\n");
    assert!(site.log().contains("https://sign.example/#/setup?token="));
    site.desk.register("ben", &[]);
    let login = json!({"name": "ben", "passphrase": passphrase("ben")});
    let browser = site.nobody().with("origin", "https://sign.example");
    for proxy in [browser.with("host", "sign.example"), browser] {
        assert!(proxy.post("session", login.clone()).header("set-cookie").contains("; Secure"));
    }
}

#[test]
fn an_unsafe_or_broken_configuration_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("home/junk.pem", "not a certificate");
    let sso = "[server.sso]\nissuer = 'http://127.0.0.1:1'\nclient_id = 'c'\nsecret_variable = 'SSO_SECRET'\ngroups = {}";
    for (config, cause) in [
        ("[server]\nurl = 'http://sign.example'", "line 2: give an https address"),
        ("[server]\nurl = 'https://example.com/sign'", "no path"),
        ("[server]\nbehind_proxy = true", "give `url`"),
        ("[server.sessions]\nidle = '0m'", "give minutes or hours"),
        ("[server.tls]\ncertificate = 'junk.pem'\nkey = 'junk.pem'", "not a certificate and its key"),
        ("[server.tls]\ncertificate = 'absent.pem'\nkey = 'junk.pem'", "absent.pem"),
        (sso, "SSO_SECRET is not set"),
    ] {
        desk.write("home/config.toml", config);
        desk.call(&["serve", "--listen", "127.0.0.1:0"]).refused(cause);
    }
}
