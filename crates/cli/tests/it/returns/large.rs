//! An extract that is too large to be held whole.

use super::DECEMBER;
use crate::desk::{Desk, text};

#[test]
fn a_streamed_extract_gives_the_same_return_and_a_bundle_that_recomputes() {
    let desk = Desk::new().with_bank();
    let small = desk.regulatory(DECEMBER, &[]);
    let loans = std::fs::read_to_string(desk.path("in/loans.csv")).unwrap();
    let empty_rows = format!("{}\n", " ".repeat(1 << 10)).repeat(1 << 10);
    desk.write("in/loans.csv", loans.replace("\nL", &format!("\n{empty_rows}L")));
    let large = desk.regulatory(DECEMBER, &[]);
    assert_eq!(large["outputs"]["cells"], small["outputs"]["cells"]);

    desk.json(&["export", text(&large["run"]), "-o", "run.zip"]);
    for arguments in [&["verify", "run.zip"][..], &["verify"]] {
        let verified = desk.call(arguments);
        assert_eq!(verified.code, Some(0), "{}{}", verified.stdout, verified.stderr);
    }
}
