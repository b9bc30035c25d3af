//! Seeded trials of the readers against what was written.

use std::collections::BTreeMap;

use countersign_core::numeral;
use countersign_core::{Date, Decimal};
use fastrand::Rng;

use crate::support::*;

const TABLE: &str = "tables:\n  t:\n    key: [id]\n    columns: {id: id, note: text, day: date, amount: number}\n    \
    layout: {dates: day_first}";

struct Loan {
    id: u32,
    note: String,
    day: Date,
    amount: Decimal,
}

fn loans(rng: &mut Rng, count: u32) -> Vec<Loan> {
    let loan = |id| Loan {
        id,
        note: format!("x{}y", rng.choice(["", ",", ";", "\"", "\n", "\t", "贷款", " "]).unwrap()),
        day: Date::new(rng.i16(1990..2040), rng.i8(1..=12), rng.i8(1..=28)).unwrap(),
        amount: Decimal::new(rng.i64(-999..=999) * rng.choice([1, 1_003, 10_000_000_019]).unwrap(), 2),
    };
    (0..count).map(loan).collect()
}

/// The text, and the row of each loan.
fn written(rng: &mut Rng, loans: &[Loan]) -> (String, BTreeMap<String, u32>) {
    let (separator, end) =
        (rng.choice([",", ";", "\t", "|"]).unwrap(), rng.choice(["\n", "\r\n", "\r"]).unwrap());
    let has_commas = separator == ";" && rng.bool();
    let (mut text, mut row, mut rows) = (["id", "note", "day", "amount"].join(separator), 1, BTreeMap::new());
    for loan in loans {
        let grouped = numeral::format(loan.amount.abs(), Some(2));
        let amount = match (rng.u8(..3), loan.amount.is_sign_negative()) {
            (0, true) => format!("({grouped})"),
            (1, _) => numeral::format(loan.amount, Some(2)),
            _ => loan.amount.to_string(),
        };
        let amount = if has_commas { amount.replace(',', " ").replace('.', ",") } else { amount };
        let format = rng.choice([
            "%Y-%m-%d",
            "%Y%m%d",
            "%Y年%-m月%-d日",
            "%d/%m/%Y",
            "%b %-d, %Y",
            "%Y.%-m.%-d 23:59",
        ]);
        let cells =
            [loan.id.to_string(), loan.note.clone(), loan.day.strftime(format.unwrap()).to_string(), amount];
        let quoted = |cell: String| match cell.contains(separator) || cell.contains(['"', '\n']) || rng.bool()
        {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell,
        };
        let line = cells.map(quoted).join(separator);
        let ends = rng.choice([1, 1, 1, 3]).unwrap();
        text += &(end.repeat(ends) + &line);
        row += ends as u32;
        rows.insert(loan.id.to_string(), row);
    }
    (text, rows)
}

#[test]
fn every_value_and_row_number_is_read_as_written_in_any_dialect() {
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        // The first crosses the bounds of blocks, of text and of rows.
        let loans = loans(&mut rng, if seed == 0 { 20_000 } else { 60 });
        let (text, rows) = written(&mut rng, &loans);
        let mut found = Vec::new();
        let visit = |row: countersign_warehouse::Row, values| found.push((row.place.unwrap().row, values));
        open(TABLE, &[("t.csv", text)]).each_row("t", &["note", "day", "amount"], visit).unwrap();
        let expected = |loan: &Loan| {
            (rows[&loan.id.to_string()], vec![loan.note.as_str().into(), loan.day.into(), loan.amount.into()])
        };
        assert!(found == loans.iter().map(expected).collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn sums_and_largest_rows_equal_a_naive_count_however_the_rows_are_shuffled() {
    let mut rng = Rng::with_seed(1);
    let mut loans = loans(&mut rng, 5_000);
    loans.sort_by_key(|loan| (std::cmp::Reverse(loan.amount.abs()), loan.id.to_string()));
    let mut expected = BTreeMap::<String, (Decimal, Vec<String>)>::new();
    for loan in &loans {
        let (sum, largest) = expected.entry(loan.note.clone()).or_default();
        *sum += loan.amount;
        largest.extend((largest.len() < 5).then(|| loan.id.to_string()));
    }
    for _ in 0..3 {
        rng.shuffle(&mut loans);
        let groups = open(TABLE, &[("t.csv", written(&mut rng, &loans).0)])
            .group("t", &["note"], &["amount"], 5)
            .unwrap();
        let found = groups.iter().map(|group| {
            let total = &group.totals[0];
            (
                group.keys[0].to_text().unwrap(),
                (total.sum, total.largest.iter().map(|row| row.key.clone()).collect()),
            )
        });
        assert_eq!(found.collect::<Vec<_>>(), Vec::from_iter(expected.clone()));
    }
}

#[test]
fn a_damaged_file_never_crashes_and_its_rows_always_add_up() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let loans = loans(&mut rng, 8);
        let mut bytes = written(&mut rng, &loans).0.into_bytes();
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.choice(*b"\",;\n\r-.(eE9 \xff\x80").unwrap();
        }
        bytes.truncate(rng.usize(bytes.len() / 2..=bytes.len()));
        let account = &open(TABLE, &[("t.csv", bytes)]).check(true).unwrap().tables[0].account;
        assert_eq!(account.rows_in, account.used + account.excluded_rows() + account.rejected, "seed {seed}");
    }
}
