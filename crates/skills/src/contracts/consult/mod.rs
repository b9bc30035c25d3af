//! The code around a model's review: what it is shown, and what becomes of its answers.
//!
//! | Skill | Turns | Into |
//! | --- | --- | --- |
//! | `contract.plan` | a contract and the model's window | the parts or passes that the standard tier reads |
//! | `contract.sift` | their answers | the clauses for the deep tier, and those for the cross-check |
//! | `contract.gather` | all the answers | the model's findings, the clauses by category, and coverage |
//!
//! No finding of code passes through here, so no answer can change one. `docs/contract-agents.md` is the manual.

mod answers;
mod clauses;
mod coverage;
mod findings;
mod gather;
mod lines;
mod plan;
mod provisions;
mod settings;
mod sift;

use std::sync::Arc;

use countersign_core::{Fault, Language, Parameter, Record, Signature, Type, Value};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use self::settings::Settings;
use super::contract::Contract;
use crate::skill::{blocking, control};

pub(super) fn tools(reader: &Reader) -> [Arc<dyn Tool>; 3] {
    let skill = |name, signature, work| Arc::new(Skill { name, signature, work, reader: reader.clone() });
    [
        skill("contract.plan", plan::signature as fn() -> _, plan::plan as Work),
        skill("contract.sift", sift::signature, sift::sift),
        skill("contract.gather", gather::signature, gather::gather),
    ]
}

type Work = fn(&Case) -> Result<Outcome, Fault>;

struct Skill {
    name: &'static str,
    /// Without the parameters that all three have.
    signature: fn() -> Signature,
    work: Work,
    reader: Reader,
}

/// What each of the skills starts from.
struct Case {
    call: Call,
    contract: Arc<Contract>,
    settings: Settings,
    /// That of the reports.
    language: Language,
    reading: Value,
    checking: Value,
}

#[async_trait]
impl Tool for Skill {
    fn name(&self) -> &str {
        self.name
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        Settings::read(constants.get("settings").ok_or("`settings` must come from the pack's data files")?)?;
        let common = [
            ("files", Type::list(Type::File)),
            ("settings", Type::Any),
            ("language", Type::Text),
            ("reading", Type::Any),
            ("checking", Type::Any),
        ];
        let mut signature = (self.signature)();
        signature.parameters.extend(common.map(|(name, it)| (name.to_owned(), Parameter::required(it))));
        Ok(signature)
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let (reader, work) = (self.reader.clone(), self.work);
        blocking(move || work(&Case::open(call, &reader)?)).await
    }
}

impl Case {
    fn open(call: Call, reader: &Reader) -> Result<Self, Fault> {
        let contract = Contract::open(&call.argument("files"), &*call.files, reader)?;
        let language = call.argument("language").as_text().and_then(Language::from_code);
        Ok(Self {
            settings: Settings::read(&call.argument("settings")).map_err(|it| control("bad_settings", it))?,
            language: language.unwrap_or(contract.language),
            reading: call.argument("reading"),
            checking: call.argument("checking"),
            contract,
            call,
        })
    }

    /// The library is PRC law, which says nothing about a contract under another.
    fn cites_law(&self) -> bool {
        self.checking.field("prc").as_boolean() == Some(true)
    }

    fn position(&self, rule: &str) -> Option<Value> {
        self.checking.field("positions").items().find(|it| it.field("rule").as_text() == Some(rule))
    }
}

/// A field as text, or nothing.
fn text(record: &Value, field: &str) -> String {
    record.field(field).to_text().unwrap_or_default()
}

fn count(record: &Value, field: &str) -> Option<usize> {
    record.field(field).as_number()?.try_into().ok()
}

/// Positions as a model is shown them. It sees no fallback, so it can give none away.
fn playbook(positions: impl Iterator<Item = Value>) -> Value {
    Value::record(positions.map(|position| (text(&position, "rule"), text(&position, "brief").into())))
}
