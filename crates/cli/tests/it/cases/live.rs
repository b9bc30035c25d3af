//! Cases against models and connections on loopback, and the recordings that are made of them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value as Json, json};
use tiny_http::{Response, Server};

use super::{assert_unjudged, claims, misses, unmet};
use crate::desk::{Desk, text};
use crate::stand_in::StandIn;

const TAXI: &str = "inputs: {amount: 40, purpose: A taxi}\nexpect: {outputs: {category: travel, lane: fast}}";

fn answer(category: &str) -> Json {
    json!({"category": category, "comment": "It is plain."})
}

fn with_taxi(model: &StandIn, more: &str) -> Desk {
    let desk = claims(Desk::with_model(model), more);
    desk.write_case("taxi", TAXI);
    desk
}

#[test]
fn a_recording_answers_for_the_model_until_the_prompt_changes() {
    let model = StandIn::answering(|_| answer("travel"));
    let desk = with_taxi(&model, "");
    assert_eq!(misses(&desk.tested(&["claims"])), [("category", "omission")]);
    desk.assert_passes(&["claims", "--model", "anthropic"]);
    assert!(!desk.path("claims/cases/taxi.replies.json").exists());

    let recorded = desk.assert_passes(&["claims", "--model", "anthropic", "--record"]);
    assert_eq!((&recorded["cost"]["model_calls"], &recorded["cost"]["tokens"]), (&json!(1), &json!(1100)));
    assert_eq!(desk.assert_passes(&["claims"])["cost"], json!({"usd": "0", "model_calls": 0, "tokens": 0}));
    // A rule is nothing that the model sees.
    desk.replace_in("claims/policy.yaml", "0.1", "0.2");
    desk.assert_passes(&["claims"]);

    desk.write("claims/review.md", "Name the kind of claim.");
    desk.replace_in("claims/pack.yaml", "roles:", "tests: {min_accuracy: 0, max_omissions: 9}\nroles:");
    assert_unjudged(
        &desk.tested(&["claims"]),
        "stale",
        "`review` asks the model something that is not in the recording",
    );
    assert_eq!(model.questions().len(), 2);
}

#[test]
fn repeating_names_the_fields_that_vary_and_scores_the_worst_round() {
    let asked = AtomicUsize::new(0);
    let model = StandIn::answering(move |_| {
        let turn = asked.fetch_add(1, Ordering::Relaxed);
        json!({"category": if turn % 3 == 1 { "meals" } else { "travel" }, "comment": "So. ".repeat(turn + 1)})
    });
    let desk = with_taxi(&model, "tests: {min_accuracy: 0.5}");
    let tested = desk.tested(&["claims", "--model", "anthropic", "--repeat", "6"]);
    assert_eq!(model.questions().len(), 6);
    let values = json!([{"value": "travel", "rounds": 4}, {"value": "meals", "rounds": 2}]);
    assert_eq!(tested["unstable"], json!([{"case": "taxi", "path": "category", "values": values}]));
    assert_eq!(tested["cases"][0]["misses"][0]["rounds"], 2);
    assert_eq!(unmet(&tested), ["stability"]);

    // Ten of twelve were met, but one of two in the worst round.
    desk.replace_in("claims/pack.yaml", "min_accuracy: 0.5", "min_accuracy: 0.6, min_stability: 0.5");
    assert_eq!(unmet(&desk.tested(&["claims", "--model", "anthropic", "--repeat", "6"])), ["accuracy"]);
}

#[test]
fn two_models_are_compared_on_accuracy_and_cost() {
    let model =
        StandIn::answering(|asked| answer(if asked.body()["model"] == "large" { "travel" } else { "meals" }));
    let desk = with_taxi(&model, "");
    let profile = |(name, price)| {
        format!(
            "[models.{name}]\nprovider = 'anthropic'\nmodel = '{name}'\n[prices.{name}]\ninput = {price}\noutput = {price}\n"
        )
    };
    desk.write("models.toml", [("small", 1), ("large", 10)].map(profile).concat());
    let arguments = ["test", "claims", "--config", "models.toml", "--model", "small", "--model", "large"];
    let ended = desk.call(&[&arguments[..], &["--json"]].concat());
    let results: Vec<Json> = ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let seen: Vec<_> = results
        .iter()
        .map(|it| (text(&it["model"]), it["passed"] == true, text(&it["cost"]["usd"])))
        .collect();
    assert_eq!(seen, [("small", false, "0.0011"), ("large", true, "0.011")], "{}", ended.stderr);
    assert_eq!(ended.code, Some(1));

    let shown = desk.call(&arguments).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(shown.contains("field accuracy 50% 100%") && shown.contains("cost $0.0011 $0.011"), "{shown}");
}

#[test]
fn the_budget_covers_all_the_rounds_and_a_case_that_it_cuts_short_does_not_pass() {
    let model = StandIn::answering(|_| answer("travel"));
    let desk = with_taxi(&model, "");
    let tested = desk.tested(&["claims", "--model", "anthropic", "--repeat", "100", "--budget", "0.25"]);
    assert_unjudged(&tested, "broken", "`review` is held back");
    assert!((1..100).contains(&model.questions().len()), "{tested}");
    assert!(text(&tested["cost"]["usd"]).parse::<countersign::Decimal>().unwrap() <= "0.25".parse().unwrap());
}

#[test]
fn a_refused_key_is_no_verdict_on_the_model_and_spoils_no_recording() {
    let model = StandIn::answering(|_| answer("travel"));
    let desk = with_taxi(&model, "tests: {min_accuracy: 0, max_omissions: 9}");
    desk.assert_passes(&["claims", "--model", "anthropic", "--record"]);
    let recording = desk.text_of("claims/cases/taxi.replies.json");

    let (url, _) = listen(401, "{}");
    desk.write("models.toml", format!("[models.shut]\nprovider = 'anthropic'\nbase_url = '{url}'\n"));
    let tested = desk.tested(&["claims", "--config", "models.toml", "--model", "shut", "--record"]);
    assert_unjudged(&tested, "broken", "`review` got no reply");
    assert_eq!(desk.text_of("claims/cases/taxi.replies.json"), recording);
}

#[test]
fn options_that_could_show_nothing_are_refused() {
    let model = StandIn::answering(|_| answer("travel"));
    let desk = with_taxi(&model, "");
    desk.call(&["test", "claims", "--repeat", "6"]).refused("needs --model");
    desk.call(&["test", "claims", "--record"]).refused("needs --model");
    desk.call(&["test", "claims", "--record", "--model", "anthropic", "--repeat", "2"]).refused("one round");
    desk.call(&["test", "claims", "--record", "--model", "anthropic", "--model", "bedrock"])
        .refused("one model");
    desk.call(&["test", "screening", "--record", "--model", "anthropic"]).refused("cases of its own");
    desk.call(&["test", "claims", "--model", "anthropic", "--model", "antropic"])
        .refused("no model `antropic`");
    assert!(model.questions().is_empty());
}

#[test]
fn a_pass_that_asked_the_model_nothing_says_so() {
    let model = StandIn::answering(|_| answer("travel"));
    let desk = with_taxi(&model, "");
    desk.write_case("plain", "inputs: {amount: 40}\nexpect: {outputs: {lane: fast}}");
    for (case, is_warned) in [("plain", true), ("taxi", false)] {
        let ended = desk.call(&["test", "claims", "--model", "anthropic", "--case", case]);
        assert_eq!(ended.stderr.contains("no case asked `anthropic`"), is_warned, "{}", ended.stderr);
    }
}

/// Gives its address, and the paths that it has been asked for.
fn listen(status: u16, body: &'static str) -> (String, Arc<Mutex<Vec<String>>>) {
    let (server, paths) = (Server::http("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (url, seen) = (format!("http://{}", server.server_addr()), paths.clone());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            seen.lock().unwrap().push(request.url().to_owned());
            let _ = request.respond(Response::from_string(body).with_status_code(status));
        }
    });
    (url, paths)
}

pub(super) const PAYING: &str = r#"name: claims
version: "1"
roles: [manager]
inputs: {amount: number}
tools:
  bank.rate: {connection: bank, name: rate, version: "1", description: A rate, parameters: {amount: number}, returns: {record: {rate: number}}}
  bank.pay: {connection: bank, name: pay, version: "1", description: Pays, parameters: {amount: number}, returns: {record: {id: text}}}
steps:
  quote: {tool: bank.rate, with: {amount: inputs.amount}}
  sign_off: {gate: {kind: sign, role: manager, reason: Pay}, with: {amount: inputs.amount * quote.rate}}
  paying: {tool: bank.pay, with: {amount: inputs.amount * quote.rate}, approved_by: sign_off}
outputs: {due: inputs.amount * quote.rate, payment: paying.id}
"#;

#[test]
fn a_connection_is_read_only_when_asked_and_never_written_to() {
    let (mut desk, (url, paths)) = (Desk::new(), listen(200, r#"{"rate": 2}"#));
    desk.write(
        "bank.toml",
        format!("[connections.bank]\nkind = 'http'\nurl = '{url}'\ntools.rate = {{ effect = 'read' }}\n"),
    );
    desk.variables.push(("COUNTERSIGN_CONFIG", "bank.toml".into()));
    desk.write("claims/pack.yaml", PAYING);
    desk.write_case(
        "one",
        "inputs: {amount: 5}\npeople: [{approve: sign_off}]\nexpect: {outputs: {due: 10}}",
    );
    assert_unjudged(&desk.tested(&["claims"]), "stale", "needs a reply of `bank.rate`");
    assert!(paths.lock().unwrap().is_empty());
    assert_unjudged(&desk.tested(&["claims", "--connect"]), "stale", "writes through `bank.pay`");

    desk.replace_in(
        "claims/cases/one.yaml",
        "expect: {outputs: {",
        "tools: {bank.pay: {id: P-1}}\nexpect: {outputs: {payment: P-1, ",
    );
    desk.assert_passes(&["claims", "--connect", "--record"]);
    desk.variables.clear();
    desk.assert_passes(&["claims"]);
    desk.replace_in("claims/cases/one.yaml", "amount: 5", "amount: 6");
    assert_unjudged(&desk.tested(&["claims"]), "stale", "needs a reply of `bank.rate`");
    assert_eq!(*paths.lock().unwrap(), ["/rate", "/rate"]);
}
