use countersign_core::{CheckResult, Type};
use countersign_warehouse::{Error, Inputs, Warehouse};

use crate::support::*;

const CONVERTED: &str = "
layers:
  converted:
    sql: SELECT l.*, l.balance * r.rate AS amount FROM loans l JOIN rates r ON l.currency = r.currency
";

fn with(layers: &str) -> String {
    format!("{LOANS}{CONVERTED}{layers}")
}

#[test]
fn sixty_layers_keep_exact_sums_rows_and_lineage() {
    let mut layers = "  l0: SELECT currency, amount FROM converted\n".to_owned();
    layers
        .extend((1..60).map(|n| format!("  l{n}: SELECT currency, amount + 1 AS amount FROM l{}\n", n - 1)));
    let groups =
        open(&with(&layers), &[("loans.csv", CLEAN), RATES]).group("l59", &["currency"], &["amount"], 1);
    let largest = &groups.as_ref().unwrap()[1].totals[0].largest[0];
    assert_eq!(
        (&*largest.key, largest.place.as_ref().unwrap().to_string()),
        ("A3", "loans.csv row 4".into())
    );
    assert_eq!(sums(groups), ["CNY: 352.5", "USD: 120.15652"]);

    let catalogue = catalogue(&with(&layers)).unwrap();
    let lineage = catalogue.lineage("l59", "-amount");
    let lines: Vec<_> =
        lineage.iter().map(|it| format!("{}.{} = {}", it.relation, it.column, it.formula)).collect();
    assert_eq!(lines[0], "l59.amount = amount + 1");
    assert_eq!(lines[60..], ["converted.amount = l.balance * r.rate", "loans.balance = ", "rates.rate = "]);
    assert_eq!(catalogue.columns("l59").unwrap()[0].1, Type::label(["CNY", "USD"]));
    assert_eq!(catalogue.tables_of("l59"), ["loans", "rates"]);
}

#[test]
fn a_join_that_drops_rows_names_them_and_the_key_that_is_missing() {
    for rates in ["currency,rate\nCNY,1\n", "currency,rate\nCNY,1\nUSD,\n"] {
        let warehouse = open(&with(""), &[("loans.csv", CLEAN), ("rates.csv", rates)]);
        assert_eq!(sums(warehouse.group("converted", &[], &["amount"], 0)), [": 234.5"]);
        let report = warehouse.report().unwrap();
        assert!(defects(&report).ends_with(&["join_dropped 3".into(), "join_dropped 4".into()]));
        assert!(check(&report, "data.converted.joins").1.contains("rates has no row for currency = USD"));
        assert_eq!(report.findings.last().unwrap().owner, "Treasury");
        assert!(report.spoiled("converted").is_some() && report.spoiled("loans").is_none());
    }
}

#[test]
fn a_join_that_multiplies_rows_is_caught_even_if_it_drops_as_many() {
    let warehouse = open(&with(""), &[("loans.csv", CLEAN), ("rates.csv", "currency,rate\nCNY,1\nRMB,1\n")]);
    let report = warehouse.check(false).unwrap();
    assert_eq!(
        defects(&report),
        ["join_dropped 3", "join_dropped 4", "join_multiplied 2", "join_multiplied 5"]
    );
    let account = &report.layers[0].account;
    assert_eq!((account.rows_in, account.repeated, account.used, account.rejected), (4, 2, 4, 2));
}

#[test]
fn a_join_on_a_range_may_leave_a_row_unmatched_but_not_match_it_twice() {
    let layer = "  banded: SELECT l.balance, r.currency AS band FROM loans l LEFT JOIN rates r ON l.balance >= r.rate\n";
    let warehouse = open(&with(layer), &[("loans.csv", CLEAN), RATES]);
    assert_eq!(sums(warehouse.group("banded", &["band"], &["balance"], 0))[0], "blank: -999.7");
    assert_eq!(defects(&warehouse.report().unwrap()), ["join_multiplied 2"]);
}

#[test]
fn rules_exclude_and_flag_by_name_and_a_blank_decides_nothing() {
    let rules = "    exclude:\n      closed: {when: status = 'closed'}\n    flag:\n      big: {when: amount > 90, mandatory: false}\n";
    let loans = "loan_id,data_date,currency,balance,status\n1,2024-12-31,CNY,90,open\n2,2024-12-31,CNY,91,open\n\
        3,2024-12-31,USD,5,closed\n4,2024-12-31,CNY,7,\n";
    let warehouse = open(&with(rules), &[("loans.csv", loans), ("rates.csv", "currency,rate\nCNY,1\n")]);
    assert_eq!(sums(warehouse.group("converted", &[], &["amount"], 0)), [": 181"]);
    let report = warehouse.report().unwrap();
    assert_eq!(defects(&report), ["big 3", "undecided 5"]);
    assert_eq!(report.layers[0].account.excluded[0].rows, 1);
    assert_eq!(check(&report, "data.converted.joins").0, CheckResult::Pass);
    assert!(!report.checks().iter().find(|check| check.id == "data.converted.big").unwrap().blocks_signing());
}

#[test]
fn stacked_rows_and_summaries_can_be_joined() {
    let layers = "  sides: SELECT currency, balance, NULL AS note FROM loans UNION ALL SELECT currency, 1, NULL FROM loans
  sizes: SELECT currency, sum(balance) AS total, count(*) AS loans FROM loans GROUP BY currency
  shares: SELECT s.*, z.loans, divide(balance, total, 3) AS share FROM sides s JOIN sizes z ON s.currency = z.currency\n";
    let warehouse = open(&with(layers), &[("loans.csv", CLEAN)]);
    assert_eq!(
        sums(warehouse.group("shares", &["currency", "note"], &["share", "loans"], 0)),
        ["CNY blank: 1.008 8", "USD blank: 7.666 8"]
    );
    assert!(warehouse.report().unwrap().is_sound());
    let mut rows = Vec::new();
    warehouse
        .each_row("shares", &["balance > 1"], |row, values| rows.push((row.key, values[0].as_boolean())))
        .unwrap();
    assert_eq!(
        rows.iter().filter(|(key, _)| key == "A1").map(|(_, is_large)| *is_large).collect::<Vec<_>>(),
        [Some(true), Some(false)]
    );
}

#[test]
fn parameters_are_values_and_never_sql() {
    let yaml = format!(
        "parameters: {{label: x, days: -1}}{}",
        with("  dated: SELECT $label AS label, $as_of - (data_date - $days) AS age FROM loans\n")
    );
    let mut given = inputs(&[("loans.csv", CLEAN)]);
    given.parameters.insert("label".into(), "a\\' || 'b".into());
    let warehouse = Warehouse::open(&catalogue(&yaml).unwrap(), given).unwrap();
    assert_eq!(sums(warehouse.group("dated", &["label"], &["age"], 0)), ["a\\' || 'b: -4"]);
}

#[test]
fn a_grant_covers_columns_however_deep_they_are_read() {
    let yaml = with(
        "grants:\n  sums: {loans: [currency, balance], rates: all}\n  narrow: {loans: [balance], rates: all}\n",
    );
    let ask = |grant: Option<&str>, key: &str| {
        let given = Inputs { grant: grant.map(Into::into), ..inputs(&[("loans.csv", CLEAN), RATES]) };
        Warehouse::open(&catalogue(&yaml).unwrap(), given).unwrap().group("converted", &[key], &["amount"], 1)
    };
    assert_eq!(ask(Some("sums"), "currency").unwrap()[0].totals[0].largest[0].key, "");
    for (grant, key) in [
        (None, "currency"),
        (Some("other"), "currency"),
        (Some("sums"), "upper(loan_id)"),
        (Some("narrow"), "1"),
    ] {
        assert!(matches!(ask(grant, key), Err(Error::Denied(_))), "{grant:?} {key}");
    }
}
