//! A number keeps no currency, so a sign beside it is never dropped in silence.

use serde_json::Value as Json;

use crate::desk::Desk;

const PACK: &str = "name: claims
version: 1.0.0
title: Claims
roles: [clerk]
inputs: {amount: number, currency: {type: text, optional: true}}
steps:
  ask: {when: inputs.amount > 900, gate: {kind: decide, role: clerk, reason: Large}}
outputs: {amount: inputs.amount}
";

fn desk(table: &str) -> Desk {
    let desk = Desk::new();
    desk.write("claims/pack.yaml", PACK);
    desk.write("rows.csv", table);
    desk
}

#[test]
fn a_cell_in_another_currency_than_those_around_it_is_unsettled() {
    for (table, options, expected) in [
        ("amount,currency\n€1,USD\n$2,USD\n€3,eur\n¥4,人民币\n5,GBP\n", &[][..], "? 2 3 4 5"),
        ("id,amount\na,€1\nb,$2\nc,3\n", &["--set", "currency=USD"], "? 2 3"),
        ("Amounts in USD\nid,amount\na,£1\nb,$2\n", &[], "? 2"),
        ("id,amount\na,€1\nb,$2\nc,3\n", &[], "? ? 3"),
        ("id,amount\na,US$1\nb,$2\n", &[], "1 2"),
    ] {
        let ended = desk(table).call(&[&["batch", "claims", "rows.csv", "--json"], options].concat());
        let runs: Vec<Json> = ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let amounts: Vec<_> =
            runs.iter().map(|run| run["outputs"]["amount"].as_str().unwrap_or("?")).collect();
        assert_eq!(amounts.join(" "), expected, "{table}{}", ended.stderr);
    }
}

#[test]
fn a_currency_that_nothing_passes_on_is_named_and_a_typed_one_is_refused() {
    let desk = desk("id,amount\na,€1\nb,€2\n");
    let said = desk.call(&["batch", "claims", "rows.csv"]).succeeded().stderr;
    assert!(said.contains("gives amount in EUR"), "{said}");
    desk.call(&["run", "claims", "--set", "amount=€30"]).refused("leave out the currency");
}
