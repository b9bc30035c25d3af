//! The user's tables of prime rates and minimum wages.

use countersign_core::{Date, Decimal, Fault, FaultClass, Language, Value};
use countersign_documents::{Column, Content, Conventions, Reader, RecordRow, Records};
use countersign_tools::Call;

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
        let in_file = |cause: String| fault(format!("{}: {cause}", file.name));
        let document =
            reader.read(&file.name, &call.files.read(file)?).map_err(|cause| fault(cause.to_string()))?;
        let records = Records::read(file, &document, &self.columns(), Conventions::default());
        let rows = records.map_err(|cause| in_file(cause.to_string()))?.rows;
        if let Some(unread) = rows.iter().flat_map(|row| row.values.values()).find_map(Value::as_unknown) {
            return Err(fault(unread.cause.get(Language::En).into()));
        }
        rows.iter().map(|row| self.entry(row).map_err(in_file)).collect()
    }

    fn columns(self) -> Vec<Column> {
        let own: &[_] = match self {
            Self::PrimeRates => &[("rate", Content::Rate)],
            Self::MinimumWages => &[("monthly", Content::Amount), ("region", Content::Text)],
        };
        let required = own.iter().chain(&[("from", Content::Date), ("source", Content::Text)]);
        let required = required.map(|(name, content)| Column::new(name, *content).required());
        required.chain([Column::new("until", Content::Date)]).collect()
    }

    fn entry(self, RecordRow { number, values, .. }: &RecordRow) -> Result<Entry, String> {
        let lacks = |name| format!("row {number} has nothing under `{name}`");
        let required = |name| values.get(name).ok_or_else(|| lacks(name));
        let (printed, region, wanted) = match self {
            Self::PrimeRates => (required("rate")?, None, "a rate such as 3.10%"),
            Self::MinimumWages => {
                (required("monthly")?, required("region")?.to_text(), "an amount such as 2,690")
            }
        };
        let text = printed.source().map_or("", |source| source.quote.trim());
        let value = printed.as_number().and_then(|number| self.figure(number, text));
        let value = value.ok_or_else(|| format!("row {number} must have {wanted}, not `{text}`"))?;
        let figure =
            Value::record([("value", value.into()), ("source", required("source")?.without_origins())]);
        let date = |name| values.get(name).and_then(Value::as_date);
        Ok(Entry {
            region: region.unwrap_or_default(),
            from: date("from").ok_or_else(|| lacks("from"))?,
            until: date("until").unwrap_or(Date::MAX),
            figure: Value { origin: printed.origin.clone(), ..figure },
        })
    }

    /// No prime rate is under 0.3% or over 30%, so `3.1` and `0.031` are both beyond doubt.
    fn figure(self, number: Decimal, text: &str) -> Option<Decimal> {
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
