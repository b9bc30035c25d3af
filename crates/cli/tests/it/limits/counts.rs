//! The limits on how many files, rows and entries there may be, and on the memory to read one.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::borrower::intake::{overwrite, zip};
use crate::desk::Desk;
use crate::server::site::Site;
use crate::staff::{ADMIN, passphrase, payments};
use crate::statements::Company;

/// It states a size of 501 MiB.
fn bomb() -> Vec<u8> {
    let mut bomb = zip([("huge.csv", "0")]);
    overwrite(&mut bomb, "huge.csv", 24, &(501_u32 << 20).to_le_bytes());
    bomb
}

#[test]
fn an_archive_past_a_limit_is_refused_and_leaves_no_run() {
    let many = |count: usize| zip((0..count).map(|index| (format!("{index}.txt"), "a")));
    let deep = (0..3).fold(many(1), |inner, _| zip([("inner.zip", inner)]));
    let desk = Desk::new();
    for (archive, cause) in [
        (many(1_001), "1000 files"),
        (many(10_001), "10000 entries"),
        (bomb(), "500 MiB"),
        (deep, "at most 3 deep"),
        (many(0), "empty"),
    ] {
        desk.write("file.zip", archive);
        desk.stops(&["run", "credit", "file.zip"], cause);
    }
    desk.write(&format!("{}a.txt", "deep/".repeat(17)), "a");
    desk.stops(&["run", "credit", "deep"], "16 deep");
    assert!(desk.lines(&["runs"]).is_empty());
}

#[test]
fn the_server_refuses_more_archives_than_it_unpacks_at_once_and_goes_on() {
    let site = Site::start(Desk::new(), "");
    let (ann, bomb) = (site.hire("ann", &["--role", "analyst"]), bomb());
    let send = |name, content: &[u8]| ann.upload("runs", &[("pack", "credit")], &[("file", name, content)]);
    std::thread::scope(|scope| {
        for _ in 0..9 {
            scope.spawn(|| assert!(send("file.zip", &bomb).refused(422, "invalid").contains("500 MiB")));
        }
    });
    send("accounts.csv", Company::default().csv().as_bytes()).ok();
    assert_eq!(site.desk.lines(&["runs"]).len(), 1);
}

#[test]
fn an_xls_file_that_spans_too_many_cells_is_refused() {
    // It has two cells: A1 and IV15701.
    Desk::new().stops_reading(include_bytes!("far.xls"), "4000000 cells in an XLS file");
}

#[test]
fn headings_are_looked_for_under_fifty_titles_and_no_more() {
    let desk = Desk::new();
    desk.write("tiny/pack.yaml", super::PACK);
    let table = |titles| format!("{}count,note\n3,a\n", "A title\n".repeat(titles));
    desk.write("rows.csv", table(50));
    let (code, printed) = desk.capped(&["batch", "tiny", "rows.csv", "--json"]);
    assert!(code == Some(0) && printed.contains(r#""count":"3""#), "{printed}");
    desk.write("rows.csv", table(52));
    desk.stops(&["batch", "tiny", "rows.csv"], "no column is headed `count`");
}

#[test]
fn a_bank_file_or_a_form_past_its_limit_is_named_as_unread() {
    let desk = Desk::new();
    let rows = |count, row: fn(usize) -> String| (0..count).map(row).collect::<String>();
    let accounts = rows(101, |at| format!("7700{at:04},2025-01-02,5,5\n"));
    let statements = rows(5_001, |at| format!(",Opening balance,,{at}\n2025-01-02,Sale,1,{}\n", at + 1));
    desk.write("file/accounts.csv", Company::default().csv());
    desk.write("file/wide.csv", format!("Account number,Date,Amount,Balance\n{accounts}"));
    desk.write("file/long.csv", format!("Date,Description,Amount,Balance\n{statements}"));
    desk.write("file/form.csv", format!("Loan application\n{}", "Term,1 year\n".repeat(20_000)));
    let (code, printed) = desk.capped(&["run", "credit", "file", "--json"]);
    assert_eq!(code, Some(0), "{printed:.600}");
    for cause in
        ["wide.csv has over 100 accounts", "long.csv has over 100 accounts or 5,000", "over 20,000 lines"]
    {
        assert!(printed.contains(cause), "{cause}");
    }
}

#[test]
fn too_many_adjustments_are_refused() {
    let desk = Desk::new().with_bank();
    let entries: String = (0..1_001).map(|at| format!("A{at},B:liquid,1,Late,Voucher\n")).collect();
    desk.write("entries.csv", format!("id,cell,amount,reason,evidence\n{entries}"));
    let arguments = crate::returns::arguments("2024-12-31", &["adjustments=entries.csv"]);
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    desk.stops(&arguments, "entries.csv, row 1002: a run takes at most 1000 adjustments");
}

#[test]
fn too_many_files_of_knowledge_are_refused() {
    let desk = Desk::new();
    (0..10_001).for_each(|file| desk.write(&format!("many/{file}.md"), ""));
    desk.write(&format!("{}a.md", "deep/".repeat(18)), "A note.");
    desk.stops(&["knowledge", "add", "notes", "many"], "10000 files at most");
    desk.stops(&["knowledge", "add", "notes", "deep"], "16 folders deep");
}

#[test]
fn policies_that_are_too_long_are_refused() {
    let mut desk = payments("", &["ben"]);
    desk.write("long.cedar", "permit (principal, action, resource);\n".repeat(1_800));
    desk.variables.push(("COUNTERSIGN_PASSPHRASE", passphrase(ADMIN)));
    desk.stops(&["policy", "set", "long.cedar", "--as", ADMIN], "longer than 64 KiB");
}

#[test]
fn a_list_with_too_many_entries_is_refused() {
    let desk = Desk::new();
    desk.write("list.txt", "a\n".repeat(1_000_001));
    desk.write("names.txt", "Quillon\n");
    desk.stops(&["screen", "--list", "list.txt", "--names", "names.txt"], "limit of 1000000 entries");
}

#[test]
fn a_pdf_that_unpacks_past_the_readers_memory_is_refused() {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let [first, further] = [(); 2].map(|()| {
        encoder.write_all(&vec![b' '; super::MEBIBYTE]).unwrap();
        encoder.flush().unwrap();
        std::mem::take(encoder.get_mut())
    });
    let stream = [first, further.repeat(2_200)].concat();
    let start = format!(
        "%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n2 0 obj\n<</Type/Pages/Count 1/Kids[3 0 R]>>\nendobj\n\
         3 0 obj\n<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>\nendobj\n\
         4 0 obj\n<</Filter/FlateDecode/Length {}>>stream\n",
        stream.len()
    );
    let end = b"\nendstream\nendobj\ntrailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF\n";
    Desk::new().stops_reading([start.as_bytes(), &stream, end].concat(), "of memory to read it");
}
