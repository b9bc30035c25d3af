//! Which runs a canary takes.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Edit, NEW_PRICE, Shop};

const PARTS: usize = 60;

/// Submits every part, and gives the numbers of those that got the canary.
fn chosen(shop: &Shop, file: &str) -> BTreeSet<usize> {
    shop.desk
        .write(file, (0..PARTS).fold("part\n".to_owned(), |rows, part| rows + &format!("part-{part}\n")));
    let mut runs = shop.desk.lines(&["batch", "buy", file]);
    runs.retain(|run| run["run"].is_string());
    assert_eq!(runs.len(), PARTS);
    for run in &runs {
        assert_eq!(run["outputs"]["price"], if run["canary"].is_object() { "8" } else { "7" });
    }
    (0..PARTS).filter(|part| runs[*part]["canary"].is_object()).collect()
}

#[test]
fn the_share_is_stable_and_raising_it_keeps_those_already_in() {
    let shop = Shop::open();
    shop.draft("next", &[NEW_PRICE]);
    shop.start(&["next", "--percent", "30"]);
    let first = chosen(&shop, "monday.csv");
    // The home's key is random. A sound choice misses these bounds less than once in ten million.
    assert!((2..=38).contains(&first.len()), "{first:?}");
    assert_eq!(chosen(&shop, "tuesday.csv"), first);

    shop.start(&["next", "--percent", "80"]);
    let more = chosen(&shop, "wednesday.csv");
    assert!(more.is_superset(&first) && more.len() > first.len(), "{more:?}");

    let (canary, taken) = (&shop.status()["canary"], 2 * first.len() + more.len());
    assert_eq!(
        [&canary["number"], &canary["plan"]["percent"], &canary["canary"]["runs"], &canary["pinned"]["runs"]],
        [&json!(1), &json!(80), &json!(taken), &json!(3 * PARTS - taken)]
    );
}

#[test]
fn an_unreleased_run_takes_no_part() {
    let shop = Shop::open();
    shop.try_out(&[NEW_PRICE]);
    shop.draft("other", &[("limit: 100", "limit: 5")]);
    for run in [shop.run(&["--param", "limit=5"]), shop.desk.json(&["run", "other", "--set", "part=bolt"])] {
        assert!(run.get("canary").is_none() && run["outputs"]["price"] == "7", "{run}");
    }
    let canary = &shop.status()["canary"];
    assert_eq!([&canary["canary"]["runs"], &canary["pinned"]["runs"]], [0, 0]);
}

#[test]
fn a_row_keeps_its_side_whatever_its_file_is_called() {
    let shop = Shop::open();
    let with_id: Edit =
        ("inputs: {part: text,", "row_id: id\ninputs: {id: {type: text, optional: true}, part: text,");
    shop.draft("second", &[with_id]);
    shop.promote("second", ["ben", "cy"]);
    shop.draft("next", &[with_id, NEW_PRICE]);
    shop.start(&["next", "--percent", "50"]);
    assert_eq!(chosen(&shop, "monday.csv"), chosen(&shop, "tuesday.csv"));
}
