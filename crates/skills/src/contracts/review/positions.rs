//! The rules that hold for our side, for a model to apply where no pattern did.

use countersign_core::{Language, Record, Value};
use countersign_rules::Template;

use super::book::{Basis, Rule};
use super::finding::{Finding, can_fill};
use super::judge::is_our_side;
use super::search::Hit;
use super::terms::{Review, Terms};

/// Those of the narrowest playbook come first. Slips of drafting are left to code.
pub(super) fn list(review: &Review, language: Language) -> Value {
    let mut playbooks: Vec<_> = review.playbooks.iter().collect();
    playbooks.sort_by_key(|(playbook, _)| (playbook.types.is_empty(), playbook.types.len()));
    Value::list(playbooks.into_iter().flat_map(|(playbook, terms)| {
        let ours = playbook.rules.iter().filter_map(|versions| versions.iter().find(|it| holds(it, terms)));
        ours.map(move |rule| position(rule, terms, review, language))
    }))
}

fn holds(rule: &Rule, terms: &Terms) -> bool {
    let is_prc = terms.values.get("prc").and_then(Value::as_boolean) == Some(true);
    let applies = rule.applies.as_ref().and_then(|applies| applies.evaluate(&terms.values).as_boolean());
    let has_basis = rule.basis == Basis::Playbook || (rule.basis == Basis::Law && is_prc);
    has_basis && applies != Some(false) && is_our_side(rule, terms).as_boolean() == Some(true)
}

fn position(rule: &Rule, terms: &Terms, review: &Review, language: Language) -> Value {
    let own = review.text.contract.language;
    let preferred = filled(rule.preferred.as_ref(), &terms.values, own).filter(|_| rule.basis != Basis::Law);
    let brief = [Some(rule.title.get(own).to_owned()), preferred].into_iter().flatten().collect::<Vec<_>>();
    // Wording that names a figure of the clause cannot be filled in without a hit.
    let templates = [&rule.preferred, &rule.fallback, &rule.refused, &rule.note];
    let is_whole = templates.into_iter().flatten().all(|template| can_fill(template, &terms.values));
    let finding = is_whole.then(|| Finding::new(rule, Hit::default(), terms, review));
    let fallback = finding.as_ref().and_then(|it| Some(it.positions(review)?.get(language).into()));
    let note = finding.as_ref().and_then(|it| Some(it.note(review)?.get(own).into()));
    Value::record([
        ("rule", rule.id.as_str().into()),
        ("basis", if rule.basis == Basis::Law { "law" } else { "playbook" }.into()),
        ("title", rule.title.get(own).into()),
        ("brief", brief.join(" → ").into()),
        ("law", Value::list(rule.law.iter().map(|provision| provision.id.as_str().into()))),
        ("fallback", fallback.unwrap_or_else(|| Value::missing("fallback"))),
        ("note", note.unwrap_or_else(|| Value::missing("note"))),
    ])
}

fn filled(template: Option<&Template>, scope: &Record, language: Language) -> Option<String> {
    template.filter(|it| can_fill(it, scope)).map(|it| it.fill(scope).get(language).to_owned())
}
