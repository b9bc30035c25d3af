//! Mistakes that a newcomer makes, each of which must be shown at its place with a remedy.

use serde_json::{Value as Json, json};

use super::{edit, read, started};
use crate::desk::{Desk, text};

const MANIFEST: &str = "first/pack.yaml";
const RULES: &str = "first/rules/policy.yaml";

fn checked(desk: &Desk, pack: &str) -> (Option<i32>, Json) {
    let ended = desk.call(&["check", pack, "--json"]);
    (ended.code, serde_json::from_str(&ended.stdout).unwrap())
}

/// Each mistake is what is replaced, what is typed, words on the line at fault, and words of the help.
fn assert_explained(file: &str, mistakes: &[[&str; 4]]) {
    let desk = started();
    let sound = read(&desk, file);
    for [old, new, line, help] in mistakes {
        edit(&desk, file, old, new);
        let ((code, result), written) = (checked(&desk, "first"), read(&desk, file));
        let explains = |fault: &Json| {
            let at = written.lines().nth(fault["line"].as_u64().unwrap() as usize - 1).unwrap_or_default();
            file.ends_with(text(&fault["file"]))
                && at.contains(line)
                && fault["help"].as_str().is_some_and(|it| it.contains(help))
        };
        assert!(
            code == Some(1) && result["faults"].as_array().unwrap().iter().any(explains),
            "{new}: {result}"
        );
        desk.write(file, &sound);
    }
}

#[test]
fn a_path_that_starts_in_the_wrong_place_is_told_the_right_one() {
    let with = "{amount: inputs.amount}";
    assert_explained(
        MANIFEST,
        &[
            [with, "{amount: amount}", "with:", "did you mean `inputs.amount`?"],
            [with, "{amount: input.amount}", "with:", "did you mean `inputs`?"],
            ["policy.lane", "steps.policy.lane", "lane:", "write `policy.lane` here"],
            ["policy.lane", "lane", "lane:", "did you mean `policy.lane`?"],
            ["{inputs.requester} asks", "{requester} asks", "reason:", "did you mean `inputs.requester`?"],
        ],
    );
    assert_explained(
        RULES,
        &[
            ["amount > 0", "inputs.amount > 0", "require:", "write `amount` here"],
            ["amount > 0", "inputs.requester <> ''", "require:", "pass it under `with`"],
            ["params.limit", "limit", "when:", "did you mean `params.limit`?"],
        ],
    );
}

#[test]
fn the_habits_of_other_languages_are_recognised() {
    assert_explained(
        MANIFEST,
        &[
            ["policy.lane", "{policy.lane}", "lane:", "no curly brackets"],
            ["policy.lane", "{{ policy.lane }}", "lane:", "no curly brackets"],
            ["policy.lane", "${{ policy.lane }}", "lane:", "no `$` or curly brackets"],
            ["policy.lane", "policy.lane = \"fast\"", "lane:", "for a text, write 'fast'"],
            ["policy.lane", "policy.lane == 'fast'", "lane:", "a single `=`"],
            ["    rules:", "    if: true\n    rules:", "if:", "did you mean `when`?"],
            ["[manager]", "manager", "roles:", "square brackets: [manager]"],
            ["{amount: inputs.amount}", "[amount]", "with:", "`name: value`"],
            ["requester: text", "requester: [a, b]", "requester:", "{one_of: [a, b]}"],
            ["requester: text", "requester: string", "requester:", "number, date, text"],
        ],
    );
    assert_explained(
        RULES,
        &[
            ["\"'fast'\"", "fast", "then:", "write \"'fast'\""],
            ["amount > 0", "IF(amount > 0, true, false)", "require:", "CASE WHEN"],
            ["amount > 0", "amount > MAX(1, 2)", "require:", "GREATEST(a, b)"],
            ["amount > 0", "amount IN [1, 2]", "require:", "round brackets"],
            ["amount > 0", "today - 5 > today", "require:", "ADD_DAYS"],
            ["amount > 0", "today > '2026-01-31'", "require:", "DATE '"],
        ],
    );
}

#[test]
fn a_key_at_the_wrong_depth_is_told_where_it_belongs() {
    assert_explained(
        MANIFEST,
        &[
            ["      role: manager", "    role: manager\n    other:", "role:", "belongs under `gate`"],
            ["      kind: sign", "      kind: sign\n      when: true", "when:", "belongs beside `gate`"],
            ["  sign_off:", "sign_off:", "sign_off:", "belongs under `steps`"],
            ["      role: manager\n", "", "kind:", "one of the pack's `roles`"],
        ],
    );
    assert_explained(RULES, &[["table:\n  rows:", "table:\nrows:", "rows:", "belongs under `table`"]]);
}

#[test]
fn a_fault_in_a_rule_file_points_to_its_cause_in_the_manifest() {
    let causes =
        [("    with: {amount: inputs.amount}", "", "the step's `with`"), ("500", "1,500", "under `params`")];
    for (old, new, help) in causes {
        let desk = started();
        edit(&desk, MANIFEST, old, new);
        let (_, result) = checked(&desk, "first");
        assert!(text(&result["faults"][0]["help"]).contains(help), "{result}");
    }
}

#[test]
fn a_prompt_in_place_of_its_path_is_recognised() {
    let step = "steps:\n  ask: {agent: {prompt: Say if it is fair., answer: {fair: boolean}}}";
    assert_explained(MANIFEST, &[["steps:", step, "prompt:", "put the text in a file"]]);
}

#[test]
fn a_fault_in_a_case_is_found_without_running_it() {
    assert_explained(
        "first/cases/example.yaml",
        &[["{lane: fast}", "{lanes: fast}", "outputs:", "did you mean `lane`?"]],
    );
}

#[test]
fn a_report_that_names_no_output_is_a_warning_at_its_line() {
    let desk = started();
    desk.write(
        "first/reports/summary.html",
        "<p>outputs.none {{ outputs.lane }}</p>\n<p>{{ outputs.lan }}</p>",
    );
    let warning = json!({
        "file": "reports/summary.html", "line": 2, "column": 7,
        "message": "unknown output `lan`", "help": "did you mean `lane`?",
    });
    assert_eq!(desk.json(&["check", "first"])["warnings"], json!([warning]));
    let ended = desk.call(&["check", "first"]);
    assert!(ended.stdout == "first: no faults, 1 warning\n" && ended.stderr.contains("did you mean `lane`?"));
}

fn extending(body: &str) -> Desk {
    let desk = started();
    desk.write("second/pack.yaml", format!("name: second\nextend: ../first\n{body}"));
    desk
}

#[test]
fn a_misspelt_override_never_leaves_the_old_threshold_in_silence() {
    let desk = extending("params: {limt: 100}");
    let (code, result) = checked(&desk, "second");
    assert_eq!((code, &result["faults"][0]["help"]), (Some(1), &json!("did you mean `limit`?")));
    assert_eq!(desk.call(&["run", "second", "--set", "requester=A", "--set", "amount=1"]).code, Some(2));

    let unread = extending("params: {ceiling: 100}").json(&["check", "second"]);
    assert_eq!(unread["warnings"][0]["message"], "the parameter `ceiling` overrides nothing");
    let used = extending("params: {limit2: 100}\noutputs: {room: params.limit2}").json(&["check", "second"]);
    assert_eq!(used["warnings"], json!([]));
}

#[test]
fn a_file_that_just_misses_the_one_that_it_would_replace_is_a_warning() {
    for (path, is_stray) in [
        ("rules/policy.yml", true),
        ("policy.yaml", true),
        ("rules/policy.yaml", false),
        ("README.md", false),
    ] {
        let desk = extending("");
        desk.write(&format!("second/{path}"), read(&desk, RULES));
        let warnings = &desk.json(&["check", "second"])["warnings"];
        let expected = is_stray.then_some("to replace `rules/policy.yaml`, give it that path");
        assert_eq!(warnings[0]["help"].as_str(), expected, "{path}");
    }
}

#[test]
fn commenting_out_the_lines_of_an_override_does_not_remove_the_gate() {
    let desk = extending("steps:\n  sign_off:\n    # gate: {quorum: 2}\n");
    let run = desk.json(&["run", "second", "--set", "requester=A", "--set", "amount=1"]);
    assert_eq!([&run["status"], &run["gates"][0]["kind"]], ["waiting", "sign"]);
}
