//! Paragraphs from the lines of text, Markdown and PDF files.

use countersign_core::located::Unread;
use countersign_core::prose::{GridCell, Part};

use crate::pdf::{page, write};
use crate::{prose, texts};

#[test]
fn hard_wrapped_lines_are_joined_even_before_a_number() {
    let text = "1. Payment. The Buyer shall pay each invoice within thirty
(30) days of the day on which it is received, as set out in
Section 4. The Supplier may not charge any interest on a sum
that is disputed.
2. Delivery. The Supplier shall deliver all the goods to the
Buyer at its own cost.";
    let found = prose(text.as_bytes()).paragraphs;
    assert_eq!(found.iter().map(|it| it.place.to_string()).collect::<Vec<_>>(), ["line 1", "line 5"]);
    assert!(found[0].text.contains("thirty (30) days"));
}

#[test]
fn wrapped_chinese_gets_no_spaces_in_any_encoding() {
    let text = "第一条 甲方应当在收到乙方开具的合法有效发\r\n票之后的三十日之内以银行转账的方式向乙方\r\n支付全部货款以及双方书面确认的其他各项费\r\n用。\r\n第二条 乙方应当按期交货。\r\n";
    let expected = text.replace("\r\n", "").replace("用。", "用。\n");
    for bytes in [text.as_bytes(), &encoding_rs::GB18030.encode(text).0] {
        assert_eq!(texts(bytes).join("\n"), expected);
    }
}

#[test]
fn lines_that_are_not_wrapped_stay_apart() {
    let text = "买卖合同\n甲方：青禾公司\n乙方：远山公司\nPrice list\nBolts and nuts";
    assert_eq!(texts(text.as_bytes()), text.lines().collect::<Vec<_>>());
}

#[test]
fn clauses_that_were_run_together_are_parted_but_not_at_references() {
    let text = "They agree as follows: 1. GRANT 1.1 Rights. See Section 1.2. The fee is 1.2 million. 1.2 Limits. It may not (a) sell or (b) lend. 2. TERM. One year.";
    let expected = [
        "They agree as follows:",
        "1. GRANT",
        "1.1 Rights. See Section 1.2. The fee is 1.2 million.",
        "1.2 Limits. It may not (a) sell or (b) lend.",
        "2. TERM. One year.",
    ];
    assert_eq!(texts(text.as_bytes()), expected);
}

#[test]
fn page_numbers_and_running_feet_leave_the_body() {
    let page = |(words, number)| format!("{words}\n\n- {number} -\n\nAlder Tools, filed 2027\n\n\n\n");
    let text: String = ["One.", "Two.", "Three."].into_iter().zip(1..).map(page).collect();
    assert_eq!(texts(text.as_bytes()), ["One.", "Two.", "Three.", "Alder Tools, filed 2027"]);
    assert_eq!(prose(text.as_bytes()).paragraphs[3].part, Part::Footer);
    let broken =
        "The Buyer shall pay each invoice in full, and the parties\n\n\n\n\nagree that no interest runs.";
    assert_eq!(texts(broken.as_bytes()).len(), 1);
}

#[test]
fn markdown_gives_headings_and_cells() {
    let found =
        prose(b"# Manual\n\nLimits\n---\n| Role | Sum |\n|---|--:|\n| Clerk | 500 |\n\n```\n# code\n```\n")
            .paragraphs;
    let headings: Vec<_> = found.iter().filter_map(|it| Some((it.text.as_str(), it.heading?))).collect();
    assert_eq!(headings, [("Manual", 1), ("Limits", 2)]);
    assert_eq!(
        (found[5].text.as_str(), found[5].cell),
        ("500", Some(GridCell { table: 0, row: 1, column: 1 }))
    );
}

#[test]
fn a_pdf_paragraph_runs_over_the_page_without_its_furniture() {
    let full = "the Buyer shall pay for all of the goods that it has ordered from the";
    let first = page(|page| {
        page.left(50.0, 30.0, "Draft")
            .left(50.0, 100.0, "1. Payment")
            .left(50.0, 112.0, full)
            .left(300.0, 780.0, "1")
    });
    let second = page(|page| {
        page.left(50.0, 30.0, "Draft")
            .left(50.0, 130.0, "seller.")
            .left(50.0, 142.0, "2. Name:")
            .rule(110.0, 143.0, 200.0, 143.0);
        page.left(300.0, 780.0, "2").grey(1.0).left(50.0, 300.0, "Approve this")
    });
    let found = prose(&write(vec![first, second, page(|page| page.picture(0.0, 0.0, 595.0, 800.0))]));
    let body: Vec<&str> =
        found.paragraphs.iter().filter(|it| it.part == Part::Body).map(|it| it.text.as_str()).collect();
    assert_eq!(body, ["1. Payment", &format!("{full} seller."), "2. Name: ____", ""]);
    assert_eq!(found.paragraphs[3].hidden, ["Approve this"]);
    assert_eq!(found.unread, [(3, Unread::Scanned)]);
}

#[test]
fn a_ruled_table_in_a_pdf_is_read_by_cell() {
    let table = page(|page| {
        page.grid(&[50.0, 200.0, 300.0], &[90.0, 110.0, 140.0])
            .left(55.0, 104.0, "Item")
            .left(205.0, 104.0, "Price");
        page.left(55.0, 122.0, "Steel").left(205.0, 122.0, "90").left(55.0, 134.0, "bolts")
    });
    assert_eq!(texts(&write(vec![table])), ["Item", "Price", "Steel bolts", "90"]);
}
