use countersign_core::located::Place;
use pdf_writer::Rect;

use crate::pdf::drawn;
use crate::{lines, tables};

#[test]
fn lines_follow_the_page_and_not_the_order_of_drawing() {
    let document = drawn(|page| page.left(300.0, 120.0, "d").left(50.0, 120.5, "c").left(50.0, 100.0, "a b"));
    assert_eq!(lines(&document), ["a b", "c|d"]);
}

#[test]
fn fake_bold_is_read_once_and_double_letters_twice() {
    let document = drawn(|page| {
        page.left(50.0, 100.0, "All 1,100").left(50.3, 100.0, "All 1,100").left(50.3, 100.3, "All 1,100")
    });
    assert_eq!(lines(&document), ["All 1,100"]);
}

#[test]
fn a_word_drawn_in_pieces_is_one_word() {
    let document = drawn(|page| {
        page.left(50.0, 100.0, "Bal ").left(65.0, 100.0, "ance");
        page.left(50.0, 120.0, "Stock Shee ").left(99.5, 120.0, "t").left(50.0, 140.0, "Stock Annex b")
    });
    assert_eq!(lines(&document), ["Balance", "Stock Sheet", "Stock Annex b"]);
}

#[test]
fn letter_spacing_parts_no_words() {
    let document = drawn(|page| {
        page.left(50.0, 100.0, "库 存 清 单").left(50.0, 120.0, "项").left(80.0, 120.0, "目");
        page.content.set_char_spacing(2.5);
        page.left(50.0, 140.0, "STOCK LIST").left(50.0, 160.0, "12,345,678")
    });
    assert_eq!(lines(&document), ["库存清单", "项目", "STOCK LIST", "12,345,678"]);
}

#[test]
fn ligatures_radicals_and_compatibility_ideographs_become_ordinary() {
    let document = drawn(|page| page.left(50.0, 100.0, "proﬁt \u{2F26}\u{2ED3}\u{F9DD}（元）"));
    assert_eq!(lines(&document), ["profit 子长利（元）"]);
}

#[test]
fn a_footnote_mark_is_no_digit_of_its_number() {
    let document = drawn(|page| {
        page.rows(&[50.0, 300.0, 400.0], 100.0, &["Bolts|120|110", "Nuts|75|70"]);
        page.sized(6.0).left(300.0, 96.5, "1").left(70.0, 111.5, "2")
    });
    assert_eq!(lines(&document), ["Bolts|120|1|110", "Nuts 2|75|70"]);
    assert_eq!(tables(&document), [["Bolts|120|110", "Nuts 2|75|70"]]);
}

#[test]
fn dot_leaders_are_gaps() {
    let document = drawn(|page| {
        page.left(50.0, 100.0, "Bolts..........1,200").left(50.0, 115.0, "Nuts . . . . . .  .05")
    });
    assert_eq!(lines(&document), ["Bolts|1,200", "Nuts|.05"]);
}

#[test]
fn detached_signs_belong_to_their_number() {
    let document = drawn(|page| {
        page.left(50.0, 100.0, "Bolts")
            .left(240.0, 100.0, "$")
            .right(300.0, 100.0, "(1,200")
            .left(303.0, 100.0, ")");
        page.left(310.0, 100.0, "$")
            .right(370.0, 100.0, "900")
            .right(440.0, 100.0, "4.5")
            .left(446.0, 100.0, "%")
    });
    assert_eq!(lines(&document), ["Bolts|$(1,200)|$900|4.5%"]);
}

#[test]
fn neighbouring_amounts_never_fuse() {
    let document = drawn(|page| {
        page.right(300.0, 100.0, "12").left(300.6, 100.0, "3,456").rule(300.3, 90.0, 300.3, 104.0);
        page.left(50.0, 130.0, "1,234.50 6,789.00").left(50.0, 160.0, "1 234 567,89")
    });
    assert_eq!(lines(&document), ["12|3,456", "1,234.50|6,789.00", "1 234 567,89"]);
}

#[test]
fn boxes_are_on_the_page_as_it_is_shown() {
    let area = |rotation, crop| {
        let document = drawn(|page| {
            (page.rotation, page.crop) = (rotation, crop);
            page.left(100.0, 200.0, "word")
        });
        let Place::Page { page: 1, area, .. } = document.pages[0].lines[0].spans[0].place else {
            panic!("not on page 1")
        };
        [area.left, area.top, area.right, area.bottom].map(f32::round)
    };
    assert_eq!(area(0, None), [100.0, 192.0, 120.0, 202.0]);
    assert_eq!(area(0, Some(Rect::new(40.0, 0.0, 600.0, 750.0))), [60.0, 142.0, 80.0, 152.0]);
    assert_eq!(area(90, None), [598.0, 100.0, 608.0, 120.0]);
}

#[test]
fn a_table_printed_sideways_is_read_upright() {
    let rows = ["Bolts and washers|1,200|1,100", "Nuts|750|700"];
    let document = drawn(|page| {
        page.centre(300.0, 780.0, "Page 4");
        page.content.transform([0.0, 1.0, -1.0, 0.0, 800.0, 0.0]);
        page.rows(&[50.0, 300.0, 400.0], 100.0, &rows)
    });
    assert_eq!(tables(&document), [rows]);
    assert_eq!(lines(&document).last().unwrap(), "Page 4");
}

#[test]
fn a_number_that_overflows_a_rule_is_not_cut_in_two() {
    let document = drawn(|page| page.left(50.0, 100.0, "1,234.50").rule(57.5, 90.0, 57.5, 104.0));
    assert_eq!(lines(&document), ["1,234.50"]);
}
