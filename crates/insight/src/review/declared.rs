//! The items that the pack's `review` section asks for.

use std::mem::take;

use countersign_core::{Language, Origin, Record, Severity, Value};
use countersign_pack::review::{self, OwnGate};
use countersign_rules::{Expr, Template};

use super::draft::{Correct, Draft};
use super::words::untitled;
use super::{Group, ModelPart, Screen, Term, Tone, value_at};
use crate::why::label;

/// What an item's expressions see, and the path that `item` stands for there.
#[derive(Clone, Copy)]
struct Setting<'s> {
    scope: &'s Record,
    item: Option<&'s str>,
}

impl Setting<'_> {
    fn value(self, expression: &Option<Expr>) -> Option<Value> {
        Some(expression.as_ref()?.evaluate(self.scope))
    }

    fn text(self, expression: &Option<Expr>) -> Option<String> {
        self.value(expression)?.to_text()
    }

    fn flag(self, expression: &Option<Expr>) -> Option<bool> {
        self.value(expression)?.as_boolean()
    }

    fn written(self, path: &Template) -> String {
        path.fill(self.scope).get(Language::En).into()
    }

    /// `why` takes no field of a list, so such a value is traced by the list.
    fn traceable(self, path: &str) -> &str {
        let owner =
            path.rsplit_once('.').filter(|(_, name)| name.parse::<usize>().is_err()).map(|(it, _)| it);
        owner
            .filter(|owner| value_at(self.scope, owner).is_some_and(|it| it.as_list().is_some()))
            .unwrap_or(path)
    }

    /// As `why` and `correct` take it.
    fn in_full(self, path: &str) -> String {
        let rest = path.strip_prefix("item").filter(|rest| rest.is_empty() || rest.starts_with('.'));
        self.item.zip(rest).map_or_else(|| path.into(), |(item, rest)| format!("{item}{rest}"))
    }
}

impl<'a> Screen<'a> {
    pub(super) fn group(&self, name: &str, group: &'a review::Group) -> (Group, Vec<Draft<'a>>) {
        let mut drafts = self.items(&group.items);
        if let Some((path, item)) = &group.each {
            let mut scope = self.words.scope.clone();
            for (key, part) in value_at(&scope, path).map(|it| self.parts(path, &it)).unwrap_or_default() {
                let path = format!("{path}.{key}");
                scope.extend([("item".into(), part), ("key".into(), key.into())]);
                drafts.extend(self.item(item, Setting { scope: &scope, item: Some(&path) }));
            }
        }
        let note = group.note.as_ref().and_then(|note| self.fill_if_known(note, &self.words.scope));
        let (name, title) = (name.into(), self.words.say(&group.title));
        (Group { name, title, note, total: 0, doubtful: 0, folded: group.folded }, drafts)
    }

    pub(super) fn items(&self, items: &'a [review::Item]) -> Vec<Draft<'a>> {
        let setting = Setting { scope: &self.words.scope, item: None };
        items.iter().filter_map(|item| self.item(item, setting)).collect()
    }

    /// Words with a hole in them are worse than none.
    pub(super) fn fill_if_known(&self, template: &Template, scope: &Record) -> Option<String> {
        let is_known =
            |path: &[String]| value_at(scope, &path.join(".")).is_some_and(|it| it.as_unknown().is_none());
        let is_whole = template.paths().all(is_known);
        self.words.said(&template.fill(scope)).filter(|_| is_whole)
    }

    /// Details have none of their own, so this goes two deep.
    fn item(&self, declared: &'a review::Item, setting: Setting<'_>) -> Option<Draft<'a>> {
        let mut draft = self.subject(declared, setting)?;
        self.reword(&mut draft, declared, setting);
        self.weigh(&mut draft, declared, setting);
        draft.rests_on = setting.value(&declared.sources);
        draft.correct = self.correct(&declared.correct, setting, draft.correct.take());
        let details = declared.details.iter().filter_map(|detail| {
            let mut draft = self.item(detail, setting)?;
            draft.item.id = setting.written(&detail.path);
            Some(draft).filter(|it| !it.value.is_missing() && !it.item.shown.is_empty())
        });
        draft.details = details.collect();
        Some(draft)
    }

    /// The value or the check that an item is about, if it is to be shown.
    fn subject(&self, declared: &'a review::Item, setting: Setting<'_>) -> Option<Draft<'a>> {
        let written = setting.written(&declared.path);
        let value = value_at(setting.scope, &written)?;
        let is_wanted = declared.when.is_none() || setting.flag(&declared.when) == Some(true);
        if !is_wanted || (declared.skip_missing && value.is_missing()) {
            return None;
        }
        let path = setting.in_full(setting.traceable(&written));
        let mut draft = self.draft(&path, &value, declared.format, &declared.labels);
        if let Some(field) = written.strip_prefix("item.") {
            draft.item.title = self.words.title(field);
        }
        match setting.text(&declared.check).and_then(|id| self.checks.position(&id)) {
            // A record has nothing of its own to show, so the item is the check.
            Some(position) if draft.item.shown.is_empty() => {
                draft = self.check_draft(position, &declared.labels)?
            }
            Some(position) => self.stand_for_check(&mut draft, position),
            None => {}
        }
        draft.item.id = setting.text(&declared.id).unwrap_or(path);
        Some(draft)
    }

    fn reword(
        &self,
        Draft { item, value, .. }: &mut Draft<'a>,
        declared: &review::Item,
        setting: Setting<'_>,
    ) {
        let fill = |template: &Option<Template>| self.words.said(&template.as_ref()?.fill(setting.scope));
        let shown = setting.value(&declared.shown).and_then(|words| self.words.text(&words));
        item.title = fill(&declared.title).unwrap_or_else(|| take(&mut item.title));
        item.shown = shown.unwrap_or_else(|| take(&mut item.shown));
        item.reason = fill(&declared.reason).or(item.reason.take());
        // Once a person has replaced the value, only a reason is left of the model's words.
        let is_replaced = matches!(value.origin.as_deref(), Some(Origin::Entered { .. }));
        if setting.flag(&declared.by_model) == Some(true) && (!is_replaced || declared.reason.is_some()) {
            item.model = Some(ModelPart::Wrote);
        }
    }

    /// Its state, and whether and how gravely it is in doubt.
    fn weigh(&self, draft: &mut Draft<'a>, declared: &review::Item, setting: Setting<'_>) {
        let decided = declared.gate.as_ref().and_then(|gate| self.own_gate(draft, gate, setting));
        let stated = setting.text(&declared.state).map(|name| self.state(&declared.labels, &name));
        let (is_open, item) = (draft.item.gate.is_some(), &mut draft.item);
        if let Some(state) =
            decided.or(stated).or_else(|| is_open.then(|| self.words.built_in("screen", "open")))
        {
            (item.doubtful, item.state) = (is_open || state.tone >= Tone::Warn, Some(state));
        }
        let blocks = item.check.as_ref().is_some_and(|check| check.blocks);
        item.doubtful = blocks || setting.flag(&declared.doubtful).unwrap_or(item.doubtful);
        item.severity = setting.text(&declared.severity).and_then(|name| severity(&name)).or(item.severity);
    }

    fn state(&self, labels: &[review::Glossary], name: &str) -> Term {
        self.words.label(labels, name).unwrap_or_else(|| untitled(name))
    }

    /// Gives the item's state, if the gate has been answered.
    fn own_gate(&self, draft: &mut Draft<'a>, gate: &OwnGate, setting: Setting<'_>) -> Option<Term> {
        let key = gate.key.evaluate(setting.scope).to_text()?;
        (draft.item.gate, draft.item.answer) = self.gates.of_item(&gate.step, &key);
        let decision = draft.item.answer.as_ref().filter(|_| draft.item.gate.is_none())?.decision;
        let own = if decision == "approve" { &gate.approved } else { &gate.rejected };
        Some(
            own.as_ref()
                .map_or_else(|| self.words.built_in("screen", decision), |it| self.state(draft.labels, it)),
        )
    }

    fn correct(
        &self,
        declared: &review::Correct,
        setting: Setting<'_>,
        own: Option<Correct>,
    ) -> Option<Correct> {
        let (path, options) = match declared {
            review::Correct::InPlace => return own,
            review::Correct::Never => return None,
            review::Correct::At { path, options } => (setting.in_full(&setting.written(path)), options),
        };
        let option = |(value, title): (Value, Value)| {
            Some(Term { name: value.to_text()?, title: self.words.text(&title)?, tone: Tone::Plain })
        };
        let options = options.as_ref().map(|(values, titles)| {
            let [values, titles] = [values, titles].map(|list| list.evaluate(setting.scope));
            values.items().zip(titles.items()).filter_map(option).collect()
        });
        Some(Correct { path, is_elsewhere: true, options })
    }
}

fn severity(name: &str) -> Option<Severity> {
    [Severity::Low, Severity::Medium, Severity::High].into_iter().find(|severity| label(severity) == name)
}
