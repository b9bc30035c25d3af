//! Who may approve, and what their signature stands for.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::desk::{Desk, text};
use crate::staff::{ADMIN, passphrase, pay, payments, system_log};

const AUDIT: &str = "\
name: audit
version: '1'
title: Audit
roles: [reviewer, partner]
inputs: {amount: {type: number}, limit: {type: number, optional: true}}
waivers: {role: partner, checks: [within]}
steps:
  tests: {rules: rules.yaml, with: {amount: inputs.amount, cap: inputs.limit}}
  sign_off: {after: [tests], gate: {kind: sign, role: reviewer, reason: Sign}, with: {amount: inputs.amount}}
outputs: {amount: inputs.amount}
";

const RULES: &str = "\
version: '1'
rules:
  - {id: within, title: Within the limit, require: amount <= cap, mandatory: true, severity: high, basis: Policy, reason: Over}
";

fn audit() -> Desk {
    let desk = Desk::new();
    desk.write("audit/pack.yaml", AUDIT);
    desk.write("audit/rules.yaml", RULES);
    desk
}

fn id(run: &Json) -> &str {
    text(&run["run"])
}

#[test]
fn a_newcomer_reaches_a_signature_by_the_printed_commands_alone() {
    let desk = audit();
    let mut run = desk.json(&["run", "audit", "--set", "amount=5"]);
    let mut verbs = Vec::new();
    while run["status"] == "waiting" {
        let words = shlex::split(text(&run["gates"][0]["command"])).unwrap();
        let arguments: Vec<&str> = words.iter().skip(1).map(String::as_str).collect();
        desk.with_passphrases("secret", "secret", &arguments).succeeded();
        verbs.push(words[3].clone());
        run = desk.json(&["show", id(&run)]);
    }
    assert_eq!(verbs, ["user", "waive", "decide"]);
    assert_eq!([&run["waivers"][0]["check"], &run["signatures"][0]["meaning"]], ["within", "approve"]);
    let printed = desk.call(&["show", id(&run)]).stdout;
    assert!(printed.contains("(unauthenticated)\nWaived within by NAME at "), "{printed}");
}

#[test]
fn a_waiver_needs_its_role_and_is_never_the_preparers() {
    let desk = audit();
    desk.register("rae", &["--role", "reviewer"]);
    desk.register("pat", &["--role", "partner"]);
    let run = desk.by("pat", &["run", "audit", "--set", "amount=5"]).done();
    let waive = ["waive", id(&run), "within", "--reason", "no limit is set"];
    desk.approve("rae", &run).refused("mandatory checks");
    desk.call(&waive).refused("needs a registered user");
    desk.by("rae", &waive).refused("does not have the role partner");
    desk.by("pat", &waive).refused("prepared this run");
}

#[test]
fn identity_comes_from_a_passphrase_and_never_from_a_stated_name() {
    let desk = payments("", &[]);
    let stated = desk.json(&["run", "pay", "--set", "amount=5", "--as", "Zoe"]);
    assert_eq!(stated["preparers"], json!([{"name": "zoe", "authenticated": false}]));
    let decide = ["decide", text(&stated["gates"][0]["id"]), "approve"];
    desk.call(&[&decide[..], &["--as", "ben"]].concat()).refused("needs a registered user");

    desk.register("Ben Okafor", &["--role", "officer", "--credential", "CPA 0042"]);
    desk.call(&decide).refused("needs a registered user");
    desk.call(&["run", "pay", "--as", "Ben Okafor"]).refused("COUNTERSIGN_PASSPHRASE");
    desk.call(&["run", "pay", "--as", "zoe"]).refused("not a registered user");
    let as_ben = [&decide[..], &["--as", "Ben Okafor"]].concat();
    desk.with_passphrases(&passphrase(ADMIN), "", &as_ben).refused("not the passphrase");
    desk.approve(ADMIN, &stated).refused("does not have the role officer");

    let signature = &desk.approve("ben okafor", &stated).done()["signatures"][0];
    let shown = ["name", "credential", "meaning", "gate"].map(|field| text(&signature[field]));
    assert_eq!(shown, ["Ben Okafor", "CPA 0042", "approve", text(&stated["gates"][0]["id"])]);
    assert!(signature["time"].is_string() && signature["void"] == false);
}

#[test]
fn a_limit_holds_to_the_last_fraction_and_against_an_unknown_amount() {
    let desk = payments("", &[]);
    desk.register("ben", &["--role", "officer", "--limit", "1,000.50"]);
    for amount in ["1000.501", "-2000", "70000000000000000000000000000"] {
        desk.approve("ben", &pay(&desk, amount)).refused("above the limit of `ben`");
    }
    let unknown = desk.json(&["run", "pay"]);
    assert!(text(&unknown["gates"][0]["command"]).ends_with("user add NAME --role officer --as ada"));
    desk.approve("ben", &unknown).refused("unknown");
    desk.by("ben", &["decide", text(&unknown["gates"][0]["id"]), "reject"]).done();
    assert_eq!(desk.approve("ben", &pay(&desk, "1000.50")).done()["outputs"]["approved"], true);
}

#[test]
fn two_of_three_counts_distinct_people() {
    let desk = payments("quorum: 2", &["ben", "cy", "dee"]);
    let run = pay(&desk, "5");
    assert_eq!(desk.approve("ben", &run).done()["status"], "waiting");
    desk.approve("BEN ", &run).refused("ben");
    desk.by("ben", &["delegate", ADMIN, "--until", "1d"]).done();
    desk.approve(ADMIN, &run).refused("does not have the role");

    let gate = &desk.json(&["show", id(&run)])["gates"][0];
    assert!(
        gate["approved_by"] == json!(["ben"]) && text(&gate["command"]).ends_with("approve --as cy"),
        "{gate}"
    );
    assert_eq!(desk.approve("dee", &run).done()["outputs"], json!({"approved": true, "by": "ben, dee"}));
}

#[test]
fn an_expired_gate_never_approves_even_with_a_signature_on_it() {
    let desk = payments("quorum: 2, expire_after: 5s", &["ben", "cy"]);
    let run = pay(&desk, "5");
    assert_eq!(desk.approve("ben", &run).done()["gates"][0]["approved_by"], json!(["ben"]));
    sleep(Duration::from_secs(5));
    desk.approve("cy", &run).refused("completed");
    let run = desk.json(&["show", id(&run)]);
    assert_eq!((&run["status"], &run["outputs"]["approved"]), (&json!("completed"), &json!(false)));
}

#[test]
fn after_escalation_the_higher_role_may_answer() {
    let desk = payments("escalate: {after: 1s, to: director}", &[]);
    desk.register("dee", &["--role", "director"]);
    let run = pay(&desk, "5");
    sleep(Duration::from_millis(1_100));
    assert_eq!(desk.approve("dee", &run).done()["outputs"]["approved"], true);
}

#[test]
fn a_correction_keeps_the_old_value_and_voids_the_signatures_on_it() {
    let desk = payments("quorum: 2", &["ben", "cy", "dee"]);
    let run = pay(&desk, "5");
    desk.approve("ben", &run).done();
    let corrected = desk.by("dee", &["correct", id(&run), "amount", "5,000", "--reason", "thousands"]).done();
    let correction = ["old", "new", "name"].map(|field| &corrected["corrections"][0][field]);
    assert_eq!(correction, ["5", "5000", "dee"]);
    assert_eq!(
        (&corrected["signatures"][0]["void"], &corrected["gates"][0]["approved_by"]),
        (&json!(true), &json!([]))
    );

    desk.approve("cy", &run).refused("not open");
    desk.approve("dee", &corrected).refused("prepared this run");
    assert_eq!(desk.approve("cy", &corrected).done()["status"], "waiting");
    assert_eq!(desk.approve("ben", &corrected).done()["status"], "completed");
    assert!(desk.call(&["show", id(&run)]).stdout.contains("VOID signature to approve approval by ben"));
}

#[test]
fn a_former_officer_cannot_answer_a_gate_that_opened_in_their_time() {
    let desk = payments("", &["ben", "cy"]);
    let run = pay(&desk, "5");
    desk.by("cy", &["delegate", "ben", "--until", "1d"]).done();
    desk.by(ADMIN, &["user", "set", "ben", "--role"]).done();
    desk.by(ADMIN, &["user", "revoke", "cy"]).done();
    desk.approve("ben", &run).refused("does not have the role");
    desk.approve("cy", &run).refused("revoked");
    assert!(system_log(&desk).ends_with(&["refused".into(), "refused".into()]));
}

#[test]
fn the_preparer_never_approves_under_any_spelling_role_delegation_or_policy() {
    let desk = payments("", &[]);
    let run = desk.json(&["run", "pay", "--set", "amount=5", "--as", "ＡＬＩＣＥ\u{200b} "]);
    desk.register("Alice", &["--role", "officer", "director"]);
    desk.register("ben", &["--role", "officer"]);
    desk.register("cy", &[]);
    desk.by("ben", &["delegate", "alice", "--until", "1d"]).done();
    desk.by("alice", &["delegate", "cy", "--until", "1d"]).done();
    desk.approve("cy", &run).refused("`alice` prepared this run");
    desk.write("all.cedar", "permit (principal, action, resource);");
    desk.by(ADMIN, &["policy", "set", "all.cedar"]).done();
    desk.approve("Alice ", &run).refused("`alice` prepared this run");
    desk.call(&["decide", text(&run["gates"][0]["id"]), "approve"]).refused("needs a registered user");
}

#[test]
fn a_delegation_is_dated_capped_and_not_passed_on() {
    let desk = payments("", &[]);
    desk.register("ben", &["--role", "officer", "--limit", "100"]);
    ["cy", "dee"].iter().for_each(|name| desk.register(name, &[]));
    let (small, large) = (pay(&desk, "100"), pay(&desk, "101"));
    desk.by("ben", &["delegate", "cy", "--until", "1d", "--limit", "200"]).refused("above the limit");
    desk.by("ben", &["delegate", "dee", "--from", "1d", "--until", "2d"]).done();
    desk.by("ben", &["delegate", "cy", "--until", "2999-12-31"]).done();
    desk.by("cy", &["delegate", "dee", "--until", "1d", "--role", "officer"])
        .refused("does not have the role");
    desk.approve("dee", &small).refused("does not have the role");
    desk.approve("cy", &large).refused("above the limit");
    assert_eq!(desk.approve("cy", &small).done()["signatures"][0]["on_behalf_of"], "ben");

    desk.by("dee", &["delegate", "cy", "--end", "ben"]).refused("not an administrator");
    desk.by("ben", &["delegate", "cy", "--end"]).done();
    desk.approve("cy", &pay(&desk, "1")).refused("does not have the role");
    assert_eq!(desk.json(&["delegate"])["to"], "dee");
}

#[test]
fn policies_are_validated_and_one_that_fails_denies() {
    let desk = payments("", &["ben"]);
    let default = desk.call(&["policy", "show"]).stdout;
    let set = |rule: &str| {
        desk.write("ours.cedar", format!("{rule}\n{default}"));
        desk.by(ADMIN, &["policy", "set", "ours.cedar"])
    };
    set("\nforbid (principal, action, resource) when { resource.amuont > 1 };").refused("line 2: ");
    set("forbid (principal").refused("line ");
    for (open, close) in
        [("(", ")"), ("(\")\" == ", ""), ("if true then ", " else true"), ("true && ", ""), ("1 + ", "")]
    {
        let condition = format!("{}true{}", open.repeat(2_000), close.repeat(2_000));
        set(&format!("forbid (principal, action, resource) when {{ {condition} }};"))
            .refused("at most 16 deep");
    }
    let (nested, long) = (
        format!("{}resource.overridden{}", "(".repeat(15), ")".repeat(15)),
        " || 1 == resource.amount".repeat(90),
    );
    set(&format!("forbid (principal, action, resource is Matter) when {{ {nested}{long} }};")).done();
    desk.approve("ben", &pay(&desk, "5")).done();

    set(r#"@id("licensed") forbid (principal is User, action, resource) unless { principal has credential };"#).done();
    desk.approve("ben", &pay(&desk, "5")).refused("the policy `licensed` forbids");
    set("forbid (principal, action, resource is Matter) when { resource.amount * 9223372036854775807 < 0 };")
        .done();
    desk.approve("ben", &pay(&desk, "5")).refused("overflow");
    set("forbid (principal is Visitor, action, resource);").done();
    desk.call(&["correct", id(&pay(&desk, "5")), "amount", "6", "--reason", "typo"]).refused("forbids");
}
