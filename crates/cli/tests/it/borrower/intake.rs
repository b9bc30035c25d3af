//! Folders and archives, as people send them.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{assert_says, desk, run, states};
use crate::desk::{Desk, check, figure};
use crate::docx::Docx;
use crate::statements::Company;

pub(crate) fn zip<N: AsRef<str>, C: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, C)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn positions(bytes: &[u8], part: &[u8]) -> Vec<usize> {
    bytes.windows(part.len()).enumerate().filter(|(_, window)| *window == part).map(|(at, _)| at).collect()
}

/// Writes over the entry of the archive's directory, which starts 46 bytes before the name.
pub(crate) fn overwrite(archive: &mut [u8], name: &str, offset: usize, bytes: &[u8]) {
    let at = positions(archive, name.as_bytes()).last().unwrap() - 46 + offset;
    archive[at..at + bytes.len()].copy_from_slice(bytes);
}

fn rename(archive: &mut [u8], name: &str, bytes: &[u8]) {
    for at in positions(archive, name.as_bytes()) {
        archive[at..at + name.len()].copy_from_slice(bytes);
    }
}

#[test]
fn a_zip_from_chinese_windows_keeps_its_names_and_loses_only_litter() {
    let (desk, books) = (Desk::new(), Company::default().csv());
    let mut archive = zip([
        ("x/NNNNNNNN.csv", books.as_bytes()),
        ("x/2024/notes.txt", b"one"),
        ("x/2025/notes.txt", b"two"),
        ("x/inner.zip", &zip([("copy.csv", &books)])),
        ("x/letter.docx", &Docx::of(&["Dear Sir"]).bytes()),
        ("../../twin_a.txt", b"three"),
        ("../../twin_b.txt", b"four"),
        ("__MACOSX/x/._notes.txt", b"junk"),
        ("x/.DS_Store", b"junk"),
        ("x/Thumbs.db", b"junk"),
        ("x/~$letter.docx", b"junk"),
    ]);
    rename(&mut archive, "NNNNNNNN", b"\xB2\xC6\xCE\xF1\xB1\xA8\xB1\xED");
    rename(&mut archive, "twin_b", b"twin_a");
    desk.write("file", archive);
    let unknown = "unrecognised";
    assert_eq!(
        states(&run(&desk, &[])),
        [
            ("twin_a.txt", unknown),
            ("(2)/twin_a.txt", unknown),
            ("2024/notes.txt", unknown),
            ("2025/notes.txt", unknown),
            ("copy.csv", "read"),
            ("letter.docx", unknown),
            ("财务报表.csv", "duplicate"),
        ]
    );
}

#[test]
fn each_file_that_cannot_be_read_is_named_while_the_rest_goes_on() {
    let desk = desk();
    let mut archive = zip([("locked.pdf", vec![7; 50]), ("liar.csv", vec![b'0'; 5_000_000])]);
    overwrite(&mut archive, "locked.pdf", 8, &[1]);
    overwrite(&mut archive, "liar.csv", 24, &100_u32.to_le_bytes());
    desk.write("file/more.zip", archive);
    desk.write(
        "file/deep.zip",
        (0..3).fold(zip([("a.txt", "a")]), |inner, depth| zip([(format!("{depth}.zip"), inner)])),
    );
    desk.write("file/sub/empty.pdf", "");
    desk.write("file/sub/cut.zip", &zip([("b.txt", "b")])[..40]);
    desk.write("file/sub/old.rar", b"Rar!\x1A\x07");
    let run = run(&desk, &[]);
    assert_eq!(figure(&run, "revenue"), ("confirmed", "2000000"));
    assert_says(
        &check(&run, "file.read")["reason"],
        &[
            "locked.pdf: the file is password-protected",
            "liar.csv: the file is damaged",
            "0.zip: archives are opened at most 3 deep",
            "empty.pdf: the file is empty",
            "cut.zip: the file is truncated",
            "old.rar: unsupported format: a RAR archive",
        ],
    );
    assert_eq!(run["outputs"]["opinion"], "conditional");
}

#[test]
fn another_pack_takes_a_zip_and_names_what_it_could_not_open() {
    let desk = Desk::new();
    let mut archive = zip([("draft.txt", "1. The Buyer shall pay."), ("annex.txt", "Prices")]);
    overwrite(&mut archive, "annex.txt", 8, &[1]);
    desk.write("contract.zip", archive);
    let ended = desk.call(&["run", "contract", "contract.zip", "--json"]);
    assert!((ended.stdout + &ended.stderr).contains("annex.txt: the file is password-protected"));
}
