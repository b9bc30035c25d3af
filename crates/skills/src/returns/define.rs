//! `returns.define`: from what was asked to the definitions in force, and what a person must still say.

use countersign_core::{
    Check, CheckResult, Date, Digest, Fault, Language, Severity, Value, Wording, numeral,
};
use countersign_tools::{Call, Outcome};
use jiff::ToSpan;

use super::definitions::{Definitions, Text, Tier};
use super::plan::{Choice, Plan, Work};
use super::refused;
use super::request::{self, Request};
use super::review::{joined, sentences, some_of};

/// How far ahead a restatement looks for periods that have been filed.
const LATER_MONTHS: i32 = 36;

pub(super) fn define(call: &Call) -> Result<Outcome, Fault> {
    let shelf = call.argument("shelf");
    let shipped = request::names(&shelf).into_iter().collect::<Vec<_>>().join(", ");
    let (Some(name), Some(period)) = (call.argument("return").to_text(), call.argument("period").as_date())
    else {
        return Ok(unready(say!(
            "Say which return is wanted ({shipped}) and its reporting date: return=NAME period=DATE.",
            "请指明报表（{shipped}）和报告日期：return=NAME period=DATE。"
        )));
    };
    let name = request::names(&shelf)
        .into_iter()
        .find(|it| it.eq_ignore_ascii_case(&name))
        .map_or(name, String::from);
    let mut texts = request::shelved(&shelf, &name);
    texts.extend(request::fetched(&call.argument("fetched")));
    texts.extend(request::supplied(call, "definitions", Tier::Own)?);
    if texts.is_empty() {
        return Err(refused(format!(
            "there is no return `{name}`: the pack has {shipped}, and `definitions` can give another"
        )));
    }
    let mut definitions = Definitions::read(texts.clone()).map_err(refused)?;
    if texts.iter().any(|text| text.tier == Tier::Own) {
        Plan::probe(&definitions).map_err(refused)?;
    }
    let language =
        call.argument("language").as_text().and_then(Language::from_code).unwrap_or(definitions.language);
    definitions.language = language;
    let entity =
        call.argument("entity").to_text().map(|entity| entity.chars().map(numeral::narrow).collect());
    let forms =
        call.argument("forms").items().filter_map(|form| form.to_text()).collect::<Vec<_>>().join(",");
    let forms = forms.split([',', '，', ' ']).filter(|form| !form.is_empty()).map(String::from).collect();
    let request = Request { name, period, entity, forms, choices: call.argument("choices"), language, texts };
    let plan = request.plan(&definitions)?;
    if request.entity.is_none() && plan.cells.values().any(|cell| matches!(cell.work, Work::Filed { .. })) {
        return Ok(unready(say!(
            "Say whose filing is to be checked: entity=ID.",
            "请指明填报机构：entity=ID。"
        )));
    }
    Ok(defined(&request, &plan))
}

fn check(result: CheckResult, reason: Wording) -> Check {
    let title = Wording::new("Each cell has exactly one definition", "每个单元格的口径唯一");
    Check {
        mandatory: true,
        severity: Severity::High,
        ..Check::new("definitions:in-force", title, result, reason)
    }
}

fn unready(question: Wording) -> Outcome {
    let fields =
        [("is_ready", false.into()), ("needs_person", true.into()), ("question", question.clone().into())];
    Outcome { output: Value::record(fields), checks: vec![check(CheckResult::NotChecked, question)] }
}

fn defined(request: &Request, plan: &Plan) -> Outcome {
    let Definitions { title, unit, texts, .. } = plan.definitions;
    let (period, count) = (request.period, plan.cells.len());
    let edition = plan.setting.edition.as_deref().unwrap_or_default();
    let question = question(plan);
    let check = match &question {
        Some(question) => check(CheckResult::Fail, question.clone()),
        None => check(
            CheckResult::Pass,
            say!(
                "Edition {edition} applies on {period}, with {count} cells.",
                "{period} 适用 {edition} 版，共 {count} 个单元格。"
            ),
        ),
    };
    let unit = Value::record([
        ("name", unit.name.clone().into()),
        ("base", unit.base.clone().into()),
        ("size", unit.size().into()),
        ("decimals", unit.decimals.into()),
        ("rounding", unit.rounding.name().into()),
        ("rounding_code", unit.rounding.code().into()),
    ]);
    let output = Value::record([
        ("is_ready", plan.setting.edition.is_some().into()),
        ("needs_person", question.is_some().into()),
        ("question", question.unwrap_or_default().into()),
        ("request", request.to_value()),
        ("return", request.name.as_str().into()),
        (
            "filer",
            request
                .entity
                .as_ref()
                .map_or_else(|| request.name.clone(), |it| format!("{}/{it}", request.name))
                .into(),
        ),
        ("entity", request.to_value().field("entity")),
        (
            "title",
            if title.get(Language::En).is_empty() { request.name.as_str().into() } else { title.clone() }
                .into(),
        ),
        ("period", period.into()),
        ("edition", edition.into()),
        ("language", request.language.code().into()),
        ("unit", unit),
        ("texts", Value::list(texts.iter().map(text))),
        ("choices", Value::list(plan.setting.choices.iter().map(|(id, it)| choice(id, it, plan, request)))),
        ("confirmation", confirmation(plan).into()),
        ("later_months", Value::list((1..=LATER_MONTHS).filter_map(|months| later_month(period, months)))),
    ]);
    Outcome { output, checks: vec![check] }
}

/// A new `choices` replaces the old, so the one that it suggests repeats what has been chosen.
fn question(plan: &Plan) -> Option<Wording> {
    let asked = |(_, Choice { ask, options, .. }): (&String, &Choice)| {
        let options: Vec<_> = options
            .iter()
            .map(|(name, about)| say!("{name} ({about})", "{name}（{about}）"; about))
            .collect();
        let options = joined(&options, [" or ", " 或 "]);
        say!("{ask} Choose {options}.", "{ask}请选择 {options}。"; ask, options)
    };
    let questions: Vec<_> = plan.setting.open().map(asked).collect();
    let theirs =
        plan.setting.choices.iter().filter(|(_, choice)| choice.by_person || choice.answer.is_none());
    let pairs: Vec<_> =
        theirs.map(|(id, it)| format!("{id}={}", it.answer.as_deref().unwrap_or("OPTION"))).collect();
    let (questions, pairs) =
        (Some(sentences(&questions)).filter(|_| !questions.is_empty())?, pairs.join(","));
    Some(say!("{questions} Answer with choices={pairs}", "{questions}答复格式：choices={pairs}"; questions))
}

/// What the person who confirms the definitions answers for.
fn confirmation(plan: &Plan) -> Wording {
    let (unit, edition) = (&plan.definitions.unit, plan.setting.edition.as_deref().unwrap_or_default());
    let (name, decimals, rounding, period) =
        (&unit.name, unit.decimals, unit.rounding.name(), plan.setting.period);
    let mut parts = vec![say!(
        "Confirm the definitions of edition {edition} for {period}, in {name} to {decimals} decimals, rounded {rounding}.",
        "请确认 {period} 适用的 {edition} 版口径：单位为{name}，保留 {decimals} 位小数，{rounding}。";
        name, rounding
    )];
    let own: Vec<_> =
        plan.definitions.texts.iter().filter(|text| text.tier == Tier::Own).map(|text| &text.name).collect();
    if !own.is_empty() {
        let own = some_of(&own);
        parts.push(say!("Not from the pack: {own}.", "以下文件并非随包提供：{own}。"; own));
    }
    for (id, Choice { ask, options, answer, by_person, .. }) in &plan.setting.choices {
        let Some((option, about)) = answer.as_ref().and_then(|answer| options.get_key_value(answer)) else {
            continue;
        };
        let how = if *by_person { say!("Chosen", "已选择") } else { say!("Proposed", "建议") };
        parts.push(say!("{ask} {how}: {id}={option} ({about}).", "{ask}{how}：{id}={option}（{about}）。"; ask, how, about));
    }
    joined(&parts, ["\n  "; 2])
}

fn text(Text { name, content, tier, .. }: &Text) -> Value {
    Value::record([
        ("name", name.as_str().into()),
        ("own", (*tier == Tier::Own).into()),
        ("digest", Digest::of(content).to_string().into()),
    ])
}

/// Each option comes with the `choices` that would take it, and keep all else that people have chosen.
fn choice(id: &str, choice: &Choice, plan: &Plan, request: &Request) -> Value {
    let Choice { ask, source, options, answer, by_person } = choice;
    let others = plan.setting.choices.iter().filter(|(other, it)| *other != id && it.by_person);
    let kept: String = others.filter_map(|(id, it)| Some(format!("{id}={},", it.answer.as_ref()?))).collect();
    let option = |(name, about): (&String, &Wording)| {
        let choices = format!("{kept}{id}={name}").into();
        Value::record([("name", name.as_str().into()), ("about", about.clone().into()), ("choices", choices)])
    };
    let about = answer.as_ref().and_then(|answer| options.get(answer)).cloned();
    let answer = answer.as_deref().map_or_else(|| Value::missing("answer"), Value::from);
    Value::record([
        ("id", id.into()),
        ("ask", ask.clone().into()),
        ("source", source.clone().into()),
        ("options", Value::list(options.iter().map(option))),
        ("answer", Value { origin: request.choices.origin.clone().filter(|_| *by_person), ..answer }),
        ("about", about.map_or_else(|| Value::missing("about"), Value::from)),
        ("by_person", (*by_person).into()),
    ])
}

/// A window of a register: its last day, and how many days it has.
fn later_month(period: Date, months: i32) -> Option<Value> {
    let end = |months: i32| period.checked_add(months.months()).ok().map(Date::last_of_month);
    let (start, end) = (if months == 1 { period } else { end(months - 1)? }, end(months)?);
    let days = u32::try_from(start.until(end).ok()?.get_days()).ok()?;
    Some(Value::record([("end", end.into()), ("days", days.into())]))
}
