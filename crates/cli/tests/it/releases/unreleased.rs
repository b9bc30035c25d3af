//! What comes of a version that is not live says so, and does not pass into what is.

use std::fs;

use serde_json::Value as Json;

use super::{Firm, id};
use crate::desk::{Desk, sample, text};

fn files(run: &Json) -> Vec<&str> {
    run["files"].as_array().unwrap().iter().map(text).collect()
}

#[test]
fn every_report_of_an_unreleased_return_is_named_so_and_its_json_says_so() {
    let desk = Desk::new();
    desk.write("ours/pack.yaml", "name: regulatory\nextend: regulatory\n");
    let extracts = sample("../../regulatory/samples/cn-1104");
    for (pack, is_released) in [("regulatory", true), ("ours", false)] {
        let run =
            desk.json(&["run", pack, &extracts, "--set", "return=cn-1104", "--set", "period=2024-12-31"]);
        let files = files(&run);
        assert!(files.iter().all(|path| path.contains("-unreleased.") != is_released), "{files:?}");
        let filed = fs::read(files.iter().find(|path| path.ends_with(".json")).unwrap()).unwrap();
        assert_eq!(serde_json::from_slice::<Json>(&filed).unwrap()["released"], is_released);
    }
}

#[test]
fn a_released_run_copies_nothing_from_an_unreleased_one() {
    let firm = Firm::new("");
    let earlier =
        "{amount: number, earlier: {type: {record: {fee: number}}, from_run: fees, optional: true}}";
    firm.release(&firm.propose(&[("{amount: number}", earlier)]), &[]);
    let after = |run: &Json, options: &[&str]| {
        let earlier = format!("earlier={}", id(run));
        let command = ["run", "fees", "--set", "amount=1", "--set", &earlier];
        firm.desk.call(&[&command, options].concat())
    };
    after(&firm.run(10), &[]).succeeded();
    let trial = firm.desk.json(&["run", "fees", "--set", "amount=10", "--param", "rate=9"]);
    after(&trial, &[]).refused("is unreleased");
    after(&trial, &["--param", "rate=9"]).succeeded();
}
