//! Past runs whose replies the live version did not ask for still hold a candidate to its gates.

use serde_json::{Value as Json, json};

use super::{Edit, NEW_PROMPT, Shop};
use crate::desk::text;

const GUARDED: Edit = ("signed_by: [manager]", "signed_by: [manager], red_lines: {outputs: {dear: same}}");
/// The price is 7, and that of the case too.
const CHEAP: Edit = ("limit: 100", "limit: 5");
const CHEAP_CASE: Edit = ("price: 7", "price: 4");

fn propose(shop: &Shop, edits: &[Edit]) -> Json {
    shop.draft("proposed", edits);
    let ended = shop.desk.by("ben", &["release", "propose", "./proposed"]);
    assert!(!ended.stdout.is_empty(), "{}", ended.stderr);
    serde_json::from_str(&ended.stdout).unwrap()
}

fn release(shop: &Shop, edits: &[Edit], waived: &str) {
    let assessed = propose(shop, edits);
    let evidence = text(&assessed["status"]["candidate"]["evidence"]);
    for name in ["ben", "cy"] {
        let command =
            ["release", "promote", "buy", "--evidence", evidence, "--waive", waived, "--reason", "Tried"];
        shop.desk.by(name, &command).done();
    }
}

/// Of `red_lines` and `regression`.
fn results(assessed: &Json) -> [&str; 2] {
    [2, 3].map(|gate| text(&assessed["status"]["candidate"]["gates"][gate]["result"]))
}

#[test]
fn a_new_prompt_does_not_hide_the_runs_before_it_from_the_next_candidate() {
    let shop = Shop::open();
    let run = shop.run(&["--model", "anthropic"]);
    release(&shop, &[NEW_PROMPT], "regression");

    let flipping = propose(&shop, &[NEW_PROMPT, GUARDED, CHEAP]);
    assert_eq!((results(&flipping)[0], &flipping["crossings"][0]["run"]), ("fail", &run["run"]));
    assert_eq!(
        results(&propose(&shop, &[NEW_PROMPT, GUARDED])),
        ["not_checked"; 2],
        "nothing could be judged"
    );
}

#[test]
fn undoing_a_threshold_together_with_a_prompt_is_a_change() {
    let shop = Shop::open();
    shop.run(&["--model", "anthropic"]);
    release(&shop, &[NEW_PROMPT, CHEAP, CHEAP_CASE], "cases,regression");
    for undoing in [&[GUARDED][..], &[GUARDED, NEW_PROMPT]] {
        let change = &propose(&shop, undoing)["crossings"][0]["change"];
        assert_eq!([&change["path"], &change["from"], &change["to"]], ["dear", "true", "false"]);
    }
}

#[test]
fn a_run_on_a_canarys_side_does_not_hold_up_a_candidate_that_leaves_it_alone() {
    let shop = Shop::open();
    shop.run(&["--model", "anthropic"]);
    shop.try_out(&[NEW_PROMPT]);
    shop.run(&["--model", "anthropic"]);
    let assessed = propose(&shop, &[GUARDED]);
    assert_eq!(results(&assessed), ["pass"; 2]);
    assert_eq!(assessed["status"]["candidate"]["gates"][3]["counts"]["left_out"], json!(1));
    assert_eq!(propose(&shop, &[GUARDED, CHEAP])["crossings"].as_array().unwrap().len(), 2);
}
