use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use countersign_documents::{Cause, Reader};

use crate::pdf::{page, write};
use crate::read;

const CHILD: &str = env!("CARGO_BIN_EXE_countersign-reader");

fn shell(script: &str) -> Reader {
    Reader::isolated("/bin/sh".into(), vec!["-c".to_owned(), script.to_owned()])
}

#[test]
fn a_child_gives_the_same_document_and_the_same_errors() {
    let reader = Reader::isolated(CHILD.into(), Vec::new());
    let pdf = write(vec![page(|page| page.rows(&[50.0, 300.0, 400.0], 100.0, &["螺栓|1,200|1,100"; 40]))]);
    let large = "bolts,1200\n".repeat(30_000).into_bytes();
    for bytes in [&pdf, &large] {
        assert_eq!(reader.read("file", bytes).unwrap(), read(bytes));
    }
    assert_eq!(reader.read("file", &pdf[..100]).unwrap_err().cause, Cause::Truncated);
}

#[test]
fn a_child_reads_prose_too() {
    let bytes = crate::docx::Docx::of(&["第一条 标的"]).bytes();
    assert_eq!(
        Reader::isolated(CHILD.into(), Vec::new()).read_prose("file", &bytes),
        Ok(crate::prose(&bytes))
    );
}

#[test]
#[cfg(unix)]
fn a_crash_a_hang_and_a_missing_program_are_told_apart() {
    let cause = |reader: Reader| reader.read("file", &vec![b'a'; 1 << 20]).unwrap_err().cause;
    let limit = Duration::from_millis(50);
    assert!(matches!(cause(shell("exit 3")), Cause::Crashed(status) if status.contains('3')));
    assert_eq!(cause(shell("while :; do :; done").with_time_limit(limit)), Cause::TimedOut(limit));
    assert!(matches!(cause(Reader::isolated("/no/such/program".into(), Vec::new())), Cause::NotStarted(_)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_runs_out_of_memory_says_so() {
    let reader = shell(&format!("ulimit -d 30000; exec '{CHILD}'"));
    let error = reader.read("file", "1,1,1,1\n".repeat(400_000).as_bytes()).unwrap_err();
    assert_eq!(error.cause, Cause::Over(countersign_documents::Limit::MemoryBytes));
}

#[test]
fn a_child_leaves_when_its_parent_is_gone() {
    let mut child = Command::new(CHILD).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // Nobody reads the answer, which is too long for the pipe, so the child could never finish by itself.
    let file = "bolts,1200\n".repeat(30_000);
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"d").unwrap();
    input.write_all(&(file.len() as u64).to_le_bytes()).unwrap();
    input.write_all(file.as_bytes()).unwrap();
    drop(input);
    assert!(!child.wait().unwrap().success());
}
