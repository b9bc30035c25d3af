//! The credit pack on small statements whose right results are known by hand.

use serde_json::{Value as Json, json};

use crate::desk::{Desk, check, figure, memo, plain, text};
use crate::stand_in::StandIn;
use crate::statements::Company;

fn gate_kinds(run: &Json) -> Vec<&str> {
    run["gates"].as_array().unwrap().iter().map(|gate| text(&gate["kind"])).collect()
}

#[test]
fn clean_statements_give_hand_calculated_ratios_and_wait_for_a_signature() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    for (ratio, value) in [
        ("current_ratio", "1.5"),         // 600 / 400
        ("quick_ratio", "1"),             // (600 - 200) / 400
        ("liabilities_to_assets", "0.6"), // 600 / 1,000
        ("debt_to_ebitda", "1.12"),       // (80 + 200) / (200 + 50)
        ("interest_cover", "10"),         // 200 / 20
        ("debt_service_cover", "2.5"),    // 250 / (20 + 80)
        ("net_margin", "0.075"),          // 150 / 2,000
        ("revenue_growth", "0.25"),       // 2,000 / 1,600 - 1
    ] {
        assert_eq!(plain(&run["outputs"]["ratios"][ratio]), value, "{ratio}");
    }
    assert_eq!(figure(&run, "total_assets"), ("confirmed", "1000000"));
    let origin = &run["outputs"]["figures"]["total_assets"]["origin"];
    assert_eq!(
        [&origin["kind"], &origin["file"], &origin["cell"], &origin["quote"]],
        ["read", "statements.csv", "B11", "1000.00"]
    );
    assert_eq!(
        (&run["status"], gate_kinds(&run), &run["outputs"]["grade"]),
        (&json!("waiting"), vec!["sign"], &json!("A"))
    );
    assert_eq!([&check(&run, "locate")["result"], &check(&run, "commentary")["result"]], ["not_checked"; 2]);
    assert!(memo(&run, ".md").to_lowercase().contains("draft"));

    desk.register("officer-7", &["--role", "credit_officer"]);
    let signed = desk.sign_unscreened("officer-7", &run).done();
    assert_eq!(signed["status"], "completed");
    let memo = memo(&signed, ".html");
    assert!(memo.contains("officer-7") && memo.contains("unauthenticated"));
}

#[test]
fn years_in_different_units_are_normalised() {
    let desk = Desk::new();
    let year = |year: u32, unit: &str, scale: u32| {
        let rows = |rows: &[(&str, u32)]| -> String {
            rows.iter().map(|(label, amount)| format!("{label},{}\n", amount * scale)).collect()
        };
        let balances = rows(&[("资产总计", 1000), ("负债合计", 600), ("所有者权益合计", 400)]);
        let income = rows(&[
            ("营业收入", 900),
            ("营业成本", 800),
            ("营业利润", 100),
            ("利润总额", 100),
            ("所得税费用", 25),
            ("净利润", 75),
        ]);
        format!(
            "资产负债表\n单位：{unit}\n项目,{year}年12月31日\n{balances}\n利润表\n单位：{unit}\n项目,{year}年度\n{income}"
        )
    };
    desk.write("2024.csv", year(2024, "元", 10_000));
    desk.write("2025.csv", year(2025, "万元", 1));
    let run = desk.json(&["run", "credit", "2024.csv", "2025.csv"]);
    assert_eq!([figure(&run, "revenue"), figure(&run, "prior_revenue")], [("confirmed", "9000000"); 2]);
    assert_eq!(check(&run, "revenue_decline")["result"], "pass");
}

#[test]
fn statements_that_state_no_unit_ask_for_it() {
    let desk = Desk::new();
    let run = desk.credit(&Company { unit: "", ..Company::default() }.csv());
    assert_eq!(
        (figure(&run, "revenue").0, gate_kinds(&run), &run["outputs"]["grade"]),
        ("needs_review", vec!["supply"], &Json::Null)
    );

    let run = desk.json(&["supply", text(&run["gates"][0]["id"]), "unit=millions", "currency=USD"]);
    assert_eq!((figure(&run, "revenue"), gate_kinds(&run)), (("confirmed", "2000000000"), vec!["sign"]));
}

#[test]
fn a_gap_in_the_balance_sheet_is_shown_and_withholds_the_grade_until_resolved() {
    let desk = Desk::new();
    let csv = Company { unit: "(in US dollars)", gap: 10.0, ..Company::default() }.csv();
    let run = desk.credit(&csv);
    let failed: Vec<_> =
        run["checks"].as_array().unwrap().iter().filter(|check| check["result"] == "fail").collect();
    assert!(
        failed
            .iter()
            .any(|check| plain(&check["difference"]) == "10" && text(&check["reason"]).contains("10")),
        "{failed:?}"
    );
    assert_eq!((&run["outputs"]["grade"], figure(&run, "total_equity").0), (&Json::Null, "needs_review"));

    let resolved =
        desk.json(&["supply", text(&run["gates"][0]["id"]), "total_equity=400", "--reason", "typing error"]);
    assert_eq!(resolved["outputs"]["grade"], "A");
    assert_eq!(resolved["outputs"]["figures"]["total_equity"]["origin"]["kind"], "entered");

    desk.register("ben", &["--role", "credit_officer"]);
    let mut declined = desk.credit(&csv);
    while gate_kinds(&declined) != ["sign"] {
        let verdict = if gate_kinds(&declined) == ["supply"] { "reject" } else { "approve" };
        declined = desk.by("ben", &["decide", text(&declined["gates"][0]["id"]), verdict]).done();
    }
    let refused = desk.approve("ben", &declined);
    assert_eq!(refused.code, Some(2));
    assert!(refused.stderr.contains("mandatory checks have not passed"), "{}", refused.stderr);
}

#[test]
fn group_and_parent_side_by_side_with_the_prior_year_first_are_told_apart() {
    let run = Desk::new().credit(
        "资产负债表\n单位：人民币万元\n,2024年12月31日,2024年12月31日,2025年12月31日,2025年12月31日\n项目,母公司,合并,母公司,合并\n\
         资产总计,500,900,550,1000\n负债合计,300,550,330,600\n所有者权益合计,200,350,220,400\n",
    );
    assert_eq!(figure(&run, "total_assets"), ("confirmed", "10000000"));
    assert_eq!(figure(&run, "total_equity"), ("confirmed", "4000000"));
    assert_eq!(plain(&run["outputs"]["prior"]["total_assets"]), "9000000");
}

#[test]
fn a_confident_model_that_misreads_a_figure_is_refused() {
    let model = StandIn::answering(|question| {
        let amount = json!({"source": question.line_with("Takings"), "quote": "12,500,000"});
        json!({"found": [{"figure": "revenue", "amount": amount, "confidence": 0.99}]})
    });
    let csv =
        Company { unit: "(in US dollars)", revenue: [1_250_000.0, 1_100_000.0], ..Company::default() }.csv();
    let desk = Desk::with_model(&model);
    let run = desk.credit(&csv.replace("Revenue,1250000.00", "Takings,\"1,250,000\""));
    assert!(model.questions().iter().any(|question| question.is_locating()));
    assert_ne!(figure(&run, "revenue").1, "12500000");
    assert!(!memo(&run, ".md").contains("12,500,000"));
}

#[test]
fn a_fall_of_exactly_fifteen_percent_fires_the_decline_rule() {
    let desk = Desk::new();
    for (revenue, result) in [(850.0, "fail"), (850.1, "pass")] {
        let run = desk.credit(&Company { revenue: [revenue, 1000.0], ..Company::default() }.csv());
        assert_eq!(check(&run, "revenue_decline")["result"], result, "{revenue}");
    }
}

#[test]
fn zero_interest_and_negative_equity_give_no_flattering_ratio() {
    let run =
        Desk::new().credit(&Company { interest: 0.0, long_term_debt: 700.0, ..Company::default() }.csv());
    let ratios = &run["outputs"]["ratios"];
    assert_eq!(
        [&ratios["interest_cover"], &ratios["debt_to_equity"], &ratios["return_on_equity"]],
        ["undefined"; 3]
    );
    assert_eq!(figure(&run, "total_equity"), ("confirmed", "-100000"));
    assert_eq!(check(&run, "negative_equity")["result"], "fail");
    assert_ne!(check(&run, "interest_cover")["result"], "pass");
    assert_eq!(run["outputs"]["grade"], "D");
}

#[test]
fn revenue_corrected_after_signing_gives_a_new_version_that_needs_a_new_signature() {
    let desk = Desk::new();
    desk.register("officer", &["--role", "credit_officer"]);
    let signed = desk.sign_unscreened("officer", &desk.credit(&Company::default().csv())).done();
    let (id, signed_memo) = (text(&signed["run"]), memo(&signed, ".html"));

    let mut run = desk.json(&["correct", id, "figures.revenue", "1,200,000", "--reason", "restated"]);
    assert_eq!((&run["version"], &run["signatures"][0]["void"]), (&json!(2), &json!(true)));
    assert_eq!(run["outputs"]["figures"]["revenue"]["origin"]["kind"], "entered");
    assert_eq!(plain(&run["outputs"]["ratios"]["revenue_growth"]), "-0.25");
    assert_eq!(check(&run, "revenue_decline")["result"], "fail");
    assert!(memo(&run, ".md").contains("Void") && memo(&run, ".md").contains("restated"));
    let read = run["steps"].as_array().unwrap().iter().find(|step| step["step"] == "reading").unwrap();
    assert_eq!(read["revision"], 1);

    while run["status"] == "waiting" {
        let gate = run["gates"][0].clone();
        run = match (text(&gate["kind"]), gate["blocked_by"][0].as_str()) {
            ("supply", _) => desk.json(&["decide", text(&gate["id"]), "reject"]),
            (_, Some(check)) => desk.by("officer", &["waive", id, check, "--reason", "restated"]).done(),
            _ => desk.approve("officer", &run).done(),
        };
    }
    assert!(!memo(&run, ".md").contains("Draft"));
    assert_eq!(figure(&desk.json(&["show", id, "--version", "1"]), "revenue"), ("confirmed", "2000000"));
    assert_eq!(memo(&signed, ".html"), signed_memo);
}

#[test]
fn a_ratio_or_the_grade_can_be_overridden_with_a_reason_that_the_memo_shows() {
    let desk = Desk::new();
    let run = desk.credit(&Company::default().csv());
    for (path, value) in
        [("ratios.current_ratio", "0.9"), ("measures.debt", "5"), ("score", "75"), ("grade", "C")]
    {
        let run = desk.json(&[
            "correct",
            text(&run["run"]),
            path,
            value,
            "--reason",
            &format!("because of {value}"),
        ]);
        assert_eq!(run["outputs"].pointer(&format!("/{}", path.replace('.', "/"))), Some(&json!(value)));
        assert!(memo(&run, ".html").contains(&format!("because of {value}")));
    }
}
