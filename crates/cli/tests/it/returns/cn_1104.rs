//! The shipped return `cn-1104`, on its sample of a fictional bank.

use std::fs;
use std::path::Path;

use serde_json::Value as Json;

use super::{DECEMBER, blockers, cell, gate, says};
use crate::desk::{Desk, check, text};

const TABLES: [&str; 6] =
    ["loans", "control_totals", "trial_balance", "account_mapping", "rates", "allowances"];

impl Desk {
    /// With the sample in `in`, dated so.
    fn with_sample(self, period: &str) -> Self {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs/regulatory/samples/cn-1104");
        for name in TABLES.map(|table| format!("{table}.csv")) {
            self.write(
                &format!("in/{name}"),
                fs::read_to_string(sample.join(&name)).unwrap().replace(DECEMBER, period),
            );
        }
        self
    }

    /// Changes the first row in which some columns have these values.
    fn change(&self, table: &str, found: &[(&str, &str)], column: &str, value: impl Fn(&str) -> String) {
        let name = format!("in/{table}.csv");
        let content = fs::read_to_string(self.path(&name)).unwrap();
        let mut rows: Vec<Vec<String>> =
            content.lines().map(|row| row.split(',').map(String::from).collect()).collect();
        let headings = rows[0].clone();
        let at = |column: &str| headings.iter().position(|heading| heading == column).unwrap();
        let row = rows
            .iter_mut()
            .find(|row| found.iter().all(|(column, value)| row[at(column)] == *value))
            .unwrap();
        row[at(column)] = value(&row[at(column)]);
        self.write(&name, rows.iter().map(|row| row.join(",") + "\n").collect::<String>());
    }

    fn cn_1104(&self, period: &str, settings: &[&str]) -> Json {
        let period = format!("period={period}");
        let settings = ["return=cn-1104", "language=en", &period].into_iter().chain(settings.iter().copied());
        self.json(
            &["run", "regulatory", "in"]
                .into_iter()
                .chain(settings.flat_map(|it| ["--set", it]))
                .collect::<Vec<_>>(),
        )
    }
}

fn red_lines(run: &Json) -> Vec<String> {
    blockers(run).into_iter().filter(|id| !id.starts_with("explain:")).collect()
}

#[test]
fn the_sample_is_signed_once_the_faults_of_the_source_are_confirmed() {
    let desk = Desk::new().with_sample(DECEMBER).with_staff();
    let run = desk.cn_1104(DECEMBER, &[]);
    assert_eq!(blockers(&run), ["explain:no-prior"]);
    assert_eq!(run["outputs"]["cells"].as_object().unwrap().len(), 438);
    let asked = ["on_lending=added", "repeated_codes=gold", "trading_bonds=included", "from memory"];
    says(text(&gate(&run, "confirm")["reason"]), &asked);
    desk.file(&run);
}

#[test]
fn a_grade_below_its_floor_blocks_signing_unless_a_person_chooses_otherwise() {
    let desk = Desk::new().with_sample(DECEMBER);
    for days in ["90", "91"] {
        desk.change("loans", &[("principal_days", days)], "grade", |_| "special_mention".into());
    }
    let run = desk.cn_1104(DECEMBER, &[]);
    // The second is credit-impaired as well.
    assert_eq!(red_lines(&run), ["data.graded_loans.floor_substandard", "data.graded_loans.floor_impaired"]);
    assert_eq!(
        text(&check(&run, "data.graded_loans.floor_substandard")["reason"]).matches("loans.csv, row").count(),
        1
    );

    let run = desk.cn_1104(DECEMBER, &["choices=floors=note"]);
    assert!(red_lines(&run).is_empty());
    assert_eq!(check(&run, "data.graded_loans.below_floor")["result"], "fail");
}

#[test]
fn a_loan_in_the_wrong_account_breaks_the_tie_though_every_total_agrees() {
    let desk = Desk::new().with_sample(DECEMBER);
    desk.change("loans", &[("account", "130101")], "account", |_| "130102".into());
    let run = desk.cn_1104(DECEMBER, &[]);
    assert_eq!(red_lines(&run), ["loans-to-ledger"]);
    says(text(&check(&run, "loans-to-ledger")["reason"]), &["130101", "130102"]);
}

#[test]
fn a_missing_rate_is_asked_for() {
    let desk = Desk::new().with_sample(DECEMBER);
    desk.change("rates", &[("currency", "GBP")], "currency", |_| "CHF".into());
    let run = desk.cn_1104(DECEMBER, &[]);
    assert_eq!([cell(&run, "G11_I:1.A"), cell(&run, "G01:25.C")], ["unsettled"; 2]);
    assert_eq!(check(&run, "data.placed_loans.no_rate")["result"], "fail");
    gate(&run, "supply");
}

#[test]
fn allowances_must_open_as_last_year_closed() {
    let desk = Desk::new().with_sample(DECEMBER);
    let prior = format!("prior={}", text(&desk.cn_1104(DECEMBER, &[])["run"]));
    let run = desk.with_sample("2025-01-31").cn_1104("2025-01-31", &[&prior]);
    assert_eq!(check(&run, "opening-is-last-closing.1")["result"], "fail");
    assert_eq!(check(&run, "opening-is-unchanged.1")["result"], "not_applicable");
}

#[test]
fn chinese_names_headings_and_codes_give_the_same_cells() {
    let desk = Desk::new().with_sample(DECEMBER);
    let expected = desk.cn_1104(DECEMBER, &[]);
    let words = [
        (
            "loan_id,data_date,unit,account,currency,balance,",
            "借据号,数据日期,机构类别,科目号,币种,本金余额,",
        ),
        (",grade,", ",五级分类,"),
        (",special_mention,", ",关注,"),
        (",CNY,", ",人民币,"),
        (",roll_over,", ",借新还旧,"),
        (",Y,", ",是,"),
    ];
    words.into_iter().for_each(|(old, new)| desk.edit("in/loans.csv", old, new));
    desk.edit("in/trial_balance.csv", "debit,credit", "期末借方余额,期末贷方余额");
    for (old, new) in [("loans", "贷款明细"), ("trial_balance", "科目余额表")] {
        fs::rename(desk.path(&format!("in/{old}.csv")), desk.path(&format!("in/{new}.csv"))).unwrap();
    }
    let run = desk.cn_1104(DECEMBER, &[]);
    assert!(red_lines(&run).is_empty());
    assert_eq!(run["outputs"]["exact"], expected["outputs"]["exact"]);
}

#[test]
fn a_title_that_names_another_unit_is_heeded() {
    let desk = Desk::new().with_sample(DECEMBER);
    desk.edit("in/trial_balance.csv", "data_date,", "科目余额表,单位：元\ndata_date,");
    let in_yuan = desk.cn_1104(DECEMBER, &[]);
    assert!(red_lines(&in_yuan).is_empty());

    desk.edit("in/trial_balance.csv", "单位：元", "单位: 万元");
    let run = desk.cn_1104(DECEMBER, &[]);
    assert!(!red_lines(&run).is_empty());
    assert_ne!(cell(&run, "G01:25.C"), cell(&in_yuan, "G01:25.C"));
}

#[test]
fn a_rate_for_the_wrong_number_of_units_blocks_signing() {
    let desk = Desk::new().with_sample(DECEMBER);
    desk.change("rates", &[("currency", "JPY")], "units", |_| "1".into());
    assert_eq!(red_lines(&desk.cn_1104(DECEMBER, &[])), ["data.yuan_rates.unlikely_rate"]);
}
