//! What a purchase can meet between its request and its order. Those that need an ERP are in `erp`.

use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::{BOSS, SUPPLIERS, arguments, budget, flags, gate, lane, linked, office, sample, with_boss};
use crate::desk::{check, memo, text};
use crate::staff::system_log;

#[test]
fn a_small_order_skips_legal_with_reasons_and_takes_one_approval() {
    let desk = with_boss(office());
    let run = desk.request(&[]);
    assert_eq!((lane(&run), budget(&run), flags(&run)), ("fast", "within", vec![]));
    assert_eq!(
        check(&run, "under_legal_limit")["reason"],
        "The rolling whole-term total is 200.00; the limit is 5,000.00."
    );
    assert_eq!((&run["gates"][0]["kind"], &run["gates"][0]["role"]), (&json!("sign"), &json!("manager")));

    let run = desk.approve(BOSS, &run).done();
    assert_eq!((&run["status"], &run["outputs"]["outcome"]), (&json!("completed"), &json!("approved")));
    let order: Json = serde_json::from_str(&memo(&run, ".json")).unwrap();
    assert_eq!((text(&order["idempotency_key"]).len(), &order["amount"]), (64, &json!("200")));
    assert_eq!(desk.available("Facilities"), "999800");
    desk.assert_sound(&run);
}

#[test]
fn orders_just_under_the_limit_to_one_group_leave_the_fast_lane_and_are_linked() {
    let desk = office();
    let order = |settings: [&str; 5]| desk.request(&[&settings[..], &["amount=4900"]].concat());
    let first = order([
        "id=A",
        "date=2026-03-02",
        "supplier=Tarnwick Computers",
        "category=laptops",
        "requester=owen",
    ]);
    let second =
        order(["id=B", "date=2026-03-04", "supplier=TARNWICK LEASING", "category=leases", "requester=petra"]);
    let third = order([
        "id=C",
        "date=2026-03-06",
        "supplier=Tarnwick Computers",
        "category=screens",
        "requester=mira",
    ]);
    assert_eq!([&first, &second, &third].map(lane), ["fast", "full", "full"]);
    assert_eq!([&first, &second, &third].map(flags), [vec![], vec!["split"], vec!["split"]]);
    assert_eq!(linked(&third), ["A", "B"]);
    assert_eq!(third["outputs"]["split"]["linked"][0]["run"], first["run"]);
    assert_eq!(third["outputs"]["approver"], "director");
    desk.assert_sound(&third);
}

#[test]
fn the_limit_itself_or_a_long_term_takes_no_fast_lane() {
    for (settings, expected) in [
        (&["amount=4999.99"][..], "fast"),
        (&["amount=5000"], "full"),
        (&["amount=400", "term_months=36"], "full"),
    ] {
        let run = office().request(settings);
        assert_eq!((lane(&run), flags(&run)), (expected, vec![]), "{settings:?}");
    }
}

#[test]
fn one_edited_sentence_sends_a_standard_contract_to_legal_and_is_shown() {
    let desk = office();
    let request = |contract: &str| {
        let [contract, template] = [("contract", contract), ("template", "template.md")]
            .map(|(input, name)| format!("{input}={}", sample(name)));
        desk.request(&[&contract, &template, &format!("requester={}", contract.len())])
    };
    assert_eq!(lane(&request("contract.md")), "fast");
    let run = request("contract-edited.md");
    assert_eq!((lane(&run), &run["gates"][0]["role"]), ("full", &json!("lawyer")));
    assert!(memo(&run, ".html").contains("shall not be liable for any loss"));
    desk.assert_sound(&run);
}

#[test]
fn of_sixteen_processes_exactly_one_reserves_and_rejecting_it_frees_the_money() {
    let desk = with_boss(office());
    let start = |number: usize| {
        let requester = format!("requester=user{number}");
        let arguments = arguments("procurement", &["cost_centre=Studio", "amount=60000", &requester]);
        desk.command(&arguments).arg("--json").stdout(Stdio::piped()).spawn().unwrap()
    };
    let children: Vec<_> = (0..16).map(start).collect();
    let runs = children
        .into_iter()
        .map(|child| serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap());
    let (within, over): (Vec<Json>, Vec<Json>) = runs.partition(|run| budget(run) == "within");
    assert_eq!((within.len(), over.iter().filter(|run| budget(run) == "over").count()), (1, 15));
    assert_eq!(desk.available("Studio"), "40000");

    let rejected = desk.reject(&within[0]);
    assert_eq!(
        (&rejected["status"], &rejected["outputs"]["outcome"]),
        (&json!("completed"), &json!("rejected"))
    );
    assert_eq!(desk.available("Studio"), "100000");
    desk.assert_sound(&rejected);
}

#[test]
fn a_budget_is_exact_to_the_cent() {
    for (amount, expected) in [("amount=5,000.00", "within"), ("amount=5000.01", "over")] {
        assert_eq!(budget(&office().request(&["cost_centre=Kiosk", amount])), expected);
    }
}

#[test]
fn silence_in_the_grey_zone_reminds_escalates_and_expires() {
    let desk = with_boss(office());
    let gate = "{remind_after: 1s, escalate: {after: 1s}, expire_after: 1s}";
    desk.write(
        "hasty/pack.yaml",
        format!("name: hasty\nextend: procurement\nsteps: {{approval: {{gate: {gate}}}}}\n"),
    );
    desk.write("data/budgets.csv", "cost_centre,currency,budget,spent\nFacilities,USD,1000,0\n");
    let run = desk.json(&arguments("hasty", &["amount=1080", "over_budget_reason=The roof leaks"]));
    assert_eq!(
        (&run["outputs"]["route"], &run["gates"][0]["role"]),
        (&json!("grey"), &json!("budget_owner"))
    );

    std::thread::sleep(Duration::from_millis(1_100));
    let run = desk.json(&["resume", text(&run["run"])]);
    assert_eq!(
        (&run["outputs"]["outcome"], &run["outputs"]["order"]["idempotency_key"]),
        (&json!("expired"), &Json::Null)
    );
    let log = desk.call(&["log", text(&run["run"])]).stdout;
    for kind in ["gate_reminded", "gate_escalated", "gate_expired", "entries_withdrawn"] {
        assert!(log.contains(kind), "no {kind} in {log}");
    }
}

#[test]
fn far_over_budget_with_a_sole_supplier_asks_why_and_escalates_with_every_opinion() {
    let desk = with_boss(office());
    let run = desk.request(&["cost_centre=Kiosk", "amount=7000", "sole_source=They hold the patent"]);
    assert_eq!(
        (&run["outputs"]["route"], &run["gates"][0]["role"]),
        (&json!("needs_reason"), &json!("requester"))
    );
    let run = desk.json(&["supply", gate(&run), "over_budget_reason=The till has failed"]);
    let run = desk.show(&desk.approve(BOSS, &run).done());
    assert_eq!(
        (&run["outputs"]["route"], &run["gates"][0]["role"]),
        (&json!("escalated"), &json!("executive"))
    );
    assert_eq!(
        ["budget", "supplier_standing", "under_legal_limit"].map(|id| text(&check(&run, id)["result"])),
        ["fail", "pass", "fail"]
    );

    assert_eq!(desk.available("Kiosk"), "5000");
    desk.approve_all(run);
    assert_eq!(desk.available("Kiosk"), "-2000");
}

#[test]
fn the_requester_cannot_approve_directly_or_as_a_delegate_whoever_typed_it_in() {
    let desk = with_boss(office());
    desk.register("mira", &["--role", "manager"]);
    desk.register("owen", &[]);
    desk.approve("mira", &desk.request(&["requester= MIRA "])).refused("mira");

    desk.by(BOSS, &["delegate", "owen", "--until", "10d"]).succeeded();
    desk.approve("owen", &desk.request(&["requester=Owen"])).refused("owen");
    assert_eq!(system_log(&desk).iter().filter(|kind| kind.contains("refus")).count(), 2);
    assert_eq!(
        desk.approve("owen", &desk.request(&["requester=petra"])).done()["outputs"]["outcome"],
        "approved"
    );
}

#[test]
fn changing_the_amount_supplier_or_account_voids_the_approval() {
    for (path, value, available) in [
        ("amount", "6000", "994000"),
        ("supplier", "Tarnwick Leasing", "999800"),
        ("bank_account", "9999 0000", "999800"),
    ] {
        let desk = with_boss(office());
        let approved = desk.approve_all(desk.request(&["bank_account=5550-1234"]));
        let run =
            desk.json(&["correct", text(&approved["run"]), path, value, "--reason", "The supplier wrote"]);
        assert_eq!(
            (&run["status"], &run["signatures"][0]["void"]),
            (&json!("waiting"), &json!(true)),
            "{path}"
        );
        assert!(run["outputs"].get("order").is_none());
        assert_eq!(desk.available("Facilities"), available, "{path}");
        assert_eq!(flags(&run).contains(&"bank_account"), path != "amount");
    }
}

#[test]
fn quotes_that_share_a_phone_number_or_an_account_are_flagged() {
    let desk = office();
    desk.write(
        "quotes.csv",
        "Vendor,Total,Tel\nQuillon,200,+1 555 010 2233\nVexley,260,(555) 010-2233\nOmbrel,290,555 010 9000\n",
    );
    let run = desk.request(&["quotes=quotes.csv"]);
    assert_eq!((flags(&run), &run["outputs"]["route"]), (vec!["linked_quotes"], &json!("escalated")));
    assert_eq!(check(&run, "quote_agrees")["result"], "pass");

    for (name, account) in [("a", "6222 0000 1111"), ("b", "6222 0000 2222"), ("c", "622200001111")] {
        desk.write(&format!("letters/{name}.txt"), format!("报价单 {name}\n银行账号：{account}\n"));
    }
    let run = desk.request(&["quotes=letters", "amount=300"]);
    assert!(text(&check(&run, "quotes_independent")["reason"]).contains("(a.txt, c.txt)"));
}

#[test]
fn a_supplier_that_is_blocked_while_approval_is_pending_stops_the_signing() {
    let blocked = SUPPLIERS.replace("Quillon,,approved", "Quillon,,Blocked");
    for (file, content) in
        [("data/suppliers.csv", blocked.as_str()), ("data/blocked.csv", "supplier\nQUILLON\n")]
    {
        let desk = with_boss(office());
        let run = desk.request(&[]);
        desk.write(file, content);
        desk.approve(BOSS, &run).refused("a reference table has changed");

        let run = desk.show(&run);
        assert_eq!(flags(&run), ["blocked"]);
        desk.approve(BOSS, &run).refused("supplier_not_blocked");
        desk.by(BOSS, &["waive", text(&run["run"]), "supplier_not_blocked", "--reason", "Urgent"])
            .refused("supplier_not_blocked");
        desk.assert_sound(&desk.reject(&run));
    }
}

#[test]
fn a_supplier_like_a_blocked_one_waits_for_a_controller_to_tell_them_apart() {
    let desk = with_boss(office());
    desk.write("data/blocked.csv", "vendor,bank account\nQuilon Ltd,\n,7770 4321\n");
    let run = desk.request(&[]);
    assert_eq!((flags(&run), text(&run["outputs"]["route"])), (vec!["possible_match"], "escalated"));
    desk.approve(BOSS, &run).refused("screening");
    desk.by(BOSS, &["waive", text(&run["run"]), "screening", "--reason", "Another firm"]).succeeded();
    desk.assert_sound(&desk.approve_all(desk.show(&run)));

    let by_account = desk.request(&["supplier=Tarnwick Leasing", "bank_account=7770-4321"]);
    assert_eq!(by_account["outputs"]["route"], "blocked");
}

#[test]
fn a_list_that_gains_someone_else_leaves_a_pending_approval_standing_and_a_stale_one_stops_it() {
    let desk = with_boss(office());
    desk.write("data/blocked.csv", "supplier\n");
    let run = desk.request(&[]);
    desk.write("data/blocked.csv", "supplier\nOmbrel\n");
    assert_eq!(desk.approve(BOSS, &run).done()["outputs"]["outcome"], "approved");

    desk.write("data/lists/debarred-2020-01-31.txt", "Ombrel\n");
    let run = desk.request(&["amount=300"]);
    assert_eq!(check(&run, "screening")["result"], "not_checked");
    desk.approve(BOSS, &run).refused("screening");
}

#[test]
fn a_change_to_another_supplier_leaves_a_pending_approval_standing() {
    let desk = with_boss(office());
    let run = desk.request(&[]);
    desk.write("data/suppliers.csv", SUPPLIERS.replace("Quillon", "Ombrel,,blocked,\nQuillon"));
    let run = desk.approve(BOSS, &run).done();
    assert_eq!(run["outputs"]["outcome"], "approved");
    desk.assert_sound(&run);
}

#[test]
fn a_supplier_table_that_has_gone_is_no_longer_a_pass() {
    let desk = with_boss(office());
    let run = desk.request(&[]);
    std::fs::remove_file(desk.path("data/suppliers.csv")).unwrap();
    desk.approve(BOSS, &run).refused("a reference table has changed");
    assert_eq!(check(&desk.show(&run), "supplier_standing")["result"], "not_checked");
}
