//! The short statements that people type.

use countersign_core::{Date, FaultClass};

use crate::files::{csv, workbook};
use crate::harness::{Case, sheet};

const TOTALS: &str = "
    Revenue | 850 | 1,000
    Net profit | 40 | 70
    Total assets | 1,000 | 900
    Total liabilities | 600 | 540
    Total equity | 400 | 360
    Current assets | 450 | 400
    Current liabilities | 300 | 260
    Operating cash flow | 55 | 80";

const ALL_NINE: &str = "revenue=850 prior_revenue=1000 net_profit=40 total_assets=1000 total_liabilities=600
    total_equity=400 current_assets=450 current_liabilities=300 operating_cash_flow=55";

#[test]
fn totals_alone_under_one_heading_are_confirmed() {
    sheet(&format!("Item (USD) | 2025 | 2024 {TOTALS}"))
        .settles(ALL_NINE)
        .has("period_end=2025-12-31 months=12 scope=entity currency=USD");
}

#[test]
fn rows_of_settings_above_the_table_are_headings() {
    let text = format!(
        "Company | Quillfeather Mills Ltd\nCurrency | EUR\nUnit | thousands\nItem | FY2025 | FY2024 {TOTALS}"
    );
    sheet(&text).settles("revenue=850,000 currency=EUR scope=entity");
    sheet(&text.replace("thousands", "1000")).settles("revenue=850,000");
}

#[test]
fn the_prior_year_may_come_first() {
    sheet(&format!("In USD\nItem | 2024-12-31 | 2025-12-31 {TOTALS}"))
        .settles("revenue=1000 prior_revenue=850 total_assets=900");
}

#[test]
fn group_and_parent_side_by_side_give_the_groups_latest_year() {
    sheet(
        "单位：元
        项目 | 2024年 | | 2025年 |
        | 母公司 | 合并 | 母公司 | 合并
        营业收入 | 10 | 20 | 30 | 40
        净利润 | 1 | 2 | 3 | 4
        资产总计 | 100 | 200 | 300 | 400
        负债合计 | 60 | 120 | 180 | 240
        所有者权益合计 | 40 | 80 | 120 | 160",
    )
    .settles("revenue=40 prior_revenue=20 net_profit=4 total_assets=400 scope=group");
}

#[test]
fn scope_and_year_may_share_a_heading() {
    sheet("USD | Parent 2024 | Group 2024 | Parent 2025 | Group 2025\nRevenue | 10 | 20 | 30 | 40")
        .has("revenue=40 prior_revenue=20");
    sheet("USD | Group | | Company |\n | 2024 | 2025 | 2024 | 2025\nRevenue | 10 | 20 | 30 | 40")
        .has("revenue=20 prior_revenue=10");
}

#[test]
fn two_columns_of_one_year_with_no_scope_need_review() {
    sheet("USD | 2025 | 2025\nRevenue | 10 | 20").has("revenue=needs_review needs_person=true");
}

#[test]
fn each_column_may_have_its_own_unit() {
    sheet("项目 | 2025年（万元） | 2024年（元）\n营业收入 | 120.5 | 1,100,000")
        .has("revenue=1,205,000 prior_revenue=1,100,000");
}

#[test]
fn one_columns_unit_is_not_lent_to_the_next() {
    sheet("项目 | 2025年（万元） | 2024年\n营业收入 | 120.5 | 1,100,000")
        .has("revenue=1,205,000 prior_revenue=needs_review");
}

#[test]
fn a_unit_in_a_label_is_that_lines_own() {
    sheet("项目 | 2025年 | 2024年\n营业收入（万元） | 120 | 110\n净利润（万元） | 12 | 11")
        .has("revenue=1,200,000");
    sheet("单位：元\n项目 | 2025年 | 2024年\n营业收入（万元） | 120 | 110\n净利润 | 12 | 11")
        .has("revenue=1,200,000 net_profit=12");
}

#[test]
fn files_in_different_units_merge_by_period() {
    let year = |year, unit, revenue, assets, half| {
        let text = format!(
            "资产负债表\n{year}年12月31日 | 单位：{unit}\n项目 | 期末余额\n资产总计 | {assets}\n负债合计 | {half}\n所有者权益合计 | {half}
            利润表\n{year}年度 | 单位：{unit}\n项目 | 本期金额\n营业收入 | {revenue}\n净利润 | 5"
        );
        csv(&format!("{year}"), &text)
    };
    Case::of([year(2025, "万元", "130", "80", "40"), year(2024, "元", "1,200,000", "700,000", "350,000")])
        .settle()
        .settles("revenue=1,300,000 prior_revenue=1,200,000 total_assets=800,000 prior.total_assets=700,000");
}

#[test]
fn files_of_different_companies_or_currencies_are_not_mixed() {
    let file = |heading: &str, year| {
        csv(&format!("{year}"), &format!("{heading}\nIncome statement\nItem | {year}\nRevenue | 10"))
    };
    let this_year = || file("Quillfeather Mills Ltd\nIn USD", 2025);
    Case::of([this_year(), file("Quillfeather Mills Limited\nIn USD", 2024)])
        .settle()
        .has("prior_revenue=10");
    Case::of([this_year(), file("Brackenmoor Foods Ltd\nIn USD", 2024)])
        .settle()
        .has("revenue=10 prior_revenue=needs_review");
    Case::of([this_year(), file("Quillfeather Mills Ltd\nIn EUR", 2024)])
        .settle()
        .has("revenue=10 prior_revenue=needs_review");
}

#[test]
fn two_files_that_disagree_on_the_same_year_need_review() {
    let file = |name, revenue| csv(name, &format!("USD | 2025\nRevenue | {revenue}\nNet profit | 3"));
    Case::of([file("draft", 10), file("final", 11)]).settle().has("revenue=needs_review net_profit=3");
}

#[test]
fn no_unit_is_a_question_that_the_unit_argument_answers() {
    let case = Case::sheet(&format!("币种：人民币\nItem | 2025 | 2024 {TOTALS}"));
    let spread = case.settle();
    spread.has("revenue=needs_review total_assets=needs_review current.revenue=unsettled needs_person=true unit=missing");
    assert!(spread.show("question.en").contains("`unit`") && spread.show("question.zh").contains("单位"));
    assert!(spread.blocks_signing());
    for (unit, revenue) in [
        ("万元", "8500000"),
        ("thousands", "850000"),
        ("元", "850"),
        ("1000", "850000"),
        ("dollars", "850"),
        ("万", "8500000"),
    ] {
        case.clone().with("unit", unit).settle().settles(&format!("revenue={revenue}"));
    }
    case.with("unit", "bushels").settle().has("revenue=needs_review needs_person=true");
}

#[test]
fn a_stated_unit_outranks_a_supplied_one() {
    Case::sheet(&format!("USD | 2025 | 2024 {TOTALS}")).with("unit", "thousands").settle().has("revenue=850");
}

#[test]
fn a_unit_that_the_chart_does_not_know_is_not_taken_for_one() {
    sheet(&format!("USD dozens | 2025 | 2024 {TOTALS}")).has("revenue=needs_review");
}

#[test]
fn a_sheet_with_no_unit_does_not_borrow_another_sheets() {
    let sheets = [
        ("资产负债表", "单位：万元\n项目 | 2025\n资产总计 | 10\n负债合计 | 6\n所有者权益合计 | 4"),
        ("利润表", "项目 | 2025\n营业收入 | 9"),
    ];
    Case::of([workbook(&sheets)]).settle().has("total_assets=100,000 revenue=needs_review");
}

#[test]
fn no_date_is_a_question_that_period_end_answers() {
    let date = Date::constant(2025, 12, 31);
    let relative = Case::sheet(&format!("单位：元 | 本期 | 上期 {TOTALS}"));
    relative.settle().has("revenue=850 prior_revenue=1000 period_end=missing needs_person=true");
    relative.with("period_end", date).settle().settles("prior_period_end=2024-12-31 months=12");
    let unheaded = Case::sheet("Item | Amount (USD)\nRevenue | 850");
    unheaded.settle().has("revenue=needs_review");
    unheaded.with("period_end", date).settle().has("revenue=850");
}

#[test]
fn one_sheet_may_hold_three_titled_statements() {
    sheet(
        "Quillfeather Mills Ltd (fictional)
        Amounts in thousands of USD
        Balance sheet | 2025 | 2024
        Cash | 100 | 80
        Accounts receivable | 200 | 190
        Inventory | 300 | 130
        Total current assets | 600 | 400
        Property, plant and equipment | 400 | 500
        Total assets | 1,000 | 900
        Short-term debt | 100 | 90
        Accounts payable | 200 | 170
        Total current liabilities | 300 | 260
        Long-term debt | 300 | 280
        Total liabilities | 600 | 540
        Total equity | 400 | 360
        Income statement | 2025 | 2024
        Revenue | 2000 | 2010
        Cost of sales | 1,400 | 1,300
        Depreciation and amortisation | 50 | 45
        Operating profit | 90 | 120
        Interest expense | 0 | 20
        Net profit | 40 | 70
        Cash flow statement
        Net profit | 40 | 70
        Inventory | (170) | (5)
        Net cash from operating activities | 55 | 80",
    )
    .settles("revenue=2,000,000 prior_revenue=2,010,000 net_profit=40,000 current_assets=600,000 operating_cash_flow=55,000")
    .has("current.inventory=300,000 current.interest_expense=0 current.long_term_debt=300,000 current.depreciation_and_amortisation=50,000");
}

#[test]
fn a_column_may_name_each_rows_statement() {
    sheet(
        "Statement | Item | 2025 (USD) | 2024 (USD)
        Income statement | Revenue | 85 | 100
        Income statement | Net profit | 4 | 7
        Balance sheet | Total assets | 90 | 80
        Balance sheet | Total liabilities | 50 | 45
        Balance sheet | Total equity | 40 | 35",
    )
    .settles("revenue=85 prior_revenue=100 total_equity=40");
}

#[test]
fn line_numbers_are_not_amounts_and_the_month_is_not_the_year() {
    sheet(
        "利润表
        编制单位：青禾虚构五金厂 | 2025年9月 | | 单位：元
        项目 | 行次 | 本月金额 | 本年累计金额
        一、营业收入 | 1 | 1,000.00 | 9,100.50
        减：营业成本 | 2 | 600.00 | 5,000.25
        二、营业利润（亏损以“-”号填列） | 21 | 400.00 | 4,100.25
        三、利润总额 | 30 | 400.00 | 4,100.25
        减：所得税费用 | 31 | 20.00 | 200.00
        四、净利润 | 32 | 380.00 | 3,900.25",
    )
    .has("revenue=9,100.5 net_profit=3,900.25 months=9 period_end=2025-09-30 prior_revenue=missing company=青禾虚构五金厂");
}

#[test]
fn decimal_commas_are_read() {
    sheet("EUR | 31.12.2025 | 31.12.2024\nRevenue | 1.234,50 | 1.100\nNet profit | 12,5 | 11,25")
        .has("revenue=1234.5 prior_revenue=1100 net_profit=12.5");
}

#[test]
fn changes_and_budgets_are_not_periods() {
    sheet("USD | 2026 Budget | 2025 | 2024 | Change\nRevenue | 99 | 85 | 100 | (15)")
        .has("revenue=85 prior_revenue=100");
}

#[test]
fn a_loss_without_its_sign_needs_review() {
    sheet("USD | 2025\nRevenue | 85\nNet loss | 12").has("net_profit=needs_review");
    sheet("USD | 2025\nRevenue | 85\nNet loss | (12)").has("net_profit=-12");
}

#[test]
fn the_parents_share_alone_is_not_net_profit() {
    sheet("单位：元 | 2025年\n营业收入 | 85\n归属于母公司所有者的净利润 | 12")
        .has("net_profit=missing needs_person=true");
}

#[test]
fn equity_is_never_assets_less_liabilities() {
    sheet("USD | 2025\nTotal assets | 90\nTotal liabilities | 50").has("total_equity=missing tied_out=false");
    sheet("USD | 2025\nTotal assets | 90\nTotal equity | 40").has("total_liabilities=missing tied_out=false");
}

#[test]
fn unrelated_and_unreadable_files_are_refused_by_name() {
    for (file, code) in [
        (csv("staff", "Name | Age\nAda | 41"), "no_statements"),
        (("cut.pdf".into(), b"%PDF-1.7\n1 0".to_vec()), "unreadable_file"),
    ] {
        let fault = Case::of([file.clone()]).read().unwrap_err();
        assert_eq!((fault.class, fault.code.as_str()), (FaultClass::Data, code));
        assert!(fault.message.contains(&file.0), "{fault}");
    }
}

#[test]
fn a_ledger_is_refused_with_the_limit() {
    let fault = Case::sheet(&format!("USD | 2025\n{}", "Revenue | 5\n".repeat(600))).read().unwrap_err();
    assert!(fault.message.contains("500 rows"), "{fault}");
}

#[test]
fn units_are_understood_as_people_write_them() {
    let revenue = |heading: &str| sheet(&format!("{heading}\nItem | 2025\nRevenue | 7")).show("revenue");
    for (unit, headings) in [
        (
            "7",
            &[
                "Amounts in US dollars",
                "单位：元 会企02表",
                "Currency: USD; Unit: 1",
                "(Expressed in Hong Kong dollars)",
                "金额单位：人民币（元）",
            ][..],
        ),
        (
            "7000",
            &[
                "Units: thousands of USD",
                "(000s omitted)",
                "RMB'000",
                "EUR k",
                "单位：千元 币种：人民币",
                "USD ($) shares in Millions, $ in Thousands",
            ],
        ),
        ("70000", &["单位：万", "Unit: RMB 10,000", "in 10,000 yuan", "人民幣萬元"]),
        (
            "7000000",
            &[
                "(Dollars in millions and shares in thousands)",
                "US$m",
                "(In millions, except shares which are reflected in thousands)",
            ],
        ),
        (
            "needs_review",
            &[
                "USD ($) shares in Millions",
                "10 thousand yuan",
                "In USD\nUnit: dozens",
                "Currency | USD",
                "In thousands\nIn millions",
            ],
        ),
    ] {
        for heading in headings {
            assert_eq!(revenue(heading), unit, "{heading}");
        }
    }
}

#[test]
fn periods_are_understood_as_people_write_them() {
    for (heading, end, months) in [
        ("FY25", "2025-12-31", 12),
        ("2025年1-6月", "2025-06-30", 6),
        ("H1 2025", "2025-06-30", 6),
        ("Jan-Sep 2025", "2025-09-30", 9),
        ("1 April 2024 to 31 March 2025", "2025-03-31", 12),
        ("Year ended 06/30/2025", "2025-06-30", 12),
        ("民國114年度", "2025-12-31", 12),
        ("2025(1)", "2025-12-31", 12),
        ("24 weeks ended February 16, 2025", "2025-02-16", 6),
        ("截至二零二零年九月三十日止九個月", "2020-09-30", 9),
    ] {
        sheet(&format!("USD | {heading}\nRevenue | 7"))
            .has(&format!("revenue=7 period_end={end} months={months}"));
    }
}

#[test]
fn a_column_whose_period_cannot_be_read_may_be_the_latest() {
    sheet("USD | '25 | 2024\nRevenue | 850 | 1,000").has("revenue=needs_review");
    sheet("USD | YoY | 2024\nRevenue | 850 | 1,000").has("revenue=1000");
}

#[test]
fn years_repeated_beside_a_section_are_no_amounts() {
    sheet("In USD\nAssets | 2025 | 2024\nTotal assets | 2001 | 2000\nLiabilities and equity | 2025 | 2024\nTotal liabilities | 1 | 1\nTotal equity | 2000 | 1999")
        .has("total_assets=2001 total_equity=2000 tied_out=true");
}

#[test]
fn a_column_that_cannot_be_read_does_not_let_the_year_before_pass_for_the_latest() {
    for cell in ["#REF!", "1.2E+04", "n/a"] {
        sheet(&format!(
            "项目 | 2025年度（万元） | 2024年度（万元）\n营业收入 | {cell} | 110\n净利润 | {cell} | 18"
        ))
        .has("revenue=needs_review net_profit=needs_review period_end=2025-12-31");
    }
}

#[test]
fn a_key_figure_with_an_error_in_its_cell_needs_review() {
    sheet("项目 | 2025年度（万元） | 2024年度（万元）\n营业收入 | NaN | 110\n营业成本 | 90 | 85\n净利润 | 22 | 18")
        .has("revenue=needs_review prior_revenue=1,100,000");
}

#[test]
fn the_date_of_a_printout_is_not_the_end_of_a_period() {
    for stamp in ["# Exported: 2019-09-28", "打印日期：2026年1月15日"] {
        sheet(&format!(
            "{stamp}\n项目 | 2025年度（万元） | 2024年度（万元）\n营业收入 | 120 | 110\n净利润 | 22 | 18"
        ))
        .has("revenue=1,200,000 period_end=2025-12-31");
    }
}

#[test]
fn a_line_that_names_the_separator_is_not_september() {
    let text = "sep=;\n项目;2025年度（万元）;2024年度（万元）\n营业收入;120;110\n净利润;22;18";
    Case::of([("statements.csv".into(), text.into())])
        .settle()
        .has("revenue=1,200,000 period_end=2025-12-31");
}

#[test]
fn interest_paid_in_a_profit_and_loss_account_is_its_interest() {
    sheet("Profit and Loss\nIn USD\nItem | FY2025\nSales | 900\nPayroll Expenses | 600\n6300 Interest Paid | 40\nNet Income | 260")
        .has("current.interest_expense=40 net_profit=260");
}
