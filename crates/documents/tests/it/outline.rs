//! Clause trees, defined terms and cross-references.

use countersign_documents::{ClauseKind, Outline, Reader, Target};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::docx::Docx;
use crate::prose;

/// `|` parts the paragraphs.
fn outline(text: &str) -> Outline {
    Outline::of(&prose(&Docx::of(&text.split('|').collect::<Vec<_>>()).bytes()))
}

fn keys(text: &str) -> String {
    outline(text).clauses.into_iter().map(|clause| clause.key).collect::<Vec<_>>().join(" ")
}

fn targets(text: &str) -> Vec<String> {
    let outline = outline(text);
    let target = |target: &Target| match target {
        Target::Clause(index) => outline.clauses.get(*index).unwrap().key.clone(),
        Target::External(name) => format!("in {}", name.as_deref().unwrap_or("another")),
        other => format!("{other:?}"),
    };
    outline.references.iter().map(|reference| target(&reference.target)).collect()
}

#[test]
fn a_statute_nests_divisions_articles_and_items() {
    let text = "示例法|目录|第一编 总则|第一章 原则|第一编 总则|第一章 原则|第一节 范围|第一条 为了示例，制定本法。|（一）甲；|（二）乙。|第一条之一 增补。|第二章 责任|第一百零五条 依照本法第一条第一款第二项处理。";
    let expected = "preamble contents book-1 book-1/chapter-1 book-1/chapter-1/subchapter-1 1 1(1) 1(2) 1-1 book-1/chapter-2 105";
    assert_eq!(keys(text), expected);
    assert_eq!(targets(text), ["1(2)"]);
    let outline = outline(text);
    assert_eq!((outline.title.as_deref(), outline.citation(7).as_str()), (Some("示例法"), "第一条（二）"));
    assert_eq!(outline.extent(5), 7..10);
}

#[test]
fn notes_before_the_first_article_take_none_of_its_numbers() {
    let text = "使用说明|一、本文本供参考。|二、请仔细阅读。|第一条 标的|1.名称：螺栓。|2.30日内交货。|第二条 价款|甲方（盖章）：|附件一：清单|1、螺栓十箱。";
    assert_eq!(keys(text), "preamble preamble/1 preamble/2 1 1.1 1.2 2 signatures annex-1 annex-1/1");
    assert_eq!(keys("合同|第一条 标的|（下接签署页）"), "preamble 1 signatures");
    assert_eq!(keys("合同|一、期限|第一条 一年。|二、报酬|第二条 按月支付。"), "preamble part-1 1 part-2 2");
    assert_eq!(keys("合同|一、期限|（一）一年。|1.可续。|二、报酬"), "preamble 1 1(1) 1(1).1 2");
}

#[test]
fn english_levels_are_told_apart() {
    let text = "Exhibit 10.2|SUPPLY AGREEMENT|ARTICLE I|Goods|Section 1.01 Orders. Each is firm.|(g) one;|(h) two:|(i) first;|(ii) second;|(i) three.|ARTICLE II - TERM|2.1 It runs a year.|30 Mill Street|IN WITNESS WHEREOF they sign.|EXHIBIT A|1. Bolts are steel.";
    let expected =
        "preamble 1 1.1 1.1(g) 1.1(h) 1.1(h)(i) 1.1(h)(ii) 1.1(i) 2 2.1 signatures exhibit-a exhibit-a/1";
    assert_eq!(keys(text), expected);
    let outline = outline(text);
    let titles: Vec<_> = outline.clauses.iter().filter_map(|clause| clause.title.as_deref()).collect();
    assert_eq!(titles, ["Goods", "Orders", "TERM"]);
    assert_eq!([6, 12].map(|clause| outline.citation(clause)), ["Section 1.01(h)(ii)", "EXHIBIT A 1"]);
}

#[test]
fn lines_that_end_in_numbers_are_contents_only_if_they_come_again() {
    let lines = "Order|1. Bolts\t2|2. Nuts\t3|3. Pins\t4";
    assert_eq!(keys(lines), "preamble 1 2 3");
    assert_eq!(keys(&format!("{lines}|1. Bolts|2. Nuts|3. Pins")), "preamble contents 1 2 3");
}

#[test]
fn markdown_headings_nest_by_level() {
    let outline =
        Outline::of(&prose(b"# Manual\n## Travel\nText.\n### Air\nText.\n## Meals\n**1.** Keep receipts."));
    let tree: Vec<_> = outline.clauses.iter().map(|it| (it.key.as_str(), it.parent)).collect();
    assert_eq!(
        tree,
        [("preamble", None), ("travel", None), ("air", Some(1)), ("meals", None), ("1", Some(3))]
    );
}

#[test]
fn defined_terms_are_found_in_both_languages() {
    let text = "Alder Ltd (the “Supplier”) sells.|\"Goods\" means bolts, not \"nuts\".|青禾公司（以下简称“甲方”）|本法所称工资，是指货币报酬。|不可抗力是指不能预见的情况。";
    let names: Vec<String> = outline(text).terms.into_iter().map(|term| term.name).collect();
    assert_eq!(names, ["Supplier", "Goods", "甲方", "工资", "不可抗力"]);
}

#[test]
fn references_are_resolved_external_or_broken() {
    let english =
        |sentence| targets(&format!("1. Goods|1.1 Bolts.|1.2 Nuts:|(a) steel;|(b) brass.|2. Law|{sentence}"));
    assert_eq!(english("See Sections 1.1 and 1.2(b), and Article 2 hereof."), ["1.1", "1.2(b)", "2"]);
    assert_eq!(english("See Section 1.3, clause 7, Section 1.2(d) and Exhibit B."), ["Broken"; 4]);
    assert_eq!(english("See Section 409A of the Code and 11 U.S.C. § 365."), ["in Code", "in U.S.C."]);
    assert_eq!(english("See Section 9 of the Agreement. Section 280 applies."), ["Unsure"; 2]);

    let chinese = |sentence| targets(&format!("第一条 标的|第二条 价款|{sentence}|附件一：清单|螺栓十箱。"));
    assert_eq!(
        chinese("依照《民法典》第五百八十五条、第五百八十六条及劳动合同法第十条。"),
        ["in 民法典", "in 民法典", "in 劳动合同法"]
    );
    assert_eq!(
        chinese("按本合同第一条和第九条，见附件一、附件三。附件一式两份。"),
        ["1", "Broken", "annex-1", "Broken"]
    );
}

#[test]
fn nothing_is_called_broken_where_the_numbering_is_in_doubt() {
    assert_eq!(targets("1. Goods|2. Law|It is English 3. Notices go by post.|See Section 3."), ["Unsure"]);
    assert_eq!(targets("1. Goods|4. Law|9. Notices|See Section 3."), ["Unsure"]);
    assert_eq!(targets("First Amendment|1. Goods|2. Law|Section 8 is deleted."), ["Unsure"]);
    assert_eq!(
        targets("第一条 见附件二。|第二条 附件如下|附件一：清单|附件二：图纸|甲方（盖章）：")[0],
        "Unattached"
    );
}

const PIECES: [&str; 30] = [
    "\n",
    "\n\n\n\n",
    " ",
    "   ",
    "第一条 ",
    "第二章",
    "一、",
    "（二）",
    "1. ",
    "2.1 ",
    "1.1.1 ",
    "(i) ",
    "(a) ",
    "①",
    "Section 2.1",
    "ARTICLE II ",
    "附件一",
    "EXHIBIT A",
    "目录",
    "# ",
    "| a |",
    "|---|",
    "Terms apply. ",
    "价款。",
    "“Fee” means ",
    "999",
    "；",
    "IN WITNESS WHEREOF ",
    "甲方（盖章）：",
    "of the Code",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_findable_paragraphs_and_a_sound_tree(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 1..80)) {
        let text = format!("Title\n{}", pieces.concat());
        let prose = Reader::in_process().read_prose("file", text.as_bytes()).unwrap();
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert!(prose.paragraphs.iter().all(|it| squeezed(&text).contains(&squeezed(&it.text))));

        let outline = Outline::of(&prose);
        let held = outline.clauses.iter().flat_map(|clause| clause.paragraphs.clone());
        prop_assert!(held.eq(0..prose.paragraphs.len()));
        let keys: std::collections::HashSet<_> = outline.clauses.iter().map(|clause| &clause.key).collect();
        prop_assert_eq!(keys.len(), outline.clauses.len());
        for (index, clause) in outline.clauses.iter().enumerate() {
            prop_assert!(clause.parent < Some(index) && !clause.paragraphs.is_empty());
            prop_assert!(clause.parent.is_none_or(|parent| outline.extent(parent).contains(&clause.paragraphs.start)));
            prop_assert!(clause.kind != ClauseKind::Annex || clause.parent.is_none());
        }
        for reference in &outline.references {
            prop_assert_eq!(prose.paragraphs[reference.paragraph].text.get(reference.range.clone()), Some(&*reference.text));
        }
    }
}
