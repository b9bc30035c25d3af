//! Shadow rounds, on a small pack that reserves, asks a person and writes. A server on loopback takes what is sent.

mod effects;
mod hosted;
mod models;
mod rounds;
mod shipped;
mod workbooks;

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value as Json, json};
use tiny_http::{Response, Server};

use crate::desk::{Desk, Ended, text};

const ORDERS: &str = include_str!("orders.yaml");
const CASE: &str = "today: 2026-03-31\ninputs: {amount: 10}\nexpect: {outputs: {lane: fast}}\n";
const MANAGERS: [&str; 2] = ["mia", "max"];
/// An order between 100 and 150 changes its lane.
const RAISED: (&str, &str) = ("limit: 100,", "limit: 150,");

/// A home in which `orders` is live.
struct Shop {
    desk: Desk,
    outside: Outside,
}

/// Stands in for the ERP, at `/erp`, and for the channel of notices, at `/hook`.
struct Outside {
    server: Arc<Server>,
    paths: Arc<Mutex<Vec<String>>>,
}

impl Shop {
    fn new() -> Self {
        Self::at(Desk::new())
    }

    fn at(mut desk: Desk) -> Self {
        desk.variables.push(("HOOK_SECRET", format!("whsec_{}", "A".repeat(32))));
        MANAGERS.iter().for_each(|name| desk.register(name, &["--role", "manager"]));
        let shop = Self { desk, outside: Outside::answering(200) };
        shop.configure("");
        shop.desk.write("orders/sort.md", "Say what is being bought.");
        shop.desk.write("orders/cases/small.yaml", CASE);
        shop.desk.write("orders/pack.yaml", ORDERS);
        shop.desk.release_first("orders");
        shop
    }

    fn configure(&self, more: &str) {
        self.desk.write("home/config.toml", self.outside.config() + more);
    }

    /// Proposes the first version with these replacements.
    fn propose(&self, edits: &[(&str, &str)]) {
        let edited = edits.iter().fold(ORDERS.to_owned(), |pack, (old, new)| {
            assert!(pack.contains(old), "the pack does not hold `{old}`");
            pack.replace(old, new)
        });
        self.desk.write("orders/pack.yaml", edited);
        propose(&self.desk, "./orders", MANAGERS[0]);
    }

    fn promote(&self, name: &str) -> Ended {
        promote(&self.desk, "orders", name)
    }

    fn order(&self, amount: &str) -> Json {
        self.order_with(amount, &[])
    }

    fn order_with(&self, amount: &str, options: &[&str]) -> Json {
        self.desk.json(&[&["run", "orders", "--set", &format!("amount={amount}")], options].concat())
    }

    fn beside_live(&self, options: &[&str]) -> Json {
        self.desk.json(&[&["release", "shadow", "orders"], options].concat())["beside_live"].take()
    }

    /// Its one round.
    fn round(&self, run: &Json) -> Json {
        self.desk.json(&["release", "shadow", "orders", id(run)])
    }
}

impl Outside {
    fn answering(status: u16) -> Self {
        let outside = Self { server: Arc::new(Server::http("127.0.0.1:0").unwrap()), paths: Arc::default() };
        let (server, paths) = (outside.server.clone(), outside.paths.clone());
        thread::spawn(move || {
            for request in server.incoming_requests() {
                paths.lock().unwrap().push(request.url().to_owned());
                let body = json!({"order": "PO-7", "count": 4}).to_string();
                _ = request.respond(Response::from_string(body).with_status_code(status));
            }
        });
        outside
    }

    fn config(&self) -> String {
        let url = format!("http://{}", self.server.server_addr());
        format!(
            "[connections.erp]\nkind = 'http'\nurl = '{url}/erp'\ntools.stock = {{effect = 'read'}}\n\
             [notify.webhook]\nurl = '{url}/hook'\nsecret_variable = 'HOOK_SECRET'\n"
        )
    }

    /// The paths that were called since the last look.
    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.paths.lock().unwrap())
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// A proposal stands whether or not its gates hold yet.
#[track_caller]
fn propose(desk: &Desk, folder: &str, by: &str) {
    let ended = desk.by(by, &["release", "propose", folder, "--reason", "To try"]);
    assert!(matches!(ended.code, Some(0 | 1)) && !ended.stdout.is_empty(), "{}", ended.stderr);
}

fn promote(desk: &Desk, pack: &str, by: &str) -> Ended {
    let status = desk.json(&["release", "status", pack]);
    desk.by(by, &["release", "promote", pack, "--evidence", text(&status["candidate"]["evidence"])])
}

/// The round against a workbook with this content. Only a clean one exits with 0.
#[track_caller]
fn against(desk: &Desk, run: &Json, name: &str, content: impl AsRef<[u8]>) -> Json {
    desk.write(name, content);
    let ended = desk.call(&["release", "shadow", text(&run["pack"]), id(run), "--workbook", name, "--json"]);
    assert!(!ended.stdout.is_empty(), "{}", ended.stderr);
    let round: Json = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(ended.code, Some(i32::from(round["verdict"] != "clean")));
    round
}

fn id(run: &Json) -> &str {
    text(&run["run"])
}

fn verdicts(tally: &Json) -> Vec<&str> {
    tally["rounds"].as_array().unwrap().iter().map(|round| text(&round["verdict"])).collect()
}

/// Each cell that does not agree, as `key result`.
fn faults(round: &Json) -> Vec<String> {
    let cells = round["cells"].as_array().unwrap().iter();
    cells.map(|cell| format!("{} {}", text(&cell["key"]), text(&cell["result"]))).collect()
}
