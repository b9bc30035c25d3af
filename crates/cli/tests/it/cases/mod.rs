//! `test` and `case add`, on a small pack of expense claims. All people and figures are fictional.

mod adding;
mod live;
mod loopholes;
mod scoring;
mod shipped;
mod writing;

use std::fs;

use serde_json::Value as Json;

use crate::desk::{Desk, text};

const PACK: &str = r#"name: claims
version: "1"
roles: [manager]
inputs:
  amount: number
  purpose: {type: text, optional: true}
  budget: {type: number, optional: true}
  receipts: {type: {list: file}, optional: true}
  lines: {type: {list: {record: {what: text, cost: number}}}, optional: true}
params: {petty_cash: 50}
steps:
  ask_budget:
    when: inputs.amount > 1000 AND inputs.budget IS NULL
    gate: {kind: supply, role: manager, reason: Give the budget, supplies: [budget]}
  policy:
    rules: policy.yaml
    with: {amount: inputs.amount, budget: inputs.budget}
  review:
    when: inputs.purpose IS NOT NULL
    agent: {prompt: review.md, answer: {category: {one_of: [travel, meals]}, comment: prose}}
    with: {purpose: inputs.purpose}
  sign_off:
    gate: {kind: sign, role: manager, reason: Sign}
outputs:
  lane: policy.lane
  tax: policy.tax
  third: policy.third
  category: review.category
  comment: review.comment
  lines: inputs.lines
  purpose: inputs.purpose
  figure: {value: inputs.amount, state: "CASE WHEN inputs.amount < 500 THEN 'confirmed' ELSE 'needs_review' END"}
  left: inputs.budget - inputs.amount
"#;

const POLICY: &str = r#"version: "1"
formulas:
  tax: amount * 0.1
  third: amount / 3
  lane: CASE WHEN amount <= params.petty_cash THEN 'fast' ELSE 'full' END
rules:
  - id: within_budget
    title: Within the budget
    basis: The policy
    require: amount <= budget
    reason: The claim is held against the budget.
"#;

/// `more` goes at the end of `pack.yaml`.
fn claims(desk: Desk, more: &str) -> Desk {
    desk.write("claims/pack.yaml", format!("{PACK}{more}\n"));
    desk.write("claims/policy.yaml", POLICY);
    desk.write("claims/review.md", "Say what kind of claim it is.");
    desk
}

impl Desk {
    /// The date is on the first line, so `body` starts on the second.
    fn write_case(&self, name: &str, body: &str) {
        self.write(&format!("claims/cases/{name}.yaml"), format!("today: 2026-03-31\n{body}\n"));
    }

    fn text_of(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn replace_in(&self, name: &str, old: &str, new: &str) {
        let content = self.text_of(name);
        assert!(content.contains(old), "{name} does not hold `{old}`: {content}");
        self.write(name, content.replace(old, new));
    }

    /// The one result of `test`, whose exit code must agree with it.
    #[track_caller]
    fn tested(&self, arguments: &[&str]) -> Json {
        let ended = self.call(&[&["test", "--json"], arguments].concat());
        assert!(!ended.stdout.is_empty(), "{}", ended.stderr);
        let tested: Json = serde_json::from_str(&ended.stdout).unwrap();
        assert_eq!(ended.code, Some(if tested["passed"] == true { 0 } else { 1 }), "{tested}");
        tested
    }

    #[track_caller]
    fn assert_passes(&self, arguments: &[&str]) -> Json {
        let tested = self.tested(arguments);
        assert_eq!(tested["passed"], true, "{tested:#}");
        tested
    }
}

/// The measures whose thresholds do not hold.
fn unmet(tested: &Json) -> Vec<&str> {
    let thresholds = tested["thresholds"].as_array().into_iter().flatten();
    thresholds.filter(|it| it["holds"] == false).map(|it| text(&it["measure"])).collect()
}

/// The path and kind of each miss of the first case.
fn misses(tested: &Json) -> Vec<(&str, &str)> {
    assert!(tested["cases"][0]["causes"].as_array().is_some_and(Vec::is_empty), "{tested}");
    tested["cases"][0]["misses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (text(&it["path"]), text(&it["kind"])))
        .collect()
}

#[track_caller]
fn assert_unjudged(tested: &Json, verdict: &str, cause: &str) {
    let case = &tested["cases"][0];
    assert!(case["verdict"] == verdict && case["causes"].to_string().contains(cause), "{tested}");
    assert_eq!(unmet(tested), ["judged"]);
}
