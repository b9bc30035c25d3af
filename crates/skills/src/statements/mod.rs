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
mod reading;
mod settle;
mod signature;

use std::sync::Arc;

use countersign_core::{Fault, FaultClass, Record, Signature, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

pub(crate) use self::chart::{Chart, fill, is_chinese, join};
use self::filing::Filing;
pub(crate) use self::reading::{Found, Reading};
use self::settle::Spread;
pub(crate) use self::signature::{period as period_type, read as reading_signature};
use crate::skill::{Compiled, blocking, control, files};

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

pub(crate) fn constant_chart(constants: &Record) -> Result<Arc<Chart>, String> {
    compiled(constants.get("chart").ok_or("`chart` must be one of the pack's data files")?)
}

fn compiled(source: &Value) -> Result<Arc<Chart>, String> {
    static CHART: Compiled<Chart> = Compiled::new();
    CHART.get(source, Chart::compile)
}

pub(crate) async fn with_chart(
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
    let (mut reading, given) = (Reading::new(call, chart), call.argument("files"));
    let files = files(&given)?;
    if files.is_empty() {
        return Err(Fault::new(FaultClass::Data, "no_statements", "no file was given"));
    }
    for file in files {
        let (document, found) = (reading.open(reader, file, &call.files.read(file)?))
            .map_err(|cause| Fault::new(FaultClass::Data, "unreadable_file", cause.to_string()))?;
        let found =
            found.or_else(|cause| Found::illegible(file, &document).ok_or(cause)).map_err(|cause| {
                Fault::new(FaultClass::Data, "no_statements", format!("{}: {cause}", file.name))
            })?;
        reading.keep(found);
    }
    Ok(Value::from(reading.finish()?).into())
}

fn settle(call: &Call, chart: &Chart) -> Result<Outcome, Fault> {
    let packed = call.argument("reading").field("filing");
    let filing: Filing = serde_json::from_str(packed.as_text().unwrap_or_default()).map_err(|cause| {
        control("bad_reading", format!("`reading` is not what {} gave: {cause}", signature::READ))
    })?;
    let mut spread = Spread::new(&filing, call.argument("entered"), &call.slot, chart);
    (spread.pictures, spread.transcripts) =
        (call.argument("reading").field("pictures"), call.argument("transcripts"));
    spread.consider(&call.argument("picks"));
    Ok(spread.outcome())
}
