//! A second calculation of `cn-1104`, which shares nothing with the pack or the warehouse. It takes one row at a time, adds it
//! to the most detailed cells, and builds the totals from the printed sums, where the pack gives each total a filter.

mod books;
mod loans;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use countersign::{Date, Decimal};

/// The answers to the return's questions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    /// The units in scope. None for all.
    pub units: Option<&'static [&'static str]>,
    pub roll_overs_wait_for_arrears: bool,
    pub whole_principal_over_60: bool,
    pub on_lending_within_47: bool,
    pub trading_bonds_left_out: bool,
    pub dropped_allowances_left_out: bool,
}

/// A row of a file, by heading.
pub(super) struct Row(HashMap<String, String>);

/// In yuan, until the end.
#[derive(Default)]
struct Cells(BTreeMap<String, Decimal>);

struct Month<'a> {
    folder: &'a Path,
    period: Date,
    reading: Reading,
    /// Yuan for one unit.
    rates: HashMap<String, Decimal>,
}

/// Every cell, in ten thousands of yuan and not rounded.
pub(super) fn cells(folder: &Path, period: Date, reading: Reading) -> Result<BTreeMap<String, Decimal>> {
    let month = Month { folder, period, reading, rates: rates(folder)? };
    let mut cells = Cells::default();
    loans::add(&month, &mut cells)?;
    books::add_balance_sheet(&month, &mut cells)?;
    books::add_allowances(&month, &mut cells)?;
    Ok(cells.0.into_iter().map(|(key, yuan)| (key, yuan / Decimal::from(10_000))).collect())
}

pub(super) fn rows(folder: &Path, table: &str) -> Result<Vec<Row>> {
    let path = folder.join(format!("{table}.csv"));
    let read = || csv::Reader::from_path(&path)?.into_deserialize().map(|row| row.map(Row)).collect();
    let rows: csv::Result<_> = read();
    rows.with_context(|| path.display().to_string())
}

fn rates(folder: &Path) -> Result<HashMap<String, Decimal>> {
    let (quotes, mut rates) = (rows(folder, "rates")?, HashMap::from([("CNY".to_owned(), Decimal::ONE)]));
    for base in ["CNY", "USD"] {
        let in_yuan = *rates.get(base).context("there is no rate for the dollar")?;
        for quote in quotes.iter().filter(|quote| quote.text("quoted_in") == base) {
            rates.insert(
                quote.text("currency").into(),
                quote.number("rate")? / quote.number("units")? * in_yuan,
            );
        }
    }
    Ok(rates)
}

impl Month<'_> {
    fn is_2024(&self) -> bool {
        self.period.year() >= 2024
    }

    fn rows_in_scope(&self, table: &str) -> Result<Vec<Row>> {
        let mut rows = rows(self.folder, table)?;
        rows.retain(|row| self.reading.units.is_none_or(|units| units.contains(&row.text("unit"))));
        Ok(rows)
    }

    fn rate(&self, row: &Row) -> Result<Decimal> {
        let currency = row.text("currency");
        self.rates.get(currency).copied().with_context(|| format!("there is no rate for {currency}"))
    }
}

impl Row {
    pub(super) fn text(&self, heading: &str) -> &str {
        self.0.get(heading).map_or("", String::as_str)
    }

    /// Blank is zero.
    pub(super) fn number(&self, heading: &str) -> Result<Decimal> {
        match self.text(heading) {
            "" => Ok(Decimal::ZERO),
            text => text.parse().with_context(|| format!("{heading}: {text}")),
        }
    }
}

impl Cells {
    fn add(&mut self, form: &str, row: &str, column: &str, yuan: Decimal) {
        *self.0.entry(format!("{form}:{row}.{column}")).or_default() += yuan;
    }

    fn get(&self, form: &str, row: &str, column: &str) -> Decimal {
        self.0.get(&format!("{form}:{row}.{column}")).copied().unwrap_or_default()
    }

    /// Adds some rows to another. A row that starts with a minus is taken off.
    fn total(&mut self, form: &str, row: &str, column: &str, parts: &str) {
        for part in parts.split_whitespace() {
            let yuan = match part.strip_prefix('-') {
                Some(part) => -self.get(form, part, column),
                None => self.get(form, part, column),
            };
            self.add(form, row, column, yuan);
        }
    }

    /// Makes sure that these cells exist.
    fn open(&mut self, form: &str, rows: &str, columns: &str) {
        for row in rows.split_whitespace() {
            columns.split_whitespace().for_each(|column| self.add(form, row, column, Decimal::ZERO));
        }
    }
}

/// `4.1 4.2 4.3`
fn numbered(row: &str, count: u32) -> String {
    (1..=count).map(|number| format!("{row}.{number} ")).collect()
}
