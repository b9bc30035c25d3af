//! What a client may not put into a run.

use serde_json::json;

use super::site::{Client, PAY, Reply, Site};
use crate::desk::{Desk, text};
use crate::staff::{payments, waits_at};

const BUDGETS: &[u8] = b"cost_centre,currency,budget,spent\nLab,USD,100,0\n";
const PURCHASE: [&str; 7] = [
    "id=1",
    "date=2026-03-02",
    "requester=ann",
    "cost_centre=Lab",
    "supplier=Fictional Supplies",
    "category=paper",
    "currency=USD",
];

fn purchase(client: &Client, more: &str, files: &[(&str, &str, &[u8])]) -> Reply {
    let settings = PURCHASE.into_iter().chain([more]).map(|setting| ("set", setting));
    client.upload(
        "runs?wait=60",
        &[("pack", "procurement")].into_iter().chain(settings).collect::<Vec<_>>(),
        files,
    )
}

#[test]
fn a_batch_has_no_column_for_what_the_operator_provides() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "requester"]);
    let table = b"supplier,amount,lists_date\nFictional Supplies,50,2026-03-02\n".as_slice();
    let reply = ann.upload("batches", &[("pack", "procurement")], &[("table", "rows.csv", table)]);
    assert!(reply.refused(422, "invalid").contains("`lists_date`"));
    assert!(ann.listed("runs").is_empty());
}

#[test]
fn reference_tables_come_from_the_operator_alone() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "requester"]);
    site.desk.write("home/data/procurement/budgets.csv", BUDGETS);
    assert_eq!(purchase(&ann, "amount=101", &[]).ok()["outputs"]["budget"]["status"], "over");

    for input in ["file:budgets", "file:suppliers", "file:template", "file:prime_rates"] {
        let detail = purchase(&ann, "amount=101", &[(input, "mine.csv", BUDGETS)]).refused(403, "forbidden");
        assert!(detail.contains("reference tables"), "{detail}");
    }
    purchase(&ann, "lists_date=2026-03-02", &[]).refused(403, "forbidden");
    let run = purchase(&ann, "amount=1", &[]).ok();
    let backdating = json!({"path": "inputs.lists_date", "value": "2026-03-02", "reason": "it looks new"});
    ann.post(&format!("runs/{}/corrections", text(&run["run"])), backdating).refused(403, "forbidden");

    let inputs = ann.get("packs/procurement").ok()["inputs"].clone();
    let budgets = inputs.as_array().unwrap().iter().find(|input| input["name"] == "budgets").unwrap();
    assert_eq!((&budgets["reference"], &budgets["provided"]), (&json!(true), &json!(true)));
}

#[test]
fn a_requester_cannot_open_the_reference_tables_and_an_approver_or_auditor_can() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "requester"]);
    site.desk.write("home/data/procurement/budgets.csv", BUDGETS);
    let run = format!("runs/{}", text(&purchase(&ann, "amount=50", &[]).ok()["run"]));
    assert_eq!(
        ann.get(&format!("{run}/files")).ok(),
        json!({"items": [], "next": null, "may_export": false})
    );

    for role in ["manager", "auditor"] {
        let other = site.hire(&format!("{role}1"), &["--role", role]);
        let files = other.get(&format!("{run}/files")).ok();
        let file = format!("{run}/files/{}", text(&files["items"][0]["digest"]));
        assert_eq!((other.get(&file).body, &files["may_export"]), (BUDGETS.to_vec(), &json!(true)));
        for path in [format!("{file}/excerpt"), file, format!("{run}/bundle")] {
            assert_eq!(other.get(&path).status, 200, "{path}");
            assert!(ann.get(&path).refused(403, "forbidden").contains("reference tables"));
        }
    }
}

#[test]
fn a_repeat_gives_the_same_run_after_the_operator_has_replaced_a_table() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "requester"]).with("idempotency-key", "once");
    site.desk.write("home/data/procurement/budgets.csv", BUDGETS);
    let first = purchase(&ann, "amount=50", &[]).ok();
    site.desk.write("home/data/procurement/budgets.csv", [BUDGETS, b"Yard,USD,5,0\n".as_slice()].concat());

    assert_eq!(purchase(&ann, "amount=50", &[]).ok()["run"], first["run"]);
    purchase(&ann, "amount=51", &[]).refused(409, "key_reused");
}

#[test]
fn no_text_is_taken_for_a_path_on_the_server() {
    let desk = Desk::new();
    desk.write(
        "take/pack.yaml",
        "name: take\nversion: '1'\ntitle: Take\nroles: [clerk]\ninputs: {note: {type: file, optional: true}}
steps:\n  ask: {gate: {kind: supply, role: clerk, reason: Give it, supplies: [note]}}\noutputs: {note: inputs.note}\n",
    );
    desk.write("private.txt", "not for clients");
    desk.write("take/cases/asks.yaml", waits_at("ask", ""));
    let site = Site::start(desk, "[server.packs.take]\n");
    let (ann, private) = (site.hire("ann", &["--role", "clerk"]), site.desk.path("private.txt"));
    let setting = format!("note={}", private.display());

    ann.upload("runs", &[("pack", "take"), ("set", &setting)], &[]).refused(422, "invalid");
    let run = ann.upload("runs?wait=60", &[("pack", "take")], &[("file", "a.txt", b"a")]).ok();
    let supply = format!("gates/{}/supply", text(&run["gates"][0]["id"]));
    ann.upload(&supply, &[("set", &setting)], &[]).refused(422, "invalid");
    let correction = json!({"path": "inputs.note", "value": private, "reason": "why not"});
    ann.post(&format!("runs/{}/corrections", text(&run["run"])), correction).refused(422, "invalid");
    ann.upload("runs", &[("pack", "../take")], &[]).refused(404, "not_found");

    let supplied = ann.upload(&supply, &[], &[("file:note", "b.txt", b"b")]).ok();
    assert!(supplied["outputs"]["note"].to_string().contains("b.txt"));
}

#[test]
fn nor_is_text_for_a_file_that_only_a_gate_asks_for() {
    let desk = Desk::new();
    desk.write(
        "take/pack.yaml",
        "name: take\nversion: '1'\ntitle: Take\nroles: [clerk]\ninputs: {remark: {type: text, optional: true}}
steps:\n  ask: {gate: {kind: supply, role: clerk, reason: Give it, asks: {note: file}}}\noutputs: {note: ask.note}\n",
    );
    desk.write("private.txt", "not for clients");
    desk.write("take/cases/asks.yaml", waits_at("ask", ""));
    let site = Site::start(desk, "[server.packs.take]\n");
    let ann = site.hire("ann", &["--role", "clerk"]);
    let setting = format!("note={}", site.desk.path("private.txt").display());
    let run = ann.upload("runs?wait=60", &[("pack", "take")], &[]).ok();
    let supply = format!("gates/{}/supply", text(&run["gates"][0]["id"]));

    assert!(ann.upload(&supply, &[("set", &setting)], &[]).refused(422, "invalid").contains("file:note"));
    let supplied = ann.upload(&supply, &[], &[("file:note", "b.txt", b"b")]).ok();
    assert_eq!(supplied["outputs"]["note"]["name"], "b.txt");
}

#[test]
fn only_the_models_on_offer_can_be_asked_for() {
    let site = Site::start(payments("", &[]), PAY);
    let ann = site.hire("ann", &["--role", "officer"]);
    for model in ["anthropic", "folder:requests"] {
        let detail = ann.upload("runs", &[("pack", "pay"), ("model", model)], &[]).refused(422, "invalid");
        assert!(detail.ends_with("are none"), "{detail}");
    }
    assert!(!site.desk.path("requests").exists());
}

#[test]
fn someone_who_may_only_read_cannot_decline_to_supply() {
    let site = Site::start(Desk::new(), "");
    let (ann, aud) = (site.hire("ann", &["--role", "requester"]), site.hire("aud", &["--role", "auditor"]));
    let lacks_amount = purchase(&ann, "language=en", &[]).ok();
    let path = format!("gates/{}/decision", text(&lacks_amount["gates"][0]["id"]));
    let decline = |name| json!({"decision": "reject", "passphrase": crate::staff::passphrase(name)});

    aud.post(&path, decline("aud")).refused(403, "forbidden");
    assert_eq!(ann.post(&path, decline("ann")).ok()["outputs"]["outcome"], "rejected");
}

#[test]
fn a_bad_form_is_refused_with_its_cause_and_starts_nothing() {
    let site = Site::start(Desk::new(), "[server]\nupload_mib = 1\n");
    let ann = site.hire("ann", &["--role", "analyst"]);
    let credit =
        |texts: &[_], files: &[_]| ann.upload("runs", &[&[("pack", "credit")], texts].concat(), files);

    assert_eq!(
        credit(&[], &[("file", "a.pdf", b"".as_slice())]).refused(422, "invalid"),
        "a.pdf: the file is empty"
    );
    assert!(credit(&[("lang", "zh")], &[]).refused(422, "invalid").contains("`lang`"));
    assert!(credit(&[("pack", "contract")], &[]).refused(422, "invalid").contains("once"));
    assert!(credit(&[], &[("file", "..", b"a".as_slice())]).refused(422, "invalid").contains("name"));
    let long = "a".repeat(300);
    assert!(credit(&[], &[("file", &long, b"a".as_slice())]).refused(422, "invalid").contains("name"));
    let large = vec![b'a'; (1 << 20) + 1];
    assert!(credit(&[], &[("file", "a.csv", large.as_slice())]).refused(413, "too_large").contains("1 MiB"));
    assert!(site.desk.lines(&["runs"]).is_empty());
}

#[test]
fn a_run_from_before_there_were_any_tables_finds_a_fresh_one() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "requester"]);
    let run = purchase(&ann, "amount=50", &[]).ok();
    site.desk
        .write("home/data/procurement/suppliers.csv", "supplier,group,status\nFictional Supplies,,blocked\n");

    let checks = ann.post(&format!("runs/{}/resume", text(&run["run"])), json!({})).ok()["checks"].take();
    let check = checks.as_array().unwrap().iter().find(|check| check["id"] == "supplier_not_blocked");
    assert_eq!(check.unwrap()["result"], "fail");
}

#[test]
fn a_file_that_cannot_be_read_fails_its_own_run() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "analyst"]);
    let run =
        ann.upload("runs?wait=60", &[("pack", "credit")], &[("file", "cut.pdf", b"%PDF-1.7\n1 0 obj")]).ok();
    assert_eq!(run["status"], "failed");
    assert!(text(&run["error"]["message"]).contains("cut.pdf"), "{run}");
    assert_eq!(site.nobody().get("/healthz").status, 200);
}
