//! Forms, schedules and exports as they are really laid out.

use serde_json::{Value as Json, json};

use super::{assert_says, desk, gate, run, states};
use crate::desk::{Desk, figure, plain, text};
use crate::statements::Company;

fn screened(run: &Json, role: &str) -> Vec<String> {
    let parties = run["outputs"]["screening"]["parties"].as_array().unwrap();
    parties.iter().filter(|it| it["role"] == role).map(|it| text(&it["name"]).into()).collect()
}

#[test]
fn every_guarantor_is_screened_whatever_stands_beside_the_name() {
    let desk = desk();
    let forms = [
        "Guarantors,Ada Roe,Bea Roe,5550100",
        "Guarantors,Cal Roe,E1234567,Dot Roe,E7654321,Address,Station Road",
        "Guarantor,,Eve Roe,555 0100",
        "Guarantor,1,Fay Roe",
        "保证人,示例甲,13800000000,欧阳示例,13900000000,关系,配偶",
        "Guarantor name,ID number,Phone\nGus Roe,E111,555\nHal Roe,E222,556\nTerm,12 months",
        "序号,保证人,担保金额\n1,示例乙,100万元\n2,示例丙,50万元\n合计,,150万元",
        "Guarantor,,Phone,\nSigned at,Some Town",
    ];
    for (index, form) in forms.iter().enumerate() {
        desk.write(&format!("file/form{index}.csv"), format!("Loan application\n{form}\n"));
    }
    assert_eq!(
        screened(&run(&desk, &[]), "guarantor").join(";"),
        "Ada Roe;Bea Roe;Cal Roe;Dot Roe;Eve Roe;Fay Roe;示例甲;欧阳示例;Gus Roe;Hal Roe;示例乙;示例丙"
    );
}

#[test]
fn debts_in_several_currencies_are_not_added_up() {
    let desk = desk();
    desk.write("file/debts.csv", "Lender,Balance\nFirst Bank,$200000\nSecond Bank,€80000\n");
    let run = run(&desk, &[]);
    assert_eq!(run["outputs"]["facts"]["scheduled_debt"], Json::Null);
    assert_says(&gate(&run, "questions").unwrap()["reason"], &["B2", "several currencies ($, EUR)"]);
}

#[test]
fn an_empty_file_that_is_named_among_others_is_listed_as_in_a_folder() {
    let desk = desk();
    desk.write("empty.pdf", "");
    let run = desk.json(&["run", "credit", "empty.pdf", "file/accounts.csv"]);
    assert_eq!(states(&run), [("empty.pdf", "unreadable"), ("accounts.csv", "read")]);
    assert_eq!((figure(&run, "revenue").1, &run["outputs"]["opinion"]), ("2000000", &json!("conditional")));
    desk.call(&["run", "credit", "empty.pdf"]).refused("empty.pdf: the file is empty");
    desk.call(&["run", "credit", "mistyped.pdf", "file"]).refused("mistyped.pdf");
}

#[test]
fn bank_totals_and_matches_lead_to_their_cells() {
    let desk = desk();
    let entries = "2025-01-02,Sale,5,105\n2025-01-03,Rent,-2,103\n2025-01-04,Sale,7,110\n";
    desk.write("file/bank.csv", format!("Date,Description,Amount,Balance\n{entries}"));
    desk.write("data/lists/watch.csv", "Debarred\nid,name\nW-1,Fictional Fasteners Inc\n");
    let run = desk.json(&["run", "credit", "file", "--data", "data"]);
    for (path, parts) in [
        ("bank.accounts.1.closing", &["110", "bank.csv, cell D4"][..]),
        ("bank.accounts.1.opening", &["100", "bank.csv, cell D2"]),
        ("bank.accounts.1.credits", &["12", "2 entries", "cell C2", "cell C4"]),
        ("bank.accounts.1.debits", &["cell C3"]),
        ("bank.months.1.credits", &["cell C2", "cell C4"]),
        ("screening.parties.1.matches.1.name", &["watch.csv, cell B3"]),
    ] {
        assert_says(&desk.call(&["why", text(&run["run"]), path]).succeeded().stdout.into(), parts);
    }
}

#[test]
fn a_time_or_a_short_year_in_a_columns_date_changes_no_figure() {
    let desk = Desk::new();
    for spelling in ["20YY-12-31 00:00:00", "12/31/20YY 12:00:00 AM", "20YY-12-31T00:00:00", "31-Dec-YY"] {
        let dated =
            |csv: String, year| csv.replace(&format!("December 31, 20{year}"), &spelling.replace("YY", year));
        let run = desk.credit(&["25", "24"].into_iter().fold(Company::default().csv(), dated));
        assert_eq!(figure(&run, "total_assets"), ("confirmed", "1000000"), "{spelling}");
        assert_eq!(figure(&run, "prior_revenue"), ("confirmed", "1600000"), "{spelling}");
        assert_eq!(run["outputs"]["filing"]["period_end"], "2025-12-31");
    }
}

#[test]
fn the_zeros_of_another_number_are_no_unit() {
    let desk = Desk::new();
    for (line, expected) in
        [("Tel 5555 0000", "needs_review"), ("Rounding 0.00", "needs_review"), ("FY25 $'000", "confirmed")]
    {
        let run = desk.credit(&Company { unit: line, ..Company::default() }.csv());
        assert_eq!(figure(&run, "total_assets").0, expected, "{line}");
    }
}

#[test]
fn the_years_profit_among_equity_does_not_end_the_balance_sheet() {
    let lines = "Fictional Millwork LLC\nBalance Sheet\n\"As of December 31, 2025\"\n(in US dollars)\n,Total\nASSETS\n\
        Checking,310\nTotal Bank Accounts,310\nInventory,590\nTotal Assets,900\nLiabilities\nAccounts Payable,400\n\
        Total Liabilities,400\nEquity\nMembers' Capital,120\nRetained Earnings,310\nNet Income,70\nTotal Equity,500\n\
        Total Liabilities and Equity,900\n";
    // With equal amounts, the profit looks like a total of the line above it.
    for lines in [lines.into(), lines.replace("310\nNet Income,70", "190\nNet Income,190")] {
        let run = Desk::new().credit(&lines);
        assert_eq!(figure(&run, "total_equity"), ("confirmed", "500"));
        assert_eq!(plain(&run["outputs"]["current"]["cash"]), "310");
    }
}

#[test]
fn each_export_gives_its_own_account_and_totals() {
    let desk = desk();
    let exports = [
        // The IBAN is the other party's, and the balances stand above and below.
        "Account number;70000001\nOld balance:;1.000,00\nBooking date;Beneficiary / Originator;IBAN;Debit;Credit\n\
         13.01.2025;Sloane;DE02120300000000202051;;30,00\n14.01.2025;Tarn;DE02500105170137075030;-10,00;\n\
         Account balance;31.01.2025;1.020,00",
        "Sort Code 20-00-00 Account No 70000002\nDate,Narration,Withdrawal Amt.,Deposit Amt.,Closing Balance\n\
         13/01/25,Sale,,30,130\n14/01/25,Rent,10,,120\nOpening Balance,,Debits,Credits,Closing Bal\n100,,10,30,120",
        // February is idle, as the count shows.
        "户名：示例公司账号：70000003\n总笔数,2\n查询时间范围,20250101-20250228\n交易日期,交易金额,余额\n20250113,30,230\n20250114,-10,220",
        "Account number,70000004\nDate,Details,\n,Amount,Balance\n2025-01-13,30,330\n2025-01-14,-10,320",
    ];
    (0..).zip(exports).for_each(|(at, export)| desk.write(&format!("file/bank{at}.csv"), export));
    let run = run(&desk, &[]);
    let shown = |it: &Json| {
        ["account", "credits", "debits", "closing", "state"].map(|name| plain(&it[name])).join(" ")
    };
    let mut accounts: Vec<String> =
        run["outputs"]["bank"]["accounts"].as_array().unwrap().iter().map(shown).collect();
    accounts.sort();
    let expected = (1..)
        .zip([1020, 120, 220, 320])
        .map(|(at, closing)| format!("7000000{at} 30 10 {closing} reconciled"));
    assert_eq!(accounts, expected.collect::<Vec<_>>());
}

#[test]
fn a_heading_over_the_payers_column_does_not_hide_an_own_transfer() {
    let desk = desk();
    let entries = "2025-01-13,30,130,Fictional Fasteners Inc.,往来\n2025-01-14,5,135,示例公司,货款";
    desk.write("file/bank.csv", format!("交易日期,交易金额,余额,Details 明细,\n,,,对方户名,摘要\n{entries}"));
    let month = &run(&desk, &[])["outputs"]["bank"]["months"][0];
    assert_eq!([plain(&month["own"]), plain(&month["operating"])], ["30", "5"]);
}
