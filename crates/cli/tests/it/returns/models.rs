//! A model may read a request and draft an explanation. It never gives a figure.

use serde_json::{Value as Json, json};

use super::{DECEMBER, arguments, cell, gate, page, says};
use crate::desk::{Desk, check, text};
use crate::stand_in::StandIn;

fn drafted(explanation: &'static str) -> (Json, StandIn) {
    let model = StandIn::answering(
        move |_| json!({"drafts": [{"check": {"source": "anomalies.1.check", "quote": ""}, "explanation": explanation}]}),
    );
    let desk = Desk::with_model(&model).with_bank();
    desk.write("filed.csv", "cell,value\nL:1.1.A,25\n");
    let mut arguments = arguments(DECEMBER, &["prior_file=filed.csv"]);
    arguments.extend(["--model", "anthropic"].map(String::from));
    let mut run = desk.json(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    run["page"] = page(&run, "variance").into();
    (run, model)
}

#[test]
fn a_drafted_explanation_names_computed_figures_and_clears_nothing() {
    let (run, model) = drafted("Farming loans rose to {anomalies.1.now}, by {anomalies.1.share:percent}.");
    says(text(&run["page"]), &["Drafted by a model", "Farming loans rose to 100", "300"]);
    assert_eq!(check(&run, "explain:L:1.1.A")["result"], "fail");
    assert!(!model.questions()[0].brief().contains("loans.csv"));
}

#[test]
fn a_drafted_explanation_with_a_figure_that_was_never_computed_is_rejected() {
    let (run, _) = drafted("Farming loans rose by 312% after a harvest loan of 88 万元.");
    assert_eq!(
        (&run["outputs"]["drafts"], text(&check(&run, "drafting")["result"])),
        (&Json::Null, "not_checked")
    );
    assert!(!text(&run["page"]).contains("312%"));
}

fn asked(desk: &Desk, model: &str) -> Json {
    super::call_report::download(desk);
    let request = "request=Check the balance sheet of the Call Report for June 30, 2024";
    desk.json(&["run", "regulatory", "in", "--set", request, "--set", "entity=11", "--model", model])
}

fn planning(quote: &'static str) -> StandIn {
    StandIn::answering(
        move |_| json!({"return": "us-call-report", "forms": ["RC"], "dates": [{"source": "request", "quote": quote}]}),
    )
}

#[test]
fn a_model_turns_a_request_into_a_return_forms_and_a_quoted_date() {
    let run = asked(&Desk::with_model(&planning("June 30, 2024")), "anthropic");
    assert_eq!((text(&run["outputs"]["period"]), cell(&run, "RC:RCON2170")), ("2024-06-30", "900"));
    assert!(run["outputs"]["cells"].get("RI:RIAD4340").is_none());
}

#[test]
fn a_date_that_the_request_does_not_hold_is_not_taken_from_a_model() {
    let run = asked(&Desk::with_model(&planning("March 31, 2024")), "anthropic");
    says(text(&gate(&run, "supply")["reason"]), &["period=DATE"]);
}

#[test]
fn with_no_model_a_person_is_asked_for_the_return_and_period() {
    let desk = Desk::new();
    let run = asked(&desk, "none");
    let run = desk.json(&[
        "supply",
        text(&gate(&run, "supply")["id"]),
        "return=us-call-report",
        "period=2024-06-30",
    ]);
    assert_eq!(cell(&run, "RC:RCON2170"), "900");
}
