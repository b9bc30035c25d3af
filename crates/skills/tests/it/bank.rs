//! Bank statements in the layouts that banks export, and what holds whatever their amounts.

use std::sync::LazyLock;

use countersign_core::numeral::format;
use countersign_core::{Decimal, Language, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::files::{File, csv, report, workbook};
use crate::harness::{Case, parse_chart};
use crate::united_states::BALANCE;

pub(crate) fn read(files: impl IntoIterator<Item = File>) -> Value {
    read_with(files, &[])
}

pub(crate) fn read_with(files: impl IntoIterator<Item = File>, own_accounts: &[&str]) -> Value {
    static DICTIONARY: LazyLock<Value> =
        LazyLock::new(|| parse_chart(include_str!("../../../../packs/credit/borrower.yaml")));
    let case = Case::of(files.into_iter().chain([csv("books", BALANCE)]));
    let case = case.with("dictionary", DICTIONARY.clone()).with("borrower", "Fictional Fasteners Inc.");
    let case = case.with("own_accounts", Value::list(own_accounts.iter().map(|number| Value::from(*number))));
    case.read_by("borrower.read").unwrap()
}

/// For each account: its state, entries, receipts and payments.
pub(crate) fn accounts(reading: &Value) -> Vec<String> {
    let shown = |account: Value| {
        ["state", "rows", "credits", "debits"]
            .map(|name| account.field(name).bare().to_text().unwrap())
            .join(" ")
    };
    reading.field("bank").field("accounts").items().map(shown).collect()
}

pub(crate) fn faults(reading: &Value) -> String {
    let breaks = reading.field("bank").field("breaks");
    breaks.items().filter_map(|fault| fault.field("reason").field(Language::En.code()).to_text()).collect()
}

/// Each has 1,000 and 250.50 in, and 300 out.
const LAYOUTS: [&str; 13] = [
    "交易日期|借方发生额（支取）|贷方发生额（收入）|余额|对方户名\n20250103|0.00|1,000.00|1,500.00|甲\n20250103|300.00|0.00|1,200.00|乙\n\
     20250120|0.00|250.50|1,450.50|丙\n合计|300.00|1,250.50",
    "账户明细\n账号：6222 0000 1111 2222 币种：人民币\n总笔数：3\n交易时间|借贷标志|发生额|余额\n2025-01-20 09:00:00|贷|250.50|1450.50\n\
     2025-01-03 15:00:00|借|300|1200\n2025-01-03 10:00:00|贷|1000|1500",
    "日期|摘要|发生额||余额\n||借方|贷方|\n|承前页|||500.00\n2025年1月3日|货款||1000|1500\n|工资|300||1200\n2025年1月20日|货款||250.5|1450.5",
    "Details|Posting Date|Description|Amount|Type|Balance\nCREDIT|01/20/2025|B|250.50|ACH_CREDIT|1450.50\n\
     DEBIT|01/03/2025|C|-300.00|CHECK|1200.00\nCREDIT|01/03/2025|A|1000.00|ACH_CREDIT|1500.00",
    // The days run backwards, and each day's entries forwards.
    "Date|Details|Money out|Money in|Balance\n20/01/2025|B||250.50|1450.50\n03/01/2025|A||1000|1500\n03/01/2025|C|-300||1200",
    "Statement period: 15 December 2024 to 14 January 2025\nDate|Details|Paid out|Paid in|Balance\n15 Dec|Balance brought forward|||500.00\n\
     28 Dec|Acme Stores\n|Invoice 17||1,000.00\n|Rent|300.00||1,200.00\n3 Jan|B||250.50|1,450.50",
    "Date|Narrative|Amount|Balance\n3 Jan 2025|A|1,000.00 CR|100.00 CR\n4 Jan 2025|C|300.00 DR|200.00 DR\n5 Jan 2025|B|250.50 CR|50.50 CR",
    "Booking date|Description|Amount|Balance\n03.01.2025|A|1.000,00|1.500,00\n13.01.2025|C|-300,00|1.200,00\n20.01.2025|B|250,50|1.450,50",
    "Opening balance|500\nDate|Description|Amount|Balance\n2025-01-03|A|1000|1500\n2025-01-04|C|300|1200\n2025-01-05|B|250.50|1450.50",
    "January 1, 2025 through January 31, 2025\nBeginning balance|$500.00\nEnding balance|$1,450.50\n\
     Deposits and additions\nDate|Description|Amount\n01/03|A|$1,000.00\n01/20|B|250.50\nTotal deposits and additions||$1,250.50\n\
     Electronic withdrawals\nDate|Description|Amount\n01/03|C|300.00\nDaily ending balance\nDate||Amount\n01/03||1,200.00",
    "2025年01月\n户名|Fictional Fasteners Inc.\n序号|日期|借方|贷方|余额\n1|01-03||1000|1500\n2|01-04|300||1200\n3|01-05||250.50|1450.50",
    "Date|Details|Out|In|Balance\nJan 3, 2025|A||$1,000.00|$100.00\nJan 4, 2025|C|$300.00||200.00 D\nJan 5, 2025|B||$250.50|$50.50",
    // The balances at either end are given at the foot.
    "交易日期|借方金额|贷方金额|余额\n2025-01-03||1000|1500\n2025-01-04|300||1200\n2025-01-05||250.50|1450.50\n期初余额：500.00 期末余额：1,450.50",
];

#[test]
fn every_layout_gives_the_same_account() {
    for layout in LAYOUTS {
        for file in [csv("bank", layout), workbook(&[("Sheet1", layout)])] {
            let reading = read([file]);
            assert_eq!(accounts(&reading), ["reconciled 3 1250.5 300"], "{layout}: {}", faults(&reading));
        }
    }
}

#[test]
fn a_wrapped_description_in_a_pdf_stays_with_its_entry() {
    let page = "Bank statement\nDate|Description|Debit|Credit|Balance\n2025-01-03|Transfer||1,000.00|1,500.00\n|own account\n\
                2025-01-04|Rent|300.00||1,200.00\n2025-01-05|Sale||250.50|1,450.50";
    let reading = read([report(&[page])]);
    assert_eq!(accounts(&reading), ["reconciled 3 1250.5 300"]);
    let left_out: Vec<_> =
        reading.field("bank").field("left_out").items().map(|it| it.field("description").to_text()).collect();
    assert_eq!(left_out, [Some("Transfer own account".into())]);
}

#[test]
fn the_head_of_a_later_page_is_no_entry() {
    let head = "1 January to 31 January 2025\nFictional Fasteners Inc.||71234567||2\nDate|Details|Paid out|Paid in|Balance";
    let pages = [
        format!("{head}\n3 Jan|A||1,000.00|1,500.00\n|C|300.00||1,200.00"),
        format!("{head}\n5 Jan|B||250.50|1,450.50"),
    ];
    assert_eq!(accounts(&read([report(&pages.each_ref().map(String::as_str))])), ["reconciled 3 1250.5 300"]);
}

#[test]
fn interleaved_accounts_and_currencies_are_kept_apart() {
    let rows = "Account|Currency|Date|Amount|Balance\n11112222|USD|2025-01-03|100|100\n11112222|EUR|2025-01-03|7|7\n\
                33334444|USD|2025-01-04|50|50\n11112222|USD|2025-01-05|-30|70\n11112222|EUR|2025-01-06|1|8\n33334444|USD|2025-01-07|5|56";
    let mut found = accounts(&read([csv("bank", rows)]));
    found.sort();
    assert_eq!(found, ["broken 2 55 0", "reconciled 2 100 30", "reconciled 2 8 0"]);
}

#[test]
fn what_cannot_be_verified_is_never_reconciled() {
    let table = |rows: &str| format!("Bank statement\nDate|Description|Amount|Balance\n{rows}");
    let (january, march) = (
        table("2025-01-03|A|10|110\n2025-01-28|B|-10|100"),
        table("2025-03-03|A|10|110\n2025-03-28|B|-10|100"),
    );
    for (texts, cause) in [
        (vec![january.clone(), march], "No statement covers 2025-01-29 to 2025-03-02"),
        (
            vec![format!("Period: 2025-01-01 to 2025-03-31\n{january}")],
            "between 2025-02-01 and 2025-03-31 have no entry",
        ),
        (vec![format!("{january}\n2025-01-29|C|5")], "No pair of balances tests the entry at 0.csv, cell C5"),
        (vec![format!("Closing balance: 170\n{january}")], "breaks by 70"),
        (vec![format!("Number of transactions: 3\n{january}")], "states 3 entries, and has 2"),
        (vec![table("2025-01-03|A|1O|110\n2025-01-28|B|0|110")], "`1O` at 0.csv, cell C3"),
        (vec![table("01/02/2025|A|10|110\n02/02/2025|B|-10|100")], "day or the month"),
        (vec![table("13 Jan|A|10|110\n14 Jan|B|-10|100")], "nothing gives their year"),
    ] {
        let reading = read(texts.iter().enumerate().map(|(index, text)| csv(&index.to_string(), text)));
        assert_eq!(reading.field("bank").field("reconciled").as_boolean(), Some(false), "{texts:?}");
        assert!(faults(&reading).contains(cause), "{cause}: {}", faults(&reading));
    }
}

#[test]
fn receipts_are_left_out_by_payer_number_words_or_a_matching_payment() {
    let main = "Account number: 11112222\nDate|Description|Payer account|Amount|Balance\n2025-01-02|Sloane Ltd invoice||1|1\n\
                2025-01-03|Wire from Fictional Fasteners Inc||2|3\n2025-01-04|Funds|33334444|4|7\n2025-01-05|Loan advance||8|15\n\
                2025-01-06|Interest||16|31\n2025-01-07|Deposit||32|63\n2025-01-08|ACME DES:PAY INDN:FICTIONAL FASTENERS||64|127";
    let second = "Account number: 33334444\nDate|Description|Amount|Balance\n2025-01-06|Fee|-1|99\n2025-01-07|Cheque|-32|67";
    let month = read([csv("main", main), csv("second", second)])
        .field("bank")
        .field("months")
        .items()
        .next()
        .unwrap();
    let sums = ["own", "loans", "other", "operating"].map(|name| month.field(name).to_text().unwrap());
    assert_eq!(sums, ["38", "8", "16", "65"]);
}

#[test]
fn a_ledger_or_a_list_of_sales_is_no_bank_statement() {
    for text in [
        "银行存款日记账\n日期|借方|贷方|余额\n2025-01-03|10||10",
        "Date|Description|Amount\n2025-01-03|Sale|10",
    ] {
        assert_eq!(accounts(&read([csv("other", text)])), [""; 0], "{text}");
    }
}

/// The rows from `from` up to `to` of an account that has three movements a day, in cents.
fn export(changes: &[i64], (from, to): (usize, usize), (style, is_reversed): (u8, bool)) -> Vec<String> {
    let money = |cents: i64| format(Decimal::new(cents, 2), Some(2));
    let row = |index: usize| {
        let (change, balance) = (changes[index], money(changes[..=index].iter().sum()));
        let amounts = match (style, change < 0) {
            (0, _) => money(change),
            (1, true) => format!("{}|", money(-change)),
            (1, false) => format!("|{}", money(change)),
            (_, is_out) => format!("{}|{}", if is_out { "DR" } else { "CR" }, money(change.abs())),
        };
        format!("2025-01-{:02}|{amounts}|{balance}", index / 3 + 1)
    };
    let mut rows: Vec<String> = (from..to).map(row).collect();
    if is_reversed {
        rows.reverse();
    }
    let amounts = ["Amount", "Debit|Credit", "Dr/Cr|Amount"][usize::from(style)];
    [vec![format!("Account number: 11112222\nDate|{amounts}|Balance")], rows].concat()
}

fn changes() -> impl Strategy<Value = Vec<i64>> {
    prop::collection::vec(prop_oneof![-9_000_000..-1_i64, 1..9_000_000_i64, Just(500)], 12..60)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn overlapping_exports_count_each_entry_once(
        changes in changes(),
        (end, overlap) in (6..9_usize, 0..6_usize),
        styles in prop::array::uniform2((0..3_u8, any::<bool>())),
    ) {
        let parts = [(0, end), (end - overlap, changes.len())];
        let files = [0, 1].map(|it| csv(&it.to_string(), &export(&changes, parts[it], styles[it]).join("\n")));
        let sum = |sign: i64| Decimal::new(changes.iter().map(|it| (it * sign).max(0)).sum(), 2).normalize();
        prop_assert_eq!(accounts(&read(files)), [format!("reconciled {} {} {}", changes.len(), sum(1), sum(-1))]);
    }

    #[test]
    fn a_lost_row_breaks_the_balance_by_its_amount(changes in changes(), lost in 1..11_usize, style in (0..3_u8, any::<bool>())) {
        let mut rows = export(&changes, (0, changes.len()), style);
        rows.remove(if style.1 { changes.len() - lost } else { lost + 1 });
        let reading = read([csv("bank", &rows.join("\n"))]);
        let gaps: Vec<_> = reading.field("bank").field("breaks").items().map(|it| it.field("gap").as_number()).collect();
        prop_assert_eq!(gaps, [Some(Decimal::new(changes[lost], 2))]);
    }

    #[test]
    fn no_mangling_of_a_statement_or_a_form_panics(
        text in prop::sample::select([LAYOUTS.as_slice(), &FORMS].concat()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[0-9|\n:：(）年月万.,/ ☑-]{0,4}|9{28}"), 1..8),
    ) {
        let mut pieces: Vec<String> = text.chars().map(String::from).collect();
        for (index, piece) in edits {
            *index.get_mut(&mut pieces) = piece;
        }
        read([csv("any", &pieces.concat())]);
    }
}

const FORMS: [&str; 3] = [
    "借款申请书\n申请人：甲公司 申请金额：人民币伍佰万元整（¥5,000,000.00）\n期限（月）|12|担保方式|□信用 ☑保证\n股东情况\n股东名称|持股比例\n乙|60%\n对外担保情况\n单位：万元\n被担保人|担保方式|担保余额\n丙|信用|200\n其他事项\n自有资金|300000",
    "增值税纳税申报表\n税款所属时间：自2025年12月1日至2025年12月31日|金额单位：元\n项目|栏次|本月数|本年累计\n（一）按适用税率计税销售额|1|10|120\n（四）免税销售额|8|1|12",
    "Debt schedule\nIn thousands\nBalance|Type|Lender\n80|Revolver|First Bank\n200|Term|Second Bank\n280||Total",
];

#[test]
fn forms_give_their_facts() {
    let expected = [
        r#"borrower "甲公司", new_loan "5000000", new_loan_months "12", security "secured", owners ["乙"], guarantees "2000000", own_funds "300000""#,
        r#"tax_period {"from":"2025-12-01","to":"2025-12-31"}, tax_revenue "132""#,
        r#"scheduled_debt "280000", working_capital_loans "80000""#,
    ];
    for (form, expected) in FORMS.into_iter().zip(expected) {
        let forms = read([csv("form", form)]).field("forms");
        let findings = forms.items().flat_map(|form| form.field("findings").items().collect::<Vec<_>>());
        let mut shown: Vec<_> = findings
            .map(|it| {
                format!("{} {}", it.field("fact").to_text().unwrap(), it.field("value").bare().to_json())
            })
            .collect();
        shown.sort_by_key(|finding| expected.find(finding.as_str()));
        assert_eq!(shown.join(", "), expected);
    }
}

/// What a form states for one fact, as JSON.
pub(crate) fn stated(form: &str, fact: &str) -> String {
    stated_in(csv("form", form), fact)
}

fn stated_in(form: File, fact: &str) -> String {
    let forms = read([form]).field("forms");
    let findings = forms.items().flat_map(|form| form.field("findings").items().collect::<Vec<_>>());
    let own = findings.filter(|it| it.field("fact").as_text() == Some(fact));
    own.map(|it| it.field("value").bare().to_json().to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_guarantor_is_named_alone() {
    for (rows, expected) in [
        ("Guarantors|Jane Roe and John Doe", r#"["Jane Roe and John Doe","Jane Roe","John Doe"]"#),
        ("Guarantor|Fictional Holdings, LLC", r#"["Fictional Holdings, LLC"]"#),
        ("Guarantor 1|Jane Roe\nGuarantor 2|John Doe", r#"["Jane Roe"] ["John Doe"]"#),
        ("Guarantors|Jane Roe|John Doe|Phone Number|555 0100", r#"["Jane Roe"] ["John Doe"]"#),
        ("保证人|示例甲|示例乙|与借款人关系|配偶", r#"["示例甲"] ["示例乙"]"#),
        ("保证人|示例甲,示例乙", r#"["示例甲","示例乙"]"#),
    ] {
        assert_eq!(stated(&format!("Loan application\n{rows}"), "guarantors"), expected);
    }
}

#[test]
fn guarantors_on_separate_lines_of_a_cell_are_each_named() {
    for (cell, expected) in [
        ("Jane Roe\nJohn Doe", r#"["Jane Roe John Doe","Jane Roe","John Doe"]"#),
        ("示例甲\n示例乙", r#"["示例甲示例乙","示例甲","示例乙"]"#),
    ] {
        let form = format!("Loan application\nGuarantors,\"{cell}\"\n");
        assert_eq!(stated_in(("form.csv".into(), form.into_bytes()), "guarantors"), expected);
    }
}

#[test]
fn a_tax_returns_revenue_is_net_of_returns_where_it_says_so() {
    let gross = "Corporation Income Tax Return\n1a|Gross receipts or sales|1a|$900,000";
    let net = "b|Returns and allowances|1b|$50,000\nc|Balance. Subtract line 1b from line 1a|1c|$850,000";
    assert_eq!(stated(gross, "tax_revenue"), r#""900000""#);
    assert_eq!(stated(&format!("{gross}\n{net}"), "tax_revenue"), r#""850000""#);
}

#[test]
fn a_receipt_that_is_taken_back_or_comes_from_a_branch_is_no_sale() {
    let rows = "Date|Description|Payer|Amount|Balance\n2025-01-02|Invoice|Sloane Ltd|8|8\n2025-01-03|Invoice|Sloane Ltd|8|16\n\
                2025-01-06|Deposited item returned||-8|8\n2025-01-07|Funds|Fictional Fasteners Inc. Ohio branch|2|10\n\
                2025-01-08|Invoice|Fictional Fasteners Outlet Inc.|1|11";
    let month = read([csv("bank", rows)]).field("bank").field("months").items().next().unwrap();
    assert_eq!(
        ["own", "other", "operating"].map(|name| month.field(name).to_text().unwrap()),
        ["2", "8", "9"]
    );
}

#[test]
fn a_schedules_totals_are_no_debts_and_a_merged_lenders_loans_are() {
    for rows in [
        "First Bank|Revolver|500000\nTotal Leasing LLC|Lease|200000\nTotal outstanding||700000",
        "甲银行|流贷|500000\n短期借款小计||500000\n乙银行|项目贷款|200000\n长期借款小计||200000",
        "甲银行|流贷|500000\n短期小计||500000\n乙银行|项目贷款|200000\n合计||700000",
        "First Bank|Revolver|500000\n|Term|200000\n||700000",
    ] {
        let form = format!("Debt schedule\nLender|Type|Balance\n{rows}");
        assert_eq!(stated(&form, "scheduled_debt"), r#""700000""#, "{rows}");
    }
}

#[test]
fn a_vat_return_gives_exports_and_both_kinds_of_item() {
    let form = "增值税纳税申报表\n金额单位：元\n项目|栏次|本月数|本年累计|本月数|本年累计\n\
                （一）按适用税率计税销售额|1|20|250|10|100\n（三）免、抵、退办法出口销售额|7|4|50|——|——";
    assert_eq!(stated(form, "tax_revenue"), r#""400""#);
}

#[test]
fn a_monthly_rate_is_not_taken_for_a_yearly_one() {
    for row in ["Interest rate|0.5% per month", "利率|0.5%/月", "利率（月）|0.5%"] {
        assert_ne!(stated(&format!("Loan application\n{row}"), "new_loan_rate"), r#""0.005""#, "{row}");
    }
}

#[test]
fn a_summary_under_the_entries_is_no_entry() {
    let rows = "交易时间|收入金额|支出金额|账户余额\n2025-01-03|1000||1500\n2025-01-04||300|1200\n2025-01-05|250.50||1450.50\n\
                总收入笔数|总收入金额|总支出笔数|总支出金额\n2|1250.50|1|300";
    assert_eq!(accounts(&read([csv("bank", rows)])), ["reconciled 3 1250.5 300"]);
}

#[test]
fn arrears_are_read_under_their_headings() {
    let form = "企业信用报告\n单位：万元\n逾期本金|逾期利息及其他|逾期总额\n12|1|13";
    assert_eq!(stated(form, "arrears"), r#""130000" "130000""#);
}

#[test]
fn an_application_gives_its_margin_and_cycle() {
    let form = "借款申请书\n销售利润率|10%\n营运资金周转天数|90";
    assert_eq!(["sales_margin", "cycle_days"].map(|fact| stated(form, fact)), [r#""0.1""#, r#""90""#]);
}
