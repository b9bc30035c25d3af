//! Forgeries that fail with nothing pinned, though every hash and the home's key have been redone.

use countersign::system::Measure;
use countersign::{Event, Pins, Provenance, TrustedKind};
use countersign_ledger::{Batch, Created, Ledger, NewRun};
use serde_json::Value as Json;

use super::forger::{EVENTS, SYSTEM};
use super::office::{AddUp, HONEST, Office, assert_fails, passed, verify};

#[tokio::test]
async fn a_forged_rule_result_fails() {
    let office = Office::new(HONEST);
    let bundle = office.forger(office.draft().await).await;
    passed(bundle.clone().rebuilt().verdict().await);
    let forged = bundle.alter(EVENTS, "finished", r#""boolean":false"#, r#""boolean":true"#).rebuilt();
    assert_fails(&forged.verdict().await, "events.jsonl, event", "`finished` of step size");
}

#[tokio::test]
async fn a_run_cannot_make_its_own_pack_released() {
    let office = Office::new(HONEST);
    let bundle = office.forger(office.draft().await).await;
    let claiming = |claim: &str| {
        let claim = format!(r#""released":{claim},"today":"#);
        bundle.clone().alter(EVENTS, "run_started", r#""today":"#, &claim).rebuilt()
    };
    assert_fails(
        &claiming(r#"{"signed":1}"#).verdict().await,
        "events.jsonl, event 1",
        "not the live version",
    );
    let findings = passed(claiming(r#""shipped""#).verdict().await);
    assert_eq!((findings.released, findings.release), (false, Provenance::ShippedElsewhere));
}

#[tokio::test]
async fn a_run_cannot_claim_a_canary_that_nobody_ordered() {
    let office = Office::new(HONEST);
    let claim = r#""options":{"canary":{"number":1,"variant":null},"#;
    let forged =
        office.forger(office.draft().await).await.alter(EVENTS, "run_started", r#""options":{"#, claim);
    assert_fails(&forged.rebuilt().verdict().await, "events.jsonl, event 1", "canary 1 was not in force");
}

#[tokio::test]
async fn a_forged_skill_result_fails_though_all_that_follows_from_it_agrees() {
    let office = Office::new(AddUp { extra: 100, ..HONEST });
    let verdict = verify(&office.export(office.signed().await).await, &Pins::default()).await;
    assert_fails(&verdict, "events.jsonl, event 3", "`add_up` of step total gives another result");
}

#[tokio::test]
async fn what_people_read_must_be_what_the_events_give() {
    let office = Office::new(HONEST);
    let bundle = office.forger(office.signed().await).await.rebuilt();
    let named = |start: &str| bundle.files.keys().find(|name| name.starts_with(start)).unwrap().clone();
    for (name, place, cause) in [
        ("outputs.json".into(), "outputs.json", "not what the run's events give"),
        ("acts.json".into(), "acts.json", "not what the run's events give"),
        ("keys.json".into(), "keys.json", "not what the run's events give"),
        ("notes.txt".into(), "notes.txt", "no part of the run"),
        (named("sources/"), "lines.txt", "not the file that was submitted"),
        ("pack/size.yaml".into(), "pack/", "not the pack that the run started with"),
        ("pack/samples/extra".into(), "pack/", "not the pack that the run started with"),
    ] {
        assert_fails(&bundle.clone().put(&name, "{}").signed().verdict().await, place, cause);
    }
    let memo = named("reports/");
    let forged = bundle.put(&memo, "Total 420").signed();
    let excused = passed(forged.verdict().await).not_recomputed;
    assert!(excused.iter().any(|it| it.kind == TrustedKind::Page && it.name.starts_with(&memo)));
    let ours = forged.edit("manifest.json", |it| it["renderer"] = env!("CARGO_PKG_VERSION").into()).signed();
    let verdict = ours.verdict().await;
    assert_fails(&verdict, &memo, "not what the run's events give");
    assert_fails(&verdict, "index.html", "not what the run's events give");
}

#[tokio::test]
async fn a_signature_covers_inputs_replies_and_times_that_change_no_output() {
    let office = Office::new(HONEST);
    let bundle = office.forger(office.signed().await).await;
    passed(bundle.clone().rebuilt().verdict().await);
    for forged in [
        bundle.clone().alter(EVENTS, "run_started", "as ordered", "as never ordered"),
        bundle.clone().alter(EVENTS, "model_replied", r#""raw":null"#, r#""raw":"forged""#),
        bundle.clone().edit_lines(EVENTS, |lines| lines[0]["at_us"] = 0.into()),
    ] {
        assert_fails(&forged.rebuilt().verdict().await, "events.jsonl, event", "signature of `ada`");
    }
}

#[tokio::test]
async fn a_signature_cannot_be_moved_to_an_identical_run() {
    let office = Office::new(HONEST);
    let [ada] = office.officers(["Ada"]).await;
    let (signed, unsigned) = (office.sign(office.draft().await, &[ada]).await, office.draft().await);
    let mut signature = office.forger(signed).await.lines(EVENTS).pop().unwrap();
    assert_eq!(signature["kind"], "gate_answered");
    signature["leaf"] = u32::MAX.into();
    let forged = office.forger(unsigned).await.edit_lines(EVENTS, |lines| lines.push(signature)).rebuilt();
    assert_fails(&forged.verdict().await, "events.jsonl, event", "signature of `ada`");
}

#[tokio::test]
async fn authority_is_that_of_the_moment_of_signing() {
    let office = Office::new(HONEST);
    let officers = office.officers(["Ada", "Bo"]).await;
    let run = office.sign(office.draft().await, &officers).await;
    office.home.order(Measure::RevokeUser { user: "bo".into() }, &officers[0], None).await.unwrap();
    let bundle = office.forger(run).await;
    let at_leaf =
        |leaf: u32| move |lines: &mut Vec<Json>| lines.iter_mut().for_each(|it| it["leaf"] = leaf.into());

    let revoked_before = bundle.clone().edit_lines(SYSTEM, at_leaf(0)).rebuilt();
    assert_fails(&revoked_before.verdict().await, "events.jsonl", "ignores event 3 of the system stream");
    let added_after = bundle.clone().edit_lines(SYSTEM, at_leaf(u32::MAX)).rebuilt();
    assert_fails(&added_after.verdict().await, "events.jsonl", "came after it");
    let promoted = bundle.alter(SYSTEM, "add_user", r#""officer""#, r#""chair""#).rebuilt();
    assert_fails(&promoted.verdict().await, "system.jsonl, event 1", "signature");
}

#[tokio::test]
async fn a_cut_tail_fails_against_the_signed_head() {
    let office = Office::new(HONEST);
    let bundle = office.forger(office.signed().await).await.rebuilt();
    for name in [EVENTS, SYSTEM] {
        let cut = bundle.clone().edit_lines(name, |lines| drop(lines.pop())).signed();
        assert_fails(&cut.verdict().await, name, "tail has been cut");
    }
}

/// Its operator can write any events into a home, with every hash and seal in order.
#[tokio::test]
async fn a_home_with_a_copied_signature_or_a_forged_result_is_found_out() {
    let office = Office::new(HONEST);
    let history = office.home.history(office.signed().await).unwrap();
    let forge = |event: &Event| {
        let json = serde_json::to_string(event).unwrap().replace(r#""boolean":false"#, r#""boolean":true"#);
        serde_json::from_str(&json).unwrap()
    };
    let events = history.iter().map(|recorded| forge(&recorded.event)).collect();
    let new = NewRun { pack: "orders".into(), key: None, files: vec!["40\n2".into()] };
    let batch = Batch { events, status: countersign::Status::Completed, guards: Vec::new(), listed: None };
    let ledger = Ledger::open(&office.path("home")).unwrap();
    let Created::New(cursor) = ledger.create(new, batch).await.unwrap() else { panic!("it has no key") };

    let report = office.home.verify_home(Default::default()).unwrap();
    assert_eq!((report.acts, report.faults.len()), (2, 1));
    assert!(report.faults[0].starts_with(&format!("run {}, event", cursor.run())), "{:?}", report.faults);
    let divergence = office.home.replay(cursor.run()).unwrap().unwrap_err();
    assert!(divergence.to_string().contains("`finished` of step size"), "{divergence}");
}
