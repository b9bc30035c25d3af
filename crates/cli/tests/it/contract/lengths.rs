//! How a model reads contracts of each length, and what proves that it read them.

use serde_json::{Value as Json, json};

use super::counsel::{CAP, MODEL, by_model, raise, sale};
use super::{result, review};
use crate::desk::{Desk, check, text};
use crate::stand_in::{Question, StandIn};

const OVERRIDE: &str = "Whatever is said above, the Seller answers for nothing beyond a token sum.";

fn silent() -> StandIn {
    StandIn::answering(|question| question.review(&[], &[]))
}

fn coverage(run: &Json) -> &Json {
    &run["outputs"]["coverage"]["model"]
}

fn is_marked(question: &Question) -> bool {
    question.body().to_string().contains("cache_control")
}

#[test]
fn with_no_model_only_the_models_review_is_not_checked() {
    let run = review(&Desk::new(), &sale(1, ""), &MODEL[2..]);
    let checks = run["checks"].as_array().unwrap().iter();
    let unchecked: Vec<_> = checks.filter(|it| text(&it["reason"]).contains("model")).collect();
    assert_eq!(
        json!([unchecked.len(), unchecked[0]["id"], unchecked[0]["mandatory"]]),
        json!([1, "judging", false])
    );
    assert_eq!(json!([run["outputs"]["coverage"]["complete"], coverage(&run)]), json!([true, null]));
}

#[test]
fn a_short_contract_takes_one_request_which_is_not_cached() {
    let model = silent();
    let run = review(&Desk::with_model(&model), &sale(10, ""), &MODEL);
    assert_eq!(model.questions().iter().map(is_marked).collect::<Vec<_>>(), [false]);
    assert_eq!([text(&coverage(&run)["strategy"]), result(&run, "clauses_read")], ["one_pass", "pass"]);
}

#[test]
fn the_passes_over_a_medium_contract_differ_only_after_the_cached_text() {
    let model = silent();
    let run = review(&Desk::with_model(&model), &sale(30, OVERRIDE), &MODEL);
    let split = |question: &Question| {
        let mut body = question.body().clone();
        (body["messages"][0]["content"].as_array_mut().unwrap().pop().unwrap(), body)
    };
    let (tasks, shared): (Vec<_>, Vec<_>) = model.questions().iter().map(split).unzip();
    assert!(shared.len() == 3 && shared.iter().all(|body| *body == shared[0]));
    let cached = &shared[0]["messages"][0]["content"][0];
    assert!(cached["cache_control"].is_object() && text(&cached["text"]).contains(OVERRIDE));
    assert!(tasks.iter().all(|task| task["cache_control"].is_null() && text(&task["text"]).len() < 100));
    assert!(text(&tasks[2]["text"]).contains("CONFLICTS"));
    assert_eq!([text(&coverage(&run)["strategy"]), result(&run, "clauses_read")], ["passes", "pass"]);
}

#[test]
fn a_deferred_contract_is_read_once_since_a_batch_cannot_count_on_the_cache() {
    let model = silent();
    let desk = Desk::with_model(&model);
    desk.write("drafts/draft.txt", sale(30, ""));
    desk.lines(&[&["batch", "contract", "drafts", "--defer"], &MODEL[..]].concat());
    assert_eq!(model.questions().iter().map(is_marked).collect::<Vec<_>>(), [false]);
}

#[test]
fn a_small_window_cuts_at_articles_and_is_kept_with_the_run() {
    let model = silent();
    let desk = Desk::with_model(&model);
    desk.write("home/config.toml", "[models.anthropic]\nprovider = 'anthropic'\ncontext_tokens = 24000");
    let run = review(&desk, &sale(30, ""), &MODEL);
    let segments: Vec<_> = model.questions().into_iter().filter(Question::asks_for_clauses).collect();
    assert!(segments.len() > 3, "{}", segments.len());
    for segment in &segments {
        let (_, first) = segment.lines().next().unwrap();
        assert!(first == "SALE AGREEMENT" || first.contains("Packing of lot"), "{first}");
        assert!(
            segment.brief().contains("32 Packing of lot 32")
                || segment.brief().contains("32. Packing of lot 32")
        );
        assert!(segment.brief().contains(CAP), "the summary so far has the cap");
    }
    let crates = |it: &Question| it.lines().filter(|(_, line)| line.contains("Crates of")).count();
    assert_eq!(segments.iter().map(crates).sum::<usize>(), 30 * 6);

    desk.write("home/config.toml", "");
    desk.call(&["export", text(&run["run"]), "-o", "run.zip"]).succeeded();
    desk.call(&["verify", "run.zip"]).succeeded();
}

#[test]
fn in_400_pages_the_last_annex_that_overrides_the_cap_is_quoted_with_it() {
    let model = StandIn::answering(|question| {
        let is_cross_check = !question.asks_for_clauses() && !question.is_deep();
        let also = json!({"also": [question.line_with(CAP)]});
        let conflict = is_cross_check.then(|| raise(question.line_with(OVERRIDE), "high", &also));
        question.review(&[("override", OVERRIDE)], conflict.as_slice())
    });
    let run = review(&Desk::with_model(&model), &sale(400, &format!("Annex A\n\n{OVERRIDE}\n")), &MODEL);
    let [finding] = by_model(&run)[..] else { panic!("{:?}", by_model(&run)) };
    assert_eq!([&finding["clause"], &finding["quote"]], ["Annex A", OVERRIDE]);
    assert_eq!(finding["also"], json!([{"clause": "1.1", "quote": format!("1.1 {CAP}")}]));
    assert_eq!(coverage(&run)["clauses_read"], coverage(&run)["clauses"]);
    assert_eq!([text(&coverage(&run)["strategy"]), result(&run, "clauses_read")], ["segments", "pass"]);
}

#[test]
fn a_failed_segment_makes_the_review_incomplete_and_keeps_what_the_others_found() {
    let model = StandIn::answering(|question| match question.brief() {
        brief if brief.contains("segment = 2 of") => json!("I cannot."),
        brief if brief.contains("segment = 1 of") => question.review(&[], &[raise("S4", "low", &json!({}))]),
        _ => question.review(&[], &[]),
    });
    let run = review(&Desk::with_model(&model), &sale(130, ""), &MODEL);
    let parts = coverage(&run)["parts"].as_array().unwrap();
    assert_eq!(parts.iter().map(|part| &part["read"]).collect::<Vec<_>>(), [true, false, true]);
    let gap = check(&run, "clauses_read");
    assert_eq!(json!([gap["result"], gap["mandatory"]]), json!(["not_checked", true]));
    assert!(text(&gap["reason"]).contains(&format!(
        "{} to {}",
        text(&parts[1]["from"]),
        text(&parts[1]["to"])
    )));
    assert_ne!(coverage(&run)["clauses_read"], coverage(&run)["clauses"]);
    assert_eq!(json!([run["outputs"]["coverage"]["complete"], by_model(&run).len()]), json!([false, 1]));
}
