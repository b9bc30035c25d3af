//! The fictional bank, and the yardsticks of `cn-1104`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value as Json, json};

/// The loan tape of a fictional lender, and its control totals.
const TAPE: &str = "row,loan_purpose,loan_status,balance
1,car,Current,12000.50
2,car,Late (31-120 days),3000
3,house,In Grace Period,20000
4,small_business,Late (16-30 days),7000.25
5,small_business,Fully Paid,0
6,other,Charged Off,900
";
const TOTALS: &str = "loan_purpose,loan_status,loans,balance
car,Current,1,12000.50
car,Late (31-120 days),1,3000
house,In Grace Period,1,20000
small_business,Late (16-30 days),1,7000.25
small_business,Fully Paid,1,0
other,Charged Off,1,900
";

fn bench(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_countersign-bench"));
    command.args(arguments.split(' ')).current_dir(folder).env_clear().output().unwrap()
}

#[track_caller]
fn lines(output: &Output, code: i32) -> Vec<Json> {
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert_eq!(output.status.code(), Some(code), "{printed}{errors}");
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_cell_equals_the_naive_calculation_in_both_editions() {
    let folder = tempfile::tempdir().unwrap();
    let banks =
        lines(&bench(folder.path(), "returns --only agreement --banks 2 --loans 400 --shuffles 1"), 0);
    let found: Vec<_> = banks.iter().map(|bank| (bank["cells"].clone(), bank["differ"].clone())).collect();
    assert_eq!(found, [432, 438, 432, 438].map(|cells| (json!(cells), json!([]))));
}

#[test]
fn a_definition_that_is_one_day_out_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let catalogue = include_str!("../../../packs/regulatory/returns/cn-1104/catalogue.yaml");
    let own = folder.path().join("ours/returns/cn-1104");
    fs::create_dir_all(&own).unwrap();
    fs::write(folder.path().join("ours/pack.yaml"), "name: ours\nextend: regulatory\n").unwrap();
    fs::write(own.join("catalogue.yaml"), catalogue.replace("<= 180", "< 180")).unwrap();
    let arguments = "returns --only agreement --pack ours --banks 1 --loans 400 --shuffles 1";
    for bank in lines(&bench(folder.path(), arguments), 1) {
        assert!(bank["differ"].as_array().unwrap().contains(&json!("G11_I:4.4.A")), "{bank}");
    }
}

#[test]
fn a_tape_gives_its_totals_and_the_rest_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let tape = folder.path().join("loan-tape");
    fs::create_dir(&tape).unwrap();
    fs::write(tape.join("loans.csv"), TAPE).unwrap();
    fs::write(tape.join("control_totals.csv"), TOTALS).unwrap();
    let [alone, without_rate, whole] = &lines(&bench(folder.path(), "returns . --only tape"), 0)[..] else {
        panic!("there should be three runs");
    };
    assert_eq!(whole["all_loans"], "42000.75");
    for (run, lack) in [(alone, "mapping"), (without_rate, "amount"), (whole, "grade"), (whole, "band")] {
        assert!(run["supply_gate"].as_str().unwrap().contains(lack), "{lack} is not in {run}");
    }
}

#[test]
fn the_sample_is_what_its_seed_gives_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    lines(&bench(folder.path(), "bank sample --loans 400"), 0);
    lines(&bench(folder.path(), "bank sample --loans 5"), 2);
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("../packs/regulatory/samples/cn-1104");
    for name in ["loans", "control_totals", "trial_balance", "account_mapping", "rates", "allowances"] {
        let read = |folder: &Path| fs::read_to_string(folder.join(format!("{name}.csv"))).unwrap();
        assert!(read(&shipped).lines().eq(read(&folder.path().join("sample")).lines()), "{name} differs");
    }
}
