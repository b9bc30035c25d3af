//! The contract pack. Every party is fictional.

mod counsel;
mod decisions;
mod drafting;
mod lengths;
mod limits;
mod playbooks;
mod raising;

use std::path::Path;

use serde_json::Value as Json;

use crate::desk::{Desk, check, text};

const SALE: [&str; 3] = ["设备买卖合同", "甲方（买方）：示例甲有限公司", "乙方（卖方）：示例乙有限公司"];
const LABOUR: [&str; 3] = ["劳动合同", "甲方（用人单位）：示例甲有限公司", "乙方（劳动者）：示例丙"];
const LOAN: [&str; 3] = ["借款合同", "甲方（出借人）：示例丁", "乙方（借款人）：示例戊"];

fn in_pack(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs/contract").join(path).to_str().unwrap().into()
}

/// A Chinese contract with these opening lines and articles.
fn draft(opening: &[&str], articles: &[&str]) -> String {
    let articles = (1..).zip(articles).map(|(number, words)| format!("第{number}条 {words}\n"));
    opening.iter().map(|line| format!("{line}\n")).chain(articles).collect()
}

fn review(desk: &Desk, contract: &str, options: &[&str]) -> Json {
    desk.write("draft.txt", contract);
    desk.json(&[&["run", "contract", "draft.txt"], options].concat())
}

fn reviewed(opening: &[&str], articles: &[&str]) -> Json {
    review(&Desk::new(), &draft(opening, articles), &[])
}

fn result<'r>(run: &'r Json, rule: &str) -> &'r str {
    text(&check(run, rule)["result"])
}

fn findings(run: &Json) -> &[Json] {
    run["outputs"]["findings"].as_array().unwrap()
}

#[track_caller]
fn finding<'r>(run: &'r Json, rule: &str) -> &'r Json {
    let found = findings(run).iter().find(|finding| finding["rule"] == rule);
    assert!(found.is_some(), "no `{rule}` among {:?}", rules(run));
    found.unwrap()
}

fn rules(run: &Json) -> Vec<&str> {
    findings(run).iter().map(|finding| text(&finding["rule"])).collect()
}
