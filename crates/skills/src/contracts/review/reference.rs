//! The user's tables of prime rates and minimum wages.

use countersign_core::located::{Cell, Row};
use countersign_core::numeral::{self, Notation};
use countersign_core::{Date, Decimal, Fault, FaultClass, FileRef, Origin, Source, Value};
use countersign_documents::Reader;
use countersign_tools::Call;

use super::quantity::{self, Measure};

/// One published figure, and the days for which it holds.
pub(super) struct Entry {
    pub(super) region: String,
    from: Date,
    until: Date,
    /// A record of `value` and `source`.
    figure: Value,
}

#[derive(Clone, Copy)]
pub(super) enum Table {
    PrimeRates,
    MinimumWages,
}

impl Table {
    /// Nothing, if the run was given no such file.
    pub(super) fn read(self, call: &Call, reader: &Reader) -> Result<Vec<Entry>, Fault> {
        let argument = call.argument(match self {
            Self::PrimeRates => "prime_rates",
            Self::MinimumWages => "minimum_wages",
        });
        let Some(file) = argument.as_file() else { return Ok(Vec::new()) };
        let fault = |cause: String| Fault::new(FaultClass::Data, "bad_reference_table", cause);
        let document =
            reader.read(&file.name, &call.files.read(file)?).map_err(|cause| fault(cause.to_string()))?;
        let mut rows =
            document.tables.iter().take(1).flat_map(|table| &table.rows).filter(|it| !it.cells.is_empty());
        let Some(headings) = rows.next() else {
            return Err(fault(format!("{}: it holds no table", file.name)));
        };
        rows.map(|row| {
            self.entry(file, headings, row).map_err(|cause| fault(format!("{}: {cause}", file.name)))
        })
        .collect()
    }

    fn entry(self, file: &FileRef, headings: &Row, row: &Row) -> Result<Entry, String> {
        let cell = |name: &str| {
            let heading = headings.cells.iter().find(|cell| cell.text.trim().eq_ignore_ascii_case(name))?;
            row.cells.iter().find(|cell| cell.columns.start == heading.columns.start)
        };
        let place = row.cells.first().map(|cell| cell.place.to_string()).unwrap_or_default();
        let required =
            |name: &str| cell(name).ok_or_else(|| format!("the row at {place} has nothing under `{name}`"));
        let (printed, region) = match self {
            Self::PrimeRates => (required("rate")?, String::new()),
            Self::MinimumWages => (required("monthly")?, required("region")?.text.trim().to_owned()),
        };
        let value = self.number(printed.text.trim()).ok_or_else(|| match self {
            Self::PrimeRates => refusal(printed, "a rate such as 3.10%"),
            Self::MinimumWages => refusal(printed, "an amount such as 2,690"),
        })?;
        let figure =
            Value::record([("value", value.into()), ("source", required("source")?.text.trim().into())]);
        Ok(Entry {
            region,
            from: date(required("from")?)?,
            until: cell("until").map_or(Ok(Date::MAX), date)?,
            figure: figure.with_origin(Origin::Read(Source::new(file, &printed.place, &printed.text))),
        })
    }

    /// No prime rate is under 0.3% or over 30%, so `3.1` and `0.031` are both beyond doubt.
    fn number(self, text: &str) -> Option<Decimal> {
        let number = numeral::parse(text.trim_end_matches(['%', '％', '元']), Notation::Point)?;
        let highest = Decimal::new(3, 1);
        match self {
            Self::MinimumWages => Some(number),
            Self::PrimeRates if number < highest && !text.ends_with(['%', '％']) => Some(number),
            Self::PrimeRates => Some(number / Decimal::ONE_HUNDRED).filter(|rate| *rate < highest),
        }
        .filter(|number| *number > Decimal::ZERO)
    }
}

/// The latest entry that holds on a day. Two that start together and differ settle nothing.
pub(super) fn in_force<'e>(entries: impl Iterator<Item = &'e Entry>, day: Date) -> Option<Value> {
    let holding: Vec<_> = entries.filter(|entry| (entry.from..=entry.until).contains(&day)).collect();
    let latest = holding.iter().max_by_key(|entry| entry.from)?;
    let agrees = |it: &&Entry| {
        it.from < latest.from || it.figure.field("value").data == latest.figure.field("value").data
    };
    holding.iter().all(agrees).then(|| latest.figure.clone())
}

fn date(cell: &Cell) -> Result<Date, String> {
    match quantity::read(&cell.text).first().map(|quantity| quantity.measure) {
        Some(Measure::Date(date)) => Ok(date),
        _ => Err(refusal(cell, "a date such as 2026-12-31")),
    }
}

fn refusal(cell: &Cell, wanted: &str) -> String {
    format!("{} must be {wanted}, not `{}`", cell.place, cell.text)
}
