//! Limits that PRC law sets, and when they do not apply.

use super::{LABOUR, LOAN, SALE, draft, finding, in_pack, result, review, reviewed, rules};
use crate::desk::{Desk, check, text};

#[test]
fn a_term_one_day_short_of_three_years_allows_two_months_of_probation() {
    let until =
        |end| reviewed(&LABOUR, &[&format!("合同期限自2027年1月1日起至{end}止。"), "试用期为六个月。"]);
    assert_eq!(result(&until("2029年12月31日"), "probation_length"), "pass");
    let run = until("2029年12月30日");
    let found = finding(&run, "probation_length");
    assert!(text(&found["reason"]).contains("上限为 2 个月"), "{found}");
    assert_eq!([&found["edit"]["old"], &found["edit"]["new"], &found["basis"]], ["六个月", "2个月", "law"]);
    assert_eq!(found["law"][0]["id"], "lcl-19");
}

#[test]
fn a_year_allows_two_months_of_probation_and_two_months_allow_none() {
    let run = reviewed(&LABOUR, &["本合同期限为一年，试用期二个月。"]);
    assert_eq!(result(&run, "probation_length"), "pass");
    let run = reviewed(&LABOUR, &["本合同期限为两个月，试用期为7天。"]);
    assert!(finding(&run, "probation_length")["edit"].is_null());
    assert_eq!(result(&reviewed(&LABOUR, &["试用期为三个月。"]), "probation_length"), "not_checked");
}

#[test]
fn a_long_unpaid_non_compete_is_two_findings_and_a_lawful_one_none() {
    let count = |clause| {
        rules(&reviewed(&LABOUR, &[clause])).iter().filter(|it| it.starts_with("non_compete")).count()
    };
    assert_eq!(count("乙方离职后的竞业限制期限为三年。"), 2);
    assert_eq!(count("乙方离职后三年内不得从事竞争业务，甲方无需支付竞业限制补偿。"), 2);
    assert_eq!(count("乙方离职后的竞业限制期限为24个月，甲方按月支付经济补偿5,000元。"), 0);
}

#[test]
fn earnest_money_is_capped_at_a_fifth_and_an_advance_is_not() {
    let paying = |what| reviewed(&SALE, &["合同总价为1,000,000元。", &format!("甲方应支付{what}。")]);
    let run = paying("定金250,000元");
    assert!(text(&finding(&run, "deposit_cap")["reason"]).contains("超出的 50,000.00 元"));
    assert_eq!(check(&run, "deposit_cap")["origin"]["inputs"][0]["source"]["quote"], "250,000元");
    assert_eq!(result(&paying("定金20万元"), "deposit_cap"), "pass");
    assert_eq!(result(&paying("预付款300,000元"), "deposit_cap"), "not_applicable");
    assert_eq!(result(&paying("定金10,000美元，另付运费500元"), "deposit_cap"), "not_checked");
}

#[test]
fn a_limit_never_passes_on_a_figure_that_its_words_dispute() {
    let run = reviewed(&SALE, &["合同总价为壹拾万元整（¥1,000,000）。", "甲方应支付定金200,000元。"]);
    assert_eq!(result(&run, "deposit_cap"), "not_checked");
}

#[test]
fn a_prc_limit_is_never_passed_under_another_law_or_an_unknown_one() {
    let contract = |law| {
        format!(
            "SALE AGREEMENT\nBetween Example A Ltd (the \"Buyer\") and Example B Ltd (the \"Seller\").\n\
             1. The total price is $1,000,000.\n2. The Buyer shall pay earnest money of $100,000.\n{law}"
        )
    };
    let under = |law, options: &[&str]| {
        result(&review(&Desk::new(), &contract(law), options), "deposit_cap").to_owned()
    };
    assert_eq!(under("3. This Agreement is governed by the laws of England.", &[]), "not_applicable");
    assert_eq!(under("", &[]), "not_checked");
    assert_eq!(under("", &["--set", "governing_law=prc"]), "pass");
}

#[test]
fn the_interest_cap_needs_the_prime_rate_of_the_day_of_signing() {
    let (desk, data) = (Desk::new(), in_pack("samples/data"));
    let loan = draft(&LOAN, &["借款金额为50万元。", "年利率为14%。"]);
    let on = |day| result(&review(&desk, &loan, &["--data", &data, "--set", day]), "interest_cap").to_owned();
    assert_eq!(on("signing_date=2021-06-01"), "pass");
    assert_eq!(on("signing_date=2025-06-01"), "fail");
    assert_eq!(on("signing_date=2018-06-01"), "not_checked");
    assert_eq!(result(&review(&desk, &loan, &[]), "interest_cap"), "not_checked");

    let bank = draft(&["借款合同", "贷款人：示例银行股份有限公司", "借款人：示例戊"], &["年利率为14%。"]);
    assert_eq!(result(&review(&desk, &bank, &["--data", &data]), "interest_cap"), "not_applicable");
}

#[test]
fn the_minimum_wage_is_that_of_the_place_of_work() {
    let (desk, data) = (Desk::new(), in_pack("samples/data"));
    let at = |place| {
        let contract = draft(&LABOUR, &[&format!("工作地点为{place}。"), "乙方月工资为2,500元。"]);
        result(&review(&desk, &contract, &["--data", &data]), "minimum_wage").to_owned()
    };
    assert_eq!([at("上海市"), at("北京市"), at("示例市")], ["fail", "pass", "not_checked"]);
}

#[test]
fn a_bad_reference_table_is_named_with_its_cell() {
    let desk = Desk::new();
    desk.write("draft.txt", draft(&LOAN, &["年利率为14%。"]));
    desk.write("tables/prime_rates.csv", "from,rate,source\n2025-05-20,three,Example\n");
    let ended = desk.call(&["run", "contract", "draft.txt", "--data", "tables"]);
    assert!(
        ended.code == Some(1) && ended.stderr.contains("`three` at B2 of prime_rates.csv is not a number"),
        "{}",
        ended.stderr
    );
}
