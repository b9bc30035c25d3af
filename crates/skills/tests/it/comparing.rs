//! `contract.compare`, with the shipped rules for blanks.

use countersign_core::{Digest, FileRef, UnknownKind, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::docx::{Docx, paragraph, run};
use crate::files;
use crate::harness::{Case, parse_chart};

const TEMPLATE: &str = "1. Supplier. The supplier is ________, of [address].
2. Payment. The Buyer shall pay within ____ days of delivery.
3. Liability. The Supplier is liable for all defects in the goods.
4. Law. This order is governed by the law of England.
Contact:";

fn compare(against: &'static str, old: impl Into<Vec<u8>>, new: impl Into<Vec<u8>>) -> Value {
    let files = [("old".to_owned(), old.into()), ("new".to_owned(), new.into())];
    let [old, new] = files.clone().map(|(name, bytes)| {
        Value::list([FileRef { name, digest: Digest::of(&bytes), bytes: bytes.len() as u64 }.into()])
    });
    let blanks = parse_chart(include_str!("../../../../packs/contract/blanks.yaml"));
    let arguments = vec![(against, old), ("files", new), ("blanks", blanks)];
    Case::of(files).call("contract.compare", arguments).unwrap().output
}

/// Each change as `kind clause: old > new`, then `fill`, `hidden` or its author.
fn listed(result: &Value) -> Vec<String> {
    let line = |change: Value| {
        let text = |name| change.field(name).as_text().unwrap_or_default().to_owned();
        let flag = |name, word| if change.field(name).as_boolean() == Some(true) { word } else { "" };
        let clause = Some(text("clause")).filter(|it| !it.is_empty()).unwrap_or(text("old_clause"));
        let marks = [flag("fills_blank", "fill"), flag("hidden", "hidden"), &text("author")].concat();
        format!("{} {clause}: {} > {} {marks}", text("kind"), text("old"), text("new")).trim().to_owned()
    };
    result.field("changes").items().map(line).collect()
}

fn is_unchanged(template: impl Into<Vec<u8>>, draft: impl Into<Vec<u8>>) -> bool {
    compare("template", template, draft).field("unchanged").as_boolean().unwrap()
}

fn tracked(deleted: &str, inserted: &str) -> String {
    let by = r#"w:id="1" w:author="Ann""#;
    format!(
        "<w:del {by}><w:r><w:delText>{deleted}</w:delText></w:r></w:del><w:ins {by}>{}</w:ins>",
        run(inserted)
    )
}

#[test]
fn a_filled_in_template_is_unchanged_and_each_value_is_listed() {
    let draft =
        TEMPLATE.replace("________", "Alder Tools Co., Ltd.").replace("[address]", "5 Mill St. Leeds");
    let result = compare("template", TEMPLATE, draft.replace("____", "30") + " J. Smith");
    assert_eq!(result.field("unchanged").as_boolean(), Some(true));
    assert_eq!(
        listed(&result),
        [
            "changed 1: ________ > Alder Tools Co., Ltd. fill",
            "changed 1: [address] > 5 Mill St. Leeds fill",
            "changed 2: ____ > 30 fill",
            "changed 4:  > J. Smith fill"
        ]
    );
    assert!(is_unchanged(TEMPLATE, TEMPLATE.replace(". ", ".   ").replace('\n', "\r\n\r\n")));
}

#[test]
fn chinese_gaps_labels_and_tick_boxes_are_blanks() {
    let template = "甲方：\n联系人：\n乙方：\n联系人：\n第一条 价款为    元，按□月□季支付。\n第二条 交货地点为＿＿＿。\n年  月  日";
    let draft = "甲方：青禾供应链有限公司\n联系人：王平\n乙方：远山公司\n联系人：\n第一条 价款为12,000.50元，按☑月□季支付。\n第二条 交货地点为杭州市文一路8号。\n2027年3月1日";
    assert!(is_unchanged(template, draft));
    for place in ["杭州，运费甲方出", "杭州。逾期不赔", "杭州且甲方承担运费"] {
        assert!(!is_unchanged(template, draft.replace("杭州市文一路8号", place)), "{place}");
    }
    assert!(!is_unchanged(template, draft.replace("☑月", "半月")));
}

#[test]
fn a_blank_swallows_no_sentence_and_no_condition() {
    for words in [
        "30 days. Interest runs at 9% from 10",
        "30 days unless the Supplier asks for 5",
        "30; fees double in 60",
        "Alder Inc. Buyer waives all claims",
        &"A".repeat(81),
    ] {
        assert!(!is_unchanged(TEMPLATE, TEMPLATE.replace(" ____ ", &format!(" {words} "))), "{words}");
    }
    let optional = "1. Cover. [The Supplier shall insure the goods.]\n2. Law. English law applies.";
    assert!(!is_unchanged(optional, optional.replace("[The Supplier shall insure the goods.]", "None")));
}

#[test]
fn hidden_text_headers_footnotes_and_struck_words_are_changes() {
    let lines: Vec<&str> = TEMPLATE.lines().collect();
    let body: String = lines.iter().map(|line| paragraph(line)).collect();
    assert!(is_unchanged(TEMPLATE, Docx::of(&lines).bytes()));
    let hidden =
        Docx::new(&format!("{body}<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>No refunds</w:t></w:r></w:p>"));
    assert_eq!(listed(&compare("template", TEMPLATE, hidden.bytes())), ["added 4:  > No refunds hidden"]);
    let struck = body.replace(r#"<w:t xml:space="preserve">4. Law"#, "<w:rPr><w:strike/></w:rPr><w:t>4. Law");
    let note = format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, paragraph("Seller terms prevail"));
    let header = Docx::of(&lines).part("header", &paragraph("Seller terms prevail"));
    for draft in [hidden, Docx::new(&struck), header, Docx::of(&lines).part("footnotes", &note)] {
        assert!(!is_unchanged(TEMPLATE, draft.bytes()));
    }
}

#[test]
fn empty_cells_may_be_filled_but_no_row_added() {
    let table = |rows: &[[&str; 2]]| {
        let row = |cells: &[&str; 2]| cells.map(|text| format!("<w:tc>{}</w:tc>", paragraph(text))).concat();
        let rows: String = rows.iter().map(|cells| format!("<w:tr>{}</w:tr>", row(cells))).collect();
        Docx::new(&format!("<w:tbl>{rows}</w:tbl>")).bytes()
    };
    let template = || table(&[["Item", "Price"], ["", ""], ["Total", ""]]);
    assert!(is_unchanged(template(), table(&[["Item", "Price"], ["Bolts", "90"], ["Total", "90"]])));
    assert!(!is_unchanged(
        template(),
        table(&[["Item", "Price"], ["Bolts", "90"], ["Total", "90"], ["Late fee", "9%"]])
    ));
}

#[test]
fn an_unread_page_leaves_it_unsettled() {
    let scan = files::with_scanned_page("The Buyer shall pay within 30 days of delivery.");
    let unchanged = compare("template", scan.clone(), scan).field("unchanged");
    assert_eq!(unchanged.as_unknown().unwrap().kind, UnknownKind::Unsettled);
}

#[test]
fn an_untracked_edit_is_told_from_a_tracked_one_beside_it() {
    let old = Docx::of(&[
        "1. Pay within 30 days, with interest at 4% after that.",
        "2. Either party may end this.",
    ]);
    let first = |deleted, rate: &str| {
        let rest = run(&format!(" days, with interest at {rate} after that."));
        format!("<w:p>{}{}{rest}</w:p>", run("1. Pay within "), tracked(deleted, "90"))
    };
    let draft = |first: String, second: &str| Docx::new(&(first + second)).bytes();
    let second = format!("<w:p>{}</w:p>", tracked("2. Either party may end this.", ""));
    let result = compare("previous_draft", old.bytes(), draft(first("30", "14%"), &second));
    assert_eq!(
        listed(&result),
        ["changed 1: 30 > 90 Ann", "changed 1: 4 > 14", "removed 2: Either party may end this. >  Ann"]
    );
    assert_eq!(result.field("untracked").to_text().unwrap(), "1");
    let quote = result.field("changes").items().nth(1).unwrap().field("quote");
    assert_eq!(quote.source().map(|it| (it.file.as_str(), it.paragraph)), Some(("new", Some(1))));

    // The mark claims that the old draft said 60.
    let result = compare("previous_draft", old.bytes(), draft(first("60", "4%"), ""));
    assert_eq!(listed(&result), ["changed 1: 30 > 90", "removed 2: Either party may end this. >"]);
}

#[test]
fn clauses_are_followed_when_they_are_renumbered_or_moved() {
    let old = "第一条 甲方应于三十日内支付全部货款。\n第二条 乙方应按期交付合格的货物。\n第三条 双方对合同内容负有保密义务。\n第四条 争议提交杭州仲裁委员会仲裁。";
    let new = "第一条 争议提交宁波仲裁委员会仲裁。\n第二条 甲方应于九十日内支付全部货款。\n第三条 乙方应按期交付合格的货物。\n第四条 双方对合同内容负有保密义务。\n第五条 本合同自动续期。";
    let changes = listed(&compare("previous_draft", old, new));
    assert!(changes[0].starts_with("moved 第一条"), "{changes:?}");
    let rest: Vec<&String> = changes.iter().skip(1).filter(|it| !it.starts_with("renumbered")).collect();
    assert_eq!(
        rest,
        ["changed 第一条: 杭州 > 宁波", "changed 第二条: 三 > 九", "added 第五条:  > 本合同自动续期。"]
    );
    assert!(changes.contains(&"renumbered 第三条: 第二条 > 第三条".to_owned()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edit_outside_a_blank_is_a_change(place in any::<prop::sample::Index>(), word in "[a-z0-9]{1,6}") {
        let mut words: Vec<&str> = TEMPLATE.split(' ').collect();
        let at = place.index(words.len());
        prop_assume!(!words[at].contains(['_', '[']) && words[at] != word);
        words[at] = &word;
        prop_assert!(!is_unchanged(TEMPLATE, words.join(" ")));
    }
}
