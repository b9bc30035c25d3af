//! The application, schedules and returns against each other, the books and the law.

use super::{assert_says, desk, gate, result, run, states};
use crate::desk::{Desk, check, figure, plain, sample, text};
use crate::docx::Docx;
use crate::statements::Company;

#[test]
fn documents_that_disagree_are_a_question_and_an_answer_settles_it() {
    let desk = desk();
    desk.write("file/first.csv", "Loan application\nAmount requested,\"$300,000\"\n");
    desk.write("file/second.docx", Docx::of(&["Loan Application", "Loan amount: USD 0.5 million"]).bytes());
    let asked = run(&desk, &[]);
    let question = gate(&asked, "questions").unwrap();
    assert_says(&question["reason"], &["300,000 (first.csv, cell B2)", "500,000 (second.docx, paragraph 2)"]);
    assert_eq!(result(&asked, "loan_size"), "not_checked");

    let answered = desk.json(&["supply", text(&question["id"]), "new_loan=500000"]);
    assert!(gate(&answered, "questions").or(gate(&answered, "differences")).is_none());
    assert_eq!(result(&answered, "file.facts"), "pass");
}

#[test]
fn a_value_given_against_the_file_goes_to_a_credit_officer() {
    let desk = desk();
    desk.write("file/bureau.txt", "Credit report\nTotal past due: $12,500\n");
    assert_says(&check(&run(&desk, &[]), "arrears")["reason"], &["12,500"]);
    assert_says(
        &gate(&run(&desk, &["arrears=0"]), "differences").unwrap()["reason"],
        &["given as 0", "12,500"],
    );
}

#[test]
fn an_amount_with_no_unit_in_another_currency_or_short_of_its_total_is_asked_about() {
    for (content, cause) in [
        ("借款申请书\n申请金额,500\n", "no clear unit"),
        ("Loan application\nAmount requested,EUR 500000\n", "in EUR"),
        ("Lender,Balance\nFirst Bank,£280000\n", "in GBP"),
        ("Lender,Balance\nFirst Bank,280\n", "no clear unit"),
        ("Lender,Balance\nFirst Bank,200000\nSecond Bank,80000\nTotal,380000\n", "add up to 280,000"),
        ("Debt schedule\nLender,Balance\n", "no rows"),
    ] {
        let desk = desk();
        desk.write("file/other.csv", content);
        assert_says(&gate(&run(&desk, &[]), "questions").unwrap()["reason"], &[cause, "other.csv"]);
    }
}

#[test]
fn what_is_absent_is_listed_and_not_checked() {
    let run = run(&desk(), &[]);
    for id in ["receipts", "tax_revenue", "bureau_debt", "scheduled_debt", "arrears"] {
        assert_eq!(result(&run, id), "not_checked", "{id}");
    }
    assert_says(
        &check(&run, "file.complete")["reason"],
        &["3 full years (2 found)", "Bank statements", "Tax return"],
    );
    assert_eq!(run["outputs"]["opinion"], "favourable");
}

#[test]
fn each_legal_limit_holds_at_its_boundary_and_a_breach_stops_the_signature() {
    let desk = desk();
    let company = "guarantors=Fictional Holdings Ltd";
    for (id, given, expected) in [
        ("single_borrower_limit", ["bank_capital=1000000", "existing_loans=90000"].as_slice(), "pass"),
        ("single_borrower_limit", &["bank_capital=1000000", "existing_loans=90000.01"], "fail"),
        ("single_borrower_limit", &["bank_capital=1000000"], "not_checked"),
        ("single_borrower_limit", &["bank_capital=90000"], "fail"),
        ("related_person", &["related_person=true", "security=unsecured"], "fail"),
        ("related_person", &["related_person=true", "security=secured"], "pass"),
        ("guarantee_resolution", &[company], "not_checked"),
        (
            "guarantee_resolution",
            &[company, "guarantee_resolution=board", "guarantee_for_owner=true"],
            "fail",
        ),
        ("guarantee_resolution", &[company, "guarantee_resolution=shareholders"], "pass"),
        ("bureau_consent", &["personal_bureau_query=true", "bureau_consent=false"], "fail"),
    ] {
        let run = run(&desk, &[given, &["new_loan=10000"]].concat());
        assert_eq!(result(&run, id), expected, "{given:?}");
        let is_stopped = result(&run, "no_breach") == "fail" && run["outputs"]["opinion"] == "unfavourable";
        assert_eq!(is_stopped, expected == "fail", "{given:?}");
    }
}

#[test]
fn a_guarantors_later_statements_are_never_taken_for_the_borrowers() {
    let desk = desk();
    let other = Company { revenue: [9000.0, 8000.0], ..Company::default() }.csv();
    let other = other
        .replace("Fictional Fasteners", "Imaginary Holdings")
        .replace("2025", "2026")
        .replace("2024", "2025");
    desk.write("file/other.csv", other);
    let asked = run(&desk, &[]);
    assert_says(
        &gate(&asked, "questions").unwrap()["reason"],
        &["Fictional Fasteners", "Imaginary Holdings"],
    );
    assert_eq!(result(&asked, "file.identity"), "fail");

    desk.write("file/application.csv", "Loan application\nBorrower,\"Fictional Fasteners, Incorporated\"\n");
    let run = run(&desk, &[]);
    assert_eq!(figure(&run, "revenue"), ("confirmed", "2000000"));
    assert!(states(&run).contains(&("other.csv", "other_party")));
}

#[test]
fn periods_merge_across_units_and_a_restated_comparative_stands() {
    let desk = Desk::new();
    let read = |name: &str| std::fs::read_to_string(sample(&format!("zh-borrower/财务报表/{name}"))).unwrap();
    desk.write("file/a.csv", read("2024年.csv"));
    // 2024's revenue and cost are both restated by 100万.
    desk.write("file/b.csv", read("2025年.csv").replace("4320.00", "4220.00").replace("3024.00", "2924.00"));
    let run = run(&desk, &[]);
    let periods = run["outputs"]["periods"].as_array().unwrap();
    let shown = |period: &serde_json::Value| {
        format!("{} {} {}", text(&period["end"]), plain(&period["amounts"]["revenue"]), period["restated"])
    };
    assert_eq!(
        periods.iter().map(shown).collect::<Vec<_>>(),
        ["2023-12-31 38400000 false", "2024-12-31 42200000 true", "2025-12-31 48000000 false"]
    );
    assert_eq!(result(&run, "tie_out.opening_cash.2024-12-31"), "pass");
}

#[test]
fn a_heading_of_a_modified_opinion_is_flagged_until_the_opinion_is_given() {
    let desk = desk();
    desk.write("file/audit.docx", Docx::of(&["审计报告", "一、保留意见", "我们审计了财务报表。"]).bytes());
    assert_eq!(result(&run(&desk, &[]), "auditors_report"), "fail");
    assert_eq!(result(&run(&desk, &["audit_opinion=qualified"]), "auditors_report"), "pass");
}
