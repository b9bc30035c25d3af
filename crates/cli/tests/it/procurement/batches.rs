//! Tables of requests.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value as Json, json};

use super::{budget, flags, linked, office, sample, with_boss};
use crate::desk::{Desk, memo, text};

const HEADINGS: &str = "date,requester,cost_centre,supplier,category,amount,currency\n";
const BATCH: [&str; 5] = ["batch", "procurement", "cards.csv", "--data", "data"];

impl Desk {
    /// Each row is a date and an amount, of one requester at one supplier.
    fn purchases(&self, rows: &[(&str, &str)]) -> Vec<Json> {
        let rows: String = rows
            .iter()
            .map(|(date, amount)| format!("{date},mira,Facilities,Quillon,paper,{amount},USD\n"))
            .collect();
        self.write("cards.csv", format!("{HEADINGS}{rows}"));
        self.lines(&BATCH)
    }
}

fn splits(runs: &[Json]) -> Vec<bool> {
    runs.iter().map(|run| flags(run).contains(&"split")).collect()
}

#[test]
fn a_published_table_runs_with_map_and_set_and_each_input_has_its_cell() {
    let desk = office();
    desk.write("cards.csv", "Card spending, March\n\nTRANS DATE,Merchant,Cur,Gross,Cur\n02/03/2026,Quillon,USD,\"$1,200.00\",USD\n13/03/2026,Quillon,USD,(40),USD\nTotal,,,1160,\n");
    let options = "--map date=trans_date --map supplier=merchant --map amount=GROSS --map currency=Cur \
        --set requester=mira --set cost_centre=Facilities --set category=paper";
    let runs = desk.lines(&[&BATCH[..], &options.split_whitespace().collect::<Vec<_>>()].concat());
    assert_eq!(
        runs.iter().map(|run| text(&run["outputs"]["id"])).collect::<Vec<_>>(),
        ["cards.csv:4", "cards.csv:5"]
    );
    assert_eq!(
        (&runs[0]["outputs"]["request"]["date"], flags(&runs[1])),
        (&json!("2026-03-02"), vec!["refund"])
    );
    let why = desk.call(&["why", text(&runs[0]["run"]), "request.amount"]).succeeded().stdout;
    assert!(why.contains("D4") && why.contains("$1,200.00"), "{why}");
    desk.assert_sound(&runs[0]);
}

#[test]
fn a_defective_row_is_returned_with_all_its_defects_and_the_batch_goes_on() {
    let desk = office();
    let rows = "2026-02-30,,Facilities,Quillon,paper,tbc,USD\n2026-03-02,mira,Facilities,Quillon,paper,5元,USD\n2026-03-02,mira,Facilities,Quillon,paper,5,USD\n";
    desk.write("cards.csv", format!("{HEADINGS}{rows}"));
    let runs = desk.lines(&BATCH);
    assert_eq!(
        runs[0]["gates"][0]["reason"],
        "Put these right: date: `2026-02-30` at A2 of cards.csv is not a date such as 2024-12-31, requester is missing, amount: `tbc` at F2 of cards.csv is not a number."
    );
    assert_eq!(runs.iter().map(budget).collect::<Vec<_>>(), ["not_checked", "not_checked", "within"]);
    assert_eq!(flags(&desk.lines(&BATCH)[1]), ["incomplete", "duplicate"]);
}

#[test]
fn an_amount_in_another_currency_than_its_rows_is_returned() {
    let others = ["EUR 30", "£30", "£1.5m", "EUR 30k", "30万欧元", "30 euros", "C$30", "30元"];
    let amounts = others.into_iter().chain(["$31", "USD 32", "$1.5k"]);
    let rows: Vec<_> = amounts.map(|amount| ("2026-03-02", amount)).collect();
    for (run, (_, amount)) in office().purchases(&rows).iter().zip(&rows) {
        let reason = run["gates"][0]["reason"].as_str().unwrap_or_default();
        let is_named = reason.contains(&format!("`{amount}`")) && reason.contains("currency is USD");
        assert_eq!(is_named, others.contains(amount), "{amount}: {reason}");
    }
}

#[test]
fn what_is_wrong_for_every_row_is_said_once() {
    let desk = office();
    desk.write(
        "cards.csv",
        format!("{HEADINGS}{}", "01/02/2026,mira,Facilities,Quillon,paper,5,USD\n".repeat(3)),
    );
    desk.call(&BATCH).refused("`01/02/2026` at A2; pass --dates dmy or --dates mdy");
    desk.call(&[&BATCH[..], &["--map", "amount=Gross"]].concat()).refused("no column is headed `Gross`");
    assert_eq!(desk.lines(&["runs"]).len(), 0);

    let stated = [&BATCH[..], &["--dates", "mdy"]].concat();
    assert_eq!(desk.lines(&stated)[0]["outputs"]["request"]["date"], "2026-01-02");
    desk.write("data/budgets.csv", "cost_centre,budget\nFacilities,5\n");
    desk.call(&stated).refused("budgets.csv: no column is headed `currency` or `spent`");
    assert_eq!(desk.lines(&["runs"]).len(), 4);
}

#[test]
fn a_split_is_found_whatever_the_order_of_dates_and_only_within_the_window() {
    let runs = office().purchases(&[
        ("2026-03-30", "3000"),
        ("2026-02-28", "3000"),
        ("2026-04-29", "3000"),
        ("2026-03-01", "2000"),
    ]);
    assert_eq!(splits(&runs), [false, false, false, true]);
    assert_eq!(
        (&runs[3]["outputs"]["split"]["total"], linked(&runs[3])),
        (&json!("5000"), vec!["cards.csv:3"])
    );
}

#[test]
fn a_refund_neither_hides_a_split_nor_frees_the_budget() {
    let desk = office();
    let runs = desk.purchases(&[("2026-03-02", "3000"), ("2026-03-02", "-3000"), ("2026-03-03", "3000")]);
    assert_eq!((splits(&runs), desk.available("Facilities").as_str()), (vec![false, false, true], "994000"));
}

#[test]
fn splits_are_ranked_by_how_deliberate_they_look() {
    let desk = office();
    let mut rows = vec![
        ("2026-03-02", "2500"),
        ("2026-03-02", "2500"),
        ("2026-03-03", "4000"),
        ("2026-03-04", "10"),
        ("2026-03-05", "9000"),
    ];
    rows.push(("2026-07-01", "9000"));
    let ranks: Vec<Json> =
        desk.purchases(&rows).iter().map(|run| run["outputs"]["split"]["rank"].clone()).collect();
    assert_eq!(json!(ranks), json!([null, "1", "2", "3", "4", null]));
    assert_eq!(desk.request(&["supplier=Vexley", "category=Paper"])["outputs"]["split"]["rank"], "5");
}

#[test]
fn equal_rows_are_separate_purchases_and_the_same_file_again_is_all_duplicates() {
    let desk = office();
    let mut rows = vec![("2026-03-02", "10"); 12];
    rows.push(("2026-03-02", "-10"));
    let is_duplicate = |run: &Json| flags(run).contains(&"duplicate");
    assert!(!desk.purchases(&rows).iter().any(is_duplicate));
    assert!(desk.purchases(&rows).iter().all(is_duplicate));
    assert_eq!(desk.available("Facilities"), "999880");
}

#[test]
fn rows_reach_the_budget_in_file_order_even_after_a_kill() {
    let desk = office();
    let rows: String =
        (0..400).map(|row| format!("2026-03-02,user{row},Kiosk,Quillon,paper,20,USD\n")).collect();
    desk.write("cards.csv", format!("{HEADINGS}{rows}"));
    let batch = [&BATCH[..], &["--key", "march"]].concat();
    let mut child =
        desk.command(&batch).arg("--json").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut printed = BufReader::new(child.stdout.take().unwrap()).lines();
    printed.nth(5).unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let runs = desk.lines(&batch);
    for (row, run) in runs.iter().enumerate() {
        assert_eq!(
            run["outputs"]["budget"]["available"],
            (5000 - 20 * row.min(250)).to_string(),
            "row {row}"
        );
        assert!(!flags(run).contains(&"duplicate"));
    }
    let ids = |runs: &[Json]| runs.iter().map(|run| run["run"].clone()).collect::<Vec<_>>();
    assert_eq!((runs.len(), ids(&desk.lines(&["runs"]))), (400, ids(&runs)));
}

#[test]
fn the_samples_have_cards_in_both_languages_and_an_overview_that_adds_up() {
    for language in ["en", "zh"] {
        let (desk, setting) = (with_boss(Desk::new()), format!("language={language}"));
        let runs = desk.lines(&[
            "batch",
            "procurement",
            &sample("requests.csv"),
            "--data",
            &sample("data"),
            "--set",
            &setting,
            "--each-report",
        ]);
        assert!(runs.iter().all(|run| memo(run, ".html").contains(text(&run["outputs"]["id"]))));
        desk.approve_all(runs[0].clone());
        desk.reject(&runs[3]);

        let overview = memo(&desk.json(&["report", "procurement", "--language", language]), ".html");
        for position in [
            "Facilities USD 120,000.00 64,000.00 0.00 200.00 14,400.00 41,400.00",
            "Engineering USD 400,000.00 300,000.00 0.00 0.00 9,800.00 90,200.00",
        ] {
            assert!(overview.contains(&position.replace(' ', "</td><td>")), "no {position} in {overview}");
        }
        assert!(overview.contains("USD 9,800.00</td><td>PR-102"));
    }
}
