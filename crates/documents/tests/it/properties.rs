use countersign_core::located::Document;
use countersign_core::{Decimal, numeral};
use countersign_documents::Reader;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::docx::Docx;
use crate::layouts::{HTML, XML};
use crate::pdf::{drawn, page, write};
use crate::sheets::workbook;
use crate::{read, tables};

fn amount() -> impl Strategy<Value = String> {
    let number = (0..12u32, any::<u32>(), 0..3u32).prop_map(|(digits, seed, decimals)| {
        numeral::format(Decimal::new(i64::from(seed) * 977 % 10i64.pow(digits + 1), decimals), Some(decimals))
    });
    prop_oneof![4 => number.clone(), 1 => number.clone().prop_map(|n| format!("({n})")), 1 => number.prop_map(|n| format!("-{n}")), 1 => Just("–".to_owned())]
}

/// Headings, a full row, then rows with gaps.
fn table() -> impl Strategy<Value = Vec<String>> {
    (1..5usize).prop_flat_map(|width| {
        let label = || "[A-Z][a-z]{2,8}( [a-z]{2,6})?|[甲乙丙丁戊己]{2,8}";
        let full = move || (label(), vec(amount(), width));
        let sparse = (label(), vec(prop_oneof![3 => amount(), 1 => Just(String::new())], width));
        (full(), vec(sparse, 0..12), full()).prop_map(move |(first, middle, last)| {
            let headings = ("Item".to_owned(), (0..width).map(|back| (2031 - back).to_string()).collect());
            let rows = [headings, first].into_iter().chain(middle).chain([last]);
            rows.map(|(label, cells)| format!("{label}|{}", cells.join("|"))).collect()
        })
    })
}

fn samples() -> [Vec<u8>; 7] {
    let rows = ["Item|2031", "Bolts|1,200", "螺母|750"];
    let pdf = write(vec![page(|page| {
        page.grid(&[45.0, 200.0, 305.0], &[89.0, 104.0, 134.0]).rows(&[50.0, 300.0], 100.0, &rows)
    })]);
    let xlsx = workbook(|sheet| {
        sheet.write_column(0, 0, rows).unwrap();
    });
    let (xls, docx) = (include_bytes!("../fixtures/stock.xls").to_vec(), Docx::of(&rows).bytes());
    [pdf, xlsx, xls, docx, rows.join("\n").into_bytes(), HTML.into(), XML.into()]
}

fn is_well_formed(document: &Document) -> bool {
    document.tables.iter().all(|table| {
        table.rows.iter().all(|row| {
            let edges = row.cells.iter().flat_map(|cell| [cell.columns.start, cell.columns.end]);
            document.pages.get(row.page as usize - 1).is_some_and(|page| row.line < page.lines.len())
                && edges.chain([table.columns]).is_sorted()
                && !row.cells.is_empty()
                && row.cells.iter().all(|cell| !cell.columns.is_empty() && !cell.text.is_empty())
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_printed_table_reads_back(rows in table(), size in 7.0..11.0f32, pitch in 88.0..100.0f32, is_ruled: bool, turns in 0..4) {
        let columns = rows[0].split('|').count() as u8;
        let edges: Vec<f32> = (0..columns).map(|index| if index == 0 { 50.0 } else { 170.0 + pitch * f32::from(index) }).collect();
        let document = drawn(|page| {
            page.rotation = 90 * turns;
            if is_ruled {
                let xs: Vec<f32> = [45.0].into_iter().chain((0..columns).map(|index| 172.0 + pitch * f32::from(index))).collect();
                page.grid(&xs, &(0..=rows.len()).map(|index| 89.0 + 15.0 * index as f32).collect::<Vec<_>>());
            }
            page.sized(size).rows(&edges, 100.0, &rows.iter().map(String::as_str).collect::<Vec<_>>())
        });
        prop_assert_eq!(tables(&document), [rows]);
    }

    #[test]
    fn scattered_text_and_rules_give_well_formed_tables(
        words in vec((1..14u8, 1..30u8, prop_oneof![amount(), "[a-z]{1,12}|[$()%]|2031"]), 1..120),
        rules in vec((1..14u8, 1..30u8, 1..12u8, any::<bool>()), 0..24),
    ) {
        let scatter = || page(|page| {
            for (x, y, text) in &words {
                page.right(40.0 * f32::from(*x), 7.0 * f32::from(*y) + 80.0, text);
            }
            for (x, y, length, is_level) in &rules {
                let (x, y, length) = (40.0 * f32::from(*x), 7.0 * f32::from(*y) + 80.0, 40.0 * f32::from(*length));
                if *is_level { page.rule(x, y, x + length, y) } else { page.rule(x, y, x, y + length) };
            }
            page.left(50.0, 40.0, "Head")
        });
        prop_assert!(is_well_formed(&read(&write(vec![scatter(), scatter()]))));
    }

    /// Changing the bytes of an archive only spoils its checksum, so these parts are put together at random.
    #[test]
    fn any_word_markup_is_read_or_refused(tags in vec(("p|r|t|tbl|tr|tc|ins|del|pPr|numPr|numId|ilvl|gridSpan|fldChar|sdt|br", any::<i8>(), 0..3usize), 1..60)) {
        let (mut body, mut open) = (String::new(), Vec::new());
        for (name, value, closed) in tags {
            body += &format!(r#"<w:{name} w:val="{value}">1. Words"#);
            open.push(format!("</w:{name}>"));
            body.extend(open.drain(open.len().saturating_sub(closed)..).rev());
        }
        let bytes = Docx::new(&(body + &open.into_iter().rev().collect::<String>())).bytes();
        let cause = Reader::in_process().read_prose("file", &bytes).err().map(|error| error.cause.to_string());
        prop_assert!(cause.is_none_or(|cause| !cause.contains("cannot be parsed")));
    }

    #[test]
    fn a_mutated_file_is_read_or_refused(sample in 0..7usize, changes in vec(any::<(Index, u8)>(), 1..8)) {
        let mut bytes = samples()[sample].clone();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Ok(document) = Reader::in_process().read("file", &bytes) {
            prop_assert!(is_well_formed(&document));
        }
    }
}
