//! Holds each rule against its hits. A rule gives one check, and a finding for each fault.

use std::collections::HashSet;

use countersign_core::{Check, CheckResult, Computation, Origin, Value, Wording};

use super::book::{Basis, Group, Rule, Source};
use super::finding::Finding;
use super::search::Hit;
use super::terms::{Review, Terms};
use crate::statements::{fill, join};

/// The faults of a rule beyond this many are quoted under the last of them.
const MOST_FINDINGS: usize = 8;

/// How a rule ended, and the hit that shows it.
enum Verdict {
    Pass(Wording, Option<Hit>),
    Fail(Vec<Hit>),
    NotApplicable(Wording),
    NotChecked(Wording),
}

impl<'a> Review<'a> {
    pub(super) fn judge(&self) -> (Vec<Check>, Vec<Finding<'a>>) {
        let mut rules = Vec::new();
        for (playbook, terms) in &self.playbooks {
            for versions in &playbook.rules {
                let ours = versions.iter().find(|rule| is_our_side(rule, terms).as_boolean() == Some(true));
                rules.extend(ours.or(versions.first()).map(|rule| (rule, terms)));
            }
        }
        rules.sort_by_key(|(rule, _)| rule.last_resort);
        let (mut checks, mut findings, mut faulted) = (Vec::new(), Vec::new(), HashSet::new());
        for (rule, terms) in rules {
            let (check, own) = self.conclude(rule, terms, &faulted);
            faulted.extend(own.iter().filter_map(Finding::paragraph));
            checks.push(check);
            findings.extend(own);
        }
        (checks, findings)
    }

    fn conclude(&self, rule: &'a Rule, terms: &Terms, faulted: &HashSet<usize>) -> (Check, Vec<Finding<'a>>) {
        let say = &self.text.book.say;
        let (result, reason, shown, findings) = match self.verdict(rule, terms, faulted) {
            Verdict::Pass(reason, hit) => (CheckResult::Pass, reason, hit, Vec::new()),
            Verdict::NotApplicable(reason) => (CheckResult::NotApplicable, reason, None, Vec::new()),
            Verdict::NotChecked(cause) => {
                (CheckResult::NotChecked, fill(&say.not_checked, &[("cause", &cause)]), None, Vec::new())
            }
            Verdict::Fail(hits) => {
                let shown = hits.first().cloned();
                let findings: Vec<_> =
                    gather(hits, rule).map(|hit| Finding::new(rule, hit, terms, self)).collect();
                let reason = findings.first().map(|first| first.summary(self)).unwrap_or_default();
                (CheckResult::Fail, reason, shown, findings)
            }
        };
        let law: Vec<_> =
            rule.law.iter().filter(|it| it.is_in_force(self.today)).map(|it| it.name()).collect();
        let origin = rule.when.as_ref().map(|when| {
            Origin::Computed(Computation {
                slot: self.slot.clone(),
                by: rule.id.clone(),
                version: "1".into(),
                formula: format!("NOT ({})", when.text()),
                inputs: when.operands(&terms.with(&shown.unwrap_or_default())),
            })
        });
        let check = Check {
            severity: findings.iter().map(|finding| finding.severity).max().unwrap_or(rule.severity),
            // A lawyer decides on each fault. Nobody is asked about a legal limit that went unchecked.
            mandatory: rule.basis == Basis::Law && result == CheckResult::NotChecked,
            basis: (!law.is_empty()).then(|| join(&law, &say.list_separator)),
            origin,
            ..Check::new(&rule.id, rule.title.clone(), result, reason)
        };
        (check, findings)
    }

    fn verdict(&self, rule: &Rule, terms: &Terms, faulted: &HashSet<usize>) -> Verdict {
        let say = &self.text.book.say;
        let is_law = rule.basis == Basis::Law;
        let conditions = [
            (terms.values.get("prc").filter(|_| is_law).cloned(), &say.other_law),
            (rule.applies.as_ref().map(|applies| applies.evaluate(&terms.values)), &say.irrelevant),
            (Some(is_our_side(rule, terms)), &say.other_side),
        ];
        let mut doubt = None;
        for (holds, otherwise) in conditions {
            if holds.as_ref().and_then(Value::as_boolean) == Some(false) {
                return Verdict::NotApplicable(otherwise.clone());
            }
            doubt = doubt.or_else(|| Some(holds?.as_unknown()?.cause.clone()));
        }
        if is_law && !rule.law.iter().any(|provision| provision.is_in_force(self.today)) {
            doubt = Some(say.out_of_force.clone());
        }
        let mut hits = self.hits(rule, terms);
        let is_faulted = |hit: &Hit| hit.passage.as_ref().is_some_and(|it| faulted.contains(&it.paragraph));
        if rule.last_resort && hits.extract_if(.., |hit| is_faulted(hit)).count() > 0 && hits.is_empty() {
            return Verdict::NotApplicable(say.covered.clone());
        }
        match (hits.is_empty(), doubt) {
            (false, Some(cause)) => Verdict::NotChecked(cause),
            (false, None) => self.test(rule, hits, terms),
            (true, _) if self.text.mentions(&rule.about) => Verdict::NotChecked(say.unreadable.clone()),
            (true, None) if matches!(rule.source, Source::Lacks(_)) => {
                Verdict::Pass(say.present.clone(), None)
            }
            (true, None) if rule.when.is_none() => Verdict::Pass(say.not_found.clone(), None),
            (true, _) => Verdict::NotApplicable(say.no_term.clone()),
        }
    }

    /// In document order.
    fn hits(&self, rule: &Rule, terms: &Terms) -> Vec<Hit> {
        let mut hits: Vec<Hit> = match &rule.source {
            Source::Find => self.text.search(&rule.query).collect(),
            Source::Category(category) => self.text.of_category(category, &rule.query.filter),
            Source::At(term) => terms.hits.get(term).cloned().into_iter().collect(),
            Source::Each(survey) => self.text.survey(*survey),
            Source::Lacks(_) if self.text.provides(&rule.query) => Vec::new(),
            Source::Lacks(Some(term)) => vec![terms.hits.get(term).cloned().unwrap_or_default()],
            Source::Lacks(None) | Source::Contract => vec![Hit::default()],
        };
        if let Some(term) = &rule.after {
            hits.retain(|hit| terms.hits.get(term).is_some_and(|earlier| earlier.article < hit.article));
        }
        hits.sort_by_key(Hit::place);
        match rule.group {
            Group::Article => {
                hits.chunk_by(|a, b| a.article == b.article).filter_map(Hit::together).collect()
            }
            Group::Sentence | Group::Contract => hits,
        }
    }

    /// One fault fails the rule. It passes only if every hit is known to be sound.
    fn test(&self, rule: &Rule, hits: Vec<Hit>, terms: &Terms) -> Verdict {
        let Some(when) = &rule.when else { return Verdict::Fail(hits) };
        let say = &self.text.book.say;
        let (mut faults, mut sound, mut doubt) = (Vec::new(), None, None);
        // One scope serves every hit, since there may be thousands.
        let mut scope = terms.values.clone();
        for hit in hits {
            scope.truncate(terms.values.len());
            scope.extend(hit.values.clone());
            let is_fault = when.evaluate(&scope);
            match (is_fault.as_boolean(), is_fault.as_unknown()) {
                (Some(true), _) => faults.push(hit),
                (_, Some(unknown)) => doubt = doubt.or(Some(unknown.cause.clone())),
                _ if hit.is_disputed || terms.is_disputed(when) => {
                    doubt = doubt.or(Some(say.disputed.clone()))
                }
                _ => sound = sound.or(Some(hit)),
            }
        }
        match doubt {
            _ if !faults.is_empty() => Verdict::Fail(faults),
            Some(cause) => Verdict::NotChecked(cause),
            None => {
                let own = rule.reason_if_pass.as_ref().zip(sound.as_ref());
                let reason =
                    own.map_or_else(|| say.sound.clone(), |(reason, hit)| reason.fill(&terms.with(hit)));
                Verdict::Pass(reason, sound)
            }
        }
    }
}

pub(super) fn is_our_side(rule: &Rule, terms: &Terms) -> Value {
    rule.side.as_ref().zip(terms.values.get("we")).map_or_else(|| true.into(), |(side, we)| we.field(side))
}

/// A hit for each finding.
fn gather(mut hits: Vec<Hit>, rule: &Rule) -> impl Iterator<Item = Hit> {
    if !matches!(rule.source, Source::Each(_)) {
        hits.dedup_by(|later, kept| later.passage == kept.passage);
    }
    let most = if rule.group == Group::Contract { 1 } else { MOST_FINDINGS };
    let rest = hits.split_off(most.min(hits.len()));
    if let Some(last) = hits.last_mut() {
        last.also.extend(rest.into_iter().filter_map(|hit| hit.passage));
    }
    hits.into_iter()
}
