//! The content of a run that a notice could carry, each piece with its data classes.

use countersign_core::connection::{DEFAULT_CLASS, barred};
use countersign_core::{Classes, Value, numeral};
use countersign_kernel::{OpenGate, Run};
use countersign_notify::Detail;
use countersign_pack::{Step, StepKind};

#[derive(Debug, Default)]
pub(super) struct Details(Vec<(Classes, Detail)>);

impl Details {
    /// The input by which people know a run, if its pack names one.
    pub(super) fn of_run(run: &Run) -> Self {
        let (mut details, pack) = (Self::default(), run.pack());
        if let Some(name) = &pack.conduct.row_id {
            details.add(name, &run.input(name), pack.classes.at(&["inputs".into(), name.clone()]).all());
        }
        details
    }

    pub(super) fn of_gate(run: &Run, step: &Step, open: &OpenGate) -> Self {
        let (mut details, scope) = (Self::of_run(run), &run.pack().classes);
        // A reason may quote anything in the run.
        let mut everything = scope.all();
        everything.insert(DEFAULT_CLASS.into());
        details.add("reason", &open.gate.reason.get(run.language()).into(), everything);
        let is_plain_gate = matches!(step.kind, StepKind::Gate(_)) && step.for_each.is_none();
        for (name, value) in &open.shown {
            let argument = step.with.get(name).filter(|_| is_plain_gate);
            details.add(name, value, argument.map_or_else(|| step.classes.clone(), |it| scope.read_by(it)));
        }
        details
    }

    fn add(&mut self, name: &str, value: &Value, classes: Classes) {
        let text = value.as_number().map(|number| numeral::format(number, None)).or_else(|| value.to_text());
        self.0.extend(text.map(|value| (classes, Detail { name: name.into(), value })));
    }

    /// A channel that lists no class gets nothing, not even what comes from the pack's own data.
    pub(super) fn within(&self, allowed: &Classes) -> Vec<Detail> {
        let fits = |classes| !allowed.is_empty() && barred(classes, Some(allowed)).is_empty();
        self.0.iter().filter(|(classes, _)| fits(classes)).map(|(_, detail)| detail.clone()).collect()
    }
}
