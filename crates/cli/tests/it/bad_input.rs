//! A file that cannot be used gets a message with its name and the cause, and never a grade.

use std::fs;

use crate::desk::{Desk, sample};

fn assert_refused(name: &str, content: &[u8], cause: &str, code: i32) {
    let desk = Desk::new();
    desk.write(name, content);
    let ended = desk.call(&["run", "credit", name, "--json"]);
    assert!(ended.stderr.contains(name) && ended.stderr.contains(cause), "{name}: {}", ended.stderr);
    assert_eq!(ended.code, Some(code), "{name}");
    assert!(!ended.stdout.contains("\"grade\"") && !desk.path("reports").exists(), "{name}");
}

#[test]
fn an_empty_file_is_refused() {
    assert_refused("nothing.pdf", b"", "empty", 2);
}

#[test]
fn a_truncated_file_is_refused_however_much_of_it_is_left() {
    let whole = fs::read(sample("en-annual-report.pdf")).unwrap();
    for kept in [20, whole.len() / 2, whole.len() - 200] {
        assert_refused("cut.pdf", &whole[..kept], "truncated", 2);
    }
}

#[test]
fn a_password_protected_file_is_refused() {
    assert_refused(
        "locked.pdf",
        include_bytes!("../../../documents/tests/fixtures/password.pdf"),
        "password",
        2,
    );
}

#[test]
fn an_unrelated_file_is_refused() {
    assert_refused(
        "orders.csv",
        b"Item,Quantity,Price\nBolts,100,2.50\nNuts,200,1.25\nTotal,300,3.75\n",
        "statement",
        1,
    );
    assert_refused("photo.pdf", b"GIF89a\x01\0\x01\0", "image", 2);
}

#[test]
fn bad_usage_is_explained_and_leaves_no_run() {
    let (desk, report) = (Desk::new(), sample("en-annual-report.pdf"));
    for (arguments, message) in [
        (&["run", "credit", "absent.pdf"][..], "absent.pdf"),
        (&["run", "credit"], "`statements` is required"),
        (&["run", "credits", &report], "there is no pack `credits`"),
        (&["run", "credit", &report, "--set", "period_end=01/02/2025"], "a date such as"),
        (&["run", "credit", &report, "--param", "min_curent_ratio=2"], "min_current_ratio"),
        (&["run", "credit", &report, "--model", "oracle"], "oracle"),
        (&["run", "credit", &report, "--model", "anthropic"], "ANTHROPIC_API_KEY"),
        (&["show", "0123456789abcdef"], "0123456789abcdef"),
        (&["decide", "yesterday", "approve"], "not a gate id"),
    ] {
        let ended = desk.call(arguments);
        assert!(ended.code == Some(2) && ended.stderr.contains(message), "{arguments:?}: {}", ended.stderr);
    }
    assert!(desk.lines(&["runs"]).is_empty());
}

#[test]
fn a_statement_whose_amounts_would_be_misread_is_refused() {
    let statement = |revenue: &str, unit: &str| {
        let lines = format!(
            "营业成本,600{unit},500{unit}\n营业利润,400{unit},300{unit}\n净利润,400{unit},300{unit}\n"
        );
        format!("利润表\n单位：元\n项目,2025年度,2024年度\n营业收入,{revenue}{unit},800{unit}\n{lines}")
    };
    assert_refused("split.csv", statement("1,000", "").as_bytes(), "B4 is split at its commas", 1);
    assert_refused("units.csv", statement("1000", "万元").as_bytes(), "state their unit once", 1);
}
