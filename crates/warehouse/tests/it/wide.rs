//! Schedules as a regulator publishes them: one row for each filer, and columns too many to list.

use countersign_core::{UnknownKind, Value};
use countersign_warehouse::{Error, Warehouse};

use crate::support::*;

const SCHEDULES: &str = r#"
parameters: {entity: null}
tables:
  N:
    files: ["*Schedule N {MMDDYYYY}*"]
    key: [ID]
    only: {ID: entity}
    columns: {ID: id}
    other_columns: number
    layout: {captions: true, quotes: false, parts: columns, withheld: [CONF]}
"#;

const FIRST: (&str, &str) = (
    "Bulk Schedule N 12312024(1 of 2).txt",
    "\"ID\"\tA1\tA2\tTEXT\t\r\n\tLOANS\tLEASES\tNOTE\t\r\n7\t1\t2\t\"12 pipes\t\r\n8\t3\t4\tbroken\r\nline\t\r\n9\t-50\t\tx\t\r\n",
);
const SECOND: (&str, &str) = (
    "Bulk Schedule N 12312024(2 of 2).txt",
    "\"ID\"\tB1\t\r\n\tOTHER\t\r\n7\t1\t\r\n8\t1\t\r\n9\tCONF\t\r\n",
);

fn of(entity: &str, files: &[(&str, &str)]) -> Warehouse {
    let mut given = inputs(files);
    given.parameters.insert("entity".into(), entity.into());
    Warehouse::open(&catalogue(SCHEDULES).unwrap(), given).unwrap()
}

#[test]
fn a_record_joins_the_parts_and_keeps_blank_withheld_and_absent_apart() {
    let warehouse = of("9", &[FIRST, SECOND]);
    let record = warehouse.record("N", &["9"]).unwrap().unwrap();
    assert_eq!(record["A1"].to_text().unwrap(), "-50");
    assert_eq!(record["A1"].source().unwrap().cell.as_deref(), Some("B6"));
    let kind = |name: &str| record.get(name).and_then(Value::as_unknown).map(|unknown| unknown.kind);
    assert_eq!(
        [kind("A2"), kind("B1"), kind("C1")],
        [Some(UnknownKind::Missing), Some(UnknownKind::Unsettled), None]
    );
    assert_eq!(warehouse.captions("N").unwrap()["B1"], "OTHER");
    assert!(warehouse.report().unwrap().is_sound());
}

#[test]
fn a_broken_row_concerns_only_its_own_filer() {
    let warehouse = of("8", &[FIRST, SECOND]);
    assert_eq!(warehouse.record("N", &["8"]).unwrap(), None);
    assert_eq!(defects(&warehouse.report().unwrap()), ["row_shape 4"]);
}

#[test]
fn a_missing_part_another_date_and_an_unknown_filer_are_defects() {
    assert!(matches!(of("9", &[FIRST]).record("N", &["9"]), Err(Error::Unusable { .. })));
    assert_eq!(defects(&of("9", &[("Schedule N 09302024.txt", FIRST.1)]).check(true).unwrap()), ["as_of"]);
    assert_eq!(defects(&of("1", &[("Schedule N 12312024.txt", FIRST.1)]).check(true).unwrap()), ["no_rows"]);
}
