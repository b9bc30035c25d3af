//! Budgets from an ERP, and orders to it. A server on loopback stands in for it.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tiny_http::{Response, Server};

use super::{BOSS, arguments, budget, gate, office, stocked, with_boss};
use crate::desk::{Desk, check, text};
use crate::staff::passphrase;
use crate::stand_in::StandIn;

#[derive(Default)]
struct Books {
    is_down: bool,
    /// It takes an order, and then does not answer.
    hangs: bool,
    budget_calls: usize,
    /// The idempotency key and body of each order received.
    orders: Vec<(String, Json)>,
}

fn connect(desk: &Desk, effect: &str) -> Arc<Mutex<Books>> {
    let (server, books) = (Server::http("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Books::default())));
    let tools = format!("tools.budget = {{ effect = 'read' }}\ntools.order = {{ effect = '{effect}' }}");
    desk.write(
        "erp.toml",
        format!("[connections.erp]\nkind = 'http'\nurl = 'http://{}'\n{tools}\n", server.server_addr()),
    );
    desk.call(&["runs"]).succeeded();
    std::fs::rename(desk.path("erp.toml"), desk.path("home/config.toml")).unwrap();
    let shared = books.clone();
    thread::spawn(move || {
        let mut unanswered = Vec::new();
        for mut request in server.incoming_requests() {
            let (mut books, body) =
                (shared.lock().unwrap(), serde_json::from_reader(request.as_reader()).unwrap());
            let key = request.headers().iter().find(|header| header.field.equiv("Idempotency-Key"));
            let reply = if let Some(key) = key {
                books.orders.push((key.value.to_string(), body));
                json!({"order": "PO-77"})
            } else {
                books.budget_calls += 1;
                json!({"currency": "USD", "budget": 1000, "spent": 700})
            };
            if books.hangs {
                unanswered.push(request);
            } else {
                let status = if books.is_down { 503 } else { 200 };
                let _ = request.respond(Response::from_string(reply.to_string()).with_status_code(status));
            }
        }
    });
    books
}

/// Approves, and kills the process once the ERP has the order.
fn approve_and_die(desk: &Desk, books: &Mutex<Books>, run: &Json) {
    books.lock().unwrap().hangs = true;
    let mut command = desk.command(&["decide", gate(run), "approve", "--as", BOSS]);
    let mut child = command.env("COUNTERSIGN_PASSPHRASE", passphrase(BOSS)).spawn().unwrap();
    while books.lock().unwrap().orders.is_empty() {
        assert!(child.try_wait().unwrap().is_none(), "it ended with no order");
        thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    books.lock().unwrap().hangs = false;
}

#[test]
fn the_erp_gives_the_budget_and_gets_one_order_however_often_it_is_approved() {
    let desk = with_boss(office());
    let books = connect(&desk, "idempotent_write");
    let run = desk.request(&["id=PR-1"]);
    assert_eq!((budget(&run), budget(&desk.request(&["amount=100.01"]))), ("within", "over"));

    let approved = desk.approve(BOSS, &run).done();
    assert_eq!(approved["outputs"]["order"]["number"], "PO-77");
    assert_eq!(desk.approve(BOSS, &run).code, Some(2));
    let orders = books.lock().unwrap().orders.clone();
    assert_eq!(
        (orders.len(), &orders[0].1["reference"], &orders[0].1["amount"]),
        (1, &json!("PR-1"), &json!(200))
    );
    desk.assert_sound(&approved);
}

#[test]
fn a_request_that_has_become_an_order_cannot_be_corrected_into_a_second() {
    let desk = with_boss(office());
    let books = connect(&desk, "idempotent_write");
    let run = desk.request(&[]);
    let correct = |amount| desk.call(&["correct", text(&run["run"]), "amount", amount, "--reason", "Typo"]);
    correct("210").succeeded();
    let ordered = desk.approve_all(desk.show(&run));
    correct("220").refused("has written to another system");
    assert_eq!(books.lock().unwrap().orders.len(), 1);
    desk.assert_sound(&ordered);
}

#[test]
fn a_budget_system_that_is_down_is_retried_then_parked_with_no_model_call() {
    let model = StandIn::answering(|_| json!({}));
    let desk = with_boss(stocked(Desk::with_model(&model)));
    let books = connect(&desk, "idempotent_write");
    books.lock().unwrap().is_down = true;
    let run = desk.json(&[arguments("procurement", &[]), vec!["--model", "anthropic"]].concat());
    assert_eq!(
        (budget(&run), &check(&run, "budget_known")["result"]),
        ("not_checked", &json!("not_checked"))
    );
    assert_eq!((books.lock().unwrap().budget_calls, model.questions().len()), (4, 0));
    desk.approve(BOSS, &run).refused("budget_known");

    books.lock().unwrap().is_down = false;
    let run = desk.json(&["resume", text(&run["run"])]);
    assert_eq!(budget(&run), "within");
    assert_eq!(desk.approve(BOSS, &run).done()["outputs"]["outcome"], "approved");
}

#[test]
fn an_order_whose_process_died_is_sent_again_only_under_its_key() {
    let desk = with_boss(office());
    let books = connect(&desk, "idempotent_write");
    let run = desk.request(&[]);
    approve_and_die(&desk, &books, &run);
    assert_eq!(desk.json(&["resume", text(&run["run"])])["outputs"]["order"]["number"], "PO-77");
    let orders = books.lock().unwrap().orders.clone();
    assert_eq!((orders.len(), &orders[0]), (2, &orders[1]));
}

#[test]
fn an_erp_that_honours_no_key_is_reconciled_by_a_person_and_the_money_stays_held() {
    let desk = with_boss(office());
    let books = connect(&desk, "write");
    let run = desk.request(&[]);
    approve_and_die(&desk, &books, &run);
    let run = desk.json(&["resume", text(&run["run"])]);
    assert!(text(&run["gates"][0]["reason"]).contains("in doubt"));
    desk.json(&["stop", text(&run["run"])]);
    assert_eq!(desk.available("Facilities"), "100");
    assert_eq!(books.lock().unwrap().orders.len(), 1);
}
