//! Steps and agents that search a slice of knowledge, and cite what they find.

use countersign::Decision;
use countersign::knowledge::Labels;
use countersign::model::Message;
use serde_json::{Value as Json, json};

use crate::fixture::Fixture;

const SLICE: &str =
    "knowledge: {cases: {base: cases, classes: [confidential], tags: [legal]}}\ninputs: {query: text}\n";

/// All of them speak of a cap, so only the slice and the dates can keep one out.
fn cases(first: &str) -> Vec<Json> {
    vec![
        json!({"id": "won", "title": "Case 7", "text": first, "tags": ["legal"], "standing": "accepted"}),
        json!({"id": "lost", "text": "No cap at all for 36 months", "tags": ["legal"], "standing": "rejected"}),
        json!({"id": "budget", "text": "The cap on spending", "tags": ["finance"]}),
        json!({"id": "private", "text": "The cap on a salary", "tags": ["legal"], "class": "personal"}),
        json!({"id": "old", "text": "The former cap", "tags": ["legal"], "until": "2020-12-31"}),
        json!({"id": "new", "text": "The coming cap", "tags": ["legal"], "from": "2999-01-01"}),
    ]
}

async fn fill(fixture: &Fixture, first: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.jsonl");
    std::fs::write(&path, cases(first).iter().map(|case| format!("{case}\n")).collect::<String>()).unwrap();
    fixture.home.add_knowledge("cases", &[path], &Labels::default(), &|_, _| ()).await.unwrap();
}

async fn with_cases(body: &str) -> Fixture {
    let fixture = Fixture::new(&format!("{SLICE}{body}"));
    fill(&fixture, "A cap of 12 months of fees").await;
    fixture
}

async fn adviser(answer: &str) -> Fixture {
    with_cases(&format!(
        "
steps:
  shown: {{tool: cases.get, with: {{ids: [\"'won'\", \"'lost'\"]}}}}
  advice:
    agent: {{prompt: prompt.md, tools: [cases.search, cases.get], answer: {{it: {answer}}}}}
    with: {{cases: shown.passages}}
outputs: {{it: advice.it}}"
    ))
    .await
}

fn sorted(ids: &Json) -> Vec<&str> {
    let mut ids: Vec<_> = ids.as_array().unwrap().iter().map(|id| id.as_str().unwrap()).collect();
    ids.sort_unstable();
    ids
}

#[tokio::test]
async fn a_step_finds_only_what_is_in_its_slice_and_in_force() {
    let fixture = with_cases(
        "
steps:
  now: {tool: cases.search, with: {query: inputs.query, top: 50}}
  past: {tool: cases.search, with: {query: inputs.query, as_of: DATE '2020-12-31'}}
  doubt: {tool: cases.search, with: {query: inputs.query, as_of: \"ADD_DAYS(today, 1 / 0)\"}}
  named: {tool: cases.get, with: {ids: [\"'won'\", \"'budget'\", \"'private'\", \"'old'\", \"'new'\"]}}
outputs: {now: now.passages.id, past: past.passages.id, doubt: doubt, missing: named.missing, by: now.methods}",
    )
    .await;
    let outputs = &fixture.json(&fixture.run(&["query=cap"]).await)["outputs"];
    assert_eq!(sorted(&outputs["now"]), ["lost", "won"]);
    assert_eq!(sorted(&outputs["past"]), ["lost", "old", "won"]);
    assert_eq!(outputs["doubt"], Json::Null, "an unknown date is not today");
    assert_eq!(sorted(&outputs["missing"]), ["budget", "new", "old", "private"]);
    assert!(!sorted(&outputs["by"]).contains(&"vector"), "there is no embedding model");
}

#[tokio::test]
async fn no_call_of_an_agent_reaches_past_its_slice_or_the_date_of_its_run() {
    let fixture = adviser("boolean").await;
    let calls = json!([
        ["cases_search", {"query": "cap budget private old new finance personal"}],
        ["cases_get", {"ids": ["budget", "private", "old", "new"]}],
        ["cases_search", {"query": "cap", "as_of": "2020-01-01"}],
    ]);
    fixture.run_with_model(&["query=cap"], &[calls, json!({"it": true})]).await;
    let request = fixture.requests().pop().unwrap();
    let Some(Message::Results(results)) = request.messages.last() else { panic!("no results") };
    assert!(results[0].content.contains("(won; accepted precedent; Case 7) A cap of 12 months of fees"));
    assert!(results[2].is_error, "a model cannot choose the date");
    let all = json!(request).to_string();
    assert!(["spending", "salary", "former", "coming"].iter().all(|word| !all.contains(word)), "{all}");
}

#[tokio::test]
async fn a_cited_passage_is_the_retrieved_one_and_why_names_it() {
    let fixture = adviser("cited").await;
    let case = fixture.run_with_model(&["query=cap"], &[json!({"it": "P1"})]).await;
    let cited = &fixture.json(&case)["outputs"]["it"];
    assert_eq!((&cited["id"], &cited["text"]), (&json!("won"), &json!("A cap of 12 months of fees")));
    let why = json!(fixture.home.why(case.id, "it.text").unwrap()).to_string();
    assert!(why.contains("cases.get") && why.contains("cases.jsonl, line 1"), "{why}");
}

#[tokio::test]
async fn a_rejected_or_unretrieved_passage_supports_nothing() {
    let quote = |source, quote| json!({"source": source, "quote": quote});
    let tries = [
        ("cited", json!("P2"), Some("rejected precedent")),
        ("cited", json!("P3"), Some("no passage P3 was retrieved")),
        ("cited", json!("budget"), Some("a passage that you were shown")),
        ("prose", json!("As in {P2}."), Some("rejected precedent")),
        ("prose", json!("As in {P1}."), None),
        ("{quoted: number}", quote("P2", "36"), Some("rejected precedent")),
        ("{quoted: number}", quote("P1", "12"), None),
    ];
    for (shape, answer, refusal) in tries {
        let fixture = adviser(shape).await;
        let case = fixture.run_with_model(&["query=cap"], &[json!({"it": answer})]).await;
        assert_eq!(fixture.json(&case)["outputs"]["it"].is_null(), refusal.is_some(), "{answer}");
        let told = json!(fixture.requests().last().unwrap().messages).to_string();
        assert!(told.contains(refusal.unwrap_or_default()), "{told}");
    }
}

#[tokio::test]
async fn a_run_keeps_the_passages_that_it_started_with_after_an_update() {
    let fixture = with_cases(
        "
steps:
  before: {tool: cases.search, with: {query: inputs.query}}
  pause: {gate: {kind: confirm, role: officer, reason: Go on?}, after: [before]}
  later: {tool: cases.search, with: {query: inputs.query}, after: [pause]}
outputs: {before: before.passages.text, later: later.passages.text, versions: later.passages.version}",
    )
    .await;
    let finish = async |case| fixture.decide(fixture.gates(&case)[0], Decision::Approve).await.unwrap();
    let waiting = fixture.run(&["query=fees"]).await;
    fill(&fixture, "A cap of 6 months of fees").await;

    let old = json!(["A cap of 12 months of fees"]);
    let replayed = fixture.json(&finish(waiting).await);
    assert_eq!(replayed["outputs"], json!({"before": old, "later": old, "versions": ["1"]}));
    let fresh = fixture.json(&finish(fixture.run(&["query=fees"]).await).await);
    assert_eq!(fresh["outputs"]["later"], json!(["A cap of 6 months of fees"]));
    assert_eq!(fresh["outputs"]["versions"], json!(["2"]));
}

#[tokio::test]
async fn a_missing_base_refuses_the_run_unless_it_is_optional() {
    let steps = "steps: {found: {tool: cases.search, with: {query: inputs.query}}}\noutputs: {found: found}";
    let needed = Fixture::new(&format!("{SLICE}{steps}"));
    let refusal = needed.home.submit(needed.request(&["query=cap"])).await.unwrap_err();
    assert!(refusal.is_usage() && refusal.to_string().contains("knowledge add cases"), "{refusal}");

    let optional = Fixture::new(&format!("{}{steps}", SLICE.replace("tags", "optional: true, tags")));
    let run = optional.json(&optional.run(&["query=cap"]).await);
    assert_eq!(run["outputs"]["found"], json!({"passages": [], "methods": []}));
}

#[tokio::test]
async fn a_model_that_may_not_have_a_class_is_given_no_slice_that_holds_it() {
    let body = "
steps: {advice: {agent: {prompt: prompt.md, tools: [cases.search], answer: {it: boolean}}}}
outputs: {it: advice.it}";
    let fixture = Fixture::new(&format!("{}{body}", SLICE.replace("confidential", "personal")));
    fill(&fixture, "A cap").await;
    let case = fixture.run_with_model(&["query=cap"], &[json!({"it": true})]).await;
    assert!(fixture.event_kinds(&case).contains(&"halted") && fixture.requests().is_empty());
}

#[tokio::test]
async fn a_pack_can_bring_its_own_passages() {
    let fixture = Fixture::new(
        "
knowledge: {terms: {file: terms.jsonl}}
steps: {found: {tool: terms.search, with: {query: \"'leases'\"}}}
outputs: {found: found.passages.text}",
    );
    let case = fixture.run(&[]).await;
    assert_eq!(fixture.json(&case)["outputs"]["found"], json!(["A lease lasts at most 20 years."]));
}
