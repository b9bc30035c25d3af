//! One request: its defects, its currency, its withdrawal, and the people who can take it through.

use serde_json::{Value as Json, json};

use super::{BOSS, SUPPLIERS, arguments, budget, flags, gate, lane, office, sample, stocked, with_boss};
use crate::desk::{Desk, check, memo, text};
use crate::stand_in::StandIn;

#[test]
fn the_shipped_tables_have_no_gap_and_check_finds_one_that_is_made() {
    let desk = Desk::new();
    assert_eq!(desk.json(&["check", "procurement"])["warnings"], json!([]));
    desk.write("ours/pack.yaml", "name: ours\nextend: procurement\ntests: {inherit: false}\n");
    let rows = "    - {when: rolling < 100, then: {approver: \"'manager'\"}}\n    - {when: rolling > 100, then: {approver: \"CASE WHEN rolling < 200 THEN 'director' ELSE 'executive' END\"}}\n";
    desk.write("ours/rules/authority.yaml", format!("version: '2'\ntable:\n  hit: unique\n  rows:\n{rows}"));
    let warning = &desk.json(&["check", "ours"])["warnings"][0];
    assert_eq!((&warning["file"], &warning["line"]), (&json!("rules/authority.yaml"), &json!(6)));
    assert!(text(&warning["message"]).ends_with("no row matches when `rolling` is 100"));
}

#[test]
fn a_newcomer_with_no_tables_reaches_an_order_by_the_printed_commands() {
    let desk = Desk::new();
    let settings = arguments("procurement", &[]).split_off(4);
    let mut run = desk.json(&[vec!["run", "procurement"], settings].concat());
    assert_eq!((lane(&run), budget(&run)), ("full", "not_checked"));
    for _ in 0..2 {
        for command in run["gates"][0]["commands"].as_array().unwrap() {
            let words = shlex::split(text(command)).unwrap();
            desk.with_passphrases(
                "a long passphrase",
                "a long passphrase",
                &words.iter().skip(1).map(String::as_str).collect::<Vec<_>>(),
            )
            .succeeded();
        }
        run = desk.show(&run);
    }
    assert!(run["outputs"]["order"]["idempotency_key"].is_string(), "{run}");
}

#[test]
fn every_defect_goes_back_in_one_list_and_supplying_them_goes_on() {
    let desk = office();
    let run = desk.json(&[
        "run",
        "procurement",
        "--data",
        "data",
        "--set",
        "amount=200",
        "--set",
        "currency=dollars",
        "--set",
        "requester=mira",
    ]);
    assert_eq!(run["outputs"]["defects"].as_array().unwrap().len(), 5);
    assert_eq!(
        (&run["gates"][0]["role"], lane(&run), flags(&run)),
        (&json!("requester"), "full", vec!["incomplete"])
    );
    let values =
        ["date=2026-03-02", "cost_centre=Facilities", "supplier=Quillon", "category=paper", "currency=usd"];
    let run = desk.json(&[&["supply", gate(&run)], &values[..]].concat());
    assert_eq!((lane(&run), budget(&run), &run["gates"][0]["kind"]), ("fast", "within", &json!("sign")));
}

#[test]
fn a_missing_rate_budget_or_supplier_is_not_checked_and_blocks_the_signature() {
    let desk = with_boss(office());
    for (setting, id) in [
        ("currency=EUR", "exchange_rate"),
        ("cost_centre=Moon", "budget_known"),
        ("supplier=Nobody", "supplier_standing"),
    ] {
        let mut run = desk.request(&[setting, &format!("requester={id}")]);
        assert_eq!(check(&run, id)["result"], "not_checked");
        if lane(&run) == "full" {
            run = desk.approve(BOSS, &run).done();
        }
        desk.approve(BOSS, &run).refused(id);
    }
}

#[test]
fn a_foreign_amount_is_weighed_at_the_latest_rate_unless_that_is_stale() {
    let desk = office();
    desk.write(
        "data/rates.csv",
        "currency,date,rate\nEUR,2026-03-03,9\nEUR,2026-03-01,1.25\nEUR,2026-02-20,1\n",
    );
    let run = desk.request(&["currency=€", "amount=4000"]);
    assert_eq!((lane(&run), &run["outputs"]["budget"]["charged"]), ("full", &json!("5000")));
    assert_eq!(budget(&desk.request(&["currency=EUR", "date=2026-05-01"])), "not_checked");
}

#[test]
fn a_stopped_or_rejected_request_leaves_the_budget_and_the_totals() {
    let desk = with_boss(office());
    let stopped = desk.json(&["stop", text(&desk.request(&["amount=4900"])["run"])]);
    let rejected = desk.reject(&desk.request(&["amount=4900"]));
    let run = desk.request(&["amount=4900"]);
    assert_eq!(
        (lane(&run), flags(&run), &run["outputs"]["budget"]["available"]),
        ("fast", vec![], &json!("1000000"))
    );
    desk.assert_sound(&stopped);

    let reopened =
        desk.json(&["correct", text(&rejected["run"]), "requester", "owen", "--reason", "Misfiled"]);
    assert_eq!((budget(&reopened), desk.available("Facilities").as_str()), ("within", "990200"));
    desk.assert_sound(&reopened);
}

#[test]
fn no_correction_reaches_the_lane_the_approver_or_what_the_tables_say() {
    let desk = office();
    let run = desk.request(&["amount=60000"]);
    for (path, value) in [("lane", "fast"), ("approver", "manager"), ("facts.supplier.blocked", "true")] {
        desk.call(&["correct", text(&run["run"]), path, value, "--reason", "Urgent"])
            .refused("only its inputs");
    }
}

#[test]
fn a_correction_after_the_hand_over_is_a_change_and_no_second_order() {
    let desk = with_boss(office());
    let first = desk.approve_all(desk.request(&[]));
    let correct = |amount| desk.json(&["correct", text(&first["run"]), "amount", amount, "--reason", "Typo"]);
    let amended = desk.approve_all(correct("210"));
    for (run, action) in [(amended, "amend"), (desk.reject(&correct("220")), "cancel")] {
        let change: Json = serde_json::from_str(&memo(&run, ".json")).unwrap();
        assert_eq!((text(&change["action"]), &change["order_of_run"]), (action, &first["run"]));
    }
}

#[test]
fn nobody_confirms_a_duplicate_except_at_its_gate() {
    let desk = office();
    desk.request(&[]);
    desk.call(&super::arguments("procurement", &["repeat_confirmed=true"])).refused("only by approving");
    let repeated = desk.request(&[]);
    desk.call(&["correct", text(&repeated["run"]), "inputs.repeat_confirmed", "true", "--reason", "Mine"])
        .refused("only by approving");
}

#[test]
fn a_placeholder_is_no_category_in_common() {
    for (category, expected) in [("category=Unknown", vec![]), ("category=paper", vec!["split"])] {
        let desk = office();
        desk.request(&[category, "amount=3000"]);
        assert_eq!(flags(&desk.request(&[category, "amount=3000", "supplier=Tarnwick Leasing"])), expected);
    }
}

#[test]
fn a_failed_request_leaves_the_budget() {
    let desk = office();
    desk.write("quote.pdf", "%PDF-1.7 cut short");
    let ended = desk.call(&arguments("procurement", &["quotes=quote.pdf"]));
    assert_eq!((ended.code, desk.available("Facilities").as_str()), (Some(2), "1000000"));
}

#[test]
fn a_duplicate_reserves_nothing_until_a_person_confirms_it() {
    let desk = with_boss(office());
    let first = desk.approve_all(desk.request(&[]));
    let again = desk.request(&["amount=200.00", "requester=MIRA"]);
    assert_eq!(
        (flags(&again), budget(&again), &again["gates"][0]["kind"]),
        (vec!["duplicate"], "not_checked", &json!("confirm"))
    );
    assert_eq!(desk.available("Facilities"), "999800");

    let again = desk.approve(BOSS, &again).done();
    assert_eq!(
        (flags(&again), lane(&again), desk.available("Facilities").as_str()),
        (vec!["duplicate"], "fast", "999600")
    );
    let again = desk.approve_all(again);
    assert_ne!(again["outputs"]["order"]["idempotency_key"], first["outputs"]["order"]["idempotency_key"]);
    desk.assert_sound(&again);
}

#[test]
fn sourcing_weighs_score_licence_interest_price_and_stock() {
    let desk = office();
    desk.write(
        "data/suppliers.csv",
        "supplier,status,score,licence_until,conflicts\nQuillon,approved,55,2026-03-01,Owen; Mira\n",
    );
    desk.write(
        "data/prices.csv",
        "item,date,currency,unit_price\nPaper,2025-01-05,USD,9\nPaper,2026-01-05,USD,4.00\n",
    );
    desk.write("data/stock.csv", "item,quantity\npaper,30\npaper,20\n");
    let run = desk.request(&["item=Paper", "quantity=50", "amount=220.01"]);
    assert_eq!(flags(&run), ["conflict_of_interest", "price_rise", "in_stock"]);
    assert_eq!(
        ["supplier_score", "supplier_licence"].map(|id| text(&check(&run, id)["result"])),
        ["fail"; 2]
    );

    desk.write("data/suppliers.csv", SUPPLIERS);
    assert_eq!(flags(&desk.request(&["item=Paper", "quantity=100", "amount=440"])), [""; 0]);
}

#[test]
fn whoever_has_declared_an_interest_in_the_supplier_cannot_approve() {
    let desk = with_boss(office());
    desk.register("noor", &["--role", "manager"]);
    desk.write("data/suppliers.csv", "supplier,status,conflicts\nQuillon,approved,\"Owen; Ilse\nNoor\"\n");
    let run = desk.request(&[]);
    desk.approve("noor", &run).refused("has an interest");
    desk.assert_sound(&desk.approve(BOSS, &run).done());
}

#[test]
fn a_standing_policy_approves_the_fast_lane_and_never_the_grey_zone() {
    let desk = with_boss(office());
    desk.register("noor", &["--role", "manager", "--role", "budget_owner", "--role", "executive"]);
    desk.by(BOSS, &["standing", "propose", "procurement", "approval", "--cap", "5000", "--expires", "30d"])
        .succeeded();
    desk.by("noor", &["standing", "sign", "S1"]).succeeded();
    desk.write("data/budgets.csv", "cost_centre,currency,budget,spent\nFacilities,USD,1200,0\n");
    let run = desk.request(&[]);
    assert_eq!(
        (&run["outputs"]["outcome"], &run["signatures"][0]["policy"]),
        (&json!("approved"), &json!("S1"))
    );
    let run = desk.request(&["amount=1050", "over_budget_reason=Urgent"]);
    assert_eq!((&run["status"], &run["outputs"]["route"]), (&json!("waiting"), &json!("grey")));
}

#[test]
fn a_model_takes_the_fields_of_a_message_only_by_quoting_it() {
    let model = StandIn::answering(|question| {
        let quoted = |words: &str| json!([{"source": question.line_with(words), "quote": words}]);
        json!({
            "date": quoted("2 March 2026"), "cost_centre": quoted("Facilities"), "supplier": quoted("Quillon"),
            "category": quoted("paper"), "amount": quoted("1,250.50"), "currency": quoted("USD"), "term_months": [],
        })
    });
    let desk = stocked(Desk::with_model(&model));
    desk.write("mail.txt", "Sent 2 March 2026\n\nPlease order paper from Quillon for Facilities.\n\nIt comes to USD 1,250.50 in all.\n");
    let request = |model| -> Json {
        desk.json(&[
            "run",
            "procurement",
            "--data",
            "data",
            "--set",
            "message=mail.txt",
            "--set",
            "requester=mira",
            "--model",
            model,
        ])
    };
    let run = request("anthropic");
    assert_eq!((lane(&run), &run["outputs"]["request"]["amount"]), ("fast", &json!("1250.50")), "{run}");
    assert_eq!(request("none")["outputs"]["route"], "returned");
}

#[test]
fn a_model_can_raise_the_legal_risk_but_not_lower_it_and_high_risk_needs_a_lawyer() {
    for (judged, risk, role) in [("low", "medium", "budget_owner"), ("high", "high", "lawyer")] {
        let model = StandIn::answering(move |question| {
            let quote = json!({"source": question.line_with("shall not be liable"), "quote": "shall not be liable for any loss"});
            json!({"risk": judged, "concerns": [{"quote": quote, "why": "We would have no remedy."}], "precedents": []})
        });
        let desk = with_boss(stocked(Desk::with_model(&model)));
        let contract = format!("contract={}", sample("contract-edited.md"));
        let run = desk.json(&[arguments("procurement", &[&contract]), vec!["--model", "anthropic"]].concat());
        assert_eq!(
            (&run["outputs"]["legal"]["risk"], &run["gates"][0]["role"], model.questions().len()),
            (&json!(risk), &json!(role), 1)
        );
        assert!(memo(&run, ".html").contains("We would have no remedy."));

        let ended = desk.reject(&run);
        assert_eq!(
            (&ended["outputs"]["outcome"], desk.available("Facilities").as_str()),
            (&json!("rejected"), "1000000")
        );
        desk.assert_sound(&ended);
    }
}

#[test]
fn a_full_stop_after_a_status_does_not_lift_a_block() {
    let desk = office();
    let flags_with = |status: &str| {
        desk.write("data/suppliers.csv", format!("supplier,status\nQuillon,{status}\n"));
        flags(&desk.request(&[])).iter().any(|flag| flag.contains("blocked"))
    };
    assert_eq!(["Blocked.", "pending."].map(flags_with), [true, false]);
}
