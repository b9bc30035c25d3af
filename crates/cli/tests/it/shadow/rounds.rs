//! What counts as a clean round beside the live version.

use serde_json::json;

use super::{MANAGERS, RAISED, Shop, against, id, verdicts};
use crate::desk::text;
use crate::staff::ADMIN;

const TWO_ROUNDS: (&str, &str) = ("signed_by: [manager]", "signed_by: [manager], shadow_rounds: 2");

#[test]
fn each_live_run_since_the_proposal_is_a_round_and_one_that_differs_starts_the_row_again() {
    let shop = Shop::new();
    let earlier = shop.order("5");
    shop.propose(&[RAISED]);
    let runs = ["10", "20", "120", "30"].map(|amount| shop.order(amount));
    shop.desk.json(&["run", "./orders", "--set", "amount=40"]);
    shop.order_with("50", &["--param", "limit=1"]);

    let tally = shop.beside_live(&[]);
    assert_eq!(verdicts(&tally), ["clean", "clean", "differs", "clean", "empty"]);
    assert_eq!(tally["streak"], 1);
    let change = &shop.round(&runs[2])["changes"][0];
    assert_eq!([&change["path"], &change["from"], &change["to"]], ["lane", "full", "fast"]);
    assert_eq!(change["params"], json!(["limit"]));
    assert!(shop.desk.lines(&["release", "shadow", "orders", id(&earlier)]).is_empty());
    let printed = shop.desk.call(&["release", "shadow", "orders"]).succeeded().stdout;
    assert!(printed.contains("1 clean in a row") && printed.contains(id(&runs[2])), "{printed}");
}

#[test]
fn the_same_inputs_count_once_whatever_their_files_are_called() {
    let shop = Shop::new();
    shop.propose(&[RAISED]);
    for (name, content) in [("a.txt", "Bolts"), ("b.txt", "Bolts"), ("a.txt", "Nuts")] {
        shop.desk.write(name, content);
        shop.order_with("10", &[name]);
    }
    shop.order_with("10.00", &["a.txt"]);
    let tally = shop.beside_live(&[]);
    let repeats: Vec<_> = tally["rounds"].as_array().unwrap().iter().map(|it| &it["repeat"]).collect();
    assert_eq!(repeats, [false, true, false, true]);
    assert_eq!((&tally["clean"], &tally["streak"]), (&json!(4), &json!(2)));
    assert_eq!(shop.beside_live(&[]), tally, "looking again makes no round");
}

#[test]
fn a_run_with_no_output_yet_counts_only_once_it_has_one() {
    let shop = Shop::new();
    let asking = "asking: {gate: {kind: decide, role: manager, reason: Go on}}";
    let pack = format!(
        "name: bare\nversion: '1'\nroles: [manager]\ninputs: {{quote: {{type: text, optional: true}}}}\n\
         steps:\n  {asking}\noutputs: {{went_on: asking.approved, quote: inputs.quote}}\nrelease: {{signed_by: [manager]}}\n"
    );
    shop.desk.write("bare/pack.yaml", &pack);
    let case = "today: 2026-03-31\npeople: [{approve: asking}]\nexpect: {outputs: {went_on: true}}\n";
    shop.desk.write("bare/cases/one.yaml", case);
    super::propose(&shop.desk, "./bare", ADMIN);
    for name in [ADMIN, "mia"] {
        super::promote(&shop.desk, "bare", name).succeeded();
    }
    shop.desk.write("bare/pack.yaml", pack.replace("'1'", "'2'"));
    super::propose(&shop.desk, "./bare", "mia");

    let tally = || shop.desk.json(&["release", "shadow", "bare"])["beside_live"].take();
    let run = shop.desk.json(&["run", "bare", "--set", "quote=Only repeated"]);
    assert_eq!((verdicts(&tally()), &tally()["streak"]), (vec!["empty"], &json!(0)));
    shop.desk.approve("max", &run).succeeded();
    assert_eq!((verdicts(&tally()), &tally()["streak"]), (vec!["clean"], &json!(1)));
}

#[test]
fn a_clean_run_that_later_differs_breaks_the_row_at_its_own_place() {
    let shop = Shop::new();
    shop.propose(&[RAISED]);
    let runs = ["10", "20", "30"].map(|amount| shop.order(amount));
    assert_eq!(shop.beside_live(&[])["streak"], 3);
    shop.desk.by("mia", &["correct", id(&runs[1]), "inputs.amount", "120", "--reason", "A slip"]).succeeded();
    let tally = shop.beside_live(&[]);
    assert_eq!((verdicts(&tally), &tally["streak"]), (vec!["clean", "differs", "clean"], &json!(1)));
}

#[test]
fn a_round_that_differs_outlasts_a_correction_a_stop_and_a_second_proposal() {
    let shop = Shop::new();
    shop.propose(&[RAISED]);
    let corrected = shop.order("120");
    shop.beside_live(&[]);
    shop.desk
        .by("mia", &["correct", id(&corrected), "inputs.amount", "10", "--reason", "A slip"])
        .succeeded();
    let stopped = shop.order("130");
    shop.desk.by("mia", &["stop", id(&stopped)]).succeeded();
    shop.desk.by("mia", &["release", "withdraw", "orders", "--reason", "Not now"]).succeeded();
    shop.order("140");
    let harmless = shop.order("20");
    shop.desk.by("mia", &["stop", id(&harmless)]).succeeded();
    shop.propose(&[RAISED]);
    assert_eq!(verdicts(&shop.beside_live(&["--retry"])), ["differs", "differs", "differs", "clean"]);

    shop.propose(&[("limit: 100,", "limit: 101,")]);
    assert_eq!(verdicts(&shop.beside_live(&[])), [""; 0], "another candidate has none of them");
}

#[test]
fn erasing_a_run_takes_its_figures_and_leaves_its_round() {
    let shop = Shop::new();
    shop.desk.register("ann", &["--administrator"]);
    shop.propose(&[("fee: 2", "fee: 3")]);
    let compared = shop.order("73519.27");
    assert!(shop.round(&compared).to_string().contains("73522.27"));
    against(&shop.desk, &compared, "by-hand.csv", "total,73519.99\n");
    let unseen = shop.order("20");
    for run in [&compared, &unseen] {
        shop.desk.by("mia", &["stop", id(run)]).succeeded();
        for name in [ADMIN, "ann"] {
            shop.desk.by(name, &["erase", id(run), "--reason", "Asked for"]).succeeded();
        }
    }
    assert_eq!(verdicts(&shop.beside_live(&[])), ["differs", "incomplete"]);
    let ended = shop.desk.call(&["release", "shadow", "orders", id(&compared)]);
    assert!(ended.stdout.is_empty() && ended.stderr.contains("erased"), "{}", ended.stderr);
    assert_eq!(std::fs::read_dir(shop.desk.path("home/blobs")).unwrap().count(), 0);
    let stream = shop.desk.call(&["user", "log", "--json"]).succeeded().stdout;
    assert!(stream.contains("shadowed") && !stream.contains("73519.") && !stream.contains("73522."));
    assert_eq!(shop.desk.json(&["verify"])["verified"], true);
}

#[test]
fn a_promotion_waits_for_its_clean_rounds_and_cannot_outrun_a_run_that_differs() {
    let shop = Shop::new();
    let refused = |name| {
        let ended = shop.promote(name);
        assert!(ended.code != Some(0) && ended.stderr.contains("shadow"), "{}{}", ended.stdout, ended.stderr);
    };
    shop.propose(&[RAISED, TWO_ROUNDS]);
    shop.order("10");
    shop.order("10");
    refused("mia");
    shop.order("20");
    shop.promote("mia").succeeded();
    // Nobody has asked for this run's round.
    shop.order("120");
    refused("max");

    shop.order("30");
    shop.order("40");
    shop.desk.call(&["release", "assess", "orders"]).succeeded();
    for name in MANAGERS {
        shop.promote(name).succeeded();
    }
    assert_eq!(shop.order("120")["outputs"]["lane"], "fast");
    let agreement = shop.desk.json(&["release", "shadow", "orders"]);
    assert!(agreement["since"].is_null() && agreement["beside_live"]["streak"] == 2, "{agreement}");
    let bundled = text(&agreement["beside_live"]["rounds"][3]["run"]);
    shop.desk.call(&["export", bundled, "-o", "run.zip"]).succeeded();
    shop.desk.call(&["verify", "run.zip"]).succeeded();
}

#[test]
fn rounds_from_before_a_rollback_do_not_promote_that_version_again() {
    let shop = Shop::new();
    shop.propose(&[RAISED, TWO_ROUNDS]);
    _ = (shop.order("10"), shop.order("20"));
    for name in MANAGERS {
        shop.promote(name).succeeded();
    }
    for name in MANAGERS {
        shop.desk.by(name, &["release", "rollback", "orders", "--reason", "Too lax"]).succeeded();
    }
    shop.propose(&[RAISED, TWO_ROUNDS]);
    assert_eq!(verdicts(&shop.beside_live(&[])), [""; 0]);
    shop.promote("mia").refused("these gates do not hold: shadow");
}

#[test]
fn a_pack_with_no_candidate_has_no_shadow() {
    crate::desk::Desk::new().call(&["release", "shadow", "credit"]).refused("`credit` has no candidate");
}
