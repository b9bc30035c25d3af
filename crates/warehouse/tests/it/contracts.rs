use countersign_core::{CheckResult, Language};
use countersign_warehouse::{Error, Inputs, Report, Warehouse};

use crate::support::*;

const TOTALS: (&str, &str) = ("totals.csv", "currency,loans,balance\nRMB,2,234.50\nUSD,2,0.30\n");

#[test]
fn clean_files_pass_every_check_with_exact_sums() {
    let warehouse = open(LOANS, &[("loans.csv", CLEAN), TOTALS]);
    assert_eq!(sums(warehouse.group("loans", &["currency"], &["balance"], 0)), ["CNY: 234.5", "USD: 0.3"]);
    let report = warehouse.report().unwrap();
    assert!(report.checks().iter().all(|check| check.result == CheckResult::Pass), "{:?}", report.checks());
    assert_eq!((report.spoiled("loans"), report.tables.len()), (None, 2));
    assert!(Report::value_type().admits(&report.to_value()));
}

#[test]
fn each_defect_has_its_row_and_column_and_every_row_is_accounted_for() {
    let text = "Loans at year end\n\nloan_id,data_date,currency,balance\nA1,2024-12-31,人民币,1\n\n\
        4.40981E+17,2024-12-31,CNY,1\nA3,2024-11-30,yuan,1\nA4,2024-12-31,CNY,\nA5,2024-12-31,CNY,1.005\n\
        A6,2024-12-31,CNY,1,234.50\nA7,2024-12-31,CNY,-\nA8,2024-12-31,CNY,-5000.01\nA9,2024-12-31,CNY,1.2E+11\n";
    let report = checked(&[("loans.csv", text)]);
    #[rustfmt::skip]
    assert_eq!(defects(&report), [
        "as_of 7 data_date", "bad_value 9 balance", "bad_value 11 balance", "bad_value 13 balance",
        "code_list 7 currency", "damaged_id 6 loan_id", "range 12 balance", "required 8 balance", "row_shape 10",
    ]);
    let account = &report.tables[0].account;
    assert_eq!((account.rows_in, account.used, account.rejected), (9, 1, 8));
    let damaged = report.findings.iter().find(|finding| finding.rule == "damaged_id").unwrap();
    assert_eq!(damaged.defects[0].cell.as_deref(), Some("A6"));
    assert!(damaged.defects[0].wording(None).get(Language::Zh).starts_with("loans.csv，第 6 行"));
    assert_eq!((&*report.by_owner()[0].owner, report.by_owner()[0].defects), ("Credit", 9));
    assert!(!report.is_sound() && report.spoiled("loans").is_some());
}

#[test]
fn every_row_of_a_repeated_key_is_rejected_in_small_and_large_files() {
    for padding in [String::new(), format!("{}\n", " ".repeat(1 << 20)).repeat(5)] {
        let warehouse = open(LOANS, &[("loans.csv", format!("{CLEAN}A2,2024-12-31,USD,9\n{padding}"))]);
        assert_eq!(sums(warehouse.group("loans", &[], &["balance"], 0)), [": 234.7"]);
        let report = warehouse.report().unwrap();
        assert_eq!(defects(&report), ["duplicate_key 3", "duplicate_key 6"]);
        assert!(check(&report, "data.loans.key").1.contains("`A2` is also in row 6"));
    }
}

#[test]
fn a_file_cut_short_misses_its_control_totals() {
    let cut = CLEAN.strip_suffix("00\n").unwrap();
    let (result, reason) = check(&checked(&[("loans.csv", cut), TOTALS]), "data.loans.controls");
    assert_eq!(result, CheckResult::Fail);
    assert!(
        reason.contains("(currency = CNY) is 1224.50, but totals says 234.50: a difference of 990.00"),
        "{reason}"
    );
    let without_dollars =
        "loan_id,data_date,currency,balance\nA1,2024-12-31,CNY,234.50\nA4,2024-12-31,CNY,0\n";
    assert_eq!(
        defects(&checked(&[("loans.csv", without_dollars), TOTALS])),
        ["control_total", "control_total balance"]
    );
    assert_eq!(defects(&checked(&[("loans.csv", CLEAN.strip_suffix(",-1000\n").unwrap())])), ["row_shape 5"]);
    assert_eq!(check(&checked(&[("loans.csv", CLEAN)]), "data.loans.controls").0, CheckResult::NotChecked);
}

#[test]
fn a_file_given_twice_is_refused() {
    assert_eq!(defects(&checked(&[("loans.csv", CLEAN), ("loans (1).csv", CLEAN)])), ["file_twice"]);
}

#[test]
fn zero_rows_never_pass() {
    for text in ["loan_id,data_date,currency,balance\n", "\n"] {
        let report = checked(&[("loans.csv", text)]);
        assert!(report.checks().iter().all(|check| check.result != CheckResult::Pass), "{text}");
        assert!(report.spoiled("loans").is_some());
    }
}

#[test]
fn a_table_that_is_absent_or_lacks_a_column_gives_no_figures() {
    let renamed = CLEAN.replace("balance", "amount");
    let open_quote = format!("{CLEAN}\"A5,2024-12-31,CNY,1\n");
    for (file, cause) in [
        (RATES, "no file was given"),
        (("loans.csv", &renamed), "balance"),
        (("loans.csv", &open_quote), "row 6"),
    ] {
        let warehouse = open(LOANS, &[file]);
        let refused = warehouse.group("loans", &[], &["balance"], 0).unwrap_err();
        assert!(
            matches!(refused, Error::Unusable { .. }) && refused.to_string().contains(cause),
            "{refused}"
        );
        assert!(!warehouse.report().unwrap().is_sound());
    }
}

#[test]
fn a_row_of_totals_is_left_out_only_if_it_is_right() {
    let report = checked(&[("loans.csv", format!("{CLEAN}合计,,,234.80\n"))]);
    assert_eq!((defects(&report).len(), report.tables[0].account.excluded_rows()), (0, 1));
    assert_eq!(defects(&checked(&[("loans.csv", format!("{CLEAN}Total,,,234.81\n"))])), ["total_row 6"]);
}

#[test]
fn a_file_is_known_by_its_name_or_else_its_headings_and_a_replacement_takes_its_place() {
    let later = "currency,rate\nUSD,7\n";
    let mut given = inputs(&[("export.csv", CLEAN), RATES, ("notes.txt", "Dear team"), ("fx.csv", later)]);
    given.replacements.extend(given.files.pop());
    let warehouse = Warehouse::open(&catalogue(LOANS).unwrap(), given).unwrap();
    assert_eq!(sums(warehouse.group("rates", &[], &["rate"], 0)), [": 7"]);
    let report = warehouse.check(true).unwrap();
    assert_eq!(
        (&*report.tables[0].files[0], report.unused),
        ("export.csv", vec!["notes.txt".into(), "rates.csv".into()])
    );
}

#[test]
fn a_test_case_may_leave_columns_out() {
    let given = Inputs { lenient: true, ..inputs(&[("loans.csv", "balance,currency\n5,\n,USD\n")]) };
    let warehouse = Warehouse::open(&catalogue(LOANS).unwrap(), given).unwrap();
    let groups = warehouse.group("loans", &["currency"], &["balance"], 0);
    assert_eq!(groups.as_ref().unwrap()[1].totals[0].blank, 1);
    assert_eq!(sums(groups), ["blank: 5", "USD: 0"]);
    assert!(warehouse.report().unwrap().is_sound());
}

#[test]
fn a_fault_in_the_catalogue_is_named_by_its_path() {
    for (from, to, expected) in [
        ("min:", "minimum:", "tables.loans.columns.balance: `minimum` is not one of"),
        ("key: [loan_id]", "key: [id]", "tables.loans.key.1: `loans` has no column `id`"),
        ("USD: []", "USD: [RMB]", "codes.currency: `RMB` stands for two codes"),
        ("as_of: data_date", "as_of: balance", "must name a column of dates"),
    ] {
        let fault = catalogue(&LOANS.replace(from, to)).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}");
    }
}
