//! `data check`, as a producing team runs it.

use serde_json::{Value as Json, json};

use crate::desk::Desk;

const PACK: &str = "name: sales\nversion: 1.0.0\nroles: [clerk]\ndata: {forms: forms}\n\
    steps:\n  done:\n    gate: {kind: sign, role: clerk, reason: Sign}\n";
const CATALOGUE: &str = "tables:
  orders:
    owner: Sales desk
    system: Shop
    key: [id]
    as_of: day
    columns: {id: id, day: date, amount: number}
  prices:
    columns: {part: id, price: number}
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("sales/pack.yaml", PACK);
    desk.write("sales/forms/monthly/catalogue.yaml", CATALOGUE);
    desk.write("sales/forms/yearly/catalogue.yaml", CATALOGUE);
    desk.write("good/orders.csv", "id,day,amount\n1,2024-12-31,5\n");
    desk.write("export.csv", "id,day,amount\n\n4.40981E+17,2024-12-31,5\n2,2024-11-30,5\n");
    desk
}

fn check(more: &[&'static str]) -> Vec<&'static str> {
    [&["data", "check", "sales", "--set", "return=monthly", "--set", "period=2024-12-31"], more].concat()
}

#[test]
fn defects_have_row_numbers_an_owner_and_an_exit_code() {
    let desk = desk();
    let good = desk.call(&check(&["good/orders.csv", "--json"]));
    assert_eq!(good.code, Some(0), "{}", good.stderr);
    desk.write("last.json", good.stdout);

    let bad = desk.call(&check(&["export.csv", "--previous", "last.json"]));
    assert_eq!(bad.code, Some(1));
    assert!(bad.stdout.contains("export.csv, row 3, id: `4.40981E+17` is an identifier"), "{}", bad.stdout);
    assert!(bad.stdout.contains("Shop    Sales desk  2     2        0"), "{}", bad.stdout);
    let report: Json = serde_json::from_str(&desk.call(&check(&["export.csv", "--json"])).stdout).unwrap();
    assert_eq!(
        report["by_owner"],
        json!([{"system": "Shop", "owner": "Sales desk", "rows": 2, "defects": 2}])
    );
    assert_eq!(report["findings"][0]["defects"][0]["cell"], "B4");
    assert!(desk.call(&check(&["export.csv", "--language", "zh"])).stdout.contains("第 4 行"));
    assert!(!desk.path("home").exists());
}

#[test]
fn a_folder_is_a_whole_delivery() {
    let ended = desk().call(&check(&["good"]));
    assert_eq!((ended.code, ended.stdout.contains("no file was given for prices")), (Some(1), true));
}

#[test]
fn a_file_or_catalogue_that_cannot_be_told_is_never_a_pass() {
    let desk = desk();
    desk.write("other.csv", "a,b\n1,2\n");
    assert_eq!(desk.call(&check(&["other.csv"])).code, Some(2));
    let unchosen = desk.call(&["data", "check", "sales", "export.csv"]);
    assert_eq!((unchosen.code, unchosen.stderr.contains("one of monthly, yearly")), (Some(2), true));
}

#[test]
fn a_query_needs_a_database_that_the_operator_has_configured() {
    let desk = desk();
    desk.write(
        "sales/forms/monthly/catalogue.yaml",
        format!("{CATALOGUE}    query: {{connection: shop, sql: SELECT 1}}\n"),
    );
    let ended = desk.call(&[
        "data",
        "pull",
        "sales",
        "--set",
        "return=monthly",
        "--set",
        "period=2024-12-31",
        "--out",
        "new",
    ]);
    assert_eq!((ended.code, ended.stderr.contains("[databases.shop]")), (Some(2), true), "{}", ended.stderr);
    assert_eq!(std::fs::read_dir(desk.path("new")).unwrap().count(), 0);
}

#[test]
fn the_users_own_catalogue_replaces_tables_as_in_a_run() {
    let desk = desk();
    let own =
        "tables:\n  tape: {columns: {sum: number}}\nlayers:\n  orders: SELECT sum AS amount FROM tape\n";
    desk.write("own/catalogue-tape.yaml", own);
    desk.write("tape.csv", "sum\nmany\n");
    let ended = desk.call(&check(&["tape.csv", "--set", "definitions=own"]));
    assert!(ended.stdout.contains("tape.csv, row 2, sum: `many` is not a number"), "{}", ended.stderr);
}
