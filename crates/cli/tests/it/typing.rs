//! Values, packs and configuration, as people type and save them.

use serde_json::json;

use crate::desk::Desk;

const PACK: &str = "name: tiny
version: 1.0.0
title: 示例
inputs: {amount: number, day: date, urgent: boolean, count: {type: number, optional: true}}
roles: [clerk]
steps:
  ask: {when: inputs.count > 9 AND inputs.count IS NOT NULL, gate: {kind: decide, role: clerk, reason: Many}}
outputs: {twice: inputs.amount * 2, day: inputs.day, urgent: inputs.urgent}
";

fn from_notepad(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn values_are_typed_in_either_language_for_a_pack_saved_by_notepad() {
    let desk = Desk::new();
    desk.write("tiny/pack.yaml", from_notepad(PACK));
    desk.write("home.toml", from_notepad("# 限额\n[limits.run]\nturns = 5\n"));
    for [amount, day, urgent] in [
        ["amount=(1,200万)", "day=2024年12月31日", "urgent=是"],
        ["amount＝－１２，０００，０００", "day=31 Dec 2024", "urgent=Yes"],
        ["amount=-12 million", "day=12/31/2024", "urgent=TRUE"],
    ] {
        let run = desk.json(&[
            "run",
            "tiny",
            "--config",
            "home.toml",
            "--set",
            amount,
            "--set",
            day,
            "--set",
            urgent,
        ]);
        assert_eq!(run["outputs"], json!({"twice": "-24000000", "day": "2024-12-31", "urgent": true}));
    }
}

#[test]
fn a_batch_applies_a_unit_only_where_it_knows_the_column() {
    let desk = Desk::new();
    desk.write("tiny/pack.yaml", PACK);
    desk.write("rows.csv", "amount（万元）,day,urgent,count\n1.5,2024/12/31,否,3\n");
    assert_eq!(crate::desk::plain(&desk.json(&["batch", "tiny", "rows.csv"])["outputs"]["twice"]), "30000");
    desk.write("rows.csv", "单位：万元\namount,day,urgent,count\n1.5,2024/12/31,否,3\n");
    let ended = desk.call(&["batch", "tiny", "rows.csv"]);
    assert!(ended.code == Some(2) && ended.stderr.contains("`单位：万元`"), "{}", ended.stderr);
}

#[test]
fn configuration_with_curly_quotes_or_in_a_legacy_encoding_is_refused_with_the_cause() {
    let desk = Desk::new();
    for (content, cause) in [
        ("[databases.core]\nurl = “postgresql://localhost”\n".as_bytes(), "in place of `“`"),
        ("[limits.run]\nturns ＝ 5\n".as_bytes(), "in place of `＝`"),
        (b"# \xcf\xde\xb6\xee\n", "with the encoding UTF-8"),
    ] {
        desk.write("home.toml", content);
        let ended = desk.call(&["runs", "--config", "home.toml"]);
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{}", ended.stderr);
    }
}
