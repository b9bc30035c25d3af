use countersign_core::Value;

use super::{read, read_with, text};

const SALE: &str = "设备买卖合同\n\n甲方（买方）：虚构青禾科技有限公司\n\n乙方（卖方）：虚构远山（上海）科技有限公司\n\n第一条 标的\n\n设备一台。\n";
const SUPPLY: &str = "SUPPLY AGREEMENT\n\nThis Supply Agreement (the \"Agreement\") is made on May 1, 2026 (the \"Effective \
    Date\") by and between Fictional Mills, Inc., a Delaware Corporation with offices in England and Wales (\"Mills\"), and \
    Bank of Nowhere Ltd. (the \"Customer\").\n\nWHEREAS, Mills makes flour.\n";

fn parties(contract: &str) -> Vec<String> {
    let list = |party: &Value, field| {
        party.field(field).items().filter_map(|it| it.to_text()).collect::<Vec<_>>().join("/")
    };
    let line = |party: Value| format!("{}: {}", text(&party, "name"), list(&party, "called"));
    read(contract).field("parties").items().map(line).collect()
}

fn side(contract: &str, given: &str) -> (String, String) {
    let reading = read_with(contract, &[("side", given.into())]);
    assert_eq!(reading.field("needs_side").as_boolean(), Some(false), "{given}");
    (text(&reading.field("side"), "name"), text(&reading, "role"))
}

#[test]
fn parties_are_read_however_they_are_set_out() {
    for (contract, expected) in [
        (SALE, ["虚构青禾科技有限公司: 甲方/买方", "虚构远山（上海）科技有限公司: 乙方/卖方"]),
        (SUPPLY, ["Fictional Mills, Inc.: Mills", "Bank of Nowhere Ltd.: Customer"]),
        (
            "出租方（以下简称甲方）：张虚构    承租方（以下简称乙方）：李虚构\n",
            ["张虚构: 出租方/甲方", "李虚构: 承租方/乙方"],
        ),
        (
            "甲方：虚构一公司（以下简称“委托方”）\n\n乙方名称：________\n",
            ["虚构一公司: 甲方/委托方", ": 乙方"],
        ),
        (
            "本合同由虚构一公司（以下简称甲方）与虚构二公司（以下简称乙方）订立。",
            ["虚构一公司: 甲方", "虚构二公司: 乙方"],
        ),
        (
            "Buyer: Fictional One Ltd\n\nSeller: Fictional Two GmbH\n",
            ["Fictional One Ltd: Buyer", "Fictional Two GmbH: Seller"],
        ),
        (
            "甲方（委托方）\n\n名称：虚构一公司\n\n乙方（服务方）\n\n名称：虚构二公司\n",
            ["虚构一公司: 甲方/委托方", "虚构二公司: 乙方/服务方"],
        ),
        (
            "This Agreement is between Fictional (Wuhan) Co., Ltd. (owner of Jo's Grill) (the “Company”) and [name] ('Client').",
            ["Fictional (Wuhan) Co., Ltd.: Company", ": Client"],
        ),
        (
            "THIS AGREEMENT is made\n\nBETWEEN:\n\n(1) FICTIONAL LIMITED of 1 High Street (the \"Company\"); and\n\n(2) JO DOE (the \"Employee\").\n",
            ["FICTIONAL LIMITED: Company", "JO DOE: Employee"],
        ),
    ] {
        assert_eq!(parties(contract), expected);
    }
}

#[test]
fn our_side_is_a_name_a_part_of_one_or_a_role_in_either_language() {
    for given in ["甲方", "买方", "Buyer", "需方", "青禾", "虚构青禾科技有限公司", "甲方（买方）", "Party A"]
    {
        assert_eq!(side(SALE, given), ("虚构青禾科技有限公司".into(), "buyer".into()), "{given}");
    }
    for given in ["mills", "Fictional Mills Inc", "seller", "卖方"] {
        assert_eq!(side(SUPPLY, given), ("Fictional Mills, Inc.".into(), "seller".into()), "{given}");
    }
}

#[test]
fn a_role_is_inferred_from_what_a_party_does() {
    let contract = "采购合同\n\n甲方：虚构一公司\n\n乙方：虚构二公司\n\n乙方向甲方购买钢材。\n";
    assert_eq!(side(contract, "buyer"), ("虚构二公司".into(), "buyer".into()));
    assert_eq!(side(contract, "甲方"), ("虚构一公司".into(), "seller".into()));
}

#[test]
fn an_absent_unknown_or_ambiguous_side_is_asked_for_with_the_parties_listed() {
    for (given, cause) in
        [(None, "Which party"), (Some("lender"), "No party"), (Some("科技"), "more than one")]
    {
        let reading = read_with(SALE, &[("side", given.map_or_else(|| Value::missing("side"), Value::from))]);
        let question = text(&reading.field("question"), "en");
        assert_eq!(reading.field("needs_side").as_boolean(), Some(true));
        assert!(
            question.contains(cause) && question.contains("虚构青禾科技有限公司 (甲方 / 买方)"),
            "{question}"
        );
        assert!(reading.field("role").as_unknown().is_some() && !reading.field("role").is_missing());
    }
}
