//! A borrower's whole file: `borrower.read` sorts and reads it, and `borrower.settle` sets its parts side by side.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `dictionary`, `say` | the pack's dictionary | the words that everything else goes by |
//! | `paper` | a document | rows, labelled values and spans of dates |
//! | `form`, `parties`, `schedule` | an application, a report, a return or a table | facts, each with its origin |
//! | `bank` | bank statements | reconciled accounts and monthly receipts |
//! | `sort`, `identity`, `read` | files | what each one is, and whose |
//! | `facts`, `revenue`, `settle` | those, the spread and what a person gave | one value for each fact, or a question |
//!
//! `docs/borrower-file.md` is the manual.

mod answer;
mod bank;
mod dictionary;
mod facts;
mod form;
mod identity;
mod item;
mod paper;
mod parties;
mod read;
mod revenue;
mod say;
mod schedule;
mod settle;
mod signature;
mod sort;

use std::sync::Arc;

use countersign_core::{Fault, Record, Signature, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use self::dictionary::Dictionary;
use crate::skill::{Compiled, blocking, control};
use crate::statements::{constant_chart, with_chart};

pub(crate) struct Read {
    pub(crate) reader: Reader,
}

#[async_trait]
impl Tool for Read {
    fn name(&self) -> &str {
        signature::READ
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        constant_chart(constants)?;
        constant_dictionary(constants).map(|dictionary| signature::read(&dictionary))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let reader = self.reader.clone();
        with_chart(call, move |call, chart| read::read(call, &reader, chart, &*dictionary(call)?)).await
    }
}

pub(crate) struct Settle;

#[async_trait]
impl Tool for Settle {
    fn name(&self) -> &str {
        signature::SETTLE
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        Ok(signature::settle(&*constant_dictionary(constants)?, &*constant_chart(constants)?))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        blocking(move || Ok(settle::settle(&call, &*dictionary(&call)?))).await
    }
}

fn constant_dictionary(constants: &Record) -> Result<Arc<Dictionary>, String> {
    compiled(constants.get("dictionary").ok_or("`dictionary` must be one of the pack's data files")?)
}

fn dictionary(call: &Call) -> Result<Arc<Dictionary>, Fault> {
    compiled(&call.argument("dictionary")).map_err(|cause| control("bad_dictionary", cause))
}

fn compiled(source: &Value) -> Result<Arc<Dictionary>, String> {
    static DICTIONARY: Compiled<Dictionary> = Compiled::new();
    DICTIONARY.get(source, Dictionary::compile)
}
