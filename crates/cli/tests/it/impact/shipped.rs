//! The other shipped packs, on their samples.

use serde_json::{Value as Json, json};

use super::{assert_unchanged, changes, copy_pack, edit, id, impact, listed};
use crate::desk::Desk;

fn sample(pack: &str, name: &str) -> String {
    format!("{}/../../packs/{pack}/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_lower_limit_moves_the_purchases_that_running_them_again_moves() {
    let batch = |desk: &Desk, more: &[&str]| {
        let (table, data) = (sample("procurement", "requests.csv"), sample("procurement", "data"));
        desk.lines(&[&["batch", "procurement", &table, "--data", &data], more].concat())
    };
    let desk = Desk::new();
    let before = batch(&desk, &[]);
    assert_unchanged(&impact(&desk, &["procurement"]), before.len() as u64);

    let change = ["--param", "legal_limit=1000"];
    let (answer, after) =
        (impact(&desk, &[&["procurement"], &change[..]].concat()), batch(&Desk::new(), &change));
    let lane = |run: &Json| run["outputs"]["lane"].clone();
    let moved: Vec<&str> =
        before.iter().zip(&after).filter(|(was, is)| lane(was) != lane(is)).map(|(was, _)| id(was)).collect();
    let told =
        before.iter().filter(|run| changes(&answer, run).iter().any(|it| it.starts_with("output lane:")));
    assert!(!moved.is_empty());
    assert_eq!(told.map(id).collect::<Vec<_>>(), moved, "{answer:#}");
}

#[test]
fn a_contract_is_reviewed_again_from_its_stored_file() {
    let desk = Desk::new();
    let run =
        desk.json(&["run", "contract", &sample("contract", "en-services.docx"), "--set", "side=customer"]);
    assert_unchanged(&impact(&desk, &["contract"]), 1);

    copy_pack(&desk, "contract");
    edit(&desk, "pack.yaml", "side: inputs.side", "side: \"'supplier'\"");
    let answer = impact(&desk, &["./candidate"]);
    assert_eq!(listed(&answer, "flipped"), [id(&run)]);
    assert!(changes(&answer, &run).iter().any(|it| it.starts_with("output findings[")), "{answer:#}");
}

#[test]
fn a_changed_definition_lists_the_cells_that_it_moves() {
    let desk = Desk::new();
    let run = desk.json(&[
        "run",
        "regulatory",
        &sample("regulatory", "cn-1104"),
        "--set",
        "return=cn-1104",
        "--set",
        "period=2024-12-31",
    ]);
    copy_pack(&desk, "regulatory");
    edit(&desk, "returns/cn-1104/catalogue.yaml", "\n", "\n# A comment moves no cell.\n");
    let changed = changes(&impact(&desk, &["./candidate"]), &run);
    let is_to_be_confirmed = |change: &String| change.starts_with("gate confirm.texts[");
    assert!(matches!(&changed[..], [change] if is_to_be_confirmed(change)), "{changed:?}");

    edit(
        &desk,
        "returns/cn-1104/catalogue.yaml",
        "l.days_overdue > 90 OR l.is_business",
        "l.days_overdue > 9 OR l.is_business",
    );
    let answer = desk.json(&["impact", "./candidate"]);
    let cells = answer["flipped"][0]["changes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["path"].as_str().unwrap().starts_with("cells."));
    let cells: Vec<&Json> = cells.collect();
    let again = Desk::new().json(&[
        "run",
        desk.path("candidate").to_str().unwrap(),
        &sample("regulatory", "cn-1104"),
        "--set",
        "return=cn-1104",
        "--set",
        "period=2024-12-31",
    ]);
    let (before, after) = (run["outputs"]["cells"].as_object().unwrap(), &again["outputs"]["cells"]);
    let moved = before
        .iter()
        .filter(|(key, value)| after[key] != **value)
        .map(|(key, value)| json!([format!("cells.{key}"), value, after[key]]));
    assert!(!cells.is_empty() && cells.iter().all(|it| it["rule"].is_string()), "{answer:#}");
    assert_eq!(
        cells.iter().map(|it| json!([it["path"], it["from"], it["to"]])).collect::<Vec<_>>(),
        moved.collect::<Vec<_>>()
    );
}
