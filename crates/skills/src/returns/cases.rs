//! `returns.cases`: works a return's regression cases out again, through the same layers and definitions as the run.

use std::sync::Arc;

use countersign_core::{Check, CheckResult, Digest, Fault, FileRef, Severity, UnknownKind, Value, Wording};
use countersign_documents::Reader;
use countersign_tools::{Call, Files, Outcome};
use countersign_warehouse::{Catalogue, Inputs};

use super::adjustments::Adjustments;
use super::definitions::{Case, Definitions};
use super::figures::{Basis, Figures};
use super::plan::Plan;
use super::prior::Prior;
use super::request::Request;
use super::review::joined;
use super::{catalogue, inputs, refused};

/// A case's tables, as files.
struct Given(Vec<(FileRef, String)>);

impl Files for Given {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        let found = self.0.iter().find(|(own, _)| own == file);
        found
            .map(|(_, text)| text.clone().into_bytes())
            .ok_or_else(|| refused(format!("the case has no {}", file.name)))
    }
}

pub(super) fn run(call: &Call, reader: &Reader) -> Result<Outcome, Fault> {
    let definitions = Request::from_value(&call.argument("request"))?.definitions()?;
    let catalogue = (!definitions.cases.is_empty()).then(|| catalogue(&definitions)).transpose()?;
    let mut checks = Vec::new();
    for ((number, (name, case)), catalogue) in (1..).zip(&definitions.cases).zip(catalogue.iter().cycle()) {
        let is_layer =
            |table: &&String| definitions.catalogue.get("layers").is_some_and(|it| it.contains_key(*table));
        let (result, reason) = match case.given.keys().find(is_layer) {
            Some(table) => (
                CheckResult::NotApplicable,
                say!(
                    "`{table}` is now a mapping, and takes no rows.",
                    "`{table}` 已改为映射，不再直接取数。"
                ),
            ),
            None => verdict(&definitions, catalogue, case, call, reader)
                .unwrap_or_else(|fault| (CheckResult::NotChecked, fault.message.into())),
        };
        let check = Check::new(format!("case:{number}"), name.as_str().into(), result, reason);
        checks.push(Check { mandatory: true, severity: Severity::High, ..check });
    }
    Ok(Outcome { output: Value::record([("count", checks.len().into())]), checks })
}

fn verdict(
    definitions: &Definitions,
    catalogue: &Catalogue,
    case: &Case,
    call: &Call,
    reader: &Reader,
) -> Result<(CheckResult, Wording), Fault> {
    let mut plan =
        Plan::new(definitions, case.period, &case.choices).map_err(|it| refused(it.explain(definitions)))?;
    plan.keep(case.expect.keys().cloned().collect());
    (plan.tests, plan.ties) = (Vec::new(), Vec::new());
    let file = |(table, text): (&String, &String)| {
        (
            FileRef { name: format!("{table}.csv"), digest: Digest::of(text), bytes: text.len() as u64 },
            text.clone(),
        )
    };
    let given = Given(case.given.iter().map(file).collect());
    let files = given.0.iter().map(|(file, _)| file.clone()).collect();
    let basis = Basis {
        plan: &plan,
        entity: None,
        prior: &Prior::None,
        adjustments: &Adjustments::default(),
        listed: None,
        slot: &call.slot,
    };
    let figures =
        Figures::new(basis, catalogue, Inputs { lenient: true, ..inputs(files, Arc::new(given), reader) })?;
    let mut wrong = Vec::new();
    for (key, expected) in &case.expect {
        let figure = figures.value(key);
        let is_right = match (expected, figure.as_number()) {
            (Some(expected), Some(exact)) => *expected == exact || *expected == basis.rounded(key, exact),
            (None, None) => figure.as_unknown().is_some_and(|it| it.kind == UnknownKind::Unsettled),
            _ => false,
        };
        let expected = expected.map_or_else(|| "unsettled".into(), |expected| expected.to_string());
        let found = figure
            .as_unknown()
            .map_or_else(|| figure.to_text().unwrap_or_default().into(), |it| it.cause.clone());
        wrong.extend((!is_right).then(|| say!("{key} should be {expected}, but: {found}", "{key} 应为 {expected}，实为：{found}"; found)));
    }
    let (count, period) = (case.expect.len(), case.period);
    Ok(match wrong.is_empty() {
        true if count == 0 => {
            (CheckResult::NotChecked, say!("The case expects nothing.", "该用例没有预期值。"))
        }
        true => (
            CheckResult::Pass,
            say!("Cells as expected for {period}: {count}.", "{period} 的 {count} 个单元格与预期一致。"),
        ),
        false => (CheckResult::Fail, joined(&wrong, ["; ", "；"])),
    })
}
