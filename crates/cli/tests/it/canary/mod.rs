//! Canaries, on a small pack that has an agent, a read and a write. Servers on loopback stand in for all three.

mod agents;
mod orders;
mod regression;
mod shares;
mod tools;

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value as Json, json};
use tiny_http::{Response, Server};

use crate::desk::{Desk, Ended, text};
use crate::staff::ADMIN;
use crate::stand_in::{Question, StandIn};

const PACK: &str = "\
name: buy
version: '1'
roles: [manager, buyer]
release: {signed_by: [manager]}
params: {limit: 100, kit: [axle, cog, pin]}
inputs: {part: text, wanted: {type: boolean, optional: true}}
tools:
  price: {connection: shop, version: 'p1', description: Prices a part, parameters: {part: text}, returns: number}
  order: {connection: shop, version: 'o1', description: Orders a part, parameters: {part: text}, returns: text}
steps:
  quote: {tool: price, with: {part: inputs.part}, retries: 0}
  kit:
    when: inputs.part = 'kit'
    for_each: {in: params.kit, key: item, ordered: true}
    tool: price
    with: {part: item}
    retries: 0
  policy: {rules: policy.yaml, with: {price: quote}}
  review:
    agent: {prompt: review.md, answer: {risk: {one_of: [low, high]}}, tools: [price, order]}
    with: {part: inputs.part}
    retries: 0
  approval:
    when: COALESCE(inputs.wanted, false)
    gate: {kind: decide, role: manager, reason: Order it, standing: true}
    with: {part: inputs.part}
  placed: {tool: order, with: {part: inputs.part}, approved_by: approval, retries: 0}
outputs: {price: quote, dear: policy.dear, risk: review.risk, order: placed, kit: kit}
";
const POLICY: &str = "version: '1'\nformulas:\n  dear: price > params.limit\n";
const PROMPT: &str = "Judge the risk.";
const CASE: &str =
    "today: 2026-03-31\ninputs: {part: bolt}\ntools: {price: 7}\nexpect: {outputs: {dear: false}}\n";

/// One text of the pack's files, and what replaces it.
type Edit = (&'static str, &'static str);

const NEW_PROMPT: Edit = (PROMPT, "Judge the risk afresh.");
const NEW_PRICE: Edit = ("'p1'", "'p2'");
const NEW_ORDER: Edit = ("'o1'", "'o2'");

/// A home in which `buy` is live, `ben` and `cy` are managers, and `dee` is a buyer.
struct Shop {
    desk: Desk,
    model: StandIn,
    /// The tool version of each call received.
    calls: Arc<Mutex<Vec<String>>>,
}

impl Shop {
    fn open() -> Self {
        Self::with(|_| risk("low"), |_| 200)
    }

    /// `status` is what the shop answers to a version of a tool.
    fn with(answer: impl Fn(&Question) -> Json + Send + 'static, status: fn(&str) -> u16) -> Self {
        let model = StandIn::answering(answer);
        let (server, desk) = (Server::http("127.0.0.1:0").unwrap(), Desk::with_model(&model));
        let shop = Self { desk, model, calls: Arc::default() };
        for (name, role) in [("ben", "manager"), ("cy", "manager"), ("dee", "buyer")] {
            shop.desk.register(name, &["--role", role]);
        }
        let connection = |name| {
            let address = server.server_addr();
            format!(
                "[connections.{name}]\nkind = 'http'\nurl = 'http://{address}'\ntools.price.effect = 'read'\n"
            )
        };
        shop.desk.write("home/config.toml", connection("shop") + &connection("next"));
        let calls = shop.calls.clone();
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let version = request.headers().iter().find(|header| header.field.equiv("Tool-Version"));
                let version = version.unwrap().value.to_string();
                let reply = match version.as_str() {
                    "p1" => json!(7),
                    "p2" => json!(8),
                    order => json!(format!("by {order}")),
                };
                let response = Response::from_string(reply.to_string()).with_status_code(status(&version));
                calls.lock().unwrap().push(version);
                request.respond(response).unwrap();
            }
        });
        shop.draft("live", &[]);
        shop.promote("live", [ADMIN, "ben"]);
        shop
    }

    fn draft(&self, folder: &str, edits: &[Edit]) {
        let files =
            [("pack.yaml", PACK), ("policy.yaml", POLICY), ("review.md", PROMPT), ("cases/bolt.yaml", CASE)];
        for (from, _) in edits {
            assert!(files.iter().any(|(_, content)| content.contains(from)), "nothing has `{from}`");
        }
        for (name, content) in files {
            let edited = edits.iter().fold(content.to_owned(), |text, (from, to)| text.replace(from, to));
            self.desk.write(&format!("{folder}/{name}"), edited);
        }
    }

    fn promote(&self, folder: &str, signers: [&str; 2]) {
        let proposed = self.desk.by("ben", &["release", "propose", &format!("./{folder}")]).done();
        let evidence = text(&proposed["status"]["candidate"]["evidence"]);
        for name in signers {
            self.desk.by(name, &["release", "promote", "buy", "--evidence", evidence]).done();
        }
    }

    fn order(&self, name: &str, arguments: &[&str]) -> Ended {
        self.desk.by(name, &[&["release", "canary"], arguments].concat())
    }

    /// Both managers order it.
    fn start(&self, arguments: &[&str]) {
        for (name, outcome) in [("ben", "proposed"), ("cy", "done")] {
            assert_eq!(self.order(name, &[&["start"], arguments].concat()).done()["outcome"], outcome);
        }
    }

    /// Gives every run these edits.
    fn try_out(&self, edits: &[Edit]) {
        self.draft("next", edits);
        self.start(&["next", "--percent", "100"]);
    }

    fn status(&self) -> Json {
        self.desk.json(&["release", "canary", "status", "buy"])
    }

    fn run(&self, options: &[&str]) -> Json {
        self.desk.json(&[&["run", "buy", "--set", "part=bolt"], options].concat())
    }

    fn calls(&self, start: &str) -> Vec<String> {
        self.calls.lock().unwrap().iter().filter(|version| version.starts_with(start)).cloned().collect()
    }

    /// The kinds of the run's events.
    fn log(&self, run: &Json) -> Vec<String> {
        let rows = self.desk.call(&["log", text(&run["run"])]).succeeded().stdout;
        rows.lines().map(|row| row.split_whitespace().nth(3).unwrap().into()).collect()
    }

    /// The run decides the same again, and its bundle verifies where there is no home.
    fn assert_proved(&self, run: &Json) {
        self.desk.call(&["replay", text(&run["run"])]).succeeded();
        self.desk.json(&["export", text(&run["run"]), "-o", "run.zip"]);
        let auditor = Desk::new();
        auditor.write("run.zip", std::fs::read(self.desk.path("run.zip")).unwrap());
        let verdict = auditor.json(&["verify", "run.zip"]);
        assert_eq!([&verdict["verified"], &verdict["released"]], [true, true], "{verdict}");
    }
}

fn risk(label: &str) -> Json {
    json!({"risk": label})
}

fn has_new_prompt(question: &Question) -> bool {
    question.body()["system"].to_string().contains("afresh")
}

fn fall_backs(run: &Json) -> Vec<&str> {
    run["canary"]["fall_backs"].as_array().unwrap().iter().map(|it| text(&it["step"])).collect()
}

fn cause(run: &Json) -> &str {
    text(&run["canary"]["fall_backs"][0]["cause"])
}
