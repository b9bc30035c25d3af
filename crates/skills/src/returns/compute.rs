//! `returns.compute`: from the run's files to the cells, their checks and what is still lacking.

use std::collections::BTreeSet;

use countersign_core::{Check, CheckResult, Fault, Language, Severity, UnknownKind, Value, Wording};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome};
use countersign_warehouse::Inputs;
use indexmap::IndexMap;

use super::adjustments::Adjustments;
use super::definitions::Tier;
use super::figures::{Basis, Figures};
use super::output::Output;
use super::plan::Plan;
use super::prior::Prior;
use super::request::{self, Request};
use super::review::{Review, joined, some_of};
use super::sheets::Book;
use super::{catalogue, files_in, inputs, refused};

pub(super) fn compute(call: &Call, reader: &Reader) -> Result<Outcome, Fault> {
    let mut request = Request::from_value(&call.argument("request"))?;
    let candidate = request::supplied(call, "candidate", Tier::Candidate)?;
    let is_trial = !candidate.is_empty();
    request.texts.extend(candidate);
    let definitions = request.definitions()?;
    let plan = request.plan(&definitions)?;
    let book = |name| {
        let file = call.argument(name).as_file().cloned();
        file.map(|file| Book::read(&file, &*call.files, reader)).transpose()
    };
    let prior = prior(call, &request, &plan, book("prior_file")?)?;
    let adjustments =
        call.argument("adjustments").as_file().map(|file| Adjustments::read(file, call, reader, &plan));
    let adjustments = adjustments.transpose()?.unwrap_or_default();
    let listed = call.argument("rows");
    let basis = Basis {
        plan: &plan,
        entity: request.entity.as_deref(),
        prior: &prior,
        adjustments: &adjustments,
        listed: listed.as_text(),
        slot: &call.slot,
    };
    let [files, replacements] = ["files", "replacements"].map(|name| files_in(&call.argument(name)));
    let (files, replacements) = (files?, replacements?);
    let inputs = Inputs { replacements, ..inputs(files, call.files.clone(), reader) };
    let figures = Figures::new(basis, &catalogue(&definitions)?, inputs)?;

    let review = Review::of(basis, &figures);
    let question = question(&figures);
    let mut checks = figures.report.checks();
    checks.push(settled(&figures, question.as_ref()));
    checks.extend(review.checks.iter().cloned());
    let mut output = Output { basis, figures: &figures, review: &review }.record();
    output.insert("needs_person".into(), question.is_some().into());
    output.insert("question".into(), question.unwrap_or_default().into());
    if let Some(template) = book("template")? {
        let (places, check) = places(&template, &plan)?;
        output.insert("places".into(), places);
        checks.push(check);
    }
    Ok(Outcome { output: output.into(), checks: if is_trial { on_trial(checks) } else { checks } })
}

fn prior(call: &Call, request: &Request, plan: &Plan, filed: Option<Book>) -> Result<Prior, Fault> {
    let run = Some(call.argument("prior")).filter(|run| !run.is_missing());
    match (run, filed) {
        (Some(_), Some(_)) => Err(refused("give `prior` or `prior_file`, not both")),
        (Some(run), None) => Prior::of_run(run, request),
        (None, Some(filed)) => Prior::of_copy(&filed, request, plan),
        (None, None) => Ok(Prior::None),
    }
}

/// Each lack once, with the cells that it holds up at first hand.
fn question(figures: &Figures) -> Option<Wording> {
    let mut lacks = IndexMap::<&str, (&Wording, Vec<&str>)>::new();
    for (key, lack) in figures.cells.iter().filter_map(|(key, figure)| Some((key, figure.lack.as_ref()?))) {
        lacks.entry(lack.get(Language::En)).or_insert_with(|| (lack, Vec::new())).1.push(key);
    }
    let lines: Vec<_> = lacks
        .values()
        .map(|(lack, keys)| {
            let keys = some_of(keys);
            say!("{lack}: it is needed for {keys}.", "{lack}，影响 {keys}。"; lack, keys)
        })
        .collect();
    (!lines.is_empty()).then(|| joined(&lines, ["\n  "; 2]))
}

fn settled(figures: &Figures, question: Option<&Wording>) -> Check {
    let is_open = |value: &Value| value.as_unknown().is_some_and(|it| it.kind == UnknownKind::Unsettled);
    let (open, all) =
        (figures.cells.values().filter(|figure| is_open(&figure.value)).count(), figures.cells.len());
    let (result, reason) = if open == 0 && all > 0 && question.is_none() {
        (CheckResult::Pass, say!("All {all} cells are settled.", "{all} 个单元格均已确定。"))
    } else {
        (
            CheckResult::NotChecked,
            say!(
                "Cells that are not settled: {open} of {all}. None is guessed.",
                "{all} 个单元格中有 {open} 个未能确定，均未作推测。"
            ),
        )
    };
    let title = Wording::new("The data settles every cell", "各单元格均有数据支持");
    Check { mandatory: true, severity: Severity::High, ..Check::new("cells:settled", title, result, reason) }
}

/// Where each cell goes in the user's own workbook. One with no place would be missing from what is filed.
fn places(template: &Book, plan: &Plan) -> Result<(Value, Check), Fault> {
    let spots = template.spots(plan)?;
    let forms: BTreeSet<&str> = spots.keys().filter_map(|key| Some(plan.cells.get(key)?.form)).collect();
    let wanted = plan.cells.iter().filter(|(_, cell)| forms.contains(cell.form));
    let unplaced: Vec<_> = wanted.map(|(key, _)| key).filter(|key| !spots.contains_key(*key)).collect();
    let (count, listed) = (spots.len(), some_of(&unplaced));
    let (result, reason) = if unplaced.is_empty() {
        (CheckResult::Pass, say!("Cells placed: {count}.", "已定位 {count} 个单元格。"))
    } else {
        let reason = say!(
            "These have no place in the template, or several: {listed}. Write {{KEY}} where each belongs.",
            "以下单元格在模板中没有位置或位置不唯一：{listed}。请在相应位置填写 {{KEY}}。";
            listed
        );
        (CheckResult::Fail, reason)
    };
    let title = Wording::new(
        "The template has a place for every cell of its forms",
        "模板可容纳所含报表的全部单元格",
    );
    let check = Check { mandatory: true, ..Check::new("explain:template", title, result, reason) };
    Ok((Value::record(spots.into_iter().map(|(key, spot)| (key, template.address(spot)))), check))
}

/// A candidate blocks nothing, and only what goes wrong under it is of interest.
fn on_trial(checks: Vec<Check>) -> Vec<Check> {
    let amiss =
        checks.into_iter().filter(|check| check.result == CheckResult::Fail || check.id == "cells:settled");
    amiss.map(|check| Check { id: format!("candidate:{}", check.id), mandatory: false, ..check }).collect()
}
