//! What people write for the product itself, and the notes that vouch for a ledger.

use std::sync::LazyLock;

use anyhow::{Result, anyhow, ensure};
use countersign::{Config, PackFiles, Setup};
use countersign_core::{Date, Digest, Fields, GateId, Record, Type, Value};
use countersign_ledger::proof::{Checkpoint, PublicKey};
use countersign_rules::{Syntax, TemplateSyntax};

use crate::parts;

/// An expression, and then a template.
pub(crate) fn expression(input: &[u8]) -> Result<()> {
    let numbers = Value::list([1_u32, 0, 7].map(Value::from));
    let values = Record::from([
        ("n".into(), 12_u32.into()),
        ("z".into(), 0_u32.into()),
        ("t".into(), "甲方 Ltd".into()),
        ("d".into(), Date::constant(2024, 2, 29).into()),
        ("b".into(), true.into()),
        ("l".into(), numbers.clone()),
        ("r".into(), Value::record([("n", Value::from(3_u32)), ("l", numbers)])),
    ]);
    let types: Fields = values.iter().map(|(name, value)| (name.clone(), Type::of(value))).collect();
    let mut texts = parts(input).map(str::from_utf8);
    let (expression, template) = (texts.next().unwrap_or(Ok(""))?, texts.next().unwrap_or(Ok(""))?);
    let filled = TemplateSyntax::parse(template).and_then(|it| it.check(&types)).map(|it| it.fill(&values));
    Syntax::parse(expression)?.check(&types)?.evaluate(&values);
    Ok(filled.map(drop)?)
}

/// The parts of the input are a manifest, a rule file, a prompt, a report and a configuration.
pub(crate) fn pack(input: &[u8]) -> Result<()> {
    static SETUP: LazyLock<Setup> = LazyLock::new(Setup::default);
    let names = ["pack.yaml", "rules.yaml", "prompt.md", "reports/report.md"];
    let config = parts(input).nth(names.len()).map(String::from_utf8_lossy).unwrap_or_default();
    let config = Config::parse(&config, "".as_ref());
    let files: PackFiles =
        names.into_iter().map(String::from).zip(parts(input).map(<[u8]>::to_vec)).collect();
    SETUP.check_pack(files)?;
    config.map(drop).map_err(|cause| anyhow!(cause))
}

/// Whatever parses must be written back in a form that parses to the same.
pub(crate) fn proof(input: &[u8]) -> Result<()> {
    fn round_trips<T: std::str::FromStr + ToString>(text: &str) -> bool {
        let written = text.parse::<T>().ok().map(|parsed| parsed.to_string());
        written
            .inspect(|text| assert_eq!(text.parse::<T>().ok().map(|it| it.to_string()).as_ref(), Some(text)))
            .is_some()
    }
    let text = str::from_utf8(input)?;
    let parsed =
        [round_trips::<Checkpoint>, round_trips::<PublicKey>, round_trips::<Digest>, round_trips::<GateId>];
    ensure!(parsed.map(|parses| parses(text)).contains(&true), "it is no checkpoint, key, digest or id");
    Ok(())
}
