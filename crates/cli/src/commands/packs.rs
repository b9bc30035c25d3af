//! Listing a pack's rules and a connection's tools.

use anyhow::Result;
use countersign::{Setup, StepKind};

use crate::Exit;
use crate::output::{Output, name_of};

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
