//! A pack author's commands.

use anyhow::Result;
use countersign::{Diagnostic, Error, Setup, StepKind};
use serde_json::json;

use crate::Exit;
use crate::output::{Output, name_of};

pub(super) fn check(setup: &Setup, name: &str, output: Output) -> Result<Exit> {
    let (pack, faults, warnings) = match setup.load_pack(name) {
        Ok(pack) => {
            let proof = setup.prove(&pack);
            (Some(pack.id.clone()), proof.faults, [pack.warnings(), &proof.unbound, &pack.survey()].concat())
        }
        Err(Error::Pack(faults)) => (None, faults.0, Vec::new()),
        Err(error) => return Err(error.into()),
    };
    faults.iter().for_each(|fault| output.diagnostic(fault));
    warnings.iter().for_each(|warning| output.message(format_args!("warning: {warning}")));

    let as_json = |all: &[Diagnostic]| -> Vec<_> {
        let one = |it: &Diagnostic| json!({"file": it.file(), "line": it.line(), "column": it.column(), "message": it.message(), "help": it.help()});
        all.iter().map(one).collect()
    };
    let digest = pack.map(|pack| pack.digest);
    let result =
        json!({"pack": name, "digest": digest, "faults": as_json(&faults), "warnings": as_json(&warnings)});
    output.result(&result, |_| match faults.len() {
        0 => format!("{name}: no faults"),
        1 => format!("{name}: 1 fault"),
        count => format!("{name}: {count} faults"),
    })?;
    Ok(if faults.is_empty() { Exit::Done } else { Exit::Fault })
}

pub(super) async fn tools(setup: &Setup, connection: &str, output: Output) -> Result<Exit> {
    for tool in setup.discover(connection).await? {
        output.result(&tool, |tool| tool.yaml.clone())?;
    }
    Ok(Exit::Done)
}

pub(super) fn rules(setup: &Setup, name: &str, output: Output) -> Result<Exit> {
    let pack = super::version(setup, name, output)?;
    let listed = pack.steps.iter().flat_map(|step| match &step.kind {
        StepKind::Rules(rules) => {
            rules.list().into_iter().map(|listing| Listed { step: &step.name, listing }).collect()
        }
        _ => Vec::new(),
    });
    output.list(&listed.collect::<Vec<_>>(), "The pack has no rules.", |Listed { step, listing }| {
        let expression = listing.expression.split_whitespace().collect::<Vec<_>>().join(" ");
        let severity = listing.severity.as_ref().map(name_of).unwrap_or_default();
        vec![(*step).into(), name_of(&listing.kind), listing.id.clone(), severity, expression]
    })?;
    Ok(Exit::Done)
}

#[derive(serde::Serialize)]
struct Listed<'p> {
    step: &'p str,
    #[serde(flatten)]
    listing: countersign::ListedRule,
}
