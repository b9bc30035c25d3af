//! What formulas, rules and skills worked on.

use std::collections::HashSet;

use countersign_core::{Computation, Operand, Origin, Slot, Value};
use countersign_pack::{Step, StepKind};
use countersign_rules::{ListingKind, Rules};

use super::tracer::{Tracer, parts, was_given};
use super::{Ground, Node, path};

impl Tracer<'_> {
    pub(super) fn computed(&mut self, node: &mut Node, computation: &Computation) {
        let Computation { slot, by, version, formula, .. } = computation.clone();
        let step = self.step(&slot);
        if step.is_none() && matches!(&*slot.step, "params" | "data") {
            node.origin = Ground::Pack { name: by, version };
            return;
        }
        let work = step.filter(|step| !self.is_argument(step, computation)).map(|step| &step.kind);
        node.origin = match work {
            None | Some(StepKind::Rules(_)) => Ground::Formula { slot, by, version, formula },
            Some(_) => Ground::Skill { slot, by, version, formula },
        };
        if self.replaced_after.is_some() {
            node.because = computation.inputs.iter().map(as_recorded).collect();
            return;
        }
        match work {
            None => self.expression(node, computation),
            Some(StepKind::Rules(rules)) => self.rule(node, computation, rules),
            Some(StepKind::Agent(_)) => self.agent_skill(node, computation),
            Some(_) if computation.inputs.is_empty() && computation.formula.is_empty() => {
                self.arguments(node, &computation.slot);
            }
            Some(_) => self.once(node, computation, |tracer, node| {
                node.because =
                    computation.inputs.iter().map(|it| tracer.skill_operand(it, computation)).collect();
            }),
        }
    }

    /// Whether it is an expression of the step's `with`, and not the step's own work.
    fn is_argument(&self, step: &Step, computation: &Computation) -> bool {
        let written = step.with.get(&computation.by).filter(|written| written.as_path().is_none());
        computation.version == self.run.pack().id.version
            && !computation.formula.is_empty()
            && written.is_some_and(|written| written.text().contains(&computation.formula))
    }

    pub(super) fn arguments(&mut self, node: &mut Node, slot: &Slot) {
        if self.is_shallow {
            return;
        }
        self.once(node, &("arguments", slot), |tracer, node| node.because = tracer.argument_nodes(slot));
    }

    pub(super) fn argument_nodes(&mut self, slot: &Slot) -> Vec<Node> {
        self.entered.push(slot.clone());
        let arguments =
            self.run.arguments_of(slot).into_iter().flatten().filter(|(_, value)| was_given(value));
        let nodes = arguments.map(|(name, value)| self.value(name, value)).collect();
        self.entered.pop();
        nodes
    }

    /// An expression in `pack.yaml` reads the pack's names, and the item of the slot that it was an argument of.
    fn expression(&mut self, node: &mut Node, computation: &Computation) {
        let slot = self.entered.iter().rfind(|slot| slot.step == computation.slot.step).cloned();
        let run = self.run;
        let item = slot.as_ref().and_then(|slot| run.items_of(&slot.step)?.get(slot.item.as_ref()?));
        self.once(node, &(computation, &slot), |tracer, node| {
            let operand = |operand: &Operand| {
                let (first, rest) = operand.path.split_once('.').unwrap_or((&operand.path, ""));
                let start = item.filter(|_| first == "item").cloned();
                tracer.operand(
                    operand,
                    &path::operand(&start.unwrap_or_else(|| run.value_at(&[first.into()])), rest),
                )
            };
            node.because = computation.inputs.iter().map(operand).collect();
        });
    }

    fn rule(&mut self, node: &mut Node, computation: &Computation, rules: &Rules) {
        let Computation { slot, by, formula, inputs, .. } = computation;
        let checks = self.history.at(slot).map_or(&[][..], |past| past.checks);
        let is_its =
            |origin: &Option<Origin>| matches!(origin, Some(Origin::Computed(it)) if it == computation);
        if let Some(check) = checks.iter().find(|check| is_its(&check.origin)) {
            self.describe(node, check);
        } else if let Some(number) = by.strip_prefix("table row ") {
            let row = rules.list().into_iter().find(|row| row.kind == ListingKind::Row && row.id == number);
            node.note("basis", row.and_then(|row| row.basis).unwrap_or_default().get(self.language));
        }
        self.once(node, computation, |tracer, node| {
            let scope = tracer.workings_of(slot, rules);
            let found: Vec<_> = inputs.iter().map(|it| (it, path::operand(&scope, &it.path))).collect();
            // An origin also lists what its hidden formulas read, which is shown under them.
            let hidden = found.iter().filter(|(operand, _)| operand.path.starts_with('_'));
            let indirect: HashSet<&str> = hidden.flat_map(|(_, value)| operands_of(value)).collect();
            let direct =
                found.iter().filter(|(it, _)| formula.contains(&it.path) || !indirect.contains(&*it.path));
            tracer.entered.push(slot.clone());
            node.because = direct.map(|(operand, value)| tracer.operand(operand, value)).collect();
            tracer.entered.pop();
        });
    }

    /// Hidden formulas are on no record, so the file is evaluated again.
    fn workings_of(&mut self, slot: &Slot, rules: &Rules) -> Value {
        let run = self.run;
        let workings = self.workings.entry(slot.clone()).or_insert_with(|| {
            let mut scope = run.arguments_of(slot).cloned().unwrap_or_default();
            scope.extend(["params", "today"].map(|name| (name.to_owned(), run.value_at(&[name.into()]))));
            rules.workings(&scope, slot, run.submission().today).into()
        });
        workings.clone()
    }

    /// What was recorded counts. A value found now stands in for it only if the two agree.
    fn operand(&mut self, recorded: &Operand, found: &Value) -> Node {
        if found.to_operand(&recorded.path) == *recorded {
            self.value(&recorded.path, found)
        } else {
            as_recorded(recorded)
        }
    }

    /// A skill names its operands as it likes. One that it did not read from a file is among its arguments, or
    /// among the other values that it worked out.
    fn skill_operand(&mut self, operand: &Operand, computation: &Computation) -> Node {
        let mut node = as_recorded(operand);
        if let Some(source) = &operand.source {
            self.read(&mut node, source);
            return node;
        }
        let arguments = Value::from(self.run.arguments_of(&computation.slot).cloned().unwrap_or_default());
        let output = self.run.output_of(&computation.slot).unwrap_or_else(|| Value::missing("output"));
        let owners = [&arguments, &output].into_iter().flat_map(parts).map(|(_, part)| part);
        let owners = owners.filter(|it| it.as_record().is_some());
        let mut found =
            [&arguments].into_iter().chain(owners).map(|owner| path::operand(owner, &operand.path));
        let is_itself = |found: &Value| matches!(found.origin.as_deref(), Some(Origin::Computed(it)) if it == computation);
        let is_it = |found: &Value| match operand.value {
            Some(_) => found.to_text() == operand.value,
            None => found.as_unknown().is_some() && !found.is_missing(),
        };
        match found.find(|found| is_it(found) && !is_itself(found)) {
            Some(found) => self.value(&operand.path, &found),
            None => {
                let whole = Computation { formula: String::new(), inputs: Vec::new(), ..computation.clone() };
                self.computed(&mut node, &whole);
                node
            }
        }
    }
}

pub(super) fn as_recorded(operand: &Operand) -> Node {
    let origin = operand.source.as_ref().map(Ground::from).unwrap_or_default();
    Node { value: operand.value.clone(), origin, ..Node::named(&operand.path) }
}

fn operands_of(value: &Value) -> impl Iterator<Item = &str> {
    let inputs = if let Some(Origin::Computed(it)) = value.origin.as_deref() { &it.inputs[..] } else { &[] };
    inputs.iter().map(|operand| operand.path.as_str())
}
