//! Positions by side, the reach of the shipped rules, and playbooks that a lawyer has edited.

use super::{SALE, draft, finding, findings, in_pack, result, review};
use crate::desk::{Desk, text};

#[test]
fn one_cap_gets_different_advice_by_side_and_with_no_side_a_question() {
    let (desk, contract) = (Desk::new(), draft(&SALE, &["乙方的赔偿责任以合同总价的10%为限。"]));
    let [buyer, seller] = ["side=buyer", "side=乙方"].map(|side| review(&desk, &contract, &["--set", side]));
    for field in ["reason", "severity", "fallback", "note", "edit"] {
        assert_ne!(finding(&buyer, "liability_cap")[field], finding(&seller, "liability_cap")[field]);
    }
    let unasked = review(&desk, &contract, &[]);
    assert_eq!(result(&unasked, "liability_cap"), "not_checked");
    assert_eq!(unasked["gates"].as_array().unwrap().len(), 1);
    let supplied = desk.json(&["supply", text(&unasked["gates"][0]["id"]), "side=买方"]);
    assert_eq!(finding(&supplied, "liability_cap")["reason"], finding(&buyer, "liability_cap")["reason"]);
}

#[test]
fn a_broad_rule_yields_to_an_exact_one_and_a_longer_word_is_no_party() {
    let desk = Desk::new();
    desk.write("own/pack.yaml", "name: own\nextend: contract");
    desk.write(
        "own/playbooks/own.yaml",
        "
rules:
  - {id: broad, title: Broad, reason: Broad, last_resort: true, find: 运费}
  - {id: exact, title: Exact, reason: Exact, find: 全部运费}
  - {id: named, title: Named, reason: Named, find: '{party} 式'}
",
    );
    desk.write(
        "draft.txt",
        draft(&SALE, &["全部运费由甲方承担。", "运费按月结算。", "许可方式为普通许可。"]),
    );
    let run = desk.json(&["run", "own", "draft.txt"]);
    let broad: Vec<_> =
        findings(&run).iter().filter(|it| it["rule"] == "broad").map(|it| text(&it["quote"])).collect();
    assert!(broad.len() == 1 && broad[0].contains("按月"), "{broad:?}");
    assert_eq!([result(&run, "exact"), result(&run, "named")], ["fail", "pass"]);
}

#[test]
fn a_clause_in_our_favour_is_pointed_out_but_not_given_away() {
    let contract = draft(&SALE, &["本合同的最终解释权归乙方所有。"]);
    let run = review(&Desk::new(), &contract, &["--set", "side=seller"]);
    let found = finding(&run, "one_sided_interpretation");
    assert!(found["severity"] == "low" && found["note"].is_null() && found["edit"].is_null(), "{found}");
}

#[test]
fn faults_of_every_type_are_found_and_sound_clauses_raise_nothing_grave() {
    let (desk, mut wrong) = (Desk::new(), Vec::new());
    for contract in include_str!("phrasings.txt").replace('\r', "").split("\n== ").skip(1) {
        let mut lines = contract.lines().filter(|line| !line.is_empty());
        let opening: Vec<_> = lines.next().unwrap().split(" | ").collect();
        let (expected, articles): (Vec<_>, Vec<_>) =
            lines.map(|line| line.split_once(" | ").unwrap()).unzip();
        let run = review(&desk, &draft(&opening, &articles), &["--data", &in_pack("samples/data")]);
        for ((number, rule), article) in (1..).zip(expected).zip(articles) {
            let mut own =
                findings(&run).iter().filter(|finding| finding["clause"] == format!("第{number}条"));
            let is_right = match rule {
                "-" => own.all(|finding| finding["basis"] != "law" && finding["severity"] != "high"),
                _ => own.any(|finding| finding["rule"] == rule),
            };
            wrong.extend((!is_right).then(|| format!("{rule} | {article}")));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_lawyers_own_rule_is_checked_at_load_and_then_applied() {
    let desk = Desk::new();
    desk.write("ours/pack.yaml", "name: ours\nversion: '1'\nextend: contract\n");
    let rule = |keys: &str| {
        let head =
            "rules:\n  - id: brand\n    title: Our brand\n    reason: '{party.name} may use our mark.'\n";
        desk.write(
            "ours/playbooks/house.yaml",
            format!("{head}    find: '{{party}} ~ 使用 ~ 商标'\n    {keys}\n"),
        );
    };
    for (keys, cause) in [
        ("law: [cc-9999]", "rule `brand`: unknown provision `cc-9999`"),
        ("basis: law", "it must cite a provision"),
        ("when: prise > 1", "did you mean `price`?"),
        ("sides: {byer: {severity: low}}", "did you mean `buyer`?"),
    ] {
        rule(keys);
        let ended = desk.call(&["check", "ours"]);
        assert!(ended.code == Some(1) && ended.stderr.contains(cause), "{keys}: {}", ended.stderr);
    }
    rule("severity: high");
    desk.write("draft.txt", draft(&SALE, &["乙方可以使用甲方的商标。"]));
    assert_eq!(
        finding(&desk.json(&["run", "ours", "draft.txt"]), "brand")["reason"],
        "乙方 may use our mark."
    );
}
