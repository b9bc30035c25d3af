use std::fs;

use countersign::{Setup, Value, shipped_packs};
use serde_json::json;

use super::{edit, read, started};
use crate::desk::{Desk, memo, text};

#[test]
fn a_new_pack_is_clean_and_the_commands_that_it_prints_work() {
    let desk = Desk::new();
    let said = desk.call(&["new", "our packs/报销"]).stdout;
    let checked = desk.json(&["check", "our packs/报销"]);
    assert_eq!([&checked["faults"], &checked["warnings"]], [&json!([]); 2]);

    let next = said.split_once("Next:\n").unwrap().1.lines().map(|line| shlex::split(line).unwrap());
    let results: Vec<_> =
        next.map(|words| desk.json(&words[1..].iter().map(String::as_str).collect::<Vec<_>>())).collect();
    let [tested, run] = &results[..] else { panic!("{said}") };
    assert_eq!(tested["passed"], true);
    assert_eq!([&run["pack"], &run["status"], &run["outputs"]["lane"]], ["报销", "waiting", "fast"]);
    assert!(memo(run, ".html").contains("<td>lane</td><td>fast</td>"));
}

#[test]
fn the_first_report_shows_whatever_outputs_are_added() {
    let desk = started();
    let more = "outputs:\n  all: policy\n  some: [1, NULL]\n  prose: {text: inputs.requester, parts: [1]}\n";
    edit(&desk, "first/pack.yaml", "outputs:\n", more);
    let page = memo(&desk.json(&["run", "first", "--set", "requester=<b>", "--set", "amount=3"]), ".html");
    for (path, value) in [("all.tally.pass", "1"), ("some.1", "1"), ("some.2", "—"), ("prose", "&lt;b&gt;")]
    {
        assert!(page.contains(&format!("<td>{path}</td><td>{value}</td>")), "{path}: {page}");
    }
}

#[test]
fn the_first_case_notices_a_change_of_the_rule() {
    let desk = started();
    edit(&desk, "first/rules/policy.yaml", "amount <= params.limit", "amount < params.limit");
    assert_eq!(desk.call(&["test", "first"]).code, Some(1));
}

#[test]
fn nothing_that_is_there_is_overwritten() {
    let desk = started();
    desk.write("first/pack.yaml", "mine");
    desk.write("notes", "mine");
    for words in [&["new", "first"][..], &["new", "first", "--from", "screening"], &["new", "notes"]] {
        let ended = desk.call(words);
        assert!(ended.code == Some(2) && ended.stderr.contains("is there already"), "{}", ended.stderr);
    }
    assert_eq!([read(&desk, "first/pack.yaml"), read(&desk, "notes")], ["mine"; 2]);
}

#[test]
fn a_refusal_leaves_no_folder() {
    let desk = started();
    let refusals = [
        (&["new", "my pack"][..], "a pack cannot be called `my pack`"),
        (&["new", "credit"], "add `--from credit`"),
        (&["new", "second", "--from", "credti"], "there is no pack `credti`"),
        (&["new", "first/inner", "--from", "first"], "would be part of it"),
    ];
    for (words, cause) in refusals {
        let ended = desk.call(words);
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{}", ended.stderr);
        assert!(!desk.path(words[1]).exists(), "{words:?}");
    }
}

#[test]
fn a_name_that_yaml_would_read_otherwise_stays_a_name() {
    let desk = Desk::new();
    for name in ["null", "007", "2026-01-31"] {
        desk.json(&["new", name]);
        assert_eq!(desk.json(&["test", name])["pack"], name);
    }
}

#[test]
fn a_pack_from_a_shipped_one_adds_no_warning_and_lists_its_parameters_rightly() {
    let (desk, setup) = (Desk::new(), Setup::default());
    for shipped in shipped_packs() {
        assert_eq!(desk.json(&["new", shipped, "--from", shipped])["pack"], format!("./{shipped}"));
        let manifest = format!("{shipped}/pack.yaml");
        let base = setup.check(shipped).unwrap();
        let params = base.pack.unwrap().params.clone();
        assert_eq!(read(&desk, &manifest).matches("\n  # ").count(), params.len());

        desk.write(&manifest, read(&desk, &manifest).replace("\n  # ", "\n  "));
        let checked = setup.check(desk.path(shipped).to_str().unwrap()).unwrap();
        assert!(
            checked.faults.is_empty() && checked.warnings.len() == base.warnings.len(),
            "{:?}",
            (checked.faults, checked.warnings)
        );
        assert_eq!(Value::from(checked.pack.unwrap().params.clone()), Value::from(params), "{shipped}");
    }
}

#[test]
fn a_pack_from_a_shipped_one_passes_the_cases_that_it_inherits() {
    let desk = Desk::new();
    for (name, from) in [("north", "procurement"), ("screening", "screening")] {
        let made = desk.json(&["new", name, "--from", from]);
        let (tested, shipped) = (desk.json(&["test", text(&made["pack"])]), desk.json(&["test", from]));
        assert_eq!((&tested["passed"], &tested["score"]), (&json!(true), &shipped["score"]));
    }
}

#[test]
fn a_pack_from_a_folder_follows_it_and_can_move_with_it() {
    let desk = Desk::new();
    desk.json(&["new", "old/group"]);
    desk.json(&["new", "old/regions/north", "--from", "old/group"]);
    fs::rename(desk.path("old"), desk.path("new")).unwrap();
    assert_eq!(desk.json(&["test", "new/regions/north"])["passed"], true);

    let lane = || {
        let run = desk.json(&["run", "new/regions/north", "--set", "requester=A", "--set", "amount=600"]);
        run["outputs"]["lane"].clone()
    };
    edit(&desk, "new/group/pack.yaml", "limit: 500", "limit: 700");
    assert_eq!(lane(), "fast");
    edit(&desk, "new/regions/north/pack.yaml", "# limit: 500", "limit: 550");
    assert_eq!(lane(), "full");
}

#[test]
fn newer_schemas_change_no_digest() {
    let desk = started();
    assert_eq!(read(&desk, "first/.schemas/rules.json"), desk.call(&["schema", "rules"]).stdout);
    let before = desk.json(&["check", "first"])["digest"].clone();
    desk.write("first/.schemas/rules.json", "{}");
    assert_eq!(desk.json(&["check", "first"])["digest"], before);
}
