//! What a query finds by its words, numbers and codes.

use countersign_knowledge::{Method, Slice};
use serde_json::json;

use crate::home::{entry, in_memory, search, today};

#[test]
fn english_is_stemmed_and_chinese_needs_no_spaces() {
    let base = in_memory(&[
        entry("a", "The ﬁrm reports suspicious transactions."),
        entry("b", "承租人应当按照约定支付租金。"),
        entry("c", "出租人应当履行维修义务。"),
        entry("d", ""),
    ]);
    assert_eq!(search(&base, "Could you clarify ＲＥＰＯＲＴＩＮＧ a transaction?"), ["a"]);
    assert_eq!(search(&base, "firms"), ["a"]);
    assert_eq!(search(&base, "房子坏了谁来维修"), ["c"]);
    assert_eq!(search(&base, "unheard of"), [""; 0]);
    assert_eq!(
        base.search("firm", &Slice::default(), today(), 1, None).methods,
        [Method::Exact, Method::Graph]
    );
}

#[test]
fn an_article_is_found_by_its_number_in_either_numerals_and_in_the_law_that_is_named() {
    let base = in_memory(&[
        entry("中华人民共和国劳动合同法第十二条", "劳动合同分为固定期限劳动合同和其他。"),
        entry("中华人民共和国合同法第十二条", "内容由当事人约定。"),
        entry("中华人民共和国合同法第十二条之一", "另有规定。"),
        entry("某解释第一条", "依照合同法第十二条，合同法第十二条，合同法第十二条处理。"),
    ]);
    for query in [
        "合同法第12条",
        "《合同法》第十二条",
        "合同法第１２条第一款说了什么",
        "请查一下依据合同法第十二条的规定",
    ] {
        assert_eq!(search(&base, query)[0], "中华人民共和国合同法第十二条", "{query}");
    }
    assert_eq!(search(&base, "劳动合同法第12条")[0], "中华人民共和国劳动合同法第十二条");
    assert_eq!(search(&base, "合同法第12条之1")[0], "中华人民共和国合同法第十二条之一");
}

#[test]
fn a_section_or_a_code_comes_before_the_passages_that_mention_it() {
    let base = in_memory(&[
        json!({"id": "x", "document": "Travel Policy", "number": "Section 4.2", "text": "Fly economy."}),
        json!({"id": "y", "document": "Gift Policy", "number": "4.2", "text": "Declare gifts."}),
        entry("z", "Section 4.2 of the Gift Policy, section 4.2, and RCON2170 (RCON2170)."),
        entry("RCON2170", "Total assets"),
    ]);
    assert_eq!(search(&base, "What does Section 4.2(a) of the Gift Policy say?")[0], "y");
    assert_eq!(search(&base, "travel policy 4.2")[0], "x");
    assert_eq!(search(&base, "section 4.2")[2], "z");
    assert_eq!(search(&base, "what is RCON2170?")[0], "RCON2170");
    assert_eq!(search(&base, "RCON2170是什么")[0], "RCON2170");
}

#[test]
fn a_passage_gains_from_its_neighbours_in_the_same_document() {
    let line = |id, document, text| json!({"id": id, "document": document, "text": text});
    let base = in_memory(&[
        line("a1", "A", "Records are kept six years."),
        line("b1", "B", "This part governs custodians."),
        line("b2", "B", "Records are kept nine years."),
    ]);
    let found = search(&base, "records kept by custodians");
    assert!(found.iter().position(|id| *id == "b2") < found.iter().position(|id| *id == "a1"), "{found:?}");
}

#[test]
fn no_text_or_query_upsets_a_search() {
    let parts = [
        "第",
        "条",
        "之",
        "十",
        "9",
        ".",
        "《",
        "》",
        "法",
        "Section ",
        "§",
        " of the ",
        "Act",
        "\"",
        " means",
        "İ",
        "\n",
        "是指",
        "同时废止",
        "(",
        "é",
    ];
    let random = &mut fastrand::Rng::with_seed(1);
    let mut text = || (0..random.usize(..90)).map(|_| random.choice(parts).unwrap()).collect::<String>();
    let base =
        in_memory(&Vec::from_iter((0..100).map(|id| json!({"id": id, "title": text(), "text": text()}))));
    for top in 0..200 {
        let found = base.search(&text(), &Slice::default(), today(), top % 20, None);
        assert!(found.hits.len() <= top % 20 && found.hits.is_sorted_by(|a, b| a.score >= b.score));
    }
}
