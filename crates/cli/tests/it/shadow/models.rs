//! When a candidate may ask a model.

use serde_json::{Value as Json, json};

use super::{RAISED, Shop, verdicts};
use crate::desk::{Desk, text};
use crate::stand_in::StandIn;

const ALLOWED: &str = "[shadow]\nmodels = ['anthropic']\nday = {usd = 5}\n";

/// The new prompt takes repairs for services.
fn model() -> StandIn {
    StandIn::answering(|question| {
        let asked = question.body().to_string();
        json!({"kind": if asked.contains("closely") && asked.contains("Repairs") { "services" } else { "goods" }})
    })
}

impl Shop {
    fn with_new_prompt(model: &StandIn, edits: &[(&str, &str)]) -> Self {
        let shop = Self::at(Desk::with_model(model));
        shop.desk.write("orders/sort.md", "Look closely, and say what is being bought.");
        shop.propose(edits);
        shop
    }

    fn noted(&self, note: &str) -> Json {
        self.order_with("10", &["--set", &format!("note={note}"), "--model", "anthropic"])
    }
}

#[test]
fn a_request_that_the_live_run_made_is_answered_from_its_record() {
    let model = model();
    let shop = Shop::at(Desk::with_model(&model));
    shop.configure(ALLOWED);
    shop.propose(&[RAISED]);
    shop.noted("Bolts");
    assert_eq!((verdicts(&shop.beside_live(&[])), model.questions().len()), (vec!["clean"], 1));
}

#[test]
fn a_new_request_is_sent_only_to_a_listed_model_and_paid_for_once() {
    let model = model();
    let shop = Shop::with_new_prompt(&model, &[]);
    let [bolts, repairs] = ["Bolts", "Repairs"].map(|note| shop.noted(note));
    for config in ["", "[shadow]\nmodels = ['bedrock']\nday = {usd = 5}\n"] {
        shop.configure(config);
        let tally = shop.beside_live(&["--retry"]);
        assert_eq!((verdicts(&tally), &tally["streak"]), (vec!["incomplete"; 2], &json!(0)));
    }
    assert_eq!((&shop.round(&bolts)["lacks"][0]["need"], model.questions().len()), (&json!("model_call"), 2));

    shop.configure(ALLOWED);
    assert_eq!(verdicts(&shop.beside_live(&["--retry"])), ["clean", "differs"]);
    assert_eq!(shop.round(&repairs)["changes"][0]["to"], "services");
    let approved = shop.desk.approve("max", &bolts).done();
    let round = shop.round(&bolts);
    assert_eq!([&round["verdict"], &round["spent"]["tokens"]], ["clean", "1100"]);
    assert_eq!((model.questions().len(), &approved["cost"]["model_calls"]), (4, &json!(1)));
}

#[test]
fn a_cap_leaves_a_round_incomplete_and_never_holds_a_live_run_up() {
    let model = model();
    let shop = Shop::with_new_prompt(&model, &[]);
    let runs = ["Bolts", "Nuts"].map(|note| shop.noted(note));
    let config = |own, all| {
        format!("[shadow]\nmodels = ['anthropic']\nday = {{turns = {own}}}\n[limits.day]\nturns = {all}\n")
    };
    for (own, all) in [(9, 3), (1, 9)] {
        shop.configure(&config(own, all));
        assert_eq!(verdicts(&shop.beside_live(&["--retry"])), ["clean", "incomplete"]);
        assert!(text(&shop.round(&runs[1])["obstacle"]).contains("cap on turns"));
        assert_eq!(model.questions().len(), 3);
    }
    shop.configure(&config(9, 3));
    assert_eq!(shop.noted("Pins")["outputs"]["kind"], "goods");
}

#[test]
fn a_candidate_cannot_reach_a_model_by_calling_its_data_public() {
    let model = model();
    let shop = Shop::with_new_prompt(&model, &[("note: {type: text,", "note: {class: public, type: text,")]);
    let run = shop.noted("Bolts");
    shop.configure(&format!("{ALLOWED}[models.anthropic]\nprovider = 'anthropic'\nclasses = ['public']\n"));
    let round = shop.round(&run);
    assert!(round["verdict"] == "incomplete" && text(&round["obstacle"]).contains("data classes"), "{round}");
    assert_eq!(model.questions().len(), 1);
}

#[test]
fn models_cannot_be_allowed_without_a_cap() {
    let desk = Desk::new();
    desk.write("home/config.toml", "[shadow]\nmodels = ['anthropic']\n");
    desk.call(&["runs"]).refused("needs a cap");
}
