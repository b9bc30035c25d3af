//! Reports under Chinese Accounting Standards.

use crate::files::workbook;
use crate::harness::{Case, sheet};

const BALANCE: &str = "
    1、合并资产负债表
    编制单位：万禾千元虚构股份有限公司
    2025年06月30日
    单位：元 币种：人民币
    项目 | 附注 | 期末余额 | 期初余额
    流动资产：
    货币资金 | 七、1 | 1,203.11 | 1,100.27
    应收票据及应收账款 | 七、2 | 700.50 | 650.13
    其中：应收票据 | | 200.25 | 150.06
    应收账款 | | 500.25 | 500.07
    其他应收款 | 11.7.29 | 90.19 | 80.41
    其中：应收利息 | | | 3.02
    应收股利 | | 11.13 | 12.14
    存货 | 50(1) | 1,006.20 | 969.19
    流动资产合计 | | 3,000.00 | 2,800.00
    非流动资产：
    固定资产 | | 2,000.00 | 1,900.00
    非流动资产合计 | | 2,000.00 | 1,900.00
    资产总计 | | 5,000.00 | 4,700.00
    合并资产负债表（续）
    单位：元
    项目 | 附注 | 期末余额 | 期初余额
    流动负债：
    短期借款 | | 800.31 | 700.17
    应付账款 | | 699.69 | 699.83
    流动负债合计 | | 1,500.00 | 1,400.00
    非流动负债：
    应付债券 | | 900.00 | 900.00
    其中：优先股
    永续债 | | 300.00 | 300.00
    非流动负债合计 | | 900.00 | 900.00
    负债合计 | | 2,400.00 | 2,300.00
    所有者权益（或股东权益）：
    股本 | | 1,000.00 | 1,000.00
    减：库存股 | | 50.00 | 40.00
    未分配利润 | | 1,450.00 | 1,260.00
    归属于母公司
    股东权益合计 | | 2,400.00 | 2,220.00
    少数股东权益 | | 200.00 | 180.00
    所有者权益（或股东权益）合计 | | 2,600.00 | 2,400.00
    负债和所有者权益（或股东权益）总计 | | 5,000.00 | 4,700.00";

const PARENT: &str = "
    2、母公司资产负债表
    单位：元
    项目 | | 期末余额 | 期初余额
    流动资产合计 | | 1,000.00 | 900.00
    资产总计 | | 3,000.00 | 2,900.00
    负债合计 | | 1,000.00 | 1,000.00
    所有者权益合计 | | 2,000.00 | 1,900.00";

const INCOME: &str = "
    3、合并利润表
    单位：元
    项目 | | 本期发生额 | 上期发生额
    一、营业总收入 | | 9,120,000.35 | 8,110,000.45
    其中：营业收入 | | 9,000,000.10 | 8,000,000.20
    利息收入 | | 120,000.25 | 110,000.25
    二、营业总成本 | | 8,000,000.00 | 7,200,000.00
    其中：营业成本 | | 7,000,000.17 | 6,400,000.31
    管理费用 | | 1,099,999.83 | 699,999.69
    财务费用 | | -100,000.00 | 100,000.00
    其中：利息费用 | | 30,000.00 | 130,000.00
    利息收入 | | 140,000.00 | 40,000.00
    加：投资收益（损失以“－”号填列） | | 50,000.00 | 40,000.00
    其中：对联营企业的投资收益 | | 7,000.00 | 6,000.00
    资产减值损失（损失以“－”号填列） | | -70,123.35 | 50,321.45
    三、营业利润（亏损以“－”号填列） | | 1,099,877.00 | 899,679.00
    加：营业外收入 | | 1,123.00 | 1,321.00
    减：营业外支出 | | 1,000.00 | 1,000.00
    四、利润总额（亏损总额以“－”号填列） | | 1,100,000.00 | 900,000.00
    减：所得税费用 | | 200,000.00 | 150,000.00
    五、净利润（净亏损以“－”号填列） | | 900,000.00 | 750,000.00
    （一）按经营持续性分类
    1.持续经营净利润（净亏损以“－”号填列） | | 900,000.00 | 750,000.00
    1.归属于母公司所有者的净利润 | | 880,000.00 | 750,000.00
    2.少数股东损益 | | 20,000.00 |
    （一）基本每股收益 | | 0.88 | 0.75";

#[test]
fn an_interim_report_with_undated_columns_is_the_year_to_date() {
    sheet(&[BALANCE, PARENT, INCOME].concat())
        .settles("total_assets=5000 total_liabilities=2400 total_equity=2600 current_assets=3000 current_liabilities=1500")
        .has("period_end=2025-06-30 prior_period_end=2024-12-31 months=6 scope=group unit=1 currency=CNY")
        .has("company=万禾千元虚构股份有限公司 statements.2.periods.1.end=2024-06-30 statements.1.scope=parent");
}

#[test]
fn lines_of_which_are_not_added_twice() {
    sheet(&[BALANCE, INCOME].concat())
        .settles("current.receivables=500.25 current.other_receivables=90.19 current.bonds_payable=900");
}

#[test]
fn operating_revenue_is_preferred_to_total_revenue_and_profit_includes_the_minority() {
    sheet(&[BALANCE, INCOME].concat())
        .settles("revenue=9,000,000.1 prior_revenue=8,000,000.2 net_profit=900,000")
        .has("current.finance_costs=-100,000 current.interest_expense=30,000 current.cost_of_sales=7,000,000.17 current.income_tax=200,000");
}

#[test]
fn the_parents_statements_never_stand_in_for_the_groups() {
    sheet(PARENT).has("total_assets=needs_review scope=parent needs_person=true");
    sheet(&[BALANCE, &INCOME.replace("合并", "母公司")].concat())
        .has("total_assets=5000 revenue=needs_review");
    sheet(&[BALANCE, &INCOME.replace("合并", "").replace("2.少数股东损益", "其他")].concat())
        .has("revenue=needs_review");
}

#[test]
fn the_first_adoption_balance_sheet_is_not_the_comparative() {
    let adoption = "
        合并资产负债表
        单位：元
        项目 | 2024年12月31日 | 2025年01月01日 | 调整数
        流动资产合计 | 2,800.00 | 2,810.00 | 10.00
        资产总计 | 4,700.00 | 4,710.00 | 10.00
        负债合计 | 2,300.00 | 2,300.00 |
        所有者权益合计 | 2,400.00 | 2,410.00 | 10.00";
    Case::of([workbook(&[("a", BALANCE), ("b", adoption)])])
        .settle()
        .has("total_assets=5000 prior.total_assets=4700");
}

#[test]
fn restated_comparatives_are_preferred_and_a_january_column_is_not_the_year_end() {
    sheet(
        "合并利润表\n单位：千元\n项目 | 2025年度 | 2024年度 |\n | | 调整前 | 调整后\n营业收入 | 90 | 70 | 80",
    )
    .has("revenue=90,000 prior_revenue=80,000");
    sheet("合并资产负债表\n单位：元\n项目 | 2025年12月31日 | 2025年1月1日 | 2024年12月31日\n资产总计 | 90 | 81 | 80").has("total_assets=90 prior.total_assets=80");
}

#[test]
fn the_third_quarter_gives_way_to_the_first_three() {
    sheet(
        "合并利润表\n2025年1—9月\n单位：元
        项目 | 2025年第三季度（7-9月） | 2024年第三季度（7-9月） | 2025年前三季度（1-9月） | 2024年前三季度（1-9月）
        营业收入 | 30 | 20 | 95 | 65",
    )
    .has("revenue=95 prior_revenue=65 months=9");
}

#[test]
fn the_second_of_four_columns_is_the_parent() {
    sheet(
        "2025年度合并及公司现金流量表\n（除特别注明外，金额单位为人民币百万元）
        项目 | 附注 | 2025年度 | 2025年度 | 2024年度 | 2024年度
        | | 合并 | 公司 | 合并 | 公司
        一、经营活动产生的现金流量
        销售商品收到的现金 | | 913 | 100 | 800 | 90
        经营活动现金流入小计 | | 913 | 100 | 800 | 90
        购买商品支付的现金 | | 950 | 60 | 700 | 50
        经营活动现金流出小计 | | 950 | 60 | 700 | 50
        经营活动（使用）/产生的现金流量净额 | 43 | (37) | 40 | 100 | 40",
    )
    .has("operating_cash_flow=-37,000,000 prior.operating_cash_flow=100,000,000");
}

#[test]
fn a_two_sided_balance_sheet_is_one_statement() {
    sheet(
        "资产负债表\n2025年12月31日 | | | | | | 单位：元
        资产 | 行次 | 年初数 | 期末数 | 负债和所有者权益 | 行次 | 年初数 | 期末数
        流动资产： | | | | 流动负债：
        货币资金 | 1 | 110 | 130 | 短期借款 | 31 | 70 | 90
        存货 | 2 | 205 | 215 | 流动负债合计 | 32 | 70 | 90
        流动资产合计 | 3 | 315 | 345 | 长期借款 | 33 | 100 | 100
        固定资产原价 | 4 | 300 | 300 | 负债合计 | 34 | 170 | 190
        减：累计折旧 | 5 | 60 | 80 | 实收资本（或股本） | 35 | 385 | 375
        固定资产账面价值 | 6 | 240 | 220 | 所有者权益合计 | 36 | 385 | 375
        资产总计 | 7 | 555 | 565 | 负债和所有者权益总计 | 37 | 555 | 565",
    )
    .has("total_assets=565 total_liabilities=190 total_equity=375 current_assets=345 current_liabilities=90 tied_out=true")
    .has("current.fixed_assets=220");
}

#[test]
fn before_2007_the_minority_stood_outside_equity_and_above_net_profit() {
    sheet(
        "合并资产负债表\n单位：元\n项目 | 2005年12月31日 | 2004年12月31日
        资产总计 | 1,017 | 911
        负债合计 | 603 | 541
        少数股东权益 | 31 | 27
        股东权益：
        股本 | 200 | 200
        未分配利润 | 183 | 143
        股东权益合计 | 383 | 343
        负债和股东权益总计 | 1,017 | 911
        合并利润及利润分配表\n单位：元\n项目 | 2005年度 | 2004年度
        一、主营业务收入 | 853 | 790
        减：主营业务成本 | 700 | 660
        二、主营业务利润 | 153 | 130
        减：管理费用 | 80 | 70
        四、利润总额 | 73 | 60
        减：所得税 | 24 | 20
        少数股东损益 | 9 | 7
        五、净利润 | 40 | 33",
    )
    .settles("total_equity=414 net_profit=49 revenue=853");
}

#[test]
fn a_banks_current_totals_are_missing_and_nobody_is_asked() {
    let case = Case::sheet(
        "合并资产负债表\n（金额单位均为人民币百万元）\n项目 | 2025年12月31日 | 2024年12月31日
        资产：
        现金及存放中央银行款项 | 311 | 290
        发放贷款和垫款 | 2,407 | 2,210
        固定资产 | 42 | 40
        资产总计 | 2,760 | 2,540
        负债：
        吸收存款 | 2,301 | 2,120
        应付债券 | 219 | 200
        负债合计 | 2,520 | 2,320
        股东权益合计 | 240 | 220
        合并利润表\n（金额单位均为人民币百万元）\n项目 | 2025年度 | 2024年度
        一、营业收入 | 93 | 88
        利息净收入 | 71 | 69
        利息收入 | 130 | 127
        利息支出 | 59 | 58
        手续费及佣金净收入 | 22 | 19
        二、营业支出 | 55 | 53
        业务及管理费 | 31 | 30
        信用减值损失 | 24 | 23
        三、营业利润 | 38 | 35
        四、利润总额 | 38 | 35
        减：所得税费用 | 6 | 5
        五、净利润 | 32 | 30",
    );
    case.settle().settles("current_assets=missing current_liabilities=missing current.current_assets=missing revenue=93,000,000");
    assert_eq!(case.read().unwrap().field("doubts").items().count(), 0);
}

#[test]
fn depreciation_comes_from_the_reconciliation_that_ends_in_the_same_cash_flow() {
    let statement =
        "合并现金流量表\n单位：元\n项目 | 2025年度 | 2024年度\n经营活动产生的现金流量净额 | 913.15 | 807.21";
    let note = |total| {
        format!(
            "财务报表附注\n补充资料 | 本期金额 | 上期金额\n固定资产折旧、油气资产折耗 | 70.11 | 60\n无形资产摊销 | 9.02 | 8\n经营活动产生的现金流量净额 | {total}"
        )
    };
    let read = |total| Case::of([workbook(&[("a", statement), ("b", &note(total))])]).settle();
    read("913.15 | 807.21")
        .has("current.depreciation_and_amortisation=79.13 prior.depreciation_and_amortisation=68");
    read("400.15 | 307.21").has("current.depreciation_and_amortisation=missing");
}

#[test]
fn a_two_sided_sheet_goes_on_under_each_half() {
    let heading = "资产负债表\n单位：元\n资产 | 2025年12月31日 | 负债和所有者权益 | 2025年12月31日";
    sheet(&format!(
        "{heading}\n货币资金 | 131 | 短期借款 | 93\n存货 | 217 | 应付账款 | 41
        {heading}\n其他流动资产 | 52 | 流动负债合计 | 134\n流动资产合计 | 400 | 负债合计 | 134\n资产总计 | 400 | 所有者权益合计 | 266"
    ))
    .has("current_assets=400 current_liabilities=134 statements.0.lines.2.label=其他流动资产");
}
