//! A return as a grid, and the way from a cell to its rows.

use countersign::Decimal;
use serde_json::{Value as Json, json};

use super::{Visit, item, list, shipped, with};
use crate::desk::{Desk, text};

const CELL: &str = "G01_II:1.2.A";

fn filing(desk: Desk, more: &[&str]) -> Visit {
    let folder = shipped("regulatory/samples/cn-1104");
    let usual = ["regulatory", &folder, "--set", "return=cn-1104", "--set", "period=2024-12-31"];
    Visit::of(desk, "preparer", &[&usual, more].concat())
}

fn cells(grid: &Json) -> impl Iterator<Item = &Json> {
    list(&grid["rows"]).iter().flat_map(|row| list(&row["cells"])).filter(|cell| !cell.is_null())
}

#[test]
fn a_cells_rows_add_up_to_it_and_each_opens_its_line() {
    let visit = filing(Desk::new(), &[]);
    let (grid, cell) = (visit.get("grids/G01_II"), visit.get(&format!("cells/{CELL}")));
    assert_eq!(cells(&grid).find(|it| it["key"] == CELL).unwrap()["value"], cell["item"]["value"]);
    assert_eq!((&grid["unit"], &cell["has_rows"]), (&json!("单位：万元"), &json!(true)));
    visit.ask("why", &[("path", text(&cell["item"]["path"]))]).ok();

    let (mut rows, mut after) = (Vec::new(), json!(0));
    while !after.is_null() {
        let page = visit.get(&format!("cells/{CELL}/rows?limit=50&after={after}"));
        rows.extend_from_slice(list(&page["rows"]));
        after = page["next"].clone();
    }
    let number = |json: &Json| text(json).parse::<Decimal>().unwrap();
    let sum: Decimal = rows.iter().map(|row| number(&row["amount"])).sum();
    assert!(
        rows.len() > 50 && sum == number(&cell["exact"]) * Decimal::from(10_000),
        "{sum} {}",
        cell["exact"]
    );

    let (last, events) = (rows.last().unwrap(), visit.get("log"));
    let excerpt = visit.excerpt(&last["source"]);
    let line = list(&excerpt["rows"]).iter().find(|row| row["number"] == excerpt["mark"]["row"]).unwrap();
    assert!(list(&line["cells"]).contains(&last["key"]), "{line} {last}");
    assert_eq!(events, visit.get("log"));

    for absent in ["cells/G99:1", "cells/G99:1/rows", "grids/G99"] {
        visit.ask(absent, &[]).refused(404, "not_found");
    }
}

#[test]
fn an_adjustment_that_breaks_a_relation_marks_its_cells() {
    let desk = Desk::new();
    desk.write("entries.csv", "id,cell,amount,reason,evidence\nA1,G01:1.C,-12.50,Counted twice,Voucher 7\n");
    let visit = filing(desk, &["--set", "adjustments=entries.csv"]);
    let grid = visit.get("grids/G01");
    let adjusted: Vec<_> =
        cells(&grid).filter(|cell| cell["adjusted"] == true).map(|cell| &cell["key"]).collect();
    assert_eq!(adjusted, ["G01:1.C"]);
    let failed = cells(&grid).find(|cell| cell["failed"] != 0).unwrap();
    assert_eq!(visit.get(&format!("cells/{}", text(&failed["key"])))["checks"][0]["state"]["name"], "fail");
    assert_ne!(with(&visit.get("grids")["items"], "name", "G01")["doubtful"], 0);

    let review = visit.get("review");
    visit.assert_sound(&review);
    let entry = item(&review, "adjustments/A1");
    assert!(entry["gate"].is_string() && review["items"][0]["check"]["blocks"] == true);
    assert_eq!([&entry["shown"], &entry["sources"][0]["cell"]], ["-12.50", "C2"]);
}

#[test]
fn answering_one_question_of_definition_keeps_the_other_answers() {
    let visit = filing(Desk::new(), &[]);
    let mut review = visit.get("review");
    let questions = list(&review["items"]).iter().filter(|it| it["group"] == "choices");
    let ids: Vec<String> = questions.take(2).map(|it| text(&it["id"]).into()).collect();
    let mut chosen = Vec::new();
    for id in &ids {
        let question = item(&review, id).clone();
        let mut options = list(&question["correct"]["field"]["choices"]).iter();
        let other = options.find(|option| option["title"] != question["shown"]).unwrap();
        review = visit.correct(&question, text(&other["name"]));
        chosen.push(other["title"].clone());
    }
    assert_eq!(ids.iter().map(|id| item(&review, id)["shown"].clone()).collect::<Vec<_>>(), chosen);
    assert_eq!(item(&review, &ids[1])["state"]["name"], "chosen");
}
