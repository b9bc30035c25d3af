//! The extracts of a fictional bank, for the return `cn-1104`. Its books balance, and a seed gives the same files each time.
//! `loans` streams the loan records, and `ledger` writes the books around their totals.

mod chart;
mod ledger;
mod loans;

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use countersign::Date;
use fastrand::Rng;

/// Currency, units, rate and the currency of the quote. The rates are invented.
const RATES: [(&str, u32, &str, &str); 6] = [
    ("USD", 1, "7.1326", "CNY"),
    ("EUR", 1, "7.6049", "CNY"),
    ("JPY", 100, "4.7113", "CNY"),
    ("HKD", 1, "0.91837", "CNY"),
    ("GBP", 1, "1.2671", "USD"),
    ("KRW", 100, "0.0743", "USD"),
];

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// A new or empty folder
    pub dir: PathBuf,
    #[command(flatten)]
    pub bank: Bank,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Bank {
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// How many loan records. The first 300 go through every industry, grade and boundary
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    pub loans: u64,
    /// The reporting date
    #[arg(long, default_value = "2024-12-31")]
    pub period: Date,
    /// Keep some allowances under the old accounting standard. Run it with `choices=accounting=mixed`
    #[arg(long)]
    pub mixed_accounting: bool,
}

impl Bank {
    pub(crate) fn write(self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let mut random = Rng::with_seed(self.seed);
        let totals = table(folder, "loans", loans::HEADINGS, |out| loans::write(self, &mut random, out))?;
        table(folder, "control_totals", "currency,loans,balance", |out| {
            let mut currencies = totals.by_currency.iter();
            Ok(currencies
                .try_for_each(|(currency, (rows, sum))| writeln!(out, "{currency},{rows},{}", Cents(*sum)))?)
        })?;
        table(folder, "rates", "data_date,currency,units,rate,quoted_in", |out| {
            for (currency, units, rate, quoted_in) in RATES {
                writeln!(out, "{},{currency},{units},{rate},{quoted_in}", self.period)?;
            }
            Ok(())
        })?;
        ledger::write(self, &mut random, totals.by_account, folder)
    }
}

/// It never replaces a file, which might be a real extract.
fn table<T>(
    folder: &Path,
    name: &str,
    headings: &str,
    rows: impl FnOnce(&mut BufWriter<File>) -> Result<T>,
) -> Result<T> {
    let path = folder.join(format!("{name}.csv"));
    let write = || {
        let mut out = BufWriter::with_capacity(1 << 16, File::create_new(&path)?);
        writeln!(out, "{headings}")?;
        let made = rows(&mut out)?;
        out.flush()?;
        anyhow::Ok(made)
    };
    write().with_context(|| path.display().to_string())
}

/// Hundredths, which are written as an amount.
struct Cents(i64);

impl Display for Cents {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        write!(out, "{sign}{}.{:02}", size / 100, size % 100)
    }
}

/// Blank if there is nothing.
struct Field<T>(Option<T>);

impl<T: Display> Display for Field<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(out))
    }
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "Y" } else { "N" }
}
