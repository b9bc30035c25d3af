//! The Call Report, on a download in the FFIEC's layout. Its banks are fictional.

use serde_json::Value as Json;

use super::{blockers, cell, gate, says};
use crate::desk::{Desk, Ended, check, text};

const RETURN: &str = include_str!("../../../../../packs/regulatory/returns/us-call-report/return.yaml");

/// Bank 11 has cash, deposits and capital, and leaves all else blank. Bank 31 files form 031.
pub(super) fn download(desk: &Desk) {
    let filed = [("0081", 900), ("2170", 900), ("6631", 800), ("2200", 800), ("2948", 800), ("3300", 900)];
    let equity = ["3230", "3210", "G105", "3217", "B508"].map(|code| (code, 100));
    let figure = |code: &&str| {
        filed.iter().chain(&equity).find(|(item, _)| code.ends_with(item)).map(|(_, it)| it.to_string())
    };
    for form in RETURN.split("    table: ").skip(1) {
        let name = form.lines().next().unwrap();
        let codes: Vec<&str> = form.split(['[', ']']).nth(1).unwrap().split(',').map(str::trim).collect();
        let parts =
            if name == "RCN" { codes.chunks(codes.len().div_ceil(2)).collect() } else { vec![&codes[..]] };
        for (number, codes) in (1..).zip(&parts) {
            let figures: Vec<_> = codes.iter().map(|code| figure(code).unwrap_or_default()).collect();
            let captions = vec!["A \"CAPTION"; codes.len()].join("\t");
            let (heads, figures) = (codes.join("\t"), figures.join("\t"));
            let part = if parts.len() > 1 { format!("({number} of 2)") } else { String::new() };
            desk.write(
                &format!("in/FFIEC CDR Call Schedule {name} 06302024{part}.txt"),
                format!("\"IDRSSD\"\t{heads}\t\r\n\t{captions}\t\r\n11\t{figures}\t\r\n31\t{figures}\t\r\n"),
            );
        }
    }
    let panel = "\"IDRSSD\"\tFinancial Institution Name\tFinancial Institution Filing Type\r\n\
                 11\tFICTIONAL STATE BANK\t051\r\n31\tFICTIONAL WORLD BANK\t031\r\n";
    desk.write("in/FFIEC CDR Call Bulk POR 06302024.txt", panel);
    desk.write(
        "in/FFIEC CDR Call Schedule NARR 06302024.txt",
        "\"IDRSSD\"\tTEXT6980\t\r\n11\tA bare \" and\r\na ragged\trow\t\t\t\r\n",
    );
    desk.write("in/Readme.txt", "Call bulk data\r\n");
}

fn call(desk: &Desk, period: &str, entity: &str) -> Ended {
    let (period, entity) = (format!("period={period}"), format!("entity={entity}"));
    desk.call(&[
        "run",
        "regulatory",
        "in",
        "--set",
        "return=us-call-report",
        "--set",
        &period,
        "--set",
        &entity,
        "--json",
    ])
}

/// Bank 11's run, with the first cells of one schedule changed.
fn with_figures(schedule: &str, old: &str, new: &str) -> Json {
    let desk = Desk::new();
    download(&desk);
    desk.edit(
        &format!("in/FFIEC CDR Call Schedule {schedule} 06302024.txt"),
        &format!("\n11\t{old}"),
        &format!("\n11\t{new}"),
    );
    call(&desk, "2024-06-30", "11").done()
}

#[test]
fn all_thirty_five_relations_hold_with_blanks_as_zero() {
    let run = with_figures("RC", "", "");
    assert_eq!([cell(&run, "RC:RCON2170"), cell(&run, "RC:RCON3123")], ["900", "0"]);
    assert_eq!(
        (text(&run["outputs"]["name"]), blockers(&run)),
        ("FICTIONAL STATE BANK", vec!["explain:no-prior".into()])
    );
    for check in (1..=35).map(|number| check(&run, &format!("C{number:02}"))) {
        assert_eq!([&check["result"], &check["difference"]], ["pass", "0"], "{check}");
    }
}

#[test]
fn every_difference_fails_and_the_tolerance_decides_only_whether_it_blocks() {
    // The schedule starts with the allowance, which C32 adds up and C35 ties to the balance sheet.
    for (figure, blocks, words) in [("2", false, "does not block release"), ("3", true, "and blocks release")]
    {
        let run = with_figures("RIBII", "", figure);
        let check = check(&run, "C35");
        assert_eq!(
            ([&check["result"], &check["difference"]].map(text), check["mandatory"] == true),
            (["fail", figure], blocks)
        );
        says(text(&check["reason"]), &[words]);
    }
}

#[test]
fn a_confidential_value_is_not_zero() {
    let run = with_figures("RIBII", "", "CONF");
    assert_eq!(
        (cell(&run, "RIBII:RIAD3123"), text(&check(&run, "C35")["result"])),
        ("unsettled", "not_checked")
    );
    assert_eq!(check(&run, "C01")["result"], "pass");
}

#[test]
fn another_form_an_unknown_bank_and_another_period_are_each_named() {
    let desk = Desk::new();
    download(&desk);
    for (entity, words) in
        [("31", "Filing Type 031, and this return covers only 041 and 051"), ("12", "no entity `12`")]
    {
        let ended = call(&desk, "2024-06-30", entity);
        assert_eq!(ended.code, Some(1));
        says(ended.stdout, &[words]);
    }
    let run = call(&desk, "2024-03-31", "11").done();
    assert_eq!(
        (cell(&run, "RC:RCON2170"), text(&check(&run, "C02")["result"])),
        ("unsettled", "not_checked")
    );
    says(text(&gate(&run, "supply")["reason"]), &["2024-06-30", "2024-03-31"]);
}

#[test]
fn a_bank_whose_row_in_the_panel_is_rejected_is_not_said_to_be_absent() {
    let desk = Desk::new();
    download(&desk);
    desk.edit("in/FFIEC CDR Call Bulk POR 06302024.txt", "\n31\t", "\n11\t");
    let run = call(&desk, "2024-06-30", "11").done();
    assert_eq!(
        (cell(&run, "RC:RCON2170"), text(&check(&run, "data.POR.key")["result"])),
        ("unsettled", "fail")
    );
    gate(&run, "supply");
}
