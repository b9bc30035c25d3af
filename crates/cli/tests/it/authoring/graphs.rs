use super::{edit, started};
use crate::desk::{Desk, text};

const PACK: &str = r#"
name: orders
version: 1
roles: ['buyer "A" <b>']
inputs: {items: {list: text}}
tools:
  erp.order: {connection: erp, version: 1, description: Orders., parameters: {item: text}, returns: text}
optional_connections: [erp]
steps:
  order: {tool: erp.order, with: {item: "'x'"}, approved_by: approval, after: [seen, note]}
  seen: {for_each: inputs.items, tool: register.total, with: {register: "'r'", key: item}}
  approval:
    when: SUM(seen.total) > 0
    gate: {kind: decide, role: 'buyer "A" <b>', reason: Order?}
    with: {item: "'x'"}
  note: {agent: {prompt: pack.yaml, answer: {fine: boolean}}, after: [approval]}
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("orders/pack.yaml", PACK);
    desk
}

#[test]
fn mermaid_leaves_out_implied_arrows_but_not_an_approval_and_keeps_names_as_text() {
    let expected = r#"flowchart TD
  s0["seen<br/>register.total, for each"]
  s1{{"approval<br/>buyer #34;A#34; #60;b#62; decides"}}:::conditional
  s2(["note<br/>agent"])
  s3["order<br/>erp.order"]
  s0 --> s1
  s1 --> s2
  s1 ==>|approves| s3
  s2 --> s3
  classDef conditional stroke-dasharray: 5 3
"#;
    let ended = desk().call(&["check", "orders", "--graph"]);
    assert_eq!((ended.stdout.as_str(), ended.stderr.as_str()), (expected, "orders: no faults\n"));
}

#[test]
fn dot_draws_the_same_graph() {
    let expected = r#"digraph {
  s0 [label="seen\nregister.total, for each", shape=box];
  s1 [label="approval\nbuyer \"A\" <b> decides", shape=hexagon, style=dashed];
  s2 [label="note\nagent", shape=ellipse];
  s3 [label="order\nerp.order", shape=box];
  s0 -> s1;
  s1 -> s2;
  s1 -> s3 [label=approves, style=bold];
  s2 -> s3;
}
"#;
    assert_eq!(text(&desk().json(&["check", "orders", "--graph", "dot"])["graph"]), expected);
}

#[test]
fn a_pack_that_does_not_load_has_no_graph() {
    let desk = started();
    edit(&desk, "first/pack.yaml", "policy.lane", "policy.lanes");
    let ended = desk.call(&["check", "first", "--graph"]);
    assert_eq!((ended.code, ended.stdout.as_str()), (Some(1), ""));
}
