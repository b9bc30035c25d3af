//! Packs that build on other packs, on reference tables and on earlier runs.

use serde_json::{Value as Json, json};

use crate::desk::{Desk, check, sample, text};

const BASE: &str = "
name: base
version: '1'
roles: [clerk]
inputs: {amount: number}
params: {limit: 100, floor: 1}
data: {forms: forms}
steps:
  policy: {rules: policy.yaml, with: {amount: inputs.amount}}
  large: {when: inputs.amount > 10, rules: policy.yaml, with: {amount: inputs.amount * 2}}
outputs: {room: policy.room, forms: data.forms}
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("base/pack.yaml", BASE);
    desk.write("base/policy.yaml", "version: '1'\nformulas: {room: params.limit - amount}");
    desk.write("base/forms/a.yaml", "{rows: 2}");
    desk.write("base/forms/views/b.sql", "SELECT 1");
    desk
}

fn outputs(desk: &Desk, arguments: &[&str]) -> Json {
    desk.json(&[&["run"], arguments].concat())["outputs"].take()
}

#[test]
fn a_data_folder_is_a_record_of_its_files() {
    let forms = json!({"a": {"rows": "2"}, "views": {"b": "SELECT 1"}});
    assert_eq!(outputs(&desk(), &["base", "--set", "amount=1"])["forms"], forms);
}

#[test]
fn an_extension_overrides_parameters_and_files_and_keeps_the_rest() {
    let desk = desk();
    desk.write(
        "north/pack.yaml",
        "name: north\nextend: ../base\nparams: {limit: 50}\noutputs: {forms: null}",
    );
    assert_eq!(outputs(&desk, &["north", "--set", "amount=20"]), json!({"room": "30"}));

    desk.write("town/pack.yaml", "name: town\nextend: ../north");
    desk.write("town/policy.yaml", "version: '2'\nformulas: {room: params.limit - amount - params.floor}");
    let run = desk.json(&["run", "town", "--set", "amount=20"]);
    assert_eq!((&run["pack"], &run["outputs"]), (&json!("town"), &json!({"room": "29"})));

    std::fs::remove_dir_all(desk.path("base")).unwrap();
    assert_eq!(desk.call(&["replay", text(&run["run"])]).code, Some(0), "the run holds all three packs");
}

#[test]
fn a_shipped_pack_can_be_extended() {
    let desk = Desk::new();
    desk.write("strict/pack.yaml", "name: strict\nextend: credit\nparams: {min_current_ratio: 99}");
    let run = desk.json(&["run", "strict", &sample("en-annual-report.pdf")]);
    assert_eq!(check(&run, "current_ratio")["result"], "fail");
    assert_eq!(run["files"].as_array().unwrap().len(), 5);
}

#[test]
fn included_steps_keep_their_own_files_and_conditions() {
    let desk = desk();
    desk.write("wide/policy.yaml", "version: '1'\nformulas: {room: 0}");
    desk.write(
        "wide/pack.yaml",
        "
name: wide
version: '1'
roles: [clerk]
inputs: {price: number}
params: {limit: 1000}
include: {../base: {steps: [policy, large], when: inputs.price > 5}}
steps: {policy: {with: {amount: inputs.price}}}
outputs: {room: policy.room, large: large.room}
",
    );
    let rooms = |price, amount| outputs(&desk, &["wide", "--set", price, "--set", amount]);
    assert_eq!(rooms("price=6", "amount=20"), json!({"room": "994", "large": "960"}));
    assert_eq!(rooms("price=6", "amount=10"), json!({"room": "994", "large": null}));
    assert_eq!(rooms("price=5", "amount=20"), json!({"room": null, "large": null}));
    assert_eq!(outputs(&desk, &["wide", "--set", "price=1"])["room"], Json::Null, "its inputs are optional");
}

#[test]
fn a_fault_is_shown_in_the_manifest_that_holds_it() {
    let desk = desk();
    let fault = |manifest: &str| {
        desk.write("north/pack.yaml", manifest);
        let ended = desk.call(&["check", "north"]);
        assert_ne!(ended.code, Some(0));
        ended.stdout + &ended.stderr
    };
    assert!(fault("name: north\nextend: ../base\ninputs: {amount: text}").contains("pack.base.yaml:10"));
    assert!(fault("name: north\nextend: ../base\noutputs: {more: polcy.room}").contains("pack.yaml:3"));
    assert!(fault("extend: ../base").contains("needs a `name` of its own"));
    assert!(fault("name: north\nextend: ../north").contains("in a circle"));
    assert!(fault("name: north\ninclude: {../base: {steps: [lage]}}").contains("did you mean `large`?"));
}

#[test]
fn outputs_of_an_earlier_run_come_with_its_id() {
    let desk = desk();
    let earlier = desk.json(&["run", "base", "--set", "amount=30"]);
    let (id, setting) = (text(&earlier["run"]), format!("last={}", text(&earlier["run"])));
    let manifest = "
name: next
version: '1'
roles: [clerk]
inputs: {last: {type: {record: {room: number, status: text}}, from_run: base}}
steps: {ask: {gate: {kind: supply, role: clerk, reason: Another?, supplies: [last]}}}
outputs: {last: inputs.last}
";
    desk.write("next/pack.yaml", manifest);
    let run = desk.json(&["run", "next", "--set", &setting]);
    assert_eq!(run["outputs"]["last"], json!({"room": "70", "status": "completed"}));
    let why = |run: &Json| desk.call(&["why", text(&run["run"]), "last.room"]).stdout;
    assert!(why(&run).contains(&format!("copied from run {id}")), "{}", why(&run));

    let other = desk.json(&["run", "base", "--set", "amount=40"]);
    let run = desk.json(&["supply", text(&run["gates"][0]["id"]), &format!("last={}", text(&other["run"]))]);
    assert_eq!(run["outputs"]["last"]["room"], "60");
    assert!(why(&run).contains(&format!("copied from run {}", text(&other["run"]))));
    assert_eq!(desk.call(&["replay", text(&run["run"])]).code, Some(0));

    desk.write("next/pack.yaml", manifest.replace("from_run: base", "from_run: credit"));
    let refused = desk.call(&["run", "next", "--set", &setting]);
    assert_eq!(refused.code, Some(2));
    assert!(refused.stderr.contains("is one of `base`"), "{}", refused.stderr);
}

#[test]
fn reference_tables_fill_the_inputs_that_they_are_named_after() {
    let desk = Desk::new();
    desk.write(
        "tables/pack.yaml",
        "
name: tables
version: '1'
roles: [clerk]
inputs: {prime_rates: file, budgets: {type: file, optional: true}}
steps: {look: {gate: {kind: confirm, role: clerk, reason: Look}}}
outputs: {rates: inputs.prime_rates, budgets: inputs.budgets}
",
    );
    for name in ["data/Prime Rates.CSV", "data/budgets.csv", "data/notes.txt", "own.csv"] {
        desk.write(name, name);
    }
    let given = outputs(&desk, &["tables", "--data", "data", "--set", "budgets=own.csv"]).to_string();
    assert!(given.contains("Prime Rates.CSV") && given.contains("own.csv"), "{given}");

    desk.write("data/budgets.xlsx", "a second table of that name");
    let refused = desk.call(&["run", "tables", "--data", "data"]);
    assert!(refused.stderr.contains("`budgets` takes one value"), "{}", refused.stderr);
}
