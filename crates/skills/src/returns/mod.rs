//! Regulatory returns: exact cells from versioned definitions, each traceable to its rows.
//!
//! | Module | Turns | Into |
//! | --- | --- | --- |
//! | `definitions` | a return's YAML files | every version of every definition |
//! | `plan` | those, a date and people's choices | the cells and relations in force |
//! | `figures` | a plan and the run's files, through the warehouse | exact figures with their origins |
//! | `review` | figures and the prior period | checks, anomalies and movements |
//!
//! The tools are `define`, `compute`, `cases` and `compare`. `docs/returns.md` is the manual.

/// Words something in English and Chinese. The names after the `;` are wordings, each put in its own language.
macro_rules! say {
    ($en:literal, $zh:literal $(; $($wording:ident),+)?) => {
        countersign_core::Wording::new(
            { $($(let $wording = $wording.get(countersign_core::Language::En);)+)? format!($en) },
            { $($(let $wording = $wording.get(countersign_core::Language::Zh);)+)? format!($zh) },
        )
    };
}

mod adjustments;
mod cases;
mod compare;
mod compute;
mod define;
mod definitions;
mod figures;
mod output;
mod plan;
mod prior;
mod request;
mod review;
mod sheets;
mod signature;

use std::sync::Arc;

use countersign_core::located::Place;
use countersign_core::{Fault, FaultClass, FileRef, Record, Signature, Source, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Files, Outcome, Tool, async_trait};
use countersign_warehouse::{Catalogue, Inputs};

use self::definitions::Definitions;
use self::plan::Plan;
use crate::skill::{self, Compiled};

struct Skill {
    name: &'static str,
    signature: fn() -> Signature,
    work: fn(&Call, &Reader) -> Result<Outcome, Fault>,
    reader: Reader,
}

pub(crate) fn all(reader: &Reader) -> [Arc<dyn Tool>; 4] {
    let skill = |name, signature, work| -> Arc<dyn Tool> {
        Arc::new(Skill { name, signature, work, reader: reader.clone() })
    };
    [
        skill("returns.define", signature::define, |call, _| define::define(call)),
        skill("returns.compute", signature::compute, compute::compute),
        skill("returns.cases", signature::cases, cases::run),
        skill("returns.compare", signature::compare, compare::compare),
    ]
}

#[async_trait]
impl Tool for Skill {
    fn name(&self) -> &str {
        self.name
    }

    /// The pack's own returns are checked here, so that a fault in one stops the pack from loading.
    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        static CHECKED: Compiled<()> = Compiled::new();
        constants.get("shelf").map(|shelf| CHECKED.get(shelf, check_shelf)).transpose()?;
        Ok((self.signature)())
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let (work, reader) = (self.work, self.reader.clone());
        skill::blocking(move || work(&call, &reader)).await
    }
}

fn check_shelf(shelf: &Value) -> Result<(), String> {
    request::names(shelf).into_iter().try_for_each(|name| {
        let definitions = Definitions::read(request::shelved(shelf, name));
        definitions.and_then(|it| Plan::probe(&it)).map_err(|faults| format!("{name}: {faults}"))
    })
}

fn catalogue(definitions: &Definitions) -> Result<Catalogue, Fault> {
    let sections = definitions.catalogue.iter().map(|(name, section)| (name, section.clone().into()));
    Ok(Catalogue::from_value(&Value::record(sections))?)
}

fn inputs(files: Vec<FileRef>, store: Arc<dyn Files>, reader: &Reader) -> Inputs {
    let (replacements, as_of, parameters, grant, lenient) = Default::default();
    Inputs { files, replacements, store, reader: reader.clone(), as_of, parameters, grant, lenient }
}

fn files_in(list: &Value) -> Result<Vec<FileRef>, Fault> {
    Ok(crate::skill::files(list)?.into_iter().cloned().collect())
}

/// A file as a whole.
fn whole(file: &FileRef) -> Source {
    Source { line: None, ..Source::new(file, &Place::Line(1), "") }
}

fn refused(cause: impl ToString) -> Fault {
    Fault::new(FaultClass::Data, "unusable_return", cause.to_string())
}
