//! `contract.sift`: chooses what the deep tier examines, and what the cross-check of a long contract compares.

use std::collections::BTreeSet;

use countersign_core::{Fault, Parameter, Signature, Type, Value};
use countersign_tools::Outcome;
use indexmap::IndexMap;

use super::answers::{self, Raised};
use super::{Case, count, findings, playbook, text};

/// The category that a model gives to a line that changes another, or sets it aside.
const OVERRIDE: &str = "override";
/// How much of a line stands before a concern, for the model to know it by.
const OPENING_CHARACTERS: usize = 40;

/// Why a line is high-risk.
#[derive(Default)]
struct Risk {
    concerns: Vec<String>,
    also: Vec<usize>,
    rules: Vec<String>,
    cited: Vec<Value>,
}

pub(super) fn signature() -> Signature {
    let parameters = ["scope", "answers"].map(|name| (name, Parameter::required(Type::Any)));
    let deep = Type::record([
        ("concerns", Type::list(Type::Text)),
        ("queries", Type::list(Type::Text)),
        ("playbook", Type::Any),
        ("cited", Type::Any),
        ("lines", Type::Any),
    ]);
    let cross = Type::record([("is_due", Type::Boolean), ("lines", Type::Any)]);
    let returns = Type::record([("deep", deep), ("cross", cross), ("scope", Type::Any)]);
    crate::skill::signature("1", parameters, returns)
}

pub(super) fn sift(case: &Case) -> Result<Outcome, Fault> {
    let (scope, answers) = (case.call.argument("scope"), answers::flatten(&case.call.argument("answers")));
    let is_cut = scope.field("strategy").as_text() == Some("segments");
    let (parts, room) = (answers.len().max(1), count(&scope, "room").unwrap_or_default());
    let (most, tokens) = (&case.settings.most, &case.settings.tokens);

    let mut risks = risks(case, &answers::raised(&case.contract, &answers));
    let high_risk = risks.len();
    risks.truncate(
        (parts * most.deep_clauses_per_part).min(most.deep_clauses).min(room / tokens.context.max(1)),
    );

    let mut compared = BTreeSet::new();
    let wanted = if is_cut { key_lines(case, &answers) } else { Vec::new() };
    let left_out = case.contract.choose(&mut compared, wanted, room.min(parts * tokens.cross_check_per_part));
    let is_due = !compared.is_empty();

    let scope = Value::record([
        ("high_risk", high_risk.into()),
        ("examined", Value::list(risks.keys().map(|line| (*line).into()))),
        ("compared", compared.len().into()),
        ("left_out", left_out.into()),
    ]);
    let cross = Value::record([("is_due", is_due.into()), ("lines", case.contract.excerpts(&compared))]);
    Ok(Value::record([("deep", deep(case, &risks)), ("cross", cross), ("scope", scope)]).into())
}

/// By line. The model's own come first, since nothing else vouches for them.
fn risks(case: &Case, raised: &[Raised]) -> IndexMap<usize, Risk> {
    let mut risks = IndexMap::<usize, Risk>::new();
    for raised in raised.iter().filter(|it| it.is_high() && !findings::repeats_code(case, it)) {
        let risk = risks.entry(raised.at.line).or_default();
        risk.concerns.push(format!("{}: {}", raised.prose("title"), raised.prose("reason")));
        risk.also.extend(raised.lines());
        risk.rules.extend(raised.rule());
        risk.cited.extend(raised.answer.field("cites").items());
    }
    // A slip of drafting needs no judgement.
    let is_grave = |it: &Value| text(it, "severity") == "high" && text(it, "basis") != "drafting";
    for finding in case.checking.field("findings").items().filter(is_grave) {
        let Some(lines) = case.contract.lines_at(&finding.field("quote")) else { continue };
        let risk = risks.entry(lines.start).or_default();
        risk.concerns.push(format!("(reported by code) {}", text(&finding, "title")));
        risk.rules.push(text(&finding, "rule"));
    }
    risks
}

fn deep(case: &Case, risks: &IndexMap<usize, Risk>) -> Value {
    let contract = &case.contract;
    let mut lines: BTreeSet<usize> = risks.keys().copied().collect();
    for (line, risk) in risks {
        let wanted = risk.also.iter().copied().chain(contract.context(*line));
        contract.choose(&mut lines, wanted, case.settings.tokens.context);
    }
    let concern = |(line, risk): (&usize, &Risk)| {
        let opening: String = contract.line_text(*line).chars().take(OPENING_CHARACTERS).collect();
        format!("({}) \"{opening}…\" {}", contract.line_citation(*line), risk.concerns.join(" | ")).into()
    };
    let queries = risks.keys().filter(|_| case.cites_law()).map(|line| contract.line_text(*line).into());
    let positions = risks.values().flat_map(|risk| &risk.rules).filter_map(|rule| case.position(rule));
    let cited = risks.values().flat_map(|risk| &risk.cited).map(|it| (text(it, "id"), it.clone()));
    Value::record([
        ("concerns", Value::list(risks.iter().map(concern))),
        ("queries", Value::list(queries)),
        ("playbook", playbook(positions)),
        ("cited", Value::list(cited.collect::<IndexMap<_, _>>().into_values())),
        ("lines", contract.excerpts(&lines)),
    ])
}

/// What overrides something, with what it cites; then the key clauses, by whomever they were found.
fn key_lines(case: &Case, answers: &[Value]) -> Vec<usize> {
    let (contract, picks) = (&case.contract, answers::picks(&case.contract, answers));
    let picked = |category: &str| {
        picks.iter().filter(|pick| pick.category == category).map(|pick| pick.chosen.line).collect::<Vec<_>>()
    };
    let overrides = picked(OVERRIDE).into_iter();
    let mut lines: Vec<_> =
        overrides.flat_map(|it| std::iter::once(it).chain(contract.cited_by(it))).collect();
    let by_code: Vec<Value> = case.key_clauses().collect();
    for category in &case.settings.key_categories {
        let own = by_code.iter().filter(|clause| text(clause, "category") == *category);
        lines.extend(own.filter_map(|clause| contract.lines_at(&clause.field("quote"))).flatten());
        lines.extend(picked(category));
    }
    lines
}
