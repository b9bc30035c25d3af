//! Checks as items. Each is shown once: by the item that stands for it, in a group of the pack's, or with the rest.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use countersign_core::{CheckResult, Language, Value, event};
use countersign_kernel::Run;
use countersign_pack::Step;
use countersign_pack::review::Glossary;

use super::draft::{Correct, Draft};
use super::{Check, Group, Item, ModelPart, Screen, Term, Waiver};
use crate::why::label;

pub(super) struct Checks<'a> {
    pub all: Vec<(&'a Step, countersign_core::Check)>,
    /// Of the first with each id.
    positions: HashMap<String, usize>,
    waivers: HashMap<&'a str, &'a event::Waiver>,
}

impl<'a> Checks<'a> {
    pub(super) fn of(run: &'a Run) -> Self {
        let made_by = |step| run.checks_of(step).into_iter().map(move |check| (step, check));
        let all: Vec<_> = run.pack().steps.iter().flat_map(made_by).collect();
        let positions = all.iter().enumerate().rev().map(|(at, (_, check))| (check.id.clone(), at)).collect();
        let waivers = run.waivers().into_iter().map(|waiver| (waiver.check.as_str(), waiver)).collect();
        Self { all, positions, waivers }
    }

    pub(super) fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub(super) fn is_doubtful(&self, check: &countersign_core::Check) -> bool {
        !has_passed(check.result) && !self.waivers.contains_key(&*check.id)
    }
}

fn has_passed(result: CheckResult) -> bool {
    matches!(result, CheckResult::Pass | CheckResult::NotApplicable)
}

impl<'a> Screen<'a> {
    pub(super) fn add_checks(&self, groups: &mut Vec<(Group, Vec<Draft<'a>>)>) {
        let shown: HashSet<usize> = groups.iter().flat_map(|(_, it)| it).filter_map(|it| it.check).collect();
        let (mut open, mut optional, mut passed) = (Vec::new(), Vec::new(), Vec::new());
        for (position, (step, check)) in self.checks.all.iter().enumerate() {
            let mut declared = self.run.pack().review.groups.values().zip(groups.iter_mut());
            let holder = declared.find(|(group, _)| group.checks.iter().any(|name| **name == *step.name));
            let (results, drafts) = match holder {
                _ if shown.contains(&position) => continue,
                _ if self.wanted_input(check).is_some() => (&[][..], &mut optional),
                Some((group, (_, drafts))) => (&group.results[..], drafts),
                None if has_passed(check.result) => (&[][..], &mut passed),
                None => (&[][..], &mut open),
            };
            drafts.extend(self.check_draft(position, results));
        }
        groups.push((self.own_group("checks"), open));
        groups.push((self.own_group("optional"), optional));
        groups.push((Group { folded: true, ..self.own_group("passed") }, passed));
    }

    pub(super) fn check_draft(&self, position: usize, results: &'a [Glossary]) -> Option<Draft<'a>> {
        let (step, check) = self.checks.all.get(position)?;
        let item = Item {
            id: format!("{}/{}", step.name, check.id),
            path: format!("checks.{}", check.id),
            title: self.words.say(&check.title),
            model: self.influenced.contains(&step.name).then_some(ModelPart::Influenced),
            ..Item::default()
        };
        let value = Value { origin: check.origin.clone().map(Arc::new), ..label(&check.result).into() };
        let mut draft = Draft { labels: results, ..Draft::new(item, value) };
        self.stand_for_check(&mut draft, position);
        if let Some(input) = self.wanted_input(check) {
            let wanted = self.words.built_in("screen", "wanted").title;
            (draft.item.doubtful, draft.item.reason) = (false, Some(wanted + &self.words.title(input)));
            draft.value.data = Value::missing(input).data;
            draft.correct =
                Some(Correct { path: format!("inputs.{input}"), is_elsewhere: true, options: None });
        }
        Some(draft)
    }

    /// The optional input that was left out, if that alone kept an optional check from being made.
    fn wanted_input(&self, check: &countersign_core::Check) -> Option<&'a str> {
        let is_idle = !check.mandatory && check.result == CheckResult::NotChecked;
        let cause = check.reason.get(Language::En).strip_suffix(" is missing.").filter(|_| is_idle)?;
        let (name, input) = self.run.pack().inputs.get_key_value(cause.rsplit([' ', '.']).next()?)?;
        (!input.required).then_some(name.as_str())
    }

    /// The check fills in whatever the item has not said of itself.
    pub(super) fn stand_for_check(&self, draft: &mut Draft<'a>, position: usize) {
        let Some((_, check)) = self.checks.all.get(position) else { return };
        let waiver = self.checks.waivers.get(&*check.id);
        let blocks = check.blocks_signing() && waiver.is_none();
        let waivers = self.run.pack().waivers.as_ref();
        let state = self.result(check, draft.labels);
        let item = &mut draft.item;
        // The state already says so.
        let opening = self.words.built_in("results", "not_checked").title;
        let reason = self.words.said(&check.reason).map(|reason| {
            let rest = reason.strip_prefix(opening.as_str()).and_then(|rest| rest.strip_prefix([':', '：']));
            rest.unwrap_or(&reason).trim_start().to_owned()
        });
        item.state = item.state.take().or(Some(state));
        item.reason = item.reason.take().or(reason);
        item.severity = Some(check.severity).filter(|_| !has_passed(check.result));
        item.doubtful = self.checks.is_doubtful(check) || (item.doubtful && waiver.is_none());
        item.check = Some(Check {
            id: check.id.clone(),
            result: check.result,
            mandatory: check.mandatory,
            blocks,
            waivable: blocks && waivers.is_some_and(|waivers| waivers.allow(&check.id)),
            basis: check.basis.as_ref().and_then(|basis| self.words.said(basis)),
            difference: check.difference,
            waiver: waiver.map(|it| Waiver { by: it.by.name.clone(), reason: it.reason.clone() }),
        });
        draft.check = Some(position);
    }

    fn result(&self, check: &countersign_core::Check, own: &[Glossary]) -> Term {
        let result = label(&check.result);
        if self.checks.waivers.contains_key(&*check.id) {
            return self.words.built_in("waived", "waived");
        }
        let own = self.words.find(own, &result).and_then(|_| self.words.label(own, &result));
        own.unwrap_or_else(|| self.words.built_in("results", &result))
    }
}
