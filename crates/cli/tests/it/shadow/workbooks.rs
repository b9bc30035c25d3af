//! Rounds against figures worked out by hand.

use serde_json::json;

use super::{MANAGERS, RAISED, Shop, against, faults, id, verdicts};

#[test]
fn the_candidate_and_not_the_live_version_is_held_against_the_workbook() {
    let shop = Shop::new();
    let run = shop.order("120");
    shop.propose(&[RAISED, ("fee: 2", "fee: 3")]);
    let round = against(&shop.desk, &run, "old.csv", "Orders\nlane,full\ntotal,122\nthird,40\n");
    assert_eq!(faults(&round), ["lane differs", "total differs"]);
    let cell = json!({
        "key": "total", "result": "differs", "candidate": "123", "workbook": "122", "difference": "1.00", "places": ["B3"],
    });
    assert_eq!((&round["cells"][1], &round["verdict"]), (&cell, &json!("differs")));
    let round = against(&shop.desk, &run, "new.csv", "lane,Fast\n订单合计：,123.00\nthird,40\n");
    assert_eq!((&round["verdict"], &round["compared"]), (&json!("clean"), &json!(3)));
    let printed = shop.desk.call(&["release", "shadow", "orders", id(&run)]).succeeded().stdout;
    assert!(
        printed.contains("against old.csv: differs") && printed.contains("against new.csv: clean"),
        "{printed}"
    );
}

#[test]
fn a_cell_that_cannot_be_compared_is_never_clean() {
    let shop = Shop::new();
    shop.propose(&[RAISED]);
    let run = shop.order("19998");
    let sheets: [(&str, &str, &[&str]); 12] = [
        ("total,\"20,000\"\nthird,6666", "clean", &[]),
        ("total,2万\nthird,6666.004\nkind,n/a", "clean", &[]),
        ("TOTAL ORDERED,20000\nthird,6665.995\nkind,-", "clean", &[]),
        ("total,20000\nthird,6666.005", "differs", &["third differs"]),
        ("total,(20000)\nthird,6666", "differs", &["total differs"]),
        ("total,20000\nthird,6666\nkind,goods", "differs", &["kind differs"]),
        ("total,20000", "incomplete", &["third absent"]),
        ("total,\nthird,-", "incomplete", &["total blank", "third blank"]),
        ("total,20000\nthird,#REF!", "incomplete", &["third unreadable"]),
        ("total,about 20000\nthird,6666%", "incomplete", &["total unreadable", "third unreadable"]),
        ("total,20000\nTotal ordered,19000\nthird,6666", "incomplete", &["total ambiguous"]),
        ("total,1", "differs", &["total differs", "third absent"]),
    ];
    for (rows, verdict, wanted) in sheets {
        let round = against(&shop.desk, &run, "sheet.csv", format!("lane,full\n{rows}\n"));
        assert!(round["verdict"] == verdict && faults(&round) == wanted, "{rows}: {round}");
    }
    let unjudged = shop.order_with("1", &["--set", "note=Bolts"]);
    let round = against(&shop.desk, &unjudged, "sheet.csv", "lane,fast\ntotal,3\nthird,0.33\nkind,goods\n");
    assert_eq!((&round["verdict"], faults(&round)), (&json!("incomplete"), vec!["kind unsettled".into()]));
}

#[test]
fn what_is_no_workbook_of_the_run_is_refused_and_makes_no_round() {
    let shop = Shop::new();
    shop.propose(&[RAISED]);
    let (run, varied) = (shop.order("10"), shop.order_with("10", &["--param", "fee=0"]));
    let other = shop.desk.credit(&crate::statements::Company::default().csv());
    for (run, content, cause) in [
        (&run, "a,1\nb,2\n", "sheet.csv: it has a place for none of the pack's cells"),
        (
            &run,
            "单位：万元\ntotal,12\n",
            "it says `单位：万元`, but its figures must be in whole currency units",
        ),
        (&run, "", "the file is empty"),
        (&varied, "total,10\n", "overrides parameters"),
        (&other, "total,10\n", "is of `credit`"),
    ] {
        shop.desk.write("sheet.csv", content);
        shop.desk.call(&["release", "shadow", "orders", id(run), "--workbook", "sheet.csv"]).refused(cause);
    }
    assert_eq!(verdicts(&shop.desk.json(&["release", "shadow", "orders"])["against_workbooks"]), [""; 0]);
}

#[test]
fn a_candidate_cannot_agree_by_dropping_a_cell_or_allowing_more_slack() {
    let shop = Shop::new();
    let run = shop.order("10");
    let dropped =
        [(" third: third,", ""), ("  third: inputs.amount / 3\n", ""), ("decimals: 2", "decimals: 0")];
    shop.propose(&dropped);
    let round = against(&shop.desk, &run, "sheet.csv", "lane,fast\ntotal,12.4\nthird,3.33\n");
    assert_eq!(faults(&round), ["total differs", "third differs"]);
}

#[test]
fn a_candidate_cannot_agree_by_pointing_a_cell_elsewhere_or_by_writing_fewer_decimals() {
    let shop = Shop::new();
    let (run, sheet) = (shop.order("10"), "lane,fast\ntotal,12\nthird,3.33\n");
    shop.propose(&[("fee: 2", "fee: 3"), ("total: total,", "total: total - 1,")]);
    assert_eq!(faults(&against(&shop.desk, &run, "sheet.csv", sheet)), ["total differs"]);

    let own = ("decimals: 2", "decimals: own");
    shop.propose(&[own, ("inputs.amount / 3", "ROUND(inputs.amount / 3, 2)")]);
    for name in MANAGERS {
        shop.promote(name).succeeded();
    }
    shop.propose(&[own, ("inputs.amount / 3", "ROUND(inputs.amount / 3, 0)")]);
    assert_eq!(faults(&against(&shop.desk, &run, "sheet.csv", sheet)), ["third differs"]);
}

#[test]
fn a_unit_whose_name_cannot_be_read_is_never_taken_for_another() {
    let shop = Shop::new();
    let (run, sheet) = (shop.order("10"), "lane,fast\ntotal,12000元\nthird,3.33\n");
    shop.propose(&[("decimals: 2", "decimals: 2\n  unit: \"'thousands of US dollars'\"")]);
    assert_eq!(against(&shop.desk, &run, "sheet.csv", sheet)["verdict"], "clean");
    shop.propose(&[("decimals: 2", "decimals: 2\n  unit: \"'ten thousands'\"")]);
    let command = ["release", "shadow", "orders", id(&run), "--workbook", "sheet.csv"];
    shop.desk.call(&command).refused("cannot be compared in `ten thousands`");
}

#[test]
fn a_blank_is_zero_only_where_the_pack_says_so() {
    let shop = Shop::new();
    shop.propose(&[("decimals: 2", "decimals: 2\n  blank_is_zero: true")]);
    let (run, sheet) = (shop.order("0"), "lane,fast\ntotal,2\nthird,-\n");
    assert_eq!(faults(&against(&shop.desk, &run, "sheet.csv", sheet)), ["third blank"]);
    for name in MANAGERS {
        shop.promote(name).succeeded();
    }
    shop.propose(&[RAISED]);
    assert_eq!(against(&shop.desk, &run, "sheet.csv", sheet)["verdict"], "clean");
    assert_eq!(
        faults(&against(&shop.desk, &run, "sheet.csv", "lane,fast\ntotal,\nthird,\n")),
        ["total differs"]
    );
}

#[test]
fn a_promotion_needs_its_clean_workbooks_each_of_other_figures() {
    let shop = Shop::new();
    let runs = ["3", "3", "6", "9"].map(|amount| shop.order(amount));
    shop.propose(&[RAISED, ("signed_by: [manager]", "signed_by: [manager], workbook_rounds: 2")]);
    let streak_after = |run: usize, total: u32, third: u32| {
        against(&shop.desk, &runs[run], "sheet.csv", format!("lane,fast\ntotal,{total}\nthird,{third}\n"));
        shop.desk.json(&["release", "shadow", "orders"])["against_workbooks"]["streak"].take()
    };
    assert_eq!([streak_after(0, 5, 1), streak_after(0, 5, 1), streak_after(1, 5, 1)], [1, 1, 1]);
    assert_eq!([streak_after(2, 7, 2), streak_after(0, 5, 1), streak_after(2, 8, 2)], [0, 0, 1]);
    let ended = shop.promote("mia");
    assert!(ended.code != Some(0) && ended.stderr.contains("workbook"), "{}", ended.stderr);
    assert_eq!(streak_after(3, 11, 3), 2);
    shop.promote("mia").succeeded();
}

#[test]
fn faults_of_a_workbook_section_are_reported_at_their_line() {
    let desk = crate::desk::Desk::new();
    desk.write("orders/sort.md", "Say what is being bought.");
    for (old, new, message) in [
        ("third: third,", "third: thrid,", "did you mean `third`"),
        ("names: {total:", "names: {totals:", "did you mean `total`"),
        (
            "cells: {lane: lane, total: total, third: third, kind: kind}",
            "cells: total",
            "`cells` must be a record",
        ),
        ("decimals: 2", "rounding: total", "`rounding` must be one of half_away"),
    ] {
        let pack = super::ORDERS.replace(old, new);
        let line = 1 + pack.lines().position(|line| line.contains(new)).unwrap();
        desk.write("orders/pack.yaml", pack);
        let ended = desk.call(&["check", "./orders"]);
        let is_placed = ended.stderr.contains(&format!("pack.yaml:{line}:"));
        assert!(ended.code == Some(1) && is_placed && ended.stderr.contains(message), "{}", ended.stderr);
    }
}
