//! Each limit of docs/limits.md, through the command, under a cap on memory and processor time.
#![cfg(target_os = "linux")]

mod counts;

use std::fs::File;
use std::io::{Cursor, Write};
use std::process::Command;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::Desk;
use crate::docx::Docx;

const MEBIBYTE: usize = 1 << 20;
/// In KiB and seconds. Each holds for a child process too.
const CAPS: &str = r#"ulimit -d 1048576 && ulimit -t 120 && exec "$0" "$@""#;
const PACK: &str = "name: tiny
version: 1.0.0
title: Tiny
roles: [clerk]
inputs: {count: number}
steps:
  ask: {when: inputs.count * 2 > 9, gate: {kind: decide, role: clerk, reason: Many}}
outputs: {count: inputs.count}
";

impl Desk {
    /// The exit code, which a command that passed a cap lacks, and all that it printed.
    fn capped(&self, arguments: &[&str]) -> (Option<i32>, String) {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", CAPS, env!("CARGO_BIN_EXE_countersign")])
            .args(arguments)
            .current_dir(self.path(""));
        let output = shell
            .env_clear()
            .envs(self.variables.clone())
            .env("COUNTERSIGN_HOME", self.path("home"))
            .output()
            .unwrap();
        (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
    }

    #[track_caller]
    fn stops(&self, arguments: &[&str], cause: &str) {
        let (code, printed) = self.capped(arguments);
        assert!(matches!(code, Some(1 | 2)) && printed.contains(cause), "{cause}: {code:?} {printed:.600}");
    }

    #[track_caller]
    fn stops_reading(&self, content: impl AsRef<[u8]>, cause: &str) {
        self.write("file", content);
        self.stops(&["read", "file"], cause);
    }

    #[track_caller]
    fn stops_checking(&self, extract: impl AsRef<[u8]>, cause: &str) {
        self.write("rates.csv", extract);
        self.stops(&["data", "check", "regulatory", "rates.csv", "--set", "return=cn-1104"], cause);
    }

    #[track_caller]
    fn stops_loading(&self, pack: &str, cause: &str) {
        self.write("tiny/pack.yaml", pack);
        self.stops(&["check", "tiny"], cause);
    }

    /// It takes no room on disk.
    fn write_sparse(&self, name: &str, start: &[u8], length: usize) {
        self.write(name, start);
        File::options().write(true).open(self.path(name)).unwrap().set_len(length as u64).unwrap();
    }
}

fn sheet_xml(rows: &str) -> String {
    format!(r#"<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">{rows}</Workbook>"#)
}

#[test]
fn a_file_that_is_too_large_is_refused() {
    let desk = Desk::new();
    for (length, cause) in [(200 * MEBIBYTE, "200 MiB"), (256 * MEBIBYTE, "256 MiB")] {
        desk.write_sparse("file", b"a,b\n", length + 1);
        desk.stops(&["read", "file"], cause);
    }
    desk.write_sparse("file", b"a,b\n", (64 << 30) + 1);
    desk.stops(&["run", "credit", "file"], "64 GiB");
    desk.stops(&["runs", "--config", "file"], "8 MiB");
}

#[test]
fn a_table_that_is_too_large_is_refused() {
    let desk = Desk::new();
    desk.stops_reading("1,1,1,1\n".repeat(500_001), "2000000 cells");
    desk.stops_reading(sheet_xml(&"<Worksheet/>".repeat(5_001)), "5000 pages or sheets");
    desk.stops_reading(sheet_xml(r#"<Worksheet><Row Index="1000000001"/></Worksheet>"#), "1000000000 rows");
    desk.stops_reading(format!("<table><tr>{}", "<td colspan=1000>x".repeat(18)), "16384 columns");
    for (text, cause) in [
        (format!("a{}", ",".repeat(16_384)), "16384 columns"),
        (format!("a,b\n{},1\n", "x".repeat(MEBIBYTE + 1)), "1 MiB in one cell"),
        (format!("a,b\n\"{}", "x".repeat(17 * MEBIBYTE)), "16 MiB in one row"),
    ] {
        desk.stops_reading(&text, cause);
        desk.stops_checking(&text, cause);
    }
    let stray = r#"<Row><Cell Index="16000"><Data>1</Data></Cell></Row>"#.repeat(626);
    desk.stops_checking(sheet_xml(&format!("<Worksheet>{stray}</Worksheet>")), "span over 10000000 cells");
}

#[test]
fn a_table_just_within_the_limits_is_read() {
    let desk = Desk::new();
    for text in [
        format!("a{}b", ",".repeat(16_383)),
        format!("a,b\n{},1\n", "x".repeat(MEBIBYTE)),
        sheet_xml(&"<Worksheet><Row><Cell><Data>1</Data></Cell></Row></Worksheet>".repeat(5_000)),
    ] {
        desk.write("file", text);
        let (code, printed) = desk.capped(&["read", "file", "--json"]);
        assert_eq!(code, Some(0), "{printed:.300}");
    }
}

#[test]
fn markup_that_is_too_deep_or_too_long_is_refused() {
    let (desk, deep) = (Desk::new(), "200 XML elements inside each other");
    desk.stops_reading(Docx::new(&"<w:sdt>".repeat(100_000)).bytes(), deep);
    desk.stops_reading(sheet_xml(&"<a>".repeat(100_000)), deep);
    desk.stops_reading("<table><tr><td>".repeat(100_000), deep);
    desk.write("file", "a\n".repeat(1_000_001));
    desk.stops(&["read", "file", "--outline"], "1000000 paragraphs or lines");
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused_whatever_size_it_states() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("[Content_Types].xml", SimpleFileOptions::default()).unwrap();
    archive.start_file("xl/workbook.xml", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    let spaces = vec![b' '; MEBIBYTE];
    (0..501).for_each(|_| archive.write_all(&spaces).unwrap());
    let (desk, mut bytes) = (Desk::new(), archive.finish().unwrap().into_inner());
    desk.stops_reading(&bytes, "500 MiB once unpacked");
    let listing = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[listing + 24..listing + 28].copy_from_slice(&9_u32.to_le_bytes());
    desk.stops_reading(&bytes, "file: the file is");
}

#[test]
fn a_pdf_with_too_many_pages_or_characters_is_refused() {
    let pdf = |pages: usize, words: &str| {
        let font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
        let content = format!("BT /F 9 Tf 9 9 Td ({words}) Tj ET");
        let kids: String = (4..pages + 4).map(|page| format!("{page} 0 R ")).collect();
        let page =
            format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}/Contents 3 0 R>>");
        let start = [
            "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
            format!("<</Type/Pages/Count {pages}/Kids[{kids}]>>"),
            format!("<</Length {}>>stream\n{content}\nendstream", content.len()),
        ];
        let objects = (1..).zip(start.into_iter().chain(vec![page; pages]));
        let objects: String =
            objects.map(|(number, object)| format!("{number} 0 obj\n{object}\nendobj\n")).collect();
        format!("%PDF-1.4\n{objects}trailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF\n")
    };
    let desk = Desk::new();
    desk.stops_reading(pdf(5_001, "a"), "5000 pages or sheets");
    desk.stops_reading(pdf(1, &"a".repeat(500_001)), "500000 characters on one page");
}

#[test]
fn parquet_is_read_apart_so_that_no_file_can_end_the_command() {
    let desk = Desk::new();
    desk.write("rates.parquet", include_bytes!("rates.parquet"));
    let check = ["data", "check", "regulatory", "rates.parquet", "--set", "return=cn-1104"];
    let (code, printed) = desk.capped(&check);
    assert_eq!(code, Some(0), "{printed}");

    // Thrift for a schema of groups, each inside the one before, which overflows the stack of a parser that recurs.
    let mut footer = b"\x15\x02\x19\xFC\xC1\x9A\x0C\x48\x01r\x15\x02\x00".to_vec();
    footer.extend(b"\x35\x00\x18\x01g\x15\x02\x00".repeat(199_999));
    footer.extend(b"\x15\x02\x25\x00\x18\x01x\x00\x16\x00\x19\x0C\x00");
    desk.write(
        "rates.parquet",
        [b"PAR1", &footer[..], &(footer.len() as u32).to_le_bytes(), b"PAR1"].concat(),
    );
    desk.stops(&check, "rates.parquet");

    desk.write_sparse("rates.parquet", b"PAR1", (1 << 30) + 1);
    desk.stops(&check, "a Parquet file may have 1 GiB");
}

#[test]
fn yaml_and_expressions_that_are_too_deep_or_too_large_are_refused() {
    let desk = Desk::new();
    desk.write("tiny/pack.yaml", PACK);
    assert_eq!(desk.capped(&["check", "tiny"]).0, Some(0));
    let aliases: String =
        (0..12).map(|at| format!("a{}: &a{0} [{}]\n", at + 1, format!("*a{at}, ").repeat(9))).collect();
    let steps: String = (0..1_000).map(|at| format!("  step{at}: {{}}\n")).collect();
    let with = |expression: String| PACK.replace("inputs.count * 2", &expression);
    for (pack, cause) in [
        (format!("{}a", "- ".repeat(1_000)), "nested more than 32 deep"),
        (format!("a0: &a0 [laugh]\n{aliases}"), "expands to more than 64 MB"),
        (with(format!("{}1{}", "(".repeat(3_000), ")".repeat(3_000))), "nested"),
        (with(format!("1{}", "+1".repeat(3_000))), "nested"),
        (PACK.replace("steps:\n", &format!("steps:\n{steps}")), "1 to 1000 steps"),
        (with(format!("1{}", " + 1".repeat(2_000))), "longer than 8000 bytes"),
        (format!("{PACK}#{}", " ".repeat(8 * MEBIBYTE)), "larger than 8 MB"),
    ] {
        desk.stops_loading(&pack, cause);
    }
}

#[test]
fn sql_that_is_too_long_or_too_deep_is_refused() {
    let desk = Desk::new();
    desk.write("t.csv", "a\n1\n");
    let layers: String = (0..65).map(|at| format!("  l{}: {{sql: SELECT a FROM l{at}}}\n", at + 1)).collect();
    for (column, more, cause) in [
        (format!("a{}", " ".repeat(32 << 10)), "", "longer than 32768 bytes"),
        (format!("{}a{}", "(".repeat(9_000), ")".repeat(9_000)), "", "layers.l0"),
        (format!("a{}", "+a".repeat(15_000)), "", "more than 64 operators"),
        (format!("a{}", "+a".repeat(65)), "", "more than 64 operators"),
        (format!("{}a{}", "coalesce(".repeat(40), ",a)".repeat(40)), "", "more than 10 calls"),
        (
            format!("a FROM t{} UNION ALL SELECT a", " UNION ALL SELECT a FROM t".repeat(64)),
            "",
            "more than 64",
        ),
        ("a".into(), &layers, "more than 64 layers"),
    ] {
        let first = format!("  l0: {{sql: 'SELECT {column} AS a FROM t'}}\n");
        desk.write(
            "catalogue.yaml",
            format!("tables:\n  t: {{columns: {{a: integer}}}}\nlayers:\n{first}{more}"),
        );
        let settings = ["--set", "return=cn-1104", "--set", "definitions=catalogue.yaml"];
        desk.stops(&[&["data", "check", "regulatory", "t.csv"][..], &settings].concat(), cause);
    }
}

#[test]
fn a_pack_with_too_much_in_it_is_refused() {
    let (large, many, deep) = (Desk::new(), Desk::new(), Desk::new());
    (0..5).for_each(|file| large.write_sparse(&format!("tiny/{file}"), b"", 7 * MEBIBYTE));
    large.stops_loading(PACK, "past 32 MB");
    (0..2_000).for_each(|file| many.write(&format!("tiny/{file}"), ""));
    many.stops_loading(PACK, "at most 2000 files");
    deep.write(&format!("tiny/{}file", "in/".repeat(9)), "");
    deep.stops_loading(PACK, "more than 8 folders deep");
}

#[test]
fn json_and_toml_that_are_too_deep_are_refused() {
    let (desk, deep) = (Desk::new(), "[".repeat(100_000));
    desk.write("notes.jsonl", format!(r#"{{"id": "a", "text": {deep}"#));
    desk.stops(&["knowledge", "add", "notes", "notes.jsonl"], "recursion limit");
    desk.write("tiny/pack.yaml", PACK.replace("{count: number}", "{count: number, more: any}"));
    desk.stops(&["run", "tiny", "--set", "count=1", "--set", &format!("more={deep}")], "recursion limit");
    desk.write("deep.toml", format!("a = {deep}"));
    desk.stops(&["runs", "--config", "deep.toml"], "line 1");
}

#[test]
fn a_picture_with_too_many_pixels_or_pages_is_refused() {
    // A grey TIFF whose pages are all of this size, and all start at the same byte.
    let tiff = |side: u32, pages: u32| {
        let tags = [(256_u16, side), (257, side), (258, 8), (262, 1), (273, 8), (279, 1)];
        let mut bytes = b"II*\0\x08\0\0\0".to_vec();
        for page in 1..=pages {
            bytes.extend([6, 0]);
            for (tag, value) in tags {
                bytes.extend([&tag.to_le_bytes()[..], &[4, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat());
            }
            bytes.extend(if page < pages { 8 + 78 * page } else { 0 }.to_le_bytes());
        }
        bytes
    };
    let desk = Desk::new();
    desk.stops_reading(tiff(11_000, 1), "120 million pixels");
    desk.write("home/config.toml", "[ocr]\nfolder = \"models\"\n");
    desk.stops_reading(tiff(1, 1_001), "1000 pages to read by OCR");
}
