//! What a model did, and how its words are marked.

use serde_json::{Value as Json, json};

use super::{Visit, item, list, with};
use crate::desk::{Desk, sample, text};
use crate::stand_in::{Question, StandIn};

const ADVISE: &str = "
name: advise
version: '1'
roles: [lawyer]
inputs: {clause: text}
knowledge: {law: {file: law.jsonl}}
steps:
  opinion:
    agent:
      prompt: prompt.md
      tools: [law.search]
      answer: {risk: {one_of: [low, high]}, why: prose}
    with: {clause: inputs.clause}
outputs: {opinion: opinion, is_risky: opinion.risk = 'high'}
";

/// It searches, writes a figure of its own, and then does without.
fn counsel(question: &Question) -> Json {
    match list(&question.body()["messages"]).len() {
        1 => {
            json!([{"type": "tool_use", "id": "call_1", "name": "law_search", "input": {"query": "deposit"}}])
        }
        3 => json!({"risk": "high", "why": "It is above 20%."}),
        _ => json!({"risk": "high", "why": "The deposit is <b>too large</b>."}),
    }
}

#[test]
fn a_conversation_has_its_calls_passages_repairs_and_cost() {
    let model = StandIn::answering(counsel);
    let desk = Desk::with_model(&model);
    desk.write("advise/pack.yaml", ADVISE);
    desk.write("advise/prompt.md", "Judge the clause.");
    let passage = json!({"id": "rule-1", "text": "A deposit has a limit."});
    desk.write("advise/law.jsonl", passage.to_string());
    let visit =
        Visit::of(desk, "lawyer", &["advise", "--set", "clause=A large deposit", "--model", "anthropic"]);

    let talk = visit.get("agents/1");
    let kinds: Vec<_> = list(&talk["entries"]).iter().map(|entry| text(&entry["kind"])).collect();
    let expected = "opened instructions message reply call result reply repair message reply accepted";
    assert_eq!(kinds.join(" "), expected);
    for entry in list(&talk["entries"]) {
        assert_eq!(entry["by_model"], entry["kind"] == "reply" || entry["kind"] == "call", "{entry}");
    }
    let found = &with(&talk["entries"], "kind", "result")["passages"][0];
    assert_eq!([&found["text"], &found["source"]], ["A deposit has a limit.", "law.jsonl, line 1"]);
    let (agent, run) = (&talk["agent"], visit.ann.get(&format!("runs/{}", visit.run)).ok());
    assert_eq!([&agent["turns"], &agent["calls"], &agent["repairs"]], [3, 1, 1]);
    assert!(agent["usd"].is_string() && agent["usd"] == run["cost"]["usd"], "{agent} {}", run["cost"]);
    assert_eq!(visit.get("graph")["steps"][0]["instances"][0]["agent"], 1);

    let review = visit.get("review");
    let why = item(&review, "outputs.opinion/opinion.why");
    assert_eq!([&why["shown"], &why["model"]], ["The deposit is <b>too large</b>.", "wrote"]);
    assert_eq!(item(&review, "outputs/is_risky")["model"], "influenced");
    assert_eq!(item(&review, "inputs/inputs.clause")["model"], Json::Null);
    for absent in ["agents/0", "agents/2"] {
        visit.ask(absent, &[]).refused(404, "not_found");
    }
}

#[test]
fn a_commentary_is_marked_as_a_models_and_the_figures_beside_it_are_not() {
    let answer = json!({"summary": "Sales were {figures.revenue}.", "strengths": ["Liquid"], "concerns": []});
    let model = StandIn::answering(move |_| answer.clone());
    let arguments = ["credit", &sample("en-annual-report.pdf"), "--model", "anthropic"];
    let visit = Visit::of(Desk::with_model(&model), "analyst", &arguments);
    let review = visit.get("review");
    let (summary, revenue) =
        (item(&review, "commentary/commentary.summary"), item(&review, "figures/figures.revenue"));
    assert_eq!([&summary["model"], &item(&review, "commentary/commentary.strengths")["model"]], ["wrote"; 2]);
    assert_eq!((&revenue["model"], &summary["sources"]), (&Json::Null, &revenue["sources"]));
}
