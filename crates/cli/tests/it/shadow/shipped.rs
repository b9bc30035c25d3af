//! The workbooks of the shipped packs.

use std::fs;

use serde_json::{Value as Json, json};

use super::{against, faults, id, propose};
use crate::desk::{Desk, sample, text};
use crate::staff::ADMIN;
use crate::statements::Company;

/// Its candidate changes nothing but the version.
fn desk_for(pack: &str) -> Desk {
    let desk = Desk::new();
    desk.register("mia", &["--role", "reviewer"]);
    desk.write(
        "next/pack.yaml",
        format!("name: {pack}\nversion: 9.0.0\nextend: {pack}\ntests: {{inherit: false}}\n"),
    );
    propose(&desk, "./next", ADMIN);
    desk
}

fn report(run: &Json, ending: &str) -> Vec<u8> {
    let mut files = run["files"].as_array().unwrap().iter().map(text);
    fs::read(files.find(|path| path.contains("return-") && path.ends_with(ending)).unwrap()).unwrap()
}

#[test]
fn a_return_is_compared_cell_by_cell_in_its_own_unit_and_rounding() {
    let desk = desk_for("regulatory");
    let extracts = sample("../../regulatory/samples/cn-1104");
    let run =
        desk.json(&["run", "regulatory", &extracts, "--set", "return=cn-1104", "--set", "period=2024-12-31"]);
    let cells = run["outputs"]["cells"].as_object().unwrap();
    let figures = cells.values().filter(|cell| cell.as_str().is_some_and(|it| it != "undefined")).count();

    // The forms are found by the codes of their rows and columns.
    let round = against(&desk, &run, "forms.xlsx", report(&run, ".xlsx"));
    assert_eq!((&round["verdict"], &round["compared"]), (&json!("clean"), &json!(figures)), "{round}");

    let unrounded =
        |key: &String| format!("{key},{}\n", run["outputs"]["exact"][key].as_str().unwrap_or_default());
    let sheet: String = cells.keys().map(unrounded).collect();
    assert_eq!(against(&desk, &run, "exact.csv", format!("单位：万元\n{sheet}"))["verdict"], "clean");

    let (key, figure) = ("G01:25.C", text(&cells["G01:25.C"]).parse::<countersign::Decimal>().unwrap());
    let moved = format!("{key},{}\n", figure + countersign::Decimal::new(1, 2));
    let round = against(&desk, &run, "moved.csv", sheet.replace(&unrounded(&key.into()), &moved));
    assert_eq!(
        (faults(&round), &round["cells"][0]["difference"]),
        (vec![format!("{key} differs")], &json!("-0.01"))
    );

    // A cell's own unit is converted to the return's, so the same digits in yuan are another figure.
    for (unit, verdict) in [("万元", "clean"), ("元", "differs")] {
        let marked = sheet.replace(&unrounded(&key.into()), &format!("{key},{figure}{unit}\n"));
        assert_eq!(against(&desk, &run, "marked.csv", marked)["verdict"], verdict, "{unit}");
    }
    desk.write("yuan.csv", format!("单位：元\n{sheet}"));
    desk.call(&["release", "shadow", "regulatory", id(&run), "--workbook", "yuan.csv"]).refused("单位：元");
    assert_eq!(desk.json(&["release", "shadow", "regulatory"])["beside_live"]["streak"], 1);
}

#[test]
fn a_spread_made_by_hand_is_compared_by_the_names_that_analysts_use() {
    let desk = desk_for("credit");
    let run = desk.credit(&Company::default().csv());
    let sheet = "项目,本期\n营业收入,200万\n净利润,150000\n资产总计,1000000\n负债合计,600000\n所有者权益合计,400000\n\
                 Current assets,600000\nCurrent liabilities,400000\nOperating cash flow,200000\n流动比率,1.5\n信用等级,A\n";
    let round = against(&desk, &run, "spread.csv", sheet);
    assert_eq!((&round["verdict"], &round["compared"]), (&json!("clean"), &json!(10)), "{round}");
    assert_eq!(
        faults(&against(&desk, &run, "spread.csv", sheet.replace(",A\n", ",A-\n"))),
        ["grade differs"]
    );
    assert_eq!(desk.json(&["release", "shadow", "credit"])["beside_live"]["streak"], 1);
}

#[test]
fn a_run_that_still_asks_for_what_it_needs_is_no_clean_round() {
    let desk = desk_for("procurement");
    let run = desk.json(&["run", "procurement", "--set", "requester=Ann"]);
    assert_eq!(run["gates"][0]["kind"], "supply");
    let tally = desk.json(&["release", "shadow", "procurement"])["beside_live"].take();
    assert_eq!((super::verdicts(&tally), &tally["streak"]), (vec!["empty"], &json!(0)));
}
