//! What a client may not put into a run.

use serde_json::json;

use super::site::{Client, PAY, Reply, Site};
use crate::desk::{Desk, text};
use crate::staff::payments;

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
fn reference_tables_come_from_the_operator_alone() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "requester"]);
    site.desk.write("home/data/procurement/budgets.csv", BUDGETS);
    assert_eq!(purchase(&ann, "amount=101", &[]).ok()["outputs"]["budget"]["status"], "over");

    for input in ["file:budgets", "file:suppliers", "file:template"] {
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
fn no_text_is_taken_for_a_path_on_the_server() {
    let desk = Desk::new();
    desk.write(
        "take/pack.yaml",
        "name: take\nversion: '1'\ntitle: Take\nroles: [clerk]\ninputs: {note: {type: file, optional: true}}
steps:\n  ask: {gate: {kind: supply, role: clerk, reason: Give it, supplies: [note]}}\noutputs: {note: inputs.note}\n",
    );
    desk.write("private.txt", "not for clients");
    let site = Site::start(desk, "[server.packs.take]\nfolder = '../take'\n");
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
fn a_file_that_cannot_be_read_fails_its_own_run() {
    let site = Site::start(Desk::new(), "");
    let ann = site.hire("ann", &["--role", "analyst"]);
    let run =
        ann.upload("runs?wait=60", &[("pack", "credit")], &[("file", "cut.pdf", b"%PDF-1.7\n1 0 obj")]).ok();
    assert_eq!(run["status"], "failed");
    assert!(text(&run["error"]["message"]).contains("cut.pdf"), "{run}");
    assert_eq!(site.nobody().get("/healthz").status, 200);
}
