//! What a shadow leaves alone.

use serde_json::{Value as Json, json};

use super::{Outside, RAISED, Shop, against, id, verdicts};
use crate::desk::text;

pub(super) const STOCK: &str = "erp.stock: {connection: erp, name: stock, version: '1', description: Counts., \
    parameters: {amount: number}, returns: {record: {count: number}}}";
const PAY: &str = "erp.pay: {connection: erp, name: pay, version: '1', description: Pays., \
    parameters: {amount: number}, returns: {record: {order: text}}}";

/// It would reserve twice, pay on the approval that the live run had, and ask one more person.
pub(super) const GREEDY: [(&str, &str); 2] = [
    ("# more tools", PAY),
    (
        "# more steps",
        "reserving_again: {tool: register.add, with: {register: \"'budget'\", key: \"'all'\", amount: 5000}}
  tallying: {tool: register.add, with: {register: \"'tally'\", key: \"'all'\", amount: 1}}
  paying: {tool: erp.pay, with: *order, approved_by: approval}
  second_look: {gate: {kind: decide, role: clerk, reason: Look again}, with: *order}",
    ),
];

/// All that a user can see of the home's runs.
fn standing(shop: &Shop, run: &Json) -> [Vec<Json>; 4] {
    [&["runs"][..], &["inbox"], &["log", id(run)], &["notices", "log"]]
        .map(|command| shop.desk.lines(command))
}

#[test]
fn a_shadow_run_never_writes_reserves_or_notifies_where_the_live_run_does_all_three() {
    let shop = Shop::new();
    shop.configure("[shadow]\nfetches = true\n");
    let candidates: [(&[_], _); 3] =
        [(&[RAISED], "clean"), (&[("fee: 2", "fee: 3")], "differs"), (&GREEDY, "differs")];
    for (count, (edits, verdict)) in (1..).zip(candidates) {
        shop.propose(edits);
        let run = shop.order("10");
        assert_eq!(run["outputs"]["reserved"], (10 * count).to_string(), "only live runs have reserved");
        assert_eq!(shop.outside.take(), ["/hook"]);
        assert_eq!(shop.desk.approve("max", &run).done()["outputs"]["order"], "PO-7");
        assert_eq!(shop.outside.take().iter().filter(|path| *path == "/erp/order").count(), 1);

        let before = standing(&shop, &run);
        assert_eq!(verdicts(&shop.beside_live(&[])), [verdict]);
        shop.beside_live(&["--retry"]);
        against(&shop.desk, &run, "by-hand.csv", "lane,fast\ntotal,12\nthird,3.33\n");
        shop.desk.call(&["notices", "send", "--now"]).succeeded();
        assert_eq!(shop.outside.take(), [""; 0]);
        assert_eq!(standing(&shop, &run), before);
    }
    assert_eq!(shop.order("10")["outputs"]["reserved"], "40");
    assert_eq!(shop.desk.json(&["verify"])["verified"], true);
}

#[test]
fn a_write_that_the_live_run_never_sent_is_named_and_not_sent() {
    let shop = Shop::new();
    shop.configure("[shadow]\nfetches = true\n");
    shop.propose(&GREEDY);
    let run = shop.desk.approve("max", &shop.order("10")).done();
    let round = shop.round(&run);
    let needs: Vec<_> =
        round["lacks"].as_array().unwrap().iter().map(|it| [&it["step"], &it["need"]]).collect();
    assert!(needs.contains(&[&json!("paying"), &json!("write")]), "{round}");
    assert!(needs.contains(&[&json!("tallying"), &json!("register")]), "{round}");
    assert!(!shop.outside.take().contains(&"/erp/pay".into()));
}

#[test]
fn a_new_read_is_sent_only_where_the_operator_allows_it() {
    let shop = Shop::new();
    let counting = "counting: {tool: erp.stock, with: {amount: inputs.amount}}";
    shop.propose(&[("# more tools", STOCK), ("# more steps", counting)]);
    shop.order("10");
    shop.outside.take();
    assert_eq!(verdicts(&shop.beside_live(&[])), ["incomplete"]);
    assert_eq!(shop.outside.take(), [""; 0]);

    // Nobody has signed for the classes of its new step.
    let choosy = shop.outside.config().replace("tools.stock", "classes = ['confidential']\ntools.stock");
    shop.desk.write("home/config.toml", choosy + "[shadow]\nfetches = true\n");
    assert_eq!(verdicts(&shop.beside_live(&["--retry"])), ["incomplete"]);
    assert_eq!(shop.outside.take(), [""; 0]);

    shop.configure("[shadow]\nfetches = true\n");
    assert_eq!(verdicts(&shop.beside_live(&[])), ["incomplete"], "the run has not moved");
    assert_eq!(verdicts(&shop.beside_live(&["--retry"])), ["clean"]);
    assert_eq!(shop.outside.take(), ["/erp/stock"]);
}

#[test]
fn a_connection_that_is_down_leaves_the_round_incomplete_until_it_is_back() {
    let shop = Shop::new();
    let counting = "counting: {tool: erp.stock, with: {amount: inputs.amount}, retries: 0}";
    shop.propose(&[("# more tools", STOCK), ("# more steps", counting)]);
    let run = shop.order("10");

    let busy = Outside::answering(503);
    shop.desk.write("home/config.toml", busy.config() + "[shadow]\nfetches = true\n");
    let round = shop.round(&run);
    assert!(round["verdict"] == "incomplete" && text(&round["obstacle"]).contains("`counting`"), "{round}");

    shop.configure("[shadow]\nfetches = true\n");
    assert_eq!(verdicts(&shop.beside_live(&["--retry"])), ["clean"]);
}
