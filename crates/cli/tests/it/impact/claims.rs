//! A pack with one step of each kind: a fetch, a register, rules, people and a write.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::{Value as Json, json};
use tiny_http::{Response, Server};

use super::{assert_unchanged, changes, edit, id, impact, listed};
use crate::desk::{Desk, text};
use crate::staff::ADMIN;

const PACK: &str = r#"name: claims
version: '1'
roles: [manager, director]
inputs:
  amount: number
  currency: text
  receipts: {type: number, optional: true}
params: {limit: 100, days: 30}
tools:
  bank.rate: {connection: bank, name: rate, version: '1', parameters: {currency: text}, returns: {record: {rate: number}}}
  bank.pay: {connection: bank, name: pay, version: '1', parameters: {amount: number}, returns: {record: {payment: text}}}
steps:
  rate:
    tool: bank.rate
    with: {currency: inputs.currency}
    retries: 0
  month:
    tool: register.add
    with: {register: "'claims'", key: "'all'", amount: inputs.amount, days: params.days}
  ask:
    when: inputs.receipts IS NULL
    gate: {kind: supply, role: manager, reason: Count the receipts, supplies: [receipts]}
  policy:
    rules: policy.yaml
    with: {amount: inputs.amount, rate: rate.rate, receipts: inputs.receipts}
  approval:
    after: [ask, month]
    gate: {kind: sign, role: manager, reason: Pay it}
    with: {amount: policy.due}
  pay:
    tool: bank.pay
    with: {amount: policy.due}
    approved_by: approval
outputs:
  due: policy.due
  lane: policy.lane
  note: "'The limit is ' || params.limit"
  total: month.total
  payment: pay.payment
wording: [note]
waivers: {role: manager, checks: [receipts]}
"#;
const POLICY: &str = "version: '1'
formulas:
  due: amount * rate
  lane: CASE WHEN due > params.limit THEN 'full' ELSE 'fast' END
rules:
  - {id: receipts, mandatory: true, require: receipts >= 1}
";

struct Office {
    desk: Desk,
    calls: Arc<AtomicUsize>,
    /// For 40, paid.
    paid: Json,
    /// For 80, whose receipts were supplied, and which waits for its approval.
    waiting: Json,
    /// For 10, with no receipts. That was waived, and it was paid.
    waived: Json,
}

/// The bank gives a rate of 2, and fails for `XXX`.
fn office() -> Office {
    let (desk, server, calls) =
        (Desk::new(), Server::http("127.0.0.1:0").unwrap(), Arc::<AtomicUsize>::default());
    desk.register("ben", &["--role", "manager"]);
    let tools = "tools.rate = { effect = 'read' }\ntools.pay = { effect = 'write' }";
    desk.write(
        "home/config.toml",
        format!("[connections.bank]\nkind = 'http'\nurl = 'http://{}'\n{tools}\n", server.server_addr()),
    );
    let counter = calls.clone();
    thread::spawn(move || {
        for mut request in server.incoming_requests() {
            counter.fetch_add(1, Ordering::SeqCst);
            let body: Json = serde_json::from_reader(request.as_reader()).unwrap();
            let reply = Response::from_string(json!({"rate": 2, "payment": "P-1"}).to_string());
            let _ =
                request.respond(reply.with_status_code(if body["currency"] == "XXX" { 503 } else { 200 }));
        }
    });
    write_pack(&desk, "claims");
    let paid = desk.approve("ben", &claim(&desk, &["amount=40", "currency=EUR", "receipts=1"])).done();
    let waiting = claim(&desk, &["amount=80", "currency=EUR"]);
    let waiting = desk.json(&["supply", text(&waiting["gates"][0]["id"]), "receipts=2"]);
    let waived = claim(&desk, &["amount=10", "currency=EUR", "receipts=0"]);
    desk.by("ben", &["waive", id(&waived), "receipts", "--reason", "Lost"]).succeeded();
    let waived = desk.approve("ben", &waived).done();
    Office { desk, calls, paid, waiting, waived }
}

fn write_pack(desk: &Desk, folder: &str) {
    desk.write(&format!("{folder}/pack.yaml"), PACK);
    desk.write(&format!("{folder}/policy.yaml"), POLICY);
}

fn claim(desk: &Desk, settings: &[&str]) -> Json {
    let settings = settings.iter().flat_map(|setting| ["--set", setting]);
    desk.json(&["run", "./claims"].into_iter().chain(settings).collect::<Vec<_>>())
}

impl Office {
    #[track_caller]
    fn after(&self, edits: &[(&str, &str, &str)]) -> Json {
        write_pack(&self.desk, "candidate");
        edits.iter().for_each(|(file, old, new)| edit(&self.desk, file, old, new));
        impact(&self.desk, &["./candidate"])
    }
}

#[test]
fn a_changed_amount_needs_a_new_approval_and_nothing_is_sent_reserved_or_appended() {
    let office = office();
    let Office { desk, calls, paid, waiting, .. } = &office;
    let state = || (calls.load(Ordering::SeqCst), desk.json(&["verify"])["events"].take());
    let before = state();
    assert!(before.0 == 5 && before.1.is_u64(), "{before:?}");

    assert_unchanged(&office.after(&[]), 3);
    let answer = office.after(&[("policy.yaml", "amount * rate", "amount * rate + 1")]);
    assert_eq!(changes(&answer, waiting), ["output due: 160 > 161", "write pay.amount: 160 > 161"]);
    assert_eq!(
        changes(&answer, paid),
        [
            "output due: 80 > 81",
            "output payment: P-1 > none",
            "gate approval: approved > open",
            "write pay.amount: 80 > 81",
            "status status: completed > waiting",
        ]
    );
    assert_eq!(state(), before);
    assert_eq!(claim(desk, &["amount=1", "currency=EUR", "receipts=1"])["outputs"]["total"], "131");
}

#[test]
fn a_question_that_was_never_asked_leaves_the_run_undecided() {
    let office = office();
    let calls = office.calls.load(Ordering::SeqCst);
    for (old, new, need, count) in [
        ("{currency: inputs.currency}", "{currency: \"'GBP'\"}", "fetch", 3),
        ("name: rate, version: '1'", "name: rate, version: '2'", "fetch", 3),
        ("days: 30", "days: 60", "register", 3),
        ("name: pay, version: '1'", "name: pay, version: '2'", "write", 2),
    ] {
        let answer = office.after(&[("pack.yaml", old, new)]);
        assert_eq!(
            (listed(&answer, "undecided").len(), &answer["unchanged"]),
            (count, &json!(3 - count)),
            "{new}: {answer:#}"
        );
        assert_eq!(answer["undecided"][0]["lacks"][0]["need"], need, "{new}");
    }
    assert_eq!(office.calls.load(Ordering::SeqCst), calls);
}

#[test]
fn what_people_did_applies_only_while_it_still_can() {
    let office = office();
    let Office { paid, waiting, waived, .. } = &office;
    let has = |answer: &Json, run, change: &str| {
        assert!(changes(answer, run).contains(&change.into()), "{change}: {answer:#}")
    };

    let answer = office.after(&[("pack.yaml", "checks: [receipts]", "checks: [policy]")]);
    assert_eq!(listed(&answer, "flipped"), [id(waived)]);
    has(&answer, waived, "gate approval: approved > open");

    let answer = office.after(&[("pack.yaml", "reason: Pay it", "reason: Pay it, quorum: 2")]);
    has(&answer, paid, "gate approval: approved > open");
    assert_eq!(changes(&answer, waiting), ["gate approval.quorum: 1 > 2"]);

    let answer = office.after(&[("pack.yaml", "kind: sign, role: manager", "kind: sign, role: director")]);
    has(&answer, paid, "gate approval: approved > open");
    assert_eq!(changes(&answer, waiting), ["gate approval.role: manager > director"]);

    // Nobody would have been asked for the receipts.
    let answer = office.after(&[("pack.yaml", "when: inputs.receipts IS NULL", "when: inputs.amount < 0")]);
    assert_eq!(listed(&answer, "flipped"), [id(waiting)]);
    assert_eq!(changes(&answer, waiting), ["check receipts: pass > not_checked"]);

    let answer = office.after(&[("policy.yaml", "mandatory: true", "mandatory: false")]);
    assert_eq!(changes(&answer, waived), ["check receipts.mandatory: true > false"]);
}

#[test]
fn steps_and_outputs_can_be_renamed_added_and_dropped() {
    let office = office();
    let renamed =
        [("  rate:\n", "  quote:\n"), ("rate.rate", "quote.rate")].map(|(old, new)| ("pack.yaml", old, new));
    assert_unchanged(&office.after(&renamed), 3);

    let step = "  audit:\n    when: policy.due > 100\n    gate: {kind: confirm, role: director, reason: Look}\n  pay:\n";
    let answer = office.after(&[("pack.yaml", "  pay:\n", step)]);
    assert_eq!(listed(&answer, "flipped"), [id(&office.waiting)]);
    // A signature comes after all else.
    assert_eq!(
        changes(&answer, &office.waiting),
        ["gate audit: none > open", "gate approval: open > none", "write pay: proposed > none"]
    );

    let answer = office.after(&[("pack.yaml", "  total: month.total", "  count: month.entries")]);
    assert_eq!(changes(&answer, &office.waiting), ["output total: 120 > none", "output count: none > 2"]);
}

#[test]
fn a_candidate_cannot_hide_a_result_by_calling_it_wording() {
    let office = office();
    assert_unchanged(&office.after(&[("pack.yaml", "limit: 100", "limit: 101")]), 3);
    let answer =
        office.after(&[("pack.yaml", "limit: 100", "limit: 200"), ("pack.yaml", "[note]", "[note, lane]")]);
    assert_eq!(changes(&answer, &office.waiting), ["output lane: full > fast"]);

    edit(&office.desk, "pack.yaml", "[note, lane]", "[notes]");
    let ended = office.desk.call(&["check", "./candidate"]);
    assert!(ended.code == Some(1) && ended.stderr.contains("notes"), "{}", ended.stderr);
}

#[test]
fn outages_corrections_rejections_and_overrides_are_rehearsed_as_they_happened() {
    let office = office();
    let desk = &office.desk;
    let unpriced = claim(desk, &["amount=5", "currency=XXX", "receipts=1"]);
    desk.json(&["resume", id(&unpriced)]);
    let corrected = claim(desk, &["amount=30", "currency=EUR", "receipts=1"]);
    let corrected = desk.json(&["correct", id(&corrected), "amount", "70", "--reason", "Typo"]);
    desk.by("ben", &["decide", text(&corrected["gates"][0]["id"]), "reject"]).done();
    let settings = ["amount=90", "currency=EUR", "receipts=1"].map(|it| ["--set", it]).concat();
    desk.json(&[&["run", "./claims", "--param", "limit=150"], &settings[..]].concat());

    assert_unchanged(&office.after(&[]), 6);
    let answer = impact(desk, &["./claims", "--param", "limit=200"]);
    assert_eq!(listed(&answer, "flipped"), [id(&office.waiting), id(&corrected)]);
    assert!(changes(&answer, &corrected).contains(&"gate approval: rejected > open".into()));
}

#[test]
fn runs_that_cannot_be_compared_are_listed_with_the_cause() {
    let office = office();
    let Office { desk, paid, waiting, .. } = &office;
    for person in ["ben", ADMIN] {
        desk.by(person, &["erase", id(paid)]).done();
    }
    desk.json(&["stop", id(waiting)]);
    let answer = office.after(&[("pack.yaml", "  currency: text\n", "  currency: text\n  purpose: text\n")]);
    let causes: Vec<&str> =
        answer["incomparable"].as_array().unwrap().iter().map(|it| text(&it["cause"])).collect();
    assert_eq!((causes, &answer["unchanged"]), (vec!["erased", "unfinished", "refused"], &json!(0)));
    assert_eq!(answer["incomparable"][2]["detail"], "`purpose` is required");
}

#[test]
fn bad_usage_is_refused_and_no_runs_is_no_verdict() {
    let desk = office().desk;
    desk.call(&["impact", "./claims", "--param", "limits=5"]).refused("`limits` is not one of limit, days");
    desk.call(&["impact", "./claims", "--param", "limit=high"]).refused("limit");
    desk.call(&["impact", "./nothing"]).refused("there is no pack");
    assert_unchanged(&impact(&desk, &["./claims", "--since", "2020-01-01"]), 3);
    let printed = desk.call(&["impact", "./claims", "--since", "2999-01-01"]).succeeded().stdout;
    assert!(printed.contains("no runs of `claims`"), "{printed}");
}
