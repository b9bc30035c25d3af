//! What costs enough to be worked out only for the items on the page: sources and corrections.

use countersign_core::event::Status;
use countersign_core::{Origin, Parameter, Value};

use super::draft::{Correct, Draft, origin_kind};
use super::{Correctable, Correction, Field, FieldKind, Item, ModelPart, Screen, Source};
use crate::why::Found;

impl<'a> Screen<'a> {
    pub(super) fn finish(&self, mut draft: Draft<'a>) -> Item {
        let details = std::mem::take(&mut draft.details).into_iter().map(|it| self.finish(it)).collect();
        let (correct, correction) = self.corrections(&draft).unwrap_or_default();
        let Draft { item, value, rests_on, labels, .. } = draft;
        let is_label = value.as_text().is_some_and(|name| self.words.label(labels, name).is_some());
        let origin = value.origin.as_deref();
        let computation = if let Some(Origin::Computed(it)) = origin { Some(it) } else { None };
        let grounds = self.nearest.borrow_mut().to(rests_on.as_ref().unwrap_or(&value));
        let model = match origin {
            Some(Origin::Judged { .. }) if is_label || value.as_boolean().is_some() => {
                Some(ModelPart::Influenced)
            }
            _ if is_written(&value) => Some(ModelPart::Wrote),
            Some(Origin::Read(source)) => source.chosen_by.as_ref().map(|_| ModelPart::Chose),
            Some(Origin::Entered { .. }) => None,
            _ => (grounds.has_judgement
                || computation.is_some_and(|it| self.influenced.contains(&it.slot.step)))
            .then_some(ModelPart::Influenced),
        };
        let source = |Found { place, path, .. }| {
            let is_operand =
                computation.is_some() && rests_on.is_none() && !path.is_empty() && !place.is_row();
            Source { place, of: is_operand.then(|| self.operand_title(&path)) }
        };
        Item {
            origin: origin.map(origin_kind),
            formula: computation.map(|it| it.formula.clone()).filter(|formula| !formula.is_empty()),
            model: item.model.or(model),
            sources: grounds.places.into_iter().map(source).collect(),
            correct,
            correction,
            details,
            ..item
        }
    }

    /// A skill may name an operand by its printed label, which is no path.
    fn operand_title(&self, path: &str) -> String {
        let is_path = path.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'));
        let figure = path.strip_suffix(".value").or_else(|| path.strip_suffix(".state"));
        if is_path { self.words.title(figure.unwrap_or(path)) } else { path.into() }
    }

    /// How the value can be corrected, and how it last was.
    fn corrections(&self, draft: &Draft<'a>) -> Option<(Option<Correctable>, Option<Correction>)> {
        let correct = draft.correct.as_ref()?;
        // A path can name one thing among the outputs and another among the steps.
        let target = self.run.correctable(&correct.path).ok();
        let target = target.filter(|(_, _, old)| correct.is_elsewhere || old.bare() == draft.value.bare());
        let entered = match draft.value.origin.as_deref() {
            Some(Origin::Entered { by, reason }) => Some((by, reason.as_deref())),
            _ => None,
        };
        let made = self.run.corrections().iter().rfind(|made| match &target {
            Some((path, ..)) => *path == made.path && (correct.options.is_none() || entered.is_some()),
            None => entered == Some((&made.by, Some(&made.reason))) && made.new.bare() == draft.value.bare(),
        });
        let made = made.map(|made| Correction {
            old: self.words.show(&made.old, draft.format, draft.labels).0,
            by: made.by.name.clone(),
            reason: made.reason.clone(),
        });
        let has_ended = matches!(self.run.status(), Status::Failed | Status::Stopped);
        let correctable = target.filter(|_| !has_ended).map(|(path, of_type, old)| {
            let input = path.get(1).filter(|_| path.first().is_some_and(|start| start == "inputs"));
            let name = input.unwrap_or(&correct.path);
            let field = self.words.field(name, &Parameter::required(of_type), draft.labels);
            let title = if input.is_some() { field.title.clone() } else { draft.item.title.clone() };
            correctable(correct, Field { title, ..field }, &old, &draft.value)
        });
        Some((correctable, made))
    }
}

fn correctable(correct: &Correct, field: Field, old: &Value, shown: &Value) -> Correctable {
    let path = correct.path.clone();
    match correct.options.clone() {
        Some(choices) => Correctable {
            path,
            value: None,
            field: Field { kind: FieldKind::Choice, about: None, choices, ..field },
        },
        None => Correctable { path, value: old.to_text().or_else(|| shown.to_text()), field },
    }
}

/// Prose has a model's words among its parts, whatever origin the whole has been given.
fn is_written(value: &Value) -> bool {
    let is_judged = |value: &Value| matches!(value.origin.as_deref(), Some(Origin::Judged { .. }));
    let parts = value.as_record().and_then(|fields| fields.get("parts")?.as_list()).or(value.as_list());
    (is_judged(value) && value.as_unknown().is_none())
        || parts.is_some_and(|parts| parts.iter().any(is_judged))
}
