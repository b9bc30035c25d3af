//! New prompts and models, and falling back from them.

use std::fs;

use serde_json::{Value as Json, json};

use super::{NEW_PRICE, NEW_PROMPT, Shop, cause, fall_backs, has_new_prompt, risk};
use crate::desk::{Desk, check, memo, text};
use crate::staff::ADMIN;
use crate::stand_in::{Question, StandIn};
use crate::statements::Company;

const MODEL: [&str; 2] = ["--model", "anthropic"];
const OPUS: &str = "anthropic:claude-opus-5-6";

fn call(tool: &str) -> Json {
    json!([{"type": "tool_use", "id": "call_1", "name": tool, "input": {"part": {"source": "part", "quote": ""}}}])
}

fn is_first_turn(question: &Question) -> bool {
    question.body()["messages"].as_array().unwrap().len() == 1
}

fn prompts(shop: &Shop) -> Vec<bool> {
    shop.model.questions().iter().map(has_new_prompt).collect()
}

fn swap(shop: &Shop, model: &str) {
    shop.start(&["buy", "--percent", "100", "--model", model, "--instead-of", "anthropic"]);
}

fn configure(shop: &Shop, more: &str) {
    shop.desk
        .write("home/config.toml", fs::read_to_string(shop.desk.path("home/config.toml")).unwrap() + more);
}

#[test]
fn a_sound_canary_answers_in_place_of_the_pinned_prompt_and_the_run_says_so() {
    let shop = Shop::with(|asked| risk(if has_new_prompt(asked) { "high" } else { "low" }), |_| 200);
    shop.try_out(&[NEW_PROMPT]);
    let run = shop.run(&MODEL);
    assert_eq!((&run["outputs"]["risk"], prompts(&shop)), (&json!("high"), vec![true]));
    let changes = json!([{"kind": "prompt", "name": "review", "from": null, "to": null}]);
    assert_eq!(run["canary"], json!({"number": 1, "changes": changes, "fall_backs": []}));
    let said = |command: &[&str]| shop.desk.call(command).succeeded().stdout;
    assert!(said(&["show", text(&run["run"])]).contains("Canary 1 gave this run a new prompt for `review`."));
    assert!(said(&["why", text(&run["run"]), "risk"]).contains("canary: 1"));
    shop.assert_proved(&run);
    assert!(shop.run(&[]).get("canary").is_none(), "with no model, a prompt changes nothing");
    assert_eq!(shop.status()["canary"]["pinned"]["runs"], 0);
}

#[test]
fn a_failing_canary_falls_back_to_the_pinned_prompt_and_the_ledger_records_it() {
    let shop = Shop::with(|asked| risk(if has_new_prompt(asked) { "no such label" } else { "low" }), |_| 200);
    shop.try_out(&[NEW_PROMPT]);
    let run = shop.run(&MODEL);
    assert_eq!(
        prompts(&shop),
        [true, true, true, false],
        "an answer and two repairs, then the pinned prompt"
    );
    assert!(is_first_turn(&shop.model.questions()[3]), "the pinned prompt sees nothing that the canary said");
    assert_eq!(
        [&run["status"], &run["outputs"]["risk"], &check(&run, "review")["result"]],
        ["completed", "low", "pass"]
    );
    assert!(fall_backs(&run) == ["review"] && cause(&run).contains("repairs"), "{}", run["canary"]);
    assert_eq!(shop.log(&run).iter().filter(|kind| *kind == "fell_back").count(), 1);
    let why = shop.desk.call(&["why", text(&run["run"]), "risk"]).succeeded().stdout;
    assert!(why.contains("fell_back: Code refused") && !why.contains("canary: 1"), "{why}");
    shop.assert_proved(&run);

    let side = &shop.status()["canary"]["canary"];
    assert_eq!((&side["runs"], &side["fell_back"]), (&json!(1), &json!(1)));
    assert_eq!([&side["usd"], &run["cost"]["usd"]], ["0.012", "0.012"], "all four requests are paid for");
}

#[test]
fn a_step_falls_back_once_and_is_not_checked_if_the_pinned_version_fails_too() {
    let shop = Shop::with(|_| risk("no such label"), |_| 200);
    shop.try_out(&[NEW_PROMPT]);
    let run = shop.run(&MODEL);
    assert_eq!(prompts(&shop), [true, true, true, false, false, false]);
    assert_eq!((text(&check(&run, "review")["result"]), fall_backs(&run)), ("not_checked", vec!["review"]));
}

#[test]
fn a_canary_that_a_control_halts_falls_back_with_the_halt_on_record() {
    let shop = Shop::with(|asked| if has_new_prompt(asked) { call("pay") } else { risk("low") }, |_| 200);
    shop.try_out(&[NEW_PROMPT]);
    let run = shop.run(&MODEL);
    assert!(run["outputs"]["risk"] == "low" && cause(&run).contains("does not list"), "{run}");
    assert!(shop.log(&run).windows(3).any(|kinds| kinds == ["halted", "fell_back", "superseded"]));
}

#[test]
fn a_canary_model_takes_only_the_runs_that_asked_for_the_model_it_replaces() {
    let shop = Shop::open();
    swap(&shop, OPUS);
    let run = shop.run(&MODEL);
    assert_eq!(
        run["canary"]["changes"],
        json!([{"kind": "model", "name": "", "from": "anthropic", "to": OPUS}])
    );
    assert!(shop.run(&["--model", "anthropic:claude-haiku-5-5"]).get("canary").is_none());
    assert!(shop.run(&[]).get("canary").is_none());
    let asked: Vec<_> = shop.model.questions().iter().map(|it| it.body()["model"].clone()).collect();
    assert_eq!(asked, ["claude-opus-5-6", "claude-haiku-5-5"]);
    shop.assert_proved(&run);
}

#[test]
fn a_canary_model_that_is_down_lacks_its_key_or_may_not_have_the_data_falls_back() {
    let (shop, down) = (Shop::open(), tiny_http::Server::http("127.0.0.1:0").unwrap());
    let url = format!("http://{}", down.server_addr());
    std::thread::spawn(move || {
        down.incoming_requests()
            .for_each(|request| request.respond(tiny_http::Response::empty(503)).unwrap());
    });
    let profiles = [
        ("down", "", "503"),
        ("keyless", "key_variable = 'ABSENT_KEY'", "ABSENT_KEY is not set"),
        ("public", "classes = ['public']", "may not receive confidential"),
    ];
    for (name, setting, why) in profiles {
        configure(
            &shop,
            &format!("[models.{name}]\nprovider = 'anthropic'\nbase_url = '{url}'\n{setting}\n"),
        );
        swap(&shop, name);
        let run = shop.run(&MODEL);
        assert!(run["outputs"]["risk"] == "low" && cause(&run).contains(why), "{name}: {run}");
        shop.assert_proved(&run);
        shop.order("ben", &["end", "buy"]).done();
    }
    assert_eq!(shop.model.questions().len(), profiles.len());
}

#[test]
fn a_canary_model_too_dear_for_the_budget_gives_way_to_the_pinned_one() {
    let shop = Shop::open();
    swap(&shop, OPUS);
    let run = shop.run(&["--model", "anthropic", "--budget", "0.12"]);
    assert!(run["status"] == "completed" && cause(&run).contains("budget"), "{run}");
    assert_eq!(shop.model.questions().len(), 1);
}

#[test]
fn a_run_that_waits_keeps_its_canary_after_that_has_ended() {
    let shop = Shop::with(|asked| risk(if has_new_prompt(asked) { "high" } else { "low" }), |_| 200);
    shop.try_out(&[NEW_PROMPT]);
    shop.desk.write("parts.csv", "part\nbolt\n");
    let run = shop.desk.json(&["batch", "buy", "parts.csv", "--model", "anthropic", "--defer"]);
    assert_eq!(run["status"], "waiting");
    shop.order("cy", &["end", "buy"]).done();
    fs::remove_dir_all(shop.desk.path("next")).unwrap();
    shop.model.end_batches();
    let run = shop.desk.json(&["resume", text(&run["run"])]);
    assert_eq!((&run["outputs"]["risk"], &run["canary"]["number"]), (&json!("high"), &json!(1)));
    assert_eq!(shop.run(&MODEL)["outputs"]["risk"], "low");
    shop.assert_proved(&run);
}

#[test]
fn an_agent_whose_canary_tool_fails_starts_again_with_the_pinned_one() {
    let answer = |asked: &Question| if is_first_turn(asked) { call("price") } else { risk("low") };
    let shop = Shop::with(answer, |version| if version == "p2" { 500 } else { 200 });
    shop.try_out(&[NEW_PRICE]);
    let run = shop.run(&MODEL);
    let mut steps = fall_backs(&run);
    steps.sort_unstable();
    assert_eq!((steps, shop.calls("p1").len()), (vec!["quote", "review"], 2));
    assert!(run["checks"].as_array().unwrap().iter().all(|check| check["result"] == "pass"), "{run}");
    shop.assert_proved(&run);
}

#[test]
fn an_agent_that_has_written_does_not_fall_back() {
    let shop = Shop::with(|asked| if is_first_turn(asked) { call("order") } else { risk("?") }, |_| 200);
    shop.try_out(&[NEW_PROMPT]);
    let run = shop.desk.approve("ben", &shop.run(&MODEL)).done();
    assert_eq!([&run["status"], &check(&run, "review")["result"]], ["completed", "not_checked"]);
    assert!(fall_backs(&run).is_empty() && !prompts(&shop).contains(&false));
    assert_eq!(shop.calls("o"), ["o1"]);
}

#[test]
fn impact_takes_a_canary_run_for_what_it_was_asked() {
    let answer = |asked: &Question| match asked.brief().contains("nut") && has_new_prompt(asked) {
        true => risk("no such label"),
        false => risk("low"),
    };
    let shop = Shop::with(answer, |_| 200);
    shop.try_out(&[NEW_PROMPT]);
    let stood = shop.run(&MODEL);
    let fell = shop.desk.json(&["run", "buy", "--set", "part=nut", "--model", "anthropic"]);
    assert_eq!(fall_backs(&fell), ["review"]);
    for (pack, unasked) in [("live", &stood), ("next", &fell)] {
        let impact = shop.desk.json(&["impact", pack]);
        let undecided: Vec<_> = impact["undecided"].as_array().unwrap().iter().map(|it| &it["run"]).collect();
        assert_eq!((undecided, &impact["unchanged"]), (vec![&unasked["run"]], &json!(1)), "{pack}");
    }
}

#[test]
fn a_shipped_pack_is_canaried_by_extending_it_and_its_memo_says_so() {
    let model = StandIn::answering(|asked| match has_new_prompt(asked) {
        true => json!({"summary": "The ratio is 99.", "strengths": [], "concerns": []}),
        false => json!({"summary": "The ratio is {ratios.current_ratio}.", "strengths": [], "concerns": []}),
    });
    let desk = Desk::with_model(&model);
    desk.register("ben", &[]);
    desk.write(
        "next/pack.yaml",
        "name: credit\nextend: credit\nsteps: {commentary: {agent: {prompt: new.md}}}\n",
    );
    desk.write("next/new.md", "Write the commentary afresh.");
    for name in [ADMIN, "ben"] {
        desk.by(name, &["release", "canary", "start", "next", "--percent", "100"]).done();
    }
    let run = desk.credit(&Company::default().csv());
    assert_eq!(run["outputs"]["commentary"]["summary"]["text"], "The ratio is 1.5.");
    let page = memo(&run, ".html");
    assert!(
        page.contains("Canary 1 gave this run") && page.contains("fell back to the pinned version"),
        "{page}"
    );
    desk.json(&["export", text(&run["run"]), "-o", "run.zip"]);
    assert_eq!(desk.json(&["verify", "run.zip"])["verified"], true);
}
