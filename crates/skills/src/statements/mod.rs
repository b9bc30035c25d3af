//! Financial statements: `statements.read` finds them, and `statements.settle` ties them out.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `chart` | the pack's chart of accounts | the words that everything else goes by |
//! | `read` | documents | a `filing`: lines and columns as printed, with what their headings say |
//! | `analysis` | one statement | its sums, and the line of each account |
//! | `settle` | a filing, a model's picks and a person's entries | graded figures and checks |
//!
//! `docs/statements.md` is the manual.

mod analysis;
mod chart;
mod filing;
mod read;
mod settle;
mod signature;

use std::sync::Arc;

use countersign_core::{Fault, FaultClass, FileRef, Record, Signature, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use self::chart::Chart;
pub(crate) use self::chart::{fill, is_chinese, join};
use self::filing::Filing;
use self::read::Supplied;
use self::settle::Spread;
use crate::skill::{Compiled, blocking, control};

pub(crate) struct Read {
    pub(crate) reader: Reader,
}

#[async_trait]
impl Tool for Read {
    fn name(&self) -> &str {
        signature::READ
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        constant_chart(constants).map(|_| signature::read())
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let reader = self.reader.clone();
        with_chart(call, move |call, chart| read(call, &reader, chart)).await
    }
}

pub(crate) struct Settle;

#[async_trait]
impl Tool for Settle {
    fn name(&self) -> &str {
        signature::SETTLE
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        constant_chart(constants).map(|chart| signature::settle(&chart))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        with_chart(call, settle).await
    }
}

fn constant_chart(constants: &Record) -> Result<Arc<Chart>, String> {
    compiled(constants.get("chart").ok_or("`chart` must be one of the pack's data files")?)
}

fn compiled(source: &Value) -> Result<Arc<Chart>, String> {
    static CHART: Compiled<Chart> = Compiled::new();
    CHART.get(source, Chart::compile)
}

async fn with_chart(
    call: Call,
    work: impl FnOnce(&Call, &Chart) -> Result<Outcome, Fault> + Send + 'static,
) -> Result<Outcome, Fault> {
    let work = move || {
        let chart = compiled(&call.argument("chart")).map_err(|cause| control("bad_chart", cause))?;
        work(&call, &chart)
    };
    blocking(work).await
}

fn read(call: &Call, reader: &Reader, chart: &Chart) -> Result<Outcome, Fault> {
    let [unit, currency, period_end] = ["unit", "currency", "period_end"].map(|name| call.argument(name));
    let supplied = Supplied::new(unit.as_text(), currency.as_text(), period_end.as_date(), chart);
    let (mut statements, mut coverage) = (Vec::new(), Vec::new());
    let files = call.argument("files");
    let files: Vec<&FileRef> =
        files.as_list().unwrap_or_default().iter().filter_map(Value::as_file).collect();
    if files.is_empty() {
        return Err(Fault::new(FaultClass::Data, "no_statements", "no file was given"));
    }
    for file in files {
        let document = (reader.read(&file.name, &call.files.read(file)?))
            .map_err(|cause| Fault::new(FaultClass::Data, "unreadable_file", cause.to_string()))?;
        let found = read::statements(file, &document, &supplied, chart).map_err(|cause| {
            Fault::new(FaultClass::Data, "no_statements", format!("{}: {cause}", file.name))
        })?;
        coverage.push(read::coverage(file, &document, &found));
        statements.extend(found);
    }
    let filing = Filing { language: read::language(&statements), statements, coverage };
    let doubts = Spread::new(&filing, Value::missing("entered"), &call.slot, chart).doubts();
    // Only `statements.settle` looks inside it, and as text it takes a fraction of the room.
    let packed = serde_json::to_string(&filing).map_err(|cause| control("bad_reading", cause))?;
    Ok(Value::record([
        ("language", filing.language.code().into()),
        ("doubts", doubts),
        ("filing", packed.into()),
    ])
    .into())
}

fn settle(call: &Call, chart: &Chart) -> Result<Outcome, Fault> {
    let packed = call.argument("reading").field("filing");
    let filing: Filing = serde_json::from_str(packed.as_text().unwrap_or_default()).map_err(|cause| {
        control("bad_reading", format!("`reading` is not what {} gave: {cause}", signature::READ))
    })?;
    let mut spread = Spread::new(&filing, call.argument("entered"), &call.slot, chart);
    spread.consider(&call.argument("picks"));
    Ok(spread.outcome())
}
