//! Metrics and traces, and what they leave out.

use std::sync::{Arc, Mutex};
use std::thread;

use reqwest::Method;
use serde_json::json;

use super::hosting::{JUDGE, claim, judging, terminate};
use super::site::{Site, send};
use crate::desk::text;
use crate::staff::ADMIN;
use crate::stand_in::StandIn;

const SECRET: &str = "Fictional Rail 73519";

/// Its address, and the paths and bodies that it has been sent.
fn collector() -> (String, Arc<Mutex<String>>) {
    let (server, received) =
        (tiny_http::Server::http("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(String::new())));
    let (url, record) = (format!("http://{}", server.server_addr()), received.clone());
    thread::spawn(move || {
        for mut request in server.incoming_requests() {
            let mut body = request.url().as_bytes().to_vec();
            request.as_reader().read_to_end(&mut body).unwrap();
            record.lock().unwrap().push_str(&String::from_utf8_lossy(&body));
            _ = request.respond(tiny_http::Response::empty(200));
        }
    });
    (url, received)
}

#[test]
fn metrics_need_authority_and_hold_nothing_that_a_client_chose() {
    let model = StandIn::answering(|_| json!({"plausible": true}));
    let site = Site::start(judging(&model), JUDGE);
    let ann = site.hire("ann", &["--role", "officer"]);
    let run = claim(&ann, SECRET, 60).ok();
    ann.get(&format!("runs/{}", text(&run["run"]))).ok();
    send(ann.request(Method::from_bytes(b"RAIL").unwrap(), "/Rail"));
    assert_eq!((site.nobody().get("/metrics").status, ann.get("/metrics").status), (401, 403));

    let metrics = site.token(ADMIN, &[]).get("/metrics").text();
    for line in [
        r#"countersign_request_duration_seconds_count{method="GET",route="/api/v1/runs/{run}",status="200"} 1"#,
        r#"countersign_run_duration_seconds_count{pack="judge",outcome="completed"} 1"#,
        r#"countersign_model_call_duration_seconds_count{outcome="done"} 1"#,
        "countersign_runs_accepted_total 1",
        "countersign_runs_queued 0",
        "# EOF",
    ] {
        assert!(metrics.lines().any(|it| it == line), "{line} is not in\n{metrics}");
    }
    assert!(
        ["RAIL", "Rail", "\"ann\"", text(&run["run"])].iter().all(|chosen| !metrics.contains(chosen)),
        "{metrics}"
    );
}

#[cfg(unix)]
#[test]
fn traces_go_only_where_the_configuration_says_and_hold_no_content() {
    let model = StandIn::answering(|_| json!({"plausible": true}));
    let ((configured, traces), (ambient, strays)) = (collector(), collector());
    for section in [String::new(), format!("[server.traces]\nurl = '{configured}'")] {
        let mut desk = judging(&model);
        let variables = ["OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"];
        desk.variables.extend(variables.map(|name| (name, ambient.clone())));
        let mut site = Site::start(desk, &format!("{JUDGE}{section}"));
        let ann = site.hire("annabel", &["--role", "officer"]);
        let run = claim(&ann, SECRET, 60).ok();
        ann.get(&format!("runs/{}/why?path=Rail", text(&run["run"])));
        terminate(&site);
        assert!(site.server.wait().unwrap().success());

        let traces = traces.lock().unwrap();
        let expected = [
            "/v1/traces",
            "POST /api/v1/runs",
            text(&run["run"]),
            "model_call",
            "review",
            "gen_ai.usage.input_tokens",
        ];
        assert!(expected.iter().all(|it| traces.contains(it) != section.is_empty()), "{traces}");
        assert!(["Rail", "73519", "annabel", "plausible"].iter().all(|it| !traces.contains(it)), "{traces}");
    }
    assert_eq!(*strays.lock().unwrap(), "");
}

#[test]
fn a_collector_with_no_address_is_refused() {
    let desk = crate::desk::Desk::new();
    desk.write("home/config.toml", "[server.traces]\nurl = ''");
    desk.call(&["serve", "--listen", "127.0.0.1:0"]).refused("`url` must be an address");
}
