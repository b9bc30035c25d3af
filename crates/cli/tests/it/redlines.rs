//! The contract pack's redlines and lists, from the other side's draft to the copy that goes back to them.

use std::fs::{self, File};
use std::io::read_to_string;

use serde_json::Value as Json;
use zip::ZipArchive;

use crate::desk::{Desk, text};
use crate::docx::{Docx, paragraph, run};

const THEIR_INSERTION: &str = r#"<w:ins w:id="2" w:author="对方律师" w:date="2027-01-01T09:00:00Z">"#;
const THEIR_DELETION: &str = concat!(
    r#"<w:del w:id="1" w:author="对方律师" w:date="2027-01-01T09:00:00Z">"#,
    "<w:r><w:delText>30</w:delText></w:r></w:del>"
);

/// A fictional sale, in which their lawyer has turned 30 days into 90. It has no numbering part.
fn draft(warranty: &str) -> Vec<u8> {
    let payment = [
        r#"<w:p><w:commentRangeStart w:id="3"/><w:commentRangeStart w:id="4"/>"#,
        &run("甲方应在验收合格后"),
        THEIR_DELETION,
        THEIR_INSERTION,
        &run("90"),
        "</w:ins>",
        &run("日内支付余款。"),
        r#"<w:commentRangeEnd w:id="3"/><w:r><w:commentReference w:id="3"/></w:r>"#,
        r#"<w:commentRangeEnd w:id="4"/><w:r><w:commentReference w:id="4"/></w:r></w:p>"#,
    ];
    let before = [
        "设备买卖合同",
        "甲方（买方）：青禾示例食品有限公司",
        "乙方（卖方）：远岚示例机械有限公司",
        "第一条 价款",
        "合同总价为人民币1,000,000元。甲方应支付定金人民币250,000元。",
        "第二条 付款",
    ];
    let after = [
        "第三条 质保",
        warranty,
        "第四条 违约责任",
        "设备使用中造成人身伤害的，乙方不承担责任。",
        "乙方逾期交货的，每日按合同总价的千分之五支付违约金。",
        "甲方（盖章）：",
        "乙方（盖章）：",
    ];
    let comment = |id, author, words| {
        format!(r#"<w:comment w:id="{id}" w:author="{author}">{}</w:comment>"#, paragraph(words))
    };
    Docx::new(&[before.map(paragraph).concat(), payment.concat(), after.map(paragraph).concat()].concat())
        .part(
            "comments",
            &[comment(3, "对方律师", "账期不可再短"), comment(4, "王同事", "底线是七十五天")].concat(),
        )
        .bytes()
}

fn review(desk: &Desk, draft: &[u8], options: &[&str]) -> Json {
    desk.write("draft.docx", draft);
    desk.json(&[&["run", "contract", "draft.docx", "--set", "side=卖方"], options].concat())
}

fn first_review(desk: &Desk, options: &[&str]) -> Json {
    review(desk, &draft("质保期为十二个月。"), options)
}

fn path<'r>(run: &'r Json, stem: &str, ending: &str) -> &'r str {
    let mut paths = run["files"].as_array().unwrap().iter().map(text);
    paths.find(|path| path.contains(&format!("/{stem}-")) && path.ends_with(ending)).unwrap()
}

/// The XML of every part of an Office file.
fn unpacked(path: &str) -> String {
    let mut archive = ZipArchive::new(File::open(path).unwrap()).unwrap();
    (0..archive.len()).map(|index| read_to_string(archive.by_index(index).unwrap()).unwrap()).collect()
}

fn external(run: &Json) -> String {
    unpacked(path(run, "redline-external", ".docx"))
}

fn findings(run: &Json) -> impl Iterator<Item = &Json> {
    run["outputs"]["findings"].as_array().unwrap().iter()
}

/// Dismisses the finding on the earnest money, and accepts the rest.
fn decide(desk: &Desk, run: &Json) -> Json {
    desk.register("lin", &["--role", "lawyer"]);
    let answer = |gate: &Json| {
        let verdict = if text(&gate["reason"]).contains("定金") { "reject" } else { "approve" };
        desk.by("lin", &["decide", text(&gate["id"]), verdict, "--reason", "内部理由"]).done()
    };
    run["gates"].as_array().unwrap().iter().map(answer).collect::<Vec<_>>().pop().unwrap()
}

#[test]
fn their_tracked_change_is_reviewed_and_shown_and_stays_theirs() {
    let desk = Desk::new();
    let run = first_review(&desk, &[]);
    assert!(
        findings(&run).any(|it| it["quote"].as_str().is_some_and(|quote| quote.contains("后90日内"))),
        "{run}"
    );
    let page = fs::read_to_string(path(&run, "issues", ".html")).unwrap();
    assert!(page.contains("<del>30</del> <ins>90</ins>") && page.contains("对方律师"));
    assert!(unpacked(path(&run, "issues", ".xlsx")).contains("修订人：对方律师"));

    let decided = decide(&desk, &run);
    for redline in [unpacked(path(&decided, "redline-internal", ".docx")), external(&decided)] {
        for theirs in
            [THEIR_DELETION, THEIR_INSERTION, r#"<w:comment w:id="3" w:author="对方律师">"#, "账期不可再短"]
        {
            assert!(redline.contains(theirs), "{theirs}");
        }
        assert!(redline.matches("<w:ins ").count() > 1);
    }
}

#[test]
fn nothing_of_ours_goes_out_before_a_lawyer_accepts_it() {
    let desk = Desk::new();
    let run = first_review(&desk, &[]);
    let copy = external(&run);
    assert_eq!((copy.matches("<w:ins ").count(), copy.matches("<w:comment ").count()), (1, 3));
    assert!(copy.contains("草稿"));
    let page = fs::read_to_string(path(&run, "issues", ".html")).unwrap();
    assert!(page.contains("对外版本保留了原稿中 对方律师、王同事 的批注"));
}

#[test]
fn the_external_copy_holds_accepted_wording_and_nothing_internal() {
    let desk = Desk::new();
    let decided = decide(&desk, &first_review(&desk, &["--set", "colleagues=王同事"]));
    let signed = desk.approve("lin", &decided).done();
    let (internal, copy) = (unpacked(path(&signed, "redline-internal", ".docx")), external(&signed));
    for finding in findings(&signed) {
        let is_accepted = finding["decision"] == "accepted";
        for words in ["reason", "fallback"].iter().filter_map(|field| finding[field].as_str()) {
            assert_eq!((internal.contains(words), copy.contains(words)), (is_accepted, false), "{words}");
        }
        assert!(finding["note"].as_str().is_none_or(|note| copy.contains(note) == is_accepted), "{finding}");
    }
    for secret in ["可退让至", "首选", "[高", "[中", "内部", "王同事", "七十五天", "Countersign", "已采纳"]
    {
        assert!(internal.contains(secret) && !copy.contains(secret), "{secret}");
    }
    assert!(!copy.contains(text(&signed["run"])) && !copy.contains("草稿") && !copy.contains("预付款"));
    assert!(copy.contains(r#"w:author="远岚示例机械有限公司""#));

    desk.call(&["export", text(&signed["run"]), "-o", "run.zip"]).succeeded();
    desk.call(&["verify", "run.zip"]).succeeded();
}

#[test]
fn the_next_draft_shows_its_untracked_edit_and_still_no_fallback() {
    let desk = Desk::new();
    let first = decide(&desk, &first_review(&desk, &[]));
    desk.approve("lin", &first).done();
    fs::rename(desk.path("draft.docx"), desk.path("first.docx")).unwrap();
    let previous = format!("previous={}", text(&first["run"]));
    let next = review(
        &desk,
        &draft("质保期为六十个月。"),
        &["--set", &previous, "--set", "previous_draft=first.docx"],
    );
    assert!(fs::read_to_string(path(&next, "issues", ".html")).unwrap().contains("未留痕"));
    let carried: Vec<_> =
        findings(&next).filter(|it| it["carried"] == true && it["decision"] == "accepted").collect();
    let copy = external(&next);
    assert!(carried.iter().any(|it| it["fallback"].as_str().is_some_and(|it| it.contains("可退让至"))));
    assert!(carried.iter().filter_map(|it| it["note"].as_str()).all(|note| copy.contains(note)));
    assert!(!copy.contains("可退让至"));
}

#[test]
fn an_internal_redline_that_comes_back_as_the_draft_leaks_no_comment() {
    let desk = Desk::new();
    let redline = fs::read(path(&first_review(&desk, &[]), "redline-internal", ".docx")).unwrap();
    let copy = external(&review(&desk, &redline, &[]));
    assert!(copy.contains("账期不可再短") && !copy.contains("可退让至") && !copy.contains("内部文件"));
}

#[test]
fn a_review_that_is_refused_has_no_external_copy() {
    let desk = Desk::new();
    let decided = decide(&desk, &first_review(&desk, &[]));
    let refused =
        desk.by("lin", &["decide", text(&decided["gates"][0]["id"]), "reject", "--reason", "重审"]).done();
    assert_eq!(refused["files"].as_array().unwrap().len(), 4);
    assert!(!fs::exists(path(&decided, "redline-external", ".docx")).unwrap());
}

#[test]
fn a_text_contract_in_english_gets_every_report() {
    let desk = Desk::new();
    desk.write(
        "draft.txt",
        "SERVICES AGREEMENT\n\nThis Agreement is between Alder Example Ltd (the \"Customer\") and Birch Example Ltd \
         (the \"Provider\").\n\n1. Fees. The price is Ten Dollars ($20) <b>=1+1</b>.\n\n2. Term. It ends on 31 March 2029.\n",
    );
    let run = desk.json(&["run", "contract", "draft.txt", "--set", "side=customer"]);
    assert!(unpacked(path(&run, "redline-internal", ".docx")).contains("Internal: not for the other side"));
    assert!(external(&run).contains("DRAFT"));
    for stem in ["summary", "issues"] {
        let page = fs::read_to_string(path(&run, stem, ".html")).unwrap();
        assert!(page.contains("Draft, not signed") && page.contains("2029-03-31") && !page.contains("<b>=1"));
    }
}
