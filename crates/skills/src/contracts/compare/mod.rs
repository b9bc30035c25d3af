//! `contract.compare`: what a draft changes in the previous draft, or in a template.
//!
//! `units` cuts both texts into paragraphs of tokens and `align` pairs those. `edits` finds the words that differ
//! in a pair, `blanks` says which only fill in a blank, and `tracking` which were shown as tracked changes.

mod align;
mod blanks;
mod changes;
mod edits;
mod tracking;
mod units;

use std::sync::Arc;

use countersign_core::{Fault, Parameter, Record, Signature, Type, UnknownKind, Value, Wording};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use self::blanks::Blanks;
use self::changes::{Change, Comparison};
use crate::contracts::contract::Contract;
use crate::skill::{Compiled, blocking, control, signature};

const VERSION: &str = "1";
const PREVIOUS_DRAFT: &str = "previous_draft";
const TEMPLATE: &str = "template";

pub(super) struct Compare {
    pub(super) reader: Reader,
}

#[async_trait]
impl Tool for Compare {
    fn name(&self) -> &str {
        "contract.compare"
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        blanks(constants)?;
        let parameters = [
            ("files", Parameter::required(Type::list(Type::File))),
            (PREVIOUS_DRAFT, Parameter::optional(Type::list(Type::File))),
            (TEMPLATE, Parameter::optional(Type::list(Type::File))),
            ("blanks", Parameter::required(Type::Any)),
        ];
        let returns = Type::record([
            ("changes", Type::list(Change::of_type([PREVIOUS_DRAFT, TEMPLATE]))),
            ("untracked", Type::Number),
            ("unchanged", Type::Boolean),
        ]);
        Ok(signature(VERSION, parameters, returns))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let reader = self.reader.clone();
        blocking(move || Ok(Outcome { output: compare(&call, &reader)?, checks: Vec::new() })).await
    }
}

fn blanks(arguments: &Record) -> Result<Arc<Blanks>, String> {
    static BLANKS: Compiled<Blanks> = Compiled::new();
    BLANKS
        .get(arguments.get("blanks").ok_or("`blanks` must come from the pack's data files")?, Blanks::compile)
}

fn compare(call: &Call, reader: &Reader) -> Result<Value, Fault> {
    let blanks = blanks(&call.arguments).map_err(|cause| control("bad_blanks", cause))?;
    let open = |name| Contract::open(&call.argument(name), &*call.files, reader);
    let is_given = |name: &&str| call.argument(name).as_list().is_some_and(|files| !files.is_empty());
    let (mut listed, mut untracked, mut unchanged) =
        (Vec::new(), Value::missing(PREVIOUS_DRAFT), Value::from(false));
    for against in [PREVIOUS_DRAFT, TEMPLATE].into_iter().filter(is_given) {
        let (new, old) = (open("files")?, open(against)?);
        let comparison = Comparison::new(&old, &new, &blanks);
        let changes = comparison.changes();
        listed.extend(changes.iter().map(|change| comparison.to_value(change, against)));
        let unread = unread(&new).or_else(|| unread(&old));
        if against == TEMPLATE {
            unchanged = unread.unwrap_or_else(|| changes.iter().all(|change| change.fills_blank).into());
        } else {
            untracked =
                unread.unwrap_or_else(|| changes.iter().filter(|it| it.is_untracked()).count().into());
        }
    }
    Ok(Value::record([("changes", Value::list(listed)), ("untracked", untracked), ("unchanged", unchanged)]))
}

/// A page that was not read may say anything.
fn unread(contract: &Contract) -> Option<Value> {
    let held = contract.files.iter().find(|held| !held.unread.is_empty())?;
    let (name, (page, _)) = (&held.file.name, contract.prose.unread.get(held.unread.start)?);
    let cause = Wording::new(
        format!("page {page} of {name} could not be read, so it was not compared"),
        format!("{name} 第 {page} 页无法读取，未作比对"),
    );
    Some(Value::unknown(UnknownKind::Unsettled, cause))
}
